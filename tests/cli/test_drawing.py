import os
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

import gamekit
from gamekit.cli.drawing.styles import Styles
from gamekit.cli.drawing.table import detail_lines, screen_lines
from gamekit.cli.drawing.titles import short_titles
from gamekit.cli.playing.menu import Menu
from gamekit.cli.terminal import Terminal
from gamekit.present.scene import Scenes

LARGE_GAMES = ("free_parking", "ludo")
SHIPPED = [
    pytest.param(
        each.name, marks=[pytest.mark.slow] if each.extends or each.name in LARGE_GAMES else []
    )
    for each in gamekit.shipped()
]


def last_screen(out):
    return out[out.rindex("\n── ") :]


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize(
    ("width", "encoding"), [(80, "ascii"), pytest.param(40, "UTF-8", marks=pytest.mark.slow)]
)
def test_every_game_fits_the_screen(run, monkeypatch, name, width, encoding):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr("locale.getencoding", lambda: encoding)
    for variable in ("PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(variable, raising=False)
    game = gamekit.load(name)
    scenes = Scenes(game.describe())
    styles, state = Styles(scenes.looks, Terminal()), game.start(game.players[-1], seed=1)
    for move in range(120):
        if move % 20 == 0 or state.is_over:
            scene = scenes.scene(state.view(state.to_move), keeps_zeros=True)
            # The heading alone is left for the terminal to wrap.
            lines = screen_lines(styles, scene, [], [])[2:] + detail_lines(styles, scene)
            lines += [] if state.is_over else Menu(styles, {}, state.legal_actions()).lines()
            assert max(line.cell_len for line in lines) <= width
            assert encoding != "ascii" or os.name == "nt" or all(x.plain.isascii() for x in lines)
        if state.is_over:
            break
        state.apply(state.legal_actions()[move % len(state.legal_actions())])


def test_a_grid_is_a_grid(run):
    out = run("play", "tic_tac_toe", "--bots", "person", typed=["2 2", "1 3"]).out
    assert """
    1   2   3
  ┌───┬───┬───┐
1 │   │   │ O │
  ├───┼───┼───┤
2 │   │ X │   │
  ├───┼───┼───┤
3 │   │   │   │
  └───┴───┴───┘
""" in last_screen(out)


def test_a_loop_shows_prices_owners_and_movers(run, write):
    spec = write("""
name: Loop
players: {min: 2, max: 2, names: [Ann, Bob]}
player: {at: start}
kinds:
  shop: {fields: {price: {type: number, unit: $}}, state: {owner: player}}
spaces:
  start:
  baker: {kind: shop, price: 3}
  grocer: {kind: shop, price: 5}
  jump: {fields: {to_space: space}, to_space: start}
turn: ask me to buy
actions:
  buy: |
    me.at = ahead(me.at, 1)
    grocer.owner = me
display: {board: loop}
""")
    assert """
┌Grocer──────┬Jump────────┐
│    $5 A    │   →Start   │
├Baker───────┼Start───────┤
│   $3 @A    │     @B     │
└────────────┴────────────┘
""" in last_screen(run("play", spec, "--bots", "person", typed=[""]).out)


def test_a_hand_is_cards_and_only_ones_own(run):
    out = run("play", "hearts", "--seed", 1).out
    state, cards = gamekit.load("hearts").start(seed=1), gamekit.load("hearts").describe()["cards"]
    hand = state.view(0)["players"][0]["zones"]["hand"]["cards"]
    assert re.findall(r"│ ?(\w+[♣♦♥♠]) ?│", out) == [cards[key]["symbol"] for key in hand]


def test_a_meter_is_a_bar_and_a_secret_is_a_question_mark(run, write):
    spec = write("""
players: 2
player:
  fuel: {start: 3, min: 0, max: 10}
  code: {start: 77, min: 1, max: 99, seen_by: owner}
turn: ask me to go
actions: {go: me.fuel = 0}
""")
    out = run("play", spec).out
    assert re.search(r"\(you\) +███░░░░░░░ 3 +█+░+ 77\n.*\(random\) +███░░░░░░░ 3 +\?\n", out)


@pytest.mark.parametrize(
    "board",
    [
        "spaces: {s: {numbered: 100}}\ndisplay: {board: row}",
        "spaces: {s: {numbered: 200}}\ndisplay: {board: loop}",
        "spaces: {s: {numbered: 1}}\ndisplay: {board: loop}",
        "spaces: {s: {numbered: 400}}",
        "spaces: {s: {rows: 3, columns: 60}}",
        "spaces: {s: {numbered: 2}}\ndisplay: {paths: {s: [[0, 0], [900000, 900000]]}}",
    ],
)
def test_a_board_of_any_size_fits_and_shows_its_mover(run, write, board):
    rules = "players: {min: 1, max: 1, names: [Zed]}\nplayer: {at: space}\nturn: ask me to pass\n"
    spec = write(f"{rules}setup: me.at = last(spaces)\n{board}\n")
    screen = last_screen(run("play", spec, "--ask-always").out).splitlines()
    assert max(map(len, screen)) <= 80 and len(screen) < 150
    assert any(re.search(r"\bZ\b", line) for line in screen)


def test_wide_letters_keep_the_walls_straight(run, write):
    spec = write("""
players: {min: 2, max: 2, names: [太郎, 花子]}
player: {at: 東京}
spaces: {東京: {name: 東京スカイツリータワー}, 大阪: , 京都: , 奈良: }
turn: ask me to go
actions: {go: me.at = 大阪}
""")
    board = [line for line in run("play", spec).out.splitlines() if line[:1] in tuple("┌│├└")]
    assert len(board) == 5 and len(set(map(cell_len, board))) == 1


def test_a_specs_text_stays_text(run, write):
    spec = write(r"""
name: "[red]A\e[2J :smile:"
about: "\e]0;title\a"
players: {min: 1, max: 1, names: ["[/bold]\e[5m"]}
player: {at: home}
spaces: {home: {name: "\e[2J"}}
cards: {deck: {ace: {name: "[link=x]\e[2J"}}}
zones: {hand: {each: player, holds: deck, seen_by: owner}}
turn: ask me to go
actions: {go: {name: "\e[2J", do: 'say "[blink]x"'}}
display: {colours: {ace: "blink link http://example.invalid", home: "#12"}}
""")
    out = run("play", spec, "--trace", typed=["look", "\x1b[2J", "1"], terminal=True).out
    assert all(words in out for words in ("[red]A", ":smile:", "[/bold]", "[blink]x"))
    assert "\x1b" not in re.sub(r"\x1b\[[0-9;]*m", "", out)
    assert not re.search(r"\x1b\[(\d+;)?5m|\a", out)


def test_colour_is_for_terminals_that_want_it(run, monkeypatch):
    coloured = re.compile(r"\x1b\[(\d+;)*[349]\d[;m]")
    assert coloured.search(run("play", "monopoly_junior", terminal=True).out)
    assert "\x1b" not in run("play", "monopoly_junior").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert not coloured.search(run("play", "monopoly_junior", terminal=True).out)


def test_an_ascii_terminal_gets_ascii_cards_and_an_unharmed_spec():
    def command(*arguments):
        environment = os.environ | {"PYTHONIOENCODING": "ascii", "COLUMNS": "80"}
        call = [sys.executable, "-m", "gamekit", *arguments]
        return subprocess.run(
            call, input=b"\xff\n", capture_output=True, env=environment, check=True
        )

    assert re.search(rb"\|\d[CDHS] \|", command("play", "hearts", "--seed", "1").stdout)
    assert "×" in command("show", "liars_dice").stdout.decode("utf-8")


PITS = """
players: 2
kinds:
  hole: {state: {seeds: 4}, fields: {side: number}}
spaces:
  south: {numbered: PITS, kind: hole, side: 1}
  north: {numbered: PITS, kind: hole, side: 2}
setup: south_1.seeds = 0
turn: ask me to go
actions: {go: south_2.seeds += 1}
display: {board: loop, columns: PITS}
"""


def test_state_is_named_zero_shows_and_titles_differ(run, write):
    assert """
┌North 1─────┬North 2─────┐
│  seeds 4   │  seeds 4   │
├South 2─────┼South 1─────┤
│  seeds 4   │  seeds 0   │
└────────────┴────────────┘
""" in last_screen(run("play", write(PITS.replace("PITS", "2"))).out)


def test_a_fact_beside_state_is_named_too(run, write):
    spec = write(PITS.replace("PITS", "2").replace("seeds", "n"))
    assert "side 1 n 0" in run("play", spec).out


def test_a_narrow_cell_has_the_bare_state_and_a_key(run, write):
    out = run("play", write(PITS.replace("PITS", "9").replace("seeds", "pebbles"))).out
    assert sorted(re.findall(r"│ +(\d+) +(?=│)", out)) == ["0"] + ["4"] * 17
    assert "on each space: pebbles" in out


@pytest.mark.parametrize("width", [3, 4, 7, 12])
def test_short_titles_stay_distinct(width):
    titles = ["North Store", "North Gate", "North", "Northumberland 1", "Northumberland 12"]
    titles += ["Northampton 1", "Piccadilly", "Piccadillo", "東京スカイツリー", "東京スカイタワー"]
    short = short_titles(titles, width).values()
    assert len(set(short)) == len(titles) and max(map(cell_len, short)) <= width


def test_several_grids_stand_apart_under_their_names(run, write):
    spec = write("""
types: {side: [west, east]}
spaces: {sea: {combine: [side], rows: 1, columns: 2}}
turn: ask me to pass
""")
    assert (
        """
   West        East
    1   2       1   2
  ┌───┬───┐   ┌───┬───┐
1 │   │   │   │   │   │
  └───┴───┘   └───┴───┘
"""
        in run("play", spec, "--ask-always").out
    )


def test_a_space_says_how_many_cards_it_holds(run, write):
    spec = write("""
spaces: {stall: {state: {open: false}}}
cards: {deck: {fig: {count: 2}, pear: }}
zones:
  crate: {each: space, holds: deck, seen_by: nobody}
  wares: {each: space, holds: deck, seen_by: everyone}
turn: ask me to pass
""")
    out = run("play", spec, "--ask-always", typed=["look"]).out
    assert "│ [3] Pear+2 │" in out and "\nStall, wares: Fig ×2, Pear\n" in out


def test_spaces_that_only_hold_cards_are_listed_and_like_cards_are_told_apart(run, write):
    spec = write("""
spaces: {stall: }
cards: {deck: {fig: {count: 2, state: {bruises: 0}}}}
zones:
  wares: {each: space, holds: deck, seen_by: everyone}
setup: last(stall.wares).bruises = 2
turn: choose card in stall.wares
""")
    out = run("play", spec, typed=[]).out
    assert "\nStall Fig, Fig (bruises 2)\n" in out
    assert "1) Choose Fig\n" in out and "2) Choose Fig (bruises 2)\n" in out


def test_marks_that_are_not_initials_are_explained(run, write):
    spec = write("""
players: {min: 2, names: [Anna, Anne]}
player: {at: gate}
spaces: {gate: }
turn: ask me to pass
""")
    out = run("play", spec, "--ask-always").out
    assert all(words in out for words in ("@12", "1: Anna (you)", "2: Anne (random)"))


def test_many_pieces_go_by_number_and_outlast_their_owner(run, write):
    spec = write("""
spaces: {camp: , mine: }
pieces: {worker: {each: player, count: 9, state: {at: camp}}}
setup: |
  nth(p1.workers, 4).at = mine
  eliminate(p1)
turn: ask me to pass
""")
    out = run("play", spec, "--ask-always").out
    assert "1-9: Camp" in out and "1-3,5-9: Camp; 4: Mine" in out and "@B4" in out


def test_a_fact_that_is_a_player_is_not_drawn_as_a_number(run, write):
    spec = write("""
players: {min: 2, names: [Ann, Bo]}
spaces: {pit: {fields: {side: p1, depth: 7}}}
turn: ask me to pass
""")
    out = run("play", spec, "--ask-always", typed=["look"]).out
    assert "side Bo, depth 7" in out and re.search(r"│ +7 +│", out)
