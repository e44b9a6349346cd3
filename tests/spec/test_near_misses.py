"""A misspelt name is traced to the one that was meant, however many names there are."""

import difflib

import pytest

from gamekit.diagnostics import nearest

LONG = "a_long_name_for_a_space_on_the_board_of_this_game"
NAMES = [*(f"{LONG}_{n}" for n in range(10_000)), *(f"ring_{n}" for n in range(5_000)), "Jail"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        (LONG.replace("board", "bored") + "_7", f"{LONG}_7"),
        (f"{LONG[1:]}_9999", f"{LONG}_9999"),
        (f"{LONG}_1234x", f"{LONG}_1234"),
        ("rnig_12", "ring_12"),
        ("ring12", "ring_12"),
        ("jaill", "Jail"),
        ("hail", "Jail"),
        ("nothing_like_it", None),
    ],
)
def test_few_of_many_names_are_compared(monkeypatch, word, meant):
    compared, compare = [], difflib.SequenceMatcher.set_seq1
    monkeypatch.setattr(
        difflib.SequenceMatcher, "set_seq1", lambda *given: compared.append(1) or compare(*given)
    )
    assert nearest(word, NAMES) == meant
    assert 0 < len(compared) < 500
