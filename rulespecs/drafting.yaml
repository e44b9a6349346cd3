gamekit: 1
name: Flower Market
about: Keep one card and pass the rest on, to put together the best bouquet, three times over.
players: {min: 2, max: 5, default: 4}
how_to_play:
  setup: For each of three bouquets, deal 10 cards each to two players, 9 to three, 8 to four or 7
    to five.
  turn: Everyone picks a card at the same time and lays it in their bouquet. Then all pass their
    hands on, to the left for the first and last bouquets and to the right for the second.
  score: When the hands are empty, score your bouquet as its cards say and discard it, but keep
    your bulbs until the end. Players who tie for the most or the fewest share those points,
    rounded down.

# What points can be for.
types: {reason: [flowers, most_fronds, most_bulbs, fewest_bulbs]}
kinds:
  rose: {fields: {worth: number}, about: "Scores {worth}, or three times that in a vase."}
  fern: {fields: {fronds: number}, about: "Fronds: {fronds}. The most in a bouquet score 6."}

cards:
  deck:
    tulip: {count: 14, about: Each pair scores 5.}
    lily: {count: 14, about: Each three score 10.}
    daisy: {count: 14, about: "One to five score 1, 3, 6, 10 or 15."}
    rosebud: {kind: rose, worth: 1, count: 5}
    pink_rose: {kind: rose, worth: 2, count: 10}
    red_rose: {kind: rose, worth: 3, count: 5}
    small_fern: {kind: fern, fronds: 1, count: 6}
    tall_fern: {kind: fern, fronds: 2, count: 12}
    giant_fern: {kind: fern, fronds: 3, count: 8}
    vase: {count: 6, about: The next rose that you keep scores three times over.}
    basket: {count: 4, about: "On a later turn, keep two cards and pass this on with the rest."}
    bulb: {count: 10, about: "At the end, the most score 6 and the fewest lose 6."}

table: {bouquets: {min: 0, max: 3, name: bouquets scored}}
player: {points: 0}

zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  discards: {seen_by: everyone}
  hand: {each: player, seen_by: owner}
  bouquet: {each: player, seen_by: everyone}
  vases: {each: player, seen_by: everyone, name: roses in vases}
  bulbs: {each: player, seen_by: everyone}

# One turn is a pick by everyone.
turn: |
  if me.hand is empty:
    move 12 - player_count cards from stock to each hand
  ask players to keep, keep_two
  if me.hand is empty:
    score_bouquets()
  elif table.bouquets == 1:
    rotate(hand, -1)  # to the right
  else:
    rotate(hand)

actions:
  keep:
    choose: card in me.hand
    do: lay(card)
  keep_two:
    name: Use a basket to keep
    choose: 2 cards in me.hand
    when: basket in me.bouquet
    do: |
      # A vase goes down before a rose, and a better rose before a lesser one.
      for card in reversed(cards):
        lay(card)
      move basket from me.bouquet to me.hand

rules:
  lay(card): move card from me.hand to place_for(card)
  place_for(card): |
    if card == bulb: return me.bulbs
    if card is rose and _has_empty_vase(): return me.vases
    return me.bouquet
  _has_empty_vase: copies(vase, me) > count(me.vases)
  copies(card, player): count(c in player.bouquet where c == card)

  fronds(player): sum(card.fronds for card in player.bouquet where card is fern)
  worth_of(player): |
    let tulip_pairs = copies(tulip, player) / 2
    let lily_threes = copies(lily, player) / 3
    # The first daisy adds 1, the second 2, and so on to the fifth.
    let for_daisies = sum(1 to min(5, copies(daisy, player)))
    let for_roses = sum(card.worth for card in player.bouquet where card is rose)
    let for_vases = 3 * sum(card.worth for card in player.vases)
    return 5 * tulip_pairs + 10 * lily_threes + for_daisies + for_roses + for_vases
  score_bouquets: |
    for p in players:
      award(p, worth_of(p), flowers)
    share(6, most_fronds, leaders(p in players where fronds(p) > 0 by fronds(p)))
    move all from each bouquet to discards
    move all from each vases to discards
    table.bouquets += 1
    if table.bouquets == 3:
      share(6, most_bulbs, leaders(p in players by count(p.bulbs)))
      share(6, fewest_bulbs, leaders(p in players by -count(p.bulbs)))
      end market_closed
  share(prize, reason, players sharers): |
    for p in sharers:
      let part = prize / count(sharers)
      award(p, if reason == fewest_bulbs then -part else part, reason)
  award(player, amount, reason): player.points += amount

  # For the strategy: twice the points that a card may bring.
  _appeal(card): |
    if card is rose: return card.worth * (if _has_empty_vase() then 6 else 2)
    if card is fern: return card.fronds + 1
    if card == daisy: return 2 * copies(daisy, me) + 3
    if card == tulip: return if copies(tulip, me) % 2 == 1 then 10 else min(5, count(me.hand) - 1)
    if card == lily: return nth([count(me.hand) / 2, count(me.hand), 20], copies(lily, me) % 3 + 1)
    return if card == bulb then 3 else count(me.hand) - 2

score: me.points
ends:
  market_closed:
    about: After three bouquets the most points win, and of those the most bulbs.
    winners: leaders(p in players by [p.points, count(p.bulbs)])

invariants:
  hands_are_level: all(count(p.hand) == count(me.hand) for p in players)
  a_vase_for_each_rose: all(count(p.vases) <= copies(vase, p) for p in players)

metrics:
  bulbs_kept: count(me.bulbs)

strategies:
  sensible:
    about: Takes the card that adds most now, or soon will
    keep: _appeal(card)
    keep_two: sum(_appeal(card) for card in cards) - 4

display:
  counters: {score: false}
  symbols: {tulip: Tu, lily: Li, daisy: Da, vase: Va, basket: Ba, bulb: Bu}
  colours: {tulip: orange, lily: teal, daisy: gold, rose: red, fern: green, vase: blue,
    basket: brown, bulb: purple}

story:
  default.turn: Pick {number}
  keep: "{me} keep[s] {card}"
  keep_two: "{me} use[s] a basket to keep {cards}"
  score_bouquets: The bouquets are finished
  award: '{player} {if amount < 0 then "lose[s]" else "score[s]"} {abs(amount)} for {reason}'
  market_closed: The market closes
