# Each program runs as the sandbox's setup, with three players who choose at random.
# `check(claim)` must hold. A line marked `# fault[code]` must go wrong in play.
# `more` holds further keys of the spec.
arithmetic: |
  let seven = me.cash - 3
  check(1 + 2 * seven == 15 and (1 + 2) * seven == 21 and -seven + 10 == 3)
  check(seven / 2 == 3 and -seven / 2 == -4 and seven / -2 == -4 and -seven / -2 == 3)
  check(seven % 3 == 1 and -seven % 3 == 2 and seven % -3 == -2)
  check(min(seven, 3, 5) == 3 and max(seven, 3, 9) == 9 and abs(-seven) == 7)
  me.cash = 1000000000
  check(me.cash + me.cash - me.cash == 1000000000)
logic stops early: |
  check(table.leader == none or table.leader.cash > 0)
  check(not (table.leader != none and table.leader.cash > 0))
  check((if table.pot == 0 then 0 else 5 / table.pot) == 0)
left to right:
  rules:
    bump: |
      table.pot += 1
      return table.pot
    pair(a, b): a * 10 + b
  do: |
    check(table.pot + bump() == 1)
    check(pair(table.pot, bump()) == 12)
    check(first([table.pot, bump()]) == 2)
    check(table.pot < bump())
collections left to right:
  rules:
    grab: |
      move 1 card from stack to me.hand
      return count(me.hand)
    size(cards, n): count(cards)
    bump: |
      table.pot += 1
      return 0
    second(numbers, n): n
    size_now(zone pile, n): count(pile)
  do: |
    check(count(me.hand + (penny for n in [grab()])) == 1)
    check(size(me.hand, grab()) == 1 and size_now(me.hand, grab()) == 3)
    check(nth(me.hand, grab()) == none)
    check(second((bump() for n in 1 to 2), table.pot * 2) == 4)
    check(last((bump() for n in 1 to 2) + [table.pot]) == 4)
    table.pot += bump()
    check(table.pot == 5)
a text is worked out once, whoever is told:
  rules:
    bump: |
      table.pot += 1
      return table.pot
  do: |
    say "{bump()}" to players
    check(table.pot == 1)
loops: |
  let total = 0
  for n in 1 to 10 where n % 2 == 0:
    if n > 8:
      break
    total += n
  check(total == 20)
  repeat 3: total += 1
  repeat -2: total = 0
  while total < 30:
    total += 4
  repeat:
    let half = total / 2
    total = half
  until half < 5
  check(total == 3)
collections: |
  check(count(shops) == 3 and sum(s.price for s in shops) == 8)
  check(count(s.price > 2 for s in shops) == 2)
  check(best(s in shops by s.price) == dairy and worst(s in shops by s.price) == bakery)
  check(count(leaders(s in shops by s.price)) == 2 and last(leaders(s in shops by s.price)) == market)
  check(first(s in shops where s.price > 3) == none and max(s.price for s in shops where false) == none)
  check(all(false for s in shops where false) and not any(s in shops where false))
  check(count(distinct(s.colour for s in shops)) == 2)
  check(nth(colours, 2) == green and nth(colours, 0) == none and nth(colours, 4) == none)
  check(position(blue) == 3 and position(market, shops) == 3 and position(start, shops) == 0)
  check(bakery is shop and start is not shop and red < blue and 3 in 1 to 3 and 4 not in [1, 5])
  check(dairy in (s in shops where s.price == 3) and bakery not in (s in shops where s.price == 3))
collections are equal in any order: |
  move 2 cards from stack to me.hand
  check(me.hand == [letter_2, letter_1] and me.hand != [letter_1] and p1.hand == [])
  check((s.price for s in shops) == [3, 2, 3] and (s.price for s in shops) != [2, 2, 3])
