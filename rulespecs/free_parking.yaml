gamekit: 1
name: Free Parking
about: Feed your parking meter, spend the time on errands, and be first to {target_points} points.
players: {min: 2, max: 4}
turn_limit: 2000

how_to_play:
  setup: Deal five cards each. Every meter starts at 0. Pick who starts at random.
  turn: Draw and then play one card, or else exchange. After either, you may take a Second Chance.
  tickets: A ticket costs you one of your errands; you pick which. You can get one only while your
    meter is at 0 and you have no Free Parking card in front of you.

options:
  target_points: {default: 200, min: 10, max: 1200, about: Points that win}
  meter_max: {default: 60, min: 10, max: 600, about: The most minutes that a meter holds}
  exact_target: {default: false, about: Only the exact total wins; going over is legal}
  talk_chains: {default: false, about: A Talk card can cancel a Talk card}
  jones_any_time: {default: false, about: Officer Jones needs no window; play him at any time}

# Meters and cards stay with the seat when two people trade places.
seat:
  meter: {start: 0, min: 0, max: meter_max, unit: min}

zones:
  draw_pile: {holds: playing_cards, shuffled: true, seen_by: nobody, refill_from: discards}
  discards: {ordered: true, seen_by: everyone, name: discard pile}
  chance_pile:
    name: Second Chance pile
    holds: chance_cards
    shuffled: true
    seen_by: nobody
    refill_from: used_chances
  used_chances: {ordered: true, seen_by: everyone, name: Second Chance discards}
  hand: {each: seat, seen_by: owner}
  errands: {each: seat, seen_by: everyone, about: The Point cards that you have played}
  parked: {each: seat, seen_by: everyone, name: parking spot, about: A Free Parking card in force}

kinds:
  feed:
    about: Add {minutes} to your meter, which holds {meter_max} min at most.
    fields: {minutes: {type: number, unit: min}}
  point: {fields: {points: number}, about: "An errand: spend {points} min to score {points}."}

