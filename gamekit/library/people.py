"""The words and built-in names for players, seats and turns."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import const, load, read
from gamekit.ir.nodes import Expr
from gamekit.library.entry import word
from gamekit.lower import collections, players
from gamekit.lower.context import Code
from gamekit.lower.values import Collection
from gamekit.model.code import Use
from gamekit.model.program import Fault
from gamekit.model.words import Effect, Gives, Takes

_A_PLAYER = [Takes.PLAYER]

# --- Names


@word("active_player", gives=Gives.PLAYER, help="whose turn it is, even while someone else reacts")
def _active_player(code: Code, use: Use) -> Expr:
    return load(code.machinery.active)


@word(
    "next_player",
    gives=Gives.PLAYER,
    help="whose turn comes next. [It can be set](#turns-rounds-and-ends)",
)
def _next_player(code: Code, use: Use) -> Expr:
    return players.upcoming(code)


@word(
    "players",
    gives=Gives.PLAYERS,
    help="those still in the game, from `p0` up, whatever the seating: "
    "`players` → `[p0, p1, p2, p3]`",
)
def _players(code: Code, use: Use) -> Collection:
    return players.still_playing(code, players.everyone(code))


@word("everyone", gives=Gives.PLAYERS, help="the same, with those who have been eliminated")
def _everyone(code: Code, use: Use) -> Collection:
    return players.everyone(code)


@word("player_count", gives=Gives.NUMBER, help="how many began the game")
def _player_count(code: Code, use: Use) -> Expr:
    return load(code.machinery.player_count)


@word(
    "turn_number",
    gives=Gives.NUMBER,
    help="turns begun, by all players together; 0 in `setup`: `turn_number` → `1`",
)
def _turn_number(code: Code, use: Use) -> Expr:
    return load(code.machinery.turn)


@word("round_number", gives=Gives.NUMBER, help="the round, from 1: `round_number` → `1`")
def _round_number(code: Code, use: Use) -> Expr:
    code.game.counts_rounds = True
    return load(code.machinery.round)


# --- What every player has


@word(
    ".number",
    takes=_A_PLAYER,
    gives=Gives.NUMBER,
    help="1 for `p0`, 2 for `p1` and so on: `me.number` → `1`",
)
def _number(code: Code, use: Use, player: Expr) -> Expr:
    return build.add(player, 1)


@word(".seat", takes=_A_PLAYER, gives=Gives.NUMBER, help="where they sit, from 1, clockwise")
def _seat(code: Code, use: Use, player: Expr) -> Expr:
    return build.add(players.seat(code, player), 1)


@word(
    ".team",
    takes=_A_PLAYER,
    gives=Gives.NUMBER,
    help="their team, from 1; without `teams`, the same as `.number`",
)
def _team(code: Code, use: Use, player: Expr) -> Expr:
    return build.add(players.team(code, player), 1)


word(".score", gives=Gives.NUMBER, help="the spec's `score` for them: `p2.score` → `10`")(None)


@word(".in_game", takes=_A_PLAYER, gives=Gives.BOOL, help="false once eliminated")
def _in_game(code: Code, use: Use, player: Expr) -> Expr:
    return load(code.machinery.in_game, player)


# --- Words


@word(
    "right_of(p)",
    "right_of(p, places)",
    takes=[Takes.PLAYER, Takes.NUMBER],
    gives=Gives.PLAYER,
    help="the same, the other way round: `right_of(p0)` → `p3`",
)
@word(
    "left_of(p)",
    "left_of(p, places)",
    takes=[Takes.PLAYER, Takes.NUMBER],
    gives=Gives.PLAYER,
    help="the neighbour who is still in the game, whichever way play goes, or up to 100 places "
    "along: `left_of(p1, 2)` → `p3`",
)
def _beside(code: Code, use: Use, player: Expr, places: Expr | None = None) -> Expr:
    found = code.variable(player, *code.game.players)
    step = const(1 if use.word.name == "left_of" else -1)
    fault = Fault("out-of-range", "this must be from 0 to 100 places", use.arguments[-1].place)
    with code.range(0, code.within(places or const(1), 0, 100, fault)):
        code.assign(found, players.neighbour(code, read(found), step))
    return read(found)


@word(
    "player_after(p)",
    takes=_A_PLAYER,
    gives=Gives.PLAYER,
    help="the neighbour in the direction of play, ignoring `next_player`; `p` if alone: "
    "`player_after(p3)` → `p0`",
)
def _player_after(code: Code, use: Use, player: Expr) -> Expr:
    return players.after(code, player)


@word(
    "players_from(p)",
    takes=_A_PLAYER,
    gives=Gives.PLAYERS,
    help="the players in the order of play, starting at `p`: "
    "`players_from(p2)` → `[p2, p3, p0, p1]`",
)
def _players_from(code: Code, use: Use, start: Expr) -> Collection:
    direction = code.keep(load(code.machinery.direction))

    def seated(places: Expr) -> Expr:
        return code.keep(players.seated_at(code, start, build.mul(places, direction)))

    seats = collections.mapped(players.everyone(code), load(code.machinery.sitter), seated)
    # A loop in which seats may be swapped goes round as they sat at first.
    if Effect.SEATS in code.game.checked.effects_of(code.statement):
        seats = collections.snapshot(code, seats)
    return players.still_playing(code, seats._replace(distinct=True))


@word(
    "opponents_of(p)",
    takes=_A_PLAYER,
    gives=Gives.PLAYERS,
    help="as `opponents`, for another player: `opponents_of(p1)` → `[p0, p2, p3]`",
)
@word(
    "opponents",
    gives=Gives.PLAYERS,
    help="the `players` who are neither `me` nor in my team: `opponents` → `[p1, p2, p3]`",
)
def _opponents(code: Code, use: Use, player: Expr | None = None) -> Collection:
    own = code.keep(players.team(code, player or code.me))
    playing = _players(code, use)
    return collections.filtered(code, playing, lambda p: build.ne(players.team(code, p), own))


@word(
    "team_of(p)",
    takes=_A_PLAYER,
    gives=Gives.PLAYERS,
    help="`p` and their partners, eliminated or not: `team_of(p1)` → `[p1]`",
)
def _team_of(code: Code, use: Use, player: Expr) -> Collection:
    own, everyone = code.keep(players.team(code, player)), players.everyone(code)
    return collections.filtered(code, everyone, lambda p: build.eq(players.team(code, p), own))


word(
    "can(action)",
    "can(p, action)",
    gives=Gives.BOOL,
    help="whether `me`, or `p`, has a legal way to take it: `can(spend(3))` → `true`, "
    "`can(p1, play)` → `false`",
)(None)


@word(
    "eliminate(p)",
    takes=_A_PLAYER,
    effects=Effect.CHANGES,
    help="takes them out of `players` and the order of play. Their cards and fields stay, and a "
    "turn under way goes on",
)
def _eliminate(code: Code, use: Use, loser: Expr) -> None:
    with code.when(load(code.machinery.in_game, loser)):
        code.store(code.machinery.in_game, 0, loser)
        code.event("eliminate", loser)


@word(
    "reverse_order()",
    effects=Effect.CHANGES,
    help="turns the direction of play round. A `next_player` that was set still stands",
)
def _reverse_order(code: Code, use: Use) -> None:
    code.store(code.machinery.direction, build.sub(0, load(code.machinery.direction)))
    code.event("reverse")


@word(
    "swap_seats(a, b)",
    takes=[Takes.PLAYER, Takes.PLAYER],
    effects=Effect.CHANGES | Effect.SEATS,
    help="two people change places. Each takes over the other's `seat` fields and zones, and keeps "
    "their `player` ones. Play goes on from where the active player now sits",
)
def _swap_seats(code: Code, use: Use, *people: Expr) -> None:
    seats = [code.keep(players.seat(code, person)) for person in people]
    for person, place in zip(people, reversed(seats), strict=True):
        code.store(code.machinery.seat, place, person)
        code.store(code.machinery.sitter, person, place)
    code.event("seats", *people)
