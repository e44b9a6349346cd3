"""The shipped modules and their games, against known counts and beside OpenSpiel."""

import random
import textwrap
from collections import Counter

import pytest

import gamekit

RANKS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
SUITS = ["clubs", "diamonds", "hearts", "spades"]
DECK = """
gamekit: 1
cards: {deck: standard_52}
zones: {stock: {holds: deck, shuffled: true, seen_by: nobody}}
"""
HANDS = {
    "high_card": 1_302_540,
    "one_pair": 1_098_240,
    "two_pair": 123_552,
    "three_of_a_kind": 54_912,
    "straight": 10_200,
    "flush": 5_108,
    "full_house": 3_744,
    "four_of_a_kind": 624,
    "straight_flush": 40,
}


@pytest.mark.slow
def test_every_five_card_hand():
    # A decision after each first three cards keeps the work between two within the limit.
    text = f"""{DECK}
uses: [poker_hands]
table: {{found: {{for_each: poker_hand}}}}
turn: |
  for three in subsets(c in deck where c >= nth(deck, turn_number), 3):
    if first(three) != nth(deck, turn_number): break
    for two in subsets((c in deck where c > last(three)), 2):
      table.found[hand_type(three + two)] += 1
    ask me to pass
ends: {{counted: {{when: turn_number > 48}}}}
metrics:
""" + "".join(f"  {name}: table.found[{name}]\n" for name in HANDS)
    metrics = gamekit.simulate(gamekit.loads(text), 1, seed=1, detail=True)["detail"]["metrics"]
    assert {name: metrics[name]["mean"] for name in HANDS} == HANDS


def test_hands_are_ranked_with_their_kickers():
    rising = [
        *("7c 5d 4h 3s 2c", "Ac Kd Qh Js 9c", "2c 2d 5h 4s 3c", "2c 2d Ah 4s 3c", "3c 3d 2h 2s Ac"),
        *("4c 4d 2h 2s 3c", "2c 2d 2h 4s 3c", "Ac 2d 3h 4s 5c", "6c 2d 3h 4s 5c", "Ac Kd Qh Js Tc"),
        *("7c 5c 4c 3c 2c", "2c 2d 2h As Ac", "3c 3d 3h 2s 2c", "2c 2d 2h 2s 3c", "Ac 2c 3c 4c 5c"),
    ]
    rules = "uses: [poker_hands]\nturn: ask me to pass\nscore: sum(hand_strength([]))"
    state = gamekit.loads(DECK + rules).start(seed=1)
    hands = [", ".join(map(short_card, hand.split())) for hand in rising]
    ladder = " else ".join(f"if n == {n} then [{hand}]" for n, hand in enumerate(hands))
    order = f"sorted(n in reversed(0 to {len(hands) - 1}) by hand_strength({ladder} else []))"
    assert state.evaluate(order) == list(range(len(hands)))


def short_card(text):
    return f"{RANKS['23456789TJQKA'.index(text[0])]}_of_{SUITS['cdhs'.index(text[1])]}"


def test_tricks_with_trumps_and_a_game_s_own_order():
    rules = """
uses: [tricks]
players: 3
setup: |
  move [king_of_hearts, ace_of_clubs] from stock to p0.hand
  move [ten_of_hearts, two_of_spades] from stock to p1.hand
  move [ace_of_diamonds, three_of_clubs] from stock to p2.hand
  table.trumps = clubs
rules: {strength(card): if card.rank == ten then 20 else card.value}
turn: next_player = play_trick(me)
score: me.tricks
ends: {played_out: {when: all(p.hand is empty and p.played is empty for p in players)}}
"""
    game = gamekit.loads(DECK + rules)
    state = game.start(seed=1)
    state.apply("play king_of_hearts")
    assert [each.key for each in state.legal_actions()] == ["play ten_of_hearts"]
    for card in ("ten_of_hearts", "ace_of_diamonds", "two_of_spades", "three_of_clubs"):
        state.apply(f"play {card}")
    state.apply("play ace_of_clubs")
    assert (state.scores, state.is_over, game.warnings) == ([1, 1, 0], True, ())


# --- Gin rummy


def gin_card(n):
    return f"{RANKS[(n - 1) % 13]}_of_{['spades', 'clubs', 'diamonds', 'hearts'][n // 13]}"


