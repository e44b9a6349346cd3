import doctest
import random
import re

import pytest

import gamekit
from gamekit.present.sentences import Grammar
from gamekit.testing import verify
from tests.docs.pages import ROOT, blocks
from tests.rules.shipped import SHIPPED, loaded

CARDS = """
cards: {deck: {ace: , two: , three: , four: }}
zones:
  stock: {holds: deck, ordered: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  heap: {each: player, seen_by: nobody}
  pile: {each: player, seen_by: everyone}
  won: {each: player, seen_by: everyone}
"""
CASH = "player: {cash: {start: 9, unit: $}}\n"


def played(text, *moves):
    state = gamekit.loads("gamekit: 1\nturn_limit: 1\n" + text).start(seed=1)
    for move in moves:
        state.apply(move)
    return state


def told(state, player):
    """Without the heading, and the end that the turn limit brings."""
    return [str(each) for each in state.story(player) if not each.events[:1] or _is_play(each)]


def _is_play(sentence):
    return sentence.events[0].kind not in ("turn", "end")


def lines(state, player):
    return [each for each in told(state, player) if not each.startswith("The game is over")]


def at_random(game, seed, most=10_000):
    state, luck = game.start(seed=seed), random.Random(seed)
    while not state.is_over and (most := most - 1) > 0:
        state.apply(luck.choice(state.legal_actions()))
        yield state


# --- Grammar


@pytest.mark.parametrize(
    ("sentence", "own", "other"),
    [
        ("{me} pay[s] {p1} and pass[es]", "You pay Blue and pass", "Red pays you and passes"),
        ("{p1} [is|are] paid by {me}", "Blue is paid by you", "You are paid by Red"),
        ("{me} empt[ies|y] {me}'s purse", "You empty your purse", "Red empties their purse"),
        ("{me}'s purse is {p1}'s prize", "Your purse is Blue's prize", "Red's purse is your prize"),
        ("{players} win[s]", "You and Blue win", "You and Red win"),
        ("{me} gets it", "Red gets it", "Red gets it"),
        ("{1} point[s], {2} more point[s]", "1 point, 2 more points", "1 point, 2 more points"),
        ("{me} pay[s] {1} and go[es]", "You pay 1 and go", "Red pays 1 and goes"),
        ('{if me == p0 then "{me} lead[s]" else "no"} [sic]', "You lead [sic]", "Red leads [sic]"),
    ],
)
def test_a_sentence_speaks_to_its_reader(sentence, own, other):
    state = played(f'turn: act()\nrules: {{act: say "x"}}\nstory:\n  act: |\n    {sentence}')
    assert (lines(state, 0), lines(state, 1)) == ([own], [other])


def test_names_are_never_read_as_grammar_or_as_slots():
    names = 'players: {min: 2, names: ["a[b]{0}", "[x|y]"]}\n'
    state = played(names + 'turn: act()\nrules: {act: say "x"}\nstory: {act: "{me} tap[s] {p1}"}')
    assert lines(state, None) == ["a[b]{0} taps [x|y]"]


# --- What a sentence stands for

PAY = CASH + "turn: pay(2)\nrules:\n  pay(amount): me.cash -= amount\n"
PAYS = 'story: {pay: "{me} pay[s] ${amount}"}\n'


def test_a_sentence_holds_the_events_that_it_stands_for():
    sentence = played(PAY + PAYS).story(1)[1]
    assert (sentence.template, sentence.values, sentence.turn) == ("{0} pays ${1}", ("Red", 2), 1)
    assert [(event.what, event.amount) for event in sentence.events] == [("cash", -2)]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", ["You lose $2 (pay)"]),
        ('story: {pay: "{me} settle[s] up"}', ["You settle up", "You lose $2 (pay)"]),
        ('story: {pay: ""}', ["You lose $2 (pay)"]),
        (PAYS + "layers: [{instead: {pay: as_usual(2 * amount)}}]", ["You pay $4"]),
        (PAYS + "layers: [{after: {pay: me.cash -= 2}}]", ["You pay $2", "You lose $2 (pay)"]),
        (PAYS + "layers: [{only_if: {pay: false}}]", []),
        ('story: {pay: "{me} pay[s] {amount / 0}"}', ["You lose $2 (pay)"]),
    ],
)
def test_no_change_of_money_goes_unsaid(more, expected):
    assert lines(played(PAY + more), 0) == expected


