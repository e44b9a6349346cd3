gamekit: 1
extends: ../sandbox.yaml
rules:
  slips: |
    me.cash += "two"  # error[wrong-type] `"two"`: a number is needed
    me.at = "bakery"  # error[wrong-type] `"bakery"`: with no quotes
    me.at += 3  # error[wrong-type] `me.at`: ahead(
    me.cash = none  # error[wrong-type] `none`: a number is needed
    if me.cash:  # error[wrong-type] `me.cash`: me.cash != 0
      check(me.hand)  # error[wrong-type] `me.hand`: is not empty
    check(me.hand > 3)  # error[wrong-type] `me.hand`: count(me.hand)
    check(me.hand.size > 3)  # error[wrong-type] `me.hand.size`: count(me.hand)
    check(me.at == red)  # error[wrong-type] `me.at == red`: a space with a colour
    check(me.at == bakery or dairy)  # error[wrong-type] `dairy`: x == dairy
    check(all(p in players where p.cash > 0))  # error[wrong-type] `p in players where p.cash > 0`: all(condition for
    check(me.hand.top == joker)  # error[wrong-type] `me.hand.top`: ordered: true
    move 2 from stock to me.hand  # error[wrong-type] `2`: move 2 cards from
    move 1 card from stock to hand  # error[wrong-type] `hand`: `me.hand`
    move 1 card from stock to me  # error[wrong-type] `me`: a zone is needed
    move 1 card from stock under me.hand  # error[wrong-type] `under`: has no order
    shuffle(discards)  # error[wrong-type] `discards`: shuffled: true
    me.cash = check(true)  # error[wrong-type] `check(true)`: gives no value
    players.cash += 1  # error[wrong-type] `players.cash`: with `for`
    check(1, 2)  # error[wrong-count] `check(1, 2)`: check(claim)
    me.cash = roll_die()  # error[wrong-count] `roll_die()`: roll_die(sides)
    ask me to spend  # error[wrong-count] `spend`: spend(most)
    limit = 3  # error[read-only] `limit`: table
    bakery.price = 3  # error[read-only] `bakery.price`: state
    me.hand = []  # error[read-only] `me.hand`: move
    me.cash == 3  # error[no-effect] `me.cash == 3`: write `=`
    me.cash + 3  # error[no-effect] `me.cash + 3`: `+=`
    slips  # error[no-effect] `slips`: slips()
    min(me.cash, 5)  # error[no-effect] `min(me.cash, 5)`: does nothing
    me.cash = 99999999999  # error[too-big] `99999999999`: 1,000,000,000
    go_again()  # error[no-effect] `go_again()`: write `=`
    greet(p1)
  go_again: next_player == me
  greet(friend): say "{friend}"  # error[wrong-type] `friend`: `player friend`
  settle: me.cash = 0
  half_answered: |
    if strict:  # error[missing-return] `if strict`: can finish here
      return 1
  two_answers: |
    if strict:
      return 1
    return me  # error[wrong-type] `me`: a number is needed
instead:
  score: me.cash > 0  # error[wrong-type] `me.cash > 0`: a number is needed
  settle: me.cash == 1  # error[no-effect] `me.cash == 1`: write `=`
actions:
  tip:
    name: Tip {frend}  # error[unknown-name] `frend`: `friend`
    choose: friend in opponents
  gamble:
    when: roll_die(6) > 3  # error[not-allowed] `roll_die(6) > 3`: rolls or draws
  unoffered:
    when: me.cahs > 0  # error[unknown-name] `.cahs`: `cash`
after:
  turn: ask me to gamble
ends:
  rich:
    when: me.cash  # error[wrong-type] `me.cash`: true or false
    winners: 3  # error[wrong-type] `3`: a player
invariants:
  paid: follow(bakery) == none  # error[wrong-type] `follow(bakery)`: gives no value
