# Each name starts with the clauses of seeds/free_parking.md that it shows.
gamekit: 1
game: free_parking
players: 3
# Nobody but p0 is dealt cards, so nobody else is asked to react unless a scenario gives them one.
# The quickest way to the Second Chance pile is then `draw`, `feed_meter feed_20`.
setup: |
  next_player = p0
  move [feed_20, feed_20, feed_40, point_20, point_60] from draw_pile to p0.hand

scenarios:
  1, 2. The playing cards:
    given: move all from p0.hand to draw_pile
    steps:
      - expect:
          - count(draw_pile) == 90 and count(chance_pile) == 32
          - count(c in draw_pile where c is feed) == 38
          - count(c in draw_pile where c is point) == 36
          - |
            all(count(c in draw_pile where c == special) == 4
              for special in [officer_jones, free_parking, time_expires, talk_your_way_out])
          - all(count(c in draw_pile where c is feed and c.minutes == n) == 8 for n in [20, 60])
          - count(c in draw_pile where c is feed and c.minutes == 30) == 12
          - count(c in draw_pile where c is feed and c.minutes == 40) == 10
          - all(count(c in draw_pile where c is point and c.points == n) == 4 for n in [10, 50, 60])
          - all(count(c in draw_pile where c is point and c.points == n) == 8 for n in [20, 30, 40])

  29, 30, 34, 37, 38, 39, 40. The Second Chance cards:
    - expect:
        - all(count(c in chance_pile where c == x) == 1 for x in [tickets_all_round, trade_places])
        - |
          all(count(c in chance_pile where c == x) == 2
            for x in [ticket_for_you, opponent_loses_a_point, trade_hands, trade_meters,
              meter_loses_20, your_meter_runs_out, their_meter_runs_out])
        - count(c in chance_pile where c == give_a_point) == 3
        - all(count(c in chance_pile where c == x) == 4 for x in [take_a_point, meter_fills])
        - count(c in chance_pile where c == meter_gains_20) == 5

  3, 4. Five cards each, and anyone may start:
    players: 4
    setup: as_usual()
    random: p3
    steps:
      - expect: all(count(p.hand) == 5 and p.meter == 0 for p in players)
      - {waiting_for: p3, expect: next_player == p0}

  5, 6, 9. Draw one, feed the meter, end the turn:
    - only_legal: [draw, exchange]
    - {p0: draw, cards: feed_30}
    - only_legal: [feed_meter feed_20, feed_meter feed_30, feed_meter feed_40]
    - p0: feed_meter feed_30
    - expect: [p0.meter == 30, count(p0.hand) == 5, discards.top == feed_30]
    - only_legal: [second_chance, end_turn]
    - p0: end_turn
    - p1: draw
    - expect: count(p1.hand) == 6

  5, 7, 8. An exchange takes the place of drawing and playing:
    - p0: [exchange, choose feed_20, choose point_60]
    - only_legal: [choose feed_20, choose feed_40, choose point_20]
    - {p0: choose feed_20, cards: [point_10, point_10, feed_60]}
    - expect: [count(p0.hand) == 5, count(discards) == 3, feed_20 not in p0.hand]
    - expect: [feed_60 in p0.hand, feed_40 in p0.hand]
    - only_legal: [second_chance, end_turn]

  8. Two cards cannot be exchanged:
    given: move 3 cards from p0.hand to discards
    steps:
      - only_legal: draw

  8, 13. The draw pile is remade from the discards, those just made among them:
    given: move all from draw_pile to p1.hand
    steps:
      - p0: [exchange, choose feed_20, choose feed_40]
      - {p0: choose point_60, cards: [feed_40, point_60, feed_20]}
      - expect: [count(p0.hand) == 5, discards is empty, count(chance_pile) == 32]

  13. The Second Chance pile is remade from its own:
    given: move all from chance_pile to used_chances
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, meter_fills]}
      - expect: [count(chance_pile) == 31, count(used_chances) == 1, count(discards) == 1]

  9. The meter stops at 60:
    given: p0.meter = 30
    steps:
      - p0: [draw, feed_meter feed_40]
      - expect: p0.meter == 60

  9. Or at the maximum that is set:
    set: {meter_max: 90}
    given: p0.meter = 60
    steps:
      - p0: [draw, feed_meter feed_40]
      - expect: p0.meter == 90

  10, 14, 15. Time Expires, on a first turn and on any meter:
    given: p1.meter = 40
    steps:
      - {p0: draw, cards: time_expires}
      - {legal: [expire p1, expire p2], illegal: expire p0}
      - p0: expire p1
      - expect: [p1.meter == 0, discards.top == time_expires]
      - only_legal: [second_chance, end_turn]

  11. An errand needs its time, and uses it:
    given: p0.meter = 30
    steps:
      - {p0: draw, cards: point_30}
      - {legal: [run_errand point_20, run_errand point_30], illegal: run_errand point_60}
      - p0: run_errand point_20
      - expect: [p0.meter == 10, p0.score == 20, point_20 in p0.errands]

  12. With nothing to play but Officer Jones, a card is discarded:
    given: |
      move [feed_20, feed_20, feed_40] from p0.hand to draw_pile
      move [point_10, officer_jones, talk_your_way_out, point_10] from draw_pile to p0.hand
      move point_30 from draw_pile to p1.errands
    steps:
      - p0: draw
      - only_legal: [discard, jones p1]
      - p0: discard point_60
      - expect: [count(p0.hand) == 5, discards.top == point_60]

  16, 17. Free Parking stays a round, and then pays for an errand:
    players: 2
    given: p0.meter = 10
    steps:
      - {p0: [draw, park, end_turn], cards: free_parking}
      - {p1: draw, cards: [feed_30, feed_30, feed_30, feed_30, feed_30, feed_30]}
      - {p1: feed_meter feed_30, expect: free_parking in p0.parked}
      - p1: end_turn
      - expect: [p0.parked is empty, discards.top == free_parking]
      - p0: [draw, run_errand point_60]
      - expect: [p0.meter == 10, p0.score == 60]

  16, 20, 30. Free Parking keeps off both kinds of ticket:
    given: |
      move free_parking from draw_pile to p1.parked
      move point_30 from draw_pile to p1.errands
    steps:
      - {p0: draw, cards: officer_jones, illegal: jones}
      - {p0: [feed_meter feed_20, second_chance], cards: tickets_all_round}
      - {expect: p1.score == 30, only_legal: draw, waiting_for: p1}

  16, 31. But not Time Expires, nor a theft:
    given: |
      move free_parking from draw_pile to p1.parked
      move point_30 from draw_pile to p1.errands
      p1.meter = 30
    steps:
      - {p0: [draw, expire p1], cards: time_expires}
      - expect: p1.meter == 0
      - {p0: [second_chance, choose p1], cards: [take_a_point, point_30]}
      - expect: [p1.score == 0, p0.score == 30]

  18. The free errand does not keep:
    players: 2
    given: move free_parking from draw_pile to p0.parked
    steps:
      - p0: [draw, feed_meter feed_20, end_turn]
      - {p1: draw, cards: [feed_30, feed_30, feed_30, feed_30, feed_30, feed_30]}
      - p1: [feed_meter feed_30, end_turn]
      - p0: draw
      - {legal: run_errand point_20, illegal: run_errand point_60}

  19, 20, 21, 22. Officer Jones before your own play, on the exposed only:
    players: 4
    given: |
      move [point_30, point_40] from draw_pile to p1.errands
      move point_30 from draw_pile to p2.errands
      p2.meter = 10
    steps:
      - {p0: draw, cards: officer_jones}
      - {legal: jones p1, illegal: [jones p2, jones p3]}
      - p0: jones p1
      - {only_legal: [choose point_30, choose point_40], p1: choose point_30}
      - expect: [p1.score == 40, p0.score == 0, discards.top == point_30, count(p0.hand) == 5]
      - {waiting_for: p0, only_legal: feed_meter}

  21, 22, 26. The window goes once round, and asks again after a ticket:
    given: |
      p0.meter = 20
      move [point_30, point_40] from draw_pile to p0.errands
      move point_10 from draw_pile to p1.hand
      move [officer_jones, officer_jones, point_10] from draw_pile to p2.hand
    steps:
      - {p0: [draw, run_errand point_20], cards: feed_30}
      - {only_legal: pass, p1: pass}
      - {only_legal: [jones p0, pass], p2: jones p0}
      - {only_legal: pass, p0: [pass, choose point_20]}
      - p2: jones p0
      - p0: [pass, choose point_30]
      - p2: pass
      - {expect: p0.score == 40, p0: end_turn}
      - {waiting_for: p1, only_legal: draw}

  22, 40. A second window follows the Second Chance card, starting with its drawer:
    given: |
      p1.meter = 30
      move point_30 from draw_pile to p1.errands
      move officer_jones from draw_pile to p2.hand
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, their_meter_runs_out]}
      - {p0: choose p1, expect: p1.meter == 0}
      - p0: pass
      - p2: jones p1
      - p1: choose point_30
      - {expect: p1.score == 0, waiting_for: p1}

  22. At any time, Officer Jones cuts into a turn, and nobody is asked for him:
    set: {jones_any_time: true}
    given: |
      move [point_30, point_40] from draw_pile to p0.errands
      move point_10 from draw_pile to p1.hand
      move [officer_jones, point_10] from draw_pile to p2.hand
    steps:
      - {p0: draw, cards: feed_30}
      - {waiting_for: p0, legal: jones p0, p2: jones p0}
      - p0: [pass, choose point_40]
      - {expect: p0.score == 30, illegal: jones, p0: feed_meter feed_20}
      - {waiting_for: p0, only_legal: [second_chance, end_turn]}

  23, 24, 25. Talk cancels Officer Jones, and has the last word:
    given: |
      move [talk_your_way_out, officer_jones] from draw_pile to p0.hand
      move feed_40 from p0.hand to draw_pile
      move talk_your_way_out from draw_pile to p1.hand
      move point_30 from draw_pile to p1.errands
    steps:
      - p0: [draw, jones p1]
      - {only_legal: [talk, pass], p1: talk}
      - expect: [p1.score == 30, officer_jones in discards, talk_your_way_out in discards]
      - {waiting_for: p0, only_legal: feed_meter}

  23, 24. Talk cancels Time Expires, whose turn is spent:
    given: |
      move talk_your_way_out from draw_pile to p1.hand
      p1.meter = 30
    steps:
      - {p0: [draw, expire p1], cards: time_expires}
      - p1: talk
      - expect: [p1.meter == 30, time_expires in discards, p1.hand is empty]
      - only_legal: [second_chance, end_turn]

  25. In a chain, the attacker can cancel the Talk:
    set: {talk_chains: true}
    given: |
      move feed_40 from p0.hand to discards
      move talk_your_way_out from draw_pile to each hand
      p1.meter = 30
    steps:
      - {p0: [draw, expire p1], cards: time_expires}
      - {p1: talk, p0: talk}
      - expect: p1.meter == 0

  25. And the victim can cancel that:
    set: {talk_chains: true}
    given: |
      move feed_40 from p0.hand to discards
      move talk_your_way_out from draw_pile to each hand
      move talk_your_way_out from draw_pile to p1.hand
      p1.meter = 30
    steps:
      - {p0: [draw, expire p1], cards: time_expires}
      - {p1: talk, p0: talk}
      - {p1: talk, p0: pass}
      - {expect: p1.meter == 30, only_legal: [second_chance, end_turn]}

  23, 25, 39. A card that you drew against yourself has no chain:
    set: {talk_chains: true}
    steps:
      - {p0: [draw, feed_meter feed_20], cards: talk_your_way_out}
      - {p0: [second_chance, talk], cards: your_meter_runs_out}
      - {expect: p0.meter == 20, waiting_for: p1}

  27, 39. A bad card must be obeyed:
    - {p0: [draw, feed_meter feed_40], cards: feed_30}
    - {p0: second_chance, cards: meter_loses_20}
    - {only_legal: pass, p0: pass}
    - {expect: p0.meter == 20, waiting_for: p1}

  39. Your meter runs out:
    - {p0: [draw, feed_meter feed_40], cards: feed_30}
    - {p0: [second_chance, pass], cards: your_meter_runs_out}
    - expect: p0.meter == 0

  39. You are asked even at 0, and the meter goes no lower:
    - {p0: [draw, park], cards: free_parking}
    - {p0: [second_chance, pass], cards: meter_loses_20}
    - {expect: p0.meter == 0, waiting_for: p1}

  28, 33. With nobody eligible, or nothing to give, nothing happens:
    given: move [take_a_point, opponent_loses_a_point, give_a_point] from chance_pile to chance_pile
    steps:
      - p0: [draw, feed_meter feed_20, second_chance]
      - {p1: draw, cards: feed_30}
      - p1: [feed_meter feed_30, second_chance]
      - {p2: draw, cards: feed_30}
      - p2: [feed_meter feed_30, second_chance]
      - {expect: count(used_chances) == 3, waiting_for: p0, only_legal: [draw, exchange]}

  29. A ticket for you, when exposed:
    given: p0.meter = 20
    steps:
      - {p0: [draw, run_errand point_20], cards: talk_your_way_out}
      - {p0: second_chance, cards: ticket_for_you}
      - {only_legal: [talk, pass], p0: [pass, choose point_20]}
      - expect: p0.score == 0

  29. And not otherwise:
    given: p0.meter = 30
    steps:
      - p0: [draw, run_errand point_20]
      - {p0: second_chance, cards: ticket_for_you}
      - {expect: p0.score == 20, waiting_for: p1}

  30. Tickets all round go clockwise from the drawer:
    given: |
      next_player = p1
      move point_30 from draw_pile to each errands
      move [time_expires, talk_your_way_out] from draw_pile to p1.hand
    steps:
      - p1: [draw, expire p2, pass]
      - p0: pass
      - {p1: second_chance, cards: tickets_all_round}
      - {p1: talk, p2: choose point_30, p0: [pass, choose point_30]}
      - expect: [p0.score == 0, p1.score == 30, p2.score == 0]

  28, 31, 34. Take a point at random, from an opponent who has one:
    given: |
      move [point_30, point_40] from draw_pile to p2.errands
      move talk_your_way_out from draw_pile to p2.hand
      p2.meter = 10
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, take_a_point]}
      - {only_legal: choose p2, p0: choose p2}
      - {only_legal: [talk, pass], p2: pass, cards: point_40}
      - expect: [p0.score == 40, p2.score == 30, p0.meter == 20]

  32, 34. An opponent picks the point to lose:
    given: |
      move [point_30, point_40] from draw_pile to p2.errands
      move talk_your_way_out from draw_pile to p2.hand
      p2.meter = 10
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, opponent_loses_a_point]}
      - {only_legal: choose p2, p0: choose p2}
      - {only_legal: [talk, pass], p2: [pass, choose point_30]}
      - expect: [p0.score == 0, p2.score == 40, discards.top == point_30]

  33, 34. The giver may Talk and then picks; the receiver has no say:
    given: |
      move [point_30, point_40] from draw_pile to p0.errands
      move talk_your_way_out from draw_pile to p2.hand
      p2.meter = 10
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [talk_your_way_out, give_a_point]}
      - {only_legal: [talk, pass], p0: [pass, choose point_30]}
      - {only_legal: [choose p1, choose p2], p0: choose p2}
      - {expect: [p0.score == 40, p2.score == 30], waiting_for: p1}

  35, 36. Everything stays with the seat, and play goes on from the person who was due:
    given: |
      move point_30 from draw_pile to p1.errands
      move free_parking from draw_pile to p1.parked
      p1.meter = 50
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, trade_places]}
      - p0: [choose p1, pass]
      - expect: [p0.meter == 50, p0.score == 30, p0.hand is empty, free_parking in p0.parked]
      - expect: [p1.meter == 20, p1.score == 0, point_60 in p1.hand, p1.parked is empty]
      - p1: [draw, feed_meter feed_20, end_turn]
      - waiting_for: p0

  22, 36. After a trade, the window starts from the new seat, and the person wins:
    given: |
      move [point_60, point_60, point_60] from draw_pile to p2.errands
      move [point_20, feed_30] from draw_pile to p2.hand
      move [point_30] from draw_pile to p0.errands
      move feed_30 from draw_pile to p1.hand
      p2.meter = 20
    steps:
      - {p0: [draw, expire p1], cards: time_expires}
      - {p1: [pass, pass], p2: pass}
      - {p0: [second_chance, choose p2, pass], cards: trade_places, p2: pass}
      - {p0: pass, p1: [pass, draw, feed_meter feed_30, pass]}
      - {p0: pass, p1: end_turn}
      - p0: [draw, run_errand point_20]
      - {ends: target_reached, winners: p0}

  37. Trading hands:
    given: move point_10 from draw_pile to p1.hand
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, trade_hands]}
      - {p0: [choose p1, pass], p1: pass}
      - expect: [count(p0.hand) == 1, point_10 in p0.hand, count(p1.hand) == 5, p0.meter == 20]

  37. Trading meters:
    given: p2.meter = 50
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, trade_meters]}
      - p0: [choose p2, pass]
      - expect: [p0.meter == 50, p2.meter == 20, count(p0.hand) == 5]

  37. The drawer's Talk cancels a trade before the other is asked:
    given: move talk_your_way_out from draw_pile to p2.hand
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [talk_your_way_out, trade_meters]}
      - p0: [choose p2, talk]
      - {expect: [p0.meter == 20, p2.meter == 0], waiting_for: p1}

  37. So does the opponent's:
    given: move talk_your_way_out from draw_pile to p2.hand
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, trade_places]}
      - {p0: [choose p2, pass], p2: talk}
      - expect: [p0.seat == 1, p0.meter == 20]

  38. Gains in time, with no Talk:
    - {p0: [draw, feed_meter feed_20, second_chance], cards: [talk_your_way_out, meter_gains_20]}
    - expect: p0.meter == 40
    - {p1: draw, cards: feed_30}
    - {p1: [feed_meter feed_30, second_chance], cards: meter_fills}
    - {expect: p1.meter == 60, waiting_for: p2}

  40. The named opponent may Talk:
    given: |
      move talk_your_way_out from draw_pile to p2.hand
      p2.meter = 50
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, their_meter_runs_out]}
      - {p0: choose p2, p2: talk}
      - expect: p2.meter == 50

  41, 43. 200 wins before anyone can call Officer Jones:
    given: |
      move [point_60, point_60, point_60] from draw_pile to p0.errands
      move officer_jones from draw_pile to p1.hand
      p0.meter = 20
    steps:
      - p0: [draw, run_errand point_20]
      - {ends: target_reached, winners: p0}

  41, 42. Going over the target that is set wins:
    set: {target_points: 50}
    given: p0.meter = 60
    steps:
      - p0: [draw, run_errand point_60]
      - {ends: target_reached, winners: p0}

  42. Or only the exact total does, even by losing a card:
    set: {exact_target: true, target_points: 60}
    given: |
      move point_10 from draw_pile to p0.errands
      p0.meter = 60
    steps:
      - p0: [draw, run_errand point_60]
      - expect: p0.score == 70
      - {p0: [second_chance, pass, choose point_10], cards: ticket_for_you}
      - {ends: target_reached, winners: p0}

  43. A gift can win on the giver's turn:
    given: |
      move [point_60, point_60, point_60] from draw_pile to p2.errands
      move point_30 from draw_pile to p0.errands
      p2.meter = 10
    steps:
      - {p0: [draw, feed_meter feed_20, second_chance], cards: [feed_30, give_a_point]}
      - p0: [pass, choose point_30, choose p2]
      - {ends: target_reached, winners: p2}
