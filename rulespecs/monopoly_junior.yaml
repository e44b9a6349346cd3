gamekit: 1
name: Monopoly Junior
about: Go round the board buying toys. When someone runs out of money, the richest player wins.
players: {min: 2, max: 4, names: [Jessie, Woody, Mr. Potato Head, Buzz]}
turn_limit: 2000

how_to_play:
  setup: Everyone starts on GO with ${starting_cash} and ten houses, or twelve in a game of two.
    Everyone rolls, and the highest roll starts.
  turn: Roll, move that many spaces clockwise, and do what the space says. If you cannot pay in
    full, pay what you have.

options:
  starting_cash: {default: 31, min: 1, max: 1000, about: Dollars that each player starts with}
  allowance: {default: 2, min: 0, max: 1000, about: Collected for passing or landing on GO}
  broke_at_zero: {default: true, about: Reaching $0 ends the game; otherwise only a debt does}
  houses_break_ties: {default: false, about: A tie for most cash goes to the most houses placed}
  lunch_fee: {default: 3, min: 0, max: 1000, about: Dollars paid for being sent to Lunch}
  lunch_card_allowance: {default: false, about: The Lunch card pays the allowance if it passes GO}

types:
  colour: [purple, light_blue, magenta, orange, red, yellow, green, dark_blue]

table:
  loose_change: {start: 0, unit: $, name: Loose Change}
  from_bank: {start: 0, unit: $, quiet: true, about: What the bank paid out less what it took in}
player:
  cash: {start: starting_cash, unit: $}
  houses: {start: 10, name: house supply, about: Houses not yet on the board}
  at: {start: go, name: space}
  broke: {start: false, quiet: true}

kinds:
  toy:
    about: If nobody owns it, buy it for {price} if you can, and put a house on it. If an opponent
      does, pay them {price} rent, or double if they own both {colour} toys.
    fields: {colour: colour, price: {type: number, unit: $}}
    state: {owner: player}
    do: |
      if self.owner == none:
        offer_to_buy(self)
      elif owes_rent(self):
        pay_rent(self)
  chance: {name: Chance, do: draw_chance(), about: "Do what the top Chance card says."}
  roll_again: {name: Roll Again, do: ask me to roll, about: Roll and move again.}
  repair:
    about: Pay {fee} to Loose Change.
    fields: {fee: {type: number, unit: $}}
    do: pay_fee(self.fee)
  free_house:
    about: Put a house on an empty {colour} toy for nothing. If the two have different owners, you
      may replace an opponent's house. If one player owns both, you may draw again.
    fields: {colour: colour}
    do: claim_toy(self.colour)
  trip:
    about: Move forward to {target} and do what it says. Collect ${allowance} if you pass GO.
    fields: {target: space}
    do: advance(distance(me.at, self.target))

# The toys' names are stand-ins.
spaces:
  go: {name: GO, about: "Collect ${allowance} when you pass or land here."}
  chance_1: {kind: chance}
  sarge: {kind: toy, colour: purple, price: 1}
  lenny: {kind: toy, colour: purple, price: 1}
  chance_2: {kind: chance}
  roll_again_1: {kind: roll_again}
  wheezy: {kind: toy, colour: light_blue, price: 2}
  rocky: {kind: toy, colour: light_blue, price: 2}
  new_batteries: {kind: repair, fee: 2}
  chance_3: {kind: chance}
  lunch: {about: Take a break. Nothing happens here.}
  etch: {kind: toy, colour: magenta, price: 2}
  mr_spell: {kind: toy, colour: magenta, price: 2, name: Mr. Spell}
  roll_again_2: {kind: roll_again}
  rc: {kind: toy, colour: orange, price: 3, name: RC}
  slinky: {kind: toy, colour: orange, price: 3}
  loose_change:
    about: Take all the money that has been paid to Loose Change.
    do: |
      me.cash += table.loose_change
      table.loose_change = 0
  chance_4: {kind: chance}
  hamm: {kind: toy, colour: red, price: 3}
  rex: {kind: toy, colour: red, price: 3}
  chance_5: {kind: chance}
  roll_again_3: {kind: roll_again}
  bo_peep: {kind: toy, colour: yellow, price: 4}
  bullseye: {kind: toy, colour: yellow, price: 4}
  broken_toys: {kind: repair, fee: 2}
  chance_6: {kind: chance}
  go_to_lunch: {do: send_to_lunch(false),
    about: "Pay ${lunch_fee} to Loose Change and go straight to Lunch, without passing GO."}
  aliens: {kind: toy, colour: green, price: 4}
  stinky_pete: {kind: toy, colour: green, price: 4}
  roll_again_4: {kind: roll_again}
  barbie: {kind: toy, colour: dark_blue, price: 5}
  zurg: {kind: toy, colour: dark_blue, price: 5}

