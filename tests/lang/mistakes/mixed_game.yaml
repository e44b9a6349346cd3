# Mistakes in the file and in the code are told together. What depends on one is not blamed.
gamekit: 1
name: Snap
description: Turn up cards  # error[unknown-key] `description`: did you mean `about`?
players: 2-4  # error[wrong-value] `2-4`: write `{min: 2, max: 4}`
cards: {deck: standard_52}
player:
  points: 0
  lives: {start: three lives}  # error[wrong-value] `three lives`: `start` must be
zone:  # error[unknown-key] `zone`: did you mean `zones`?
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
setup: |
  move 5 cards from stock to each hand
  next_player = p3
turn: |
  let left = me.lives
  if left > 0:
    ask me to play
  me.ponts += 1  # error[unknown-name] `.ponts`: did you mean `points`?
actions:
  play:
    choose: card in me.hand
    do: |
      move card from me.hand to stokc  # error[unknown-name] `stokc`: did you mean `stock`?
      me.points += card.suit  # error[wrong-type] `card.suit`: a number is needed
