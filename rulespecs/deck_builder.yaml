gamekit: 1
name: Deck Builder
about: Buy cards into your own deck, and own the most land when the market closes.
players: {min: 2, max: 4}
how_to_play:
  setup: Each starts with seven pennies and three cottages, shuffles them and draws five.
  turn: Play one task card, and more if those let you. Then your money is laid out, and you buy one
    card from the market, or more if you have buys. Discard all that you played and hold, and draw
    five. What you buy goes to your discards, which are shuffled when your deck runs out.
  score: Add up the points of all your cards.

table:
  tasks: {start: 0, min: 0}
  buys: {start: 0, min: 0}
  coins: {start: 0, min: 0}
player:
  spared: {start: false, quiet: true, about: Has shown a watchdog in this turn}

kinds:
  ware: {fields: {cost: number}}
  money: {kind: ware, fields: {coins: number}, about: "Worth {coins} coin[s]."}
  land: {kind: ware, fields: {points: number}, about: "Counts {points} point[s] at the end."}
  task:
    kind: ware
    fields: {draws: 0, tasks: 0, buys: 0, coins: 0}
    # A task with a `do` of its own gets this with `as_usual()`.
    do: |
      draw(me, self.draws)
      table.tasks += self.tasks
      table.buys += self.buys
      table.coins += self.coins

cards:
  wares:
    penny: {kind: money, cost: 0, coins: 1, count: 30}
    shilling: {kind: money, cost: 3, coins: 2, count: 30}
    crown: {kind: money, cost: 6, coins: 3, count: 20}
    cottage: {kind: land, cost: 2, points: 1, count: 8}
    farm: {kind: land, cost: 5, points: 3, count: 8}
    manor: {kind: land, cost: 8, points: 6, count: 8}
    swamp: {kind: land, cost: 0, points: -1, count: 10}
    hamlet: {kind: task, cost: 3, draws: 1, tasks: 2, count: 10,
      about: "Draw {draws}, and play {tasks} more tasks."}
    forge: {kind: task, cost: 4, draws: 3, count: 10, about: "Draw {draws}."}
    fair: {kind: task, cost: 5, draws: 1, tasks: 1, buys: 1, coins: 1, count: 10,
      about: "Draw {draws}, and get {tasks} task, {buys} buy and {coins} coin."}
    sieve:
      kind: task
      cost: 2
      tasks: 1
      count: 10
      about: Discard any cards, draw as many, and play another task.
      do: |
        as_usual()
        let cards = choose 0 to count(me.hand) cards in me.hand saying "Discard which card?"
        move cards from me.hand to me.discards
        draw(me, count(cards))
    bonfire:
      kind: task
      cost: 2
      count: 10
      about: Burn up to four cards from your hand.
      do: |
        let cards = choose 0 to 4 cards in me.hand saying "Burn which card?"
        move cards from me.hand to ashes
    carpenter:
      kind: task
      cost: 4
      count: 10
      about: Burn a card from your hand, and take one that costs up to 2 more.
      do: |
        let old = choose card in me.hand saying "Burn which card?"
        if old != none:
          move old from me.hand to ashes
          let new = choose card in market where card.cost <= old.cost + 2 saying "Take which card?"
          gain(me, new)
    echo:
      kind: task
      cost: 4
      count: 10
      about: Play a task from your hand twice.
      do: |
        let echoed = may choose card in me.hand where card is task saying "Play which task twice?"
        move echoed from me.hand to me.played
        repeat 2: follow(echoed)
    tax_collector:
      kind: task
      cost: 4
      coins: 2
      count: 10
      about: "Get {coins} coins. Attack: the others discard down to three cards."
      do: |
        as_usual()
        for victim in victims():
          let excess = count(victim.hand) - 3
          let cards = victim chooses excess cards in victim.hand saying "Discard which card?"
          move cards from victim.hand to victim.discards
    marsh_hag:
      kind: task
      cost: 5
      draws: 2
      count: 10
      about: "Draw {draws}. Attack: the others each take a swamp."
      do: |
        as_usual()
        for victim in victims():
          gain(victim, swamp)
    watchdog:
      kind: task
      cost: 2
      draws: 2
      count: 10
      about: Draw {draws}. If you hold it when you are attacked, show it to be spared that turn.
      # Every attack asks who its `victims` are, and this acts just before.
      while_in:
        hand:
          before:
            victims: |
              if holder != me and not holder.spared:
                reveal(self)
                holder.spared = true

zones:
  market: {holds: wares, seen_by: everyone}
  ashes: {seen_by: everyone}
  deck: {each: player, holds: {penny: 7, cottage: 3}, shuffled: true, seen_by: nobody,
    refill_from: discards}
  hand: {each: player, seen_by: owner}
  played: {each: player, seen_by: everyone}
  discards: {each: player, seen_by: everyone}

setup: |
  for player in players: draw(player, 5)

turn: |
  new_turn()
  while table.tasks > 0:
    if (ask me to play, pass saying "Play a task?") == pass: break
  lay_out_money()
  while table.buys > 0:
    if (ask me to buy, pass saying "Buy a card?") == pass: break
  tidy_up()

actions:
  play:
    choose: card in me.hand where card is task
    do: |
      table.tasks -= 1
      move card from me.hand to me.played
      follow(card)
  buy:
    choose: card in market where card.cost <= table.coins
    do: |
      table.buys -= 1
      table.coins -= card.cost
      gain(me, card)

rules:
  draw(player, number): move number cards from player.deck to player.hand
  gain(player, card): |
    if card in market: move card from market to player.discards
  victims: player in opponents where not player.spared
  new_turn: |
    table.tasks = 1
    table.buys = 1
    table.coins = 0
    for player in players: player.spared = false
  lay_out_money: |
    move (card in me.hand where card is money) from me.hand to me.played
    _count_money(card in me.played where card is money)
  _count_money(cards): table.coins += sum(card.coins for card in cards)
  tidy_up: |
    move all from me.hand to me.discards
    move all from me.played to me.discards
    draw(me, 5)
  empty_piles: count(card in wares where card not in market)
  owned(player): player.deck + player.hand + player.played + player.discards

  # For the strategy: how much it wants to buy a card. Below 0, it would rather pass.
  _appeal(card): |
    if card is money:
      return 2 * card.cost - 1
    if card is land and (card == manor or count(c in market where c == manor) < 4):
      return 4 * card.points
    if card is task and card.draws > 1 and card.cost > 3 and round_number < 4:
      return 2 * card.cost
    return -1

score: sum(card.points for card in owned(me) where card is land)
ends:
  market_closes:
    # Nothing lies played between turns, so a turn is always finished.
    when: me.played is empty and (manor not in market or empty_piles() >= 3)
    about: The market closes after a turn in which the manors, or any three piles, have run out.

invariants:
  only_one_has_cards_out: all(p.played is empty for p in players where p != active_player)
metrics:
  cards_owned: count(owned(me))

strategies:
  sensible:
    about: Buys the dearest money and land, and a few tasks that draw, and throws away land first
    play: 1 + 9 * card.tasks + card.cost - (if card in [bonfire, carpenter] then 9 else 0)
    buy: _appeal(card)
    choose card: if card is land then 1 else -card.cost

display:
  colours: {money: "#c99a1e", land: "#2f9e6e", task: "#3b76b8"}

story:
  play: "{me} play[s] {card}"
  buy: "{me} buy[s] {card}"
  tidy_up: "{me} discard[s] the rest"
  new_turn: ""
  _count_money: "{me} [has|have] {table.coins + sum(card.coins for card in cards)} coin[s] to spend"
  market_closes: The market closes
