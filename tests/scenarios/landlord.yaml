gamekit: 1
game: landlord
players: 3
setup: next_player = p0

scenarios:
  A street is bought, and earns rent:
    - {p0: [roll, buy], dice: [1, 2], expect: [tar_yard.owner == p0, p0.cash == 1440]}
    - {p1: roll, dice: [1, 2], expect: [p1.cash == 1496, p0.cash == 1444]}

  A whole colour doubles bare rent, and houses raise it:
    given: |
      for s in [net_walk, gull_row, salt_way]: s.owner = p2
      gull_row.houses = 1
    steps:
      - {p0: roll, dice: [2, 4], expect: p0.cash == 1488}
      - {p1: roll, dice: [4, 4], expect: p1.cash == 1470}

  A mortgaged deed earns nothing, and ferries and works charge by how many are owned:
    given: |
      for d in [south_ferry, west_ferry, north_ferry, gas_works]: d.owner = p2
      south_ferry.mortgaged = true
    steps:
      - {p0: roll, dice: [2, 3], expect: p0.cash == 1500}
      - {p1: roll, dice: [6, 6], expect: p1.cash == 1500 - 48}
      - {p1: roll, dice: [1, 2], expect: p1.cash == 1500 - 48 - 100}

  A deed that is not bought is auctioned, for any amount:
    - {p0: [roll, pass], dice: [1, 2]}
    - {p0: bid 10, illegal: [bid 10, bid 1501], p1: bid 1200, p2: drop_out}
    - {p0: drop_out, expect: [tar_yard.owner == p1, p1.cash == 300, p0.cash == 1500]}

  Houses go up and come down evenly, and bar mortgages and trades:
    given: |
      for s in [eel_lane, tar_yard, cliff_top]: s.owner = p0
    steps:
      - {illegal: build cliff_top, p0: build eel_lane, expect: p0.cash == 1450}
      - illegal: [build eel_lane, mortgage tar_yard, offer p1 none tar_yard 0 0]
      - p0: [build tar_yard, build tar_yard]
      - {illegal: sell eel_lane, p0: sell tar_yard, expect: p0.cash == 1375}

  The bank runs out of houses, and a hotel gives four back:
    given: |
      for s in streets where s.colour in [brown, light_blue, pink, dark_blue]:
        s.owner = p0
        s.houses = if s.colour == dark_blue then 0 else 4
    steps:
      - {illegal: build beacon, p0: [build eel_lane, build beacon], expect: p0.cash == 1250}

  A mortgage costs a tenth more to redeem:
    given: cliff_top.owner = p0
    steps:
      - {p0: mortgage cliff_top, expect: p0.cash == 1675}
      - {p0: redeem cliff_top, expect: [p0.cash == 1675 - 193, not cliff_top.mortgaged]}

  An offer is one move, once a turn:
    given: |
      for d in [eel_lane, west_ferry]: d.owner = p0
      beacon.owner = p2
    steps:
      - illegal: [offer p2 none none 100 0, offer p2 beacon none 5 5, offer p1 beacon none 5 0]
      - {p0: offer p2 beacon eel_lane+west_ferry 1250 0, only_legal: [accept, refuse], p2: accept}
      - expect: [beacon.owner == p0, west_ferry.owner == p2, p0.cash == 250, p2.cash == 2750]
      - illegal: offer

  Three doubles lead to jail, and three misses out of it:
    players: 2
    given: |
      for d in deeds: d.owner = p0
      p1.jailed = true
      p1.at = jail
    steps:
      - {p0: [roll, roll, roll], dice: [3, 3, 3, 3, 1, 1], expect: [p0.jailed, p0.at == jail]}
      - {play: [roll, roll, roll], dice: [1, 2, 5, 5, 1, 2]}
      - {expect: [p0.at == bench, p1.jailed], p0: roll, dice: [1, 2]}
      - {p1: roll, dice: [4, 6], expect: [p1.at == bench, p1.cash == 1450, not p1.jailed]}

  A pardon is kept, and goes back to its pile:
    players: 2
    given: |
      p0.at = east_ferry
      move mayors_pardon from fortunes to p1.pardons
      p1.jailed = true
    steps:
      - {p0: roll, dice: [3, 4], cards: judges_pardon}
      - {expect: [judges_pardon in p0.pardons, p0.cash == 1700], p1: use_pardon}
      - expect: [not p1.jailed, mayors_pardon in fortunes]

  The next ferry costs double:
    given: west_ferry.owner = p1
    steps:
      - {p0: roll, dice: [3, 4], cards: rush_hour, expect: [p0.at == west_ferry, p0.cash == 1450]}

  A debt is met by mortgaging:
    given: |
      p0.cash = 20
      beacon.owner = p0
    steps:
      - {p0: roll, dice: [1, 3], only_legal: mortgage}
      - {p0: mortgage beacon, expect: p0.cash == 20, waiting_for: p1}

  The ruined leave all to their creditor:
    players: 2
    given: |
      p0.cash = 1
      eel_lane.owner = p0
      eel_lane.mortgaged = true
      tar_yard.owner = p1
    steps:
      - {p0: roll, dice: [1, 2], ends: last_landlord, winners: p1}
      - expect: [eel_lane.owner == p1, eel_lane.mortgaged, p1.cash == 1501]

  The bank auctions what the ruined leave it:
    given: |
      p0.cash = 1
      eel_lane.owner = p0
    steps:
      - {p0: roll, dice: [1, 3], p1: drop_out, p2: bid 1}
      - {expect: [eel_lane.owner == p2, not p0.in_game], waiting_for: p1}
