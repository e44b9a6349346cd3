"""The games that a browser may choose: the shipped ones, and the one that the host served."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gamekit
from gamekit import bots
from gamekit.present.scene_looks import player_looks
from gamekit.runtime.interface import (
    COMMAND_LINE,
    MAX_WORKBOOK_BYTES,
    compiled,
    load_with,
    overridden,
)
from gamekit.web.bounds import Refused, part

# No shipped spec can have this name, and it says nothing of the host's files.
SERVED = "@served"


@dataclass(frozen=True)
class Served:
    """What the command line gave."""

    spec: str | None = None
    house_rules: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    players: int | None = None
    seed: int | None = None

    @functools.cached_property
    def identity(self) -> str:
        """Tells whether a table from an earlier run plays what is served now."""
        names = [self.spec or "", *self.house_rules]
        return json.dumps([str(Path(each).resolve()) if _is_file(each) else each for each in names])


@dataclass(frozen=True)
class GameChoice:
    """Only options that differ are kept, so that edited defaults apply."""

    game: str
    house_rules: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, message: object) -> GameChoice:
        rules, options = part(message, "house_rules", list, []), part(message, "options", dict, {})
        if not all(isinstance(rule, str) for rule in rules):
            raise Refused("House rules are given by name.")
        return cls(part(message, "game", str), tuple(rules), options)


@dataclass(frozen=True)
class ServedSpec:
    """The served spec as it was last saved."""

    # A digest of its files.
    version: str = ""
    name: str = ""
    about: str = ""
    mistakes: tuple[gamekit.Diagnostic, ...] = ()
    warnings: tuple[gamekit.Diagnostic, ...] = ()


class Catalogue:
    def __init__(self, served: Served) -> None:
        self.served = served
        self.shipped = {each.name: each for each in gamekit.shipped()}
        self.latest = ServedSpec()
        self._watched = {Path(each) for each in (served.spec, *served.house_rules) if each}
        self._load = functools.lru_cache(maxsize=32)(self._compile)
        self._fitting = functools.lru_cache(maxsize=1)(self._rules_for_served)
        if served.spec is not None:
            self._open()

    def _open(self) -> None:
        """A mistake in a file can be mended while serving. One in the command line cannot."""
        self._reread()
        if any(
            each.span is None or each.span.file == COMMAND_LINE for each in self.latest.mistakes
        ):
            raise gamekit.SpecError(self.latest.mistakes)
        if not self.latest.mistakes:
            game = load_with(self.served.spec or "", self.served.options, self.served.house_rules)
            if self.served.players is not None:
                game.start(self.served.players)

    def refresh(self) -> bool:
        """Reads the served spec again if one of its files has changed."""
        if self.served.spec is None or _digest(self._watched) == self.latest.version:
            return False
        self._load.cache_clear()
        self._reread()
        return True

    def _reread(self) -> None:
        # The digest comes first, so that a save in the middle of a reading is seen next time.
        version, last = _digest(self._watched), self.latest
        try:
            game = self._load(SERVED, (), "{}", version)
        except gamekit.SpecError as error:
            named = {Path(each.span.file) for each in error.diagnostics if each.span}
            files = self._watched | named | _neighbours(named)
            name = last.name or Path(self.served.spec or "").name
            latest = ServedSpec(version, name, last.about, error.diagnostics)
        else:
            files = set(game.files)
            latest = ServedSpec(version, game.name, game.describe()["about"], (), game.warnings)
        is_complete, self._watched = _digest(files) == version, files
        if is_complete:
            self.latest = latest
        else:
            self._reread()

    def _compile(self, name: str, rules: tuple[str, ...], options: str, _: str) -> gamekit.Game:
        if name == SERVED and self.served.spec is not None:
            name, rules = self.served.spec, (*self.served.house_rules, *rules)
            if self.served.options:
                # Only the host may set a path. What a browser sends can only be options.
                game = gamekit.load(name, house_rules=rules)
                document, _options = overridden(compiled(game).document, self.served.options)
                return gamekit.Game(document, json.loads(options))
        return gamekit.load(name, options=json.loads(options), house_rules=rules)

    def version(self, recipe: GameChoice) -> str:
        return self.latest.version if recipe.game == SERVED else ""

    def game(self, recipe: GameChoice, *, lenient: bool = False) -> gamekit.Game:
        """With `lenient`, options that the author has since removed are dropped."""
        # Every name is checked here, since `load` would take any other for a path.
        if recipe.game not in self.games():
            raise Refused("There is no such game on this server.")
        if not all(rule in self.shipped for rule in recipe.house_rules):
            raise Refused("There is no such house rule on this server.")
        version, options = self.version(recipe), recipe.options
        if lenient:
            known = self._load(recipe.game, recipe.house_rules, "{}", version).options
            options = {name: value for name, value in options.items() if name in known}
        text = json.dumps(options, sort_keys=True)
        return self._load(recipe.game, recipe.house_rules, text, version)

    def recipe_for(self, game: gamekit.Game) -> GameChoice | None:
        """How to make a saved game from the served spec. A save names its house rules by title."""
        name, *titles = game.name.split(" + ")
        served, *always_on = self.latest.name.split(" + ")
        if self.served.spec is None or name != served:
            return None
        by_title = {each.title: each.name for each in self.shipped.values() if each.extends}
        # One that is neither shipped nor served is a file that this server does not have.
        rules = [by_title.get(title, "") for title in titles if title not in always_on]
        return GameChoice(SERVED, tuple(rules), changed_options(game)) if all(rules) else None

    def games(self) -> dict[str, dict[str, str]]:
        served = {SERVED: {"title": self.latest.name, "about": self.latest.about}}
        return (served if self.served.spec is not None else {}) | {
            each.name: {"title": each.title, "about": each.about}
            for each in self.shipped.values()
            if each.extends is None
        }

    def choices(self, recipe: GameChoice) -> dict[str, Any]:
        """What the lobby offers for a game with some house rules."""
        game = self.game(GameChoice(recipe.game, recipe.house_rules))
        description, is_served = game.describe(), recipe.game == SERVED
        given = (
            self.game(GameChoice(SERVED, recipe.house_rules, self._given(game)))
            if is_served
            else game
        )
        rules = self._fitting(self.latest.version) if is_served else self._rules_for(recipe.game)
        return {
            "players": description["players"],
            "preferred_players": self.served.players if is_served else None,
            "looks": {
                "players": player_looks(description["players"]["names"], description["colours"])
            },
            "types": description["types"],
            "options": description["options"],
            "values": dict(given.options) | self._suggested(game, is_served),
            "bots": list(bots.names(game)),
            "house_rules": {
                rule: {"title": self.shipped[rule].title, "about": self.shipped[rule].about}
                for rule in rules
            },
        }

    def _suggested(self, game: gamekit.Game, is_served: bool) -> dict[str, Any]:
        """The spec's hints, which give way to the command's `--set`."""
        hints, given = compiled(game).program.display.get("lobby", {}), self._given(game)
        return {
            k: v for k, v in hints.items() if k in game.options and not (is_served and k in given)
        }

    def _given(self, game: gamekit.Game) -> dict[str, str]:
        return {name: value for name, value in self.served.options.items() if name in game.options}

    def _rules_for(self, game: str) -> list[str]:
        def base(name: str) -> str:
            parent = self.shipped[name].extends
            return base(parent) if parent else name

        return [name for name in self.shipped if name != game and base(name) == game]

    def _rules_for_served(self, version: str) -> list[str]:
        def suits(rule: str) -> bool:
            try:
                self._load(SERVED, (rule,), "{}", version)
            except gamekit.SpecError as error:
                return all(each.code != "wrong-game" for each in error.diagnostics)
            return True

        families = (self._rules_for(name) for name in self.games() if name != SERVED)
        family = next((rules for rules in families if rules and suits(rules[0])), [])
        return [rule for rule in family if rule not in (self.served.spec, *self.served.house_rules)]


@functools.lru_cache(maxsize=32)
def changed_options(game: gamekit.Game) -> dict[str, Any]:
    options = game.describe()["options"].items()
    return {name: each["value"] for name, each in options if each["value"] != each["default"]}


def _is_file(name: str) -> bool:
    return any(mark in name for mark in "./\\")


def _neighbours(files: Iterable[Path]) -> set[Path]:
    """Where a broken spec's other files may be: it cannot say which it needs until it loads."""
    patterns = ("*.yaml", "*.yml", "*.csv", "*.tsv", "*.xlsx", "*.xlsm", "*.ods")
    return {each for file in files for pattern in patterns for each in file.parent.glob(pattern)}


def _digest(files: Iterable[Path]) -> str:
    """By content: an editor may keep a file's time, or save it twice within one tick."""
    digest = hashlib.sha256()
    for file in sorted({each.resolve() for each in files}):
        try:
            is_spec = file.is_file() and file.stat().st_size <= MAX_WORKBOOK_BYTES
            content = file.read_bytes() if is_spec else b""
        except OSError:
            content = b""
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()
