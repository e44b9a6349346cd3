gamekit: 1
module: true
name: Purse
player: {cash: {start: 1500, min: 0}}
rules:
  fee: 1
  pay(player payee, amount): |
    let paid = min(amount + fee(), me.cash)
    me.cash -= paid
    payee.cash += paid
  never_called: me.cash = 0
