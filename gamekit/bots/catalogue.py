"""Bots by name."""

from __future__ import annotations

import difflib
import operator
import re

from gamekit.bots.decision import Bot
from gamekit.bots.greedy import GreedyBot
from gamekit.bots.search import Budget, SearchBot
from gamekit.bots.simple import RandomBot, StrategyBot
from gamekit.engine.game import Game
from gamekit.engine.policies import RANDOM, bot_stream
from gamekit.engine.seeds import settle_seed
from gamekit.errors import GamekitError
from gamekit.ir.generator import Generator

# In iterations, so that the same seed gives the same game.
DEFAULT_BUDGET = Budget(iterations=400)


def names(game: Game) -> list[str]:
    """The built-in bots, then the spec's strategies."""
    return list(dict.fromkeys([RANDOM, "greedy", "search", *game._program.strategies]))


def create(name: str, game: Game, *, player: int, seed: int | None = None) -> Bot:
    """A bot for one player of one game. Give it the game's seed to make the game repeatable.

    `name` is one of `names(game)`, or `search` with a budget: `search:500`, `search:0.1s`.
    """
    most = game.players[-1]
    if isinstance(player, bool) or not hasattr(player, "__index__") or not 0 <= player < most:
        raise GamekitError(f"players are numbered 0 to {most - 1}, so there is no {player!r}")
    if not isinstance(name, str):
        raise GamekitError(f"a bot's name is text, not {type(name).__name__}")
    luck = Generator(settle_seed(seed), bot_stream(operator.index(player)))
    if name == RANDOM:
        return RandomBot(luck)
    if name in game._program.strategies:
        return StrategyBot(luck, name)
    if name == "greedy":
        return GreedyBot(luck)
    if name == "search":
        return SearchBot(luck, game, DEFAULT_BUDGET)
    if name.startswith("search:"):
        return SearchBot(luck, game, _budget(name.removeprefix("search:")))
    known = names(game)
    close = difflib.get_close_matches(name.lower(), known, 1)
    hint = f" Did you mean `{close[0]}`?" if close else ""
    raise GamekitError(f"there is no bot {name[:80]!r}.{hint} The bots are: {', '.join(known)}")


def _budget(text: str) -> Budget:
    if re.fullmatch(r"[0-9]{1,9}", text) and int(text):
        return Budget(iterations=int(text))
    if re.fullmatch(r"[0-9]{0,6}\.?[0-9]{1,6}s", text) and float(text[:-1]):
        return Budget(seconds=float(text[:-1]))
    raise GamekitError(
        f"{text[:80]!r} is not a budget for `search`. Give more than 0 iterations or seconds, "
        "as in `search:500` or `search:0.1s`"
    )
