# A lettered grid, directions, pieces of a kind, trial moves and repetition.
gamekit: 1
name: Squares
turn_limit: 14
player: {points: 0}
spaces:
  square: {rows: 4, columns: 4, grid: chequered, lettered: true}
  c3: {count: 0}
kinds:
  unit: {fields: {reach: number}, state: {at: space, veteran: false}}
pieces:
  rook: {kind: unit, each: player, count: 2, reach: 3}
  king: {kind: unit, each: player, reach: 1, veteran: true}
  storm: {fields: {force: 2}, state: {at: b2}}
setup: |
  p0.king.at = a1
  p1.king.at = d4
  for rook in rooks:
    rook.at = space_at(if rook.owner == p0 then 1 else 4, rook.number + 1)
turn: ask me to slide, hop else pass
actions:
  slide:
    choose:
      - unit in me.units where unit.at != none
      - way in [north, east, south, west]
      - target in ray(unit.at, way, s in squares where s.unit == none)
    when: is_free(target) and position(target, ray(unit.at, way)) <= unit.reach
      and would(go(unit, target), me.king.at != storm.at)
    do: go(unit, target)
  hop:
    choose: way in directions where step(me.king.at, turned(way, 2), 2) != none
    when: is_free(step(me.king.at, turned(way, 2), 2))
    do: go(me.king, step(me.king.at, turned(way, 2), 2))
rules:
  is_free(space): all(u is rook and u.owner != me for u in space.units)
  go(unit, space): |
    for victim in space.units:
      victim.at = none
      unit.veteran = true
    unit.at = space
    if step(space, south_west) == storm.at:
      me.points += storm.force
turn_end: me.points += times_stood() + 10 * times_stood(me) + 100 * count(diagonal_neighbours(me.king.at))
score: me.points + 100000 * count(u.veteran for u in me.units)
ends:
  repeated: {when: times_stood() == 3}
display: {board: grid}
