"""The cells and history of a game in progress, and the slower ways of changing them."""

from __future__ import annotations

import operator
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region
from gamekit.errors import GamekitError, IllegalAction, RuleError
from gamekit.ir.frames import CHANCE
from gamekit.model.actions import Action
from gamekit.model.program import WAITING
from gamekit.runtime.arguments import player_number, shown
from gamekit.runtime.bounds import UNBOUNDED, Bounds
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, Cells
from gamekit.runtime.origin import Origin
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.records import viewer_number
from gamekit.runtime.refusals import refusal
from gamekit.runtime.trace import Step, Trace

# (The last move, the history before it), back to a trace, or to None for the origin.
History = tuple[int | Step, Any] | Trace | None


class BaseState:
    """All of a `State` that is not public."""

    __slots__ = ("_actions", "_cells", "_history", "_origin", "_resumes")

    def __init__(self, origin: Origin) -> None:
        self._use(origin)
        self._history: History = None
        try:
            self._cells = origin.cells()
        except RulesFault as error:
            raise RuleError(error.fault.diagnostic(), origin.reproduction(None, [])) from None

    def _use(self, origin: Origin) -> None:
        self._origin = origin
        self._resumes = origin.interpreter.plain.resumes
        # Without them, every move takes the slower way.
        is_plain = not origin.names.given and origin.bounds == UNBOUNDED
        self._actions = origin.interpreter.known_actions if is_plain else {}

    def _check_bounds(self, bounds: Bounds) -> None:
        if any(bounds):
            trace = self._trace()
            bounds.check(trace.step_count, trace.record_count)

    def _read(self, region: Region) -> Cells:
        return self._cells[region.start : region.start + len(region.initial)]

    def _viewer(self, player: int | None) -> int:
        return viewer_number(None if player is None else self._player(player))

    def _player(self, player: int, error: type[GamekitError] = GamekitError) -> int:
        return player_number(player, self._origin.players, error)

    def _menu(self, player: int | None) -> list[int]:
        frame = self._cells[Layout.FRAME]
        if player is None or self._player(player) == frame[PLAYER]:
            return list(frame[MENU])
        if player not in self._origin.interpreter.waiting_for(self._cells):
            return []
        return self._origin.interpreter.plain.menu(self._cells, player)

    def _check_waiting(self, player: int | None) -> None:
        if self._cells[Layout.FRAME] is OVER:
            raise IllegalAction("the game is over", code="game-over")
        waiting = self._origin.interpreter.waiting_for
        if player is not None and self._player(player, IllegalAction) not in waiting(self._cells):
            raise IllegalAction(f"player {player} is not being waited for", code="not-your-turn")

    def _check_last_mover(self, player: int) -> None:
        if self._player(player, IllegalAction) != next(reversed(self._trace().moves)).player:
            raise IllegalAction(f"the last move was not player {player}'s", code="not-your-move")

    def _decision_id(self) -> str:
        return f"{self._trace().decision_count}.{self._origin.undos}"

    def _check_fresh(self, decision_id: str, player: int | None) -> None:
        if decision_id != self._decision_id():
            raise IllegalAction(
                f"decision {shown(decision_id)} is not the one being waited for",
                code="stale-decision",
            )
        pending = self._read(self._origin.interpreter.program.machinery.pending)
        # A repeated answer would otherwise be taken for the next player's.
        if player is None and WAITING in pending:
            raise IllegalAction(
                "several players answer this decision, so `player` must say who",
                code="player-needed",
            )

    def _checked(
        self, action: Action | str, player: int | None, decision_id: str | None
    ) -> int | Step:
        if decision_id is not None:
            self._check_fresh(decision_id, player)
        entry = self._resolve(action, player)
        if entry is None:
            mover = self._cells[Layout.FRAME][PLAYER] if player is None else operator.index(player)
            raise refusal(self._trace(), mover, key_of(action))
        return entry

    def _resolve(self, action: Action | str, player: int | None) -> int | Step | None:
        """The move as a history keeps it, or None if the player has no such move."""
        interpreter, key, frame = (
            self._origin.interpreter,
            key_of(action),
            self._cells[Layout.FRAME],
        )
        self._check_waiting(player)
        if frame[PLAYER] == CHANCE:
            type = interpreter.site(self._cells).detail
            for place, result in enumerate(frame[MENU]):
                if type.key(result) == key:
                    return place
            raise IllegalAction(f"{shown(key)} is not one of the chance outcomes")
        player = frame[PLAYER] if player is None else operator.index(player)
        for id in self._menu(player):
            if interpreter.program.actions[id].key == key:
                return id if player == frame[PLAYER] else Step(player, id)
        return None

    def _prepare(self, cells: Cells, entry: int | Step) -> int:
        if not isinstance(entry, Step):
            return entry
        cells[self._origin.interpreter.program.machinery.asked.start] = entry.player
        return entry.answer

    def _replayed(self, history: History) -> Cells:
        trace, entries = _unwound(history)
        if any(isinstance(entry, Step) and entry.forced is not None for entry in entries):
            return self._recorded(trace, entries).cells
        cells = trace.cells.copy() if trace else self._origin.cells()
        for entry in entries:
            self._origin.interpreter.plain.resume(cells, self._prepare(cells, entry))
        return cells

    def _recorded(self, trace: Trace | None, entries: list[int | Step]) -> Recorder:
        recorder = Recorder(trace) if trace else self._origin.recorder()
        for entry in entries:
            recorder.play(entry)
        return recorder

    def _trace(self) -> Trace:
        """The trace holds the moves too, and more compactly, so it takes the history's place."""
        history = self._history
        if isinstance(history, Trace):
            return history
        world = self._origin.world if history is None else None
        self._history = trace = world or self._recorded(*_unwound(history)).trace()
        return trace

    def _rule_error(self, error: RulesFault, tried: list[int | Step], key: str = "") -> RuleError:
        asked = self._cells[Layout.FRAME][PLAYER]
        mover = None if asked == CHANCE else asked
        last = [(each.player if isinstance(each, Step) else mover, key) for each in tried]
        steps = self._origin.reproduction(self._trace(), last)
        return RuleError(error.fault.diagnostic(), steps)


def key_of(action: Action | str) -> str:
    if isinstance(action, Action):
        return action.key
    if not isinstance(action, str):
        raise IllegalAction(f"a move is an Action or its key, not {type(action).__name__}")
    return " ".join(action.split())


def _unwound(history: History) -> tuple[Trace | None, list[int | Step]]:
    """The last trace, and the moves made since."""
    entries = []
    while isinstance(history, tuple):
        entry, history = history
        entries.append(entry)
    return history, entries[::-1]
