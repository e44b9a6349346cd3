gamekit: 1
name: Tic-tac-toe
about: Take turns to mark a square. Three in a line wins.
players: {min: 2, max: 2, names: [X, O]}

spaces:
  square: {rows: 3, columns: 3, state: {owner: player}}

turn: ask me to mark

actions:
  mark:
    about: Put your mark on an empty square.
    choose: square in squares where square.owner == none
    do: |
      square.owner = me
      if line_through(square, s in squares where s.owner == me) >= 3:
        end three_in_a_line
      if all(s.owner != none for s in squares):
        end board_full

ends:
  three_in_a_line: {winners: me, about: "Three of your marks across, down or on a slant win."}
  board_full: {winners: none, about: A full board with no line is a draw.}

invariants:
  marks_alternate: count(s in squares where s.owner != none) in [turn_number - 1, turn_number]

story:
  mark: "{me} mark[s] row {square.row}, column {square.column}"
  three_in_a_line: "{me} [has|have] three in a line"
  board_full: The board is full, with no line of three
