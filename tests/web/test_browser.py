"""The page, in real Chromium."""

import json
import random
import re

import pytest

import gamekit
from tests.web.harness import BOT, HERE, LINK, RACE, eventually, serving

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True}
MOVES = ".table:not(.busy) :is(.moves .move, .handover, .tabletop .playable)"
GAMES = [each.name for each in gamekit.shipped() if each.extends is None]


def at(site, token):
    return f"{site.url}/table#{token}"


def press(target):
    # Near its corner, which is the part of a card that shows in a fan.
    target.click(position={"x": 9, "y": 12})


def test_monopoly_junior_from_the_lobby_to_the_end(site, visit):
    page = visit(site.link)
    page.get_by_role("button", name="Monopoly Junior").click()
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Name for Jessie").fill("Ada")
    page.get_by_label("Who plays Woody").select_option("here")
    page.get_by_label("Who plays Mr. Potato Head").select_option("bot random")
    page.get_by_label("Bots move").select_option("0")
    page.get_by_text("Options").click()
    page.locator("[name=starting_cash]").fill("12")
    page.get_by_text("House rules").click()
    page.locator("[name=two_dice]").check()
    page.get_by_role("button", name="Start the game").click()

    expect(page.locator(".space")).to_have_count(32)
    expect(page.locator(".mover")).to_have_count(3)
    while page.wait_for_selector(f"{MOVES}, .dock.over") and not page.locator(".dock.over").count():
        press(page.locator(MOVES).first)

    state = gamekit.restore(site.save(page.url.partition("#")[2]))
    view = state.view(None)
    assert state.end_reason == "out_of_money" and state.game.options["starting_cash"] == 12
    assert " + " in state.game.name
    expect(page.locator(".status")).to_contain_text(view["players"][state.winners[0]]["name"])
    cash = [f"${player['state']['cash']}" for player in view["players"]]
    expect(page.locator("[data-field=cash] > b")).to_have_text(cash)
    owned = [name for name, space in view["spaces"].items() if space["state"]["owner"] is not None]
    drawn = page.locator(".space:has(.house)").evaluate_all("all => all.map(s => s.dataset.space)")
    assert drawn == owned != []


def planned_reactions():
    """A short game in which someone reacts in the other's turn, and someone has to pass."""
    game, plans = gamekit.load("free_parking", options={"target_points": 60}), []
    for seed in range(150):
        state, chooser, plan, seen = game.start(2, seed=seed), random.Random(seed), [], set()
        while not state.is_over and len(plan) < 45:
            legal, player = state.legal_actions(), state.to_move
            keen = [each for each in legal if each.name in ("draw", "run_errand", "jones", "talk")]
            plan.append((player, action := chooser.choice(keen or legal), len(legal)))
            if state.view(None)["active_player"] != player:
                seen.add("forced" if len(legal) == 1 and action.key == "pass" else action.name)
            state.apply(action)
        if state.is_over and {"jones", "forced"} <= seen:
            plans.append((len(plan), seed, plan, state))
    return min(plans)[1:]


def test_free_parking_in_two_browsers_with_a_reaction_out_of_turn(tmp_path, visit):
    seed, plan, end = planned_reactions()
    with serving(tmp_path, seed=seed) as site:
        token = site.table("free_parking", [HERE, LINK], options={"target_points": 60})
        host = visit(at(site, token))
        host.get_by_role("button", name="Seats").click()
        link = host.get_by_label("Link for Blue").input_value()
        host.keyboard.press("Escape")
        pages, twin = [host, visit(link, **PHONE)], end.game.start(2, seed=seed)
        reactions, has_waited = 0, False
        for n, (player, action, choices) in enumerate(plan):
            page, other, view = pages[player], pages[1 - player], twin.view(player)
            if action.name == "jones" and view["active_player"] != player:
                reactions += 1
                expect(page.locator(".status")).to_contain_text(view["prompt"])
                expect(other.locator(".status")).to_contain_text(
                    f"Waiting for {view['players'][player]['name']}"
                )
                expect(other.locator(MOVES)).to_have_count(0)
                expect(
                    other.locator(f"[data-player='{player}'] [data-zone=hand] [data-card]")
                ).to_have_count(0)
                page.reload()
            if choices == 1 and action.key == "pass":
                # The page makes this move, and a click would race with its timer.
                has_waited = True
            else:
                page.wait_for_selector(
                    f".table:not(.busy) .dock[data-decision='0:{twin.decision_id}']"
                )
                make(page, action)
            eventually(lambda n=n: len(json.loads(site.save(token))["moves"]) > n)
            twin.apply(action)
        assert reactions and has_waited
        for player, page in enumerate(pages):
            expect(page.locator(".status h2")).to_have_text(str(end.story(player)[-1]))
        assert gamekit.restore(site.save(token)).log(0) == end.log(0)


def make(page, action):
    button = page.locator(f"[data-action='{action.key}']")
    if not button.count():
        press(page.locator(f".playable[data-card={action.choices[0]}]").first)
        if not button.count():
            return
    button.click()


