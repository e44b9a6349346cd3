gamekit: 1
game: ../specs/relay.yaml
players: 16
scenarios:
  Every player has a key:
    about: Each pass earns ten times the seat, and two.
    random: 3
    steps:
      - {p0: pass, p1: pass, p2: pass, p3: pass, p4: pass, p5: pass, p6: pass, p7: pass, p8: pass,
        p9: pass, p10: pass, p11: pass, p12: pass, p13: pass, p14: pass, p15: pass}
      - expect: [p0.points == 12, p15.points == 162, table.drawn == 3]
