"""Types the use of a library word, from what its entry says that it takes and gives."""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.check.names import unknown
from gamekit.check.typing import calls, decisions, faces
from gamekit.check.typing.context import Typer, is_collection, is_zone_value
from gamekit.check.typing.shapes import A_NUMBER, A_TRUTH, NO_VALUE, bare, one_of
from gamekit.model import code
from gamekit.model.code import UNKNOWN, Expr, Origin, Shape
from gamekit.model.groups import groups_of
from gamekit.model.lists import ListType
from gamekit.model.nouns import BOOL, NUMBER, Zone
from gamekit.model.place import Place
from gamekit.model.trials import Would
from gamekit.model.words import Board, Effect, Gives, Takes, Word
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake


def call(typer: Typer, node: tree.Call, words: Sequence[Word]) -> Expr:
    name = node.name.text
    if name == "as_usual":
        return calls.as_usual(typer, node)
    word = next((each for each in words if each.accepts(len(node.arguments))), None)
    if word is None:
        usages = " or ".join(f"`{usage}`" for each in words for usage in each.usages)
        message = f"`{name}` is given the wrong number of values"
        raise Mistake("wrong-count", message, node.place, f"it goes like this: {usages}")
    if name == "can":
        return decisions.can(typer, node)
    if name == "would":
        return _would(typer, node.place, *node.arguments)
    if name == "follow":
        return _follow(typer, node.place, *node.arguments)
    _check_has_board(typer, node.place, word)
    values: list[Expr] = []
    for n, argument in enumerate(node.arguments):
        takes = word.takes[min(n, len(word.takes) - 1)]
        values.append(_argument(typer, word, takes, argument))
        if n and word.takes[n - 1 : n] == (Takes.MEMBER,):
            values[n - 1] = typer.typed(values[n - 1], values[n].shape.type)
        elif n and takes is Takes.HOLDER:
            _check_alike(typer, node.place, *values[-2:])
    return use(typer, node.place, word, tuple(values))


def _check_has_board(typer: Typer, place: Place, word: Word) -> None:
    geometry = typer.nouns.geometry
    has_it, what = {
        Board.ANY: (True, ""),
        Board.GRIDS: (geometry.grids, "a grid"),
        Board.ONE_GRID: (len(geometry.grids) == 1, "exactly one grid"),
        Board.GRAPH: (geometry.is_a_graph, "a grid, or spaces that have `links`"),
    }[word.board]
    if not has_it:
        help = "declare one: `spaces: {cell: {rows: 3, columns: 3}}`"
        raise Mistake("misplaced", f"`{word.name}` needs a game with {what}", place, help)


def use(typer: Typer, place: Place, word: Word, values: tuple[Expr, ...]) -> Expr:
    nouns = typer.nouns
    if word.gives is Gives.ONE_OF_THEM:
        shape = one_of(values[0].shape, optional=True)
    elif word.gives is Gives.SOME_OF_THEM:
        shape = values[0].shape
    elif word.gives is Gives.GROUPS:
        shape = typer.ungrouped(values[0]).shape
        if shape.type is UNKNOWN:
            raise Mistake("wrong-type", "there is never anything here", values[0].place)
        shape = shape._replace(type=groups_of(shape.type, nouns))
    else:
        shape = {
            Gives.NOTHING: NO_VALUE,
            Gives.NUMBER: A_NUMBER,
            Gives.NUMBER_OR_NONE: Shape(NUMBER, optional=True),
            Gives.BOOL: A_TRUTH,
            Gives.PLAYER: Shape(nouns.player),
            Gives.PLAYERS: Shape(nouns.player, several=True),
            Gives.SPACE: Shape(nouns.space),
            Gives.SPACES: Shape(nouns.space, several=True),
            Gives.DIRECTION: Shape(nouns.direction),
        }[word.gives]
    return code.Use(place, shape, word, values, typer.is_secret and Effect.LUCK in word.effects)


