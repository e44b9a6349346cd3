gamekit: 1
extends: monopoly_junior
name: Toy Swap
about: Once a turn, before a roll, you may offer one of your toys for one of an opponent's.

player:
  _has_offered: {start: false, quiet: true}
actions:
  offer_swap:
    name: Offer to swap toys
    offered_with: roll
    when: not me._has_offered and any(toys_of(me)) and any(t in toys where t.owner in opponents)
    do: |
      me._has_offered = true
      let mine = choose toy in toys_of(me) saying "Offer which toy?"
      let theirs = choose toy in toys where toy.owner in opponents saying "For which toy?"
      if (ask theirs.owner to accept, refuse saying "Swap your {theirs} for {mine}?") == accept:
        swap(mine.owner, theirs.owner)
      ask me to roll
  accept:
  refuse:
after:
  turn_end: me._has_offered = false
story:
  offer_swap: "{me} want[s] to swap toys"
