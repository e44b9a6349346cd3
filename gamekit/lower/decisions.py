"""Lowers `ask` and `choose`, where play waits for a player, and `can`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from gamekit import limits
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Block, Expr, Stmt, Var, rewrite
from gamekit.lower import actions, collections, ends, parts, steps, waiting
from gamekit.lower.context import Code, blank, has_owner, lowers, owner_variable
from gamekit.lower.offers import Offers, within_block
from gamekit.lower.values import Collection, Formula, Value
from gamekit.lower.waiting import Decision, Stepped, stepped_of
from gamekit.model import code as checked
from gamekit.model.actions import ActionBlock
from gamekit.model.nouns import NONE
from gamekit.model.program import WAITING
from gamekit.model.steps import Steps

# --- ask


@lowers(checked.Ask)
def _ask(code: Code, node: checked.Ask) -> Expr:
    if node.asked.shape.several:
        people = collections.snapshot(code, code.collection(node.asked))
        _ask_at_once(code, people, Offers(code, node.offers), node.saying)
        return const(0)
    who, offers = code.kept(node.asked), Offers(code, node.offers)
    ends.check(code)
    with code.into([]) as listing:
        menu = offers.menu(who)
    decision = Decision(code, who, menu, listing, node.saying, stepped_of(offers), offers)
    return offers.run(who, *decision.answer())


def _ask_at_once(
    code: Code, people: Collection, offers: Offers, saying: checked.Words | None
) -> None:
    """Everyone answers unseen. The host may change `asked`, to take the answers in any order."""
    machinery, count = code.machinery, load(code.machinery.player_count)
    pending, last, stepped = machinery.pending, code.nouns.most_players - 1, stepped_of(offers)
    is_plain = not stepped and not waiting.any_time(code.game)
    ends.check(code)

    def invite(person: Expr) -> None:
        with code.when(build.le(0, person)):
            who = read(code.variable(person, 0, last))
            with code.when(build.lt(0, build.length(offers.menu(who)))):
                code.store(pending, WAITING, who)

    people.each(invite)
    with code.loop(last + 2 if is_plain else None):
        due = code.variable(NONE, NONE, last)
        with code.range(0, count) as person, code.when(build.eq(load(pending, person), WAITING)):
            code.assign(due, person)
            code.emit("break")
        code.break_if(build.lt(read(due), 0))
        code.store(machinery.asked, read(due))
        with code.into([]) as listing:
            menu = offers.menu(code.keep(load(machinery.asked)))
        decision = Decision(code, load(machinery.asked), menu, listing, saying, stepped, offers)
        decision.after_interruption = lambda: people.each(invite)
        answer = decision.next_answer(is_at_once=True)
        with code.when(build.ne(answer, WAITING)) if not is_plain else nullcontext():
            code.store(pending, answer, load(machinery.asked))
    code.event("unveil")
    answers = code.new_list(NONE, limits.MAX_ACTIONS, last + 1)
    with code.range(0, count) as person:
        # Places shift as the actions take cards, so all are looked up before the first runs.
        code.emit("append", answers, offers.by_card(load(pending, person)))
        code.store(pending, NONE, person)
    draft_of = _kept_drafts(code, offers) if stepped else lambda who: EMPTY
    if not is_plain:
        waiting.settle(code)

    def act(person: Expr) -> None:
        with code.when(build.le(0, person)):
            who = read(code.variable(person, 0, last))
            offers.run(who, code.keep(build.item(answers, who)), draft_of(who))

    collections.without_repeats(code, people).each(act)


def _kept_drafts(code: Code, offers: Offers) -> Formula:
    """Everyone's, end to end, since the first action to run may ask for more."""
    region, most = steps.drafts(code.game), limits.MAX_STEPS_IN_A_MOVE
    players = len(region.initial)
    every = code.new_list(region.low, region.high, players * most)
    starts = code.new_list(0, players * most, players + 1)
    code.emit("append", starts, 0)
    with code.range(0, players) as player:
        with code.each(load(region, player)) as step:
            code.emit("append", every, offers.by_card(step))
        code.emit("append", starts, build.length(every))

    def draft_of(who: Expr) -> Expr:
        draft = code.new_list(region.low, region.high, most)
        with code.range(build.item(starts, who), build.item(starts, build.add(who, 1))) as place:
            code.emit("append", draft, build.item(every, place))
        return draft

    return draft_of


