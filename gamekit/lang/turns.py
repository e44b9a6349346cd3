"""The turn engine: setup, then turns until the game ends."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import const, load, read
from gamekit.ir.nodes import Expr, Function
from gamekit.lang import players
from gamekit.lang.context import Code, Compiler
from gamekit.model.nouns import NONE
from gamekit.model.program import NOBODY_LEFT, TURN_LIMIT


def write_main(game: Compiler) -> Function:
    machinery, main = game.machinery, Function("main", place=game.rules.named["turn"].place)
    code = Code(game, main.body)
    code.place = main.place
    _clear_absent(code)
    _run(code, "setup", const(0))
    game.endings.check(code)
    player = code.variable(players.upcoming(code, first_turn=True), 0, game.nouns.most_players - 1)
    with code.loop(game.nouns.turn_limit):
        _end_if(code, build.not_(load(machinery.in_game, read(player))), NOBODY_LEFT)
        turn = code.keep(load(machinery.turn))
        _end_if(code, build.le(game.nouns.turn_limit, turn), TURN_LIMIT)
        me = code.keep(read(player))
        code.store(machinery.turn, build.add(turn, 1))
        code.store(machinery.active, me)
        code.store(machinery.next, NONE)
        code.event("turn", me)
        _run(code, "turn", me)
        _run(code, "turn_end", me)
        game.endings.check(code)
        round_end = game.rules.named["round_end"]
        if game.counts_rounds or round_end.lines or round_end.usual:
            _count_rounds(code, me)
        code.assign(player, players.upcoming(code, me, first_turn=False))
    players.settle_seatings(game, main)
    return main


def _clear_absent(code: Code) -> None:
    """A field that starts as `p3` starts as none if three are playing."""
    for field in code.nouns.fields:
        region = field.region
        last = players.if_playing(code, field.type, const(max(region.initial, default=0)))
        if last.op != "const":
            with code.range(0, len(region.initial)) as index:
                code.store(region, players.if_playing(code, field.type, load(region, index)), index)


def _run(code: Code, phase: str, me: Expr) -> None:
    rule = code.game.rules.named[phase]
    if rule.lines:
        code.event("call", detail=rule)
    code.emit("guard", me, detail=code.game.rules.instance(rule).function)
    code.event("phase done")


def _end_if(code: Code, test: Expr, ending: int) -> None:
    with code.when(test):
        code.game.endings.record(code, ending)
        code.emit("halt")


def _count_rounds(code: Code, me: Expr) -> None:
    """A round ends when play would pass to someone who has played in it. Extra turns do not."""
    machinery = code.machinery
    code.store(machinery.played, 1, me)
    following = players.upcoming(code, me, first_turn=False)
    passes_on = build.or_(build.ne(following, me), build.eq(players.after(code, me), me))
    with code.when(build.and_(load(machinery.played, following), passes_on)):
        _run(code, "round_end", me)
        code.game.endings.check(code)
        code.increase(machinery.round)
        # Or `round_number > 20` would let one player begin a turn more than the rest.
        if machinery.round in code.game.endings.regions_tested():
            code.game.endings.check(code)
        with code.range(0, code.nouns.most_players) as player:
            code.store(machinery.played, 0, player)
