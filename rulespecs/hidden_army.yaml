gamekit: 1
name: Hidden Army
about: Draw up forty soldiers whose ranks only you can see, and capture the other army's banner.
players: 2
how_to_play:
  setup: Fill the four rows nearest you as you like. You have a banner, six mines, an assassin, eight
    runners, five sappers, four each of sergeants, lieutenants and captains, three majors, two
    colonels, a general and a marshal.
  turn: Move a soldier one square along a row or a column, or a runner over any number of empty
    squares. Banners and mines never move, and nobody enters the lakes.
  ranks: From the lowest, the assassin is A, runners 2, sappers 3, sergeants 4, lieutenants 5,
    captains 6, majors 7, colonels 8, the general 9 and the marshal M. A mine is ✹, and the banner ⚑.
  fights: Move on to a rival to fight. Both ranks are shown and the lower falls, or both if they are
    equal. A mine fells all but a sapper, and an assassin who attacks the marshal wins.

options:
  patience: {default: 100, min: 1, max: 1000, about: Moves without a fight that make a draw}

types:
  rank: [banner, assassin, runner, sapper, sergeant, lieutenant, captain, major, colonel, general,
         marshal, mine]

spaces:
  square: {rows: 10, columns: 10, lettered: true}
  c5: &lake {count: 0}
  d5: *lake
  c6: *lake
  d6: *lake
  g5: *lake
  h5: *lake
  g6: *lake
  h6: *lake

pieces:
  soldier:
    each: player
    count: 40
    state:
      at: square
      rank: {type: rank, seen_by: owner}
      shown: {type: rank, quiet: true, about: Its rank from when it has fought}

table: {calm: {start: 0, quiet: true, about: Moves since the last fight}}

setup: |
  for s in soldiers:
    let row = if s.owner == p0 then (s.number + 9) / 10 else (110 - s.number) / 10
    s.at = nth(row_spaces(row), (s.number - 1) % 10 + 1)
  for p in players:
    for soldier in p.soldiers:
      soldier.rank = p chooses r in ranks where is_left(p, r) saying "Who stands on {soldier.at}?"

turn: |
  if (ask me to march) == none: end stuck

actions:
  march:
    name: "{origin} to {target}"
    about: Move a soldier, and fight any rival who stands there.
    choose:
      - origin in (s.at for s in me.soldiers where s.rank not in [banner, mine])
      - target in reach(origin.soldier) where target.soldier == none or target.soldier.owner != me
    do: |
      let soldier = origin.soldier
      table.calm += 1
      if target.soldier != none: fight(soldier, target.soldier)
      if soldier.at != none: soldier.at = target

rules:
  quota(rank): nth([1, 1, 8, 5, 4, 4, 4, 3, 2, 1, 1, 6], position(rank))
  is_left(player, rank): count(s in player.soldiers where s.rank == rank) < quota(rank)
  runs(soldier): soldier.owner == me and soldier.rank == runner
  reach(soldier): |
    let found = []
    for way in [north, east, south, west]:
      found += ray(soldier.at, way, s in squares where s.soldier == none and runs(soldier))
    return found
  beats(rank attacker, rank defender): |
    (attacker > defender or (attacker == sapper and defender == mine)
     or (attacker == assassin and defender == marshal))
  fight(soldier attacker, soldier defender): |
    table.calm = 0
    for soldier in [attacker, defender]: unmask(soldier)
    let is_won = beats(attacker.shown, defender.shown)
    if is_won or attacker.shown == defender.shown: fall(defender)
    if not is_won: fall(attacker)
    if defender.shown == banner: end banner_taken
  unmask(soldier): |
    reveal(soldier.rank)
    soldier.shown = soldier.rank
  fall(soldier): soldier.at = none
  _odds(soldier own, soldier rival): |
    if own.owner != me or rival == none: return 0
    if rival.shown == none: return if own.rank in [assassin, sapper] then 1 else 3
    return if beats(own.rank, rival.shown) then 5 else if own.rank == rival.shown then 1 else -5
  _gap(square): |
    min(abs(s.at.row - square.row) + abs(s.at.column - square.column)
        for s in left_of(me).soldiers where s.at != none and s.shown != mine)

ends:
  banner_taken: {winners: me, about: Whoever takes the other's banner wins.}
  stuck: {winners: opponents, about: A player who cannot move loses.}
  stand_off:
    {when: table.calm >= patience, winners: none, about: "{patience} moves with no fight: a draw."}

invariants:
  armies_are_whole: turn_number == 0 or all(not any(is_left(p, r) for r in ranks) for p in players)
  marks_are_true: all(s.shown in [none, s.rank] for s in soldiers)
  one_to_a_square: all(s.at == none or s.at.soldier == s for s in soldiers)

metrics: {soldiers_left: count(s in me.soldiers where s.at != none)}

strategies:
  sensible:
    about: Keeps the banner and the mines at the back, closes in, and shuns fights that it would lose
    choose rank: |
      if rank not in [banner, mine] then 0
      else if count(s in me.soldiers where s.rank != none) % 3 == 2 then 1 else -1
    march: 2 * _odds(origin.soldier, target.soldier) + min(1, _gap(origin) - _gap(target))

display:
  symbols: {banner: ⚑, assassin: A, runner: "2", sapper: "3", sergeant: "4", lieutenant: "5",
            captain: "6", major: "7", colonel: "8", general: "9", marshal: M, mine: ✹}

story:
  march: "{me} move[s] a soldier from {origin} to {target}"
  fight: >
    {attacker.owner}'s {attacker.rank} attacks {defender.owner}'s {defender.rank} on {defender.at}
  fall: "{soldier.owner}'s {soldier.shown} falls"
  banner_taken: "{me} [has|have] taken the banner"
  stuck: "{me} cannot move"
