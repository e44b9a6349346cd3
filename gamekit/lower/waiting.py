"""Waits at a decision, which a step of a move, or an any-time action, does not answer.

After either, the decision is listed afresh. So both are ordinary answers to the engines, and a game
that has neither waits at a bare `decide`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from gamekit import limits
from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Block, Expr, Function, Var
from gamekit.lower import ends, steps
from gamekit.lower.actions import shared_block
from gamekit.lower.context import Code, Lowering
from gamekit.lower.offers import Offers, steps_of, whole_block
from gamekit.lower.statements import filled_in
from gamekit.model import code as checked
from gamekit.model import program
from gamekit.model.nouns import NONE
from gamekit.model.program import FREE, HAS_INTERRUPTED, IS_INTERRUPTING, WAITING, Site
from gamekit.model.steps import Steps


class Stepped(NamedTuple):
    """A move in steps, and what appends a player's next steps in it to a menu."""

    steps: Steps
    list_steps: Callable[[Expr, Expr], None]


def stepped_of(offers: Offers) -> list[Stepped]:
    code = offers.code
    return [
        Stepped(each.stepped.steps, partial(each.stepped.list_steps, code, each.args))
        for each in offers.each.values()
        if each.stepped
    ]


@dataclass
class Decision:
    code: Code
    who: Expr
    # The listing fills the menu.
    menu: Expr
    listing: Block
    saying: checked.Words | None
    stepped: Sequence[Stepped] = ()
    offers: Offers | None = None
    # Puts right what the decision holds, once an any-time action has run.
    after_interruption: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        self.any_time = any_time(self.code.game)
        self.is_plain = not self.stepped and not self.any_time

    def answer(self) -> tuple[Expr, Expr]:
        """The id, or -1 if there was nothing to choose; and the draft, for a move in steps."""
        code = self.code
        if self.is_plain:
            return self.next_answer(), EMPTY
        with code.loop():
            answer = self.next_answer()
            code.break_if(build.ne(answer, WAITING))
        draft = take_draft(code, self.who) if self.stepped else EMPTY
        settle(code)
        return read(code.variable(answer, NONE, answer.high)), draft

    def next_answer(self, is_at_once: bool = False) -> Expr:
        """Waits once. It gives `WAITING` if the decision still stands."""
        code, asked, menu, listing = self.code, self.code.machinery.asked, self.menu, self.listing
        if self.offers:
            self.offers.fill_labels()
        if not self.is_plain:
            self._keep_values()
            with code.into([]) as listing:
                menu = self._whole_menu()
        if self.any_time and not is_at_once:
            code.store(asked, self.who)
        listing, id = listing + self._prompt(menu), Var(NONE, menu.high)
        site = Site("ask", code.place)
        code.emit("decide", self.who, menu, target=id, blocks=(listing,), detail=site)
        if self.is_plain:
            return read(id)
        actor = code.keep(load(asked)) if self.any_time else self.who
        answer, others = code.variable(read(id), WAITING, id.high), self._other_steps()
        for each in (*(each.steps for each in self.stepped), *others):
            _take_step(code, each, actor, read(id), answer)
        if self.any_time:
            is_asked = build.eq(actor, self.who)
            if is_at_once:
                is_asked = build.eq(load(code.machinery.pending, actor), WAITING)
            is_answer = build.and_(is_asked, self._is_own(read(answer)))
            with code.when(build.and_(build.le(0, read(answer)), build.not_(is_answer))):
                code.call(self.any_time.run, actor, read(answer, 0))
                self.after_interruption()
                code.assign(answer, WAITING)
        return read(answer)

    def _prompt(self, menu: Expr) -> Block:
        code = self.code
        if not self.saying:
            return []
        with code.into([]) as wording:
            parts, values = filled_in(code, self.saying)
            code.event("prompt", *values, detail=parts)
        if not values:
            return wording
        # They may make sense only when there is something to decide.
        with code.into([]) as guarded:
            code.emit("if", build.lt(0, build.length(menu)), blocks=(wording, []))
        return guarded

    def _keep_values(self) -> None:
        for each in self.offers.each.values() if self.offers else ():
            if each.stepped:
                for n, value in enumerate(each.args):
                    self.code.store(each.stepped.given(), value, n)

    def _other_steps(self) -> list[Steps]:
        own = [each.steps for each in self.stepped]
        return [each for each in self.any_time.steps if each not in own] if self.any_time else []

    def _is_own(self, id: Expr) -> Expr:
        """An any-time action that the `ask` names answers it, like any other."""
        assert self.any_time
        named = self.offers.ids() if self.offers else []
        runs = (run for run in self.any_time.ids if run not in named)
        return reduce(build.and_, (build.outside(id, *run) for run in runs), const(1))

    def _whole_menu(self) -> Expr:
        code, any_time = self.code, self.any_time
        runs = [(self.menu.low, self.menu.high), *(any_time.ids if any_time else ())]
        runs += (each.steps.ids for each in self.stepped)
        room = max([self.menu.capacity or 0, *(steps.most_steps(x.steps) for x in self.stepped)])
        room += any_time.room if any_time else 0
        menu = code.new_list(min(runs)[0], max(last for _, last in runs), room)
        who = code.keep(self.who)
        with code.when(_has_no_draft(code, who)):
            code.block += self.listing
            code.emit("extend", menu, self.menu)
        with code.otherwise():
            _list_steps(code, self.stepped, who, menu)
        if any_time and self._is_own(read(Var(menu.low, menu.high))).op != "const":
            # A decision with nothing else to choose is skipped, or the asking would tell.
            is_open = build.or_(
                build.lt(0, build.length(menu)), build.not_(_has_no_draft(code, who))
            )
            with code.when(is_open):
                code.call(any_time.listing, who)
                steps.receive(code, found := any_time.menu_variable(), 0)
                with code.each(read(found)) as id, code.when(build.not_(self._is_own(id))):
                    code.emit("append", menu, id)
        return menu


