"""A loaded game: rules and options, and no position."""

from __future__ import annotations

import functools
import json
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, SpecError
from gamekit.ir.calls import regions_read
from gamekit.lang import check_rest, compile_document
from gamekit.runtime.arguments import shown
from gamekit.runtime.description import describe
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.origin import Origin
from gamekit.runtime.seeds import settle_seed
from gamekit.runtime.state import State
from gamekit.runtime.trace import TraceContext
from gamekit.spec import Document, Text, dump, read_file, read_text

T = TypeVar("T")
SpecName = str | os.PathLike[str]


class Game:
    """Immutable, so safe to share between threads and to pickle. `gamekit.load` makes one."""

    def __init__(
        self,
        document: Document,
        options: Mapping[str, Any] | None = None,
        probes: Mapping[str, Text] | None = None,
    ) -> None:
        self._document = document
        self._program = compile_document(document, options or {}, probes)
        nouns = self._program.nouns
        self._players = range(nouns.fewest_players, nouns.most_players + 1)
        self._made: dict[object, Any] = {}
        self._lock = threading.RLock()

    @property
    def name(self) -> str:
        return self._program.name

    @property
    def players(self) -> range:
        """The player counts that the game allows."""
        return self._players

    @property
    def options(self) -> Mapping[str, Any]:
        """Every option, with the value that it has in this Game."""
        options = self._program.nouns.options
        return MappingProxyType(
            {name: each.type.plain(each.value) for name, each in options.items()}
        )

    @property
    def num_actions(self) -> int:
        return max(1, self._program.actions.size, self._program.most_outcomes)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._program.warnings

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was read for this Game, for a host that reloads it when one changes."""
        return self._document.files

    def describe(self) -> dict[str, Any]:
        """Plain JSON data on all that never changes: what a lobby or a table needs to draw it."""
        return describe(self._program)

    def start(
        self, players: int | None = None, *, seed: int | None = None, manual_chance: bool = False
    ) -> State:
        """A State at its first decision."""
        interpreter = self._interpreter(bool(manual_chance))
        return State(Origin(self, interpreter, self._player_count(players), settle_seed(seed)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._rules, dict(self.options), self._document)

    def __repr__(self) -> str:
        return f"<Game {self.name!r}>"

    def _player_count(self, players: int | None) -> int:
        if players is None:
            return self._program.nouns.default_players
        if players not in self._players or isinstance(players, (bool, float)):
            fewest, most = self._players[0], self._players[-1]
            counts = f"{fewest} to {most}" if fewest < most else str(most)
            tree = self._document.tree
            span = tree.key("players").span if "players" in tree else None
            message = f"{self.name} is for {counts} players, not {shown(players)}"
            raise SpecError(Diagnostic("player-count", message, span))
        return int(players)

    def _once(self, key: object, make: Callable[[], T]) -> T:
        """Something costly that is built from the rules, such as compiled code."""
        if key not in self._made:
            with self._lock:
                if key not in self._made:
                    self._made[key] = make()
        made: T = self._made[key]
        return made

    def _interpreter(self, manual_chance: bool = False) -> Interpreter:
        made: Interpreter | None = self._made.get(manual_chance)
        return made or self._once(manual_chance, lambda: Interpreter(self._program, manual_chance))

    def _trace_context(self, interpreter: Interpreter) -> TraceContext:
        return self._once(interpreter, lambda: TraceContext(interpreter))

    @functools.cached_property
    def _rules(self) -> str:
        """The merged spec as YAML."""
        return dump(self._document.tree)

    @functools.cached_property
    def _scores_are_public(self) -> bool:
        score = self._program.score
        return score is not None and not any(
            each.secret for each in regions_read(score, lengths=False)
        )


def require_game(game: object, taker: str) -> None:
    if not isinstance(game, Game):
        raise GamekitError(f"{taker} takes a Game from `gamekit.load`, not {shown(game)}")


def load(
    spec: SpecName,
    *,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[SpecName] = (),
) -> Game:
    """Loads a shipped spec by its bare name, or any other by its path."""
    check = functools.partial(check_rest, options=options or {})
    return Game(read_file(spec, house_rules, check), options)


def loads(
    text: str, *, options: Mapping[str, Any] | None = None, house_rules: Iterable[str] = ()
) -> Game:
    """Loads a spec from text that nobody vouches for. It can name shipped specs, never a file."""
    check = functools.partial(check_rest, options=options or {})
    return Game(read_text(text, house_rules, check_rest=check), options)


_MOST_REMEMBERED = 16
_remembered: dict[tuple[str, str, str], Game] = {}
_remembering = threading.Lock()


def remembered_game(
    source: str, rules: str, options: Mapping[str, Any], read: Callable[[], Document]
) -> Game:
    """Compiles rules once, for a host that restores a save or unpickles a game again and again."""
    key = source, rules, json.dumps(options, sort_keys=True)
    game = _remembered.get(key) or Game(read(), options)
    with _remembering:
        _remembered[key] = _remembered.pop(key, game)
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    return game


def _unpickled(rules: str, options: dict[str, Any], document: Document) -> Game:
    source = document.tree.key("turn").span.file
    return remembered_game(source, rules, options, lambda: document)
