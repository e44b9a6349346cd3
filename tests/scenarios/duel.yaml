gamekit: 1
game: duel
# Whatever a scenario does not name stays in the decks, and the first draw is a knight.
setup: move knight from p0.deck to p0.deck
given: next_player = p0

scenarios:
  Each deck has 30 cards, of 20 kinds:
    setup: p0.mana = 0
    steps:
      - expect:
          - count(p0.deck + p0.hand) == 30 and count(p1.deck) == 30
          - count(distinct(c.face for c in p0.deck + p0.hand)) == 20
          - count(distinct(c.face for c in p1.deck)) == 20

  A creature rests on the turn that it arrives:
    given: move imp from p0.deck to p0.hand
    steps:
      - only_legal: [cast imp, pass]
      - p0: cast imp
      - only_legal: pass

  Copies keep their own damage, and lose it when they die:
    given: |
      move [ogre, ogre] from p0.deck to p0.field
      move [bear, wolf] from p1.deck to p1.field
    steps:
      - {p0: attack ogre, p1: choose bear}
      - expect: ["(c.damage for c in p0.field) == [4, 0]", bear in p1.grave]
      - expect: all(c.damage == 0 for c in p1.grave)
      - {p0: attack ogre, p1: pass}
      - expect: p1.life == 15

  A bonus is for its holder's creatures, and so is a trigger:
    given: |
      move [war_drum, imp] from p0.deck to p0.field
      move wolf from p1.deck to p1.field
    steps:
      - expect: [power(first(army(p0))) == 3, power(first(army(p1))) == 3]
      - {p0: attack imp, p1: choose wolf}
      - expect: [imp in p0.grave, wolf in p1.grave, count(p0.hand) == 2, p1.hand is empty]

  Changes to a price add up:
    given: |
      move [druid, druid] from p1.deck to p1.field
      move toll_gate from p0.deck to p0.field
      next_player = p1
    steps:
      - expect: [price(bear) == 3, price(insight) == 3]

  A ban:
    given: move [sentry, imp] from p0.deck to p0.field
    steps: [only_legal: [attack imp, pass]]

  A replacement is used once:
    given: |
      move [imp, imp] from p0.deck to p0.field
      move bark_skin from p1.deck to p1.field
    steps:
      - p0: attack imp
      - expect: [p1.life == 20, bark_skin in p1.grave]
      - p0: attack imp
      - expect: p1.life == 18

  An answer cancels a card, and can itself be answered:
    given: |
      move [imp, backlash] from p0.deck to p0.hand
      move refusal from p1.deck to p1.hand
      move [druid] from p1.deck to p0.field
      p1.mana = 2
    steps:
      - {p0: cast imp, p1: respond refusal}
      - p0: respond backlash
      - expect: [p1.life == 18, imp in p0.grave, refusal in p1.grave, stack is empty]

  No life left:
    given: |
      move imp from p0.deck to p0.field
      p1.life = 2
    steps: [{p0: attack imp, ends: defeat, winners: p0}]
