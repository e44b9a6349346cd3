"""The things that a spec declares. At run time each is a small integer; none is -1."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from gamekit import limits
from gamekit.cells import Region, Table
from gamekit.model.geometry import Geometry
from gamekit.model.place import Place

NONE = -1
# -1 is a number, so a number that may be none needs a value that no number has.
NO_NUMBER = -(2**31)

Scope = Literal["table", "player", "seat", "space", "piece", "card"]


@dataclass(eq=False)
class Type:
    """Numbers, truth values, or a set of named things."""

    name: str
    keys: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    attributes: dict[str, Fact | Field | Zone | Pieces] = field(default_factory=dict)
    # Set if a piece gives its own.
    plural: str | None = None
    # For players and their pieces: how many values each player brings.
    per_player: int = 0
    # How many of the last values are copies of cards, which a spec cannot name.
    copies: int = 0

    @property
    def named(self) -> list[str]:
        return self.keys[: len(self.keys) - self.copies]

    def add(self, key: str, label: str) -> int:
        self.keys.append(str(key))
        self.labels.append(str(label))
        return len(self.keys) - 1

    @property
    def bounds(self) -> tuple[int, int]:
        """Of every value, none included where the type has it."""
        if self is NUMBER:
            return -limits.MAX_NUMBER, limits.MAX_NUMBER
        return (0, 1) if self is BOOL else (NONE, len(self.keys) - 1)

    @property
    def blank(self) -> int:
        return 0 if self in (NUMBER, BOOL) else NONE

    def plain(self, value: int) -> int | bool | str | None:
        """The value as JSON. Players are numbers there, and other things their names."""
        if self is BOOL:
            return bool(value)
        if value == (NO_NUMBER if self is NUMBER else NONE):
            return None
        return int(value) if self is NUMBER or self.name == "player" else self.keys[value]

    def key(self, value: int) -> str:
        if self is NUMBER:
            return "none" if value == NO_NUMBER else str(int(value))
        return "none" if value == NONE else self.keys[value]

    def label(self, value: int) -> str:
        return self.key(value) if self is NUMBER or value == NONE else self.labels[value]


NUMBER = Type("number")
BOOL = Type("bool", ["false", "true"], ["no", "yes"])


@dataclass(eq=False)
class Fact:
    """A value printed on a card or a space, which play never changes."""

    name: str
    type: Type
    table: Table
    unit: str = ""
    label: str = ""
    quiet: bool = False

    def __post_init__(self) -> None:
        self.label = self.label or phrase(self.name)

    @property
    def is_shown(self) -> bool:
        return not self.quiet and not self.name.startswith("_")


@dataclass(eq=False)
class Field:
    """A value that play changes, with a cell for each player, seat, space, piece or card."""

    name: str
    label: str
    type: Type
    scope: Scope
    region: Region
    place: Place
    seen_by: str = "everyone"
    unit: str = ""
    quiet: bool = False
    # The type of the things that have it; None for the table.
    owner: Type | None = None
    # Which spaces or cards have it.
    holders: frozenset[int] | None = None
    # While it is true, its owner is left out of `players` and the order of play.
    sits_out: bool = False
    # With `for_each`, code names this whole field, and `Nouns.fields` lists its entries instead.
    for_each: Type | None = None
    entries: tuple[Field, ...] = ()
    # Of an entry: the whole field, and its key.
    entry_of: tuple[Field, int] | None = None

    @property
    def whole(self) -> Field:
        return self.entry_of[0] if self.entry_of else self

    def is_in_play(self, players: int) -> bool:
        """An entry for a player who is not playing, or for one of their pieces, is not."""
        return not self.entry_of or self.entry_of[1] < self.whole.keys_in_play(players)

    def keys_in_play(self, players: int) -> int:
        assert self.for_each
        return self.for_each.per_player * players or len(self.entries)


@dataclass(eq=False)
class Kind:
    name: str
    place: Place
    type: Type | None = None
    members: list[int] = field(default_factory=list)
    # What code calls all of its cards or spaces.
    plural: str = ""

    @property
    def label(self) -> str:
        return title(self.name)


@dataclass(eq=False)
class Thing:
    """A card or a space."""

    name: str
    label: str
    place: Place
    about: str = ""
    kinds: tuple[Kind, ...] = ()
    deck: str = ""
    count: int = 1
    index: int = 0
    # Of the fields and the first state that its kinds have.
    values: dict[str, Any] = field(default_factory=dict)
    symbol: str = ""
    # Copies of a card that are told apart each have a Thing, with a count of 0 and this the same.
    face: int = 0
    # It is one piece of cardboard, so it lies in one place.
    is_individual: bool = False

    @property
    def is_a_copy(self) -> bool:
        return self.face != self.index


@dataclass(eq=False)
class Zone:
    """A place for cards, or one for each player, seat or space.

    A bag is kept sorted, and an ordered pile bottom first. A shuffled pile is an ordered bottom,
    a sorted middle that is drawn from at random, and an ordered top: `under` and `over` count
    the bottom and the top.
    """

    name: str
    label: str
    place: Place
    scope: Scope
    seen_by: str
    arrangement: Literal["bag", "ordered", "shuffled"]
    region: Region
    under: Region | None = None
    over: Region | None = None
    refill_from: Zone | None = None
    # The deck that starts here.
    deck: str = ""
    # Which spaces have it, if not all do.
    holders: frozenset[int] | None = None
    # Everyone sees which place a card leaves, and the state of the card in each place.
    is_spread: bool = False
    shows_top: bool = False
    # Some card has hooks while it lies here.
    has_powers: bool = False

    @property
    def is_picked_by_place(self) -> bool:
        return self.is_spread and self.region.secret


@dataclass(eq=False)
class Pieces:
    """Piece `n` of player `p` is `p * count + n`."""

    type: Type
    plural: str
    count: int
    # For each piece, the Thing that stands for all those of its entry.
    sorts: list[Thing] = field(default_factory=list)
    # Set if it is the plural of a kind that only these of the type have.
    only: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Option:
    name: str
    type: Type
    value: int
    default: int
    low: int | None
    high: int | None
    about: str
    place: Place


@dataclass(frozen=True)
class Constant:
    type: Type
    value: int


@dataclass(frozen=True)
class Group:
    """A fixed collection: `toys`, `suits`, a deck."""

    type: Type
    members: tuple[int, ...]


Noun = Option | Constant | Group | Zone | Pieces


@dataclass(eq=False)
class Nouns:
    fewest_players: int = 1
    most_players: int = 1
    default_players: int = 1
    teams: int = 0
    turn_limit: int = limits.DEFAULT_TURN_LIMIT
    player: Type = field(default_factory=lambda: Type("player", per_player=1))
    card: Type = field(default_factory=lambda: Type("card"))
    space: Type = field(default_factory=lambda: Type("space"))
    track: Type = field(default_factory=lambda: Type("track"))
    action: Type = field(default_factory=lambda: Type("action"))
    types: dict[str, Type] = field(default_factory=dict)
    # The types of lists, by what they hold and what they are keyed by.
    lists: dict[tuple[Type, Type | None], Type] = field(default_factory=dict)
    groups: dict[Type, Type] = field(default_factory=dict)
    zone_types: dict[frozenset[Zone], Type] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    cards: list[Thing] = field(default_factory=list)
    spaces: list[Thing] = field(default_factory=list)
    tracks: list[tuple[int, ...]] = field(default_factory=list)
    geometry: Geometry = field(default_factory=Geometry)
    # Not among `types`, since a parameter that is only called `direction` is a number.
    direction: Type = field(default_factory=lambda: Type("direction"))
    pieces: list[Pieces] = field(default_factory=list)
    neutral_pieces: list[Pieces] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    table: dict[str, Field] = field(default_factory=dict)
    zones: list[Zone] = field(default_factory=list)
    # For each card whose copies are told apart, those copies.
    copies: dict[int, list[int]] = field(default_factory=dict)
    # The state that every card has in a game with a hidden spread zone.
    face_up: Field | None = None
    # What a name in code can mean, and what it means if the spec leaves it free.
    names: dict[str, Noun] = field(default_factory=dict)
    fallback_names: dict[str, Noun] = field(default_factory=dict)

    def things(self, type: Type | None) -> list[Thing]:
        return self.cards if type is self.card else self.spaces if type is self.space else []

    def alike(self, card: int) -> list[int]:
        """The card, and any copies of it that are told apart."""
        return [card, *self.copies.get(card, ())]

    @property
    def card_state(self) -> list[Field]:
        return [each for each in self.fields if each.scope == "card"]

    @property
    def has_individuals(self) -> bool:
        """Whether it makes sense to ask where a card lies: some have state, or none has copies."""
        return bool(self.card_state) or all(each.is_individual for each in self.cards if each.count)

    @property
    def deepest_recursion(self) -> int:
        return min(max(limits.MAX_RECURSION, len(self.spaces) + 1), limits.MAX_RECURSION_ON_A_BOARD)

    @property
    def all_pieces(self) -> list[Pieces]:
        return [*self.pieces, *self.neutral_pieces]

    def is_position(self, field: Field) -> bool:
        """Whether it says where its owner stands, being their first field that holds a space."""
        places = (f for f in self.fields if f.type is self.space and f.owner is field.owner)
        places = (f for f in places if not f.entry_of)
        return field.scope in ("player", "seat", "piece") and next(places, None) is field

    @property
    def secret_nouns(self) -> list[Zone | Field]:
        """The zones and fields that somebody cannot see."""
        nouns: list[Zone | Field] = [*self.zones, *dict.fromkeys(f.whole for f in self.fields)]
        return [noun for noun in nouns if noun.region.secret]

    @property
    def has_copies(self) -> bool:
        """Cards are only ever moved, so a game that starts with no two alike never has two."""
        cards = [card for zone in self.zones for held in zone.region.initial for card in held]
        return len(cards) > len(set(cards))

    @property
    def sitting_out(self) -> list[Field]:
        return [field for field in self.fields if field.sits_out]

    def team(self, player: int) -> int:
        return player % self.teams if self.teams else player


_SMALL_WORDS = frozenset({"a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to"})


def title(name: str) -> str:
    """`go_to_lunch` as "Go to Lunch"."""
    words = name.strip("_").split("_")
    return " ".join(
        word if n and word in _SMALL_WORDS else word[:1].upper() + word[1:]
        for n, word in enumerate(words)
    )


def phrase(name: str) -> str:
    return name.strip("_").replace("_", " ")


def with_unit(amount: int, unit: str) -> str:
    if len(unit) == 1 and unit in "$£€¥₹":
        return f"-{unit}{-amount}" if amount < 0 else f"{unit}{amount}"
    return f"{amount} {unit}" if unit else str(amount)
