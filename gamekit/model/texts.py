"""What a spec says to players. A text may have slots, such as `{price}`, for values of the game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from gamekit.model.nouns import NO_NUMBER, NUMBER, Fact, Nouns, Option, Thing, with_unit
from gamekit.spec.slots import fill


def value_in_words(source: Fact | Option, value: int) -> str:
    if isinstance(source, Fact) and source.type is NUMBER and value != NO_NUMBER:
        return with_unit(value, source.unit)
    return source.type.label(value)


def slot_source(name: str, nouns: Nouns, thing: Thing | None = None) -> Fact | Option | None:
    """A thing's own field hides an option of the same name."""
    if thing and name in thing.values:
        fact = (nouns.card if thing.deck else nouns.space).attributes.get(name)
        if isinstance(fact, Fact):
            return fact
    return nouns.options.get(name)


def filled(text: str, nouns: Nouns, thing: Thing | None = None) -> str:
    def value(source: Fact | Option) -> int:
        return source.value if isinstance(source, Option) else values[source.name]

    def words(name: str) -> str | None:
        source = slot_source(name, nouns, thing)
        return value_in_words(source, value(source)) if source else None

    def number(name: str) -> int | None:
        source = slot_source(name, nouns, thing)
        return value(source) if source and source.type is NUMBER else None

    values: Mapping[str, int] = thing.values if thing else {}
    return fill(text, words, number)


@dataclass(frozen=True)
class Texts:
    nouns: Nouns
    # The paragraphs of the rule sheet: `aim`, `setup`, `turn`, `score` and any others.
    how_to_play: Mapping[str, str] = field(default_factory=dict)
    # The `about` of each action, end, zone, piece and field, by its section and its name.
    entries: Mapping[tuple[str, str], str] = field(default_factory=dict)
    # The name and `about` of each variant, in the order that they apply.
    house_rules: tuple[tuple[str, str], ...] = ()
    # Unfilled, so that ten thousand things can share one text.
    templates: Mapping[Thing, str] = field(default_factory=dict)
    # The fields that each thing's label is made from.
    in_labels: Mapping[Thing, frozenset[str]] = field(default_factory=dict)

    def of_thing(self, thing: Thing) -> str:
        template = self.templates.get(thing)
        return thing.about if template is None else filled(template, self.nouns, thing)

    def of_entry(self, section: str, name: str) -> str:
        return self.entries.get((section, name), "")