# The rulebook gives only the totals. How they split is a reconstruction: correct it from your box.
cards:
  playing_cards:
    feed_20: {kind: feed, minutes: 20, count: 8}
    feed_30: {kind: feed, minutes: 30, count: 12}
    feed_40: {kind: feed, minutes: 40, count: 10}
    feed_60: {kind: feed, minutes: 60, count: 8}
    point_10: {kind: point, points: 10, count: 4}
    point_20: {kind: point, points: 20, count: 8}
    point_30: {kind: point, points: 30, count: 8}
    point_40: {kind: point, points: 40, count: 8}
    point_50: {kind: point, points: 50, count: 4}
    point_60: {kind: point, points: 60, count: 4}
    officer_jones: {count: 4, about: "Ticket an opponent whose meter is at 0: they lose an errand."}
    free_parking: {count: 4, about: "No tickets until your next turn, and then a free errand."}
    time_expires: {count: 4, about: An opponent's meter goes to 0.}
    talk_your_way_out: {count: 4, name: Talk Your Way Out of It, about: Cancel a card against you.}
  chance_cards:
    ticket_for_you: {count: 2, do: ticket(me), about: "If your meter is at 0, lose an errand."}
    tickets_all_round:
      about: Everyone whose meter is at 0 loses an errand.
      do: |
        for p in players_from(me):
          ticket(p)
    take_a_point: {count: 4, do: 'attack(name_scorer(), give_up_a_point)',
      about: "Take one of an opponent's errands, at random. It needs no time."}
    opponent_loses_a_point: {count: 2, do: 'attack(name_scorer(), lose_a_point)',
      about: Name an opponent. They discard an errand of their choice.}
    give_a_point:
      about: Give one of your errands to an opponent.
      count: 3
      do: |
        if me.errands is not empty:
          attack(me, donate_a_point)
    trade_places: {count: 1, do: trade(swap_places),
      about: "Swap seats with an opponent. Hands, meters and errands stay where they are."}
    trade_hands: {count: 2, do: trade(swap_hands), about: Swap hands with an opponent.}
    trade_meters: {count: 2, do: trade(swap_meters), about: Swap meters with an opponent.}
    meter_gains_20: {count: 5, fields: {minutes: 20}, do: add_time(self.minutes),
      about: "Add {minutes} to your meter."}
    meter_fills: {count: 4, do: add_time(meter_max), about: "Your meter goes to {meter_max} min."}
    meter_loses_20: {count: 2, fields: {minutes: 20}, do: 'attack(me, lose_time)',
      about: "Take {minutes} off your meter."}
    your_meter_runs_out: {count: 2, do: 'attack(me, empty_meter)', about: Your meter goes to 0.}
    their_meter_runs_out: {count: 2, do: 'attack(name_opponent(), empty_meter)',
      about: An opponent's meter goes to 0.}

setup: |
  next_player = random(players)
  move 5 cards from draw_pile to each hand

turn: |
  let free = free_parking in me.parked
  move all from me.parked to discards
  if (ask me to draw, exchange) == draw:
    play_a_card(free)
  jones_window()
  if (ask me to second_chance, end_turn) == second_chance:
    jones_window()

actions:
  draw: {do: move 6 - count(me.hand) cards from draw_pile to me.hand, about: Fill your hand to six.}
  exchange:
    name: Exchange cards
    about: Discard three cards and draw three. You play no card this turn.
    when: count(me.hand) >= 3
    do: replace_cards(3, 3)
  feed_meter:
    name: Feed the meter with
    choose: card in me.hand where card is feed
    do: |
      move card from me.hand to discards
      add_time(card.minutes)
  run_errand(bool free):
    name: Run an errand with
    about: Lay a Point card in front of you, if your meter has the time. It is now an errand.
    choose: card in me.hand where card is point
    when: free or card.points <= me.meter
    do: |
      move card from me.hand to me.errands
      if not free:
        me.meter -= card.points
  park:
    name: Play Free Parking
    when: free_parking in me.hand
    do: move free_parking from me.hand to me.parked
  expire:
    name: Play Time Expires on
    choose: victim in opponents
    when: time_expires in me.hand
    do: |
      move time_expires from me.hand to discards
      attack(victim, empty_meter)
  discard:
    about: Only if you have drawn and can play nothing.
    choose: card in me.hand
    do: move card from me.hand to discards
  jones:
    name: Play Officer Jones on
    about: In anyone's turn. It does not count as your one card.
    any_time: jones_any_time
    choose: victim in opponents
    when: officer_jones in me.hand and exposed(victim)
    do: |
      move officer_jones from me.hand to discards
      ticket(victim)
  talk:
    name: Talk your way out of it
    about: In anyone's turn, to stop a card that would harm you or a trade, even one that you drew.
    when: talk_your_way_out in me.hand
    do: move talk_your_way_out from me.hand to discards
  second_chance:
    name: Draw a Second Chance card
    about: You must do what it says, good or bad.
    do: |
      move 1 card from chance_pile to used_chances
      follow(used_chances.top)
  end_turn:

rules:
  play_a_card(bool free): |
    repeat:
      let play = ask me to (feed_meter, run_errand(free), park, expire else discard), jones
    until play != jones
  replace_cards(least, most): |
    let unwanted = choose least to most cards in me.hand saying "Discard which card?"
    let amount = count(unwanted)
    move unwanted from me.hand to discards
    move amount cards from draw_pile to me.hand

  # Anyone who holds a card is asked, so that being asked gives no hand away.
  jones_window: |
    for p in players_from(me) where not jones_any_time:
      while p.hand is not empty and any(v in opponents_of(p) where exposed(v)):
        if (ask p to jones, pass saying "Call Officer Jones?") == pass:
          break
  exposed(player): player.meter == 0 and player.parked is empty and player.errands is not empty
  ticket(player victim): |
    if exposed(victim):
      say "{victim} gets a ticket"
      attack(victim, lose_a_point)

  # Every card that harms one player comes through here.
  attack(player victim, rule harm): |
    if victim == none:
      return
    if talks_out(victim, me):
      escape(victim, harm)
    else:
      harm(victim, me)
  escape(player victim, rule harm): say "{victim} gets away with it"
  talks_out(player talker, player rival): |
    if talker.hand is empty or (ask talker to talk, pass saying "Talk your way out?") == pass:
      return false
    return not (talk_chains and rival != talker and talks_out(rival, talker))
  trade(rule deal): |
    let other = name_opponent()
    if not talks_out(me, me) and not talks_out(other, me):
      deal(other)
  name_opponent: choose p in opponents saying "Name an opponent"
  name_scorer: choose p in opponents where p.errands is not empty saying "Name an opponent"

  lose_a_point(player victim, player attacker): |
    let lost = victim chooses card in victim.errands saying "Lose which Point card?"
    if lost != none:
      _forfeit(victim, lost)
  _forfeit(player victim, card): move card from victim.errands to discards
  give_up_a_point(player victim, player attacker): |
    move 1 card from victim.errands to attacker.errands
  donate_a_point(player victim, player attacker): |
    let gift = victim chooses card in victim.errands saying "Give away which Point card?"
    let friend = victim chooses p in opponents_of(victim) saying "Give it to whom?"
    move gift from victim.errands to friend.errands
  lose_time(player victim, player attacker): |
    victim.meter = max(victim.meter - meter_loses_20.minutes, 0)
  empty_meter(player victim, player attacker): victim.meter = 0
  add_time(minutes): me.meter = min(me.meter + minutes, meter_max)

  swap_hands(player other): swap(me.hand, other.hand)
  swap_meters(player other): swap(me.meter, other.meter)
  swap_places(player other): |
    let due = next_player
    swap_seats(me, other)
    next_player = due

  points(player): sum(card.points for card in player.errands)
  has_won(player): |
    if exact_target then player.score == target_points else player.score >= target_points
  _worth(card): |
    if card is point then card.points else if card is feed then card.minutes / 2 else 25

score: points(me)
ends:
  target_reached:
    about: The first whose errands are worth {target_points} points wins at once, in anyone's turn.
    when: any(p in players where has_won(p))
    winners: p in players where has_won(p)

invariants:
  meters_in_range: all(p.meter >= 0 and p.meter <= meter_max for p in players)
  only_points_score: all(all(card is point for card in p.errands) for p in players)
  hands_hold_six: all(count(p.hand) <= 6 for p in players)

metrics:
  top_score: max(p.score for p in players)
  score_gap: max(p.score for p in players) - min(p.score for p in players)
  errands_run: sum(count(p.errands) for p in players)

strategies:
  sensible:
    about: Runs the biggest errand that it can, feeds the meter without waste, and hits the leader.
    draw: 1
    jones: 1000 + victim.score
    run_errand: 100 + card.points
    park: if any(card in me.hand where card is point and card.points > me.meter) then 99 else 1
    feed_meter: min(card.minutes, meter_max - me.meter)
    expire: victim.meter / 2
    discard: -_worth(card)
    choose card: -_worth(card)
    choose player: if used_chances.top == give_a_point then -player.score else player.score
    talk: 1
    second_chance: 1

display:
  counters: {score: points}
  lobby: {jones_any_time: true}
  reasons:
    run_errand: An errand takes as many minutes as it scores, and your meter has too few.
    jones: It needs an opponent with an empty meter, a Point card and no Free Parking.
  colours: {feed: "#2f9e6e", point: "#2b6cd4", officer_jones: "#c8372d", time_expires: "#d9822b"}

story:
  feed_meter: "{me} play[s] {card}"
  add_time: >
    {me}'s meter {if me.meter + minutes > meter_max then "is full: it holds only {meter_max}"
    else "now shows {me.meter + minutes}"} minutes
  run_errand: >
    {me} score[s] {card.points} points for an errand, which {if free then
    "Free Parking pays for" else "takes {card.points} minutes off the meter"}
  park: "{me} play[s] Free Parking: no tickets until the next turn, and then an errand is free"
  _forfeit: "{victim} lose[s] an errand worth {card.points} points"
  expire: '{me} play[s] Time Expires on {victim}{if victim.meter > 0 then "" else ", already at 0"}'
  jones: "{me} call[s] Officer Jones on {victim}"
  ticket: "{victim} get[s] a ticket for an empty meter, which costs an errand"
  talk: "{me} play[s] Talk Your Way Out of It"
  escape: "{victim} get[s] away with it"
  second_chance: ""
  chance_cards: "{me} draw[s] a Second Chance card: {self}"
  ticket_for_you: '{me} draw[s] {self}{if exposed(me) then "" else ", but no ticket is due"}'
  tickets_all_round: >
    {me} draw[s] {self}{if any(p in players where exposed(p)) then ""
    else ", but no ticket is due"}
  meter_fills: &gain >
    {me} draw[s] {self}{if me.meter < meter_max then "" else ", but {me}'s meter is already full"}
  meter_gains_20: *gain
  your_meter_runs_out: &loss >
    {me} draw[s] {self}{if me.meter > 0 then "" else ", but {me}'s meter is already at 0"}
  meter_loses_20: *loss
  end_turn: ""
  lose_time: "{victim}'s meter drops to {max(victim.meter - meter_loses_20.minutes, 0)} minutes"
  empty_meter: "{victim}'s meter runs out"
  swap_meters: "{me} trade[s] a meter at {me.meter} minutes for {other}'s, at {other.meter}"
  swap_places: "{me} and {other} trade places: meters, hands and errands stay with the seat"
  target_reached: "{p in players where has_won(p)} [has|have] reached {target_points} points"
