# A rule is lowered again when a later line gives a name its type. No mistake may be lost by that.
gamekit: 1
table: {pot: 0}
turn: |
  let leader = none
  leader = me
  table.pot = bonus()
  ask leader to bet, pass
  end early
actions:
  bet:  # error[circular] `bet`: depends on itself
    choose: n in stakes()
rules:
  stakes: if can(bet) then [1] else [2]
  anyone: |
    let found = none
    found = me
    return found
  bonus: |
    if anyone() == me:  # error[missing-return] `if anyone() == me`: can finish here
      return 5
  score(n): n * 2  # error[reserved-name] `score`: a key of the spec
  doubled: score(4)
ends:
  rich:
    when: table.pott > 9  # error[unknown-name] `.pott`: `pot`
  early:
    winners: leader  # error[unknown-name] `leader`: nothing called
