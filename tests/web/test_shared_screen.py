"""In a browser: several people at one screen, and moves that make themselves."""

import json

import pytest

from tests.web.harness import HERE, LINK, RACE, serving

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}
SECRETS = """\
gamekit: 1
name: Secrets
players: 2
cards: {deck: {one: , two: , three: , four: }}
zones:
  pile: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
setup: move 2 cards from pile to each hand
turn: ask me to walk, run
actions:
  walk: say "A walk"
  run: say "A run"
"""
ONE_MOVE = RACE.replace("run: go(2)", "run: {when: me.steps == 0, do: go(2)}")


def with_stopped_clock(page):
    page.clock.install(time=0)
    page.reload()
    page.wait_for_selector(".dock")
    page.clock.pause_at(3_600)
    return page


def take_screen(page):
    page.wait_for_selector(".handover")
    page.clock.fast_forward(1000)
    page.locator(".handover").click()
    expect(page.locator(".handover")).to_have_count(0)
    page.clock.fast_forward(1000)


def hand(page, player):
    return page.locator(f"[data-player='{player}'] [data-zone=hand] [data-card]")


def moves(site, token):
    return [move["action"] for move in json.loads(site.save(token))["moves"]]


def expect_no_hand(page):
    """A rename follows whatever else the page has sent, so any hand would have come before it."""
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Who is playing Blue").fill("Bo")
    page.get_by_label("Who is playing Blue").blur()
    expect(page.locator("[data-player='1']")).to_contain_text("Bo")
    page.get_by_role("button", name="Close", exact=True).click()
    expect(hand(page, 1)).to_have_count(0)


@pytest.fixture
def shared(tmp_path, spec):
    spec.write_text(SECRETS, encoding="utf-8")
    with serving(tmp_path / "tables", spec) as site:
        yield site, site.table("@served", [HERE, HERE])


def test_a_sealed_bid_is_followed_by_a_handover(site, visit):
    page = visit(f"{site.url}/table#{site.table('goofspiel', [HERE, HERE])}")
    page.locator(".handover").click()
    page.locator(".playable").last.click()
    expect(page.locator(".status")).to_contain_text("Pass the screen to Blue")
    expect(page.locator(".playable, .selected, main :focus")).to_have_count(0)
    page.locator(".handover").click()
    expect(page.locator("[data-player='1'] .playable").first).to_be_visible()


def test_enter_twice_opens_no_hand(shared, visit):
    site, token = shared
    page = with_stopped_clock(visit(f"{site.url}/table#{token}"))
    take_screen(page)
    # A key just after that is dropped, by an event's own time, which the clock may not govern.
    page.wait_for_timeout(600)
    page.get_by_role("button", name="Walk").press("Enter")
    expect(page.locator(".status")).to_contain_text("Pass the screen to Blue")
    page.keyboard.press("Enter")
    page.clock.fast_forward(5000)
    page.keyboard.press("Enter")
    expect_no_hand(page)
    assert moves(site, token) == ["walk"]


def test_the_keyboard_can_take_the_screen(shared, visit):
    site, token = shared
    page = visit(f"{site.url}/table#{token}")
    expect(page.locator(".handover")).to_be_enabled()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(hand(page, 0)).to_have_count(2)


def test_tapping_on_and_on_opens_no_hand(shared, visit):
    site, token = shared
    page = with_stopped_clock(visit(f"{site.url}/table#{token}", **PHONE))
    take_screen(page)
    page.get_by_role("button", name="Walk").click()
    box = page.locator(".handover").bounding_box()
    for _ in range(4):
        page.clock.fast_forward(600)
        # An event's own time is the browser's, which the stopped clock does not govern.
        page.wait_for_timeout(150)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect_no_hand(page)
    assert moves(site, token) == ["walk"]
    take_screen(page)
    expect(hand(page, 1)).to_have_count(2)


def test_show_asks_first(shared, visit):
    site, token = shared
    page = visit(f"{site.url}/table#{token}")
    page.locator(".handover").click()
    expect(hand(page, 0)).to_have_count(2)
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("dialog")).to_contain_text("Pass the screen to Blue")
    page.keyboard.press("Enter")
    expect_no_hand(page)
    page.get_by_role("button", name="Show").click()
    page.get_by_role("button", name="I am Bo").click()
    expect(hand(page, 1)).to_have_count(2)
    expect(hand(page, 0)).to_have_count(0)


def test_an_only_move_makes_itself_if_asked_to_and_takes_as_long_as_a_choice(tmp_path, spec, visit):
    spec.write_text(ONE_MOVE, encoding="utf-8")
    with serving(tmp_path / "tables", spec) as site:
        token = site.table("@served", [HERE, LINK])
        other = site.join(site.join(token).frame["host"]["links"][1])
        page = with_stopped_clock(visit(f"{site.url}/table#{token}"))
        # The pause is then drawn from the first real choice, at its shortest.
        page.evaluate("Math.random = () => 0")
        wait = page.get_by_role("button", name="Wait")

        def after_the_other(turn):
            other.move()
            expect(page.locator(".turn")).to_have_text(f"Turn {turn}")

        page.get_by_role("button", name="Walk").wait_for()
        page.clock.fast_forward(20_000)
        page.get_by_role("button", name="Run").click()
        after_the_other(3)
        page.clock.fast_forward(60_000)
        expect(wait).to_have_count(0)

        page.get_by_role("button", name="Menu").click()
        page.get_by_label("Move for me").check()
        page.get_by_role("button", name="Close", exact=True).click()
        page.clock.fast_forward(11_000)
        expect(wait).to_be_visible()
        assert moves(site, token) == ["run", "walk"]
        page.clock.fast_forward(2_000)
        expect(page.locator(".turn")).to_have_text("Turn 4")

        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".turn")).to_have_text("Turn 3")
        expect(wait).to_have_count(0)