def test_a_rule_that_does_nothing_is_not_told():
    text = PAY.replace("pay(2)", "pay(0)") + PAYS
    assert lines(played(text), 0) == []


def test_what_follows_a_decision_is_no_part_of_the_sentence_before_it():
    text = """table: {n: 0}
turn: act()
rules:
  act: |
    table.n = 1
    ask me to pass
    table.n = 2
story: {act: Something stirs}"""
    assert lines(played(text, "pass"), 0) == ["Something stirs", "You pass", "The n is now 2"]


def test_a_card_has_its_own_sentence_or_its_kinds_or_its_decks():
    text = """kinds: {beast: }
cards: {deck: {cat: {kind: beast}, dog: {kind: beast}, rock: }}
turn: |
  for card in deck: follow(card)
story: {cat: Miaow, beast: "A {self} growls", deck: "Only a {self}"}"""
    assert lines(played(text), 0) == ["Miaow", "A Dog growls", "Only a Rock"]


def test_a_sentence_can_name_a_list():
    text = 'turn: act([1, 2])\nrules: {act(numbers): say "x"}\nstory: {act: "Just {numbers}"}'
    assert lines(played(text), 0) == ["Just 1 and 2"]


def test_a_sentence_never_swallows_what_only_its_reader_sees():
    text = CARDS + "turn: take()\nrules: {take: move 1 card from stock to me.hand}\n"
    state = played(text + 'story: {take: "{me} dig[s]"}')
    assert (lines(state, 0), lines(state, 1)) == (["You dig", "You draw Ace"], ["Red digs"])


def test_whoever_does_not_see_an_actions_choice_reads_the_default():
    text = """setup: move 1 card from stock to each hand
turn: ask me to discard
actions: {discard: {choose: card in me.hand, do: move card from me.hand to me.heap}}
story: {discard: "{me} bur[ies|y] {card}"}"""
    state = played(CARDS + text, "discard ace")
    assert (lines(state, 0)[1], lines(state, 1)[1:]) == ("You bury Ace", ["Red discards a card"])


DEALT = CARDS + "setup: move 2 cards from stock to each hand\n"
LAYING = """turn: ask me to lay
actions: {lay: {choose: card in me.hand, do: put(card)}}
rules:
  put(card card): move card from me.hand to me.%s
story: {%s}"""


@pytest.mark.parametrize(
    ("zone", "entry", "is_telling"),
    [
        ("pile", 'put: "{me} put[s] down {card}"', False),
        ("heap", 'put: "{me} put[s] down {card}"', True),
        ("heap", 'put: "{me} put[s] down one of {count(me.hand)}"', False),
        ("heap", 'lay: "{me} put[s] down {card}"', False),
        ("pile", 'lay: "{me} put[s] down one of {me.hand}"', True),
        ("pile", 'put: "{me} put[s] it down above {stock.top}"', True),
        ("pile", """put: '{me} put[s] down {if two in me.hand then "one" else "it"}'""", True),
    ],
)
def test_a_sentence_that_could_tell_a_secret_is_left_out(zone, entry, is_telling):
    state = played(DEALT + LAYING % (zone, entry), "lay ace")
    assert ("telling-story" in [each.code for each in state.game.warnings]) == is_telling
    assert any(" down " in each for each in lines(state, 0)) != is_telling


@pytest.mark.parametrize(("zone", "is_telling"), [("pile", False), ("heap", True)])
def test_a_cards_sentence_is_told_only_if_the_card_is_shown(zone, is_telling):
    turn = f"turn: |\n  let card = stock.top\n  move card from stock to me.{zone}\n  follow(card)"
    cards = CARDS.replace("ace: ,", "ace: {do: me.cash += 1},")
    state = played(f'{cards}{CASH}{turn}\nstory: {{ace: "{{me}} strike[s] gold"}}')
    assert ("telling-story" in [each.code for each in state.game.warnings]) == is_telling
    assert ("Red strikes gold" in lines(state, 1)) != is_telling


def test_verify_finds_a_secret_in_the_story_that_the_checker_missed(monkeypatch, tmp_path):
    monkeypatch.setattr("gamekit.check.passes.check_secrets", lambda game, report: game)
    entry = 'put: "{me} put[s] down {card}"'
    spec = tmp_path / "game.yaml"
    spec.write_text("gamekit: 1\nturn_limit: 2\n" + DEALT + LAYING % ("heap", entry))
    assert "gives a secret away: Red puts down" in str(verify(spec, games=2, seed=1))