sorting keeps ties in order: |
  let ranked = sorted(s in shops by -s.price)
  check(nth(ranked, 1) == dairy and nth(ranked, 2) == market and nth(ranked, 3) == bakery)
  let numbers = sorted(n * 37 % 101 - 50 for n in 1 to 100)
  check(all(nth(numbers, n) < nth(numbers, n + 1) for n in 1 to 99))
names take their type from later lines: |
  let richest = none
  let seen = []
  p1.cash = 50
  for p in players:
    if richest == none or p.cash > richest.cash:
      richest = p
    seen += [p.cash]
  check(richest == p1 and sum(seen) == 70)
  let lowest = none
  for n in [4, -1, 3]:
    if lowest == none or n < lowest:
      lowest = n
  check(lowest == -1)
  let dearest = none
  for s in shops:
    dearest = if dearest == none or s.price > dearest.price then s else dearest
  check(dearest == dairy)
rules:
  rules:
    factorial(n): |
      if n > 1:
        return n * factorial(n - 1)
      return 1
    find(price): |
      for s in shops where s.price == price:
        return s
    countdown(n): |
      let own = [n]
      if n == 0:
        return own
      let rest = countdown(n - 1)
      return own + rest
    total(numbers): sum(numbers)
    twice(rule deed, n): deed(deed(n))
    size(zone pile): count(pile)
  do: |
    check(factorial(10) == 3628800 and twice(factorial, 3) == 720)
    check(find(3) == dairy and find(9) == none)
    check(total(countdown(20)) == 210 and first(countdown(4)) == 4)
    check(size(stock) == 6 and size(me.hand) == 0)
ordered piles: |
  check(stack.top == letter_1 and first(stack) == letter_4)
  move 1 card from stack under stack
  check(stack.top == letter_2 and first(stack) == letter_1)
  move 2 cards from stack to discards
  check(discards.top == letter_3)
  move all from discards under stack
  check(first(stack) == letter_2 and nth(stack, 2) == letter_3 and discards.top == none)
shuffled piles keep what is put on and under them: |
  move letter_1 from stack to stock
  move letter_2 from stack under stock
  move letter_3 from stack under stock
  move 1 card from stock to p0.hand
  let next = stock.top
  move 1 card from stock to p1.hand
  move 5 cards from stock to p2.hand
  check(letter_1 in p0.hand and next in p1.hand and all(c in deck for c in p2.hand))
  check(stock.top == letter_2)
empty piles: |
  move 2 cards from stock to discards
  move 9 cards from stock to me.hand
  check(count(me.hand) == 6 and stock is empty and discards is empty and stock.top == none)
  move 1 card from stock to each hand
  move none from stock to me.hand
  check(count(me.hand) == 6 and p1.hand is empty and random(p1.hand) == none)
a loop sees a zone as it was: |
  for card in stack:
    move card from stack to me.hand
  check(count(me.hand) == 4)
  let held = me.hand
  move (c in me.hand where c.number > 2) from me.hand to p1.hand
  swap(me.hand, p2.hand)
  check(count(held) == 4 and count(p1.hand) == 2 and count(p2.hand) == 2 and me.hand is empty)
following: |
  follow(bakery)
  follow(market, p1)
  follow(joker)
  follow(start)
  follow(discards.top)
  check(me.cash == 8 and p1.cash == 107 and table.pot == 7)
boards: |
  check(ahead(start, 2) == dairy and ahead(start, -1) == cell_3_4 and distance(dairy, bakery) == 15)
  check(ahead(start, 2, low_road) == cell_1_2 and ahead(start, 4, low_road) == none)
  check(ahead(bakery, 1, low_road) == none and distance(start, cell_1_1, low_road) == 3)
  check(count(exits(start)) == 2 and exits(market) is empty and last(high_road) == market)
  check(count(high_road + low_road) == 8 and low_road is not empty and low_road != high_road)
  check(space_at(2, 3) == cell_2_3 and space_at(4, 1) == none and space_at(1, 0) == none)
  check(count(row_spaces(1)) == 4 and count(column_spaces(1)) == 3 and row_spaces(9) is empty)
  check(count(neighbours(cell_1_1)) == 2 and count(diagonal_neighbours(cell_2_2)) == 4)
  for c in [cell_1_4, cell_2_3, cell_3_2, cell_2_1]:
    c.mark = me
  check(line_through(cell_2_3, c in cells where c.mark == me) == 3)
  check(line_through(cell_2_1, c in cells where c.mark == me) == 2)
  check(line_through(cell_1_1, c in cells where c.mark == me) == 0)
