"""A game between random bots, as the reference, a State and the native engine each tell it."""

import re
import sys
from dataclasses import dataclass, field, replace

import gamekit
from gamekit.backends.machines import RulesFault
from gamekit.bots.simple import RandomBot
from gamekit.bots.turns import next_move
from gamekit.cells import Layout
from gamekit.ir import build
from gamekit.ir.generator import MASK, Generator
from gamekit.model.lists import item_type
from gamekit.model.nouns import NONE, NUMBER
from gamekit.runtime.log import fill
from gamekit.runtime.policies import bot_stream
from tests.lang.reference.evaluator import GaveUp
from tests.lang.reference.game import Game
from tests.lang.reference.position import Fault
from tests.lang.running import native_machine

# In place of a fault's code, for a limit that rests on counting instructions or on static ranges.
BEYOND_THE_REFERENCE = "beyond the reference"
JOURNAL_SIZE = 2_000_000


@dataclass
class Transcript:
    """A move that faults is refused, so `said` and `position` are then from before that move."""

    # Who is asked, and the keys of their menu.
    asked: list = field(default_factory=list)
    # For each of those: all who are waited for, the `saying`, and each strategy's ratings.
    questions: list = field(default_factory=list)
    # For each player, and for a spectator.
    said: dict = field(default_factory=dict)
    # Fields, zones, the turn, and the state of each stream of luck.
    position: dict | None = None
    ending: str | None = None
    winners: list | None = None
    # At the end, the score, the metrics and the invariants, for each player.
    formulas: list | None = None
    # Its code and line.
    fault: tuple | None = None

    @property
    def is_beyond_the_reference(self):
        return bool(self.fault) and self.fault[0] == BEYOND_THE_REFERENCE


def bots(players, seed):
    return [Generator(seed, bot_stream(player)) for player in range(players)]


def _heard(said, players):
    viewers = [*range(players), None]
    return {viewer: [text for to, text in said if to in (viewer, None)] for viewer in viewers}


