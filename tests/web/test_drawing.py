"""What the table shows and tells, in real Chromium."""

import json
import random
import re

import pytest

import gamekit
from tests.web.harness import BOT, HERE, LINK, serving

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
MOVING = {"reduced_motion": "no-preference"}
GAMES = [each.name for each in gamekit.shipped() if each.extends is None]

ERRAND = """\
gamekit: 1
players: {min: 2, max: 4, names: [Ann, Bob, Cy, Di]}
spaces: {step: {numbered: 12, about: Costs a coin}}
player: {at: step_1, coins: 9}
cards: {deck: {gift: {numbered: 30, about: Does you good}}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
turn: ask me to go
actions:
  go: |
    me.at = ahead(me.at, roll_die(6) + roll_die(6))
    me.coins -= 1
    move 1 card from stock to me.hand
"""

# Notes each thing that changes on the table, in order.
WATCH = """() => {
  const text = (selector) => document.querySelector(selector)?.textContent;
  const read = () => ({
    die: document.querySelector(".roll .die:last-child")?.ariaLabel,
    at: document.querySelector(".mover").dataset.at,
    coins: text("[data-field=coins] > b"),
    flight: document.querySelector(".flight [data-card]")?.dataset.card,
    held: document.querySelector(".large [data-card]")?.dataset.card,
  });
  let before = read();
  window.seen = [];
  new MutationObserver(() => {
    const now = read();
    const changes = Object.entries(now).filter(([name, value]) => value && value !== before[name]);
    if (changes.length) seen.push(changes.map(([, value]) => value));
    before = now;
  }).observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
}"""

SMALLEST_TEXT = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) {
    const { parentElement: part, data } = walker.currentNode;
    if (data.trim() && part.checkVisibility())
      found.push([parseFloat(getComputedStyle(part).fontSize), data]);
  }
  return found.sort((a, b) => a[0] - b[0])[0];
}"""


def played(name, until, seed=1, players=None):
    """Random play, up to the first position that `until` accepts."""
    game = gamekit.load(name)
    for each in range(seed, seed + 50):
        state, chooser = game.start(players, seed=each), random.Random(each)
        while not (state.is_over or until(state)):
            player = state.waiting_for[0]
            state.apply(chooser.choice(state.legal_actions(player)), player=player)
        if until(state):
            return state
    raise AssertionError("no game came to that")


def hand(state, player=0):
    return state.view(player)["players"][player]["zones"]["hand"]["cards"]


@pytest.fixture
def resume(site, visit):
    """The first player's page at a position, and a count of the moves made there."""

    def resume(state, **device):
        token = site.call("POST", "saves", content=state.save()).json()["token"]
        host = site.join(token)
        for player in range(1, state.num_players):
            host.say("seat", player=player, **LINK)
        page, before = visit(f"{site.url}/table#{token}", **device), len(moves(site.save(token)))
        page.wait_for_selector(".dock")
        return page, lambda: len(moves(site.save(token))) - before

    return resume


def moves(save):
    return json.loads(save)["moves"]


@pytest.fixture
def errand(tmp_path, visit):
    (tmp_path / "errand.yaml").write_text(ERRAND, encoding="utf-8")
    with serving(tmp_path / "tables", tmp_path / "errand.yaml", seed=3) as site:
        yield lambda seats, **device: visit(
            f"{site.url}/table#{site.table('@served', seats)}", **device
        )


def first_turn():
    """The last die's label, the spaces that the mover steps on, and the card that is drawn."""
    state = gamekit.loads(ERRAND).start(seed=3)
    state.apply("go")
    one, other = (event.amount for event in state.log(0) if event.kind == "roll")
    steps = [f"step_{n % 12 + 1}" for n in range(1, one + other + 1)]
    return f"a die showing {other}", steps, *hand(state)


