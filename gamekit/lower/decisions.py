"""Lowers `ask` and `choose`, where play waits for a player, and `can`."""

from __future__ import annotations

from typing import NamedTuple

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Block, Expr, Stmt, Var, rewrite
from gamekit.lower import actions, collections, ends, rules, story
from gamekit.lower.context import Code, blank, has_owner, lowers, owner_variable
from gamekit.lower.statements import filled_in
from gamekit.lower.values import Collection, Value
from gamekit.model import code as checked
from gamekit.model.actions import ActionBlock
from gamekit.model.checked import Action
from gamekit.model.nouns import NONE
from gamekit.model.program import WAITING, Site


def _decide(
    code: Code, who: Expr, menu: Expr, listing: Block, saying: checked.Words | None
) -> Expr:
    if saying:
        with code.into([]) as wording:
            parts, values = filled_in(code, saying)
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


def _within_block(code: Code, block: ActionBlock, id: Expr) -> list[Expr]:
    """The choices of an answer that is known to be one of the block's."""
    own = code.variable(id, block.first_id, block.first_id + block.size - 1)
    return actions.decode(block, read(own))


# --- ask


class _Offered(NamedTuple):
    action: Action
    block: ActionBlock
    args: list[Expr]


class _Offers:
    """Works out the values that the actions are offered with, once for all who are asked."""

    def __init__(self, code: Code, whole: checked.Offers) -> None:
        self.code, self.whole, self.each = code, whole, dict[checked.Offer, _Offered]()
        for offer in whole:
            action = code.game.checked.actions[offer.action]
            block = actions.block_of(code.game, action)
            self.each[offer] = _Offered(action, block, list(map(code.kept, offer.arguments)))

    def menu(self, who: Expr) -> Expr:
        code, blocks = self.code, [each.block for each in self.each.values()]
        last = max(block.first_id + block.size for block in blocks) - 1
        menu = code.new_list(min(b.first_id for b in blocks), last, sum(b.size for b in blocks))

        def fill(group: checked.Offers) -> None:
            start = code.keep(build.length(menu)) if group.fallback else const(0)
            for each in group.first:
                if isinstance(each, checked.Offers):
                    fill(each)
                else:
                    actions.list_legal(
                        code, self.each[each].action, who, self.each[each].args, menu
                    )
            if group.fallback:
                with code.when(build.eq(build.length(menu), start)):
                    fill(group.fallback)

        fill(self.whole)
        return menu

    def run(self, who: Expr, id: Expr) -> Expr:
        """Runs the action with that id, if any, and gives which it was."""
        code, ordered = self.code, sorted(self.each.values(), key=lambda each: each.block.first_id)
        taken = code.variable(NONE, *code.nouns.action.bounds)

        def run(n: int) -> None:
            action, block, args = ordered[n]
            if action.rule:
                values = [*args, *_within_block(code, block, id)]
                names = [x.name for x in (*action.parameters, *(c.item for c in action.choices))]
                with story.of(code, action, "action", who, dict(zip(names, values, strict=True))):
                    rules.call(code, action.rule, who, values)
            code.assign(taken, code.nouns.action.keys.index(action.name))

        with code.when(build.le(0, id)):
            rules.by_ranges(code, id, [each.block.first_id for each in ordered], run)
        return read(taken)


@lowers(checked.Ask)
def _ask(code: Code, node: checked.Ask) -> Expr:
    if node.asked.shape.several:
        people = collections.snapshot(code, code.collection(node.asked))
        _ask_at_once(code, people, _Offers(code, node.offers), node.saying)
        return const(0)
    who, offers = code.kept(node.asked), _Offers(code, node.offers)
    ends.check(code)
    with code.into([]) as listing:
        menu = offers.menu(who)
    return offers.run(who, _decide(code, who, menu, listing, node.saying))


def _ask_at_once(
    code: Code, people: Collection, offers: _Offers, saying: checked.Words | None
) -> None:
    """Everyone answers unseen. The host may change `asked`, to take the answers in any order."""
    machinery, count = code.machinery, load(code.machinery.player_count)
    pending, last = machinery.pending, code.nouns.most_players - 1
    ends.check(code)

    def invite(person: Expr) -> None:
        with code.when(build.le(0, person)):
            who = read(code.variable(person, 0, last))
            with code.when(build.lt(0, build.length(offers.menu(who)))):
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
            menu = offers.menu(code.keep(load(machinery.asked)))
        answer = _decide(code, load(machinery.asked), menu, listing, saying)
        code.store(pending, answer, load(machinery.asked))
    code.event("unveil")
    answers = code.new_list(NONE, limits.MAX_ACTIONS, last + 1)
    with code.range(0, count) as person:
        code.emit("append", answers, load(pending, person))
        code.store(pending, NONE, person)

    def act(person: Expr) -> None:
        with code.when(build.le(0, person)):
            who = read(code.variable(person, 0, last))
            offers.run(who, code.keep(build.item(answers, who)))

    collections.without_repeats(code, people).each(act)


