"""Boards of shapes, as a scene has them and as the terminal and a report draw them."""

import math
import sys
from itertools import combinations
from pathlib import Path

import pytest

import gamekit
from gamekit.cli.drawing.story import story_lines
from gamekit.cli.drawing.styles import Styles
from gamekit.cli.drawing.table import screen_lines
from gamekit.cli.terminal import Terminal
from gamekit.present.scene import Scenes
from tests.rules.shipped import loaded

RAILWAYS = Path(__file__).with_name("railways.yaml")
SEVERAL = """
gamekit: 1
spaces:
  sea: {combine: [player], rows: 2, columns: 2, lettered: true}
  land: {hexes: 2, state: {mine: {start: true, seen_by: nobody}, seen: {start: 7, quiet: true}}}
  port: {links: [mill]}
  mill:
  reserve:
pieces:
  spy: {each: player, state: {at: {start: port, seen_by: owner}}}
  ghost: {each: player, state: {at: {start: mill, quiet: true}}}
  storm: {state: {at: reserve}}
turn: ask me to pass
display: {paths: {port: [[1, 1]], mill: [[2, 3]]}, symbols: {storm: "@"}}
"""


def scene_of(state, player=0):
    scenes = Scenes(state.game.describe())
    return scenes.looks, scenes.scene(state.view(player), state.legal_actions(player))


def screen(state):
    looks, scene = scene_of(state)
    return "\n".join(line.plain for line in screen_lines(Styles(looks, Terminal()), scene, [], []))


def drawing(game):
    return Scenes(game.describe()).looks["board"]["drawing"]


def test_a_chequered_board_has_a_dark_square_at_the_bottom_left_and_moves_go_from_piece_to_target():
    state = loaded("chess").start(seed=0)
    looks, scene = scene_of(state)
    shapes = looks["board"]["drawing"]["shapes"]
    assert (shapes["a1"]["is_dark"], shapes["h1"]["is_dark"]) == (True, False)
    assert shapes["a1"]["centre"][1] == shapes["a8"]["centre"][1] + 7
    move = [action.key for action in state.legal_actions()].index("play g1 f3")
    assert scene["question"]["routes"][str(move)] == ["space g1", "space f3"]
    assert [each["name"] for each in scene["spaces"]["a1"]["counters"]] == ["owner", "piece"]
    assert scene["movers"] == []
    assert "1 W♜ W♞ W♝ W♛ W♚ W♝ W♞ W♜\n   a  b  c  d  e  f  g  h" in screen(state)


def test_points_hold_stacks():
    rows = screen(loaded("backgammon").start(seed=0)).splitlines()
    top = rows.index("13 14 15 16 17 18    19 20 21 22 23 24")
    assert [row[1] for row in rows[top + 1 : top + 6]] == ["W"] * 5
    assert [row[37] for row in rows[top + 1 : top + 4]] == ["W", "W", "·"]


def test_several_boards_do_not_overlap_and_show_only_what_may_be_seen():
    state = gamekit.loads(SEVERAL).start(seed=0)
    looks, scene = scene_of(state)
    drawn = looks["board"]["drawing"]
    assert drawn["shapes"].keys() == looks["spaces"].keys()
    assert [each["text"] for each in drawn["names"]] == ["Red Sea", "Blue Sea", "Land"]
    centres = [shape["centre"] for shape in drawn["shapes"].values()]
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) > 0.99
    assert scene["spaces"] == {}
    movers = [(each["id"], each["at"], each["symbol"]) for each in scene["movers"]]
    assert movers == [("piece p0_spy_1", "port", ""), ("piece storm", "reserve", "@")]
    assert "Reserve @" in screen(state) and "Red Sea" in screen(state)


@pytest.mark.slow
def test_a_map_is_laid_out_with_no_lines_crossing():
    pytest.importorskip("networkx")
    drawn = drawing(gamekit.load(RAILWAYS))
    lines = [[drawn["shapes"][end]["centre"] for end in pair] for pair in drawn["pairs"]]

    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    def parts(one, other):
        return side(*one, other[0]) * side(*one, other[1]) < 0

    assert len(lines) == 12
    assert not any(parts(a, b) and parts(b, a) for a, b in combinations(lines, 2))