cards:
  chance_cards:
    free_purple_house: {kind: free_house, colour: purple}
    free_light_blue_house: {kind: free_house, colour: light_blue, count: 2}
    free_magenta_house: {kind: free_house, colour: magenta}
    free_orange_house: {kind: free_house, colour: orange, count: 2}
    free_red_house: {kind: free_house, colour: red}
    free_yellow_house: {kind: free_house, colour: yellow, count: 2}
    free_green_house: {kind: free_house, colour: green}
    free_dark_blue_house: {kind: free_house, colour: dark_blue, count: 2}
    go_to_go: {kind: trip, target: go, name: Go to GO, about: "Go and get ${allowance}."}
    go_to_new_batteries: {kind: trip, target: new_batteries}
    go_to_etch: {kind: trip, target: etch}
    go_to_second_roll_again: {kind: trip, target: roll_again_2}
    go_to_rc: {kind: trip, target: rc, name: Go to RC}
    go_to_hamm: {kind: trip, target: hamm}
    go_to_third_roll_again: {kind: trip, target: roll_again_3}
    go_to_broken_toys: {kind: trip, target: broken_toys}
    go_to_aliens: {kind: trip, target: aliens}
    go_to_fourth_roll_again: {kind: trip, target: roll_again_4}
    go_to_barbie: {kind: trip, target: barbie}
    lunch_card: {name: "Pay ${lunch_fee} and go to Lunch", do: send_to_lunch(lunch_card_allowance),
      about: "Pay ${lunch_fee} to Loose Change and go straight to Lunch."}

zones:
  chance_pile: {holds: chance_cards, shuffled: true, seen_by: nobody, name: Chance pile}
  reading: {ordered: true, seen_by: everyone, name: table, about: Chance cards being followed}

setup: |
  table.from_bank += table.loose_change
  for p in players:
    p.houses = houses_each()
  next_player = opening_roll()

turn: ask me to roll
turn_end: _return_chance()

actions:
  roll: advance(throw_dice())
  redraw:
    name: Draw another card
    do: |
      move 1 card from reading under chance_pile
      draw_chance()

