gamekit: 1
name: Duel
about: Summon creatures and cast spells until your rival has no life left.
players: {min: 2, max: 2, names: [Ember, Fern]}
how_to_play:
  setup: Each has a deck of 30 cards and draws four.
  turn: Get as much mana as the number of the round, up to {most_mana}, and draw a card. Then cast
    cards and attack in any order. A creature attacks once a turn, but not on the turn that it
    arrives. Your rival may block it, and then the two hurt each other by their power. Damage stays,
    and a creature dies when it has as much as its health.
  answers: Mana that you do not spend stays until your next turn. With it you can cast an answer to
    your rival's card, before that takes effect.

options:
  first_life: {default: 20, min: 1, max: 99, about: Life that each starts with}
  most_mana: {default: 7, min: 1, max: 20, about: The most mana that a turn brings}

player:
  life: first_life
  mana: {start: 0, min: 0}

kinds:
  spell: {fields: {cost: number}, state: {cancelled: false}}
  answer: {kind: spell}
  charm: {kind: spell, do: move self to me.field}
  creature:
    kind: spell
    about: A creature with {power} power and {health} health.
    fields: {power: number, health: number}
    state: {damage: 0, rested: false}
    do: |
      move self to me.field
      self.rested = true

# Under `while_in`, a card changes the actions and rules below for as long as it lies in a field.
# There, `self` is the card, `holder` is whoever has it, and `me` is whoever is acting.
cards:
  common:
    squire: {kind: creature, cost: 1, power: 1, health: 2, count: 2}
    pikeman: {kind: creature, cost: 2, power: 2, health: 3, count: 2}
    knight: {kind: creature, cost: 3, power: 3, health: 4, count: 2}
    ogre: {kind: creature, cost: 5, power: 5, health: 5, count: 2}
    scholar: {kind: creature, cost: 2, power: 1, health: 1, count: 2,
      about: "When it dies, draw a card.",
      while_in: {field: {before: {destroy: "if creature == self: draw(holder)"}}}}
    sentry: {kind: creature, cost: 2, power: 3, health: 5,
      about: It cannot attack.,
      while_in: {field: {only_if: {attack: attacker != self}}}}
    insight: {kind: spell, cost: 2, about: Draw two cards., do: "repeat 2: draw(me)"}
    banish: {kind: spell, cost: 5,
      about: Destroy an enemy creature.,
      do: "for creature in one_enemy(): destroy(creature)"}
    shatter:
      kind: spell
      cost: 1
      about: Destroy an enemy charm.
      do: |
        let target = choose card in rival().field where card is charm
        move target to rival().grave
    refusal: {kind: answer, cost: 2, count: 2,
      about: Cancel the card that your rival is casting.,
      do: in_question().cancelled = true}
    toll_gate: {kind: charm, cost: 3,
      about: Your rival's cards cost 1 more.,
      while_in: {field: {instead: {price: as_usual() + one_if(me != holder)}}}}
    war_drum:
      kind: charm
      cost: 4
      about: Your creatures have +1 power. When one dies, draw a card.
      while_in:
        field:
          instead: {power: as_usual() + one_if(owner_of(creature) == holder)}
          before: {destroy: "if owner_of(creature) == holder: draw(holder)"}
  fire:
    imp: {kind: creature, cost: 1, power: 2, health: 1, count: 2}
    dragon: {kind: creature, cost: 7, power: 7, health: 6}
    raider: {kind: creature, cost: 3, power: 3, health: 2, count: 2,
      about: It can attack at once.,
      do: move self to me.field}
    firedrake: {kind: creature, cost: 4, power: 3, health: 3,
      about: "When it attacks, your rival loses 1 life.",
      while_in: {field: {before: {attack: "if attacker == self: strike(rival(), 1)"}}}}
    spark: {kind: spell, cost: 1, count: 2,
      about: 2 damage to an enemy creature.,
      do: "for creature in one_enemy(): hurt(creature, 2)"}
    fireball: {kind: spell, cost: 4, count: 2,
      about: Your rival loses 4 life.,
      do: "strike(rival(), 4)"}
    wildfire: {kind: spell, cost: 4,
      about: 2 damage to every creature.,
      do: "for creature in army(me) + army(rival()): hurt(creature, 2)"}
    backlash: {kind: answer, cost: 1,
      about: Your rival loses as much life as their card costs.,
      do: "strike(rival(), in_question().cost)"}
  forest:
    wolf: {kind: creature, cost: 2, power: 3, health: 2, count: 2}
    bear: {kind: creature, cost: 4, power: 4, health: 5, count: 2}
    druid: {kind: creature, cost: 2, power: 1, health: 2, count: 2,
      about: Your creatures cost 1 less.,
      while_in: {field: {instead: {price: as_usual() - one_if(me == holder and card is creature)}}}}
    tortoise:
      kind: creature
      cost: 3
      power: 1
      health: 4
      about: It takes 1 less damage each time.
      while_in:
        field:
          instead:
            hurt: |
              if creature == self: as_usual(creature, amount - 1)
              else: as_usual()
    old_oak: {kind: creature, cost: 6, power: 4, health: 8,
      about: "At the start of your turn, gain 1 life.",
      while_in: {field: {after: {wake: "if me == holder: heal(1)"}}}}
    spring_water: {kind: spell, cost: 2, count: 2, about: Gain 4 life., do: heal(4)}
    lure: {kind: spell, cost: 6,
      about: Take over an enemy creature.,
      do: move one_enemy() to me.field}
    bark_skin:
      kind: charm
      cost: 2
      about: The next time that you would lose life, destroy this instead.
      while_in:
        field:
          instead:
            strike: |
              if player == holder: move self to holder.grave
              else: as_usual()

