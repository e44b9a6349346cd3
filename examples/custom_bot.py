"""Two bots of your own for Pig: one reads its view, and one tries moves in imagined worlds."""

import random

import gamekit
from gamekit import bots


class Chaser:
    """Stops at 20 points a turn, but risks more when behind."""

    def choose(self, decision: bots.Decision) -> gamekit.Action:
        view = decision.view()
        behind = max(view["scores"]) - view["scores"][decision.player]
        wanted = "roll" if view["table"]["state"]["stake"] < 20 + behind // 8 else "stop"
        offered = {action.key: action for action in decision.legal_actions}
        return offered.get(wanted, decision.legal_actions[0])


class Sampler:
    """Fits any game: plays a few random games after each move, and takes the one that won most."""

    def __init__(self, seed: int) -> None:
        self.luck = random.Random(seed)

    def choose(self, decision: bots.Decision) -> gamekit.Action:
        worlds = [decision.determinize(self.luck.getrandbits(64)) for _ in range(10)]
        return max(
            decision.legal_actions,
            key=lambda action: sum(self.wins(world, decision.player, action) for world in worlds),
        )

    def wins(self, world: gamekit.State, player: int, action: gamekit.Action) -> bool:
        world = world.copy()
        world.apply(action, player=player)
        while not world.is_over:
            world.apply(self.luck.choice(world.legal_actions()))
        return player in world.winners


def wins_against_random(game: gamekit.Game, bot: bots.Bot, games: int) -> int:
    wins = 0
    for seed in range(games):
        state, me = game.start(players=2, seed=seed), seed % 2
        rival = bots.create("random", game, player=1 - me, seed=seed)
        while not state.is_over:
            state.apply(bots.decide(bot if state.to_move == me else rival, state))
        wins += me in state.winners
    return wins


if __name__ == "__main__":
    pig = gamekit.load("pig", options={"target": 50})
    for bot in (Chaser(), Sampler(seed=1)):
        print(f"{type(bot).__name__} won {wins_against_random(pig, bot, 40)} of 40")
