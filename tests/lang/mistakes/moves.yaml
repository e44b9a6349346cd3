gamekit: 1
options: {size: 3}
cards: {deck: standard_52}
zones:
  hand: {each: player, seen_by: owner, holds: deck}
turn: ask me to a, b, c, d, e, g
actions:
  a:
    choose: true cards in me.hand  # error[wrong-type] `true`: a number
  b:
    choose: roll_die(3) cards in me.hand  # error[not-allowed] `roll_die(3)`: may only look
  c:
    choose: 2 cards in me.hand
    when: cards.suit == clubs  # error[wrong-type] `cards.suit`: collection
  d:
    choose: 2 cards in me.hand where count(cards) > 1  # error[wrong-type] `cards`: a card
  e:
    any_time: size  # error[wrong-type] `size`: true or false
  f(amount):
    any_time: true  # error[misplaced] `any_time`: nothing can give it values
  g:
    choose: 2 to cards in me.hand  # error[syntax] `2 to cards in me.hand`: `card in me.hand`
