"""The names by which a variant reaches into a game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gamekit.diagnostics import listing, nearest, suggest
from gamekit.spec.report import Report, quote
from gamekit.spec.series import Maker, Makers, Series, is_left_out
from gamekit.spec.tree import Map, Text

HOOKS = ("before", "after", "instead", "only_if")
PHASES = ("setup", "turn", "turn_end", "round_end")
# A phase too, but only in a spec that has it. Any other may give the name to a rule.
RESIGNATION = "resignation"
# Each section of named things, and what one of its entries is.
SECTIONS = {
    "options": "option",
    "types": "type",
    "table": "field",
    "player": "field",
    "seat": "field",
    "kinds": "kind",
    "spaces": "space",
    "cards": "deck",
    "pieces": "piece",
    "tracks": "track",
    "zones": "zone",
    "actions": "action",
    "rules": "rule",
    "ends": "end",
    "invariants": "invariant",
    "metrics": "metric",
    "strategies": "strategy",
}
HOOKABLE = ("rule", "action", "kind", "space", "card")

Address = tuple[str, ...]


def name_of(header: str) -> str:
    return header.partition("(")[0].strip()


def unhook(tree: Map, address: Address, hooks: tuple[str, ...] = HOOKS) -> None:
    """Drops what earlier files put round a thing, or in its place."""
    *within, name = address
    keys = {".".join(address), *(f"{section}.{name}" for section in within)}
    if within == ["kinds"] or not within or name not in tree.get("kinds", ()):
        keys.add(name)
    for layer in tree.get("layers", ()):
        for hook in hooks:
            for key in keys.intersection(layer.get(hook, ())):
                del layer[hook][key]


@dataclass(frozen=True)
class Target:
    """A named thing. It is `holder[key]`, but one of a series may have no entry there yet."""

    what: str
    address: Address
    holder: Map
    key: str

    @property
    def value(self) -> Any:
        return self.holder.get(self.key)


class Targets:
    """Every way to name each thing in a game, as it stood when this was first asked."""

    def __init__(self, tree: Map) -> None:
        self.tree = tree

    @cached_property
    def by_name(self) -> dict[str, list[Target]]:
        found: dict[str, list[Target]] = {}
        for target, names in self.written():
            if target.what == "space" and is_left_out(target.value):
                continue
            for each, forms in ((target, names), *_fields(target, names)):
                for name in dict.fromkeys(forms):
                    found.setdefault(name, []).append(each)
        return found

    def written(self) -> Iterator[tuple[Target, list[str]]]:
        for section, what in SECTIONS.items():
            holder = self.tree.get(section, Map())
            for key in holder:
                name = name_of(key)
                yield Target(what, (section, name), holder, key), [name, f"{section}.{name}"]
                if what == "deck":
                    yield from _cards(name, holder[key])

    def find(self, name: str) -> list[Target]:
        return self.by_name.get(name) or list(self.generated(name))

    @cached_property
    def makers(self) -> Makers:
        return Makers(self.tree)

    def generated(self, written: str) -> Iterator[Target]:
        *owners, name = written.split(".")
        for section in ("spaces", "cards"):
            if maker := self.makers.find(section, name):
                is_meant = tuple(owners) in ((), (section,), maker.within[1:], maker.within)
                if is_meant and not (section == "spaces" and is_left_out(maker.holder.get(name))):
                    yield Target(section[:-1], (*maker.within, name), maker.holder, name)

    def maker(self, target: Target) -> Maker | None:
        if target.what not in ("space", "card"):
            return None
        series = Series.of(target.key, target.value, self.makers.keys[target.address[0]])
        return None if series else self.makers.find(target.address[0], target.key)

    def hookable(self, name: str) -> Iterator[Target]:
        return (target for target in self.find(name) if target.what in HOOKABLE)

    def report_ambiguous(self, name: Text, found: list[Target], report: Report) -> None:
        message = f"more than one thing is called {quote(name)}"
        full = listing(".".join(target.address) for target in found)
        report.error("ambiguous-target", message, name.span, f"say which: {full}")

    def note_unchanged(self, name: str, report: Report) -> None:
        """A change was not made, so the thing that it names, or nearly names, is not as meant."""
        report.omissions.add_name(name)
        if not self.find(name):
            report.omissions.add_name(nearest(name, self.by_name) or "")

    def suggest(self, name: str) -> str | None:
        if is_left_out(self.tree.get("spaces", {}).get(name)):
            return "a `count` of 0 has taken it off the board already"
        dots = name.count(".")
        known = [other for other in self.by_name if other.count(".") == dots]
        near = suggest(name, known if dots else known + self.makers.names)
        if near:
            return near
        # The right name under the wrong owner, or a kind's field without its kind.
        last = "." + name.rpartition(".")[2]
        owned = (other for other in self.by_name if other.endswith(last) and other.count(".") == 1)
        return next((f"did you mean `{other}`?" for other in owned), None)


def _cards(deck: str, cards: Map) -> Iterator[tuple[Target, list[str]]]:
    for name in cards:
        names = [name, f"cards.{name}", f"{deck}.{name}", f"cards.{deck}.{name}"]
        yield Target("card", ("cards", deck, name), cards, name), names


def _fields(owner: Target, names: list[str]) -> Iterator[tuple[Target, list[str]]]:
    if owner.what in ("kind", "space", "card", "piece") and owner.value:
        for group in ("fields", "state"):
            for key in (holder := owner.value.get(group, ())):
                forms = [f"{name}.{end}" for name in names for end in (key, f"{group}.{key}")]
                yield Target("field", (*owner.address, group, key), holder, key), forms