pieces: |
  last(p1.pawns).at = dairy
  check(count(pawns) == 6 and first(x in pawns where x.at == dairy).owner == p1)
  check(last(p1.pawns).number == 2 and p1_pawn_1.at == start and p1_pawn_2.at == dairy)
seats: |
  p0.meter = 5
  move letter_1 from stack to p0.tray
  swap_seats(p0, p1)
  check(p1.meter == 5 and letter_1 in p1.tray and p0.seat == 2 and p0.number == 1)
  check(left_of(p0) == p2 and right_of(p0) == p1 and left_of(p1, 2) == p2 and p3 == none)
  reverse_order()
  check(player_after(p0) == p1 and last(players_from(p0)) == p2)
  eliminate(p1)
  check(player_after(p0) == p2 and count(players) == 2 and count(everyone) == 3)
  check(first(opponents) == p2 and not p1.in_game)
asking: |
  check((ask p1 to never) == none and not can(never) and can(p1, spend(1)))
  check((ask p1 to never, spend(3) else wait) == spend and p1.cash in 7 to 9 and me.cash == 10)
  check((ask p1 to spend(0) else wait) == wait)
  ask players to spend(1)
  check(me.cash == 9 and p2.cash == 9)
choosing: |
  check((choose c in me.hand) == none and (choose n in 1 to table.pot) == none)
  check((choose n in -3 to 3 where n == -1) == -1)
  move all from stock to me.hand
  let three = choose 3 c in me.hand where c is coin
  move three from me.hand to discards
  check(count(discards) == 3 and joker in me.hand)
  check(count(choose 9 c in me.hand) == 3 and count(p1 chooses 1 to 2 n in 1 to 9) in 1 to 2)
decisions deep inside loops and calls:
  rules:
    climb(depth): |
      if depth == 0:
        return 0
      let total = 0
      for n in [1, 2]:
        ask me to wait
        total += n + climb(depth - 1)
      return total
  do: check(climb(3) == 21)
end turn leaves every rule:
  rules:
    quit: |
      repeat:
        ask me to wait
        end turn
  do: |
    quit()
    check(false)
an action calls a rule whose names take their type later:
  more: |
    actions:
      tip: richest().cash += 1
      skim: table.pot += 1
  rules:
    richest: |
      let found = none
      for p in players where found == none or p.cash > found.cash:
        found = p
      return found
  do: |
    check((ask me to tip else skim) == tip and me.cash == 11)
    check((ask me to never, skim) == skim and table.pot == 1)
rules that call each other agree on what they give:
  rules:
    ping(n): |
      if n > 5:
        return 1
      if n > 0:
        return pong(n) + echo(9)
      return none
    pong(n): if ping(n - 1) == none then 7 else 8
    echo(n): ping(n)
  do: check(ping(1) == 8 and ping(0) == none)
a choice between 0 and 1 is a number, not a condition: |
  let n = abs(me.cash - 4)
  table.pot = if n > 1 then 1 else n
  me.meter = count(p.cash > 0 for p in [me])
  table.leader = if n > 1 then p1 else p0
  check(table.pot == 1 and me.meter == 1 and table.leader == p1)
