"""People, seats and the order of play."""

from __future__ import annotations

from dataclasses import replace

from gamekit.ir import build
from gamekit.ir.build import Builder, const, load, read
from gamekit.ir.calls import functions_that, reachable, region_written
from gamekit.ir.nodes import CALLS, Block, Expr, Function, Stmt, Var, rewrite, statements
from gamekit.lang import collections
from gamekit.lang.context import Code, Compiler, word
from gamekit.lang.parser import Node
from gamekit.lang.values import Collection, NoValue, Scalar, Value
from gamekit.model.nouns import BOOL, NONE, NUMBER, Type
from gamekit.model.program import Fault

NAMES = (
    *("me", "players", "everyone", "opponents", "player_count", "active_player", "next_player"),
    *("turn_number", "round_number", "table"),
)
ATTRIBUTES = ("number", "seat", "team", "score", "in_game")

DONE = NoValue("something that is done, and gives no value")


def built_in(code: Code, name: str) -> Value | None:
    machinery, player = code.machinery, code.nouns.player
    match name:
        case "everyone":
            return everyone(code)
        case "players":
            return still_playing(code, everyone(code))
        case "opponents":
            return _opponents(code, code.me)
        case "player_count":
            return Scalar(NUMBER, load(machinery.player_count))
        case "active_player":
            return Scalar(player, load(machinery.active))
        case "next_player":
            return Scalar(player, upcoming(code))
        case "turn_number":
            return Scalar(NUMBER, load(machinery.turn))
        case "round_number":
            code.game.counts_rounds = True
            return Scalar(NUMBER, load(machinery.round))
        case "table":
            return NoValue("the table", "name one of its fields: `table.a_field`")
    return None


def if_playing(code: Code, type: Type, x: Expr) -> Expr:
    """A value that the spec names. One of a player who is not there, or their piece, is none."""
    nouns = code.nouns
    each = {nouns.player: 1, **{pieces.type: pieces.count for pieces in nouns.pieces}}.get(type)
    if each is None:
        return x
    return build.select(build.lt(x, build.mul(load(code.machinery.player_count), each)), x, NONE)


def attribute(code: Code, node: Node, name: str, player: Expr) -> Value:
    match name:
        case "number":
            return Scalar(NUMBER, build.add(player, 1))
        case "seat":
            return Scalar(NUMBER, build.add(seat(code, player), 1))
        case "team":
            return Scalar(NUMBER, build.add(team(code, player), 1))
        case "in_game":
            return Scalar(BOOL, load(code.machinery.in_game, player))
    return code.game.rules.score(code, player, node.place)


def seat(code: Code, player: Expr) -> Expr:
    return load(code.machinery.seat, player)


def team(code: Code, player: Expr) -> Expr:
    return build.mod(player, code.nouns.teams) if code.nouns.teams else player


def everyone(code: Code) -> Collection:
    return collections.span(code, code.nouns.player, 0, load(code.machinery.player_count))


def still_playing(code: Code, people: Collection) -> Collection:
    return collections.filtered(code, people, lambda p: load(code.machinery.in_game, p.expr))


def _opponents(code: Code, player: Expr) -> Collection:
    own = code.keep(team(code, player))
    playing = still_playing(code, everyone(code))
    return collections.filtered(code, playing, lambda p: build.ne(team(code, p.expr), own))


def _seated_at(code: Code, player: Expr, places: Expr) -> Expr:
    """Whoever sits that many seats clockwise, in the game or not. `places` is above -count."""
    count = load(code.machinery.player_count)
    forward = places if places.low >= 0 else build.add(places, count)
    return load(code.machinery.sitter, build.mod(build.add(seat(code, player), forward), count))


def _neighbour(code: Code, player: Expr, step: Expr) -> Expr:
    """The nearest player who is still in the game, or the player themselves."""
    last = code.nouns.most_players - 1

    def write(code: Code, player: Expr, step: Expr) -> Expr:
        found = code.variable(_seated_at(code, player, step), 0, last)
        out = build.not_(load(code.machinery.in_game, read(found)))
        with code.when(out), code.range(0, build.add(load(code.machinery.player_count), -1)):
            code.assign(found, _seated_at(code, read(found), step))
            code.break_if(build.not_(out))
        return read(found)

    function = code.game.helper("neighbour", [(0, last), (-1, 1)], write)
    return code.call(function, player, step, low=0, high=last)


def after(code: Code, player: Expr) -> Expr:
    return _neighbour(code, player, load(code.machinery.direction))


