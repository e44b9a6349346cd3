"""What cards and spaces do, and `follow`, which does it."""

from __future__ import annotations

from gamekit.cells import Table
from gamekit.check.declare.things import Things
from gamekit.ir import build
from gamekit.ir.build import lookup
from gamekit.ir.nodes import Expr
from gamekit.lang.context import Code, Compiler, word
from gamekit.lang.decisions import by_ranges
from gamekit.lang.headings import Param
from gamekit.lang.parser import Node
from gamekit.lang.players import DONE
from gamekit.lang.rules import Rule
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
        runs: dict[int, Rule | None] = {}
        for n in sorted(kind.members):
            assert kind.type
            usual = self.of_kind(self.game.nouns.things(kind.type)[n], kind)
            if not runs or usual is not runs[next(reversed(runs))]:
                runs[n] = usual
        starts = list(runs)

        def write(code: Code) -> None:
            def run(n: int) -> None:
                if usual := runs[starts[n]]:
                    self.game.rules.call_again(code, usual, Node("call", rule.place))

            by_ranges(code, code.rule.arguments[0].expr, starts, run)

        if not any(runs.values()):
            return None
        return Rule(rule.name, rule.place, rule.params, silent=True, write=write)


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
        numbers = {rule: n for n, rule in enumerate(dict.fromkeys([None, *own]))}
        rules = list(numbers)

        def run(n: int) -> None:
            if rule := rules[n]:
                code.place = rule.place
                game.rules.call(code, rule, who, [(node, Scalar(type, x))])

        which = code.keep(lookup(Table(numbers[rule] for rule in own), x))
        by_ranges(code, which, range(len(rules)), run)

    bounds = [(0, game.nouns.most_players - 1), (0, max(0, len(type.keys) - 1))]
    who, x = code.keep(who), code.keep(thing.expr)
    with code.when(build.le(0, x)):
        code.event("follow", x, who, detail=type)
        code.call(game.helper(("follow", type), bounds, write), who, x)
    return DONE
