"""The pieces of which random programs are made. `<kind>` stands for any value of that kind.

A form that starts with `!` does more than look, and one that starts with `?` may well fault.
Kinds are narrower than types: a `player` is never none and `anyone` may be, a `pile` has a top.
"""


def _forms(text):
    return [form.strip() for line in text.strip().split("\n") for form in line.split(" | ")]


_VALUES = {
    "number": """
        0 | 1 | 2 | -3 | 7 | limit | table.pot | table.level | me.cash | <player>.cash | ?999999999
        turn_number | round_number | player_count | <player>.score | <player>.vote | <player>.meter
        <player>.number | <player>.seat | <player>.team | <pawn>.number | <shop>.price
        ?<card>.worth | <shop>.visits | ?<space>.visits | (<number> + <number>)
        (<number> - <number>) | (-<number>) | (<number> * <small>) | (<number> / 3)
        (<number> / -2) | (<number> % 4) | (<number> % -3) | ?(<number> / <number>)
        ?(<number> % <number>) | ?(<number> * <number>) | ?(<found> + 1) | min(<number>, <number>)
        max(<number>, <number>, <number>) | abs(<number>) | <small> | count(<cards>)
        count(<players>) | count(<bools>) | count(<spaces>) | sum(<numbers>)
        position(<card>, <cards>) | position(<number>, <numbers>) | position(<colour>)
        position(<anyone>) | distance(<space>, <space>) | line_through(<space>, <spaces>)
        longest_path_length(<few>) | longest_path_length(<x:few> by <small>)
        longest_path_length(<few>, <spaces>)
        count(<space>.pawns) | position(<space>.pawn) | position(<any_pawn>)
        times_stood() | times_stood(<player>) | count(border(<spaces>))
        would(rearrange(<?player>, <?small>), <?number>) | count(would(rearrange(me, 1), <?cards>))
        (if <bool> then <number> else <number>) | <formula>(<number>) | twice(<formula>, <number>)
        !roll_die(4) | !roll_die(<small> + 1, <player>) | !?roll_die(<number>) | !deep(<small>)
        !sum(choose <small> n in <?smalls>) | up_to_two(<numbers>) | !meddle()
        <player>.goods[<colour>] | table.owed[<player>] | lot.cost[<colour>]
    """,
    "small": "0 | 1 | 2 | 3 | table.level | (<number> % 4) | (<number> % 3) | !meddle()",
    "found": """
        first([1, -1]) | min(<numbers>) | max(<numbers>) | first(<numbers>) | last(<numbers>)
        nth(<numbers>, <number>) | distance(<space>, <space>, <track>) | !random(<numbers>)
        worst(<x:numbers> by <number>) | (if <bool> then <number> else none)
        !(choose <x:smalls> where <?bool>) | !(<player> may choose n in -2 to 1)
    """,
    "bool": """
        !oust() | !(meddle() > 1) | !(dime in (<x:cards> where oust()))
        strict | true | table.open | (<number> < <number>) | (<number> == <number>) | (not <bool>)
        (<number> >= <number>) | (<number> <= <small>) | (<found> != <number>) | (<found> is none)
        (<bool> and <bool>) | (<bool> or <bool>) | (<bool> == <bool>) | (<colour> > <colour>)
        (<card> in <cards>) | (<anyone> not in <players>) | (<number> in <numbers>)
        (<space> in <track>) | (<card> is coin) | (<anywhere> is not shop) | (<cards> is empty)
        (<players> is not empty) | (<player> != <anyone>) | (<cards> == <cards>) | <player>.in_game
        (<numbers> != <numbers>) | any(<cards>) | any(<bools>) | all(<bools>) | first(<bools>)
        (<action> == wait) | can(<offer>) | can(<player>, <offer>) | (<anywhere> == <space>)
    """,
    "player": """
        !nth(everyone, meddle() % 2 + 1) | !first(q in players + [me] where q == me or oust())
        me | p0 | p1 | active_player | next_player | left_of(<player>) | right_of(<player>)
        left_of(<player>, 2) | right_of(<player>, <small>) | player_after(<player>) | <pawn>.owner
        best(q in everyone by q.cash) | (if <bool> then <player> else <player>) | ?<anyone>
        !random(everyone) | !(<player> chooses q in everyone)
    """,
    "anyone": """
        p3 | p2 | table.leader | <player> | first(<players>) | last(<players>) | <space>.mark
        best(<x:players> by <number>) | (if <bool> then none else <player>)
        !(may choose <x:players> where <?bool> saying <?text>)
    """,
    "space": """
        start | cell_2_2 | cell_1_4 | <shop> | <player>.at | <pawn>.at | ahead(<space>, <number>)
        !random(cells) | ?<anywhere>
    """,
    "anywhere": """
        last(cells) | <space> | ahead(<space>, <number>, <track>) | space_at(<small>, <number>)
        first(<spaces>) | nth(<spaces>, <small>) | worst(<x:spaces> by <bool>)
        !(choose s in <?spaces>) | step(<anywhere>, <direction>)
        step(<space>, <direction>, <number>)
    """,
    "any_pawn": "p0_pawn_1 | <space>.pawn | first(<space>.pawns) | <pawn>",
    "direction": "north | south_west | east | turned(<direction>, <number>)",
    "few": "shops | lanes | (column_spaces(<small>) + row_spaces(1) + lanes + [<anywhere>])",
    "shop": "bakery | dairy | market | nth(shops, <number> % 3 + 1) | !(choose s in shops)",
    "pawn": "p1_pawn_2 | first(<player>.pawns) | last(pawns) | ?p3_pawn_1 | !random(pawns)",
    "colour": "red | blue | <shop>.colour | max(colours) | !(choose k in colours)",
    "track": "high_road | low_road | nth(tracks, <number> % 2 + 1)",
    "action": """
        wait | pass | table.latest | !(ask <player> to <offers>)
        !(ask <player> to <offers> saying <?text>)
    """,
    "card": """
        penny | joker | stack.top | discards.top | <player>.heap.top | !<pile>.top | first(<cards>)
        last(<cards>) | nth(<cards>, 2) | max(<cards>) | best(<x:cards> by <number>)
        peek(<ordered>) | !pick_from(<zone>) | !(may choose c in held(<?player>) where c == joker)
        (if <bool> then <card> else <card>) | !random(<cards>) | !(<player> chooses c in <?cards>)
        !(may choose <x:cards> where <?bool>) | !(<player> may choose c in <?cards> where c is coin)
    """,
    "shuffled": "stock | me.pack | <player>.pack",
    "ordered": "stack | discards | <player>.heap",
    "plain": "me.hand | p0.hand | <player>.hand | <player>.tray | <shop>.crate",
    "pile": "(if <bool> then <ordered> else <ordered>) | stock | discards | <shuffled> | <ordered>",
    "zone": "me.hand | stock | <pile> | <plain> | <player>.hand",
    "cards": """
        deck | me.hand | stock | <zone> | <zone> | [<card>, <card>] | (<x:cards> where <bool>)
        (c in <zone> where c is coin) | (<cards> + <cards>) | sorted(<cards>) | distinct(<cards>)
        leaders(<x:cards> by <bool>) | (if <bool> then <cards> else <cards>)
        (if <bool> then <player>.hand else <player>.hand) | (if <bool> then [] else <cards>)
        (<cards> - <cards>) | reversed(<cards>) | sorted(<x:cards> by [<bool>, <number>])
        first(groups(<x:cards> by <small>)) | last(g in by_kind(<zone>) where <bool>)
        best(g in subsets(<zone>, 0, 2) by count(g) - <small>) | nth(subsets(<zone>, <small>), 2)
        (fullest() + <cards>) | (c in nth([<zone>, <zone>], <small> % 2 + 1) where <bool>)
        doubled(<cards>) | held(<player>) | coins_of(<cards>)
        !(choose 0 to 2 c in coins_of(<?zone>)) | !(choose <small> to <small> c in <?cards>)
        !(<player> may choose 2 <x:cards> where <?bool>)
    """,
    "players": """
        players | everyone | opponents | players_from(<player>) | opponents_of(<player>)
        team_of(<player>) | [<player>, <player>] | leaders(<x:players> by <number>)
        table.queue | (<players> - <players>) | leaders(<x:players> by [<colour>, <number>])
        (<x:players> where <bool>) | (<players> + <players>) | (<player> for <x:numbers>)
    """,
    "spaces": """
        shops | row_spaces(<small>) | column_spaces(<number>) | neighbours(<space>) | exits(<space>)
        diagonal_neighbours(<space>) | (<track> + <spaces>) | (<x:spaces> where <bool>)
        (c in cells where c.mark == <anyone>) | (w.at for w in pawns)
        joined(dairy, <few>) | joined(<space>, lanes)
        touching(<space>) | ray(<space>, <direction>) | ray(<space>, <direction>, <spaces>)
        connected(<space>, <spaces>) | connected(<space>, c in spaces where c != dairy, <small>)
        border(<spaces>) | shortest_path(<space>, <anywhere>)
        shortest_path(<space>, <spaces>, <spaces>)
    """,
    "smalls": "[2, 0, 2] | (1 to <small>) | (0 to table.level) | (<small> for <x:numbers>)",
    "numbers": """
        [1, 2] | <smalls> | [<number>, <number>] | (<number> for <x:players>) | sorted(<numbers>)
        (<number> for <x:cards> where <bool>) | (<x:numbers> where <bool>) | distinct(<numbers>)
        sorted(<x:numbers> where <bool> by <number>) | (<numbers> + <numbers>)
        <player>.goods | table.owed | me.notes | lot.rents | sorted(<x:numbers> by <numbers>)
        (sum(g) for g in subsets(<smalls>, <small>, <small>)) | worst(g in groups(<numbers>) by g)
        (count(g) for g in sorted(h in (held(me) for <x:players>) + by_kind(<zone>) by count(h)))
    """,
    "bools": "[true, false] | (<bool> for <x:numbers>) | (<bool> for <x:players>)",
    "formula": "double | halve",
    "text": '"Well?" | "{me} has {<number>}" | "{<cards>} or {<anyone>}?"',
    "shown": """
        me | <number> | <found> | <bool> | <anyone> | <anywhere> | <card> | <cards> | <players>
        <spaces> | <numbers> | <pawn> | <action>
    """,
    "offer": "wait | never | shed | spend(2) | spend(<?small>)",
}

