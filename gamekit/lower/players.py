"""People, seats and the order of play."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import const, load, read
from gamekit.ir.nodes import Expr, Var
from gamekit.lower import collections
from gamekit.lower.context import Code
from gamekit.lower.values import Collection, Value
from gamekit.model.nouns import NONE, Field, Type, Zone


def if_playing(code: Code, type: Type, x: Expr) -> Expr:
    """A value that the spec names. One of a player who is not there, or their piece, is none."""
    nouns = code.nouns
    each = 1 if type is nouns.player else next((p.count for p in nouns.pieces if p.type is type), 0)
    if not each:
        return x
    return build.select(build.lt(x, build.mul(load(code.machinery.player_count), each)), x, NONE)


def seat(code: Code, player: Expr) -> Expr:
    return load(code.machinery.seat, player)


def holder(code: Code, noun: Field | Zone, owner: Expr) -> Expr:
    """Which of the fields or zones of this name is the owner's."""
    return seat(code, owner) if noun.scope == "seat" else owner


def team(code: Code, player: Expr) -> Expr:
    return build.mod(player, code.nouns.teams) if code.nouns.teams else player


def everyone(code: Code) -> Collection:
    return collections.span(code, 0, load(code.machinery.player_count))


def still_playing(code: Code, people: Collection) -> Collection:
    return collections.filtered(code, people, lambda player: is_playing(code, player))


def is_playing(code: Code, player: Expr) -> Expr:
    """Neither eliminated nor sitting out."""
    found = load(code.machinery.in_game, player)
    for field in code.game.once("sitting out", lambda: code.nouns.sitting_out):
        found = build.and_(found, build.not_(load(field.region, player)))
    return found


def audience(code: Code, people: Value | None) -> Collection:
    """Those who are told, with -1 for everyone."""
    if isinstance(people, Collection):
        return collections.filtered(code, people, lambda player: build.le(0, player))
    return collections.single(code.keep(people or const(NONE)))


def seated_at(code: Code, player: Expr, places: Expr) -> Expr:
    """Whoever sits that many seats clockwise, in the game or not. `places` is above -count."""
    count = load(code.machinery.player_count)
    forward = places if places.low >= 0 else build.add(places, count)
    return load(code.machinery.sitter, build.mod(build.add(seat(code, player), forward), count))


def neighbour(code: Code, player: Expr, step: Expr) -> Expr:
    """The nearest player who is still in the game, or the player themselves."""
    first, last = code.game.players

    def write(code: Code, player: Expr, step: Expr) -> Expr:
        found = code.variable(seated_at(code, player, step), first, last)
        out = build.not_(is_playing(code, read(found)))
        with code.when(out), code.range(0, build.add(load(code.machinery.player_count), -1)):
            code.assign(found, seated_at(code, read(found), step))
            code.break_if(build.not_(out))
        return read(found)

    function = code.game.helper("neighbour", [(first, last), (-1, 1)], write)
    return code.call(function, player, step, low=first, high=last)


def after(code: Code, player: Expr) -> Expr:
    return neighbour(code, player, load(code.machinery.direction))


def upcoming(code: Code, active: Expr | None = None, *, first_turn: bool | None = None) -> Expr:
    """Whose turn comes next, as things stand."""
    machinery = code.machinery
    named, result = code.keep(load(machinery.next)), Var(*code.game.players)
    begun = build.lt(0, load(machinery.turn)) if first_turn is None else const(not first_turn)
    with code.when(build.and_(build.lt(named, 0), begun)):
        code.assign(result, after(code, active or load(machinery.active)))
    with code.otherwise():
        code.assign(result, build.larger(named, 0))
        with code.when(build.not_(is_playing(code, read(result)))):
            code.assign(result, after(code, read(result)))
    return read(result)
