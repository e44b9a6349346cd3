gamekit: 1
game: gin_rummy
# With the king of spades discarded, p0 has a set, two runs, and the two of diamonds.
setup: |
  move [ace_of_clubs, two_of_clubs, three_of_clubs, nine_of_clubs] from stock to p0.hand
  move [nine_of_hearts, nine_of_spades, five_of_hearts, six_of_hearts] from stock to p0.hand
  move [two_of_diamonds, king_of_spades] from stock to p0.hand
  move [four_of_clubs, five_of_clubs, nine_of_diamonds, ace_of_spades] from stock to p1.hand
  move [jack_of_clubs, jack_of_hearts, jack_of_spades] from stock to p1.hand
  move [queen_of_clubs, queen_of_hearts, queen_of_spades] from stock to p1.hand
  move seven_of_hearts from stock to discards

scenarios:
  If both pass up the first card, the first player must draw:
    - only_legal: [take, pass]
    - {p0: pass, p1: pass, waiting_for: p0, only_legal: draw}
    - {p0: [draw, discard king_of_spades], cards: ten_of_hearts, only_legal: [draw, take]}

  The card just taken cannot be discarded:
    - {p0: take, illegal: discard seven_of_hearts, legal: discard king_of_spades}

  A knock needs little deadwood:
    - {p0: take, legal: knock king_of_spades, illegal: knock nine_of_clubs}
    - {p0: discard king_of_spades, p1: draw, cards: king_of_hearts, illegal: knock}

  A knocker must lay out enough, and the other may lay off:
    - {p0: [take, knock king_of_spades], only_legal: meld}
    - p0: [meld ace_of_clubs+two_of_clubs+three_of_clubs]
    - p0: [meld nine_of_clubs+nine_of_hearts+nine_of_spades]
      illegal: finish
    - p0: [meld five_of_hearts+six_of_hearts+seven_of_hearts, finish]
    - {legal: [lay_off four_of_clubs, lay_off nine_of_diamonds], illegal: lay_off five_of_clubs}
    - p1: [lay_off four_of_clubs, lay_off five_of_clubs]
    - p1: [meld jack_of_clubs+jack_of_hearts+jack_of_spades]
    - p1: [meld queen_of_clubs+queen_of_hearts+queen_of_spades, finish]
    - {ends: knocked, winners: p0, expect: p0.score == 8 and p1.score == -8}

  Less deadwood than the knocker undercuts:
    - p0: [take, knock king_of_spades, meld ace_of_clubs+two_of_clubs+three_of_clubs]
    - p0: [meld nine_of_clubs+nine_of_hearts+nine_of_spades]
    - p0: [meld five_of_hearts+six_of_hearts+seven_of_hearts, finish]
    - p1: [lay_off four_of_clubs, lay_off five_of_clubs, lay_off nine_of_diamonds]
    - p1: [meld jack_of_clubs+jack_of_hearts+jack_of_spades]
    - p1: [meld queen_of_clubs+queen_of_hearts+queen_of_spades, finish]
    - {ends: undercut, winners: p1, expect: p1.points == 26}

  Nothing is laid off on gin:
    given: |
      move two_of_diamonds from p0.hand to stock
      move four_of_hearts from stock to p0.hand
    steps:
      - p0: [take, knock king_of_spades, meld ace_of_clubs+two_of_clubs+three_of_clubs]
      - p0: [meld nine_of_clubs+nine_of_hearts+nine_of_spades]
      - p0: [meld four_of_hearts+five_of_hearts+six_of_hearts+seven_of_hearts, finish]
      - only_legal: [meld, finish]
      - {p1: finish, ends: gin, expect: p0.points == 25 + 79}

  With two cards left it is a draw:
    given: |
      move 28 cards from stock under discards
      table.has_begun = true
    steps:
      - {p0: [draw, discard king_of_spades], ends: stock_used_up, winners: []}