def test_a_roll_a_walk_a_payment_and_a_card_come_one_after_another(errand):
    page, (die, steps, card) = errand([HERE, LINK], **MOVING), first_turn()
    page.wait_for_selector(".move")
    page.evaluate(WATCH)
    page.locator(".move").click()
    expect(page.locator(".status")).to_contain_text("Waiting for Bob")
    assert page.evaluate("seen")[-len(steps) - 4 :] == [
        [each] for each in (die, *steps, "8", card, card)
    ]


def test_with_reduced_motion_it_all_comes_at_once(errand):
    page, (die, steps, card) = errand([HERE, LINK]), first_turn()
    page.wait_for_selector(".move")
    page.evaluate(WATCH)
    page.locator(".move").click()
    expect(page.locator(".status")).to_contain_text("Waiting for Bob")
    assert page.evaluate("seen") == [[die, steps[-1], "8", card]]


def test_no_move_is_offered_until_the_table_has_caught_up_or_is_skipped(errand):
    page = errand([HERE, BOT, BOT, BOT], **MOVING)
    page.locator(".move").click()
    expect(page.locator(".mover.walking")).to_have_count(1)
    assert page.locator(".move").count() == 0
    page.get_by_role("button", name="Skip").click()
    page.wait_for_selector(".move")
    expect(page.locator("[data-field=coins] > b")).to_have_text(["8"] * 4)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_what_your_move_did_stays_on_screen_while_the_others_play(errand, device):
    page, state = errand([HERE, BOT, BOT, BOT], **device), gamekit.loads(ERRAND).start(4, seed=3)
    before = len(state.story(0))
    state.apply("go")
    page.locator(".move").click()
    expect(page.locator(".turn")).to_have_text("Turn 5")
    own = page.locator(".recent .mine")
    *told, drawn = map(str, state.story(0, before)[:-1])
    expect(own).to_have_text([*told, drawn + "Does you good"])
    for line in own.all():
        expect(line).to_be_in_viewport(ratio=1)
    expect(page.locator(".recent li").last).to_contain_text("Di")


def test_the_result_says_who_won_and_why_and_marks_the_line(resume):
    state = gamekit.load("connect_four").start(seed=1)
    for column in "1122334":
        state.apply(f"drop {column}")
    page, _ = resume(state)
    expect(page.locator(".status")).to_contain_text("win")
    expect(page.locator(".status")).to_contain_text("our in a line")
    marked = page.locator(".winning").evaluate_all("all => all.map(each => each.dataset.space)")
    assert marked == [f"slot_1_{column}" for column in (1, 2, 3, 4)]


def test_the_result_says_how_everyone_stood(resume):
    state = played("pig", lambda each: each.is_over and each.winners == [2], players=3)
    page, _ = resume(state, **PHONE)
    ranked = sorted(zip(state.scores, ("Red", "Blue", "Green"), strict=True), reverse=True)
    expect(page.locator(".standings [scope=row]")).to_contain_text([name for _, name in ranked])
    figures = page.locator(".standings td:last-child")
    expect(figures).to_have_text([str(score) for score, _ in ranked])
    expect(figures.last).to_be_in_viewport()


def test_a_tap_enlarges_a_space_or_a_card_with_its_text(errand):
    page = errand([HERE, LINK], **PHONE)
    page.locator("[data-space=step_1]").tap()
    expect(page.locator("dialog")).to_contain_text("Costs a coin")
    expect(page.locator("dialog .visitor")).to_contain_text(["Ann is here", "Bob is here"])
    page.get_by_role("button", name="Close").tap()
    page.locator(".move").tap()
    page.wait_for_timeout(500)
    page.locator(".large .card").tap()
    expect(page.locator("dialog .reading")).to_have_text("Does you good")
    expect(page.locator(".why")).to_contain_text("It is not your turn")


def must_follow_suit(state):
    view = state.view(0)
    is_following = state.to_move == 0 and view["table"]["state"]["led"] and state.turn > 4
    return is_following and len(state.legal_actions()) < len(hand(state))


