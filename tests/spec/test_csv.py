"""Cards and spaces from spreadsheets."""

import pytest

from gamekit.errors import SpecError
from gamekit.spec import plain, read_file

SPEC = """\
gamekit: 1
turn: x
types: {colour: [red, light_blue]}
kinds: {toy: {fields: {price: number, colour: colour, HP: number, rare: bool}}}
cards: {deck: cards.csv}
"""
CLEAN = "id,kind,price,colour\nrex,toy,2,red\nhamm,toy,3,light_blue\n"
CARDS = {
    "rex": {"kind": "toy", "price": 2, "colour": "red"},
    "hamm": {"kind": "toy", "price": 3, "colour": "light_blue"},
}


@pytest.fixture
def read(tmp_path):
    def read(table):
        (tmp_path / "game.yaml").write_text(SPEC)
        (tmp_path / "cards.csv").write_bytes(table.encode())
        return read_file(tmp_path / "game.yaml").tree["cards"]["deck"]

    return read


@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n").strip(),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My cards, second draft\n\n" + CLEAN,
        ",,\n" + "".join(f",{line.replace(',', ',,')},,\n,,,\n" for line in CLEAN.split()),
        CLEAN.replace("id,kind,price", " ID ,Kind,PRICE"),
        CLEAN.replace("id,", "Name,"),
        CLEAN.replace("toy", "Toy").replace("light_blue", "Light Blue"),
        CLEAN.replace("colour", "colour,# notes").replace("red", 'red,"fix, later"'),
        CLEAN + "# more to come\nid,kind,price,colour\n",
    ],
)
def test_saved_forms(read, table):
    assert plain(read(table)) == CARDS


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *((cell, 2) for cell in ("$2", "2.0", "2,00 €", "£2.00", "02", "２", "2E+00")),
        *((cell, -2) for cell in ("-$2", "−2", "($2)")),
        *((cell, 1200) for cell in ("1 200", "$1,200.00", "1.200,00")),
        ("1,000,000", 1_000_000),
        ("TRUE", True),
        ("No", False),
    ],
)
def test_cells(read, cell, value):
    assert read(f"id;price\nrex;{cell}")["rex"] == {"price": value}


def test_titles_give_ids_and_headings_find_fields(read):
    cards = read("Name,hp\nBo Peep,3\nAl's Barn,\nlunch,")
    assert plain(cards) == {
        "bo_peep": {"name": "Bo Peep", "HP": 3},
        "als_barn": {"name": "Al's Barn"},
        "lunch": None,
    }


def test_code_in_a_cell_keeps_its_place(read):
    cards = read('id,do,price\na,"say ""hi""\npay(1, 2)",4\nb,x,5')
    code = cards["a"]["do"]
    assert code == 'say "hi"\npay(1, 2)'
    spans = (code.locate(9, 12), cards["a"].key("price").span, cards.key("b").span)
    assert [(span.line, span.column) for span in spans] == [(3, 1), (3, 12), (4, 1)]


@pytest.mark.parametrize(
    ("table", "line", "column", "words"),
    [
        ("", 1, 1, "no row of headings"),
        ("id,price", 1, 1, "no rows"),
        ("id,price,Price\na,1,2", 1, 10, "two columns"),
        ("id,price\na,2.5", 2, 3, "digits only"),
        ("id;price\na;1,200", 2, 3, "thousands or a fraction"),
        ("id,about\na,Pay, then go", 2, 8, "under no heading"),
        ('id,about\na,"Pay\nb,Go', 2, 3, "never closed"),
        ("id,price\na,1\na,2", 3, 1, "already on line 2"),
        ("id,price\n,1", 2, 1, "no `id`"),
        ("id,price\nBo Peep,1", 2, 1, "cannot be the id"),
        ("id,price\na,1\nTotal,1", 3, 1, "a sum"),
        ("name,price\nRex,1\n\nPrices from the box", 4, 1, "a note"),
        ("id,Pirce\na,1\nb,2", 1, 4, "did you mean `price`?"),
        ("name,qty\nRex,2\nRex,2", 3, 1, "the same as one above"),
        ("name,price\nRex,#REF!", 2, 5, "gives `#REF!`"),
    ],
)
def test_mistakes(read, table, line, column, words):
    with pytest.raises(SpecError) as caught:
        read(table)
    (error,) = caught.value.diagnostics
    assert error.span.file.endswith("cards.csv")
    assert (error.span.line, error.span.column) == (line, column)
    assert words in f"{error.message} {error.help}"


def test_a_variant_adds_spaces_from_a_table_beside_it(tmp_path):
    (tmp_path / "base.yaml").write_text("gamekit: 1\nturn: x\nspaces: {a: , b: }")
    (tmp_path / "more").mkdir()
    (tmp_path / "more/v.yaml").write_text("gamekit: 1\nextends: ../base.yaml\nspaces: new.csv")
    (tmp_path / "more/new.csv").write_text("id,after\nc,a\nd,")
    assert list(read_file(tmp_path / "more/v.yaml").tree["spaces"]) == ["a", "c", "b", "d"]


def test_a_missing_table_is_reported_where_it_is_named(tmp_path):
    (tmp_path / "game.yaml").write_text(SPEC)
    (tmp_path / "card.csv").write_text(CLEAN)
    with pytest.raises(SpecError) as caught:
        read_file(tmp_path / "game.yaml")
    (error,) = caught.value.diagnostics
    assert (error.span.line, error.span.column, error.help) == (5, 15, "did you mean `card.csv`?")


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", "about 2", "X"])
def test_words_in_a_column_of_numbers_are_not_taken_for_a_bad_name(read, cell):
    with pytest.raises(SpecError) as caught:
        read(CLEAN.replace(",2,", f",{cell},"))
    (error,) = caught.value.diagnostics
    assert error.message == f"`price` is a column of numbers, but this cell is `{cell}`"
    assert (error.span.line, error.span.column) == (2, 9)
