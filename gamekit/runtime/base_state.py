"""The cells and history of a game in progress, and the slower ways of changing them."""

from __future__ import annotations

import operator
from dataclasses import replace
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region
from gamekit.errors import GamekitError, IllegalAction, RuleError
from gamekit.ir.frames import CHANCE
from gamekit.model.actions import Action, is_meant
from gamekit.model.program import WAITING
from gamekit.runtime.arguments import player_number, shown
from gamekit.runtime.drafts import Spelling, draft_of, set_draft
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, Cells, is_aside
from gamekit.runtime.origin import Origin
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.records import viewer_number
from gamekit.runtime.refusals import refusal
from gamekit.runtime.trace import RESIGNS, Move, Step, Trace, is_resignation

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
        is_plain = not origin.names.given and not origin.is_watched
        self._actions = origin.interpreter.known_actions if is_plain else {}

    def _move_to(self, trace: Trace) -> None:
        self._cells, self._history = trace.cells.copy(), trace
        if trace.resigned != self._origin.resigned:
            self._use(replace(self._origin, resigned=trace.resigned))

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
        interpreter, cells = self._origin.interpreter, self._cells
        if player in interpreter.waiting_for(cells) or self._is_aside(player):
            return self._listed(player)
        return []

    def _listed(self, player: int) -> list[int]:
        try:
            return self._origin.interpreter.plain.menu(self._cells, player)
        except RulesFault as error:
            raise self._rule_error(error, []) from None

    def _may_interrupt(self) -> list[int]:
        program = self._origin.interpreter.program
        if not program.any_time or self._cells[Layout.FRAME][PLAYER] in (None, CHANCE):
            return []

        def is_able(player: int) -> bool:
            menu = self._menu(player)
            ids = menu and (draft_of(program, self._cells, player)[:1] or menu)
            return any(self._is_any_time(program.actions.block(id).name) for id in ids)

        return list(filter(is_able, range(self._origin.players)))

    def _is_any_time(self, key: str) -> bool:
        any_time = self._origin.interpreter.program.any_time
        return any_time is not None and key.partition(" ")[0] in any_time.names

    def _is_aside(self, player: int | None) -> bool:
        interpreter = self._origin.interpreter
        if player is None or not interpreter.program.any_time or player in self._origin.resigned:
            return False
        return is_aside(interpreter.program, self._cells, self._player(player, IllegalAction))

    def _has_moved_since(self, player: int, decision_id: str) -> bool:
        """An undo counts, and so does an id that this game has not had."""
        trace, (count, _, undos) = self._trace(), str(decision_id).partition(".")
        first = trace.last_moved.get(player, 0)
        if not self._origin.interpreter.program.any_time:
            first = trace.decision_count
        since = map(str, range(first, trace.decision_count + 1))
        return undos != str(self._origin.undos) or count not in since

    def _is_late_interruption(self, decision_id: str, key: str, player: int | None) -> bool:
        """Whether it is an any-time action, and only other players have moved since it was sent."""
        if player is None or not self._is_any_time(key):
            return False
        return not self._has_moved_since(self._player(player, IllegalAction), decision_id)

    def _check_waiting(self, player: int | None) -> None:
        if self._cells[Layout.FRAME] is OVER:
            raise IllegalAction("the game is over", code="game-over")
        waiting = self._origin.interpreter.waiting_for
        if player is not None and self._player(player, IllegalAction) not in waiting(self._cells):
            raise IllegalAction(f"player {player} is not being waited for", code="not-your-turn")

    def _resignation(self, player: int, resigned: tuple[int, ...]) -> Step:
        self._check_waiting(None)
        if (player := self._player(player, IllegalAction)) in resigned:
            raise IllegalAction(f"player {player} has resigned already", code="has-resigned")
        return Step(player, RESIGNS)

    def _last_moves(self) -> list[Move]:
        """The last that was asked for, and those that were then made for players who resigned."""
        moves = []
        for move in reversed(self._trace().moves):
            moves.append(move)
            if move.player not in self._origin.resigned or is_resignation(move.entry):
                break
        return moves[::-1]

    def _last_traces(self) -> list[Trace]:
        """The trace after each of `_last_moves`."""
        if (count := len(self._last_moves())) == 1:
            return [self._trace()]
        entries = [move.entry for move in self._trace().moves]
        traces = [self._recorded(None, entries[: 1 - count]).trace()]
        for entry in entries[1 - count :]:
            traces.append(self._recorded(traces[-1], [entry]).trace())
        return traces

    def _go_back(self) -> None:
        origin = self._origin
        undone = self._last_moves() if origin.resigned else None
        history = self._history
        if isinstance(history, Trace):
            moves, history = history.moves, None
            for move in moves:
                history = move.entry, history
        for _ in range(len(undone) if undone else 1):
            assert isinstance(history, tuple)
            history = history[1]
        self._cells, self._history = self._replayed(history), history
        resigned = origin.resigned[: -1 if undone and is_resignation(undone[0].entry) else None]
        self._use(replace(origin, undos=origin.undos + 1, resigned=resigned))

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
    ) -> int | Step | None:
        """None for a `pass` by one who was not asked, which only lets a chance to interrupt go."""
        key = key_of(action)
        if decision_id is not None and not self._is_late_interruption(decision_id, key, player):
            self._check_fresh(decision_id, player)
        if key == "pass" and self._is_aside(player) and self._menu(player):
            return None
        entry = self._resolve(action, player)
        if entry is None:
            mover = self._cells[Layout.FRAME][PLAYER] if player is None else operator.index(player)
            raise refusal(self._trace(), mover, key)
        return entry

    def _resolve(self, action: Action | str, player: int | None) -> int | Step | None:
        """The move as a history keeps it, or None if the player has no such move."""
        interpreter, key, frame = (
            self._origin.interpreter,
            key_of(action),
            self._cells[Layout.FRAME],
        )
        if not (self._is_aside(player) and (self._is_any_time(key) or self._menu(player))):
            self._check_waiting(player)
        if frame[PLAYER] == CHANCE:
            type = interpreter.site(self._cells).detail
            for place, result in enumerate(frame[MENU]):
                if is_meant([key], [type.key(result)]):
                    return place
            raise IllegalAction(f"{shown(key)} is not one of the chance outcomes")
        player = frame[PLAYER] if player is None else operator.index(player)
        for id in self._menu(player):
            own = interpreter.program.actions[id].key
            if own == key or ("#" in own and is_meant(key.split(" "), own.split(" "))):
                return id if player == frame[PLAYER] else Step(player, id)
        try:
            return Spelling(interpreter, self._cells, player, key).step
        except RulesFault as error:
            raise self._rule_error(error, []) from None

    def _prepare(self, cells: Cells, entry: int | Step) -> int:
        if not isinstance(entry, Step):
            return entry
        cells[self._origin.interpreter.program.machinery.asked.start] = entry.player
        if entry.draft is not None and entry.player is not None:
            set_draft(self._origin.interpreter.program, cells, entry.player, entry.draft)
        return entry.answer

    def _replayed(self, history: History) -> Cells:
        trace, entries = _unwound(history)
        steps = (each for each in entries if isinstance(each, Step))
        if any(each.forced is not None or each.answer == RESIGNS for each in steps):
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
