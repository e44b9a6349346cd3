"""The shipped specs, each compiled once for all the tests that only read them."""

import functools

import yaml

import gamekit

SHIPPED = {spec.name: spec for spec in gamekit.shipped()}
loaded = functools.cache(gamekit.load)
WORDS = {"story", "how_to_play", "about", "texts", "counters", "reasons"}
# Variants that are soon over, for harnesses that are slow for each move.
SHORTER = {
    "hex": "set: {size: 5}",
    "go": "set: {size: 5}",
    "landlord": "set: {rounds: 4}",
    "chess": "turn_limit: 30",
    "backgammon": "turn_limit: 30",
    "hidden_army": "turn_limit: 30",
    "holdem": "set: {hands: 3}",
    "gin_rummy": "turn_limit: 20",
    "island": "set: {rounds: 6}",
}


def shortened(name):
    change = SHORTER.get(SHIPPED[name].extends or name)
    return gamekit.loads(f"gamekit: 1\nextends: {name}\n{change}") if change else loaded(name)


def lines(name, without=WORDS):
    """Those that are neither blank nor comments, and hold more than words for players."""
    text = SHIPPED[name].path.read_text("utf-8")
    numbers = set(_lines_of(yaml.compose(text), without))
    kept = (line for n, line in enumerate(text.splitlines()) if n in numbers)
    return [line for line in kept if line.strip()[:1] not in ("", "#")]


def _lines_of(node, without):
    if isinstance(node, yaml.ScalarNode):
        yield from range(node.start_mark.line, node.end_mark.line + (node.end_mark.column > 0))
    elif isinstance(node, yaml.SequenceNode):
        yield from (n for item in node.value for n in _lines_of(item, without))
    else:
        for key, value in (pair for pair in node.value if pair[0].value not in without):
            below = list(_lines_of(value, without))
            yield from [key.start_mark.line, *below] if below or key.value != "display" else ()
