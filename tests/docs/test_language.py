"""The language reference is complete, and each of its examples comes to what it says."""

import re

import pytest
import yaml

import gamekit
from gamekit import limits
from gamekit.library import LIBRARY
from gamekit.spec.keywords import KEYWORDS
from tests.docs.pages import ROOT, blocks, first_column, page, play_at_random, section

PAGE = "language.md"
SAMPLE = "".join(block.text for block in blocks(PAGE, "yaml"))
INLINE = re.findall(r"`([^`\n]+)`\s→\s`([^`\n]+)`", page(PAGE))
RESULT = re.compile(r"^( *)(.+?)  # → (.+)$", re.M)


def played(turn, turn_limit=1, **more):
    """The sample game, played with that turn."""
    spec = yaml.safe_load(SAMPLE) | {"turn": turn, "turn_limit": turn_limit, **more}
    state = gamekit.loads(yaml.safe_dump(spec, sort_keys=False, width=1000)).start(seed=1)
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    return state


def told(state, kind, player=None):
    return [event.what for event in state.log(player) if event.kind == kind]


def results(code):
    """Each arrow becomes a `say` of both its sides."""
    state = played(RESULT.sub(r'\1say "{\2} → {\3}"', code))
    return [tuple(line.split(" → ")) for line in told(state, "say") if " → " in line]


def check(code):
    found = results(code)
    assert len(found) == code.count("→")
    assert [got for got, _ in found] == [promised for _, promised in found]


def test_the_sample_game_plays():
    assert play_at_random(gamekit.loads(SAMPLE)).is_over


def test_examples_in_the_text():
    assert len(INLINE) + sum(b.text.count("→") for b in blocks(PAGE)) == page(PAGE).count("→")
    check("\n".join(f"{code}  # → {result}" for code, result in INLINE))


@pytest.mark.parametrize("block", blocks(PAGE, "gamekit"), ids=str)
def test_example(block):
    if error := re.search(r"# error: (\S+)", block.text):
        with pytest.raises(gamekit.GamekitError, match=rf"\[{error[1]}\]"):
            results(block.text)
    else:
        assert "→" in block.text
        check(block.text)


def test_a_wrong_example_would_be_noticed():
    with pytest.raises(AssertionError):
        check("count(me.hand)  # → 4")


def test_every_block_is_run():
    assert {block.language for block in blocks(PAGE)} == {"yaml", "gamekit"}


def test_the_library_lists_exactly_the_words_that_exist():
    listed = {code.split("(")[0] for code in first_column(section(PAGE, "Library"))}
    assert listed == set(LIBRARY.calls)


def test_the_manual_has_the_help_of_every_word():
    words = [*LIBRARY.names.values(), *LIBRARY.attributes.values()]
    words += (word for each in LIBRARY.calls.values() for word in each)
    rows = [f"| {', '.join(f'`{usage}`' for usage in w.usages)} | {w.help} |" for w in words]
    missing = [row for row in rows if row not in page(PAGE).splitlines()]
    assert not missing, f"docs/{PAGE} needs these rows:\n" + "\n".join(missing)


def test_the_reserved_words_are_listed():
    listing = re.search(r"cannot be names:\n\n(.*?)\n\n", page(PAGE), re.S)[1]
    assert set(re.findall(r"\w+", listing)) == KEYWORDS | {"me", "table"}


def test_every_word_and_sign_of_the_grammar_is_explained():
    grammar = (ROOT / "gamekit/syntax/grammar.lark").read_text("utf-8")
    rules = "\n".join(line for line in grammar.splitlines() if not line.startswith("TEXT"))
    parts = ["Values", "Operators", "Collections", "Statements", "Decisions", "Moving cards"]
    code = " ".join(re.findall(r"`([^`]+)`", "".join(section(PAGE, part) for part in parts)))
    explained = set(re.findall(r"\w+|[-+=!<>]=|\S", code))
    assert (KEYWORDS | set(re.findall(r'"([^"\s]+)"', rules))) - explained == set()


def test_every_built_in_name_is_listed():
    listed = set(first_column(section(PAGE, "Built-in names")))
    assert {
        "me",
        "table",
        *LIBRARY.names,
        *(f".{name}" for name in LIBRARY.attributes),
    } - listed == set()


def test_the_limits_are_the_real_ones():
    text = " ".join(section(PAGE, "Faults and limits").split())
    for phrase in (
        f"more than {limits.MAX_OUTCOMES:,};",
        f"±{limits.MAX_CHOSEN_NUMBER:,} where",
        f"±{limits.MAX_NUMBER:,} ",
        f"more than {limits.MAX_LIST:,} kept",
        f"more than {limits.MAX_RECURSION} deep",
        f"{limits.MAX_STEPS:,} steps",
        f"{limits.MAX_CODE_CHARACTERS:,} characters",
        f"{limits.MAX_DECISIONS_IN_A_TURN:,} decisions",
        f"{limits.MAX_LOOP_DEPTH} loops, {limits.MAX_BLOCK_DEPTH} blocks",
        f"{limits.MAX_EXPRESSION_DEPTH} levels of an expression and {limits.MAX_CALL_CHAIN} rules",
    ):
        assert phrase in text


