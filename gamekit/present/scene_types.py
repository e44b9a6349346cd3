"""The shapes of a scene. All are plain data, ready for JSON, and may be shared: never change one.

`Looks` never changes, so it is sent once. A `Scene` is one viewer's position, and names cards,
spaces and players by their keys in `Looks`. An `Effect` is one visible change on the way from a
scene to the next.

Text is the spec's own, so a painter must escape it. A colour is CSS: `#rrggbb` for the usual names,
otherwise a plain name, `#rgb`, `rgb(...)` or `hsl(...)`, which a painter may ignore.

An `id` is an owner and a name, such as `0 hand`, `table pot`, `space:go owner` or
`piece:p0_die_1 face`. A target, which is something to click, is `card ZONE_ID CARD`, `space KEY`,
`piece KEY`, `player NUMBER` or, on the score sheet, `row KEY`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

# A description, a view or an event, as in docs/json.md.
Data = Mapping[str, Any]

# --- What never changes


class PlayerLook(TypedDict):
    name: str
    # A letter or two, or a number, that no other player has.
    mark: str
    colour: str


class Fact(TypedDict):
    """Something printed on a card or a space, such as `price` and `$3`."""

    name: str
    label: str
    text: str
    is_number: bool


class CardLook(TypedDict):
    label: str
    about: str
    facts: list[Fact]
    # The spec's colour for it, and a colour for its kind that is there even if the spec gives none.
    colour: str | None
    tint: str
    # The spec's sign for it, such as `Q♠`. A playing card has that as `rank` and `suit` too.
    symbol: str
    rank: str
    suit: str
    # A symbol that does not say which card it is, such as its kind's. It goes beside the name.
    sign: str
    # What is printed large, which is the symbol or else the first number; the unit beneath it; and
    # the label without that number. For Feed 20: `20`, `min`, `Feed`.
    figure: str
    unit: str
    caption: str
    # In a game whose cards have several numbers, those are listed, and none is printed large.
    stats: list[Fact]


class SpaceLook(TypedDict):
    label: str
    # What is written in it: its label, or its number where that is clear, or nothing on a grid.
    title: str
    # Its number along a track, if the label does not say it and it is worth printing.
    number: str
    about: str
    # Without those that only say where it lies.
    facts: list[Fact]
    colour: str | None
    symbol: str
    # Row and column on the drawn board, from 1 at the top left. None if it is not drawn.
    at: list[int] | None
    # The row and column by which the rules know it, if it is in a grid.
    coordinates: list[int] | None


class Arrow(TypedDict):
    start: str
    end: str
    is_backward: bool


class Mat(TypedDict):
    """A patch of one colour that stands apart, such as a player's yard."""

    colour: str
    spaces: list[str]
    # Top, left, bottom and right, all within the mat.
    box: list[int]


class Shape(TypedDict):
    """A space of a `Drawing`. Pairs are across and down from the top left, in widths of a space."""

    # Of a grid: `square`, `hexagon`, `crossing`, `corner` or `edge`. Of a map: `spot` or `edge`.
    # A `point` and a `tray` hold a stack, which starts at the top. A `box` stands apart.
    sort: str
    centre: list[float]
    size: list[float]
    # Clockwise, in degrees.
    turn: float
    is_dark: bool
    # Where its symbol goes.
    sign: list[float]
    # How far along an edge its label is from the middle, to clear that of an edge beside it.
    along: float


class Caption(TypedDict):
    text: str
    at: list[float]


class Drawing(TypedDict):
    width: float
    height: float
    shapes: dict[str, Shape]
    # Each as x and y, and x and y again.
    lines: list[list[float]]
    # Of rows, columns and points, and where there are several grids, of each.
    labels: list[Caption]
    names: list[Caption]
    # The left, top, right and bottom of each board, where there are several.
    boards: list[list[float]]
    # The spaces of a map that are next to each other.
    pairs: list[list[str]]


