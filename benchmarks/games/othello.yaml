gamekit: 1
name: Othello
about: Trap a line of rival discs to turn it over. The most discs win.
players: 2
spaces:
  square: {rows: 8, columns: 8, state: {owner: player}}
table: {passes: 0}
setup: |
  space_at(4, 5).owner = p0
  space_at(5, 4).owner = p0
  space_at(4, 4).owner = p1
  space_at(5, 5).owner = p1
turn: |
  if (ask me to place) == none:
    table.passes += 1
    if table.passes == 2:
      end no_moves
actions:
  place:
    choose: square in squares where square.owner == none and traps(square)
    do: |
      table.passes = 0
      for down in -1 to 1:
        for across in -1 to 1:
          for n in 1 to trapped(square, down, across):
            space_at(square.row + n * down, square.column + n * across).owner = me
      square.owner = me
rules:
  traps(square): any(any(trapped(square, down, across) > 0 for across in -1 to 1) for down in -1 to 1)
  trapped(square, number down, number across): |
    for n in 1 to 7:
      let there = space_at(square.row + n * down, square.column + n * across)
      if there == none or there.owner == none:
        return 0
      if there.owner == me:
        return n - 1
    return 0
score: count(s in squares where s.owner == me)
ends:
  no_moves:
