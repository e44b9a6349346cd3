"""Actions: their ids, and the code that lists those that are legal."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import const, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections, individuals
from gamekit.lower.context import Code, Lowering, too_large, variable_for
from gamekit.lower.values import Collection, Visit
from gamekit.model import code as checked
from gamekit.model.actions import ActionBlock, Domain
from gamekit.model.checked import Action
from gamekit.model.nouns import NUMBER, Type
from gamekit.model.place import Place
from gamekit.model.program import Fault, Site

# --- Ids


def domain_for(code: Code, name: str, choice: checked.Choice, things: Collection) -> Domain:
    if zone := choice.by_place_in:
        return individuals.domain_by_place(code.game, name, zone)
    return domain_of(name, choice.item.shape.type, things)


def domain_of(name: str, type: Type, things: Collection | Var) -> Domain:
    if type is not NUMBER:
        return Domain(name, type, 0, max(0, len(type.keys) - 1))
    low, high, most = things.low, things.high, limits.MAX_CHOSEN_NUMBER
    if is_cut_short := high - low > limits.MAX_OUTCOMES:
        low, high = min(max(low, -most), most), max(min(high, most), -most)
    return Domain(name, NUMBER, low, high, is_cut_short)


def add_block(game: Lowering, block: ActionBlock) -> ActionBlock:
    if block.place and game.table.size + block.size > limits.MAX_ACTIONS:
        message = f"a game can have {limits.MAX_ACTIONS:,} different actions"
        help = "give the action that has the most `in_steps: true`"
        raise too_large("too-big", message, block.place, help)
    return game.table.add(block)


def shared_block(
    game: Lowering,
    name: str,
    *domains: Domain,
    seen_by: str = "everyone",
    place: Place | None = None,
) -> ActionBlock:
    """The ids of `choose`, `pass` or `done`, which every use shares."""
    block = ActionBlock(name, name.title(), domains, game.table.size, seen_by, place)
    return game.once((name, domains, seen_by), lambda: add_block(game, block))


def _domains(game: Lowering, action: Action) -> tuple[Domain, ...]:
    def find() -> tuple[Domain, ...]:
        code, domains = Code(game, [], read(Var(*game.players)), action.place), []
        for local in action.parameters:
            code.bind(local, read(variable_for(local.shape)))
        for choice in action.choices:
            item = choice.item
            domains.append(domain_for(code, item.name, choice, code.collection(choice.source)))
            code.bind(item, read(Var(domains[-1].low, domains[-1].high)))
        return tuple(domains)

    return game.once(("domains", action), find)


def size_of(game: Lowering, action: Action) -> int:
    return math.prod(domain.size for domain in _domains(game, action))


def block_of(game: Lowering, action: Action) -> ActionBlock:
    """An id for each set of choices, whoever is asked and whatever values the `ask` gives."""

    def add() -> ActionBlock:
        known = _domains(game, action), game.table.size, action.seen_by, action.place
        return add_block(game, ActionBlock(action.name, action.label, *known))

    return game.once(action, add) if action.rule else shared_block(game, "pass")


def decode(block: ActionBlock, id: Expr) -> list[Expr]:
    """The choices within an id that lies in the block."""
    rest, values = build.add(id, -block.first_id), []
    for n, domain in reversed(list(enumerate(block.domains))):
        value = build.add(build.mod(rest, domain.size) if n else rest, domain.low)
        values.append(individuals.card_at(domain.zone, value) if domain.zone else value)
        rest = build.div(rest, domain.size)
    return values[::-1]


# --- Listing


class Candidates:
    """Goes through the distinct things that may be chosen, with the choice's name bound to each."""

    def __init__(
        self,
        code: Code,
        choice: checked.Choice,
        block: ActionBlock,
        who: Expr,
        lacks_an_id: Var | None = None,
    ) -> None:
        """A number that has no id sets `lacks_an_id`, or without it is a fault."""
        self.lacks_an_id = lacks_an_id
        self.code, self.choice, self.block, self.who = code, choice, block, who
        self.source = code.found_in(choice.source)

    def each(self, things: Collection, visit: Visit, earlier: Sequence[Expr] = ()) -> None:
        code, choice, domain = self.code, self.choice, self.block.domains[len(earlier)]
        message = f"a chosen number must be from {domain.low:,} to {domain.high:,}"
        help = (
            f"keep the least and the greatest within {limits.MAX_OUTCOMES:,} of each other: "
            "use `min(...)`, give fields a `min` and a `max`, or count in larger units"
        )
        too_far = Fault("out-of-range", message, choice.source.place, help)

        def accept(thing: Expr) -> None:
            if self.lacks_an_id and domain.is_cut_short:
                with code.when(build.outside(thing, domain.low, domain.high)):
                    code.assign(self.lacks_an_id, 1)
                    code.emit("break")
            x = code.within(thing, domain.low, domain.high, too_far)
            if domain.zone and self.source:
                x = individuals.place_of(code, self.source, x)
            elif choice.picks_cards:
                zone, owner = self.source or (None, 0)
                code.event("offer", owner, x, self.who, *earlier, detail=zone)
            visit(x)

        def consider(thing: Expr) -> None:
            is_there = const(1) if domain.type is NUMBER else build.le(0, thing)
            if domain.zone and self.source:
                # A name may hold a card that has since left, and so has no place.
                is_there = build.has(self.source.cards, thing)
            with code.when(is_there):
                code.bind(choice.item, thing)
                conditions = [choice.condition] if choice.condition else []
                _require(code, self.block, conditions, [*earlier, thing], lambda: accept(thing))

        collections.without_repeats(code, things).each(consider)


