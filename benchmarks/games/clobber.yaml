gamekit: 1
name: Clobber
about: Take a rival stone that is next to one of yours. The last to move wins.
players: 2
spaces:
  square: {rows: 5, columns: 6, state: {owner: player}}
setup: |
  for s in squares:
    s.owner = if (s.row + s.column) % 2 == 0 then p0 else p1
turn: |
  if (ask me to clobber) == none:
    end stuck
actions:
  clobber:
    choose:
      - origin in squares where origin.owner == me
      - target in neighbours(origin) where target.owner == next_player
    do: |
      origin.owner = none
      target.owner = me
ends:
  stuck: {winners: next_player}
