"""What one cell says: a name, a number, a truth or nothing."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from gamekit.spec.tree import Text

Row = list[Text]


class Record(NamedTuple):
    """A row as a reader gives it. Finding places is slow, and many rows end in empty cells."""

    values: list[str]
    cells: Iterator[Text]


TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
DASH = re.compile("[-−–—]{1,3}")
# What a spreadsheet shows for a formula that went wrong.
FAILED_FORMULA = re.compile(r"#[A-Z][A-Z0-9/_]+[!?]|#N/A|Err:[0-9]{3}")
_EXPONENT = re.compile(r"-?[0-9](\.[0-9]+)?[eE]\+[0-9]{1,2}")
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) (?:
        (?P<plain>[0-9]+) (?:[.,]00?)?
      | (?P<spaced>[0-9]{1,3} (?:[ '’][0-9]{3})+) (?:[.,]00?)?
      # A lone group, as in 1,000, could as well be a fraction.
      | (?P<commas>[0-9]{1,3} (?:(?:,[0-9]{3}){2,} | (?:,[0-9]{3})+ \.00?))
      | (?P<dots>[0-9]{1,3} (?:(?:\.[0-9]{3}){2,} | (?:\.[0-9]{3})+ ,00?))
    )""",
    re.VERBOSE,
)


def tidy(text: str) -> str:
    """The name that a heading or a title stands for: `Bo Peep` is `bo_peep`."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text[:200]))
    letters = (char if f"_{char}".isidentifier() else " " for char in text)
    return "_".join("".join(letters).lower().split())


def prefixed(prefix: str, text: str) -> str:
    """For text that makes no name alone, or one that is taken: `card_7_league_boots`."""
    return f"{prefix}_{tidy(text)}"[:90].rstrip("_")


def number(cell: str) -> int | None:
    """The whole number that a cell shows, with or without a currency."""
    if len(cell) > 40:
        return None
    wide = (char for char in cell if unicodedata.category(char) != "Sc")
    text = "".join(str(unicodedata.decimal(char, char)) for char in wide)
    text = re.sub("^([-−–]) *", "-", text.strip().removeprefix("'"))
    # Accountants put a debt in brackets.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    if _EXPONENT.fullmatch(text):
        number = Fraction(text)
        return int(number) if number.denominator == 1 else None
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    digits = found["plain"] or found["spaced"] or found["commas"] or found["dots"]
    return int(found["sign"] + re.sub(r"[.,]00?$|[^0-9]", "", digits))
