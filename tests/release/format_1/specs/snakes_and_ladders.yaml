gamekit: 1
name: Snakes and Ladders
players: {min: 2, max: 4}

kinds:
  ladder:
    fields: {top: space}
    do: |
      say "{me} climbs a ladder"
      me.at = self.top
  snake:
    fields: {tail: space}
    do: |
      say "{me} slides down a snake"
      me.at = self.tail

spaces:
  square: {numbered: 36}
  square_3: {kind: ladder, top: square_16}
  square_8: {kind: ladder, top: square_20}
  square_21: {kind: ladder, top: square_32}
  square_17: {kind: snake, tail: square_4}
  square_27: {kind: snake, tail: square_11}
  square_35: {kind: snake, tail: square_22}

player:
  at: square_1

turn: ask me to roll

actions:
  roll: |
    let steps = roll_die(6)
    if steps <= distance(me.at, square_36):
      me.at = ahead(me.at, steps)
      follow(me.at)

ends:
  finished: {when: me.at == square_36, winners: me}

display:
  columns: 6
  flip: true
  symbols: {ladder: ↑, snake: ↓}
  colours: {ladder: green, snake: red}
