"""What reports say, and how their pages behave in a browser."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from tests.lab.test_commands import MARKUP, ODD_NAMES
from tests.lab.test_strength import GIANT, KEY_AND_LOCK, ODDS

MANY = GIANT.replace("numbered: 9", "numbered: 24")
CHANGE = ("base", "variant", "difference", "low", "high")


def test_it_opens_with_the_card_that_is_too_strong_and_lists_every_card(cli):
    Path("giant.yaml").write_text(MANY, "utf-8")
    words = "simulate", "giant.yaml", "--seed", 1, "--html", "giant.html"
    ran, cards = cli(*words), cli(*words, "--json").json()["strength"]["cards"]
    opening, page = ran.said.partition("Which cards")[0], Path("giant.html").read_text("utf-8")
    assert f"Too strong for random bots: Giant ({100 * cards['giant']['effect']:+.1f}" in opening
    for card in cards.values():
        effect, low, high = (f"{100 * card[key]:+.1f}" for key in ("effect", "low", "high"))
        assert f"{card['label']} {effect} {low} to {high}" in ran.said
        assert page.count(f">{card['label']}</td>") == 2
    assert len(cards) == 25 and "more)" not in ran.out + page


def page_and_data(cli, words):
    """The page's rows as words, its charts, and what `--json` prints for the same command."""
    words = *words.split(), "--seed", 1, "--html", "page.html"
    cli(*words)
    page = Path("page.html").read_text("utf-8").partition("<script>")[0]
    rows = (re.sub("<[^>]*>", " ", each) for each in re.findall("<tr.*?</tr>", page, re.DOTALL))
    charts = [json.loads(html.unescape(x)) for x in re.findall('data-chart="([^"]*)"', page)]
    return [" ".join(each.split()) for each in rows], charts, cli(*words[:-2], "--json").json()


def test_a_comparisons_page_has_the_numbers_of_its_json(cli):
    rows, charts, data = page_and_data(cli, "compare sixes.yaml --set sides=3 --games 200")
    base, variant, *change = (data["differences"]["turns"][key] for key in CHANGE)
    assert "{:.2f} {:.2f} {:+.2f} {:+.2f} to {:+.2f} real".format(
        base, variant, *change
    ) in "".join(rows)
    wins = [[x["share"] for x in data[side]["wins_by_position"]] for side in ("base", "variant")]
    assert wins in [[each["values"] for each in chart["series"]] for chart in charts]


def test_a_sweeps_page_has_the_numbers_of_its_json(cli):
    words = "sweep sixes.yaml --set sides=2,5 --target mean=5 --games 201"
    rows, (chart, *_), data = page_and_data(cli, words)
    for row, each in zip(rows[1:3], data["settings"], strict=True):
        first, median = each["result"]["wins_by_position"][0], each["result"]["turns"]["median"]
        start = f"{each['options']['sides']} {each['players']} {first['share']:.1%} {median} 0"
        assert row.startswith("{} {value:.2f} {low:.2f} to {high:.2f}".format(start, **each))
    assert chart["series"][0]["values"] == [each["value"] for each in data["settings"]]


def test_a_ladders_page_has_the_numbers_of_its_json(cli):
    rows, (chart,), data = page_and_data(cli, "ladder dash.yaml --bots random,bold --games 100")
    step = data["rungs"][1]["against_below"]["wins_by_bot"][0]
    assert "bold random 50.0% {share:.1%} {low:.1%} to {high:.1%} pays".format(**step) in rows
    wins = [rung["alike"]["wins_by_position"] for rung in data["rungs"]]
    for row, rung, seats in zip(rows[-2:], data["rungs"], wins, strict=True):
        shares = " ".join("{share:.1%} ({low:.1%} to {high:.1%})".format(**x) for x in seats)
        assert row.startswith(f"{rung['bot']} {shares} ")
    assert chart["series"][0]["values"] == [seats[0]["share"] for seats in wins]


