"""In a browser: the menu, the seats, a bad connection, edits, and a damaged data folder."""

import json

import pytest

import gamekit
from tests.web.harness import HERE, LINK, RACE, eventually, serving

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow


def at(site, token):
    return f"{site.url}/table#{token}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


class Line:
    """Stands between a page and its server. While it is cut, all is dropped and nothing closes."""

    def __init__(self, page):
        self.page, self.is_cut = page, False
        page.route_web_socket("**/api/socket", self.relay)
        page.clock.install()
        page.reload()
        page.wait_for_selector(".dock")

    def relay(self, near):
        far = near.connect_to_server()
        near.on_message(lambda text: self.is_cut or far.send(text))
        far.on_message(lambda text: self.is_cut or near.send(text))

    def cut(self):
        self.is_cut = True

    def expect_to_be_missed(self):
        self.page.clock.run_for(14_000)
        # The clock runs on, so a patient check would pass whatever the delay.
        assert self.page.locator(".offline").is_visible()

    def mend(self):
        self.is_cut = False
        self.page.clock.run_for(12_000)
        expect(self.page.locator(".offline")).to_have_count(0)


def test_a_waiting_page_notices_a_silent_connection_and_catches_up(studio, visit):
    host = studio.join(studio.table("@served", [HERE, LINK]))
    page = visit(at(studio, host.frame["host"]["links"][1]))
    line = Line(page)
    line.cut()
    host.move()
    line.expect_to_be_missed()
    line.mend()
    expect(button(page, "Run")).to_be_visible()
    expect(page.locator(".complaint")).to_have_count(0)


def test_a_quiet_connection_is_kept(studio, visit):
    page, sockets, heard = visit(at(studio, studio.table("@served", [LINK, HERE]))), [], []
    page.wait_for_selector(".dock")
    page.on("websocket", sockets.append)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    page.clock.install()
    page.reload()
    page.wait_for_selector(".dock")
    for _ in range(5):
        before = len(heard)
        page.clock.fast_forward(4_000)
        eventually(lambda before=before: page.evaluate("1") and len(heard) > before)
    assert len(sockets) == 1 and not page.locator(".offline").count()


def test_a_move_that_never_arrived_is_asked_for_again(studio, visit):
    page = visit(at(studio, studio.table("@served", [HERE, LINK])))
    line = Line(page)
    line.cut()
    button(page, "Run").click()
    line.expect_to_be_missed()
    line.mend()
    expect(page.locator(".complaint")).to_contain_text("before your move arrived")
    button(page, "Run").click()
    expect(page.locator(".turn")).to_have_text("Turn 2")
    expect(page.locator(".complaint")).to_have_count(0)


def test_a_seat_that_could_not_be_changed_is_not_shown_as_changed(studio, visit):
    page = visit(at(studio, studio.table("@served", [HERE, HERE])))
    line = Line(page)
    button(page, "Seats").click()
    seat, dialog = page.get_by_label("Who plays Blue"), page.get_by_role("dialog")
    line.cut()
    seat.select_option("link")
    line.expect_to_be_missed()
    expect(dialog).to_contain_text("may not have been made")
    expect(seat).to_have_value("here")
    seat.select_option("bot random")
    expect(dialog).to_contain_text("that was not done")
    expect(seat).to_have_value("here")


def test_a_seat_keeps_its_name_whoever_plays_it(studio, visit):
    page = visit(at(studio, studio.table("@served", [HERE, HERE | {"name": "Ada"}])))
    button(page, "Seats").click()
    place = page.locator("[data-player='1']")
    page.get_by_label("Who plays Blue").select_option("link")
    expect(page.get_by_label("Link for Blue")).to_be_visible()
    expect(place).to_contain_text("Ada")
    page.get_by_label("Who plays Blue").select_option("bot random")
    expect(place).not_to_contain_text("Ada")
    page.get_by_label("Who plays Blue").select_option("here")
    expect(place).to_contain_text("Ada")


def test_the_menus_checkbox_file_button_and_link_work(studio, spec, tmp_path, visit):
    state = gamekit.load(spec).start()
    state.apply("run")
    (save := tmp_path / "save.json").write_text(state.save(), encoding="utf-8")
    page = visit(at(studio, studio.table("@served", [HERE, HERE])))
    button(page, "Menu").click()
    page.get_by_label("Pass for me").uncheck()
    page.reload()
    button(page, "Menu").click()
    expect(page.get_by_label("Pass for me")).not_to_be_checked()
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Load a save", exact=True).click()
    chooser.value.set_files(save)
    button(page, "Load it").click()
    expect(page.locator(".turn")).to_have_text("Turn 2")
    button(page, "Menu").click()
    page.get_by_role("link", name="Lobby").click()
    expect(page).to_have_url(f"{studio.url}/")


def test_a_save_of_some_megabytes_can_be_opened(site, tmp_path, visit):
    save = json.loads(gamekit.load("pig").start().save()) | {"host": "x" * 3_000_000}
    (path := tmp_path / "save.json").write_text(json.dumps(save), encoding="utf-8")
    page = visit(site.link)
    page.get_by_label("Open a save").set_input_files(path)
    expect(page.locator(".turn")).to_have_text("Turn 1")


