gamekit: 1
extends: ../sandbox.yaml
table:
  winner: playr  # error[unknown-name] `playr`: did you mean `player`
  fuel: {start: 9, max: 5}  # error[out-of-range] `fuel`: to 5
  code: {start: 0, seen_by: nobody}  # error[missing-range] `code`: `min` and a `max`
  tip: {start: false, seen_by: owner}  # error[misplaced] `owner`: has no owner
spaces:
  florist: {kind: shop, prise: 2, colour: red}  # error[unknown-name] `prise`: did you mean `price`
  grocer: {kind: shop, colour: red}  # error[missing-field] `grocer`: has no `price`
  cobbler: {kind: shop, price: 2, colour: gren}  # error[unknown-name] `gren`: did you mean `green`
  tailor: {kind: shop, price: red}  # error[wrong-type] `red`: must be a number
tracks:
  lane: [start to bakey]  # error[unknown-name] `bakey`: did you mean `bakery`
zones:
  box: {holds: dek, seen_by: nobody}  # error[unknown-name] `dek`: did you mean `deck`
  bin: {seen_by: owner}  # error[misplaced] `owner`: each: player
  heap: {seen_by: everyone, refill_from: discards}  # error[misplaced] `discards`: shuffled: true
display:
  paths:
    hi_road: [[1, 1, 1, 4]]  # error[unknown-name] `hi_road`: did you mean `high_road`
rules:
  also_checked: me.csah = 1  # error[unknown-name] `.csah`: `cash`
  not_again: |
    table.winner = me
    move 1 card from bin to box
