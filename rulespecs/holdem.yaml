gamekit: 1
name: Texas Hold'em
about: Bet on the best five of your two cards and the five on the table. The most chips win.
uses: [poker_hands]
players: {min: 2, max: 6, default: 4}
how_to_play:
  setup: Everyone has {starting_chips} chips. Chance picks the first dealer, and the deal goes
    round to the left.
  turn: The two players after the dealer put in the blinds, of {small_blind} and twice that; with
    two left, the dealer has the small one. Deal two cards each. Bet, and bet again after each of
    three, one and one more cards are turned up.
  betting: In turn, fold, match the highest stake, or raise it by at least the last raise or the big
    blind. You can always go all in. If that is less than a full raise, those who have had their
    say can only call or fold.
  pots: The best hand still in takes the pot, but no more from each player than it staked itself.
    The rest goes to the best of the others. Equal hands share, and odd chips go to those nearest
    the dealer's left. A player with no chips is out.
  hands: From the best, they are a straight flush, four of a kind, a full house, a flush, a
    straight, three of a kind, two pair, one pair and a high card.
  score: Your chips.

options:
  starting_chips: {default: 200, min: 1, max: 1000000, about: Chips that each player starts with}
  small_blind: {default: 1, min: 1, max: 100000, about: The big blind is twice this}
  hands: {default: 20, min: 1, max: 1000, about: Hands until the game ends}

cards: {deck: standard_52}
table:
  pot: {min: 0}
  highest: {min: 0, name: stake to match}
  least_raise: {min: 0, quiet: true, about: The size of a full raise}
  to_act: {type: players, quiet: true, about: Those who have yet to speak}
player:
  chips: {start: starting_chips, min: 0}
  stake: {min: 0}
  folded: {sits_out: true}
  may_raise: {start: true, quiet: true, about: Has not spoken since the last full raise}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  board: {ordered: true, spread: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}

setup: next_player = random(players)

# A turn is a whole hand, dealt by `me`. Whoever folds is left out of `players` until it is over.
turn: |
  let small = if count(players) == 2 then me else left_of(me)
  post_blind(small, small_blind)
  post_blind(left_of(small), 2 * small_blind)
  move 2 cards from stock to each hand
  betting(left_of(small, 2))
  _turn_up(3)  # the flop
  _turn_up(1)  # the turn
  _turn_up(1)  # the river
  if count(players) > 1:
    for p in players: reveal(p.hand)
  while table.pot > 0:
    share_pot(min(p.stake for p in players where p.stake > 0))
  if turn_number == hands: end last_hand
  clear_up()

actions:
  check: {when: me.stake >= table.highest, default: true}
  fold: {when: me.stake < table.highest, default: true, do: me.folded = true}
  call(amount): {name: "Call {amount}", when: amount > 0, do: 'put_in(me, amount)'}
  # `spare` is what a call would leave the player. Only going all in can be less than a full raise.
  raise(spare):
    name: Raise by {amount}
    choose: amount in max(1, min(table.least_raise, spare)) to spare
    when: me.may_raise and any(p.chips + p.stake > table.highest for p in opponents)
    in_steps: true
    do: |
      table.highest += amount
      put_in(me, table.highest - me.stake)
      table.to_act = players_from(me) - [me]
      if amount >= table.least_raise: open_betting(amount)

rules:
  post_blind(player, amount): |
    put_in(player, min(player.chips, amount))
    table.highest = amount
  put_in(player, amount): |
    player.chips -= amount
    player.stake += amount
    table.pot += amount
  _turn_up(number): |
    if count(players) > 1:
      move number cards from stock to board
      betting(left_of(me))

  open_betting(least): |
    table.least_raise = least
    for p in players: p.may_raise = true
  betting(player opener): |
    open_betting(2 * small_blind)
    table.to_act = players_from(opener)
    while table.to_act is not empty:
      let p = first(table.to_act)
      table.to_act -= [p]
      if _has_a_say(p):
        let owed = min(p.chips, table.highest - p.stake)
        ask p to check, fold, call(owed), raise(p.chips - owed)
        p.may_raise = false
  # It takes chips, and a rival who can still bet or has staked more.
  _has_a_say(player): >
    player.chips > 0
    and any(rival in opponents_of(player) where rival.chips > 0 or rival.stake > player.stake)

  # One pot: as much of every stake as all who are still in for it have matched.
  share_pot(level): |
    let rivals = p in players_from(left_of(me)) where p.stake > 0
    let winners = leaders(p in rivals by strength(p))
    let pot = sum(min(p.stake, level) for p in everyone)
    for p in everyone: p.stake -= min(p.stake, level)
    table.pot -= pot
    let share = pot / count(winners)
    let odd_chips = pot % count(winners)
    for p in winners:
      let extra = if position(p, winners) <= odd_chips then 1 else 0
      win(p, share + extra, count(rivals) > 1)
  strength(player): hand_strength(best_five(player.hand + board))
  win(player, amount, bool is_shown): player.chips += amount
  clear_up: |
    move all from each hand to stock
    move all from board to stock
    shuffle(stock)
    for p in everyone:
      p.folded = false
      if p.chips == 0: eliminate(p)
    if count(players) == 1: end last_one_left

  # For the strategy: how good my two cards are, from 0 up.
  _promise: |
    if board is empty:
      return count(card in me.hand where card.rank >= ten) + 2 * _made(me.hand)
    return 2 * (_made(me.hand + board) - _made(board))
  # 0 for a high card, 1 for a pair, and so on.
  _made(cards): position(hand_type(best_five(cards))) - 1

score: me.chips
ends:
  last_one_left: {about: One player has all the chips.}
  last_hand: {about: "After {hands} hands, the most chips win."}

invariants:
  chips_add_up: sum(p.chips for p in everyone) + table.pot == starting_chips * player_count
  the_pot_is_the_stakes: table.pot == sum(p.stake for p in everyone)

metrics:
  went_broke: me.chips == 0

strategies:
  sensible:
    about: Raises the least with a strong hand, calls with a fair one, and otherwise folds
    check: 1
    fold: 1
    call: if 4 * (table.highest - me.stake) <= table.pot * (1 + 2 * _promise()) then 2 else 0
    raise: if _promise() >= 3 and table.highest < 10 * _promise() * small_blind
      then 20 - amount / table.least_raise else -1

display:
  counters: {score: false}
  texts: {ace: "The highest, or the lowest in a straight.", standard_52: No suit beats another.}
  colours: {hearts: "#c8372d", diamonds: "#c8372d"}

story:
  default.turn: "Hand {number}: {player} deal[s]"
  post_blind: "{player} post[s] a blind of {min(player.chips, amount)}"
  check: "{me} check[s]"
  fold: "{me} fold[s]"
  call: '{me} call[s] {amount}{if amount == me.chips then ", all in" else ""}'
  raise: '{me} raise[s] by {amount}{if amount == spare then ", all in" else ""}'
  share_pot: ""
  win: >
    {player} win[s] {amount} chip[s]{if is_shown
    then " with {hand_type(best_five(player.hand + board))}" else ""}
  clear_up: ""
  last_one_left: One player has all the chips
  last_hand: That was the last hand