@pytest.mark.parametrize(("status", "words"), [(413, "the proxy"), (502, "still running")])
def test_a_proxys_refusal_is_told_in_words(site, visit, status, words):
    page = visit(site.link)
    page.route("**/api/tables", lambda route: route.fulfill(status=status, body="<html>"))
    button(page, "Start the game").click()
    expect(page.locator(".problem")).to_contain_text(words)


def test_a_save_with_a_house_rule_follows_edits(tmp_path, spec, visit):
    mine = "gamekit: 1\nextends: monopoly_junior\nname: Mine\n"
    spec.write_text(mine, encoding="utf-8")
    save = gamekit.load(spec, house_rules=["two_dice", "jackpot"]).start().save()
    with serving(tmp_path / "tables", spec) as site:
        token = site.call("POST", "saves", content=save).json()["token"]
        page = visit(at(site, token))
        page.wait_for_selector(".dock")
        expect(page.locator(".new-rules")).to_have_count(0)
        spec.write_text(mine + "set: {allowance: 9}\n", encoding="utf-8")
        button(page, "Replay under the new rules").click()
        expect(page.locator(".notice")).to_contain_text("replayed")
        game = gamekit.restore(site.save(token)).game
    assert (game.name, game.options["allowance"]) == ("Mine + Two Dice + Jackpot", 9)


@pytest.mark.parametrize("is_edited_first", [False, True])
def test_a_retyped_default_follows_the_file(studio, spec, visit, is_edited_first):
    page = visit(studio.link)
    page.get_by_text("Options").click()
    page.locator("[name=goal]").fill("5")
    page.locator("[name=goal]").fill("50")
    edited = RACE.replace("default: 50", "default: 70")
    if is_edited_first:
        spec.write_text(edited, encoding="utf-8")
        expect(page.locator("[name=goal]")).to_have_value("70")
    button(page, "Start the game").click()
    page.wait_for_selector(".dock")
    if not is_edited_first:
        spec.write_text(edited, encoding="utf-8")
        button(page, "Replay under the new rules").click()
        expect(page.locator(".notice")).to_be_visible()
    assert gamekit.restore(studio.save(page.url.partition("#")[2])).game.options["goal"] == 70


def test_a_move_that_an_edit_makes_unfit_is_told_in_words(studio, spec, visit):
    token = studio.table("@served", [HERE, HERE | {"name": "Ada"}])
    host = studio.join(token)
    for action in ("walk", "run", "walk"):
        host.move(action)
    page = visit(at(studio, token))
    spec.write_text(RACE.replace("go(2)", "{when: me.steps > 5, do: go(2)}"), encoding="utf-8")
    button(page, "Replay under the new rules").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("In turn 2, Ada's move “Run” does not fit")
    expect(dialog.locator("pre")).to_have_text("me.steps > 5")
    button(page, "Keep the first move").click()
    expect(page.locator(".turn")).to_have_text("Turn 2")


def test_a_damaged_table_leaves_the_lobby_working_and_is_named_there(tmp_path, visit):
    with serving(tmp_path) as site:
        site.table("pig", [HERE, HERE])
        (path,) = tmp_path.glob("table-*")
        site.table("tic_tac_toe", [HERE, HERE])
    record = json.loads(path.read_bytes())
    record["summary"]["changed"] = None
    path.write_text(json.dumps(record), encoding="utf-8")
    with serving(tmp_path) as site:
        page = visit(site.link)
        expect(page.locator(".damaged")).to_contain_text(path.name)
        page.locator(".open-table a").click()
        expect(page.locator("h1")).to_have_text("Tic-tac-toe")


def test_guests_see_that_a_rematch_is_coming(studio, visit):
    token = studio.table("@served", [HERE, LINK], options={"goal": 1})
    host = visit(at(studio, token))
    button(host, "Seats").click()
    guest = visit(host.get_by_label("Link for Blue").input_value())
    host.keyboard.press("Escape")
    guest.wait_for_selector(".dock")
    expect(guest.locator(".rematch")).to_have_count(0)
    button(host, "Run").click()
    expect(guest.locator(".rematch")).to_contain_text("Stay for a rematch")
    button(host, "Play again").click()
    expect(guest.locator(".rematch")).to_contain_text("A rematch is coming")
    host.goto("about:blank")
    expect(guest.locator(".rematch")).to_contain_text("The host has left")
    host.goto(at(studio, token))
    button(host, "Play again").click()
    button(host, "Start again").click()
    expect(guest.locator(".notice")).to_have_text("The host started a new game.")
    expect(guest.locator(".rematch")).to_have_count(0)


def test_a_guest_resigns_from_the_menu_while_another_is_asked(site, visit):
    host = site.join(site.table("connect_four", [HERE | {"name": "Ada"}, LINK]))
    page = visit(at(site, host.frame["host"]["links"][1]))
    for name in "Menu", "Resign", "Play on", "Menu", "Resign", "Yes, resign":
        button(page, name).click()
    expect(page.locator(".dock.over")).to_contain_text("Ada wins")
    expect(page.locator("[data-player='1']")).to_contain_text("resigned")
    button(page, "Menu").click()
    expect(button(page, "Resign")).to_have_count(0)
