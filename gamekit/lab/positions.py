"""Plays on from a position: who is winning, and what is each move worth?

Games are played in samples. A sample is one guess at what a player cannot see, or else the truth,
and every move is tried in it with the same luck. Intervals come from how the samples differ.
"""

from __future__ import annotations

import json
import math
import random
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gamekit.errors import GamekitError, RuleError
from gamekit.lab.chunks import Brake, Chunk, Job, play_out
from gamekit.lab.estimates import RISK, Json, Moments
from gamekit.lab.plans import DEFAULT_GAMES, Plan, make_plan
from gamekit.lab.tallies import Tally
from gamekit.lab.whole_moves import Move, whole_moves
from gamekit.lab.workers import Progress, Workers
from gamekit.runtime.interface import (
    WIN,
    Chances,
    RulesFault,
    State,
    cells_of,
    compiled,
    game_seed,
    interpreter_of,
    positions,
    restore,
    scenes_of,
    settle_seed,
)

if TYPE_CHECKING:
    from gamekit.lab.plans import Bots

_RESIGNED = "A bot plays on for whoever has resigned, as if they had not."


@dataclass(frozen=True, kw_only=True)
class PositionJob(Job):
    """A chunk's `games` are samples, and its sums are a list with each sample's wins."""

    state: State
    # Whose knowledge the samples are drawn from. None for the truth.
    viewer: int | None
    # The bots play on by themselves first, and then after each of these.
    moves: tuple[Move, ...]
    games: int

    @property
    def is_native(self) -> bool:
        return self.viewer is None and super().is_native

    @property
    def largest_chunk(self) -> int:
        return 16

    def play(self, first: int, games: int, brake: Brake) -> Chunk:
        (plan,), tally = self.plans, Tally()
        chunk = Chunk(games, [tally], {"wins": []})
        sample = self._stepped if plan.python_bots else self._compiled
        with chunk.timed():
            for index in range(first, first + games):
                try:
                    chunk.sums["wins"].append(sample(game_seed(plan.seed, index), brake))
                except RuleError as error:
                    tally.add_fault(error.diagnostic, index)
                except RulesFault as error:
                    tally.add_fault(error.fault.diagnostic(), index)
        return chunk

    def _compiled(self, seed: int, brake: Brake) -> list[list[int]]:
        (plan,), state, interpreter = self.plans, self.state, interpreter_of(self.state)
        chances = compiled(state.game).once(
            (Chances, interpreter, plan.bots, plan.engine),
            lambda: Chances(interpreter, plan.bots, plan.engine),
        )
        world = state if self.viewer is None else state.determinize(self.viewer, seed=seed)
        if not chances.load(cells_of(world)):
            raise GamekitError("the rules are waiting with too many long lists to play on from")
        found = [chances.run(self.games, seed)]
        for move in self.moves:
            brake.check()
            found.append(chances.run(self.games, seed, move.player, [x.id for x in move.steps]))
        return found

    def _stepped(self, seed: int, brake: Brake) -> list[list[int]]:
        (plan,), found = self.plans, []
        if self.viewer is None:
            # A save holds the luck so far, and its seed gives only what is still to come.
            save = json.loads(self.state.save()) | {"seed": str(seed)}
            save.pop("check", None)
            world = restore(json.dumps(save), game=self.state.game)
        else:
            world = self.state.determinize(self.viewer, seed=seed)
        for first in (None, *self.moves):
            state, luck = world.copy(), random.Random(seed)
            if first:
                for step in first.steps:
                    state.apply(step.key, player=first.player)
            seated = plan.created(plan.bots, seed)
            while not state.is_over:
                if outcomes := state.chance_outcomes():
                    results, odds = zip(*outcomes, strict=True)
                    state.apply(luck.choices(results, odds)[0])
                play_out(state, seated, seed, brake)
            found.append(_wins(state))
        return found


