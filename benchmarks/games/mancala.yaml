gamekit: 1
name: Mancala
about: Sow the seeds of one of your pits. The most seeds win.
players: 2
# Each player has six pits and then a store.
spaces:
  pit: {numbered: 14, state: {seeds: {start: 4, min: 0, max: 48}}}
setup: |
  for p in players:
    store(p).seeds = 0
turn: ask me to sow
actions:
  sow:
    choose: pit in pits where is_of(pit, me) and pit.seeds > 0
    do: |
      let here = pit
      let held = pit.seeds
      pit.seeds = 0
      repeat held:
        here = ahead(here, 1)
        if here == store(left_of(me)):
          here = ahead(here, 1)
        here.seeds += 1
      if here == store(me):
        next_player = me
      elif is_of(here, me) and here.seeds == 1:
        capture(here, nth(pits, 14 - here.number))
      if any(all(s.seeds == 0 for s in pits where is_of(s, p)) for p in players):
        end side_empty
rules:
  store(player): if player == p0 then pit_7 else pit_14
  is_of(pit, player): if player == p0 then pit.number < 7 else pit.number > 7 and pit.number < 14
  capture(pit own, pit facing): |
    if facing.seeds > 0:
      store(me).seeds += 1 + facing.seeds
      own.seeds = 0
      facing.seeds = 0
score: store(me).seeds + sum(s.seeds for s in pits where is_of(s, me))
ends:
  side_empty:
