"""The code that a card or a space has beside its `do`."""

import pytest

import gamekit
from gamekit.testing import verify

FLEET = """
gamekit: 1
player: {combat: 0}
kinds:
  unit: {fields: {power: 1}, abilities: {scrap: me.combat += self.power}}
  ship: {kind: unit, state: {copying: card}, abilities: {scrap: "as_usual()\\nme.combat += 10"}}
cards:
  deck:
    rock:
    base: {kind: unit, power: 2}
    scout: {kind: ship, power: 3, count: 2}
    ram:
      kind: ship
      power: 4
      abilities: {ally: me.combat += 100, scrap: "as_usual()\\nas_usual()"}
    wreck: {kind: unit, abilities: {scrap: ""}}
zones:
  fleet: {holds: deck, seen_by: everyone}
turn: ask me to scrap, ally, give
actions:
  scrap: {choose: card in fleet, do: follow(card.scrap)}
  ally: {choose: card in fleet where card.ally, do: follow(card.ally)}
  give: {choose: card in fleet where card.scrap, do: "follow(card.scrap, p1)"}
"""


def combat_after(move, game=None):
    state = (game or gamekit.loads(FLEET)).start(seed=1)
    state.apply(move)
    return [each["state"]["combat"] for each in state.view(None)["players"]]


def mistakes(spec):
    with pytest.raises(gamekit.SpecError) as caught:
        gamekit.loads(spec)
    return [(each.code, each.message) for each in caught.value.diagnostics]


@pytest.mark.parametrize(
    ("card", "combat"), [("rock", 0), ("wreck", 0), ("base", 2), ("scout#2", 13), ("ram", 28)]
)
def test_a_card_runs_its_own_or_else_its_nearest_kinds(card, combat):
    assert combat_after(f"scrap {card}") == [combat, 0]


def test_the_name_alone_says_who_has_one():
    keys = [each.key for each in gamekit.loads(FLEET).start(seed=1).legal_actions()]
    assert [key for key in keys if key.startswith("ally")] == ["ally ram"]
    given = {key.removeprefix("give ") for key in keys if key.startswith("give")}
    assert given == {"base", "ram", "scout#1", "scout#2"}


def test_it_can_be_run_for_another_player():
    assert combat_after("give base") == [0, 2]


def test_a_variant_sets_one_and_leaves_the_rest(tmp_path):
    (tmp_path / "fleet.yaml").write_text(FLEET)
    variant = tmp_path / "variant.yaml"
    variant.write_text(
        "gamekit: 1\nextends: fleet.yaml\nset: {ram.abilities: {ally: me.combat -= 1}}"
    )
    game = gamekit.load(variant)
    assert combat_after("ally ram", game) == [-1, 0]
    assert combat_after("scrap ram", game) == [28, 0]
    assert combat_after("ally ram", gamekit.restore(game.start().save()).game) == [-1, 0]


def test_a_space_has_them_too():
    spec = """
gamekit: 1
player: {combat: 0}
spaces: {camp: {abilities: {leave: me.combat += 5}}, road: }
turn: ask me to leave
actions: {leave: {choose: here in spaces, do: follow(here.leave)}}
"""
    assert combat_after("leave camp", gamekit.loads(spec)) == [5, 0]


def test_one_that_follows_itself_ends_in_a_fault():
    game = gamekit.loads(FLEET.replace("me.combat += 100", "follow(self.ally)"))
    with pytest.raises(gamekit.RuleError, match="too-deep"):
        combat_after("ally ram", game)


def test_mistakes_in_one_are_found_at_load():
    assert mistakes(FLEET.replace("me.combat += 100", "me.combta += 100")) == [
        ("unknown-name", "a player has no `combta`")
    ]


def test_it_cannot_have_the_name_of_a_field():
    assert mistakes(FLEET.replace("{ally:", "{power: me.combat += 1, ally:")) == [
        ("duplicate-name", "each card already has something called `power`")
    ]


def test_one_that_asks_from_a_hidden_hand_is_warned_of():
    spec = FLEET.replace("seen_by: everyone", "each: player, seen_by: owner")
    spec = spec[: spec.index("turn:")] + "turn: |\n  for c in me.fleet: follow(c.ally)\n"
    game = gamekit.loads(spec.replace("me.combat += 100", "ask me to pass"))
    assert "telling-question" in [each.code for each in game.warnings]


def test_a_field_may_still_have_the_name():
    spec = """
gamekit: 1
player: {combat: 0}
kinds: {hero: {fields: {abilities: 0}}}
cards: {deck: {mage: {kind: hero, abilities: 3}}}
turn: ask me to learn
actions: {learn: me.combat += mage.abilities}
"""
    assert combat_after("learn", gamekit.loads(spec)) == [3, 0]


def test_verify_counts_what_a_card_does_without_being_followed(tmp_path):
    spec = FLEET.replace("power: 1}, ", "power: 1}, do: me.combat += 1, ") + "turn_limit: 40\n"
    (path := tmp_path / "fleet.yaml").write_text(spec)
    idle = " ".join(each.message for each in verify(path, games=3, seed=1).never_fired)
    assert "`ram`" not in idle and "`scout`" not in idle


def test_the_rule_sheet_names_a_cards_sort_and_what_is_true_of_it():
    spec = FLEET.replace("power: 1}", "power: 1, flies: false}")
    text = gamekit.loads(spec.replace("power: 4", "power: 4\n      flies: true")).rules_text()
    assert "Ram (ship, power 4, flies)" in text


def test_one_can_have_a_sentence():
    spec = FLEET + 'story: {ram.ally: "{self} call[s] the swarm for {me}"}\n'
    state = gamekit.loads(spec).start(seed=1)
    state.apply("ally ram")
    assert "Ram calls the swarm for you" in [str(each) for each in state.story(0)]


def test_a_misspelt_one_is_warned_of():
    game = gamekit.loads(FLEET.replace('{scrap: ""}', "{scarp: me.combat += 1}"))
    assert "the ability `scarp` is never used" in [each.message for each in game.warnings]