def _wins(state: State) -> list[int]:
    team = compiled(state.game).program.nouns.team
    sides = len({team(player) for player in state.winners})
    return [WIN // sides if n in state.winners else 0 for n in range(state.num_players)]


def _play_on(
    plan: Plan,
    state: State,
    viewer: int | None,
    moves: Sequence[Move],
    games: int,
    workers: Workers,
) -> tuple[list[list[list[int]]], int, Json]:
    """The samples' wins, what a sample holds if every game is won, and how the run went."""
    each, count = _samples(plan, games)
    job = PositionJob((plan,), state=state, viewer=viewer, moves=tuple(moves), games=each)
    outcome = workers.run(job, count)
    faults = outcome.tallies[0].faults.values()
    run = {
        "games": len(outcome.sums.get("wins", ())) * each,
        "faulted": sum(fault.count for fault in faults) * each,
        "faults": [x.diagnostic.to_json() | {"text": str(x.diagnostic)} for x in faults],
        "notes": [*plan.notes, *outcome.notes, *[_RESIGNED] * bool(state.view(None)["resigned"])],
    }
    return outcome.sums.get("wins", []), each * WIN, run


def _samples(plan: Plan, games: int) -> tuple[int, int]:
    """The games in each, and how many there are. A guess is slow to make, so it serves several."""
    each = 1 if plan.python_bots else max(1, math.isqrt(games) // 5)
    return each, -(-games // each)


def _chances(state: State, samples: Sequence[Any], scale: int) -> list[Json]:
    if state.is_over:
        return [dict.fromkeys(("share", "low", "high"), won / WIN) for won in _wins(state)]
    players = range(state.num_players)
    return [Moments.of([each[0][n] for each in samples]).share(scale) for n in players]


def _about(plan: Plan, state: State, viewer: int | None) -> Json:
    looks = scenes_of(state).looks["players"][: plan.players]
    return {
        "name": state.game.name,
        "players": plan.players,
        "sides": plan.sides,
        "names": [each["name"] for each in looks],
        "colours": [each["colour"] for each in looks],
        "bots": list(plan.bots),
        "seed": str(plan.seed),
        "as": viewer,
    }


def play_on_from(
    state: State,
    games: int = DEFAULT_GAMES,
    *,
    viewer: int | None = None,
    bots: Bots = "random",
    seed: int | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Json:
    """Returns the data that `gamekit simulate --from --json` prints.

    `bots` keep their seats. A viewer is given only their own moves: another's would be a guess.
    """
    plan = make_plan(state.game, state.num_players, bots, settle_seed(seed), engine, detail=False)
    mover = state.to_move if viewer is None else viewer if viewer in state.waiting_for else None
    moves = [] if mover is None else list(whole_moves(state, mover))
    samples: list[Any] = []
    scale, run = WIN, {"games": 0, "faulted": 0, "faults": [], "notes": []}
    with Workers(jobs, executor, progress) as workers:
        if not state.is_over:
            samples, scale, run = _play_on(plan, state, viewer, moves, games, workers)
    return {
        **_about(plan, state, viewer),
        **run,
        "partial": workers.stopped,
        "turn": state.turn,
        "is_over": state.is_over,
        "to_move": mover,
        "chances": _chances(state, samples, scale),
        "moves": _moves(moves, samples, scale) if samples else [],
    }


def _moves(moves: Sequence[Move], samples: Sequence[Any], scale: int) -> list[Json]:
    """The best first. Each is set beside it sample by sample, which cancels the luck they share."""
    wins = [[each[n][move.player] for each in samples] for n, move in enumerate(moves, 1)]
    order, rows = sorted(range(len(moves)), key=lambda n: -sum(wins[n])), []
    for n in order:
        gap = Moments.of([best - own for best, own in zip(wins[order[0]], wins[n], strict=True)])
        margin = gap.margin(RISK / max(1, len(moves) - 1))
        is_worse = margin is not None and gap.total / gap.count > margin
        verdict = "best" if n == order[0] else "worse" if is_worse else "as good"
        rows.append(
            {
                "move": moves[n].key,
                "label": moves[n].label,
                "is_whole": moves[n].is_whole,
                **Moments.of(wins[n]).share(scale),
                "verdict": verdict,
            }
        )
    return rows


def chances_through(
    state: State,
    games: int,
    *,
    viewer: int | None = None,
    bots: Bots = "random",
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Json:
    """Returns the data that `gamekit replay --chances --json` prints."""
    plan = make_plan(state.game, state.num_players, bots, settle_seed(seed), "auto", detail=False)
    every, steps, runs = list(positions(state)), list[Json](), list[Json]()
    with Workers(jobs, executor, progress) as workers:
        workers.expected = _samples(plan, games)[1] * len(every)
        for move, (player, key, position) in enumerate(every):
            samples: list[Any] = []
            scale = WIN
            if not position.is_over:
                samples, scale, run = _play_on(plan, position, viewer, (), games, workers)
                runs.append(run)
            if workers.stopped:
                break
            label = _label(every[move - 1][2], player, key, viewer) if move else None
            chances = _chances(position, samples, scale)
            steps.append(
                {
                    "move": move,
                    "turn": position.turn,
                    "player": player,
                    "label": label,
                    "chances": chances,
                }
            )
    return {
        **_about(plan, state, viewer),
        "games": games,
        "partial": workers.stopped,
        "faulted": sum(run["faulted"] for run in runs),
        "faults": list({x["text"]: x for run in runs for x in run["faults"]}.values()),
        "notes": list(dict.fromkeys(note for run in runs for note in run["notes"])),
        "positions": steps,
    }


def _label(before: State, player: int | None, key: str | None, viewer: int | None) -> str | None:
    """None for another player's move, which may be a secret from the viewer."""
    if viewer is not None and player != viewer:
        return None
    return next((str(each) for each in before.legal_actions(player) if each.key == key), key)
