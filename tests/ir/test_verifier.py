import textwrap

import pytest

from gamekit.ir.build import const
from gamekit.ir.frames import add_frames
from gamekit.ir.nodes import Stmt, Var
from gamekit.ir.verifier import MalformedIR, Stage, verify, verify_body, verify_frames
from tests.ir.reading import parsed

ASK = "v0: int\nwith decide(0, hand[0]) as v0:\n    pass"


def main(code):
    """`code` as the body of a function that has a number, `n`, and may call `other`."""
    body = textwrap.indent(f"{code}\nreturn 0", "    ")
    return parsed(f"def main(n: int[0:3]):\n{body}\ndef other(a: int):\n    return a")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("pot[0] = square(n)", "no operation `square`"),
        ("jump(n)", "no operation `jump`"),
        ("pot[0] = min(n)", r"`min` takes \(nn\), not \(n\)"),
        ("pot[0] = hand[0] + 1", r"`add` takes \(nn\), not \(ln\)"),
        ("pot[0] = length(n)", r"`length` takes \(l\), not \(n\)"),
        ("pot[0] = cash[hand[0]]", r"`load` takes \(n\), not \(l\)"),
        ("append(n, 1)", r"`append` takes \(ln\)"),
        ("return hand[0]", r"`return` takes \(n\)"),
        ("pot[0] = hand[0]", "a list and a number"),
        ("v: list[0:1, 2] = n", "a list and a number"),
        ("v: list[0:1, 2] = other(n)", "a list and a number"),
        ("append([], 1)", "a table cannot be changed"),
        ("v: int = chance(n, 0, 6)", "a stream is a cell"),
        ("chance(luck[0], 0, 6)", "`chance` has a target"),
        ("v: int = other()", r"`call` takes \(n\), not \(\)"),
        ("v: int = other(hand[0])", r"`call` takes \(n\), not \(l\)"),
        ("v: int[5:2] = n\npot[0] = v", "no value lies within"),
        ("if n:\n    break", "not in a loop"),
        ("v: int\nwhile True:\n    with decide(0, hand[0]) as v:\n        break", "not in a loop"),
        ("v: int\nwith decide(0, hand[0]) as v:\n    halt()", "a listing cannot hold a `halt`"),
        ("v: int\npot[0] = v", "may have no value"),
        ("if n:\n    v: int = 1\npot[0] = v", "may have no value"),
        ("for i in hand[0]:\n    v: int = 1\npot[0] = v", "may have no value"),
        ("for i in range(0, n):\n    pass\npot[0] = i", "may have no value"),
        ("while True:\n    if n:\n        break\n    v: int = 1\npot[0] = v", "may have no value"),
    ],
)
def test_a_malformed_statement_is_found(code, problem):
    with pytest.raises(MalformedIR, match=f"^main: .*{problem}"):
        verify(main(code), Stage.LOWERED)


@pytest.mark.parametrize(
    "code",
    [
        "if n:\n    v: int = 1\nelse:\n    v = 2\npot[0] = v",
        "if n:\n    v: int = 1\nelse:\n    fault('no')\npot[0] = v",
        "while True:\n    v: int = 1\n    if n:\n        break\npot[0] = v",
    ],
)
def test_a_local_needs_a_value_only_on_the_ways_that_lead_to_its_reader(code):
    verify(main(code), Stage.LOWERED)


def test_a_message_quotes_the_statement():
    with pytest.raises(MalformedIR, match=r"in `pot\[0\] = hand\[v0\]`$"):
        verify(main("pot[0] = hand[n]"), Stage.LOWERED)


@pytest.mark.parametrize(
    ("stmt", "problem"),
    [
        (Stmt("if", (const(1),), blocks=([],)), "`if` has 2 blocks"),
        (Stmt("store", (const(0), const(1))), "not a Region"),
        (Stmt("call", target=Var(0, 1)), "not a Function"),
        (Stmt("return", (const(0),), Var(0, 1)), "`return` has no target"),
    ],
)
def test_a_statement_with_the_wrong_parts_is_found(stmt, problem):
    with pytest.raises(MalformedIR, match=problem):
        verify_body([stmt], ())


@pytest.mark.parametrize(
    ("code", "allowed", "refused"),
    [
        ("leave()", Stage.LOWERED, Stage.OPTIMISED),
        ("halt()", Stage.LOWERED, Stage.STEPPED),
        ("guard(other(n))", Stage.LOWERED, Stage.UNATTENDED),
        ("for card in hand[n]:\n    remove(hand[n], 0)", Stage.LOWERED, Stage.OPTIMISED),
        (ASK, Stage.OPTIMISED, Stage.STEPPED),
        ("suspend(0, hand[0])", Stage.STEPPED, Stage.OPTIMISED),
        ("event('say')", Stage.STEPPED, Stage.UNATTENDED),
        ("restore()", Stage.UNATTENDED, Stage.STEPPED),
    ],
)
def test_what_code_may_hold_depends_on_its_stage(code, allowed, refused):
    verify(main(code), allowed)
    with pytest.raises(MalformedIR):
        verify(main(code), refused)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("def f(n: int):\n    if n:\n        return 0", "without a `return`"),
        ("def f(v: list[0:1, 2]):\n    return 0", "cannot be a parameter"),
        ("@uncounted\ndef f():\n    f()\n    return 0", "no call being counted"),
    ],
)
def test_a_malformed_function_is_found(text, problem):
    with pytest.raises(MalformedIR, match=problem):
        verify(parsed(text), Stage.ANY)


def test_a_call_needs_a_body():
    bodies = main("other(n)")
    bodies.popitem()
    with pytest.raises(MalformedIR, match="other, which has no body"):
        verify(bodies, Stage.ANY)


def test_frames_must_be_numbered_and_keep_what_is_read_later():
    code = "while True:\n    pot[0] = n\n" + textwrap.indent(f"{ASK}\n{ASK}", "    ")
    with pytest.raises(MalformedIR, match="can wait have a point"):
        verify_frames(main(code))
    framed = add_frames(main(code))
    verify_frames(framed.bodies)
    last, first = (point.stmt for point in framed.points)
    # It is read only in the next round.
    last.saved = ()
    with pytest.raises(MalformedIR, match="may have no value"):
        verify_frames(framed.bodies)
    last.point = first.point
    with pytest.raises(MalformedIR, match="the same point"):
        verify_frames(framed.bodies)


def test_a_loop_that_waits_must_keep_its_place_in_locals():
    bodies = main("for i in range(0, n):\n" + textwrap.indent(ASK, "    "))
    with pytest.raises(MalformedIR, match="the place of this loop"):
        next(iter(bodies.values()))[0].blocks[0][0].point = 0
        verify_frames(bodies)
