"""Types names, attributes, operators and collections."""

from __future__ import annotations

from dataclasses import replace

from gamekit.cells import Table
from gamekit.check.declare.code import DeclaredRule
from gamekit.check.names import a
from gamekit.check.report import AlreadyReported
from gamekit.check.resolve import Symbol
from gamekit.check.typing import calls, faces, words
from gamekit.check.typing.context import (
    Typer,
    checks,
    is_collection,
    is_single,
    is_zone_value,
    no_value,
)
from gamekit.check.typing.face_up import face_up_first
from gamekit.check.typing.pieces import owned_by, standing_on
from gamekit.check.typing.shapes import (
    A_NUMBER,
    A_TRUTH,
    has_a_say_in_origin,
    shared_origin,
    widened,
)
from gamekit.diagnostics import listing, suggest
from gamekit.model import code, nouns
from gamekit.model.code import UNKNOWN, Expr, Local, Origin, Shape
from gamekit.model.groups import groups_of
from gamekit.model.lists import ListType
from gamekit.model.nouns import BOOL, NONE, NUMBER, Fact, Field, Pieces, Type, Zone
from gamekit.model.place import Place
from gamekit.model.words import Word
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake

# --- Single values

# The word that reads each key of a map.
_MAP_WORDS = {"joins": "touching", "links": "neighbours"}


@checks(tree.Invalid)
def _invalid(typer: Typer, node: tree.Invalid) -> Expr:
    raise node.mistake


@checks(tree.Number)
@checks(tree.Truth)
def _literal(typer: Typer, node: tree.Number | tree.Truth) -> Expr:
    shape = A_TRUTH if isinstance(node, tree.Truth) else A_NUMBER
    return code.Constant(node.place, shape, int(node.value))


@checks(tree.NoneValue)
def _none(typer: Typer, node: tree.NoneValue) -> Expr:
    return code.Constant(node.place, Shape(UNKNOWN, origin=Origin(listed=True)), NONE)


@checks(tree.Quoted)
def _quoted(typer: Typer, node: tree.Quoted) -> Expr:
    inside = node.place.source[1:-1]
    is_a_name = inside in typer.nouns.names
    help = f"write `{inside}` with no quotes" if is_a_name else "text is only for `say`"
    return no_value(node.place, "text", help)


@checks(tree.Name)
def _name(typer: Typer, node: tree.Name) -> Expr:
    place, meaning = node.place, typer.meaning(node)
    match typer.names[meaning] if isinstance(meaning, Symbol) else meaning:
        case Local() as local:
            return code.Read(place, local.shape, local)
        case "me":
            return typer.me(place)
        case nouns.Option() | nouns.Constant() as noun:
            typer.checker.used.add(noun)
            return code.Constant(place, _listed(typer, noun.type), noun.value)
        case nouns.Group() as group:
            return code.Members(place, _listed(typer, group.type, several=True), group.members)
        case Word() as word:
            return words.use(typer, place, word, ())
        case Pieces() as pieces:
            return owned_by(place, pieces, None)
        case Zone(scope="table") as zone:
            return words.zone_of(typer, place, zone, None)
        case Zone(scope=scope):
            whose = "a_space" if scope == "space" else "me"
            help = f"say whose: `{whose}.{node.text}`"
            return no_value(place, f"every {scope}'s `{node.text}`", help)
        case DeclaredRule() as rule:
            return calls.rule_as_value(place, rule)
    return no_value(place, "the table", "name one of its fields: `table.a_field`")


def _listed(typer: Typer, type: Type, several: bool = False) -> Shape:
    return Shape(type, several, origin=Origin(listed=type is typer.nouns.card))


def _field_of(typer: Typer, place: Place, field: Field, owner: Expr | None) -> Expr:
    typer.checker.used.add(field)
    return code.FieldOf(place, _held(typer, field.type, bool(field.for_each)), field, owner)


def _held(typer: Typer, type: Type, is_keyed: bool = False) -> Shape:
    if isinstance(type, ListType):
        return _listed(typer, type.item, several=True)
    return Shape(type, is_keyed)


@checks(tree.Entry)
def _entry(typer: Typer, node: tree.Entry) -> Expr:
    whole, keys = typer.value(node.whole), None
    if isinstance(whole, code.FieldOf) and not whole.key:
        keys = whole.field.for_each
    elif isinstance(whole, code.FactOf) and isinstance(whole.fact.type, ListType):
        keys = None if whole.key else whole.fact.type.for_each
    if not keys or not isinstance(whole, code.FieldOf | code.FactOf):
        written = whole.place.source
        help = "only a field that is declared with `for_each` has keys"
        if is_collection(whole):
            help = f"to pick from a collection, write `nth({written}, 1)`"
        raise Mistake("wrong-type", f"`{written}` has no keys", node.place, help)
    key = faces.as_a_key(typer, typer.present(node.key, keys))
    return replace(whole, place=node.place, shape=Shape(whole.shape.type), key=key)


