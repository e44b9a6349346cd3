gamekit: 1
name: Breakthrough
about: Step forward, or take on a slant. The first to reach the far row wins.
players: 2
spaces:
  square: {rows: 8, columns: 8, state: {owner: player}}
setup: |
  for s in squares:
    if s.row <= 2:
      s.owner = p0
    if s.row >= 7:
      s.owner = p1
turn: ask me to advance
actions:
  advance:
    choose: [origin in squares where origin.owner == me, side in -1 to 1]
    when: may_enter(target(origin, side), side)
    do: |
      let goal = target(origin, side)
      origin.owner = none
      goal.owner = me
      if goal.row in [1, 8] or not any(s in squares where s.owner == next_player):
        end broke_through
rules:
  target(square, number side): space_at(square.row + (if me == p0 then 1 else -1), square.column + side)
  may_enter(square, number side): square != none and square.owner != me and (side != 0 or square.owner == none)
ends:
  broke_through: {winners: me}
