gamekit: 1
name: Island
about: Settle an island of hexagons. Gather goods, trade, and build your way to {target} points.
players: {min: 3, max: 4, default: 4, names: [Red, Blue, Orange, White]}
how_to_play:
  setup: The land and its numbers are laid out at random. In turn, and then in the reverse order,
    everyone places a village and a road beside it. The second village brings a good from each
    hexagon that it touches. Goods are kept face up.
  turn: Roll two dice. Each hexagon with that number gives a good to every village on its corners,
    and two to every town. Then build, trade and play one card, in any order.
  the_robber: On a 7, whoever has more than seven goods gives up half. Then move the robber, and
    take a good at random from someone who has built beside it. Its hexagon gives nothing.
  score: A village is worth 1, a town 2 and a monument 1. The longest road, of five or more, is
    worth 2, and so are the most guards, of three or more. A rival's village cuts a road.

options:
  target: {default: 10, min: 3, max: 15, about: Points that win}
  offers: {default: 2, min: 0, max: 20, about: Trades that a player may offer in one turn}
  rounds: {default: 60, min: 1, max: 400, about: "After this many, the most points win"}

types:
  good: [wood, brick, wool, grain, ore]
  building: [village, town]

kinds:
  harbour: {about: Build at either end to exchange any three like goods for one.}
  market: {fields: {takes: good}, about: "Build at either end to exchange two {takes} for one."}

spaces:
  land: {hexes: 3, state: {crop: good, token: {min: 0, max: 12}}}
  site: {corners_of: land, state: {owner: player, building: building}}
  path: {edges_of: land, state: {owner: player}}
  path_11: {kind: harbour}
  path_2: {kind: market, takes: grain}
  path_6: {kind: harbour}
  path_23: {kind: market, takes: ore}
  path_49: {kind: harbour}
  path_72: {kind: market, takes: wool}
  path_69: {kind: market, takes: brick}
  path_63: {kind: harbour}
  path_34: {kind: market, takes: wood}

pieces:
  robber: {state: {at: land}, about: Nothing grows where it stands.}

table:
  longest_road: player
  most_guards: player
  offers_made: {start: 0, quiet: true}
  has_played: {start: false, quiet: true}

player:
  goods: {for_each: good, min: 0, max: 19, name: "{good}"}
  road_length: {min: 0, max: 15, quiet: true}

cards:
  deck:
    guard: {count: 14, do: rob(), about: "Move the robber, and take a good."}
    monument: {count: 5, about: Worth a point. It stays in your hand.}
    roadworks:
      count: 2
      about: Build two roads for nothing.
      do: |
        repeat 2: ask me to build_road(true)
    harvest:
      count: 2
      about: Take any two goods from the supply.
      do: |
        repeat 2: gain(choose g in goods where supply(g) > 0 saying "Take which good?")
    levy:
      count: 2
      about: Name a good. Everyone gives you all that they have of it.
      do: |
        let good = choose g in goods saying "Levy which good?"
        for rival in opponents: hand_over(rival, me, g in held(rival) where g == good)

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  bought: {each: player, seen_by: owner, about: A card waits here until your next turn.}
  hand: {each: player, seen_by: owner}
  used: {each: player, seen_by: everyone}

setup: |
  let crops = goods + goods + goods + [wood, wool, grain]
  let tokens = n in (2 to 12) + (3 to 11) where n != 7
  robber.at = random(lands)
  for land in lands where land != robber.at:
    land.crop = random(crops)
    land.token = random(tokens)
    crops -= [land.crop]
    tokens -= [land.token]
  for player in players + reversed(players):
    ask player to found saying "Found a village, and a road beside it"

turn: |
  table.offers_made = 0
  table.has_played = false
  if (ask me to roll, play) == play:
    ask me to roll
  repeat:
    let done = ask me to build_road(false), settle, expand, buy, play, exchange, offer, finish
  until done == finish
  move all from me.bought to me.hand

