"""Where each thing that a player may know goes in a vector of fixed length.

`observations.py` fills the vector from a State, and `native_observations.py` does so in IR.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.ir.calls import functions_that, region_written
from gamekit.ir.nodes import CALLS, LOOPS, Block, Function, statements
from gamekit.model.actions import ActionBlock
from gamekit.model.lists import ListType
from gamekit.model.nouns import BOOL, NUMBER, Fact, Field, Pieces, Type, Zone
from gamekit.model.program import Program

# The keys that lead, in a view, to the `state` or `zones` of one owner.
Path = tuple[str | int, ...]
_Owner = tuple[str, Path, int, list[Field], list[Zone]]
# Of this turn's, the latest.
MOST_MOVES, MOST_ROLLS = 32, 6
# Of a hidden spread zone, from the bottom.
MOST_PLACES = 16
# A type with more values than this takes one place, which holds the value's number.
_WIDEST_ONE_HOT = 256
_FILLS = ("put", "move_all")
_NUMBERS = -limits.MAX_NUMBER, limits.MAX_NUMBER


class Value(NamedTuple):
    """A place for each value of the type, which counts it; or else one place for its number."""

    start: int
    type: Type
    is_one_hot: bool

    @property
    def first(self) -> int:
        """Named things are numbered from 1, so that none reads 0."""
        return int(self.type not in (NUMBER, BOOL))


class FieldPart(NamedTuple):
    path: Path
    field: Field
    # The player, space or piece that has it.
    owner: int
    # Of a list, its first thing.
    value: Value
    seen: int | None
    length: int | None


class ZonePart(NamedTuple):
    path: Path
    zone: Zone
    owner: int
    size: int
    cards: int
    top: int | None
    order: int | None
    # For each place that holds an unknown card: its state, and the facts that have been shown.
    places: list[dict[Field | Fact, Value]]


class MovePart(NamedTuple):
    block: ActionBlock
    times: int
    choices: list[Value]


class ObservationLayout:
    """`parts` names each stretch of the vector, and `bounds` has those of each place."""

    def __init__(self, program: Program, players: int) -> None:
        self.program, self.nouns, self.players = program, program.nouns, players
        self.parts: dict[str, slice] = {}
        self.bounds: list[tuple[int, int]] = []
        self.fields: list[FieldPart] = []
        self.zones: list[ZonePart] = []
        self._kinds = {event.detail.kind for event in program.events()}
        code = (stmt for body in program.bodies.values() for stmt in statements(body))
        self._written = set(map(region_written, code))
        self._filled = {
            event.detail.detail[-2] for event in program.events() if event.detail.kind in _FILLS
        }
        held = (
            card for zone in self.nouns.zones for cards in zone.region.initial for card in cards
        )
        self._most_copies = max(Counter(held).values(), default=1)
        facts = (e.detail.detail for e in self.program.events() if e.detail.kind == "show fact")
        self.facts: list[Fact] = list(dict.fromkeys(facts))
        self._add_standing()
        for name, path, owner, fields, zones in self._owners():
            for field in fields:
                if field.is_in_play(players) and (field.holders is None or owner in field.holders):
                    self._add_field(f"{name}.{field.name}", path, field, owner)
            for zone in zones:
                if zone.holders is None or owner in zone.holders:
                    self._add_zone(f"{name}.{zone.name}", path, zone, owner)
        self._add_card_state()
        self._add_question()
        self._add_draft()
        self._add_turn()

    def start(self, name: str) -> int:
        return self.parts[name].start  # type: ignore[no-any-return]

    def _reserve(self, name: str, size: int, low: int = 0, high: int = 1) -> int:
        start = len(self.bounds)
        self.parts[name] = slice(start, start + size)
        # What is unseen reads 0, so 0 is always in range.
        self.bounds += [(min(low, 0), max(high, 1))] * size
        return start

    def _value(self, name: str, type: Type, low: int, high: int, most: int = 1) -> Value:
        """`most` is how often it can be written. A number keeps the last."""
        if type in (NUMBER, BOOL):
            return Value(self._reserve(name, 1, max(low, _NUMBERS[0]), high), type, False)
        size = self.players if type is self.nouns.player else len(type.keys)
        if size > _WIDEST_ONE_HOT:
            return Value(self._reserve(name, 1, 0, size), type, False)
        return Value(self._reserve(name, size, 0, most), type, True)

    # --- The position

    def _add_standing(self) -> None:
        for name in ("player", "active_player", "waiting_for", "winners", "in_game"):
            self._reserve(name, self.players)
        self._reserve("seats", self.players**2)
        self._reserve("turn", 1)
        if self.program.score:
            self._reserve("scores", self.players, *_NUMBERS)

    def _owners(self) -> Iterator[_Owner]:
        nouns = self.nouns

        def owned(*scopes: str) -> tuple[list[Field], list[Zone]]:
            fields = [field for field in nouns.fields if field.scope in scopes]
            return fields, [zone for zone in nouns.zones if zone.scope in scopes]

        def pieces_of(owner: Path, sorts: list[Pieces], n: int) -> Iterator[_Owner]:
            for pieces in sorts:
                fields = [field for field in nouns.fields if field.owner is pieces.type]
                for piece in range(n * pieces.count, (n + 1) * pieces.count):
                    path = (*owner, "pieces", pieces.type.keys[piece])
                    yield ".".join(map(str, path)), path, piece, fields, []

        yield "table", ("table",), 0, *owned("table")
        yield from pieces_of(("table",), nouns.neutral_pieces, 0)
        for n in range(self.players):
            yield f"players.{n}", ("players", n), n, *owned("player", "seat")
            yield from pieces_of(("players", n), nouns.pieces, n)
        on_spaces = owned("space")
        for space in nouns.spaces:
            yield f"spaces.{space.name}", ("spaces", space.name), space.index, *on_spaces

    def _add_field(self, name: str, path: Path, field: Field, owner: int) -> None:
        region, type, length = field.region, field.type, None
        if isinstance(type, ListType):
            room, is_named = region.capacity or 0, type.item not in (NUMBER, BOOL)
            length = self._reserve(f"{name}.count", 1, 0, room)
            start = self._reserve(f"{name}.things", room, region.low, region.high + is_named)
            value = Value(start, type.item, False)
        else:
            value = self._value(name, type, region.low, region.high)
        is_open = field.seen_by == "everyone" or field.scope == "card"
        seen = None if is_open else self._reserve(f"{name}.seen", 1)
        path = path if field.scope == "piece" else (*path, "state")
        self.fields.append(FieldPart(path, field, owner, value, seen, length))

    def _add_zone(self, name: str, path: Path, zone: Zone, owner: int) -> None:
        kinds, most = len(self.nouns.card.keys), zone.region.capacity or 0
        count = self._reserve(f"{name}.count", 1, 0, most)
        cards = self._reserve(f"{name}.cards", kinds, 0, min(most, self._most_copies))
        has_top = zone.shows_top or (zone.arrangement == "ordered" and zone.seen_by != "nobody")
        top = self._reserve(f"{name}.top", kinds) if has_top else None
        order = self._reserve(f"{name}.order", kinds, 0, most) if self._has_order(zone) else None
        marks: list[Field | Fact] = [*self._card_state(), *self.facts]
        places = [
            {
                mark: self._mark(f"{name}.places.{n}.{mark.name}", mark)
                for mark in marks
                if mark is not self.nouns.face_up and not isinstance(mark.type, ListType)
            }
            for n in range(min(most, MOST_PLACES) if zone.is_spread and zone.region.secret else 0)
        ]
        self.zones.append(ZonePart((*path, "zones"), zone, owner, count, cards, top, order, places))

    def _mark(self, name: str, mark: Field | Fact) -> Value:
        bounds = mark.region if isinstance(mark, Field) else mark.table
        return self._value(name, mark.type, bounds.low, bounds.high)

    def _card_state(self) -> list[Field]:
        return [each for each in self.nouns.card_state if each.is_in_play(self.players)]

    def _add_card_state(self) -> None:
        """It reads 0 unless the player knows which card it lies on."""
        first = len(self.fields)
        for field in self._card_state():
            for card in sorted(field.holders or ()):
                if any(card in held for zone in self.nouns.zones for held in zone.region.initial):
                    self._add_field(
                        f"cards.{self.nouns.card.keys[card]}.{field.name}", (), field, card
                    )
        self.fields, self.card_state = self.fields[:first], self.fields[first:]

    def _has_order(self, zone: Zone) -> bool:
        """Whether a player can know of an order in it that is not the same in every game."""
        if zone.arrangement == "bag" or zone.region not in self._written:
            return False
        shown = {"look", "reveal", "swap"} & self._kinds
        return zone.seen_by != "nobody" or bool(shown) or zone in self._filled

    # --- The decision, and the turn so far

    def _add_question(self) -> None:
        events = [event for event in self.program.events() if event.detail.kind == "prompt"]
        texts = sorted({event.detail.detail for event in events}, key=_wording)
        self.prompts: dict[Any, tuple[int, list[Value]]] = {}
        first = self._reserve("prompt", len(texts)) if texts else 0
        values: dict[str, Value] = {}
        for n, text in enumerate(texts):
            types = [part for part in text if isinstance(part, Type)]
            names = [f"prompt.{place}.{type.name}" for place, type in enumerate(types)]
            for name, type in zip(names, types, strict=True):
                if name not in values:
                    values[name] = self._value(name, type, *_NUMBERS)
            self.prompts[text] = first + n, [values[name] for name in names]
        if "pick" in self._kinds:
            self._reserve("pick", 3, 0, limits.MAX_NUMBER)

    def _add_draft(self) -> None:
        moves = dict.fromkeys(block.steps for block in self.program.actions.blocks if block.steps)
        self.drafts = {
            steps: self._reserve(
                f"draft.{steps.name}",
                steps.last_id - steps.opening + 1,
                0,
                limits.MAX_STEPS_IN_A_MOVE,
            )
            for steps in moves
        }
        if any(part.sort == "amount" for steps in moves for part in steps.parts):
            # The amount so far, and the least and the greatest that it can be.
            self._reserve("draft.amount", 3, *_NUMBERS)

    def _add_turn(self) -> None:
        if "roll" in self._kinds:
            self._reserve("rolls", MOST_ROLLS, 0, limits.MAX_OUTCOMES)
        self.moves: list[MovePart] = []
        taken: Counter[str] = Counter()
        for block in self.program.actions.blocks if _asks_twice(self.program) else ():
            if not block.steps:
                name = "moves." + block.move.replace(" ", "_")
                taken[name] += 1
                name += f"_{taken[name]}" if taken[name] > 1 else ""
                times = self._reserve(name, 1, 0, MOST_MOVES)
                choices = [
                    self._value(f"{name}.{n}", each.type, each.low, each.high, MOST_MOVES)
                    for n, each in enumerate(block.domains)
                ]
                self.moves.append(MovePart(block, times, choices))


def _wording(text: tuple[str | Type, ...]) -> list[str]:
    return [part if isinstance(part, str) else "{" + part.name + "}" for part in text]


def _asks_twice(program: Program) -> bool:
    """Whether a decision can follow another before the next turn begins."""
    known: dict[Function, int] = {}

    def most(block: Block, rounds: int = 2) -> int:
        total = 0
        for stmt in block:
            if stmt.op in CALLS and stmt.detail not in known:
                known[stmt.detail] = 2 if stmt.detail in asking else 0
                known[stmt.detail] = most(program.bodies[stmt.detail])
            inner = max(map(most, stmt.blocks), default=0) * (rounds if stmt.op in LOOPS else 1)
            total += (stmt.op == "decide") + inner + (known[stmt.detail] if stmt.op in CALLS else 0)
        return min(total, 2)

    asking = functions_that(program.bodies, lambda stmt: stmt.op == "decide")
    main = program.bodies[program.main]
    turns = [stmt for stmt in main if stmt.op == "loop"]
    setup = [stmt for stmt in main if stmt.op != "loop"]
    return max(most(setup), most(turns, rounds=1)) > 1
