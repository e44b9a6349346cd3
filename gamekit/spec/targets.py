"""The names by which a variant reaches into a game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gamekit.diagnostics import listing, nearest, suggest
from gamekit.spec.report import Report, quote
from gamekit.spec.tree import Map, Text

HOOKS = ("before", "after", "instead", "only_if")
PHASES = ("setup", "turn", "turn_end", "round_end")
# The keys by which one entry stands for many cards or spaces.
MAKES_MANY = frozenset(("numbered", "rows", "combine"))
STANDARD_DECK = "standard_52"
_PIPS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = (*_PIPS, "jack", "queen", "king", "ace")
SUITS = ("clubs", "diamonds", "hearts", "spades")
STANDARD_CARDS = tuple(f"{rank}_of_{suit}" for suit in SUITS for rank in RANKS)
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
    """A named thing. It is `holder[key]`, but a standard card may have no entry there yet."""

    what: str
    address: Address
    holder: Map
    key: str

    @property
    def value(self) -> Any:
        return self.holder.get(self.key)


class Targets:
    """Every way to name each thing in a game, as it stood when this was made."""

    def __init__(self, tree: Map) -> None:
        self.by_name: dict[str, list[Target]] = {}
        for section, what in SECTIONS.items():
            holder = tree.get(section, Map())
            for key in holder:
                name = name_of(key)
                target = Target(what, (section, name), holder, key)
                self.add(target, [name, f"{section}.{name}"])
                if what == "deck":
                    self.add_cards(name, holder[key])

    def add_cards(self, deck: str, cards: Map) -> None:
        generated = STANDARD_CARDS if STANDARD_DECK in cards else ()
        for name in dict.fromkeys((*cards, *generated)):
            names = [name, f"cards.{name}", f"{deck}.{name}", f"cards.{deck}.{name}"]
            self.add(Target("card", ("cards", deck, name), cards, name), names)

    def add(self, target: Target, names: list[str]) -> None:
        for name in dict.fromkeys(names):
            self.by_name.setdefault(name, []).append(target)
        if target.what in ("kind", "space", "card", "piece") and target.value:
            for group in ("fields", "state"):
                holder = target.value.get(group, Map())
                for key in holder:
                    field = Target("field", (*target.address, group, key), holder, key)
                    forms = (f"{name}.{end}" for name in names for end in (key, f"{group}.{key}"))
                    self.add(field, list(forms))

    def find(self, name: str) -> list[Target]:
        return self.by_name.get(name, [])

    def hookable(self, name: str) -> Iterator[Target]:
        return (target for target in self.find(name) if target.what in HOOKABLE)

    def report_ambiguous(self, name: Text, found: list[Target], report: Report) -> None:
        message = f"more than one thing is called {quote(name)}"
        full = listing(".".join(target.address) for target in found)
        report.error("ambiguous-target", message, name.span, f"say which: {full}")

    def doubt(self, name: str, report: Report) -> None:
        """A change was not made, so the thing that it names, or nearly names, is not as meant."""
        report.doubts.add_name(name)
        if not self.find(name):
            report.doubts.add_name(nearest(name, self.by_name) or "")

    def suggest(self, name: str) -> str | None:
        dots = name.count(".")
        near = suggest(name, (other for other in self.by_name if other.count(".") == dots))
        if near:
            return near
        # The right name under the wrong owner, or a kind's field without its kind.
        last = "." + name.rpartition(".")[2]
        owned = (other for other in self.by_name if other.endswith(last) and other.count(".") == 1)
        return next((f"did you mean `{other}`?" for other in owned), None)
