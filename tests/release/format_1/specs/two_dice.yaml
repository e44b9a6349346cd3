gamekit: 1
extends: monopoly_junior
name: Two Dice
about: Roll two dice. Doubles give you another turn.

instead:
  throw_dice: |
    let one = roll_die(6)
    let other = roll_die(6)
    if one == other:
      say "Doubles! {me} will have another turn"
      next_player = me
    return one + other
