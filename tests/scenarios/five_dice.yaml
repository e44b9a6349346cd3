gamekit: 1
game: five_dice

scenarios:
  Dice are kept as one move, and there are three rolls:
    dice: [6, 2, 6, 3, 2]
    steps:
      - {legal: [keep none, keep 2+2+6], illegal: [keep 3+3, keep 2+2+3+6+6]}
      - {p0: keep 6+6, dice: [1, 6, 1], expect: 'table.dice == [1, 1, 6, 6, 6]'}
      - {p0: keep 1+1+6, dice: [1, 6], only_legal: fill}
      - {p0: fill full_house, expect: p0.score == 25, waiting_for: p1}

  A box is filled once, even for nothing:
    dice: [6, 2, 6, 3, 2]
    steps:
      - {p0: fill five_alike, p1: fill sixes, dice: [6, 6, 6, 1, 2]}
      - {expect: [p0.score == 0, p1.score == 18], illegal: fill five_alike, legal: fill sixes}

  Sixty-three in the number boxes earns the bonus:
    given: |
      p0.sheet[fives] = 25
      p0.sheet[fours] = 20
      p0.sheet[threes] = 6
    dice: [6, 2, 6, 3, 2]
    steps:
      - {expect: p0.score == 51, p0: fill sixes}
      - expect: p0.score == 63 + 35
