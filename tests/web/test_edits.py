"""Which tables follow the served spec, and what is said when an edit does not fit one."""

import pytest

import gamekit
from tests.web.harness import HERE, RACE, serving
from tests.web.test_reloading import edit, has_new_rules


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("default: 50", "default: 1", "the game would be over by then"),
        ("walk, run", "walk", "They could choose from “Walk”."),
        ("ask me to walk, run", "|\n  ask me to walk, run\n  ask me to walk", "for Red to move"),
        ("go(2)", "go(2 / me.steps)", "runs into a fault"),
        ("go(2)", "go(roll_die(6))", "other dice"),
    ],
)
def test_each_way_of_not_fitting_has_its_reason(studio, spec, old, new, reason):
    host = studio.join(studio.table("@served", [HERE, HERE]))
    host.move("walk"), host.move("run")
    edit(spec, old, new)
    host.until(has_new_rules)
    text = host.say("replay", epoch=0)["text"]
    assert text.startswith("In turn 2, Blue's move “Run”") and reason in text


def test_a_default_given_as_text_is_not_pinned(studio, spec):
    host = studio.join(studio.table("@served", [HERE, HERE], options={"goal": "050"}))
    edit(spec, "default: 50", "default: 70")
    host.until(has_new_rules)
    assert host.rewrite("restart")["game"]["options"]["goal"]["value"] == 70


def test_a_save_opened_while_its_spec_was_broken_follows_it_once_mended(tmp_path, spec):
    save = gamekit.load(spec, options={"goal": 9}).start().save()
    edit(spec, "walk, run", "walk, rnu")
    with serving(tmp_path / "tables", spec) as site:
        host = site.join(site.call("POST", "saves", content=save).json()["token"])
        spec.write_text(RACE.replace("go(2)", "go(3)"), encoding="utf-8")
        host.until(has_new_rules)
        frame = host.rewrite("replay")
        assert not has_new_rules(frame) and frame["game"]["options"]["goal"]["value"] == 9