@pytest.mark.parametrize("hands", [60, pytest.param(2000, marks=pytest.mark.slow)])
def test_the_least_deadwood_is_open_spiels(hands):
    utils = pytest.importorskip("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10)
    rules = """
uses: [melds]
table: {hand: cards, left: 0}
turn: |
  table.hand = choose 10 cards in deck
  table.left = deadwood(table.hand)
"""
    game, luck, found = gamekit.loads(DECK + rules), random.Random(1), Counter()
    for _ in range(hands):
        # Cards of a few neighbouring ranks make melds that overlap.
        ranks = list(range(low := luck.randrange(11), min(13, low + luck.randint(3, 8))))
        hand = luck.sample([13 * suit + rank for suit in range(4) for rank in ranks], 10)
        state = game.start(seed=1)
        for card in hand:
            state.apply(f"choose {gin_card(card)}")
        assert state.view(0)["table"]["state"]["left"] == utils.min_deadwood(hand), hand
        found[utils.min_deadwood(hand) == 0] += 1
    assert min(found[True], found[False]) > 0


def legal_keys(state):
    """With each whole meld in place of the step that begins one."""
    keys = {action.key for action in state.legal_actions()}
    waiting = [(state, (), "meld")] if "meld" in keys else []
    while waiting:
        before, picked, step = waiting.pop()
        (trial := before.copy()).apply(step)
        picked = (*picked, *step.split()[1:])
        steps = [each.key for each in trial.legal_actions() if each.name in ("choose", "done")]
        keys |= set() if steps else {"meld " + "+".join(picked)}
        waiting += ((trial, picked, x) for x in steps if x == "done" or (x[7:],) > picked[-1:])
    return keys - {"meld"}


@pytest.mark.slow
def test_gin_rummy_in_lockstep():
    """Theirs lets the card just taken be discarded, lays off before melding, has a last knock
    when the stock is used up, and calls level deadwood a draw. Our knock includes its discard."""
    pyspiel = pytest.importorskip("pyspiel")
    gin, game, luck = pyspiel.gin_rummy, gamekit.load("gin_rummy"), random.Random(1)
    utils, phases, ends = gin.GinRummyUtils(13, 4, 10), gin.Phase, Counter()

    def moves(theirs, taken):
        phase, found = theirs.current_phase(), {}
        for n in theirs.legal_actions():
            if n == gin.KNOCK_ACTION:
                discards = theirs.child(n).legal_actions()
                found |= {f"knock {gin_card(c)}": [n, c] for c in discards if c != taken}
            elif n >= gin.MELD_ACTION_BASE:
                cards = map(gin_card, utils.int_to_meld[n - gin.MELD_ACTION_BASE])
                found["meld " + "+".join(sorted(cards))] = [n]
            elif n == gin.PASS_ACTION:
                found["pass" if phase == phases.FIRST_UPCARD else "finish"] = [n]
            elif n >= 52:
                found["take" if n == gin.DRAW_UPCARD_ACTION else "draw"] = [n]
            elif phase == phases.LAYOFF:
                found[f"lay_off {gin_card(n)}"] = [n]
            elif n != taken:
                found[f"discard {gin_card(n)}"] = [n]
        return found

    def left_by(theirs, n):
        return utils.min_deadwood([c for c in theirs.hands()[theirs.current_player()] if c != n])

    for _ in range(40):
        ours, taken = game.start(seed=0, manual_chance=True), None
        theirs = pyspiel.load_game("gin_rummy").new_initial_state()
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                theirs.apply_action(card := luck.choice(theirs.legal_actions()))
                ours.apply(gin_card(card))
                continue
            if theirs.current_phase() == phases.WALL:
                theirs.apply_action(gin.PASS_ACTION)
                continue
            legal, keys = moves(theirs, taken), legal_keys(ours)
            is_laying_off = (
                theirs.current_phase() == phases.LAYOFF and not theirs.finished_layoffs()
            )
            if theirs.current_phase() == phases.LAYOFF:
                keys = {k for k in keys if not k.startswith("meld" if is_laying_off else "lay_off")}
            if is_laying_off and len(theirs.layoffs()) > 1:
                # Theirs lets a run grow by only two cards at an end.
                keys &= set(legal)
            assert (ours.to_move, keys) == (theirs.current_player(), set(legal))
            key = luck.choice(sorted(legal))
            if theirs.current_phase() == phases.DISCARD:
                is_keen = luck.random() < 0.5
                key = min(
                    legal, key=lambda k: (left_by(theirs, legal[k][-1]), is_keen != (k > "k"))
                )
            elif key == "finish" and luck.random() < 0.9:
                key = luck.choice(sorted(legal.keys() - {key}) or [key])
            taken = theirs.upcard() if key == "take" else None
            for n in legal[key]:
                theirs.apply_action(n)
            if key != "finish" or not is_laying_off:
                ours.apply(key)
        is_level = ours.end_reason == "undercut" and max(ours.scores) == 25
        assert (ours.is_over, [0, 0] if is_level else ours.scores) == (True, theirs.returns())
        ends[ours.end_reason] += 1
    assert ends.keys() >= {"gin", "knocked", "undercut"}


# --- Hold'em


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 6])
def test_holdem_in_lockstep(players):
    """One hand from unequal stacks. Theirs splits a chip, lets any all-in reopen the betting, and
    allows a raise that nobody can answer."""
    pyspiel = pytest.importorskip("pyspiel")
    setup = f"""
        for p in players:
          p.chips = choose n in 3 to 40
        next_player = p{0 if players == 2 else players - 1}"""
    variant = {"gamekit": 1, "extends": "holdem", "instead": {"setup": textwrap.dedent(setup)}}
    game, luck = gamekit.loads(variant, options={"hands": 1}), random.Random(players)
    blinds, first = "1 2" + " 0" * (players - 2), "1 2 2 2" if players == 2 else "3 1 1 1"
    showdowns = 0
    for _ in range(60):
        stacks = [luck.randint(3, 40) for _ in range(players)]
        theirs = pyspiel.load_game(
            f"universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers={players},"
            f"blind={blinds},firstPlayer={first},numRounds=4,numSuits=4,numRanks=13,numHoleCards=2,"
            f"numBoardCards=0 3 1 1,stack={' '.join(map(str, stacks))})"
        ).new_initial_state()
        ours = game.start(players, seed=0, manual_chance=True)
        for chips in stacks:
            ours.apply(f"choose {chips}")
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                theirs.apply_action(n := luck.choice(theirs.legal_actions()))
                ours.apply(f"{RANKS[n // 4]}_of_{SUITS[n % 4]}")
                continue
            me, legal = theirs.current_player(), theirs.legal_actions()
            if not ours.waiting_for:
                # They also ask a player who has nothing left to decide.
                assert legal == [1]
                theirs.apply_action(1)
                continue
            view, keys = ours.view(me), [each.key for each in ours.legal_actions()]
            assert (ours.to_move, "fold" in keys) == (me, 0 in legal)
            states, highest = (
                [p["state"] for p in view["players"]],
                view["table"]["state"]["highest"],
            )
            rivals = [n for n in range(players) if n != me and not states[n]["folded"]]
            may_raise = states[me]["may_raise"] and any(stacks[n] > highest for n in rivals)
            assert ("raise" in keys) == (may_raise and legal[-1] > 1)
            key = luck.choice([*keys, "check" if "check" in keys else "call"])
            n = {"fold": 0, "check": 1, "call": 1}.get(key)
            if n is None:
                # After a short all-in, theirs lets the next raise be short too.
                least = min(highest + view["table"]["state"]["least_raise"], legal[-1])
                is_short = any(each["chips"] == 0 for each in states)
                raises = [n for n in legal if n >= (least if is_short else 2)]
                for wrong in (raises[0] - 1, raises[-1] + 1):
                    with pytest.raises(gamekit.IllegalAction):
                        ours.copy().apply(f"raise {wrong - highest}")
                n = luck.choice([raises[0], raises[-1], luck.choice(raises)])
                key = f"raise {n - highest}"
            theirs.apply_action(n)
            ours.apply(key)
        gains = [chips - start for chips, start in zip(ours.scores, stacks, strict=True)]
        assert ours.is_over
        assert gains == pytest.approx(theirs.returns(), abs=players / 2 - 0.01)
        showdowns += ours.view(0)["table"]["zones"]["board"]["count"] == 5
    assert showdowns > 20


def test_a_drafter_never_sees_a_hand_that_is_not_passed_to_them():
    state = gamekit.load("drafting").start(4, seed=1)
    kept = [state.legal_actions(player)[0] for player in range(4)]
    own = state.view(0)["players"][0]["zones"]["hand"]["cards"]
    for player, action in enumerate(kept):
        state.apply(action, player=player)

    known = [each["zones"]["hand"]["known"] for each in state.view(0)["players"]]
    assert known == [[], own[1:], [], []]
    worlds = [state.determinize(0, seed=n) for n in range(6)]
    for player, ways in ((1, 1), (2, 6), (3, 6)):
        hands = {str(each.view(player)["players"][player]["zones"]["hand"]) for each in worlds}
        assert len(hands) == ways