actions:
  found:
    name: Found a village at {site}, with a road on {path}
    choose: [site in sites where has_room(site), path in touching(site) where path is path]
    do: |
      if built(village) == 1:
        for land in touching(site) where land is land: gain(land.crop)
      build(site, village)
      lay_road(path)
  roll:
    name: Roll the dice
    do: |
      let total = roll_die(6) + roll_die(6)
      if total == 7:
        ask (p in players where sum(p.goods) > 7) to discard
        rob()
      else:
        for good in goods: produce(good, total)
  discard:
    choose: sum(me.goods) / 2 lost in held(me)
    do: pay(lost)
  build_road(bool free):
    name: Build a road on
    about: It costs a wood and a brick, and must go on from a road or a building of yours.
    when: (free or can_pay([wood, brick])) and count(p.owner == me for p in paths) < 15
    choose: path in paths where path.owner == none and any(leads_on(s) for s in touching(path))
    do: |
      if not free: pay([wood, brick])
      lay_road(path)
  settle:
    name: Build a village at
    about: It costs a wood, a brick, a wool and a grain. It must be on a road of yours, and not next
      to another building. You have five.
    when: can_pay([wood, brick, wool, grain]) and built(village) < 5
    choose: site in sites where has_room(site) and has_my_road(site)
    do: |
      pay([wood, brick, wool, grain])
      build(site, village)
      measure_roads(opponents)
  expand:
    name: Make a town at
    about: It costs two grain and three ore, and takes the place of a village. You have four.
    when: can_pay([grain, grain, ore, ore, ore]) and built(town) < 4
    choose: site in sites where site.owner == me and site.building == village
    do: |
      pay([grain, grain, ore, ore, ore])
      build(site, town)
  buy:
    name: Buy a card
    about: It costs a wool, a grain and an ore.
    when: can_pay([wool, grain, ore]) and stock is not empty
    do: |
      pay([wool, grain, ore])
      move 1 card from stock to me.bought
  play:
    choose: card in me.hand where card != monument and not table.has_played
    do: |
      table.has_played = true
      move card from me.hand to me.used
      if guards(me) >= 3 and all(guards(me) > guards(p) for p in opponents): table.most_guards = me
      follow(card)
  exchange:
    name: Exchange {given} for {wanted}
    about: Give the supply four like goods for one, or fewer at a harbour.
    choose:
      - given in goods where me.goods[given] >= 2 and me.goods[given] >= rate(given)
      - wanted in goods where wanted != given and supply(wanted) > 0
    do: |
      me.goods[given] -= rate(given)
      gain(wanted)
  offer:
    name: Offer {partner} {given} for {wanted}
    about: Propose a trade of up to three goods each way, which they accept or refuse.
    when: table.offers_made < offers
    choose:
      - partner in opponents
      - 1 to 3 given in held(me)
      - 1 to 3 wanted in held(partner) where wanted not in given
    do: |
      table.offers_made += 1
      if (ask partner to accept, refuse saying "Give {me} {wanted} for {given}?") == accept:
        hand_over(me, partner, given)
        hand_over(partner, me, wanted)
  accept:
  refuse: {default: true}
  finish: {name: End your turn, default: true}

