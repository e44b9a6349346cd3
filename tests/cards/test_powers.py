"""The hooks that cards carry: their order, their secrets and their mistakes."""

import pytest

import gamekit
from gamekit.spec import dump


def game(cards, setup, act="bump(1)", **more):
    zones = {
        "box": {"holds": "deck", "seen_by": "everyone"},
        "field": {"each": "player", "ordered": True, "seen_by": "everyone"},
        "hand": {"each": "player", "seen_by": "owner"},
        "weather": {"seen_by": "everyone"},
    }
    spec = {"gamekit": 1, "players": 3, "table": {"total": 0}, "cards": {"deck": cards}}
    rules = {"bump(n)": "table.total += n", "price": "1"}
    spec |= {"zones": zones, "setup": setup, "turn": "ask me to act, pass", "rules": rules}
    return gamekit.loads(dump(spec | {"actions": {"act": act}} | more))


def power(hook, target, code, zone="field", count=1):
    return {"count": count, "while_in": {zone: {hook: {target: code}}}}


def said(state):
    return [each.what for each in state.log(0) if each.kind == "say"]


def test_cards_act_by_zone_then_from_the_active_player_then_as_they_lie():
    hooks = {hook: {"bump": f'say "{hook} {{self}} {{holder}}"'} for hook in ("before", "after")}
    sky = {"while_in": {"weather": {hook: {"bump": f'say "{hook} sky"'} for hook in hooks}}}
    cards = {name: {"count": 2, "while_in": {"field": hooks}} for name in "ab"} | {"sky": sky}
    setup = "move [b, a] from box to p0.field\nmove a from box to p2.field\n"
    state = game(cards, setup + "move sky from box to weather\nnext_player = p1").start(seed=1)
    state.apply("act")
    order = ["A Green", "B Red", "A Red", "sky"]
    assert said(state) == [f"{hook} {each}" for hook in hooks for each in order]


def test_each_copy_replaces_in_turn_and_house_rules_are_innermost():
    cards = {
        "double": power("instead", "price", "as_usual() * 2", count=2),
        "more": power("instead", "price", "as_usual() + 1"),
    }
    layers = [{"name": "Dear", "instead": {"price": "as_usual() + 2"}}]
    setup = "move [more, double] from box to p0.field\nmove double from box to p1.field"
    assert game(cards, setup, layers=layers).start(seed=1).evaluate("price()") == 3 * 2 * 2 + 1


def test_a_card_that_leaves_hands_on_to_the_next():
    shield = power(
        "instead", "bump", "move self from holder.field to box\nas_usual(n - 1)", count=2
    )
    state = game({"shield": shield}, "move all from box to p1.field", "bump(5)").start(seed=1)
    state.apply("act")
    assert (state.evaluate("table.total"), state.evaluate("count(box)")) == (3, 2)


def test_a_card_that_has_left_by_its_turn_does_nothing():
    cards = {
        "thief": power("after", "bump", "move all from holder.field to box"),
        "bell": power("after", "bump", 'say "ring"'),
    }
    state = game(cards, "move [thief, bell] from box to p0.field").start(seed=1)
    state.apply("act")
    assert said(state) == []


def test_a_ban_points_at_its_card():
    cards = {"curfew": power("only_if", "act", "me == holder")}
    state = game(cards, "move curfew from box to p1.field").start(seed=1)
    with pytest.raises(gamekit.IllegalAction):
        state.apply("act")
    state.apply("pass")
    state.apply("act")


def test_a_hook_on_a_cards_effect_calls_that_card_card():
    cards = {"bolt": {"do": "bump(1)"}, "echo": power("after", "bolt", 'say "{self} {card}"')}
    state = game(cards, "move echo from box to p2.field", "follow(bolt)").start(seed=1)
    state.apply("act")
    assert said(state) == ["Echo Bolt"]


def test_hooks_that_feed_one_another_end_in_a_fault_that_names_them():
    cards = {name: power("after", "bump", "bump(n)") for name in ("ping", "pong")}
    cards["idle"] = power("after", "price", "table.total = 0")
    loaded = game(cards, "move all from box to p0.field")
    state = loaded.start(seed=1)
    with pytest.raises(gamekit.RuleError, match="powers of Ping and Pong can set one another off"):
        state.apply("act")
    assert state.evaluate("table.total") == 0
    (fault,) = gamekit.simulate(loaded, 5, seed=1, jobs=1)["faults"]
    assert "Ping and Pong" in str(fault)


@pytest.mark.parametrize(("zone", "is_named"), [("field", True), ("hand", False)])
def test_the_story_names_a_card_only_if_it_lies_in_the_open(zone, is_named):
    cards = {"tithe": power("after", "act", "bump(7)", zone)}
    state = game(cards, "move tithe from box to p1." + zone).start(seed=1)
    told = len(state.story(0))
    state.apply("act")
    assert any("Tithe" in str(each) for each in state.story(0, told)) == is_named


@pytest.mark.parametrize(
    ("hook", "code", "warning"),
    [("before", "ask holder to pass", "telling-question"), ("only_if", "false", "telling-choice")],
)
def test_a_hook_in_a_hidden_zone_is_a_secret(hook, code, warning):
    for zone in ("hand", "field"):
        loaded = game({"trap": power(hook, "act", code, zone)}, "move trap from box to p1.hand")
        assert (warning in {each.code for each in loaded.warnings}) == (zone == "hand")


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (power("after", "bump", "bump(1)", zone="feild"), "did you mean `field`"),
        (power("after", "bmup", "bump(1)"), "did you mean `bump`"),
        (power("after", "pass", "bump(1)"), "`pass` cannot be changed"),
        (power("only_if", "act", "roll_die(6) > 3"), "may only look"),
        (power("after", "bump", "holder.nothing = 1", zone="weather"), "nothing called `holder`"),
        (power("instead", "bump", "as_usual(1, 2)"), "takes 1 value"),
        ({"while_in": {"field": {"during": {}}}}, "during"),
    ],
)
def test_mistakes(card, words):
    with pytest.raises(gamekit.SpecError, match=words):
        game({"odd": card}, "bump(1)")


def test_a_rule_that_a_card_can_replace_keeps_its_sentence():
    cards = {"twice": power("instead", "bump", "as_usual(2 * n)")}
    story = {"bump": "The total climbs by {n}"}
    state = game(cards, "move twice from box to p0.field", story=story).start(seed=1)
    state.apply("act")
    assert any(str(each).startswith("The total climbs by 2") for each in state.story(0))
