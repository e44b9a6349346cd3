gamekit: 1
name: Gin Rummy
about: Draw and discard until nearly all your cards make sets and runs, then knock.
uses: [melds]
players: 2
turn_limit: 200
how_to_play:
  setup: Deal ten cards each and turn one up. Each player in turn may take it. If neither does, the
    first player draws from the stock.
  turn: Take the top card of the stock or of the discards, then discard or knock.
  melds: A meld is three or four cards of one rank, or three or more in a row of one suit, with the
    ace low. The cards outside your melds are deadwood. An ace counts 1, a picture 10 and any
    other card its number.
  score: The knocker wins the difference in deadwood, and {gin_bonus} more for having none, which is
    gin. An opponent with as little or less wins the difference and {undercut_bonus} more.

options:
  knock_limit: {default: 10, min: 0, max: 10, about: The most deadwood that a knocker may have}
  gin_bonus: {default: 25, min: 0, about: Points for knocking with no deadwood}
  undercut_bonus: {default: 25, min: 0, about: Points for having no more deadwood than the knocker}

cards: {deck: standard_52}
table:
  has_begun: {start: false, quiet: true, about: Someone has taken or drawn a card}
  taken: {type: card, quiet: true, about: The discard that was taken in this turn}
  knocker: {type: player, quiet: true}
player: {points: 0}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  discards: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  sets: {each: player, seen_by: everyone}
  runs: {each: player, seen_by: everyone}

setup: |
  move 10 cards from stock to each hand
  move 1 card from stock to discards

turn: |
  table.taken = none
  if table.has_begun:
    ask me to draw, take
  elif turn_number == 3:  # both have passed up the first discard
    ask me to draw
  elif (ask me to take, pass saying "Take {discards.top}?") == pass:
    end turn
  table.has_begun = true
  if (ask me to discard, knock) == knock:
    show_down(left_of(me))
  if count(stock) <= 2:
    end stock_used_up

actions:
  draw: move 1 card from stock to me.hand
  take:
    name: Take the discard
    do: |
      table.taken = discards.top
      move 1 card from discards to me.hand
  discard:
    choose: card in me.hand where card != table.taken
    do: move card from me.hand to discards
  knock:
    name: Knock with {card}
    about: Discard, if that leaves {knock_limit} or less in deadwood. Both then lay out their melds.
    choose: card in me.hand where card != table.taken and may_knock(me.hand - [card])
    # No card is worth more than 10, so most hands need no further thought.
    when: deadwood(me.hand) <= knock_limit + 10
    do: move card from me.hand to discards
  meld:
    # A longer run is laid out as two. The `where` only saves trying hopeless cards.
    choose: 3 to 5 cards in me.hand where may_meld(cards, me.hand)
    when: is_meld(cards) and (me != table.knocker or may_knock(me.hand - cards))
    do: move cards from me.hand to (if is_set(cards) then me.sets else me.runs)
  lay_off:
    about: Add a card to one of the knocker's melds, unless they have gin.
    choose: card in me.hand where extends_run(card) or extends_set(card)
    when: me != table.knocker and table.knocker.hand is not empty
    do: move card from me.hand to meld_for(card, table.knocker)
  finish:
    name: Keep the rest as deadwood
    when: me != table.knocker or total_worth(me.hand) <= knock_limit
    default: true

rules:
  may_knock(cards): deadwood(cards) <= knock_limit
  meld_for(card, player): if extends_run(card) then player.runs else player.sets
  extends_set(card): any(c in table.knocker.sets where c.rank == card.rank)
  extends_run(card): >
    any(c in table.knocker.runs where c.suit == card.suit and abs(pips(c) - pips(card)) == 1)

  show_down(player rival): |
    table.knocker = me
    _lay_out(me)
    _lay_out(rival)
    # Only deadwood is left in the hands.
    let lead = total_worth(rival.hand) - total_worth(me.hand)
    if me.hand is empty:
      award(me, lead + gin_bonus)
      end gin
    elif lead > 0:
      award(me, lead)
      end knocked
    else:
      award(rival, abs(lead) + undercut_bonus)
      end undercut
  _lay_out(player): |
    repeat:
      let answer = ask player to meld, lay_off, finish saying "Lay out your melds"
    until answer == finish
    reveal(player.hand)
  award(player, amount): player.points += amount

score: me.points - left_of(me).points
ends:
  gin: {about: The knocker has no deadwood and wins.}
  knocked: {about: The knocker has less deadwood and wins.}
  undercut: {winners: opponents, about: The knocker's opponent has no more deadwood and wins.}
  stock_used_up: {winners: none, about: "If nobody has knocked with two cards left, it is a draw."}

invariants:
  ten_cards_or_one_more: table.knocker != none or all(count(p.hand) in 10 to 11 for p in players)
  only_melds_are_laid_out: all(deadwood(p.sets) + deadwood(p.runs) == 0 for p in players)

metrics:
  deadwood_left: deadwood(me.hand)
  cards_in_stock: count(stock)

strategies:
  sensible:
    about: Keeps its deadwood low, and knocks as soon as it can
    take: if deadwood(me.hand + [discards.top]) < deadwood(me.hand) then 1 else -1
    discard: -deadwood(me.hand - [card])
    knock: 100 - deadwood(me.hand - [card])
    meld: 100 - deadwood(me.hand - cards)
    lay_off: 1

display:
  counters: {score: false}
  colours: {hearts: "#c8372d", diamonds: "#c8372d"}
  texts: {ace: Counts 1., jack: Counts 10., queen: Counts 10., king: Counts 10.,
    standard_52: "Counts {value}."}
  reasons: {discard: You cannot discard the card that you have just taken.}

story:
  take: "{me} take[s] {discards.top}"
  discard: "{me} discard[s] {card}"
  knock: "{me} knock[s], discarding {card}"
  meld: "{me} lay[s] out {cards}"
  lay_off: "{me} lay[s] off {card}"
  finish: ""
  award: "{player} score[s] {amount} point[s]"
  gin: "{me} [has|have] gin"
  knocked: "{me} [has|have] less deadwood"
  undercut: "{me} [is|are] undercut"
  stock_used_up: Only two cards are left to draw, so the hand is a draw