several cards chosen from another's zone: |
  move 2 cards from stack to p1.hand
  ask me to wait
  let both = choose 2 c in left_of(me).hand
  let neither = choose table.pot c in left_of(me).hand
  ask me to wait
  reveal(both)
  check(both == p1.hand and (may choose c in neither) == none)
a loop that only a return leaves:
  rules:
    climb: |
      while true:
        table.pot += 2
        if table.pot > 5:
          return table.pot
  do: check(climb() == 6)
as_usual passes on a parameter that a loop hides:
  more: |
    spaces:
      kiosk:
        kind: shop
        price: 4
        colour: red
        do: |
          for self in [bakery]:
            as_usual()
  do: |
    follow(kiosk)
    check(me.cash == 6)
short lists are cheap, however long they could grow:
  rules:
    among(n, numbers): n in numbers
  do: |
    let seen = [1]
    seen += [2]
    for n in 1 to 6000 where among(n, seen):
      table.pot += 1
    check(table.pot == 2)
    check((choose bid in (n * 5 for n in 1 to me.cash / 5)) in [5, 10])
a space without the state has no first value of it:
  more: |
    spaces:
      pit: {numbered: 2, state: {seeds: 4, open: true}}
  do: |
    check(pit_1.open and not start.open and pit_2.seeds == 4)
    table.pot = me.at.seeds  # fault[no-such-field]
a player who is not there is none:
  more: |
    table: {dealer: p1, ghost: p3, token: p3_pawn_1}
    spaces:
      den: {numbered: 2, fields: {keeper: p2}, state: {guest: p2}}
      den_2: {keeper: p3, guest: p3}
  do: |
    check(table.dealer == p1 and table.ghost == none and table.token == none)
    check(den_1.keeper == p2 and den_2.keeper == none and den_1.guest == p2 and den_2.guest == none)
    check(p3_pawn_1 == none and p2_pawn_2.owner == p2)
a plural of one's own is a parameter's type:
  more: |
    pieces:
      die: {each: player, count: 2, plural: dice, state: {face: 3}}
    spaces:
      mouse: {numbered: 3, plural: mice}
  rules:
    total(dice, mice nest): sum(d.face for d in dice) + count(nest)
  do: check(total(me.dice, mice) == 9)
a space with the name of its kind has its own do:
  more: |
    spaces:
      shop: {kind: shop, price: 1, colour: red, do: table.pot = 3}
  do: |
    follow(shop)
    check(table.pot == 3 and me.cash == 10)
a grid for each colour:
  more: |
    spaces:
      sea: {combine: [colour], rows: 2, columns: 2}
  do: |
    check(neighbours(red_1_1) == [red_1_2, red_2_1] and diagonal_neighbours(blue_1_1) == [blue_2_2])
    check(line_through(green_1_1, seas) == 2)
a zone with the name of a table field:
  more: |
    table: {hand: 1, top: 2}
  do: |
    move 1 card from stack to me.hand
    swap(me.hand, p1.hand)
    reveal(stack.top)
    swap(table.hand, table.top)
    check(p1.hand == [letter_1] and table.hand == 2)
actions offered with others:
  more: |
    actions:
      first_extra: {offered_with: never, when: "false"}
      second_extra: {offered_with: first_extra}
  do: |
    check((ask me to never) == second_extra)
    check((ask me to never, spend(1) else second_extra) == spend)
adding to a list in a name: |
  let xs = []
  for n in 1 to 2000:
    xs += [n]
  let ys = [1, 2]
  let before = ys
  for y in ys:
    ask me to wait
    ys += n in [y + 2, y + 2] where n not in ys
  ys += ys
  check(count(xs) == 2000 and before == [1, 2] and sum(ys) == 34 and last(ys) == 4)
a kind with state and no spaces:
  more: |
    spaces:
      trap: {numbered: 0, state: {armed: true}}
    kinds:
      well: {state: {depth: 3}}
  do: check(not any(t.armed for t in traps) and sum(w.depth for w in wells) == 0)
