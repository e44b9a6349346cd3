"""Actions that are taken in steps: their ids, and the search that says which steps lead on.

The search stops at the first whole move. It tests each part of a `when` as soon as the choices that
it names are made, and tries only one value of a choice that nothing later depends on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from gamekit import limits
from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import EMPTY, const, load, read
from gamekit.ir.nodes import Expr, Function, Var
from gamekit.lower import actions, collections, individuals, parts
from gamekit.lower.context import Code, Lowering, variable_for
from gamekit.model import code as checked
from gamekit.model.actions import ActionBlock, Domain
from gamekit.model.checked import Action
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER
from gamekit.model.place import Place
from gamekit.model.program import Site
from gamekit.model.steps import Part, Steps

# A choice among more numbers than this is spelt digit by digit.
_MOST_NUMBERS_LISTED = 100
_UNRATED = -limits.MAX_NUMBER - 1


def drafts(game: Lowering) -> Region:
    machinery = game.machinery
    if not machinery.drafts:
        empty = [()] * game.nouns.most_players
        room = 0, limits.MAX_ACTIONS, limits.MAX_STEPS_IN_A_MOVE
        machinery.drafts = game.layout.add("drafts", empty, *room)
    return machinery.drafts


def add_steps(
    game: Lowering,
    opening: ActionBlock,
    choices: Sequence[tuple[checked.Choice, int, int]],
    place: Place,
) -> Steps:
    """Hands out the ids. Each choice comes with the least and the greatest that it can be."""
    blocks, found = [opening], list[Part]()

    def add(name: str, *domains: Domain) -> None:
        first_id = blocks[-1].first_id + blocks[-1].size
        blocks.append(ActionBlock(name, name.title(), domains, first_id, "owner", place))

    add("back")
    for choice, low, high in choices:
        type, first_id = choice.source.shape.type, blocks[-1].first_id + blocks[-1].size
        sort: Literal["one", "set", "amount"] = "set" if choice.amounts else "one"
        if sort == "one" and type is NUMBER and high - low > _MOST_NUMBERS_LISTED:
            sort, low, high = "amount", max(low, -limits.MAX_NUMBER), min(high, limits.MAX_NUMBER)
            add("digit", Domain("", NUMBER, 0, 9))
            add("minus")
        else:
            domain = actions.domain_of("", type, Var(low, high))
            if zone := choice.by_place_in:
                domain = individuals.domain_by_place(game, "", zone)
            type, low, high = domain.type, domain.low, domain.high
            add("choose", domain)
        if sort != "one":
            add("done")
        found.append(Part(choice.item.name, type, sort, first_id, low, high))
    steps = Steps(opening.name, opening.label, opening.first_id, tuple(found))
    for block in blocks:
        block.steps = steps
        actions.add_block(game, block)
    drafts(game)
    return steps


def in_steps(game: Lowering, action: Action) -> InSteps:
    return game.once(("in steps", action), lambda: InSteps(game, action))


def most_steps(steps: Steps) -> int:
    """In one menu."""
    return max(part.size for part in steps.parts) + 2


def _ranges(game: Lowering, action: Action) -> list[Var]:
    """For each choice, a local that can hold it."""
    code, found = Code(game, [], read(Var(*game.players)), action.place), []
    for local in action.parameters:
        code.bind(local, read(variable_for(local.shape)))
    for choice in action.choices:
        things, capacity = code.collection(choice.source), None
        if choice.amounts:
            most = code.scalar(choice.amounts[-1]).high
            capacity = max(1, min(most, things.capacity, limits.MAX_STEPS_IN_A_MOVE))
        found.append(Var(things.low, things.high, capacity))
        code.bind(choice.item, collections.value_of(code, read(found[-1])))
    return found


def _clauses(condition: checked.Expr) -> Iterator[checked.Expr]:
    if isinstance(condition, checked.Logic) and condition.sign == "and":
        yield from _clauses(condition.left)
        yield from _clauses(condition.right)
    else:
        yield condition


def _names(*nodes: Node) -> set[checked.Local]:
    return {n.local for node in nodes for n in node.walk() if isinstance(n, checked.Read)}


def _needs(items: Sequence[checked.Local], formula: Node) -> int:
    """How many of the choices must be made before it can be worked out."""
    named = _names(formula)
    return max((n + 1 for n, item in enumerate(items) if item in named), default=0)


class InSteps:
    """Its functions take the player, the `ask`'s values, the preferences in force, and choices."""

    def __init__(self, game: Lowering, action: Action) -> None:
        self.game, self.action, ranges = game, action, _ranges(game, action)
        known = action.name, action.label, (), game.table.size, action.seen_by, action.place
        self.block = ActionBlock(*known)
        choices = [(c, x.low, x.high) for c, x in zip(action.choices, ranges, strict=True)]
        self.steps = add_steps(game, self.block, choices, action.place)
        sorts = {"one": parts.One, "amount": parts.Amount}
        self.parts = [
            parts.Set(part, choice, x.capacity or 0)
            if part.sort == "set"
            else sorts[part.sort](part, choice)
            for part, choice, x in zip(self.steps.parts, action.choices, ranges, strict=True)
        ]
        self.items = [choice.item for choice in action.choices]
        # For each number of choices made, what is then tested. A clause may guard the next.
        self.tests: list[list[checked.Expr]] = [[] for _ in range(len(self.items) + 1)]
        for condition in action.conditions:
            made = 0
            for clause in _clauses(condition):
                made = max(made, _needs(self.items, clause))
                self.tests[made].append(clause)
        for part, tests in zip(self.parts, self.tests[1:], strict=True):
            if isinstance(part, parts.Amount):
                part.narrow(_clauses(part.choice.condition) if part.choice.condition else ())
                part.narrow(tests)

    # --- Functions

    @contextmanager
    def _writing(self, function: Function, made: int) -> Iterator[_Search]:
        game, action = self.game, self.action
        given = [variable_for(local.shape) for local in action.parameters]
        chosen = [part.variable() for part in self.parts[:made]]
        who, in_force = Var(*game.players), Var(0, 2 ** len(action.preferences) - 1)
        function.params = (who, *given, in_force, *(x for x in chosen if x.capacity is None))
        code = Code(game, function.body, read(who), action.place)
        for slot, var in enumerate(x for x in chosen if x.capacity is not None):
            receive(code, var, slot)
        search = _Search(self, code, list(map(read, given)), read(in_force))
        for var in chosen:
            search.choose(read(var))
        yield search

    def function(self, purpose: str, made: int) -> Function:
        new = Function(f"{purpose} {self.action.name}", place=self.action.place)
        function: Function = self.game.once((self, purpose, made), lambda: new)
        if function is new:
            with self._writing(function, made) as search:
                if purpose == "finish":
                    search.write_finish()
                else:
                    search.write_listing()
        return function

    def judge(self) -> Function:
        """Of a player: whether their whole draft meets its conditions, found with no search."""
        who = Var(*self.game.players)
        function = Function(f"judge {self.action.name}", (who,), place=self.action.place)
        code = Code(self.game, function.body, read(who), self.action.place)
        search = _Search(self, code, self._given_values(code), const(0))
        for part, x in zip(
            self.parts, self.chosen(code, load(drafts(self.game), code.me)), strict=True
        ):
            search.require_tests()
            part.require(code, x)
            search.choose(x)
        search.require_tests()
        code.emit("return", 1)
        return function

    def _given_values(self, code: Code) -> list[Expr]:
        args = []
        for n, local in enumerate(self.action.parameters):
            code.assign(var := variable_for(local.shape), load(self.given(), n))
            args.append(read(var))
        return args

    # --- What a decision needs

    def offer(self, code: Code, args: Sequence[Expr], menu: Expr) -> None:
        """Appends the opening step, if the action can be taken. The values are already bound."""
        search = _Search(self, code, list(args), const(0))

        def require(tests: Sequence[checked.Expr]) -> None:
            if not tests:
                with code.when(search.can_finish()):
                    code.emit("append", menu, self.steps.opening)
                return
            with code.when(code.scalar(tests[0])):
                require(tests[1:])
            with code.otherwise():
                code.emit("event", detail=Site("refuse", tests[0].place, self.block))

        require(self.tests[0])

    def list_steps(self, code: Code, args: Sequence[Expr], who: Expr, menu: Expr) -> None:
        code.call(self.function("steps of", 0), who, *args, 0)
        receive(code, found := self.menu_variable(), 0)
        code.emit("extend", menu, read(found))

    def menu_variable(self) -> Var:
        return Var(self.steps.opening, self.steps.last_id, most_steps(self.steps))

    def chosen(self, code: Code, draft: Expr) -> list[Expr]:
        return [part.value(code, part.read(code, draft)) for part in self.parts]

    def given(self) -> Region:
        """The values of the `ask` that is waiting, for code that is given only a move."""

        def add() -> Region:
            blank = [0] * len(self.action.parameters)
            return self.game.layout.add(f"values for {self.action.name}", blank)

        return self.game.once((self, "given"), add)

    def rate(self, code: Code, id: Expr, names: Sequence[checked.Local], by: checked.Expr) -> None:
        """Returns the rating of the best whole move that the step leads to."""
        game, kept = self.game, code.keep(load(code.machinery.steps))
        args, region = self._given_values(code), drafts(game)
        draft = code.new_list(0, region.high, limits.MAX_STEPS_IN_A_MOVE + 1, load(region, code.me))
        code.emit("append", draft, id)
        search = _Search(self, code, args, const(0))
        search.settle_preferences()
        best, tried = code.variable(_UNRATED), code.variable(0, 0, limits.MAX_MOVES_RATED + 1)

        def give() -> None:
            # Thinking is not play, and a bot in Python is not charged for it either.
            code.store(code.machinery.steps, kept)
            code.emit("return", read(best))

        def look(formula: checked.Expr) -> None:
            made = len(search.chosen)
            if (
                isinstance(formula, checked.Conditional)
                and _needs(names, formula.condition) <= made
            ):
                with code.when(code.scalar(formula.condition)):
                    look(formula.then)
                with code.otherwise():
                    look(formula.otherwise)
            elif _needs(names, formula) <= made:
                with code.when(search.can_finish() if made else const(1)):
                    code.assign(best, build.larger(read(best), code.scalar(formula)))
            else:
                part = self.parts[made]
                part.each(code, lambda x: visit(x, formula), part.read(code, draft))

        def visit(x: Expr, formula: checked.Expr) -> None:
            code.assign(tried, build.add(read(tried), 1))
            code.store(code.machinery.steps, 0)
            with code.when(build.lt(limits.MAX_MOVES_RATED, read(tried))):
                give()
            with search.trying(x):
                made = len(search.chosen) - 1
                code.bind(names[made], code.locals[self.items[made]])
                look(formula)

        look(by)
        give()


