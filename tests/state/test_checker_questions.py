"""What the checker says of questions and offers, in the form of `kept_secrets`."""

import pytest

from tests.state.kept_secrets import spec
from tests.state.small_games import text
from tests.state.test_checker import FIELDS, check

ASKED_EITHER_WAY = {
    "two ways": """
        if c_1 in me.hand:
          ask me to pass
        else:
          ask me to pass
        """,
    "three ways, each with two questions": """
        if me.role == 1:
          ask left_of(me) to pass
          ask players to pass
        elif me.role == 2:
          ask left_of(me) to pass
          ask players to pass
        else:
          let neighbour = left_of(me)
          ask neighbour to pass
          let all_of_us = players
          ask all_of_us to pass
        """,
    "a way that asks in a rule": """
        if c_1 in me.hand:
          pause(me)
        else:
          ask me to pass
        ---
        rules:
          pause(player): ask player to pass
        """,
    "a way that leaves": """
        if c_1 in me.hand:
          ask me to pass
          return
        ask me to pass
        """,
    "a secret set before the question": """
        if c_1 in me.hand:
          me.role = 1
          ask me to pass
        else:
          ask me to pass
        """,
    "a value either way": """
        say "{if c_1 in me.hand then (ask me to pass) else (ask me to pass)}" to me
        """,
    "ways that differ afterwards": """
        if c_1 in me.hand:  # kept-secret
          ask me to pass
          me.total += 1
        else:
          ask me to pass
        """,
    "a condition that is needed again": """
        let lucky = c_1 in me.hand  # kept-secret
        if lucky:
          ask me to pass
        else:
          ask me to pass
        say "{lucky}"
        """,
    "another player": """
        if c_1 in me.hand:
          ask me to pass  # telling-question
        else:
          ask left_of(me) to pass
        """,
    "other players": """
        if c_1 in me.hand:
          ask (p in players where p.total > 0) to pass  # telling-question
        else:
          ask (p in players where p.total > 1) to pass
        """,
    "a question after a secret way out that has shown itself": """
        if c_1 in me.hand:
          return
        if me.total > 0:
          say "Still here"
        pause()
        ask me to pass
        ---
        rules:
          pause: ask me to pass
        """,
    "one more question": """
        if c_1 in me.hand:
          ask me to pass  # telling-question
        else:
          ask me to pass
          ask me to pass
        """,
    "both ways under another secret": """
        if me.role == 1:
          if c_1 in me.hand:
            ask me to pass  # telling-question
          else:
            ask me to pass  # telling-question
        """,
}


@pytest.mark.parametrize("name", ASKED_EITHER_WAY)
def test_a_question_that_is_asked_either_way_tells_nothing(name):
    check(spec(ASKED_EITHER_WAY[name]))


def check_offer(code, when, tells, **table):
    lines = "".join(f"  {line}\n" for line in code.split("; "))
    rules = f"""{FIELDS}  boss: player
{"teams: 2" if table else ""}
turn: |
{lines}actions:
  accuse:{"  # telling-choice" * tells}
    when: {when}
rules:
  holds(player): c_1 in player.hand
  show(zone cards, player): reveal(cards, player)
"""
    check(text(rules, players=4, **table))


@pytest.mark.parametrize(
    ("asked", "when", "tells"),
    [
        ("me", "c_1 in left_of(me).hand", True),
        ("me", "holds(player_after(me))", True),
        ("me", "p0.role == 1", True),
        ("me", "table.boss.role == 1", True),
        ("me", "best(p in players by p.total).role == 1", True),
        ("left_of(me)", "holds(active_player)", True),
        ("players", "holds(active_player)", True),
        ("me", "holds(active_player)", False),
        ("table.boss", "holds(table.boss)", False),
        ("left_of(me)", "holds(left_of(active_player))", False),
        ("players", "holds(me)", False),
        ("me", "table.boss == me and holds(table.boss)", False),
        ("me", "count(left_of(me).hand) > 1", False),
    ],
)
def test_an_offer_may_go_only_by_what_is_sure_to_be_the_players_own(asked, when, tells):
    check_offer(f"ask {asked} to accuse, pass", when, tells)


@pytest.mark.parametrize(("whose", "tells"), [("team_of(me)", False), ("opponents", True)])
def test_an_offer_may_go_by_what_the_team_sees(whose, tells):
    when = f"any(holds(p) for p in {whose})"
    check_offer("ask left_of(me) to accuse, pass", when, tells, seen_by="team")


@pytest.mark.parametrize(
    ("showing", "tells"),
    [
        ("reveal(left_of(me).hand)", False),
        ("reveal(left_of(me).hand, me)", False),
        ("show(left_of(me).hand, me)", False),
        ("reveal(left_of(me).hand, players)", False),
        ("for p in opponents: reveal(p.hand, me)", False),
        ("reveal(me.hand, me)", True),
        ("reveal(me.hand)", True),
        ("reveal(left_of(me).hand, right_of(me))", True),
        ("show(left_of(me).hand, right_of(me))", True),
        ("reveal(left_of(me).hand, opponents)", True),
        ("for p in players: reveal(p.hand, p)", True),
        ("reveal(first(left_of(me).hand), me)", True),
        ("if me.total > 0: reveal(left_of(me).hand, me)", True),
        ("reveal(left_of(me).hand, me); move 1 card from stock to left_of(me).hand", True),
    ],
)
def test_a_reveal_cures_an_offer_only_for_those_who_see_it(showing, tells):
    check_offer(f"{showing}; ask me to accuse, pass", "holds(left_of(me))", tells)


def test_a_reveal_after_the_offer_is_too_late():
    check_offer("ask me to accuse, pass; reveal(left_of(me).hand)", "holds(left_of(me))", True)
