"""A run of games with both kinds of experiment in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from gamekit.backends.machines import Machine
from gamekit.cells import WIDEST
from gamekit.ir import build
from gamekit.ir.build import Builder, load, lookup, read
from gamekit.ir.nodes import Block, Function, Stmt, Var
from gamekit.runtime.bulk import Bulk
from gamekit.runtime.detail import Plays, sightings
from gamekit.runtime.seating import seat_bots
from gamekit.runtime.strength.draws import Draws
from gamekit.runtime.strength.effects import WIN, EffectSums, holder
from gamekit.runtime.strength.replays import MOST_REPLAYS, Replays

# For all the players together and then, if the bots differ, for each bot.
ByBot = Sequence[Sequence[EffectSums]]


@dataclass(frozen=True)
class Findings:
    """Cards are in the order of `faces`, and actions in that of `Experiment.actions`."""

    drawn: ByBot
    taken: ByBot
    spaces: ByBot
    actions: ByBot
    # How often each card was dealt from the table to a player, and how often it was played.
    dealt: Sequence[int]
    played: Sequence[Sequence[int]]
    # How often each was taken from the table, other than by drawing it.
    got: Sequence[Sequence[int]]


class Experiment(Bulk):
    """It writes no rows. A game adds nothing to any effect if it, or a replay of it, faults."""

    @property
    def actions(self) -> list[str]:
        return self.replays.actions

    def _write_play(self) -> Function:
        parts = self.program, self.results, self.policies, self.players
        self.draws, self.replays = draws, replays = Draws(*parts), Replays(*parts)
        self.played = self.results.counters("cards played", draws.effects.groups * draws.faces)
        self.plays = Plays(self.results)
        code, seed = Builder(), Var(-WIDEST, WIDEST)
        code.emit("restore")
        self.plays.forget(code)
        code.store(self.decisions, 0)
        self.policies.seed(code, read(seed), self.players)
        code.emit("play", detail=self.program.main)
        code.emit("return", 0)
        once, code = Function("play once", (seed,), code.block), Builder()
        with code.range(0, load(self.request, 2)) as row:
            index = code.keep(build.add(load(self.request, 1), row))
            own_seed = code.keep(build.add(load(self.request, 0), index))
            if self.rotate:
                seat_bots(code, self.policies.seated, self.seated, index, self.program.nouns.teams)
            draws.begin(code)
            replays.begin(code, own_seed)
            code.call(once, own_seed)
            draws.finish(code)
            replays.finish(code, once, own_seed)
            draws.effects.commit(code)
            replays.effects.commit(code)
            code.increase(self.results.rows)
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _unattended(self, stmt: Stmt) -> Block | None:
        usual = super()._unattended(stmt)
        code = Builder()
        who = code.keep(stmt.args[0]) if stmt.op == "decide" else None
        code.block += [stmt] if usual is None else usual
        if who:
            self.draws.end_deal(code)
            if not self.script:
                self.replays.decided(code, stmt, who)
        elif stmt.op == "chance":
            self.draws.chanced(code, stmt)
            self.replays.chanced(code, stmt)
        elif stmt.op == "event":
            self.draws.noticed(code, stmt)
            self.replays.noticed(code, stmt)
            self._count_plays(code, stmt)
        return code.block

    def _place(self, code: Builder, turn_or_decision: Stmt) -> None:
        """Positions are of no interest here."""

    def _count_plays(self, code: Builder, event: Stmt) -> None:
        if event.detail.kind == "turn":
            self.plays.forget(code)
        if all(each.counter != "played" for each in sightings(event, self.program.nouns)):
            return
        if event.detail.kind == "follow":
            card, player = event.args
        else:
            card = event.args[1]
            player = holder(self.program, event.detail.detail, event.args[0]) or build.const(0)
        with code.when(load(self.draws.is_on)), code.when(self.plays.is_new(code, event, card)):
            face = code.keep(lookup(self.draws.face_of, card))
            for place in self.draws.effects.places(code, player, face):
                code.increase(self.played, 1, place)

    def prepare(self, machine: Machine, usual: Sequence[float], replays: bool) -> None:
        """`usual` is about how often a player of each bot wins. A script allows no replays."""
        machine.write(self.draws.usual, [round(share * WIN) for share in usual])
        machine.write(self.replays.wanted, [MOST_REPLAYS if replays and not self.script else 0])

    def read(self, machine: Machine) -> Findings:
        replays, faces = self.replays, self.draws.faces
        found = replays.effects.read(machine)
        played = list(machine.read(self.played, len(found) * faces))
        got = list(machine.read(replays.got, len(found) * replays.size))
        return Findings(
            self.draws.effects.read(machine),
            [each[replays.first_card :] for each in found],
            [each[replays.first_space : replays.first_card] for each in found],
            [each[: replays.first_space] for each in found],
            list(machine.read(self.draws.dealt, faces)),
            [played[n * faces : (n + 1) * faces] for n in range(len(found))],
            [
                got[n * replays.size : (n + 1) * replays.size][replays.first_card :]
                for n in range(len(found))
            ],
        )