_STATEMENTS = """
    table.pot = <number> % 100 | <player>.cash += <number> % 10 | <player>.meter -= <small>
    table.level = <number> % 6 | <player>.vote = <number> % 4 | <player>.at = <space>
    ?table.level = <number> | ?me.cash += <number> | ?<space>.mark = <anyone> | <pawn>.at = <space>
    table.leader = <anyone> | table.open = <bool> | table.latest = <action> | <shop>.visits += 1
    random(cells).mark = <player> | me.vote = roll_die(3) | me.pick = <card>
    <player>.goods[<colour>] = <number> % 5 | table.owed[<player>] += <small> | reveal(me.goods)
    table.queue = distinct(<players>) | table.queue -= <players> | ?<player>.notes += <smalls>
    swap(me.goods[<colour>], <player>.goods[red]) | swap(me.notes, <player>.notes)
    if player_count > 3: p3.resting = <bool>
    move 1 card from (choose z in [stock, me.hand, stack]) to fullest() | reveal(fullest())
    rotate(hand) | rotate(tray, <number>) | rotate(pack, -1)
    move all from each hand to <zone> | move <small> cards from each pack under each heap
    next_player = <player> | reverse_order() | swap_seats(<player>, <player>)
    move <small> cards from <zone> to <zone> | move <number> cards from <zone> under <pile>
    move all from <zone> to <zone> | move all from <zone> under <pile> | shuffle(<shuffled>)
    move 1 card from <zone> to each hand | move 1 card from <zone> under each heap
    move 2 cards from me.pack to each tray | move 1 card from <zone> to each crate
    move first(me.hand) from me.hand to <zone> | move stock.top from stock under <pile>
    move (choose 2 c in p1.hand) from p1.hand to <zone> | ?move <cards> from <zone> to <zone>
    move (c in stack where c is not coin) from stack to <zone> | bring(<card>, <zone>, <zone>)
    swap(<plain>, <plain>) | swap(<ordered>, <ordered>) | swap(<shuffled>, <shuffled>)
    swap(<player>.cash, <player>.meter) | ?swap(me.vote, table.pot) | swap(me.at, <pawn>.at)
    follow(<anywhere>) | follow(<shop>, <player>) | follow(<card>) | follow(joker, <player>)
    follow(dime.flip) | follow(penny.flip, <player>) | follow(joker.flip)
    reveal(<card>, <player>) | reveal(<cards>, <players>) | reveal(<zone>) | reveal(<player>.vote)
    ask <player> to <offers> | ask <players> to <offers> | ask <players> to <offers> saying <?text>
    may choose c in <?cards> where c == dime
    if player_count > 2 and turn_number > 2: eliminate(p1) | if turn_number == 4: end called
    if turn_number == 2: end turn | say "{<shown>}" to <player>
    say "{<shown>} and {<shown>}" to <players>
"""