def test_without_the_extra_a_map_is_a_ring(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    shapes = drawing(gamekit.load(RAILWAYS))["shapes"].values()
    towns = [complex(*each["centre"]) for each in shapes if each["sort"] == "spot"]
    radii = [abs(town - sum(towns) / 8) for town in towns]
    assert radii == pytest.approx([radii[0]] * 8, abs=0.01) and radii[0] > 1


def test_a_number_with_many_keys_is_a_score_sheet():
    state = loaded("five_dice").start(2, seed=0)
    state.apply("fill anything")
    looks, scene = scene_of(state, 1)
    assert len(looks["sheet"]) == 13 and "row full_house" in scene["question"]["targets"]
    assert len(scene["table"]["counters"][0]["dice"]) == 5
    assert f"\nanything     {state.view(0)['scores'][0]}" in screen(state)


def test_a_box_that_scored_nothing_is_not_drawn_as_an_open_one():
    state = loaded("five_dice").start(2, seed=0)
    state.apply("fill five_alike")
    assert "\nfive alike   0  ·\n" in screen(state).replace(" \n", "\n")
    assert "\nanything     ·  ·" in screen(state)


@pytest.mark.parametrize(
    ("prompt", "named"),
    [
        ("Who goes to {b1}, or {a10}?", ["b1", "a10"]),
        ("Pay 1 for {old_mill_lane}", ["old_mill_lane"]),
        ("Take the Post", []),
    ],
)
def test_the_spaces_that_a_prompt_names_are_marked(prompt, named):
    spec = f"""
gamekit: 1
spaces:
  square: {{rows: 10, columns: 2, lettered: true}}
  old_mill: {{}}
  old_mill_lane: {{}}
  first: {{name: "1"}}
  post_a: {{name: Post}}
  post_b: {{name: Post}}
turn: ask me to pass saying "{prompt}"
"""
    assert scene_of(gamekit.loads(spec).start(seed=0), 0)[1]["question"]["spaces"] == named


def test_a_card_that_is_shown_and_put_back_is_told_with_its_text():
    state = gamekit.loads("""
gamekit: 1
cards: {fates: {storm: {about: Get wet.}}}
zones: {pile: {holds: fates, shuffled: true, seen_by: nobody}}
turn: ask me to dare
actions: {dare: reveal(pile.top)}
""").start(seed=0)
    state.apply("dare")
    scenes = Scenes(state.game.describe())
    assert scenes.turned_up([each.to_json() for each in state.log(1)]) == "storm"
    lines = story_lines(Styles(scenes.looks, Terminal()), state.story(1))
    assert "“Get wet.”" in [each.plain.strip() for each in lines]


@pytest.mark.slow
def test_a_heat_map_has_the_boards_shapes(tmp_path):
    from gamekit.cli import main

    report = tmp_path / "report.html"
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["simulate", "hex", "--set", "size=3", "--games", "50", "--html", str(report)])
    assert report.read_text("utf-8").count(' hexagon" title=') == 9


@pytest.mark.parametrize("display", ["{}", "{board: row}"])
def test_a_value_for_each_player_says_whose_it_is(display):
    spaces = "{a: {links: [b], state: {troops: {for_each: player, start: {p0: 2, p1: 3}}}}, b: }"
    more = "{paths: {a: [[1, 1]], b: [[1, 3]]}}" if display == "{}" else display
    game = gamekit.loads(f"gamekit: 1\nturn: ask me to pass\nspaces: {spaces}\ndisplay: {more}")
    assert (drawing(game) is None) == ("row" in display)
    assert "R2 B3" in screen(game.start(seed=0))


def test_a_piece_whose_rank_is_secret_bears_it_only_for_its_owner():
    game = gamekit.loads("""
        gamekit: 1
        types: {rank: [spy, general]}
        spaces: {square: {rows: 1, columns: 2, lettered: true}}
        pieces:
          man: {each: player, count: 2, state: {at: space, rank: {start: spy, seen_by: owner}}}
        setup: "for p in players: first(p.mans).at = nth(squares, p.number)"
        turn: ask me to pass
        display: {symbols: {spy: S, general: G}}
    """)
    state = game.start(seed=0)
    assert [[each["symbol"] for each in scene_of(state, p)[1]["movers"]] for p in (0, 1)] == [
        ["S", "?"],
        ["?", "S"],
    ]
    assert "1 RS B?" in screen(state)
