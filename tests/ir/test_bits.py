"""Lists as bits and loops on masks. The Python engine has neither, so it says what is right."""

import random

import pytest

import gamekit
from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.ir import build, native_passes
from gamekit.ir.build import Builder, load
from gamekit.ir.nodes import Function, statements
from gamekit.runtime import engines
from tests.lang.running import native, native_machine, stepped

GAME = """
gamekit: 1
players: 2
turn_limit: 14
cards:
  deck: {{card: {{numbered: {cards}}}}}
zones:
  stock: {{holds: deck, shuffled: true, seen_by: nobody}}
  hand: {{each: player, seen_by: everyone}}
  pile: {{seen_by: everyone}}
spaces:
  cell: {{rows: {side}, columns: {side}, state: {{owner: player, level: {{min: 0, max: 5}}}}}}
table: {{total: 0, mark: {{min: -2, max: 70}}}}
setup: move {hand} cards from stock to each hand
turn: |
  repeat {side}:
    let s = random(cells)
    s.owner = me
    s.level = roll_die(5)
  table.mark = roll_die(70) - 2
  let here = random(cells)
  {lines}
  ask me to play, draw, claim
actions:
  play:
    choose: c in me.hand where {card_test}
    prefer: {{first: "{preference}"}}
    do: move c from me.hand to pile
  draw: move 2 cards from stock to me.hand
  claim:
    choose: s in cells where {space_test}
    do: s.owner = me
rules:
  note(n): table.total = (table.total * 7 + n) % 100003
"""
CARD_TESTS = [
    "c.number % 4 == table.mark % 4",
    "c.number < table.mark",
    "table.mark <= c.number",
    "c == card_3",
    "c.number != table.mark and turn_number > 3",
    "c in pile or c.number > 20",
    "c not in next_player.hand",
    "100 / (c.number - table.mark) > 3",
    "(if c.number > 9 then table.mark > 30 else c.number % 2 == 0)",
]
SPACE_TESTS = [
    "s.owner == none",
    "s.owner == me and s.level > 2",
    "s.level <= table.mark or s.row == 2",
    "table.mark < s.level * 1",
    "s.owner != me and s.column >= table.mark % 4",
    "s.level >= turn_number % 7",
]
NOTES = [
    "note(count(c in me.hand where {card}))",
    "note(sum(c.number for c in me.hand where {card}))",
    "note(if any(c in deck where {card}) then 1 else 2)",
    "note(count(s in cells where {space}))",
    "note(if all({space} for s in cells) then 1 else 2)",
    "note(if first(s in cells where {space}) == here then 1 else 2)",
    "note(if first(s in column_spaces(here.column) where {space}) == here then 1 else 2)",
    "note(line_through(here, s in cells where {space}))",
    "note(sum(n for n in table.mark % 9 to table.mark % 23))",
    "note(count(hand_of_mine))",
    "for s in cells where {space}:\n    note(position(s))\n    ahead(s, 1).owner = none",
    "for s in cells where {space}:\n    note(s.level)\n    if s == here:\n      break",
    "note(count(n in [table.mark, 3] where n in [turn_number, 3, 7] and n in [1, 3, 5, 7, 9]))",
    "if turn_number == 9:\n    swap(me.hand, next_player.hand)",
    "if turn_number == 11:\n    move all from pile to me.hand",
]


def spec(luck):
    def card():
        return luck.choice(CARD_TESTS)

    def space():
        return luck.choice(SPACE_TESTS)

    lines = [f"let hand_of_mine = (c in me.hand where {card()})"]
    lines += (luck.choice(NOTES).format(card=card(), space=space()) for _ in range(5))
    cards = luck.choice([12, 52, 64, 70])
    return GAME.format(
        cards=cards,
        hand=cards // 3,
        side=luck.choice([3, 4, 8, 13]),
        lines="\n  ".join(lines),
        card_test=card(),
        preference=card(),
        space_test=space(),
    )


@pytest.fixture
def operations(monkeypatch):
    """Those in the code that the native engine was given."""
    found = set()

    def for_native(*args):
        bodies, sets = native_passes.for_native(*args)
        for stmt in (stmt for body in bodies.values() for stmt in statements(body)):
            found.update([stmt.op], (part.op for arg in stmt.args for part in arg.walk()))
        return bodies, sets

    monkeypatch.setattr(engines, "for_native", for_native)
    return found


@pytest.mark.parametrize(
    "seeds", [range(9), pytest.param(range(9, 60), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_both_engines_agree_on_games_of_sets_and_boards(seeds, operations):
    for seed in seeds:
        game = gamekit.loads(spec(random.Random(seed)))
        assert native(game, 2, seed) == stepped(game, 2, seed)[0], seed
    assert {"nth", "cells", "count", "lowest", "highest", "append_bits"} <= operations


@pytest.mark.parametrize("most", [100, 30_000, 2**30, 2**40])
def test_lists_of_every_width_are_edited_as_python_edits_them(most):
    program = gamekit.loads("gamekit: 1\nturn: ask me to go\nactions: {go: }")._program
    layout, code, luck = Layout(program.layout.regions), Builder(), random.Random(most)
    items = load(layout.add("items", [()], -most, most, 120, given=True))
    narrow = load(layout.add("narrow", [()], -100, 100, 40, given=True))
    given, found = layout.add("given", [0, 0], given=True), layout.add("found", [0] * 3, given=True)
    x, place = load(given, 0), load(given, 1)
    edits = {
        "insert_sorted": (x,),
        "remove": (place,),
        "insert": (place, x),
        "extend": (narrow,),
        "sort": (),
    }
    functions = []
    for op, args in edits.items():
        with code.into([]) as body:
            for n, look in enumerate((build.find(items, x), build.find_last(items, x))):
                code.store(found, look, n)
            code.emit(op, items, *args)
            code.store(found, build.top(items), 2)
            code.emit("return", 0)
        functions.append(Function(op, body=body))
    bodies = {function: function.body for function in functions}
    machines = [
        engines.compile_for(engine, program, layout, bodies, functions).machine()
        for engine in ("native", "python")
    ]
    for size in range(1, 70):
        values = [luck.randint(-most, most) for _ in range(4)] + [-most, most, 0]
        held = tuple(sorted(luck.choices(values, k=size)))
        more, chosen = tuple(range(-size // 4, size // 4)), luck.choice(values)
        for function in functions:
            results = []
            for machine in machines:
                machine.write(items.detail, [held[::-1] if function.name == "sort" else held])
                machine.write(narrow.detail, [more])
                machine.write(given, [chosen, size * 7 % len(held[: size // 2 + 1]) * 2 % size])
                machine.run(function)
                results.append([*machine.read(items.detail, 1), *machine.read(found, 3)])
            assert results[0] == results[1], (function.name, size)


@pytest.mark.parametrize(
    "work",
    [
        "table.total = count(s in cells where s.owner == none)",
        "for s in cells where s.owner == me:\n      table.total = (table.total * 3 + 1) % 7",
    ],
)
def test_a_loop_on_masks_meets_the_limit_on_steps_where_it_did(work):
    game = gamekit.loads(f"""
gamekit: 1
players: 2
spaces: {{cell: {{rows: 22, columns: 22, state: {{owner: player}}}}}}
table: {{total: 0, rounds: 0}}
turn: |
  cell_9_9.owner = me
  while table.total >= 0:
    table.rounds += 1
    {work}
""")
    program = game._program
    play, machine = native_machine(program, Layout(program.layout.regions))
    cells = program.first_cells(2, 1)
    with pytest.raises(RulesFault) as ours:
        play(2, 1)
    with pytest.raises(RulesFault) as reference:
        game._compiled.interpreter().plain.start(cells)
    assert ours.value.fault is reference.value.fault
    for field in program.nouns.table.values():
        assert machine.read(field.region, 1)[0] == cells[field.region.start]
