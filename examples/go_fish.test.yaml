gamekit: 1
game: go_fish.yaml
players: 2
setup: |
  move [three_of_clubs, king_of_clubs] from pond to p0.hand
  move [king_of_hearts, king_of_spades] from pond to p1.hand

scenarios:
  You may ask only for a rank that you hold:
    - only_legal: [request p1 three, request p1 king]

  A catch takes every card of the rank, and earns another go:
    given: move five_of_clubs from pond to p1.hand
    steps:
      - p0: request p1 king
      - expect: [king_of_hearts in p0.hand, king_of_spades in p0.hand, count(p1.hand) == 1]
      - waiting_for: p0

  Fishing another rank passes the turn:
    - {p0: request p1 three, cards: nine_of_clubs}
    - expect: nine_of_clubs in p0.hand
    - waiting_for: p1

  Fishing the rank asked for earns another go:
    - {p0: request p1 three, cards: three_of_hearts}
    - waiting_for: p0

  Four of a rank are laid down as a book:
    given: move king_of_diamonds from pond to p0.hand
    steps:
      - p0: request p1 king
      - expect: [p0.score == 1, count(p0.hand) == 1]

  An empty hand is refilled:
    - {p0: request p1 king, cards: two_of_clubs}
    - expect: two_of_clubs in p1.hand

  The last book ends the game, and the most books win:
    given: |
      move three_of_clubs from p0.hand to pond
      move king_of_diamonds from pond to p0.hand
      move (card in pond where card.rank <= eight) from pond to p1.books
      move all from pond to p0.books
    steps:
      - p0: request p1 king
      - expect: [p0.score == 6, p1.score == 7]
      - {ends: all_books_made, winners: p1}
