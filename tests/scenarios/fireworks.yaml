gamekit: 1
game: fireworks
setup: |
  move [red_one, red_two, blue_five, green_one, red_one] from stock to p0.hand
  move [blue_one, white_three, blue_four, yellow_one, green_two] from stock to p1.hand

scenarios:
  The next card of a colour is launched, and the rest close up:
    - {p0: play p0.hand.1, cards: white_five}
    - expect:
        - red_launcher.firework.top == red_one and table.fuses == 3
        - first(p0.hand) == red_two and last(p0.hand) == white_five

  Any other card burns a fuse:
    - p0: play p0.hand.2
    - expect: [red_two in discards, table.fuses == 2, count(p0.hand) == 5]

  The last fuse loses the game, whatever was launched:
    given: table.fuses = 1
    steps:
      - {p0: play p0.hand.1}
      - {p1: play p1.hand.2, ends: blown_up, winners: []}
      - expect: p0.score == 0

  A hint must be about a card that the friend holds:
    - legal: [hint_colour p1 blue, hint_number p1 4]
    - illegal: [hint_colour p1 red, hint_number p1 5, hint_colour p0 red, discard]
    - p0: hint_colour p1 blue
    - expect: [table.hints == 7, count(c.colour_told for c in p1.hand) == 2, count(stock) == 40]
    - p1: discard p1.hand.2
    - expect: [table.hints == 8, white_three in discards]

  With no hints left a card must go:
    given: table.hints = 0
    steps: [only_legal: [play, discard]]

  A five wins back a hint:
    given: |
      table.hints = 3
      move [blue_one, blue_two, blue_three, blue_four] from stock to blue_launcher.firework
    steps:
      - p0: play p0.hand.3
      - expect: [table.hints == 4, p0.score == 5]

  After the last card is drawn, everyone has one more turn:
    set: {target: 3}
    given: move 39 cards from stock to discards
    steps:
      - p0: play p0.hand.1
      - p1: play p1.hand.1
      - {p0: play p0.hand.1, ends: show_over, winners: [p0, p1]}
