"""Plays the moves of a save again, with the chance results that it records."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.errors import GamekitError, IllegalAction, RuleError, SaveError, SpecError
from gamekit.ir.frames import CHANCE
from gamekit.model.names import Names
from gamekit.runtime.base_state import BaseState
from gamekit.runtime.bounds import UNBOUNDED, Bounds
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.interpreter import PLAYER
from gamekit.runtime.origin import Origin
from gamekit.runtime.recorder import ChanceMismatch, Recorder
from gamekit.runtime.refusals import refusal
from gamekit.runtime.save_format import Save, damaged
from gamekit.runtime.trace import RESIGNS_KEY, Step, Trace
from gamekit.runtime.watched_moves import stand_in

S = TypeVar("S", bound=BaseState)
_MOST_READINGS = 50


def replayed(
    save: Save,
    kind: type[S],
    game: object,
    compiled: CompiledGame,
    own_rules: bool,
    bounds: Bounds = UNBOUNDED,
) -> S:
    """`own_rules` says that the game was made from the save.

    Only `bounds` can stop it. The save's own are for moves to come, so that it always opens.
    """
    replay = _Replay(save, kind, game, compiled, own_rules, bounds)
    try:
        return replay.run()
    except SaveError:
        # That plays the game many times over, which bounds would not allow for.
        if own_rules and not any(bounds) and (state := _with_passes_added(replay)):
            return state
        raise


def _with_passes_added(replay: _Replay[S]) -> S | None:
    """The first release skipped a `may choose` that had nothing to offer, if a rule stood between
    it and the hidden zone. Its saves lack the passes that are now asked for there.

    A pass that they do record may answer such a question or the next, so both are tried.
    """
    readings = [frozenset[int]()]
    for _ in range(_MOST_READINGS):
        put_off = readings.pop()
        attempt = replace(replay, save=_without_luck(replay.save), put_off=put_off, unsure=[])
        with contextlib.suppress(SaveError, RuleError):
            state = attempt.run()
            if _luck(state._origin.save(state._trace())) == _luck(replay.save):
                return state
        readings += (put_off | {n} for n in attempt.unsure if n > max(put_off, default=0))
        if not readings:
            break
    return None


def _luck(save: Save) -> list[str]:
    return [*save.get("setup", ()), *(each for m in save["moves"] for each in m.get("chance", ()))]


def _without_luck(save: Save) -> Save:
    """A pass may part a move from the rolls that followed it, so the seed must supply them."""
    moves = [{"player": move["player"], "action": move["action"]} for move in save["moves"]]
    return {key: value for key, value in save.items() if key != "setup"} | {"moves": moves}


def positions(state: S) -> Iterator[tuple[int | None, str | None, S]]:
    """The start of a game, then each move's player and key with the position after it."""
    origin = state._origin
    position = type(state)(replace(origin, resigned=origin.world.resigned if origin.world else ()))
    yield None, None, position
    for move in state._trace().moves:
        recorder = Recorder(position._trace())
        recorder.play(move.entry)
        position = _moved_to(position, recorder.trace())
        yield move.player, move.key, position


def _moved_to(state: S, trace: Trace) -> S:
    moved = copy.copy(state)
    moved._move_to(trace)
    return moved


