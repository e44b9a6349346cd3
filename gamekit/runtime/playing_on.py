"""What all code has in common that plays on from a State's cells, with bots in IR."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any

from gamekit.backends.machines import Machine
from gamekit.cells import WIDEST, Layout
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load
from gamekit.ir.calls import reachable
from gamekit.ir.frames import CHANCE
from gamekit.ir.generator import stream_key
from gamekit.ir.nodes import Block, Expr, Function, Stmt, rewrite
from gamekit.ir.simplify import simplify
from gamekit.runtime.dealing import Dealing, Undealt
from gamekit.runtime.engines import compile_for
from gamekit.runtime.interpreter import Interpreter
from gamekit.runtime.policies import RANDOM, Policies
from gamekit.runtime.resuming import Resuming, flat_frames, frame_room


class PlayingOn:
    """A subclass adds regions to `layout`, writes functions that use `play_on`, and compiles them.

    Threads may share it, and both engines give the same results for a seed. With `again` the
    waiting decision is made as the later ones are; without it, `play_on` is given its answer.
    """

    def __init__(
        self, interpreter: Interpreter, bots: Sequence[str] = (RANDOM,), *, again: bool = False
    ) -> None:
        self.program, self.framed = interpreter.program, interpreter.framed
        self.layout = layout = Layout(self.program.layout.regions)
        self.policies = Policies(self.program, layout, bots)
        self._frames = layout.add(
            "frames", [()], -WIDEST, WIDEST, frame_room(self.framed), given=True
        )
        self.resuming = Resuming(
            self.framed, layout, lambda n: build.item(load(self._frames), n), again=again
        )
        self._dealing = Dealing(self.program, layout)
        self._go_on = self.resuming.function()
        self._threads = threading.local()

    def compile(self, engine: str, *exported: Function) -> None:
        """May raise `NativeUnavailable`."""
        bodies = reachable(
            exported,
            self.framed.bodies,
            lambda f, body: simplify(rewrite(body, self._unattended), f.params),
        )
        self.compiled = compile_for(engine, self.program, self.layout, bodies, exported)

    def begin(self, code: Builder, seed: Expr) -> None:
        """Puts the position back, with other luck to come."""
        code.emit("restore")
        seed = code.keep(seed)
        self.policies.seed(code, seed, self.program.nouns.most_players)
        if self._dealing.zones:
            code.store(self._dealing.stream, build.mix(seed, stream_key("deals")))
            code.call(self._dealing.function)
        code.store(self.resuming.top, build.length(load(self._frames)))

    def play_on(self, code: Builder, answer: Operand = 0) -> None:
        """To the end of the game, or until `resuming.stop`."""
        code.call(self._go_on, answer)

    def decide(self, decision: Stmt) -> Block:
        """Code that runs the listing and assigns the answer."""
        return self.policies.answer(decision)

    def notice(self, code: Builder, event: Stmt) -> None:
        """Code for an event, if any."""

    def _unattended(self, stmt: Stmt) -> Block | None:
        code = Builder()
        if stmt.op == "decide" and stmt.args[0].high == CHANCE:
            # With manual chance a roll is a decision, whose answer is a place in its menu.
            assert stmt.target
            code.block += stmt.blocks[0]
            results = build.length(stmt.args[1])
            code.assign(stmt.target, code.chance(load(self.policies.streams), 0, results, None))
        elif stmt.op == "decide":
            return self.decide(stmt)
        elif stmt.op == "call":
            self.resuming.call(code, stmt)
        elif stmt.op == "event":
            self.notice(code, stmt)
        else:
            return None
        return code.block

    def machine(self) -> Machine:
        """This thread's own."""
        if not hasattr(self._threads, "machine"):
            self._threads.machine = self.compiled.machine()
        machine: Machine = self._threads.machine
        return machine

    def load(self, world: Sequence[Any] | Undealt) -> bool:
        """Makes it the position that `begin` puts back, unless its frames are too large."""
        cells = world.cells if isinstance(world, Undealt) else world
        frames, machine = flat_frames(cells), self.machine()
        if len(frames) > (self._frames.capacity or 0):
            return False
        machine.start_from(cells)
        if self._dealing.zones:
            self._dealing.write(machine, world if isinstance(world, Undealt) else None)
        machine.write(self._frames, [frames])
        return True