def _argument(typer: Typer, word: Word, takes: Takes, node: tree.Expr) -> Expr:
    nouns = typer.nouns
    match takes:
        case Takes.NUMBER:
            return typer.number(node)
        case Takes.ANY_NUMBER:
            return typer.any_number(node)
        case Takes.CARD:
            check_cards_are_found(typer, node.place, "test `card in p.hand`")
            return typer.present(node, nouns.card)
        case Takes.PLAYER | Takes.SPACE | Takes.TRACK:
            return typer.present(node, nouns.types[takes.name.lower()])
        case Takes.DIRECTION:
            return _direction(typer, node)
        case Takes.SPACE_OR_NONE:
            return typer.typed(node, nouns.space)
        case Takes.SPACE_OR_SPACES | Takes.WEIGHED_SPACES:
            return _spaces(typer, takes, typer.value(node))
        case Takes.MEMBER:
            return typer.scalar(node)
        case Takes.THINGS if word.gives in (Gives.NUMBER, Gives.BOOL):
            # Counting a zone itself needs no copy of it, and is known to tell no secret.
            things = typer.value(node)
            return typer.zone(things)[0] if is_zone_value(things) else typer.collection(things)
        case Takes.THINGS | Takes.NUMBERS | Takes.SPACES:
            type = {Takes.NUMBERS: NUMBER, Takes.SPACES: nouns.space}.get(takes)
            return typer.collection(node, type)
        case Takes.SINGLES:
            return typer.singles(node)
        case Takes.AUDIENCE:
            return typer.people(node)
        case Takes.EACH_ZONE:
            zone = each_zone(typer, node)
            if zone.scope == "space":
                raise Mistake("wrong-type", f"`{zone.name}` belongs to no player", node.place)
            return zone_of(typer, node.place, zone, typer.me(node.place))
        case Takes.PILE:
            pile, zone = zone_named(typer, node)
            if zone.arrangement != "shuffled":
                message = f"`{zone.name}` is not a shuffled pile"
                help = f"declare `{zone.name}` with `shuffled: true`"
                raise Mistake("wrong-type", message, node.place, help)
            return pile
    value = typer.value(node)
    is_of_zones = takes is Takes.HOLDER and typer.checker.zones.possible(value)
    if is_of_zones or (takes is Takes.SHOWN and is_zone_value(value)):
        value = typer.zone(value)[0]
    match takes:
        case Takes.RANKING if not isinstance(value, code.Ranking):
            return faces.ranked(typer, typer.singles(value))
        case Takes.NAMED if not typer.scalar(value).shape.type.keys:
            raise typer.mismatch(value, "a named thing")
        case Takes.CONDITIONS if typer.collection(value).shape.type is not BOOL:
            message = f"`{word.name}` needs a condition for each thing"
            raise Mistake(
                "wrong-type", message, node.place, f"it goes like this: `{word.usages[0]}`"
            )
        case Takes.HOLDER if not isinstance(value, code.FieldOf) and not is_collection(value):
            raise typer.mismatch(value, "a field or a zone")
        case Takes.SHOWN if isinstance(value, code.FactOf) and value.owner.shape.type is nouns.card:
            # A fact that holds cards shows those.
            if value.shape.type is not nouns.card:
                if isinstance(value.fact.type, ListType):
                    raise typer.mismatch(value, "a fact with one value")
                check_cards_are_found(typer, value.owner.place, "show the whole card")
        case Takes.SHOWN if not isinstance(value, code.FieldOf):
            if value.shape.type is not nouns.card or isinstance(value, code.Ranking):
                raise typer.mismatch(value, "a card, a zone or a secret field")
            typer.origin(value)
    return value


def check_has_key(value: Expr) -> None:
    if isinstance(value, code.FieldOf) and (keys := value.field.for_each) and not value.key:
        message = f"`{value.field.name}` has a value for each {keys.name}, and one is needed here"
        help = f"say which: `{value.place.source}[{keys.keys[0]}]`"
        raise Mistake("wrong-type", message, value.place, help)


