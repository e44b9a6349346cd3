"""A determinized world keeps all that the player knows, and guesses the rest evenly."""

import itertools
import random
from collections import Counter

import pytest

import gamekit
from tests.state.small_games import GAMES, SMALL, named, play, played, small


def zones(state):
    program = state.game._program
    return [cards for zone in program.nouns.zones for cards in state._read(zone.region)]


def hand(state, player):
    return tuple(state.view(player)["players"][player]["zones"]["hand"]["cards"])


def worlds(state, viewer, count):
    return (state.determinize(viewer, seed=seed) for seed in range(count))


def assert_even(counts, expected):
    """Within four standard deviations, and nothing that is not expected."""
    total = counts.total()
    assert counts.keys() == expected.keys()
    for each, share in expected.items():
        assert abs(counts[each] - total * share) < 4 * (total * share * (1 - share)) ** 0.5


@pytest.mark.parametrize("name", [*GAMES, *SMALL])
def test_a_world_looks_the_same_keeps_every_total_and_plays_on(name):
    game, luck = named(name), random.Random(1)
    for state in itertools.islice(play(game.start(seed=1), luck, 60), 0, None, 5):
        viewer = luck.choice([None, *range(state.num_players)])
        world = state.determinize(viewer, seed=luck.randrange(99))
        assert world.view(viewer) == state.view(viewer)
        assert world.log(viewer) == state.log(viewer)
        assert viewer is None or world.legal_actions(viewer) == state.legal_actions(viewer)
        assert world.decision_id == state.decision_id
        assert list(map(len, zones(world))) == list(map(len, zones(state)))
        assert sorted(itertools.chain(*zones(world))) == sorted(itertools.chain(*zones(state)))
        played(world, luck, 6)
        other = luck.randrange(state.num_players)
        assert world.determinize(other, seed=1).view(other) == world.view(other)


def test_unknown_cards_are_dealt_evenly():
    state = small("turn: ask me to pass", faces=6, players=2).start(seed=1)
    unseen = sorted({f"c_{n}" for n in range(1, 7)} - set(hand(state, 0)))
    hands = Counter(hand(world, 1) for world in worlds(state, 0, 900))
    assert_even(hands, dict.fromkeys(itertools.combinations(unseen, 2), 1 / 6))


def test_a_traded_hand_is_remembered():
    state = named("traded hands").start(seed=2)
    given = hand(state, 0)
    state.apply("trade")
    assert state.view(0)["players"][1]["zones"]["hand"]["known"] == list(given)
    assert {hand(world, 1) for world in worlds(state, 0, 20)} == {given}
    assert len({hand(world, 1) for world in worlds(state, 2, 20)}) > 1


def test_a_known_card_goes_only_where_it_can_have_gone():
    rules = """
        turn: |
          move (choose c in me.hand) from me.hand to left_of(me).hand
          move 1 card from left_of(me).hand to down
          ask me to pass
        """
    state = small(rules).start(seed=3)
    gift = state.legal_actions()[0]
    state.apply(gift)
    card = state.game._program.nouns.card.keys.index(gift.choices[0])
    places = Counter(
        next(n for n, cards in enumerate(zones(world)) if card in cards)
        for world in worlds(state, 0, 600)
    )
    # The zones are the stock, three hands, and then `down`.
    assert_even(places, {2: 2 / 3, 4: 1 / 3})


def test_the_order_of_a_pile_is_remembered_until_it_is_shuffled():
    state = named("piles with known order").start(seed=4)
    card = hand(state, 0)[0]
    state.apply(f"stack {card}")

    def turned_up(world):
        world.apply("turn_up")
        return world.view(None)["table"]["zones"]["up"]["cards"][0]

    assert set(map(turned_up, worlds(state, 0, 20))) == {card}
    assert len(set(map(turned_up, worlds(state, 1, 20)))) > 1
    state.apply("mix")
    assert len(set(map(turned_up, worlds(state, 0, 20)))) > 1


