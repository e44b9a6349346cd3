gamekit: 1
module: true
name: Poker hands
about: What five cards of the standard deck are worth, and the best five of more.

types:
  poker_hand: [high_card, one_pair, two_pair, three_of_a_kind, straight, flush, full_house,
    four_of_a_kind, straight_flush]

rules:
  best_five(cards): best(five in subsets(cards, min(5, count(cards))) by hand_strength(five))
  # A key for `by`: the better hand has the higher one, and equal hands tie.
  hand_strength(cards): |
    return [position(hand_type(cards))] + _values(cards)
  hand_type(cards): |
    let values = _values(cards)
    let most_alike = count(v == first(values) for v in values)
    # A pair has one card that repeats a rank. Two pair have two, and a full house has three.
    let repeats = count(values) - count(distinct(values))
    let is_straight = count(values) == 5 and repeats == 0 and first(values) - last(values) == 4
    let is_flush = count(c.suit == first(cards).suit for c in cards) == 5
    if is_straight and is_flush: return straight_flush
    if most_alike == 4: return four_of_a_kind
    if most_alike == 3 and repeats == 3: return full_house
    if is_flush: return flush
    if is_straight: return straight
    if most_alike == 3: return three_of_a_kind
    if repeats == 2: return two_pair
    if repeats == 1: return one_pair
    return high_card
  # In the order that they break ties: those held most often, and then the highest.
  _values(cards): |
    let held = c.value for c in cards
    # One key that does the work of two, as it sorts much faster.
    let values = sorted(v in held by -100 * count(other == v for other in held) - v)
    # In the lowest straight, the ace counts as 1.
    return if values == [14, 5, 4, 3, 2] then [5, 4, 3, 2, 1] else values
