gamekit: 1
game: backgammon
setup: |
  next_player = p0
  add(point_20, p1)

scenarios:
  A lone checker is hit, and must come in first:
    given: |
      table.dice = [4, 1]
      add(point_24, p0)
      add(point_10, p1)
    steps:
      - {play: advance point_24 point_20, expect: [p1_bar.checkers == 1, point_20.owner == p0]}
      - {play: advance point_20 point_19, dice: [2, 3]}
      - only_legal: [advance p1_bar point_2, advance p1_bar point_3]

  Both dice must be used if they can be:
    given: |
      table.dice = [6, 1]
      for s in [point_24, point_8]: add(s, p0)
      for s in [point_18, point_17, point_1]:
        add(s, p1)
        add(s, p1)
    steps:
      - only_legal: [advance point_24 point_23, advance point_8 point_2]

  If only one can be, it is the higher:
    given: |
      table.dice = [2, 5]
      add(point_24, p0)
      add(point_17, p1)
      add(point_17, p1)
    steps:
      - only_legal: advance point_24 point_19

  Bearing off starts when all are home, and a high die takes the hindmost:
    given: |
      table.dice = [6, 6, 6, 6]
      for s in [point_9, point_2]: add(s, p0)
      repeat 13: add(p0_tray, p0)
    steps:
      - {only_legal: advance point_9 point_3, play: advance point_9 point_3}
      - {only_legal: advance point_3 p0_tray, play: advance point_3 p0_tray}
      - {play: advance point_2 p0_tray, ends: borne_off, winners: p0}
