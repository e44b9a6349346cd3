gamekit: 1
extends: free_parking
name: Talk Back
about: Talk your way out of an attack, and the attacker suffers it instead. A trade is just off.

after:
  escape: |
    if victim != me:
      say "{victim} turns it back on {me}"
      harm(me, victim)
