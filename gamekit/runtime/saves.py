"""Restores a save, by playing its moves again with the chance results that it records."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.errors import IllegalAction, RuleError, SaveError, SpecError
from gamekit.runtime.game import Game, remembered_game
from gamekit.runtime.origin import Origin
from gamekit.runtime.recorder import ChanceMismatch, Recorder
from gamekit.runtime.refusals import refusal
from gamekit.runtime.save_format import Save, decode
from gamekit.runtime.state import State
from gamekit.runtime.trace import Step, Trace
from gamekit.spec import read_text

_SOURCE = "<saved rules>"


def restore(text: str | bytes, *, game: Game | None = None) -> State:
    """The state that `state.save()` wrote. Like `loads`, it reads no file.

    With `game`, the moves are played under its rules instead of the saved ones.
    """
    if game is not None and not isinstance(game, Game):
        raise SaveError(f"`game` is what `gamekit.load` gives, not {type(game).__name__}")
    save = decode(text)
    return _Replay(save, game or _saved_game(save), own_rules=game is None).run()


def unpickled(text: str, game: Game) -> State:
    return restore(text, game=game)


def positions(state: State) -> Iterator[tuple[int | None, str | None, State]]:
    """The start of a game, then each move's player and key with the position after it."""
    position = State(state._origin)
    yield None, None, position
    for move in state._trace().moves:
        recorder = Recorder(position._trace())
        recorder.play(move.entry)
        position = _moved_to(position, recorder.trace())
        yield move.player, move.key, position


def _moved_to(state: State, trace: Trace) -> State:
    moved = copy.copy(state)
    moved._cells, moved._history = trace.cells.copy(), trace
    return moved


def _saved_game(save: Save) -> Game:
    rules = save["rules"]
    try:
        return remembered_game(
            _SOURCE, rules, save["options"], lambda: read_text(rules, name=_SOURCE)
        )
    except SpecError as error:
        raise SaveError(f"the rules in this save cannot be used:\n{error}") from error


class _Replay:
    def __init__(self, save: Save, game: Game, own_rules: bool) -> None:
        self.save, self.game, self.own_rules = save, game, own_rules

    def run(self) -> State:
        start, recorder = self._set_up()
        # One recorder plays every move, and this looks over its shoulder to read their keys.
        reader = start.copy()
        reader._cells = recorder.cells
        for number, move in enumerate(self.save["moves"], 1):
            try:
                recorder.play(self._step(reader, recorder, move))
            except (IllegalAction, ChanceMismatch, RulesFault) as error:
                again = start._recorded(None, [made.entry for made in recorder.moves])
                raise self._misfit(error, number, _moved_to(start, again.trace())) from None
        return _moved_to(start, recorder.trace())

    def _set_up(self) -> tuple[State, Recorder]:
        save, game = self.save, self.game
        interpreter = game._interpreter(save["manual_chance"])
        forced = tuple(save["setup"]) if "setup" in save else None
        try:
            players = game._player_count(save["players"])
            origin = Origin(game, interpreter, players, int(save["seed"]), forced)
            recorder = origin.recorder()
        except SpecError as error:
            raise self._misfit(error.diagnostics[0].message, 0, None) from None
        except (ChanceMismatch, RulesFault) as error:
            raise self._misfit(error, 0, None) from None
        forced = forced if recorder.overruled else None
        return State(replace(origin, forced=forced, undos=save.get("undos", 0))), recorder

    def _step(self, reader: State, recorder: Recorder, move: dict[str, Any]) -> Step:
        player = reader.to_move if move["player"] is None else move["player"]
        entry = reader._resolve(move["action"], player)
        if entry is None:
            assert player is not None
            raise refusal(recorder.trace(), player, move["action"])
        answer = entry.answer if isinstance(entry, Step) else entry
        return Step(player, answer, tuple(move["chance"]) if "chance" in move else None)

    def _misfit(self, cause: Exception | str, number: int, before: State | None) -> Exception:
        if isinstance(cause, RulesFault):
            cause = RuleError(cause.fault.diagnostic(), self.save)
            # No game that was saved has gone wrong, so this is a `RuleError.reproduction`.
            if self.own_rules:
                return cause
        what = f"move {number}" if number else "the setup"
        rules = "the saved rules" if self.own_rules else "these rules"
        gap = "\n" if isinstance(cause, RuleError) else " "
        return SaveError(f"{what} does not fit {rules}:{gap}{cause}", move=number, state=before)
