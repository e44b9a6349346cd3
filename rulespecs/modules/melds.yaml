gamekit: 1
module: true
name: Melds
about: Sets and runs of the standard deck, and the split of a hand that leaves the least over.

rules:
  # A game declares its own `pips` or `worth` to make the ace high, or to count it otherwise.
  pips(card): if card.rank == ace then 1 else card.value
  worth(card): min(pips(card), 10)
  total_worth(cards): sum(worth(card) for card in cards)

  is_meld(cards): count(cards) >= 3 and (is_set(cards) or is_run(cards))
  is_set(cards): all(card.rank == first(cards).rank for card in cards)
  is_run(cards): |
    let lowest = worst(card in cards by pips(card))
    return all(any(c in cards where c.suit == lowest.suit and pips(c) == pips(lowest) + n)
               for n in 0 to count(cards) - 1)

  # The least that the cards outside any meld can be worth.
  deadwood(cards): total_worth(cards) - _most_melded(c in cards where may_meld(c, cards))
  # Most cards fail this quick test, which leaves few to be tried in every way.
  may_meld(card, cards): count(c.rank == card.rank for c in cards) >= 3
    or count(c.suit == card.suit and abs(pips(c) - pips(card)) <= 2 for c in cards) >= 3
  # The most that melds can be worth. It tries each fate of the lowest card, and then does the same
  # with the rest. A run of six or more is two melds.
  _most_melded(cards): |
    if count(cards) < 3:
      return 0
    let lowest = worst(card in cards by pips(card))
    let rest = cards - [lowest]
    # Left over.
    let most = _most_melded(rest)
    # In a set.
    for others in subsets((c in rest where c.rank == lowest.rank), 2, 4):
      most = max(most, worth(lowest) + total_worth(others) + _most_melded(rest - others))
    # In a run of three, four or five.
    let run = worth(lowest)
    for n in 1 to 4:
      let next = first(c in rest where c.suit == lowest.suit and pips(c) == pips(lowest) + n)
      if next == none:
        break
      rest -= [next]
      run += worth(next)
      if n >= 2:
        most = max(most, run + _most_melded(rest))
    return most
