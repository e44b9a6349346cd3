gamekit: 1
extends: monopoly_junior
name: Short Game
about: The game ends after {rounds} rounds at the latest, and your toys count at their price.

options:
  rounds: {default: 15, min: 1, max: 400, about: Rounds until the game ends}
after:
  round_end: |
    if round_number == rounds:
      end out_of_time
instead:
  score: as_usual() + sum(toy.price for toy in toys_of(me))
ends:
  out_of_time: {winners: richest(), about: "After {rounds} rounds, the richest player wins."}
story:
  out_of_time: All {rounds} rounds have been played, so the richest wins
