gamekit: 1
extends: ../sandbox.yaml
rules:
  habits: |
    if me.cash > 5  # error[syntax] `5`: needs a `:`
      me.cash = 5
    else if me.cash < 0:  # error[syntax] `else if`: `elif`
      me.cash = 0
    if me.cash = 5:  # error[syntax] `=`: write `==`
      table.pot += 1
    if strict && me.cash > 0:  # error[syntax] `&&`: `and`
      table.pot++  # error[syntax] `++`: += 1
    me.cash += $2  # error[syntax] `$`: currency sign
    me.cash = me.cash * 1.5  # error[syntax] `1.5`: whole
    me.cash *= 2  # error[syntax] `*=`: x = x * 2
    if me.cash => 3:  # error[syntax] `=>`: `>=`
      say 'rich'  # error[syntax] `'`: double quotes
    if 1 < me.cash < 5:  # error[syntax] `<`: a < b and b < c
      me.cash = 1; table.pot = 2  # error[syntax] `;`: one statement
    if strict then  # error[syntax] `then`: `:` alone
      me.cash = 1 if strict else 2  # error[syntax] `if`: if condition then a else b
    table.leader = players[0]  # error[wrong-type] `players[0]`: nth(
  unfinished: |
    me.cash +=  # error[syntax] `+=`: something is missing
    say "hello {me"  # error[syntax] `{`: no partner
    let a = min(1, 2  # error[syntax] `(`: never closed
    let b = a + 1
    me.cash = 3)  # error[syntax] `)`: never opened
    move joker to discards  # error[syntax] `to`: move card from zone to zone
    move 2 coins from stock to me.hand  # error[syntax] `coins`: move 2 cards
    ask me wait  # error[syntax] `wait`: ask player to
    moev joker from stock to discards  # error[syntax] `joker`: did you mean `move`
    let to = 3  # error[syntax] `to`: let name = value
    check true  # error[syntax] `true`: check(...)
    otherwise:  # error[syntax] `otherwise`: `else`
      draw 1 card from stock  # error[syntax] `draw`: move 1 card
    check(p1's cash > 0)  # error[syntax] `'s`: player.hand
  blocks: |
    move a card from stock to me.hand  # error[syntax] `a`: move 1 card
    if strict:  # error[indent] `if strict`: nothing is indented
    me.cash = 1
      me.cash = 2  # error[indent] `me.cash = 2`: does not line up
    else:  # error[syntax] `else`: no `if` before it
      me.cash = 3
    break  # error[misplaced] `break`: not inside a loop
  pay(player to): me.cash = 0  # error[reserved-name] `to`: a word of the language
  give(playr friend): me.cash = 0  # error[unknown-name] `playr`: did you mean `player`
  uses_broken_rules: give(me)
actions:
  grab:
    choose: me.hand  # error[syntax] `me.hand`: card in me.hand
