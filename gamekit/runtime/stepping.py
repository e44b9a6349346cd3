"""Many games on the native engine, each of which can wait at a decision and go on later.

One game at a time is in play. The others lie in slots, each with a stack of frames of its own.
"""

from __future__ import annotations

from collections.abc import Sequence

from gamekit.cells import Layout, Table, zeros
from gamekit.ir import build
from gamekit.ir.build import Builder, load, read
from gamekit.ir.calls import reachable
from gamekit.ir.frames import add_frames
from gamekit.ir.nodes import Block, Expr, Function, Stmt, rewrite
from gamekit.ir.optimise import constant_regions, optimise
from gamekit.ir.simplify import simplify
from gamekit.model.program import Fault, Program, Site
from gamekit.runtime.engines import compile_for
from gamekit.runtime.policies import RANDOM, Policies
from gamekit.runtime.resuming import Resuming, frame_room

# An event of this module's own: (player, id), just after a decision.
ANSWERED = Site("answered")
_ALL_FRAME_WORDS, _FEWEST_FRAME_WORDS = 2**24, 2**10
_NO_ROOM = Fault(
    "too-big",
    "the waiting rules hold more than a batch of this size has room for",
    None,
    "use a smaller batch, or the `python` engine",
)


class Stepping:
    """A subclass adds its regions to `layout`, writes functions, and compiles them.

    The regions that are added before `end_kept` go with each game. With `bots`, those make the
    decisions of all but `learner`, by `policies.seated`.
    """

    def __init__(self, program: Program, players: int, size: int, bots: Sequence[str]) -> None:
        self.program, self.players, self.size, self.has_bots = program, players, size, bool(bots)
        constants = constant_regions(program.bodies, program.layout.regions)
        constants[program.machinery.player_count] = Table([players])
        bodies = {f: rewrite(body, _with_answered) for f, body in program.bodies.items()}
        roots = [program.main, *program.readers()]
        self.framed = add_frames(optimise(bodies, roots, constants, program.machinery.stop))
        self.layout = Layout(program.layout.regions)
        self.policies = Policies(program, self.layout, bots or [RANDOM])
        self.learner = self.layout.add("learner", [0], 0, players - 1, given=True)
        self.resuming = Resuming(self.framed, self.layout, self._word)
        # Rules that call themselves could in theory hold far more than any game does.
        needed = frame_room(self.framed)
        self._room = min(needed, max(_FEWEST_FRAME_WORDS, _ALL_FRAME_WORDS // size))
        self._may_overflow = self._room < needed or needed == Resuming.MOST_WORDS

    def end_kept(self) -> None:
        self._kept = self.layout.regions[len(self.program.layout.regions) :]
        # The game that is in play.
        self.game = self.layout.add("game", [0], 0, self.size, given=True)
        saved = [var for point in self.framed.points for var in point.saved]
        low = min([0, *(var.low for var in saved)])
        high = max([len(self.framed.points), *(max(var.high, var.capacity or 0) for var in saved)])
        self._stacks = self.layout.add(
            "frames", zeros(self._room * self.size), low, high, given=True
        )
        self._go_on = self.resuming.function()

    def _base(self) -> Expr:
        return build.mul(load(self.game), self._room)

    def _word(self, n: Expr) -> Expr:
        return load(self._stacks, build.add(self._base(), n))

    def compile(self, *exported: Function) -> None:
        """May raise `NativeUnavailable`. Slot 0 is where a game starts from."""
        bodies = reachable(
            exported,
            self.framed.bodies,
            lambda f, body: simplify(rewrite(body, self._stepped), f.params),
        )
        self.compiled = compile_for(
            "native", self.program, self.layout, bodies, exported, self._kept, self.size + 1
        )

    # --- For the subclass's functions

    def start(self, code: Builder, seed: Expr) -> None:
        """After a `restore` of slot 0."""
        self.policies.seed(code, seed, self.players if self.has_bots else 0)
        code.call(self.program.main)

    def go_on(self, code: Builder, answer: Expr) -> None:
        code.emit("restore", build.add(load(self.game), 1))
        code.call(self._go_on, answer)

    def put_by(self, code: Builder) -> None:
        code.emit("save", build.add(load(self.game), 1))

    @property
    def is_waiting(self) -> Expr:
        """After `start` or `go_on`. If it is not, the game is over."""
        return load(self.resuming.stopped)

    # --- For the subclass to fill in

    def before_listing(self, code: Builder) -> None:
        pass

    def waits(self, code: Builder, player: Expr, menu: Expr) -> None:
        pass

    def notice(self, code: Builder, event: Stmt) -> None:
        pass

    def _stepped(self, stmt: Stmt) -> Block | None:
        code = Builder()
        if stmt.op == "decide":
            self._decide(code, stmt)
        elif stmt.op == "event":
            self.notice(code, stmt)
        elif stmt.op == "call" and stmt.point is not None:
            # The frame must lie under the callee's, so it is pushed in case the callee waits.
            top = code.keep(load(self.resuming.top))
            self._push(code, stmt)
            self.resuming.call(code, stmt)
            code.store(self.resuming.top, top)
        else:
            return None
        return code.block

    def _push(self, code: Builder, stmt: Stmt) -> None:
        if self._may_overflow:
            top = build.add(load(self.resuming.top), 1 + len(stmt.saved))
            for items in (each for each in stmt.saved if each.capacity is not None):
                top = build.add(top, build.length(items))
            with code.when(build.lt(self._room, top)):
                code.emit("fault", detail=_NO_ROOM)
        self.resuming.push(code, stmt, self._stacks, self._base())

    def _decide(self, code: Builder, decision: Stmt) -> None:
        self.before_listing(code)
        code.block += decision.blocks[0]
        player, menu = code.keep(decision.args[0]), decision.args[1]
        is_learner = build.eq(player, load(self.learner)) if self.has_bots else build.const(1)
        with code.when(build.and_(is_learner, build.lt(0, build.length(menu)))):
            self._push(code, decision)
            self.waits(code, player, menu)
            self.resuming.stop(code)
        if self.has_bots:
            code.block += self.policies.answer(decision.changed(decision.args, ([],)))
        elif decision.target:
            code.assign(decision.target, -1)


def _with_answered(stmt: Stmt) -> Block | None:
    if stmt.op != "decide" or not stmt.target:
        return None
    code = Builder()
    code.block.append(stmt)
    with code.when(build.le(0, read(stmt.target))):
        code.emit("event", stmt.args[0], read(stmt.target, 0), detail=ANSWERED)
    return code.block
