# Hexes with their corners and edges, paths, and a field with a value for each key.
gamekit: 1
name: Hexes
types:
  resource: [wood, brick, wool]
player:
  goods: {for_each: resource, start: {wood: 2}, min: 0, name: "{resource}"}
  trust: {for_each: player}
  built: {type: sites, longest: 6}
spaces:
  land: {hexes: 2, fields: {yields: resources, bonus: {for_each: resource}}}
  land_2_2: {yields: [wool, wool], bonus: [1, 2, 3]}
  land_1_2: {yields: [brick]}
  site: {corners_of: land, state: {owner: player}}
  road: {edges_of: land, state: {owner: player}}
turn: |
  let site = choose s in sites where s.owner == none
  site.owner = me
  me.built += [site]
  for land in touching(site) where land is land:
    for r in land.yields:
      me.goods[r] += 1 + land.bonus[r]
  for near in border(me.built):
    if near.owner == none:
      continue
    me.trust[near.owner] += 1
  repeat 2:
    let road = choose r in touching(site) where r is road and r.owner == none
    if road != none:
      road.owner = me
  choose s in joined(site, own_roads())
  choose s in connected(first(me.built), (s in sites where s.owner == none), 2)
  choose s in connected(site, s in sites where s.owner == me)
rules:
  own_roads: r in roads where r.owner == me
score: sum(me.goods) + 100 * sum(me.trust) + 10000 * longest_path_length(own_roads())
  + 1000000 * longest_path_length(roads, me.built)
ends:
  built_up: {when: round_number > 4}