PUTTING_BACK = """
setup: move 2 cards from stock to each hand
turn: ask me to put
actions: {put: {choose: 2 cards in me.hand, do: move cards from me.hand to stock}}
story: {put: "{me} put[s] back {cards}"}
"""


def test_a_sentence_names_a_set_only_to_those_who_see_it():
    state = played(CARDS + PUTTING_BACK, "put ace+two")
    assert "You put back Ace and Two" in lines(state, 0)
    for other in (1, None):
        assert not re.search("Ace|Two", " ".join(lines(state, other)))


def test_verify_finds_a_secret_in_the_sentence_of_a_move_in_steps(monkeypatch, tmp_path):
    spec = tmp_path / "game.yaml"
    spec.write_text(
        "gamekit: 1\nturn_limit: 2\n" + CARDS.replace("ordered", "shuffled") + PUTTING_BACK
    )
    assert verify(spec, games=2, seed=1).failure is None
    monkeypatch.setattr("gamekit.present.story._is_partly_hidden", lambda key: False)
    assert "gives a secret away: Red puts back" in str(verify(spec, games=2, seed=1))


@pytest.mark.parametrize("seen_by", ["everyone", "owner"])
@pytest.mark.parametrize(("zone", "is_telling"), [("pile", False), ("heap", True)])
def test_a_card_picked_by_its_place_is_named_only_if_it_is_shown(zone, is_telling, seen_by):
    state = played(
        CARDS
        + f"""  row: {{each: player, seen_by: nobody, spread: true}}
setup: move 2 cards from stock to each row
turn: ask me to put
actions:
  put: {{choose: card in me.row, do: move card from me.row to me.{zone}, seen_by: {seen_by}}}
story: {{put: "{{me}} put[s] down {{card}}"}}""",
        "put p0.row.1",
    )
    assert ("telling-story" in [each.code for each in state.game.warnings]) == is_telling
    assert ("You put down Ace" in lines(state, 0)) != is_telling


def test_a_card_that_the_sentence_names_is_not_shown_again():
    showing = "turn: ask me to show\nactions: {show: {choose: card in me.hand, do: reveal(card)}}\n"
    text = CARDS + "setup: move 1 card from stock to each hand\n" + showing
    named = played(text + 'story: {show: "{me} hold[s] up {card}"}', "show ace")
    assert lines(named, 1)[-1] == "Red holds up Ace"
    unnamed = played(text + 'story: {show: "{me} hold[s] one up"}', "show ace")
    assert "Ace" in lines(unnamed, 1)[-1]


def test_a_choice_is_told_though_a_roll_or_another_number_equals_it():
    turn = "turn: |\n  let n = p1 chooses n in 1 to 2\n  lose(n)\n  roll_die(1, p1)\n"
    rules = 'table: {men: 9}\nrules: {lose(n): table.men -= n}\nstory: {lose: "We lose {n}"}'
    assert lines(played(turn + rules, "choose 1"), 0) == [
        "Blue chooses 1",
        "We lose 1",
        "Blue rolls 1",
    ]


# --- Defaults


def test_a_deal_a_move_and_a_trick_are_one_line_each():
    text = """setup: move 2 cards from stock to each hand
turn: |
  for p in players: ask p to play
  for p in players: move all from p.pile to p1.won
actions: {play: {choose: card in me.hand, do: move card from me.hand to me.pile}}"""
    assert lines(played(CARDS + text, "play ace", "play three"), 0) == [
        "You and Blue are dealt 2 cards each; you get Ace and Two",
        "You play Ace",
        "Blue plays Three",
        "Blue takes Ace and Three",
    ]


def test_a_payment_is_one_line_with_its_reason():
    text = CASH + "turn: rent()\nrules:\n  rent: |\n    me.cash -= 3\n    p1.cash += 3"
    assert lines(played(text), 1) == ["Red pays you $3 (rent)"]


# --- Mistakes


