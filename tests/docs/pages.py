"""Reads the examples out of the manual."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    line: int

    def __str__(self):
        return f"line {self.line}"


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, *languages):
    text = page(name)
    return [
        Block(found[1], found[2], text.count("\n", 0, found.start()) + 1)
        for found in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
        if not languages or found[1] in languages
    ]


def section(name, heading):
    """The text under a heading, up to the next one of its level or above."""
    text = re.sub(r"^```.*?^```$", "", page(name), flags=re.M | re.S)
    found = re.search(rf"^(#+) {re.escape(heading)}\n", text, re.M)
    assert found, f"{name} has no heading {heading!r}"
    return re.split(rf"^#{{1,{len(found[1])}}} ", text[found.end() :], flags=re.M)[0]


def first_column(text):
    """The pieces of code in the first column of the tables in a text."""
    cells = re.findall(r"^\| (.*?) \|", text, re.M)
    return [code for cell in cells for code in re.findall(r"`([^`]+)`", cell)]


def play_at_random(game, players=None, seed=0):
    state, rng = game.start(players, seed=seed), random.Random(seed)
    while not state.is_over:
        state.apply(rng.choice(state.legal_actions()))
    return state
