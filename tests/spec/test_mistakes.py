"""Realistic mistakes in a file. Each must give one message, at the right place."""

import pytest

from gamekit.errors import SpecError
from gamekit.spec import read_text

HEAD = "gamekit: 1\nturn: play()\n"

# The text after HEAD, with ‸ where the message must point; the code; words of the message or help.
MISTAKES = [
    ("rules:\n‸\tpay: x = 1", "yaml-syntax", "tabs"),
    ("setup: |\n‸\tx = 1", "yaml-syntax", "tabs"),
    ('rules:\n  pay: say "Pay‸: now"\n  other: x', "yaml-syntax", "under a `|`"),
    ("rules:\n  pay: if x‸: y = 1", "yaml-syntax", "this colon"),
    ("about: Goal‸: win", "yaml-syntax", "quotes"),
    ("‸setup:\n  x = 1\n  if x:\n    y = 2", "yaml-syntax", "needs a `|`"),
    ("rules:\n  ‸pay:\n    if x:\n      y = 2\n    z = 3", "yaml-syntax", "needs a `|`"),
    ("‸setup:\n  if x:\n    y = 2", "wrong-value", "write `|`"),
    ("actions:\n  ‸go:\n    if x:\n      y = 2", "wrong-value", "write `|`"),
    ("setup:\n  ‸x = 1\n  y = 2", "lines-joined", "write `|`"),
    ("setup: >\n  ‸x = 1\n  y = 2", "lines-joined", "not `>`"),
    ("setup: >\n  ‸if x:\n    y = 2", "lines-joined", "not `>`"),
    ("‸setup:\n  - x = 1\n  - y = 2", "wrong-value", "not a list"),
    ("setup: ‸| x = 1", "yaml-syntax", "nothing may follow"),
    ("setup: |\n‸x = 1\nscore: 1", "yaml-syntax", "indented more"),
    ("setup: |\n    x = 1\n  ‸y = 2", "yaml-syntax", "indented less"),
    ("rules:\n  a: |\n      x = 1\n    ‸y = 2", "yaml-syntax", "indented less"),
    ("name: House ‸#2", "cut-by-comment", "`#2` is not part"),
    ("display:\n  colours:\n    red: ‸#ff0000", "cut-by-comment", "quotes"),
    ("display:\n  colours: {red: ‸#ff0000}\nscore: 1", "yaml-syntax", "starts a comment"),
    ('setup: say "House ‸#2"', "cut-by-comment", "write `|`"),
    ("spaces:\n  a: {about: Pay $3, ‸then go, now}", "split-at-comma", "after `Pay $3`"),
    ("spaces:\n  a: {do: pay(me, ‸3)}", "split-at-comma", "quotes"),
    ("spaces:\n  a: {price: 1,‸000}", "split-at-comma", "no commas"),
    ("spaces:\n  a: {price: 1, ‸rare}", "split-at-comma", "has no value"),
    ("spaces:\n  a: {‸count:2}", "yaml-syntax", "`count: 2`"),
    ("spaces:\n  a: {kind: toy price‸: 2}", "yaml-syntax", "comma between"),
    ("spaces:\n  a: ‸{kind: toy\n  b: {kind: toy}", "yaml-syntax", "never closed"),
    ("types:\n  colour: ‸[red, blue\nscore: 1", "yaml-syntax", "never closed"),
    ("types:\n  colour: ‸[red, blue,", "yaml-syntax", "never closed"),
    ("spaces:\n  a: ‸{kind: toy}}", "yaml-syntax", "extra bracket"),
    ('name: ‸"Go\nscore: 1', "yaml-syntax", "never closed"),
    ('name: ‸"Go\nabout: "Stop"', "yaml-syntax", "never closed"),
    ('name: ‸"Go" again', "yaml-syntax", "closing quote"),
    ('about: "C:‸\\games"', "yaml-syntax", "backslash"),
    ("name‸:Go\nscore: 1", "yaml-syntax", "`name: Go`"),
    ("name‸ = Go\nscore: 1", "yaml-syntax", "`name: Go`"),
    ("options‸\n  a: 1", "yaml-syntax", "needs a colon"),
    ("spaces:\n  a‸ {kind: toy}\n  b:", "yaml-syntax", "needs a colon"),
    ("spaces:\n  a‸ {kind: toy, price: 1}", "yaml-syntax", "needs a colon"),
    ("spaces:\n  a‸:{kind: toy, price: 1}", "yaml-syntax", "needs a space"),
    ("options:\n  a: 1\n   ‸b: 2", "yaml-syntax", "line it up with line 4"),
    ("options:\n    a: 1\n  ‸b: 2", "yaml-syntax", "does not line up"),
    ("actions:\n  go:\n    do: x = 1\n      ‸when: y", "yaml-syntax", "line it up"),
    ("name: ‸@home", "yaml-syntax", "starts with `@`"),
    ("score: ‸!done", "yaml-syntax", "write `not`"),
    ("score: ‸!!python/name:os.system", "yaml-syntax", "starts with `!`"),
    ("name: ‸*star", "unknown-alias", "quotes"),
    ("---\n‸name: Two", "yaml-syntax", "second document"),
    ("name: a‸\x07", "bad-character", "U+0007"),
    ("spaces:\n  a:\n  ‸a:", "duplicate-key", "first on line 4"),
    ("rules:\n  a(x): x\n  ‸a(y): y", "duplicate-key", "first on line 4"),
    ("‸zonse: {}", "unknown-key", "did you mean `zones`?"),
    ("‸description: Fun", "unknown-key", "did you mean `about`?"),
    ("zones:\n  hand: {‸seenby: owner}", "unknown-key", "did you mean `seen_by`?"),
    ("zones:\n  ‸hand: {each: player}", "missing-key", "`everyone`, `owner`"),
    ("zones:\n  ‸hand:", "missing-key", "`hand` needs `seen_by`"),
    ("zones:\n  hand: {seen_by: ‸everybody}", "wrong-value", "did you mean `everyone`?"),
    ("zones:\n  hand: {seen_by: owner, shuffled: ‸1}", "wrong-value", "true or false, not `1`"),
    ("options:\n  ‸a: {min: 1}", "missing-key", "needs `default`"),
    ("options:\n  a: ‸1.5", "wrong-value", "digits only"),
    ("options:\n  a: ‸1.000", "wrong-value", "not `1.000`"),
    ("options:\n  a: ‸$2", "wrong-value", "digits only"),
    ("options:\n  a: ‸99999999999", "wrong-value", "at most 1,000,000,000"),
    ("options:\n  ‸a:", "wrong-value", "has no value"),
    ("turn_limit: ‸1:30", "wrong-value", "not `1:30`"),
    *(
        (f"players: ‸{range}", "wrong-value", "write `{min: 3, max: 5}`")
        for range in ("3-5", "3 to 5", "3 – 5 players", "3..5", "3, 4 or 5", "from 3 to 5")
    ),
    ("‸players: [3, 4, 5]", "wrong-value", "write `{min: 3, max: 5}`"),
    ("players: ‸3 people", "wrong-value", "digits only"),
    ("players: ‸0", "wrong-value", "at least 1"),
    ("spaces:\n  ‸Park Lane:", "bad-name", "try `park_lane`"),
    ("spaces:\n  ‸2024-01-01:", "bad-name", "does not start with a digit"),
    ("spaces:\n  ‸♥:", "bad-name", "letters"),
    ("spaces:\n  a: {colour: ‸light blue}", "wrong-value", "try `light_blue`"),
    ("spaces:\n  a: {count: ‸-1}", "wrong-value", "at least 0"),
    ("‸spaces:\n  - a\n  - b", "wrong-value", "with no `-`"),
    ("spaces:\n  a: {‸name: [x]}", "wrong-value", "must be text"),
    ("cards:\n  deck: ‸standard52", "wrong-value", "did you mean `standard_52`?"),
    ("types:\n  colour: ‸red, blue", "wrong-value", "square brackets"),
    ("types:\n  rank: [a, ‸2]", "wrong-value", "each entry of `rank`"),
    ("rules:\n  ‸pay(x: y", "bad-name", "bracket"),
    ("tracks:\n  ring: [‸a - b]", "wrong-value", "ring_1 to ring_9"),
    ("display:\n  paths: {a: [[0, 0], ‸[1, 2, 3]]}".replace("‸[", "[‸"), "wrong-value", "a run"),
]


