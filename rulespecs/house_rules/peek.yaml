gamekit: 1
extends: free_parking
name: Peek
about: A new Second Chance card lets you look at an opponent's hand, unless they talk their way out.

cards:
  chance_cards:
    peek: {name: Peek at a hand, do: 'attack(name_opponent(), show_hand)',
      about: Look at an opponent's hand.}
rules:
  show_hand(player victim, player attacker): reveal(victim.hand, attacker)
story:
  show_hand: "{attacker} look[s] at {victim}'s hand"
