gamekit: 1
cards: {deck: standard_52}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: seat, seen_by: owner}
  pile: {each: player, shuffled: true, shows: top, seen_by: owner}
  row: {spread: true, seen_by: nobody}
actions:
  take:
    choose:
      - source in [row, stock]
      - card in source  # error[wrong-type] `source`: an action of its own
    do: move card to me.hand
rules:
  pass_on: rotate(hand)
  change: swap_seats(me, left_of(me))
  mix: shuffle(me.pile)
  fetch: move me.pile.top to me.hand
turn: |
  let a = would(pass_on(), count(me.hand))  # error[not-allowed] `pass_on()`: passes hidden cards round
  let b = would(change(), count(me.hand))  # error[not-allowed] `change()`: another seat's secrets
  let c = would(mix(), me.pile.top)  # error[not-allowed] `mix()`: turns up a hidden card
  let d = would(fetch(), me.pile.top)  # error[not-allowed] `fetch()`: say which zone it leaves
  ask me to take
