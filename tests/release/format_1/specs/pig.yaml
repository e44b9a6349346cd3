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
    when: me.banked + table.stake < target
    do: |
      let pips = roll_die(6)
      table.stake = if pips == 1 then 0 else table.stake + pips
  stop: |
    me.banked += table.stake
    table.stake = 0
    if me.banked >= target:
      end target_reached

score: me.banked
ends:
  target_reached: {winners: me}

invariants:
  no_rolling_past_the_target: all(p.banked < target + 6 for p in players)

strategies:
  hold_at_20: {roll: table.stake < 20, stop: table.stake >= 20}
