"""How often a bot beats another, with the seats rotated.

    python benchmarks/bot_strength.py                  # the three figures that `search` must reach
    python benchmarks/bot_strength.py hearts --bot greedy --games 400

With no spec named, it exits 1 if a figure is missed.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import gamekit
from gamekit import bots

# For each game, the least share of games won and the greatest share lost.
TARGETS = {"free_parking": (0.90, 1.0), "connect_four": (0.95, 1.0), "tic_tac_toe": (0.0, 0.0)}

load = cache(gamekit.load)


class Result(NamedTuple):
    won: bool
    lost: bool
    # For each move in which the bot had a choice.
    seconds: list[float]


def play(spec: str, bot: str, rival: str, seed: int) -> Result:
    game = load(spec)
    state = game.start(seed=seed)
    me, seconds = seed % state.num_players, []
    table = [
        bots.create(bot if player == me else rival, game, player=player, seed=seed)
        for player in range(state.num_players)
    ]
    while not state.is_over:
        started = time.perf_counter()
        action = bots.decide(table[state.to_move], state)
        if state.to_move == me and len(state.legal_actions()) > 1:
            seconds.append(time.perf_counter() - started)
        state.apply(action)
    won = me in state.winners
    return Result(won, bool(state.winners) and not won, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("specs", nargs="*")
    parser.add_argument("--bot", default="search:0.1s")
    parser.add_argument("--rival", default="random")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes; give each a core")
    args = parser.parse_args()

    print("| Game | Bot | Against | Games | Won | Lost | Mean move | 99th percentile |")
    print("|---|---|---|---|---|---|---|---|")
    missed = []
    for spec in args.specs or TARGETS:
        with ProcessPoolExecutor(args.jobs) as pool:
            seeds = range(args.seed, args.seed + args.games)
            results = list(pool.map(partial(play, spec, args.bot, args.rival), seeds))
        won, lost = sum(each.won for each in results), sum(each.lost for each in results)
        seconds = sorted(move for each in results for move in each.seconds) or [0.0]
        times = statistics.mean(seconds), seconds[len(seconds) * 99 // 100]
        row = [spec, args.bot, args.rival, args.games, won, lost]
        print("|", *(f"{x} |" for x in [*row, *(f"{t * 1000:.0f} ms" for t in times)]), flush=True)
        if not args.specs:
            least_won, most_lost = TARGETS[spec]
            if won < least_won * args.games or lost > most_lost * args.games:
                missed.append(spec)
    if missed:
        print(f"Below the target: {', '.join(missed)}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
