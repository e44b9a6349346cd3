# Each name starts with the clauses of seeds/monopoly_junior.md that it shows.
gamekit: 1
game: monopoly_junior
players: 3
setup: |
  as_usual()
  next_player = p0

scenarios:
  1. The board:
    - expect:
        - count(spaces) == 32 and first(spaces) == go
        - count(s in spaces where s is chance) == 6 and count(roll_agains) == 4
        - all(ahead(go, n) is chance for n in [1, 4, 9, 17, 20, 25])
        - all(ahead(go, n) is roll_again for n in [5, 13, 21, 29])
        - ahead(go, 8) == new_batteries and ahead(go, 24) == broken_toys
        - ahead(go, 10) == lunch and ahead(go, 26) == go_to_lunch
        - ahead(go, 16) == loose_change

  2. The toys:
    - expect:
        - count(toys) == 16
        - all(ahead(go, n).colour == purple and ahead(go, n).price == 1 for n in [2, 3])
        - all(ahead(go, n).colour == light_blue and ahead(go, n).price == 2 for n in [6, 7])
        - all(ahead(go, n).colour == magenta and ahead(go, n).price == 2 for n in [11, 12])
        - all(ahead(go, n).colour == orange and ahead(go, n).price == 3 for n in [14, 15])
        - all(ahead(go, n).colour == red and ahead(go, n).price == 3 for n in [18, 19])
        - all(ahead(go, n).colour == yellow and ahead(go, n).price == 4 for n in [22, 23])
        - all(ahead(go, n).colour == green and ahead(go, n).price == 4 for n in [27, 28])
        - all(ahead(go, n).colour == dark_blue and ahead(go, n).price == 5 for n in [30, 31])

  3. The Chance cards:
    - expect:
        - count(chance_pile) == 24 and lunch_card in chance_pile
        - |
          all(count(c in chance_pile where c is free_house and c.colour == hue) == 2
            for hue in [light_blue, orange, yellow, dark_blue])
        - |
          all(count(c in chance_pile where c is free_house and c.colour == hue) == 1
            for hue in [purple, magenta, red, green])
        - |
          all(count(c in chance_pile where c is trip and c.target == ahead(go, n)) == 1
            for n in [0, 8, 11, 13, 14, 18, 21, 24, 27, 29, 30])

  4, 5. Four begin on GO with $31 and ten houses:
    players: 4
    steps:
      - expect: all(p.at == go and p.cash == 31 and p.houses == 10 for p in players)

  4, 5. Two have twelve houses, and the cash that is set:
    players: 2
    set: {starting_cash: 20}
    steps:
      - expect: all(p.cash == 20 and p.houses == 12 for p in players)

  6. The highest throw starts:
    setup: as_usual()
    dice: [2, 5, 3]
    steps:
      - waiting_for: p1

  7. Only those tied throw again, and play goes clockwise:
    setup: as_usual()
    dice: [6, 5, 6, 2, 2, 1, 4]
    steps:
      - {p2: roll, dice: 2}
      - {p0: roll, dice: 3}
      - waiting_for: p1

  8, 12. A toy with no house must be bought:
    - {p0: roll, dice: 6}
    - expect: [p0.at == wheezy, wheezy.owner == p0, p0.cash == 29, p0.houses == 9]
    - expect: table.loose_change == 0
    - waiting_for: p1

  9, 18. Roll Again waits for another roll in the same turn:
    - only_legal: roll
    - {p0: roll, dice: 5}
    - {only_legal: roll, expect: p0.at == roll_again_1}
    - {p0: roll, dice: 2}
    - expect: [rocky.owner == p0, turn_number == 2]

  10, 11. The allowance comes first, and so can pay for the toy:
    given: |
      p0.at = zurg
      p0.cash = 1
    steps:
      - {p0: roll, dice: 3}
      - expect: [sarge.owner == p0, p0.cash == 2]

  10, 11. Stopping on GO pays the allowance that is set, once:
    set: {allowance: 5}
    given: p0.at = barbie
    steps:
      - {p0: roll, dice: 2}
      - expect: p0.cash == 36
      - {play: [roll, roll, roll], dice: [6, 6, 2]}
      - expect: [p0.at == sarge, p0.cash == 35]

  13. Too poor to buy:
    given: p0.cash = 1
    steps:
      - {p0: roll, dice: 6}
      - expect: [p0.at == wheezy, wheezy.owner == none, p0.cash == 1]
      - waiting_for: p1

  14. No house, no purchase:
    given: p0.houses = 0
    steps:
      - {p0: roll, dice: 6}
      - expect: [wheezy.owner == none, p0.cash == 31]

  15. Rent is the price while the pair is split:
    given: |
      place_house(p1, wheezy)
      place_house(p2, rocky)
    steps:
      - {p0: roll, dice: 6}
      - expect: [p0.cash == 29, p1.cash == 33, p2.cash == 31, wheezy.owner == p1]

  16, 17. A bought toy and a free one double the rent:
    - {p0: roll, dice: 6}
    - {p1: roll, dice: 2}
    - {p2: roll, dice: 3}
    - {p0: [roll, choose rocky], dice: 3, cards: free_light_blue_house}
    - {p1: roll, dice: 4}
    - expect: [p1.cash == 26, p0.cash == 33]

  17. Your own toy costs nothing, even with your last dollar:
    given: |
      place_house(p0, wheezy)
      p0.cash = 1
    steps:
      - {p0: roll, dice: 6}
      - {expect: p0.cash == 1, waiting_for: p1}

  19, 20. Repairs fill Loose Change, and a visitor empties it:
    given: |
      p0.at = rocky
      p1.at = bullseye
      p2.at = slinky
    steps:
      - {play: [roll, roll], dice: [1, 1]}
      - expect: [p0.cash == 29, p1.cash == 29, table.loose_change == 4]
      - {p2: roll, dice: 1}
      - expect: [p2.cash == 35, table.loose_change == 0]

  21. Lunch does nothing:
    given: p0.at = wheezy
    steps:
      - {p0: roll, dice: 4}
      - {expect: [p0.at == lunch, p0.cash == 31], waiting_for: p1}

  22. Go to Lunch costs $3, pays no allowance and loses no turn:
    set: {lunch_card_allowance: true}
    given: p0.at = bullseye
    steps:
      - {p0: roll, dice: 3}
      - expect: [p0.at == lunch, p0.cash == 28, table.loose_change == 3]
      - {play: [roll, roll], dice: [2, 3]}
      - {p0: roll, dice: 1}
      - expect: p0.at == etch

  22. Go to Lunch costs the fee that is set:
    set: {lunch_fee: 5}
    given: p0.at = bullseye
    steps:
      - {p0: roll, dice: 3}
      - expect: [p0.at == lunch, p0.cash == 26, table.loose_change == 5]

  23, 24. Cards come off the top and go underneath, in order:
    given: move [go_to_hamm, go_to_etch] from chance_pile to chance_pile
    steps:
      - {play: [roll, roll], dice: [1, 1]}
      - expect: [p0.at == etch, p1.at == hamm, count(chance_pile) == 24]
      - expect: nth(chance_pile, 1) == go_to_hamm and nth(chance_pile, 2) == go_to_etch

  24, 32. A card stays out of the pile until all that it led to is over:
    given: |
      place_house(p1, sarge)
      place_house(p1, lenny)
    steps:
      - {p0: roll, dice: 1, cards: go_to_second_roll_again}
      - expect: go_to_second_roll_again not in chance_pile
      - {p0: roll, dice: 4, cards: free_purple_house}
      - {p0: redraw, cards: free_red_house}
      - expect: [go_to_second_roll_again not in chance_pile, free_purple_house in chance_pile]
      - p0: choose rex
      - expect:
          - nth(chance_pile, 1) == go_to_second_roll_again
          - nth(chance_pile, 2) == free_red_house and nth(chance_pile, 3) == free_purple_house

  25. A trip goes forward, past GO only if it must, and the space takes effect:
    given: p1.at = rex
    steps:
      - {p0: roll, dice: 1, cards: go_to_barbie}
      - expect: [barbie.owner == p0, p0.cash == 26]
      - {p1: roll, dice: 1, cards: go_to_hamm}
      - expect: [hamm.owner == p1, p1.cash == 30]
      - {p2: roll, dice: 1, cards: go_to_go}
      - expect: [p2.at == go, p2.cash == 33]

  26. The Lunch card pays no allowance:
    given: p0.at = rex
    steps:
      - {p0: roll, dice: 1, cards: lunch_card}
      - expect: [p0.at == lunch, p0.cash == 28, table.loose_change == 3]

  26. Or it does, when it passes GO:
    set: {lunch_card_allowance: true}
    given: p0.at = rex
    steps:
      - {p0: roll, dice: 1, cards: lunch_card}
      - expect: [p0.at == lunch, p0.cash == 30, table.loose_change == 3]

  26. But not from just before Lunch:
    set: {lunch_card_allowance: true}
    steps:
      - {p0: roll, dice: 1, cards: lunch_card}
      - expect: [p0.at == lunch, p0.cash == 28]

  27. A free house on either empty toy:
    - {p0: roll, dice: 1, cards: free_red_house}
    - only_legal: [choose hamm, choose rex]
    - p0: choose rex
    - expect: [rex.owner == p0, p0.at == chance_1, p0.cash == 31, p0.houses == 9]

  28. An empty toy must be taken:
    given: place_house(p1, hamm)
    steps:
      - {p0: roll, dice: 1, cards: free_red_house}
      - only_legal: choose rex

  29, 30. One of two owners may be replaced, and gets the house back:
    given: |
      place_house(p1, hamm)
      place_house(p2, rex)
    steps:
      - {p0: roll, dice: 1, cards: free_red_house}
      - only_legal: [choose hamm, choose rex, pass]
      - p0: choose rex
      - expect: [rex.owner == p0, p0.houses == 9, p1.houses == 9, p2.houses == 10]

  29. Only an opponent's house can be replaced, and it need not be:
    given: |
      place_house(p0, hamm)
      place_house(p2, rex)
    steps:
      - {p0: roll, dice: 1, cards: free_red_house}
      - only_legal: [choose rex, pass]
      - p0: pass
      - {expect: rex.owner == p2, waiting_for: p1}

  31. A pair is safe, and earns another card:
    given: |
      place_house(p1, hamm)
      place_house(p1, rex)
    steps:
      - {p0: roll, dice: 1, cards: free_red_house}
      - only_legal: [redraw, pass]
      - {p0: redraw, cards: go_to_etch}
      - expect: [p0.at == etch, hamm.owner == p1, rex.owner == p1]

  32. Your own pair does too, each time:
    given: |
      place_house(p0, rc)
      place_house(p0, slinky)
    steps:
      - {p0: roll, dice: 1, cards: free_orange_house}
      - {p0: redraw, cards: free_orange_house}
      - only_legal: [redraw, pass]
      - p0: pass
      - {expect: count(chance_pile) == 24, waiting_for: p1}

  33. With no house left, only the redraw remains:
    given: |
      for p in players: p.houses = 0
      for toy in [rc, barbie, zurg]: toy.owner = p0
      slinky.owner = p2
    steps:
      - {p0: roll, dice: 1, cards: free_red_house}
      - {p1: roll, dice: 1, cards: free_orange_house}
      - expect: [hamm.owner == none, rex.owner == none, rc.owner == p0, slinky.owner == p2]
      - {p2: roll, dice: 1, cards: free_dark_blue_house}
      - only_legal: [redraw, pass]

  34, 36. The last dollar reaches the owner, and decides the game:
    given: |
      place_house(p1, wheezy)
      p0.cash = 1
    steps:
      - {p0: roll, dice: 6}
      - {ends: out_of_money, winners: p1, expect: [p0.cash == 0, p1.cash == 32]}

  34. Whoever ran out does not win, even if nobody has more:
    players: 2
    set: {broke_at_zero: false}
    given: |
      for p in players: p.cash = 0
      p0.at = rocky
    steps:
      - {p0: roll, dice: 1}
      - {ends: out_of_money, winners: p1}

  35, 37. A purchase that leaves $0 ends the game, and a tie is shared:
    given: |
      place_house(p1, rex)
      p0.cash = 2
    steps:
      - {p0: roll, dice: 6}
      - {ends: out_of_money, winners: [p1, p2], expect: wheezy.owner == p0}

  35. So does an exact rent:
    given: |
      place_house(p1, wheezy)
      p0.cash = 2
    steps:
      - {p0: roll, dice: 6}
      - {ends: out_of_money, winners: p1}

  35, 36. Or only a debt does:
    set: {broke_at_zero: false}
    given: |
      p0.cash = 2
      p1.cash = 1
      p1.at = rocky
    steps:
      - {p0: roll, dice: 6}
      - expect: p0.cash == 0
      - {p1: roll, dice: 1}
      - {ends: out_of_money, winners: p2, expect: table.loose_change == 1}

  37. Houses can break a tie for most cash:
    players: 4
    set: {houses_break_ties: true}
    given: |
      for toy in [hamm, rex]: place_house(p3, toy)
      place_house(p2, zurg)
      p3.cash = 30
      p0.cash = 2
    steps:
      - {p0: roll, dice: 6}
      - {ends: out_of_money, winners: p2}