def test_a_long_press_enlarges_a_lit_card_without_playing_it(resume):
    page, made = resume(played("hearts", must_follow_suit), **PHONE)
    box, touch = page.locator(".playable").first.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + 9, "y": box["y"] + 20}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    page.wait_for_selector("dialog .enlarged")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(200)
    assert made() == 0
    page.locator("dialog .move").tap()
    expect(page.locator(".status")).not_to_contain_text("Your move")
    assert made() == 1 and not page.locator("dialog").count()


def test_a_right_click_or_a_key_reads_a_lit_card_and_an_unlit_one_says_why(resume):
    page, made = resume(played("hearts", must_follow_suit))
    corner = {"position": {"x": 9, "y": 20}}
    page.locator(".playable").first.click(button="right", **corner)
    expect(page.locator("dialog .move")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator(".playable").first.press("?")
    expect(page.locator("dialog .move")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator(".large .card:not(.playable)").first.click(**corner)
    expect(page.locator(".why")).to_contain_text("By the rule “follow suit”")
    assert made() == 0


def test_a_card_can_be_read_again_at_once(resume):
    page, _ = resume(played("hearts", must_follow_suit))
    for _ in range(15):
        page.locator(".playable").first.press("?")
        expect(page.locator("dialog .move")).to_be_visible()
        page.keyboard.press("Escape")


def test_a_card_that_is_turned_up_is_told_with_its_text(resume):
    def has_drawn(state):
        return any(event.kind == "move" for event in state.log(0))

    state = played("monopoly_junior", has_drawn)
    (card,) = next(event.what for event in state.log(0) if event.kind == "move")
    page, _ = resume(state)
    look = state.game.describe()["cards"][card]
    line = page.locator(".log li:has(small)").first
    expect(line).to_contain_text(look["label"])
    expect(line.locator("small")).to_have_text(look["about"])


def test_a_pick_of_several_is_counted(resume):
    page, _ = resume(played("hearts", lambda each: each.view(0)["prompt"]))
    for number in (1, 2, 3):
        expect(page.locator(".progress")).to_have_text(f"{number} of 3")
        page.locator(".playable").last.click()


def test_a_remembered_card_is_marked_and_no_other(resume):
    def known(state):
        return [
            card for each in state.view(0)["players"] for card in each["zones"]["hand"]["known"]
        ]

    state = played("hearts", lambda each: each.turn and len(known(each)) == 3)
    page, _ = resume(state)
    marked = page.locator(".remembered").evaluate_all("all => all.map(each => each.dataset.card)")
    assert marked == known(state)
    expect(page.locator(".memory")).to_have_text("3 remembered")


def test_people_at_one_screen_are_told_the_last_move_at_a_handover(errand):
    page = errand([HERE, HERE], **PHONE)
    page.locator(".handover").click()
    page.wait_for_timeout(500)
    page.locator(".move").click()
    expect(page.locator(".status")).to_contain_text("Pass the screen to Bob")
    expect(page.locator(".recent .mine").first).to_contain_text("Ann")
    expect(page.locator(".tabletop [data-card]")).to_have_count(0)


def test_a_card_that_is_being_read_closes_when_the_screen_changes_hands(tmp_path, visit):
    (tmp_path / "errand.yaml").write_text(ERRAND, encoding="utf-8")
    with serving(tmp_path / "tables", tmp_path / "errand.yaml") as site:
        host = site.join(token := site.table("@served", [HERE, HERE]))

        def go(player):
            decision = host.until(lambda frame: frame["view"]["waiting_for"] == [player])[
                "decision"
            ]
            host.say("move", player=player, action="go", decision=decision)

        go(0), go(1)
        page = visit(f"{site.url}/table#{token}")
        page.locator(".handover").click()
        page.locator(".large .card").click(button="right")
        expect(page.locator("dialog [data-card]")).to_be_visible()
        go(0)
        expect(page.locator(".status")).to_contain_text("Pass the screen to Bob")
        expect(page.locator("[data-card]")).to_have_count(0)


def test_how_to_play_has_the_rule_sheet_with_what_is_in_force(site, visit):
    more = {"house_rules": ["jackpot"], "options": {"allowance": 7}}
    token = site.table("monopoly_junior", [HERE, LINK], **more)
    page = visit(f"{site.url}/table#{token}", **PHONE)
    page.get_by_role("button", name="How to play").tap()
    shown = re.findall(r"[\w$]+", page.locator("dialog").inner_text().lower())
    rules = gamekit.restore(site.save(token)).game.rules_text().lower()
    assert {"jackpot", "$7"} <= set(re.findall(r"[\w$]+", rules)) <= set(shown)
    assert page.evaluate(SMALLEST_TEXT)[0] >= 11


@pytest.mark.parametrize("name", ["monopoly_junior", "hearts"])
def test_a_page_that_has_followed_the_play_shows_what_a_fresh_one_does(site, visit, name):
    host = site.join(site.table(name, [HERE, BOT, BOT, BOT]))
    link = f"{site.url}/table#{host.frame['host']['spectators']}"
    pages = [visit(link), visit(link)]
    for page in pages:
        page.wait_for_selector(".dock")
    for _ in range(6):
        host.move()
    decision = host.until(lambda frame: frame["actions"])["decision"]
    pages.append(visit(link))
    for page in pages:
        page.wait_for_selector(f".dock[data-decision='{decision}']")
    read = """() => [...document.querySelectorAll(".tabletop [aria-label], .counter b, .log li")]
      .map((each) => each.ariaLabel ?? each.textContent)"""
    first, second, fresh = (page.evaluate(read) for page in pages)
    assert first == second == fresh and len(fresh) > 40


@pytest.mark.parametrize("name", GAMES)
def test_every_shipped_game_can_be_acted_out(site, visit, name):
    host = site.join(site.table(name, [HERE] + [BOT] * (gamekit.load(name).players[-1] - 1)))
    page = visit(f"{site.url}/table#{host.frame['host']['spectators']}", **MOVING)
    page.wait_for_selector(".dock")
    page.evaluate("""() => {
      const wait = setTimeout;
      window.setTimeout = (wake, time) => wait(wake, time < 3000 ? time / 40 : time);
    }""")
    for _ in range(8):
        frame = host.until(lambda frame: frame["actions"] or frame["view"]["is_over"])
        page.wait_for_selector(f".dock[data-decision='{frame['decision']}']")
        if frame["view"]["is_over"]:
            break
        host.move(frame["actions"][0]["key"])
    expect(page.locator(".flight")).to_have_count(0)


def check_text_sizes(resume, name, until):
    page, _ = resume(played(name, until, players=min(4, gamekit.load(name).players[-1])), **PHONE)
    size, text = page.evaluate(SMALLEST_TEXT)
    assert size >= 11, text
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("name", GAMES)
def test_no_text_is_under_11_px_on_a_phone(resume, name):
    turn = {"kuhn_poker": 2, "liars_dice": 2, "tic_tac_toe": 4, "goofspiel": 6}.get(name, 25)
    turn = {"holdem": 3, "drafting": 15}.get(name, turn)
    check_text_sizes(resume, name, lambda each: each.turn >= turn and 0 in each.waiting_for)


@pytest.mark.parametrize("name", GAMES)
def test_no_text_is_under_11_px_at_the_end(resume, name):
    check_text_sizes(resume, name, lambda each: each.is_over)


def test_a_phone_does_not_fold_away_the_others_payments(errand):
    page = errand([HERE, BOT, BOT, BOT], **PHONE)
    page.locator(".move").click()
    expect(page.locator(".turn")).to_have_text("Turn 5")
    expect(page.locator(".recent li:not(.mine)", has_text="loses 1 coin")).to_have_count(3)
