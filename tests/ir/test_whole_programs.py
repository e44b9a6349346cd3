"""Builds games in every way that gamekit does, with the verifier run after each pass."""

import ast
import random
import sys
from collections import Counter

import pytest

import gamekit
from gamekit.backends.python_machine import PythonCode
from gamekit.bots.searching import Searching
from gamekit.ir import (
    branches,
    budgets,
    frames,
    hoist,
    liveness,
    optimise,
    short_lists,
    simplify,
    tabulate,
)
from gamekit.ir.nodes import rewrite
from gamekit.ir.printer import printed
from gamekit.ir.verifier import Stage, verify, verify_body, verify_frames
from gamekit.runtime.bulk import Bulk
from tests.lang.generating import program


def after_budgets(result, bodies, *_):
    verify(bodies, Stage.LOWERED)
    verify(result, Stage.LOWERED)


def after_optimise(result, bodies, *_):
    verify(result, Stage.OPTIMISED)


def after_frames(result, bodies):
    verify(result.bodies, Stage.OPTIMISED)
    verify_frames(result.bodies)


def after_body_pass(result, body, *_):
    """It may need no local that it was not given."""
    verify_body(result, liveness.live_before(body, liveness.NOTHING))


def before_back_end(result, layout, bodies):
    verify(bodies, Stage.UNATTENDED)


CHECKS = {
    budgets.add_budgets: after_budgets,
    optimise.optimise: after_optimise,
    frames.add_frames: after_frames,
    PythonCode: before_back_end,
    **dict.fromkeys(
        [
            frames.chance_as_decisions,
            frames.suspending,
            optimise.without_events,
            simplify.simplify,
            simplify.polish,
            hoist.hoist,
            branches.thread_tests,
            short_lists.without_short_lists,
            tabulate.tabulate,
        ],
        after_body_pass,
    ),
}


@pytest.fixture(autouse=True)
def verified(monkeypatch):
    """Puts each check behind its pass, in every module that has imported the pass."""
    runs = Counter()
    modules = [module for name, module in sys.modules.items() if name.startswith("gamekit.")]
    for original, check in CHECKS.items():

        def checked(*args, original=original, check=check):
            result = original(*args)
            check(result, *args)
            runs[original] += 1
            return result

        for module in modules:
            if vars(module).get(original.__name__) is original:
                monkeypatch.setattr(module, original.__name__, checked)
    yield
    assert runs.keys() == CHECKS.keys()


def build_every_way(game):
    ast.parse(printed(game._program.bodies))
    for manual_chance in (False, True):
        interpreter = game._compiled.interpreter(manual_chance)
        framed = interpreter.framed
        parts = [(body, function.params) for function, body in framed.bodies.items()]
        for number, point in enumerate(framed.points):
            parts.append((framed.rest(number), (*point.saved, *filter(None, [point.stmt.target]))))
        for build in (
            (interpreter.plain,) if manual_chance else (interpreter.plain, interpreter.traced)
        ):
            for body, given in parts:
                verify_body(build._ready(body, given), given, Stage.STEPPED)
    # Both back ends are given the same code.
    Searching(game._compiled.interpreter(), "python")
    bots = [*game._program.strategies, *["random"] * game.players[0]][: game.players[0]]
    policies = Bulk(game._program, bots, "python", detail=True, rotate=True).policies
    # The native engine's own passes, as far as those on bits, which the verifier does not know.
    for body in game._compiled.interpreter().framed.bodies.values():
        plain = rewrite(body, lambda s: policies.answer(s) if s.op == "decide" else None)
        branches.thread_tests(short_lists.without_short_lists(optimise.without_events(plain)))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(spec.name, marks=[pytest.mark.slow] if spec.extends else [])
        for spec in gamekit.shipped()
    ],
)
def test_a_shipped_game(name):
    build_every_way(gamekit.load(name))


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 16), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_generated_programs(seeds):
    for seed in seeds:
        build_every_way(gamekit.loads(program(random.Random(seed))))
