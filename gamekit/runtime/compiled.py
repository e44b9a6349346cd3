"""What a `Game` holds: its spec, its Program, and all that is built from them."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from gamekit.compiler import compile_document
from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, SpecError
from gamekit.ir.calls import regions_read
from gamekit.model.names import Names
from gamekit.runtime.arguments import player_names, shown
from gamekit.runtime.description import describe
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.trace import TraceContext
from gamekit.spec import Document, Text, dump, read_code, with_hook

# `present/` is imported when it is first wanted, so that plain play does not pay for it.
if TYPE_CHECKING:
    from gamekit.present.rule_sheet import RuleSheet
    from gamekit.present.scene import Scenes

T = TypeVar("T")


class CompiledGame:
    """Threads may share it."""

    def __init__(
        self,
        document: Document,
        options: Mapping[str, Any],
        probes: Mapping[str, Text] | None,
        given: str | None = None,
    ) -> None:
        """`given` is code that runs after the setup."""
        self.document, self.given = document, given
        if given:
            document = with_hook(document, "after", "setup", read_code(given, "<given>"))
        self.program = compile_document(document, options, probes)
        nouns = self.program.nouns
        self.players = range(nouns.fewest_players, nouns.most_players + 1)
        self.usual_names = Names(nouns)
        self._made: dict[object, Any] = {}
        self._lock = threading.RLock()

    def options(self) -> dict[str, Any]:
        options = self.program.nouns.options
        return {name: each.type.plain(each.value) for name, each in options.items()}

    def player_count(self, players: int | None) -> int:
        """The default for None. Raises `SpecError` for a count that the game does not allow."""
        if players is None:
            return self.program.nouns.default_players
        if players not in self.players or isinstance(players, (bool, float)):
            fewest, most = self.players[0], self.players[-1]
            counts = f"{fewest} to {most}" if fewest < most else str(most)
            tree = self.document.tree
            span = tree.key("players").span if "players" in tree else None
            message = f"{self.program.name} is for {counts} players, not {shown(players)}"
            raise SpecError(Diagnostic("player-count", message, span))
        return int(players)

    def names(self, given: Sequence[str | None] | None, players: int) -> Names:
        if given is None:
            return self.usual_names
        if len(names := player_names(given)) != players:
            raise GamekitError(f"there are {players} players, and `names` has {len(names)}")
        return Names(self.program.nouns, names)

    def once(self, key: object, make: Callable[[], T]) -> T:
        """Something costly that is built from the rules, such as compiled code."""
        if key not in self._made:
            with self._lock:
                if key not in self._made:
                    self._made[key] = make()
        made: T = self._made[key]
        return made

    def interpreter(self, manual_chance: bool = False) -> Interpreter:
        made: Interpreter | None = self._made.get(manual_chance)
        return made or self.once(manual_chance, lambda: Interpreter(self.program, manual_chance))

    def trace_context(self, interpreter: Interpreter) -> TraceContext:
        return self.once(interpreter, lambda: TraceContext(interpreter))

    @functools.cached_property
    def rules(self) -> str:
        """The merged spec as YAML."""
        return dump(self.document.tree)

    @functools.cached_property
    def scenes(self) -> Scenes:
        from gamekit.present.scene import Scenes

        return Scenes(describe(self.program))

    @functools.cached_property
    def rule_sheet(self) -> RuleSheet:
        from gamekit.present.rule_sheet import rule_sheet

        return rule_sheet(self.program.checked, self.scenes.looks)

    @functools.cached_property
    def scores_are_public(self) -> bool:
        score = self.program.score
        return score is not None and not any(
            each.secret for each in regions_read(score, lengths=False)
        )
