gamekit: 1
name: Draughts
about: Jump your rival's men until they cannot move.
players: {min: 2, max: 2, names: [Black, White]}
turn_limit: 300

spaces:
  square: {rows: 8, columns: 8, grid: chequered, lettered: true}

pieces:
  man: {each: player, count: 12, plural: men, state: {at: square, crowned: false}}

setup: |
  let dark = s in squares where (s.row + s.column) % 2 == 0
  for man in men:
    man.at = nth(if man.owner == p0 then dark else reversed(dark), man.number)

turn: |
  if (ask me to jump else slide) == none:
    end stuck

actions:
  slide:
    name: "{man} to {target}"
    choose:
      - man in me.men where man.at != none
      - target in (step(man.at, way) for way in ways(man)) where target.man == none
    do: land(man, target)
  jump:
    name: "{man} jumps to {target}"
    choose: [man in me.men where man.at != none, target in jumps(man)]
    do: |
      let next = target
      while next != none:
        let was_crowned = man.crowned
        first(s in diagonal_neighbours(man.at) where s in diagonal_neighbours(next)).man.at = none
        land(man, next)
        if man.crowned != was_crowned:
          break
        next = choose s in jumps(man) saying "Jump again"

rules:
  ways(man): |
    if man.crowned: return [north_east, south_east, south_west, north_west]
    return if me == p0 then [north_east, north_west] else [south_east, south_west]
  can_jump(man, direction way): |
    let over = step(man.at, way)
    let beyond = step(over, way)
    return beyond != none and beyond.man == none and over.man in left_of(me).men
  jumps(man): step(man.at, way, 2) for way in ways(man) where can_jump(man, way)
  land(man, square): |
    man.at = square
    if square.row == (if me == p0 then 8 else 1):
      man.crowned = true

ends:
  stuck: {winners: opponents, about: Whoever cannot move loses.}

display:
  symbols: {man: ●, crowned: ♛}

story:
  slide: "{me} move[s] from {man.at} to {target}"
  jump: "{me} jump[s] from {man.at} to {target}"
