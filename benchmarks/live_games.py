"""The memory that many live games of Free Parking take, as a server would hold them.

Each game is stopped at a random point of its length. Then every player's view and log is read,
so that the record and what each player remembers are counted too. It exits 1 over the target.
"""

import argparse
import random
import sys

import gamekit
from gamekit import bots

TARGET_MB, TARGET_GAMES = 300, 10_000


def peak_megabytes() -> float:
    # Windows has no such module.
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def live_game(game: gamekit.Game, players: int, bot: str, seed: int) -> tuple[gamekit.State, int]:
    state, moves = game.start(players, seed=seed), []
    seats = [bots.create(bot, game, player=player, seed=seed) for player in range(players)]
    while not state.is_over:
        moves.append(bots.decide(seats[state.to_move], state))
        state.apply(moves[-1])
    state, made = game.start(players, seed=seed), random.Random(seed).randrange(len(moves))
    for move in moves[:made]:
        state.apply(move)
    for player in range(players):
        state.view(player)
        state.log(player, since=made)
    return state, made


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=TARGET_GAMES)
    parser.add_argument("--players", type=int, default=4, choices=(2, 3, 4))
    parser.add_argument("--bots", default="sensible", help="random games last far longer")
    given = parser.parse_args()
    game = gamekit.load("free_parking")
    before = peak_megabytes()
    games = [live_game(game, given.players, given.bots, seed) for seed in range(given.games)]
    after = peak_megabytes()
    moves = sum(made for _, made in games) / len(games)
    print(f"{len(games):,} live games of {given.players} players, {moves:.0f} moves in on average")
    print(f"whole process: {after:.0f} MB, of which {before:.0f} MB before the first game")
    print(f"each game: {(after - before) * 1000 / len(games):.1f} kB")
    return int(len(games) >= TARGET_GAMES and after > TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
