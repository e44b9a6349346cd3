"""A card that takes the place of an unseen pick is one that could have been picked."""

import random
from collections import Counter

import pytest

import gamekit
from tests.state.small_games import play, played, small, text
from tests.state.test_determinize import assert_even, hand, worlds, zones
from tests.state.test_kept_secrets import worlds_differ

# Each has p0 pick in secret, and stop at `wait`. The picks then come to light in `up`.
HIGH = {
    "a choose": """
        turn: |
          let card = choose c in me.hand where c.number > 5
          ask me to wait
          move card from me.hand to up
        actions: {wait: {}}
        """,
    "a list of those that may be chosen": """
        turn: |
          let card = choose c in high()
          ask me to wait
          move card from me.hand to up
        rules: {high: c in me.hand where c.number > 5}
        actions: {wait: {}}
        """,
    "several": """
        turn: |
          let held = choose 2 cards in me.hand where cards.number > 5
          ask me to wait
          move held from me.hand to up
        actions: {wait: {}}
        """,
    "a guard, with the card put away and another drawn": """
        turn: |
          ask me to bury
          move 1 card from stock to me.hand
          ask me to wait
          move all from down to up
        actions:
          wait: {}
          bury:
            choose: card in me.hand
            when: card.number > 5
            do: move card from me.hand to down
        """,
    "a condition on a field that has changed since": """
        table: {least: 5}
        turn: |
          let card = choose c in me.hand where c.number > table.least
          table.least = 0
          move card from me.hand to pile
          move all from pile to down
          ask me to wait
          move all from down to up
        actions: {wait: {}}
        """,
    "hands that are traded afterwards": """
        turn: |
          let card = choose c in me.hand where c.number > 5
          swap(me.hand, left_of(me).hand)
          ask me to wait
          move card from left_of(me).hand to up
        actions: {wait: {}}
        """,
    "a secret action": """
        turn: ask me to plan
        actions:
          wait: {}
          plan:
            seen_by: owner
            choose: [card in me.hand where card.number > 5, n in 1 to 2]
            do: |
              ask me to wait
              move card from me.hand to up
        """,
    "answers given at once": """
        turn: ask players to offer
        actions:
          wait: {}
          offer:
            choose: card in me.hand where card.number > 5
            do: |
              if me == p0:
                ask me to wait
              move card from me.hand to up
        """,
}


def waiting(game, seeds):
    """Positions at `wait` in the first turn, in which something was picked."""
    for seed in seeds:
        for state in play(game.start(seed=seed), random.Random(seed), 5):
            if state.turn == 1 and [each.key for each in state.legal_actions(0)] == ["wait"]:
                if state.can_undo:
                    yield state
                break


def turned_up(world):
    world.apply("wait")
    return [int(card[2:]) for card in world.view(None)["table"]["zones"]["up"]["cards"]]


@pytest.mark.parametrize("name", HIGH)
def test_a_stand_in_meets_the_condition_of_the_pick(name):
    game = small(HIGH[name], faces=9, players=2, dealt=3)
    met = Counter()
    for state in waiting(game, range(6)):
        for world in worlds(state, None, 20):
            met.update(turned_up(world))
    assert met.keys() == {6, 7, 8, 9}


@pytest.mark.parametrize("name", HIGH)
def test_fitting_a_world_to_a_pick_reads_no_secret(name):
    differences = list(worlds_differ(waiting(small(HIGH[name], faces=7, players=2), range(60))))
    assert len(differences) > 10
    assert not any(differences)


def test_stand_ins_are_drawn_evenly():
    state = next(waiting(small(HIGH["a choose"], faces=9, players=2, dealt=3), range(9)))
    met = Counter(turned_up(world)[0] for world in worlds(state, None, 400))
    assert_even(met, dict.fromkeys((6, 7, 8, 9), 1 / 4))


def test_a_condition_may_read_the_rest_of_the_hand():
    rules = """
        turn: |
          let card = choose c in me.hand where all(c.number >= o.number for o in me.hand)
          move card from me.hand to down
          ask me to wait
          move all from down to up
        actions: {wait: {}}
        """
    state = next(waiting(small(rules, dealt=3), [1]))
    for world in worlds(state, 1, 40):
        rest = [int(card[2:]) for card in hand(world, 0)]
        assert turned_up(world)[0] > max(rest)


