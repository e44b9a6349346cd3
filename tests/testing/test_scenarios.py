"""Each key of a scenario can pass, and can fail at the right place."""

import json

import jsonschema
import pytest
import yaml

from gamekit import SpecError
from gamekit.testing import read_scenarios
from gamekit.testing.scenarios import SCHEMA_PATH

HEAD = "gamekit: 1\ngame: pocket.yaml\n"
PASSING = """\
set: {target: 5}
given: p1.points = 1

scenarios:
  dice, moves by anyone, and the file's position:
    - {play: [roll, roll], dice: [2, 3]}
    - expect: [p0.points == 2, p1.points == 4, me == p0]
  keys run in the order written:
    - {legal: roll, p0: roll, dice: 1, waiting_for: p1, expect: p0.points == 1}
  luck of the start, cards and random:
    cards: [gem, penny]
    steps:
      - {p0: draw, cards: button, random: 2}
      - expect: [gem in p0.hand, button in p0.hand, p0.wish == 2]
      - {only_legal: [roll, draw, spend penny, vote], illegal: [spend gem, aye]}
  a setup of its own, then both positions in order:
    setup: p1.points = 3
    given: p1.points += 1
    steps:
      - {expect: p1.points == 2 and count(pile) == 10, illegal: spend}
  the usual setup can be called:
    setup: as_usual()
    steps: [{expect: count(pile) == 8}]
  a simultaneous choice in any order:
    players: 3
    steps:
      - vote
      - {waiting_for: [p0, p1, p2], p2: aye}
      - {waiting_for: [p0, p1], p0: nay, p1: nay, expect: p2.points == 1}
  options add to the file's:
    set: {doubled: true}
    steps:
      - {p0: roll, dice: 3, ends: target_reached, winners: p0}
  an invariant that the position breaks is let off:
    given: move 4 cards from pile to p0.hand
    steps: [roll, {expect: count(p0.hand) == 5}]
  the slower checks:
    - draw
    - check: [no_leak, no_dead_end, engines_agree]
"""


def one(write, body, head=HEAD):
    return read_scenarios(write("a.yaml", f"{head}scenarios:\n  it: {body}\n"))[0]


def marked(diagnostic):
    span = diagnostic.span
    return span.source.lines[span.line - 1][span.column - 1 :][: span.length]


def test_every_key_can_pass_together_and_alone(write, monkeypatch):
    scenarios = read_scenarios(write("a.yaml", HEAD + PASSING))
    assert [each.line for each in scenarios[:2]] == [7, 10]
    together = [each for each in scenarios if each._suite.passes_together(each._script)]
    assert len(together) == 6
    monkeypatch.setattr(type(scenarios[0]._suite), "passes_together", lambda *_: False)
    for scenario in scenarios:
        scenario.run()


def test_an_editor_would_accept_the_same_file():
    schema = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
    jsonschema.Draft7Validator.check_schema(schema)
    jsonschema.validate(yaml.safe_load(HEAD + PASSING), schema)


@pytest.mark.parametrize(
    ("body", "at", "message"),
    [
        ("[{expect: p0.points == 4}]", "p0.points == 4", "but `p0.points` is 0"),
        ("[{expect: me == p0 and me == p1}]", "me == p1", "but `me` is p0"),
        ("[{expect: gem in spent}]", "gem in spent", "`spent` is []"),
        ("[{expect: doubled}]", "doubled", "but it is false"),
        ("[{expect: 1 / p0.points == 0}]", "p0.points", "divides by 0"),
        ("[{p1: roll}]", "roll", "the game is waiting for p0"),
        ("{setup: me.points = 0, steps: [spend gem]}", "spend gem", "not one of the legal"),
        ("{given: me.points = 12, steps: [roll]}", "roll", "the game is over"),
        ("[{legal: aye}]", "aye", "should be legal"),
        ("[{illegal: spend}]", "spend", "should not be legal"),
        ("[{only_legal: [roll, draw, spend]}]", "only_legal", "more is legal than this: `vote`"),
        ("[{only_legal: [roll, draw, spend, vote, nay]}]", "nay", "should be legal"),
        ("[{waiting_for: p1}]", "p1", "p1 should be deciding"),
        ("[{ends: target_reached}]", "target_reached", "should have ended"),
        ("[{winners: []}]", "winners", "nobody should have won, but the game is waiting"),
        ("{given: me.points = 12, steps: [{winners: p1}]}", "winners", "but p0 did"),
        ("[{play: roll, dice: 4}]", "4", "`4` cannot be rolled"),
        ("[{play: roll, dice: [1, 2]}]", "2", "`2` was never rolled"),
        ("[{dice: 1}, roll]", "1", "`1` was never rolled"),
        ("[{play: roll, cards: gem}]", "gem", "`gem` was never drawn"),
        ("{random: 1, steps: [draw]}", "1", "`1` was never picked"),
        ("{cards: [gem, gem], steps: [{play: draw, cards: gem}]}", "gem", "cannot be drawn"),
        ("{given: me.points = -1, steps: [roll]}", "me.points", "must stay from 0"),
    ],
)
def test_a_failure_is_placed_and_explained(write, body, at, message):
    with pytest.raises(AssertionError) as failed:
        one(write, body).run()
    found = failed.value.diagnostic
    assert message in found.message
    assert (found.span.file, found.span.line) == ("a.yaml", 4)
    assert marked(found) == at


