"""Saves: the merged rules, and every move with its chance results, as versioned JSON."""

from __future__ import annotations

import json
from typing import Any

from gamekit.engine.game import Game, remembered_game
from gamekit.engine.python_code import RulesFault
from gamekit.engine.seeds import settle_seed
from gamekit.engine.state import Origin, State
from gamekit.engine.witness import ChanceMismatch, Step
from gamekit.errors import GamekitError, SaveError
from gamekit.spec import read_text

FORMAT = 1


def write_save(state: State) -> str:
    origin = state._origin
    if origin.world:
        raise SaveError("a determinized world has no past, so it cannot be saved")
    start, *moves = state._witnessed().moves
    save = {
        "gamekit_save": FORMAT,
        "rules": origin.game._rules,
        "options": dict(origin.game.options),
        "players": origin.players,
        "seed": str(origin.seed),
        "manual_chance": origin.interpreter.manual_chance,
        "setup": start.chance,
        "moves": [{"player": m.player, "action": m.key, "chance": m.chance} for m in moves],
    }
    return json.dumps(save, separators=(",", ":"))


def restore(text: str) -> State:
    """The state that `state.save()` wrote. Like `loads`, it reads no file."""
    try:
        save = json.loads(text)
        if save["gamekit_save"] != FORMAT:
            raise SaveError("this save was made by a newer gamekit")
        rules = save["rules"]
        game = remembered_game(
            rules, save["options"], lambda: read_text(rules, name="<saved rules>")
        )
        return replay(game, save)
    except SaveError:
        raise
    except (ValueError, KeyError, TypeError, GamekitError, ChanceMismatch, RulesFault) as error:
        raise SaveError(f"this save is damaged: {error}") from error


def replay(game: Game, save: dict[str, Any]) -> State:
    interpreter, seed = game._interpreter(save["manual_chance"]), settle_seed(save["seed"])
    players = game._player_count(save["players"])
    state = State(Origin(game, interpreter, players, seed, tuple(save["setup"])))
    for move in save["moves"]:
        entry = state._resolve(move["action"], move["player"])
        answer = entry.answer if isinstance(entry, Step) else entry
        history = (Step(move["player"], answer, tuple(move["chance"])), state._history)
        state._witness = state._witnessed().after(history, [history[0]])
        state._cells, state._history = state._witness.cells.copy(), history
    return state