def _has_no_draft(code: Code, who: Expr) -> Expr:
    region = code.machinery.drafts
    return build.eq(build.length(load(region, who)), 0) if region else const(1)


def _list_steps(code: Code, stepped: Sequence[Stepped], who: Expr, menu: Expr) -> None:
    for each in stepped:
        opening = build.item(load(steps.drafts(code.game), who), 0)
        with code.when(build.eq(opening, each.steps.opening)):
            each.list_steps(who, menu)


def _take_step(code: Code, move: Steps, who: Expr, id: Expr, answer: Var) -> None:
    """The last step of a move gives its opening as the answer."""
    draft, most = load(steps.drafts(code.game), who), limits.MAX_STEPS_IN_A_MOVE
    with code.when(build.not_(build.outside(id, *move.ids))):
        with code.when(build.eq(id, move.back)):
            code.emit("remove", draft, build.add(build.length(draft), -1))
        with code.otherwise():
            is_full = build.le(most, build.length(draft))
            code.fault_if(is_full, "too-big", f"a move can have {most} steps", code.place)
            code.emit("append", draft, id)
        code.assign(
            answer, build.select(build.le(move.parts[-1].closing, id), move.opening, WAITING)
        )


def take_draft(code: Code, who: Expr) -> Expr:
    region = steps.drafts(code.game)
    return code.new_list(region.low, region.high, region.capacity or 0, load(region, who))


def _drop_drafts(code: Code) -> None:
    if region := code.machinery.drafts:
        with code.range(0, len(region.initial)) as player:
            code.store(region, EMPTY, player)


def settle(code: Code) -> None:
    """The decision is made. Whatever else was being put together may no longer be legal."""
    _drop_drafts(code)
    if region := code.machinery.interrupted:
        is_within = code.variable(0, 0, 1)
        with (
            code.range(0, len(region.initial)) as player,
            code.when(build.eq(load(region, player), IS_INTERRUPTING)),
        ):
            code.assign(is_within, 1)
        with code.when(build.not_(read(is_within))):
            forget_interruptions(code)


def forget_interruptions(code: Code) -> None:
    if region := code.machinery.interrupted:
        with code.range(0, len(region.initial)) as player:
            code.store(region, FREE, player)


# --- Any-time actions


class AnyTime:
    """Two functions of a player: one lists their any-time actions, and one runs the one taken."""

    def __init__(self, game: Lowering, offers: checked.Offers) -> None:
        self.game, self.offers = game, offers
        self.interrupted: Region = game.layout.add(
            "interrupted", [FREE] * game.nouns.most_players, FREE, IS_INTERRUPTING
        )
        game.machinery.interrupted = self.interrupted
        actions = [game.checked.actions[each.action] for each in offers]
        self.steps = [found.steps for each in actions if (found := steps_of(game, each))]
        self.ids = Offers(Code(game, []), offers).ids()
        blocks = filter(None, (whole_block(game, each) for each in actions))
        self.room = sum(each.size for each in blocks) + sum(map(steps.most_steps, self.steps))
        player, id = Var(*game.players), Var(0, limits.MAX_ACTIONS)
        self.listing = Function("any-time actions", (Var(*game.players),), place=offers.place)
        self.run = Function("interrupt", (player, id), place=offers.place)
        names, decline = frozenset(each.name for each in actions), shared_block(game, "pass")
        self.described = program.AnyTime(
            names, tuple(self.ids), self.listing, self.room, decline.first_id
        )

    def menu_variable(self) -> Var:
        return Var(min(self.ids)[0], max(self.ids)[1], self.room)

    def write(self) -> None:
        """Last of all, since the rules that it calls come back to it at each of their decisions."""
        game = self.game
        self._write_listing(Code(game, self.listing.body, place=self.offers.place))
        code, (who, id) = Code(game, self.run.body, place=self.offers.place), self.run.params
        draft = take_draft(code, read(who)) if self.steps else EMPTY
        code.event("interrupt", read(who))
        _drop_drafts(code)
        # Answers that were given unseen may not be legal afterwards, so all are asked again.
        with code.range(0, game.nouns.most_players) as player:
            code.store(code.machinery.pending, NONE, player)
        code.store(self.interrupted, IS_INTERRUPTING, read(who))
        Offers(code, self.offers).run(read(who), read(id), draft)
        code.store(self.interrupted, HAS_INTERRUPTED, read(who))
        ends.check(code)
        code.emit("return", 0)

    def _write_listing(self, code: Code) -> None:
        """Nobody interrupts their own interruption, so they cannot pile up without end."""
        who, offers = read(self.listing.params[0]), Offers(code, self.offers)
        code.assign(found := self.menu_variable(), EMPTY)
        is_free = build.ne(load(self.interrupted, who), IS_INTERRUPTING)
        with code.when(build.and_(load(code.machinery.in_game, who), is_free)):
            with code.when(_has_no_draft(code, who)):
                code.emit("extend", read(found), offers.menu(who))
            with code.otherwise():
                _list_steps(code, stepped_of(offers), who, read(found))
        code.store(self.game.passed(0), read(found))
        code.emit("return", 0)


def any_time(game: Lowering) -> AnyTime | None:
    ask = game.checked.any_time
    return game.once("any time", lambda: AnyTime(game, ask.offers)) if ask else None
