"""A state as one viewer may know it. A view is built up from what is allowed, never cut down."""

from __future__ import annotations

from typing import Any

from gamekit.model.names import Names
from gamekit.model.nouns import Field, Pieces, Zone
from gamekit.model.views import (
    Belongings,
    DraftView,
    PickView,
    PlaceView,
    PlayerView,
    TableView,
    ZoneView,
)
from gamekit.runtime.drafts import draft_of, steps_in
from gamekit.runtime.interpreter import is_aside
from gamekit.runtime.log import fill
from gamekit.runtime.records import sees, spot
from gamekit.runtime.trace import Question, Trace


class Viewer:
    def __init__(self, trace: Trace, viewer: int, names: Names) -> None:
        self.trace, self.viewer, self.names = trace, viewer, names
        self.program, self.nouns, self.cells = trace.program, trace.program.nouns, trace.cells
        self.known, self.card_state = trace.knowledge(viewer), self.nouns.card_state

    def question(self) -> tuple[str | None, PickView | None]:
        """The view's `prompt` and `pick`."""
        if not self._is_choosing():
            return None, None
        asked, pick = Question(self.trace.context, self.cells, self.viewer), None
        if asked.pick:
            least, most = (None if bound < 0 else bound for bound in asked.pick[1:])
            pick = PickView(number=asked.pick[0] + 1, least=least, most=most)
        return fill(asked.prompt[0], asked.prompt[1], self.names) if asked.prompt else None, pick

    def _is_choosing(self) -> bool:
        program, cells, viewer = self.program, self.cells, self.viewer
        is_interrupting = draft_of(program, cells, viewer) and is_aside(program, cells, viewer)
        return bool(is_interrupting) or viewer in self.trace.interpreter.waiting_for(cells)

    def draft(self) -> DraftView | None:
        draft = draft_of(self.program, self.cells, self.viewer)
        if not draft or not self._is_choosing():
            return None
        steps = steps_in(self.program, draft)
        parts = steps.parts[: steps.settled(draft) + 1]
        least, most = Question(self.trace.context, self.cells, self.viewer).bounds or (None, None)
        chosen = {part.name: part.plain(part.value(draft)) for part in parts}
        return DraftView(
            action=steps.name,
            key=steps.key(draft),
            chosen=chosen,
            choosing=parts[-1].name,
            least=least,
            most=most,
        )

    def table(self) -> TableView:
        owned = self._owned("table", 0)
        table = TableView(state=owned["state"], zones=owned["zones"])
        if self.nouns.neutral_pieces:
            table["pieces"] = self._pieces(self.nouns.neutral_pieces, 0)
        return table

    def players(self) -> list[PlayerView]:
        machinery, cells, found = self.program.machinery, self.cells, list[PlayerView]()
        for player in range(cells[machinery.player_count.start]):
            seat = cells[machinery.seat.start + player]
            own, seated = self._owned("player", player), self._owned("seat", seat)
            found.append(
                {
                    "name": self.names.players[player],
                    "seat": seat,
                    "team": self.nouns.team(player) if self.nouns.teams else None,
                    "in_game": bool(cells[machinery.in_game.start + player]),
                    "state": own["state"] | seated["state"],
                    "zones": own["zones"] | seated["zones"],
                    "pieces": self._pieces(self.nouns.pieces, player),
                    "metrics": {
                        name: self.trace.interpreter.plain.probe(metric, cells, player)
                        for name, metric in self.trace.context.shown_metrics.items()
                    },
                }
            )
        return found

    def spaces(self) -> dict[str, Belongings]:
        """Only those that have state or zones."""
        spaces = self.trace.context.spaces_with_belongings
        every = {space.name: self._owned("space", space.index) for space in spaces}
        return {name: owned for name, owned in every.items() if owned["state"] or owned["zones"]}

    def _pieces(self, every: list[Pieces], player: int) -> dict[str, Any]:
        return {
            pieces.type.keys[piece]: self._state(
                [field for field in self.nouns.fields if field.owner is pieces.type], piece
            )
            for pieces in every
            for piece in range(player * pieces.count, (player + 1) * pieces.count)
        }

    def _owned(self, scope: str, index: int) -> Belongings:
        fields, zones = self.trace.context.belongings(scope, index)
        return {
            "state": self._state(fields, index),
            "zones": {zone.name: self._zone(zone, index) for zone in zones} if zones else {},
        }

    def _state(self, fields: list[Field], index: int) -> dict[str, Any]:
        state, players = {}, self.cells[self.program.machinery.player_count.start]
        for field in fields:
            if field.entry_of and not field.is_in_play(players):
                continue
            cell = field.region.start + index
            if field.seen_by == "everyone" or sees(
                spot(self.program, self.cells, field, index).seers, self.viewer
            ):
                state[field.name] = field.type.plain(self.cells[cell])
            elif cell in self.known.shown:
                state[field.name] = field.type.plain(self.known.shown[cell])
        return state

    def _zone(self, zone: Zone, index: int) -> ZoneView:
        cell, keys = zone.region.start + index, self.nouns.card.keys
        slots = self.known.hidden.get(cell)
        found: ZoneView = {"count": len(self.cells[cell]), "cards": None, "known": []}
        if slots is None:
            found["cards"] = [keys[card] for card in self.cells[cell]]
        else:
            found["known"] = [keys[card] for card in sorted(slots) if card >= 0]
        if zone.shows_top and not zone.is_spread:
            found["top"] = keys[self.cells[cell][-1]] if self.cells[cell] else None
        if zone.is_spread or (slots is None and self.card_state):
            found["places"] = [
                self._place(cell, n, card if slots is None or slots[n] >= 0 else None)
                for n, card in enumerate(self.cells[cell])
            ]
        return found

    def _place(self, cell: int, place: int, known: int | None) -> PlaceView:
        card = self.cells[cell][place]
        # Which fields an unknown card has would tell its kind, so it is given them all.
        own = (each for each in self.card_state if known is None or card in (each.holders or ()))
        state = {each.name: each.type.plain(self.cells[each.region.start + card]) for each in own}
        facts = self.known.facts.at(cell, place)
        return {
            "card": None if known is None else self.nouns.card.keys[known],
            "state": state,
            "facts": {fact.name: fact.type.plain(value) for fact, value in facts},
        }
