"""Writes the code that calls the hooks of the cards in a zone, out of ordinary checked code.

For `after` it comes to this, so that no later pass needs to know of it:

    for holder in players_from(active_player):
      for card in holder.field where card is one of those with a hook, and is still there:
        if card is war_drum: its hook(the rule's values, card, holder)

For `instead`, the cards are listed first. Each one's `as_usual` goes on down that list.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from gamekit.check.declare.code import DeclaredRule, Powers
from gamekit.check.typing import calls, words
from gamekit.check.typing.context import Instance, Typer, checks
from gamekit.check.typing.shapes import A_NUMBER, A_TRUTH
from gamekit.model import code
from gamekit.model.code import NOTHING, UNKNOWN, Block, Expr, Local, Origin, Shape, Statement
from gamekit.model.nouns import Type


@checks(Powers)
def _powers(typer: Typer, powers: Powers) -> Block:
    assert typer.instance
    writer = _Writer(typer, typer.instance, powers)
    if not powers.rest:
        return tuple(writer.each_in_turn())
    is_rest = typer.instance.declared is powers.rest
    return tuple(writer.next_on_the_list() if is_rest else writer.listing())


class _Writer:
    def __init__(self, typer: Typer, this: Instance, powers: Powers) -> None:
        self.typer, self.nouns, self.powers = typer, typer.nouns, powers
        self.rule, self.place, self.values = this.declared, this.declared.place, this.parameters

    def name(self, name: str, shape: Shape, is_assigned: bool = False) -> code.Read:
        return code.Read(self.place, shape, Local(name, self.place, shape, is_assigned))

    def word(self, name: str, *values: Expr) -> Expr:
        library = self.typer.checker.library
        word = library.calls[name][0] if values else library.names[name]
        return words.use(self.typer, self.place, word, values)

    def number(self, n: int) -> Expr:
        return code.Constant(self.place, A_NUMBER, n)

    def zone(self, holder: list[Expr]) -> Expr:
        shape = Shape(self.nouns.card, True, origin=Origin(self.powers.zone))
        return code.ZoneOf(self.place, shape, self.powers.zone, holder[0] if holder else None)

    def is_among(self, card: Expr, cards: tuple[int, ...]) -> Expr:
        return code.IsAmong(self.place, A_TRUTH, card, cards)

    def is_there(self, card: Expr, holder: list[Expr]) -> Expr:
        return code.In(self.place, A_TRUTH, card, "in", self.zone(holder))

    def for_each_card(self, body: Callable[[Expr, list[Expr]], Block]) -> Statement:
        place, owner, zone = self.place, self.powers.owner, self.powers.zone
        card, each = (self.name("self", Shape(self.nouns.card)) for _ in range(2))
        holder = self.name("holder", Shape(owner)) if owner else None
        whose: list[Expr] = [holder] if holder else []
        carriers = tuple(sorted({n for cards in self.powers.hooks.values() for n in cards}))
        found = self.zone(whose)
        found = code.Filter(place, found.shape, each.local, found, self.is_among(each, carriers))
        loop = code.For(place, card.local, found, body(card, whose))
        if not holder:
            return loop
        if owner is self.nouns.player:
            holders = self.word("players_from", self.word("active_player"))
        else:
            spaces = range(len(self.nouns.spaces)) if zone.holders is None else sorted(zone.holders)
            holders = code.Members(place, Shape(self.nouns.space, True), tuple(spaces))
        return code.For(place, holder.local, holders, (loop,))

    def by_card(
        self, values: list[Expr], card: Expr, holder: list[Expr], use: Callable[[Expr], Block]
    ) -> Iterator[Statement]:
        """Calls whichever hooks the card has, unless an earlier hook has moved it away."""
        for hook, cards in self.powers.hooks.items():
            with self.typer.report.carrying_on():
                test, is_there = self.is_among(card, cards), self.is_there(card, holder)
                both = code.Logic(self.place, A_TRUTH, test, "and", is_there)
                yield code.If(hook.place, both, use(self.call(hook, [*values, card, *holder])))

    def call(self, rule: DeclaredRule, values: list[Expr]) -> Expr:
        assert self.typer.instance
        is_secret = self.typer.instance.is_secret and self.powers.when == "instead"
        return calls.call(self.typer, rule, rule.place, values, is_secret=is_secret)

    def finish(self, value: Expr | None) -> Block:
        if value and value.shape.type is NOTHING:
            return code.Do(value.place, value), calls.give(self.typer, self.place, None)
        return (calls.give(self.typer, self.place, value),)

    def each_in_turn(self) -> Iterator[Statement]:
        def use(call: Expr) -> Block:
            if self.powers.when != "only_if":
                return (code.Do(call.place, call),)
            fails = code.Not(call.place, A_TRUTH, call)
            return (code.If(call.place, fails, self.finish(None)),)

        yield self.for_each_card(
            lambda card, holder: tuple(self.by_card(self.values, card, holder, use))
        )
        if self.powers.when == "only_if":
            yield from self.finish(code.Constant(self.place, A_TRUTH, 1))

    def listing(self) -> Iterator[Statement]:
        place, rest, usual = self.place, self.powers.rest, self.rule.usual
        assert rest and usual
        types: list[Type] = [self.nouns.card, *filter(None, [self.powers.owner])]
        lists = [self.name(f"{type.name}s", Shape(type, True), True) for type in types]
        for each in lists:
            nothing = code.ListOf(place, Shape(UNKNOWN, True), ())
            yield code.Let(place, each.local, code.Blank(place, each.shape, nothing))
        yield self.for_each_card(
            lambda card, holder: tuple(
                code.Extend(place, each.local, code.ListOf(place, each.shape, (thing,)))
                for each, thing in zip(lists, [card, *holder], strict=True)
            )
        )
        # Mostly no such card is in play, and then the lists need not be handed on.
        is_empty = code.IsEmpty(place, A_TRUTH, lists[0])
        yield code.If(place, is_empty, self.finish(self.call(usual, self.values)))
        # As a constant, it would have later passes follow the list card by card.
        first = self.name("next", A_NUMBER, is_assigned=True)
        yield code.Let(place, first.local, self.number(1))
        yield from self.finish(self.call(rest, [*self.values, *lists, first]))

    def next_on_the_list(self) -> Iterator[Statement]:
        place, usual = self.place, self.rule.usual
        assert usual
        given, (*lists, n) = self.values[: -self.rule.unnamed], self.values[-self.rule.unnamed :]
        is_done = code.Compare(place, A_TRUTH, n, ">", self.word("count", lists[0]))
        yield code.If(place, is_done, self.finish(self.call(usual, given)))
        found: list[Expr] = []
        for each in lists:
            found.append(name := self.name("one", Shape(each.shape.type)))
            thing = self.typer.present(self.word("nth", each, n), name.shape.type)
            yield code.Let(place, name.local, thing)
        later = [*given, *lists, code.Arithmetic(place, A_NUMBER, n, "+", self.number(1))]
        yield from self.by_card(later, found[0], found[1:], self.finish)
        yield from self.finish(self.call(self.rule, later))
