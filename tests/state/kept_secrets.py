"""Turns that keep a secret across a decision, each in its own way.

A line that ends in `# CODE` must get that warning. The rules and actions are those that follow
a line of dashes.
"""

import textwrap

from tests.state.small_games import text

_FIELDS = """
player:
  role: {min: 1, max: 3, seen_by: owner}
  total: 0
"""
_SETUP = """setup: |
  move 2 cards from stock to each hand
  for p in players:
    p.role = roll_die(3)
"""


def spec(case):
    code, _, more = textwrap.dedent(case).strip("\n").partition("\n---\n")
    rules = f"{_FIELDS}turn: |\n{textwrap.indent(code, '  ')}\n{more}\n"
    table = text(rules, players=2, faces=6)
    return table.replace("setup: move 2 cards from stock to each hand\n", _SETUP)


LEAKY = {
    "a value that takes three rounds to arrive": """
        let a = 0  # kept-secret
        let b = 0
        let c = 0
        repeat 3:
          a = b
          b = c
          c = me.role
        ask me to pass
        me.total = a
        """,
    "a list of values": """
        let roles = p.role for p in players  # kept-secret
        ask me to pass
        me.total = sum(roles)
        """,
    "a list that grows": """
        let wolves = []  # kept-secret
        for p in players where p.role == 1:
          wolves += [p]
        ask me to pass
        say "{wolves}"
        """,
    "a list in a secret order": """
        let order = sorted(p in players by p.role)  # kept-secret
        ask me to pass
        say "{order}"
        """,
    "a place in a list": """
        let n = position(c_1, me.hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a loop variable": """
        for n in [me.role, 1]:  # kept-secret
          ask me to pass
          me.total = n
        """,
    "a list of which one card is shown": """
        let held = me.hand  # kept-secret
        reveal(first(held))
        ask me to pass
        reveal(held)
        """,
    "a list of which some cards are shown": """
        let held = me.hand  # kept-secret
        for card in held where card.number > 5:
          reveal(card)
        ask me to pass
        reveal(held)
        """,
    "a value of which only part is said": """
        let n = me.role  # kept-secret
        say "{n > 1}"
        ask me to pass
        me.total = n
        """,
    "a value that is said only sometimes": """
        let n = me.role  # kept-secret
        if me.total > 0:
          say "{n}"
        ask me to pass
        me.total = n
        """,
    "a value that is said in the other branch": """
        let n = me.role  # kept-secret
        if me.total > 0:
          say "{n}"
        else:
          ask me to pass
          me.total = n
        """,
    "a hand that is not the one shown": """
        reveal(me.hand)
        let n = sum(c.number for c in left_of(me).hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a field that is not the one shown": """
        reveal(me.role)
        let n = left_of(me).role  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a hand that is shown and then drawn to": """
        reveal(me.hand)
        move 1 card from stock to me.hand
        let n = sum(c.number for c in me.hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a hand that is shown and then drawn from": """
        reveal(me.hand)
        move 1 card from me.hand to down
        let n = sum(c.number for c in me.hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a hand that is shown and then traded": """
        reveal(me.hand)
        swap(me.hand, left_of(me).hand)
        let n = sum(c.number for c in me.hand)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a seat's field that is shown before seats change": """
        me.mark = roll_die(2)
        left_of(me).mark = roll_die(2)
        reveal(me.mark)
        swap_seats(me, left_of(me))
        let n = me.mark  # kept-secret
        ask me to pass
        me.total = n
        ---
        seat: {mark: {min: 1, max: 2, seen_by: owner}}
        """,
    "a field that is shown and then rolled": """
        reveal(me.role)
        me.role = roll_die(3)
        let n = me.role  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a field that may have been shown": """
        ask me to confess, pass
        let n = me.role  # kept-secret
        ask me to pass
        me.total = n
        ---
        actions:
          confess: reveal(me.role)
        """,
    "the card under a top card that was shown": """
        reveal(stock.top)
        move 1 card from stock to up
        let card = stock.top  # kept-secret
        ask me to pass
        reveal(card)
        """,
    "the rest of a pile whose top was shown": """
        reveal(stock.top)
        let n = sum(c.number for c in stock)  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a secret roll": """
        me.role = min(3, roll_die(3) + bonus())  # kept-secret
        ---
        rules:
          bonus: choose n in 0 to 1
        """,
    "a drawn player who is told in private": """
        let wolf = random(players)  # kept-secret
        say "You are the wolf" to wolf
        ask me to pass
        wolf.total += 1
        """,
    "a drawn number that is tested": """
        let n = random(1 to 3)  # kept-secret
        if n == 3:
          me.role = 1
        ask me to pass
        me.total = n
        """,
    "who plays next": """
        next_player = best(p in players by p.role)  # kept-secret
        ask me to pass
        """,
    "an extra turn for a secret": """
        if me.role == 1:
          next_player = me  # kept-secret
        ask me to pass
        """,
    "a fact of a card picked from a list": """
        let n = (choose c in me.hand + up).number  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a fact of a card picked from a hand that was shown": """
        reveal(me.hand)
        let n = (choose c in me.hand).number  # kept-secret
        ask me to pass
        me.total = n
        """,
    "a fact of a card picked with a preference": """
        ask me to bury
        ---
        actions:
          bury:
            choose: card in me.hand
            prefer: {high: card.number > 1}
            do: |
              let n = card.number  # kept-secret
              ask me to pass
              me.total = n
        """,
    "picked cards of which one is shown": """
        let held = choose 2 cards in me.hand
        let n = sum(c.number for c in held)  # kept-secret
        reveal(first(held))
        ask me to pass
        me.total = n
        """,
    "a secret answer, where one may pass": """
        let sign = ask me to rock, paper, pass  # kept-secret
        ask left_of(me) to pass
        say "{sign}"
        ---
        actions:
          rock: {seen_by: owner}
          paper: {seen_by: owner}
        """,
    "secret answers that look alike": """
        let sign = ask me to rock, paper  # kept-secret
        ask left_of(me) to pass
        say "{sign}"
        ---
        actions:
          rock: {seen_by: owner, do: me.total += 1}
          paper: {seen_by: owner, do: me.total += 1}
        """,
    "a number in a secret action": """
        ask me to bid
        ---
        actions:
          bid:
            seen_by: owner
            choose: n in 1 to 3
            do: |
              ask left_of(me) to pass
              me.total = n  # kept-secret
        """,
    "secret numbers given at once": """
        ask players to bid, shout  # kept-secret
        ---
        actions:
          bid: {seen_by: owner, choose: n in 1 to 3, do: me.role = n}
          shout: ask me to pass
        """,
    "a value that an action is offered with": """
        ask me to earn(me.role)  # kept-secret
        ---
        actions:
          earn(amount): me.total = amount
        """,
    "half of a sum": """
        me.total = me.role + (choose n in 1 to 2)  # kept-secret
        """,
    "a result that depends on which return": """
        let n = rank()  # kept-secret
        ask me to pass
        me.total = n
        ---
        rules:
          rank: |
            if me.role == 1:
              return 5
            return 0
        """,
    "a list from the first of two returns": """
        let held = cards_of(me)  # kept-secret
        ask me to pass
        reveal(held)
        ---
        rules:
          cards_of(player): |
            if player.in_game:
              return player.hand
            return up
        """,
    "a list that depends on which return": """
        let foes = targets()  # kept-secret
        ask me to pass
        say "{foes}"
        ---
        rules:
          targets: |
            if me.role == 1:
              return opponents
            return players
        """,
    "a rule that is passed to a rule": """
        later(peek)
        ---
        rules:
          peek: me.role
          later(rule deed): |
            let n = deed()  # kept-secret
            ask me to pass
            me.total = n
        """,
    "a value kept while a rule calls itself": """
        dig(1)
        ---
        rules:
          dig(depth): |
            if depth == 0:
              ask me to pass
              return
            let n = me.role  # kept-secret
            dig(depth - 1)
            me.total = n
        """,
    "a value that a rule hands to itself": """
        dig(0, 0, 2)
        ---
        rules:
          dig(a, b, depth): |
            if depth > 0:
              dig(b, me.role, depth - 1)
            else:
              ask me to pass
              me.total = a  # kept-secret
        """,
    "a value that a rule gets from itself": """
        me.total = dig(1)
        ---
        rules:
          dig(depth): |
            if depth == 0:
              return me.role
            let n = dig(depth - 1)  # kept-secret
            ask me to pass
            return n
        """,
    "a value from rules that call each other": """
        me.role = ping(1)
        let n = pong(1)  # kept-secret
        ask me to pass
        me.total = n
        ---
        rules:
          ping(depth): |
            if depth == 0:
              return me.role
            return pong(depth)
          pong(depth): ping(depth - 1)
        """,
}

TELLING = {
    "a rule that ends the turn for a secret": """
        check()
        ask me to pass  # telling-question
        ---
        rules:
          check: |
            if me.role == 1:
              end turn
        """,
    "a rule that ends the turn, called for a secret": """
        if me.role == 1:
          give_up()
        ask me to pass  # telling-question
        ---
        rules:
          give_up: end turn
        """,
    "asking until a secret is met": """
        let n = 0
        repeat:
          ask me to pass  # telling-question
          n += 1
        until n >= me.role
        """,
    "one of two secret actions asks": """
        ask me to rock, paper, pass
        ---
        actions:
          rock: {seen_by: owner}
          paper:
            seen_by: owner
            do: ask me to pass  # telling-question
        """,
    "asking those with a role at once": """
        ask (p in players where p.role == 1) to pass  # telling-question
        """,
}
