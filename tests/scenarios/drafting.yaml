gamekit: 1
game: drafting
players: 3
setup: |
  move [tulip, red_rose, vase] from stock to p0.hand
  move [tulip, lily, bulb] from stock to p1.hand
  move [daisy, tall_fern, bulb] from stock to p2.hand

scenarios:
  Hands go to the left:
    - {p1: keep lily, p0: keep vase, waiting_for: p2, p2: keep daisy}
    - expect: ["p1.hand == [tulip, red_rose]", "p0.hand == [tall_fern, bulb]"]

  For the second bouquet they go to the right:
    given: table.bouquets = 1
    steps:
      - {p0: keep vase, p1: keep lily, p2: keep daisy, expect: "p2.hand == [tulip, red_rose]"}

  A basket keeps two cards and goes on with the hand:
    given: move basket from stock to p0.bouquet
    steps:
      - {p0: keep_two red_rose+vase, illegal: keep_two, p1: keep lily, p2: keep daisy}
      - expect: ["p1.hand == [tulip, basket]", "p0.vases == [red_rose]", worth_of(p0) == 9]

  Sets score when the hands are empty, and ties share:
    given: |
      move [tulip, tulip, lily, lily, lily, daisy, daisy, daisy, pink_rose] from stock to p1.bouquet
      move [small_fern, small_fern] from stock to p0.bouquet
    steps:
      - {p0: keep vase, p1: keep bulb, p2: keep daisy}
      - {p0: keep bulb, p1: keep red_rose, p2: keep lily}
      - {p0: keep tulip, p1: keep tall_fern, p2: keep tulip}
      - expect: [p0.points == 3, p1.points == 5 + 10 + 6 + 2 + 3 + 3, p2.points == 1]
      - expect: all(p.bouquet is empty and count(p.hand) == 9 for p in players)

  Bulbs count at the end, and break a tie:
    given: |
      table.bouquets = 2
      p2.points = 17
    steps:
      - {p0: keep vase, p1: keep bulb, p2: keep daisy}
      - {p0: keep bulb, p1: keep red_rose, p2: keep lily}
      - {p0: keep tulip, p1: keep tall_fern, p2: keep tulip}
      - {ends: market_closed, expect: [p0.points == 3, p1.points == 12, p2.points == 12]}
      - winners: p1
