"""Columns, names and blanks, as designers write them."""

import pytest

import gamekit
from gamekit.spec import dump, plain, read_file
from gamekit.spec.sheets.columns import COMMON_HEADINGS
from tests.docs.pages import section

GAME = """gamekit: 1
turn: ask me to pass
types: {grip: [light, grip_2_hands]}
kinds:
  tool: {fields: {cost: number, weight: 5, grip: grip}}
  action_card:
zones: {stock: {holds: deck, seen_by: nobody}}
cards:
  deck: %s
"""


@pytest.fixture
def read(tmp_path):
    def read(table, settings="cards.csv", more=""):
        (tmp_path / "game.yaml").write_text(GAME % settings + more)
        (tmp_path / "cards.csv").write_text(table, "utf-8")
        document = read_file(tmp_path / "game.yaml")
        # What `show` prints and a save holds must be a game too.
        gamekit.loads(dump(plain(document.tree)))
        return plain(document.tree["cards"]["deck"]), document.warnings

    return read


def places(warnings):
    return [(each.code, each.span.line, each.span.column) for each in warnings]


def test_common_headings_need_no_telling(read):
    cards, warnings = read("ID;Card Name;Type;No. of copies;Rules Text\n001;Saw;Action;2;Cut.")
    assert cards == {"saw": {"name": "Saw", "kind": "action_card", "count": 2, "about": "Cut."}}
    assert not warnings


def test_the_manual_lists_the_common_headings():
    text = section("spreadsheets.md", "Which column is which").lower().replace(".", "")
    listed = [each for group in COMMON_HEADINGS.values() for each in group]
    assert [each for each in listed if f" {each.replace('_', ' ')}" not in text] == []


def test_a_field_comes_before_a_common_heading_wherever_it_is_declared(read, tmp_path):
    more = "  more: {pack: {fields: {quantity: number}, quantity: 1}}\n"
    cards, _ = read("name,kind,quantity\nnails,pack,50", "{}", more + "  last: cards.csv")
    deck = read_file(tmp_path / "game.yaml").tree["cards"]["last"]
    assert not cards and plain(deck) == {"nails": {"kind": "pack", "quantity": 50}}


def test_the_spec_says_which_column_is_which(read):
    settings = (
        '{file: cards.csv, kind: tool, columns: {name: Ding, cost: "€", count: "#"}, ignore: Rows}'
    )
    cards, warnings = read("Ding,€,#,Cost,Rows,Art\nSäge,3,2,high,two,a.png", settings)
    assert cards == {"säge": {"kind": "tool", "name": "Säge", "cost": 3, "count": 2}}
    assert not warnings


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("columns: {cost: Prise}", "did you mean `Price`?"),
        ("columns: {cots: Price}", "did you mean `cost`?"),
        ("columns: {name: Title}", "no column is headed `Title`"),
        ("sheet: Tools", "not a workbook"),
        ("colums: {}", "did you mean `columns`?"),
    ],
)
def test_a_mistake_in_the_settings_is_told_in_the_spec(read, settings, words):
    with pytest.raises(gamekit.SpecError) as caught:
        read("Name,Price\nSaw,1", f"{{file: cards.csv, {settings}}}")
    (error,) = caught.value.diagnostics
    assert words in str(error) and (error.span.file[-4:], error.span.line) == ("yaml", 9)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("Name,Art,Notes\nSaw,a.png,too cheap?", "`Art`, `Notes`"),
        ("Name,#count\nSaw,2", 'columns: {count: "#count"}'),
        ("Name,# of copies\nSaw,2", "head it `count`"),
        ("Name,#\nSaw,2\nAxe,2", "head it `count`"),
        ("Name,Cont\nSaw,2", "did you mean `count`?"),
        ("Name,,\nSaw,,ask Bo", "`ask Bo` is under no heading"),
    ],
)
def test_no_column_is_dropped_unsaid(read, table, words):
    cards, (warning,) = read(table)
    assert cards["saw"] == {"name": "Saw"}
    assert warning.code == "unused-column" and words in str(warning)


