"""Games unlike the shipped ones, in real Chromium."""

import contextlib
import json

import pytest

from tests.web.harness import HERE, LINK, serving

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def sit(tmp_path, visit):
    """The first player's page, and a way to read the moves that have been made."""
    with contextlib.ExitStack() as stack:

        def sit(rules, players=2):
            spec = tmp_path / "game.yaml"
            spec.write_text(f"gamekit: 1\n{rules}", encoding="utf-8")
            site = stack.enter_context(serving(tmp_path / "tables", spec))
            token = site.table("@served", [HERE] + [LINK] * (players - 1))
            page = visit(f"{site.url}/table#{token}")

            def moves():
                expect(page.locator(".status")).to_contain_text("Waiting for")
                return [move["action"] for move in json.loads(site.save(token))["moves"]]

            return page, moves

        yield sit


MEN = """
spaces: {camp: , hill: , lake: , wood: }
pieces: {man: {each: player, count: COUNT, plural: men, state: {at: camp, crowned: false}}}
setup: first(p0.men).crowned = true
turn: ask me to step
actions:
  step:
    choose: [m in me.men, s in spaces where s != camp and (s != wood or m.number == 1)]
    do: m.at = s
"""


def test_a_piece_and_then_a_space_moves_that_piece_and_no_other(sit):
    page, moves = sit(MEN.replace("COUNT", "3"))
    second = page.locator("[data-target='piece p0_man_2']")
    expect(page.locator("[data-target='piece p0_man_1'] .tag")).to_have_text("crowned")
    second.click()
    expect(page.locator(".space.playable")).to_have_text(["Hill", "Lake"])
    page.locator("[data-space=lake]").click()
    assert moves() == ["step p0_man_2 lake"]


def test_a_crowd_is_stacked_and_any_of_it_can_move(sit):
    page, moves = sit(MEN.replace("COUNT", "20"))
    expect(page.locator(".mover .tag")).to_have_text(["×20", "×20"])
    page.locator("[data-space=hill]").click()
    page.locator(".picker select").first.select_option("p0_man_17")
    page.locator(".picker .move").click()
    assert moves() == ["step p0_man_17 hill"]
    expect(page.locator(".mover .tag")).to_have_text(["×19", "×20"])


def test_two_spaces_are_taken_in_the_order_clicked(sit):
    page, moves = sit("""
spaces: {camp: , hill: , lake: }
turn: ask me to link
actions: {link: {choose: [a in spaces, b in spaces where b != a]}}
""")
    page.locator("[data-space=lake]").click()
    page.locator("[data-space=camp]").click()
    assert moves() == ["link lake camp"]


def test_cards_on_spaces_show_and_do_not_light_their_copies_in_a_hand(sit):
    page, moves = sit("""
spaces: {north: {numbered: 1}, south: {numbered: 1}}
cards: {deck: {fig: {count: 3}, pear: , plum: }}
zones:
  box: {holds: deck, seen_by: nobody}
  wares: {each: space, seen_by: everyone}
  hand: {each: player, seen_by: owner}
setup: |
  move [fig, pear] from box to north_1.wares
  move plum from box to south_1.wares
  move fig from box to p0.hand
turn: ask me to buy
actions: {buy: {choose: card in north_1.wares + south_1.wares}}
""")
    expect(page.locator(".stack .caption")).to_have_text(["North 1", "South 1"])
    expect(page.locator(".stack").first.locator(".card")).to_have_text(["Fig", "Pear"])
    expect(page.locator(".own .card.playable")).to_have_count(0)
    page.locator("[data-action='buy fig']").click()
    assert moves() == ["buy fig"]


def test_a_player_who_is_off_the_board_does_not_stand_on_their_goal(sit):
    page, _ = sit("""
spaces: {cell: {rows: 1, columns: 2}, jail: }
player: {at: space, goal: cell_1_2}
setup: p1.at = jail
turn: ask me to go
actions: {go: }
""")
    expect(page.locator("[data-field=at] > b")).to_have_text(["Jail"])
    expect(page.locator(".mover")).to_have_count(0)


def test_no_two_players_share_a_colour_or_an_initial(sit):
    rules = "players: {min: 4, names: [Blue, Bea, Anna, Anne]}\nturn: ask me to go\nactions: {go: }"
    tokens = sit(rules, players=4)[0].locator(".who .token")
    expect(tokens).to_have_text(["Be", "3", "4", "Bl"])
    fills = tokens.evaluate_all("all => all.map(each => each.style.getPropertyValue('--fill'))")
    assert len(set(fills)) == 4


def test_a_fact_that_is_a_player_is_not_printed_as_a_number(sit):
    page, _ = sit(
        "spaces: {pit: {fields: {side: p1, depth: 7}}}\nturn: ask me to wait, pass\n"
        "actions: {wait: }"
    )
    expect(page.locator("[data-space=pit]")).to_contain_text("7")
    expect(page.locator("[data-space=pit]")).not_to_contain_text("1")
