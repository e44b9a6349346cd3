gamekit: 1
name: Landlord
about: Buy the streets of a harbour town, build on them, and charge rent until the rest are ruined.
players: {min: 2, max: 6, default: 4}

how_to_play:
  setup: Everyone starts on Start with ${starting_cash}. Who goes first is picked at random.
  turn: Before you roll you may build, sell, mortgage and make an offer. Then roll two dice, move,
    and do what the space says. Doubles roll again, but a third pair sends you to jail.
  jail: Leave by paying ${bail}, by using a pardon, or by rolling doubles. After three misses you
    must pay, and then move. You still collect rent.
  debts: If you cannot pay, sell buildings and mortgage deeds. If that could not raise enough, you
    are out, and all that you have goes to whoever you owe. The bank auctions what it gets.

options:
  starting_cash: {default: 1500, min: 1, max: 100000, about: Dollars that each player starts with}
  salary: {default: 200, min: 0, max: 10000, about: Collected for passing or landing on Start}
  bail: {default: 50, min: 0, max: 10000, about: The price of leaving jail}
  rounds: {default: 60, min: 1, max: 300, about: After this many rounds the richest wins}

types:
  colour: [brown, light_blue, pink, orange, red, yellow, green, dark_blue]

table:
  throw: {start: 0, quiet: true}
  doubles: {start: 0, quiet: true}
  may_roll: {start: false, quiet: true}
  may_offer: {start: false, quiet: true}
  lot: {type: space, quiet: true}
  high_bid: {start: 0, unit: $, quiet: true}
  from_bank: {start: 0, unit: $, quiet: true, about: What the bank paid out less what it took in}
  _offer_worth: {start: 0, quiet: true}
player:
  cash: {start: starting_cash, min: 0, unit: $}
  at: {start: start, name: space}
  jailed: {start: false, name: in jail}
  misses: {start: 0, quiet: true}

kinds:
  deed:
    fields: {price: {type: number, unit: $}}
    state: {owner: player, mortgaged: false}
    do: visit(self, rent(self))
  street:
    kind: deed
    about: Costs {price}. The rent is {rents} with no house, one to four, and a hotel. Whoever owns
      all the {colour} streets gets double on a bare one, and can build.
    fields: {colour: colour, rents: numbers}
    state: {houses: {min: 0, max: 5}}
  ferry:
    kind: deed
    about: Costs {price}. The fare is $25, and doubles for each other ferry that its owner has.
  works:
    kind: deed
    plural: utilities
    about: Costs {price}. The charge is 4 times the throw, or 10 times if its owner has both works.
  tax: {fields: {amount: {type: number, unit: $}}, do: fine(self.amount), about: "Pay {amount}."}
  fortune: {name: Fortune, do: draw(fortunes), about: Do what the top Fortune card says.}
  post: {name: Post, do: draw(letters), about: Do what the top Post card says.}
  gift: {fields: {amount: number}, do: 'pay(none, me, self.amount)', about: "Collect ${amount}."}
  bill: {fields: {amount: number}, do: fine(self.amount), about: "Pay ${amount}."}
  trip: {fields: {target: space}, do: go_to(self.target), about: "Move forward to {target}."}
  repairs:
    about: Pay ${a_house} for each of your houses, and ${a_hotel} for each hotel.
    fields: {a_house: number, a_hotel: number}
    do: fine(self.a_house * houses(owned(me)) + self.a_hotel * hotels(owned(me)))
  arrest: {do: go_to_jail(), about: "Go straight to jail, with no salary."}
  pardon: {name: Pardon, about: Keep this until you use it to leave jail.}

