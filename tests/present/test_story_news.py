"""What a sentence does not stand for, and whose passes are told."""

import gamekit

GAME = """
gamekit: 1
players: 3
player: {shielded: false}
cards: {deck: {sword: , rose: , key: }}
zones:
  box: {holds: deck, ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
setup: move 1 card from box to each hand
"""


def told(more, *moves, reader=0):
    state = gamekit.loads(GAME + more).start(seed=1)
    before = len(state.story(reader))
    for move in moves:
        state.apply(move)
    return [str(each) for each in state.story(reader, before) if "turn" not in str(each)]


def after(code, sentence="{me} act[s]", reader=0):
    action = gamekit.spec.dump({"actions": {"act": code}, "story": {"act": sentence}})
    return told("turn: ask me to act\n" + action, "act", reader=reader)


def test_passes_are_told_unless_players_are_asked_for_cards_that_they_may_lack():
    asking = "turn: 'for p in opponents: ask p to bid, pass'\nactions: {bid: {when: %s}}"
    assert told(asking % "true", "pass", "pass") == ["Blue passes", "Green passes"]
    assert told(asking % "key in me.hand", "pass", "pass") == []


def test_a_swap_names_what_the_reader_gets():
    assert after("swap(me.hand, p1.hand)")[-1].endswith("you get Rose")
    assert after("swap(me.hand, p1.hand)", reader=2) == ["Red acts"]


def test_a_say_that_tells_an_outcome_is_told():
    assert after('say "Always"\nif rose in p1.hand: say "A hit"') == ["You act", "A hit"]


def test_a_card_that_another_gives_up_is_told_unless_the_sentence_names_it():
    discard = "move rose from p1.hand to box"
    assert after(discard, reader=2) == ["Red acts", "Rose goes from Blue's hand to the box"]
    assert after(discard, "{me} take[s] the {rose}", reader=2) == ["Red takes the Rose"]


def test_a_flag_reads_as_a_condition():
    flip = "turn: ask me to act\nactions: {act: p0.shielded = not p0.shielded}"
    assert told(flip, "act", "act")[1::2] == ["You are now shielded", "You are no longer shielded"]
