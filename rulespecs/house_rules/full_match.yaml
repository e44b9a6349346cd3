gamekit: 1
extends: hearts
name: Full Match
about: Play hands until someone has {match_points} points. The fewest points win.

options:
  match_points: {default: 100, min: 1, max: 500, about: Points that end the match}
instead:
  score: -me.points
  after_hand: |
    if any(p in players where p.points >= match_points):
      end match_over
    move all from each taken to stock
    shuffle(stock)
    new_hand()
ends:
  match_over: {about: "Someone has {match_points} points after a hand. The fewest points win."}
story:
  match_over: Someone has reached {match_points} penalty points, so the fewest win
