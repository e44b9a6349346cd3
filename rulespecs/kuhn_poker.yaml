gamekit: 1
name: Kuhn Poker
about: One card each and one bet at most. The highest card still in takes the pot.
players: {min: 2, max: 4}
how_to_play:
  setup: Use one card more than there are players. Everyone stakes a chip and is dealt a card.
  turn: Pass, or bet a chip. After a bet, each other player either bets too or passes and is out.

cards:
  deck:
    card: {numbered: 5, about: "Beats any card below {number}."}

table:
  pot: 0
  bettor: {type: player, about: Whoever bet first}
player:
  chips: {start: 0, name: balance, about: Chips won less chips staked}
  called: {start: false, quiet: true, about: Has made the bet or matched it}

zones:
  box: {holds: deck, seen_by: everyone, about: Cards that this many players do not need}
  stock: {shuffled: true, seen_by: nobody}
  hand: {each: player, ordered: true, seen_by: owner}

setup: |
  move (card in box where card.number <= player_count + 1) from box to stock
  shuffle(stock)
  for p in players:
    stake(p)
  move 1 card from stock to each hand

# Play goes round once, counted from the first bet if there is one.
turn: |
  ask me to pass, bet
  if next_player == (if table.bettor == none then first(players) else table.bettor):
    showdown()

actions:
  pass:
  bet: |
    stake(me)
    me.called = true
    if table.bettor == none:
      table.bettor = me

rules:
  stake(player): |
    player.chips -= 1
    table.pot += 1
  showdown: |
    let rivals = p in players where p.called or table.bettor == none
    if count(rivals) > 1:
      for p in rivals:
        reveal(p.hand)
    _take_pot(best(p in rivals by p.hand.top.number))
    end pot_taken
  _take_pot(player winner): |
    winner.chips += table.pot
    table.pot = 0

score: me.chips
ends:
  pot_taken: {about: "Once all have answered, the highest card still in takes the pot."}

invariants:
  chips_add_up: sum(p.chips for p in players) + table.pot == 0
  two_chips_at_most: all(p.chips >= -2 for p in players)

story:
  setup: Everyone puts 1 chip in the pot, and is dealt a card
  pass: '{me} {if table.bettor == none then "check[s]" else "fold[s]"}'
  bet: '{me} {if table.bettor == none then "bet[s] 1 chip" else "call[s] with 1 chip"}'
  _take_pot: "{winner} take[s] the pot of {table.pot} chips"
  pot_taken: The hand is over
