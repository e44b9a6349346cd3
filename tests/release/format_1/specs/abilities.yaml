# Cards and spaces with more than one thing to do.
gamekit: 1
name: Abilities
turn_limit: 12
player: {points: 0}
kinds:
  ship: {fields: {power: 1}, abilities: {tap: me.points += self.power}}
cards:
  deck:
    rock:
    scout: {kind: ship, count: 2}
    ram:
      kind: ship
      power: 3
      abilities:
        scrap: me.points += 100
        tap: |
          as_usual()
          me.points += 10
spaces:
  dock: {abilities: {leave: me.points += 1000}}
  void:
zones:
  fleet: {holds: deck, seen_by: everyone}
turn: ask me to tap, scrap, leave
actions:
  tap: {choose: card in fleet, do: follow(card.tap)}
  scrap: {choose: card in fleet where card.scrap, do: 'follow(card.scrap, left_of(me))'}
  leave: {choose: here in spaces, do: follow(here.leave)}
score: me.points
