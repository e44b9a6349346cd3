"""What is drawn of pieces, routes, markets and signs, and how their moves are typed."""

import random

import pytest

import gamekit
from gamekit.cli.drawing.styles import Styles
from gamekit.cli.drawing.table import screen_lines
from gamekit.cli.playing.menu import Menu
from gamekit.cli.playing.steps import Builder
from gamekit.cli.terminal import Terminal
from gamekit.present.scene import Scenes
from gamekit.runtime.interface import Composing

MEN = """\
gamekit: 1
players: {min: 2, max: 2, names: [Ann, Bob]}
spaces: {square: {rows: 4, columns: 4, grid: chequered, lettered: true}}
pieces: {man: {each: player, count: 2, state: {at: space}}}
setup: |
  for m in mans: m.at = space_at(if m.owner == p0 then 1 else 4, m.number)
turn: ask me to slide
actions:
  slide:
    choose: [origin in (m.at for m in me.mans), target in squares where target.man == none]
    do: origin.man.at = target
"""
ROADS = """\
gamekit: 1
players: {min: 2, max: 2, names: [Ann, Bob]}
types: {colour: [black, red]}
player: {points: 0, resting: false}
kinds:
  town:
  road: {fields: {length: number, colour: colour}, state: {owner: player}}
  tool: {fields: {cost: number, worth: number}}
spaces:
  ash: {kind: town}
  elm: {kind: town}
  high_road: {kind: road, joins: [ash, elm], length: 1, colour: black}
  low_road: {kind: road, joins: [ash, elm], length: 2, colour: red}
cards:
  deck:
    axe: {kind: tool, cost: 1, worth: 2, count: 4}
    saw: {kind: tool, cost: 3, worth: 4, count: 4}
zones:
  stock: {holds: deck, seen_by: nobody}
  market: {seen_by: everyone}
  discards: {seen_by: everyone}
  hand: {each: player, seen_by: owner}
setup: |
  move [axe, axe, saw] from stock to market
  move [axe, saw] from stock to p0.hand
turn: ask me to take, claim
actions:
  take: {choose: card in market, do: move card from market to me.hand}
  claim:
    choose: [road in roads where road.owner == none, road.length payment in me.hand]
    do: road.owner = me
score: me.points
display: {paths: {town: [[1, 1], [1, 4]]}, symbols: {tool: ⚒}}
"""


def begun(spec, *moves):
    state = gamekit.loads(spec).start(seed=1)
    for move in moves:
        state.apply(move)
    return state, Scenes(state.game.describe())


def events_of(state, viewer):
    return [vars(each) | {"from": each.from_} for each in state.log(viewer)]


def screen(state, scenes, viewer, seats=("", "")):
    styles = Styles(scenes.looks, Terminal())
    lines = screen_lines(styles, scenes.scene(state.view(viewer)), seats, [])
    return "\n".join(line.plain for line in lines)


def test_pieces_are_drawn_without_numbers_and_the_last_move_is_marked():
    state, scenes = begun(MEN, "slide a1 a2", "slide b4 c3")
    scene = scenes.scene(state.view(0), events=events_of(state, 0))
    assert sorted(scene["changed"]) == ["b4", "c3"]
    drawn = {each["at"]: each["number"] for each in scene["movers"]}
    assert drawn == dict.fromkeys(["a2", "b1", "a4", "c3"], "")
    assert "man" not in screen(state, scenes, 0)


def test_pieces_that_are_picked_keep_their_numbers():
    state, scenes = begun(MEN + "  lift: {choose: man in me.mans}\n")
    assert [each["number"] for each in scenes.scene(state.view(0))["movers"]] == [*"1212"]


def test_the_board_is_turned_for_the_second_player_unless_the_screen_is_shared():
    state, scenes = begun(MEN)
    assert "d  c  b  a" in screen(state, scenes, 1, ["random", ""])
    assert "a  b  c  d" in screen(state, scenes, 1)
    board = scenes.looks["board"]
    assert board["opposite"]["shapes"]["a1"]["centre"] == board["drawing"]["shapes"]["d4"]["centre"]


def test_a_zone_that_is_chosen_from_is_a_row_with_like_cards_stacked():
    state, scenes = begun(ROADS)
    _, market, discards = scenes.scene(state.view(0))["table"]["zones"]
    assert (market["kind"], discards["kind"]) == ("row", "pile")
    assert [(x["card"], x["notes"]) for x in market["places"]] == [("axe", ["×2"]), ("saw", [])]


def test_the_terminal_names_cards_that_share_a_sign_and_says_what_a_route_is():
    shown = screen(*begun(ROADS, "claim high_road axe"), 0)
    assert "⚒ Saw (cost 3, worth 4)" in shown
    assert "=A 1=" in shown and "(2 red)" in shown
    assert "resting" not in shown


@pytest.mark.parametrize(("score", "is_shown"), [("me.points", False), ("2 * me.points", True)])
def test_a_score_is_left_out_only_if_it_is_a_field(score, is_shown):
    state, scenes = begun(ROADS.replace("score: me.points", f"score: {score}"))
    assert bool(scenes.scene(state.view(0))["places"][0]["score"]) == is_shown


@pytest.mark.parametrize(
    ("typed", "key"),
    [("Claim High Road", "claim high_road"), ("claim road", "claim"), ("claim lane", None)],
)
def test_steps_can_be_typed_in_one_line_as_the_menus_show_them(typed, key):
    state, scenes = begun(ROADS)
    builder = Builder(state, 0)
    styles = Styles(scenes.looks, Terminal())
    menu = Menu(styles, scenes.description["actions"], builder.now.actions)
    assert builder.key(typed, menu, None) == key


def test_a_change_to_a_card_is_no_effect():
    spec = ROADS.replace("worth: number}}", "worth: number}, state: {wear: 0}}")
    spec = spec.replace("do: move card from market to me.hand", "do: card.wear += 1")
    state, scenes = begun(spec, "take saw")
    (worn,) = (each for each in events_of(state, 0) if each["kind"] == "set")
    assert worn["what"] == "wear" and scenes.effects([worn]) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in gamekit.shipped() if not each.extends])
def test_all_that_happens_in_a_shipped_game_can_be_acted_out(name):
    state, chooser = gamekit.load(name).start(seed=1), random.Random(1)
    scenes = Scenes(state.game.describe())
    for _ in range(200):
        if not state.is_over:
            player = state.waiting_for[0]
            state.apply(chooser.choice(state.legal_actions(player)), player=player)
    for viewer in (0, None):
        events = events_of(state, viewer)
        assert scenes.effects(events)
        changed = scenes.scene(state.view(viewer), events=events)["changed"]
        assert set(changed) <= scenes.looks["spaces"].keys()


@pytest.mark.parametrize(("begins", "zone"), [("", "table market"), ("claim low_road", "0 hand")])
def test_a_card_is_lit_where_it_is_chosen_from_and_not_its_like_elsewhere(begins, zone):
    state, scenes = begun(ROADS)
    move = Composing(state, 0, begins)
    targets = scenes.scene(move.state.view(0), move.actions)["question"]["targets"]
    assert set(targets) == {f"card {zone} axe", f"card {zone} saw"}


def test_a_row_that_has_been_cleared_is_drawn_empty():
    spec = ROADS.replace("move card from market to me.hand", "move all from market to stock")
    state, scenes = begun(spec, "take saw")
    market = scenes.scene(state.view(0), events=events_of(state, 0))["table"]["zones"][1]
    assert (market["count"], market["last"]) == (0, None)
