gamekit: 1
name: Klondike
about: The best-known patience. Build each suit up from its ace.
players: 1
turn_limit: 500
how_to_play:
  setup: Deal seven columns of one to seven cards, with the top card of each face up.
  turn: Turn cards from the stock, or move a card. A foundation goes up in suit from the ace. A
    column goes down in alternating colours, and only a king starts an empty one. A card in a column
    takes along all that lie on it. When the stock is empty, turn the waste over to make it again.

options:
  draw: {default: 1, min: 1, max: 3, about: Cards turned from the stock at a time}
  passes: {default: 3, min: 1, max: 10, about: Times that you may go through the stock}

cards: {deck: standard_52}
spaces:
  foundation: {combine: [suit], name: "{suit}"}
  column: {numbered: 7}
table: {pass_number: 1}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  waste: {ordered: true, seen_by: everyone}
  built: {each: foundation, ordered: true, seen_by: everyone, name: pile}
  pile: {each: column, spread: true, seen_by: nobody, shows: top}

setup: |
  for column in columns:
    move column.number cards from stock to column.pile

turn: ask me to build, shift, (turn_cards else turn_waste_over else give_up)

actions:
  build:
    name: Build {card} on its foundation
    choose: card in [waste.top] + (column.pile.top for column in columns)
    when: height(card) == count(home_of(card).built) + 1
    do: move card to home_of(card).built
  shift:
    name: Move {card} to {column}
    choose:
      - card in movable()
      - column in columns
    when: fits(card, column.pile.top)
    do: move run_from(card) to column.pile
  turn_cards: {when: stock is not empty, do: move draw cards from stock to waste}
  turn_waste_over:
    when: waste is not empty and table.pass_number < passes
    do: |
      # One at a time, which turns their order round.
      move count(waste) cards from waste to stock
      table.pass_number += 1
  give_up: end stuck

rules:
  height(card): if card.rank == ace then 1 else card.value
  is_red(card): card.suit in [diamonds, hearts]
  home_of(card): first(foundation in foundations where foundation.suit == card.suit)
  face_up(column): card in column.pile where card.face_up
  movable: |
    let cards = [waste.top] + (foundation.built.top for foundation in foundations)
    for column in columns:
      cards += face_up(column)
    return cards
  fits(card, card below): |
    if below == none:
      return card.rank == king
    return is_red(card) != is_red(below) and height(card) == height(below) - 1
  # The card, and any that lie on it.
  run_from(card): |
    for column in columns where card in face_up(column):
      return other in face_up(column) where height(other) <= height(card)
    return [card]
  covered(column): count(column.pile) - count(face_up(column))
  _goes_down(cards): all(fits(nth(cards, n), nth(cards, n - 1)) for n in 2 to count(cards))
  _uncovers(card): any(c in columns where card == first(face_up(c)) and covered(c) > 0)

score: sum(count(foundation.built) for foundation in foundations)
ends:
  all_built: {when: me.score == 52, about: You win when all 52 cards are on the foundations.}
  stuck: {winners: none, about: After your last time through the stock you may give up.}

invariants:
  columns_go_down: all(_goes_down(face_up(column)) for column in columns)
metrics:
  cards_still_covered: sum(covered(column) for column in columns)

strategies:
  sensible:
    about: Builds, uncovers cards and plays from the waste, and never moves for nothing
    build: 3
    shift: if _uncovers(card) then 4 else if card == waste.top then 2 else -1

display:
  paths: {foundation: [[1, 4, 1, 7]], column: [[2, 1, 2, 7]]}
  colours: {hearts: "#c8372d", diamonds: "#c8372d"}
  texts:
    standard_52: Goes on the next higher card of the other colour.
    king: Starts an empty column.
    ace: Starts a foundation.

story:
  setup: The columns are dealt
  build: "{me} build[s] {card} on its foundation"
  shift: "{me} move[s] {run_from(card)} to {column}"
  turn_waste_over: "{me} turn[s] the waste over to make the stock again"
  give_up: ""
  all_built: Every card is on its foundation
  stuck: "{me} give[s] up, with {me.score} card[s] built"
