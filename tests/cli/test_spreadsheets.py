"""From a card list to a game, and back to cards."""

import html
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

import gamekit
from tests.docs.pages import blocks, play_at_random
from tests.spec.workbooks import Formula, write_workbook

PAGE = "spreadsheets.md"


def printed(path="cards.html"):
    """The words on each card, and how many of it there are."""
    cards = re.findall(r"<article.*?</article>", Path(path).read_text("utf-8"))
    return Counter(" ".join(html.unescape(re.sub("<.*?>", " ", each)).split()) for each in cards)


def test_the_manual(run):
    Path("cards.csv").write_text(blocks(PAGE, "csv")[0].text, "utf-8")
    for line in blocks(PAGE, "sh")[0].text.splitlines():
        result = run(*shlex.split(line)[1:])
        assert result.code == 0 and "warning" not in result.err, (line, result.err)
    assert printed() == {
        "Ember Fox 2 mana Creature · Element: fire 3 power": 6,
        "Tide Turtle 3 mana Creature · Element: water 4 power": 6,
        "7 League Boots 1 mana Item Costs 1 spark to put on.": 4,
        "Wildfire 4 mana Spell · Element: fire Burn it all. Then draw a card. 6 power": 4,
    }
    effect, sheets = (each.text for each in blocks(PAGE, "yaml"))
    Path("wilds.yaml").write_text(Path("wilds.yaml").read_text("utf-8") + effect, "utf-8")
    assert not gamekit.load("wilds.yaml").warnings
    creatures, spells = [["Beast", "Mana"], ["Fox", 2]], [["Name", "Notes"], ["Rain", "weak"]]
    write_workbook(Path("cards.xlsx"), Creatures=creatures, Spells=spells)
    rest = "gamekit: 1\nturn: ask me to pass\nkinds: {creature: {fields: {cost: number}}}\n"
    Path("two.yaml").write_text(rest + sheets)
    assert gamekit.load("two.yaml").describe()["cards"]["fox"]["facts"] == {"cost": 2}


def test_a_workbook_with_awkward_words_becomes_a_game(run):
    headings = ["#", "Title", "Cost ($)", "VP", "In", "Rows", "Rare?", "Side", "Back", "Flavour"]
    write_workbook(
        Path("my cards.xlsx"),
        Readme=[["Work in progress"]],
        Actions=[
            headings,
            [2, "Pass", 1, 2, "Red", 1, "yes", "Move", "Red", "Ho."],
            [2, "Follow", None, "-", "Red", 2, "no", "Move", "Blue", "Ho."],
            [3, "Points For", 2, 1, "2nd", 3, "no", "None", "Blue"],
            [1, "Income", 2, 1, "2nd", 3, "no", "Hand", "Blue"],
            [Formula(8), "Total"],
        ],
        Events=[["Name", "Type", "Copies"], ["Hand", "Card", 2], ["Blue", None, 1], ["Card", "1x"]],
    )
    result = run("new", "games/mine", "--from", "my cards.xlsx")
    assert (result.code, result.err) == (0, "")
    assert "# as count" in result.out and "Left alone: Flavour" in result.out
    game = gamekit.load("games/mine.yaml")
    cards = {each["label"]: each for each in game.describe()["cards"].values()}
    assert sum(each["count"] for each in cards.values()) == 12
    assert cards["Follow"]["kinds"] == ["action_card"] and cards["Blue"]["kinds"] == ["event"]
    assert cards["Follow"]["facts"] == {
        "cost": 0,
        "vp": 0,
        "card_in": "card_in_red",
        "card_rows": 2,
        "rare": False,
        "side": "side_move",
        "back": "blue",
    }
    assert any(max(play_at_random(game, 4, seed).scores) for seed in range(3))
    run("new", "few", "--from", "my cards.xlsx", "--sheet", "events")
    assert len(gamekit.load("few.yaml").describe()["cards"]) == 3


CARDS = [["Name", "Qty", "Income", "VP", "Hand"], ["Crêpe & Co", 2, 1, 1, "Left"]]
CARDS += [["Fire-Eater", 9, 2, 3, "Left"]]


@pytest.mark.parametrize(
    "other",
    [
        {"Notes": [["Card", "Qty"], ["Dragon", 1]]},
        {"Tuesdays": [["Date", "Card", "Note"], ["1 May", "Dragon", "cut"]]},
        {"Art": [["Card", "Painter"], ["Fire-Eater", "Jo"]]},
    ],
)
def test_a_sheet_of_notes_is_left_out_and_columns_keep_their_names(run, other):
    write_workbook(Path("a.xlsx"), **other, Cards=CARDS)
    result = run("new", "mine", "--from", "a.xlsx")
    assert (result.code, result.err) == (0, "")
    assert f"Left out the sheet {next(iter(other))}, since" in result.out
    assert "the cards are called crêpe_co, fire_eater\n" in result.out
    card = gamekit.load("mine.yaml").describe()["cards"]["fire_eater"]
    assert card["facts"] == {"income": 2, "vp": 3, "hand": "left"}
    assert card["fact_labels"] == {"income": "income", "vp": "VP", "hand": "hand"}


