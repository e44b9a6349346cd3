"""A game in progress."""

from __future__ import annotations

import operator
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region
from gamekit.errors import GamekitError, IllegalAction, RuleError, SaveError
from gamekit.ir.frames import CHANCE
from gamekit.model.actions import Action
from gamekit.model.nouns import NUMBER
from gamekit.model.program import WAITING
from gamekit.runtime.arguments import player_number, shown
from gamekit.runtime.determinize import determinized
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, Cells
from gamekit.runtime.log import Event
from gamekit.runtime.origin import Origin
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.records import viewer_number
from gamekit.runtime.refusals import refusal
from gamekit.runtime.save_format import encode
from gamekit.runtime.seeds import settle_seed
from gamekit.runtime.trace import Step, Trace
from gamekit.runtime.views import Viewer

if TYPE_CHECKING:
    from gamekit.runtime.game import Game

# (The last move, the history before it), back to a trace, or to None for the origin.
History = tuple[int | Step, Any] | Trace | None


class State:
    """A game at a decision, or at its end. It knows every secret, so it is for the host.

    Use one from one thread at a time; its copies are independent.
    """

    __slots__ = ("_actions", "_cells", "_history", "_origin", "_resumes")

    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._history: History = None
        self._resumes = origin.interpreter.plain.resumes
        self._actions = origin.interpreter.known_actions
        try:
            self._cells = origin.cells()
        except RulesFault as error:
            raise RuleError(error.fault.diagnostic(), origin.reproduction(None, [])) from None

    # --- Playing. These are the hot paths, so they index frames by number: see `interpreter`.

    @property
    def is_over(self) -> bool:
        return self._cells[0] is OVER

    @property
    def to_move(self) -> int | None:
        """Who decides now; None at the end and at a chance step."""
        player: int | None = self._cells[0][2]
        return None if player == CHANCE else player

    @property
    def waiting_for(self) -> list[int]:
        """Everyone who may decide now: several, when a choice is simultaneous."""
        return self._origin.interpreter.waiting_for(self._cells)

    def legal_actions(self, player: int | None = None) -> list[Action]:
        if player is None:
            known, legal = self._actions, []
            try:
                # A comprehension would take twice as long on CPython 3.11.
                for id in self._cells[0][3]:
                    legal.append(known[id])
                return legal
            except KeyError:
                pass
        if player is None and self.is_chance:
            return [action for action, _ in self.chance_outcomes()]
        actions = self._origin.interpreter.program.actions
        return [actions[id] for id in self._menu(player)]

    def apply(
        self, action: Action | str, *, player: int | None = None, decision_id: str | None = None
    ) -> None:
        """Takes an Action or its key. Any error leaves the state as it was.

        With `decision_id`, an answer to any other decision than the present one is refused.
        """
        cells = self._cells
        frame = cells[0]
        entry: Any
        try:
            answer = entry = action.id  # type: ignore[union-attr]
            if (
                player is not None
                or decision_id is not None
                or answer not in frame[3]
                or self._actions[answer] is not action
            ):
                entry = None
        except (AttributeError, KeyError):
            entry = None
        if entry is None:
            entry = self._checked(action, player, decision_id)
            answer = self._prepare(cells, entry)
        try:
            while (answer := self._resumes[frame[0]](cells, frame, answer)) is not None:
                frame = frame[1]
        except BaseException as error:
            # Moves are not undone one by one, so that a move that works pays nothing for it.
            self._cells = self._replayed(self._history)
            if isinstance(error, RulesFault):
                raise self._rule_error(error, [entry], _key(action)) from None
            raise
        self._history = (entry, self._history)

    def copy(self) -> State:
        twin = _new(State)
        twin._cells = self._cells.copy()
        twin._history = self._history
        twin._origin = self._origin
        twin._resumes = self._resumes
        twin._actions = self._actions
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    # --- For a host

    @property
    def decision_id(self) -> str:
        """Names the present decision. It is never used again in this game, even after an undo."""
        return f"{self._trace().decision_count}.{self._origin.undos}"

    def default_action(self, player: int | None = None) -> Action:
        """A move for a player who has timed out: one that does nothing, or else the first."""
        if self.is_chance:
            raise IllegalAction("this is a chance step, so no player has anything to decide")
        self._check_waiting(player)
        legal = self.legal_actions(player)
        busy = {rule.name for rule in self._origin.interpreter.program.rules}
        return min(legal, key=lambda a: (a.name != "pass", bool(a.choices) or a.name in busy))

    @property
    def can_undo(self) -> bool:
        history = self._history
        return bool(history.moves if isinstance(history, Trace) else history)

    @property
    def undo_reveals(self) -> bool:
        """Whether `undo` would take back a roll, a draw, or the showing of something hidden."""
        return self.can_undo and self._trace().last_move_reveals

    def undo(self) -> None:
        """Goes one move back, and the generator with it."""
        if not self.can_undo:
            raise IllegalAction("there is no move to undo")
        history = self._history
        if isinstance(history, Trace):
            moves, history = history.moves, None
            for move in moves:
                history = move.entry, history
        assert isinstance(history, tuple)
        self._cells, self._history = self._replayed(history[1]), history[1]
        self._origin = replace(self._origin, undos=self._origin.undos + 1)

    # --- Manual chance

    @property
    def is_chance(self) -> bool:
        return bool(self._cells[Layout.FRAME][PLAYER] == CHANCE)

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Each distinct result and its probability; nothing unless this is a chance step."""
        if not self.is_chance:
            return []
        results = self._cells[Layout.FRAME][MENU]
        type = self._origin.interpreter.site(self._cells).detail
        outcomes = []
        for n, (value, count) in enumerate(Counter(results).items()):
            id = n if type is NUMBER else int(value) if value >= 0 else len(type.keys)
            action = Action(id, type.key(value), "chance", (type.plain(value),), type.label(value))
            outcomes.append((action, count / len(results)))
        return outcomes

    # --- Results

    @property
    def game(self) -> Game:
        return self._origin.game

    @property
    def num_players(self) -> int:
        return self._origin.players

    @property
    def turn(self) -> int:
        """The number of turns begun."""
        return int(self._read(self._origin.interpreter.program.machinery.turn)[0])

    @property
    def winners(self) -> list[int]:
        won = self._read(self._origin.interpreter.program.machinery.won)
        return [player for player in range(self.num_players) if won[player]]

    @property
    def scores(self) -> list[int]:
        """By the spec's `score`; without one, 1 for a winner and 0 for the rest."""
        interpreter, players = self._origin.interpreter, range(self.num_players)
        score = interpreter.program.score
        if self._origin.scores:
            return list(self._origin.scores)
        if score is None:
            return [int(player in self.winners) for player in players]
        try:
            return [interpreter.plain.call(score, self._cells, player) for player in players]
        except RulesFault as error:
            raise self._rule_error(error, []) from None

    @property
    def end_reason(self) -> str | None:
        program = self._origin.interpreter.program
        return program.ends[self._read(program.machinery.end)[0]] if self.is_over else None

    # --- What players may know

    def view(self, player: int | None) -> dict[str, Any]:
        """Plain JSON data, as the player may know it. None is a spectator."""
        viewer = Viewer(self._trace(), self._viewer(player))
        table, machinery = viewer.table(), self._origin.interpreter.program.machinery
        return {
            "player": None if player is None else viewer.viewer,
            "turn": self.turn,
            "active_player": self._read(machinery.active)[0] if self.turn else None,
            "waiting_for": self.waiting_for,
            "prompt": viewer.prompt(),
            "is_over": self.is_over,
            "winners": self.winners,
            "end_reason": self.end_reason,
            "scores": self.scores if self.is_over or self.game._scores_are_public else None,
            "table": table,
            "players": viewer.players(),
            "spaces": viewer.spaces(),
        }

    def log(self, player: int | None, since: int = 0) -> list[Event]:
        """What the player has seen happen, leaving out the first `since` events."""
        if isinstance(since, bool) or not hasattr(since, "__index__") or since < 0:
            raise GamekitError(f"`since` is a count of events, not {shown(since)}")
        return self._trace().log(self._viewer(player), since)

    def determinize(self, player: int | None, *, seed: int | None = None) -> State:
        """A world with the same view, log and legal actions for the player."""
        origin, seed = self._origin, settle_seed(seed)
        world = determinized(self._trace(), self._viewer(player), seed)
        game, interpreter, players = origin.game, origin.interpreter, origin.players
        scores = tuple(self.scores) if self.is_over else None
        return State(Origin(game, interpreter, players, seed, None, world, origin.undos, scores))

    # --- Saving

    def save(self) -> str:
        """JSON that `gamekit.restore` opens."""
        if self._origin.world:
            raise SaveError("a determinized world has no past, so it cannot be saved or pickled")
        return encode(self._origin.save(self._trace()))

    def __reduce__(self) -> tuple[Any, ...]:
        # Restoring is built on State.
        from gamekit.runtime.saves import unpickled

        return unpickled, (self.save(), self.game)

    def __repr__(self) -> str:
        status = f"over ({self.end_reason})" if self.is_over else f"waiting for {self.waiting_for}"
        return f"<State of {self.game.name!r}, turn {self.turn}, {status}>"

    # --- The long way round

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
        if player not in self.waiting_for:
            return []
        return self._origin.interpreter.plain.menu(self._cells, player)

    def _check_waiting(self, player: int | None) -> None:
        if self.is_over:
            raise IllegalAction("the game is over")
        if player is not None and self._player(player, IllegalAction) not in self.waiting_for:
            raise IllegalAction(f"player {player} is not being waited for")

    def _check_fresh(self, decision_id: str, player: int | None) -> None:
        if decision_id != self.decision_id:
            raise IllegalAction(f"decision {shown(decision_id)} is not the one being waited for")
        pending = self._read(self._origin.interpreter.program.machinery.pending)
        # A repeated answer would otherwise be taken for the next player's.
        if player is None and WAITING in pending:
            raise IllegalAction("several players answer this decision, so `player` must say who")

    def _checked(
        self, action: Action | str, player: int | None, decision_id: str | None
    ) -> int | Step:
        if decision_id is not None:
            self._check_fresh(decision_id, player)
        entry = self._resolve(action, player)
        if entry is None:
            mover = self._cells[Layout.FRAME][PLAYER] if player is None else operator.index(player)
            raise refusal(self._trace(), mover, _key(action))
        return entry

    def _resolve(self, action: Action | str, player: int | None) -> int | Step | None:
        """The move as a history keeps it, or None if the player has no such move."""
        interpreter, key, frame = self._origin.interpreter, _key(action), self._cells[Layout.FRAME]
        self._check_waiting(player)
        if self.is_chance:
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
        last = [(each.player if isinstance(each, Step) else self.to_move, key) for each in tried]
        steps = self._origin.reproduction(self._trace(), last)
        return RuleError(error.fault.diagnostic(), steps)


_new = object.__new__


def _key(action: Action | str) -> str:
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