def _direction(typer: Typer, node: tree.Expr) -> Expr:
    """Here `north` means the direction, even if a space or a seat has that name too."""
    direction = typer.nouns.direction
    if isinstance(node, tree.Name) and node.text in direction.keys and not typer.is_local(node):
        return code.Constant(node.place, Shape(direction), direction.keys.index(node.text))
    return typer.present(node, direction)


def _spaces(typer: Typer, takes: Takes, value: Expr) -> Expr:
    space = typer.nouns.space
    if takes is Takes.WEIGHED_SPACES and isinstance(value, code.Ranking):
        typer.collection(value.source, space)
        typer.number(value.formula)
        return value
    is_one = not value.shape.several and value.shape.type is not typer.nouns.track
    if takes is Takes.SPACE_OR_SPACES and is_one:
        return typer.typed(value, space)
    return typer.collection(value, space)


def check_cards_are_found(typer: Typer, place: Place, otherwise: str) -> None:
    if not typer.nouns.has_individuals:
        message = "copies of a card cannot be told apart, so a card does not know where it lies"
        raise Mistake("misplaced", message, place, f"{otherwise}, or give its kind some `state`")


def _check_alike(typer: Typer, place: Place, first: Expr, second: Expr) -> None:
    check_has_key(first)
    check_has_key(second)
    if not isinstance(first, code.FieldOf):
        if typer.zone(first)[1].arrangement != typer.zone(second)[1].arrangement:
            message = "only zones that are ordered or shuffled alike can be swapped"
            raise Mistake("wrong-type", message, place)
    elif not isinstance(second, code.FieldOf):
        raise typer.mismatch(second, "a field")
    elif first.field.type is not second.field.type:
        raise Mistake("wrong-type", "only fields of one type can be swapped", place)


def zone_of(typer: Typer, place: Place, zone: Zone, owner: Expr | None) -> Expr:
    typer.checker.used.add(zone)
    return code.ZoneOf(place, Shape(typer.nouns.card, True, origin=Origin(zone)), zone, owner)


def each_zone(typer: Typer, node: tree.Expr) -> Zone:
    zone = typer.nouns.names.get(node.text) if isinstance(node, tree.Name) else None
    if not isinstance(zone, Zone) or zone.scope == "table":
        owned = [each.name for each in typer.nouns.zones if each.scope != "table"]
        raise unknown("zone for each player called", node.place, owned, show=True)
    typer.checker.used.add(zone)
    return zone


def zone_named(typer: Typer, node: tree.Expr) -> tuple[Expr, Zone]:
    if isinstance(node, tree.Name) and not typer.is_declared(node) and node.text != "me":
        raise unknown("zone", node.place, (zone.name for zone in typer.nouns.zones), show=True)
    return typer.zone(node)


def _would(typer: Typer, place: Place, written: tree.Expr, then: tree.Expr) -> Expr:
    name = written.name if isinstance(written, tree.Call) else written
    if isinstance(name, tree.Name) and name.text in typer.checker.declared.actions:
        help = "move its `do` into a rule, which both the action and `would` can call"
        raise Mistake("wrong-type", "`would` tries a rule, not an action", name.place, help)
    deed = typer.value(written)
    if not isinstance(deed, code.Call | code.Follow | code.Use):
        raise typer.mismatch(deed, "a call of a rule")
    value = typer.anything(then)
    return Would(place, bare(value.shape), deed, value)


def _follow(
    typer: Typer, place: Place, written: tree.Expr, player: tree.Expr | None = None
) -> Expr:
    thing, nouns = typer.scalar(written), typer.nouns
    me = typer.present(player, nouns.player) if player else typer.me(place)
    if isinstance(thing, code.FactOf) and (
        rule := typer.checker.declared.abilities.get(thing.fact)
    ):
        return calls.call(typer, rule, place, [thing.owner], me=me)
    if thing.shape.type not in (nouns.card, nouns.space):
        raise typer.mismatch(thing, "a card or a space")
    return code.Follow(place, NO_VALUE, thing, me)
