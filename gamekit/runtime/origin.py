"""Where a game began, which with its moves is all that a save holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gamekit.model.names import Names
from gamekit.runtime.bounds import UNBOUNDED, Bounds
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.interpreter import Cells, Interpreter
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.save_format import FORMAT, Save
from gamekit.runtime.trace import Trace


@dataclass(eq=False, slots=True)
class Origin:
    """Where a history starts, and all else that moves do not change. Copies share it."""

    # The Game, kept only for `State.game` to give back.
    game: Any
    compiled: CompiledGame
    interpreter: Interpreter
    players: int
    seed: int
    names: Names
    # Chance results of the setup, from a save whose generator gave others.
    forced: tuple[str, ...] | None = None
    # Set for a determinized world.
    world: Trace | None = None
    undos: int = 0
    bounds: Bounds = UNBOUNDED
    # A copy of the trace's, so that a move need not be traced to learn that nobody has.
    resigned: tuple[int, ...] = ()
    # Final scores are public, so a world dealt from a finished game keeps them.
    scores: tuple[int, ...] | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self.resigned) or any(self.bounds)

    def recorder(self) -> Recorder:
        if self.world:
            return Recorder(self.world)
        cells = self.interpreter.program.first_cells(self.players, self.seed)
        recorder = Recorder(Trace(self.compiled.trace_context(self.interpreter), cells))
        recorder.start(self.forced)
        return recorder

    def cells(self) -> Cells:
        if self.world:
            return self.world.cells.copy()
        if self.forced is not None:
            return self.recorder().cells
        cells = self.interpreter.program.first_cells(self.players, self.seed)
        self.interpreter.plain.start(cells)
        return cells

    def save(self, trace: Trace | None) -> Save:
        """The game up to the trace. With none, the setup has yet to be played."""
        setup = trace.setup if trace else self.forced
        return {
            "gamekit_save": FORMAT,
            "rules": self.compiled.rules,
            "options": self.compiled.options(),
            "players": self.players,
            **({"names": list(self.names.given)} if self.names.given else {}),
            **({"given": self.compiled.given} if self.compiled.given else {}),
            "seed": str(self.seed),
            "manual_chance": self.interpreter.manual_chance,
            "undos": self.undos,
            **self.bounds.given(),
            **({} if setup is None else {"setup": list(setup)}),
            "moves": [
                {"player": move.player, "action": move.key, "chance": list(move.chance)}
                for move in (trace.moves if trace else ())
            ],
        }

    def reproduction(self, trace: Trace | None, failed: list[tuple[int | None, str]]) -> Save:
        """A save that ends with the move that went wrong. With no trace, the setup did."""
        save = self.save(trace)
        save["moves"] += [{"player": player, "action": key} for player, key in failed]
        if self.world:
            # A bot can catch this, so it must hold nothing of the true game.
            return {"determinized": True, "seed": save["seed"], "moves": save["moves"]}
        return save
