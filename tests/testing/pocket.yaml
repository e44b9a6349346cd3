# A small game with dice, cards, secrets and a simultaneous choice, that compiles quickly.
gamekit: 1
name: Pocket
players: {min: 2, max: 3}
turn_limit: 300

options:
  target: {default: 12, min: 1, max: 50}
  doubled: false

player:
  points: {start: 0, min: 0, max: 999}
  wish: {start: 0, min: 0, max: 3, seen_by: owner}

cards:
  deck:
    penny: {count: 4}
    button: {count: 4}
    gem: {count: 2, do: gain(3)}

zones:
  pile: {holds: deck, shuffled: true, seen_by: nobody, refill_from: spent}
  spent: {seen_by: everyone}
  hand: {each: player, seen_by: owner}

setup: move 1 card from pile to each hand
turn: ask me to roll, draw, spend, vote

actions:
  roll: gain(roll_die(3))
  draw:
    when: count(me.hand) < 3
    do: |
      move 1 card from pile to me.hand
      me.wish = random(1 to 3)
  spend:
    choose: card in me.hand
    do: |
      move card from me.hand to spent
      follow(card)
  vote: ask players to aye, nay
  aye: gain(1)
  nay:

rules:
  gain(amount): me.points += if doubled then 2 * amount else amount

score: me.points
ends:
  target_reached:
    when: any(p in players where p.points >= target)

invariants:
  hands_are_small: all(count(p.hand) <= 3 for p in players)
