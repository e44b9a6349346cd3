"""What a scene says of a question: how far a pick has come, and why a card is ruled out."""

import pytest

import gamekit
from gamekit.present.scene import Scenes
from gamekit.present.scene_reasons import why_not
from gamekit.runtime.interface import compiled, obstacles, trace_of

CARDS = """\
gamekit: 1
players: 2
cards: {deck: {card: {numbered: 8}}}
table: {wanted: 2}
player: {quota: {start: 2, min: 0, max: 9, seen_by: nobody}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
setup: move [card_1, card_2, card_3, card_4] from stock to p0.hand
"""


def progress(state):
    scenes, player = Scenes(state.game.describe()), state.to_move
    return scenes.scene(state.view(player), state.legal_actions())["question"]["progress"]


def why(state, player, card):
    actions = state.legal_actions(player) if player in state.waiting_for else []
    found = obstacles(trace_of(state), player, card) if actions else []
    return why_not(state.game.describe(), card, actions, found)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("choose 3 cards in me.hand", ["1 of 3", "2 of 3"]),
        ("choose 1 to 3 cards in me.hand", ["1 of up to 3", "2 of up to 3"]),
        ("choose table.wanted cards in me.hand", ["1 of 2", "2 of 2"]),
        ("choose count(me.hand) - 1 cards in me.hand", ["1 of 3", "2 of 3"]),
        ("choose me.quota cards in me.hand", ["pick 1", "pick 2"]),
        ("choose card in me.hand", [""]),
    ],
)
def test_a_pick_of_several_is_counted_unless_its_size_is_a_secret(code, expected):
    turn = f"turn: |\n  let some = {code}\n  move some from me.hand to stock\n  table.wanted += 1\n"
    state = gamekit.loads(f"{CARDS}{turn}  me.quota += 1\n").start(seed=1)
    for each in expected:
        assert progress(state) == each and state.view(1)["pick"] is None
        state.apply(state.legal_actions()[0])


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("shed(3)", "1 of 3"),
        ("pass_on(3)", "1 of 3"),
        ("pass_on(me.quota)", "pick 1"),
        ("let n = me.quota\n  shed(n)", "pick 1"),
    ],
)
def test_a_rule_counts_a_pick_whose_size_every_call_writes_out(turn, expected):
    rules = "rules:\n  shed(n): move (choose n cards in me.hand) from me.hand to stock\n"
    rules += "  pass_on(n): shed(n)\n" * ("pass_on" in turn)
    state = gamekit.loads(f"{CARDS}{rules}turn: |\n  {turn}\n  me.quota += 1\n").start(seed=1)
    assert progress(state) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("move (choose card in me.hand) from me.hand to stock", ["1 of 3", "2 of 3", "3 of 3"]),
        ("if (choose card in me.hand) == card_4:\n      break", ["", "", ""]),
    ],
)
def test_a_repeated_choice_is_a_pick_only_if_it_always_goes_round(body, expected):
    state = gamekit.loads(f"{CARDS}turn: |\n  repeat 3:\n    {body}\n").start(seed=1)
    for each in expected:
        assert progress(state) == each
        state.apply(state.legal_actions()[0])


PLAY = """\
turn: ask me to play, wait
actions:
  wait:
  play:
    choose: card in me.hand where card.number > 1
    prefer: {biggest_of_all: card.number == 8, go_high: card.number > 2}
"""


def test_a_reason_is_the_specs_or_else_names_the_rule_and_never_quotes_code():
    plain = gamekit.loads(CARDS + PLAY).start(seed=1)
    assert why(plain, 0, "card_1") == "The rules do not allow “Play” with this card just now."
    assert why(plain, 0, "card_2") == "By the rule “go high”, you must play another card."
    assert why(plain, 1, "card_5") == "It is not your turn to play."
    reasons = "display: {reasons: {play: Never a one., go_high: Aim higher.}}"
    worded = gamekit.loads(CARDS + PLAY + reasons).start(seed=1)
    assert [why(worded, 0, card) for card in ("card_1", "card_2")] == [
        "Never a one.",
        "Aim higher.",
    ]


