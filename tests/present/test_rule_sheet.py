"""The rule sheet: true to the spec in force, and fit for players."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import gamekit
from gamekit.cli import main

FROZEN = Path(__file__).parents[1] / "release/format_1/specs"
GAMES = [each.name for each in gamekit.shipped() if not each.extends]


def section(game, heading):
    return game.rules_text().partition(f"\n{heading}\n")[2].partition("\n\n")[0]


def run(*arguments):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["rules", *map(str, arguments)])


@pytest.mark.parametrize(
    "spec", [*GAMES, *(p for n in GAMES for p in FROZEN.glob(f"{n}.yaml"))], ids=str
)
def test_it_has_no_code_and_no_internal_name_with_texts_or_without(spec):
    game = gamekit.load(spec)
    text = game.rules_text()
    assert not re.search(r"[_{}=]|\w\(|\b(me|self|table)\.\w", text)
    assert all(section(game, each) for each in ("AIM", "COMPONENTS", "A TURN", "HOW IT ENDS"))


@pytest.mark.parametrize("name", ["monopoly_junior", "free_parking"])
def test_it_names_every_card_and_space_of_the_source_games(name):
    game = gamekit.load(name)
    things = [*game.describe()["cards"].values(), *game.describe()["spaces"].values()]
    listed = game.rules_text().partition("\nCARDS")[2]
    assert [each["label"] for each in things if each["label"] not in listed] == []


def test_options_and_house_rules_are_those_in_force_even_in_a_save():
    game = gamekit.load(
        "monopoly_junior", options={"allowance": 7}, house_rules=["pink_toys", "short_game"]
    )
    assert "- GO: Collect $7 " in game.rules_text()
    assert "- Allowance (7, usually 2): " in section(game, "OPTIONS")
    assert re.findall("^- (.*?):", section(game, "HOUSE RULES"), re.M) == [
        "Pink Toys",
        "Short Game",
    ]
    assert "Dolly, Lotso" in section(game, "SPECIAL SPACES")
    assert "Go to Lunch" not in section(game, "SPECIAL SPACES")
    assert gamekit.restore(game.start(seed=1).save()).game.rules_text() == game.rules_text()


def test_a_house_rule_loaded_by_itself_keeps_its_games_aim():
    game = gamekit.load("jackpot")
    assert section(game, "AIM") == gamekit.load("monopoly_junior").describe()["about"]
    assert "- Jackpot: Loose Change starts" in section(game, "HOUSE RULES")


def test_what_a_house_rule_leaves_unreachable_is_left_out():
    assert "Out of money" not in gamekit.load("last_one_standing").rules_text()
    assert "Time Expires (" not in gamekit.load("crackdown").rules_text()


def test_a_variant_replaces_one_paragraph_and_adds_another():
    game = gamekit.loads(
        "gamekit: 1\nextends: free_parking\n"
        'how_to_play: {turn: Wait., tea_break: "At {meter_max}."}'
    )
    assert section(game, "A TURN").startswith("Wait.\n")
    assert section(game, "TEA BREAK") == "At 60."
    assert section(game, "SETTING UP").startswith("Deal five")


def test_without_texts_it_says_who_wins_only_where_that_is_certain():
    ends = {name: gamekit.load(FROZEN / f"{name}.yaml") for name in ("monopoly_junior", "pig")}
    assert "- Out of money\n" in section(ends["monopoly_junior"], "HOW IT ENDS")
    assert "- Target reached: Whoever does this wins.\n" in section(ends["pig"], "HOW IT ENDS")


def test_the_command_prints_it_with_settings_and_house_rules(capsys):
    run("free_parking", "--with", "peek", "--set", "meter_max=90")
    game = gamekit.load("free_parking", options={"meter_max": 90}, house_rules=["peek"])
    assert capsys.readouterr().out == game.rules_text() + "\n"


def test_on_the_page_a_specs_text_stays_text(tmp_path):
    markup = "<script>x</script><img src=y> & '"
    spec, page = tmp_path / "odd.yaml", tmp_path / "odd.html"
    spec.write_text(
        f'gamekit: 1\nname: "{markup}"\nabout: "{markup}"\nturn: ask me to pass\n'
        f'spaces: {{go: {{name: "{markup}", about: "{markup}"}}}}\n'
        "display: {colours: {go: 'red\" onclick=\"z'}}",
        "utf-8",
    )
    run(spec, "--html", page)
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(page.read_text("utf-8"))
    assert not {"script", "img", "link", "onclick", "src", "href"} & set(tags)
    assert texts.count(markup) == 4


def test_the_page_is_not_written_over_the_spec(tmp_path):
    spec = tmp_path / "mine.yaml"
    spec.write_text("gamekit: 1\nextends: pig\n", "utf-8")
    with pytest.raises(SystemExit, match=r"^[12]$"):
        main(["rules", str(spec), "--html", str(spec)])
    assert spec.read_text("utf-8") == "gamekit: 1\nextends: pig\n"


def listed(text, heading="CARDS"):
    return section(gamekit.loads(f"gamekit: 1\nturn: ask me to pass\n{text}"), heading).split("\n")


FIELDS = (
    "kinds: {k: {fields: {cost: 0, vp: {start: 0, name: VP}, step: {start: 4, quiet: true}}}}\n"
)


def test_a_number_is_left_out_only_if_a_slot_gives_it():
    assert listed(
        FIELDS + "cards: {deck: {a: {kind: k, cost: 2, vp: 5, about: Draw 2 cards.},"
        ' b: {kind: k, cost: 2, vp: 2, about: "Pay {cost}."}, room_3: {kind: k, cost: 3},'
        ' c: {kind: k, cost: 1, vp: 1, name: "Gem {vp}"}}}'
    ) == [
        "- A (cost 2, VP 5): Draw 2 cards.",
        "- B (VP 2): Pay 2.",
        "- Room 3 (cost 3)",
        "- Gem 1 (cost 1)",
    ]


def test_a_kinds_list_has_every_member_and_every_number():
    cards = "".join(f"    thing_{n}: {{kind: k, cost: {n}}}\n" for n in range(1, 31))
    lines = listed(f"{FIELDS}cards:\n  deck:\n    odd: {{kind: k, vp: 1, about: Sing.}}\n{cards}")
    assert lines == [
        "- K (31 cards)",
        *(f"  - Thing {n} (cost {n})" for n in range(1, 31)),
        "  - Odd (VP 1): Sing.",
    ]


def test_a_map_is_told_and_so_is_an_empty_face_up_zone():
    spec = """kinds: {road: {fields: {length: 2}}}
