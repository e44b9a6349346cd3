"""The move that is made for a player who has run out of time."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.backends.machines import RulesFault
from gamekit.errors import GamekitError
from gamekit.graphs import reached
from gamekit.model import code
from gamekit.model.actions import Action
from gamekit.model.checked import CheckedGame
from gamekit.model.names import Names
from gamekit.model.node import Node
from gamekit.model.program import Program
from gamekit.model.words import Effect
from gamekit.runtime import drafts
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.trace import Question, Step, Trace

_DEEDS = code.SetField, code.SetNextPlayer, code.Move, code.EndGame, code.Ask, code.Choose
_CHANGES = frozenset({"set", "move", "move_all", "swap", "rotate", "seats", "eliminate", "end"})


def default_move(trace: Trace, player: int, names: Names) -> Action:
    """The declared one; else `pass` or `done`; else the one that does least."""
    program = trace.program
    menu = drafts.menu_after(trace.interpreter, trace.cells, player, ())
    ranks = {block: _rank(program, block.name) for block in set(map(program.actions.block, menu))}
    best = min(ranks.values())
    tied = [id for id in menu if ranks[program.actions.block(id)] == best]
    id = tied[0]
    if tied[1:] and not any(program.actions.block(each).choices for each in tied):
        id = _least_felt(trace, player, tied)
    if steps := program.actions.block(id).steps:
        draft = least_steps(trace, player, (id,), steps.parts[-1].closing)
        return program.actions.whole(draft, names, trace.cells)
    return program.actions.named(id, names, trace.cells)


def _rank(program: Program, name: str) -> tuple[int, ...]:
    game = program.checked
    action = game.actions.get(name)
    is_open = bool(program.any_time and name in program.any_time.names)
    if not action:
        return 1, is_open, name not in ("pass", "done"), 0, True
    own = [game.rules[action.rule], *_on_answer(game, name)] if action.rule else []
    return not action.is_default, is_open, name != "pass", _deeds(game, own), bool(action.choices)


def _on_answer(game: CheckedGame, name: str) -> Iterator[Node]:
    """The code under `if answer == name`."""
    wanted = game.nouns.action, game.nouns.action.keys.index(name)
    for branch in (
        n for each in game.rules.values() for n in each.walk() if isinstance(n, code.If)
    ):
        for test in (n for n in branch.condition.walk() if isinstance(n, code.Compare)):
            sides = (x for x in (test.left, test.right) if isinstance(x, code.Constant))
            if any((x.shape.type, x.value) == wanted for x in sides):
                yield from branch.body if test.sign == "==" else branch.otherwise


def _deeds(game: CheckedGame, parts: list[Node]) -> int:
    """How many places in the code, and in all that it runs, change the game."""
    nodes = [node for part in parts for node in part.walk()]
    callees = reached(
        [each for node in nodes for each in game.run_by(node)], game.calls.__getitem__
    )
    nodes += (n for each in callees if isinstance(each, code.Rule) for n in game.rules[each].walk())
    return sum(
        isinstance(n, _DEEDS) or (isinstance(n, code.Use) and Effect.CHANGES in n.word.effects)
        for n in nodes
    )


def _least_felt(trace: Trace, player: int, ids: list[int]) -> int:
    """Each is tried, in a world dealt afresh, so that the default gives no secret away."""

    from gamekit.runtime.determinize import rough_worlds

    def changes(id: int) -> tuple[float, int]:
        recorder = Recorder(world)
        try:
            recorder.play(Step(player, id, draft=()))
        except RulesFault:
            return float("inf"), 0
        kinds = [record.kind for record in recorder.trace().records]
        return sum(kind in _CHANGES for kind in kinds), len(kinds)

    try:
        world = next(rough_worlds(trace, player))
    except GamekitError:
        return ids[0]
    return min(ids, key=changes)


def least_steps(trace: Trace, player: int, draft: drafts.Draft, until: int) -> drafts.Draft:
    """Goes on as far as that id, with as few things as will do and the amount nearest to 0."""
    program, cells = trace.program, trace.cells.copy()
    steps = drafts.steps_in(program, draft)
    while draft[-1] < until:
        drafts.set_draft(program, cells, player, draft)
        part, asked = steps.parts[steps.settled(draft)], Question(trace.context, cells, player)
        if asked.bounds and draft[-1] < part.first_id:
            key = f"choose {max(asked.bounds[0], min(asked.bounds[1], 0))}"
            if step := drafts.Spelling(trace.interpreter, cells, player, key).step:
                draft = (*(step.draft or ()), step.answer)
                continue
        may_stop = part.sort != "one" and part.last_id in asked.menu
        draft += (part.last_id if may_stop else asked.menu[0],)
    return draft
