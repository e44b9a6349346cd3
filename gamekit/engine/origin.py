"""Where a game began, which with its moves is all that a save holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamekit.engine.interpreter import Cells, Interpreter
from gamekit.engine.recorder import Recorder
from gamekit.engine.save_format import FORMAT, Save
from gamekit.engine.witness import Witness

if TYPE_CHECKING:
    from gamekit.engine.game import Game


@dataclass(eq=False, slots=True)
class Origin:
    """Where a history starts, and all else that moves do not change. Copies share it."""

    game: Game
    interpreter: Interpreter
    players: int
    seed: int
    # Chance results of the setup, from a save whose generator gave others.
    forced: tuple[str, ...] | None = None
    # Set for a determinized world.
    world: Witness | None = None
    undos: int = 0
    # Final scores are public, so a world dealt from a finished game keeps them.
    scores: tuple[int, ...] | None = None

    def recorder(self) -> Recorder:
        if self.world:
            return Recorder(self.world)
        cells = self.interpreter.program.first_cells(self.players, self.seed)
        recorder = Recorder(Witness(self.game._archive(self.interpreter), cells))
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

    def save(self, witness: Witness | None) -> Save:
        """The game up to the witness. With none, the setup has yet to be played."""
        setup = witness.setup if witness else self.forced
        return {
            "gamekit_save": FORMAT,
            "rules": self.game._rules,
            "options": dict(self.game.options),
            "players": self.players,
            "seed": str(self.seed),
            "manual_chance": self.interpreter.manual_chance,
            "undos": self.undos,
            **({} if setup is None else {"setup": list(setup)}),
            "moves": [
                {"player": move.player, "action": move.key, "chance": list(move.chance)}
                for move in (witness.moves if witness else ())
            ],
        }

    def reproduction(self, witness: Witness | None, failed: list[tuple[int | None, str]]) -> Save:
        """A save that ends with the move that went wrong. With no witness, the setup did."""
        save = self.save(witness)
        save["moves"] += [{"player": player, "action": key} for player, key in failed]
        if self.world:
            # A bot can catch this, so it must hold nothing of the true game.
            return {"determinized": True, "seed": save["seed"], "moves": save["moves"]}
        return save
