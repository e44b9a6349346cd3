"""Plays on from a State at random, on either engine."""

from gamekit.ir import build
from gamekit.ir.build import Builder, load
from gamekit.ir.nodes import Function
from gamekit.runtime.playing_on import PlayingOn
from gamekit.runtime.resuming import score_now


class Playouts(PlayingOn):
    def __init__(self, interpreter, engine):
        super().__init__(interpreter, again=True)
        machinery, most, code = self.program.machinery, self.program.nouns.most_players, Builder()
        self.games = self.layout.add("games", [0], given=True)
        self.totals = [self.layout.add(name, [0] * most, given=True) for name in ("wins", "scores")]
        with code.range(0, load(self.games)) as game:
            self.begin(code, build.mix(1, game))
            self.play_on(code)
            with code.range(0, load(machinery.player_count)) as player:
                code.increase(self.totals[0], load(machinery.won, player), player)
                if self.program.score:
                    code.increase(self.totals[1], score_now(code, self.program, player), player)
        code.emit("return", 0)
        self.play = Function("play", body=code.block)
        self.compile(engine, self.play)

    def means(self, state, games, world=None):
        """Each player's share of games won, and their mean score."""
        machine = self.machine()
        assert self.load(world or state._cells)
        machine.write(self.games, [games])
        for region in self.totals:
            machine.write(region, region.initial)
        machine.run(self.play)
        return tuple([n / games for n in machine.read(r, state.num_players)] for r in self.totals)
