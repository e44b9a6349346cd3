"""Solves Kuhn poker with OpenSpiel's counterfactual regret minimisation.

Needs the `openspiel` extra.
"""

from open_spiel.python.algorithms.cfr import CFRSolver
from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.algorithms.exploitability import exploitability

import gamekit
from gamekit.adapters.openspiel import wrap

game = wrap(gamekit.load("kuhn_poker"), players=2)
solver = CFRSolver(game)
print(f"Exploitability of the uniform policy: {exploitability(game, solver.average_policy()):.5f}")

for _ in range(100):
    solver.evaluate_and_update_policy()

policy = solver.average_policy()
value = policy_value(game.new_initial_state(), [policy, policy])[0]
print(f"Exploitability after 100 iterations: {exploitability(game, policy):.6f}")
print(f"Value for the first player: {value:.4f} (exactly solved, -1/18 = {-1 / 18:.4f})")
