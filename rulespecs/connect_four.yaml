gamekit: 1
name: Connect Four
about: Drop a disc into a column. Four in a line wins.
players: {min: 2, max: 2, names: [Red, Yellow]}

options:
  rows: {default: 6, min: 1, max: 30, about: The height of the board}
  columns: {default: 7, min: 1, max: 30, about: The width of the board}

# Row 1 is at the bottom.
spaces:
  slot: {rows: rows, columns: columns, state: {owner: player}}

turn: ask me to drop

actions:
  drop:
    name: Drop a disc in column
    about: It falls to the lowest empty slot.
    choose: column in 1 to columns where space_at(rows, column).owner == none
    do: |
      let slot = first(s in column_spaces(column) where s.owner == none)
      slot.owner = me
      if line_through(slot, s in slots where s.owner == me) >= 4:
        end four_in_a_line
      if all(s.owner != none for s in row_spaces(rows)):
        end board_full

ends:
  four_in_a_line: {winners: me, about: "Four of your discs across, up or on a slant win."}
  board_full: {winners: none, about: A full board with no line is a draw.}

invariants:
  discs_rest_on_discs: |
    all(s.owner == none or space_at(s.row - 1, s.column).owner != none
        for s in slots where s.row > 1)
  one_disc_a_turn: count(s in slots where s.owner != none) in [turn_number - 1, turn_number]

display: {flip: true}

story:
  four_in_a_line: "{me} [has|have] four in a line"
  board_full: The board is full, with no line of four
