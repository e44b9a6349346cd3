gamekit: 1
extends: monopoly_junior
name: Last One Standing
about: Whoever runs out of money leaves, and their toys are free again. The last player left wins.

instead:
  go_broke: |
    for toy in toys_of(loser):
      remove_house(toy)
    eliminate(loser)
    end turn
ends:
  last_one_standing:
    about: The last player with any money wins.
    when: count(players) == 1
story:
  go_broke: "{loser} [has|have] run out of money and [is|are] out of the game"
  ends.last_one_standing: Only one player is left
