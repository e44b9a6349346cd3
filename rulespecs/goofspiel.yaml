gamekit: 1
name: Goofspiel
about: A prize is turned up, and both bid a card for it at once. Most prize points win.
players: 2

options:
  cards: {default: 13, min: 1, max: 50, about: Cards in each hand and prizes to win}

cards:
  prizes:
    prize: {numbered: cards, about: "Adds {number} to the score of the higher bidder."}
  offers:
    card: {numbered: cards, about: "A bid of {number}. It can be used once."}

zones:
  prize_pile: {holds: prizes, shuffled: true, seen_by: nobody}
  at_stake: {ordered: true, seen_by: everyone, name: stake}
  discards: {seen_by: everyone}
  hand: {each: player, holds: offers, seen_by: everyone}
  played: {each: player, ordered: true, seen_by: everyone, name: bids}
  won: {each: player, seen_by: everyone, name: winnings}

turn: |
  move 1 card from prize_pile to at_stake
  # The last round leaves no choice, so it plays itself.
  if prize_pile is empty:
    for p in players:
      _bid_last_card(p)
    award_prize()
    end all_prizes_given
  ask players to bid
  award_prize()

actions:
  bid:
    about: Both pick a card in secret. The higher takes the prize, and a tie discards it.
    choose: card in me.hand
    do: move card from me.hand to me.played

rules:
  _bid_last_card(player): move all from player.hand to player.played
  _highest: leaders(p in players by p.played.top.number)
  award_prize: |
    let highest = _highest()
    if count(highest) == 1:
      move all from at_stake to first(highest).won
    else:
      move all from at_stake to discards

score: sum(prize.number for prize in me.won)
ends:
  all_prizes_given:
    about: After the last prize, the higher total wins. Level totals are a draw.
    # Level scores are a draw, not a shared win.
    winners: p in players where all(p.score > rival.score for rival in opponents_of(p))

invariants:
  a_card_for_each_prize: all(count(p.hand) == count(prize_pile) + count(at_stake) for p in players)

strategies:
  match_the_prize:
    about: Bids the card nearest to the prize's value
    bid: -abs(card.number - at_stake.top.number)

display:
  counters: {score: points}
  colours: {prize: "#b8860b"}

story:
  default.turn: Round {number}
  bid: "{me} bid[s] {card.number}"
  _bid_last_card: "{player} bid[s] {first(player.hand).number}, the last card"
  award_prize: >
    {if count(_highest()) == 1 then "{_highest()} win[s] the prize of {at_stake.top.number}"
    else "The bids are level, so the prize is lost"}
  all_prizes_given: No prizes are left, so the higher total wins
