gamekit: 1
game: hearts
# The last trick of a hand, which p3 will take. So far p1 has taken 24 points.
setup: |
  next_player = p0
  table.tricks = 12
  table.broken = true
  move two_of_hearts from stock to p0.hand
  move two_of_spades from stock to p1.hand
  move three_of_spades from stock to p2.hand
  move ace_of_hearts from stock to p3.hand
  move all from stock to p1.taken

scenarios:
  Below 100 the points stay, and the cards are dealt again:
    with: [full_match]
    given: p1.points = 75
    steps:
      - play: [play two_of_hearts, play two_of_spades, play three_of_spades]
      - {p3: play ace_of_hearts, random: 0}
      - only_legal: play two_of_clubs
      - expect: [p1.points == 99, p3.points == 2, not table.broken]
      - expect: all(count(p.hand) == 13 and p.taken is empty for p in players)

  At 100 the fewest points win:
    with: [full_match]
    given: |
      p0.points = 40
      p1.points = 76
      p2.points = 31
      p3.points = 30
    steps:
      - play: [play two_of_hearts, play two_of_spades, play three_of_spades, play ace_of_hearts]
      - {ends: match_over, winners: p2, expect: p2.score == -31}
