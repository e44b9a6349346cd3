# Keyed values and lists wherever they can stand.
gamekit: 1
name: Market
players: {min: 2, max: 3}
turn_limit: 12
types:
  resource: [wood, brick]
table:
  queue: players
  wanted: {type: resources, longest: 2}
player:
  goods: {for_each: resource, start: {wood: 2}, min: 0, name: "{resource}"}
  debt: {for_each: player, unit: $}
  hoard: {for_each: resource, min: 0, max: 3, seen_by: owner}
kinds:
  site:
    fields: {cost: {for_each: resource}, gives: resources}
    state: {visits: {for_each: player}}
    about: Pay {cost} for {gives}.
spaces:
  mill: {kind: site, cost: {wood: 2}, gives: [wood, brick]}
  kiln: {kind: site, cost: {wood: 1, brick: 1}, gives: brick}
pieces:
  cart: {each: player, state: {load: {for_each: resource}}}
turn: ask me to visit, hide, boast
actions:
  visit:
    choose: site in sites
    do: |
      site.visits[me] += 1
      me.debt[left_of(me)] += sum(site.cost)
      table.wanted = site.gives
      table.queue = [me] + (table.queue - [me])
      for r in site.gives:
        me.goods[r] += 1
        first(me.carts).load[r] += 1
  hide:
    choose: r in resources
    seen_by: owner
    do: me.hoard[r] = min(3, me.hoard[r] + 1)
  boast: reveal(me.hoard)
score: sum(me.goods)
