gamekit: 1
extends: monopoly_junior
name: Jackpot
about: Loose Change starts at $5, and the price of every toy goes there too.

set:
  table.loose_change: 5
instead:
  bank_takes: table.loose_change += amount
story:
  bank_takes: The ${amount} goes into Loose Change