rules:
  houses_each: if player_count == 2 then 12 else 10
  opening_roll: |
    let rivals = players
    while count(rivals) > 1:
      rivals = leaders(p in rivals by roll_die(6, p))
    return first(rivals)
  throw_dice: roll_die(6)

  advance(steps): |
    if passes_go(steps):
      collect_allowance()
    me.at = ahead(me.at, steps)
    land(me.at)
  passes_go(steps): me.at != go and steps >= distance(me.at, go)
  collect_allowance: bank_pays(me, allowance)
  land(space): follow(space)
  send_to_lunch(bool with_allowance): |
    pay_fee(lunch_fee)
    if with_allowance and passes_go(distance(me.at, lunch)):
      collect_allowance()
    me.at = lunch

  offer_to_buy(toy): |
    if can_buy(me, toy.price):
      buy(me, toy, toy.price)
  can_buy(player, price): player.cash >= price and player.houses > 0
  buy(player buyer, toy, price): |
    say "{buyer} buys {toy} for ${price}"
    place_house(buyer, toy)
    bank_takes(take_cash(buyer, price))
    settle(buyer)
  place_house(player, toy): |
    remove_house(toy)
    toy.owner = player
    player.houses -= 1
  remove_house(toy): |
    if toy.owner != none:
      toy.owner.houses += 1
      toy.owner = none
  toys_of(player): toy in toys where toy.owner == player
  in_one_hand(toy): |
    toy.owner != none and all(t.owner == toy.owner for t in toys where t.colour == toy.colour)
  owes_rent(toy): toy.owner != me
  rent(toy): if in_one_hand(toy) then 2 * toy.price else toy.price
  pay_rent(toy): |
    say "{me} owes {toy.owner} ${rent(toy)} for {toy}"
    toy.owner.cash += take_cash(me, rent(toy))
    settle(me)
  pay_fee(amount): |
    table.loose_change += take_cash(me, amount)
    settle(me)

  bank_pays(player, amount): |
    player.cash += amount
    table.from_bank += amount
  bank_takes(amount): table.from_bank -= amount
  # Whoever is short pays what is left. The caller hands it on, then settles.
  take_cash(player payer, amount): |
    let paid = min(amount, payer.cash)
    payer.cash -= paid
    payer.broke = paid < amount or (broke_at_zero and payer.cash == 0)
    return paid
  settle(player): |
    if player.broke:
      go_broke(player)
  go_broke(player loser): end out_of_money

  draw_chance: |
    move 1 card from chance_pile to reading
    follow(reading.top)
    _return_chance()
  _return_chance: move all from reading under chance_pile
  claim_toy(colour): |
    let pair = t in toys where t.colour == colour
    if in_one_hand(first(pair)):
      ask me to redraw, pass saying "One player has both toys. Draw again?"
    elif me.houses > 0 and any(t in pair where t.owner == none):
      _give_house(choose t in pair where t.owner == none saying "Where does your house go?")
    elif me.houses > 0:
      let taken = may choose t in pair where t.owner != me saying "Replace a house?"
      if taken != none:
        _give_house(taken)
  _give_house(toy): place_house(me, toy)

  richest: |
    let tied = leaders(p in players where not p.broke by p.score)
    if houses_break_ties:
      return leaders(p in tied by count(toys_of(p)))
    return tied
  _money_in_play: sum(p.cash for p in everyone) + table.loose_change

score: me.cash
ends:
  out_of_money:
    about: Someone has no money left. Of the others, the richest wins.
    winners: richest()

invariants:
  nobody_owes: all(p.cash >= 0 for p in players) and table.loose_change >= 0
  money_adds_up: _money_in_play() == player_count * starting_cash + table.from_bank
  houses_add_up: all(p.houses + count(toys_of(p)) == houses_each() for p in everyone)

metrics:
  most_cash: max(p.cash for p in everyone)
  toys_owned: count(t in toys where t.owner != none)
  pairs_owned: count(t in toys where in_one_hand(t)) / 2
  loose_change_left: table.loose_change

strategies:
  sensible:
    about: Takes every house that it can, on the dearer toy and from the richer player.
    redraw: 1
    choose space: 100 * space.price + (if space.owner in opponents then space.owner.cash else 0)

display:
  board: loop
  columns: 11
  symbols: {chance: "?", roll_again: ↻}
  colours: {light_blue: "#8ecdf0", dark_blue: "#2447a8", magenta: "#d6409f"}

story:
  opening_roll: Everyone rolls to see who starts
  collect_allowance: "{me} collect[s] the ${allowance} allowance from GO"
  buy: "{buyer} buy[s] {toy} for ${price}"
  pay_rent: >
    {me} pay[s] {toy.owner} ${min(rent(toy), me.cash)} {if in_one_hand(toy) then
    "double rent for {toy}, as {toy.owner} own[s] all the {toy.colour} toys" else "rent for {toy}"}
  pay_fee: "{me} pay[s] a fee of ${min(amount, me.cash)} into Loose Change"
  send_to_lunch: "{me} [is|are] sent to Lunch"
  spaces.loose_change: >
    {me} find[s] {if table.loose_change > 0 then "${table.loose_change}" else "nothing"} there
  trip: "{me} draw[s] a Chance card, {self}, and move[s] forward to {self.target}"
  draw_chance: ""
  _return_chance: ""
  chance_cards: "{me} draw[s] a Chance card: {self}"
  redraw: "{me} draw[s] again, as one player has both of those toys"
  _give_house: >
    {me} {if toy.owner == none then "put[s] a free house on {toy}"
    else "take[s] {toy} from {toy.owner}, with a free house"}
  out_of_money: "{p in everyone where p.broke} [has|have] run out of money, so the richest wins"
