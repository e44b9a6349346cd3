"""gamekit beside its peers, as ratios from one run. Run it on an idle machine.

Run from the checkout, with the `peers` extra: python -m benchmarks.speed
"""

import compileall
import os
import platform
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pyspiel

import gamekit
from benchmarks import stepping
from benchmarks.timing import ROUNDS, rates

# Our name and player count, OpenSpiel's name, and the decisions that lead to mid-game.
GAMES = (
    ("tic_tac_toe", 2, "tic_tac_toe", 4),
    ("connect_four", 2, "connect_four", 10),
    ("pig", 2, "pig", 60),
    ("crazy_eights", 5, "crazy_eights(players=5)", 40),
    ("hearts", 4, "hearts", 30),
)


def simulating(name, players, **settings):
    game = gamekit.load(name)
    settings = {"engine": "native", "jobs": 1} | settings

    def play(games):
        return gamekit.simulate(game, games, players=players, seed=1, **settings)["games"]

    return play


def open_spiel_loop(game):
    """OpenSpiel's rollouts run wholly in C++. They start after the deal; ours include it."""
    state, choice = game.new_initial_state(), random.Random(1).choice
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))

    def play(games):
        rollouts = pyspiel.RandomRolloutEvaluator(games, 1)
        pyspiel.MCTSBot(game, rollouts, 2.0, 1, 1000, False, 1, False).mcts_search(state)
        return games

    return play


def row(work, ours, theirs, ratio=None):
    print(f"| {work} | {ours} | {theirs} | {ratio or ''} |", flush=True)


def against_open_spiel(work, pair):
    ratios = []
    for name, players, theirs, middle in GAMES:
        a, b = rates(*pair(name, players, pyspiel.load_game(theirs), middle))
        ratios.append(a / b)
        row(f"{work}: {name}", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.2f}")
    row(f"**{work}: geometric mean**", "", "", f"**{statistics.geometric_mean(ratios):.2f}**")


def whole_process(*arguments):
    """CPU seconds, with those of its threads."""
    before = sum(os.times()[2:4])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def start_up():
    # As pip does when it installs. gamekit keeps no cache of its own.
    compileall.compile_dir(Path(gamekit.__file__).parent, quiet=1)
    ours = ["-m", "gamekit", "simulate", "monopoly_junior", "--games", "10000"]
    theirs = ["-c", "import yaml, jsonschema, lark"]
    pairs = [(whole_process(*ours), whole_process(*theirs)) for _ in range(ROUNDS + 1)][1:]
    a, b = (statistics.median(times) for times in zip(*pairs, strict=True))
    row("whole process against importing its libraries", f"{a:.2f} s", f"{b:.2f} s", f"{a / b:.2f}")


def peak_megabytes(games):
    # `ru_maxrss` would count this process's memory, which the child inherits.
    script = (
        "import gamekit\n"
        f"gamekit.simulate('tic_tac_toe', {games}, seed=1, jobs=1)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", script])) / 1024


def main():
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}\n")
    print("| Work, a second | gamekit | Peer | Ratio |\n|---|--:|--:|--:|")
    against_open_spiel(
        "`simulate`", lambda name, n, game, _: (simulating(name, n), open_spiel_loop(game))
    )
    against_open_spiel(
        "stepping",
        lambda name, n, game, _: (stepping.gamekit_games(name, n), stepping.open_spiel_games(game)),
    )
    against_open_spiel(
        "stepping, peer's short cut",
        lambda name, n, game, _: (
            stepping.gamekit_games(name, n),
            stepping.open_spiel_games_by_a_short_cut(game),
        ),
    )
    against_open_spiel(
        "`copy` and `apply`",
        lambda name, n, game, middle: (
            stepping.gamekit_copies(name, n, middle),
            stepping.open_spiel_copies(game, middle),
        ),
    )
    for name, players in (("crazy_eights", 5), ("free_parking", 4)):
        a, b = rates(stepping.gamekit_games(name, players, "decisions"), stepping.uno_decisions())
        row(f"decisions against RLCard's Uno: {name}", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.2f}")
    a, b = rates(*(stepping.gamekit_copies("free_parking", 4, made) for made in (2000, 20)))
    row(
        "`copy` and `apply` after 2,000 decisions against 20",
        f"{a:,.0f}",
        f"{b:,.0f}",
        f"{a / b:.2f}",
    )
    both = (simulating("monopoly_junior", 4, jobs=jobs) for jobs in (2, 1))
    a, b = rates(*both, seconds=1, clock=time.perf_counter)
    row("`jobs=2` against `jobs=1`, by the clock", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.2f}")
    start_up()
    if sys.platform == "linux":
        a, b = peak_megabytes(10_000_000), peak_megabytes(100_000)
        row(
            "memory, 10 million games against 100,000", f"{a:.0f} MB", f"{b:.0f} MB", f"{a / b:.2f}"
        )

    print("\n| Games a second | Native engine | Python engine | Ratio |\n|---|--:|--:|--:|")
    for name in ("monopoly_junior", "free_parking"):
        for players in (2, 4):
            a, b = rates(simulating(name, players), simulating(name, players, engine="python"))
            row(f"{name}, {players} players", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.0f}")


if __name__ == "__main__":
    main()
