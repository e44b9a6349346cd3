"""What a report says came up, was played or was passed over."""

import pytest

import gamekit
from gamekit.lab.reports import as_text, simulation_report
from tests.lab.games import game
from tests.lab.test_strength import ODDS

GEMS = """
gamekit: 1
players: 1
player: {points: 0}
cards: {deck: {gem: {count: 2, do: me.points += 1}}}
zones:
  hand: {each: player, holds: deck, seen_by: owner}
  pile: {seen_by: everyone}
turn: |
  repeat 2:
    %s
  end over
ends: {over: }
"""
MOVE, FOLLOW = "move gem from me.hand to pile", "follow(gem)"


def said(result):
    return " ".join(as_text(simulation_report(result), 100).split())


@pytest.mark.parametrize(
    ("lines", "plays"),
    [([MOVE, FOLLOW], 2), ([FOLLOW, MOVE], 2), ([MOVE, FOLLOW, FOLLOW, FOLLOW], 6)],
)
def test_a_card_that_leaves_a_hand_and_is_followed_is_played_once(lines, plays):
    rules = game(GEMS % "\n    ".join(lines))
    result = gamekit.simulate(rules, 3, detail=True, strength=True, engine="python")
    assert result["detail"]["cards"][0]["played"]["mean"] == plays
    assert result["strength"]["cards"]["gem"]["played"] == 3 * plays
    assert "strength shows nothing" in said(result) and "too strong?" not in said(result)


def test_a_card_that_is_never_bought_is_said_to_be():
    result = gamekit.simulate(game(ODDS), 200, bots="lazy", strength=True, seed=1)
    assert "Never taken by lazy bots, and so never played: Gold." in said(result)


def test_a_space_that_is_built_on_has_come_up():
    rules = game("""
gamekit: 1
players: 1
player: {at: space}
kinds: {plot: {state: {houses: 0}}}
spaces: {road: , site: {kind: plot}, waste: {kind: plot}}
turn: |
  me.at = road
  site.houses += 1
  end over
ends: {over: }
""")
    report = said(gamekit.simulate(rules, 2, detail=True, engine="python"))
    assert "Never came up: Waste." in report and "Changes a game Site 1" in report
