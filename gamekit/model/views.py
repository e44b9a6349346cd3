"""The shapes of the JSON that a host is given. docs/json.md says what each key means."""

# Not `from __future__ import annotations`, which would hide `NotRequired` from `__optional_keys__`.
from typing import Any, NotRequired, TypedDict

# By name. Their types are the spec's.
Values = dict[str, Any]


class PlaceView(TypedDict):
    card: str | None
    state: Values
    facts: Values


class ZoneView(TypedDict):
    count: int
    cards: list[str] | None
    known: list[str]
    top: NotRequired[str | None]
    places: NotRequired[list[PlaceView]]


class Belongings(TypedDict):
    """Of the table, a space or a player."""

    state: Values
    zones: dict[str, ZoneView]


class TableView(Belongings):
    # Only in a game that has pieces with no owner.
    pieces: NotRequired[dict[str, Values]]


class PlayerView(Belongings):
    name: str
    seat: int
    team: int | None
    in_game: bool
    pieces: dict[str, Values]
    metrics: Values


class PickView(TypedDict):
    number: int
    least: int | None
    most: int | None


class DraftView(TypedDict):
    action: str
    key: str
    chosen: Values
    choosing: str
    least: int | None
    most: int | None


class View(TypedDict):
    """What `state.view` gives."""

    player: int | None
    turn: int
    active_player: int | None
    waiting_for: list[int]
    resigned: list[int]
    prompt: str | None
    pick: PickView | None
    draft: NotRequired[DraftView | None]
    is_over: bool
    winners: list[int]
    end_reason: str | None
    scores: list[int] | None
    table: TableView
    players: list[PlayerView]
    spaces: dict[str, Belongings]


# What `event.to_json` gives. `from` is a keyword, so it cannot be written as a class.
EventJSON = TypedDict(
    "EventJSON",
    {
        "kind": str,
        "turn": int,
        "who": int | None,
        "what": Any,
        "of": str | None,
        "from": Any,
        "to": Any,
        "amount": int | None,
        "text": str,
    },
)