rules:
  held(player): |
    let found = []
    for good in goods: found += good for n in 1 to player.goods[good]
    return found
  supply(good): 19 - sum(p.goods[good] for p in players)
  can_pay(goods cost): all(me.goods[g] >= count(c == g for c in cost) for g in cost)
  pay(goods cost): |
    for good in cost: me.goods[good] -= 1
  gain(good): |
    if good != none: me.goods[good] += 1
  hand_over(player giver, player taker, goods things): |
    for good in things:
      giver.goods[good] -= 1
      taker.goods[good] += 1
  # If there is too little to go round, nobody gets any, unless only one player is owed.
  produce(good, total): |
    let owed = []
    for land in lands where land.token == total and land.crop == good and land != robber.at:
      for site in touching(land): owed += site.owner for n in 1 to position(site.building)
    if count(owed) <= supply(good) or count(distinct(owed)) == 1:
      for player in distinct(owed):
        collect(player, good, min(count(p == player for p in owed), supply(good)))
  collect(player, good, amount): player.goods[good] += amount
  rob: |
    robber.at = choose land in lands where land != robber.at saying "Move the robber"
    let near = s.owner for s in touching(robber.at) where s is site
    let victim = choose p in opponents where p in near and sum(p.goods) > 0 saying "Rob whom?"
    if victim != none: steal(victim, random(held(victim)))
  steal(player victim, good): |
    victim.goods[good] -= 1
    gain(good)
  rate(good): |
    if any(p.takes == good and is_mine(p) for p in markets): return 2
    return if any(is_mine(p) for p in harbours) then 3 else 4
  is_mine(path): any(s.owner == me for s in touching(path))
  has_room(site): site.owner == none and all(s.owner == none for s in neighbours(site))
  has_my_road(site): any(p is path and p.owner == me for p in touching(site))
  leads_on(site): site is site and (site.owner == me or (site.owner == none and has_my_road(site)))
  built(building): count(s.owner == me and s.building == building for s in sites)
  build(site, building): |
    site.owner = me
    site.building = building
  lay_road(path): |
    path.owner = me
    measure_roads([me])
  measure_roads(players builders): |
    for p in builders:
      p.road_length = longest_path_length((r in paths where r.owner == p),
                                   (s in sites where s.owner in [none, p]))
    let longest = leaders(p in players where p.road_length >= 5 by p.road_length)
    if table.longest_road not in longest:
      table.longest_road = if count(longest) == 1 then first(longest) else none
  guards(player): count(c == guard for c in player.used)
  awards: count(p == me for p in [table.longest_road, table.most_guards])
  points: built(village) + 2 * built(town) + 2 * awards()
  odds(space): if space is land and space.token > 0 then 6 - abs(7 - space.token) else 0

score: points() + count(c == monument for c in me.hand + me.bought)

ends:
  island_won: {when: me.score >= target, winners: me, about: "Reach {target} in your own turn."}
  time_up: {when: round_number > rounds, about: "After {rounds} rounds, the most points win."}

invariants:
  goods_come_from_the_supply: all(supply(g) >= 0 for g in goods)
  buildings_keep_apart: |
    all(all(n.owner == none for n in neighbours(s)) for s in sites where s.owner != none)

metrics:
  points: points()
  road: me.road_length

strategies:
  sensible:
    about: Builds where most grows, lays roads when it has nowhere to build, and makes no offers
    found: sum(odds(l) for l in touching(site))
    settle: 50 + sum(odds(l) for l in touching(site))
    expand: 60 + sum(odds(l) for l in touching(site))
    build_road: |
      if any(has_room(s) and has_my_road(s) for s in sites) then -1
      else 5 + count(s is site and has_room(s) for s in touching(path))
    buy: 3
    play: 2
    exchange: if me.goods[wanted] == 0 then 1 else -1
    offer: -1
    accept: -1
    choose space: |
      odds(space) * sum((if s.owner == me then -3 else 1) * position(s.building)
                        for s in touching(space))

display:
  counters: {points: points, road: road length}
  symbols: {harbour: "3:1", market: "2:1", village: ⌂, town: ♜, robber: ☠}
  colours: {wood: "#4f8a4b", brick: "#c8714a", wool: "#a9cf6b", grain: "#e8c552", ore: "#9a9ca8"}

story:
  found: "{me} found[s] a village, with a road"
  collect: "{player} collect[s] {amount} {good}"
  discard: "{me} give[s] up {lost}"
  steal: "{me} take[s] 1 {good} from {victim}"
  build_road: "{me} build[s] a road"
  settle: "{me} build[s] a village"
  expand: "{me} make[s] a village into a town"
  buy: "{me} buy[s] a card"
  exchange: "{me} exchange[s] {rate(given)} {given} for 1 {wanted}"
  hand_over: "{giver} give[s] {taker} {things}"
  island_won: "{me} [has|have] reached {target} points"
