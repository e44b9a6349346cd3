"""A save opens as the same game, or not at all."""

import json
import random
from pathlib import Path

import pytest

import gamekit
from gamekit.runtime import recorder, save_format
from tests.state.small_games import GAMES, SHIPPED, SMALL, everything, named, play, played, text


def edited(save, **changes):
    return json.dumps({k: v for k, v in json.loads(save).items() if k != "check"} | changes)


@pytest.fixture(scope="module")
def save():
    return played(named("free_parking").start(2, seed=1), random.Random(1), 30).save()


def goes_on_alike(state, restored, moves=15):
    assert everything(restored) == everything(state)
    ends = [played(each.copy(), random.Random(2), moves) for each in (state, restored)]
    assert ends[0].save() == ends[1].save()


@pytest.mark.parametrize("name", ["free_parking", "goofspiel", "picks in the middle of an effect"])
def test_a_game_goes_on_alike_from_any_decision(name):
    for state in play(named(name).start(seed=1), random.Random(1), 12):
        goes_on_alike(state, gamekit.restore(state.save()), 4)


@pytest.mark.slow
@pytest.mark.parametrize("manual_chance", [False, True])
@pytest.mark.parametrize("name", [*SHIPPED, *SMALL])
def test_every_spec_is_restored(name, manual_chance):
    state = named(name).start(seed=1, manual_chance=manual_chance)
    for moves in (0, 7, 90):
        played(state, random.Random(moves), moves)
        goes_on_alike(state, gamekit.restore(state.save()))


@pytest.mark.parametrize("name", GAMES)
def test_a_save_holds_the_merged_rules_and_no_layout(name):
    saved = json.loads(played(named(name).start(seed=1), random.Random(1), 9).save())
    unused = {"host", "names", "given", "max_steps", "max_events"}
    assert saved.keys() == save_format._SAVE.keys() - unused
    assert all(move.keys() == {"player", "action", "chance"} for move in saved["moves"])


def test_a_save_opens_after_its_files_are_gone(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("gamekit: 1\nextends: kuhn_poker\nname: Mine\n", encoding="utf-8")
    game = gamekit.load(path)
    assert path.name in [each.name for each in game.files]
    state = played(game.start(3, seed=1), random.Random(1), 2)
    path.unlink()
    assert str(tmp_path) not in state.save()
    goes_on_alike(state, gamekit.restore(state.save()))


def test_a_save_from_the_first_release_still_opens():
    """Never write this file anew: it stands for the saves that users hold."""
    state = gamekit.restore(Path(__file__).with_name("first_release.json").read_bytes())
    assert (state.game.name, state.decision_id, state.to_move) == ("Free Parking + Peek", "57.0", 0)
    assert state.view(0)["players"][0]["zones"]["hand"]["cards"] == [
        "feed_20",
        "feed_40",
        "feed_60",
        "point_20",
        "free_parking",
    ]


def test_chance_results_outrank_the_generator(save):
    state, other = gamekit.restore(save), gamekit.restore(edited(save, seed="99"))
    assert everything(other) == everything(state)
    assert everything(gamekit.restore(other.save())) == everything(state)
    while state.can_undo:
        state.undo()
        other.undo()
        assert other.view(0) == state.view(0)


def test_restoring_plays_each_move_once_and_undoing_traces_none(save, monkeypatch):
    calls, play_one = [], recorder.Recorder.play
    monkeypatch.setattr(recorder.Recorder, "play", lambda *a: (calls.append(1), play_one(*a)))
    state = gamekit.restore(save)
    state.view(0)
    state.undo()
    assert len(calls) == 30


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
        lambda text: bytearray(text.encode()),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text) | {"host": {"seats": [1]}}, ensure_ascii=False),
        lambda text: f"\n {text} \n\x1a",
    ],
)
def test_a_save_may_be_laid_out_anew(save, rewrite):
    assert gamekit.restore(rewrite(save)).save() == save


def test_a_save_that_is_cut_anywhere_says_so(save):
    for length in [*range(1, 40), *range(len(save) - 300, len(save))]:
        with pytest.raises(gamekit.SaveError, match="cut short"):
            gamekit.restore(save[:length])


def test_no_changed_character_gives_another_game(save):
    luck = random.Random(1)
    for _ in range(400):
        place = luck.randrange(len(save))
        other = luck.choice([each for each in '019az"{[,' if each != save[place]])
        with pytest.raises(gamekit.SaveError):
            gamekit.restore(save[:place] + other + save[place + 1 :])


