"""How a game ends, and who has then won."""

from __future__ import annotations

from dataclasses import dataclass

from gamekit.cells import Region
from gamekit.check.names import unknown
from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.calls import region_written, regions_read
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, rewrite
from gamekit.lang import collections, library, players
from gamekit.lang.context import Code, Compiler
from gamekit.lang.parser import Node, parse_formula
from gamekit.lang.values import Collection, Local, Scalar
from gamekit.model.nouns import phrase
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake

_OWN_ENDS = ("turn_limit", "nobody_left")


@dataclass(eq=False)
class Ending:
    name: Text
    index: int
    entry: Map


class Endings:
    def __init__(self, game: Compiler, section: Map) -> None:
        self.game = game
        self.named = {
            str(name): Ending(section.key(name), n, entry or Map())
            for n, (name, entry) in enumerate(section.items(), len(_OWN_ENDS))
        }
        for name in self.named.keys() & {*_OWN_ENDS, "turn"}:
            what = "`end turn` stops a turn" if name == "turn" else f"`{name}` is a built-in end"
            message = f"{what}, so an end of yours cannot have this name"
            game.report.add(Mistake("reserved-name", message, section.key(name)))
        for entry in (each.entry for each in self.named.values()):
            if "winners" in entry and not entry["winners"]:
                help = "write `winners: none` for a draw, or leave it out for the highest score"
                game.report.add(Mistake("empty", "`winners` is empty", entry.key("winners"), help))
        self.names = [*_OWN_ENDS, *self.named]
        self.labels = [phrase(name) for name in _OWN_ENDS] + [
            str(each.entry.get("name", phrase(each.name))) for each in self.named.values()
        ]
        self.watched = [each for each in self.named.values() if each.entry.get("when")]

    def _as_player(self, code: Code, me: Expr, ending: Ending) -> None:
        code.locals["me"] = Local(Scalar(self.game.nouns.player, me))
        code.place = Place.of(ending.name)

    def function(self, ending: Ending) -> Function:
        def write(code: Code, me: Expr) -> None:
            self._as_player(code, me, ending)
            with self.game.report.carrying_on():
                with code.reading(code.place, "the `winners` of an end"):
                    winners = self._winners(code, ending)
                winners.each(lambda winner: self._crown(code, winner.expr))
            self.record(code, ending.index)

        return self.game.helper(ending, [(0, self.game.nouns.most_players - 1)], write)

    def _winners(self, code: Code, ending: Ending) -> Collection:
        player = self.game.nouns.player
        if ending.entry.get("winners"):
            node = parse_formula(Place.of(ending.entry["winners"]))
            value = code.value(node)
            if isinstance(value, Collection):
                return collections.snapshot(code, code.collection(node, player, value))
            winner = code.keep(code.typed(node, player, value))
            return collections.single(player, winner)
        if "score" not in self.game.rules.named:
            return collections.span(code, player, 0, 0)
        here = Node("name", code.place)
        return library.leaders(
            code,
            players.still_playing(code, players.everyone(code)),
            lambda p: code.number(here, self.game.rules.score(code, p.expr, here.place)),
        )

    def _crown(self, code: Code, winner: Expr) -> None:
        with code.when(build.le(0, winner)):
            if not self.game.nouns.teams:
                code.store(code.machinery.won, 1, winner)
                return
            with code.range(0, load(code.machinery.player_count)) as other:
                together = build.eq(players.team(code, other), players.team(code, winner))
                with code.when(together):
                    code.store(code.machinery.won, 1, other)

    def record(self, code: Code, index: int) -> None:
        code.store(code.machinery.end, index)
        code.event("end", index)

    def finish(self, code: Code, name: Place) -> None:
        if name.source not in self.named:
            raise unknown("end", name, [*self.named, "turn"], show=True)
        self.game.names.used.add(self.named[name.source])
        code.call(self.function(self.named[name.source]), code.me)
        code.emit("halt")

    def check(self, code: Code) -> None:
        """Ends the game if the `when` of an end has come true."""
        machinery = self.game.machinery

        def write(code: Code) -> None:
            code.store(machinery.changed, 0)
            me = code.keep(load(machinery.active))
            for ending in self.watched:
                with code.when(code.call(self._condition(ending), me, low=0, high=1)):
                    code.call(self.function(ending), me)
                    code.emit("halt")

        if self.watched:
            with code.when(load(machinery.changed)):
                code.call(self.game.helper("check the ends", [], write))

    def _condition(self, ending: Ending) -> Function:
        def write(code: Code, me: Expr) -> Expr | None:
            self._as_player(code, me, ending)
            with self.game.report.carrying_on(), code.reading(code.place, "the `when` of an end"):
                return code.truth(parse_formula(Place.of(ending.entry["when"])))
            return None

        bounds = [(0, self.game.nouns.most_players - 1)]
        return self.game.helper(("when", ending), bounds, write)

    def regions_tested(self) -> set[Region]:
        return {each for end in self.watched for each in regions_read(self._condition(end))}

    def watch(self, bodies: Bodies) -> Bodies:
        """Has the conditions checked again only after a change to something that they read."""
        if not self.watched:
            return bodies
        machinery = self.game.machinery
        watched = self.regions_tested() - set(machinery.passed) | {machinery.active}

        def change(stmt: Stmt) -> Block | None:
            if region_written(stmt) not in watched:
                return None
            code = Builder()
            code.store(machinery.changed, 1)
            return [stmt, *code.block]

        return {function: rewrite(body, change) for function, body in bodies.items()}
