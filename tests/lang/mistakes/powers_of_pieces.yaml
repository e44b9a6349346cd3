gamekit: 1
kinds:
  unit:
    while_in: {hand: }  # error[misplaced] `while_in`: only cards lie in zones
pieces:
  scout: {kind: unit, each: player}
turn: ask me to pass
