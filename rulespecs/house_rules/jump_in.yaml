gamekit: 1
extends: crazy_eights
name: Jump In
about: Jump in out of turn with a card of the rank just played, and play goes on from you.

actions:
  jump_in:
    name: Jump in with
    choose: card in me.hand where card.rank == pile.top.rank
    do: |
      next_player = player_after(me)
      lay(card)
      invite_jumps()
  wait:
after:
  play: invite_jumps()
rules:
  # Everyone is asked, so that being asked gives no hand away.
  invite_jumps: |
    for p in players_from(me) where p != me:
      if (ask p to jump_in, wait saying "Jump in on {pile.top}?") == jump_in:
        break
story:
  jump_in: "{me} jump[s] in with {card}"
  wait: ""
display:
  reasons: {jump_in: Only a card of the rank just played can jump in.}
