gamekit: 1
name: Five Dice
about: Roll five dice up to three times, then fill one of thirteen boxes. The highest total wins.
players: {min: 1, max: 6, default: 2}

how_to_play:
  turn: Roll all five dice. Twice more, you may keep some and roll the rest. Then fill a box that is
    still open, even if the dice score nothing there.

types:
  box: [ones, twos, threes, fours, fives, sixes, three_alike, four_alike, full_house, run_of_four,
    run_of_five, five_alike, anything]

table:
  dice: {type: numbers, longest: 5, min: 1, max: 6}
  rolls_left: {min: 0, max: 3, quiet: true}
player:
  sheet: {for_each: box, min: 0, name: "{box}"}
  filled: {for_each: box, start: false, quiet: true}

turn: |
  table.rolls_left = 3
  roll_beside([])
  repeat:
    let step = ask me to keep, fill
  until step == fill

actions:
  keep:
    name: Roll again, keeping {dice}
    about: Keep up to four dice, and roll the others. A die that you kept before may be rolled now.
    choose: 0 to 4 dice in table.dice
    when: table.rolls_left > 0
    do: roll_beside(dice)
  fill:
    about: Ones to Sixes score the dice of that number, with 35 more if they come to 63. Three
      or four alike, and Anything, score all the dice. A full house scores 25, a run of four 30, a
      run of five 40, and five alike 50.
    choose: box in boxes where not me.filled[box]
    do: |
      me.sheet[box] = worth(box, table.dice)
      me.filled[box] = true

rules:
  roll_beside(numbers kept): |
    table.dice = sorted(kept + (roll_die(6) for n in 1 to 5 - count(kept)))
    table.rolls_left -= 1
  alike(numbers dice): max(count(d == face for d in dice) for face in 1 to 6)
  has_run(numbers dice, size): any(all(n in dice for n in low to low + size - 1) for low in 1 to 3)
  worth(box, numbers dice): |
    if box <= sixes: return sum(d in dice where d == position(box))
    if box == three_alike and alike(dice) >= 3: return sum(dice)
    if box == four_alike and alike(dice) >= 4: return sum(dice)
    if box == full_house and alike(dice) == 3 and count(distinct(dice)) == 2: return 25
    if box == run_of_four and has_run(dice, 4): return 30
    if box == run_of_five and has_run(dice, 5): return 40
    if box == five_alike and alike(dice) == 5: return 50
    return if box == anything then sum(dice) else 0
  bonus: if sum(me.sheet[b] for b in boxes where b <= sixes) >= 63 then 35 else 0
  _usual(box): nth([2, 5, 8, 10, 13, 16, 16, 9, 13, 19, 16, 6, 22], position(box))

score: sum(me.sheet) + bonus()
ends:
  sheets_full: {when: round_number > 13, about: Everyone has filled thirteen boxes.}

invariants:
  five_dice: count(table.dice) == 5
  open_boxes_are_blank: all(all(p.filled[b] or p.sheet[b] == 0 for b in boxes) for p in players)

metrics:
  total: me.score
  earns_bonus: bonus() > 0

strategies:
  sensible:
    about: Keeps dice that are alike or in a row, and fills the box that most beats its usual score.
    keep: >
      if count(distinct(dice)) == 1 then 6 + count(dice) + first(dice) / 4
      else if has_run(dice, 4) and not me.filled[run_of_five] then 12 else 0
    fill: worth(box, table.dice) - _usual(box)

display:
  counters: {score: total}

story:
  roll_beside: ""
  keep: '{me} {if any(dice) then "keep[s] {dice}" else "keep[s] nothing"}'
  fill: "{me} score[s] {worth(box, table.dice)} in {box}"
