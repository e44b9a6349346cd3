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

  Nobody waits for another's picks:
    with: [pass_together]
    setup: |
      move [two_of_clubs, two_of_hearts, two_of_spades] from stock to p0.hand
      move [ten_of_clubs, ten_of_hearts, ten_of_spades] from stock to p1.hand
      move [ace_of_clubs, ace_of_hearts, ace_of_spades] from stock to p2.hand
      move [six_of_clubs, six_of_hearts, six_of_spades] from stock to p3.hand
      pass_cards(1)
    steps:
      - waiting_for: [p0, p1, p2, p3]
      - p2: [pass_on, choose ace_of_spades]
      - {p3: pass_on six_of_clubs+six_of_hearts+six_of_spades, waiting_for: [p0, p1, p2]}
      - p0: pass_on two_of_clubs+two_of_hearts+two_of_spades
      - p2: [choose ace_of_clubs, choose ace_of_hearts, done]
      - p1: pass_on ten_of_clubs+ten_of_hearts+ten_of_spades
      - expect: [six_of_clubs in p0.hand, ace_of_spades in p3.hand]