@pytest.mark.parametrize(
    ("entry", "code", "words"),
    [
        ("payy: Hello", "unknown-name", "did you mean `pay`"),
        ('pay: "{amuont}"', "unknown-name", "`amuont`"),
        ('pay: "{amount"', "syntax", "no partner"),
        ('pay: "{roll_die(6)}"', "not-allowed", "only look"),
        ("default.rol: Hello", "unknown-name", "did you mean `default.roll`"),
        ('default.roll: "{who}"', "unknown-name", "`player`"),
    ],
)
def test_a_faulty_sentence_is_warned_of_and_left_out(entry, code, words):
    state = played(f"{PAY}story:\n  {entry}")
    ((warning,),) = [state.game.warnings]
    assert (warning.code, warning.span.line, words in str(warning)) == (code, 8, True)
    assert lines(state, 0) == ["You lose $2 (pay)"]


def test_a_variant_that_removes_a_thing_removes_its_sentence():
    game = gamekit.loads("gamekit: 1\nextends: monopoly_junior\nremove: [spaces.loose_change]")
    assert game.warnings == ()


# --- Whole games


@pytest.mark.parametrize("name", SHIPPED)
def test_the_story_of_a_shipped_game(name):
    game, so_far = loaded(name), []
    for state in at_random(game, seed=3, most=150):
        so_far += state.story(0, len(so_far))
    assert so_far == gamekit.restore(state.save(), game=game).story(0)
    assert not [str(each) for each in so_far if re.search(r"[][{}_]|none|  |^$", str(each))]
    in_sentences = [event for each in so_far for event in each.events]
    news = [e for e in state.log(0) if e.kind in ("set", "roll") and e.turn]
    news += (e for e in state.log(None) if e.kind == "move" and e.what)
    assert [event for event in news if event not in in_sentences] == []
    assert len(so_far) <= len(state.log(0)) + 1


@pytest.mark.parametrize("name", ["monopoly_junior", "free_parking", "hearts", "kuhn_poker"])
def test_sentences_change_neither_play_nor_the_log(name):
    text = SHIPPED[name].path.read_text("utf-8")
    silent = gamekit.loads(re.sub(r"\nstory:\n(  .*\n)+", "\n", text))
    *_, with_words = at_random(loaded(name), seed=2, most=200)
    *_, without = at_random(silent, seed=2, most=200)
    assert with_words.log(0) == without.log(0)
    assert with_words.story(0) != without.story(0)


def test_a_world_has_its_players_story():
    *_, state = at_random(loaded("free_parking"), seed=1, most=60)
    world = state.determinize(0, seed=1)
    assert world.story(0) == state.story(0)
    assert [each.events for each in world.story(1)] == [each.events for each in state.story(None)]


def test_the_story_only_grows_under_manual_chance():
    state, luck, so_far = loaded("crazy_eights").start(manual_chance=True), random.Random(1), []
    for _ in range(60):
        state.apply(luck.choice(state.legal_actions()))
        so_far += state.story(0, len(so_far))
    assert so_far == gamekit.restore(state.save()).story(0) != []


def test_the_manual():
    toll_road, translation = (gamekit.loads(each.text) for each in blocks("story.md", "yaml"))
    assert toll_road.warnings == translation.warnings == ()
    *_, state = at_random(toll_road, seed=1)
    assert {"You drive on", "Blue pays you a toll of $1"} <= set(map(str, state.story(0)))
    state = translation.start(seed=1)
    state.apply("roll")
    assert list(map(str, state.story(0)))[:2] == ["Du bist dran", "Du würfelst 4"]
    result = doctest.testfile(str(ROOT / "docs/story.md"), module_relative=False)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_a_player_is_told_that_a_free_house_took_their_toy():
    game = loaded("monopoly_junior")
    stories = (list(at_random(game, seed))[-1].story(0) for seed in range(20))
    assert any(" from you, with a free house" in str(each) for story in stories for each in story)


def test_a_reader_who_is_behind_is_not_told_the_whole_game_again(monkeypatch):
    state, luck, count = gamekit.load("pig").start(seed=1), random.Random(1), 0
    for _ in range(70):
        state.apply(luck.choice(state.legal_actions()))
        count += len(state.story(0, count))
    whole, made, sentence = state.story(0), [], Grammar.sentence
    monkeypatch.setattr(Grammar, "sentence", lambda *a: made.append(0) or sentence(*a))
    for behind in range(1, count):
        made.clear()
        assert state.story(0, count - behind) == whole[-behind:]
        assert len(made) <= 2 * behind + 4
    assert len(state._trace().story_at[0]) < 15