def test_it_says_which_bot_never_plays_a_card(cli):
    text = GIANT.replace("ask me to play", "ask me to play, pass")
    text += "strategies: {timid: {play: if card == giant then -1 else 1}}"
    Path("timid.yaml").write_text(text, "utf-8")
    said = cli("simulate", "timid.yaml", "--bots", "timid,random", "--strength", "--seed", 1).said
    assert "Never played by timid bots: Giant." in said and "Never played by random" not in said


def test_a_game_that_is_never_won_is_not_called_balanced(cli):
    Path("shut.yaml").write_text(KEY_AND_LOCK, "utf-8")
    said = cli("simulate", "shut.yaml", "--set", "locks=0", "--strength", "--games", 200).said
    assert "strength shows nothing" in said and "No card is" not in said


@pytest.mark.parametrize("name", ["free_parking", pytest.param("holdem", marks=pytest.mark.slow)])
def test_a_report_uses_no_name_from_the_code(cli, name):
    out = cli("simulate", name, "--games", 50, "--detail", "--seed", 1).out
    prose = [line for line in out.splitlines() if "gamekit play" not in line]
    assert len(prose) > 80 and not [line for line in prose if re.search(r"[_{}]|engine", line)]


@pytest.fixture
def opened():
    """Opens a page with no network, and fails if it asks for one or logs a problem."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    problems = []
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)

        def open_page(name, width=1200):
            address, size = Path(name).resolve().as_uri(), {"width": width, "height": 800}
            page = browser.new_context(offline=True, viewport=size).new_page()
            page.on("pageerror", problems.append)
            page.on("console", lambda message: problems.append(message.text))
            page.on("request", lambda asked: asked.url == address or problems.append(asked.url))
            page.goto(address)
            return page

        yield open_page
    assert problems == []


@pytest.mark.slow
def test_the_page_draws_its_charts_offline(cli, opened):
    Path("odd.yaml").write_text(ODD_NAMES, "utf-8")
    cli("compare", "march.yaml", "odd.yaml", "--games", 20, "--html", "report.html")
    page = opened("report.html")
    bars = page.evaluate(
        "Object.values(Chart.instances).map(chart => chart.data.datasets.map(d => d.data))"
    )
    assert bars == [[[0, 1], [0, 1]], [[1], [1]]]
    assert page.locator(".board b").all_inner_texts() == ["0", "2", "4", "0"] * 2
    assert page.inner_text("h1") == f"=1+1 {MARKUP}" and not page.locator("#x").count()


@pytest.mark.slow
def test_a_table_sorts_by_any_column(cli, opened):
    Path("giant.yaml").write_text(MANY, "utf-8")
    cli("simulate", "giant.yaml", "--seed", 1, "--html", "report.html")
    table = opened("report.html").locator("table").first

    def sorted_by(heading, column):
        table.get_by_role("button", name=heading).click()
        return table.locator(f"td:nth-child({column})").all_inner_texts()

    assert sorted_by("Card", 1) == ["Giant", *(f"Pebble {n}" for n in range(1, 25))]
    for falls in (True, False):
        effects = list(map(float, sorted_by("Effect", 2)))
        assert effects == sorted(effects, reverse=falls) and len(set(effects)) > 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "simulate free_parking --bots sensible,random --games 500",
        "simulate odds.yaml",
        "compare monopoly_junior --set zurg.price=9 --games 500",
        "sweep monopoly_junior --set zurg.price=4,5 --set allowance=1,2 --games 200 --detail",
        "tune sixes.yaml --set sides=2..9 --set wasted=0,1 --target mean=..4 --target first=..70%",
        "ladder dash.yaml --bots random,bold --players 4",
    ],
)
def test_nothing_runs_off_a_phone(cli, opened, words):
    Path("odds.yaml").write_text(ODDS.replace("gold: {", f"gold: {{name: {'G' * 70}, "), "utf-8")
    assert cli(*words.split(), "--html", "report.html").code == 0
    beyond = opened("report.html", 390).evaluate(
        """[...document.querySelectorAll("section, table, pre, figure")].filter((each) =>
             each.getBoundingClientRect().right > 390 || each.scrollWidth > each.clientWidth + 1
           ).map((each) => each.outerHTML.slice(0, 200))"""
    )
    assert beyond == []
