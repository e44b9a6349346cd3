"""What each link is sent, read from the traffic."""

import json
import random

import pytest

import gamekit
from gamekit.runtime.interface import scenes_of
from tests.web.harness import BOT, HERE, LINK, hands, serving

FRAME = {
    *("type", "game", "decision", "epoch", "notice", "yours", "has_secrets", "handover", "seats"),
    *("view", "actions", "automatic", "is_stuck", "is_undone"),
    *("looks", "rules", "scene", "story", "new_story", "fresh", "why"),
    *("steps_taken", "can_cancel"),
}


def seated(site, game, players, **more):
    token = site.table(game, [LINK] * players, **more)
    host = site.join(token)
    links = host.frame["host"]
    return token, host, [site.join(each) for each in links["links"]], site.join(links["spectators"])


def shown(frame):
    """All but what the scene takes from the latest events, which are checked as the story."""
    drawn = json.dumps(frame["scene"])
    scene = json.loads(drawn, object_hook=lambda part: part | {"roll": None, "last": None})
    return frame["view"], scene, [each["key"] for each in frame["actions"]]


def due(state, viewer):
    view, actions = state.view(viewer), [] if viewer is None else state.legal_actions(viewer)
    brief = {
        key: view[key] for key in ("player", "turn", "active_player", "waiting_for", "is_over")
    }
    keys = [{"key": each.key} for each in actions]
    return shown({"view": brief, "scene": scenes_of(state).scene(view, actions), "actions": keys})


@pytest.mark.parametrize(
    ("name", "players"), [("free_parking", 3), ("hearts", 4), ("goofspiel", 2)]
)
def test_each_socket_is_sent_its_own_view_and_nothing_more(site, name, players):
    token, host, people, spectator = seated(site, name, players)
    twin, chooser = gamekit.load(name).start(players, seed=1), random.Random(0)
    positions = [twin.copy()]
    for _ in range(24):
        player = twin.waiting_for[-1]
        action = chooser.choice(twin.legal_actions(player))
        people[player].until(lambda frame, p=player: shown(frame) == due(twin, p))
        people[player].move(action.key)
        twin.apply(action, player=player)
        positions.append(twin.copy())
    host.say("seat", player=0, kind="link")
    secrets = [token, site.key, *host.frame["host"]["links"], '"seed"', '"gamekit_save"']

    for viewer, person in [*enumerate(people), (None, spectator), (None, host)]:
        person.until(lambda _, p=person, v=viewer: len(p.story) == len(twin.story(v)))
        assert person.story == list(map(str, twin.story(viewer)))
        allowed = [due(each, viewer) for each in positions]
        assert all(shown(frame) in allowed for frame in person.frames)
        for message in map(json.loads, person.traffic):
            if message["type"] != "frame":
                assert message == {"type": "done"}
                continue
            assert message.keys() - FRAME == ({"host"} if person is host else {"rematch"})
            assert message.get("game") in (None, twin.game.describe())
        seen = json.dumps(
            [
                [each.view(viewer) for each in positions],
                [event.to_json() for event in twin.log(viewer)],
            ]
        )
        unseen = [card for card in twin.game.describe()["cards"] if card not in seen]
        sent = map(json.loads, person.traffic)
        drawn = json.dumps([[each.get("scene"), each.get("story")] for each in sent])
        assert not [card for card in unseen if card in drawn]
        if person is not host:
            assert not [secret for secret in secrets if secret in "".join(person.traffic)]


def test_a_rivals_cards_are_named_nowhere_in_the_traffic(site):
    _, host, people, spectator = seated(site, "hearts", 4)
    dealt = [hands(each.frame)[n] for n, each in enumerate(people)]
    assert list(map(len, dealt)) == [13] * 4
    for person, own in [*zip(people, dealt, strict=True), (spectator, []), (host, [])]:
        # The description lists the whole deck, and is the same for everyone.
        heard = json.dumps(
            [
                json.loads(each) | dict.fromkeys(("game", "looks", "rules"))
                for each in person.traffic
            ]
        )
        assert {card for hand in dealt for card in hand if card in heard} == set(own)


def test_a_forced_pass_reaches_the_others_exactly_as_a_chosen_one(tmp_path):
    rules = """\
gamekit: 1
name: Bluff
players: 2
cards: {deck: {shield: , dud: }}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
setup: move 1 card from stock to left_of(first(players)).hand
turn: |
  ask me to strike
  ask left_of(me) to block, pass
actions:
  strike:
  block: {when: shield in me.hand}
"""
    (tmp_path / "bluff.yaml").write_text(rules, encoding="utf-8")
    game, heard = gamekit.loads(rules), {}
    with serving(tmp_path / "tables", tmp_path / "bluff.yaml") as site:
        saves = {str(each.view(1)): each.save() for each in (game.start(seed=n) for n in range(12))}
        for save in saves.values():
            host = site.join(site.call("POST", "saves", content=save).json()["token"])
            for player in (0, 1):
                host.say("seat", player=player, kind="link")
            links = host.until(lambda frame: all(frame["host"]["links"]))["host"]["links"]
            defender, attacker = site.join(links[1]), site.join(links[0])
            attacker.move("strike")
            is_forced = defender.until(lambda frame: frame["actions"])["automatic"]
            defender.move("pass")
            attacker.until(lambda frame: frame["view"]["turn"] == 2)
            heard[is_forced] = attacker.traffic
    assert heard[True] == heard[False]


def test_a_shared_screen_is_sent_a_hand_only_when_its_owner_asks(site):
    screen = site.join(site.table("kuhn_poker", [HERE, HERE]))
    for player in (0, 1):
        frame = screen.until(lambda frame, player=player: frame["handover"] == player)
        assert frame["view"]["player"] is None and not frame["actions"]
        assert hands(frame) == [[], []]
        screen.say("look", player=player)
        held = hands(screen.until(lambda f: f["actions"]))
        assert held[player] and not held[1 - player]
        screen.move("pass")


def test_a_shared_screen_is_handed_on_within_a_simultaneous_choice(site):
    screen = site.join(site.table("goofspiel", [HERE, HERE]))
    screen.say("look", player=0)
    screen.until(lambda frame: frame["actions"])
    assert screen.say("move", **screen.move_message()) == {"type": "done"}
    frame = screen.until(lambda frame: frame["view"]["waiting_for"] == [1])
    assert (frame["view"]["player"], frame["handover"], frame["actions"]) == (None, 1, [])
    screen.say("look", player=1)
    assert screen.until(lambda frame: frame["actions"])["view"]["player"] == 1
    screen.say("look", player=0)
    assert not screen.until(lambda frame: frame["view"]["player"] == 0)["actions"]


def test_why_a_card_cannot_be_played_is_told_only_to_the_one_who_asks(site):
    _, _, (first, second), spectator = seated(site, "kuhn_poker", 2)
    assert second.say("why", player=1, card="joker")["text"] == "There is no such card."
    assert second.say("why", player=1, card="card_1") == {"type": "done"}
    assert "not your turn" in second.until(lambda frame: frame["why"])["why"]["text"]
    decision = first.move()["decision"]
    for person in (first, second, spectator):
        assert person.until(lambda frame: frame["decision"] == decision)["why"] is None
    assert "not your turn" not in "".join(first.traffic + spectator.traffic)


def test_a_game_without_secrets_needs_no_handover(site):
    screen = site.join(site.table("tic_tac_toe", [HERE, HERE]))
    assert [screen.move()["view"]["player"] for _ in range(3)] == [1, 0, 1]


def test_only_the_host_can_do_what_reveals_secrets(site):
    token, host, people, spectator = seated(site, "kuhn_poker", 2)
    people[0].move()
    before, links = site.save(token), host.frame["host"]
    for person, link in [(people[0], links["links"][0]), (spectator, links["spectators"])]:
        for kind in ("undo", "replay", "restart", "seat", "pace"):
            reply = person.say(kind, epoch=0, player=1, kind="here")
            assert reply["text"] == "Only the host can do that."
        for kind in ("look", "rename", "move", "why"):
            reply = person.say(kind, player=1, action="pass", decision=people[0].frame["decision"])
            assert reply["text"] == "That is not your seat."
        for call in ("GET table/save", "PUT table/save", "DELETE table", "GET lobby", "POST saves"):
            assert site.call(*call.split(), link, content=before).status_code == 403
        assert site.call("POST", "tables", link, json={}).status_code == 403
    assert host.say("look", player=1)["text"] == "That is not your seat."
    assert site.save(token) == before


def test_links_are_long_and_distinct_and_a_wrong_one_gets_nothing(site):
    token, host, *_ = seated(site, "hearts", 4)
    links = [token, site.key, host.frame["host"]["spectators"], *host.frame["host"]["links"]]
    assert len(set(links)) == 7 and min(map(len, links)) >= 32
    for wrong in ("", token[:-1], site.key):
        assert site.join(wrong).first["type"] == "goodbye"


def test_a_seat_that_changes_hands_loses_its_link(site):
    _, host, people, _ = seated(site, "kuhn_poker", 2)
    link = host.frame["host"]["links"][0]
    assert host.say("seat", player=0, **BOT) == {"type": "done"}
    assert people[0].reply()["type"] == site.join(link).first["type"] == "goodbye"
    assert people[1].until(lambda frame: frame["actions"])["seats"][0]["kind"] == "bot"