@checks(tree.Attribute)
def _attribute(typer: Typer, node: tree.Attribute) -> Expr:
    place, name, table = node.place, node.name.text, typer.nouns.table
    if typer.report.is_omitted(name):
        raise AlreadyReported
    if isinstance(node.owner, tree.Name) and node.owner.text == "table":
        if name not in table:
            help = suggest(name, table) or f"it has: {listing(table) or 'nothing yet'}"
            raise Mistake("unknown-name", f"the table has no `{name}`", node.name.place, help)
        return _field_of(typer, place, table[name], None)
    value = typer.value(node.owner)
    type = value.shape.type
    if name == "top" and (code.is_zone(value) or typer.checker.zones.possible(value)):
        return _top(place, *typer.zone(value))
    if not is_single(value) or type in (NUMBER, BOOL, UNKNOWN):
        raise _has_no_attributes(typer, node, value)
    built_in = typer.checker.library.attributes if type is typer.nouns.player else {}
    owner, copies = typer.present(value, type), typer.nouns.copies
    match type.attributes.get(name) or built_in.get(name):
        case Fact() as fact:
            typer.checker.used.add(fact)
            return code.FactOf(place, _held(typer, fact.type), fact, owner)
        case Field(scope="card") if isinstance(value, code.Constant) and value.value in copies:
            message = f"there are several copies of `{value.place.source}`, each with its `{name}`"
            help = f"find them in a zone: `for card in zone where card == {value.place.source}`"
            raise Mistake("wrong-type", message, place, help)
        case Field() as field:
            return _field_of(typer, place, field, owner)
        case Zone() as zone:
            return words.zone_of(typer, place, zone, owner)
        case Pieces() as pieces:
            return owned_by(place, pieces, owner)
        case Word(name="score"):
            return calls.score(typer, place, owner)
        case Word() as word:
            return words.use(typer, place, word, (owner,))
    if there := standing_on(typer, place, owner, name):
        return there
    if name == "count" and type is typer.nouns.card:
        return code.FactOf(place, A_NUMBER, _copies_in_the_game(typer.nouns), owner)
    known = [*type.attributes, *built_in]
    advice = suggest(name, known) or (f"it has: {listing(known)}" if known else None)
    if type is typer.nouns.space and name in _MAP_WORDS:
        advice = f"for the spaces that it {name}, write `{_MAP_WORDS[name]}({value.place.source})`"
    raise Mistake("unknown-name", f"{a(type)} has no `{name}`", node.name.place, advice)


def _copies_in_the_game(game: nouns.Nouns) -> Fact:
    cards = game.cards
    return Fact("count", NUMBER, Table(cards[card.face].count for card in cards))


def _has_no_attributes(typer: Typer, node: tree.Attribute, value: Expr) -> Mistake:
    name, found = node.name.text, typer.describe(value)
    help = found.help
    if is_collection(value):
        counts = name in ("count", "size", "length")
        help = f"write `count({value.place.source})`" if counts else "go through it with `for`"
    return Mistake("wrong-type", f"this is {found.what}, which has no `{name}`", node.place, help)


def _top(place: Place, pile: Expr, zone: Zone) -> Expr:
    if zone.arrangement == "bag":
        help = f"declare `{zone.name}` with `ordered: true`"
        raise Mistake("wrong-type", f"`{zone.name}` has no order, so no top", place, help)
    return code.Top(place, Shape(pile.shape.type, origin=Origin(zone, on_top=True)), pile)


@checks(tree.Call)
def _call(typer: Typer, node: tree.Call) -> Expr:
    meaning = typer.meaning(node.name)
    if isinstance(meaning, list):
        return words.call(typer, node, meaning)
    rule = typer.names[meaning] if isinstance(meaning, Symbol) else meaning
    assert isinstance(rule, DeclaredRule)
    return calls.call_as_written(typer, rule, node)


# --- Operators


@checks(tree.Negate)
def _negate(typer: Typer, node: tree.Negate) -> Expr:
    zero = code.Constant(node.place, A_NUMBER, 0)
    return code.Arithmetic(node.place, A_NUMBER, zero, "-", typer.any_number(node.operand))


def _is_several(typer: Typer, value: Expr) -> bool:
    """A track serves as the collection of its spaces, and a zone as that of its cards."""
    return is_collection(value) or is_single(value, typer.nouns.track) or is_zone_value(value)


