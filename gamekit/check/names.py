"""The one namespace of a spec, and the values that declarations may give by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gamekit import limits
from gamekit.check.report import Report
from gamekit.diagnostics import listing, suggest
from gamekit.model.english import with_article
from gamekit.model.nouns import BOOL, NONE, NUMBER, Constant, Noun, Nouns, Option, Type
from gamekit.model.place import Place
from gamekit.spec.keywords import RESERVED
from gamekit.spec.tree import Text
from gamekit.syntax.mistake import Mistake


def plural(name: str) -> str:
    if name.endswith(("s", "x", "ch", "sh")):
        return name + "es"
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return name[:-1] + "ies"
    return name + "s"


def a(type: Type) -> str:
    """The type as a message names it."""
    if type is BOOL:
        return "true or false"
    if type.name == "none":
        return "none"
    return with_article(type.name)


def check_name(name: str, where: Place | Text) -> None:
    if name in RESERVED:
        message = f"`{name}` is a word of the language, so it cannot be a name"
        raise Mistake("reserved-name", message, where, f"call it `{name}_it`, or anything else")


class Names:
    def __init__(self, nouns: Nouns, report: Report) -> None:
        self.nouns = nouns
        self.report = report
        self.declared: dict[str, tuple[str, Place]] = {}
        self.used: set[object] = set()
        # The names that a kind or a piece gives under `plural`.
        self.plurals: dict[str, Type] = {}

    def declare(self, name: str, noun: Noun, what: str, place: Place) -> None:
        with self.report.carrying_on():
            check_name(name, place)
            if name in self.declared:
                first, where = self.declared[name]
                message = f"`{name}` is already the name of {first}, at {where.span}"
                raise Mistake("duplicate-name", message, place, "give one of them another name")
            self.declared[name] = what, place
            self.nouns.names[str(name)] = noun

    def noun(self, name: str) -> Noun | None:
        return self.nouns.names.get(name) or self.nouns.fallback_names.get(name)

    def type(self, name: str) -> Type | None:
        kind = self.nouns.kinds.get(name)
        return (kind.type or self.nouns.card) if kind else self.nouns.types.get(name)

    def type_of_plural(self, name: str) -> Type | None:
        plurals = (self.type(each) for each in self.type_names() if plural(each) == name)
        return self.plurals.get(name) or next(plurals, None)

    def direction(self, name: str) -> Type | None:
        """The type of a grid's directions, if the spec leaves its name free."""
        is_meant = name == "direction" and self.nouns.direction.keys and not self.noun(name)
        return self.nouns.direction if is_meant else None

    def type_names(self) -> list[str]:
        return [*self.nouns.types, *self.nouns.kinds]

    def constant(self, written: Any, where: Text) -> Constant:
        """A value written outside code: a number, true or false, or a name."""
        if isinstance(written, bool):
            return Constant(BOOL, int(written))
        if isinstance(written, int):
            if abs(written) > limits.MAX_NUMBER:
                raise Mistake("too-big", f"numbers go up to {limits.MAX_NUMBER:,}", where)
            return Constant(NUMBER, written)
        noun = self.noun(written)
        if isinstance(noun, Option | Constant):
            self.used.add(noun)
            return Constant(noun.type, noun.value)
        raise unknown("option or value", written, self.nouns.names)

    def value(self, written: Any, type: Type, where: Text) -> int:
        if written in (None, "none") and type not in (NUMBER, BOOL):
            return NONE
        if written is None:
            raise Mistake("wrong-type", f"`{where}` needs {a(type)}", where)
        if isinstance(written, Text) and written not in self.nouns.names and type.keys:
            # A piece is found by name, since there may be thousands to look through.
            if isinstance(noun := self.noun(written), Constant) and noun.type is type:
                return noun.value
            if written in type.keys:
                return type.keys.index(written)
            if type is BOOL:
                raise Mistake("wrong-type", f"`{where}` must be `true` or `false`", written)
            raise unknown(type.name, written, type.keys, show=True)
        found = self.constant(written, where)
        if found.type is not type:
            message = f"`{where}` must be {a(type)}, but this is {a(found.type)}"
            raise Mistake("wrong-type", message, written if isinstance(written, Text) else where)
        return found.value

    def amount(self, entry: Any, key: str, default: int, least: int, most: int) -> int:
        """A count in a declaration, which an option may give."""
        if entry.get(key) is None:
            return default
        amount = self.value(entry[key], NUMBER, entry.key(key))
        if not least <= amount <= most:
            message = f"`{key}` is {amount:,}, but must be from {least:,} to {most:,}"
            raise Mistake("out-of-range", message, entry.key(key))
        return amount


def unknown(what: str, name: Text | Place, known: Iterable[str], *, show: bool = False) -> Mistake:
    word, known = name.source if isinstance(name, Place) else name, list(known)
    help = suggest(word, known) or (f"there are: {listing(known)}" if show and known else None)
    return Mistake("unknown-name", f"there is no {what} `{word}`", name, help)