@lowers(checked.Can)
def _can(code: Code, node: checked.Can) -> Expr:
    def unheard(stmt: Stmt) -> Block | None:
        """Only looking at what is legal shows a player nothing, and refuses nothing."""
        return [] if stmt.op == "event" and stmt.detail.kind in ("offer", "refuse") else None

    who = code.kept(node.player)
    offers = Offers(code, checked.Offers(node.place, (node.offer,), None))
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
        self.domain = actions.domain_for(code, "", node.choice, self.things)
        seen_by = "owner" if node.is_secret else "everyone"
        self.block = actions.shared_block(
            code.game, "choose", self.domain, seen_by=seen_by, place=source.place
        )
        self.amount: parts.Amount | None = None
        self.stepped: list[Stepped] = []
        self.lacks_an_id = None
        if self.domain.is_cut_short and not node.amounts:
            self.lacks_an_id = Var(0, 1)
            self._allow_steps()
        self.candidates = actions.Candidates(code, node.choice, self.block, who, self.lacks_an_id)

    def _allow_steps(self) -> None:
        """When a number on offer has no id, the amount is spelt instead."""
        code, game, choice, most = self.code, self.code.game, self.node.choice, limits.MAX_NUMBER

        def add() -> Steps:
            opening = ActionBlock("choose", "Choose", (), game.table.size, self.block.seen_by)
            return steps.add_steps(game, opening, [(choice, -most, most)], choice.place)

        move = game.once(("any amount", self.block.seen_by), add)
        self.amount = amount = parts.Amount(move.parts[0], choice)

        def list_steps(who: Expr, menu: Expr) -> None:
            so_far = amount.read(code, load(steps.drafts(game), who))
            amount.list_steps(code, so_far, lambda _: const(1), menu)

        self.stepped.append(Stepped(move, list_steps))

    def ask(
        self,
        things: Collection,
        way_out: str | None,
        may_stop: Expr,
        after_interruption: Callable[[], None] = lambda: None,
    ) -> Expr:
        """The id of the chosen thing, or -1."""
        code, block, source = self.code, self.block, self.candidates.source
        stop = actions.shared_block(code.game, way_out).first_id if way_out else block.first_id
        ids = [block.first_id, block.first_id + block.size - 1, stop]
        ids += (each.steps.opening for each in self.stepped)

        def offer(x: Expr) -> None:
            code.emit("append", menu, build.add(x, block.first_id - self.domain.low))

        with code.into(self.listing):
            menu = code.new_list(min(ids), max(ids), block.size + 1)
            if self.lacks_an_id:
                code.assign(self.lacks_an_id, 0)
            self.candidates.each(things, offer)
            if self.lacks_an_id:
                with code.when(read(self.lacks_an_id)):
                    code.assign(menu.detail, EMPTY)
                    code.emit("append", menu, ids[-1])
            if way_out:
                something = build.lt(0, build.length(menu))
                # Whoever has hidden cards is asked even if none fits, or silence would tell.
                if source and source.zone.region.secret:
                    something = build.or_(something, build.lt(0, build.length(source.cards)))
                with code.when(build.and_(may_stop, something)):
                    code.emit("append", menu, stop)
        decision = Decision(code, self.who, menu, self.listing, self.node.saying, self.stepped)
        decision.after_interruption = after_interruption
        id, self.draft = decision.answer()
        return code.keep(build.select(build.eq(id, stop), NONE, id)) if way_out else id

    def one(self) -> Expr:
        code, node, none = self.code, self.node, blank(self.node.shape)
        if node in code.rounds:
            done, times = code.rounds[node]
            with code.into(self.listing):
                code.event("pick", done, const(0) if node.may else times, times)
        id = self.ask(self.things, "pass" if node.may else None, const(1))
        high = min(self.things.high, limits.MAX_NUMBER) if self.amount else self.domain.high
        result = Var(none, max(high, none), picked=node.choice.picks_cards)
        is_spelt = build.lt(0, build.length(self.draft))
        with code.when(build.and_(build.le(0, id), build.not_(is_spelt))):
            code.assign(result, within_block(code, self.block, id)[0])
        with code.otherwise():
            code.assign(result, none)
        if self.amount:
            with code.when(is_spelt):
                code.assign(result, self.amount.value(code, self.amount.read(code, self.draft)))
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

        def drop_those_gone() -> None:
            there = collections.copied(code, code.collection(node.choice.source))
            with code.each(code.new_list(var.low, var.high, capacity, picked)) as thing:
                with code.when(build.has(there, thing)):
                    code.emit("remove", there, build.find(there, thing))
                with code.otherwise():
                    code.emit("remove", picked, build.find_last(picked, thing))

        with code.loop(None if waiting.any_time(code.game) else capacity + 1):
            code.break_if(build.le(most, count))
            id = self.ask(rest, "done" if node.may_stop_early else None, may_stop, drop_those_gone)
            code.break_if(build.lt(id, 0))
            code.emit("append", picked, within_block(code, self.block, id)[0])
        return collections.stored(code, picked)