def _in_play(nouns, noun, values, players):
    """There are cells for the most players that the game allows."""
    is_owned = noun.scope in ("player", "seat", "piece")
    return list(values[: len(values) // nouns.most_players * players] if is_owned else values)


def _fault(diagnostic):
    is_beyond = re.search("steps|events|never ends|a chosen number", diagnostic.message)
    return BEYOND_THE_REFERENCE if is_beyond else diagnostic.code, diagnostic.span.line


def _attempt(function, *values):
    """A strategy or a formula that faults does not stop the game."""
    try:
        return function(*values)
    except Fault as fault:
        return fault.args
    except RulesFault as error:
        return _fault(error.fault.diagnostic())


# --- The reference


def _reference_position(position, players):
    nouns, found = position.nouns, {"turn": position.turn}
    for noun, values in position.fields.items():
        found[noun.scope, noun.name] = _in_play(nouns, noun, values, players)
    for zone, piles in position.piles.items():
        found[zone.name] = [pile.cards() for pile in _in_play(nouns, zone, piles, players)]
    return found | {"luck": {name: luck.state for name, luck in position.streams.items()}}


def by_reference(checked, players, seed, evaluator=Game):
    result, luck, said = Transcript(), bots(players, seed), 0

    def answer(menus, question):
        nonlocal said
        said, result.position = len(game.said), _reference_position(game.position, players)
        waiting = game.waiting
        for n, player in enumerate(sorted(menus)):
            result.asked.append((player, [move.key for move in menus[player]]))
            ratings = [
                [_attempt(game.rating, strategy, player, move) for move in menus[player]]
                for strategy in checked.strategies.values()
            ]
            result.questions.append((waiting[n:], question, ratings))
        for player, moves in game.bots_aside():
            if move := moves[luck[player].below(len(moves))]:
                return {player: move}
        menus = {player: game.for_a_bot(player, moves) for player, moves in menus.items()}
        return {player: moves[luck[player].below(len(moves))] for player, moves in menus.items()}

    game, stack = evaluator(checked, players, seed, answer), sys.getrecursionlimit()
    # Each call in the rules takes a few dozen of Python's.
    sys.setrecursionlimit(stack + 10_000)
    try:
        result.ending, result.winners = game.play()
        said, result.position = len(game.said), _reference_position(game.position, players)
        formulas = [*checked.metrics.values(), *checked.invariants.values()]
        result.formulas = [
            [checked.score and _attempt(game.call, checked.score, player, [], checked.score)]
            + [_attempt(game.value, formula, {"me": player}) for formula in formulas]
            for player in range(players)
        ]
    except Fault as fault:
        result.fault = fault.args
    except GaveUp:
        result.fault = BEYOND_THE_REFERENCE, None
    finally:
        sys.setrecursionlimit(stack)
    result.said = _heard(game.said[:said], players)
    return result


# --- The engines


def _with_none(type, x):
    if isinstance(x, tuple | list):
        return [_with_none(type, each) for each in x]
    return None if x == NONE and type is not NUMBER else x


def _engine_position(program, read, players, seed):
    nouns, machinery = program.nouns, program.machinery
    found = {"turn": read(machinery.turn)[0]}
    for noun in nouns.fields:
        cells = read(noun.region.whole)[noun.region.offset :][: len(noun.region.initial)]
        values = [_with_none(item_type(noun.type), x) for x in cells]
        found[noun.scope, noun.name] = _in_play(nouns, noun, values, players)
    for zone in nouns.zones:
        found[zone.name] = _in_play(nouns, zone, list(map(list, read(zone.region))), players)
    luck = {name: read(region)[0] & MASK for name, region in machinery.streams.items()}
    return found | {"luck": {k: v for k, v in luck.items() if v != Generator(seed, k).state}}


def by_state(game, players, seed):
    result, luck, state = Transcript(said=_heard([], players)), bots(players, seed), None
    program, plain = game._program, game._compiled.interpreter().plain
    seated = dict(enumerate(map(RandomBot, luck)))
    try:
        state = game.start(players, seed=seed)
        while not state.is_over:
            waiting = state.waiting_for
            player, actions = waiting[0], state.legal_actions(waiting[0])
            result.asked.append((player, [action.key for action in actions]))
            ratings = [
                [_attempt(plain.call, strategy, state._cells, player, each.id) for each in actions]
                for strategy in program.strategies.values()
            ]
            result.questions.append((waiting, state.view(player)["prompt"], ratings))
            player, action = next_move(seated, state)
            state.apply(action, player=player)
        result.ending, result.winners = state.end_reason, state.winners
        formulas = [*program.metrics.values(), *program.invariants.values()]
        result.formulas = [
            [program.score and _attempt(plain.call, program.score, state._cells, player)]
            + [_attempt(plain.probe, formula, state._cells, player) for formula in formulas]
            for player in range(players)
        ]
    except gamekit.RuleError as error:
        result.fault = _fault(error.diagnostic)
    if state:
        result.position = _engine_position(program, state._read, players, seed)
        for viewer in result.said:
            result.said[viewer] = [event.what for event in state.log(viewer) if event.kind == "say"]
    return result


class Native:
    """The native engine reports nothing as it plays, so its code is made to keep a journal."""

    def __init__(self, game):
        self.program, self.noted = game._program, []
        layout = Layout(self.program.layout.regions)
        self.journal = layout.add("journal", [0] * JOURNAL_SIZE, given=True)
        self.used = layout.add("journal's length", [0], 0, JOURNAL_SIZE, given=True)
        self.play, self.machine = native_machine(self.program, layout, self.noting)

    def noting(self, stmt):
        """An entry is the statement's number, and then each of its values as a counted list."""
        if stmt.op != "decide" and not (stmt.op == "event" and stmt.detail.kind == "say"):
            return None
        code, used = build.Builder(), build.load(self.used)

        def note(x):
            with code.when(build.lt(used, JOURNAL_SIZE)):
                code.store(self.journal, x, used)
                code.increase(self.used)

        note(len(self.noted))
        self.noted.append(stmt)
        for x in stmt.args:
            if x.capacity is None:
                note(x)
                continue
            note(build.length(x))
            with code.each(x) as item:
                note(item)
        if stmt.op == "event":
            return code.block
        return [stmt.changed(stmt.args, ([*stmt.blocks[0], *code.block],))]

    def entries(self):
        (used,) = self.machine.read(self.used, 1)
        assert used < JOURNAL_SIZE
        words = iter(self.machine.read(self.journal, used))
        for number in words:
            stmt = self.noted[number]
            yield (
                stmt,
                [
                    next(words) if x.capacity is None else [next(words) for _ in range(next(words))]
                    for x in stmt.args
                ],
            )

    def read(self, region):
        return list(self.machine.read(region, len(region.initial)))

    def transcript(self, players, seed):
        result, program, said, heard = Transcript(), self.program, [], 0
        self.machine.write(self.used, [0])
        try:
            self.play(players, seed)
        except RulesFault as error:
            result.fault = _fault(error.fault.diagnostic())
        if result.is_beyond_the_reference:
            return result
        for stmt, (who, *values) in self.entries():
            if stmt.op == "event":
                said.append((None if who == NONE else who, fill(stmt.detail.detail, values)))
            elif values[0]:
                result.asked.append((who, [program.actions[id].key for id in values[0]]))
                heard = len(said)
        result.said = _heard(said[:heard] if result.fault else said, players)
        if not result.fault:
            result.position = _engine_position(program, self.read, players, seed)
            result.ending = program.ends[self.read(program.machinery.end)[0]]
            result.winners = [n for n, won in enumerate(self.read(program.machinery.won)) if won]
        return result


# --- Comparing


def first_difference(expected, found):
    """Where two lists, dicts or records first differ, in a line. None if they are equal."""
    if expected == found:
        return None
    if hasattr(expected, "__dict__"):
        expected, found = vars(expected), vars(found)
    if isinstance(expected, list) and isinstance(found, list) and len(str(expected)) > 100:
        expected, found = dict(enumerate(expected)), dict(enumerate(found))
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            if inner := first_difference(expected.get(key, ...), found.get(key, ...)):
                return f"{key}: {inner}"
    return f"expected {expected}, found {found}"


def check_agreement(game, plays, evaluator=Game):
    """Plays each (players, seed) in the three ways, and gives the transcripts."""
    native, transcripts = Native(game), []
    for players, seed in plays:
        expected = by_reference(game._program.checked, players, seed, evaluator)
        stepped, ran = by_state(game, players, seed), native.transcript(players, seed)
        transcripts.append(stepped)
        if stepped.is_beyond_the_reference:
            assert ran.fault == stepped.fault
            assert expected.asked[: len(stepped.asked)] == stepped.asked
            continue
        if expected.is_beyond_the_reference and game._program.machinery.drafts:
            assert stepped.asked[: len(expected.asked)] == expected.asked
            assert ran.asked == stepped.asked
            continue
        wrong = first_difference(expected, stepped)
        assert not wrong, f"State, {players} players, seed {seed}: {wrong}"
        position = None if expected.fault else expected.position
        expected = replace(expected, questions=[], position=position, formulas=None)
        wrong = first_difference(expected, ran)
        assert not wrong, f"native, {players} players, seed {seed}: {wrong}"
    return transcripts
