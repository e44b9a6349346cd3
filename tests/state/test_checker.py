"""What the checker says of secrets. A line that ends in `# CODE` must get that; no other may."""

import re
import textwrap

import pytest

import gamekit
from tests.state.small_games import SHIPPED, SMALL, named, text

CODES = ("kept-secret", "telling-question", "telling-choice", "peeking", "unchecked-secrets")


def check(spec):
    try:
        found = gamekit.loads(spec).warnings
    except gamekit.SpecError as error:
        found = error.diagnostics
    expected = [
        (number, marked[1])
        for number, line in enumerate(spec.split("\n"), 1)
        if (marked := re.search(r"# ([a-z-]+)$", line))
    ]
    assert [(each.span.line, each.code) for each in found if each.code != "unused"] == expected


FIELDS = """
player:
  role: {min: 1, max: 3, seen_by: owner}
  total: 0
table:
  answer: {min: 1, max: 4, seen_by: nobody}
"""


def turn(code, more=""):
    lines = textwrap.indent(textwrap.dedent(code).strip("\n"), "  ")
    return text(f"{FIELDS}turn: |\n{lines}\n{textwrap.dedent(more)}")


@pytest.mark.parametrize("name", [*SHIPPED, *SMALL])
def test_sound_specs_raise_no_alarm(name):
    assert [each for each in named(name).warnings if each.code in CODES] == []


