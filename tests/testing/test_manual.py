"""Runs the examples of docs/testing.md."""

import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


TOYS, ERRANDS, TIPS = blocks("yaml")


def test_the_scenarios_pass(write, cli):
    write("toys.test.yaml", TOYS)
    write("errands.test.yaml", ERRANDS)
    assert cli("test") == (0, "4 passed\n", "")


def test_the_report_of_a_failure(write, cli):
    write("toys.test.yaml", TOYS.replace("p0.cash == 30", "p0.cash == 29"))
    assert cli("test", "--only", "price")[1].startswith(*blocks("text"))


def test_verifying_a_house_rule(write, folder, cli):
    write("tips.yaml", TIPS)
    lines = blocks("console")[0].splitlines()
    for command, line in zip(lines[::2], lines[1::2], strict=True):
        status, output, _ = cli(*command.split()[2:])
        assert status == 1 and line in output.splitlines()
    assert (folder / "tips.test.yaml").read_text(encoding="utf-8").count("- {p") == 2
    write("tips.yaml", TIPS.replace("me.cash += 1", "bank_pays(me, 1)"))
    assert cli("test", "tips.test.yaml")[:2] == (0, "1 passed\n")


@pytest.mark.slow
def test_the_pytest_example(write):
    write("toys.test.yaml", TOYS)
    names = {}
    exec(compile(*blocks("python"), write("example.py", *blocks("python")), "exec"), names)
    for scenario in names["test_scenario"].pytestmark[0].args[1]:
        names["test_scenario"](scenario)
    names["test_verify"]()
    names["test_any_position"]()
