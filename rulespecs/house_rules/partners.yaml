gamekit: 1
extends: free_parking
name: Partners
about: Four play, as two pairs who start across the table. They pool points, to {target_points}.

players: 4
teams: 2
set:
  target_points: 300
instead:
  score: sum(points(p) for p in team_of(me))
story:
  target_reached: "{p in players where has_won(p)} have reached {target_points} points together"
