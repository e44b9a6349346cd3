"""The limits on one move: what they allow in full, and what they say when they are met."""

import sys
import threading

import pytest

import gamekit
from gamekit import limits
from gamekit.ir.budgets import add_budgets
from gamekit.ir.build import Builder, read
from gamekit.ir.calls import recursive
from gamekit.ir.nodes import Function, Stmt, fresh, rewrite
from gamekit.ir.optimise import constant_regions
from gamekit.lower import meters
from gamekit.runtime.bulk import Bulk, Runner
from tests.bots.playing_on import Playouts

ENGINES = ("python", "native")
HEAD = "gamekit: 1\nplayers: 1\ntable: {n: 0, unlogged: {start: 0, quiet: true}}\nscore: table.n\n"


def spec(turn, rules="", turns=1):
    lines = "".join(f"  {line}\n" for line in turn.splitlines())
    return f"{HEAD}turn_limit: {turns}\nturn: |\n{lines}{rules}"


def stepped(game):
    state = game.start(seed=1)
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    return state


def fault_of(game):
    """What stops the game, if anything does. It must be the same however the game is played."""
    try:
        stepped(game)
        fault = None
    except gamekit.RuleError as error:
        fault = error.diagnostic
    for engine in ENGINES:
        rows = next(Runner(Bulk(game._program, ["random"], engine)).play(1, 0, 1))
        assert (rows.fault and rows.fault.diagnostic()) == fault
    return fault


def line_of(text, fault):
    return text.splitlines()[fault.span.line - 1].strip()


# --- Steps and events

FIB = "rules:\n  fib(n): |\n    if n < 2:\n      return n\n    return fib(n - 1) + fib(n - 2)\n"
FLIP = "table.unlogged = 1 - table.unlogged"


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        (spec(f"repeat 1000000:\n  {FLIP}"), "each round of this loop costs"),
        (spec("repeat 1000000:\n  table.n = (table.n + 1) % 7"), "each round of this loop costs"),
        (spec(f"while table.n == 0:\n  {FLIP}"), "each round of this loop costs"),
        (spec(f"repeat:\n  {FLIP}\n  if table.n == 1:\n    end turn"), "each round"),
        (
            spec(
                f"repeat:\n  {FLIP}\n  stop()",
                "rules:\n  stop: |\n    if table.n == 1:\n      end turn",
            ),
            "each round",
        ),
        (spec("table.n = fib(30)", FIB), "each call of this rule costs"),
        (spec(f"repeat 100:\n  {FLIP}", turns=100_000), "each turn costs"),
    ],
)
def test_work_that_might_end_is_told_the_limit_and_its_cost(text, unit):
    fault = fault_of(gamekit.loads(text))
    assert fault.code == "endless"
    assert fault.message == "play has taken more than 3,000,000 steps without a decision"
    assert fault.help.startswith(unit)
    assert "endless" not in str(fault)


@pytest.mark.parametrize(
    "inside", [FLIP, 'say "again"', f"for p in players:\n    {FLIP}\n    break"]
)
@pytest.mark.parametrize("loop", ["repeat:", "while true:"])
def test_a_loop_with_no_way_out_is_called_so(loop, inside):
    text = spec(f"{loop}\n  {inside}")
    fault = fault_of(gamekit.loads(text))
    assert (fault.code, fault.message) == ("endless", "this loop never ends")
    assert line_of(text, fault) == loop


@pytest.mark.parametrize("event", ['say "again"', "table.n = 1", "tell()"])
def test_a_move_can_make_only_so_many_events(event):
    def telling(rounds):
        return spec(f"repeat {rounds}:\n  {event}", 'rules: {tell: say "again"}')

    assert fault_of(gamekit.loads(telling(limits.MAX_EVENTS))) is None
    text = telling(limits.MAX_EVENTS + 2)
    fault = fault_of(gamekit.loads(text))
    assert (fault.code, line_of(text, fault)) == ("endless", f"repeat {limits.MAX_EVENTS + 2}:")
    assert "450,000 events" in fault.message and "3,000,000 steps" in fault.help


def test_events_add_up_over_turns_until_a_decision():
    turn = 'repeat 250:\n  say "again"'
    assert "450,000 events" in fault_of(gamekit.loads(spec(turn, turns=2_000))).message
    assert fault_of(gamekit.loads(spec(turn + "\nask me to pass", turns=2_000))) is None


def test_only_events_that_happen_are_counted():
    turn = 'repeat 230000:\n  if table.n == 1:\n    say "never"\n    say "at all"'
    assert fault_of(gamekit.loads(spec(turn))) is None


def test_a_game_that_cannot_make_too_many_events_does_not_count_them():
    program = gamekit.load("hearts")._program
    assert program.machinery.events in constant_regions(program.bodies, program.layout.regions)


