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


def strategy(rating, **table):
    rules = f"""
        pieces:
          die:
            each: player
            count: 2
            plural: cup
            state: {{face: {{min: 1, max: 6, seen_by: owner}}}}
        turn: ask me to hit
        score: sum(c.number for c in me.hand)
        actions:
          hit: {{choose: victim in opponents}}
        rules:
          strength(player): sum(c.number for c in player.hand)
          total(cards held): sum(c.number for c in held)
        strategies:
          mine:
            hit: {rating}
        """
    teams = "teams: 2\n" if table.get("seen_by") == "team" else ""
    return text(teams + FIELDS + textwrap.dedent(rules), players=4, **table)


FAIR = [
    "count(victim.hand) + count(stock) + victim.total",
    "me.role + me.score + strength(me) + total(me.hand)",
    "c_1 in me.hand and up.top == c_2",
    "sum(strength(p) for p in players where p == me)",
    "if victim == me then victim.role else 0",
    "sum(d.face for d in me.cup) + best(d in me.cup by d.face).face",
]
UNFAIR = [
    "c_1 in victim.hand",
    "victim.role",
    "victim.score",
    "strength(left_of(me))",
    "total(victim.hand)",
    "count(c in stock where c.number > 3)",
    "table.answer",
    "pile.top == c_1",
    "sum(strength(p) for p in players where p != me)",
    "(if victim.total > 0 then me else victim).role",
    "sum(d.face for d in cup)",
    "sum(d.face for d in victim.cup)",
]


@pytest.mark.parametrize("each", ["player", "seat"])
def test_a_strategy_reads_what_its_player_sees(each):
    for rating in FAIR:
        check(strategy(rating, each=each))


@pytest.mark.parametrize("rating", UNFAIR)
def test_a_strategy_that_peeks_is_refused(rating):
    check(strategy(f"{rating}  # peeking"))


@pytest.mark.parametrize("each", ["player", "seat"])
def test_a_strategy_reads_what_its_team_sees(each):
    table = {"each": each, "seen_by": "team"}
    check(strategy("sum(strength(p) for p in team_of(me))", **table))
    check(strategy("strength(first(p in team_of(me) where p != me))", **table))
    check(strategy("sum(strength(p) for p in players where p.team == me.team)", **table))
    check(strategy("sum(p.role for p in team_of(me))  # peeking", **table))
    check(strategy("sum(strength(p) for p in team_of(victim))  # peeking", **table))
    check(strategy("sum(strength(p) for p in opponents)  # peeking", **table))


INDIRECT = """
    turn: ask me to hit
    actions:
      hit: {choose: victim in opponents}
      block: {when: c_1 in me.hand}
      guess:
        choose: n in 1 to 4 where n == table.answer
    rules:
      rivals: |
        return opponents
      targets(player): |
        if player.total > 0:
          return [player]
        return [me]
      myself: |
        if me.total > 0:
          return [me]
        return []
      last_role: |
        let before = none
        let n = 0
        for p in players:
          if before != none:
            n = before.role
          before = p
        return n
      round_the_table(player): |
        let n = 0
        if player == me:
          repeat 2:
            n += player.role
            player = left_of(player)
        return n
      once_each(player): |
        let n = 0
        if player == me:
          repeat 2:
            n += player.role
        return n
      changed(player): |
        let is_me = player == me
        if player.total > 0:
          player = left_of(player)
        return if is_me then player.role else 0
      stale(player): |
        let n = 0
        let is_me = player == me
        repeat 2:
          if is_me:
            n += player.role
          player = left_of(player)
        return n
      either(player): |
        let is_me = true
        if player.total > 0:
          is_me = player == me
        return if is_me then player.role else 0
      own_or_nothing(player): |
        if player != me:
          return 0
        return player.role
      dig(player, depth): |
        if depth == 0:
          return player.role
        return dig(left_of(player), depth - 1)
      down_to(depth): |
        if depth == 0:
          return me.role
        return down_to(depth - 1)
      ping(depth): |
        if depth == 0:
          return table.answer
        return pong(depth)
      pong(depth): ping(depth - 1)
      held(zone cards): sum(c.number for c in cards)
      size(zone cards): count(cards)
      role_of(player): player.role
      apply(rule deed, player): deed(player)
      roles(players some): sum(p.role for p in some)
      second(players a, players b): roles(b)
    strategies:
      mine:
    """


def indirect(*ratings):
    lines = "".join(f"    {rating}\n" for rating in ratings)
    return text(FIELDS + textwrap.dedent(INDIRECT) + lines)


@pytest.mark.parametrize(
    "rating",
    [
        "sum(p.role for p in rivals())",
        "sum(p.role for p in targets(victim))",
        "last_role()",
        "round_the_table(victim)",
        "changed(victim)",
        "stale(victim)",
        "either(victim)",
        "dig(me, 1)",
        "pong(1)",
        "held(victim.hand)",
        "apply(role_of, victim)",
        "roles([me, victim])",
        "second([me], [victim])",
        "can(victim, block)",
        "can(guess)",
        "first(players).role",
        "active_player.role",
        "victim.hand == me.hand",
        "count(distinct(victim.hand + up))",
        "first(sorted(p in players by p.role)) == me",
        "if victim == me or victim.total > 0 then victim.role else 0",
        "if victim.number == me.number + 1 then victim.role else 0",
    ],
)
def test_a_strategy_that_peeks_by_a_roundabout_way_is_refused(rating):
    check(indirect(f"hit: {rating}  # peeking"))


@pytest.mark.parametrize(
    "rating",
    [
        "sum(p.role for p in myself())",
        "once_each(victim)",
        "own_or_nothing(victim)",
        "down_to(2)",
        "held(me.hand) + size(victim.hand)",
        "apply(role_of, me)",
        "second([victim], [me])",
        "can(block)",
        "victim.role > player_count",
        "if victim in team_of(me) and victim == me then victim.role else 0",
    ],
)
def test_a_strategy_may_read_its_own_by_a_roundabout_way(rating):
    check(indirect(f"hit: {rating}"))


def test_each_rating_that_peeks_through_rules_that_call_each_other_is_named():
    check(indirect("hit: ping(1)  # peeking", "block: pong(1)  # peeking"))


def test_rules_with_too_many_ways_through_are_said_to_be_unchecked():
    code = "pause()"
    for n in range(11):
        # Each loop is gone round until the secret has passed from one name to the next.
        body = textwrap.indent(f"{code}\na{n} = b{n}\nb{n} = me.role", "  ")
        code = f"let a{n} = 0\nlet b{n} = 0\nrepeat 2:\n{body}"
    game = gamekit.loads(turn(code, "rules: {pause: me.total = 1}"))
    assert [each.code for each in game.warnings if each.code != "unused"] == ["unchecked-secrets"]