TURNS = {
    "a sum of a hand": """
        let n = sum(c.number for c in me.hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a count of some cards": """
        let n = count(c in me.hand where c.number > 3)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a flag set in a branch": """
        let lucky = false  # kept-secret
        if c_1 in me.hand:
          lucky = true
        ask me to pass
        say "{lucky}"
        """,
    "a counter of a loop on a secret": """
        let n = 0  # kept-secret
        while n < me.role:
          n += 1
        ask me to pass
        me.total = n
        """,
    "the top of a pile": """
        let card = stock.top  # kept-secret
        ask me to pass
        move card from stock to up
        """,
    "a secret field": """
        let old = table.answer  # kept-secret
        ask me to pass
        me.total = old
        """,
    "a fact of a picked card": """
        let card = choose c in me.hand
        let n = card.number  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a loop over a hand": """
        for card in me.hand:  # kept-secret
          ask me to pass
        """,
    "a value that is kept round a loop": """
        let n = 0  # kept-secret
        repeat 2:
          ask me to pass
          me.total = n
          n = me.role
        """,
    "a value in the question itself": """
        let n = me.role  # kept-secret
        me.total = choose k in 1 to n
        """,
    "a number drawn and not used": """
        let hidden = random(1 to 5)  # kept-secret
        let guess = choose k in 1 to 5
        me.total = abs(hidden - guess)
        """,
    "a card shown to one player only": """
        let card = stock.top  # kept-secret
        reveal(card, me)
        ask me to pass
        move card from stock to up
        """,
    "asking only a holder": """
        for p in players:
          if c_1 in p.hand:
            ask p to pass  # telling-question
        """,
    "leaving early for a secret": """
        if me.role == 1:
          return
        ask me to pass  # telling-question
        """,
    "asking whoever has a role": """
        ask best(p in players by p.role) to pass  # telling-question
        """,
    "a choice among players by their hands": """
        choose p in opponents where c_1 in p.hand  # telling-choice
        """,
    "a choice by what nobody sees": """
        choose n in 1 to 4 where n != table.answer  # telling-choice
        """,
    "the size of a hand": """
        let n = count(me.hand)
        if left_of(me).hand is not empty:
          ask me to pass
        me.total = n
        """,
    "a value that is used before the decision": """
        let n = me.role
        me.role = 4 - n
        ask me to pass
        """,
    "a value that is worked out again": """
        let n = me.role
        ask me to pass
        n = me.role
        me.total = n
        """,
    "a picked card": """
        let card = may choose c in me.hand
        if card != none:
          ask me to pass
          move card from me.hand to up
        """,
    "a picked card once it is played": """
        let card = choose c in me.hand
        let n = card.number
        move card from me.hand to up
        if n > 3:
          ask me to pass
        me.total = n + card.number
        """,
    "picked cards once they are shown": """
        let cards = choose 2 cards in me.hand
        reveal(cards)
        let n = sum(c.number for c in cards)
        ask me to pass
        me.total = n
        """,
    "a card picked in public": """
        let n = (choose c in up).number
        ask me to pass
        me.total = n
        """,
    "a hand that is shown": """
        reveal(me.hand)
        let n = sum(c.number for c in me.hand)
        if n > 9:
          ask me to pass
        me.total = n
        """,
    "a top card that is shown": """
        reveal(stock.top)
        if stock.top == c_1:
          ask me to pass
        """,
    "a value that is announced": """
        let n = sum(c.number for c in me.hand)
        say "{me} holds {n}"
        ask me to pass
        me.total = n
        """,
    "a branch that announces itself": """
        if c_1 in me.hand:
          say "{me} has the one"
          ask me to pass
        """,
    "a drawn number that is acted on": """
        let n = random(1 to 3)
        repeat n:
          ask me to pass
        me.total = n
        """,
    "a roll": """
        let n = roll_die(6)
        ask me to pass
        me.total = n
        """,
    "a choice by one's own hand": """
        choose n in 1 to 12 where any(c in me.hand where c.number == n)
        choose p in players where p == me and c_1 in p.hand
        """,
    "a choice from another's hand": """
        for p in opponents:
          choose c in p.hand
        """,
}


@pytest.mark.parametrize("name", TURNS)
def test_turns(name):
    check(turn(TURNS[name], "ends: {rich: {when: me.total >= 20}}"))


def test_secrets_are_followed_through_rules():
    code = """
        let n = strength(me)  # kept-secret
        pause()
        me.total = n
        spend(me.role)
        show_then_spend(me.role)
        let held = low_cards()  # kept-secret
        pause()
        me.total = count(held)
        """
    rules = """
        rules:
          strength(player): sum(c.number for c in player.hand)
          low_cards: c in me.hand where c.number < 4
          pause: ask me to pass
          spend(amount): |
            pause()
            me.total = amount  # kept-secret
          show_then_spend(amount): |
            me.total = amount
            pause()
            me.total = amount
        """
    check(turn(code, rules))


SIGNS = """
    actions:
      rock: {seen_by: owner}
      paper: {seen_by: owner}
      shout: ask me to pass
    """


def test_a_secret_answer_that_is_kept():
    code = """
        let first = ask me to rock, paper  # kept-secret
        let second = ask left_of(me) to rock, paper
        if first == second:
          me.total += 1
        """
    check(turn(code, SIGNS))


def test_secret_answers_that_wait_their_turn():
    check(turn("ask players to rock, shout  # kept-secret", SIGNS))
    check(turn("ask players to rock, paper\nask me to rock, shout", SIGNS))


def test_the_warning_names_the_secret():
    (warning,) = [
        each
        for each in gamekit.loads(turn(TURNS["a sum of a hand"])).warnings
        if each.code in CODES
    ]
    assert "the secret `hand`" in warning.message
    assert warning.severity == "warning"


def test_rules_with_too_many_ways_through_are_said_to_be_unchecked():
    code = "pause()"
    for n in range(11):
        # Each loop is gone round until the secret has passed from one name to the next.
        body = textwrap.indent(f"{code}\na{n} = b{n}\nb{n} = me.role", "  ")
        code = f"let a{n} = 0\nlet b{n} = 0\nrepeat 2:\n{body}"
    game = gamekit.loads(turn(code, "rules: {pause: me.total = 1}"))
    assert [each.code for each in game.warnings if each.code != "unused"] == ["unchecked-secrets"]
