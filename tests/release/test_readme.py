import doctest
import re
import shlex
from pathlib import Path

import pytest

from gamekit.cli import main

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_the_python_example():
    example = doctest.DocTestParser().get_doctest(block("python"), {}, "README", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


def test_the_comparison(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("head_start.yaml").write_text(block("yaml"), "utf-8")
    command, shown = block("console").split("\n", 1)
    with pytest.raises(SystemExit) as exit:
        main(shlex.split(command)[2:])
    assert exit.value.code == 0
    assert doctest.OutputChecker().check_output(
        shown.replace("...\n", "...").rstrip(), capsys.readouterr().out, doctest.ELLIPSIS
    )


def test_every_page_is_listed():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(re.findall(r"\]\((.*?)\)", README))


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
