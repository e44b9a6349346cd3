gamekit: 1
game: crazy_eights
players: 4
setup: |
  next_player = p0
  move five_of_clubs from stock to pile
  table.suit = clubs
  move [two_of_clubs, queen_of_clubs, ace_of_clubs, nine_of_clubs] from stock to p0.hand
  move [two_of_hearts, eight_of_hearts, three_of_clubs] from stock to p1.hand
  move [nine_of_hearts, queen_of_hearts, ace_of_hearts, four_of_hearts] from stock to p2.hand
  move [nine_of_spades, king_of_spades] from stock to p3.hand

scenarios:
  Twos stack until someone picks up, and loses the turn:
    with: [action_cards]
    steps:
      - p0: play two_of_clubs
      - {only_legal: [play two_of_hearts, pick_up], p1: play two_of_hearts}
      - {only_legal: pick_up, p2: pick_up}
      - {expect: [count(p2.hand) == 8, table.owed == 0], waiting_for: p3, only_legal: draw}

  A queen skips:
    with: [action_cards]
    steps:
      - p0: play queen_of_clubs
      - waiting_for: p2

  An ace reverses:
    with: [action_cards]
    steps:
      - p0: play ace_of_clubs
      - {waiting_for: p3, expect: next_player == p2}

  Everyone is asked before the next turn:
    with: [jump_in]
    steps:
      - p0: play nine_of_clubs
      - {expect: active_player == p0, waiting_for: p1}

  Play goes on from whoever jumps in last:
    with: [jump_in]
    steps:
      - p0: play nine_of_clubs
      - {only_legal: wait, p1: wait}
      - {only_legal: [jump_in nine_of_hearts, wait], p2: jump_in nine_of_hearts}
      - p3: jump_in nine_of_spades
      - {p0: wait, p1: wait, p2: wait}
      - {waiting_for: p0, legal: draw, expect: table.suit == spades}

  A jump with the last card wins:
    with: [jump_in]
    given: move king_of_spades from p3.hand to stock
    steps:
      - {p0: play nine_of_clubs, p1: wait, p2: wait, p3: jump_in nine_of_spades}
      - {ends: went_out, winners: p3}

  A queen that jumps in skips the player after the jumper:
    with: [jump_in, action_cards]
    steps:
      - {p0: play queen_of_clubs, p1: wait, p2: jump_in queen_of_hearts}
      - play: [wait, wait, wait]
      - {waiting_for: p0, legal: draw}

  An ace that jumps in turns play round again:
    with: [action_cards, jump_in]
    steps:
      - {p0: play ace_of_clubs, p3: wait, p2: jump_in ace_of_hearts}
      - play: [wait, wait, wait]
      - {waiting_for: p3, legal: draw}
