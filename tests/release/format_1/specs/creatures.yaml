# Cards with state and powers, a kind of a kind, places, and hands that only the others see.
gamekit: 1
name: Creatures
turn_limit: 12
player:
  coins: 0
  mark: {min: 0, max: 2, seen_by: others}
kinds:
  spell: {fields: {cost: 1}}
  creature: {kind: spell, fields: {health: number}, state: {damage: 0}}
  charm:
    kind: spell
    while_in:
      field:
        before: {work: holder.coins += 1}
cards:
  deck:
    goblin: {kind: creature, health: 2, count: 3}
    ogre: {kind: creature, health: 3, cost: 2, count: 2}
    amulet: {kind: charm}
    mint:
      kind: spell
      while_in:
        field:
          instead: {wage: as_usual() + (if me == holder then 10 else 0)}
          after: {strike: holder.coins += self.cost}
          only_if: {work: me.coins < 20}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, spread: true, seen_by: others}
  field: {each: player, seen_by: everyone}
  grave: {each: player, seen_by: everyone}
setup: |
  move 3 cards from stock to each hand
  for p in players:
    p.mark = random(0 to 2)
turn: ask me to play, strike, work, turn_over else pass
actions:
  work: me.coins += wage()
  play:
    choose: card in me.hand
    do: |
      move card to me.field
      me.coins -= card.cost
  turn_over:
    choose: card in me.hand
    do: |
      reveal(card.cost)
      card.face_up = true
  strike:
    choose: victim in left_of(me).field where victim is creature
    do: |
      victim.damage += if victim.face == ogre then 2 else 1
      if victim.damage >= victim.health:
        move victim to owner_of(victim).grave
rules:
  wage: 2
score: me.coins + 100 * me.mark + 1000 * count(me.grave) + 10000 * count(c in me.hand where c.face_up)
