"""The rule sheet's lists of cards and spaces. Things that read alike share an entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from gamekit.model.checked import CheckedGame
from gamekit.model.english import joined
from gamekit.model.nouns import Kind, Thing, phrase, title
from gamekit.present.card_faces import printed_facts
from gamekit.present.rule_sheet_things import (
    MOST_LISTED,
    MOST_NAMED,
    Entry,
    are_numbered,
    counted,
    entry,
    space_noun,
)
from gamekit.present.scene_looks import fact_in_words
from gamekit.present.scene_types import CardLook, SpaceLook
from gamekit.spec.series import RANKS, SUITS
from gamekit.spec.slots import SLOT

Looks = Mapping[str, CardLook | SpaceLook]

# Things that differ only in their slots each get their text, until that comes to this much.
_MOST_REPEATED_CHARACTERS = 400
_SHORTEST_RUN_OF_RANKS = 4
_PLAYING_CARDS = {
    title(f"{rank}_of_{suit}"): (suit, n) for suit in SUITS for n, rank in enumerate(RANKS)
}


def thing_entries(game: CheckedGame, things: Sequence[Thing], looks: Looks) -> Iterator[Entry]:
    """Every card, and each space that has a text, an effect or something printed on it."""
    lister, effects = _Lister(game, looks), game.followed.get(game.nouns.space, ())
    by_text: dict[object, list[Thing]] = defaultdict(list)
    for thing in things:
        if looks[thing.name]["about"]:
            by_text[_kind(thing), game.texts.templates.get(thing, thing.about)].append(thing)
        elif thing.deck or lister.printed(thing) or (effects and effects[thing.index]):
            by_text[_kind(thing) or thing].append(thing)
    groups = [(group, lister.entries(group)) for group in by_text.values()]
    # A list that is headed by a kind has all of that kind in it.
    headed: dict[Kind, tuple[list[Thing], Entry]] = {}
    for group, (first, *_) in groups:
        if first["variants"] and (kind := _kind(group[0])):
            headed.setdefault(kind, ([*group], first))
    found = []
    for group, entries in groups:
        members, head = next((headed[k] for k in group[0].kinds if k in headed), ([], entries[0]))
        if head is entries[0]:
            found += entries
        else:
            members += group
            head["variants"] += lister.with_texts(group)
    for kind, (members, head) in headed.items():
        head["name"], head["note"] = kind.label, lister.total(members)
    yield from found


def _kind(thing: Thing) -> Kind | None:
    """Its nearest. The entry that made it counts only if there is no other."""
    declared = (each for each in thing.kinds if each.place != thing.place)
    return next(declared, next(iter(thing.kinds), None))


class _Lister:
    def __init__(self, game: CheckedGame, looks: Looks) -> None:
        self.nouns, self.texts, self.looks = game.nouns, game.texts, looks
        self.space_noun = space_noun(game.nouns.spaces)

    def printed(self, thing: Thing, with_text: bool = False) -> str:
        """Its facts, but for those that its label is made from, or its text has a slot for."""
        said = set(self.texts.in_labels.get(thing, ()))
        said.update(SLOT.findall(self.texts.templates.get(thing, "")) if with_text else ())
        facts = printed_facts(thing, self.looks[thing.name])
        words = [fact_in_words(each) for each in facts if each["name"] not in said]
        ends = () if thing.deck else self.nouns.geometry.joins.get(thing.index, ())
        joins = joined([self.nouns.spaces[end].label for end in ends])
        # A kind that has a kind is a sort that players speak of, and not only a way to share code.
        kinds = [each.name for each in thing.kinds if thing.deck and each.place != thing.place]
        sort = [phrase(kinds[0])] if with_text and kinds[1:] else []
        return ", ".join(sort + [f"joins {joins}"] * bool(ends) + words)

    def entries(self, group: Sequence[Thing]) -> list[Entry]:
        """Of things that share a text, but for its slots."""
        full = self.with_texts(group)
        length = sum(len(each["name"] + each["note"] + each["text"]) for each in full)
        if length <= _MOST_REPEATED_CHARACTERS or len(full) == 1:
            return full
        alike = defaultdict(list)
        for thing in group:
            alike[self.printed(thing), self.looks[thing.name]["colour"]].append(thing)
        first = self.looks[group[0].name]
        text = first["about"] and f"For example, {first['label']}: {first['about']}"
        head = entry(_names(group), text, self.amount(group))
        if any(printed for printed, _ in alike):
            head["variants"] = [self.alike(each, "", key[0]) for key, each in alike.items()]
        return [head]

    def with_texts(self, group: Sequence[Thing]) -> list[Entry]:
        alike = defaultdict(list)
        for thing in group:
            alike[self.looks[thing.name]["about"], self.printed(thing, True)].append(thing)
        return [self.alike(things, *words) for words, things in alike.items()]

    def total(self, things: Sequence[Thing]) -> str:
        noun = ("card", "cards") if things[0].deck else self.space_noun
        return counted(sum(thing.count for thing in things), *noun)

    def amount(self, things: Sequence[Thing]) -> str:
        """Nothing if they can be counted from their names."""
        count = sum(thing.count for thing in things)
        is_plain = count == len({thing.label for thing in things}) <= MOST_NAMED
        return "" if is_plain else self.total(things)

    def alike(self, things: Sequence[Thing], text: str, printed: str) -> Entry:
        colours = {self.looks[thing.name]["colour"] for thing in things}
        note = ", ".join(filter(None, (self.amount(things), printed)))
        return entry(_names(things), text, note, colours.pop() if len(colours) == 1 else None)


def _names(things: Sequence[Thing]) -> str:
    labels = list(dict.fromkeys(thing.label for thing in things))
    if labels[2:] and all(label in _PLAYING_CARDS for label in labels):
        return _playing_cards(labels)
    is_a_run = things[-1].index - things[0].index == len(things) - 1
    is_a_series = all(thing.place == things[0].place for thing in things)
    most = 2 if are_numbered(things) else MOST_NAMED if is_a_series else MOST_LISTED
    if is_a_run and len(labels) > most:
        return f"{labels[0]} to {labels[-1]}"
    if len(labels) <= MOST_LISTED:
        return ", ".join(labels)
    return f"{', '.join(labels[:3])} and {len(labels) - 3:,} more"


def _playing_cards(labels: Sequence[str]) -> str:
    """Such as `Nine to Ace of each suit`."""
    cards = sorted(_PLAYING_CARDS[label] for label in labels)
    suits_with = defaultdict(list)
    for suit, own in groupby(cards, lambda card: card[0]):
        suits_with[tuple(rank for _, rank in own)].append(title(suit))
    parts = []
    for ranks, suits in suits_with.items():
        words = []
        for _, run in groupby(enumerate(ranks), lambda each: each[1] - each[0]):
            names = [title(RANKS[rank]) for _, rank in run]
            words += (
                names if len(names) < _SHORTEST_RUN_OF_RANKS else [f"{names[0]} to {names[-1]}"]
            )
        parts.append(f"{joined(words)} of {'each suit' if suits[3:] else joined(suits)}")
    return "; ".join(parts)
