gamekit: 1
extends: monopoly_junior
name: Auctions
about: Buying is optional. A toy that you do not buy is auctioned, a dollar at a time.

table:
  high_bid: {start: 0, unit: $, quiet: true}
  high_bidder: {type: player, quiet: true}
player:
  bidding: {start: false, quiet: true}
actions:
  buy_it(toy):
    when: can_buy(me, toy.price)
    do: buy(me, toy, toy.price)
  bid:
    name: Bid a dollar more
    when: me.bidding and me != table.high_bidder and can_buy(me, table.high_bid + 1)
    do: |
      table.high_bid += 1
      table.high_bidder = me
  drop_out: me.bidding = false
instead:
  offer_to_buy: |
    if (ask me to buy_it(toy), pass saying "Buy {toy} for ${toy.price}?") == pass:
      auction(toy)
rules:
  auction(toy): |
    table.high_bid = 0
    table.high_bidder = none
    for p in players: p.bidding = true
    while any(p in players where can(p, bid)):
      for p in players_from(me) where can(p, bid):
        ask p to bid, drop_out saying "Bid ${table.high_bid + 1} for {toy}?"
    if table.high_bidder != none:
      buy(table.high_bidder, toy, table.high_bid)
display: {texts: {toy: "If nobody owns it, buy it for {price} or let it be auctioned. If an opponent
  does, pay them {price} rent, or double if they own both {colour} toys."}}
story:
  buy_it: ""
  auction: "{toy} goes to auction"
  bid: "{me} bid[s] ${table.high_bid + 1}"
  drop_out: "{me} drop[s] out"
