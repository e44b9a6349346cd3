gamekit: 1
name: Liar's Dice
about: Bid on the dice of both players, seeing only your own. The highest face is wild.
players: 2

options:
  sides: {default: 6, min: 2, max: 20, about: The faces of a die}
  dice: {default: 1, min: 1, max: 10, about: Dice for each player}

# `p.cup` is one player's dice, and `cup` alone is everyone's.
pieces:
  die:
    each: player
    about: Rolled once at the start, and seen only by its owner.
    count: dice
    plural: cup
    state:
      face: {min: 1, max: sides, seen_by: owner}

# The standing bid: at least this many dice show this face.
table:
  bidder: player
  quantity: {start: 0, name: quantity bid}
  face: {start: 0, name: face bid}

setup: |
  for die in cup:
    die.face = roll_die(sides)

turn: ask me to bid, call_liar

actions:
  bid:
    name: Bid {quantity} × {face}
    about: Claim that at least so many dice show a face. Raise the number, or else the face.
    choose:
      - quantity in 1 to dice * player_count
      - face in 1 to sides
    when: quantity > table.quantity or (quantity == table.quantity and face > table.face)
    do: |
      table.bidder = me
      table.quantity = quantity
      table.face = face
  call_liar:
    about: Doubt the last bid. All dice are shown, and each {sides} counts as the face that was bid.
    when: table.bidder != none
    do: |
      for die in cup:
        reveal(die.face)
      if count(die in cup where die.face in [table.face, sides]) >= table.quantity:
        end bid_met
      end bluff_called

ends:
  bid_met: {winners: table.bidder, about: "The bid was true, so the bidder wins."}
  bluff_called: {winners: me, about: "The bid was false, so the caller wins."}

invariants:
  bids_have_a_bidder: (table.bidder == none) == (table.quantity == 0)

story:
  default.starts_with: "{owner} show[s] a {value}"
  bid: "{me} bid[s] that at least {quantity} [die shows|dice show] a {face}"
  call_liar: "{me} call[s] {table.bidder} a liar"
  bid_met: "{table.bidder}'s bid holds, with every {sides} counted as wild"
  bluff_called: "{table.bidder} [was|were] bluffing: too few dice show a {table.face}"
