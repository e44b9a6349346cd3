gamekit: 1
extends: ../sandbox.yaml
table: {queue: players, votes: {for_each: player}}
player: {goods: {for_each: colour}}
after:
  turn: |
    me.goods[purple] = 1  # error[unknown-name] `purple`: nothing called
    me.goods[p1] = 1  # error[wrong-type] `p1`: a colour is needed
    me.goods[1] = 1  # error[wrong-type] `1`: a colour is needed
    me.goods = 0  # error[wrong-type] `me.goods`: me.goods[red]
    me.cash[red] = 1  # error[wrong-type] `me.cash[red]`: for_each
    me.cash = table.queue[1]  # error[wrong-type] `table.queue[1]`: nth(table.queue, 1)
    choose g in subsets(me.hand, 2)  # error[wrong-type] `subsets(me.hand, 2)`: groups of cards
    say "{groups(players)}"  # error[wrong-type] `groups(players)`: go through them
    me.cash = count(subsets(groups(players), 1))  # error[wrong-type] `groups(players)`: `first`
    me.cash = sum(groups([1, 2]))  # error[wrong-type] `groups([1, 2])`: groups of numbers
    repeat:
      if strict: continue
      let n = 1
    until n == 1  # error[misplaced] `n`: move the `let`
    let pile = first([stock, me.hand])
    pile = stack  # error[wrong-type] `stack`: only
    shuffle(pile)  # error[wrong-type] `pile`: `hand` is not a shuffled pile
    move all from (if strict then stock else deck) to stack  # error[wrong-type] `if strict then stock else deck`: a zone is needed
    rotate(stock)  # error[unknown-name] `stock`: for each player
    table.queue += me  # error[wrong-type] `me`: `[me]`
    swap(me.goods, p1.goods)  # error[wrong-type] `me.goods`: say which
    table.queue = players - [red]  # error[wrong-type] `[red]`: a collection of players
    continue  # error[unknown-name] `continue`: inside a loop
