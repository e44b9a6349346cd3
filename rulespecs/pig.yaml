gamekit: 1
name: Pig
about: Roll as often as you dare, then bank your points. A 1 loses all that the turn has won.
players: {min: 2, max: 6}

options:
  target: {default: 100, min: 1, max: 1000, about: Points that win}

table: {stake: 0}
player: {banked: {start: 0, name: total}}

# Stopping and rolling a 1 both leave nothing at stake.
turn: |
  repeat:
    ask me to roll, stop
  until table.stake == 0

actions:
  roll:
    about: Add the die to your stake. A 1 loses the stake and ends your turn; stopping banks it.
    when: me.banked + table.stake < target
    do: _count(roll_die(6))
  stop: |
    me.banked += table.stake
    table.stake = 0
    if me.banked >= target:
      end target_reached

rules:
  _count(pips): table.stake = if pips == 1 then 0 else table.stake + pips

score: me.banked
ends:
  target_reached: {winners: me, about: "The first to bank {target} points wins."}

invariants:
  no_rolling_past_the_target: all(p.banked < target + 6 for p in players)

strategies:
  hold_at_20: {roll: table.stake < 20, stop: table.stake >= 20}

story:
  _count: >
    {if pips == 1 then "That ends the turn, and loses the stake of {table.stake}"
    else "The stake grows to {table.stake + pips}"}
  stop: "{me} bank[s] {table.stake} point[s], for a total of {me.banked + table.stake}"
  target_reached: "{me} [has|have] reached {target} points"
