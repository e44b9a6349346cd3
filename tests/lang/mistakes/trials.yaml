gamekit: 1
table: {pot: 0}
player: {bid: {min: 0, max: 9, seen_by: owner}}
cards: {deck: standard_52}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
actions:
  raise: table.pot += 1
rules:
  roll: table.pot = roll_die(6)
  enquire: ask me to raise
  draw: move 1 card from stock to me.hand
  spy: table.pot = left_of(me).bid
  pay: table.pot += me.bid + count(p1.hand)
  look: table.pot + 1
turn: |
  let a = would(roll(), table.pot)  # error[not-allowed] `roll()`: trials.yaml:11:21 it rolls
  let b = would(enquire(), table.pot)  # error[not-allowed] `enquire()`: asks a player
  let c = would(draw(), table.pot)  # error[not-allowed] `draw()`: draws cards
  let d = would(spy(), table.pot)  # error[not-allowed] `spy()`: reads `bid`, which the player may not see
  let e = would(pay(), roll_die(6))  # error[not-allowed] `roll_die(6)`: may only look
  let f = would(look(), table.pot)  # error[no-effect] `look()`: changes nothing
  let g = would(raise, table.pot)  # error[wrong-type] `raise`: move its `do` into a rule
  let h = would(pay, table.pot)  # error[wrong-type] `pay`: write `pay()`
