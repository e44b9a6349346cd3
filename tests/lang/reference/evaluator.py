"""Works out values and runs statements. `names` holds a rule's locals, and its `me` under "me"."""

import itertools
import operator
from collections import Counter
from functools import partial

from gamekit import limits
from gamekit.model import code
from gamekit.model.english import joined
from gamekit.model.lists import ListType
from gamekit.model.nouns import BOOL, NUMBER, Zone
from gamekit.model.words import Gives, Takes
from tests.lang.reference.position import Cell, Fault, Position
from tests.lang.reference.words import WORDS, Context, without

SIGNS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# Between two decisions. It stands in for the engines' count of instructions.
MOST_NODES = 300_000


class GaveUp(Exception):
    pass


class Broke(Exception):
    pass


class Returned(Exception):
    pass


class TurnEnded(Exception):
    pass


class Things:
    """A collection, which may be worked out only as it is gone through, and its cards' pile."""

    def __init__(self, items, pile=None):
        self.items, self.pile = items, pile

    def __iter__(self):
        return iter(self.items)


def listed(things, node):
    items = list(itertools.islice(things, limits.MAX_LIST + 1))
    # A group takes a place, and so does each thing in it.
    inner = sum(len(list(each)) for each in items if isinstance(each, list | Things))
    if len(items) + inner > limits.MAX_LIST:
        raise Fault("too-big", node)
    return items


def as_item(local, thing, source):
    """A group is a collection, from the same pile as the whole."""
    return Things(list(thing), source.pile) if local.shape.several else thing


def blank(shape):
    if shape.several:
        return Things([])
    return {BOOL: False, NUMBER: None if shape.optional else 0}.get(shape.type)