def _require(
    code: Code,
    block: ActionBlock,
    conditions: Sequence[checked.Expr],
    chosen: Sequence[Expr],
    then: Callable[[], object],
) -> None:
    """Where a condition fails, an event says so: a refusal can then give its reason."""
    if not conditions:
        then()
        return
    with code.when(code.scalar(conditions[0])):
        _require(code, block, conditions[1:], chosen, then)
    with code.otherwise():
        code.emit("event", *chosen, detail=Site("refuse", conditions[0].place, block))


class Listing:
    """Appends to the menu the id of each legal way for `code.me` to take the action."""

    def __init__(
        self, code: Code, action: Action, menu: Expr, lacks_an_id: Var | None = None
    ) -> None:
        self.code, self.action, self.menu, self.lacks_an_id = code, action, menu, lacks_an_id
        self.block = block_of(code.game, action)
        self.late = [each for each in action.conditions if self.names_a_choice(each)]

    def names_a_choice(self, formula: checked.Expr) -> bool:
        chosen = [choice.item for choice in self.action.choices]
        return any(
            isinstance(each, checked.Read) and each.local in chosen for each in formula.walk()
        )

    def run(self) -> None:
        code, menu = self.code, self.menu
        if self.action.preferences:
            self.menu = self.new_menu()
        early = [each for each in self.action.conditions if each not in self.late]
        _require(code, self.block, early, [], lambda: self.choose([]))
        if self.action.preferences:
            for preference in self.action.preferences:
                self.prefer(preference)
            with code.each(self.menu) as id:
                code.emit("append", menu, id)

    def new_menu(self) -> Expr:
        first, size = self.block.first_id, self.block.size
        return self.code.new_list(first, first + size - 1, size)

    def choose(self, chosen: list[Expr]) -> None:
        code, choices = self.code, self.action.choices
        if len(chosen) == len(choices):
            _require(code, self.block, self.late, chosen, lambda: self.offer(chosen))
            return
        things = code.collection(choices[len(chosen)].source)
        candidates = Candidates(code, choices[len(chosen)], self.block, code.me, self.lacks_an_id)
        candidates.each(things, lambda x: self.choose([*chosen, x]), chosen)

    def offer(self, chosen: list[Expr]) -> None:
        digits = const(0)
        for domain, x in zip(self.block.domains, chosen, strict=True):
            digits = build.add(build.mul(digits, domain.size), build.add(x, -domain.low))
        self.code.emit("append", self.menu, build.add(digits, self.block.first_id))

    def prefer(self, preference: checked.Expr) -> None:
        """Keeps only the candidates that meet it, unless none does."""
        code = self.code
        # In `a or b`, an `a` that is the same for every candidate may settle it for all at once.
        start: checked.Expr | None = preference
        while start and self.names_a_choice(start):
            start = start.left if isinstance(start, checked.Logic) and start.sign == "or" else None
        with (
            code.when(build.lt(1, build.length(self.menu))),
            code.when(build.not_(code.scalar(start)) if start else const(1)),
        ):
            kept = self.new_menu()
            with code.each(self.menu) as id:
                chosen = decode(self.block, id)
                for choice, x in zip(self.action.choices, chosen, strict=True):
                    code.bind(choice.item, code.keep(x))
                _require(
                    code, self.block, [preference], chosen, lambda: code.emit("append", kept, id)
                )
            with code.when(build.lt(0, build.length(kept))):
                code.assign(self.menu.detail, kept)
