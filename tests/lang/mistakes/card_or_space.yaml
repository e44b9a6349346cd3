gamekit: 1
spaces:
  room: {numbered: 2}
cards:
  deck:
    room_2: {name: The Attic}  # error[duplicate-name] `room_2`: the name of a space
turn: end turn
