"""A face stands for its copies in every word that compares cards."""

import gamekit
from tests.lang.transcripts import check_agreement

# The pile holds two imps with an elf between them.
CLAIMS = [
    "pile == [imp, imp, elf] and [elf, imp, imp] == pile",
    "pile != [imp, elf, elf] and pile != [imp, elf]",
    "pile == [imp, first(pile), elf]",
    "[first(pile)] != [last(pile)]",
    "pile - [imp, first(pile)] == [elf]",
    "position(elf, pile) == 2 and position(imp, pile) == 1",
    "position(last(pile), pile) == 3 and position(last(pile), [elf, imp]) == 2",
    "position(last(pile)) == position(imp)",
    "last(pile) <= imp and last(pile) < elf and nth(pile, 2) < coin",
    "max(pile + [coin]) == coin and first(sorted(c in pile + [elf] by [c, 1])) == imp",
    "count(groups(c in pile by c)) == 2",
    "table.tally[imp] == 7 and table.tally[nth(pile, 2)] == 1 and count(table.tally) == 3",
]
GAME = """
gamekit: 1
turn_limit: 1
kinds: {unit: {state: {wear: 0}}}
cards: {deck: {imp: {kind: unit, count: 3}, elf: {kind: unit, count: 2}, coin: {count: 2}}}
table: {tally: {for_each: card, start: [5, 0, 0]}}
zones: {box: {holds: deck, seen_by: everyone}, pile: {ordered: true, seen_by: everyone}}
turn: ask me to pass
setup: |
  move [imp, elf, imp] from box to pile
  for card in pile:
    table.tally[card] += 1
"""


def test_collections_orders_and_keys_go_by_faces():
    game = gamekit.loads(GAME + "".join(f'  say "{{{claim}}}"\n' for claim in CLAIMS))
    (played,) = check_agreement(game, [(2, 1)])
    assert dict(zip(CLAIMS, played.said[None], strict=True)) == dict.fromkeys(CLAIMS, "yes")