def upcoming(code: Code, active: Expr | None = None, *, first_turn: bool | None = None) -> Expr:
    """Whose turn comes next, as things stand."""
    machinery = code.machinery
    named = code.keep(load(machinery.next))
    result = Var(0, code.nouns.most_players - 1)
    begun = build.lt(0, load(machinery.turn)) if first_turn is None else const(not first_turn)
    with code.when(build.and_(build.lt(named, 0), begun)):
        code.assign(result, after(code, active or load(machinery.active)))
    with code.otherwise():
        code.assign(result, build.larger(named, 0))
        with code.when(build.not_(load(machinery.in_game, read(result)))):
            code.assign(result, after(code, read(result)))
    return read(result)


def _player(code: Code, node: Node) -> Expr:
    return code.keep(code.present(node, code.nouns.player))


@word("opponents_of(player)")
def _opponents_of(code: Code, node: Node, player: Node) -> Value:
    return _opponents(code, _player(code, player))


@word("team_of(player)")
def _team_of(code: Code, node: Node, player: Node) -> Value:
    own = code.keep(team(code, _player(code, player)))
    return collections.filtered(code, everyone(code), lambda p: build.eq(team(code, p.expr), own))


@word("players_from(player)")
def _players_from(code: Code, node: Node, player: Node) -> Value:
    start, direction = _player(code, player), code.keep(load(code.machinery.direction))

    def seated(places: Scalar) -> Scalar:
        found = _seated_at(code, start, build.mul(places.expr, direction))
        sitter = code.variable(found, found.low, found.high)
        code.game.sitters.add(sitter)
        return Scalar(code.nouns.player, read(sitter))

    places = everyone(code)
    like = Scalar(code.nouns.player, load(code.machinery.sitter))
    return still_playing(code, replace(collections.mapped(places, like, seated), distinct=True))


def settle_seatings(game: Compiler, main: Function) -> None:
    """A loop over `players_from` in which seats may be swapped goes round as they sat at first."""
    bodies = reachable([main])
    swapping = functions_that(bodies, lambda stmt: region_written(stmt) is game.machinery.sitter)

    def swaps(stmt: Stmt) -> bool:
        calls = stmt.op in CALLS and stmt.detail in swapping
        return calls or region_written(stmt) is game.machinery.sitter

    def change(loop: Stmt) -> Block | None:
        if loop.op != "range" or not loop.blocks[0] or loop.blocks[0][0].target not in game.sitters:
            return None
        find, *rest = loop.blocks[0]
        if not any(map(swaps, statements(rest))):
            return None
        code, most = Builder(), game.nouns.most_players
        code.place = loop.place
        order = code.new_list(0, most - 1, most)
        with code.into(code.emit("range", *loop.args, target=loop.target, blocks=([],)).blocks[0]):
            code.emit("append", order, find.args[0])
        code.emit("each", order, target=find.target, blocks=(rest,))
        return code.block

    for function in swapping:
        function.body = rewrite(function.body, change)


@word("player_after(player)")
def _player_after(code: Code, node: Node, player: Node) -> Value:
    return Scalar(code.nouns.player, after(code, _player(code, player)))


@word("left_of(player, places)")
@word("right_of(player, places)")
def _beside(code: Code, node: Node, player: Node, places: Node | None = None) -> Value:
    found = code.variable(_player(code, player), 0, code.nouns.most_players - 1)
    count = code.number(places) if places else const(1)
    fault = Fault("out-of-range", "this must be from 0 to 100 places", (places or node).place)
    with code.range(0, code.within(count, 0, 100, fault)):
        code.assign(
            found, _neighbour(code, read(found), const(1 if node.word == "left_of" else -1))
        )
    return Scalar(code.nouns.player, read(found))


@word("eliminate(player)")
def _eliminate(code: Code, node: Node, player: Node) -> Value:
    loser = _player(code, player)
    with code.when(load(code.machinery.in_game, loser)):
        code.store(code.machinery.in_game, 0, loser)
        code.event("eliminate", loser)
    return DONE


@word("reverse_order()")
def _reverse_order(code: Code, node: Node) -> Value:
    code.store(code.machinery.direction, build.sub(0, load(code.machinery.direction)))
    code.event("reverse")
    return DONE


@word("swap_seats(player, player)")
def _swap_seats(code: Code, node: Node, first: Node, second: Node) -> Value:
    people = _player(code, first), _player(code, second)
    seats = [code.keep(seat(code, person)) for person in people]
    for person, place in zip(people, reversed(seats), strict=True):
        code.store(code.machinery.seat, place, person)
        code.store(code.machinery.sitter, person, place)
    code.event("seats", *people)
    return DONE
