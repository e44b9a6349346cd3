"""Grids, their corners and edges, and maps: what they make, and what the words find on them."""

import math
import textwrap
from collections import Counter

import pytest

import gamekit

ISLAND = "land: {hexes: 3}\nsite: {corners_of: land}\nroad: {edges_of: land}"
FERRIES = """
    port: {links: [mill]}
    mill:
    isle:
    reef:
    sound: {kind: ferry, joins: [port, isle], fare: 2}
    reach: {kind: ferry, joins: [isle, reef], fare: 3}
    race: {kind: ferry, joins: [isle, mill], fare: 7}
"""


def game(spaces, turn="ask me to pass", more=""):
    spaces, turn = (textwrap.indent(textwrap.dedent(each), "  ") for each in (spaces, turn))
    kinds = "kinds: {ferry: {fields: {fare: number}}}" * ("ferry" in spaces)
    return gamekit.loads(
        f"gamekit: 1\n{kinds}\nturn_limit: 1\n{more}\nspaces:\n{spaces}\nturn: |\n{turn}"
    )


def check(spaces, *claims, more=""):
    said = "\n".join(f'say "{{{claim}}}"' for claim in claims)
    log = game(spaces, said, more).start(seed=0).log(0)
    answers = [event.what for event in log if event.kind == "say"]
    assert [claim for claim, answer in zip(claims, answers, strict=True) if answer != "yes"] == []


@pytest.mark.parametrize(
    ("grid", "counts"),
    [
        ("hexes: 1", (1, 6, 6)),
        ("hexes: 3", (19, 54, 72)),
        ("rows: 2, columns: 3", (6, 12, 17)),
        ("rows: 2, columns: 2, grid: hexes, lettered: true", (4, 16, 19)),
        ("rows: 3, columns: 2, grid: staggered", (6, 22, 27)),
    ],
)
def test_the_rules_and_the_drawing_agree_on_what_is_next_to_what(grid, counts):
    made = game(ISLAND.replace("hexes: 3", grid))
    spaces = made.describe()["spaces"]
    assert tuple(Counter(each["kinds"][0] for each in spaces.values()).values()) == counts

    side = 3**-0.5 if "hexes" in grid or "staggered" in grid else 1
    apart = {
        "neighbours": {("land", "land"): 1, ("site", "site"): side},
        "touching": {
            ("land", "road"): 0.5,
            ("land", "site"): math.hypot(0.5, side / 2),
            ("road", "site"): side / 2,
        },
    }
    listed = list(spaces.values())
    for word, distances in apart.items():
        related = getattr(made._program.nouns.geometry, word)(len(listed))
        for one, near in zip(listed, related, strict=True):
            for n, other in enumerate(listed):
                pair = tuple(sorted((one["kinds"][0], other["kinds"][0])))
                if pair != ("road", "road") or word == "touching":
                    distance = math.dist(one["centre"], other["centre"])
                    assert (n in near) == (abs(distance - distances.get(pair, -1)) < 0.01)


def test_corners_and_edges_of_hexes():
    check(
        ISLAND,
        "touching(site_1) == [land_1_3, road_1, road_2]",
        "neighbours(site_1) == [site_4, site_5]",
        "neighbours(road_1) == [road_2, road_7]",
        "count(touching(land_3_3)) == 12 and count(neighbours(land_3_3)) == 6",
        "count(connected(land_3_3, lands, 1)) == 7 and count(border(neighbours(land_3_3))) == 13",
        "count(shortest_path(site_1, site_54)) == 12",
        "ray(land_1_3, south_east) == [land_2_3, land_3_3, land_4_3, land_5_3]",
        "count(directions) == 6 and turned(west, 3) == east",
        "diagonal_neighbours(land_3_3) is empty and line_through(land_1_3, lands) == 5",
    )


def test_the_longest_path_along_edges_takes_one_arm_of_a_fork_and_stops_at_a_block():
    ring = "(r in touching(land_1_3) where r is road)"
    check(
        ISLAND,
        "longest_path_length(r in touching(site_5) where r is road) == 2",
        f"longest_path_length({ring}) == 6 and longest_path_length({ring} + [road_3, road_4]) == 8",
        f"longest_path_length({ring} + [road_3, road_4], s in sites where s != site_5) == 6",
        f"longest_path_length({ring}, []) == 1 and longest_path_length([]) == 0",
    )
    check("box: {rows: 1, columns: 2}\nline: {edges_of: box}", "longest_path_length(lines) == 7")


