gamekit: 1
extends: free_parking
name: Easy Exchange
about: An exchange may be of one, two or three cards.

set:
  exchange: {when: me.hand is not empty, about: Swap up to three cards instead of playing one.}
instead:
  exchange: replace_cards(1, 3)
story:
  exchange: "{me} exchange[s] up to three cards"
