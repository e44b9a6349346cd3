"""Times 1,000 worlds of one position in the middle of a game, from a viewer's first question on.

With `--beside`, each time is also given as a multiple of Hearts' in that other checkout.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time

import gamekit

WORLDS = 1_000
# How many moves of random play come first, and how many games are timed.
GAMES = {"hearts": (38, 7), "fireworks": (30, 7), "free_parking": (100, 3), "hidden_army": (200, 1)}


def position(game, moves, seed):
    """Hints and discards are preferred, since `fireworks` played at random is soon lost."""
    luck, state = random.Random(seed), game.start(seed=seed)
    for _ in range(moves):
        legal = state.legal_actions()
        after = state.copy()
        after.apply(luck.choice([each for each in legal if each.name != "play"] or legal))
        state = state if after.is_over else after
    return state


def seconds(name, moves, games):
    """The medians over several games: for the first world, and for all of them."""
    game, first, every = gamekit.load(name), [], []
    position(game, moves, games).determinize(0, seed=0)
    for seed in range(games):
        state = position(game, moves, seed)
        start = time.process_time()
        state.determinize(0, seed=0)
        first.append(time.process_time() - start)
        for world in range(1, WORLDS):
            state.determinize(0, seed=world)
        every.append(time.process_time() - start)
    return statistics.median(first), statistics.median(every)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--beside", metavar="CHECKOUT")
    parser.add_argument("--json", action="store_true")
    args, other = parser.parse_args(), None
    if args.beside:
        command = [sys.executable, os.path.abspath(__file__), "hearts", "--json"]
        environment = os.environ | {"PYTHONPATH": args.beside}
        other = json.loads(subprocess.check_output(command, env=environment))[1]
        print(f"{'hearts, beside':<16}{other * 1e3:9.0f} ms")
    for name in args.games:
        first, every = seconds(name, *GAMES[name])
        if args.json:
            print(json.dumps([first, every]))
        else:
            ratio = f"{every / other:6.1f}x" if other else ""
            print(f"{name:<16}{every * 1e3:9.0f} ms{ratio}, the first {first * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
