"""Follows the tutorial as a reader would: edits each file, and runs each command."""

import io
import re
import shlex

import pytest
import yaml

import gamekit
from gamekit.cli import main
from tests.docs.pages import ROOT, blocks, page, play_at_random

PAGE = "tutorial.md"
EXAMPLES = ROOT / "examples"


def edit(folder, text):
    """The first line of a block says what to do with the rest."""
    instruction, body = text.split("\n", 1)
    path = folder / re.search(r"\w+\.yaml", instruction)[0]
    if instruction == f"# {path.name}":
        path.write_text(text, "utf-8")
        return path
    content = path.read_text("utf-8")
    sections = re.findall(r"^(\w+)(:.*\n(?: .*\n)*)", body, re.M)
    if instruction.startswith("# Add to"):
        assert not yaml.safe_load(content).keys() & dict(sections).keys()
        content += "\n" + body
    else:
        assert re.findall(r"`(\w+)`", instruction) == [key for key, _ in sections]
        for key, rest in sections:
            old = re.search(rf"^{key}:.*\n( .*\n)*", content, re.M)
            content = content[: old.start()] + key + rest + content[old.end() :]
    path.write_text(content, "utf-8")
    return path


def run(session, monkeypatch, capsys):
    for command, shown in re.findall(r"^\$ gamekit (.*)\n((?:[^$].*\n)*)", session, re.M):
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\nq\n"))
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(command))
        printed = capsys.readouterr()
        output = printed.err + printed.out
        assert stop.value.code == shown.startswith("error"), output
        if shown:
            pattern = "(?s:.*)".join(map(re.escape, shown.split("...\n")))
            assert re.fullmatch(pattern, output), output


def test_following_the_tutorial_gives_the_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for block in blocks(PAGE):
        if block.language == "yaml":
            edit(tmp_path, block.text)
        else:
            assert block.language == "console"
            run(block.text, monkeypatch, capsys)
    made = {path.name: yaml.safe_load(path.read_text("utf-8")) for path in tmp_path.glob("*.yaml")}
    linked = re.findall(r"\(\.\./examples/(\w+\.yaml)\)", page(PAGE))
    assert made == {name: yaml.safe_load((EXAMPLES / name).read_text("utf-8")) for name in linked}


def test_each_first_version_is_already_a_game(tmp_path):
    firsts = [block for block in blocks(PAGE, "yaml") if "gamekit: 1" in block.text]
    assert len(firsts) == 3
    for block in firsts[:2]:
        game = gamekit.load(edit(tmp_path, block.text))
        assert game.warnings == ()
        assert play_at_random(game).winners


def test_the_figures_for_snakes_and_ladders():
    result = gamekit.simulate(EXAMPLES / "snakes_and_ladders.yaml", 10_000, seed=1)
    assert f"about {result['turns']['mean']:.0f} turns" in page(PAGE)
    assert f"about {result['wins_by_position'][0]['share']:.0%} of them" in page(PAGE)


def magpie_at_a_raid(name, second_card):
    """Blue has a ruby in their hoard, and Red has sent a magpie for it."""
    state = gamekit.load(EXAMPLES / name).start(2, seed=0, manual_chance=True)
    deal = ["magpie", "pearl", "ruby", second_card]
    for key in [*deal, "pearl", "keep pearl", "pearl", "keep ruby", "pearl", "raid p1"]:
        state.apply(key)
    return state


def test_a_victim_with_no_scarecrow_is_still_asked():
    state = magpie_at_a_raid("magpie.yaml", "pearl")
    assert (state.to_move, [action.key for action in state.legal_actions()]) == (1, ["pass"])
    state.apply("pass")
    state.apply("choose ruby")
    assert state.scores == [4, 0]


@pytest.mark.parametrize(("name", "hand"), [("magpie.yaml", 1), ("bold_magpies.yaml", 2)])
def test_a_scarecrow_stops_the_raid(name, hand):
    state = magpie_at_a_raid(name, "scarecrow")
    state.apply("scare")
    while state.turn == 3:
        state.apply("pearl")
    assert state.scores == [1, 3]
    assert state.view(1)["players"][1]["zones"]["hand"]["count"] == hand
