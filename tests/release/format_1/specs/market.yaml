# A module, moves in steps, any-time and default actions, groups, and zones as values.
gamekit: 1
name: Market
uses: [modules/purse.yaml]
players: 3
turn_limit: 9
types:
  colour: [red, blue]
player: {points: 0}
cards:
  deck:
    gem: {combine: [colour], numbered: 3, count: 3}
    seal:
zones:
  stock: {holds: {gem: 3}, shuffled: true, seen_by: nobody, shows: top}
  pile: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  desk: {each: player, holds: [{seal: 1}, {seal: 2, red_1: 1}], seen_by: everyone}
setup: move 3 cards from stock to each hand
turn: |
  let source = choose z in [stock, pile] where z is not empty
  move 1 card from source to (if count(me.hand) < 5 then me.hand else pile)
  ask me to meld, sell, tip, pass
round_end: |
  ask players to give
  if round_number == 2:
    move 1 card from each desk to pile
  rotate(hand)
  rotate(desk, -2)
actions:
  meld:
    choose: 2 to 3 cards in me.hand
    when: count(distinct(c.colour for c in cards)) == 1
    do: |
      me.points += count(groups(c in cards by c.number))
      move cards from me.hand to pile
  sell:
    choose: [buyer in opponents, 1 to 2 goods in me.hand, price in 0 to buyer.cash]
    do: |
      let answer = ask buyer to accept(me, price), refuse
      if answer == accept:
        move goods from me.hand to buyer.hand
  accept(player seller, price): pay(seller, price)
  refuse: {default: true}
  tip:
    in_steps: true
    choose: [friend in opponents, amount in 1 to 3]
    do: pay(friend, amount)
  give:
    choose: 0 to 1 gifts in me.hand
    do: move gifts from me.hand to me.desk
  tax:
    any_time: true
    when: seal in me.desk
    do: |
      move seal from me.desk to stock
      me.points += choose n in [5, 7]
rules:
  fee: 2
score: me.cash + 10000 * me.points + 1000000 * count(subsets(me.desk, 2))
  + sum(count(s) for s in subsets(me.hand, 1, 3))
