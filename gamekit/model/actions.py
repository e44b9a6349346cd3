"""Actions and their ids. Each kind of action has a block of ids, one for each set of choices."""

from __future__ import annotations

import math
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gamekit.cells import Region
from gamekit.model.names import Names
from gamekit.model.nouns import Type, Zone
from gamekit.model.place import Place
from gamekit.model.steps import Part, Steps
from gamekit.spec.slots import fill

_WHOLE = re.compile("-?[0-9]{1,10}")


@dataclass(frozen=True, slots=True)
class Action:
    """A move, or with manual chance a result.

    `key` is its canonical text and `id` a number below `game.num_actions`. `name` and `choices`
    are the parts of the key, as views write them. `str(action)` is a label for people.
    """

    id: int = field(compare=False)
    key: str
    name: str = field(compare=False, repr=False)
    choices: tuple[int | bool | str | None, ...] = field(compare=False, repr=False)
    _label: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self._label


def face_of(key: str) -> str:
    """`goblin`, of the copy `goblin#2`. Any other key is its own."""
    return key.partition("#")[0]


def is_meant(written: Sequence[str], key: Sequence[str]) -> bool:
    """Word for word. A card's name stands for any of its copies: `goblin` for `goblin#2`."""
    return len(written) == len(key) and all(
        word in (own, face_of(own)) for word, own in zip(written, key, strict=True)
    )


@dataclass(frozen=True)
class Domain:
    """What one choice within an action can be."""

    name: str
    type: Type
    low: int
    high: int
    # The rules allow numbers beyond it, which have no id.
    is_cut_short: bool = field(default=False, compare=False)
    # The hidden zone whose places are among the choices.
    zone: Zone | None = None

    @property
    def size(self) -> int:
        return max(1, self.high - self.low + 1)


@dataclass(eq=False)
class ActionBlock:
    name: str
    label: str
    domains: tuple[Domain, ...]
    first_id: int
    seen_by: str = "everyone"
    place: Place | None = None
    # The move of which its ids are steps.
    steps: Steps | None = None

    @property
    def size(self) -> int:
        return math.prod(domain.size for domain in self.domains)

    @property
    def move(self) -> str:
        """As a strategy or a report names it."""
        if self.steps:
            is_opening = self.is_opening and self.name != "choose"
            return self.name if is_opening else f"{self.steps.name} (step)"
        return f"choose {self.domains[0].type.name}" if self.name == "choose" else self.name

    def values(self, id: int) -> list[int]:
        rest, values = id - self.first_id, []
        for domain in reversed(self.domains):
            rest, digit = divmod(rest, domain.size)
            values.append(domain.low + digit)
        return values[::-1]

    @property
    def is_opening(self) -> bool:
        return self.steps is not None and self.first_id == self.steps.opening

    @property
    def choices(self) -> Sequence[Domain | Part]:
        """Of the whole move. One that opens a move in steps has none in its id."""
        return self.steps.parts if self.steps and self.is_opening else self.domains

    def describe(self, labels: list[str]) -> str:
        """The label, with each choice where `{name}` stands, or else at the end."""
        slots = {each.name: x for each, x in zip(self.choices, labels, strict=True)}
        rest = [label for name, label in slots.items() if f"{{{name}}}" not in self.label]
        return f"{_filled(self.label, slots)} {', '.join(rest)}".strip()


def _filled(label: str, slots: Mapping[str, str]) -> str:
    """After a number, `coin[s]` takes its form."""
    has_forms = "[" in label
    numbers = {name: int(x) for name, x in slots.items() if has_forms and _WHOLE.fullmatch(x)}
    return fill(label, slots.get, numbers.get)


def opening_label(label: str) -> str:
    """Before anything is chosen: `Keep … and roll`, or with more gaps `Offer…`."""
    first, *rest = re.split(r"\{\w+\}", fill(label, lambda _: None, lambda _: 2))
    return f"{first}…{rest[0]}" if len(rest) == 1 else f"{first.rstrip(' $')}…"


class Obstacle(NamedTuple):
    """A condition of an action that has failed: a choice's `where`, a `when`, or a preference."""

    action: str
    stage: str
    preference: str = ""


class ActionTable:
    """The Action for each id, made when first wanted."""

    def __init__(self) -> None:
        self.blocks: list[ActionBlock] = []
        self.size = 0
        self.made: dict[int, Action] = {}
        # By action: the parameters that its label names, each with the cell that an `ask` fills.
        self.given: dict[str, list[tuple[str, Type, Region]]] = {}

    def add(self, block: ActionBlock) -> ActionBlock:
        self.blocks.append(block)
        self.size += block.size
        return block

    def block(self, id: int) -> ActionBlock:
        return self.blocks[bisect_right(self.blocks, id, key=lambda block: block.first_id) - 1]

    def __getitem__(self, id: int) -> Action:
        return self.made.get(id) or self._make(id)

    def given_values(self, id: int, cells: Sequence[Any]) -> tuple[int, ...]:
        parameters = self.given.get(self.block(id).name, ()) if self.given else ()
        return tuple(int(cells[region.start]) for _, _, region in parameters)

    def worded(self, id: int, given: Sequence[int], names: Names) -> ActionBlock:
        """Its block, with the values that it was offered with in the label."""
        block = self.block(id)
        pairs = zip(self.given.get(block.name, ()), given, strict=False)
        # A brace in a player's name must not make a slot.
        slots = {name: names.label(type, x).replace("{", "(") for (name, type, _), x in pairs}
        return replace(block, label=_filled(block.label, slots)) if slots else block

    def named(self, id: int, names: Names, cells: Sequence[Any] = ()) -> Action:
        """With the host's names for players in its label, and what the `ask` in `cells` gives."""
        if cells and (given := self.given_values(id, cells)):
            worded = self.worded(id, given, names)
            if worded.is_opening:
                return replace(self[id], _label=opening_label(worded.label))
            values = map(names.label, (each.type for each in worded.domains), worded.values(id))
            return replace(self[id], _label=worded.describe(list(values)))
        block = self.block(id) if names.given else None
        if block is None or not any(names.changes(each.type) for each in block.domains):
            return self[id]
        labels = map(names.label, (each.type for each in block.domains), block.values(id))
        return replace(self[id], _label=block.describe(list(labels)))

    def whole(self, draft: Sequence[int], names: Names, cells: Sequence[Any]) -> Action:
        """A move in steps as one Action, which has the id of the first."""
        block = self.worded(draft[0], self.given_values(draft[0], cells), names)
        assert block.steps
        chosen = [(part, part.value(draft)) for part in block.steps.parts]
        label = block.describe([part.label(value, names) for part, value in chosen])
        choices = tuple(
            part.type.plain(value) if isinstance(value, int) else part.key(value)
            for part, value in chosen
        )
        return Action(draft[0], block.steps.key(draft), block.name, choices, label)

    def _make(self, id: int) -> Action:
        block = self.block(id)
        chosen = list(zip((each.type for each in block.domains), block.values(id), strict=True))
        action = Action(
            int(id),
            " ".join([block.name, *(type.key(value) for type, value in chosen)]),
            block.name,
            tuple(type.plain(value) for type, value in chosen),
            opening_label(block.label)
            if block.is_opening
            else block.describe([type.label(value) for type, value in chosen]),
        )
        # A label that depends on the position is never kept.
        return action if block.name in self.given else self.made.setdefault(action.id, action)
