"""Strength, on planted games whose true effects can be worked out on paper."""

import pytest

import gamekit
from tests.lab.games import game, steady

# Each turns up one card of their own ten. The giant wins 95% of its games and a pebble 45%.
GIANT = """
gamekit: 1
name: Giant
players: 2
player: {points: 0}
cards:
  deck:
    pebble: {numbered: 9, do: me.points += 1}
    giant: {do: me.points += 5}
zones:
  pile: {each: player, holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
turn: |
  move 1 card from me.pile to me.hand
  ask me to play
actions:
  play: {choose: card in me.hand, do: follow(card)}
score: me.points
ends: {over: {when: round_number > 1}}
"""

# The cards do nothing, but whoever leads draws three of them and the other none.
LEADER_DRAWS = """
gamekit: 1
players: 2
player: {points: 0}
cards: {deck: {blank: {numbered: 12}}}
zones:
  pile: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
turn: |
  me.points += roll_die(6)
  if round_number > 1 and all(me.points > p.points + 3 for p in opponents):
    move 3 cards from pile to me.hand
score: me.points
ends: {over: {when: round_number > 4}}
metrics:
  holder_won: |
    if any(blank_1 in p.hand for p in players) then
    count(p in leaders(q in players by q.points) where blank_1 in p.hand) else none
"""

# Two cards of four are dealt, and only the key and the lock together win.
KEY_AND_LOCK = """
gamekit: 1
players: 1
options: {locks: 1}
cards: {deck: {key: , lock: {count: locks}, junk: , dust: }}
zones:
  pile: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
turn: |
  move 2 cards from pile to me.hand
  if key in me.hand and lock in me.hand:
    end opened
  end shut
ends: {opened: {winners: me}, shut: {winners: none}}
"""

# Every point is one more chance in 20. Games have from 1 to 4 turns.
ODDS = """
gamekit: 1
players: 1
player: {points: 0}
table: {turns: 0}
kinds: {ware: {fields: {worth: number}}, lot: {fields: {worth: number}, state: {owner: player}}}
cards:
  wares:
    tin: {kind: ware, worth: 0, count: 4}
    gold: {kind: ware, worth: 2, count: 4}
spaces: {swamp: {kind: lot, worth: 0}, field: {kind: lot, worth: 1}, mine: {kind: lot, worth: 4}}
zones:
  market: {holds: wares, seen_by: everyone}
  bag: {each: player, seen_by: everyone}
setup: |
  table.turns = roll_die(4)
  let lot = random(lots)
  lot.owner = p0
  p0.points += lot.worth
turn: |
  ask me to work, rest
  ask me to buy
  if turn_number == table.turns:
    if roll_die(20) <= me.points:
      end won
    end lost
actions:
  work: me.points += 2
  rest:
  buy:
    choose: card in market
    do: |
      move card from market to me.bag
      me.points += card.worth
ends: {won: {winners: me}, lost: {winners: none}}
strategies:
  lazy: {rest: 1, buy: -card.worth}
"""
TRUTH_OF_ODDS = {
    "actions": {"work": 0.1, "rest": -0.1},
    "cards": {"gold": 0.1, "tin": -0.1},
    "spaces": {"swamp": -0.125, "field": -0.05, "mine": 0.175},
}


def strength(text, games, seed=1, bots="random", **options):
    result = gamekit.simulate(
        game(text, **options), games, seed=seed, bots=bots, strength=True, jobs=1
    )
    return result["strength"]


def holds(found, truths):
    return all(found[name]["low"] <= x <= found[name]["high"] for name, x in truths.items())


def truth_of_giant(cards):
    return {name: 0.5 if name == "giant" else -0.5 / 9 for name in cards}


def test_a_strong_card_is_found_and_measured():
    cards = strength(GIANT, 10_000)["cards"]
    assert holds(cards, truth_of_giant(cards))
    assert max(each["high"] - each["low"] for each in cards.values()) < 0.03
    assert [name for name, each in cards.items() if each["verdict"] == "too strong"] == ["giant"]


