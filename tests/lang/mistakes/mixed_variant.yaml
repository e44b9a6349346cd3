# Changes that could not be made are not missed by the code that counts on them.
gamekit: 1
extends: monopoly_junior
set:
  allowanse: 4  # error[unknown-target] `allowanse`: did you mean `allowance`?
  tpy: {state: {mortgaged: false}}  # error[unknown-target] `tpy`: to set
  pot: {start: 5}
table:
  pot: {start: 0, quiet: maybe}  # error[wrong-value] `maybe`: true or false
  fund: {start: 1.5}  # error[wrong-value] `1.5`: digits only
after:
  pay_rent: |
    toy.mortgaged = true
    table.fund += 1
    table.pot += tyo.price  # error[unknown-name] `tyo`: there is nothing called
  colect_allowance: say "Thanks"  # error[unknown-name] `colect_allowance`: `collect_allowance`
