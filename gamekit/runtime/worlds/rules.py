"""What all inference about one game has in common."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from gamekit.cells import Region
from gamekit.runtime.interpreter import Cells
from gamekit.runtime.records import sees, spot
from gamekit.runtime.trace import TraceContext
from gamekit.runtime.worlds.execution import Execution


class Rules:
    def __init__(self, context: TraceContext) -> None:
        self.context, self.program = context, context.program
        nouns, machinery = self.program.nouns, self.program.machinery
        cards = Counter(c for zone in nouns.zones for held in zone.region.initial for c in held)
        self.copies = tuple(cards[card] for card in range(len(nouns.card.keys)))
        # By cell. The state of cards goes with the zones.
        self.fields = {
            field.region.start + index: (field, index)
            for field in nouns.fields
            if field.scope != "card"
            for index in range(len(field.region.initial))
        }
        blocks = self.program.actions.blocks
        self.has_secret_steps = any(
            each.steps and each.steps.opening == each.first_id and each.seen_by != "everyone"
            for each in blocks
        )
        labels = (each[2] for given in self.program.actions.given.values() for each in given)
        self.shown = cells_of(machinery.won, machinery.pending, *labels)
        self.scratch = cells_of(*machinery.passed, machinery.drafts)

    @staticmethod
    def of(context: TraceContext) -> Rules:
        if context.rules is None:
            context.rules = Rules(context)
        rules: Rules = context.rules
        return rules

    @cached_property
    def execution(self) -> Execution:
        return Execution(self.program, self.context.interpreter.framed)

    @cached_property
    def covert(self) -> list[int]:
        """The cells of the fields that may be set, or left, according to a secret."""
        return [c for c, (field, _) in self.fields.items() if field in self.context.covert_fields]

    def is_hidden(self, cells: Cells, cell: int, viewer: int) -> bool:
        """Whether it is a field that the viewer cannot see."""
        if (found := self.fields.get(cell)) is None or not found[0].region.secret:
            return False
        return not sees(spot(self.program, cells, *found).seers, viewer)

    def range_of(self, cells: Cells, cell: int) -> tuple[int, int]:
        """What a hidden field may hold, when nothing more is known."""
        (field, index), nouns = self.fields[cell], self.program.nouns
        region, players = field.region, cells[self.program.machinery.player_count.start]
        in_play = len(region.initial)
        if field.scope in ("player", "seat", "piece") and in_play % nouns.most_players == 0:
            in_play = in_play // nouns.most_players * players
        if index >= in_play or (field.holders is not None and index not in field.holders):
            return (region.initial[index],) * 2
        # None is guessed only for a field that starts as none.
        low = region.low if region.low in region.initial or field.type.blank == 0 else 0
        return low, players - 1 if field.type is nouns.player else region.high


def cells_of(*regions: Region | None) -> frozenset[int]:
    return frozenset(r.start + n for r in regions if r for n in range(len(r.initial)))
