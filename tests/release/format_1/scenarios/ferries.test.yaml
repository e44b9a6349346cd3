gamekit: 1
game: ../specs/ferries.yaml
players: 3
scenarios:
  Whoever resigns hands back their crates once the turn is over:
    - p0: travel port
    - expect: [count(p0.hold) == 1, count(port.quay) == 1]
    - resign: p0
    - expect: p0.in_game
    - p1: sleep
    - expect: [not p0.in_game, count(port.quay) == 2, p1.in_game, p1 not in players]
    - {waiting_for: p2, illegal: sleep, only_legal: [travel port, travel mill]}
    - resign: p2
    - {ends: resigned, winners: p1}
