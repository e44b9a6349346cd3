"""Moves in steps, and any-time moves, at the table."""

import json

import pytest

from tests.state import test_any_time, test_moves_in_steps
from tests.web.harness import HERE, LINK, serving


def seated(site, seats):
    token = site.table("@served", seats)
    host = site.join(token)
    links = host.frame["host"]["links"]
    return token, [
        host if seat == HERE else seat == LINK and site.join(links[n])
        for n, seat in enumerate(seats)
    ]


def moves(site, token):
    return [(move["player"], move["action"]) for move in json.loads(site.save(token))["moves"]]


@pytest.fixture
def serve(tmp_path, spec):
    def serve(text):
        spec.write_text(text, "utf-8")
        return serving(tmp_path / "tables", spec)

    return serve


def test_nobody_hears_of_a_move_until_it_is_whole(serve):
    with serve(test_moves_in_steps.SPEC) as site:
        token, (red, blue, _) = seated(site, [HERE, LINK, LINK])
        blue.until(lambda frame: all(seat["online"] for seat in frame["seats"]))
        heard = len(blue.traffic)
        red.move("offer")
        frame = red.move("offer p1")
        assert frame["actions"][0]["key"] == "offer p1 two_of_clubs+" and frame["can_cancel"]
        assert red.move("cancel")["actions"][0]["key"] == "meld"
        assert [a["key"] for a in red.move("offer p1 none")["actions"]] == ["offer p1 none 1"]
        blue.say("ping")
        assert (len(blue.traffic), moves(site, token)) == (heard + 1, [])
        assert "it needs" in red.say("move", **red.move_message("offer p1 none 0"))["text"]
        red.move("offer p1 none 25")
        blue.move("accept")
        assert moves(site, token) == [(0, "offer p1 none 25"), (1, "accept")]


def test_two_interruptions_are_taken_in_order_and_a_third_is_told_why_not(serve):
    with serve(test_any_time.SPEC) as site:
        token, people = seated(site, [HERE, LINK, LINK])
        sent = [person.move_message("steal") for person in people]
        replies = [people[n].say("move", **sent[n]) for n in (1, 1, 0, 2)]
        assert [each["type"] for each in replies] == ["done", "refused", "done", "refused"]
        assert replies[1]["stale"] and "Someone else was quicker" in replies[3]["text"]
        assert moves(site, token) == [(1, "steal"), (0, "steal")]
        people[0].rewrite("undo")
        people[0].rewrite("undo")
        assert moves(site, token) == []


def test_a_bot_interrupts_a_person_once(serve):
    with serve(test_any_time.SPEC) as site:
        token, (red, *_) = seated(site, [HERE, {"kind": "bot", "bot": "greedy_thief"}, LINK])
        red.until(lambda frame: frame["decision"] != "0:0.0")
        assert moves(site, token) == [(1, "steal")] and red.frame["view"]["waiting_for"] == [0]


def test_the_lobby_offers_officer_jones_at_any_time(site):
    choices = site.call("POST", "choices", content=json.dumps({"game": "free_parking"})).json()
    assert (
        choices["values"]["jones_any_time"] and not choices["options"]["jones_any_time"]["default"]
    )


@pytest.mark.slow
def test_an_offer_is_put_together_in_a_form(serve, visit):
    with serve(test_moves_in_steps.SPEC) as site:
        token = site.table("@served", [HERE, LINK, LINK])
        page = visit(f"{site.url}/table#{token}", viewport={"width": 390, "height": 844})
        dock = page.locator(".dock")

        def press(target):
            page.wait_for_selector(".table:not(.busy)")
            target.click(position={"x": 9, "y": 12})

        for name in ("Offer", "Green"):
            press(dock.get_by_role("button", name=name))
        press(page.locator("[data-target$=five_of_clubs]"))
        press(dock.get_by_role("button", name="Put back Five of Clubs"))
        press(page.locator("[data-target$=nine_of_hearts]"))
        press(dock.get_by_role("button", name="Next"))
        dock.get_by_label("Price").fill("-75")
        dock.get_by_label("Price").press("Enter")
        page.get_by_role("heading", name="Waiting for Green").wait_for()
        assert moves(site, token) == [(0, "offer p2 nine_of_hearts -75")]