class BoardLook(TypedDict):
    # A `loop` runs round the edge. `squares` and `rack` are bare grids, a rack being for discs.
    # The spaces of `piles` hold nothing but cards.
    # One that is `drawn` has a `drawing`, and no use for its spaces' `at`.
    style: Literal["loop", "track", "squares", "rack", "piles", "drawn"]
    drawing: Drawing | None
    # As the second of two players sees it, if they sit on opposite sides.
    opposite: Drawing | None
    rows: int
    columns: int
    arrows: list[Arrow]
    mats: list[Mat]
    # Where there are several grids: each one's name, by the key of its space in row 1, column 1.
    grids: dict[str, str]


class SheetRow(TypedDict):
    # That of the counter which each player has for it, and the value that a move names it by.
    name: str
    key: str
    label: str
    # The player's true-or-false that says whether the box has been filled, if there is one.
    filled: str | None


class Looks(TypedDict):
    name: str
    # The name without house rules.
    title: str
    about: str
    players: list[PlayerLook]
    cards: dict[str, CardLook]
    spaces: dict[str, SpaceLook]
    board: BoardLook | None
    # Counters that are set out as a score sheet, and not beside each player.
    sheet: list[SheetRow]


# --- A position


class Counter(TypedDict):
    """A value on show. Every owner of a field has one, so that they can be set in columns."""

    id: str
    name: str
    label: str
    # A `flag` is true or false. An `owner` holds a player, and a `place` is where a mover stands.
    kind: Literal["number", "meter", "flag", "owner", "place", "words"]
    # With its unit. `?` if the viewer may not know it, and `-` for none.
    text: str
    # None or false, or 0 on a space: there is nothing to draw.
    is_empty: bool
    symbol: str
    colour: str | None
    player: int | None
    # Of a value for each player: the one that it is for.
    whose: int | None
    # For a meter: how full it is, from 0 to 1, and how many steps it has.
    share: float | None
    steps: int | None
    # For a list of numbers from 1 to 6.
    dice: list[Die]


class CardPlace(TypedDict):
    """One card of a row, or one stack of like cards."""

    # None if the viewer does not know it.
    card: str | None
    # What an action calls it: the card, or its place.
    key: str
    # Its state, what has been shown of it, or the size of the stack.
    notes: list[str]
    # Of an unknown card whose colour has been shown.
    colour: str | None
    is_remembered: bool


class Zone(TypedDict):
    id: str
    name: str
    label: str
    # A `hand` is held, and drawn large for its owner. A `pile` shows its top card. What a player
    # has `played` is a pile that lies in the middle. A `fan` shows all its cards, and a `row`
    # shows them large enough to read.
    kind: Literal["hand", "pile", "played", "fan", "row"]
    count: int
    # Those that can be drawn face up, with a pile's top last. The rest of `count` are face down.
    cards: list[str]
    # If there are any, they are drawn in place of `cards`.
    places: list[CardPlace]
    is_face_down: bool
    # The zone is face down, and `cards` are those that the viewer has seen and can still follow.
    is_remembered: bool
    is_ordered: bool
    # Nobody ever sees its cards, as with a draw pile.
    is_stock: bool
    # In an empty pile, a card that lay there a moment ago and might otherwise never be seen.
    last: str | None


class Die(TypedDict):
    # None if the viewer may not know it.
    face: int | None
    sides: int


class Piece(TypedDict):
    key: str
    label: str
    # The label of its kind, such as `pawn`.
    type: str
    die: Die | None
    # If its state has signs, such as ranks: the one that it bears, `?` if secret, or `·` for none.
    face: str
    counters: list[Counter]
    # Then it is among the movers too.
    is_on_board: bool
    # If not, it is known by where it stands.
    is_numbered: bool


class Mover(TypedDict):
    """A player, a piece, a stack of pieces or the table's own marker, on a drawn space."""

    # For a player or a piece, this is its target.
    id: str
    player: int | None
    at: str
    label: str
    # A piece's number among its owner's. Without one, it bears `mark`.
    number: str
    mark: str
    # The spec's sign for the piece, which it bears in place of either.
    symbol: str
    # A piece's other state, or `×12` for a stack.
    tag: str


