gamekit: 1
module: true
name: Tricks
about: Everyone plays a card, following suit if they can, and the best card takes the trick.

table:
  led: {type: suit, name: suit led}
  trumps: suit
player: {tricks: {start: 0, min: 0}}

zones:
  hand: {each: player, seen_by: owner}
  played: {each: player, ordered: true, seen_by: everyone, name: place in the trick}
  taken: {each: player, seen_by: everyone, name: taken cards}

actions:
  play:
    choose: card in me.hand
    prefer: {follow_suit: suit_of(card) == table.led}
    do: |
      move card from me.hand to me.played
      if table.led == none:
        table.led = suit_of(card)

rules:
  # A game declares its own `suit_of` or `strength` to make the jacks trumps, or the tens high.
  suit_of(card): card.suit
  strength(card): card.value
  # Gives the player who takes it.
  play_trick(player leader): |
    for p in players_from(leader):
      ask p to play
    let taker = best(p in players_from(leader) where p.played is not empty by _claim(p.played.top))
    take_trick(taker)
    return taker
  # Trumps beat the suit led, which beats the rest. Within those two, the stronger card wins.
  _claim(card): |
    if suit_of(card) == table.trumps: return [2, strength(card)]
    if suit_of(card) == table.led: return [1, strength(card)]
    return [0]
  take_trick(player taker): |
    move all from each played to taker.taken
    taker.tricks += 1
    table.led = none

story:
  play: '{me} {if table.led == none then "lead[s]" else "play[s]"} {card}'
  take_trick: "{taker} take[s] the trick"
