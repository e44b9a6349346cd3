gamekit: 1
players: 2
kinds:
  field:
    fields: {price: {start: 1, unit: $}, fee: {start: 1, unit: $}}
    state: {mined: false, trapped: {start: false, seen_by: nobody}}
  wood:
    fields:
      price: {start: 1, unit: €}  # error[wrong-type] `price`: another `unit` in the kind `field`
      fee: 2
    state:
      mined: {start: false, seen_by: nobody}  # error[wrong-type] `mined`: another `seen_by`
      trapped: false  # error[wrong-type] `trapped`: another `seen_by`
spaces:
  meadow: {kind: field}
  copse: {kind: wood}
turn: ask me to pass