def test_a_map():
    check(
        FERRIES,
        "neighbours(port) == [mill, isle] and neighbours(sound) == [reach, race]",
        "touching(isle) == [sound, reach, race] and touching(reach) == [isle, reef]",
        "shortest_path(mill, reef) == [mill, isle, reef] and shortest_path(mill, mill) == [mill]",
        "shortest_path(mill, reef, [port]) is empty and shortest_path(mill, none) is empty",
        "last(shortest_path(reef, [port, isle])) == isle",
        "joined(port, [sound, reach]) == [port, isle, reef] and joined(port, [race]) == [port]",
        "longest_path_length(ferries) == 2 and longest_path_length(f in ferries by f.fare) == 10",
        "longest_path_length([port, mill, isle, reef]) == 4",
    )


def test_lettered_squares_have_row_1_at_the_bottom():
    board = "square: {rows: 8, columns: 9, lettered: abcdefghj}\ne4: {count: 0}"
    check(
        board,
        "j2.column == 9 and j2.row == 2 and step(a1, north_east) == b2",
        "step(a1, south) == none and step(step(a1, west), east) == none",
        "ray(e1, north) == [e2, e3] and step(e1, north, 4) == none and step(c3, east, -2) == a3",
    )
    corner = game(board).describe()["spaces"]["a1"]
    assert (corner["label"], corner["at"], corner["centre"]) == ("a1", [8, 1], [0, 7])


def test_a_search_is_not_limited_in_depth_and_may_hold_another():
    check(
        "cell: {rows: 40, columns: 40}",
        "count(connected(cell_1_1, cells)) == 1600",
        "count(connected(cell_1_1, c in cells where count(border([c])) < 4)) == 4 * 39",
    )


def test_a_search_costs_only_what_it_visits():
    """Were each to go over the whole board, they would pass the limit on steps."""
    turn = """
        let total = 0
        for cell in cells:
          total += count(border(connected(cell, c in cells where c == step(cell, east))))
        say "{total}"
    """
    log = game("cell: {rows: 60, columns: 60}", turn).start(seed=0).log(0)
    above_and_below, beside = 119 * 118, 117 * 60
    assert [event.what for event in log if event.kind == "say"] == [str(above_and_below + beside)]


@pytest.mark.slow
def test_the_longest_path_counts_against_the_limit_on_steps():
    with pytest.raises(gamekit.RuleError, match="3,000,000 steps"):
        check("cell: {rows: 9, columns: 9}", "longest_path_length(cells) == 81")


def test_a_spec_keeps_its_own_names():
    check(
        "cell: {rows: 1, columns: 2}\nnorth: {kind: tile, hexes: 3, links: 2, grid: true}",
        "north.hexes + north.links == 5 and north.grid and count(spaces) == 3",
        "step(1) == 2 and ray(cell_1_1, north) is empty",
        more="kinds: {tile: {fields: {hexes: 0, links: 0, grid: false}}}\n"
        "rules: {step(direction): direction + 1}",
    )


def test_a_direction_can_be_kept_chosen_and_passed():
    made = game(
        "cell: {rows: 2, columns: 2}",
        "me.facing = back(choose d in directions where step(cell_1_1, d) != none)",
        "player: {facing: direction}\nrules: {back(direction way): 'turned(way, 4)'}",
    )
    state = made.start(seed=0)
    assert [each.key for each in state.legal_actions()][1:] == ["choose south_east", "choose south"]
    state.apply("choose south_east")
    assert state.view(0)["players"][0]["state"] == {"facing": "north_west"}
    assert made.describe()["types"]["direction"]["north_west"] == "north-west"


