# Each sort of luck, for a scenario to force.
gamekit: 1
name: Luck
players: {min: 2, max: 3}
options: {wage: 1, fee: 0}
turn_limit: 4
player: {points: 0}
cards:
  deck: {coin: {numbered: 3}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  pile: {ordered: true, seen_by: everyone}
setup: toss()
turn: ask me to try, pass
actions:
  try: toss()
rules:
  toss: |
    move 1 card from stock to pile
    me.points += wage * roll_die(6) + 100 * random(1 to 3) - fee
score: me.points
