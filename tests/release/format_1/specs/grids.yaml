# The other sorts of grid.
gamekit: 1
name: Grids
turn_limit: 10
spaces:
  flat: {rows: 2, columns: 2, grid: squares}
  point: {rows: 2, columns: 3, grid: crossings, lettered: hjk}
  rhomb: {rows: 3, columns: 3, grid: hexes}
  brick: {rows: 3, columns: 3, grid: staggered}
turn: |
  look_round(flats + points)
  look_along(look_round(rhombs))
  look_along(look_round(bricks))
rules:
  look_round(spaces board): |
    let start = choose s in board
    choose s in neighbours(start)
    return start
  look_along(space): |
    let way = choose way in [north_east, east, south_east, south_west]
    choose s in ray(space, way)
