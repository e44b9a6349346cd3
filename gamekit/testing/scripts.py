"""Compiles scenarios into their game.

A position is one more layer of the game's rules and an expectation is a probe, so both are checked
and placed like any other code.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.errors import SpecError
from gamekit.runtime.interface import Game
from gamekit.spec import Document, Map, Text, with_hook
from gamekit.spec.overrides import overridden
from gamekit.syntax.blocks import calls_as_usual

# What a `Game` is made from: its rules, its options and its probes.
Inputs = tuple[Document, dict[str, Any], dict[str, Text]]


def listed(part: Map, key: str) -> list[Text]:
    """What is written under a key that takes one value or a list, each with its place."""
    if key not in part:
        return []
    value = part[key]
    values = value if isinstance(value, list) else [value]
    spelled = getattr(value, "written", {0: part.written.get(key)})
    return [
        each if isinstance(each, Text) else Text(str(each), (spelled.get(n) or part.key(key)).span)
        for n, each in enumerate(values)
    ]


def probe_name(formula: Text) -> str:
    return f"{formula.span} {formula}"


@dataclass(eq=False)
class Script:
    """A scenario as it is written: the settings of its file, and its own."""

    file: Map
    own: Map

    @cached_property
    def settings(self) -> Map:
        inherited = {key: value for key, value in self.file.items() if key not in self.own}
        settings = Map({**self.own, **inherited})
        settings.written = self.own.written
        return settings

    @cached_property
    def steps(self) -> list[Map]:
        return [
            step if isinstance(step, Map) else Map({Text("play", step.span): step})
            for step in self.own["steps"]
        ]

    @property
    def specs(self) -> tuple[Text, ...]:
        """The game, then its house rules."""
        return self.file["game"], *listed(self.file, "with"), *listed(self.own, "with")

    @property
    def options(self) -> dict[str, Any]:
        return {**self.file.get("set", {}), **self.own.get("set", {})}

    @property
    def givens(self) -> list[Text]:
        return [part["given"] for part in (self.file, self.own) if "given" in part]

    def under(self, key: str) -> list[Text]:
        return [text for step in self.steps for text in listed(step, key)]

    @property
    def can_share(self) -> bool:
        """`as_usual` needs a layer of its own, and a `check` must see the game as it is."""
        setup = self.settings.get("setup")
        return not (setup and calls_as_usual(setup)) and not self.under("check")


def compile_alone(rules: Document, script: Script, more: Sequence[Text] = ()) -> Game:
    """`more` are further formulas to work out."""
    try:
        return Game(*with_one(rules, script, more))
    except SpecError as error:
        keys = [key for part in (script.own, script.file) for key in part.get("set", ())]
        raise SpecError(_at_option(each, keys) for each in error.diagnostics) from None


def with_one(rules: Document, script: Script, more: Sequence[Text] = ()) -> Inputs:
    layers = [("after", "setup", code) for code in script.givens]
    if "setup" in script.settings:
        layers.insert(0, ("instead", "setup", script.settings["setup"]))
    return _inputs(rules, script.options, layers, {}, [*script.under("expect"), *more])


def with_all(rules: Document, scripts: Sequence[Script]) -> Inputs:
    """One game for scenarios with the same rules and options, as compiling is most of their cost.

    Its first chance step picks the scenario, by its place in `scripts`.
    """
    span = scripts[0].file.key("scenarios").span
    # Each piece of code is a hook on an empty rule, so that it is checked just as it is alone.
    named: dict[int, tuple[Text, Text]] = {}

    def call(code: Text) -> str:
        name = Text(f"_scenario_code_{len(named)}", span)
        return f"{named.setdefault(id(code), (name, code))[0]}()"

    lines = [f"let _scenario = random(0 to {len(scripts) - 1})"]
    for n, script in enumerate(scripts):
        setup = call(script.settings["setup"]) if "setup" in script.settings else "as_usual()"
        lines += [f"if _scenario == {n}:", f"  {setup}", *(f"  {call(g)}" for g in script.givens)]
    layers = [("after", str(name), code) for name, code in named.values()]
    layers.append(("instead", "setup", Text("\n".join(lines), span)))
    empty = {name: Text("", span) for name, _ in named.values()}
    formulas = [text for script in scripts for text in script.under("expect")]
    return _inputs(rules, scripts[0].options, layers, empty, formulas)


def _inputs(
    rules: Document,
    options: dict[str, Any],
    layers: list[tuple[str, str, Text]],
    more_rules: dict[Text, Text],
    formulas: Sequence[Text],
) -> Inputs:
    rules, options = overridden(rules, options)
    for layer in layers:
        rules = with_hook(rules, *layer)
    tree = Map(rules.tree)
    tree.written = rules.tree.written
    tree["rules"] = Map({**(tree.get("rules") or {}), **more_rules})
    return replace(rules, tree=tree), options, {probe_name(text): text for text in formulas}


def _at_option(diagnostic: Diagnostic, keys: Sequence[Text]) -> Diagnostic:
    """A bad option is the scenario's mistake, so it is shown there."""
    if diagnostic.code in ("unknown-option", "bad-option"):
        for key in keys:
            if f"option `{key}`" in diagnostic.message:
                return replace(diagnostic, span=key.span)
    return diagnostic