@pytest.mark.parametrize(
    "code",
    [
        # A loop goes through a zone as it was, and through `players` as they are.
        "for card in me.hand:\n  move card from me.hand to pile\ncount(pile)  # → 3",
        "for p in players:\n  eliminate(p2)\n  table.pot += 1\ntable.pot  # → 3",
        "for p in players where table.pot < 2:\n  table.pot += 1\ntable.pot  # → 2",
        "let kept = me.hand\nmove all from me.hand to pile\ncount(kept)  # → 3",
        "move -1 cards from stock to pile\nmove pile.top from pile to stock\npile  # → []",
        "move king_of_clubs from me.hand to stock\nstock.top  # → king_of_clubs",
        "let some = choose 5 cards in me.hand\ncount(some)  # → 3",
        "let some = [1]\nsome += [2]\nsome  # → [1, 2]",
        "next_player = p2\nreverse_order()\nnext_player  # → p2\nplayer_after(me)  # → p3",
        "swap_seats(me, p2)\nnext_player  # → p3\nplayers  # → [p0, p1, p2, p3]",
        "gate.owner  # → none\n7 % -3  # → -2\np2.team  # → 3",
        "follow(pile.top)\nreveal(pile.top)\npile.top is standard_52  # → false",
        # An end's `when` is not looked at between decisions.
        "me.coins = 20\nme.coins = 0\nask me to earn\nme.coins  # → 1",
    ],
)
def test_what_the_text_says_of_the_edges(code):
    check(code)


def test_an_end_is_checked_before_a_decision_with_no_options():
    assert results("me.coins = 20\nask p1 to play\nme.coins  # → 20") == []


def test_an_extra_turn_does_not_end_the_round():
    state = played(
        "if turn_number == 4:\n  next_player = me\nend turn",
        turn_limit=9,
        turn_end="table.pot += 1",
        round_end='say "{me.number} ends round {round_number} after {table.pot}"',
    )
    assert told(state, "say") == ["4 ends round 1 after 5", "4 ends round 2 after 9"]


def test_the_game_stops_when_nobody_is_left():
    state = played("eliminate(me)", turn_limit=9)
    assert (state.end_reason, state.turn, state.winners) == ("nobody_left", 4, [])


@pytest.mark.parametrize(
    ("code", "kind", "own", "others"),
    [
        ("table.pot = roll_die(6)", "roll", [6], [6]),
        ("me.guess = roll_die(6)", "roll", [], []),
        ("table.pot = choose n in 2 to 3", "action", ["choose 2"], ["choose 2"]),
        ("me.guess = choose n in 2 to 3", "action", ["choose 2"], [None]),
        ("let card = choose c in me.hand", "action", ["choose two_of_clubs"], ["choose ?"]),
        ("ask me to play", "action", ["play two_of_clubs"], ["play two_of_clubs"]),
        ('say "psst" to me', "say", ["psst"], []),
        ("ask p1 to play\nask me to spend(50), pass", "action", ["pass"], ["pass"]),
        ("let card = may choose c in me.hand where c.rank == ace", "action", ["pass"], ["pass"]),
    ],
)
def test_what_players_see(code, kind, own, others):
    state = played(code)
    assert (told(state, kind, 0), told(state, kind, 1)) == (own, others)


def test_a_card_that_was_seen_going_into_a_hand_stays_known():
    def known(code):
        return played(code).view(0)["players"][1]["zones"]["hand"]["known"]

    gift = "move 1 card from stock to p1.hand\nmove two_of_clubs from me.hand to p1.hand"
    assert known(gift) == ["two_of_clubs"]
    assert known(f"{gift}\nmove 1 card from p1.hand to p2.hand") == []


@pytest.mark.parametrize(
    ("warning", "wrong", "cured"),
    [
        (
            "telling-question",
            "if king_of_clubs in me.hand:\n  ask me to earn, pass",
            "ask me to earn, pass",
        ),
        (
            "telling-choice",
            "choose p in opponents where p.guess > 3",
            "let rival = choose p in opponents\nif rival.guess > 3:\n  me.coins += 1",
        ),
        (
            "kept-secret",
            "let guess = p1.guess\nask me to earn, pass\nme.coins += guess",
            "ask me to earn, pass\nme.coins += p1.guess",
        ),
    ],
)
def test_warnings_of_secrets_given_away(warning, wrong, cured):
    def warnings(code):
        turn = f"move 1 card from stock to each hand\nme.guess = roll_die(6)\n{code}"
        game = played(turn, ends={}).game
        return {each.code for each in game.warnings} - {"unused"}

    assert warning in first_column(section(PAGE, "What players see"))
    assert (warnings(wrong), warnings(cured)) == ({warning}, set())
