"""The actions that a decision offers: listing them, whole or in steps, and running one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, read
from gamekit.ir.nodes import Expr
from gamekit.lower import actions, collections, rules, story
from gamekit.lower.context import Code, Lowering
from gamekit.lower.steps import InSteps, in_steps
from gamekit.model import code as checked
from gamekit.model.actions import ActionBlock
from gamekit.model.checked import Action
from gamekit.model.nouns import NONE


def whole_block(game: Lowering, action: Action) -> ActionBlock | None:
    """The ids of its whole moves. An action that is always taken in steps has none."""

    def add() -> ActionBlock | None:
        if action.rule and action.choices:
            is_large = action.in_steps or any(choice.amounts for choice in action.choices)
            if is_large or game.table.size + actions.size_of(game, action) > limits.MAX_ACTIONS:
                in_steps(game, action)
                return None
        return actions.block_of(game, action)

    return game.once(("whole", action), add)


def steps_of(game: Lowering, action: Action) -> InSteps | None:
    """An action that has whole moves goes in steps too, when it offers a number that has no id."""
    block = whole_block(game, action)
    is_complete = block and not any(domain.is_cut_short for domain in block.domains)
    return None if is_complete else in_steps(game, action)


class Offered(NamedTuple):
    action: Action
    block: ActionBlock | None
    stepped: InSteps | None
    args: list[Expr]

    def ids(self) -> Iterator[tuple[int, int]]:
        """The first and the last of each run of them."""
        if self.block:
            yield self.block.first_id, self.block.first_id + self.block.size - 1
        if self.stepped:
            yield self.stepped.steps.ids


class Offers:
    """Works out the values that the actions are offered with, once for all who are asked."""

    def __init__(self, code: Code, whole: checked.Offers) -> None:
        self.code, self.whole, self.each = code, whole, dict[checked.Offer, Offered]()
        for offer in whole:
            action = code.game.checked.actions[offer.action]
            forms = whole_block(code.game, action), steps_of(code.game, action)
            self.each[offer] = Offered(action, *forms, list(map(code.kept, offer.arguments)))

    def ids(self) -> list[tuple[int, int]]:
        return [run for each in self.each.values() for run in each.ids()]

    def fill_labels(self) -> None:
        """Leaves the values that labels name where the runtime can read them."""
        game = self.code.game
        for action, _, _, args in self.each.values():
            pairs = zip(action.parameters, args, strict=True)
            named = [(local, x) for local, x in pairs if f"{{{local.name}}}" in action.label]
            if named and action.name not in game.table.given:
                game.table.given[action.name] = [
                    (x.name, x.shape.type, game.layout.add(f"{x.name} on offer", [0]))
                    for x, _ in named
                ]
            for n, (_, value) in enumerate(named):
                self.code.store(game.table.given[action.name][n][2], value)

    def menu(self, who: Expr) -> Expr:
        code, runs = self.code, self.ids()
        room = sum((x.block.size if x.block else 0) + bool(x.stepped) for x in self.each.values())
        menu = code.new_list(min(runs)[0], max(runs)[1], room)

        def fill(group: checked.Offers) -> None:
            start = code.keep(build.length(menu)) if group.fallback else const(0)
            for each in group.first:
                if isinstance(each, checked.Offers):
                    fill(each)
                else:
                    with code.acting_as(who, self.each[each].action.place):
                        _list_legal(code, self.each[each], menu)
            if group.fallback:
                with code.when(build.eq(build.length(menu), start)):
                    fill(group.fallback)

        fill(self.whole)
        return menu

    def by_card(self, id: Expr) -> Expr:
        """The same answer or step, with each place that it names changed for the card there."""
        code, runs = self.code, self.ids()
        blocks = [
            block
            for block in code.game.table.blocks
            if any(domain.zone for domain in block.domains)
            and any(first <= block.first_id <= last for first, last in runs)
        ]
        if not blocks:
            return id
        id = code.keep(id)
        found = code.variable(id, id.low, id.high)
        for block in blocks:
            with code.when(
                build.not_(build.outside(id, block.first_id, block.first_id + block.size - 1))
            ):
                offset = const(0)
                for domain, x in zip(block.domains, within_block(code, block, id), strict=True):
                    offset = build.add(build.mul(offset, domain.size), build.add(x, -domain.low))
                code.assign(found, build.add(offset, block.first_id))
        return read(found)

    def run(self, who: Expr, id: Expr, draft: Expr = EMPTY) -> Expr:
        """Runs the action with that id, if any, and gives which it was."""
        code = self.code
        starts = {first: each for each in self.each.values() for first, _ in each.ids()}
        ordered, taken = sorted(starts), code.variable(NONE, *code.nouns.action.bounds)

        def run(n: int) -> None:
            action, block, stepped, args = starts[ordered[n]]
            if action.rule and block and block.first_id == ordered[n]:
                self._call(action, who, [*args, *within_block(code, block, id)])
            elif stepped:
                self._call(action, who, [*args, *stepped.chosen(code, draft)])
            code.assign(taken, code.nouns.action.keys.index(action.name))

        with code.when(build.le(0, id)):
            rules.by_ranges(code, id, ordered, run)
        return read(taken)

    def _call(self, action: Action, who: Expr, values: Sequence[Expr]) -> None:
        assert action.rule
        code = self.code
        names = [x.name for x in (*action.parameters, *(c.item for c in action.choices))]
        with story.of(code, action, "action", who, dict(zip(names, values, strict=True))):
            rules.call(code, action.rule, who, [collections.value_of(code, x) for x in values])


def within_block(code: Code, block: ActionBlock, id: Expr) -> list[Expr]:
    """The choices of an answer that is known to be one of the block's."""
    own = code.variable(id, block.first_id, block.first_id + block.size - 1)
    return actions.decode(block, read(own))


def _list_legal(code: Code, offered: Offered, menu: Expr) -> None:
    action, block, stepped, args = offered
    for local, value in zip(action.parameters, args, strict=True):
        code.bind(local, value)
    if not stepped:
        actions.Listing(code, action, menu).run()
    elif not block:
        stepped.offer(code, args, menu)
    else:
        lacks_an_id = code.variable(0, 0, 1)
        whole = code.new_list(block.first_id, block.first_id + block.size - 1, block.size)
        actions.Listing(code, action, whole, lacks_an_id).run()
        with code.when(read(lacks_an_id)):
            stepped.offer(code, args, menu)
        with code.otherwise():
            code.emit("extend", menu, whole)