@checks(tree.Arithmetic)
def _arithmetic(typer: Typer, node: tree.Arithmetic) -> Expr:
    place, sign, left = node.place, node.sign, typer.value(node.left)
    if sign in "+-" and _is_several(typer, left):
        return combined(typer, place, left, sign, node.right)
    demand = typer.any_number if sign in "+-" else typer.number
    result = code.Arithmetic(place, A_NUMBER, demand(left), sign, demand(node.right))
    return typer.number(result) if sign == "*" else result


def combined(typer: Typer, place: Place, left: Expr, sign: str, other: tree.Expr | Expr) -> Expr:
    """One collection with another, or without it."""
    left, right = _alike(typer, typer.collection(left), other)
    if sign == "-":
        word = typer.checker.library.operators[sign]
        return words.use(typer, place, word, (typer.ungrouped(left), right))
    origin = _origin_of_parts(typer, [left, right])
    return code.Join(place, Shape(left.shape.type, True, origin=origin), left, sign, right)


def _origin_of_parts(typer: Typer, parts: list[Expr]) -> Origin:
    """Of a list that is made from them."""
    origins = [typer.origin(each) for each in parts]
    return Origin(listed=all(each.listed for each in origins))


def _alike(typer: Typer, left: Expr, written: tree.Expr | Expr) -> tuple[Expr, Expr]:
    """Two collections of one type."""
    right = typer.collection(written)
    type = widened(left.shape, right.shape).type
    return typer.collection(left, type), typer.collection(right, type)


def _comparable(typer: Typer, place: Place, left: Expr, right: Expr) -> tuple[Expr, Expr]:
    types = {left.shape.type, right.shape.type}
    if len(types) == 1:
        return left, right
    if UNKNOWN in types and BOOL not in types:
        (type,) = types - {UNKNOWN}
        if left.shape.type is UNKNOWN:
            return typer.typed(left, type, optional=True), right
        return left, typer.typed(right, type, optional=True)
    message = (
        f"this compares {a(left.shape.type)} with {a(right.shape.type)}, which are never the same"
    )
    ranks = {type.name for type in types} == {"rank", "number"}
    help = "write the rank as a word, or use the card's `value`" if ranks else None
    raise Mistake("wrong-type", message, place, help)


def _negated(test: Expr, is_negated: bool) -> Expr:
    return code.Not(test.place, A_TRUTH, test) if is_negated else test


@checks(tree.Compare)
def _compare(typer: Typer, node: tree.Compare) -> Expr:
    place, sign, left = node.place, node.sign, typer.value(node.left)
    is_equality = sign in ("==", "!=")
    if is_collection(left) and not is_equality:
        raise typer.mismatch(left, a(NUMBER))
    right, zones = typer.value(node.right), typer.checker.zones
    if is_zone_value(left) or is_zone_value(right):
        if type := zones.type_for(left, right):
            left, right = zones.value(left, type), zones.value(right, type)
        elif is_collection(right):
            left = typer.collection(left)
    if is_collection(left):
        left, right = map(typer.ungrouped, _alike(typer, left, right))
        return _negated(code.SameThings(place, A_TRUTH, left, "==", right), sign == "!=")
    sides = typer.scalar(left), typer.scalar(right)
    left, right = _comparable(typer, place, *sides)
    if not is_equality:
        left, right = (
            typer.any_number(x) if x.shape.type is NUMBER else typer.present(x, x.shape.type)
            for x in sides
        )
        left, right = faces.in_order(typer, left), faces.in_order(typer, right)
    return code.Compare(place, A_TRUTH, left, sign, right)


@checks(tree.In)
def _in(typer: Typer, node: tree.In) -> Expr:
    thing, things = typer.scalar(node.left), typer.singles(node.right)
    if things.shape.type is not UNKNOWN:
        thing = typer.typed(thing, things.shape.type)
    return _negated(code.In(node.place, A_TRUTH, thing, "in", things), node.sign != "in")


@checks(tree.Is)
def _is(typer: Typer, node: tree.Is) -> Expr:
    place, value, right = node.place, typer.value(node.left), node.right
    name = right.text if isinstance(right, tree.Name) else ""
    kinds = typer.nouns.kinds
    test: Expr
    if name == "empty" and _is_several(typer, value):
        things = typer.zone(value)[0] if is_zone_value(value) else typer.collection(value)
        test = code.IsEmpty(place, A_TRUTH, things)
    elif name in kinds:
        thing = typer.typed(typer.scalar(value), kinds[name].type or value.shape.type)
        test = code.IsAmong(place, A_TRUTH, thing, tuple(kinds[name].members))
    elif name == "empty" and name not in typer.nouns.names:
        raise typer.mismatch(value, "a zone or a collection")
    else:
        is_unknown = isinstance(right, tree.Name) and not typer.is_declared(right)
        if is_unknown and (near := suggest(name, kinds)):
            raise Mistake("unknown-name", f"there is no kind `{name}`", right.place, near)
        left, other = _comparable(typer, place, typer.scalar(value), typer.scalar(right))
        test = code.Compare(place, A_TRUTH, left, "==", other)
    return _negated(test, node.sign != "is")


