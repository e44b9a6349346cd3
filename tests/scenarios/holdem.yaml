gamekit: 1
game: holdem
players: 3
# p0 deals. Cards that are put on the stock are dealt from the last: aces, kings, then queens.
setup: |
  next_player = p0
  move [three_of_hearts, four_of_spades, nine_of_hearts, seven_of_diamonds] from stock to stock
  move [two_of_clubs, queen_of_clubs, queen_of_spades] from stock to stock
  move [king_of_clubs, king_of_spades, ace_of_clubs, ace_of_spades] from stock to stock

scenarios:
  The big blind speaks last, and the small blind first after the flop:
    - {waiting_for: p0, only_legal: [fold, call, raise]}
    - {p0: call, p1: call, only_legal: [check, raise]}
    - {p2: check, waiting_for: p1, expect: count(board) == 3 and table.pot == 6}

  With two players the dealer has the small blind:
    players: 2
    steps:
      - {waiting_for: p0, expect: p0.stake == 1 and p1.stake == 2}
      - {p0: call, p1: check, waiting_for: p1}

  Whoever folds sits out until the next hand:
    - {p0: fold, p1: call, p2: check, expect: "players == [p1, p2]"}
    - {p1: raise 10, p2: fold}
    - expect: [players == everyone, active_player == p1, p1.chips == 202]

  A raise is at least the last one, and can be large:
    set: {starting_chips: 50000}
    steps:
      - {illegal: raise 1, p0: raise 1200}
      - {illegal: raise 1199, legal: [raise 1200, raise 48798], p1: raise 48798}
      - expect: p1.chips == 0

  A short all-in does not let the raiser raise again:
    given: |
      p1.chips = 15
      p0.chips = 385
    steps:
      - {p0: raise 10, p1: raise 3, legal: raise}
      - {p2: call, waiting_for: p0, only_legal: [fold, call]}

  A side pot goes to the best of those who paid into it:
    set: {hands: 1}
    given: |
      p0.chips = 50
      p1.chips = 150
      p2.chips = 400
    steps:
      - {p0: raise 48, p1: raise 100, p2: call}
      - {ends: last_hand, expect: [p0.chips == 150, p1.chips == 200, p2.chips == 250]}

  Equal hands share, and the odd chip goes to the dealer's left:
    set: {hands: 1}
    given: |
      move [ace_of_hearts, king_of_hearts, queen_of_hearts, jack_of_hearts] from stock to stock
      move [ten_of_hearts, two_of_clubs, two_of_spades, two_of_diamonds] from stock to stock
      move [three_of_clubs, three_of_spades, three_of_diamonds] from stock to stock
    steps:
      - {p0: call, p1: fold, p2: check}
      - play: [check, check, check, check, check, check]
      - expect: [p0.chips == 200, p1.chips == 199, p2.chips == 201]

  Whoever loses everything is out:
    - {p0: raise 198, p1: call, p2: call, ends: last_one_left, winners: p0}
