gamekit: 1
extends: ../sandbox.yaml
pieces:
  die: {each: player, plural: dice}
rules:
  lists: |
    let xs = [1]
    xs += 2  # error[wrong-type] `2`: `[2]`
    xs -= 1  # error[wrong-type] `1`: `[1]`
    xs = [none] + xs  # error[wrong-type] `[none]`: nothing but none
    xs += (none for p in players)  # error[wrong-type] `none for p in players`: nothing but none
    me.cash = me.dice  # error[wrong-type] `me.dice`: a collection of dice
  swaps(n): |
    swap(n, me.cash)  # error[wrong-type] `n`: a field or a zone is needed
    swap(me.cash, me.hand)  # error[wrong-type] `me.hand`: a field is needed
  offers: ask me to wait, (never else wait)  # error[duplicate-name] `wait`: offered twice
  calls: |
    let count = 0
    count += 1
    count([1]) = 3  # error[read-only] `count([1])`: cannot be set
    me.cash = total + 1  # error[wrong-type] `total`: write `total()`
  total: 3
  bakery: total()
  one_line(n): if n == 0 then 0 else one_line(n - 1) + 1  # error[wrong-type] `one_line(n - 1)`: a line of its own
actions:
  raise(n): {choose: n in 1 to 3}  # error[duplicate-name] `n`: already in use
ends:
  turn:  # error[reserved-name] `turn`: stops a turn
  turn_limit:  # error[reserved-name] `turn_limit`: a built-in end
after:
  bakery: me.cash += 1  # error[ambiguous-target] `bakery`: `rules.bakery`, `spaces.bakery`
  market: me.cash += 1
  spaces.market: me.cash += 2  # error[duplicate-name] `spaces.market`: already here