@checks(tree.Not)
def _not(typer: Typer, node: tree.Not) -> Expr:
    return code.Not(node.place, A_TRUTH, typer.typed(node.operand, BOOL))


@checks(tree.Logic)
def _logic(typer: Typer, node: tree.Logic) -> Expr:
    left, right = typer.typed(node.left, BOOL), typer.typed(node.right, BOOL)
    return code.Logic(node.place, A_TRUTH, left, node.sign, right)


@checks(tree.Conditional)
def _conditional(typer: Typer, node: tree.Conditional) -> Expr:
    condition = typer.condition(node.condition)
    first, second = typer.anything(node.then), typer.anything(node.otherwise)
    zones = typer.checker.zones
    if any(map(is_zone_value, (first, second))) and (among := zones.type_for(first, second)):
        first, second = zones.value(first, among), zones.value(second, among)
    shape = widened(first.shape, second.shape)
    if shape.several and shape.type is UNKNOWN:
        shape = typer.collection(second).shape
    sides = typer.fitted(first, shape), typer.fitted(second, shape)
    origin = shared_origin([typer.origin(each) for each in sides if has_a_say_in_origin(each)])
    return code.Conditional(node.place, shape._replace(origin=origin), condition, *sides)


# --- Collections


@checks(tree.Range)
def _range(typer: Typer, node: tree.Range) -> Expr:
    first, last = typer.number(node.left), typer.number(node.right)
    return code.Range(node.place, Shape(NUMBER, several=True), first, "to", last)


def _item(typer: Typer, node: tree.Expr | Expr) -> Expr:
    """A value fit to go into a list."""
    value = typer.scalar(node)
    return typer.typed(value, value.shape.type)


def _check_has_type(type: Type, place: Place) -> None:
    """Otherwise none, which is -1, could be joined to numbers."""
    if type is UNKNOWN:
        help = "an empty collection is `[]`, and `may choose` lets a player pick nothing"
        raise Mistake("wrong-type", "this collection holds nothing but none", place, help)


@checks(tree.ListOf)
def _list(typer: Typer, node: tree.ListOf) -> Expr:
    values, zones = list(map(typer.value, node.items)), typer.checker.zones
    if among := zones.type_for(*values):
        values = [zones.value(each, among) for each in values]
    items = [_item(typer, each) for each in values]
    type = next((each.shape.type for each in items if each.shape.type is not UNKNOWN), UNKNOWN)
    if items:
        _check_has_type(type, node.place)
    shape = Shape(type, several=True, origin=_origin_of_parts(typer, items))
    return code.ListOf(node.place, shape, tuple(typer.typed(each, type) for each in items))


def filtered(typer: Typer, binding: tree.Binding, place: Place) -> tuple[Local, Expr]:
    """The name of each thing, and those things that meet the `where`."""
    item, things = typer.bind(binding)
    if binding.condition:
        things, test = face_up_first(typer, item, things, typer.condition(binding.condition))
        things = code.Filter(place, things.shape, item, things, test) if test else things
    return item, things


@checks(tree.Query)
def _query(typer: Typer, node: tree.Query) -> Expr:
    item, things = filtered(typer, node.binding, node.place)
    if node.key is None:
        return things
    return code.Ranking(node.place, things.shape, item, things, _key(typer, node.key))


def _key(typer: Typer, node: tree.Expr) -> Expr:
    """The keys in `by [a, b]` need not be of one type."""
    if not isinstance(node, tree.ListOf):
        key = typer.value(node)
        key = typer.ungrouped(key) if is_collection(key) else _item(typer, key)
        return faces.in_order(typer, key)
    keys = tuple(faces.in_order(typer, _item(typer, each)) for each in node.items)
    return code.ListOf(node.place, Shape(NUMBER, several=True), keys)


@checks(tree.Mapping)
def _mapping(typer: Typer, node: tree.Mapping) -> Expr:
    item, things = filtered(typer, node.binding, node.place)
    value = typer.value(node.value)
    if isinstance(value, code.ZoneOf) and (among := typer.checker.zones.type_for(value)):
        value = typer.checker.zones.value(value, among)
    if is_collection(value) and typer.ungrouped(value).shape.type is not UNKNOWN:
        shape = Shape(groups_of(value.shape.type, typer.nouns), several=True)
        return code.Mapped(node.place, shape, item, things, value)
    value = _item(typer, value)
    if things.shape.type is not UNKNOWN:
        _check_has_type(value.shape.type, node.place)
    return code.Mapped(node.place, Shape(value.shape.type, several=True), item, things, value)