def test_a_player_is_not_said_to_do_what_is_done_to_them():
    rules = """setup: move 2 cards from stock to each pile
turn: ask me to raid
actions:
  raid: |
    move all from p1.pile to p1.won
    move all from me.pile to me.won"""
    assert told(played(CARDS + rules, "raid"), 0)[-3:-1] == [
        "Three and Four go from Blue's pile to Blue's won cards",
        "You move Ace and Two to your won cards",
    ]


def test_things_that_are_counted_are_told_by_their_change():
    rules = """player: {coins: 3, level: 1}
turn: |
  me.coins += 1
  me.level += 1
  me.coins -= 2
  me.coins = 0
  ask me to pass"""
    assert told(played(rules), 0)[:4] == [
        "You gain 1 coin",
        "Your level is now 2",
        "You lose 2 coins",
        "Your coins are now 0",
    ]


@pytest.mark.parametrize(
    ("story", "sentence"),
    [('story: {keep: "{me} keep[s] two"}', "You keep two"), ("", "You keep Ace and Three")],
)
def test_a_set_that_the_reader_picked_is_told_once(story, sentence):
    rules = """setup: move 3 cards from stock to p0.hand
turn: ask me to keep
actions: {keep: {choose: 2 kept in me.hand, do: move kept from me.hand to me.heap}}
"""
    assert told(played(CARDS + rules + story, "keep ace+three"), 0)[1:-1] == [sentence]


def test_setting_up_does_not_read_as_moves():
    opening = told(loaded("monopoly_junior").start(2, seed=2), 0)
    assert opening[1] == "Before play, you roll 2, Woody rolls 5"
    assert told(loaded("liars_dice").start(seed=2), 0) == ["Your die 1 shows a 2"]


POWERS = """
player: {cash: {start: 9, unit: $}}
cards:
  deck:
    wall: {while_in: {field: {instead: {fine: as_usual()}}}}
    bell: {while_in: {field: {before: {ring: me.cash += 2}}}}
zones: {field: {holds: deck, seen_by: everyone}}
turn: ask me to toll, sound
actions: {toll: fine(), sound: visit()}
rules: {fine: me.cash -= 3, visit: ring(), ring: me.cash -= 1}
story: {visit: "{me} visit[s] the tower"}
"""


def test_a_card_is_the_reason_only_for_what_it_does_itself():
    assert lines(played(POWERS, "toll"), 0)[-1] == "You lose $3 (fine)"
    assert lines(played(POWERS, "sound"), 0)[1:3] == [
        "You visit the tower",
        "You gain $2 (because of Bell)",
    ]


def test_a_payment_is_not_its_own_reason():
    text = (
        CASH
        + "turn: ask me to go\nactions: {go: pay()}\nrules: {pay: 'p0.cash -= 1\n\n  p1.cash += 1'}"
    )
    assert lines(played(text, "go"), 0)[-1] == "You pay Blue $1"


def test_an_army_is_drawn_up_in_silence_and_a_fight_tells_its_ranks_once():
    *_, state = at_random(loaded("hidden_army"), seed=0, most=200)
    story = state.story(0)
    assert story[0].turn == 1
    assert any(" attacks " in str(each) for each in story)
    assert not any("turns out" in str(each) for each in story)


def test_a_card_that_is_turned_up_and_then_named_is_told_once():
    text = CARDS + "turn: ask me to go\nactions: {go: 'reveal(stock.top)'}\n"
    (shown,) = lines(played(text, "go"), 0)[1:]
    assert shown.startswith("The stock shows ")
    text = text.replace("'reveal(stock.top)'", '"reveal(stock.top)\\nfollow(stock.top)"')
    text += "story: {deck: '{me} read[s] {self}'}"
    assert lines(played(text, "go"), 0)[1:] == [shown.replace("The stock shows", "You read")]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("roll_die(1)", "You roll 1"),
        ("reveal(me.plan)", "Your plan turns out to be 4"),
        ("reverse_order()", "Play now goes the other way"),
    ],
)
def test_each_kind_of_event_has_its_teller(code, sentence):
    text = "player: {plan: {start: 4, min: 0, max: 9, seen_by: owner}}\nturn: ask me to go\n"
    assert lines(played(text + f"actions: {{go: '{code}'}}", "go"), 0)[-1] == sentence


def test_a_sealed_answer_is_not_told_until_all_are_in():
    text = "turn: ask players to stay, leave\nactions: {stay: , leave: }"
    state = played(text)
    state.apply("stay", player=0)
    assert "commit" in [each.kind for each in state.log(1)] and lines(state, 1) == []
