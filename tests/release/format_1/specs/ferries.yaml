# A map, zones on the spaces of a kind, sitting out, and a resignation.
gamekit: 1
name: Ferries
players: {min: 2, max: 3}
options: {rounds: 4}
player:
  at: keep
  coins: {start: 9, unit: $}
  asleep: {start: false, sits_out: true}
cards:
  cargo: {crate: {count: 2}}
kinds:
  ferry: {fields: {fare: number}, about: "Costs {fare}."}
  town: {}
spaces:
  port: {kind: town, links: [mill, keep]}
  mill: {kind: town, links: [keep, moor]}
  keep: {kind: town}
  moor: {kind: town}
  isle: {kind: town}
  sound: {kind: ferry, joins: [port, isle], fare: 2}
  strait: {kind: ferry, joins: [moor, isle], fare: 5}
zones:
  quay: {each: town, holds: cargo, seen_by: everyone}
  hold: {each: player, seen_by: everyone}
turn: ask me to travel, sleep
actions:
  travel:
    choose: town in neighbours(me.at)
    do: |
      me.coins -= sum(f.fare for f in touching(town) where me.at in touching(f))
      me.at = town
      move 1 card from town.quay to me.hold
  sleep: {when: count(players) > 1, do: me.asleep = true}
round_end: |
  if round_number % 2 == 0:
    for p in everyone:
      p.asleep = false
resignation: |
  move all from me.hold to me.at.quay
  eliminate(me)
score: me.coins + 100 * count(me.hold) + 1000 * count(shortest_path(me.at, isle))
  + 10000 * count(shortest_path(me.at, [isle, moor], [mill]))
  + 100000 * longest_path_length(f in ferries by f.fare)
ends:
  dusk: {when: round_number > rounds}
metrics: {crates: count(me.hold)}
how_to_play:
  aim: Collect crates.
  setup: Everyone starts at the keep.
  turn: Travel or sleep.
  score: Most crates after {rounds} rounds.
  sleeping: You wake after every second round.
story:
  travel: "{me} go[es] to {town}"
  default.turn: "{player} [is|are] up"
display:
  texts: {crate: Worth having.}
  counters: {crates: crates held, score: false}
  lobby: {rounds: 6}
  reasons: {sleep: Someone must stay awake.}