def test_a_variant_reaches_squares_corners_and_links(tmp_path):
    (tmp_path / "base.yaml").write_text(
        "gamekit: 1\nturn: ask me to pass\nspaces:\n  land: {hexes: 2, lettered: true}\n"
        "  site: {corners_of: land}\n  cave: {links: [b1, b2]}\n"
    )
    (tmp_path / "more.yaml").write_text(
        "gamekit: 1\nextends: base.yaml\nremove: [b2]\nset: {site_3.name: Cape, c1.links: [a3]}"
    )
    described = gamekit.load(tmp_path / "more.yaml").describe()
    assert "b2" not in described["spaces"] and described["spaces"]["site_3"]["label"] == "Cape"
    assert sorted(described["links"]) == [["b1", "cave"], ["c1", "a3"]]


def test_links_from_a_spreadsheet(tmp_path):
    (tmp_path / "map.csv").write_text('id,links\nport,"mill, keep"\nmill,keep\nkeep,\n')
    (tmp_path / "game.yaml").write_text("gamekit: 1\nturn: ask me to pass\nspaces: map.csv")
    links = gamekit.load(tmp_path / "game.yaml").describe()["links"]
    assert links == [["port", "mill"], ["port", "keep"], ["mill", "keep"]]


@pytest.mark.parametrize(
    ("entry", "code", "excerpt", "words"),
    [
        ("{hexes: 3, rows: 2}", "misplaced", "rows", "write `grid: hexes`"),
        ("{hexes: 0}", "out-of-range", "hexes", "from 1 to"),
        ("{numbered: 3, lettered: true}", "misplaced", "lettered", "give it `rows`"),
        ("{rows: 2, grid: checkered}", "wrong-value", "grid", "did you mean `chequered`?"),
        ("{columns: 30, lettered: true}", "out-of-range", "lettered", "26 letters for 30 columns"),
        ("{columns: 2, lettered: aa}", "wrong-value", "lettered", "a different letter"),
        ("{corners_of: cel}", "unknown-name", "cel", "did you mean `cell`?"),
        ("{edges_of: cell}", "duplicate-name", "cell", "made already"),
        ("{numbered: 2, joins: [a, b]}", "misplaced", "joins", "an entry for each"),
    ],
)
def test_a_board_that_cannot_be_made(entry, code, excerpt, words):
    with pytest.raises(gamekit.SpecError) as raised:
        game(f"cell: {{rows: 1}}\nside: {{edges_of: cell}}\nodd: {entry}")
    (found,) = raised.value.diagnostics
    assert found.code == code and words in f"{found.message} {found.help}"
    assert f"  odd: {entry}"[found.span.column - 1 :][: found.span.length] == excerpt


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_rule_that_calls_itself_can_flood_a_board_of_19_by_19(engine):
    flood = "space.wet = true\\nfor s in neighbours(space) where not s.wet: flood(s)"
    more = f'rules: {{flood(space): "{flood}"}}\nends: {{done: {{when: cell_19_19.wet}}}}'
    for size, faults in ((19, 0), (21, 1)):
        board = f"cell: {{rows: {size}, columns: {size}, state: {{wet: false}}}}"
        result = gamekit.simulate(game(board, "flood(cell_1_1)", more), 1, engine=engine, jobs=1)
        assert (result["faulted"], result["unfinished"]) == (faults, 0)
    assert "more than 400 deep" in result["faults"][0]["text"]


@pytest.mark.parametrize(("whose", "warnings"), [("me", []), ("left_of(me)", ["telling-choice"])])
def test_a_trial_may_not_offer_a_move_by_another_players_secret(whose, warnings):
    more = f"""
player: {{bid: {{min: 0, max: 3, seen_by: owner}}}}
setup: "for p in players: p.bid = roll_die(3, p)"
rules: {{pay: cell_1_1.pot = me.bid}}
actions:
  go: {{when: "would(pay(), cell_1_1.pot > {whose}.bid)"}}
"""
    made = game("cell: {rows: 1, state: {pot: 0}}", "ask me to go, pass", more)
    assert [each.code for each in made.warnings] == warnings


@pytest.mark.parametrize(("key", "word"), [("joins", "touching"), ("links", "neighbours")])
def test_a_maps_key_used_as_a_field_points_to_its_word(key, word):
    spaces = "spaces: {a: {links: [b]}, b: , ab: {joins: [a, b]}}"
    with pytest.raises(gamekit.SpecError, match=rf"write `{word}\(ab\)`"):
        gamekit.loads(f"gamekit: 1\n{spaces}\nturn: ask me to pass\nscore: count(ab.{key})")
