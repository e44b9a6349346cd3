"""What a host gives and asks for in its own words: mappings, positions, formulas, typed moves."""

import enum
import json
import pickle
import random
from types import MappingProxyType

import pytest
import yaml

import gamekit
from gamekit import bots, spec
from tests.state.small_games import everything, named, played, small, text
from tests.state.test_hosting import ROUND


class Sight(str, enum.Enum):  # noqa: UP042  (the sort whose `str` is not its value)
    OWNER = "owner"


def refusal(call, *arguments, **keywords):
    with pytest.raises(gamekit.GamekitError) as caught:
        call(*arguments, **keywords)
    return caught.value


@pytest.mark.parametrize("name", ["kuhn_poker", "ludo"])
def test_a_mapping_is_the_same_game_as_its_text(name):
    game = gamekit.loads(spec.plain(spec.read_file(name).tree))
    states = (played(each.start(seed=1), random.Random(1), 20) for each in (game, named(name)))
    assert next(states).save() == next(states).save()


def test_a_mapping_may_hold_what_programs_use():
    rules = yaml.safe_load(text(ROUND)) | {"name": "no: #1", "types": {"mood": ("on", "off")}}
    rules["zones"]["hand"]["seen_by"] = Sight.OWNER
    described = gamekit.loads(MappingProxyType(rules)).describe()
    assert (described["name"], list(described["types"]["mood"])) == ("no: #1", ["on", "off"])
    assert described["zones"]["hand"]["seen_by"] == "owner"


def test_a_faulty_mapping_is_told_where():
    circle, wide = {}, [0]
    circle["rules"] = circle
    for _ in range(25):
        wide = [wide, wide]
    for rules, code, words in [
        ({"turn": "let a = 1\nfly(a)"}, "unknown-name", "fly(a)"),
        ({"table": {"a": {1, 2}}}, "wrong-type", "`table.a` has a value"),
        ({"table": {"a": 10**5000}}, "wrong-type", "`table.a` has a value"),
        ({"table": {("a",): 1}}, "wrong-type", "`table` has a key"),
        (circle, "too-deep", "`rules.rules.rules`"),
        ({"types": wide}, "too-large", "more than a spec can"),
        ({"extends": "./game.yaml"}, "file-not-allowed", "only shipped specs"),
    ]:
        error = refusal(gamekit.loads, {"gamekit": 1} | rules)
        assert error.code == code and words in str(error)


GIVEN = """
    table.total = 2
    move 2 cards from p0.hand to up
    """


def test_a_game_starts_from_a_given_position():
    game = small(ROUND)
    state = game.start(seed=1, given=GIVEN)
    assert [each.key for each in state.match("add")] == ["add 1"]
    assert state.view(None)["table"]["zones"]["up"]["count"] == 2
    assert game.start(seed=1).view(0)["table"]["state"]["total"] == 0
    assert game.start(given=GIVEN).game is state.game
    state.apply(bots.decide(bots.create("search:20", state.game, player=0, seed=1), state, 0))
    save = state.save()
    for twin in (
        gamekit.restore(save),
        gamekit.restore(save, game=game),
        pickle.loads(pickle.dumps(state)),
    ):
        assert everything(twin) == everything(state)
    state.undo()
    assert state.evaluate("table.total") == 2
    assert state.game.start(given="").evaluate("table.total") == 0


def test_a_faulty_position_names_its_line():
    game = small(ROUND)
    error = refusal(game.start, given="table.total = 1\ntable.totl = 2")
    assert "<given>:2:6" in str(error) and "`total`" in str(error)
    assert refusal(game.start, given={"total": 1}).code == "wrong-type"
    save = game.start(given=GIVEN).save()
    assert refusal(gamekit.restore, save, game=named("pig")).code == "misfit"
    assert "given" not in json.loads(game.start().save())


def test_a_formula_reads_the_truth_and_changes_nothing():
    state = small(ROUND).start(seed=1)
    for move in ("add 1", "draw", "rest", "rest"):
        state.apply(move)
    before = everything(state)
    assert state.evaluate("me") == 1
    assert state.evaluate("p2.hand") == state.view(2)["players"][2]["zones"]["hand"]["cards"]
    assert state.evaluate("can(me, add) and count(me.hand) == 3") is True
    world = state.determinize(0, seed=1)
    assert world.evaluate("p2.hand") == world.view(2)["players"][2]["zones"]["hand"]["cards"]
    assert everything(state) == before


def test_a_formula_may_read_what_the_game_does_not_count():
    state = played(small(ROUND).start(seed=1), random.Random(1), 7)
    assert state.evaluate("round_number") == 3
    assert "past" in str(refusal(state.determinize(0).evaluate, "round_number"))


@pytest.mark.parametrize(
    ("formula", "code"),
    [("roll_die(6)", "not-allowed"), ("totl", "unknown-name"), (7, "wrong-type")],
)
def test_a_formula_may_only_look(formula, code):
    assert refusal(small(ROUND).start().evaluate, formula).code == code


def test_a_formula_that_goes_wrong_is_a_fault_at_its_place():
    error = refusal(small(ROUND).start().evaluate, "1 / table.total")
    assert isinstance(error, gamekit.RuleError) and "<formula>:1" in str(error)


FEEDING = """
gamekit: 1
cards:
  deck: {feed_20: {}, feed_30: {}, feed_130: {}, tow: {name: Tow Truck}}
display: {symbols: {tow: T♠}}
zones: {hand: {holds: deck, seen_by: everyone}}
turn: ask me to play, drop, pass
actions:
  play: {choose: card in hand}
  drop: {choose: card in hand where card != feed_30}
"""


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("feed 30", ["play feed_30"]),
        ("  FEED   20!", ["play feed_20", "drop feed_20"]),
        ("20 drop", ["drop feed_20"]),
        ("play feed_130", ["play feed_130"]),
        ("play truck", ["play tow"]),
        ("ts", ["play tow", "drop tow"]),
        ("pass", ["pass"]),
        ("feed 3", []),
        ("", []),
        ("feed " * 10_000, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_typed_words_give_the_moves_that_they_may_mean(typed, keys):
    assert [each.key for each in gamekit.loads(FEEDING).start().match(typed)] == keys


def test_typed_words_match_only_the_players_own_moves():
    state = named("hearts").start(seed=1)
    own = state.legal_actions()[0]
    assert state.match(str(own), state.to_move) == [own]
    assert state.match(str(own), (state.to_move + 1) % 4) == []


def test_a_move_in_steps_can_be_typed_whole():
    bet = {"choose": "n in 1 to 5000", "in_steps": True, "do": "table.pot = n"}
    rules = {"table": {"pot": 0}, "turn": "ask me to bet, pass", "actions": {"bet": bet}}
    state = gamekit.loads({"gamekit": 1, "players": 2} | rules).start()
    assert [each.key for each in state.match("Bet $1,250")] == ["bet 1250"]
    assert state.match("bet 9000") == state.match("bet 1250", 1) == state.match("1250") == []
    state.apply(*state.match("bet"))
    assert state.match("back") == []
    state.apply(*state.match("1250"))
    assert (state.to_move, state.evaluate("table.pot")) == (1, 1250)
