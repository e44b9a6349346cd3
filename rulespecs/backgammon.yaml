gamekit: 1
name: Backgammon
about: Race your fifteen checkers round the board and off it.
players: {min: 2, max: 2, names: [White, Red]}
how_to_play:
  setup: Each player rolls a die. The higher starts, and plays both dice.
  turn: Roll two dice, and move a checker that many points for each. A double is played four times.
    You may not stop where there are two or more rival checkers. Use both dice if you can, and
    otherwise the higher.
  the_bar: A checker that stands alone can be hit, and goes to the bar. Its owner must bring it back
    in before moving any other.
  bearing_off: Once all your checkers are on your last six points, you can move them off the board.
    A die that is too high can be used only by your hindmost checker.

kinds:
  stack: {state: {owner: player, checkers: {min: 0, max: 15}}}

spaces:
  point: {kind: stack, numbered: 24}
  bar: {kind: stack, combine: [player]}
  tray: {kind: stack, combine: [player], about: Checkers that have been borne off.}
  p0_bar: {name: White's bar}
  p1_bar: {name: Red's bar}
  p0_tray: {name: White's tray}
  p1_tray: {name: Red's tray}

tracks:
  white_way: [p0_bar, point_24 to point_1, p0_tray]
  red_way: [p1_bar, point_1 to point_24, p1_tray]

table:
  dice: {type: numbers, longest: 4, min: 1, max: 6, name: dice to play}

setup: |
  set_out()
  repeat:
    take_up(roll_die(6, p) for p in players)
  until first(table.dice) != last(table.dice)
  next_player = if first(table.dice) > last(table.dice) then p0 else p1

turn: |
  if turn_number > 1:
    let roll = [roll_die(6), roll_die(6)]
    take_up(if first(roll) == last(roll) then roll + roll else roll)
  while table.dice is not empty:
    if (ask me to advance) == none:
      give_up()

actions:
  advance:
    name: "{origin} to {target}"
    choose:
      - origin in origins()
      - target in (goal(origin, die) for die in table.dice)
    prefer:
      both_dice: not has_a_choice_of_dice() or would(shift(origin, target), can_move())
      higher_die: |
        (die_for(origin, target) == max(table.dice)
         or would(shift(origin, target), can_move()))
    do: |
      shift(origin, target)
      if last(way(me)).checkers == 15:
        end borne_off

rules:
  set_out: |
    for player in players:
      for pips in [24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6]:
        add(ahead(last(way(player)), -pips, way(player)), player)
  take_up(numbers dice): table.dice = dice
  give_up: table.dice = []
  way(player): nth(tracks, player.number)
  pips(space): distance(space, last(way(me)), way(me))
  hindmost: first(s in way(me) where s.owner == me)
  origins: if hindmost() is bar then [hindmost()] else (s in points where s.owner == me)
  goal(space origin, die): |
    if die < pips(origin):
      let target = ahead(origin, die, way(me))
      return if target.owner == me or target.checkers < 2 then target else none
    let may_leave = pips(hindmost()) <= 6 and (die == pips(origin) or origin == hindmost())
    return if may_leave then last(way(me)) else none
  die_for(space origin, space target): max(d in table.dice where goal(origin, d) == target)
  has_a_choice_of_dice: first(table.dice) != last(table.dice)
  can_move: any(any(goal(s, die) != none for die in table.dice) for s in origins())
  shift(space origin, space target): |
    table.dice -= [die_for(origin, target)]
    if target.owner == left_of(me):
      hit(target)
    take(origin)
    add(target, me)
  hit(space): |
    add(first(way(space.owner)), space.owner)
    take(space)
  take(space): |
    space.checkers -= 1
    if space.checkers == 0:
      space.owner = none
  add(space, player): |
    space.owner = player
    space.checkers += 1

ends:
  borne_off: {winners: me, about: The first to bear off all fifteen checkers wins.}

invariants:
  fifteen_each: all(sum(s.checkers for s in stacks where s.owner == p) == 15 for p in players)
  owned_if_occupied: all((s.owner == none) == (s.checkers == 0) for s in stacks)

metrics: {pips_to_go: sum(s.checkers * pips(s) for s in way(me) where s.owner == me)}

strategies:
  sensible:
    about: Hits, bears off, and leaves as few checkers alone as it can
    advance: |
      (if target.owner == left_of(me) or target is tray then 30 else 0) + pips(origin)
      - 20 * would(shift(origin, target), count(s.owner == me and s.checkers == 1 for s in points))

display:
  board: points
  counters: {pips_to_go: pips to go}

story:
  set_out: The checkers are set out
  take_up: ""
  give_up: "{me} cannot play the {table.dice}"
  advance: >
    {me} {if target is tray then "bear[s] off from {origin.number}" else if origin is bar
    then "enter[s] on {target.number}" else "move[s] from {origin.number} to {target.number}"}
  hit: "{me} hit[s] the checker on {space.number}, which goes to the bar"
  borne_off: "{me} [has|have] borne off every checker"
