gamekit: 1
name: Oh Hell
about: Bid how many tricks you will take, and take just that many.
players: 3
cards: {deck: standard_52}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  trump: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  played: {each: player, ordered: true, seen_by: everyone}
  discards: {seen_by: everyone}
table: {led: suit}
player: {wanted: 0, taken: 0}
setup: |
  move 10 cards from stock to each hand
  move 1 card from stock to trump
  for p in players:
    ask p to bid
turn: |
  ask me to play
  if next_player.played is not empty:
    let taker = best(p in players by strength(p.played.top))
    taker.taken += 1
    for p in players:
      move all from p.played to discards
    table.led = none
    next_player = taker
    if taker.hand is empty:
      end hand_played
actions:
  bid:
    choose: tricks in 0 to 10
    when: me != p2 or tricks + p0.wanted + p1.wanted != 10
    do: me.wanted = tricks
  play:
    choose: card in me.hand
    prefer: {follow_suit: card.suit == table.led}
    do: |
      move card from me.hand to me.played
      if table.led == none:
        table.led = card.suit
rules:
  strength(card): |
    position(card.rank) + (if card.suit == trump.top.suit then 40 else if card.suit == table.led then 20 else 0)
score: me.taken + (if me.taken == me.wanted then 10 else 0)
ends:
  hand_played:
