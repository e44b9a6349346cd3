"""One slip in a shipped spec brings no follow-on errors, and seldom hides a mistake in its code."""

import copy
import functools
import random
import re

import pytest

import gamekit
from gamekit.spec import dump, plain, read_text, read_yaml, shipped
from gamekit.spec.schemas import setting_names

SPECS = {spec.name: spec.path for spec in shipped()}
GAMES = [spec.name for spec in shipped() if not spec.extends]
WRONG_VALUES = ["two words", 1.5, -1, None, [], ["a b", 3]]
# What each is put in place of a piece of code, and its message.
CODE_MISTAKES = {
    "qqq + 1": "there is nothing called `qqq`",
    "me.qqq": "a player has no `qqq`",
    "qqq()": "there is no rule `qqq`",
    "1 + true": "this is true or false, but a number is needed here",
}


@functools.cache
def written(name):
    return plain(read_yaml(SPECS[name]))


def paths(tree, path=()):
    for key, value in tree.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from paths(value, (*path, key))


def holder(tree, path):
    return functools.reduce(dict.__getitem__, path[:-1], tree)


def rename(entries, key, new):
    renamed = {new if each == key else each: value for each, value in entries.items()}
    entries.clear()
    entries.update(renamed)


def slip(tree, path, rng):
    """Changes the tree as a slip of the hand might."""
    entries, key = holder(tree, path), path[-1]
    match rng.choice(["key", "key", "value", "value", "wrap", "omit", "stray", "outdent"]):
        case "key" if key in setting_names():
            at = rng.randrange(len(key))
            rename(entries, key, rng.choice([key[:at] + key[at + 1 :], key.title(), "stuff"]))
        case "key":
            rename(entries, key, re.sub(r"\B_\B", " ", key).title() + "!")
        case "value":
            entries[key] = rng.choice(WRONG_VALUES)
        case "wrap":
            entries[key] = [entries[key]]
        case "omit":
            del entries[key]
        case "stray":
            entries["not this"] = 1
        case "outdent" if path[1:] and key not in holder(tree, path[:-1]):
            outer = holder(tree, path[:-1])
            below = list(outer)[list(outer).index(path[-2]) + 1 :]
            outer[key] = entries.pop(key)
            outer.update({each: outer.pop(each) for each in below})


def errors(read, text):
    try:
        read(text)
    except gamekit.SpecError as error:
        return error.diagnostics
    return ()


def faulty_spec(rng):
    """A spec that the reader refuses, and the path to its one slip."""
    while True:
        tree = copy.deepcopy(written(rng.choice(rng.choice([GAMES, list(SPECS)]))))
        # By section first, or nearly every slip would be in a long list of cards.
        section = rng.choice(list(tree))
        path = rng.choice([each for each in paths(tree) if each[0] == section])
        slip(tree, path, rng)
        if errors(read_text, dump(tree)):
            return tree, path


def code_paths(tree, apart_from):
    for path in paths(tree):
        is_code = path[-1] in ("setup", "turn", "score", "do", "when", "winners") or (
            path[0] in ("rules", "actions", "before", "after", "instead") and len(path) == 2
        )
        is_apart = path[: len(apart_from)] != apart_from and path[0] in setting_names()
        is_prose = path[0] == "how_to_play"
        if is_code and is_apart and not is_prose and isinstance(holder(tree, path)[path[-1]], str):
            yield path


def is_told(tree, path, rng):
    """Whether a second mistake, in the code at the path, is reported with the first."""
    code, message = rng.choice(list(CODE_MISTAKES.items()))
    holder(tree, path)[path[-1]] = code
    return message in [each.message for each in errors(gamekit.loads, dump(tree))]


@pytest.mark.parametrize(
    ("seed", "count"), [(60, 60), pytest.param(1000, 300, marks=pytest.mark.slow)]
)
def test_a_slip_adds_no_errors_and_hides_few(seed, count):
    rng, told = random.Random(seed), []
    for _ in range(count):
        tree, path = faulty_spec(rng)
        text = dump(tree)
        found, expected = (list(map(str, errors(r, text))) for r in (gamekit.loads, read_text))
        assert found == expected, path
        if places := list(code_paths(tree, path)):
            told.append(is_told(tree, rng.choice(places), rng))
    assert sum(told) / len(told) > 0.75