spaces:
  start: {about: "Collect ${salary} when you pass or land here."}
  eel_lane: {kind: street, colour: brown, price: 60, rents: [2, 10, 30, 90, 160, 250]}
  post_1: {kind: post}
  tar_yard: {kind: street, colour: brown, price: 60, rents: [4, 20, 60, 180, 320, 450]}
  town_tax: {kind: tax, amount: 200}
  south_ferry: {kind: ferry, price: 200}
  net_walk: {kind: street, colour: light_blue, price: 100, rents: [6, 30, 90, 270, 400, 550]}
  fortune_1: {kind: fortune}
  gull_row: {kind: street, colour: light_blue, price: 100, rents: [6, 30, 90, 270, 400, 550]}
  salt_way: {kind: street, colour: light_blue, price: 120, rents: [8, 40, 100, 300, 450, 600]}
  jail: {about: "Unless you were sent here, nothing happens."}
  rope_road: {kind: street, colour: pink, price: 140, rents: [10, 50, 150, 450, 625, 750]}
  gas_works: {kind: works, price: 150}
  keel_close: {kind: street, colour: pink, price: 140, rents: [10, 50, 150, 450, 625, 750]}
  sail_loft: {kind: street, colour: pink, price: 160, rents: [12, 60, 180, 500, 700, 900]}
  west_ferry: {kind: ferry, price: 200}
  malt_hill: {kind: street, colour: orange, price: 180, rents: [14, 70, 200, 550, 750, 950]}
  post_2: {kind: post}
  corn_gate: {kind: street, colour: orange, price: 180, rents: [14, 70, 200, 550, 750, 950]}
  mill_bank: {kind: street, colour: orange, price: 200, rents: [16, 80, 220, 600, 800, 1000]}
  bench: {about: Rest a while. Nothing happens here.}
  bell_court: {kind: street, colour: red, price: 220, rents: [18, 90, 250, 700, 875, 1050]}
  fortune_2: {kind: fortune}
  guild_row: {kind: street, colour: red, price: 220, rents: [18, 90, 250, 700, 875, 1050]}
  clock_yard: {kind: street, colour: red, price: 240, rents: [20, 100, 300, 750, 925, 1100]}
  north_ferry: {kind: ferry, price: 200}
  dune_drive: {kind: street, colour: yellow, price: 260, rents: [22, 110, 330, 800, 975, 1150]}
  shell_bay: {kind: street, colour: yellow, price: 260, rents: [22, 110, 330, 800, 975, 1150]}
  tide_works: {kind: works, price: 150}
  pier_head: {kind: street, colour: yellow, price: 280, rents: [24, 120, 360, 850, 1025, 1200]}
  caught: {do: go_to_jail(), about: "Go straight to jail, with no salary."}
  elm_grove: {kind: street, colour: green, price: 300, rents: [26, 130, 390, 900, 1100, 1275]}
  fern_rise: {kind: street, colour: green, price: 300, rents: [26, 130, 390, 900, 1100, 1275]}
  post_3: {kind: post}
  oak_ridge: {kind: street, colour: green, price: 320, rents: [28, 150, 450, 1000, 1200, 1400]}
  east_ferry: {kind: ferry, price: 200}
  fortune_3: {kind: fortune}
  cliff_top: {kind: street, colour: dark_blue, price: 350, rents: [35, 175, 500, 1100, 1300, 1500]}
  yacht_tax: {kind: tax, amount: 100}
  beacon: {kind: street, colour: dark_blue, price: 400, rents: [50, 200, 600, 1400, 1700, 2000]}

