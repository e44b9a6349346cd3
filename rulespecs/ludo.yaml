gamekit: 1
name: Ludo
about: Race four pawns round the board and home. Land on a rival's pawn to send it back.
players: {min: 2, max: 4, default: 4, names: [Red, Green, Yellow, Blue]}
how_to_play:
  turn: Roll, and move one pawn that far if you can. A rival's pawn that you land on goes back to
    its yard. A 6 earns another roll, up to {most_rolls} rolls in a turn.

options:
  blocks: {default: true, about: No rival may pass or land on two pawns of one colour}
  most_rolls: {default: 3, min: 1, max: 20, about: A 6 earns another roll up to this many a turn}

types:
  colour: [red, green, yellow, blue]

kinds:
  yard: {fields: {colour: colour}, about: Pawns start here. It takes a 6 to leave.}

spaces:
  red_yard: {kind: yard, colour: red, numbered: 4}
  green_yard: {kind: yard, colour: green, numbered: 4}
  yellow_yard: {kind: yard, colour: yellow, numbered: 4}
  blue_yard: {kind: yard, colour: blue, numbered: 4}
  ring: {numbered: 52}
  lane: {combine: [colour], numbered: 5, name: "{colour} lane {number}",
    about: "Only {colour} pawns come this way, so they are safe."}
  home: {combine: [colour], about: "The goal for {colour}. It takes an exact roll."}

# Each colour goes once round the shared ring, then branches off up its own lane.
tracks:
  red_route: [ring_1 to ring_51, red_1 to red_5, red_home]
  green_route: [ring_14 to ring_52, ring_1 to ring_12, green_1 to green_5, green_home]
  yellow_route: [ring_27 to ring_52, ring_1 to ring_25, yellow_1 to yellow_5, yellow_home]
  blue_route: [ring_40 to ring_52, ring_1 to ring_38, blue_1 to blue_5, blue_home]

pieces:
  pawn: {each: player, count: 4, state: {at: space}}

table:
  die: {start: 0, quiet: true, about: The roll that is being played}

setup: |
  for pawn in pawns:
    send_back(pawn)

turn: |
  repeat most_rolls:
    ask me to roll
    ask me to advance saying "You rolled {table.die}. Move which pawn?"
  until table.die != 6

actions:
  roll: table.die = roll_die(6)
  advance:
    name: Move {pawn}
    choose: pawn in me.pawns where goal(pawn) != none and not blocked(pawn)
    do: |
      pawn.at = goal(pawn)
      for victim in pawn.at.pawns where victim.owner != me:
        capture(victim)
      if all(p.at is home for p in me.pawns):
        end all_home

rules:
  route(player): nth(tracks, player.number)
  # It takes a 6 to leave the yard, and an exact roll to reach home.
  goal(pawn): |
    if pawn.at is yard:
      return if table.die == 6 then first(route(pawn.owner)) else none
    return ahead(pawn.at, table.die, route(pawn.owner))
  progress(space): position(space, route(me))
  blocked(pawn): |
    let way = progress(pawn.at) + 1 to progress(goal(pawn))
    return blocks and any(p in pawns where p.owner != me and progress(p.at) in way and paired(p))
  paired(pawn): count(p in pawn.owner.pawns where p.at == pawn.at) >= 2
  capture(pawn): |
    say "{me} captures {pawn}"
    send_back(pawn)
  send_back(pawn): pawn.at = nth(yards, position(pawn))

score: sum(progress(pawn.at) for pawn in me.pawns)
ends:
  all_home: {winners: me, about: The first to bring all four pawns home wins.}

invariants:
  rivals_never_share: all(all(a.owner == b.owner for b in pawns where b.at == a.at) for a in pawns)
  pawns_keep_to_their_route: all(p.at is yard or p.at in route(p.owner) for p in pawns)

metrics: {pawns_home: count(p in me.pawns where p.at is home)}

display:
  counters: {pawns_home: pawns home, score: false}
  colours:
    red: "#d64541"
    green: "#2f9e5b"
    yellow: "#e3b505"
    blue: "#2b6cd4"
    ring_1: "#d64541"
    ring_14: "#2f9e5b"
    ring_27: "#e3b505"
    ring_40: "#2b6cd4"
  texts: {ring_1: Red starts here., ring_14: Green starts here.,
    ring_27: Yellow starts here., ring_40: Blue starts here.}
  symbols: {home: ★, ring_1: →, ring_14: ↓, ring_27: ←, ring_40: ↑}
  paths:
    red_yard: [[3, 3, 3, 4], [4, 3, 4, 4]]
    green_yard: [[3, 12, 3, 13], [4, 12, 4, 13]]
    yellow_yard: [[12, 12, 12, 13], [13, 12, 13, 13]]
    blue_yard: [[12, 3, 12, 4], [13, 3, 13, 4]]
    ring: [
      [7, 2, 7, 6], [6, 7, 1, 7], [1, 8], [1, 9, 6, 9],
      [7, 10, 7, 15], [8, 15], [9, 15, 9, 10],
      [10, 9, 15, 9], [15, 8], [15, 7, 10, 7],
      [9, 6, 9, 1], [8, 1], [7, 1]]
    lane: [[8, 2, 8, 6], [2, 8, 6, 8], [8, 14, 8, 10], [14, 8, 10, 8]]
    home: [[8, 7], [7, 8], [8, 9], [9, 8]]

story:
  advance: >
    {me} {if pawn.at is yard then "bring[s] out pawn {pawn.number}" else if goal(pawn) is home
    then "bring[s] pawn {pawn.number} home"
    else "move[s] pawn {pawn.number} forward {table.die} space[s]"}
  capture: "{me} capture[s] {pawn}, which goes back to its yard"
  all_home: "{me} [has|have] brought every pawn home"
