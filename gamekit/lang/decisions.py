"""Lowers `ask` and `choose`, where play waits for a player."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Block, Expr, Var, rewrite
from gamekit.lang import collections, players
from gamekit.lang.actions import (
    ActionRule,
    Choice,
    candidates,
    decode,
    domain_of,
    each_candidate,
    picks_cards,
)
from gamekit.lang.context import Code, form, word
from gamekit.lang.parser import Node
from gamekit.lang.statements import filled_in, fitted
from gamekit.lang.values import Collection, Scalar, Shape, Value
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import BOOL, NO_NUMBER, NONE, NUMBER
from gamekit.model.program import WAITING, Site
from gamekit.syntax.mistake import Mistake


@dataclass(frozen=True)
class _Offer:
    action: ActionRule
    block: ActionBlock
    args: Sequence[Expr]


@dataclass(frozen=True)
class _Offers:
    """`a, b else c`: the fallback is offered only if none of the first is legal."""

    first: list[_Offer | _Offers]
    fallback: _Offers | None = None

    def __iter__(self) -> Iterator[_Offer]:
        for each in self.first:
            yield from [each] if isinstance(each, _Offer) else each
        yield from self.fallback or ()


def _offer(code: Code, node: Node, name: Node, arguments: Node | None) -> _Offer:
    actions = code.game.actions
    action = actions.find(name.place)
    code.game.names.used.add(action)
    block, parts = actions.block(action), arguments.parts if arguments else ()
    values = code.game.rules.arguments(code, action.name, action.params, node, parts)
    args = [
        code.keep(fitted(code, part, value, param.shape))
        for param, (part, value) in zip(action.params, values, strict=True)
        if isinstance(param.shape, Shape)
    ]
    return _Offer(action, block, args)


def _offers(code: Code, whole: Node) -> _Offers:
    """An action that the `ask` names is offered there, and not with its `offered_with` as well."""
    named: set[str] = set()

    def names_in(node: Node) -> Iterator[Node]:
        for part in (*node.parts[0].parts, *filter(None, node.parts[1:])):
            yield from names_in(part) if part.kind == "offers" else [part]

    def companions(action: ActionRule) -> Iterator[_Offer]:
        for other in action.companions:
            if other.name not in named:
                yield _Offer(other, code.game.actions.block(other), ())
                yield from companions(other)

    def group(node: Node) -> _Offers:
        first: list[_Offer | _Offers] = []
        for part in node.parts[0].parts:
            if part.kind == "offers":
                first.append(group(part))
            else:
                offer = _offer(code, part, *part.parts)
                first += [offer, *companions(offer.action)]
        return _Offers(first, node.parts[1] and group(node.parts[1]))

    for part in names_in(whole):
        if (name := part.parts[0].word) in named:
            raise Mistake("duplicate-name", f"`{name}` is offered twice", part.place)
        named.add(name)
    return group(whole)


def _menu(code: Code, offers: _Offers, who: Expr) -> Expr:
    blocks = [offer.block for offer in offers]
    last = max(block.first_id + block.size for block in blocks) - 1
    menu = code.new_list(min(b.first_id for b in blocks), last, sum(b.size for b in blocks))

    def fill(group: _Offers) -> None:
        start = code.keep(build.length(menu))
        for each in group.first:
            if isinstance(each, _Offers):
                fill(each)
            else:
                code.game.actions.list_legal(code, each.action, who, each.args, menu)
        if group.fallback:
            with code.when(build.eq(build.length(menu), start)):
                fill(group.fallback)

    fill(offers)
    return menu


def _decide(code: Code, who: Expr, menu: Expr, listing: Block, prompt: Node | None) -> Expr:
    if prompt:
        with code.into([]) as wording, code.reading(prompt.place, "a question"):
            parts, values = filled_in(code, prompt)
            code.event("prompt", *values, detail=parts)
        if values:
            # They may make sense only when there is something to decide.
            with code.into([]) as guarded:
                code.emit("if", build.lt(0, build.length(menu)), blocks=(wording, []))
            wording = guarded
        listing += wording
    answer = Var(NONE, menu.high)
    code.emit("decide", who, menu, target=answer, blocks=(listing,), detail=Site("ask", code.place))
    return read(answer)


def by_ranges(code: Code, x: Expr, starts: Sequence[int], run: Callable[[int], None]) -> None:
    """Runs case n for the last of the rising `starts` that x has reached."""

    def split(first: int, last: int) -> None:
        if first == last:
            run(first)
            return
        middle = (first + last + 1) // 2
        with code.when(build.lt(x, starts[middle])):
            split(first, middle - 1)
        with code.otherwise():
            split(middle, last)

    split(0, len(starts) - 1)


def _run_chosen(code: Code, offers: _Offers, who: Expr, id: Expr) -> Expr:
    """Runs the action with that id, if any, and gives which it was."""
    ordered = sorted(offers, key=lambda offer: offer.block.first_id)
    taken = code.variable(NONE, *code.nouns.action.bounds)

    def run(n: int) -> None:
        action, block = ordered[n].action, ordered[n].block
        own = code.variable(id, block.first_id, block.first_id + block.size - 1)
        code.game.actions.run(code, action, who, ordered[n].args, read(own))
        code.assign(taken, code.nouns.action.keys.index(action.name))

    with code.when(build.le(0, id)):
        by_ranges(code, id, [offer.block.first_id for offer in ordered], run)
    return read(taken)


@form("ask")
def _ask(code: Code, node: Node, asked: Node, offered: Node, prompt: Node | None) -> Value:
    value = code.value(asked)
    if isinstance(value, Collection):
        people = collections.snapshot(code, code.collection(asked, code.nouns.player, value))
        _ask_at_once(code, people, _offers(code, offered), prompt)
        return players.DONE
    who = code.keep(code.present(asked, code.nouns.player, value))
    offers = _offers(code, offered)
    code.game.endings.check(code)
    with code.into([]) as listing:
        menu = _menu(code, offers, who)
    id = _decide(code, who, menu, listing, prompt)
    return Scalar(code.nouns.action, _run_chosen(code, offers, who, id))


def _ask_at_once(code: Code, people: Collection, offers: _Offers, prompt: Node | None) -> None:
    """Everyone answers unseen. The host may change `asked`, to take the answers in any order."""
    machinery, count = code.machinery, load(code.machinery.player_count)
    pending, last = machinery.pending, code.nouns.most_players - 1
    code.game.endings.check(code)

    def invite(person: Scalar) -> None:
        with code.when(build.le(0, person.expr)):
            who = read(code.variable(person.expr, 0, last))
            with code.when(build.lt(0, build.length(_menu(code, offers, who)))):
                code.store(pending, WAITING, who)

    people.each(invite)
    with code.loop(last + 2):
        due = code.variable(NONE, NONE, last)
        with code.range(0, count) as person, code.when(build.eq(load(pending, person), WAITING)):
            code.assign(due, person)
            code.emit("break")
        code.break_if(build.lt(read(due), 0))
        code.store(machinery.asked, read(due))
        with code.into([]) as listing:
            menu = _menu(code, offers, code.keep(load(machinery.asked)))
        answer = _decide(code, load(machinery.asked), menu, listing, prompt)
        code.store(pending, answer, load(machinery.asked))
    code.event("unveil")
    answers = code.new_list(NONE, limits.MAX_ACTIONS, last + 1)
    with code.range(0, count) as person:
        code.emit("append", answers, load(pending, person))
        code.store(pending, NONE, person)

    def act(person: Scalar) -> None:
        with code.when(build.le(0, person.expr)):
            who = read(code.variable(person.expr, 0, last))
            _run_chosen(code, offers, who, code.keep(build.item(answers, who)))

    collections.without_repeats(code, people).each(act)


@word("can(player, action)")
def _can(code: Code, node: Node, first: Node, second: Node | None = None) -> Value:
    who = code.keep(code.present(first, code.nouns.player)) if second else code.me
    written = second or first
    if written.kind not in ("name", "call"):
        raise Mistake("wrong-type", "the name of an action is needed here", written.place)
    offer = _offer(code, written, written.parts[0], (*written.parts, None)[1])
    with code.into([]) as listing:
        menu = _menu(code, _Offers([offer]), who)
    code.block += without_offers(listing)
    return Scalar(BOOL, code.keep(build.lt(0, build.length(menu))))


def without_offers(listing: Block) -> Block:
    """Only looking at what is legal shows a player nothing, and refuses nothing."""
    return rewrite(
        listing,
        lambda stmt: [] if stmt.op == "event" and stmt.detail.kind in ("offer", "refuse") else None,
    )


@form("choose")
def _choose(
    code: Code,
    node: Node,
    chooser: Node | None,
    may: Node | None,
    amount: Node | None,
    name: Node,
    source: Node,
    condition: Node | None,
    prompt: Node | None,
) -> Value:
    who = code.keep(code.present(chooser, code.nouns.player)) if chooser else code.me
    limits_given = [code.keep(code.number(part)) for part in amount.parts if part] if amount else []
    with code.into([]) as listing:
        things = candidates(code, source)
    question = _Question(code, who, Choice(name, source, condition), things, listing, prompt)
    code.game.endings.check(code)
    if amount:
        return question.several(limits_given[0], limits_given[-1], may is not None)
    return question.one(may is not None)


class _Question:
    def __init__(
        self,
        code: Code,
        who: Expr,
        choice: Choice,
        things: Collection,
        listing: Block,
        prompt: Node | None,
    ) -> None:
        self.code, self.who, self.choice, self.things = code, who, choice, things
        self.listing, self.prompt = listing, prompt
        self.domain = domain_of("", things, choice.source)
        self.block = code.game.actions.shared_block(
            "choose",
            "Choose",
            self.domain,
            seen_by="owner" if code.secretly else "everyone",
            place=choice.source.place,
        )
        self.picks_cards = picks_cards(code, things)

    def ask(self, things: Collection, way_out: ActionBlock | None, may_stop: Expr) -> Expr:
        """The id of the chosen thing, or -1."""
        code, block = self.code, self.block
        ids = [block.first_id, block.first_id + block.size - 1, (way_out or block).first_id]

        def offer(x: Expr) -> None:
            code.emit("append", menu, build.add(x, block.first_id - self.domain.low))

        def refuse(condition: Node, x: Expr) -> None:
            code.emit("event", x, detail=Site("refuse", condition.place, block))

        with code.into(self.listing):
            menu = code.new_list(min(ids), max(ids), block.size + 1)
            each_candidate(code, self.choice, things, self.domain, self.who, offer, refuse)
            if way_out:
                something = build.lt(0, build.length(menu))
                # Whoever has hidden cards is asked even if none fits, or silence would tell.
                if things.source and things.source.zone.region.secret:
                    something = build.or_(something, build.lt(0, build.length(things.source.cards)))
                with code.when(build.and_(may_stop, something)):
                    code.emit("append", menu, way_out.first_id)
        id = _decide(code, self.who, menu, self.listing, self.prompt)
        return code.keep(build.select(build.eq(id, way_out.first_id), NONE, id)) if way_out else id

    def chosen(self, id: Expr) -> Expr:
        own = self.code.variable(id, self.block.first_id, self.block.first_id + self.block.size - 1)
        return decode(self.block, read(own))[0]

    def one(self, may: bool) -> Value:
        code, type = self.code, self.things.type
        id = self.ask(
            self.things, code.game.actions.shared_block("pass", "Pass") if may else None, const(1)
        )
        none = NO_NUMBER if type is NUMBER else type.blank
        result = Var(none, max(self.domain.high, none), picked=self.picks_cards)
        with code.when(build.le(0, id)):
            code.assign(result, self.chosen(id))
        with code.otherwise():
            code.assign(result, none)
        return Scalar(type, read(result), optional=type is NUMBER, source=self.things.source)

    def several(self, least: Expr, most: Expr, may: bool) -> Value:
        """One decision for each thing, so that menus and ids stay small."""
        code, things = self.code, self.things
        capacity = max(0, min(most.high, things.capacity, limits.MAX_LIST))
        picked = read(Var(self.domain.low, self.domain.high, capacity, picked=self.picks_cards))
        code.assign(picked.detail, EMPTY)
        source = things.source
        if source and source.index.op != "const":
            # Whose zone it is gets worked out for each pick, and there may be no pick.
            index = code.variable(source.index.low, source.index.low, source.index.high)
            with code.into(self.listing):
                code.assign(index, source.index)
            source = replace(source, index=read(index))
        with code.into(self.listing):
            left = collections.copied(code, things)
            with code.each(picked) as thing:
                place = code.keep(build.find(left, thing))
                with code.when(build.le(0, place)):
                    code.emit("remove", left, place)
        rest = collections.stored(code, things.type, left, things.source)
        rest = replace(
            rest, distinct=things.distinct, ascending=things.ascending, named=things.named
        )
        count = build.length(picked)
        may_stop = build.or_(build.le(least, count), build.eq(count, 0) if may else const(0))
        exact = least is most and not may
        with code.loop(capacity + 1):
            code.break_if(build.le(build.smaller(most, capacity), count))
            id = self.ask(
                rest, None if exact else code.game.actions.shared_block("done", "Done"), may_stop
            )
            code.break_if(build.lt(id, 0))
            code.emit("append", picked, self.chosen(id))
        return collections.stored(code, things.type, picked, source)
