gamekit: 1
extends: monopoly_junior
name: First Lap
about: You may not buy a toy until you have been round the board to GO.

player:
  has_lapped: {start: false, quiet: true}
after:
  collect_allowance: me.has_lapped = true
only_if:
  can_buy: player.has_lapped
