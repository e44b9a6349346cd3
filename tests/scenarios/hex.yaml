gamekit: 1
game: hex
set: {size: 3}

scenarios:
  Red links the bottom to the top, along a slant:
    - play: [fill c1, fill a1, fill b2, fill a2]
    - illegal: fill b2
    - {play: fill a3, ends: linked, winners: p0}

  The other slant is no link, and Blue goes from side to side:
    - play: [fill a1, fill a2, fill b2, fill b1, fill c3]
    - {play: fill c1, ends: linked, winners: p1}
