"""Plays one game with random moves, and prints it as player 0 sees it.

Run it as `python examples/game_loop.py [GAME] [SEED]`.
"""

import random
import sys

import gamekit


def main(name: str = "kuhn_poker", seed: str = "7") -> None:
    state = gamekit.load(name).start(seed=int(seed))
    luck = random.Random(seed)
    told = 0
    while True:
        for event in state.log(0, since=told):
            print(event)
            told += 1
        if state.is_over:
            break
        state.apply(luck.choice(state.legal_actions()))
    print("Scores:", state.scores)


if __name__ == "__main__":
    main(*sys.argv[1:])
