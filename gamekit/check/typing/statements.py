"""Types statements."""

from __future__ import annotations

from dataclasses import replace

from gamekit.check.names import unknown
from gamekit.check.report import AlreadyReported
from gamekit.check.typing import calls, decisions, expressions, words
from gamekit.check.typing.context import Typer, checks, is_collection, is_single
from gamekit.check.typing.continuing import Continue, without_continues
from gamekit.check.typing.shapes import A_NUMBER, A_TRUTH, bare, widened
from gamekit.model import code
from gamekit.model.code import Expr, Statement
from gamekit.model.nouns import NUMBER, Zone
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake


@checks(tree.Broken)
def _broken(typer: Typer, node: tree.Broken) -> Statement:
    typer.block(node.body)
    raise AlreadyReported


@checks(tree.Do)
def _do(typer: Typer, node: tree.Do) -> Statement:
    if node in typer.checker.resolution.continues:
        return Continue(node.place)
    return calls.done(typer, node, typer.value(node.value))


# --- Names and fields


@checks(tree.Let)
def _let(typer: Typer, node: tree.Let) -> Statement:
    assert typer.instance
    symbol, value = typer.symbol(node.name), typer.anything(node.value)
    if not symbol.is_assigned:
        return code.Let(node.place, typer.define(symbol, value.shape), value)
    local = typer.define(symbol, typer.instance.shapes.get(symbol, bare(value.shape)))
    return code.Let(node.place, local, typer.fitted(value, local.shape))


@checks(tree.Assign)
def _assign(typer: Typer, node: tree.Assign) -> Statement:
    place, sign, target = node.place, node.sign.text, typer.value(node.target)
    match target:
        case code.FieldOf(field=field) if target.shape.several:
            words.check_has_key(target)
            value = typer.collection(node.value, target.shape.type)
            return code.SetField(place, target, sign, value)
        case code.FieldOf(field=field):
            value = typer.secret_value(node.value, field.seen_by != "everyone")
            if sign != "=" or field.type is NUMBER:
                typer.any_number(target)
                return code.SetField(place, target, sign, typer.any_number(value))
            return code.SetField(place, target, sign, typer.typed(value, field.type))
        case code.Read(local=local) if local.is_assigned and isinstance(node.target, tree.Name):
            value = _combined(typer, node, target)
            _widen(typer, node.target, local, value)
            kind = code.Extend if local.shape.several and sign == "+=" else code.SetLocal
            return kind(place, local, typer.fitted(value, local.shape))
        case code.Use() if target.word.name == "next_player":
            player = typer.present(_combined(typer, node, target), typer.nouns.player)
            return code.SetNextPlayer(place, player)
    written = node.target.place.source
    help: str | None = "only a field, a name made by `let`, or `next_player` can be set"
    if isinstance(target, code.FactOf):
        help = "declare it under `state:` instead of `fields:`"
    elif isinstance(node.target, tree.Attribute):
        help = None if is_single(target) else "cards go from zone to zone with `move`"
    elif written in typer.nouns.options:
        help = "an option stays as it is for the whole game; use a `table` field"
    raise Mistake("read-only", f"`{written}` cannot be set", target.place, help)


def _combined(typer: Typer, node: tree.Assign, old: Expr) -> Expr:
    """The new value, or what a collection gains."""
    value, sign = typer.value(node.value), node.sign.text
    if sign == "=":
        return value
    if not is_collection(old):
        left, right = typer.any_number(old), typer.any_number(value)
        return code.Arithmetic(value.place, A_NUMBER, left, sign[0], right)
    if sign == "-=":
        return expressions.combined(typer, node.place, old, "-", value)
    return typer.collection(value)


def _widen(typer: Typer, name: tree.Name, local: code.Local, value: Expr) -> None:
    """After `let leader = none`, it is `leader = me` that says what the name holds."""
    assert typer.instance
    symbol, wider = typer.symbol(name), widened(local.shape, value.shape)
    if symbol.sort == "let" and wider != local.shape:
        typer.instance.shapes[symbol], typer.instance.again = wider, True
        raise AlreadyReported


# --- Control


@checks(tree.If)
def _if(typer: Typer, node: tree.If) -> Statement:
    condition = typer.condition(node.condition)
    return code.If(node.place, condition, typer.block(node.body), typer.block(node.otherwise))


@checks(tree.For)
def _for(typer: Typer, node: tree.For) -> Statement:
    try:
        item, things = expressions.filtered(typer, node.binding, node.place)
    except (Mistake, AlreadyReported):
        typer.block(node.body)
        raise
    return code.For(node.place, item, things, without_continues(typer.block(node.body), node.place))


@checks(tree.While)
def _while(typer: Typer, node: tree.While) -> Statement:
    is_always = isinstance(node.condition, tree.Truth) and node.condition.value
    condition = None if is_always else typer.condition(node.condition)
    body = without_continues(typer.block(node.body), node.place)
    return code.Loop(node.place, None, condition, body, None)


