gamekit: 1
extends: free_parking
name: Partners
about: Four play, as two pairs who start across the table. Partners pool their points, to 300.

players: 4
teams: 2
set:
  target_points: 300
instead:
  score: sum(points(p) for p in team_of(me))