@dataclass
class _Replay(Generic[S]):
    save: Save
    kind: type[S]
    game: object
    compiled: CompiledGame
    own_rules: bool
    bounds: Bounds
    # If passes are to be added: the recorded ones, by number, that answer a later question.
    put_off: frozenset[int] | None = None
    # Those that were taken to answer a question with no other answer, but would fit the next too.
    unsure: list[int] = field(default_factory=list)

    def run(self) -> S:
        start, recorder = self._set_up()
        # One recorder plays every move, and this looks over its shoulder to read their keys.
        reader = copy.copy(start)
        reader._cells = recorder.cells
        for number, move in enumerate(self.save["moves"], 1):
            self.bounds.check(recorder.step_count, recorder.record_count)
            try:
                is_forced = self.put_off is not None and self._add_passes(reader, recorder, number)
                recorder.play(self._step(reader, recorder, move))
                if is_forced and (move["player"], move["action"]) in self._offers(reader):
                    self.unsure.append(number)
            except (IllegalAction, ChanceMismatch, RulesFault) as error:
                again = start._recorded(None, [made.entry for made in recorder.moves])
                raise self._misfit(error, number, _moved_to(start, again.trace())) from None
        self.bounds.check(recorder.step_count, recorder.record_count)
        state = _moved_to(start, recorder.trace())
        # A save that has been edited may stop at a player who has resigned.
        stand_in(state)
        return state

    def _offers(self, reader: S) -> dict[tuple[int, str], int]:
        player, actions = reader._cells[Layout.FRAME][PLAYER], self.compiled.program.actions
        return {(player, actions[id].key): id for id in reader._menu(None) if player != CHANCE}

    def _add_passes(self, reader: S, recorder: Recorder, number: int) -> bool:
        """Says if the recorded move is itself a pass with no alternative."""
        move = self.save["moves"][number - 1]
        while len(offers := self._offers(reader)) == 1:
            (((player, key), id),) = offers.items()
            if key not in ("pass", "done"):
                break
            is_recorded = (player, key) == (move["player"], move["action"])
            if is_recorded and number not in (self.put_off or ()):
                return True
            recorder.play(id)
        return False

    def _set_up(self) -> tuple[S, Recorder]:
        save, compiled = self.save, self.compiled
        interpreter = compiled.interpreter(save["manual_chance"])
        forced = tuple(save["setup"]) if "setup" in save else None
        try:
            players = compiled.player_count(save["players"])
            seed, names = int(save["seed"]), self._names(players)
            origin = Origin(self.game, compiled, interpreter, players, seed, names, forced)
            recorder = origin.recorder()
        except (SpecError, ChanceMismatch, RulesFault) as error:
            raise self._misfit(error, 0, None) from None
        forced = forced if recorder.overruled else None
        bounds = Bounds(*map(save.get, Bounds._fields))._replace(**self.bounds.given())
        origin = replace(origin, forced=forced, undos=save.get("undos", 0), bounds=bounds)
        return self.kind(origin), recorder

    def _names(self, players: int) -> Names:
        try:
            return self.compiled.names(self.save.get("names"), players)
        except GamekitError as error:
            raise damaged(str(error)) from None

    def _step(self, reader: S, recorder: Recorder, move: dict[str, Any]) -> Step:
        player, asked = move["player"], recorder.cells[Layout.FRAME][PLAYER]
        if move["action"] == RESIGNS_KEY:
            return reader._resignation(player, recorder.resigned)
        if player is None and asked != CHANCE:
            player = asked
        entry = reader._resolve(move["action"], player)
        if entry is None:
            assert player is not None
            raise refusal(recorder.trace(), player, move["action"])
        step = entry if isinstance(entry, Step) else Step(player, entry)
        return step._replace(forced=tuple(move["chance"]) if "chance" in move else None)

    def _misfit(self, cause: GamekitError | RulesFault, number: int, before: S | None) -> Exception:
        if isinstance(cause, RulesFault):
            cause = RuleError(cause.fault.diagnostic(), self.save)
            # No game that was saved has gone wrong, so this is a `RuleError.reproduction`.
            if self.own_rules:
                return cause
        what = f"move {number}" if number else "the setup"
        rules = "the saved rules" if self.own_rules else "these rules"
        gap = "\n" if isinstance(cause, RuleError) else " "
        why = cause.diagnostics[0].message if isinstance(cause, SpecError) else cause
        message = f"{what} does not fit {rules}:{gap}{why}"
        return SaveError(message, code="misfit", move=number, state=before, reason=cause)