spaces: {a: {links: [c]}, b: , c: ,
  ab: {kind: road, joins: [a, b]}, bc: {kind: road, joins: [b, c]}}
cards: {deck: {ace: }}
zones: {market: {seen_by: everyone}}
"""
    assert listed(spec, "SPECIAL SPACES") == [
        "- Ab (joins A and B, length 2)",
        "- Bc (joins B and C, length 2)",
    ]
    assert listed(spec, "COMPONENTS") == [
        "- Board (5 spaces): Linked both ways: A to C.",
        "- Market: Face up.",
    ]


def test_playing_cards_are_named_by_rank_and_suit():
    gone = "".join(f", {rank}: {{count: 0}}" for rank in ("two", "three", "five", "ace_of_clubs"))
    assert listed(f"cards: {{deck: {{standard_52: {gone}}}}}") == [
        "- Four and Six to King of Clubs; "
        "Four and Six to Ace of Diamonds, Hearts and Spades (39 cards)"
    ]


WAR = """
gamekit: 1
kinds: {territory: {state: {armies: 0}}}
spaces:
  north: {kind: territory, about: It is cold.}
  south: {kind: territory}
turn: ask me to put, march, bid, take, crown
actions:
  put:
    name: Put {amount} on {land}
    choose: [amount in 1 to 3, land in territories where land.armies < 9]
  march: {name: "{origin} to {target}", choose: [origin in spaces, target in spaces]}
  bid: {name: "Bid ${amount}", choose: amount in 1 to 3}
  take: {name: "Take {number} coins", choose: number in 1 to 3}
  crown: {name: "Crown a {land}", choose: land in territories}
"""


def test_spaces_go_by_the_specs_own_nouns():
    game = gamekit.loads(WAR)
    assert section(game, "A TURN").splitlines()[1:] == [
        "- Put an amount on a territory",
        "- A territory to a territory",
        "- Bid $…",
        "- Take number coins",
        "- Crown a territory",
    ]
    assert "(2 territories)" in section(game, "COMPONENTS") and section(game, "SPECIAL TERRITORIES")
    mixed = gamekit.loads(WAR.replace("turn:", "  sea: {}\nturn:"))
    assert "on a territory\n- A space to a space" in section(mixed, "A TURN")
