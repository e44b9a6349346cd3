gamekit: 1
game: chess

scenarios:
  The quickest mate:
    - play: [play f2 f3, play e7 e5, play g2 g4]
    - {play: play d8 h4, ends: checkmate, winners: p1}

  A pinned piece stays, and a check must be answered:
    - play: [play e2 e4, play e7 e6, play d2 d4, play f8 b4]
    - only_legal: [play c2 c3, play b1 c3, play b1 d2, play c1 d2, play d1 d2, play e1 e2]
    - {play: [play b1 c3, play a7 a6], illegal: play c3 d5}

  En passant, but only at once:
    - play: [play e2 e4, play a7 a6, play e4 e5, play d7 d5]
    - {play: play e5 d6, expect: [d5.piece == none, d6.owner == p0]}
    - play: [play h7 h5, play a2 a3, play h5 h4, play g2 g4]
    - {legal: play h4 g3, play: [play a6 a5, play a3 a4], illegal: play h4 g3}

  Castling is the king's move:
    given: |
      for s in [b1, c1, d1, f1, g1, f2]: put(s, none, none)
      put(f5, p1, rook)
    steps:
      - illegal: play e1 g1
      - {play: play e1 c1, expect: [d1.piece == rook, a1.piece == none, not h1.may_castle]}

  A pawn is promoted:
    given: put(b7, p0, pawn)
    steps:
      - {illegal: play b7 a8, play: promote b7 a8 knight, expect: a8.piece == knight}

  The same position for a third time:
    - play: [play g1 f3, play g8 f6, play f3 g1, play f6 g8, play g1 f3, play g8 f6, play f3 g1]
    - {play: play f6 g8, ends: repetition, winners: []}

  Stalemate:
    setup: |
      put(a8, p1, king)
      put(h1, p0, king)
      put(c1, p0, queen)
    steps:
      - {play: play c1 c7, ends: stalemate}

  A king and a knight cannot mate:
    setup: |
      put(a8, p1, king)
      put(h1, p0, king)
      put(c1, p0, knight)
      put(d3, p1, rook)
    steps:
      - {play: play c1 d3, ends: too_little_material}

  Fifty moves each with nothing taken:
    given: table.quiet_moves = 99
    steps:
      - {play: play g1 f3, ends: fifty_moves}
