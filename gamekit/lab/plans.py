"""What is to be played, checked before any of it is."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from gamekit.errors import GamekitError
from gamekit.runtime.interface import (
    RANDOM,
    Bulk,
    Game,
    NativeUnavailable,
    SpecName,
    compiled,
    load,
    partnerships,
    seating,
    with_settings,
)

if TYPE_CHECKING:
    from gamekit.bots import Bot

    Bots = str | Bot | Iterable[str | Bot]

AnyBulk = TypeVar("AnyBulk", bound=Bulk)

ENGINES = ("auto", "native", "python")
DEFAULT_GAMES = 10_000
# A run's seeds follow on from one another, and must stay within 15 digits.
MOST_GAMES = 10**13


class WrongCall(GamekitError, ValueError):
    """The request is at fault, and not the rules."""


@dataclass(frozen=True)
class Plan:
    game: Game
    # Each player's bot in the first game, by name.
    bots: tuple[str, ...]
    # The caller's own bots, by the names given to them here.
    own_bots: dict[str, Bot]
    seed: int
    engine: str
    detail: bool
    notes: tuple[str, ...] = ()

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def sides(self) -> int:
        """How many teams or lone players compete."""
        return min(compiled(self.game).program.nouns.teams or self.players, self.players)

    @property
    def teams(self) -> int:
        """0 unless there are both partners and opponents."""
        return self.sides if 1 < self.sides < self.players else 0

    @property
    def partnerships(self) -> list[list[str]]:
        """The bots of each team, if there are several bots and partners stay together."""
        return partnerships(self.bots, self.teams) if len(set(self.bots)) > 1 else []

    def seating(self, index: int) -> list[str]:
        """Each player's bot in that game of a run."""
        return seating(self.bots, index, self.teams)

    @property
    def has_shared_score(self) -> bool:
        return self.sides == 1 and compiled(self.game).program.score is not None

    @property
    def python_bots(self) -> list[str]:
        """Those that are not written in IR. With any of them, games are stepped through State."""
        in_ir = {RANDOM, *compiled(self.game).program.strategies}
        return [name for name in dict.fromkeys(self.bots) if name not in in_ir]

    def seated(self) -> list[str | Bot]:
        return [self.own_bots.get(name, name) for name in self.bots]

    def created(self, names: Iterable[str], seed: int) -> dict[int, Bot]:
        """Each player's bot, for one game."""
        from gamekit import bots

        return {
            player: self.own_bots[name]
            if name in self.own_bots
            else bots.create(name, self.game, player=player, seed=seed)
            for player, name in enumerate(names)
        }

    def bulk(self) -> Bulk:
        return self.compiled_as(Bulk, self.detail)

    def compiled_as(self, kind: type[AnyBulk], detail: bool) -> AnyBulk:
        program, scripted = compiled(self.game).program, bool(self.python_bots)
        return compiled(self.game).once(
            (kind, self.bots, self.engine, detail),
            lambda: kind(
                program, self.bots, self.engine, rotate=True, detail=detail, scripted=scripted
            ),
        )


def as_game(game: Game | SpecName) -> Game:
    if not isinstance(game, Game | str | os.PathLike):
        raise WrongCall(f"a Game, or a spec's name or path, is needed, not {type(game).__name__}")
    return game if isinstance(game, Game) else load(game)


def with_changes(game: Game, settings: Mapping[str, Any]) -> Game:
    """The game as `--set` would change it. Options that it was loaded with are kept."""
    declared = compiled(game).program.nouns.options
    kept = {name: game.options[name] for name, x in declared.items() if x.value != x.default}
    return with_settings(compiled(game).document, {**kept, **settings}) if settings else game


def whole_number(name: str, value: Any, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= most:
        raise WrongCall(f"`{name}` must be a whole number from 1 to {most:,}, not {value!r}")
    return operator.index(value)


def make_plan(
    game: Game, players: int | None, bots: Bots, seed: int, engine: str, detail: bool
) -> Plan:
    """Settles the engine, and so compiles the game."""
    if engine not in ENGINES:
        raise WrongCall(f"the engine is `auto`, `native` or `python`, not {engine!r}")
    names, own = _name_bots(game, bots)
    if (
        players is None
        and len(names) > compiled(game).player_count(None)
        and len(names) in game.players
    ):
        players = len(names)
    players = compiled(game).player_count(players)
    if len(names) > players:
        raise WrongCall(f"there are {len(names)} bots for {players} players")
    seated = tuple(names[min(player, len(names) - 1)] for player in range(players))
    plan = Plan(game, seated, own, seed, "python", bool(detail))
    if plan.python_bots:
        _check_bots(plan)
        if engine == "native":
            note = f"The `{plan.python_bots[0]}` bot is Python, so the Python engine played."
            plan = replace(plan, notes=(note,))
    elif engine != "python":
        try:
            replace(plan, engine="native").bulk()
            return replace(plan, engine="native")
        except NativeUnavailable as error:
            if engine == "native":
                raise GamekitError(
                    f"{error}; use the `python` engine", code="no-native-engine"
                ) from None
            plan = replace(plan, notes=(f"The slower Python engine played, because {error}.",))
    plan.bulk()
    return plan


def _name_bots(game: Game, bots: Bots) -> tuple[list[str], dict[str, Bot]]:
    if isinstance(bots, str):
        bots = bots.split(",")
    names: list[str] = []
    own: dict[str, Bot] = {}
    for bot in bots if isinstance(bots, Iterable) else [bots]:
        if isinstance(bot, str):
            names.append(bot.strip())
            continue
        if isinstance(bot, type) or not hasattr(bot, "choose"):
            raise WrongCall(f"a bot is a name, or an object with a `choose` method, not {bot!r}")
        name = type(bot).__name__
        while own.get(name, bot) is not bot or name in (RANDOM, *compiled(game).program.strategies):
            name += "'"
        own[name] = bot
        names.append(name)
    if not names or not all(names):
        raise WrongCall("name the bots with commas between them, such as `greedy,random`")
    return names, own


def _check_bots(plan: Plan) -> None:
    from gamekit import bots

    for name in plan.python_bots:
        if name not in plan.own_bots:
            try:
                bots.create(name, plan.game, player=0, seed=0)
            except GamekitError as error:
                raise WrongCall(str(error)) from None