def test_a_double_click_makes_one_move_and_a_dropped_connection_resumes(tmp_path, spec, visit):
    with serving(tmp_path / "tables", spec) as site:
        token = site.table("@served", [HERE, HERE])
        page = visit(at(site, token))
        page.get_by_role("button", name="Run").hover()
        # Slowly enough that the next question has arrived between the two clicks.
        page.mouse.down(), page.mouse.up()
        expect(page.locator(".turn")).to_have_text("Turn 2")
        page.mouse.down(click_count=2), page.mouse.up(click_count=2)
        page.get_by_role("button", name="Walk").click()
        expect(page.locator("[data-field=steps] > b")).to_have_text(["2", "1"])
        port = int(site.url.rpartition(":")[2])
    expect(page.locator(".offline")).to_be_visible()
    with serving(tmp_path / "tables", spec, port=port):
        expect(page.locator(".offline")).to_have_count(0)
        page.get_by_role("button", name="Run").click()
        expect(page.locator("[data-field=steps] > b")).to_have_text(["4", "1"])


@pytest.mark.slow
def test_a_game_by_keyboard_alone(site, visit):
    page = visit(at(site, site.table("tic_tac_toe", [HERE, HERE])))
    for keys in ("Down", "Down", "Right", "Down", ""):
        page.wait_for_selector(MOVES)
        turn = page.locator(".turn").text_content()
        for key in keys.split():
            page.keyboard.press(f"Arrow{key}")
        square = page.locator(":focus").get_attribute("data-space")
        page.keyboard.press("Enter")
        expect(page.locator(f"[data-space={square}] .letter")).to_be_visible()
        assert page.locator(".turn").text_content() != turn or page.locator(".dock.over").count()
    expect(page.locator(".letter")).to_have_count(5)


@pytest.mark.slow
def test_an_author_sees_a_mistake_replays_undoes_and_keeps_a_save(studio, spec, visit):
    page = visit(at(studio, studio.table("@served", [HERE, HERE])))
    steps = page.locator("[data-field=steps] > b")
    spec.write_text(RACE.replace("go(2)", "og(2)"), encoding="utf-8")
    expect(page.locator(".mistakes pre")).to_contain_text("10 |   run: og(2)")
    page.get_by_role("button", name="Run").click()
    expect(steps).to_have_text(["2", "0"])
    spec.write_text(RACE.replace("go(2)", "go(7)"), encoding="utf-8")
    page.get_by_role("button", name="Replay under the new rules").click()
    expect(steps).to_have_text(["7", "0"])

    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a save").click()
    page.get_by_role("button", name="Close", exact=True).click()
    page.get_by_role("button", name="Undo").click()
    expect(steps).to_have_text(["0", "0"])
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Load a save").set_input_files(download.value.path())
    page.get_by_role("button", name="Load it").click()
    expect(steps).to_have_text(["7", "0"])


def test_names_and_spec_text_stay_text(tmp_path, spec, visit):
    markup = "<img src=x><b>"
    rules = f"""\
gamekit: 1
name: "{markup}"
about: "{markup}"
players: {{min: 2, max: 2, names: ["{markup}", constructor]}}
player: {{at: constructor, gold: {{start: 0, unit: "<i>", name: "{markup}"}}}}
spaces: {{constructor: {{name: "{markup}"}}, other: }}
cards: {{deck: {{joker: {{name: "{markup}", about: "{markup}"}}}}}}
zones: {{pile: {{holds: deck, seen_by: everyone}}}}
turn: ask me to speak saying "{markup}"
actions:
  speak: {{name: "{markup}", do: 'say "{markup}"'}}
display:
  symbols: {{other: "<i>"}}
  colours: {{other: "url(/leak)", joker: "red; background: url(/leak)", p0: "var(--cloth)"}}
"""
    spec.write_text(rules, encoding="utf-8")
    with serving(tmp_path / "tables", spec) as site:
        token = site.table("@served", [HERE | {"name": markup}, LINK])
        page = visit(site.link)
        expect(page.locator(".seat-row").first).to_contain_text(markup)
        assert page.locator("img").count() == 1
        page.locator(".open-table a").click()
        page.locator(".move").click()
        expect(page.locator(".log li").filter(has_text=markup).last).to_be_visible()
        expect(page.locator(".who small").first).to_contain_text(markup)
        assert page.url == at(site, token) and page.locator("img").count() == 1
        assert not re.search(r"url\(|--cloth", page.content())


@pytest.mark.slow
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", GAMES)
def test_every_shipped_game_fits_the_screen_and_can_be_played(site, visit, name, device):
    seats = [HERE] + [BOT] * (gamekit.load(name).players[-1] - 1)
    token = site.table(name, seats)
    page = visit(at(site, token), **device)
    for _ in range(6):
        page.wait_for_selector(f"{MOVES}, .dock.over")
        for part in ("html", ".tabletop", ".dock"):
            assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth"), part
        expect(page.locator(".status")).to_be_in_viewport()
        if page.locator(".dock.over").count():
            break
        # A move from one space to another takes two clicks.
        ends = page.locator(".table:not(.busy) .playable.ends")
        press((ends if ends.count() else page.locator(MOVES)).last)
    assert [move for move in json.loads(site.save(token))["moves"] if move["player"] == 0]