@pytest.mark.parametrize("name", ["traded hands", "piles with known order"])
def test_the_truth_is_always_among_the_guesses(name):
    """Remembering too much is as wrong as too little, and shows as a world never dealt."""
    rules = SMALL[name].replace("numbered: 6", "numbered: 3").replace("count: 3", "count: 2")
    game = gamekit.loads(
        rules.replace("players: 3", "players: 2").replace("limit: 12", "limit: 40")
    )
    for seed in range(4):
        for state in play(game.start(seed=seed), random.Random(seed), 40):
            truth = zones(state)
            assert any(zones(world) == truth for world in worlds(state, 0, 3000))


def test_secret_fields_are_guessed_evenly_unless_shown():
    state = named("secret fields").start(seed=1)
    state.apply("name_one")
    state.apply("choose 3")

    def roles(viewer):
        views = (world.view(0) for world in worlds(state, viewer, 300))
        return Counter(view["players"][0]["state"]["role"] for view in views)

    assert_even(roles(1), dict.fromkeys((1, 2, 3), 1 / 3))
    for move in ("stir", "stir", "confess"):
        state.apply(move)
    assert roles(1).keys() == {3}
    assert roles(2).keys() == {1, 2, 3}


def test_invariants_hold_in_a_world():
    rules = """
        player:
          wolf: {start: false, seen_by: owner}
        turn: ask me to pass
        invariants:
          one_wolf: count(p in players where p.wolf) == 1
        """
    spec = SMALL["peek"].split("setup:")[0] + "setup: random(players).wolf = true"
    game = gamekit.loads(spec + "\n".join(line[8:] for line in rules.split("\n")))
    state = game.start(seed=1)
    wolves = Counter(
        tuple(p for p in range(3) if world.view(p)["players"][p]["state"]["wolf"])
        for world in worlds(state, None, 150)
    )
    assert_even(wolves, dict.fromkeys([(0,), (1,), (2,)], 1 / 3))


def test_a_sealed_answer_is_kept_only_for_whoever_gave_it():
    state = named("goofspiel").start(seed=1)
    state.apply("bid card_5", player=1)

    def bid(world):
        world.apply("bid card_1", player=0)
        return next(e.what for e in world.log(None) if e.kind == "action" and e.who == 1)

    assert set(map(bid, worlds(state, 1, 10))) == {"bid card_5"}
    assert len(set(map(bid, worlds(state, 0, 100)))) == 13


def test_a_finished_game_keeps_its_scores():
    state = played(named("crazy_eights").start(seed=1), random.Random(1), 10_000)
    assert all(world.view(0) == state.view(0) for world in worlds(state, 0, 5))


def test_a_world_has_no_past_to_save_or_undo():
    state = played(named("free_parking").start(seed=1), random.Random(1), 10)
    world = state.determinize(0, seed=1)
    assert not world.can_undo
    with pytest.raises(gamekit.SaveError, match="determinized"):
        world.save()
    before = world.view(1)
    world.apply(world.legal_actions()[0])
    world.view(0)
    world.undo()
    assert world.view(1) == before
    with pytest.raises(gamekit.IllegalAction, match="no move to undo"):
        world.undo()


def test_a_field_that_is_shown_and_then_set_for_a_secret_is_seen_as_it_was_shown():
    rules = """
        player:
          mark: {start: false, seen_by: owner}
        turn: |
          reveal(me.mark)
          if c_1 in me.hand:
            me.mark = true
          ask me to pass
        """

    def mark(state, viewer):
        return state.view(viewer)["players"][0]["state"]["mark"]

    states = [small(rules, faces=6).start(seed=seed) for seed in range(12)]
    assert {mark(state, 0) for state in states} == {False, True}
    assert {mark(state, 1) for state in states} == {False}
    for world in worlds(states[0], 1, 20):
        assert not mark(world, 1)
        assert mark(world, 0) == ("c_1" in hand(world, 0))
