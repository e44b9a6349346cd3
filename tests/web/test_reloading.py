"""Editing the spec that is being served."""

import pytest

from tests.spec.workbooks import write_workbook
from tests.web.harness import BOT, HERE, LINK, RACE, eventually, serving


def steps(frame):
    return [int(place["counters"][0]["text"]) for place in frame["scene"]["places"]]


def edit(spec, old, new):
    assert old in RACE
    spec.write_text(RACE.replace(old, new), encoding="utf-8")


def has_new_rules(frame):
    return frame["host"]["has_new_rules"]


def test_a_mistake_shows_while_the_game_goes_on_and_a_mended_spec_replays(studio, spec):
    host = studio.join(studio.table("@served", [HERE, LINK]))
    guest = studio.join(host.frame["host"]["links"][1])
    host.move("run")
    edit(spec, "me.steps +=", "me.stpes +=")
    (mistake,) = host.until(lambda frame: "stpes" in str(frame["host"]["mistakes"]))["host"][
        "mistakes"
    ]
    assert "race.yaml:13:7" in mistake and "13 |     me.stpes += far" in mistake
    assert host.say("replay", epoch=0)["type"] == "refused"
    assert steps(guest.move("walk")) == [2, 1]

    edit(spec, "go(2)", "go(5)")
    assert not host.until(has_new_rules)["host"]["mistakes"]
    assert steps(host.frame) == [2, 1]
    assert not has_new_rules(host.rewrite("replay"))
    assert steps(guest.until(lambda frame: frame["epoch"])) == [5, 1]
    assert not [text for text in guest.traffic if "race.yaml" in text]


def test_a_replay_that_does_not_fit_loses_nothing_until_the_host_agrees(studio, spec):
    host = studio.join(studio.table("@served", [HERE, HERE]))
    for action in ("walk", "walk", "run", "walk"):
        host.move(action)
    edit(spec, "run: go(2)", "run: {when: me.steps > 5, do: go(2)}")
    host.until(has_new_rules)
    assert host.say("replay", epoch=0)["misfit"] == 3
    assert steps(host.frame) == [3, 2]
    assert steps(host.rewrite("replay", stop_at=3)) == [1, 1]


def test_a_removed_option_does_not_stop_a_replay(studio, spec):
    host = studio.join(studio.table("@served", [HERE, HERE], options={"goal": 9}))
    edit(spec, "goal", "finish")
    host.until(has_new_rules)
    assert list(host.rewrite("replay")["game"]["options"]) == ["finish"]


@pytest.mark.parametrize("seat", [HERE, BOT])
def test_a_fault_in_play_can_be_mended_and_played_on_from(tmp_path, spec, seat):
    edit(spec, "+= far", "+= far / me.steps")
    with serving(tmp_path / "tables", spec) as site:
        host = site.join(site.table("@served", [seat, LINK]))
        if seat is HERE:
            assert "fault in the rules" in host.say("move", **host.move_message())["text"]
        assert "race.yaml:13" in host.until(lambda frame: frame["is_stuck"])["host"]["fault"]
        spec.write_text(RACE, encoding="utf-8")
        host.until(has_new_rules)
        assert not host.rewrite("replay")["is_stuck"]
        if seat is HERE:
            host.move()
        host.until(lambda frame: frame["view"]["turn"] == 2)


def test_the_files_that_a_spec_needs_are_watched_too(tmp_path, spec):
    variant = tmp_path / "variants" / "long.yaml"
    variant.parent.mkdir()
    variant.write_text("gamekit: 1\nextends: ../race.yaml\nname: Long\n", encoding="utf-8")
    with serving(tmp_path / "tables", variant) as site:
        host = site.join(site.table("@served", [HERE, HERE]))
        spec.unlink()
        host.until(lambda frame: frame["host"]["mistakes"])
        edit(spec, "default: 50", "default: 70")
        host.until(has_new_rules)
        assert host.rewrite("restart")["game"]["options"]["goal"]["value"] == 70


def test_a_spec_that_is_broken_from_the_start_is_served_once_mended(tmp_path, spec):
    edit(spec, "walk, run", "walk, rnu")
    with serving(tmp_path / "tables", spec) as site:
        assert "rnu" in site.call("POST", "choices", json={"game": "@served"}).json()["error"]
        spec.write_text(RACE, encoding="utf-8")
        eventually(lambda: site.call("GET", "lobby").json()["games"]["@served"]["title"] == "Race")
        site.table("@served", [HERE, HERE])


def test_edits_made_while_the_server_was_down_are_offered(tmp_path, spec):
    with serving(tmp_path / "tables", spec) as site:
        token = site.table("@served", [HERE, HERE])
        site.join(token).move("run")
    with serving(tmp_path / "tables", spec) as site:
        assert not has_new_rules(site.join(token).frame)
    edit(spec, "go(2)", "go(3)")
    with serving(tmp_path / "tables", "pig") as site:
        assert "not playing the spec" in site.join(token).say("replay", epoch=0)["text"]
    with serving(tmp_path / "tables", spec) as site:
        host = site.join(token)
        assert has_new_rules(host.frame) and steps(host.frame) == [2, 0]
        assert steps(host.rewrite("replay")) == [3, 0]


def test_a_variant_is_offered_its_games_house_rules_and_the_command_lines_choices(tmp_path, spec):
    spec.write_text("gamekit: 1\nextends: monopoly_junior\nname: Mine\n", encoding="utf-8")
    given = {"house_rules": ("jackpot",), "options": {"allowance": "7"}, "players": 3}
    with serving(tmp_path / "tables", spec, **given) as site:
        choices = site.call("POST", "choices", json={"game": "@served"}).json()
    assert "two_dice" in choices["house_rules"]
    assert not {"jackpot", "talk_back"} & choices["house_rules"].keys()
    assert (choices["values"]["allowance"], choices["preferred_players"]) == (7, 3)


def test_a_loaded_save_is_offered_a_replay_only_if_the_rules_differ(studio, spec):
    token = studio.table("@served", [HERE, HERE], options={"goal": 9})
    host = studio.join(token)
    host.move("run")
    save = studio.save(token)

    def opened():
        return studio.join(studio.call("POST", "saves", content=save).json()["token"])

    assert not has_new_rules(opened().frame)
    edit(spec, "go(2)", "go(3)")
    host.until(has_new_rules)
    frame = opened().rewrite("replay")
    assert steps(frame) == [3, 0] and frame["game"]["options"]["goal"]["value"] == 9


def test_saving_a_workbook_is_noticed(tmp_path, spec):
    book = write_workbook(tmp_path / "cards.xlsx", Cards=[["Name", "Qty"], ["Rex", 1]])
    spec.write_text(RACE + "cards: {deck: cards.xlsx}\n", encoding="utf-8")
    with serving(tmp_path / "tables", spec) as studio:
        host = studio.join(studio.table("@served", [HERE, HERE]))
        # As a spreadsheet leaves it in the middle of saving.
        book.write_bytes(b"PK")
        host.until(lambda frame: "cards.xlsx" in str(frame["host"]["mistakes"]))
        write_workbook(book, Cards=[["Name", "Qty"], ["Hamm", 2]])
        host.until(has_new_rules)
        assert list(host.rewrite("replay")["game"]["cards"]) == ["hamm"]
