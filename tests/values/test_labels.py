"""An action's parameters in its label."""

import gamekit

TEXT = """
gamekit: 1
player: {cash: 5000}
turn: ask me to pay(left_of(me), 2000 + turn_number), offer(turn_number), pass
actions:
  pay(player payee, amount):
    name: Pay {payee} ${amount}
    do: me.cash -= amount
  offer(times):
    name: Offer {times} times {sum}
    choose: sum in 1 to 2
    in_steps: true
"""


def labels(state):
    return {action.key: str(action) for action in state.legal_actions()}


def test_each_ask_fills_the_label_and_the_key_stays():
    game = gamekit.loads(TEXT)
    state = game.start(seed=1)
    assert labels(state) == {"pay": "Pay Blue $2001", "offer": "Offer 1 times …", "pass": "Pass"}
    state.apply(state.legal_actions()[0])
    assert labels(gamekit.restore(state.save()))["pay"] == "Pay Red $2002"
    state.apply("offer 1")

    assert {"Red: Pay Blue $2001", "Blue: Offer 2 times 1"} <= set(map(str, state.log(0)))
    assert "Red pays Blue $2001" in " ".join(map(str, state.story(None)))
    assert "Pay payee $amount" in game.rules_text()
    assert labels(game.start(seed=1, names=["Ann", "Bo"]))["pay"] == "Pay Bo $2001"


def test_a_noun_after_a_number_takes_its_form():
    state = gamekit.loads("""
gamekit: 1
player: {coins: 0}
turn: ask me to take(2), give
actions:
  take(amount): {name: "Take {amount} coin[s]", do: me.coins += amount}
  give: {name: "Give {n} coin[s]", choose: n in 1 to 2, do: me.coins -= n}
""").start(seed=1)
    assert [*map(str, state.legal_actions())] == ["Take 2 coins", "Give 1 coin", "Give 2 coins"]