FORMS = {kind: _forms(text) for kind, text in _VALUES.items()} | {
    "statement": _forms(_STATEMENTS),
    "jump": ["end turn", "end finished", "end called", "eliminate(<player>)", "eliminate(me)"],
}
# What a collection holds, and the type that a parameter of each kind is declared with.
ITEMS = {"cards": "card", "players": "player", "spaces": "space", "few": "space"}
ITEMS |= {"numbers": "number", "smalls": "small"}
PARAMETERS = {kind: kind for kind in ("number", "bool", "player", "card", "space", "colour")}
PARAMETERS |= {kind: kind for kind in ("cards", "players", "numbers", "zone")}
PARAMETERS |= {"pile": "zone", "formula": "rule", "anyone": "player"}

# What the sandbox gains.
MORE = """
turn_limit: 8
spaces:
  lane: {numbered: 3, links: [cell_1_1]}
  lane_1: {joins: [bakery, dairy]}
  lane_2: {joins: [dairy, market]}
  lane_3: {joins: [dairy, start]}
table: {open: false, latest: action, queue: [p1, p0], owed: {for_each: player}}
player:
  pick: {type: card, seen_by: owner}
  goods: {for_each: colour, start: {green: 2}, min: 0, max: 4, seen_by: owner}
  resting: {sits_out: true}
  notes: {type: numbers, longest: 9}
cards:
  deeds:
    lot: {fields: {cost: {for_each: colour}, rents: numbers}, cost: {blue: 3}, rents: [2, 10, 2]}
zones:
  heap: {each: player, ordered: true, seen_by: team}
  pack: {each: player, holds: deck, shuffled: true, seen_by: nobody, refill_from: heap}
  crate: {each: space, seen_by: everyone}
actions:
  shed:
    choose: card in me.hand
    prefer: {coins: card is coin, dear: card == dime}
    do: |
      ask left_of(me) to wait
      bring(card, me.hand, discards)
rules:
  double(n): 2 * n
  halve(n): n / 2
  twice(rule formula, n): formula(formula(n))
  held(player): player.hand
  fullest: best(z in [me.hand, p1.hand, discards] by count(z))
  by_kind(cards): groups(c in cards by c is coin)
  coins_of(cards): c in cards where c is coin
  pick_from(cards): may choose c in cards where c != penny
  doubled(cards): |
    cards += cards
    return cards
  up_to_two(numbers): |
    let total = 0
    for n in numbers + [2]:
      if n == 2: break
      total += n % 9
    return total
  # These change much of what the values round them read, so that the order of working out shows.
  meddle: |
    table.pot += 1
    table.level = (table.level + 1) % 4
    me.cash += 1
    move 1 card from me.hand to discards
    move 1 card from stock to each hand
    swap_seats(me, left_of(me))
    return table.level
  oust: |
    if count(players) > 2 and meddle() == 1:
      eliminate(last(players))
    return table.pot % 3 > 0
  rearrange(player, n): |
    player.cash += n
    table.queue += [player]
    cell_2_2.mark = player
    first(player.pawns).at = dairy
    move n cards from stack to player.tray
    move all from discards under stack
    swap_seats(me, player)
    say "Nobody hears this"
    if n > 0 and would(rearrange(me, n - 1), me.cash) > 11:
      table.pot += 1
  peek(zone pile): pile.top
  bring(card, zone source, zone target): |
    if card in source:
      move card from source to target
  deep(n): |
    if n <= 0:
      return 0
    let kept = [n, table.pot]
    ask me to wait
    return deep(n - 1) + first(kept)
ends:
  called: {winners: me}
"""

