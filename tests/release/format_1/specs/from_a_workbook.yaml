# Two sheets joined, one of them in a workbook.
gamekit: 1
name: From a Workbook
turn_limit: 12
player: {points: 0}
kinds:
  beast: {fields: {cost: number, power: number}}
  spell: {fields: {cost: number, power: number}}
cards:
  deck:
    - {file: sheets/beasts.csv, kind: beast, columns: {name: Beast, cost: Mana}}
    - {file: sheets/spells.xlsx, sheet: Spells, ignore: [Notes]}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  taken: {seen_by: everyone}
turn: |
  ask me to pass
  let card = stock.top
  move card from stock to taken
  me.points += card.cost + 100 * card.power + (if card is spell then 10000 else 0)
score: me.points
