gamekit: 1
game: monopoly_junior
players: 3
setup: |
  as_usual()
  next_player = p0

scenarios:
  Purchases swell the jackpot:
    with: [jackpot]
    given: p1.at = slinky
    steps:
      - {p0: roll, dice: 6}
      - expect: [table.loose_change == 7, p0.cash == 29]
      - {p1: roll, dice: 1}
      - expect: p1.cash == 38

  Landing on GO pays double, and passing it does not:
    with: [double_pay]
    given: |
      for p in [p0, p1]: p.at = zurg
    steps:
      - {play: [roll, roll], dice: [1, 3]}
      - {p2: roll, dice: 1, cards: go_to_go}
      - expect: [p0.cash == 35, p1.cash == 32, p2.cash == 35]

  An allowance is collected in anyone's turn, or lost at the next roll:
    with: [claim_allowance]
    given: |
      for p in [p0, p1]: p.at = zurg
    steps:
      - {play: [roll, roll], dice: [1, 1]}
      - {expect: [p0.cash == 31, p1.cash == 31], waiting_for: p2}
      - {p1: collect, illegal: pass, expect: p1.cash == 33}
      - {play: [roll, roll], dice: [2, 2]}
      - {expect: p0.cash == 30, illegal: collect}

  An allowance that would save a player is not lost for want of a moment:
    with: [claim_allowance]
    given: |
      p0.at = zurg
      bank_pays(p0, -30)
      place_house(p1, sarge)
    steps:
      - {p0: roll, dice: 3}
      - {waiting_for: p0, p0: collect}
      - {expect: p0.cash == 2, waiting_for: p1}

  Rent stops while the owner is at Lunch:
    with: [lunch_break]
    given: |
      place_house(p1, wheezy)
      p1.at = lunch
    steps:
      - {p0: roll, dice: 6}
      - expect: p0.cash == 31
      - {play: [roll, roll], dice: [1, 6]}
      - expect: p2.cash == 29

  Only those who have been round may buy:
    with: [first_lap]
    given: p1.at = zurg
    steps:
      - {play: [roll, roll], dice: [2, 4]}
      - expect: [sarge.owner == none, lenny.owner == p1]

  Two dice are added, and doubles give another turn:
    with: [two_dice]
    steps:
      - {p0: roll, dice: [3, 3]}
      - expect: p0.at == wheezy
      - {p0: roll, dice: [1, 4]}
      - {expect: p0.at == etch, waiting_for: p1}

  Buying waits for the player:
    with: [auctions]
    steps:
      - {p0: roll, dice: 6}
      - {expect: wheezy.owner == none, waiting_for: p0}

  A toy is bought at its price, or else by the last bidder in:
    with: [auctions]
    steps:
      - {p0: [roll, buy_it], dice: 2}
      - expect: [sarge.owner == p0, p0.cash == 30]
      - {p1: [roll, pass, bid], dice: 6, p2: drop_out, p0: bid}
      - {p1: bid, p0: drop_out}
      - expect: [wheezy.owner == p1, p1.cash == 28, p0.cash == 30]
      - {p2: [roll, pass, drop_out], dice: 3, p0: drop_out, p1: drop_out}
      - {expect: lenny.owner == none, waiting_for: p0}

  Nobody bids more than they have:
    with: [auctions]
    given: p0.cash = 1
    steps:
      - {p0: roll, dice: 6}
      - {only_legal: pass, p0: [pass, bid], p1: bid, p2: drop_out}
      - {expect: [wheezy.owner == p1, p1.cash == 29], waiting_for: p1}

  The broke leave one by one, and their toys are freed:
    with: [last_one_standing]
    given: |
      place_house(p0, rex)
      place_house(p2, wheezy)
      p0.cash = 1
      p1.cash = 3
    steps:
      - {p0: roll, dice: 6}
      - expect: [not p0.in_game, rex.owner == none, p2.cash == 32]
      - {play: [roll, roll], dice: [2, 3]}
      - {p1: roll, dice: 4}
      - {ends: last_one_standing, winners: p2}

  Toys count at their price:
    with: [short_game]
    steps:
      - {p0: roll, dice: 6}
      - expect: [p0.cash == 29, p0.score == 31]

  Time runs out when everyone has played the last round:
    with: [short_game]
    set: {rounds: 2}
    given: place_house(p0, zurg)
    steps:
      - {play: [roll, roll, roll, roll, roll], dice: [2, 3, 6, 1, 4]}
      - {p2: roll, dice: 4}
      - {ends: out_of_time, winners: p0, expect: turn_number == 6}

  Later positions start richer:
    with: [fair_start]
    setup: as_usual()
    dice: [1, 6, 2]
    steps:
      - expect: [p1.cash == 31, p2.cash == 33, p0.cash == 35]

  Rent Free joins the Chance pile:
    with: [rent_free]
    steps:
      - expect: count(chance_pile) == 25

  Rent Free is kept until it is used:
    with: [rent_free]
    players: 2
    given: |
      for toy in [sarge, lenny, wheezy, rocky, etch]: place_house(p1, toy)
    steps:
      - {p0: roll, dice: 1, cards: rent_free}
      - {p1: roll, dice: 2}
      - {p0: [roll, pay_up], dice: 1}
      - expect: [p0.cash == 29, rent_free in p0.pocket]
      - {p1: roll, dice: 1}
      - {p0: [roll, use_card], dice: 4}
      - expect: [p0.cash == 29, first(chance_pile) == rent_free]
      - {play: [roll, roll], dice: [3, 1]}
      - expect: p0.cash == 25

  A toy stands where Go to Lunch stood:
    with: [pink_toys]
    given: p0.at = chance_6
    steps:
      - {p0: roll, dice: 1}
      - expect: [p0.at is toy, p0.cash == 27, count(spaces) == 33]

  The pink toys are a pair:
    with: [pink_toys]
    given: |
      for toy in [dolly, lotso]: place_house(p1, toy)
      p0.at = chance_6
    steps:
      - {p0: roll, dice: 2}
      - expect: [p0.at == lotso, p0.cash == 23]
      - expect: ahead(lotso, 1) == aliens

  A swap is offered once a turn, and may be refused:
    with: [toy_swap]
    players: 2
    given: |
      place_house(p0, sarge)
      place_house(p1, zurg)
    steps:
      - p0: [offer_swap, choose sarge, choose zurg]
      - p1: refuse
      - {only_legal: roll, p0: roll, dice: 2, expect: zurg.owner == p1}
      - p1: [offer_swap, choose zurg, choose sarge]
      - p0: accept
      - expect: [zurg.owner == p0, sarge.owner == p1]
      - {p1: roll, dice: 2}
      - legal: offer_swap

  A swap needs a toy on each side:
    with: [toy_swap]
    steps:
      - {p0: roll, dice: 2}
      - {only_legal: roll, p1: roll, dice: 3}
      - {only_legal: roll, p2: roll, dice: 6}
      - expect: can(offer_swap)

  Rent Free is not spent on an owner at Lunch:
    with: [lunch_break, rent_free]
    given: |
      move rent_free from chance_pile to p0.pocket
      place_house(p1, wheezy)
      p1.at = lunch
    steps:
      - {p0: roll, dice: 6}
      - {expect: p0.cash == 31, waiting_for: p1}

  A winning bid goes to the jackpot, and can put the bidder out:
    with: [auctions, jackpot, last_one_standing]
    given: p1.cash = 1
    steps:
      - {p0: [roll, pass, drop_out], dice: 6, p1: bid, p2: drop_out}
      - expect: [not p1.in_game, wheezy.owner == none, table.loose_change == 6]
      - waiting_for: p2
