"""Small whole games, on both engines."""

import pytest

import gamekit
from tests.lang.running import native, stepped


def played(text):
    game = gamekit.loads("gamekit: 1\n" + text)
    result, state = stepped(game, 2, seed=1)
    assert isinstance(result, list), str(result)
    assert native(game, 2, seed=1) == result
    return state


def test_a_limit_on_rounds_gives_everyone_as_many_turns():
    state = played("""
player: {points: 0}
turn: me.points += 1
score: me.points
ends: {time_up: {when: round_number > 3}}
""")
    assert (state.turn, state.scores, state.winners) == (6, [3, 3], [0, 1])


def test_calls_that_end_turn_has_left_do_not_count_as_deep():
    state = played("""
rules:
  dive(n): |
    if n == 0: end turn
    dive(n - 1)
  climb(n): |
    if n == 0: return 0
    return climb(n - 1) + 1
turn: say "{me}"
turn_end: dive(70)
ends: {over: {when: turn_number == 2 and climb(70) == 70}}
""")
    assert (state.end_reason, state.turn) == ("over", 2)


def test_an_option_may_leave_no_spaces_and_no_cards():
    state = played("""
options: {size: 0}
spaces: {ring: {numbered: size}}
cards: {deck: {ticket: {numbered: size}}}
turn: ask me to pass
ends: {bare: {when: count(spaces) + count(cards) == 0}}
""")
    assert state.end_reason == "bare"


def test_kinds_of_kinds_are_bounded():
    chain = "".join(f"  s{n + 1}: {{kind: s{n}, fields: {{}}}}\n" for n in range(11))
    with pytest.raises(gamekit.SpecError, match="more than 10 deep"):
        played("turn: follow(s11)\nspaces:\n  s0: {fields: {}}\n" + chain)


@pytest.mark.parametrize("source", ["one", "same(one)", "stock where z in one"])
def test_done_is_asked_for_though_all_that_could_be_picked_has_been(source):
    state = gamekit.loads(f"""
gamekit: 1
cards: {{deck: {{ant: , bee: }}}}
zones: {{stock: {{holds: deck, seen_by: nobody}}}}
rules: {{same(cards): cards}}
turn: |
  let one = choose 1 y in stock
  choose 1 to 2 z in {source}
""").start()
    state.apply("choose ant")
    state.apply("choose ant")
    assert [action.key for action in state.legal_actions()] == ["done"]