def test_a_lost_move_is_noticed(save):
    saved = json.loads(save)
    with pytest.raises(gamekit.SaveError, match="changed since it was written"):
        gamekit.restore(json.dumps(saved | {"moves": saved["moves"][:-1]}))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "is empty"),
        ("gamekit: 1", "not a gamekit save"),
        ("[1]", "not a gamekit save"),
        ('{"gamekit_save": 2, "unheard_of": 1}', "format 2, from a newer gamekit"),
        ('{"gamekit_save": true}', "`gamekit_save` must be a version number"),
        ('{"gamekit_save": 1}', "`rules` is missing"),
        ('{"gamekit_save": 1, "gamekit_save": 1}', "given twice"),
        ('{"a": 1,,}', "not JSON at line 1, column 9"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param('{"players": ' + "9" * 9000 + "}", "too long", id="long number"),
        (b"\x80\x04pickle", "byte 1 is not text"),
        (None, "not NoneType"),
        (Path("game.json"), "the text that"),
    ],
)
def test_what_is_not_a_save(given, message):
    with pytest.raises(gamekit.SaveError, match=message):
        gamekit.restore(given)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": "2"}, "`players` must be a whole number"),
        ({"players": 9}, "the setup does not fit the saved rules: .* 2 to 4 players"),
        ({"seed": 1}, "`seed` must be"),
        ({"seed": "9" * 20}, "`seed` must be"),
        ({"manual_chance": 0}, "`manual_chance` must be"),
        ({"options": {"target_points": [1]}}, "`options` must be"),
        ({"options": {"nonsense": 1}}, "rules in this save cannot be used"),
        ({"rules": "gamekit: 1\nextends: ../secret.yaml"}, "only shipped specs"),
        ({"setup": ["nonsense"]}, "`nonsense` cannot be rolled or drawn"),
        ({"moves": [3]}, "entry of move 1 must be an object"),
        ({"moves": [{"player": 0}]}, "`action` of move 1 is missing"),
        ({"moves": [{"player": 7, "action": "draw"}]}, "move 1 does not fit .* no 7"),
        ({"moves": [{"player": None, "action": "fly"}]}, "move 1 does not fit .* `fly`"),
        ({"colour": "red"}, "`colour` is not part of a save"),
    ],
)
def test_a_wrong_value_is_named(save, changes, message):
    with pytest.raises(gamekit.SaveError, match=message):
        gamekit.restore(edited(save, **changes))


def test_the_size_limit_holds_both_ways(save, monkeypatch):
    monkeypatch.setattr(save_format, "MOST_CHARACTERS", len(save))
    state = gamekit.restore(save)
    with pytest.raises(gamekit.SaveError, match="too large"):
        gamekit.restore(save + " ")
    with pytest.raises(gamekit.SaveError, match="too long to save"):
        played(state, random.Random(1), 1).save()


COUNTING = """
    options: {most: {default: 3}}
    table: {total: 0}
    turn: ask me to add, draw
    actions:
      add: {choose: n in 1 to most, do: table.total += n}
      draw: move 1 card from stock to up
    """


def test_other_rules_name_the_first_move_that_does_not_fit():
    state = gamekit.loads(text(COUNTING)).start(seed=1)
    for move in ("add 2", "draw", "add 3", "add 3"):
        state.apply(move)

    def under(rules, **options):
        return gamekit.restore(state.save(), game=gamekit.loads(rules, options=options))

    assert under(text(COUNTING), most=5).view(0) == state.view(0)
    with pytest.raises(gamekit.SaveError, match="move 3 does not fit these rules") as caught:
        under(text(COUNTING), most=2)
    assert (caught.value.move, caught.value.state.view(0)["table"]["state"]) == (3, {"total": 2})
    for old, new, move in [
        ("move 1 card", "move 2 cards", 2),
        ("move 1 card", "move 0 cards", 2),
        ("total: 0", "total: {min: 0, max: 7}", 4),
        ("move 2 cards", "move 3 cards", 0),
    ]:
        with pytest.raises(gamekit.SaveError) as caught:
            under(text(COUNTING).replace(old, new))
        assert caught.value.move == move


@pytest.mark.parametrize("phase", ["setup", "turn"])
@pytest.mark.parametrize("manual_chance", [False, True])
def test_a_fault_can_be_reproduced(phase, manual_chance):
    game = gamekit.loads(
        "gamekit: 1\nname: Faulty\nplayers: 2\ntable: {n: 0}\n"
        + ("turn: ask me to pass\n" if phase == "setup" else "")
        + f"{phase}: |\n  repeat 50: table.n = 6 / (roll_die(20) - 1)\n  ask players to pass\n"
    )
    with pytest.raises(gamekit.RuleError) as first:
        for seed in range(50):
            played(game.start(seed=seed, manual_chance=manual_chance), random.Random(1), 999)
    with pytest.raises(gamekit.RuleError) as again:
        gamekit.restore(json.dumps(first.value.reproduction))
    assert again.value.diagnostic.message == first.value.diagnostic.message == "this divides by 0"


def test_a_fault_leaves_the_state_as_it_was_and_a_world_gives_nothing_away():
    game = gamekit.loads(text(COUNTING).replace("total: 0", "total: {min: 0, max: 3}"))
    state = game.start(seed=123456789)
    state.apply("add 2")
    before = everything(state)
    for each in (state.determinize(0, seed=1), state):
        with pytest.raises(gamekit.RuleError, match="must stay from 0 to 3") as caught:
            each.apply("add 2")
        assert ("123456789" in json.dumps(caught.value.reproduction)) == (each is state)
    assert everything(state) == before
