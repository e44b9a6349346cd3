# A game with one of everything, for the language's tests to extend.
gamekit: 1
name: Sandbox
players: {min: 3, max: 4}
options: {limit: {default: 5, min: 0, max: 9}, strict: false}
types:
  colour: [red, green, blue]
table: {pot: 0, level: {min: 0, max: limit}, leader: player}
player: {cash: 10, at: start, vote: {min: 0, max: 3, seen_by: owner}}
seat: {meter: 0}
kinds:
  shop:
    fields: {price: number, colour: colour}
    state: {owner: player}
    do: me.cash -= self.price
  coin: {fields: {worth: number}}
spaces:
  start:
  bakery: {kind: shop, price: 2, colour: red}
  dairy: {kind: shop, price: 3, colour: green}
  market:
    kind: shop
    price: 3
    colour: red
    do: |
      as_usual()
      me.cash += 100
  cell: {rows: 3, columns: 4, state: {mark: player}}
tracks:
  high_road: [start to market]
  low_road: [start, dairy, cell_1_2 to cell_1_1]
pieces:
  pawn: {each: player, count: 2, state: {at: start}}
cards:
  deck:
    penny: {kind: coin, worth: 1, count: 3}
    dime: {kind: coin, worth: 10, count: 2}
    joker: {do: table.pot += 7}
  letters:
    letter: {numbered: 4}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody, refill_from: discards}
  stack: {holds: letters, ordered: true, seen_by: everyone}
  discards: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  tray: {each: seat, seen_by: everyone}
turn: end finished
actions:
  wait:
  spend(most):
    choose: amount in 1 to most where amount <= me.cash
    do: me.cash -= amount
  never: {when: "false"}
rules:
  check(bool claim): |
    if not claim:
      end wrong
score: me.cash
ends: {finished: {winners: none}, wrong: {winners: none}}
