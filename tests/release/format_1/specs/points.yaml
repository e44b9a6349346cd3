# A board of points, and rankings by several keys.
gamekit: 1
name: Points
turn_limit: 6
table: {queue: spaces}
spaces:
  point: {numbered: 12}
turn: |
  table.queue += [choose s in points where s not in table.queue]
  choose s in [first(reversed(table.queue)), worst(s in points by [s.number % 3, -s.number])]
  if count(table.queue) == 3:
    table.queue -= [first(table.queue)]
score: sum(s.number * position(s, table.queue) for s in table.queue)
display: {board: points}