cards:
  fortune_cards:
    fair_wind: {kind: trip, target: start}
    noon_meeting: {kind: trip, target: clock_yard}
    new_rigging: {kind: trip, target: rope_road}
    day_trip: {kind: trip, target: south_ferry}
    evening_stroll: {kind: trip, target: beacon}
    rush_hour: {count: 2, do: "visit(go_near(ferries), 2 * rent(me.at))",
      about: "Move forward to the next ferry, and pay double."}
    burst_main: {do: "visit(go_near(utilities), 10 * (roll_die(6) + roll_die(6)))",
      about: "Move forward to the next works, and pay 10 times a new throw."}
    dropped_hat: {do: 'arrive(ahead(me.at, -3))', about: Go back three spaces.}
    smuggling: {kind: arrest}
    mayors_pardon: {kind: pardon}
    salvage: {kind: gift, amount: 50}
    ship_comes_in: {kind: gift, amount: 150}
    mooring_fine: {kind: bill, amount: 15}
    gale: {kind: repairs, a_house: 25, a_hotel: 100}
    your_round: {do: "for p in opponents: pay(me, p, 50)", about: Pay each player $50.}
  post_cards:
    called_home: {kind: trip, target: start}
    summons: {kind: arrest}
    judges_pardon: {kind: pardon}
    treasure: {kind: gift, amount: 200}
    good_catch: {kind: gift, amount: 100, count: 3}
    old_boat_sold: {kind: gift, amount: 50}
    pilots_fee: {kind: gift, amount: 25, name: Pilot's Fee}
    deposit_back: {kind: gift, amount: 20}
    regatta_prize: {kind: gift, amount: 10}
    dry_dock: {kind: bill, amount: 100}
    harbour_dues: {kind: bill, amount: 50, count: 2}
    flood: {kind: repairs, a_house: 40, a_hotel: 115}
    raffle: {do: "for p in opponents: pay(p, me, 10)", about: Collect $10 from each player.}

zones:
  fortunes: {holds: fortune_cards, shuffled: true, seen_by: nobody, name: Fortune pile}
  letters: {holds: post_cards, shuffled: true, seen_by: nobody, name: Post pile}
  pardons: {each: player, seen_by: everyone}

setup: next_player = random(players)

turn: |
  table.doubles = 0
  table.may_roll = true
  table.may_offer = true
  while table.may_roll and me.in_game:
    ask me to roll, pay_bail, use_pardon, build, sell, mortgage, redeem, offer

actions:
  roll: {default: true, do: 'throw(roll_die(6), roll_die(6))'}
  pay_bail:
    when: me.jailed and me.cash >= bail
    do: |
      fine(bail)
      me.jailed = false
  use_pardon:
    when: me.jailed and any(me.pardons)
    do: |
      hand_back(me, first(me.pardons))
      me.jailed = false
  buy: {when: me.cash >= me.at.price, do: 'sell_to(me, me.at, me.at.price)'}
  bid:
    name: Bid ${amount}
    about: A deed that is not bought at its price goes to the highest bidder.
    choose: amount in table.high_bid + 1 to me.cash
    in_steps: true
    do: table.high_bid = amount
  drop_out: {default: true}
  build:
    name: Build on
    about: Evenly, on a colour that is all yours and free of mortgages. The fifth house is a hotel.
      Each costs $50 on the first side of the board, and $50 more on each side after. The bank has
      32 houses and 12 hotels.
    choose: street in streets where street.owner == me and street.houses < 5
    when: >
      all(s.owner == me and not s.mortgaged and s.houses >= street.houses for s in set_of(street))
      and me.cash >= house_price(street)
      and (if street.houses == 4 then hotels(streets) < 12 else houses(streets) < 32)
    in_steps: true
    do: |
      pay(me, none, house_price(street))
      street.houses += 1
  sell:
    name: Sell a house on
    about: Evenly, for half of what it cost.
    choose: street in streets where street.owner == me and street.houses > 0
    when: all(s.houses <= street.houses for s in set_of(street))
    in_steps: true
    do: |
      street.houses -= 1
      pay(none, me, house_price(street) / 2)
  mortgage:
    about: For half its price, once its colour has no buildings. It earns no rent until redeemed.
    choose: deed in bare(me) where not deed.mortgaged
    in_steps: true
    do: |
      deed.mortgaged = true
      pay(none, me, deed.price / 2)
  redeem:
    about: Pay the mortgage back, and a tenth more.
    choose: deed in owned(me) where deed.mortgaged and me.cash >= to_redeem(deed)
    in_steps: true
    do: |
      pay(me, none, to_redeem(deed))
      deed.mortgaged = false
  offer:
    name: Offer a trade
    about: Once a turn. Deeds whose colour has buildings cannot be traded, and mortgages go along.
    choose:
      - partner in opponents
      - 0 to 28 their_deeds in bare(partner)
      - 0 to 28 your_deeds in bare(me)
      - you_pay in 0 to me.cash
      - they_pay in 0 to (if you_pay > 0 then 0 else partner.cash)
    when: table.may_offer and any(their_deeds + your_deeds)
    do: |
      table.may_offer = false
      table._offer_worth = you_pay - they_pay + value(your_deeds) - 2 * value(their_deeds)
      if (ask partner to accept, refuse saying "Trade with {me}?") == accept:
        for deed in their_deeds: deed.owner = me
        for deed in your_deeds: deed.owner = partner
        pay(me, partner, you_pay)
        pay(partner, me, they_pay)
  accept:
  refuse: {default: true}

rules:
  throw(a, b): |
    table.throw = a + b
    table.may_roll = a == b and not me.jailed
    table.doubles += if a == b then 1 else 0
    if me.jailed and a != b:
      me.misses += 1
      if me.misses < 3: return
      fine(bail)
    me.jailed = false
    if table.doubles == 3:
      go_to_jail()
    elif me.in_game:
      go_to(ahead(me.at, a + b))
  go_to(space): arrive(move_to(space))
  go_near(spaces targets): move_to(worst(s in targets by distance(me.at, s)))
  move_to(space): |
    if space < me.at: collect_salary()
    me.at = space
    return space
  arrive(space): |
    me.at = space
    follow(space)
  collect_salary: pay(none, me, salary)
  go_to_jail: |
    me.at = jail
    me.jailed = true
    me.misses = 0
    table.may_roll = false
  draw(zone pile): |
    let card = pile.top
    reveal(card)
    if card is pardon:
      move card from pile to me.pardons
    else:
      move card from pile under pile
    follow(card)
  hand_back(player, card): |
    move card from player.pardons under (if card in fortune_cards then fortunes else letters)

  visit(deed, amount): |
    if deed.owner == none:
      if (ask me to buy, pass saying "Buy {deed} for ${deed.price}?") == pass:
        auction(deed)
    elif deed.owner != me and not deed.mortgaged:
      pay_rent(deed, amount)
  pay_rent(deed, amount): pay(me, deed.owner, amount)
  rent(deed): |
    if deed is ferry: return nth([25, 50, 100, 200], count(f.owner == deed.owner for f in ferries))
    if deed is works:
      return table.throw * (if gas_works.owner == tide_works.owner then 10 else 4)
    let is_doubled = deed.houses == 0 and all(s.owner == deed.owner for s in set_of(deed))
    return nth(deed.rents, deed.houses + 1) * (if is_doubled then 2 else 1)
  auction(deed): |
    say "{deed} goes to auction"
    table.lot = deed
    table.high_bid = 0
    let bidders = players_from(me)
    let leader = none
    while any(p != leader for p in bidders):
      for p in bidders where p != leader:
        if (ask p to bid, drop_out saying "{deed}: the bid is ${table.high_bid}") == bid:
          leader = p
        else:
          bidders -= [p]
    if leader != none: sell_to(leader, deed, table.high_bid)
  sell_to(player buyer, deed, price): |
    pay(buyer, none, price)
    deed.owner = buyer

  # `none` is the bank.
  pay(player payer, player payee, amount): |
    if payer != none and means(payer) < amount:
      ruin(payer, payee)
      return
    while payer != none and payer.cash < amount:
      ask payer to sell, mortgage saying "You owe ${amount}. Raise the money."
    _add(payer, -amount)
    _add(payee, amount)
  _add(player, amount): |
    if player == none:
      table.from_bank -= amount
    else:
      player.cash += amount
  fine(amount): pay(me, none, amount)
  ruin(player loser, player creditor): |
    if not loser.in_game: return
    eliminate(loser)
    let estate = owned(loser)
    pay(none, loser, buildings(loser) / 2)
    pay(loser, creditor, loser.cash)
    for deed in estate:
      deed.owner = creditor
      deed.mortgaged = deed.mortgaged and creditor != none
      if deed is street: deed.houses = 0
    for card in loser.pardons: hand_back(loser, card)
    for deed in estate where creditor == none: auction(deed)

  owned(player): deed in deeds where deed.owner == player
  set_of(street): s in streets where s.colour == street.colour
  bare(player): d in owned(player) where d is not street or all(s.houses == 0 for s in set_of(d))
  houses(spaces): sum(s.houses for s in spaces where s is street and s.houses < 5)
  hotels(spaces): count(s is street and s.houses == 5 for s in spaces)
  house_price(street): 50 * (1 + distance(start, street) / 10)
  to_redeem(deed): (deed.price * 11 + 19) / 20
  value(deeds): sum(d.price / (if d.mortgaged then 2 else 1) for d in deeds)
  buildings(player): sum(s.houses * house_price(s) for s in streets where s.owner == player)
  means(player): |
    player.cash + (buildings(player) + value(d in owned(player) where not d.mortgaged)) / 2
  _completes(deed): |
    deed is street and deed.owner != me and all(s == deed or s.owner == me for s in set_of(deed))
  _limit: min(me.cash - 100, table.lot.price * (if _completes(table.lot) then 2 else 1))

score: me.cash + value(owned(me)) + buildings(me)
ends:
  last_landlord: {when: count(players) == 1, about: Everyone else is ruined.}
  time_is_up:
    about: After {rounds} rounds the richest wins. Deeds and buildings count at what they cost, and
      a mortgaged deed at half.
    when: round_number > rounds

invariants:
  money_adds_up: sum(p.cash for p in everyone) == player_count * starting_cash + table.from_bank
  built_evenly: all(all(s.houses <= t.houses + 1 for t in set_of(s)) for s in streets)
  built_on_sets: >
    all(all(t.owner == s.owner and not t.mortgaged for t in set_of(s))
      for s in streets where s.houses > 0)
  the_ruined_own_nothing: all(p.in_game or (p.cash == 0 and not any(owned(p))) for p in everyone)

metrics:
  buildings_up: sum(s.houses for s in streets)
  players_left: count(players)
  top_worth: max(p.score for p in everyone)

strategies:
  sensible:
    about: Buys, pays double for a street that completes a set, and builds with all but $150.
    roll: 1
    buy: 1
    use_pardon: 3
    pay_bail: if any(d.owner == none for d in deeds) then 2 else 0
    bid: >
      if table.high_bid >= _limit() then -1
      else 100000 - abs(amount - min(_limit(), table.high_bid + 40))
    build: if me.cash - house_price(street) >= 150 then street.price else 0
    redeem: if me.cash >= 500 then deed.price else 0
    mortgage: -deed.price
    sell: -1000
    accept: table._offer_worth >= 0
    refuse: table._offer_worth < 0
    offer: >
      if not any(d.owner != none and _completes(d) and me.cash > 2 * d.price for d in streets)
      then 0 else if count(their_deeds) != 1 or not _completes(first(their_deeds)) then 0
      else if any(your_deeds) or me.cash < 2 * value(their_deeds) then 0
      else 1000 - abs(you_pay - 2 * value(their_deeds))

display:
  board: loop
  columns: 11
  symbols: {mortgaged: ✕, fortune: "?", post: ✉}
  colours: {brown: "#8a5a36", light_blue: "#8ecdf0", pink: "#d6409f", dark_blue: "#2447a8"}
  counters: {score: worth}

story:
  collect_salary: "{me} collect[s] a salary of ${salary}"
  go_to_jail: "{me} [is|are] sent to jail"
  draw: ""
  gift: "{me} draw[s] {self}, and collect[s] ${self.amount}"
  bill: "{me} draw[s] {self}, and must pay ${self.amount}"
  tax: "{me} must pay ${self.amount}"
  pay_bail: "{me} pay[s] ${bail} to leave jail"
  fortune_cards: "{me} draw[s] a Fortune card: {self}"
  post_cards: "{me} draw[s] a Post card: {self}"
  pay_rent: "{me} owe[s] {deed.owner} ${amount} rent for {deed}"
  buy: ""
  sell_to: "{buyer} buy[s] {deed} for ${price}"
  drop_out: "{me} drop[s] out"
  build: >
    {me} build[s] {if street.houses == 4 then "a hotel" else "a house"} on {street} for
    ${house_price(street)}
  sell: "{me} sell[s] a building on {street} for ${house_price(street) / 2}"
  mortgage: "{me} mortgage[s] {deed} for ${deed.price / 2}"
  redeem: "{me} redeem[s] {deed} for ${to_redeem(deed)}"
  offer: >
    {me} offer[s] {partner} {if not any(your_deeds) then "${you_pay}" else if you_pay > 0 then
    "{your_deeds} plus ${you_pay}" else "{your_deeds}"} for {if not any(their_deeds) then
    "${they_pay}" else if they_pay > 0 then "{their_deeds} plus ${they_pay}" else "{their_deeds}"}
  ruin: "{loser} [is|are] ruined"