@checks(tree.Repeat)
def _repeat(typer: Typer, node: tree.Repeat) -> Statement:
    times = None
    with typer.report.carrying_on():
        times = typer.number(node.times) if node.times else None
    body = typer.block(node.body)
    until = typer.condition(node.until) if node.until else None
    return code.Loop(node.place, times, None, without_continues(body, node.place, until), until)


@checks(tree.Break)
def _break(typer: Typer, node: tree.Break) -> Statement:
    return code.Break(node.place)


@checks(tree.End)
def _end(typer: Typer, node: tree.End) -> Statement:
    name, ends = node.name.text, typer.checker.declared.ends
    if name == "turn":
        return code.EndTurn(node.place)
    if name not in ends:
        raise unknown("end", node.name.place, [*ends, "turn"], show=True)
    typer.checker.used.add(("end", name))
    return code.EndGame(node.place, name)


# --- Deeds


@checks(tree.Say)
def _say(typer: Typer, node: tree.Say) -> Statement:
    words = decisions.wording(typer, node.text)
    return code.Say(node.place, words, typer.people(node.audience) if node.audience else None)


@checks(tree.Move)
def _move(typer: Typer, node: tree.Move) -> Statement:
    if node.gathers:
        return _gather(typer, node)
    what = _what_moves(typer, node)
    source = words.zone_named(typer, node.source)[0] if node.source else None
    if not source and (node.each or not what or what.shape.type is NUMBER):
        help = f"write `move {node.what.place.source}{' cards' * bool(node.unit)} from zone to ...`"
        raise Mistake("syntax", "say which zone the cards come from", node.way.place, help)
    if not source and not typer.nouns.has_individuals:
        message = "say which zone it comes from: copies of a card cannot be told apart"
        raise Mistake("syntax", message, node.way.place, "write `move card from zone to zone`")
    target: Expr | Zone
    if node.each:
        target = zone = words.each_zone(typer, node.target)
    else:
        target, zone = words.zone_named(typer, node.target)
    return code.Move(node.place, what, source, target, _is_under(node, zone))


def _gather(typer: Typer, node: tree.Move) -> Statement:
    """A loop over the zone's owners."""
    assert node.source
    place, zone, what = node.place, words.each_zone(typer, node.source), _what_moves(typer, node)
    owners: Expr = words.use(typer, place, typer.checker.library.names["everyone"], ())
    if zone.scope == "space":
        spaces = range(len(typer.nouns.spaces)) if zone.holders is None else sorted(zone.holders)
        owners = code.Members(place, code.Shape(typer.nouns.space, several=True), (*spaces,))
    owner = code.Local("owner", place, code.Shape(owners.shape.type))
    lets: list[Statement] = []

    def once(value: Expr) -> Expr:
        local = code.Local("value", value.place, value.shape)
        lets.append(code.Let(place, local, value))
        return code.Read(value.place, value.shape, local)

    def of_owner(each: Zone) -> Expr:
        return words.zone_of(typer, place, each, code.Read(place, owner.shape, owner))

    what = what and once(what)
    if node.each:
        to = words.each_zone(typer, node.target)
        if (to.scope == "space") != (zone.scope == "space"):
            message = f"`{zone.name}` and `{to.name}` do not have the same owners"
            raise Mistake("wrong-type", message, node.target.place, "write it with a `for`")
        target = of_owner(to)
    else:
        target, to = words.zone_named(typer, node.target)
        if isinstance(target, code.ZoneOf) and target.owner:
            target = replace(target, owner=once(target.owner))
    move = code.Move(place, what, of_owner(zone), target, _is_under(node, to))
    always = code.Constant(place, A_TRUTH, 1)
    return code.If(place, always, (*lets, code.For(place, owner, owners, (move,))))


def _is_under(node: tree.Move, zone: Zone) -> bool:
    under = node.way.text == "under"
    if under and zone.arrangement == "bag":
        help = f"write `to`, or declare `{zone.name}` with `ordered: true`"
        raise Mistake("wrong-type", f"`{zone.name}` has no order", node.way.place, help)
    return under


def _what_moves(typer: Typer, node: tree.Move) -> Expr | None:
    what, unit, card = node.what, node.unit, typer.nouns.card
    if unit and unit.text not in ("card", "cards"):
        help = "it goes like this: `move 2 cards from zone to zone`"
        raise Mistake("syntax", f"`{unit.text}` does not fit here", unit.place, help)
    if isinstance(what, tree.Name) and not typer.is_local(what):
        if what.text == "all":
            return None
        if unit and what.text in ("a", "one", "top") and not typer.is_declared(what):
            help = "write `move 1 card from ...`"
            raise Mistake("syntax", "say how many, in digits", what.place, help)
    value = typer.value(what)
    if unit:
        return typer.number(value)
    if is_collection(value):
        return typer.collection(value, card)
    if is_single(value, NUMBER):
        message = "this is a number, but a card is needed here"
        help = f"write `move {what.place.source} cards from ...`"
        raise Mistake("wrong-type", message, what.place, help)
    # Others can tell that the top of a pile was taken, but not where any other card lay.
    typer.origin(value)
    return typer.typed(value, card)