zones:
  deck:
    each: player
    holds: [{common: 1, fire: 1}, {common: 1, forest: 1}]
    shuffled: true
    seen_by: nobody
  hand: {each: player, seen_by: owner}
  stack: {ordered: true, seen_by: everyone, name: cards being cast}
  field: {each: player, seen_by: everyone}
  grave: {each: player, seen_by: everyone}

setup: |
  for player in players:
    move 4 cards from player.deck to player.hand

turn: |
  wake()
  repeat:
    let deed = ask me to cast, attack, pass
  until deed == pass

actions:
  cast:
    choose: card in me.hand where card is not answer and price(card) <= me.mana
    do: play(card)
  respond:
    name: Answer with {card}
    choose: card in me.hand where card is answer and price(card) <= me.mana
    do: play(card)
  attack:
    name: Attack with {attacker}
    choose: attacker in army(me) where not attacker.rested
    do: |
      attacker.rested = true
      let blocker = rival() may choose creature in army(rival()) saying "Block {attacker}?"
      if blocker == none: strike(rival(), power(attacker))
      else: fight(attacker, blocker)

rules:
  rival: left_of(me)
  one_if(bool claim): if claim then 1 else 0
  army(player): card in player.field where card is creature
  # A collection, so that nothing happens if there is none.
  one_enemy: choose 1 creature in army(rival()) saying "Which creature?"
  # The card that is being answered, which lies just under the answer.
  in_question: nth(reversed(stack), 2)
  # As printed, until a card in a field changes them.
  price(card): card.cost
  power(creature): creature.power

  wake: |
    me.mana = min(round_number, most_mana)
    for creature in army(me):
      creature.rested = false
    draw(me)
  draw(player): |
    if player.deck is empty: strike(player, 3)
    move 1 card from player.deck to player.hand
  play(card): |
    me.mana -= max(0, price(card))
    move card from me.hand to stack
    if rival().mana > 0 and rival().hand is not empty:
      ask rival() to respond, pass saying "Answer {card}?"
    if not card.cancelled:
      follow(card)
    # A creature or a charm has gone to the field by now, unless it was cancelled.
    if card in stack:
      _bury(card)
  _bury(card): move card to me.grave

  fight(creature attacker, creature blocker): |
    # Both strike at once, so the blocker hits back even if it dies.
    let reply = power(blocker)
    hurt(blocker, power(attacker))
    hurt(attacker, reply)
  hurt(creature, amount): |
    creature.damage += max(0, amount)
    if creature.damage >= creature.health: destroy(creature)
  destroy(creature): move creature to owner_of(creature).grave
  strike(player, amount): player.life -= amount
  heal(amount): me.life += amount

  # For the strategy.
  _health_left(creature): creature.health - creature.damage
  _beats(creature, creature foe): >
    _health_left(creature) > power(foe) and power(creature) >= _health_left(foe)

score: me.life
ends:
  defeat:
    when: any(player.life <= 0 for player in players)
    about: Whoever has no life left loses. Drawing from an empty deck costs 3 life.

invariants:
  the_dead_are_buried: all(c.damage < c.health for c in army(p0) + army(p1))
metrics:
  creatures_left: count(army(me))

strategies:
  sensible:
    about: Casts its dearest card, attacks unless a blocker would win, and blocks with the sturdy
    cast: if card is creature or card is charm or any(army(rival())) then 10 + card.cost else 0
    respond: stack.top.cost - 2
    attack: if any(blocker in army(rival()) where _beats(blocker, attacker)) then -1 else 5
    choose card: >
      if card not in me.field then card.cost
      else if me.life < 8 then _health_left(card) + 6
      else _health_left(card) - 3

display:
  counters: {score: false}
  colours: {creature: "#a0642d", answer: "#3b76b8", charm: "#8a5cb8", spell: "#c8372d",
    p0: "#c8372d", p1: "#2f9e6e"}

story:
  wake: "{me} [has|have] {min(round_number, most_mana)} mana"
  cast: "{me} cast[s] {card}"
  respond: "{me} answer[s] with {card}"
  attack: "{me} attack[s] with {attacker}"
  _bury: ""
  creature: "{self} joins {me}'s army"
  raider: "{self} joins {me}'s army, ready to attack"
  charm: "{self} takes effect"
  refusal: "{in_question()} is cancelled"
  fight: "{rival()} block[s] with {blocker}"
  hurt: "{creature} takes {amount} damage"
  destroy: "{creature} dies"
  strike: "{player} lose[s] {amount} life"
  heal: "{me} gain[s] {amount} life"
  defeat: "{player in players where player.life <= 0} [has|have] no life left"
