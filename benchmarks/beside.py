"""Loading and `simulate` beside another checkout, turn about. Run it on an idle machine.

usage: python benchmarks/beside.py CHECKOUT
Each checkout plays its own specs. It fails if their results differ.
"""

import compileall
import json
import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ROUNDS = 7
GAMES = {"monopoly_junior": 100_000, "free_parking": 20_000, "hearts": 20_000, "pig": 200_000}
STAGES = ("import, load and start", "load and start again", "`simulate`")
# For a new process.
WORK = """
import json, sys
from time import process_time
name, games, times = sys.argv[1], int(sys.argv[2]), [process_time()]
import gamekit
for _ in range(2):
    game = gamekit.load(name)
    game.start(seed=1)
    times.append(process_time())
result = gamekit.simulate(game, games, seed=1, engine="native", jobs=1)
times.append(process_time())
print(json.dumps([[b - a for a, b in zip(times, times[1:])], result]))
"""


def run(checkout, name):
    command = [sys.executable, "-c", WORK, name, str(GAMES[name])]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    times, result = json.loads(subprocess.check_output(command, cwd=checkout, env=environment))
    return times, {key: value for key, value in result.items() if key not in ("seconds", "options")}


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    checkouts = [CHECKOUT, Path(sys.argv[1]).resolve()]
    for each in checkouts:
        # As installing does.
        compileall.compile_dir(each / "gamekit", quiet=1)
    print("| Least CPU time, over the other's | " + " | ".join(STAGES) + " |\n|---|--:|--:|--:|")
    for name in GAMES:
        rounds = [[run(each, name) for each in checkouts] for _ in range(ROUNDS)]
        if any(ours[1] != theirs[1] for ours, theirs in rounds):
            sys.exit(f"the results of {name} differ")
        ours, theirs = (
            [min(each[side][0][stage] for each in rounds) for stage in range(len(STAGES))]
            for side in (0, 1)
        )
        ratios = (f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True))
        print(f"| {name} | " + " | ".join(ratios) + " |")


if __name__ == "__main__":
    main()