a kind that an option leaves empty:
  more: |
    spaces:
      pond: {numbered: 0, kind: water}
    kinds:
      water: {fields: {toll: 1}, do: me.at = self}
  do: check(sum(w.toll for w in waters) == 0 and not (me.at is water and me.at.toll > 0))
a hook on one kind keeps the do of the other:
  more: |
    kinds:
      lucky:
    spaces:
      bank: {kind: shop, price: 4, colour: red, state: {gold: 0}}
      stall: {kind: shop, price: 1, colour: red, numbered: 2}
      ring: {numbered: 2, do: table.pot += 100}
      ring_2: {kind: lucky}
      clover: {kind: lucky}
    before: {bank: table.pot += 1, lucky: table.pot += 1000}
    after: {stall: table.pot += 10}
  do: |
    follow(bank)
    follow(stall_2)
    check(me.cash == 5 and table.pot == 11)
    follow(ring_2)
    follow(clover)
    follow(ring_1)
    check(table.pot == 2211)
the kind of a kind:
  more: |
    spaces:
      bank: {kind: shop, price: 4, colour: red, state: {gold: 5}}
      branch: {kind: bank, price: 2, colour: green}
  do: |
    follow(branch)
    check(me.cash == 8 and branch.gold == 5 and branch is shop and last(shops) == branch)
as_usual in an entry that makes many:
  more: |
    spaces:
      stall:
        kind: shop
        price: 3
        colour: red
        numbered: 2
        do: "repeat self.number: as_usual()"
  do: |
    follow(stall_2)
    check(me.cash == 4)
hooks on things that share a name:
  more: |
    spaces:
      jail: {do: table.pot = 1}
      turn:
      shop: {kind: shop, price: 1, colour: red}
    before: {turn: end finished, shop: me.cash += 10}
    after: {spaces.jail: table.pot += 10, rules.jail: table.pot += 100, deck.joker: table.pot = 0}
    only_if: {cards.joker: me == p1}
  rules:
    jail: table.pot = 2
  do: |
    follow(jail)
    check(table.pot == 11)
    jail()
    follow(joker)
    check(table.pot == 102)
    follow(joker, p1)
    follow(shop)
    check(table.pot == 0 and me.cash == 19)
a round of the table is not upset by a change of seats:
  rules:
    shuffle_along(player): swap_seats(player, left_of(player))
  do: |
    for p in players_from(me):
      table.pot = table.pot * 10 + p.number
      ask p to wait
      shuffle_along(p)
    check(table.pot == 123)
    let order = players_from(p2)
    let seen = []
    for p in players_from(p2):
      seen += [p]
      swap_seats(p0, p1)
    check(all(nth(seen, n) == nth(order, n) for n in 1 to 3))
a player may stop though the hand that the cards came from is empty: |
  move all from stock to me.hand
  let held = me.hand
  move all from me.hand to discards
  check(any((may choose c in held) == none for n in 1 to 40))
  check(any(count(choose 1 to 2 c in held) == 1 for n in 1 to 40))
a question that is not put is not worked out: |
  ask me to never saying "Rob {table.leader.cash}?"
  check((choose c in me.hand saying "Beat {first(me.hand).worth}?") == none)
what is revealed is worked out once:
  rules:
    counted: |
      table.pot += 1
      return penny
  do: |
    reveal(counted() for n in 1 to 2, players)
    check(table.pot == 2)
ends are tested before a choice of several with nothing to pick:
  more: |
    set: {ends.finished: {when: table.pot == 1}}
  do: |
    table.pot = 1
    let picked = choose 2 n in 1 to 0
    end wrong
overflow: |
  me.cash = 1000000000
  me.cash += 1  # fault[overflow]
product overflow: |
  table.pot = 100000
  check(table.pot * table.pot > 0)  # fault[overflow]
out of range: |
  table.level = me.cash  # fault[out-of-range]
