gamekit: 1
name: Fireworks
about: Build five fireworks together, each from 1 to 5, while you see every hand but your own.
players: {min: 2, max: 5, names: [Comet, Nova, Orion, Vega, Lyra]}
# Everyone is on the same side.
teams: 1
how_to_play:
  setup: Deal five cards each, or four if four or five play. Hold them facing away from you.
  turn: Play a card, discard one to win back a hint, or spend a hint to point out all of a friend's
    cards of one colour or number. A card that is not the next of its colour burns a fuse, and a 5
    wins back a hint. Then draw back up. When the stock runs out, everyone has one more turn.
  score: You all score one for each card in the fireworks, or nothing if the last fuse burns.

options:
  target: {default: 15, min: 1, max: 25, about: Cards that you must launch to win}

types: {colour: [red, yellow, green, white, blue]}
kinds:
  rocket:
    about: Step {number} of the {colour} firework.
    fields: {number: number}
    state: {colour_told: {start: false, quiet: true, about: Only the strategy goes by this}}
cards:
  deck:
    one: {kind: rocket, combine: [colour], number: 1, count: 3}
    two: {kind: rocket, combine: [colour], number: 2, count: 2}
    three: {kind: rocket, combine: [colour], number: 3, count: 2}
    four: {kind: rocket, combine: [colour], number: 4, count: 2}
    five: {kind: rocket, combine: [colour], number: 5}
spaces:
  launcher: {combine: [colour], name: "{colour}"}

table:
  hints: {start: 8, min: 0, max: 8}
  fuses: {start: 3, min: 0, max: 3}
  last_turns: {start: 0, min: 0, max: 6, quiet: true, about: Turns that ended with no stock}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, spread: true, seen_by: others}
  firework: {each: launcher, ordered: true, seen_by: everyone}
  discards: {seen_by: everyone}

setup: move (if player_count < 4 then 5 else 4) cards from stock to each hand

turn: |
  let deed = ask me to play, discard, hint_colour, hint_number
  if deed in [play, discard]:
    move 1 card from stock to me.hand
  if stock is empty:
    table.last_turns += 1

actions:
  play:
    choose: card in me.hand
    do: |
      if is_next(card): launch(card)
      else: misfire(card)
  discard:
    choose: card in me.hand
    when: table.hints < 8
    do: |
      move card from me.hand to discards
      table.hints += 1
  hint_colour:
    name: Hint at {colour} to {friend}
    when: table.hints > 0
    choose:
      - friend in players where friend != me
      - colour in (card.colour for card in friend.hand)
    do: |
      table.hints -= 1
      for card in friend.hand where card.colour == colour:
        reveal(card.colour)
        card.colour_told = true
  hint_number:
    name: Hint at {number} to {friend}
    when: table.hints > 0
    choose:
      - friend in players where friend != me
      - number in (card.number for card in friend.hand)
    do: |
      table.hints -= 1
      for card in friend.hand where card.number == number:
        reveal(card.number)

rules:
  launcher_of(card): first(launcher in launchers where launcher.colour == card.colour)
  is_next(card): card.number == count(launcher_of(card).firework) + 1
  launch(card): |
    move card from me.hand to launcher_of(card).firework
    if card.number == 5 and table.hints < 8:
      table.hints += 1
  misfire(card): |
    move card from me.hand to discards
    table.fuses -= 1
  launched: sum(count(launcher.firework) for launcher in launchers)

  # The strategy's convention: a colour means "play these", and a number only passes the time.
  _hint_value(player friend, cards): |
    let fresh = card in cards where not card.colour_told
    let faces = distinct(card.face for card in fresh where is_next(card))
    let promised = any(card.colour_told and card.face in faces for card in friend.hand)
    # Every card that it newly points out must fit, and no two may be alike.
    if promised or count(faces) < count(fresh):
      return -99
    return 20 * count(fresh) - 9

score: if table.fuses == 0 then 0 else launched()
ends:
  blown_up: {when: table.fuses == 0, winners: none, about: "The last fuse burns, and you all lose."}
  show_over:
    when: launched() == 25 or table.last_turns > player_count
    winners: if launched() >= target then players else []
    about: The last turn is played, or every firework is whole. You win with {target} or more.

invariants:
  fireworks_rise: >
    all(count(launcher.firework) == launcher.firework.top.number
        for launcher in launchers where launcher.firework is not empty)
metrics:
  cards_launched: launched()

strategies:
  sensible:
    about: Plays a card whose colour it is told, tells colours that can be played, or discards
    play: if card.colour_told then 100 else -200
    discard: if card.colour_told then -50 else 0
    hint_colour: _hint_value(friend, c in friend.hand where c.colour == colour)
    hint_number: if table.hints == 8 then 1 else -60

display: {board: row, counters: {score: false}, colours: {white: "#8a8f98"}}

story:
  play: ""
  launch: "{me} launch[es] {card}"
  misfire: "{me} play[s] {card}, which does not fit, and a fuse burns"
  discard: "{me} discard[s] {card}, and win[s] back a hint"
  hint_colour: "{me} give[s] {friend} a hint"
  hint_number: "{me} give[s] {friend} a hint"
  blown_up: The last fuse has burnt
  show_over: "The show is over, with {launched()} card[s] launched"
