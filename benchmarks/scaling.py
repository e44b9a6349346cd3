"""How loading grows with a game's size, and how soon a game past a limit is refused.

Run from the checkout: python -m benchmarks.scaling
"""

import time
import tracemalloc

import yaml

import gamekit
from gamekit.spec import plain, read_file
from tests.lang.oversized import AT_LOAD, IN_PLAY
from tests.spec.oversized import MULTIPLIED

ISLAND = """
gamekit: 1
spaces:
  land: {{hexes: {}}}
  site: {{corners_of: land, state: {{owner: player}}}}
  road: {{edges_of: land, state: {{owner: player}}}}
turn: ask me to build
actions:
  build:
    choose: site in border(connected(site_1, s in sites where s.owner == me))
    do: site.owner = me
score: longest_path_length(r in roads where any(s.owner == me for s in touching(r)))
"""


def enlarged(times):
    """Monopoly Junior with that many of each card and space, each under its own name."""
    tree = plain(read_file("monopoly_junior").tree)
    for section in (tree["spaces"], *tree["cards"].values()):
        section |= {
            f"{name}_copy_{n}": each for n in range(1, times) for name, each in section.items()
        }
    return yaml.safe_dump(tree, sort_keys=False)


def cost(work):
    """CPU seconds, and the most megabytes that Python held."""
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def refused(text):
    try:
        state = gamekit.loads(text).start(seed=1)
        while not state.is_over:
            state.apply(state.legal_actions()[0])
    except (gamekit.SpecError, gamekit.RuleError):
        return
    raise AssertionError("it was not refused")


def main():
    gamekit.load("pig")
    for times in (1, 10, 100):
        text = enlarged(times)
        seconds, megabytes = cost(lambda text=text: gamekit.loads(text).start(seed=1))
        print(f"{times:3} times the cards and spaces: {seconds:.2f} s, {megabytes:.1f} MB")
    for side in (2, 7, 21):
        text = ISLAND.format(side)
        seconds, megabytes = cost(lambda text=text: gamekit.loads(text).start(seed=1))
        count = len(gamekit.loads(text).describe()["spaces"])
        print(f"an island of {count:,} spaces: {seconds:.2f} s, {megabytes:.1f} MB")
    past = [(spec, size) for spec, (_, size, _) in (AT_LOAD | IN_PLAY).items()]
    past += [(spec, size) for spec, (_, *sizes) in MULTIPLIED.items() for size in sizes]
    for spec, size in past:
        seconds, megabytes = cost(lambda text=spec(size): refused(text))  # noqa: B008
        print(f"refused for {spec.__name__}({size}): {seconds:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
