"""The checker follows secrets through any rules and any word of the library."""

import textwrap

import pytest

from gamekit.check.secrecy import covert_fields
from gamekit.compiler import check_document
from gamekit.library import LIBRARY
from gamekit.model.words import Board, Effect, Gives, Takes, Word
from gamekit.spec import read_text
from tests.state.kept_secrets import spec
from tests.state.test_checker import check, turn

LINKS = {
    "sums": "return NEXT(n) + NEXT(n + 1)",
    "searches": "return 0" + " + sum(NEXT(c.number) for c in me.hand where c.number > n)" * 3,
    "tests": "if n > 1:\n  return NEXT(n * 2)\nreturn NEXT(n * 2 + 1) + NEXT(n)",
    "deeds": "if n > 1:\n  me.role = NEXT(n)\nreturn NEXT(n + me.role)",
}


@pytest.mark.parametrize("link", LINKS)
def test_a_secret_is_followed_down_a_long_chain_of_rules_that_each_make_several_calls(link):
    rules = "".join(
        f"  r{n}(n): |\n" + textwrap.indent(LINKS[link].replace("NEXT", f"r{n + 1}"), "    ") + "\n"
        for n in range(25)
    )
    code = "let n = r0(me.role)  # kept-secret\nask me to pass\nme.total = n"
    check(turn(code, f"rules:\n{rules}  r25(n): n"))


@pytest.mark.parametrize(
    ("between", "is_kept"),
    [
        ("reveal(me.hand)", False),
        ("show_hand(me)", False),
        ("for p in players: reveal(p.hand)", False),
        ("reveal(left_of(me).hand)", True),
        ("reveal(me.hand, left_of(me))", True),
        ("move 1 card from me.hand to down\nreveal(me.hand)", True),
        ("discard()\nreveal(me.hand)", True),
    ],
)
@pytest.mark.parametrize("value", ["sum(c.number for c in me.hand)", "strength(me)"])
def test_to_reveal_a_hand_tells_what_was_worked_out_from_it_as_it_is(value, between, is_kept):
    code = f"let n = {value}{'  # kept-secret' * is_kept}\n{between}\nask me to pass\nme.total = n"
    rules = """
        rules:
          strength(player): sum(c.number for c in player.hand)
          show_hand(player): reveal(player.hand)
          discard: move 1 card from me.hand to down
        """
    check(turn(code, rules))


def test_a_rule_that_shows_a_card_tells_what_else_it_was_given_of_that_card():
    case = """
        let card = first(me.hand)
        play(card, card.number, me.role)
        ---
        rules:
          play(card, worth, bonus): |
            move card from me.hand to up
            ask me to pass
            me.total = worth
            me.total += bonus  # kept-secret
        """
    check(spec(case))


@pytest.mark.parametrize(("said", "count"), [("me", 1), ("opponents", 1), ("players", 0)])
@pytest.mark.parametrize("is_named", [False, True])
def test_a_secret_me_is_kept_only_if_it_is_read_again(said, count, is_named):
    rules = f"""
        spaces:
          home:
            do: |
              ask active_player to pass
              say "{{{"named()" if is_named else said}}}"
        rules:
          named: {said}
        """
    game = checked(turn("follow(home, random(players))", rules))
    assert [w.code for w in game.warnings if w.code != "unused"] == ["kept-secret"] * count


@pytest.mark.parametrize(
    ("takes", "gives", "effects", "use"),
    [
        ((Takes.THINGS,), Gives.NUMBER, Effect.NONE, "novel(me.hand)"),
        ((Takes.THINGS,), Gives.ONE_OF_THEM, Effect.NONE, "novel(me.hand) == none"),
        ((Takes.THINGS,), Gives.SOME_OF_THEM, Effect.NONE, "count(novel(me.hand))"),
        ((Takes.SHOWN,), Gives.BOOL, Effect.TELLS, "novel(me.role)"),
        ((), Gives.NUMBER, Effect.LUCK, "novel()"),
    ],
)
def test_a_word_that_the_checker_has_not_heard_of_keeps_a_secret(
    monkeypatch, takes, gives, effects, use
):
    def lower(code, use, *values):
        pytest.fail("a game that is only checked is not lowered")

    usage = "novel(x)" if takes else "novel()"
    word = Word("novel", (usage,), takes, gives, effects, Board.ANY, "", lower)
    monkeypatch.setitem(LIBRARY.calls, "novel", [word])
    game = checked(turn(f'let x = {use}\nask me to pass\nsay "{{x}}"'))
    assert [each.code for each in game.warnings if each.code != "unused"] == ["kept-secret"]


def checked(text):
    return check_document(read_text(text), {})


@pytest.mark.parametrize(
    ("code", "is_covert"),
    [
        ("me.role = 2", False),
        ("me.role = table.answer % 3 + 1", False),
        ("if me.total > 0: mark(me)", False),
        ("if c_1 in me.hand: mark(me)", True),
        ('if c_1 in me.hand:\n  say "Lucky"\n  mark(me)', True),
        ("if c_1 in me.hand: return\nmark(me)", True),
        ("check()\nmark(me)", True),
        ("repeat table.answer: mark(me)", True),
        ("mark(random(players))", True),
        ("swap(random(players).role, me.total)", True),
        ("ask me to plot, pass", True),
        ("let found = any(marks(p) for p in players)", True),
        ("let n = 1\nfor p in players where n == 1:\n  mark(p)\n  n = table.answer", True),
    ],
)
def test_a_field_is_covert_if_a_secret_decides_whether_it_is_set(code, is_covert):
    rules = """
        actions:
          plot: {seen_by: owner, do: mark(me)}
        rules:
          mark(player): player.role = 1
          marks(player): |
            mark(player)
            return c_1 in player.hand
          check: |
            if table.answer == 1:
              end turn
        """
    assert [each.name for each in covert_fields(checked(turn(code, rules)))] == ["role"] * is_covert
