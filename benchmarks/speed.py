"""gamekit beside its peers, as ratios from one run. Run it on an idle machine.

Run from the checkout, with the `peers` extra: python -m benchmarks.speed [PART ...]
The parts are simulate, shipped, unshipped, batch, search, stepping and process.
"""

import compileall
import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel

import gamekit
from benchmarks import learners, stepping, thinking
from benchmarks.timing import ROUNDS, rates

# Our name and player count, OpenSpiel's name, and the decisions that lead to mid-game.
GAMES = (
    ("tic_tac_toe", 2, "tic_tac_toe", 4),
    ("connect_four", 2, "connect_four", 10),
    ("pig", 2, "pig", 60),
    ("crazy_eights", 5, "crazy_eights(players=5)", 40),
    ("hearts", 4, "hearts", 30),
)
# The other shipped games that OpenSpiel has.
SHIPPED = (
    ("kuhn_poker", 2, "kuhn_poker"),
    ("liars_dice", 2, "liars_dice"),
    ("goofspiel", 2, "turn_based_simultaneous_game(game=goofspiel())"),
    ("go", 2, "go(board_size=9)"),
    ("hex", 2, "hex"),
    ("chess", 2, "chess"),
    ("backgammon", 2, "backgammon"),
)
# Random play lasts longer or shorter under their rules, so these are measured in decisions.
KINDRED = (
    ("ludo", 2, "maedn"),
    ("fireworks", 2, "hanabi"),
    ("klondike", 1, "solitaire"),
    ("five_dice", 2, "yacht"),
    ("gin_rummy", 2, "gin_rummy"),
    ("holdem", 2, pyspiel.hunl_game_string("fullgame")),
)
# Plain specs in games/, each named as in OpenSpiel.
UNSHIPPED = (
    *((name, 2, name) for name in ("breakthrough", "clobber", "othello", "mancala", "leduc_poker")),
    ("oh_hell", 3, "oh_hell(num_tricks_fixed=10)"),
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

    def play_by_bots(games):
        """For a game that pays as it goes, which the search refuses. Each call is a whole game."""
        bots = [pyspiel.make_uniform_random_bot(n, n) for n in range(game.num_players())]
        for seed in range(games):
            pyspiel.evaluate_bots(state.clone(), bots, seed)
        return games

    pays_at_the_end = game.get_type().reward_model == pyspiel.GameType.RewardModel.TERMINAL
    return play if pays_at_the_end else play_by_bots


def row(work, ours, theirs, ratio=None):
    print(f"| {work} | {ours} | {theirs} | {ratio or ''} |", flush=True)


def rows(work, pairs):
    """`pairs` gives each game's name and the two rates."""
    ratios = []
    for name, a, b in pairs:
        ratios.append(a / b)
        row(f"{work}: {name}", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.2f}")
    row(f"**{work}: geometric mean**", "", "", f"**{statistics.geometric_mean(ratios):.2f}**")


def against_open_spiel(work, pair, **settings):
    rows(
        work,
        (
            (name, *rates(*pair(name, players, pyspiel.load_game(theirs), middle), **settings))
            for name, players, theirs, middle in GAMES
        ),
    )


def games_a_second(spec, players, theirs):
    return rates(simulating(spec, players), open_spiel_loop(pyspiel.load_game(theirs)))


def decisions_a_second(name, players, theirs):
    a, b = games_a_second(name, players, theirs)
    ours = gamekit.simulate(name, 1000, players=players, seed=1, jobs=1)["decisions"]["mean"]
    game, choice, made = pyspiel.load_game(theirs), random.Random(1).choice, 0
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            made += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
    return a * ours, b * made / 200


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


def simulate():
    against_open_spiel(
        "`simulate`", lambda name, n, game, _: (simulating(name, n), open_spiel_loop(game))
    )


def shipped():
    games = ((each[0], *games_a_second(*each)) for each in SHIPPED)
    decisions = ((f"{each[0]}, in decisions", *decisions_a_second(*each)) for each in KINDRED)
    rows("`simulate`, other games", itertools.chain(games, decisions))


def unshipped():
    folder = Path(__file__).with_name("games")
    rows(
        "`simulate`, unshipped",
        ((name, *games_a_second(folder / f"{name}.yaml", *rest)) for name, *rest in UNSHIPPED),
    )


def batch():
    clock = learners.Stopwatch()
    against_open_spiel(
        "`Batch`",
        lambda name, n, game, _: (
            learners.gamekit_batch(name, n, clock),
            learners.open_spiel_steps(game),
        ),
        clock=clock,
    )
    rows(
        "`Batch` against Pgx",
        (
            (
                name,
                *rates(
                    learners.gamekit_batch(name, 2, clock),
                    learners.pgx_batch(name, clock),
                    clock=clock,
                ),
            )
            for name in ("tic_tac_toe", "connect_four")
        ),
    )


def search():
    won, lost, ours, theirs = thinking.at_equal_time(1000, 200)
    row(
        "`search` against OpenSpiel's: games won of 200, and time a move",
        f"{won}, {ours * 1000:.1f} ms",
        f"{lost}, {theirs * 1000:.1f} ms",
        f"**{won / 200:.0%}**",
    )
    with tempfile.TemporaryDirectory() as folder:
        if not thinking.unpack_first_release(folder):
            row("`search:200` against the first release: it needs a git clone", "", "")
            return
        rows(
            "`search:200` against the first release",
            (
                (
                    name,
                    *(
                        thinking.decisions_a_second(each, name, games)
                        for each in (thinking.CHECKOUT, folder)
                    ),
                )
                for name, games in (("connect_four", 10), ("hearts", 4), ("free_parking", 2))
            ),
        )


def step():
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


def process():
    both = (simulating("monopoly_junior", 4, jobs=jobs) for jobs in (2, 1))
    a, b = rates(*both, seconds=1, clock=time.perf_counter)
    row("`jobs=2` against `jobs=1`, by the clock", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.2f}")
    start_up()
    if sys.platform == "linux":
        a, b = peak_megabytes(10_000_000), peak_megabytes(100_000)
        row(
            "memory, 10 million games against 100,000", f"{a:.0f} MB", f"{b:.0f} MB", f"{a / b:.2f}"
        )

    for name in ("monopoly_junior", "free_parking"):
        a, b = rates(simulating(name, 4), simulating(name, 4, engine="python"))
        row(
            f"native engine against Python engine: {name}", f"{a:,.0f}", f"{b:,.0f}", f"{a / b:.0f}"
        )


PARTS = {
    **{part.__name__: part for part in (simulate, shipped, unshipped, search)},
    "stepping": step,
    "process": process,
    # JAX starts threads, whose time would be counted against whatever came after it.
    "batch": batch,
}


def main():
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}\n")
    print("| Work, a second | gamekit | Peer | Ratio |\n|---|--:|--:|--:|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
