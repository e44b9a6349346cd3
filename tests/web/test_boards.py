"""Boards of shapes, in real Chromium: clicking, dragging and zooming."""

import json

import pytest

import gamekit
from tests.web.harness import BOT, HERE
from tests.web.test_drawing import PHONE, resume  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow


def space(page, name):
    return page.locator(f"[data-space={name}]")


def test_a_piece_is_moved_by_two_clicks_or_by_dragging(site, visit):
    token = site.table("chess", [HERE, HERE])
    page = visit(f"{site.url}/table#{token}")
    expect(page.locator(".playable")).to_have_count(10)
    space(page, "b1").click()
    space(page, "e2").click()
    expect(page.locator(".ends")).to_have_count(2)
    space(page, "e4").click()
    expect(space(page, "g8")).to_have_attribute("data-target", "space g8")
    space(page, "g8").drag_to(space(page, "g5"))
    space(page, "g8").drag_to(space(page, "f6"))
    expect(space(page, "f6")).to_contain_text("♞")
    moves = json.loads(site.save(token))["moves"]
    assert [each["action"] for each in moves] == ["play e2 e4", "play g8 f6"]


def test_two_clicks_that_leave_a_choice_offer_only_that(resume):  # noqa: F811
    state = gamekit.load("chess").start(seed=0)
    for move in ("a2 a4", "b7 b5", "a4 b5", "h7 h6", "b5 b6", "h6 h5", "b6 a7", "h5 h4"):
        state.apply(f"play {move}")
    page, made = resume(state)
    space(page, "a7").click()
    space(page, "b8").click()
    expect(page.locator(".moves .move")).to_have_count(4)
    page.get_by_role("button", name="a7 to b8, making a knight").click()
    expect(page.locator(".status")).to_contain_text("Waiting")
    assert made() == 1


def test_a_large_board_zooms_and_pans_on_a_phone(resume):  # noqa: F811
    page, made = resume(gamekit.load("hex").start(seed=0), **PHONE)
    before = space(page, "f6").bounding_box()["width"]
    page.get_by_label("Zoom in").tap()
    assert space(page, "f6").bounding_box()["width"] == pytest.approx(1.6 * before, abs=1)
    touch = page.context.new_cdp_session(page)
    y = space(page, "f6").bounding_box()["y"]
    for type, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": 195 + side * reach, "y": y} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
    page.wait_for_function(
        "least => document.querySelector('.shape').offsetWidth > least", arg=3 * before
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    space(page, "k11").tap()
    expect(space(page, "k11")).to_contain_text("R")
    assert made() == 1


@pytest.mark.parametrize("name", ["hex", "go", "chess", "backgammon", "island", "five_dice"])
def test_it_can_be_played_by_clicking_the_board(site, visit, name):
    token = site.table(name, [HERE, *[BOT] * (1 + (name == "island"))])
    page, made = visit(f"{site.url}/table#{token}", **PHONE), 0
    while made < 2:
        page.wait_for_selector(".table:not(.busy) .dock.yours")
        page.wait_for_timeout(450)
        for choices in (".ends", ".tabletop .playable", ".moves .move"):
            if page.locator(choices).count():
                page.locator(choices).last.click()
                break
        made = sum(each["player"] == 0 for each in json.loads(site.save(token))["moves"])


def test_the_square_that_a_question_names_is_marked(resume):  # noqa: F811
    page, _ = resume(gamekit.load("hidden_army").start(seed=0), **PHONE)
    expect(page.locator(".singled-out")).to_have_attribute("data-at", "a1")
    page.locator(".moves .move").first.tap()
    expect(page.locator(".asked-of")).to_have_attribute("data-space", "b1")


@pytest.mark.parametrize("name", ["landlord", "monopoly_junior"])
def test_the_zoom_buttons_cover_no_space_of_a_loop(resume, name):  # noqa: F811
    page, _ = resume(gamekit.load(name).start(seed=0), **PHONE)
    zoom, centre = (page.locator(each).bounding_box() for each in (".zoom", ".centre"))
    for at, size in (("x", "width"), ("y", "height")):
        assert centre[at] <= zoom[at] <= centre[at] + centre[size] - zoom[size]


def test_a_crowded_loop_has_whole_names_on_a_phone(resume):  # noqa: F811
    page, _ = resume(gamekit.load("landlord").start(seed=0), **PHONE)
    expect(space(page, "clock_yard").locator(".name > *")).to_have_text(["Clock", "Yard"])
    cut = "all => all.filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.textContent)"
    assert page.locator(".space .name > *").evaluate_all(cut) == []