def test_two_cards_in_one_action_fit_each_other():
    rules = """
        turn: ask me to run
        actions:
          wait: {}
          run:
            choose: [low in me.hand, high in me.hand where high.number == low.number + 1]
            do: |
              ask me to wait
              move [low, high] from me.hand to up
        """
    state = next(waiting(small(rules, faces=9, players=2, dealt=4), range(9)))
    runs = {tuple(turned_up(world)) for world in worlds(state, None, 100)}
    assert runs == {(n, n + 1) for n in range(1, 9)}


STILL_POSSIBLE = {
    "the pick is taken blind": """
        turn: |
          choose c in me.hand where c.number > 3
          move 1 card from me.hand to down
          ask me to wait
        actions: {wait: {}}
        """,
    "one card is picked twice": """
        turn: |
          choose c in me.hand where c.number > 3
          let card = choose c in me.hand where c.number > 3
          move card from me.hand to down
          ask me to wait
        actions: {wait: {}}
        """,
    "a better card is drawn afterwards": """
        turn: |
          let card = choose c in me.hand where all(c.number >= o.number for o in me.hand)
          move card from me.hand to down
          move 1 card from stock to me.hand
          ask me to wait
        actions: {wait: {}}
        """,
    "a secret field is set afterwards": """
        player: {least: {min: 0, max: 5, seen_by: owner}}
        turn: |
          let card = choose c in me.hand where c.number > me.least
          me.least = 5
          move card from me.hand to down
          ask me to wait
        actions: {wait: {}}
        """,
}


@pytest.mark.parametrize("name", STILL_POSSIBLE)
def test_fitting_never_rules_out_the_truth(name):
    states = list(waiting(small(STILL_POSSIBLE[name], faces=5, players=2), range(12)))
    assert len(states) > 3
    for state in states:
        truth = zones(state)
        assert any(zones(world) == truth for world in worlds(state, 1, 300))


def test_a_world_is_given_even_if_no_deal_fits_in_time():
    rules = """
        turn: |
          let held = choose 8 cards in me.hand where cards.number <= 8
          move held from me.hand to down
          ask me to wait
        actions: {wait: {}}
        """
    dealt = "move (c in stock where c.number <= 8) from stock to p0.hand"
    game = gamekit.loads(
        text(rules, faces=60).replace("move 2 cards from stock to each hand", dealt)
    )
    state = played(game.start(seed=1), random.Random(1), 8)
    assert state.determinize(1, seed=1).view(1) == state.view(1)


def test_a_pick_stays_unseen_when_another_action_offers_its_like_in_the_open():
    rules = """
        turn: |
          move c_1 from stock to up
          move c_1 from stock to me.hand
          ask me to take, bury
          ask me to pass
        actions:
          take: {choose: card in up, do: move card from up to me.hand}
          bury: {choose: card in me.hand, do: move card from me.hand to down}
        """
    state = small(rules, faces=4, copies=3, dealt=0).start(seed=1)
    state.apply("bury c_1")
    assert [e.what for e in state.log(1) if e.kind == "action"] == ["bury ?"]


def test_two_picks_in_one_action_do_not_tell_whether_they_are_alike():
    rules = """
        turn: ask me to trade
        actions:
          wait: {}
          trade:
            choose: [mine in me.hand, n in 1 to 2, theirs in left_of(me).hand]
            do: |
              ask me to wait
              move mine from me.hand to up
              move theirs from left_of(me).hand to up
        """
    states = list(waiting(small(rules, faces=3, copies=3, players=3), range(40)))
    differences = list(worlds_differ(states))
    assert len(differences) > 10
    assert not any(differences)
    assert {len({*turned_up(state.copy())}) for state in states} == {1, 2}


def test_a_card_picked_from_one_hand_is_not_named_to_the_holder_of_its_like():
    rules = """
        turn: |
          for p in opponents:
            move c_1 from stock to p.hand
          ask me to eye
          ask me to pass
        actions:
          eye: {choose: [rival in opponents, card in rival.hand]}
        """
    state = small(rules, faces=4, copies=3, dealt=0).start(seed=1)
    state.apply("eye p2 c_1")
    told = [[e.what for e in state.log(p) if e.kind == "action"] for p in (1, 2)]
    assert told == [["eye p2 ?"], ["eye p2 c_1"]]