@pytest.mark.parametrize(
    ("body", "at", "text"),
    [
        ("[{expcet: doubled}]", "expcet", "did you mean `expect`?"),
        ("[{expect: p0.pionts == 1}]", ".pionts", "did you mean `points`?"),
        ("[{expect: p0.points}]", "p0.points", "must be true or false"),
        ("[{Red: roll}]", "Red", "whatever their names"),
        ("[{illegal: rool}]", "rool", "did you mean `roll`?"),
        ("[{illegal: spend gme}]", "spend gme", "no move `spend gme`"),
        ("[{illegal: roll 3}]", "roll 3", "it goes like this: `roll`"),
        ("[{illegal: }]", "illegal", "cannot be empty"),
        ("[{ends: }]", "ends", "has no value"),
        ("[{ends: target_reachd}]", "target_reachd", "did you mean"),
        ("[{p2: roll}]", "p2", "there is no player `p2`"),
        ("[{check: no_leaks}]", "no_leaks", "did you mean `no_leak`?"),
        ("[{play: roll, dice: six}]", "six", "must be a number"),
        ("[]", "it", "cannot be empty"),
        ("{given: me.points = 1}", "it", "needs `steps`"),
        ("{players: 9, steps: [roll]}", "players", "2 to 3 players"),
        ("{set: {targte: 1}, steps: [roll]}", "targte", "did you mean `target`?"),
        ("{set: {target: 0}, steps: [roll]}", "target", "at least 1"),
        ("{with: missing.yaml, steps: [roll]}", "missing.yaml", "there is no file"),
        ("{with: jackpots, steps: [roll]}", "jackpots", "no shipped game or house rule"),
    ],
)
def test_a_mistake_is_placed_and_explained(write, body, at, text):
    with pytest.raises(SpecError) as mistake:
        one(write, body).run()
    (found,) = mistake.value.diagnostics
    assert text in str(found)
    assert (found.span.file, found.span.line) == ("a.yaml", 4)
    assert marked(found).strip(".") == at.strip(".")


@pytest.mark.parametrize("given", ["me.pionts = 1", "me.points == 1"])
def test_one_scenarios_mistake_is_its_own(write, given):
    text = f"{HEAD}scenarios:\n  good: [roll]\n  bad: {{given: {given}, steps: [roll]}}\n"
    good, bad = read_scenarios(write("a.yaml", text))
    good.run()
    with pytest.raises(SpecError):
        bad.run()


def test_a_broken_invariant_shows_its_values_and_the_move(write):
    write("rules/lax.yaml", "gamekit: 1\nextends: ../pocket.yaml\ninvariants: {low: p0.points < 2}")
    text = "gamekit: 1\ngame: lax.yaml\nscenarios:\n  it:\n    - {p0: roll, dice: 3}\n"
    with pytest.raises(AssertionError) as failed:
        read_scenarios(write("rules/a.yaml", text))[0].run()
    assert [marked(each) for each in failed.value.diagnostics] == ["low", "roll"]
    assert "`p0.points` is 3" in str(failed.value) and "rolls 3" in str(failed.value)


def test_a_failure_shows_every_hand(write):
    with pytest.raises(AssertionError, match=r"p0.hand is now \[gem]\np1.hand is now \[penny]$"):
        one(write, "{cards: [gem, penny], steps: [aye]}").run()


def test_a_card_that_was_dealt_elsewhere_points_to_setup(write):
    body = "{cards: [gem, gem], given: move gem from pile to spent, steps: [roll]}"
    with pytest.raises(AssertionError, match="replaces the deal"):
        one(write, body).run()


def test_the_seed_decides_the_luck_that_is_not_forced(write):
    steps = "[roll, roll, roll, {expect: p0.points + p1.points == 0}]"

    def story(seed):
        with pytest.raises(AssertionError) as failed:
            one(write, f"{{seed: {seed}, steps: {steps}}}").run()
        return failed.value.story

    assert story(1) == story(1) != story(2)
