"""A line marked `# error[code] `excerpt`: words` must be reported so, and no other line may be."""

import re
from pathlib import Path

import pytest

import gamekit

FILES = sorted(Path(__file__).with_name("mistakes").glob("*.yaml"))
MARK = re.compile(r"# error\[(.*?)\] `(.*?)`: (.*)")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_mistake_is_reported_once_at_its_place(path):
    lines = path.read_text("utf-8").splitlines()
    expected = {n: mark.groups() for n, line in enumerate(lines, 1) if (mark := MARK.search(line))}
    with pytest.raises(gamekit.SpecError) as raised:
        gamekit.load(path)

    found = []
    for each in raised.value.diagnostics:
        assert each.span.file.endswith(path.name), str(each)
        excerpt = lines[each.span.line - 1][each.span.column - 1 :][: each.span.length]
        said, words = f"{each.message} {each.help}", expected.get(each.span.line, " ")[-1]
        found.append((each.span.line, (each.code, excerpt, words if words in said else said)))
    assert found == list(expected.items())