# Every other program tells the copies of its cards apart, and gives them state, places and powers.
FORMS_OF_INDIVIDUALS = {
    "number": _forms("sum(c.wear for c in <zone> where c is coin) | ?last(<zone>).wear"),
    "bool": _forms("(<card> == <card>) | (<card> != penny) | any(c.face_up for c in <zone>)"),
    "anyone": _forms("first(owner_of(c) for c in <zone>) | ?owner_of(<card>)"),
    "card": _forms("tops.top | first(c.face for c in <zone>) | !(choose c in <?player>.row)"),
    "cards": _forms("(c in <player>.row where c.face_up and <bool>) | !(choose 2 c in me.row)"),
    "ordered": _forms("me.row | <player>.row | <shop>.shelf"),
    "shuffled": _forms("tops"),
    "statement": _forms(
        """
        for c in <plain> where c is coin: c.wear += 1 | ?last(<zone>).wear = <small>
        for c in <player>.row: c.face_up = <bool> | move first(<zone>) to <zone>
        ?move <cards> under <pile> | move 1 card from <zone> to each shelf
        for c in me.row where c is coin: reveal(c.worth, <player>)
        move 2 cards from me.pack to me.row
        """
    ),
}
MORE_FOR_INDIVIDUALS = """
kinds:
  coin: {kind: metal, fields: {worth: number}}
  metal: {state: {wear: 0}}
zones:
  row: {each: player, spread: true, seen_by: others, holds: [{penny: 2}, {dime: 1, joker: 1}]}
  shelf: {each: shop, spread: true, seen_by: nobody, shows: top}
  tops: {holds: {coin: 2}, shuffled: true, seen_by: nobody, shows: top, refill_from: stack}
"""
