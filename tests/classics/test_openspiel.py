"""Plays seeded games beside OpenSpiel: the same player, the same legal moves, the same result."""

import random
import re

import pytest

import gamekit

pyspiel = pytest.importorskip("pyspiel")

RANKS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUITS = ["clubs", "diamonds", "hearts", "spades"]
GAMES = 40


def card(number):
    return f"{RANKS[number // 4]}_of_{SUITS[number % 4]}"


def luck(theirs, rng):
    """Takes one of OpenSpiel's chance steps."""
    outcomes, odds = zip(*theirs.chance_outcomes(), strict=True)
    (outcome,) = rng.choices(outcomes, odds)
    theirs.apply_action(outcome)
    return outcome


def deal(ours, theirs, rng, each, first=0):
    """OpenSpiel deals round the table from `first`, and gamekit a whole hand at a time."""
    players = ours.num_players
    cards = [luck(theirs, rng) for _ in range(each * players)]
    for player in range(players):
        for number in cards[(player - first) % players :: players]:
            ours.apply(card(number))


def play_out(ours, theirs, rng, move, chance=None):
    """`move` and `chance` turn OpenSpiel's action numbers into keys."""
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            assert ours.is_chance
            ours.apply(chance(luck(theirs, rng)))
            continue
        assert ours.to_move == theirs.current_player()
        legal = theirs.legal_actions()
        assert sorted(a.key for a in ours.legal_actions()) == sorted(map(move, legal))
        action = rng.choice(legal)
        ours.apply(move(action))
        theirs.apply_action(action)
    assert ours.is_over


def pairs(name, their_name, players=None, **options):
    game, rng = gamekit.load(name, options=options), random.Random(1)
    their_game = pyspiel.load_game(their_name)
    for _ in range(GAMES):
        yield game.start(players, seed=0, manual_chance=True), their_game.new_initial_state(), rng


def winners(theirs):
    return [player for player, gain in enumerate(theirs.returns()) if gain > 0]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_crazy_eights(players):
    def move(action):
        if action < 52:
            return f"play {card(action)}"
        return ["draw", "pass", *(f"choose {suit}" for suit in SUITS)][action - 52]

    for ours, theirs, rng in pairs("crazy_eights", f"crazy_eights(players={players})", players):
        dealer = luck(theirs, rng) - 52
        ours.apply(f"p{dealer}")
        deal(ours, theirs, rng, 7 if players == 2 else 5, first=dealer + 1)
        play_out(ours, theirs, rng, move, card)
        # OpenSpiel's returns miscount the penalties, so they are worked out from the cards left.
        worth = dict(zip(RANKS, [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 10], strict=True))
        hands = [ours.view(p)["players"][p]["zones"]["hand"]["cards"] for p in range(players)]
        assert ours.scores == [-sum(worth[c.split("_")[0]] for c in hand) for hand in hands]


def test_hearts():
    for ours, theirs, rng in pairs("hearts", "hearts"):
        places = luck(theirs, rng)
        ours.apply(str(places))
        deal(ours, theirs, rng, 13)
        passing_ends = theirs.move_number() + (12 if places else 0)

        def move(action, theirs=theirs, passing_ends=passing_ends):
            return f"{'choose' if theirs.move_number() < passing_ends else 'play'} {card(action)}"

        play_out(ours, theirs, rng, move)
        assert ours.scores == theirs.returns()


@pytest.mark.parametrize(("rows", "columns"), [(6, 7), (4, 5), (8, 9)])
def test_connect_four(rows, columns):
    name = f"connect_four(rows={rows},columns={columns})"
    for ours, theirs, rng in pairs("connect_four", name, rows=rows, columns=columns):
        play_out(ours, theirs, rng, lambda action: f"drop {action + 1}")
        assert ours.winners == winners(theirs)


@pytest.mark.parametrize(("players", "target"), [(2, 100), (4, 30)])
def test_pig(players, target):
    name = f"pig(players={players},winscore={target})"
    for ours, theirs, rng in pairs("pig", name, players, target=target):
        play_out(ours, theirs, rng, ["roll", "stop"].__getitem__, lambda face: str(face + 1))
        assert ours.winners == winners(theirs)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_kuhn_poker(players):
    for ours, theirs, rng in pairs("kuhn_poker", f"kuhn_poker(players={players})", players):
        play_out(ours, theirs, rng, ["pass", "bet"].__getitem__, lambda n: f"card_{n + 1}")
        assert ours.scores == theirs.returns()


@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (3, 6), (2, 4)])
def test_liars_dice(dice, sides):
    def move(action):
        quantity, face = divmod(action, sides)
        return "call_liar" if quantity == 2 * dice else f"bid {quantity + 1} {face + 1}"

    name = f"liars_dice(numdice={dice},dice_sides={sides})"
    for ours, theirs, rng in pairs("liars_dice", name, dice=dice, sides=sides):
        play_out(ours, theirs, rng, move, lambda face: str(face + 1))
        assert ours.winners == winners(theirs)


def test_goofspiel():
    for ours, theirs, rng in pairs("goofspiel", "goofspiel"):
        while not theirs.is_terminal():
            ours.apply(f"prize_{luck(theirs, rng) + 1}")
            assert ours.waiting_for == [0, 1]
            bids = [rng.choice(theirs.legal_actions(player)) for player in (0, 1)]
            for player in (1, 0):
                legal = [f"bid card_{n + 1}" for n in theirs.legal_actions(player)]
                assert [action.key for action in ours.legal_actions(player)] == legal
                ours.apply(f"bid card_{bids[player] + 1}", player=player)
            theirs.apply_actions(bids)
        (last_prize,) = ours.legal_actions()
        ours.apply(last_prize)
        points = re.search(r"Points: (\d+) (\d+)", str(theirs)).groups()
        assert ours.scores == [int(each) for each in points]
        assert ours.winners == winners(theirs)