class Place(TypedDict):
    """All that lies in front of one player."""

    player: int
    seat: int
    # From 1, as people count.
    team: int | None
    is_in_game: bool
    has_resigned: bool
    is_waited_for: bool
    has_won: bool
    # None if it is secret, or only repeats a counter or says who won.
    score: Counter | None
    counters: list[Counter]
    pieces: list[Piece]
    zones: list[Zone]


class Holdings(TypedDict):
    counters: list[Counter]
    zones: list[Zone]


class Roll(TypedDict):
    player: int | None
    dice: list[Die]


class ChoiceList(TypedDict):
    label: str
    # For each move of the group, what it chooses.
    texts: list[str]


class MoveGroup(TypedDict):
    """Moves of one action, by their places in the list of legal actions."""

    moves: list[int]
    # Those that cannot be made by clicking something on the table.
    buttons: list[int]
    # Only where there are too many for a button each.
    lists: list[ChoiceList]


class FormRow(TypedDict):
    label: str
    # Once it is settled: what was chosen, and the key that goes back to choosing it.
    text: str
    reopen: str | None


class FormStep(TypedDict):
    text: str
    key: str


class Form(TypedDict):
    """A move in steps. All but `rows` is about the row that is being chosen."""

    rows: list[FormRow]
    now: int
    # `one`, `set` or `amount`.
    sort: str
    # Each with the key that puts it back.
    picked: list[FormStep]
    # What the first legal actions pick. Any other is `done`.
    options: list[str]
    least: int | None
    most: int | None
    # What to call `done`.
    done: str


class Question(TypedDict):
    # The spec's prompt, or `your move`, or out of turn `your answer`.
    text: str
    # In a pick of several, such as `1 of 3`.
    progress: str
    # The spaces that the prompt names.
    spaces: list[str]
    # What lies on each copy of a card, by its key, since their moves have the same label.
    notes: dict[str, str]
    # How to answer by clicking, such as `Play: pick a lit card.`
    hint: str
    # What can be clicked, and the moves that it may mean, by their places among the legal actions.
    targets: dict[str, list[int]]
    # For each move that names two things on the board, those: what is moved, and then where to.
    routes: dict[str, list[str]]
    groups: list[MoveGroup]
    form: Form | None
    # Nobody is waiting for an answer: these are any-time actions.
    is_aside: bool


class Standing(TypedDict):
    player: int
    # From 1. Those who are level share one.
    rank: int
    figures: list[Counter]


class Result(TypedDict):
    winners: list[int]
    # Such as `Red wins`, and the label of the end.
    headline: str
    reason: str
    standings: list[Standing]
    # The spaces of the line that won, if one did.
    line: list[str]


class Scene(TypedDict):
    viewer: int | None
    turn: int
    # By player. Sort by `seat` to go round the table.
    places: list[Place]
    table: Holdings
    # Those that nobody owns.
    pieces: list[Piece]
    # Only the spaces that have something to show, and only what is not empty.
    spaces: dict[str, Holdings]
    movers: list[Mover]
    # The spaces of the last move.
    changed: list[str]
    roll: Roll | None
    question: Question | None
    result: Result | None


# --- From one position to the next


class Rolled(TypedDict):
    kind: Literal["roll"]
    roll: Roll


class Walked(TypedDict):
    kind: Literal["walk"]
    mover: str
    # Each space that it steps on, without the one that it leaves. One space is a jump.
    path: list[str]


class Counted(TypedDict):
    kind: Literal["count"]
    # Takes the place of the counter with this `id`.
    counter: Counter
    # The space that it is on, if any.
    space: str | None
    # Such as `+$2`, for a number.
    change: str


class Carried(TypedDict):
    """Cards go from one zone to another, each given as it is when empty."""

    kind: Literal["carry"]
    source: Zone
    destination: Zone
    count: int
    # Empty if they are unseen.
    cards: list[str]


Effect = Rolled | Walked | Counted | Carried