def receive(code: Code, var: Var, slot: int) -> None:
    code.assign(var, load(code.game.passed(slot)))
    code.store(code.game.passed(slot), EMPTY)


class _Search:
    """The choices made so far, within one function."""

    def __init__(self, of: InSteps, code: Code, args: list[Expr], in_force: Expr) -> None:
        self.of, self.code, self.args, self.in_force = of, code, args, in_force
        self.chosen: list[Expr] = []
        for local, value in zip(of.action.parameters, args, strict=True):
            code.bind(local, value)

    def choose(self, x: Expr) -> None:
        self.of.parts[len(self.chosen)].bind(self.code, x)
        self.chosen.append(x)

    def _tests_pass(self) -> Expr:
        code, of, made = self.code, self.of, len(self.chosen)
        passes = code.variable(1, 0, 1)
        tests = [(const(1), each) for each in of.tests[made]]
        for n, each in enumerate(of.action.preferences if made == len(of.parts) else ()):
            tests.append((build.eq(build.mod(build.div(self.in_force, 2**n), 2), 1), each))
        for applies, test in tests:
            with code.when(build.and_(read(passes), applies)):
                code.assign(passes, code.scalar(test))
        return read(passes)

    def require_tests(self) -> None:
        with self.code.when(build.not_(self._tests_pass())):
            self.code.emit("return", 0)

    @contextmanager
    def trying(self, x: Expr) -> Iterator[None]:
        """Within, the next choice is made, and has passed the tests that were waiting for it."""
        self.choose(x)
        with self.code.when(self._tests_pass()):
            yield
        self.chosen.pop()

    def can_finish(self) -> Expr:
        code, chosen = self.code, self.chosen
        if len(chosen) == len(self.of.parts):
            return const(1)
        function = self.of.function("finish", len(chosen))
        for slot, items in enumerate(x for x in chosen if x.capacity is not None):
            code.store(code.game.passed(slot), items)
        numbers = (x for x in chosen if x.capacity is None)
        return code.call(function, code.me, *self.args, self.in_force, *numbers, low=0, high=1)

    def settle_preferences(self) -> None:
        """Each is in force if some move meets it and those in force before it."""
        code, count = self.code, len(self.of.action.preferences)
        for n in range(count):
            before = self.in_force
            self.in_force = code.keep(build.add(before, 2**n))
            self.in_force = code.keep(build.select(self.can_finish(), self.in_force, before))

    def write_finish(self) -> None:
        code, of, made = self.code, self.of, len(self.chosen)
        later = [*of.action.choices[made + 1 :], *(t for ts in of.tests[made + 2 :] for t in ts)]
        matters = of.items[made] in _names(*later, *of.action.preferences)

        def visit(x: Expr) -> None:
            with self.trying(x):
                can_finish = self.can_finish()
                with code.when(can_finish if matters else const(1)):
                    code.emit("return", can_finish)

        of.parts[made].each(code, visit)
        code.emit("return", 0)

    def write_listing(self) -> None:
        code, of = self.code, self.of
        self.settle_preferences()
        code.assign(found := of.menu_variable(), EMPTY)

        def leads_on(x: Expr) -> Expr:
            result = code.variable(0, 0, 1)
            with self.trying(x):
                code.assign(result, self.can_finish())
            return read(result)

        for part in of.parts:
            so_far = part.read(code, load(drafts(code.game), code.me))
            with code.when(build.not_(so_far.is_settled)):
                part.list_steps(code, so_far, leads_on, read(found))
                code.store(code.game.passed(0), read(found))
                code.emit("return", 0)
            self.choose(part.value(code, so_far))
        code.emit("return", 0)
