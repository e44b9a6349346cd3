gamekit: 1
extends: monopoly_junior
name: Claim Your Allowance
about: Nobody hands you the allowance. Collect it before your next roll, or lose it.

player:
  _unclaimed: {start: 0, quiet: true}
actions:
  collect:
    name: Collect the allowance
    about: After you pass GO, and until you roll again.
    any_time: true
    when: me._unclaimed > 0
    do: |
      bank_pays(me, me._unclaimed)
      me._unclaimed = 0
instead:
  collect_allowance: me._unclaimed += allowance
before:
  roll: |
    if me._unclaimed > 0:
      _forget()
  # There is no moment between GO and the rent, so whoever would go broke gets one.
  take_cash: |
    if payer._unclaimed > 0 and payer.cash <= amount:
      ask payer to collect, pass saying "You owe ${amount}."
rules:
  _forget: me._unclaimed = 0
set:
  strategies.sensible.collect: 2
display:
  texts: {go: "Remember to collect ${allowance} when you pass or land here."}
story:
  collect_allowance: "{me} pass[es] GO"
  collect: "{me} collect[s] the ${me._unclaimed} allowance"
  _forget: "{me} forgot the ${me._unclaimed} allowance, and lose[s] it"