dividing by zero: |
  me.cash = 1 / table.pot  # fault[divide-by-zero]
none has no fields: |
  table.leader.cash = 1  # fault[is-none]
none is not a number: |
  me.cash = max(s.price for s in shops where s.owner == me)  # fault[is-none]
missing fact: |
  me.cash = me.at.price  # fault[no-such-field]
missing state: |
  me.at.owner = me  # fault[no-such-field]
card not there: |
  move joker from me.hand to discards  # fault[not-there]
die without sides: |
  me.cash = roll_die(table.pot)  # fault[out-of-range]
chosen number too far: |
  me.cash = 5000
  table.pot = sum(choose 2 ns in 1 to me.cash)  # fault[out-of-range]
endless loop: |
  while me.cash > 0:  # fault[endless]
    table.pot = 1 - table.pot
endless questions: |
  repeat:
    ask me to wait  # fault[endless]
endless list: |
  let xs = [1]
  repeat:
    xs = xs + xs  # fault[too-big]
endless adding to a list: |
  let xs = [1]
  repeat:
    xs += xs  # fault[too-big]
endless searching of a long list: |
  let xs = 1 to 20000
  repeat 6000:  # fault[endless]
    if 1 + table.pot in xs:
      me.cash = 1
endless recursion:
  rules:
    dive(n): |
      dive(n + 1)  # fault[too-deep]
  do: dive(0)
a decision whose listing always faults:
  more: |
    actions:
      act:
        when: |
          table.leader.number > 0  # fault[is-none]
  do: |
    table.pot += roll_die(6)
    let n = table.pot
    table.pot = 0
    ask me to act
    ask me to wait
    table.pot = n
a value for each key:
  more: |
    player: {goods: {for_each: colour, start: {green: 2}, min: 0}}
    table: {votes: {for_each: player, start: 1}}
    set: {shop: {state: {stock: {for_each: colour, start: [1, 2, 3]}}}, dairy: {stock: {red: 7}}}
  do: |
    for c in colours:
      p1.goods[c] += position(c)
    check(p1.goods[green] == 4 and me.goods[green] == 2 and sum(p1.goods) == 8)
    table.votes[left_of(me)] += 2
    check(count(table.votes) == 3 and best(p in players by table.votes[p]) == p1)
    check(dairy.stock == [7, 2, 3] and bakery.stock[red] == 1)
    swap(p1.goods[blue], me.goods[first(colours)])
    check(me.goods[red] == 3 and p1.goods[blue] == 0)
an entry keeps its range:
  more: |
    player: {goods: {for_each: colour, min: 0}}
  do: |
    me.goods[last(colours)] -= 1  # fault[out-of-range]
a key that is none:
  more: |
    table: {votes: {for_each: player}}
  do: |
    table.votes[table.leader] += 1  # fault[is-none]
lists in fields and facts:
  more: |
    table: {queue: players, rolls: [3, 1]}
    set:
      shop: {fields: {needs: colours, cost: {for_each: colour, start: 1}}}
      dairy: {needs: [red, red, blue], cost: {blue: 4}}
      bakery: {needs: green}
  do: |
    check(dairy.needs == [red, blue, red] and bakery.needs == [green] and market.needs is empty)
    check(dairy.cost[blue] == 4 and sum(dairy.cost) == 6 and start.cost[red] == 0)
    table.queue += [p2, p1, p2]
    table.queue -= [p2]
    check(first(table.queue) == p1 and count(table.queue) == 2)
    for n in table.rolls:
      table.rolls += [n + 1]
    check(table.rolls == [3, 1, 4, 2] and last(table.rolls) == 2)
a list that is full:
  more: |
    table: {rolls: {type: numbers, longest: 2}}
  do: |
    table.rolls = [1, 2]
    table.rolls += [3]  # fault[too-big]
