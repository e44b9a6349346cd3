gamekit: 1
name: Crazy Eights
about: Match the top card's suit or rank, or play an eight and name a suit. Shed your hand first.
players: {min: 2, max: 5, default: 5}
how_to_play:
  setup: Deal five cards each, or seven in a game of two. Turn up a card that is not an eight.
  turn: Play a card that fits. You may draw up to five first, and pass once you can draw no more.
  score: Lose 50 for each eight left in your hand, 10 for an ace or picture, and others as marked.

cards: {deck: standard_52}

table:
  suit: {type: suit, name: suit to follow}
  _plays: {start: 0, quiet: true, about: Ends a variant whose stock never runs out}
  passes: {start: 0, quiet: true, about: Passes in a row since the stock ran out}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  pile: {ordered: true, seen_by: everyone}
  hand: {each: player, seen_by: owner}

setup: |
  next_player = left_of(random(players))
  move (if player_count == 2 then 7 else 5) cards from stock to each hand
  move 1 card from stock to pile
  while pile.top.rank == eight:
    move all from pile to stock
    shuffle(stock)
    move 1 card from stock to pile
  table.suit = pile.top.suit

turn: |
  let draws = 0
  while (ask me to play, (draw(draws) else pass)) == draw:
    draws += 1

actions:
  play:
    choose: card in me.hand where fits(card)
    do: lay(card)
    # Otherwise someone who has left would draw the whole stock.
    default: true
  draw(drawn):
    when: drawn < 5 and stock is not empty
    do: move 1 card from stock to me.hand
  pass: |
    if stock is empty:
      table.passes += 1
      if table.passes > player_count:
        end blocked

rules:
  fits(card): card.suit == table.suit or card.rank == eight or card.rank == pile.top.rank
  lay(card): |
    move card from me.hand to pile
    table.passes = 0
    table._plays += 1
    if me.hand is empty:
      end went_out
    if table._plays == 100:
      end blocked
    if card.rank == eight:
      table.suit = choose suit in suits saying "Name a suit"
    else:
      table.suit = card.suit
  penalty(card): if card.rank == eight then 50 else min(card.value, 10)

score: -sum(penalty(card) for card in me.hand)
ends:
  went_out: {about: The first to play their last card wins.}
  blocked: {about: "Nobody plays and the stock is gone, or 100 cards are played. Best score wins."}

display:
  texts: {standard_52: Goes on its own suit or rank., eight: Goes on anything. Name a suit.}
  reasons: {play: A card must match the suit or the top card's rank unless it is an eight.}
  colours: {hearts: "#c8372d", diamonds: "#c8372d"}

story:
  play: "{me} play[s] {card}"
  went_out: "{me} [has|have] no cards left"
  blocked: Play is blocked, so the hand that counts least wins
