"""Each file in passes/ is named for a pass, and holds small programs before and after it.

A case is `=== its title`, the program, `---`, and the program that the pass makes of it.
"""

import re
from pathlib import Path

import pytest

from gamekit.ir.branches import thread_tests
from gamekit.ir.budgets import Meters, add_budgets
from gamekit.ir.calls import stack_needed
from gamekit.ir.frames import add_frames, chance_as_decisions, spread_picked, suspending
from gamekit.ir.hoist import hoist
from gamekit.ir.liveness import prune
from gamekit.ir.nodes import Function
from gamekit.ir.optimise import constant_regions, optimise, without_events
from gamekit.ir.printer import printed
from gamekit.ir.short_lists import without_short_lists
from gamekit.ir.simplify import polish, simplify
from gamekit.ir.tabulate import tabulate
from gamekit.ir.verifier import Stage, verify
from tests.ir.reading import REGIONS, parsed


def each_body(change):
    return lambda bodies: {f: change(body, f.params) for f, body in bodies.items()}


def budgets(bodies):
    def fault(overrun):
        return "no way out" if overrun.is_endless else f"{overrun.meter} {overrun.unit}".strip()

    counts = (REGIONS[name] for name in ("steps", "events", "decisions", "depth"))
    meters = Meters(*counts, lambda event: event.detail == "say", fault)
    return add_budgets(bodies, next(iter(bodies)), meters)


def optimised(bodies):
    constants = constant_regions(bodies, list(REGIONS.values()))
    return optimise(bodies, [next(iter(bodies))], constants, REGIONS["stop"])


def picked(bodies):
    spread_picked(bodies, [REGIONS["passed"]])
    return bodies


def rests(bodies):
    framed = add_frames(bodies)
    return {
        Function(f"after point {n}", (*point.saved, point.stmt.target)): framed.rest(n)
        for n, point in enumerate(framed.points)
    }


PASSES = {
    "spread_picked": picked,
    "add_budgets": budgets,
    "chance_as_decisions": each_body(lambda body, _: chance_as_decisions(body)),
    "optimise": optimised,
    "simplify": each_body(simplify),
    "prune": each_body(lambda body, _: prune(body)[0]),
    "add_frames": lambda bodies: add_frames(bodies).bodies,
    "rest": rests,
    "suspending": lambda bodies: each_body(lambda b, _: suspending(b))(add_frames(bodies).bodies),
    "without_events": each_body(lambda body, _: without_events(body)),
    "hoist": each_body(lambda body, _: hoist(body)),
    "tabulate": each_body(lambda body, _: tabulate(body)),
    "thread_tests": each_body(lambda body, _: thread_tests(body)),
    "without_short_lists": each_body(lambda body, _: without_short_lists(body)),
    "polish": each_body(polish),
}


def cases(name):
    text = (Path(__file__).with_name("passes") / f"{name}.txt").read_text("utf-8")
    for case in re.split(r"^=== ", text, flags=re.MULTILINE)[1:]:
        title, programs = case.split("\n", 1)
        before, after = (part.strip() + "\n" for part in programs.split("\n---\n"))
        yield pytest.param(name, before, after, id=f"{name}: {title}")


@pytest.mark.parametrize(("name", "before", "after"), [c for n in PASSES for c in cases(n)])
def test_a_pass(name, before, after):
    bodies = parsed(before)
    assert printed(bodies) == before
    verify(bodies, Stage.LOWERED)
    result = PASSES[name](bodies)
    verify(result, Stage.ANY)
    assert printed(result) == after


def test_the_stack_needed_is_the_longest_chain_and_a_hundred_of_the_largest_level():
    bodies = parsed(
        "def main():\n    rule()\n    leaf()\n"
        "def rule():\n    hook()\n    rule()\n"
        "@uncounted\ndef hook():\n    rule()\n    leaf()\n"
        "def leaf():\n    return 0\n"
    )
    sizes = {"main": 1, "rule": 10, "hook": 20, "leaf": 4}
    needed = stack_needed(bodies, lambda function: sizes[function.name])
    level = 10 + 20
    assert {function.name: size for function, size in needed.items()} == {
        "leaf": 4,
        "hook": 101 * level + 4,
        "rule": 101 * level + 4,
        "main": 1 + 101 * level + 4,
    }


def test_things_of_one_name_are_printed_apart():
    bodies = parsed("def a():\n    b()\n    return 0\ndef b():\n    return 0")
    for function in bodies:
        function.name = "the turn"
    assert printed(bodies).splitlines()[:2] == ["def the_turn():", "    the_turn_2()"]