# --- Depth

DIG = """rules:
  dig(depth): |
    if depth == 0:
      ask me to pass
      return 0
    let kept = [depth, depth + 1]
    return dig(depth - 1) + last(kept) - depth
"""


@pytest.fixture
def padded(monkeypatch):
    """Puts 35 uncounted calls into each recursive call, and 60 calls above the first."""

    def with_padding(bodies, main, counts):
        (rule,) = recursive(bodies)
        bodies = dict(bodies)

        def chain(length, is_counted):
            callee = rule
            for _ in range(length):
                code, params = Builder(), tuple(map(fresh, rule.params))
                code.emit("return", code.call(callee, *map(read, params)))
                callee = Function("padding", params, code.block, is_counted=is_counted)
                bodies[callee] = callee.body
            return callee

        callers, inner, outer = list(bodies), chain(35, False), chain(60, True)
        for function in callers:

            def redirect(stmt, to=inner if function is rule else outer):
                if stmt.op == "call" and stmt.detail is rule:
                    return [Stmt("call", stmt.args, stmt.target, (), to, stmt.place)]
                return None

            bodies[function] = rewrite(bodies[function], redirect)
        return add_budgets(bodies, main, counts)

    monkeypatch.setattr(meters, "add_budgets", with_padding)


def from_a_deep_host(work, frames=200):
    return from_a_deep_host(work, frames - 1) if frames else work()


def plays_every_way(game, score):
    state = game.start(seed=1)
    for each in (state.copy(), gamekit.restore(state.save(), game=game), state.determinize(0)):
        while not each.is_over:
            each.apply("pass")
        assert each.view(0)["scores"] == [score] and each.log(0)
    for engine in ENGINES:
        assert Playouts(game._compiled.interpreter(), engine).means(state, 2)[1] == [score]
    assert fault_of(game) is None


def test_uncounted_calls_use_up_none_of_the_depth(padded):
    settings = sys.getrecursionlimit(), threading.stack_size(), threading.active_count()
    # The second time, a rollout makes the calls itself.
    game = gamekit.loads(spec("table.n += dig(100)\ntable.n += dig(100)", DIG))
    from_a_deep_host(lambda: plays_every_way(game, 200))
    assert (sys.getrecursionlimit(), threading.stack_size(), threading.active_count()) == settings


def test_thirty_hooks_use_up_none_of_the_depth():
    layers = "".join(f"  - {{name: Hook {n}, instead: {{dig: as_usual()}}}}\n" for n in range(30))

    def hooked(depth):
        return spec(f"table.n += dig({depth})\ntable.n += dig({depth})", f"{DIG}layers:\n{layers}")

    from_a_deep_host(lambda: plays_every_way(gamekit.loads(hooked(100)), 200))
    text = hooked(101)
    assert line_of(text, fault_of(gamekit.loads(text))).startswith("return dig(depth - 1)")


def test_one_counted_level_more_is_too_deep(padded):
    game = gamekit.loads(spec("table.n = dig(101)", DIG))
    fault = from_a_deep_host(lambda: fault_of(game))
    assert (fault.code, fault.message) == (
        "too-deep",
        "rules have called themselves more than 100 deep",
    )


@pytest.mark.slow
@pytest.mark.parametrize("count", [350, 1_100])
def test_the_depth_does_not_depend_on_the_number_of_locals(count):
    def digging(depth):
        lines = [
            "if depth == 0:\n      ask me to pass\n      return 0",
            *(f"let v{n} = roll_die(6)" for n in range(count)),
            "let total = dig(depth - 1)",
            *(f"total += v{n}" for n in range(count)),
            "return min(total, 1)",
        ]
        rules = "rules:\n  dig(depth): |\n" + "".join(f"    {line}\n" for line in lines)
        return spec(f"table.n = dig({depth})", rules)

    plays_every_way(gamekit.loads(digging(100)), 1)
    text = digging(101)
    assert line_of(text, fault_of(gamekit.loads(text))) == "let total = dig(depth - 1)"


def test_deep_code_is_compiled_at_the_bottom_of_deep_calls():
    """Python compiles a rule at its first call, and that takes hundreds of frames itself."""
    nested = "".join(f"{'  ' * n}    if roll_die(9) > table.n:\n" for n in range(55))
    rules = (
        "rules:\n  dig(depth): |\n    if depth == 0:\n      bottom()\n"
        "    else:\n      dig(depth - 1)\n"
        f"  bottom: |\n{nested}{'  ' * 55}    table.n = 1\n"
    )
    game = gamekit.loads(spec("ask me to pass\ndig(100)", rules))
    state = game.start(seed=1)
    from_a_deep_host(lambda: state.apply("pass"), frames=600)
    assert state.scores == [1]
