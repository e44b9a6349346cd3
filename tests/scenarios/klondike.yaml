gamekit: 1
game: klondike
setup: |
  move [nine_of_clubs, ace_of_hearts] from stock to column_1.pile
  move [king_of_spades, eight_of_hearts] from stock to column_2.pile
  move seven_of_clubs from stock to column_2.pile
  move nine_of_spades from stock to column_3.pile
  move nine_of_hearts from stock to column_4.pile

scenarios:
  The deal:
    setup: |
      for column in columns: move column.number cards from stock to column.pile
    steps:
      - expect: [count(stock) == 24, "all(count(face_up(c)) == 1 for c in columns)"]

  An ace starts a foundation, and the card beneath is turned up:
    - expect: not nine_of_clubs.face_up
    - only_legal: [build ace_of_hearts, shift eight_of_hearts column_3, turn_cards]
    - p0: build ace_of_hearts
    - expect: [nine_of_clubs.face_up, p0.score == 1]

  A run moves as one, and only a king starts an empty column:
    - illegal: [shift king_of_spades, shift eight_of_hearts column_5]
    - p0: shift eight_of_hearts column_3
    - expect: [column_3.pile.top == seven_of_clubs, count(face_up(column_3)) == 3]
    - legal: shift king_of_spades column_5

  Three cards are turned, and only the last can be played:
    set: {draw: 3}
    steps:
      - {p0: turn_cards, cards: [ace_of_clubs, two_of_clubs, ace_of_spades]}
      - legal: build ace_of_spades
      - illegal: build ace_of_clubs

  The waste makes the stock again, in the same order:
    set: {passes: 2}
    given: |
      move two_of_clubs from stock to waste
      move all from stock to waste
    steps:
      - p0: [turn_waste_over, turn_cards]
      - expect: waste.top == two_of_clubs

  After the last pass there is only giving up:
    set: {passes: 1}
    given: move all from stock to waste
    steps:
      - illegal: turn_waste_over
      - {p0: give_up, ends: stuck, winners: []}