taking one collection from another: |
  let left = [1, 2, 1, 3] - [1, 9]
  check(first(left) == 2 and left == [1, 2, 3])
  left -= [3, 3]
  check(left == [1, 2] and first(reversed(left)) == 1 and opponents - [p1] == [p2])
several keys: |
  check(best(s in shops by [s.price, s.colour == red]) == market)
  check(worst(s in shops by [s.colour, -s.price]) == market)
  check(leaders(s in shops by [s.price, 0]) == [dairy, market])
  let ordered = sorted(n in [3, 1, 0, 2] by (k in [5, -1000000000, 7] where k < 7 * n))
  check(first(ordered) == 0 and nth(ordered, 2) == 1 and nth(ordered, 3) == 3)
a trial move leaves no trace:
  rules:
    spree(n): |
      me.cash -= n
      bakery.owner = me
      move n cards from stack to me.hand
      eliminate(p1)
      next_player = p2
      if n > 1:
        spree(n - 1)
      table.pot = would(swap(me.cash, table.pot), table.pot) + 1
  do: |
    check(would(spree(2), [me.cash, table.pot, count(me.hand), count(players)]) == [7, 8, 3, 2])
    check(would(spree(1), would(spree(1), stack.top)) == letter_3)
    check(me.cash == 10 and table.pot == 0 and bakery.owner == none and next_player == p0)
    check(me.hand is empty and count(stack) == 4 and stack.top == letter_1 and p1.in_game)
    for card in stack:
      table.pot += would(spree(2), count(stack))
    check(table.pot == 4)
groups and subsets:
  rules:
    pairs(numbers): g in groups(numbers) where count(g) == 2
  do: |
    let found = pairs([5, 3, 5, 9, 3, 1])
    check(count(found) == 2 and first(found) == [3, 3] and last(found) == [5, 5])
    check(pairs([1]) is empty and first(pairs([1])) is empty and any(found))
    let all_of = []
    for g in subsets(1 to 4, 0, 9):
      if count(g) == 3:
        break
      all_of += subsets(g, 2)
    check((sum(g) for g in all_of) == [3, 4, 5, 5, 6, 7])
    check(count(subsets(1 to 20, 5)) == 15504 and count(subsets([1, 1], 3)) == 0)
    check(best(s in subsets(shops, 2) by [sum(x.price for x in s), bakery in s]) == [dairy, market])
    check(count(leaders(g in reversed(all_of) by sum(g) % 5)) == 1)
    move last(subsets(stack, 2)) from stack to me.hand
    check(me.hand == [letter_1, letter_2])
a group is held while a player decides: |
  let seen = 0
  for g in subsets(stack, 2, 3):
    seen += count(g) + position(choose c in g) * 0
  check(seen == 24)
too many groups to keep: |
  let kept = subsets(1 to 20, 5)  # fault[too-big]
  check(any(kept))
going on to the next round: |
  let seen = []
  for n in 1 to 9:
    if n % 2 == 0: continue
    if n > 2:
      if n == 5:
        continue
      elif n == 9:
        break
      for m in 1 to 2:
        if m == 1: continue
        seen += [-n]
    seen += [n]
  check(seen == [1, -3, 3, -7, 7])
  repeat:
    table.pot += 1
    let is_done = table.pot == 3
    if table.pot > 1: continue
    me.cash += 1
  until is_done
  check(me.cash == 11)
sitting out:
  more: |
    player: {folded: {sits_out: true}}
  do: |
    p1.folded = true
    check(players == [p0, p2] and left_of(p0) == p2 and opponents == [p2] and p1.in_game)
    move 1 card from stock to each hand
    next_player = p1
    check(p1.hand is empty and next_player == p2)
    p1.folded = false
    check(players == everyone and next_player == p1)
an option that names a player:
  more: |
    options: {dealer: {default: p2}, guest: {default: p3}}
    table: {button: dealer}
  do: check(dealer == p2 and table.button == p2 and guest == none)
