"""docs/commands.md is true."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from gamekit.cli import COMMANDS, build_app

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
TEXT = PAGE.read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.S)


def test_the_examples_run_in_order(run):
    printed = ""
    for line in "".join(blocks("sh")).splitlines():
        call, _, target = line.partition(" > ")
        result = run(*shlex.split(call)[1:])
        assert result.code == 0, (line, result.err)
        printed += result.out
        if target:
            Path(target).write_text(result.out, encoding="utf-8")
    assert Path("my_game.yaml").read_text("utf-8").startswith(blocks("yaml")[0])
    # Line numbers move whenever the spec is edited.
    assert re.sub(r":\d+ ", " ", blocks("text")[0]) in re.sub(r":\d+ ", " ", printed)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_on_the_page(name):
    command = typer.main.get_command(build_app((name,))).commands[name]
    flags = [flag for parameter in command.params for flag in parameter.opts if flag[:2] == "--"]
    assert [word for word in (name, *flags) if f"`{word}" not in TEXT] == []


def test_the_links_lead_somewhere():
    pages = re.findall(r"\]\((\w+\.md)", TEXT)
    assert pages and [page for page in pages if not (PAGE.parent / page).exists()] == []


def test_help_gives_whole_summaries_and_shows_no_value_after_a_plain_flag(run):
    listed = " ".join(run("--help").out.split())
    for command in build_app().registered_commands:
        assert command.callback.__doc__.partition("\n")[0] in listed
    assert re.search(r"--json +Print", run("simulate", "--help").out)
