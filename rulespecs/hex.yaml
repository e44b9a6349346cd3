gamekit: 1
name: Hex
about: Take turns to fill a hexagon. Red must link the bottom to the top, and Blue the two sides.
players: {min: 2, max: 2, names: [Red, Blue]}

options:
  size: {default: 11, min: 1, max: 26, about: Hexagons along each side}

spaces:
  cell: {rows: size, columns: size, grid: hexes, lettered: true, state: {owner: player}}

turn: ask me to fill saying "Red links bottom to top, and Blue side to side"

actions:
  fill:
    about: Put a stone on an empty hexagon. It never moves.
    choose: cell in cells where cell.owner == none
    do: |
      cell.owner = me
      let chain = connected(cell, c in cells where c.owner == me)
      if any(along(c) == 1 for c in chain) and any(along(c) == size for c in chain):
        end linked

rules:
  along(cell): if me == p0 then cell.row else cell.column

ends:
  linked: {winners: me, about: A chain of your stones between your two edges wins.}

invariants:
  one_stone_a_turn: count(c.owner != none for c in cells) in [turn_number - 1, turn_number]

metrics: {stones: count(c.owner == me for c in cells)}

strategies:
  sensible:
    about: Lengthens its longest chain
    fill: count(distinct(along(c) for c in connected(cell, c in cells where c.owner == me)))

story:
  fill: "{me} fill[s] {cell}"
  linked: "{me} [has|have] linked both edges"
