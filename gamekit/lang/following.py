"""What cards and spaces do, and `follow`, which does it."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import lookup
from gamekit.ir.nodes import Expr, Table
from gamekit.lang.context import Code, Compiler, word
from gamekit.lang.decisions import by_ranges
from gamekit.lang.headings import Param
from gamekit.lang.parser import Node
from gamekit.lang.players import DONE
from gamekit.lang.rules import Rule
from gamekit.lang.things import Things
from gamekit.lang.values import Scalar, Shape, Value
from gamekit.model.nouns import Kind, Thing
from gamekit.spec.tree import Text


class Effects:
    """A thing does what its own `do` says, or else what its kind's does."""

    def __init__(self, game: Compiler, things: Things) -> None:
        self.game = game
        self.rules: dict[Kind | Thing, Rule] = {}
        for kind, entry in things.kind_entries.items():
            if entry.get("do") is not None:
                self.add(kind, entry["do"])
        for thing, text in things.code.items():
            self.add(thing, text)

    def add(self, owner: Kind | Thing, text: Text | None) -> Rule:
        nouns = self.game.nouns
        is_space = owner.type is nouns.space if isinstance(owner, Kind) else not owner.deck
        params = [Param("self", Shape(nouns.space if is_space else nouns.card))]
        self.rules[owner] = self.game.rules.make(owner.name, owner.place, params, text, silent=True)
        if text is None:
            self.rules[owner].hooks = {}
        return self.rules[owner]

    def link(self, own: dict[Kind | Thing, Rule]) -> None:
        """Once every layer is on, points each innermost rule at the one that it stands in for."""
        for owner, rule in own.items():
            if isinstance(owner, Thing):
                rule.usual = self.of_kind(owner)
            else:
                rule.usual = self._behind(owner, rule)
            if rule.usual is None:
                rule.hooks = None

    def of_kind(self, thing: Thing, behind: Kind | None = None) -> Rule | None:
        kinds = thing.kinds[thing.kinds.index(behind) + 1 :] if behind else thing.kinds
        return next((self.rules[kind] for kind in kinds if kind in self.rules), None)

    def _behind(self, kind: Kind, rule: Rule) -> Rule | None:
        """What things of this kind would do by their other kinds: `ring_1` may be a `shop` too."""
        things = self.game.nouns.things(kind.type) if kind.type else []
        usual = [self.of_kind(each, kind) if kind in each.kinds else None for each in things]

        def write(code: Code) -> None:
            thing = code.rule.arguments[0]
            with code.when(build.le(0, thing.expr)):
                _run_own(code, usual, code.me, thing)

        if not any(usual):
            return None
        return Rule(rule.name, rule.place, rule.params, silent=True, write=write)


def _run_own(code: Code, own: list[Rule | None], who: Expr, thing: Scalar) -> None:
    """`own` has an entry for each thing of the type."""
    numbers = {rule: n for n, rule in enumerate(dict.fromkeys([None, *own]))}
    rules = list(numbers)

    def run(n: int) -> None:
        if rule := rules[n]:
            code.place = rule.place
            code.game.rules.call(code, rule, who, [(Node("call", rule.place), thing)])

    which = code.keep(lookup(Table(numbers[rule] for rule in own), thing.expr))
    by_ranges(code, which, range(len(rules)), run)


@word("follow(card_or_space)")
def _follow(code: Code, node: Node, written: Node, player: Node | None = None) -> Value:
    thing = code.steady(code.scalar(written), player)
    type, game = thing.type, code.game
    if type not in (code.nouns.card, code.nouns.space):
        raise code.mismatch(written, thing, "a card or a space")
    who = code.present(player, code.nouns.player) if player else code.me

    def write(code: Code, who: Expr, x: Expr) -> None:
        effects = game.effects
        own = [effects.rules.get(each) or effects.of_kind(each) for each in game.nouns.things(type)]
        _run_own(code, own, who, Scalar(type, x))

    bounds = [(0, game.nouns.most_players - 1), (0, max(0, len(type.keys) - 1))]
    who, x = code.keep(who), code.keep(thing.expr)
    with code.when(build.le(0, x)):
        code.event("follow", x, who, detail=type)
        code.call(game.helper(("follow", type), bounds, write), who, x)
    return DONE
