gamekit: 1
game: hidden_army
# A few soldiers each. The rest are off the board, and keep the armies whole.
setup: |
  for p in players:
    for rank in ranks:
      repeat quota(rank):
        first(s in p.soldiers where s.rank == none).rank = rank
    first(s in p.soldiers where s.rank == banner).at = if p == p0 then a1 else j10
  first(s in p1.soldiers where s.rank == general).at = a10

scenarios:
  A soldier steps along a row or a column, but not into a lake:
    given: first(s in p0.soldiers where s.rank == major).at = c4
    steps:
      - only_legal: [march c4 b4, march c4 d4, march c4 c3]

  A runner goes on as far as a rival, a friend or a lake:
    given: |
      first(s in p0.soldiers where s.rank == runner).at = c3
      first(s in p0.soldiers where s.rank == mine).at = e3
      first(s in p1.soldiers where s.rank == mine).at = b3
    steps:
      - only_legal: [march c3 c4, march c3 d3, march c3 c2, march c3 c1, march c3 b3]

  The lower rank falls, and the winner takes its square:
    given: |
      first(s in p0.soldiers where s.rank == major).at = e5
      first(s in p1.soldiers where s.rank == captain).at = e6
    steps:
      - play: march e5 e6
        expect: [e5.soldier == none, e6.soldier.owner == p0, e6.soldier.shown == major]

  An attacker of lower rank falls:
    given: |
      first(s in p0.soldiers where s.rank == captain).at = e5
      first(s in p1.soldiers where s.rank == major).at = e6
    steps:
      - {play: march e5 e6, expect: [e5.soldier == none, e6.soldier.shown == major]}

  Equals both fall:
    given: |
      for p in players:
        first(s in p.soldiers where s.rank == major).at = if p == p0 then e5 else e6
    steps:
      - {play: march e5 e6, expect: [e5.soldier == none, e6.soldier == none]}

  A mine fells the marshal, but not a sapper:
    given: |
      first(s in p0.soldiers where s.rank == marshal).at = e5
      first(s in p0.soldiers where s.rank == sapper).at = f6
      first(s in p1.soldiers where s.rank == mine).at = e6
    steps:
      - {play: march e5 e6, expect: [e5.soldier == none, e6.soldier.shown == mine]}
      - play: march a10 a9
      - {play: march f6 e6, expect: e6.soldier.shown == sapper}

  The assassin beats the marshal by attacking:
    given: |
      first(s in p0.soldiers where s.rank == assassin).at = e5
      first(s in p1.soldiers where s.rank == marshal).at = e6
    steps:
      - {play: march e5 e6, expect: e6.soldier.shown == assassin}

  But not when attacked:
    given: |
      first(s in p0.soldiers where s.rank == marshal).at = e5
      first(s in p1.soldiers where s.rank == assassin).at = e6
    steps:
      - {play: march e5 e6, expect: e6.soldier.shown == marshal}

  Taking the banner wins:
    given: first(s in p0.soldiers where s.rank == runner).at = j5
    steps:
      - {play: march j5 j10, ends: banner_taken, winners: p0}

  A player who is left with nobody who can move loses:
    given: first(s in p0.soldiers where s.rank == marshal).at = a9
    steps:
      - {play: march a9 a10, ends: stuck, winners: p0}

  A long calm is a draw:
    given: |
      first(s in p0.soldiers where s.rank == major).at = e5
      table.calm = patience - 1
    steps:
      - {play: march e5 e6, ends: stand_off, winners: []}
