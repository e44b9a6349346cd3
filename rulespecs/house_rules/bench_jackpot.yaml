gamekit: 1
extends: landlord
name: Bench Jackpot
about: Taxes, bills and bail go into a jackpot, which whoever lands on the Bench takes.

table:
  jackpot: {start: 0, unit: $}
after:
  # A fine that ruins the player adds nothing.
  fine: |
    if me.in_game:
      table.jackpot += amount
  bench: |
    pay(none, me, table.jackpot)  # from the bank
    table.jackpot = 0
display: {texts: {bench: Take the jackpot.}}
