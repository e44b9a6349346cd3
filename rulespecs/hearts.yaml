gamekit: 1
name: Hearts
about: Follow suit, and take no hearts and no queen of spades, unless you can take them all.
players: {min: 4, max: 4, names: [North, East, South, West]}
how_to_play:
  setup: Deal 13 cards each. Everyone passes three to the left, across or to the right, or nobody
    passes; chance decides which. The two of clubs leads.
  turn: Play a card, of the suit led if you can. The highest of that suit takes the trick and leads
    next. Unless you have nothing else, play no penalty card to the first trick, and lead no heart
    until a penalty card has been played.
  score: Add up the penalties in your tricks. If you took all 26, the others each get them instead.

cards: {deck: standard_52}

table:
  led: {type: suit, name: suit led}
  broken: {start: false, name: hearts broken}
  tricks: {start: 0, min: 0, max: 13, quiet: true}
player: {points: {start: 0, name: penalty, about: Penalty points from finished hands}}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  passing: {each: player, seen_by: owner, name: cards to pass}
  played: {each: player, ordered: true, seen_by: everyone, name: place in the trick}
  taken: {each: player, seen_by: everyone, name: taken cards}

setup: new_hand()

turn: |
  ask me to play
  if next_player.played is not empty:
    take_trick()
    if table.tricks == 13:
      score_hand()
      after_hand()

actions:
  play:
    choose: card in me.hand
    # Each preference in turn narrows the choice, unless it would leave nothing.
    prefer:
      open_with_the_two: card == two_of_clubs
      follow_suit: card.suit == table.led
      keep_first_trick_clean: table.tricks > 0 or penalty(card) == 0
      wait_until_broken: table.led != none or table.broken or card.suit != hearts
    do: |
      move card from me.hand to me.played
      if table.led == none:
        table.led = card.suit
      if penalty(card) > 0:
        table.broken = true

rules:
  new_hand: |
    table.tricks = 0
    table.broken = false
    let places = passing_distance()
    move 13 cards from stock to each hand
    if places > 0:
      pass_cards(places)
    next_player = first(p in players where two_of_clubs in p.hand)
  passing_distance: random(0 to 3)
  pass_cards(places): |
    for p in players:
      let friend = left_of(p, places)
      repeat 3:
        _set_aside(p, p chooses card in p.hand saying "Pass which card to {friend}?")
    for p in players:
      move all from p.passing to left_of(p, places).hand
  _set_aside(player, card): move card from player.hand to player.passing
  _taker: best(p in players where p.played.top.suit == table.led by p.played.top.rank)
  take_trick: |
    let taker = _taker()
    say "{taker} takes the trick"
    move all from each played to taker.taken
    table.led = none
    table.tricks += 1
    next_player = taker
  penalty(card): if card == queen_of_spades then 13 else if card.suit == hearts then 1 else 0
  penalty_taken(player): sum(penalty(card) for card in player.taken)
  score_hand: |
    let moon = any(p in players where penalty_taken(p) == 26)
    for p in players:
      _charge(p, if moon then 26 - penalty_taken(p) else penalty_taken(p))
  _charge(player, points): player.points += points
  after_hand: end hand_played

score: 26 - me.points
ends: {hand_played: {about: "After 13 tricks, whoever has the fewest penalty points wins."}}

metrics:
  penalty_points: me.points + (if table.tricks < 13 then penalty_taken(me) else 0)
  tricks_taken: count(me.taken) / 4

display:
  texts: {standard_52: No penalty., hearts: 1 penalty point., queen_of_spades: 13 penalty points.}
  counters: {penalty_points: penalty points, tricks_taken: tricks, points: false, score: false}
  reasons: {wait_until_broken: A heart cannot be led until a penalty card has been played.}
  colours: {hearts: "#c8372d", diamonds: "#c8372d"}

story:
  _set_aside: ""
  play: '{me} {if table.led == none then "lead[s]" else "play[s]"} {card}'
  take_trick: "{_taker()} take[s] the trick with {_taker().played.top}"
  _charge: >
    {player} get[s] {points} penalty point[s], {if points == penalty_taken(player)
    then "for the cards taken" else "as someone took every penalty card"}
  hand_played: The hand is over, and the fewest penalty points win
