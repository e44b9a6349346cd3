gamekit: 1
game: go
set: {size: 5, komi: 2}

scenarios:
  A group with no empty point beside it is captured:
    - play: [place a2, place a1, place b2, place b1, place c1]
    - expect: [a1.owner == none, b1.owner == none]

  A stone may not leave its own group without room:
    - play: [place a2, pass, place b1]
    - illegal: place a1

  One stone can capture two groups:
    - play: [place a2, place b2, place b1, place a3, place e5, place c1, place e4, place a1]
    - {expect: [a2.owner == none, b1.owner == none], illegal: [place a2, place b1]}

  One stone for one stone must wait a turn:
    - play: [place a2, place b2, place b1, place c1, place e5, place a1]
    - {expect: b1.owner == none, illegal: place b1}
    - {play: [place e4, place d5], legal: place b1}

  Stones and the points that they surround count, and White wins a tie:
    given: |
      for point in column_spaces(2):
        point.owner = p0
      for point in column_spaces(4):
        point.owner = p1
    steps:
      - play: [place c1, pass, place c2, pass, pass]
      - {ends: both_pass, winners: p1, expect: [p0.score == 12, p1.score == 12]}
