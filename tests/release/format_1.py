"""Specs and saves of format 1, frozen. They must always open, and play the same.

Nothing under format_1/ is ever edited. To pin a new file, put it there and run:
python -m tests.release.format_1
"""

import hashlib
import json
import random
from pathlib import Path

import gamekit

FOLDER = Path(__file__).with_name("format_1")
PINNED = FOLDER / "fingerprints.json"
FILES = sorted([*FOLDER.glob("specs/*.yaml"), *FOLDER.glob("saves/*.json")])
MOST_STEPS = 400


def play_on(state, luck):
    """What the game offers and comes to. It rests on no action's id, label or place in a list."""
    seen = []
    while not state.is_over and len(seen) < MOST_STEPS:
        outcomes = sorted(
            (action.key, round(chance, 9)) for action, chance in state.chance_outcomes()
        )
        keys = [key for key, _ in outcomes] or sorted(each.key for each in state.legal_actions())
        seen.append([state.waiting_for, outcomes or keys])
        state.apply(keys[int(luck.random() * len(keys))])
    return [seen, state.turn, state.scores, state.winners, state.end_reason]


def fingerprint(path):
    luck = random.Random(1)
    if path.suffix == ".json":
        state = gamekit.restore(path.read_text("utf-8"))
        owned = [[each["state"], each["zones"]] for each in state.view(state.to_move)["players"]]
        facts = [owned, play_on(state, luck)]
    else:
        game = gamekit.load(path)
        counts = game.players[0], game.players[-1]
        facts = [play_on(game.start(count, seed=0, manual_chance=True), luck) for count in counts]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def pinned():
    return json.loads(PINNED.read_text("utf-8"))


if __name__ == "__main__":
    found = {path.name: fingerprint(path) for path in FILES} | pinned()
    PINNED.write_text(json.dumps(found, indent=1, sort_keys=True) + "\n", "utf-8")
