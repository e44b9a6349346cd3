gamekit: 1
game: deck_builder
setup: |
  move [penny, penny, penny] from p0.deck to p0.hand
  move [penny, penny, cottage, cottage, cottage] from p1.deck to p1.hand

scenarios:
  Money buys one card, and then five are drawn:
    - p0: pass
    - expect: table.coins == 3
    - legal: [buy shilling, buy hamlet]
    - illegal: buy forge
    - p0: buy shilling
    - expect: [shilling in p0.discards, count(p0.hand) == 5, active_player == p1]

  One task can allow more:
    given: move [hamlet, forge, forge, forge] from market to p0.hand
    steps:
      - p0: [play hamlet, play forge, play forge]
      - illegal: play forge
      - expect: p0.deck is empty

  An attack asks its victims:
    given: move tax_collector from market to p0.hand
    steps:
      - p0: play tax_collector
      - p1: [choose cottage, choose cottage]
      - expect: ["p1.hand == [penny, penny, cottage]", table.coins == 5]

  A watchdog in the hand is shown, and spares its holder:
    players: 3
    given: |
      move marsh_hag from market to p0.hand
      move watchdog from market to p1.hand
    steps:
      - p0: play marsh_hag
      - expect: [swamp not in p1.discards, swamp in p2.discards]

  A task played twice:
    given: move [echo, fair] from market to p0.hand
    steps:
      - p0: [play echo, choose fair]
      - expect: [table.buys == 3, table.tasks == 2]

  The market closes after the turn in which the last manor goes:
    given: |
      move [manor, manor, manor, manor, manor, manor, manor] from market to ashes
      move [crown, crown] from market to p0.hand
    steps:
      - {p0: [pass, buy manor], ends: market_closes, winners: p0}
      - expect: [p0.score == 9, p1.score == 3]
