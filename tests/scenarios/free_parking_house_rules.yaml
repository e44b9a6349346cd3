gamekit: 1
game: free_parking
players: 3
setup: |
  next_player = p0
  move [feed_20, feed_20, feed_40, point_20, point_60] from draw_pile to p0.hand

scenarios:
  An exchange can stop after one card, but not before:
    with: [easy_exchange]
    steps:
      - p0: exchange
      - {only_legal: choose, p0: choose point_60}
      - {p0: done, cards: feed_60}
      - expect: [count(p0.hand) == 5, feed_60 in p0.hand, count(discards) == 1]

  One card is enough to exchange, and three is still the most:
    with: [easy_exchange]
    given: move feed_30 from draw_pile to p1.hand
    steps:
      - p0: [exchange, choose feed_20, choose feed_20, choose feed_40, end_turn]
      - {waiting_for: p1, legal: exchange}

  Time Expires comes back on the attacker:
    with: [talk_back]
    given: |
      move talk_your_way_out from draw_pile to p1.hand
      for p in players: p.meter = 30
    steps:
      - {p0: [draw, expire p1], cards: time_expires, p1: talk}
      - expect: [p0.meter == 0, p1.meter == 30]

  A thief is robbed, but Talk against your own card only cancels it:
    with: [talk_back]
    given: |
      move talk_your_way_out from draw_pile to p1.hand
      move point_30 from draw_pile to each errands
      for p in players: p.meter = 30
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, take_a_point]}
      - {p0: choose p1, p1: talk}
      - expect: [p0.score == 0, p1.score == 60]
      - {p1: [draw, feed_meter feed_20], cards: [feed_20, talk_your_way_out]}
      - {p1: [second_chance, talk], cards: your_meter_runs_out}
      - expect: p1.meter == 50

  Peek joins the Second Chance pile:
    with: [peek]
    steps:
      - expect: count(chance_pile) == 33

  Talk can stop a peek:
    with: [peek]
    given: move talk_your_way_out from draw_pile to p2.hand
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, peek]}
      - {p0: choose p2, only_legal: [talk, pass], waiting_for: p2}

  Partners pool their points to 300, and are not opponents:
    with: [partners]
    players: 4
    given: |
      move [point_50, point_50, point_50, point_50] from draw_pile to p2.errands
      move point_40 from draw_pile to p0.errands
      p0.meter = 60
    steps:
      - {p0: draw, cards: time_expires}
      - {legal: [expire p1, expire p3], illegal: expire p2}
      - p0: run_errand point_60
      - {ends: target_reached, winners: [p0, p2], expect: p2.score == 300}

  Eight Officer Jones cards, and no Time Expires:
    with: [crackdown]
    steps:
      - expect: [time_expires not in draw_pile, count(c in draw_pile where c == officer_jones) == 8]
