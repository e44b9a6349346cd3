import csv
import json
import re
from pathlib import Path

import pytest

import gamekit
from gamekit.cli.terminal import Terminal

GAMES = [each.name for each in gamekit.shipped() if not each.extends]
LONG_GAMES = ("klondike", "duel", "deck_builder", "ludo", "pig", "free_parking", "monopoly_junior")
WIPE = "\x1b[3J"
REACTION = """
players: {min: 2, max: 2, names: [Ann, Bob]}
options: {armed: false}
player: {shield: {start: armed, seen_by: owner}}
turn: |
  ask me to attack
  ask next_player to block, DECLINE
  end done
actions:
  attack: say "boom"
  block: {when: me.shield}
  wait:
ends: {done: }
"""


def plain(out):
    return re.sub(r"\x1b\[[0-9;]*[mHJ]", "", out)


def moves(path="game.json"):
    return [move["action"] for move in json.loads(Path(path).read_text("utf-8"))["moves"]]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in LONG_GAMES)) for name in GAMES]
)
def test_a_person_can_play_to_the_end(run, name):
    shorter = {"hex": "size=5", "go": "size=5", "island": "rounds=4", "landlord": "rounds=4"}
    options = ["--set", shorter[name]] if name in shorter else []
    result = run("play", name, "--seed", 3, *options, typed=["1", ""] * 3000)
    assert result.code == 0
    assert re.search(r"^Game over \(.+\)\. .+ wins?\.$", result.out, re.M)
    assert max(map(len, result.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("name", "bots"),
    [
        pytest.param("free_parking", "random,sensible", marks=pytest.mark.slow),
        ("goofspiel", "random"),
    ],
)
def test_a_table_of_bots_plays_the_game_that_was_simulated(run, name, bots):
    run("simulate", name, "--bots", bots, "--games", 2, "--seed", 5, "--csv", "games.csv")
    rows = list(csv.DictReader(Path("games.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 2
    for row in rows:
        flags = ["--bots", row.get("bots", bots), "--seed", row["seed"], "--json"]
        played = json.loads(run("play", name, *flags).out)
        assert [played["turns"], played["decisions"]] == [int(row["turns"]), int(row["decisions"])]


def test_a_table_of_bots_tells_every_move(run):
    flags = ["play", "tic_tac_toe", "--bots", "random", "--seed", 1]
    told = re.findall(r"^  [XO] marks \D*(\d)\D+(\d)$", run(*flags).out, re.M)
    made = [move["action"] for move in json.loads(run(*flags, "--json").out)["moves"]]
    assert [f"mark square_{row}_{column}" for row, column in told] == made


@pytest.mark.parametrize("typo", ["0", "10", "-1", "1.5", "²", "9" * 5000, "", "mark", "quit it"])
def test_a_typo_asks_again_and_moves_nothing(run, typo):
    run("play", "tic_tac_toe", "--bots", "person", "--save", "game.json", typed=[typo, "5"])
    assert moves() == ["mark square_2_2"]


def test_a_near_miss_is_suggested(run):
    assert "did you mean `stop`?" in run("play", "pig", typed=["stpo"]).out


def test_a_card_is_picked_by_key_words_or_symbol(run):
    state = gamekit.load("crazy_eights").start(2, seed=2)
    action = next(action for action in state.legal_actions() if action.choices)
    card = state.game.describe()["cards"][action.choices[0]]
    letters = card["symbol"][:-1].lower() + card["facts"]["suit"][0]
    for n, typed in enumerate([action.key, str(action).upper(), card["label"], letters]):
        flags = ["--bots", "person,person", "--seed", 2, "--save", f"{n}.json"]
        run("play", "crazy_eights", *flags, typed=["", typed])
        assert moves(f"{n}.json")[0] == action.key


def test_at_a_terminal_a_column_keeps_its_number(run):
    flags = ["--bots", "person", "--set", "rows=1", "--save", "game.json"]
    run("play", "connect_four", *flags, typed=["1", "1", "5"], terminal=True)
    assert moves() == ["drop 1", "drop 5"]


def test_the_only_move_is_also_number_1(run, write):
    spec = write("players: 1\nturn: choose n in 30 to 30\n")
    run("play", spec, "--save", "game.json", typed=["1", "30"], terminal=True)
    assert moves() == ["choose 30", "choose 30"]


def test_a_move_named_like_a_command_is_still_a_move(run, write):
    spec = write("players: 1\nturn: ask me to quit, stay\nactions: {quit: , stay: }\n")
    run("play", spec, "--save", "game.json", typed=["quit", "/quit", "stay"])
    assert moves() == ["quit"]


def test_help_keys_look_and_log(run):
    typed = ["help", "keys", "look", "log"]
    out = run("play", "monopoly_junior", "--seed", 3, typed=typed).out
    assert "save [FILE]" in out and "1) roll\n" in out
    assert "Stinky Pete: colour green, price $4" in out
    assert out.count("Woody buys Sarge") == 2 and "Lunch: Take a break." in out


@pytest.mark.parametrize("decline", ["pass", "wait"])
def test_a_forced_pass_takes_no_key_and_reads_like_a_chosen_one(run, write, decline):
    flags = ["play", write(REACTION.replace("DECLINE", decline)), "--bots", "person", "--seed", 1]
    forced = plain(run(*flags, typed=["", "1"], terminal=True).out)
    chosen = plain(run(*flags, "--set", "armed=yes", typed=["", "1", "", "2"], terminal=True).out)
    assert "keyboard to Bob" not in forced and "keyboard to Bob" in chosen
    told = [
        set(re.findall(r"^  Bob \w.*", out, re.M)) - {"  Bob (you)"} for out in (forced, chosen)
    ]
    assert told[0] == told[1]
    assert forced[forced.rindex("\n  The game") :] == chosen[chosen.rindex("\n  The game") :]
    assert "Game over" in forced
    assert "keyboard to Bob" in run(*flags, "--ask-always", typed=["", "1"]).out


def test_a_persons_own_turn_does_not_play_itself(run, write):
    spec = write("players: 1\nturn: ask me to roll\nactions: {roll: }\n")
    assert "Left at turn 3" in run("play", spec, typed=["", ""]).out


def test_no_screen_shows_a_card_to_anyone_but_its_holder(run):
    flags = ["--bots", "person,person", "--seed", 2]
    out = run("play", "kuhn_poker", *flags, typed=["", "bet", "", "pass"], terminal=True).out
    state = gamekit.load("kuhn_poker").start(2, seed=2)
    held = [state.view(p)["players"][p]["zones"]["hand"]["cards"][0][-1] for p in (0, 1)]
    screens = [plain(screen) for screen in out.split(WIPE)]
    seen = [set(re.findall(r"│ (\d) │", s) + re.findall(r"(\d) goes .* hand", s)) for s in screens]
    assert seen == [set(), {held[0]}, set(), {held[1]}, set()]
    assert ["Pass the keyboard" in screen for screen in screens] == [1, 0, 1, 0, 0]


@pytest.mark.parametrize("leaving", [[], ["quit"]])
def test_leaving_takes_the_hand_off_the_screen(run, leaving):
    out = run("play", "hearts", "--bots", "person", typed=["", *leaving], terminal=True).out
    assert "your hand" in out and "your hand" not in out.split(WIPE)[-1]


def test_quitting_at_the_handover_shows_no_hand(run):
    assert "your hand" not in run("play", "hearts", "--bots", "person", typed=["quit"]).out


def test_a_simultaneous_choice_is_hidden_until_both_have_chosen(run):
    typed = ["", "bid card_7", "", "bid card_2"]
    out = run("play", "goofspiel", "--bots", "person", typed=typed, terminal=True).out
    screens = [plain(screen) for screen in out.split(WIPE)]
    assert "▸ Blue" in screens[3] and "▸ Red" not in screens[3]
    assert [bool(re.search(r"Red bids? \D*7", screen)) for screen in screens[2:5]] == [0, 0, 1]


def test_a_private_message_is_a_secret_too(run, write):
    spec = write("""
players: 2
turn: |
  ask me to peek
cards: {deck: {ace: , king: }}
zones: {stock: {holds: deck, shuffled: true, seen_by: nobody}, box: {seen_by: nobody}}
setup: move 1 card from stock to box
actions: {peek: 'reveal(box, me)'}
""")
    screens = run("play", spec, "--bots", "person", typed=["", ""], terminal=True).out.split(WIPE)
    assert len(screens) > 2 and not re.search("Ace|King", "".join(screens))


def test_a_game_without_secrets_is_not_handed_over(run):
    out = run("play", "tic_tac_toe", "--bots", "person", typed=["1", "1"], terminal=True).out
    assert WIPE not in out and out.count("O's turn") == 1


def test_undo_goes_back_past_the_bots_and_their_luck_too(run):
    flags = ["play", "tic_tac_toe", "--seed", 1, "--save"]
    out = run(*flags, "undone.json", typed=["undo", "5", "1", "undo", "u", "5", "2"]).out
    run(*flags, "straight.json", typed=["5", "2"])
    assert "nothing to undo" in out
    assert moves("undone.json") == moves("straight.json") and len(moves("undone.json")) == 4


def test_a_person_resigns_and_the_save_replays(run):
    played = run("play", "tic_tac_toe", "--seed", 1, "--save", "game.json", typed=["5", "resign"])
    assert played.code == 0 and "O wins" in played.out
    assert "X resigns" in run("replay", "game.json").out


def test_undo_owns_up_to_taking_back_a_roll(run):
    assert "took back a roll" in run("play", "pig", "--seed", 1, typed=["roll", "undo"]).out


def test_ctrl_c_leaves_cleanly_with_the_game_saved(run, monkeypatch):
    answers = ["5"]

    def ask(self, prompt):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr(Terminal, "ask", ask)
    result = run("play", "tic_tac_toe", "--save", "game.json")
    assert (result.code, result.err, len(moves())) == (130, "", 2)
    assert "gamekit play --resume game.json" in result.out


def test_trace_answers_why_i_paid(run, write):
    spec = write("""players: 1
player: {cash: {start: 9, unit: $}}
turn: ask me to land
actions:
  land: pay(4)
rules:
  pay(amount): me.cash -= amount
""")
    assert (
        """
    Red's cash: $5 (-$4)
      game.yaml:8 pay(amount): me.cash -= amount
      game.yaml:6 land: pay(4)
      in turn > land > pay
"""
        in run("play", spec, "--trace", typed=[""]).out
    )
    assert "game.yaml" not in run("play", spec, typed=[""]).out


def test_a_fault_in_play_names_its_line_seed_and_moves(run, write):
    spec = write(
        "table: {n: {start: 0, max: 1}}\nturn: ask me to add\nactions: {add: table.n += 1}\n"
    )
    result = run("play", spec, "--bots", "person", "--seed", 8, typed=["", ""])
    assert result.code == 1
    assert all(words in result.err for words in ("game.yaml:4:", "seed 8", "add; add"))


WORDY = """
players: {min: 3, max: 3, names: [Red, Blue, Green]}
types: {rank: [three, king]}
spaces: {home: , park: , shop: }
turn: ask me to request, walk, aid
actions:
  request:
    name: Ask {opponent} for {rank}
    choose: [opponent in opponents, rank in ranks]
  walk:
    name: Walk from {origin} to {goal}
    choose: ["origin in [home]", "goal in [park, shop]"]
  aid: {name: Help a friend (free)}
"""


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("blue for three", ["request p1 three"]),
        ("Blue three", ["request p1 three"]),
        ("king, green", ["request p2 king"]),
        ("ask green king", ["request p2 king"]),
        ("park", ["walk home park"]),
        ("free", ["aid"]),
        ("help friend", ["aid"]),
        ("help", []),
        ("park home", []),
        ("blue queen", []),
        ("blue green", []),
        ("...", []),
    ],
)
def test_any_words_that_fit_one_move_make_it(run, write, typed, made):
    flags = ["--bots", "person", "--save", "game.json"]
    assert run("play", write(WORDY), *flags, typed=[typed]).code == 0
    assert moves() == made


def test_words_that_fit_several_moves_list_them(run, write):
    out = run("play", write(WORDY), typed=["three"]).out
    assert "more words:\n  1) Ask Blue for three\n  3) Ask Green for three\nRed>" in out


def test_a_taken_square_is_not_read_backwards(run):
    typed = ["1 2", "1 2", "mark 1 2", "3 3"]
    run("play", "tic_tac_toe", "--bots", "person", "--save", "game.json", typed=typed)
    assert moves() == ["mark square_1_2", "mark square_3_3"]


@pytest.mark.parametrize("number", [2, -2, 0])
def test_at_a_terminal_a_number_picks_itself_among_negative_ones(run, write, number):
    spec = write('players: 1\nturn_limit: 1\nturn: |\n  let n = choose k in -3 to 3\n  say "<{n}>"')
    assert f"<{number}>" in run("play", spec, typed=[number], terminal=True).out


def test_cards_come_with_their_texts_in_the_hand_and_when_turned_up(run, write):
    spec = write("""
players: 1
cards:
  gifts: {rose: {about: Smell it.}}
  fates: {storm: {about: Get wet., do: 'say "splash"'}}
zones:
  hand: {each: player, holds: gifts, seen_by: owner}
  pile: {holds: fates, shuffled: true, seen_by: nobody}
  open: {ordered: true, seen_by: everyone}
turn: ask me to dare
actions:
  dare: |
    move 1 card from pile to open
    follow(open.top)
    move all from open to pile
story: {fates: "{me} meet[s] {self}"}
""")
    out = run("play", spec, typed=["", "rules"]).out
    assert "your hand\n  Rose: Smell it.\n" in out
    assert "Storm is turned up\n    “Get wet.”\n" in out and out.count("“") == 1
    assert "remembered in pile: Storm" in out
    assert "\n- Storm: Get wet.\n" in out


def test_the_result_says_why_who_won_and_how_everyone_stood(run):
    flags = ["play", "monopoly_junior", "--bots", "random", "--seed", 1, "--set", "starting_cash=5"]
    played, out = json.loads(run(*flags, "--json").out), run(*flags).out
    (winner,), names = played["winners"], ("Jessie", "Woody")
    assert re.search(
        # The whole story, then the table, then the result.
        rf"{names[1 - winner]} has run out of money.*\n\n── .* game over .*\n(.*\n)+"
        rf"Game over \(out of money\)\. {names[winner]} wins\.\n"
        rf"  1\. {names[winner]}: cash \${played['scores'][winner]}\b.*\n"
        rf"  2\. {names[1 - winner]}: cash \$0\b",
        out,
    )


def test_people_at_one_screen_with_no_secrets_are_named(run):
    out = run("play", "tic_tac_toe", "--bots", "person", typed=["1", "1"]).out
    assert not re.search(r"^ *Your? (turn|mark)", out, re.M) and "O's turn" in out


def test_a_pick_of_several_says_how_far_it_has_got(run):
    out = run("play", "free_parking", "--bots", "person,random", "--seed", 2, typed="21").out
    assert re.findall(r"Discard which card\? \((.*)\)", out) == ["1 of 3", "2 of 3"]


def test_a_card_that_cannot_be_played_gets_its_reason(run, write):
    spec = write("""
cards: {deck: {fig: , pear: }}
zones: {hand: {each: player, holds: deck, seen_by: owner}}
turn: ask me to eat, pass
actions: {eat: {choose: card in me.hand, when: card == fig, do: end turn}}
display: {reasons: {eat: It is not ripe.}}
""")
    assert "It is not ripe." in run("play", spec, typed=["pear"]).out
