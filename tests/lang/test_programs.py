import contextlib
import re
from pathlib import Path

import pytest
import yaml

import gamekit
from tests.lang.running import SANDBOX, stepped, unoptimised
from tests.lang.transcripts import check_agreement

PROGRAMS = yaml.safe_load(Path(__file__).with_name("programs.yaml").read_text("utf-8"))


def indented(code, depth):
    return "|\n" + "".join(" " * depth + line + "\n" for line in code.splitlines())


def after_a_trial(state):
    """Copies share their frames, so a move in one must leave the other as it was."""
    with contextlib.suppress(gamekit.RuleError):
        state.copy().apply(state.legal_actions()[0])
    return state


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name, tmp_path):
    program = PROGRAMS[name] if isinstance(PROGRAMS[name], dict) else {"do": PROGRAMS[name]}
    rules = "".join(f"  {k}: {indented(code, 4)}" for k, code in program.get("rules", {}).items())
    text = f"gamekit: 1\nextends: sandbox.yaml\n{program.get('more', '')}rules:\n{rules}"
    text += "instead:\n  setup: " + indented(program["do"], 4)
    (tmp_path / "sandbox.yaml").write_bytes(SANDBOX.read_bytes())
    (tmp_path / "program.yaml").write_text(text, "utf-8")
    game = gamekit.load(tmp_path / "program.yaml")

    result, state = stepped(game, 3, seed=1, each_decision=after_a_trial)

    if fault := re.search(r"# fault\[(.*)\]", text):
        assert (result.code, result.span.line) == (fault[1], text.count("\n", 0, fault.start()) + 1)
    else:
        assert isinstance(result, list), str(result)
        failed_at = [str(place.span) for _, place in state.log(None)[-1]._cause[1] if place]
        assert state.end_reason == "finished", failed_at
    check_agreement(game, [(3, 1)])
    if name != "endless loop":
        assert unoptimised(game, 3, seed=1) == result
