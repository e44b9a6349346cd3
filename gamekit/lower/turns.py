"""The turn engine: setup, then turns until the game ends."""

from __future__ import annotations

from gamekit.ir import build
from gamekit.ir.build import const, load, read
from gamekit.ir.nodes import Expr, Function
from gamekit.lower import ends, pieces, players, rules, waiting, zones
from gamekit.lower.context import Code, Lowering
from gamekit.model.nouns import NONE


def write_main(game: Lowering) -> Function:
    machinery, main = game.machinery, Function("main", place=game.checked.place)
    code = Code(game, main.body, place=main.place)
    _clear_absent(code)
    zones.show_first_tops(code)
    pieces.count_at_the_start(code)
    _run(code, "setup", const(0))
    ends.check(code)
    _run_resignations(code)
    player = code.variable(players.upcoming(code, first_turn=True), *game.players)
    with code.loop(game.nouns.turn_limit):
        _end_if(code, build.not_(players.is_playing(code, read(player))), "nobody_left")
        turn = code.keep(load(machinery.turn))
        _end_if(code, build.le(game.nouns.turn_limit, turn), "turn_limit")
        me = code.keep(read(player))
        code.store(machinery.turn, build.add(turn, 1))
        code.store(machinery.active, me)
        code.store(machinery.next, NONE)
        code.event("turn", me)
        for more in game.at_each_turn:
            more(code, me)
        _run(code, "turn", me)
        _run(code, "turn_end", me)
        ends.check(code)
        _run_resignations(code)
        if game.counts_rounds or game.checked.rules[game.checked.phases["round_end"]].body:
            _count_rounds(code, me)
        code.assign(player, players.upcoming(code, me, first_turn=False))
    return main


def _clear_absent(code: Code) -> None:
    """A field that starts as `p3` starts as none if three are playing."""
    for field in code.nouns.fields:
        region = field.region
        if region.capacity is not None:
            continue
        last = players.if_playing(code, field.type, const(max(region.initial, default=0)))
        if last.op != "const":
            with code.range(0, len(region.initial)) as index:
                code.store(region, players.if_playing(code, field.type, load(region, index)), index)


def _run(code: Code, phase: str, me: Expr) -> None:
    rule = code.game.checked.phases[phase]
    with rules.announced(code, rule, me, {}):
        code.emit("guard", me, detail=rules.function(code.game, rule))
    code.event("phase done")
    # `end turn` may have cut an any-time action short.
    waiting.forget_interruptions(code)


def _run_resignations(code: Code) -> None:
    """Between turns, where no rule is waiting with a menu or a name that this could spoil."""
    machinery = code.machinery
    if "resignation" not in code.game.checked.phases:
        return
    if not machinery.resigning:
        nobody = [0] * code.nouns.most_players
        machinery.resigning = code.game.layout.add("resigning", nobody, 0, 1, given=True)
    with (
        code.range(0, load(machinery.player_count)) as player,
        code.when(load(machinery.resigning, player)),
    ):
        code.store(machinery.resigning, 0, player)
        _run(code, "resignation", player)
        ends.check(code)


def _end_if(code: Code, test: Expr, name: str) -> None:
    with code.when(test):
        ends.record(code, name)
        code.emit("halt")


def _count_rounds(code: Code, me: Expr) -> None:
    """A round ends when play would pass to someone who has played in it. Extra turns do not."""
    machinery = code.machinery
    code.store(machinery.played, 1, me)
    following = players.upcoming(code, me, first_turn=False)
    passes_on = build.or_(build.ne(following, me), build.eq(players.after(code, me), me))
    with code.when(build.and_(load(machinery.played, following), passes_on)):
        _run(code, "round_end", me)
        ends.check(code)
        _run_resignations(code)
        code.increase(machinery.round)
        # Or `round_number > 20` would let one player begin a turn more than the rest.
        if machinery.round in ends.regions_tested(code.game):
            ends.check(code)
        with code.range(0, code.nouns.most_players) as player:
            code.store(machinery.played, 0, player)
