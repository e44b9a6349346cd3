"""docs/games.md and docs/variants.md say what is so."""

import re
import shlex

import pytest

import gamekit
from gamekit.cli import main
from tests.docs.pages import blocks, play_at_random, section
from tests.rules.shipped import SHIPPED, loaded


def rows(heading, page="games.md"):
    """The cells of the tables under a heading. An empty first cell repeats the one above."""
    found = []
    for line in re.findall(r"^\|(?: `| \|).*", section(page, heading), re.M):
        cells = [cell.strip().strip("`") for cell in line.split("|")[1:-1]]
        found.append([cells[0] or found[-1][0], *cells[1:]])
    return found


def test_the_games_their_players_and_all_options_are_listed():
    games = {spec.name: loaded(spec.name) for spec in SHIPPED.values()}
    assert {name: players for name, players, _ in rows("Games")} == {
        spec.name: " to ".join(map(str, sorted({players[0], players[-1]})))
        for spec in SHIPPED.values()
        if not spec.extends and (players := games[spec.name].players)
    }
    assert {(name, option): default for name, option, default, _ in rows("Options")} == {
        (spec.name, option): str(default).lower()
        for spec in SHIPPED.values()
        for option, default in games[spec.name].options.items()
        if not spec.extends or option not in games[spec.extends].options
    }


def test_the_house_rules_are_listed():
    listed = {name: game for game, name, *_ in rows("House rules")}
    assert listed == {spec.name: spec.extends for spec in SHIPPED.values() if spec.extends}


@pytest.mark.parametrize(
    "line", [line for block in blocks("games.md", "sh") for line in block.text.splitlines()]
)
def test_the_commands_run(line, capsys):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(shlex.split(line)[1:])
    assert "turns" in capsys.readouterr().out.lower()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["monopoly_junior", "free_parking"])
def test_sensible_beats_random_as_stated(game):
    (_, _, stated), (_, metrics) = (r for r in rows("Strategies and metrics") if r[0] == game)
    result = gamekit.simulate(
        loaded(game), 20_000, players=2, bots=["sensible", "random"], seed=1, jobs=1, detail=True
    )
    wins = result["wins_by_bot"][0]
    assert wins["low"] > 0.5
    assert f"{wins['share']:.0%}" == stated
    assert list(result["detail"]["metrics"]) == metrics.split("`, `")
    assert all(metric["sd"] > 0 for metric in result["detail"]["metrics"].values())


@pytest.mark.parametrize("block", blocks("variants.md", "yaml"), ids=str)
def test_the_variants_play(block):
    game = gamekit.loads(block.text)
    assert game.warnings == ()
    assert play_at_random(game, 4).winners


def after_setup(*hooks):
    """The first player's cash, after variants that each hold some hooks."""
    layers = "".join(f"  - {{{hook}}}\n" for hook in hooks)
    game = gamekit.loads(f"gamekit: 1\nextends: monopoly_junior\nlayers:\n{layers}")
    return game.start(2, seed=1).view(0)["players"][0]["state"]["cash"]


# For each row of the table: code that shows the effect, and the cash that it leaves.
HOOKS = {
    "after: {go": ("advance(10); advance(22)", 35),
    "before: {toy": ("land(zurg)", 31),
    "instead: {rent": ("me.cash = rent(zurg)", 6),
    "instead: {pay_fee": ("land(new_batteries)", 27),
    "only_if: {can_buy": ("land(zurg); land(aliens)", 27),
}


@pytest.mark.parametrize("hook", [row[0] for row in rows("Hooks", "variants.md") if "{" in row[0]])
def test_the_hooks_do_what_is_said(hook):
    code, cash = HOOKS[hook.rpartition(":")[0]]
    code = code.replace("; ", "\\n")
    assert after_setup(hook, f'after: {{setup: "{code}"}}') == cash


def test_hooks_wrap_every_instead_with_later_files_outermost():
    def digit(when, n):
        return f"{when}: {{setup: me.cash = 10 * me.cash + {n}}}"

    hooks = [digit(when, n) for when, n in [("before", 1), ("after", 2), ("instead", 3)]]
    assert after_setup(*hooks, digit("before", 4), digit("after", 5)) == 31_41325


SETTINGS = re.findall(r"`([\w.]+: [^`]+)`", section("variants.md", "`set:`"))
# The first word of a setting, where it is not Monopoly Junior's.
BASES = {"two_of_clubs": "hearts", "card_1": "goofspiel"} | dict.fromkeys(
    ["officer_jones", "hand", "exchange", "ends"], "free_parking"
)


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS)
def test_the_settings_compile(setting):
    base = BASES.get(re.match(r"\w+", setting)[0], "monopoly_junior")
    text = f"gamekit: 1\nextends: {base}\nset:\n  {setting}\n"
    if setting.startswith("colour"):
        # The toys of the colours that this drops are then mistakes.
        with pytest.raises(gamekit.SpecError, match="purple"):
            gamekit.loads(text)
    else:
        assert gamekit.loads(text).start(seed=1).legal_actions()


def test_the_spreadsheet_makes_a_deck(tmp_path):
    sheet = "id,name,kind,colour,count\nfree_pink_house,Free pink house,free_house,pink,2\n"
    (tmp_path / "chance.csv").write_text(sheet, "utf-8")
    path = tmp_path / "pink.yaml"
    path.write_text("gamekit: 1\nextends: pink_toys\ncards: {chance_cards: chance.csv}\n", "utf-8")
    zones = gamekit.load(path).start(seed=1).view(0)["table"]["zones"]
    assert zones["chance_pile"]["count"] == 24 + 2