def test_a_reason_that_hangs_on_a_secret_is_the_same_whatever_the_secret():
    dealt = CARDS.replace("setup: move", "setup: |\n  move")
    rules = f"""{dealt}\
  move 2 cards from stock to p1.hand
turn: ask me to play, wait
actions:
  wait:
  play:
    choose: card in me.hand where card_8 in p1.hand
    when: card.number > 4
display: {{reasons: {{play: Not now.}}}}
"""
    game = gamekit.loads(rules)
    states = [game.start(seed=seed) for seed in range(12)]
    assert (
        len({"card_8" in each.view(1)["players"][1]["zones"]["hand"]["cards"] for each in states})
        == 2
    )
    assert len({str(obstacles(trace_of(each), 0, "card_1")) for each in states}) == 1


def test_a_card_that_no_open_move_uses_says_what_can_be_done():
    state = gamekit.load("free_parking").start(seed=1)
    player = state.to_move
    card = state.view(player)["players"][player]["zones"]["hand"]["cards"][0]
    assert why(state, player, card).endswith("Now you can choose “Draw” or “Exchange cards”.")


def test_of_several_actions_the_reason_is_that_of_the_one_which_came_nearest():
    game, said = gamekit.load("free_parking"), {}
    for seed in range(12):
        state = game.start(seed=seed)
        state.apply("draw")
        player, legal = state.to_move, state.legal_actions()
        if any(action.name == "feed_meter" for action in legal):
            hand = state.view(player)["players"][player]["zones"]["hand"]["cards"]
            said |= {card: why(state, player, card) for card in hand}
    assert "your meter has too few" in said["point_20"]
    assert "an opponent with an empty meter" in said["officer_jones"]
    assert said["talk_your_way_out"].startswith("None of the moves")


def test_hearts_shows_the_tricks_and_the_penalty_that_a_player_has_taken():
    state = gamekit.load("hearts").start(seed=2)
    scenes, seen = Scenes(state.game.describe()), set()
    while state.turn < 52:
        state.apply(state.legal_actions()[0])
        view = state.view(None)
        for place, player in zip(scenes.scene(view)["places"], view["players"], strict=True):
            taken = player["zones"]["taken"]["cards"]
            penalty = sum("hearts" in card for card in taken) + 13 * ("queen_of_spades" in taken)
            shown = {each["label"]: int(each["text"]) for each in place["counters"]}
            assert shown == {"penalty points": penalty, "tricks": len(taken) // 4}
            assert place["score"] is None
            seen.add(penalty)
    assert len(seen) > 4


def test_a_metric_that_reads_a_secret_is_not_shown():
    hints = """\
turn: ask me to wait
actions: {wait: }
metrics: {held: count(me.hand), worth: sum(card.number for card in me.hand)}
display: {counters: {held: cards, worth: worth}}
"""
    view = gamekit.loads(CARDS + hints).start(seed=1).view(1)
    assert view["players"][0]["metrics"] == {"held": 4}


def test_a_hint_for_nothing_is_warned_of():
    game = gamekit.loads(CARDS + PLAY + "display: {reasons: {go_hihg: Up.}, counters: {scor: x}}")
    helps = [each.help for each in game.warnings if each.code == "unknown-name"]
    assert helps == ["did you mean `go_high`?", "did you mean `score`?"]


def test_whoever_lacks_the_card_is_not_offered_it():
    game = gamekit.loads("""gamekit: 1
cards: {deck: {shield: , dud: }}
zones: {hand: {each: player, holds: [{shield: 1}, {dud: 1}], seen_by: owner}}
turn: ask left_of(me) to block, pass saying "Block it?"
actions: {block: {when: shield in me.hand}}""")
    state, scenes, asked = game.start(seed=1), compiled(game).scenes, []
    for _ in range(2):
        scene = scenes.scene(state.view(state.to_move), state.legal_actions())
        asked.append(scene["question"]["text"])
        state.apply("pass")
    assert asked == ["you can only pass", "Block it?"]
