gamekit: 1
game: ../specs/luck.yaml
with: [../specs/lucky_try.yaml]
set: {wage: 2}
seed: 1
setup: p0.points = 7
given: p1.points = 8
scenarios:
  Settings add to those of the file or replace them:
    with: [../specs/luckier_try.yaml]
    set: {fee: 1}
    players: 3
    seed: 2
    setup: toss()
    given: p2.points = 9
    dice: 6
    cards: coin_2
    random: 3
    steps:
      - expect: [p0.points == 311, p1.points == 8, p2.points == 9, pile.top == coin_2]
      - {legal: try, play: try, dice: 1, cards: coin_3, random: 1}
      - expect: [p0.points == 11412, pile.top == coin_3]
      - check: [no_dead_end, no_leak, engines_agree]
