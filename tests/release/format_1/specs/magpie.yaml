gamekit: 1
name: Magpie
players: {min: 2, max: 4}

kinds:
  gem: {fields: {worth: number}}

cards:
  deck:
    pearl: {kind: gem, worth: 1, count: 10}
    ruby: {kind: gem, worth: 3, count: 6}
    magpie: {count: 6}
    scarecrow: {count: 4}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  discards: {seen_by: everyone}
  hand: {each: player, seen_by: owner}
  hoard: {each: player, seen_by: everyone}

setup: move 2 cards from stock to each hand

turn: |
  move 1 card from stock to me.hand
  ask me to keep, raid else pass

actions:
  keep:
    choose: card in me.hand where card is gem
    do: move card from me.hand to me.hoard
  raid:
    name: Send a magpie to {victim}
    choose: victim in opponents where victim.hoard is not empty
    when: magpie in me.hand
    do: |
      move magpie from me.hand to discards
      if (ask victim to scare, pass saying "Scare off {me}'s magpie?") != scare:
        steal(victim)
  scare:
    name: Play a scarecrow
    when: scarecrow in me.hand
    do: move scarecrow from me.hand to discards

rules:
  steal(player victim): |
    let loot = choose card in victim.hoard saying "Take which gem?"
    move loot from victim.hoard to me.hoard

score: sum(card.worth for card in me.hoard)

turn_end: |
  if stock is empty:
    end out_of_cards

ends:
  out_of_cards:
