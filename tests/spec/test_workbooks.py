"""Cards from `.xlsx` and `.ods` files."""

import sys
import zipfile
from unittest.mock import Mock

import pytest
import xlsxwriter

import gamekit
from gamekit import limits
from gamekit.spec import plain, read_file
from tests.spec.workbooks import Formula, Merged, write_ods_xml, write_workbook

pytestmark = pytest.mark.filterwarnings("error::DeprecationWarning")

GAME = """gamekit: 1
turn: ask me to pass
kinds: {toy: {fields: {price: number, rare: false}}}
cards:
  deck: %s
"""
HEADINGS = ["Card Name", "Kind", "Qty", "Price"]
ROWS = [HEADINGS, ["Rex", "Toy", 3, 2]]
REX = {"rex": {"name": "Rex", "kind": "toy", "count": 3, "price": 2}}


@pytest.fixture(params=["cards.xlsx", "cards.ods"])
def book(request, tmp_path):
    return tmp_path / request.param


def deck(book, settings=None):
    spec = book.with_name("game.yaml")
    spec.write_text(GAME % (settings or "FILE").replace("FILE", book.name))
    return plain(read_file(spec).tree["cards"]["deck"])


def mistake(book, settings=None):
    with pytest.raises(gamekit.SpecError) as caught:
        deck(book, settings)
    (error,) = caught.value.diagnostics
    return error


def test_cells_are_read_as_the_spreadsheet_shows_them(book):
    rows = [
        ["My toys"],
        [None],
        [None, *HEADINGS, "Rare", "Text"],
        [None, "Rex", Merged("Toy"), Formula(3), 0.1 * 30, True, "Roar.\nThen\xa0hide."],
        [None, 1984, None, "2", "$4"],
        [None, "Total", None, Formula(5)],
    ]
    assert deck(write_workbook(book, Toys=rows)) == {
        "rex": {**REX["rex"], "price": 3, "rare": True, "about": "Roar.\nThen hide."},
        "card_1984": {"name": "1984", "kind": "toy", "count": 2, "price": 4},
    }


def test_a_sheet_is_the_first_with_names_or_the_one_that_is_named(book):
    write_workbook(
        book, Readme=[["Mind the prices"]], Toys=ROWS, More=[["Name"], ["Rex"], ["Hamm"]]
    )
    assert deck(book) == REX
    assert list(deck(book, "{file: FILE, sheet: more}")) == ["rex", "hamm"]
    assert list(deck(book, "[FILE, {file: FILE, sheet: More}]")) == ["rex", "rex_2", "hamm"]
    error = mistake(book, "{file: FILE, sheet: Tois}")
    assert (error.code, error.span.line, error.help) == ("unknown-sheet", 5, "did you mean `Toys`?")
    assert "in the sheet `Readme`" in mistake(book, "{file: FILE, sheet: Readme}").message


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (Formula("#DIV/0!"), "`#DIV/0!`"),
        (Formula("#N/A"), "`#N/A`"),
        (2.5, "`2.5`"),
        ("lots", "`lots`"),
    ],
)
def test_a_mistake_names_its_cell(book, cell, words):
    error = mistake(write_workbook(book, Toys=[*ROWS, [None], ["Al | Co", "Toy", 1, cell]]))
    assert words in error.message and f"{book.name}:Toys!D4\n" in str(error)
    assert error.to_json()["cell"] == "Toys!D4"


def test_a_formula_that_was_never_worked_out_is_not_an_empty_cell(tmp_path):
    book = write_workbook(tmp_path / "a.xlsx", Toys=[HEADINGS, ["Rex", "Toy", Formula(""), 2]])
    assert "has not been worked out" in mistake(book).message


def test_a_length_of_time_that_python_cannot_hold_is_refused(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        book.add_worksheet().write(0, 0, 1e12, book.add_format({"num_format": "[h]:mm"}))
    assert mistake(path).code == "unreadable-file"


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        old, new = book.add_worksheet("Old"), book.add_worksheet("New")
        old.write_column(0, 0, ["Name", "Hamm"])
        new.write_column(0, 0, ["Name", "Rex"])
        new.activate()
        old.hide()
    assert [*deck(path), *deck(path, "{file: FILE, sheet: Old}")] == ["rex", "hamm"]


@pytest.mark.parametrize("data", [b"", b"Name\nRex\n", b"PK\x03\x04", b"PK\x05\x06" + bytes(18)])
def test_what_is_no_workbook_is_refused_where_it_is_named(book, data):
    book.write_bytes(data)
    error = mistake(book)
    assert (error.code, error.span.line) == ("unreadable-file", 5)


def test_the_limit_is_on_what_it_unpacks_to_without_pictures(book, monkeypatch):
    write_workbook(book, Toys=ROWS)
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("more.xml", b" " * 100_000)
        size = sum(each.file_size for each in packed.infolist())
        packed.writestr("art.png", bytes(100_000))
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", size)
    assert deck(book) == REX
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", size - 1)
    assert "unpacks to more than" in mistake(book).message


def test_a_far_cell_is_refused_before_room_is_made_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "python_calamine.CalamineWorkbook", Mock(**{"from_filelike.side_effect": MemoryError})
    )
    with xlsxwriter.Workbook(xlsx := tmp_path / "far.xlsx") as book:
        book.add_worksheet().write("CL1000000", "stray")
    cell = '<table:table-cell table:number-columns-repeated="90" office:value-type="string"/>'
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    write_ods_xml(ods := tmp_path / "far.ods", {"Toys": row})
    for path in (xlsx, ods):
        assert "row 1,000,000 and column CL" in mistake(path).message


def test_a_sheet_may_reach_the_limit(book, monkeypatch):
    write_workbook(book, Toys=ROWS)
    monkeypatch.setattr(limits, "MAX_SHEET_CELLS", 8)
    assert deck(book) == REX
    monkeypatch.setattr(limits, "MAX_SHEET_CELLS", 7)
    assert mistake(book).code == "too-large"


def test_without_the_extra_it_says_how_to_get_it(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert 'pip install ".[sheets]"' in mistake(write_workbook(book, Toys=ROWS)).help


def test_rules_given_as_text_cannot_name_a_sheet():
    with pytest.raises(gamekit.SpecError, match="file-not-allowed"):
        gamekit.loads(GAME % "{file: cards.xlsx}")