def test_any_printed_name_will_do(read):
    names = ["7 League Boots", "+1 Sword", "-1 Sword", "Move", "Stock", "Light", "???", "Card Move"]
    cards, _ = read("\n".join(["Name", *names]))
    assert [each["name"] for each in cards.values()] == names
    assert list(cards) == [
        *("card_7_league_boots", "card_1_sword", "card_1_sword_2", "card_move_2"),
        *("card_stock", "card_light", "card", "card_move"),
    ]


def test_a_repeated_name_is_another_card_or_another_copy(read):
    cards, _ = read("Name,Text\nBandit,Rob.\nBandit,Hide.\nBandit,Rob.\nBandit 2,Run.")
    counts = {name: (each["about"], each.get("count", 1)) for name, each in cards.items()}
    assert counts == {"bandit": ("Rob.", 2), "bandit_3": ("Hide.", 1), "bandit_2": ("Run.", 1)}


def test_a_board_may_have_a_space_twice(read, tmp_path):
    read("Name\nChance\nJail\nChance", "{}", "spaces: cards.csv")
    assert list(read_file(tmp_path / "game.yaml").tree["spaces"]) == ["chance", "jail", "chance_2"]


def test_dashes_and_empty_cells(read):
    table = "id,kind,qty,cost,weight,grip,text\na,tool,,-,-,-,-\nb,tool,-,,,2 Hands\nc,action,1,-,—"
    cards, warnings = read(table + "\nd,tool,1,,1,None", more="set: {d.cost: 7}")
    assert cards == {
        "a": {"kind": "tool", "cost": 0, "weight": 0},
        "b": {"kind": "tool", "count": 0, "cost": 0, "grip": "grip_2_hands"},
        "c": {"kind": "action_card", "count": 1},
        "d": {"kind": "tool", "count": 1, "cost": 7, "weight": 1, "grip": "none"},
    }
    assert places(warnings) == [("empty-cell", 3, 10)] and "`cost`" in warnings[0].message


@pytest.mark.parametrize("last", ["Total,5", ",5", "Total cards:,5"])
def test_a_row_that_adds_up_the_copies_is_no_card(read, last):
    assert list(read(f"Name,Qty\nSaw,2\nAxe,3\n{last}")[0]) == ["saw", "axe"]


def test_a_row_that_may_be_a_heading_is_pointed_out(read):
    _, warnings = read("Name,Qty,Text\nTOOLS,,\nSaw,2,Cut.")
    assert places(warnings) == [("csv-row", 2, 1)]


def test_quotes_that_belong_to_the_text_stay(read):
    cards, _ = read('Name\tText\n"Lucky" Joe\t "Says ""hi""" ')
    assert cards == {"lucky_joe": {"name": '"Lucky" Joe', "about": 'Says "hi"'}}


def test_a_cell_may_hold_a_list(read, tmp_path):
    kind = "  site: {fields: {rents: numbers, needs: grips, each_grip: {for_each: grip}}}\n"
    rows = (
        'Old Mill,site,"2, 10",Light; Grip 2 hands,"1, 2","Inn,Ford"\nInn,site,3,Light,,Ford\nFord'
    )
    (tmp_path / "map.csv").write_text("Name,Kind,Rents,Needs,Each grip,Links\n" + rows)
    game = (GAME % "{}").replace("  action_card:\n", kind) + "spaces: map.csv"
    (tmp_path / "game.yaml").write_text(game)
    state = gamekit.load(tmp_path / "game.yaml").start()
    lists = ("old_mill.rents", "old_mill.needs", "old_mill.each_grip", "inn.rents", "inn.needs")
    assert list(map(state.evaluate, (*lists, "neighbours(ford)"))) == [
        *([2, 10], ["light", "grip_2_hands"], [1, 2], [3], ["light"], ["old_mill", "inn"])
    ]
