"""Turns that only seem to keep a secret, in the form of `kept_secrets`."""

SOUND = {
    "a value that is said either way": """
        let n = me.role
        if me.total > 0:
          say "Again {n}"
        else:
          say "{n}"
        ask me to pass
        me.total = n
        """,
    "a condition that shows on one side": """
        let lucky = c_1 in me.hand
        if lucky:
          say "{me} is lucky"
        ask me to pass
        say "{lucky}"
        """,
    "a result that shows on one side": """
        let lucky = is_lucky()
        ask me to pass
        say "{lucky}"
        ---
        rules:
          is_lucky: |
            if c_1 in me.hand:
              return true
            say "No luck"
            return false
        """,
    "a top card that is turned up by a rule": """
        let card = stock.top
        turn_up(card)
        ask me to pass
        say "{card}"
        ---
        rules:
          turn_up(card): |
            if card == none:
              return
            move card from stock to up
        """,
    "the best card, once it is played": """
        let card = best(c in me.hand by c.number)
        move card from me.hand to up
        ask me to pass
        say "{card}"
        """,
    "a list that is played": """
        let held = me.hand
        if held is not empty:
          move held from me.hand to up
        ask me to pass
        me.total = sum(c.number for c in held)
        """,
    "some cards that are played": """
        let high = c in me.hand where c.number > 3
        move high from me.hand to up
        ask me to pass
        me.total = count(high)
        """,
    "every hand shown": """
        for p in players:
          reveal(p.hand)
        let leader = best(p in players by sum(c.number for c in p.hand))
        ask leader to pass
        leader.total += 1
        """,
    "a neighbour's hand shown": """
        reveal(left_of(me).hand)
        let n = strength(left_of(me))
        ask me to pass
        me.total = n
        ---
        rules:
          strength(player): sum(c.number for c in player.hand)
        """,
    "a shown hand that is played from": """
        reveal(active_player.hand)
        move first(me.hand) from me.hand to up
        let n = sum(c.number for c in me.hand)
        ask me to pass
        me.total = n
        """,
    "whether a secret answer was to pass": """
        let passed = (ask me to rock, paper, shout, pass) == pass
        if not passed:
          ask left_of(me) to pass
        say "{passed}"
        ---
        actions:
          rock: {seen_by: owner}
          paper: {seen_by: owner}
          shout: ask me to pass
        """,
    "who plays next, set last": """
        ask me to pass
        next_player = best(p in players by p.role)
        """,
    "a value kept in a secret field": """
        me.role = min(3, count(c in me.hand where c.number > 3) + 1)
        ask me to pass
        me.total = me.role
        """,
    "a secret field set for a secret, after a rule may have ended the turn": """
        ask me to pass
        check()
        me.mark = true
        ---
        seat: {mark: {start: false, seen_by: owner}}
        rules:
          check: |
            if me.role == 1:
              end turn
        """,
    "a field that is shown and then set for a secret": """
        reveal(me.mark)
        if me.role == 1:
          me.mark = true
        ask me to pass
        ---
        seat: {mark: {start: false, seen_by: owner}}
        """,
    "a field that is set by one of the secret actions": """
        ask me to rock, paper, pass
        ---
        seat: {mark: {start: false, seen_by: owner}}
        actions:
          rock: {seen_by: owner, do: me.mark = true}
          paper: {seen_by: owner}
        """,
    "a picked card through rules, lists and loops": """
        let held = choose 2 cards in me.hand
        for card in held:
          bury(same(card), 1)
        ---
        rules:
          same(card): if me.in_game then card else none
          bury(card, depth): |
            if depth > 0:
              bury(card, depth - 1)
            else:
              ask me to pass
              move card from me.hand to down
        """,
    "a picked card that is held by a loop's last round": """
        let card = none
        repeat 2:
          card = choose c in me.hand
        ask me to pass
        move card from me.hand to down
        """,
    "cards picked at once": """
        ask players to bury
        ---
        actions:
          bury:
            choose: card in me.hand where card.number > 1
            do: |
              ask me to pass
              move card from me.hand to down
        """,
    "a card picked in a secret action": """
        ask me to bury, pass
        ---
        actions:
          bury:
            seen_by: owner
            choose: card in me.hand where card.number > 1
            do: |
              ask me to pass
              move card from me.hand to down
        """,
}
