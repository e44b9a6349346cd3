# Teams and their secrets, layers of hooks, and words for seats and tracks.
gamekit: 1
name: Relay
players: {min: 4, max: 16, about: Two teams.}
teams: 2
turn_limit: 17
table:
  drawn: {min: 0, max: 3, seen_by: nobody}
player:
  at: lane_1
  points: {start: 0, seen_by: everyone}
  signal: {min: 0, max: 2, seen_by: team}
kinds:
  oasis: {plural: oases, do: me.points += 5}
spaces:
  lane: {numbered: 4, plural: stretches}
  well: {kind: oasis, before: lane}
tracks:
  course: [lane_1 to lane_4, well]
pieces:
  baton: {name: The Baton, about: It follows the last to run., state: {at: space}}
cards:
  deck: {flag: {count: 20}}
zones:
  box: {holds: deck, seen_by: everyone}
  kit: {each: player, seen_by: team}
setup: table.drawn = random(0 to 3)
turn: ask me to run, wave, pack, pass
actions:
  run:
    about: One space on.
    seen_by: everyone
    choose: space in exits(me.at)
    do: |
      me.at = space
      baton.at = space
      follow(last(oases), right_of(me))
  wave:
    seen_by: team
    choose: n in 1 to 2
    do: |
      me.signal = n
      say "Ready" to team_of(me)
  pack: {seen_by: owner, do: move 1 card from box to me.kit}
rules:
  bonus: if can(run) then active_player.seat else right_of(me, 2).team
turn_end: me.points += bonus() + nth(sorted([3, 1, 2]), 2)
layers:
  - name: Hurry
    about: Running pays.
    before: {run: me.points += 1}
    after: {run: me.points = 2 * me.points}
    instead: {bonus: 10 * as_usual()}
    only_if: {pack: me.kit is empty}
score: me.points + 1000 * distance(first(stretches), me.at, course) + 10000 * me.signal
  + 100000 * count(me.kit) + 1000000 * table.drawn
ends:
  home: {name: Home, about: Someone reached the well., when: me.in_game and me.at == well}
display: {board: snake, about: One lane.}
