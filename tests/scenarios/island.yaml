gamekit: 1
game: island
players: 3
# The top left hexagon has sites 1, 4, 5, 8, 9 and 13, and paths 1, 2, 7, 8, 12 and 13.
setup: |
  robber.at = land_3_3
  land_1_3.crop = wood
  land_1_3.token = 5
  build(site_1, village)
  lay_road(path_2)

scenarios:
  A village gets one good and a town two:
    given: |
      site_13.owner = p1
      site_13.building = town
    steps:
      - {p0: roll, dice: [2, 3], expect: ["p0.goods[wood] == 1", "p1.goods[wood] == 2"]}

  When the supply runs short for two players, neither gets any:
    given: |
      site_13.owner = p1
      site_13.building = town
      p2.goods[wood] = 17
    steps:
      - {p0: roll, dice: [2, 3], expect: "p0.goods[wood] + p1.goods[wood] == 0"}

  A 7 halves large hands, and the robber takes a good and stops the crop:
    given: |
      site_13.owner = p1
      site_13.building = village
      p1.goods[ore] = 9
      p2.goods[ore] = 7
    steps:
      - {p0: roll, dice: [3, 4], waiting_for: p1}
      - {p1: discard ore+ore+ore+ore, p0: [choose land_1_3, choose p1, finish]}
      - {p1: roll, dice: [1, 4], expect: ["p1.goods[ore] == 4", "p0.goods[ore] == 1"]}
      - expect: p0.goods[wood] == 0

  Roads go on from your own, and villages keep apart:
    given: |
      for good in goods: me.goods[good] = 2
    steps:
      - {p0: roll, dice: [1, 1], illegal: [settle, build_road path_4]}
      - {p0: build_road path_8, illegal: settle site_5, legal: settle site_9}
      - {p0: settle site_9, expect: [p0.score == 2, "p0.goods[wood] == 0"]}

  The longest road is worth 2 until a village cuts it:
    given: |
      for path in [path_1, path_7, path_8, path_13]: lay_road(path)
      path_14.owner = p1
      for good in goods: p1.goods[good] = 1
    steps:
      - {expect: [table.longest_road == p0, p0.score == 3], p0: [roll, finish], dice: [1, 1]}
      - {p1: [roll, settle site_9], dice: [1, 1]}
      - expect: [table.longest_road == none, p0.road_length == 4]

  A market halves the price of its own good alone:
    given: |
      me.goods[grain] = 2
      me.goods[ore] = 3
    steps:
      - {p0: roll, dice: [1, 1], illegal: exchange ore wool}
      - {p0: exchange grain wool, expect: ["p0.goods[grain] == 0", "p0.goods[wool] == 1"]}

  A trade is one move, and needs a yes:
    given: |
      me.goods[ore] = 2
      p2.goods[wool] = 1
    steps:
      - {p0: [roll, offer p2 ore wool], dice: [1, 1], p2: refuse}
      - {p0: offer p2 ore+ore wool, p2: accept, illegal: offer}
      - expect: ["p0.goods[wool] == 1", "p2.goods[ore] == 2"]

  A card waits a turn, and three guards are worth 2:
    given: |
      for good in goods: me.goods[good] = 1
      move [guard, guard] from stock to me.used
    steps:
      - {p0: [roll, buy], dice: [1, 1], cards: guard, illegal: play}
      - {play: [finish, roll, finish, roll, finish], dice: [1, 1, 1, 1]}
      - {p0: [play guard, choose land_5_3], expect: [table.most_guards == p0, p0.score == 3]}

  A monument can win:
    set: {target: 3}
    given: |
      for good in goods: me.goods[good] = 1
      build(site_1, town)
    steps:
      - {p0: [roll, buy], dice: [1, 1], cards: monument, ends: island_won, winners: p0}