pieces of several sorts, and of nobody's:
  more: |
    kinds:
      unit: {fields: {speed: 1}, state: {at: space, hits: 0}}
      beast: {state: {lair: dairy}}
    pieces:
      scout: {kind: unit, each: player, count: 2, speed: 3, at: bakery}
      tank: {kind: unit, each: player, hits: 2, fields: {armour: 4}}
      wolf: {kind: beast, count: 2}
      bear: {kind: beast, lair: market}
  do: |
    check(me.units == me.scouts + [me.tank] and count(scouts) == 6 and p1.tank == p1_tank_1)
    check(p1.tank is tank and p1.tank is not scout and p1.tank.owner == p1)
    check(me.tank.speed == 1 and me.tank.armour == 4 and sum(u.speed for u in me.units) == 7)
    check(me.tank.hits == 2 and me.tank.at == none and last(me.scouts).number == 2)
    check(beasts == [wolf_1, wolf_2, bear] and dairy.beasts == wolfs and market.beast == bear)
    check(count(bakery.units) == 6 and bakery.unit == p0_scout_1 and start.unit == none)
    p2.tank.at = start
    check(start.unit == p2.tank)
    swap(p2.tank.at, p0_scout_1.at)
    check(start.unit == p0_scout_1 and bakery.unit == p0_scout_2 and last(bakery.units) == p2.tank)
    for unit in bakery.units where unit != p2.tank:
      unit.at = none
    check(bakery.unit == p2.tank and would(swap(p2.tank.at, me.tank.at), bakery.unit) == me.tank)
    check(bakery.unit == p2.tank)
    table.pot = p0_scout_1.armour  # fault[no-such-field]
zones as values:
  rules:
    home(card): |
      if card is coin:
        return left_of(me).hand
      return discards
    size(zone pile): count(pile)
    emptier(zone a, zone b): worst(z in [a, b] by count(z))
    show_one: reveal(first([stock, stack]))
  do: |
    show_one()
    move [penny, joker] from stock to (if strict then stack else me.tray)
    for card in me.tray:
      move card from me.tray to home(card)
    check(p1.hand == [penny] and discards == [joker])
    let cards = home(joker)
    let pile = worst(z in [stack, discards] by count(z))
    move 1 card from stack to pile
    check(pile == discards and stack != pile and pile.top == letter_1 and cards == [joker])
    check(size(pile) == 2 and joker in pile and pile is not empty)
    pile = stack
    swap(pile, discards)
    check(stack.top == letter_1)
    for hand in (p.hand for p in players) where hand is empty:
      move 1 card from discards to hand
    check((count(p.hand) for p in players) == [1, 1, 1])
    move all from (choose z in [me.hand, p1.hand]) to p2.tray
    check(count(p2.tray) == 1 and emptier(p2.tray, p1.tray) == p1.tray)
no zone: |
  move 1 card from first(z in [stack, stock] where strict) to discards  # fault[is-none]
rotating and gathering: |
  for p in players:
    move 1 card from stack to p.hand
  rotate(hand)
  check(p1.hand == [letter_1] and p0.hand == [letter_3])
  rotate(hand, -2)
  check(p2.hand == [letter_1])
  eliminate(p1)
  rotate(hand)
  check(p0.hand == [letter_1] and p1.hand == [letter_3])
  move all from each hand to each tray
  check(p1.tray == [letter_3])
  move 1 card from each tray to (choose p in players).hand
  check(max(count(p.hand) for p in players) == 3)
a face takes a copy out of a collection:
  more: |
    cards: {beasts: {goblin: {count: 2, state: {wounds: 0}}}}
    zones: {den: {holds: beasts, seen_by: everyone}}
    table: {hunted: cards}
  do: |
    table.hunted = den
    table.hunted -= [goblin]
    check(count(den - [goblin]) == 1 and first(table.hunted) == last(den))
    check(first(den - [last(den)]) == first(den) and count([goblin] - den) == 0)
