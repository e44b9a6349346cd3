"""How many times as long `simulate --strength` takes as a plain run, in CPU time on one core."""

import time

import gamekit


def seconds(game, strength):
    started = time.process_time()
    result = gamekit.simulate(game, 10_000, bots="sensible", seed=1, strength=strength, jobs=1)
    return time.process_time() - started, result


def main():
    gamekit.simulate("pig", 1)
    plain, measured = gamekit.load("free_parking"), gamekit.load("free_parking")
    for name in ("with compiling", "once compiled"):
        (base, _), (taken, result) = seconds(plain, False), seconds(measured, True)
        print(f"{name}: {taken / base:.1f} times")
    found = result["strength"]
    widest = max(card["high"] - card["low"] for card in found["cards"].values())
    print(f"{found['games']:,} games; every card within {100 * widest / 2:.2f} points")


if __name__ == "__main__":
    main()
