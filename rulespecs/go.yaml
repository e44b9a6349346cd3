gamekit: 1
name: Go
about: Surround more of the board than your opponent does.
players: {min: 2, max: 2, names: [Black, White]}
how_to_play:
  turn: Put a stone on an empty point, or pass. A group of stones that has no empty point beside it
    is captured. You may not leave your own group so, nor at once take back a single stone that has
    just taken a single stone.
  score: A point for each of your stones, and for each empty point that only your stones surround.
    White adds {komi} and a half for going second.

options:
  size: {default: 9, min: 2, max: 19, about: Lines each way}
  komi: {default: 7, min: 0, max: 400, about: "What White adds, with a half more to break ties"}

spaces:
  point: {rows: size, columns: size, grid: crossings, lettered: abcdefghjklmnopqrst,
    state: {owner: player}}

table:
  ko: {type: point, quiet: true, about: Where the next stone may not go}
  passes: {start: 0, quiet: true}

turn: ask me to place, pass

actions:
  place:
    name: Place a stone at
    about: Put a stone on an empty point.
    choose: point in points where point.owner == none and point != table.ko and can_live(point)
    do: |
      let is_hemmed_in = all(p.owner == left_of(me) for p in neighbours(point))
      let taken = []
      point.owner = me
      for p in neighbours(point) where p.owner == left_of(me) and not breathes(p, point):
        taken += capture(p)
      table.ko = if is_hemmed_in and count(taken) == 1 then first(taken) else none
      table.passes = 0
      if times_stood() > 0:
        end repeated
  pass: |
    table.ko = none
    table.passes += 1

rules:
  group(point): connected(point, p in points where p.owner == point.owner)
  # Whether the group of a stone has an empty point beside it, other than this one.
  breathes(point stone, point taken): |
    shortest_path(stone, (p in points where p.owner == none and p != taken),
                  (p in points where p.owner == stone.owner)) is not empty
  # Beside an empty point, a friend that has room, or a foe that has none.
  can_live(point): |
    (any(p.owner == none for p in neighbours(point))
     or any((p.owner == me) == breathes(p, point) for p in neighbours(point)))
  capture(point): |
    let stones = group(point)
    for stone in stones:
      stone.owner = none
    return stones
  surrounds(point): distinct(p.owner for p in border(group(point))) == [me]

score: |
  (count(p.owner == me or (p.owner == none and surrounds(p)) for p in points)
   + (if me == p1 then komi else 0))

ends:
  both_pass: {when: table.passes == 2, winners: "if p0.score > p1.score then p0 else p1",
    about: Two passes in a row end the game. The higher score wins.}
  time_up: {when: round_number > size * size, winners: "if p0.score > p1.score then p0 else p1",
    about: So does a turn for each player for every point of the board.}
  repeated: {winners: none, about: A stone that brings back an earlier position draws the game.}

invariants:
  every_group_breathes: all(breathes(p, none) for p in points where p.owner != none)

metrics: {stones: count(p.owner == me for p in points)}

strategies:
  sensible:
    about: Captures when it can, and never fills a point that its own stones surround
    place: |
      if all(p.owner == me for p in neighbours(point)) then -1
      else 1 + count(p.owner == left_of(me) and not breathes(p, point) for p in neighbours(point))

story:
  place: "{me} play[s] {point}"
  capture: "{me} capture[s] {count(group(point))} stone[s]"
  both_pass: Both players have passed