def test_cards_that_only_leaders_draw_show_nothing():
    result = gamekit.simulate(game(LEADER_DRAWS), 10_000, seed=1, detail=True, strength=True)
    assert result["detail"]["metrics"]["holder_won"]["low"] > 0.75
    cards = result["strength"]["cards"].values()
    assert {each["verdict"] for each in cards} == {"even"}
    assert max(each["high"] - each["low"] for each in cards) < 0.03


def test_a_card_that_needs_another_is_strong_only_beside_it():
    both = strength(KEY_AND_LOCK, 10_000)["cards"]
    assert holds(both, {"key": 1 / 3, "lock": 1 / 3, "junk": -1 / 3, "dust": -1 / 3})
    assert both["key"]["verdict"] == "too strong"
    alone = strength(KEY_AND_LOCK, 10_000, locks=0)["cards"]
    assert (alone["key"]["effect"], alone["key"]["verdict"]) == (0, "even") and "lock" not in alone


def test_a_pile_that_is_dealt_right_out_keeps_its_strength():
    text = GIANT.replace("{each: player, holds", "{holds").replace(
        "me.points += 5", "me.points += 9"
    )
    text = text.replace("  move 1 card from me.pile to me.hand\n", "")
    cards = strength(text + "setup: move 5 cards from pile to each hand", 10_000)["cards"]
    # Its holder plays it in one game of five, and otherwise shares the win.
    assert holds(cards, {"giant": 0.6 - 0.4}) and cards["giant"]["low"] > 0.18


@pytest.mark.parametrize("bots", ["random", "lazy"])
def test_actions_spaces_and_bought_cards_are_measured_by_replays(bots):
    found = strength(ODDS, 20_000, bots=bots)
    if bots == "lazy":
        gold = found["cards"]["gold"]
        assert (gold["effect"], gold["verdict"]) == (None, "unknown")
    for what, truths in TRUTH_OF_ODDS.items():
        known = {name: x for name, x in truths.items() if (name, bots) != ("gold", "lazy")}
        assert holds(found[what], known), what
        assert all(found[what][name]["high"] - found[what][name]["low"] < 0.06 for name in known)
    assert "buy" not in found["actions"] and found["cards"]["tin"]["how"] == "taken"


def test_each_bot_has_its_own_figures():
    text = GIANT.replace("ask me to play", "ask me to play, pass") + (
        "strategies: {keen: {play: 1}, timid: {play: if card == giant then -1 else 1}}"
    )
    by_bot = strength(text, 10_000, bots="keen,timid")["cards"]["giant"]["by_bot"]
    assert holds(by_bot, {"keen": 0.45, "timid": -0.45})
    assert by_bot["keen"]["played"] > 0 == by_bot["timid"]["played"]


def test_engines_and_jobs_change_nothing():
    runs = [
        gamekit.simulate(game(ODDS), 300, seed=4, strength=True, **how)
        for how in ({"engine": "python"}, {"engine": "native", "jobs": 2})
    ]
    assert steady(runs[0]) == steady(runs[1]) and runs[0]["strength"]["actions"]["work"]["effect"]


def test_a_bot_in_python_is_measured_by_its_draws():
    class First:
        def choose(self, decision):
            return decision.legal_actions[0]

    found = strength(GIANT, 400, bots=[First()])
    assert found["cards"]["giant"]["verdict"] == "too strong" and not found["has_replays"]


def test_a_fault_that_only_a_replay_meets_is_counted():
    text = ODDS.replace("me.points += 2", "me.points += 1 / (table.turns - 1)")
    result = gamekit.simulate(game(text), 400, bots="lazy", seed=1, strength=True)
    assert result["faulted"] == 0 < result["strength"]["faulted"]


def test_ctrl_c_keeps_what_has_been_measured():
    def ctrl_c(done, total):
        if done > 201_000:
            raise KeyboardInterrupt

    result = gamekit.simulate(game(GIANT), 200_000, seed=1, strength=True, jobs=1, progress=ctrl_c)
    assert result["partial"] and result["games"] > result["strength"]["games"] > 1_000
    assert result["strength"]["cards"]["giant"]["verdict"] == "too strong"


def test_a_card_that_comes_back_from_the_table_is_still_measured_by_its_draw():
    text = GIANT.replace("zones:", "zones:\n  stack: {seen_by: everyone}").replace(
        "do: follow(card)}",
        """do: cast(card)}
rules:
  cast(card): |
    move card from me.hand to stack
    follow(card)
    move card from stack to me.pile""",
    )
    cards = strength(text.replace("ask me to play", "ask me to play, pass"), 2_000)["cards"]
    assert {each["how"] for each in cards.values()} == {"drawn"}


def test_cards_of_a_kind_that_nobody_can_play_are_not_said_to_be_never_played():
    text = GIANT.replace("numbered: 9", "kind: land, numbered: 9") + "kinds: {land: }"
    cards = strength(text.replace("in me.hand,", "in me.hand where card == giant,"), 500)["cards"]
    assert cards["giant"]["played"] > 0 and cards["pebble_1"]["played"] is None


def test_copies_that_are_told_apart_are_one_card():
    text = GIANT.replace("giant: {do", "giant: {kind: beast, count: 2, do")
    rules = game(text + "kinds: {beast: {state: {wounds: 0}}}")
    result = gamekit.simulate(rules, 5_000, seed=1, strength=True, detail=True)
    assert len(result["strength"]["cards"]) == 10
    assert holds(result["strength"]["cards"], {"giant": 0.5})
    (giant,) = (each for each in result["detail"]["cards"] if each["name"] == "giant")
    assert giant["drawn"]["low"] < 4 / 11 < giant["drawn"]["high"]


def test_a_player_who_breaks_in_does_not_upset_a_replay():
    text = GIANT.replace("ask me to play", "ask me to play, pass")
    text = text.replace("actions:", "actions:\n  cough: {any_time: true}")
    found = strength(text + "strategies: {quiet: {play: 1, cough: -1}}", 5_000, bots="quiet,random")
    # In place of playing, a random bot may cough, and then it plays after all half of the time.
    assert holds(found["actions"]["play"]["by_bot"], {"quiet": 0.5, "random": 0.5 - 0.125})


@pytest.mark.parametrize(
    "turn",
    [
        "follow(random(deck))",
        "follow(me.pile.top)",
        "move me.pile.top from me.pile to me.hand\n  ask me to play",
    ],
)
def test_other_ways_to_write_a_draw(turn):
    text = GIANT.replace("move 1 card from me.pile to me.hand\n  ask me to play", turn)
    cards = strength(text, 5_000)["cards"]
    assert holds(cards, truth_of_giant(cards)) and cards["giant"]["low"] > 0.45


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "what", "truths"),
    [
        (GIANT, "cards", truth_of_giant(["giant", *(f"pebble_{n}" for n in range(1, 10))])),
        (LEADER_DRAWS, "cards", {f"blank_{n}": 0 for n in range(1, 13)}),
        (KEY_AND_LOCK, "cards", {"key": 1 / 3, "lock": 1 / 3, "junk": -1 / 3, "dust": -1 / 3}),
        *((ODDS, what, truths) for what, truths in TRUTH_OF_ODDS.items()),
    ],
    ids=["giant", "leader draws", "key and lock", "actions", "bought cards", "spaces"],
)
def test_all_the_intervals_hold_together_about_95_times_in_100(text, what, truths):
    covered = sum(holds(strength(text, 1_000, seed)[what], truths) for seed in range(400))
    print(f"{what}: {covered} of 400")
    # Three standard errors either side of 95% of 400.
    assert 367 <= covered <= 393


@pytest.mark.slow
def test_free_parkings_cards_are_known_within_a_point():
    result = gamekit.simulate("free_parking", bots="sensible", seed=1, strength=True)
    cards = result["strength"]["cards"]
    assert len(cards) == 27 and all(each["high"] - each["low"] <= 0.02 for each in cards.values())
