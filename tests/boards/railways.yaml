gamekit: 1
name: Railways
about: Collect wagons of one colour to claim lines, and link the towns on your tickets.
players: {min: 2, max: 3}

types:
  colour: [red, green, blue, yellow]

kinds:
  town:
  line: {fields: {length: number, colour: colour}, state: {owner: player}}
  ticket:
    fields: {start: town, goal: town, worth: number}
    about: Link {start} to {goal} for {worth}.

spaces:
  ashby: {kind: town}
  brook: {kind: town}
  cliff: {kind: town}
  dale: {kind: town}
  elm_end: {kind: town}
  ford: {kind: town}
  glen: {kind: town}
  haven: {kind: town}
  ashby_brook: {kind: line, joins: [ashby, brook], length: 2, colour: red}
  ashby_cliff: {kind: line, joins: [ashby, cliff], length: 3, colour: green}
  brook_cliff: {kind: line, joins: [brook, cliff], length: 1, colour: blue}
  brook_dale: {kind: line, joins: [brook, dale], length: 3, colour: yellow}
  cliff_elm: {kind: line, joins: [cliff, elm_end], length: 2, colour: red}
  dale_elm_north: {kind: line, joins: [dale, elm_end], length: 2, colour: green}
  dale_elm_south: {kind: line, joins: [dale, elm_end], length: 2, colour: blue}
  dale_ford: {kind: line, joins: [dale, ford], length: 4, colour: red}
  elm_glen: {kind: line, joins: [elm_end, glen], length: 3, colour: yellow}
  ford_glen: {kind: line, joins: [ford, glen], length: 1, colour: green}
  ford_haven: {kind: line, joins: [ford, haven], length: 2, colour: yellow}
  glen_haven: {kind: line, joins: [glen, haven], length: 3, colour: blue}

cards:
  wagon_deck:
    wagon: {combine: [colour], count: 12}
  ticket_deck:
    coast: {kind: ticket, start: ashby, goal: haven, worth: 10}
    hills: {kind: ticket, start: brook, goal: glen, worth: 7}
    river: {kind: ticket, start: cliff, goal: ford, worth: 6}

zones:
  stock: {holds: wagon_deck, shuffled: true, seen_by: nobody, refill_from: discards}
  discards: {seen_by: everyone}
  box: {holds: ticket_deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  errands: {each: player, seen_by: owner}

setup: |
  move 4 cards from stock to each hand
  move 1 card from box to each errands

turn: ask me to claim, draw else pass

actions:
  draw:
    when: count(stock) + count(discards) > 0
    do: move 2 cards from stock to me.hand
  claim:
    choose: line in lines where line.owner == none and count(wagons_for(line)) >= line.length
    do: |
      repeat line.length:
        move first(wagons_for(line)) from me.hand to discards
      line.owner = me

rules:
  wagons_for(line): card in me.hand where card.colour == line.colour
  mine: l in lines where l.owner == me
  longest(player): longest_path_length(l in lines where l.owner == player by l.length)

score: |
  (sum(l.length for l in mine()) + (if me in leaders(p in players by longest(p)) then 5 else 0)
   + sum((if t.goal in joined(t.start, mine()) then t.worth else -t.worth) for t in me.errands))

ends:
  all_claimed: {when: all(l.owner != none for l in lines) or round_number > 40}
