"""A line marked `# warning[code]` must get that warning, and no other line any."""

import re
from pathlib import Path

import gamekit

SLIPS = Path(__file__).with_name("slips.yaml")


def test_each_slip_is_warned_of_once_at_its_place():
    lines = enumerate(SLIPS.read_text("utf-8").splitlines(), 1)
    expected = [(n, mark[1]) for n, line in lines if (mark := re.search(r"# warning\[(.*)]", line))]
    assert [(each.span.line, each.code) for each in gamekit.load(SLIPS).warnings] == expected
