gamekit: 1
game: landlord
players: 3
setup: next_player = p0

scenarios:
  Taxes go to whoever rests on the Bench:
    with: [bench_jackpot]
    given: p1.at = west_ferry
    steps:
      - {play: [roll, roll], dice: [1, 3, 2, 3], expect: [p0.cash == 1300, p1.cash == 1700]}

  A deed that is passed over stays with the bank:
    with: [no_auctions]
    steps:
      - {p0: [roll, pass], dice: [1, 2], waiting_for: p1, expect: tar_yard.owner == none}

  Landing on Start pays double, and passing it does not:
    with: [double_salary]
    given: |
      for p in [p0, p1]: p.at = cliff_top
    steps:
      - {play: [roll, roll], dice: [1, 2, 1, 3], expect: [p0.cash == 1900, p1.cash == 1700]}

  An owner in jail collects nothing:
    with: [no_rent_from_jail]
    given: |
      tar_yard.owner = p2
      p2.jailed = true
    steps:
      - {p0: roll, dice: [1, 2], expect: p0.cash == 1500}
