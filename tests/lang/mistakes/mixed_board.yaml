# A kind, a rule and an action are each faulty. Their users are not blamed, but the rest is checked.
gamekit: 1
player: {cash: 10, at: go}
kinds:
  toy:
    fields: {price: number}
    stat: {owner: player}  # error[unknown-key] `stat`: did you mean `state`?
  fee:
    fields: {amount: number}
spaces:
  go:
  rex: {kind: toy, price: $3}  # error[wrong-value] `$3`: digits only
  Repair Shop: {kind: fee, amount: 2}  # error[bad-name] `Repair Shop`: try `repair_shop`
turn: |
  ask me to roll, buy
  if me.at is fee or me.at == repair_shop:
    pay(me.at)
  me.cash += bonus(1, 2)
actions:
  roll: me.at = ahead(me.at, rol_die(6))  # error[unknown-name] `rol_die`: did you mean `roll_die`?
  buy:
    pick: toy in toys  # error[unknown-key] `pick`: it may have
    do: toy.owner = me
rules:
  pay(fee): me.cash -= fee.amount
  bonus(a): a
rules:  # error[duplicate-key] `rules`: first on line 24
  bonus(a, b): a + b  # error[duplicate-key] `bonus(a, b)`: first on line 26
  rich: me.cash > true  # error[wrong-type] `me.cash > true`: never the same
