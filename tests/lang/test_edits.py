"""Naming an expression, adding a comment and reordering declarations leave a game as it was."""

import random

import pytest

import gamekit
from gamekit.compiler import check_document
from gamekit.spec import read_text
from tests.lang.edits.changes import changed, comments, into_lets, into_rules, reorderings
from tests.lang.generating import program
from tests.lang.transcripts import bots, first_difference
from tests.rules.shipped import SHIPPED, loaded

EDITS = [into_rules, into_lets, comments, reorderings]
MOST_DECISIONS = 150
GAMES = [*(name for name, spec in SHIPPED.items() if not spec.extends), "auctions", "jump_in"]
QUICK_GAMES = ["crazy_eights", "kuhn_poker", "liars_dice"]


def played(game, players, seed):
    """All that the players meet in one game."""
    seen, luck, state = {"menus": []}, bots(players, seed), None
    try:
        state = game.start(players, seed=seed)
        while not state.is_over and len(seen["menus"]) < MOST_DECISIONS:
            player, actions = state.to_move, state.legal_actions()
            seen["menus"].append((state.waiting_for, [action.key for action in actions]))
            state.apply(actions[luck[player].below(len(actions))])
        seen["views"] = [state.view(viewer) for viewer in (*range(players), None)]
    except gamekit.RuleError as error:
        seen["fault"] = error.diagnostic.code
    for viewer in (*range(players), None) if state else ():
        seen[f"log of {viewer}"] = [event.to_json() for event in state.log(viewer)]
    return seen


def warnings(found, kept_secrets):
    return sorted((w.code, w.message) for w in found if (w.code == "kept-secret") == kept_secrets)


def observed(game, seed):
    return {
        "warnings": warnings(game.warnings, kept_secrets=False),
        "kept secrets": warnings(game.warnings, kept_secrets=True),
        **{n: played(game, n, seed) for n in {game.players[0], game.players[-1]}},
    }


def difference(game, changes, expected, seed):
    try:
        found = observed(gamekit.loads(changed(game, changes)), seed)
    except gamekit.SpecError as error:
        return str(error)
    others = [each for each in changes if not each.may_keep_a_secret]
    if others != changes:
        checked = check_document(read_text(changed(game, others)), {})
        found["kept secrets"] = warnings(checked.warnings, kept_secrets=True)
    for n in game.players if any(each.may_overflow for each in changes) else ():
        if n in found and found[n].get("fault") == "overflow" != expected[n].get("fault"):
            menus = found[n]["menus"]
            found[n] = expected[n] if menus == expected[n]["menus"][: len(menus)] else found[n]
    return first_difference(expected, found)


def check_edits(game, seed, edits=EDITS):
    """Many changes are made at once, and halved until few are left if they make a difference."""
    expected = observed(game, seed)
    for edit in edits:
        changes = list(edit(game, random.Random(seed)))
        assert changes
        if not (wrong := difference(game, changes, expected, seed)):
            continue
        halves = [changes[::2], changes[1::2]]
        while halves and len(changes) > 1:
            if fewer_wrong := difference(game, half := halves.pop(), expected, seed):
                changes, wrong, halves = half, fewer_wrong, [half[::2], half[1::2]]
        raise AssertionError(f"{[each.about for each in changes]}: {wrong}")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize("seed", [0, *map(slow, (3, *range(100, 106)))])
def test_edits_leave_a_generated_program_as_it_was(seed):
    check_edits(gamekit.loads(program(random.Random(seed))), seed)


@pytest.mark.parametrize("name", [n if n in QUICK_GAMES else slow(n) for n in GAMES])
def test_edits_leave_a_shipped_game_as_it_was(name):
    check_edits(loaded(name), seed=1)


@pytest.mark.parametrize("line", ['choose n in 1 to 2 saying "For {friend}?"', "pick_for(friend)"])
def test_a_question_that_names_luck_shows_it_from_within_a_rule_too(line):
    game = gamekit.loads(f"""
gamekit: 1
players: 4
player: {{cash: 0, vote: {{min: 0, max: 3, seen_by: owner}}}}
rules:
  pick_for(player friend): choose n in 1 to 2 saying "For {{friend}}?"
  spare: pick_for(me)
turn: |
  let places = random(1 to 3)
  let friend = left_of(me, places)
  me.vote = {line}
  me.cash += places
""")
    assert warnings(game.warnings, kept_secrets=True) == []