class Evaluator:
    """Each kind of node has a method of its name. Those for decisions and ends are in `Game`."""

    def __init__(self, checked, player_count, seed):
        self.checked, self.nouns = checked, checked.nouns
        self.position = Position(checked.nouns, player_count, seed)
        self.nodes, self.depth = 0, Counter()
        # Each text, with who was told it: a player, or None for everyone.
        self.said = []

    def value(self, node, names):
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise GaveUp
        return getattr(self, type(node).__name__)(node, names)

    def kept(self, node, names):
        """A collection is worked out whole."""
        value = self.value(node, names)
        return Things(listed(value, node), value.pile) if node.shape.several else value

    def run(self, block, names):
        for statement in block:
            self.value(statement, names)

    # --- Names, fields and zones

    def Constant(self, x, names):
        return self.position.declared(x.shape.type, x.value)

    def Me(self, x, names):
        return names["me"]

    def Read(self, x, names):
        value = names[x.local]
        return Things(value.pile.cards(), value.pile) if x.local.is_zone else value

    def Members(self, x, names):
        return Things(x.values)

    def PiecesOf(self, x, names):
        owners = [self.value(x.owner, names)] if x.owner else self.position.everyone
        count = x.pieces.count
        return Things([owner * count + n for owner in owners for n in range(count)])

    def PiecesOn(self, x, names):
        space, type = self.value(x.space, names), x.shape.type
        places = self.position.fields[x.places.field]
        in_play = range(type.per_player * len(self.position.everyone) or len(places))
        there = (piece for piece in in_play if places[piece] == space)
        return Things(there) if x.shape.several else next(there, None)

    def ZoneOf(self, x, names):
        pile = self.position.pile(x.zone, x.owner and self.value(x.owner, names))
        if x.zone.holders is not None and pile.index not in x.zone.holders:
            raise Fault("no-such-field", x)
        return Things(pile.cards(), pile)

    def WhoseZone(self, x, names):
        pile = self.value(x.value, names).pile
        return self.position.seats[pile.index] if pile.zone.scope == "seat" else pile.index

    def cell(self, x, names):
        index = self.position.index(x.field, x.owner and self.value(x.owner, names))
        if x.field.for_each and not x.key:
            fields = [f for f in x.field.entries if f.is_in_play(len(self.position.everyone))]
            return [Cell(self.position, field, index, x) for field in fields]
        field = x.field.entries[self.value(x.key, names)] if x.key else x.field
        return Cell(self.position, field, index, x)

    def FieldOf(self, x, names):
        cell = self.cell(x, names)
        value = [each.get() for each in cell] if isinstance(cell, list) else cell.get()
        return Things(value) if x.shape.several else value

    def FactOf(self, x, names):
        if isinstance(x.fact.type, ListType):
            row = x.fact.table.values[self.value(x.owner, names)]
            row = self.position.declared(x.fact.type, row)
            return row[self.value(x.key, names)] if x.key else Things(row)
        value = self.position.declared(x.fact.type, x.fact.table.values[self.value(x.owner, names)])
        if value is None and x.fact.type is NUMBER:
            raise Fault("no-such-field", x)
        return value

    def Top(self, x, names):
        pile = self.value(x.value, names).pile
        return None if pile.zone.shows_top and not pile.cards() else pile.top()

    # --- Operators

    def Present(self, x, names):
        if (value := self.value(x.value, names)) is None:
            raise Fault("is-none", x)
        return value

    def InRange(self, x, names):
        if abs(number := self.value(x.value, names)) > limits.MAX_NUMBER:
            raise Fault("overflow", x)
        return number

    def Blank(self, x, names):
        self.kept(x.value, names)
        return blank(x.shape)

    def Not(self, x, names):
        return not self.value(x.value, names)

    def IsAmong(self, x, names):
        return self.value(x.value, names) in x.members

    def Arithmetic(self, x, names):
        left, right = self.value(x.left, names), self.value(x.right, names)
        if x.sign in "/%" and right == 0:
            raise Fault("divide-by-zero", x)
        return SIGNS[x.sign](left, right)

    def Compare(self, x, names):
        if x.left.shape.type is self.nouns.card and x.sign in ("==", "!="):
            cards = self.value(x.left, names), self.value(x.right, names)
            return self.position.alike(*cards) == (x.sign == "==")
        return SIGNS[x.sign](self.value(x.left, names), self.value(x.right, names))

    def Logic(self, x, names):
        if x.sign == "and":
            return self.value(x.left, names) and self.value(x.right, names)
        return self.value(x.left, names) or self.value(x.right, names)

    def Conditional(self, x, names):
        return self.kept(x.then if self.value(x.condition, names) else x.otherwise, names)

    # --- Collections

    def SpacesOf(self, x, names):
        return Things(self.nouns.tracks[self.value(x.value, names)])

    def IsEmpty(self, x, names):
        return not any(True for _ in self.value(x.value, names))

    def SameThings(self, x, names):
        left, right = list(self.kept(x.left, names)), list(self.kept(x.right, names))
        return len(left) == len(right) and not without(self.nouns, x.left.shape.type, left, right)

    def In(self, x, names):
        thing = self.value(x.left, names)
        if x.left.shape.type is self.nouns.card and self.nouns.copies:
            return any(self.position.alike(thing, each) for each in self.value(x.right, names))
        return self.is_in(thing, x.right, names)

    def is_in(self, thing, x, names):
        """A `where` is tested only for the thing that is looked for."""
        if isinstance(x, code.Use) and x.word.name == "distinct":
            return self.is_in(thing, x.arguments[0], names)
        if isinstance(x, code.Filter):
            is_there = self.is_in(thing, x.source, names)
            return is_there and self.value(x.formula, names | {x.item: thing})
        return thing in self.value(x, names).items

    def Range(self, x, names):
        return Things(range(self.value(x.left, names), self.value(x.right, names) + 1))

    def Join(self, x, names):
        return Things(listed([*self.kept(x.left, names), *self.kept(x.right, names)], x))

    def ListOf(self, x, names):
        return Things([self.value(item, names) for item in x.items])

    def Ranking(self, x, names):
        """Each thing with what the formula comes to for it."""
        source = self.value(x.source, names)
        named = ((each, names | {x.item: as_item(x.item, each, source)}) for each in source)
        pairs = ((each, self.kept(x.formula, inner)) for each, inner in named)
        return Things(pairs, source.pile)

    def Filter(self, x, names):
        pairs = self.Ranking(x, names)
        return Things((thing for thing, passes in pairs if passes), pairs.pile)

    def Mapped(self, x, names):
        return Things(value for _, value in self.Ranking(x, names))

    # --- Words and rules

    def Use(self, x, names):
        values = [self.argument(x, n, names) for n in range(len(x.arguments))]
        result = WORDS[x.word.name](Context(self.position, names["me"], x), *values)
        if x.shape.several:
            result = listed(result, x) if isinstance(result, list) else result
            is_of_them = x.word.gives in (Gives.ONE_OF_THEM, Gives.SOME_OF_THEM, Gives.GROUPS)
            return Things(() if result is None else result, values[0].pile if is_of_them else None)
        return bool(result) if x.shape.type is BOOL else result

    def argument(self, use, n, names):
        x, takes = use.arguments[n], use.word.takes[min(n, len(use.word.takes) - 1)]
        if takes in (Takes.HOLDER, Takes.SHOWN) and isinstance(x, code.FieldOf):
            return self.cell(x, names)
        if takes in (Takes.HOLDER, Takes.PILE, Takes.EACH_ZONE):
            return self.value(x, names).pile
        if takes is Takes.RANKING and not isinstance(x, code.Ranking):
            things = self.value(x, names)
            return Things(((thing, thing) for thing in things), things.pile)
        # Values are worked out from left to right, so only the last can be left until it is needed.
        is_left = x is use.arguments[-1] and takes not in (Takes.SHOWN, Takes.AUDIENCE)
        return self.value(x, names) if is_left else self.kept(x, names)

    def call(self, rule, me, values, caller):
        definition = self.checked.rules[rule]
        names = {"me": me, **dict(zip(definition.parameters, values, strict=True))}
        self.depth[rule.name] += rule.is_counted
        try:
            if self.depth[rule.name] > self.nouns.deepest_recursion:
                raise Fault("too-deep", caller)
            self.run(definition.body, names)
        except Returned as returned:
            if returned.args:
                return returned.args[0]
        finally:
            self.depth[rule.name] -= rule.is_counted
        return blank(definition.result)

    def Call(self, x, names):
        me = self.value(x.me, names)
        return self.call(x.rule, me, [self.kept(each, names) for each in x.arguments], x)

    def Would(self, x, names):
        position, said = self.position, len(self.said)
        before = position.saved()
        self.kept(x.deed, names)
        value = self.kept(x.value, names)
        position.put_back(before)
        del self.said[said:]
        return Things(value.items) if x.shape.several else value

    def Follow(self, x, names):
        thing, me = self.value(x.thing, names), self.value(x.me, names)
        if thing is not None and (rule := self.checked.followed[x.thing.shape.type][thing]):
            self.call(rule, me, [thing], x)

    def Words(self, x, names):
        def filled(part):
            type, value = part.shape.type, self.kept(part, names)
            things = value if part.shape.several else [value]
            return joined(["none" if each is None else type.label(each) for each in things])

        return "".join(part if isinstance(part, str) else filled(part) for part in x.parts)

    # --- Statements

    def Let(self, s, names):
        names[s.local] = self.kept(s.value, names)

    SetLocal = Let

    def Extend(self, s, names):
        names[s.local] = Things(listed([*names[s.local], *self.kept(s.value, names)], s))

    def SetField(self, s, names):
        cell, value = self.cell(s.target, names), self.kept(s.value, names)
        signs = SIGNS
        if s.value.shape.several:
            value, signs = (
                list(value),
                {"+": operator.add, "-": partial(without, self.nouns, s.value.shape.type)},
            )
        cell.set(value if s.sign == "=" else signs[s.sign[0]](cell.get(), value))

    def SetNextPlayer(self, s, names):
        self.position.named_next = self.value(s.value, names)

    def Move(self, s, names):
        what = s.what and self.kept(s.what, names)
        source = s.source and self.value(s.source, names).pile
        for target in self.targets(s.target, names):
            if s.what is None:
                source.move_all(target, s.under)
            elif s.what.shape.type is NUMBER:
                source.deal(what, target, s.under)
            else:
                for card in what if s.what.shape.several else [what]:
                    if card is not None:
                        self.move_one(s, card, source, target)
            target.show_top()
        if source:
            source.show_top()

    def move_one(self, s, card, source, target):
        pile = source or self.position.pile_with(card, s)
        found = [each for each in pile.cards() if self.position.alike(card, each)] if pile else []
        if not found:
            raise Fault("not-there", s)
        is_first = pile.zone.is_spread and len(set(found)) == 1
        target.put(pile.take(found[-1], is_first), s.under, pile)
        if not source:
            pile.show_top()

    def targets(self, target, names):
        position = self.position
        if not isinstance(target, Zone):
            return [self.value(target, names).pile]
        if target.scope == "space":
            piles = position.piles[target]
            return piles if target.holders is None else [piles[n] for n in sorted(target.holders)]
        return [position.pile(target, player) for player in position.still_in(position.everyone)]

    def people(self, x, names):
        """A player or a collection of them."""
        value = self.kept(x, names)
        return [each for each in (value if x.shape.several else [value]) if each is not None]

    def Say(self, s, names):
        text = self.value(s.words, names)
        audience = self.people(s.audience, names) if s.audience else [None]
        self.said += [(player, text) for player in audience]

    def Do(self, s, names):
        self.kept(s.value, names)

    def If(self, s, names):
        self.run(s.body if self.value(s.condition, names) else s.otherwise, names)

    def For(self, s, names):
        try:
            for thing in (source := self.value(s.source, names)):
                names[s.item] = as_item(s.item, thing, source)
                self.run(s.body, names)
        except Broke:
            pass

    def Loop(self, s, names):
        try:
            for _ in range(self.value(s.times, names)) if s.times else itertools.count():
                if s.condition and not self.value(s.condition, names):
                    break
                self.run(s.body, names)
                if s.until and self.value(s.until, names):
                    break
        except Broke:
            pass

    def Break(self, s, names):
        raise Broke

    def Return(self, s, names):
        raise Returned(self.kept(s.value, names)) if s.value else Returned

    def EndTurn(self, s, names):
        raise TurnEnded
