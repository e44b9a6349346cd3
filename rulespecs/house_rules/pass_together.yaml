gamekit: 1
extends: hearts
name: Pass Together
about: Everyone picks their three cards at the same time.

# One, two and three places to the left.
types:
  way: [left, across, right]
actions:
  pass_on:
    choose: 3 cards in me.hand
    do: move cards from me.hand to me.passing
instead:
  pass_cards: |
    ask players to pass_on saying "Pass three cards {nth(ways, places)}"
    for p in players:
      move all from p.passing to left_of(p, places).hand
