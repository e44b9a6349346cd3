"""Bots by name."""

from __future__ import annotations

import difflib
import re

from gamekit.bots.decision import Bot
from gamekit.bots.greedy import GreedyBot
from gamekit.bots.search import DEFAULT_ITERATIONS, Budget, SearchBot
from gamekit.bots.simple import RandomBot, StrategyBot
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator
from gamekit.runtime.interface import (
    RANDOM,
    Game,
    bot_stream,
    compiled,
    player_number,
    require_game,
    settle_seed,
)

# In iterations, so that the same seed gives the same game.
_DEFAULT_BUDGET = Budget(iterations=DEFAULT_ITERATIONS)


def names(game: Game) -> list[str]:
    """The built-in bots, then the spec's strategies."""
    require_game(game, "`names`")
    return list(dict.fromkeys([RANDOM, "greedy", "search", *compiled(game).program.strategies]))


def create(name: str, game: Game, *, player: int, seed: int | None = None) -> Bot:
    """A bot for one player of one game. Give it the game's seed to make the game repeatable.

    `name` is one of `names(game)`, or `search` with a budget: `search:500`, `search:0.1s`.
    """
    require_game(game, "`create`")
    player = player_number(player, game.players[-1])
    if not isinstance(name, str):
        raise GamekitError(f"a bot's name is text, not {type(name).__name__}")
    luck = Generator(settle_seed(seed), bot_stream(player))
    if name == RANDOM:
        return RandomBot(luck)
    if name in compiled(game).program.strategies:
        return StrategyBot(luck, name)
    if name == "greedy":
        return GreedyBot(luck)
    if name == "search":
        return SearchBot(luck, game, _DEFAULT_BUDGET)
    if name.startswith("search:"):
        return SearchBot(luck, game, _budget(name.removeprefix("search:")))
    known = names(game)
    close = difflib.get_close_matches(name.lower(), known, 1)
    hint = f" Did you mean `{close[0]}`?" if close else ""
    if "." in name or ":" in name:
        hint += " A bot written in Python is passed to `gamekit.simulate(game, bots=[...])`."
    raise GamekitError(
        f"there is no bot {name[:80]!r}.{hint} The bots are: {', '.join(known)}", code="no-such-bot"
    )


def _budget(text: str) -> Budget:
    if re.fullmatch(r"[0-9]{1,9}", text) and int(text):
        return Budget(iterations=int(text))
    if re.fullmatch(r"[0-9]{0,6}\.?[0-9]{1,6}s", text) and float(text[:-1]):
        return Budget(seconds=float(text[:-1]))
    raise GamekitError(
        f"{text[:80]!r} is not a budget for `search`. Give more than 0 iterations or seconds, "
        "as in `search:500` or `search:0.1s`"
    )