@lowers(checked.Can)
def _can(code: Code, node: checked.Can) -> Expr:
    def unheard(stmt: Stmt) -> Block | None:
        """Only looking at what is legal shows a player nothing, and refuses nothing."""
        return [] if stmt.op == "event" and stmt.detail.kind in ("offer", "refuse") else None

    who = code.kept(node.player)
    offers = _Offers(code, checked.Offers(node.place, (node.offer,), None))
    with code.into([]) as listing:
        menu = offers.menu(who)
    code.block += rewrite(listing, unheard)
    return code.keep(build.lt(0, build.length(menu)))


# --- choose


@lowers(checked.Choose)
def _choose(code: Code, node: checked.Choose) -> Value:
    who, amounts = code.kept(node.chooser), list(map(code.amount, node.amounts))
    question = _Question(code, node, who)
    ends.check(code)
    if not amounts:
        return question.one()
    (least, told_least), (most, told_most) = amounts[0], amounts[-1]
    return question.several(least, most, (told_least, told_most))


class _Question:
    def __init__(self, code: Code, node: checked.Choose, who: Expr) -> None:
        self.code, self.node, self.who, source = code, node, who, node.choice.source
        with code.into([]) as self.listing:
            self.things = code.collection(source)
        self.domain = actions.domain_of("", source.shape.type, self.things)
        seen_by = "owner" if node.is_secret else "everyone"
        self.block = actions.shared_block(
            code.game, "choose", self.domain, seen_by=seen_by, place=source.place
        )
        self.candidates = actions.Candidates(code, node.choice, self.block, who)

    def ask(self, things: Collection, way_out: str | None, may_stop: Expr) -> Expr:
        """The id of the chosen thing, or -1."""
        code, block, source = self.code, self.block, self.candidates.source
        stop = actions.shared_block(code.game, way_out).first_id if way_out else block.first_id
        ids = [block.first_id, block.first_id + block.size - 1, stop]

        def offer(x: Expr) -> None:
            code.emit("append", menu, build.add(x, block.first_id - self.domain.low))

        with code.into(self.listing):
            menu = code.new_list(min(ids), max(ids), block.size + 1)
            self.candidates.each(things, offer)
            if way_out:
                something = build.lt(0, build.length(menu))
                # Whoever has hidden cards is asked even if none fits, or silence would tell.
                if source and source.zone.region.secret:
                    something = build.or_(something, build.lt(0, build.length(source.cards)))
                with code.when(build.and_(may_stop, something)):
                    code.emit("append", menu, stop)
        id = _decide(code, self.who, menu, self.listing, self.node.saying)
        return code.keep(build.select(build.eq(id, stop), NONE, id)) if way_out else id

    def one(self) -> Expr:
        code, node, none = self.code, self.node, blank(self.node.shape)
        if node in code.rounds:
            done, times = code.rounds[node]
            with code.into(self.listing):
                code.event("pick", done, const(0) if node.may else times, times)
        id = self.ask(self.things, "pass" if node.may else None, const(1))
        result = Var(none, max(self.domain.high, none), picked=node.choice.picks_cards)
        with code.when(build.le(0, id)):
            code.assign(result, _within_block(code, self.block, id)[0])
        with code.otherwise():
            code.assign(result, none)
        return read(result)

    def several(self, least: Expr, most: Expr, told: tuple[Expr, Expr]) -> Collection:
        """One decision for each thing, so that menus and ids stay small."""
        code, node, things = self.code, self.node, self.things
        capacity = max(0, min(most.high, things.capacity, limits.MAX_LIST))
        var = Var(self.domain.low, self.domain.high, capacity, picked=node.choice.picks_cards)
        picked = read(var)
        code.assign(var, EMPTY)
        if has_owner(node.shape):
            # Whose zone it is gets worked out for each pick, and there may be no pick.
            code.assign(owner := owner_variable(node.shape), 0)
            with code.into(self.listing):
                code.assign(owner, code.owner(node.choice.source))
            code.owners[node] = read(owner)
        with code.into(self.listing):
            code.event("pick", build.length(picked), *told)
            rest = collections.snapshot(code, things)
            left = collections.storable(code, rest)
            with code.each(picked) as thing:
                place = code.keep(build.find(left, thing))
                with code.when(build.le(0, place)):
                    code.emit("remove", left, place)
        count = build.length(picked)
        may_stop = build.or_(build.le(least, count), build.eq(count, 0) if node.may else const(0))
        with code.loop(capacity + 1):
            code.break_if(build.le(most, count))
            id = self.ask(rest, "done" if node.may_stop_early else None, may_stop)
            code.break_if(build.lt(id, 0))
            code.emit("append", picked, _within_block(code, self.block, id)[0])
        return collections.stored(code, picked)
