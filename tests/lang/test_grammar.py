import inspect
import re
import textwrap
from pathlib import Path

import lark
import pytest
from lark.parsers.lalr_parser import LALR_Parser

from gamekit import limits
from gamekit.library import numbers
from gamekit.spec.keywords import KEYWORDS
from gamekit.syntax import lines

GRAMMAR = Path(lines.__file__).with_name("grammar.lark").read_text("utf-8")
DOCS = Path(__file__).parents[2] / "docs"


def check_for_conflicts(grammar):
    # `Lark(strict=True)` needs interegular, which makes Lark slow to start wherever it is.
    loose = lark.Lark(grammar, parser="lalr", lexer="basic", start=["line", "formula", "several"])
    LALR_Parser(loose.parser.parser_conf, strict=True)


def test_the_grammar_has_no_conflicts():
    check_for_conflicts(GRAMMAR)
    with pytest.raises(lark.GrammarError, match="Shift/Reduce"):
        check_for_conflicts(GRAMMAR.replace('both "and" negation', 'both "and" both'))


def test_the_keywords_are_those_of_the_grammar():
    rules = re.sub(r"//.*", "", GRAMMAR)
    assert {*re.findall(r'"([a-z]+)"', rules), "choose", "chooses"} == KEYWORDS


def test_the_manual_gives_every_limit():
    rows = re.findall(r"\| ([\d,]+) \| `(MAX_\w+)` \|", (DOCS / "limits.md").read_text("utf-8"))
    documented = {name: int(value.replace(",", "")) for value, name in rows}
    assert documented == {k: v for k, v in vars(limits).items() if k.startswith("MAX_")}


def test_the_manual_shows_a_real_word():
    example = re.search(
        r"```python\n(.*?) *```", (DOCS / "architecture.md").read_text("utf-8"), re.S
    )
    assert textwrap.dedent(example[1]) == inspect.getsource(numbers._abs)
