"""How a game ends, and who has then won."""

from __future__ import annotations

from gamekit.cells import Region
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.calls import region_written, regions_read
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, rewrite
from gamekit.lower import players, story
from gamekit.lower.context import Code, Lowering, lowers
from gamekit.lower.rules import OWNER_OF_RESULT
from gamekit.model import code as checked
from gamekit.model.checked import BUILT_IN_ENDS


def record(code: Code, name: str) -> None:
    names = code.game.once("ends", lambda: [*BUILT_IN_ENDS, *code.game.checked.ends])
    code.store(code.machinery.end, names.index(name))
    code.event("end", names.index(name))


def ending(game: Lowering, name: str) -> Function:
    end = game.checked.ends[name]

    def write(code: Code, me: Expr) -> None:
        code.me, code.place = me, end.place
        if end.winners and end.winners.shape.several:
            code.collection(end.winners).each(lambda winner: _crown(code, winner))
        elif end.winners:
            _crown(code, code.kept(end.winners))
        with story.of(code, end, "end", me, {}):
            record(code, name)

    return game.helper(("end", name), [game.players], write)


def _crown(code: Code, winner: Expr) -> None:
    with code.when(build.le(0, winner)):
        if not code.nouns.teams:
            code.store(code.machinery.won, 1, winner)
            return
        with (
            code.range(0, load(code.machinery.player_count)) as other,
            code.when(build.eq(players.team(code, other), players.team(code, winner))),
        ):
            code.store(code.machinery.won, 1, other)


@lowers(checked.EndGame)
def _end(code: Code, node: checked.EndGame) -> None:
    code.call(ending(code.game, node.end), code.me)
    code.emit("halt")


def _conditions(game: Lowering) -> dict[str, Function]:
    def condition(name: str, when: checked.Expr) -> Function:
        def write(code: Code, me: Expr) -> Expr:
            code.me, code.place = me, game.checked.ends[name].place
            return code.scalar(when)

        return game.helper(("when", name), [game.players], write)

    return {name: condition(name, end.when) for name, end in game.checked.ends.items() if end.when}


def check(code: Code) -> None:
    """Ends the game if the `when` of an end has come true."""
    game, machinery = code.game, code.machinery

    def write(code: Code) -> None:
        code.store(machinery.changed, 0)
        me = code.keep(load(machinery.active))
        for name, condition in _conditions(game).items():
            with code.when(code.call(condition, me, low=0, high=1)):
                code.call(ending(game, name), me)
                code.emit("halt")

    if any(end.when for end in game.checked.ends.values()):
        with code.when(load(machinery.changed)):
            code.call(game.helper("check the ends", [], write))


def regions_tested(game: Lowering) -> set[Region]:
    read = {each for condition in _conditions(game).values() for each in regions_read(condition)}
    return {each for each in read - {*game.machinery.passed} if each.name != OWNER_OF_RESULT}


def watching(game: Lowering, bodies: Bodies) -> Bodies:
    """Has the conditions checked again only after a change to something that they read."""
    if not _conditions(game):
        return bodies
    watched = regions_tested(game) | {game.machinery.active}

    def change(stmt: Stmt) -> Block | None:
        if region_written(stmt) not in watched:
            return None
        code = Builder()
        code.store(game.machinery.changed, 1)
        return [stmt, *code.block]

    return {function: rewrite(body, change) for function, body in bodies.items()}