def test_formulas_with_no_result_are_told_before_anything_is_written(run):
    write_workbook(Path("a.xlsx"), Cards=[["Name", "Cost"], *([n, Formula("")] for n in "ABC")])
    result = run("new", "mine", "--from", "a.xlsx")
    assert result.code == 1 and not Path("mine.yaml").exists()
    assert result.err.count("the formula under `Cost` has not been worked out") == 1


def test_a_failed_formula_makes_no_type(run):
    Path("a.csv").write_text("Name,Cost\nA,1\nB,#REF!\nC,#REF!")
    result = run("new", "mine", "--from", "a.csv")
    assert "a.csv:3:3" in result.err and "{cost: 0}" in Path("mine.yaml").read_text()


@pytest.mark.parametrize("change", ["set: {payday: {count: 2}}", "remove: [payday]"])
def test_a_card_renamed_in_its_sheet_is_explained(run, write, change):
    Path("a.csv").write_text("Name\nWages\nRent")
    result = run("check", write(f"turn: ask me to pass\ncards: {{deck: a.csv}}\n{change}"))
    assert "renamed in `a.csv`" in result.err and "`ID` column" in result.err


def test_a_slip_in_a_cell_is_told_and_the_spec_is_kept(run):
    Path("a.csv").write_text("Name,Cost\nA,1\nB,2\nC,3\nD,X")
    result = run("new", "slip", "--from", "a.csv")
    assert result.code == 1 and "a.csv:5:3" in result.err
    Path("a.csv").write_text("Name,Cost\nA,1\nB,2\nC,3\nD,4")
    assert run("check", "slip.yaml").code == 0


@pytest.mark.parametrize("text", ["", "Name,Cost\n", "Cost\n1", "Name,Cost\n,1"])
def test_a_sheet_with_no_cards_writes_nothing(run, text):
    Path("a.csv").write_text(text)
    assert run("new", "none", "--from", "a.csv").code == 1 and not Path("none.yaml").exists()


DECKS = """players: {min: 2, max: 3}
turn: ask me to pass
options: {wage: 2, spares: 1}
cards:
  own: {work: {count: 2, about: "Earn {wage}."}}
  shared:
    odd: {name: <b>Odd</b> & "Co", count: spares, about: <script>x</script>}
    gone: {count: 0}
zones:
  pile: {each: player, holds: own, seen_by: nobody}
  bank: {holds: shared, seen_by: nobody}
"""


def test_cards_are_printed_as_they_are_played(run, write):
    result = run(
        "rules", write(DECKS), "--cards", "cards.html", "--set", "wage=5", "--set", "spares=4"
    )
    assert (result.out, result.err) == ("", "Wrote cards.html: 10 cards on 2 sheets\n")
    assert printed() == {"Work Earn 5. Own": 6, '<b>Odd</b> & "Co" <script>x</script> Shared': 4}
    run("rules", "game.yaml", "--cards", "cards.html", "--players", 2)
    assert printed()["Work Earn 2. Own"] == 4


@pytest.mark.parametrize(
    "call",
    [
        "pig --cards a.html",
        "hearts --cards a.html --html a.html",
        "hearts --cards a.html --players 9",
    ],
)
def test_wrong_calls_write_nothing(run, call):
    assert run("rules", *call.split()).code == 2 and not Path("a.html").exists()


def test_a_text_that_cannot_fit_is_named(run, write):
    spec = write("turn: ask me to pass\ncards: {deck: {saga: {about: %s}}}" % ("word " * 500))
    assert "the text of Saga may not fit" in run("rules", spec, "--cards", "a.html").err


def test_deck_lists_and_cards_with_state_are_counted(run, write):
    spec = """turn: ask me to pass
kinds: {beast: {state: {hurt: 0}}}
cards: {deck: {fox: {kind: beast}, coin: {}, spare: {}}}
zones: {pile: {each: player, holds: [{fox: 2, coin: 3}, {fox: 1}], seen_by: nobody}}
"""
    run("rules", write(spec), "--cards", "cards.html")
    assert printed() == {"Fox Beast": 3, "Coin": 3}


def test_a_card_has_only_what_players_need(run, write):
    spec = """turn: ask me to pass
kinds:
  fixture:
    fields: {vp: {start: 0, name: VP}, cost: {start: 0, unit: $}, rare: false, step: {quiet: true}}
  stall: {kind: fixture}
cards:
  deck:
    inn: {kind: stall, vp: 2, cost: 3, step: 7, rare: true}
    tent: {kind: stall, step: 7}
    lot: {numbered: 1}
display: {symbols: {stall: ⌂}}
"""
    run("rules", write(spec), "--cards", "cards.html")
    assert printed() == {"Inn $3 cost Stall · Rare ⌂ 2 VP": 1, "Tent Stall ⌂": 1, "Lot 1 1": 1}
