# A spreadsheet as its designer headed it.
gamekit: 1
name: Mapped Columns
turn_limit: 8
types:
  resource: [wood, brick]
player: {points: 0}
kinds:
  beast: {fields: {cost: number, power: number, drops: resources}}
cards:
  deck:
    file: sheets/beasts.csv
    kind: beast
    columns: {name: Beast, cost: Mana}
    ignore: [Art File]
zones:
  stock: {holds: deck, seen_by: everyone}
  taken: {seen_by: everyone}
turn: |
  let card = choose c in stock
  move card from stock to taken
  me.points += card.cost + 100 * card.power + 10000 * sum(position(r) for r in card.drops)
score: me.points
