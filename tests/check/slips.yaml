gamekit: 1
cards: {deck: standard_52}
player: {points: 0}
zones:
  stock: {holds: deck, shuffled: true, seen_by: everyone}
  pile: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  shown: {each: player, seen_by: everyone}
  blind: {each: player, seen_by: nobody}
turn: |
  pass_round()
  let victim = choose p in opponents  # warning[unused]
  pay(5)
  spread()
  name_one()
  peek(stock)
  size(pile)  # warning[no-effect]
  ask me to wait
actions:
  wait: {when: may_wait(1)}  # warning[circular]
rules:
  may_wait(n): n > 0 or can(wait)
  pay(amount): |
    for amount in 1 to 2:  # warning[hidden-name]
      me.points += amount + tens(amount)
  tens(n): sum(10 * n for n in 1 to 3)  # warning[hidden-name]
  spread: |
    let todo = [1]
    for n in todo where n < 3:
      todo += [n + 1]  # warning[missed-addition]
      todo = todo + [n]  # warning[missed-addition]
      todo = m in todo where m != n
  name_one: |
    say "{choose c in aces()}"  # warning[untold-card]
    say "{choose c in deck where c in aces()} {choose c in [two_of_clubs]}"
    say "{choose c in (if me == p0 then [two_of_clubs] else pile)}"
  aces: if me == p0 then [ace_of_clubs] else [ace_of_hearts, ace_of_spades]
  peek(cards): |
    say "{last(stock)}"  # warning[shuffled-order]
    say "{nth(cards, 2)}"  # warning[shuffled-order]
    say "{last(pile)} {first(c in stock where c.rank == ace)} {first(sorted(stock))}"
  pass_round: |
    swap(me.hand, left_of(me).hand)
    swap(right_of(me).hand, me.hand)  # warning[swap-chain]
    swap(me.hand, right_of(me).hand)
    swap(p0.hand, p1.hand)
    for p in opponents:
      swap(me.hand, p.hand)  # warning[swap-chain]
    for p in players:
      if p != me:
        swap(p.hand, me.hand)  # warning[swap-chain]
    for p in players:
      swap(p.hand, left_of(p).hand)  # warning[swap-chain]
    for p in [p0, p1]:
      swap(p.hand, left_of(p, 2).hand)
    for p in opponents:
      swap(me.hand, p.hand)
      ask me to pass
    for p in opponents:
      swap(me.shown, p.shown)
    for p in opponents:
      swap(me.blind, p.blind)
  size(zone source): count(source)
  burn(zone source, rule deed):  # warning[unused]
    |
    move source.top from source under pile
    shuffle(source)
    swap(source, pile)
    deed(1, 2)
    me.points = 1 + true  # warning[wrong-type]
    me.pionts = 1  # warning[unknown-name]
  champion: best(p in players by p.points)  # warning[broken-tie]
ends:
  high: {when: round_number > 1, winners: champion()}
  low:
    when: round_number > 2
    winners: worst(p in players by p.points)  # warning[broken-tie]
  shared:
    when: round_number > 3
    winners: leaders(p in players by p.points)