def errors_of(text):
    with pytest.raises(SpecError) as caught:
        read_text(text)
    return caught.value.diagnostics


@pytest.mark.parametrize(("marked", "code", "words"), MISTAKES)
def test_one_message_at_the_right_place(marked, code, words):
    before = (HEAD + marked).partition("‸")[0].split("\n")
    errors = errors_of(HEAD + marked.replace("‸", ""))
    places = [(error.code, error.span.line, error.span.column) for error in errors]
    assert places == [(code, len(before), len(before[-1]) + 1)], "\n".join(map(str, errors))
    assert words in f"{errors[0].message} {errors[0].help}"


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("", "empty-file", "the file is empty"),
        ("# soon\n\n", "empty-file", "the file is empty"),
        ("Dear diary", "not-a-spec", "gamekit: 1"),
        ("gamekit: 2\nnovelty: x", "newer-format", "version 2"),
        ("turn: x", "missing-key", "add the line `gamekit: 1`"),
        ("gamekit: 1", "missing-key", "needs `turn`"),
        ("gamekit: 1\ntrun: x", "unknown-key", "did you mean `turn`?"),
        ("gamekit: 1\nset: {a: 1}", "missing-key", "no `extends`"),
        ("gamekit: 1\nextend: x\nspaces: {a: }", "unknown-key", "did you mean `extends`?"),
    ],
)
def test_mistakes_in_the_whole_file(text, code, words):
    (error,) = errors_of(text)
    assert error.code == code
    assert words in f"{error.message} {error.help}"


def test_every_mistake_is_reported_in_order():
    errors = errors_of(
        HEAD + "zones:\n  a: {seen_by: me}\n  a:\nname: A #1\nspaces:\n  b: {count: few or more}"
    )
    assert [(error.span.line, error.code) for error in errors] == [
        (4, "wrong-value"),
        (5, "duplicate-key"),
        (6, "cut-by-comment"),
        (8, "wrong-value"),
    ]


def test_several_syntax_mistakes_are_reported_together():
    errors = errors_of(
        HEAD + "about: a: b\nspaces:\n  a: {kind: x\nsetup:\n  x = 1\n  if x:\n    y"
    )
    assert [error.span.line for error in errors] == [3, 5, 6]
