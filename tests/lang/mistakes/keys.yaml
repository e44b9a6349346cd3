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
    table.queue += me  # error[wrong-type] `me`: `[me]`
    swap(me.goods, p1.goods)  # error[wrong-type] `me.goods`: say which
    table.queue = players - [red]  # error[wrong-type] `[red]`: a collection of players
