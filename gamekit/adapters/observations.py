"""What a player knows, as a vector of fixed length. It is the reference for `Batch`'s.

It is made from the player's view, what they are being asked, and what they have seen of this turn.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekit.adapters.observation_layout import (
    MOST_MOVES,
    MOST_ROLLS,
    FieldPart,
    ObservationLayout,
    Path,
    Value,
    ZonePart,
)
from gamekit.model.nouns import NO_NUMBER, NONE, NUMBER, Field, Type
from gamekit.model.views import PlaceView, View, ZoneView
from gamekit.runtime.interface import (
    Game,
    Question,
    State,
    cells_of,
    compiled,
    draft_of,
    sees,
    trace_of,
    viewer_number,
)

Vector = NDArray[np.float32]


def encoder(game: Game, players: int) -> Encoder:
    return compiled(game).once((Encoder, players), lambda: Encoder(game, players))


class Encoder:
    """`parts` names each stretch of the vector, and `low` and `high` bound its places."""

    def __init__(self, game: Game, players: int) -> None:
        self._game, self.layout = game, ObservationLayout(compiled(game).program, players)
        self.parts, self._nouns = self.layout.parts, self.layout.nouns
        self.low: Vector = np.array([low for low, _ in self.layout.bounds], np.float32)
        self.high: Vector = np.array([high for _, high in self.layout.bounds], np.float32)
        self._numbers: dict[Type, dict[Any, int]] = {}
        self._stretches = {part.start: part for part in self.parts.values()}
        self._on_card: dict[str | None, list[FieldPart]] = {}
        for part in self.layout.card_state:
            self._on_card.setdefault(self._nouns.card.keys[part.owner], []).append(part)
        self._moves = {part.block: part for part in self.layout.moves}

    def __reduce__(self) -> tuple[Any, ...]:
        return encoder, (self._game, self.layout.players)

    def encode(self, state: State, player: int | None) -> Vector:
        """None is a spectator."""
        view, vector = state.view(player), np.zeros_like(self.low)
        self._standing(view, vector)
        for field in self.layout.fields:
            self._from_values(field, _follow(view, field.path), vector)
        for zone in self.layout.zones:
            shown = _follow(view, zone.path)[zone.zone.name]
            self._zone(zone, self._known(state, zone, shown, player), vector)
            self._places(zone, shown.get("places", ()), vector)
        if player in view["waiting_for"]:
            self._question(state, view, vector)
        self._turn(state, viewer_number(player), vector)
        return vector

    def encode_everything(self, state: State) -> Vector:
        """A spectator's vector, with every field and zone as it truly is."""
        vector, cells = self.encode(state, None), cells_of(state)
        for field in (*self.layout.fields, *self.layout.card_state):
            value = cells[self._cell(state, field.field, field.owner)]
            if field.seen is not None or field.field.scope == "card":
                vector[self._stretches[field.value.start]] = 0
                self._field(field, value if field.length is not None else [value], vector)
        for zone in self.layout.zones:
            for start in filter(None, (zone.cards, zone.top, zone.order)):
                vector[self._stretches[start]] = 0
            self._zone(zone, cells[self._cell(state, zone.zone, zone.owner)], vector)
        if "scores" in self.parts:
            vector[self.parts["scores"]] = state.scores
        return vector

    def _cell(self, state: State, noun: Any, owner: int) -> int:
        seats = self.layout.program.machinery.seat
        index: int = cells_of(state)[seats.start + owner] if noun.scope == "seat" else owner
        return int(noun.region.start + index)

    def _number(self, type: Type, plain: Any) -> int:
        """Undoes `Type.plain`."""
        if plain is None:
            return NO_NUMBER if type is NUMBER else NONE
        if isinstance(plain, int):
            return int(plain)
        if type not in self._numbers:
            self._numbers[type] = {type.plain(n): n for n in range(len(type.keys))}
        return self._numbers[type][plain]

    def _standing(self, view: View, vector: Vector) -> None:
        start, count = self.layout.start, self.layout.players
        for name, player in (("player", view["player"]), ("active_player", view["active_player"])):
            if player is not None:
                vector[start(name) + player] = 1
        for n, each in enumerate(view["players"]):
            vector[start("waiting_for") + n] = n in view["waiting_for"]
            vector[start("winners") + n] = n in view["winners"]
            vector[start("in_game") + n] = each["in_game"]
            vector[start("seats") + n * count + each["seat"]] = 1
        vector[start("turn")] = view["turn"] / self._nouns.turn_limit
        if "scores" in self.parts and view["scores"] is not None:
            vector[self.parts["scores"]] = view["scores"]

    def _from_values(self, part: FieldPart, values: Mapping[str, Any], vector: Vector) -> None:
        name, type = part.field.name, part.value.type
        if name not in values:
            return
        if part.length is None and part.seen is None:
            # Most are like this, and a board has hundreds.
            if (plain := values[name]) is not None:
                _write(part.value, self._number(type, plain), vector)
            return
        things = [values[name]] if part.length is None else values[name]
        self._field(part, [self._number(type, each) for each in things], vector)

    def _places(self, part: ZonePart, places: Sequence[PlaceView], vector: Vector) -> None:
        for place in places:
            for field in self._on_card.get(place["card"], ()):
                self._from_values(field, place["state"], vector)
        for place, marks in zip(places, part.places, strict=False):
            for mark, value in marks.items() if place["card"] is None else ():
                values = place["state"] if isinstance(mark, Field) else place["facts"]
                if mark.name in values:
                    _write(value, self._number(mark.type, values[mark.name]), vector)

    def _field(self, part: FieldPart, things: Sequence[int], vector: Vector) -> None:
        if part.seen is not None:
            vector[part.seen] = 1
        if part.length is not None:
            vector[part.length] = len(things)
        for n, thing in enumerate(things):
            _write(part.value._replace(start=part.value.start + n), thing, vector)

    def _known(
        self, state: State, part: ZonePart, shown: ZoneView, player: int | None
    ) -> Sequence[int]:
        """Bottom first, with a number below 0 for each card that the player does not know."""
        if shown["cards"] is not None:
            return [self._number(self._nouns.card, key) for key in shown["cards"]]
        knowledge = trace_of(state).knowledge(viewer_number(player))
        return knowledge.hidden[self._cell(state, part.zone, part.owner)]

    def _zone(self, part: ZonePart, cards: Sequence[int], vector: Vector) -> None:
        vector[part.size] = len(cards)
        for n, card in enumerate(cards):
            if card >= 0:
                vector[part.cards + card] += 1
                if part.order is not None:
                    vector[part.order + card] = len(cards) - n
        if part.top is not None and cards and cards[-1] >= 0:
            vector[part.top + cards[-1]] = 1

    def _question(self, state: State, view: View, vector: Vector) -> None:
        player, layout, cells = view["player"] or 0, self.layout, cells_of(state)
        draft = draft_of(layout.program, cells, player)
        if not (view["prompt"] is not None or view["pick"] or draft):
            return
        asked = Question(trace_of(state).context, cells, player)
        if asked.prompt:
            place, values = layout.prompts[asked.prompt[0]]
            vector[place] = 1
            for value, given in zip(values, asked.prompt[1], strict=True):
                for thing in [given] if isinstance(given, int) else given:
                    _write(value, thing, vector, counts=False)
        if asked.pick:
            made, least, most = asked.pick
            vector[self.parts["pick"]] = made + 1, max(least, 0), max(most, 0)
        if draft and (steps := layout.program.actions.block(draft[0]).steps):
            for id in draft:
                vector[layout.drafts[steps] + id - steps.opening] += 1
            part = steps.parts[steps.settled(draft)]
            if part.sort == "amount":
                amount = part.value(draft) or 0
                vector[self.parts["draft.amount"]] = amount, *(asked.bounds or (0, 0))

    def _turn(self, state: State, viewer: int, vector: Vector) -> None:
        if not self._moves and "rolls" not in self.parts:
            return
        # In an imagined world the turn may have begun in the true one, as some viewer saw that.
        stretches = reversed(list(trace_of(state).stretches(viewer)))
        records = ((each, seer) for earlier, seer in stretches for each in reversed(earlier))
        latest = list(takewhile(lambda seen: seen[0].kind != "turn", records))
        rolls = [each.details[2] for each, _ in latest if each.kind == "roll"][:MOST_ROLLS]
        if rolls:
            vector[self.parts["rolls"]][: len(rolls)] = rolls
        blocks = self.layout.program.actions.block
        moves = [(seer, *each.details) for each, seer in latest if each.kind == "action"]
        moves = [each for each in moves if blocks(each[2]) in self._moves][:MOST_MOVES]
        for seer, player, id, _, seers, *_ in reversed(moves):
            part = self._moves[blocks(id)]
            if sees(seers, seer):
                vector[part.times] += 1
                for value, thing in zip(part.choices, part.block.values(id), strict=True):
                    # Who else saw a card depends on where it lay, and its zone shows it anyway.
                    if value.type is not self._nouns.card or player == seer:
                        _write(value, thing, vector)


def _follow(view: View, path: Path) -> Mapping[str, Any]:
    found: Any = view
    for key in path:
        # A view leaves out a space of which the player sees nothing.
        found = found[key] if isinstance(key, int) else found.get(key, {})
    return found  # type: ignore[no-any-return]


def _write(value: Value, thing: int, vector: Vector, counts: bool = True) -> None:
    if not value.is_one_hot:
        vector[value.start] = 0 if thing == NO_NUMBER else thing + value.first
    elif thing >= 0:
        vector[value.start + thing] = vector[value.start + thing] + 1 if counts else 1
