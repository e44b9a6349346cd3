gamekit: 1
extends: crazy_eights
name: Action Cards
about: A two makes the next player draw two or add another two. Queens skip. Aces reverse.

table:
  owed: {start: 0, name: number of cards owed}
actions:
  pick_up:
    name: Pick up the cards owed
    do: |
      move table.owed cards from stock to me.hand
      table.owed = 0
after:
  lay: |
    if card.rank == two:
      table.owed += 2
    elif card.rank == queen:
      say "{player_after(me)} is skipped"
      next_player = player_after(player_after(me))
    elif card.rank == ace:
      reverse_order()
      next_player = player_after(me)
only_if:
  play: table.owed == 0 or card.rank == two
instead:
  turn: |
    if table.owed > 0:
      ask me to play, pick_up
    else:
      as_usual()
display:
  texts: {two: Next player draws two or adds a two., queen: Skips a player., ace: Reverses play.}
  reasons:
    play: Match the suit or the rank, or play an eight. While cards are owed, only a two will do.
story:
  pick_up: "{me} pick[s] up the {table.owed} cards owed"
