gamekit: 1
players: 2
turn: ask me to pass
ends:
  stalemate: {when: turn_number == 3, winners: null}  # error[empty] `winners`: `winners: none`
  drawn: {when: turn_number == 4, winners: none}
