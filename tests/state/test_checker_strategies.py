"""A strategy may read only what its player sees."""

import textwrap

import pytest

from tests.state.small_games import text
from tests.state.test_checker import FIELDS, check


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
