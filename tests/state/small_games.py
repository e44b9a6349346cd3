"""Small games, each about one way of hiding or showing something."""

import functools
import textwrap

import gamekit

_TABLE = """\
gamekit: 1
name: Small
players: {players}
turn_limit: 12
cards:
  deck:
    c: {{numbered: {faces}, count: {copies}}}
zones:
  stock: {{holds: deck, shuffled: true, seen_by: nobody}}
  hand: {{each: {each}, seen_by: {seen_by}}}
  down: {{seen_by: nobody}}
  pile: {{ordered: true, seen_by: nobody}}
  up: {{ordered: true, seen_by: everyone}}
setup: move {dealt} cards from stock to each hand
"""


def text(rules, *, players=3, faces=12, copies=1, dealt=2, each="player", seen_by="owner"):
    sizes = {"players": players, "faces": faces, "copies": copies, "dealt": dealt}
    return _TABLE.format(**sizes, each=each, seen_by=seen_by) + textwrap.dedent(rules)


@functools.cache
def small(rules, **table):
    return gamekit.loads(text(rules, **table))


SMALL = {
    "private reveal": text("""
        turn: |
          let card = choose c in me.hand
          reveal(card, left_of(me))
          say "I hold {card}" to left_of(me)
          ask me to pass
        """),
    "peek": text("""
        turn: ask me to peek_at_hand, peek_at_top, draw
        actions:
          peek_at_hand:
            choose: p in opponents
            do: reveal(p.hand, me)
          peek_at_top: reveal(stock.top, me)
          draw: move 1 card from stock to me.hand
        """),
    "secret fields": text("""
        player:
          role: {min: 1, max: 3, seen_by: owner}
          marked: {start: false, seen_by: owner}
        table:
          answer: {min: 1, max: 4, seen_by: nobody}
        turn: ask me to reroll, confess, name_one, plot, stir
        actions:
          reroll: me.role = roll_die(3)
          name_one: me.role = choose n in 1 to 3
          confess: |
            reveal(me.role, left_of(me))
            reveal(me.marked)
          plot: |
            if me.role == 2:
              me.marked = true
          stir: table.answer = roll_die(4)
        """),
    "teams": text(
        """
        teams: 2
        turn: ask me to give, draw
        actions:
          give:
            choose: [card in me.hand, p in players where p != me]
            do: move card from me.hand to p.hand
          draw: move 1 card from stock to me.hand
        """,
        players=4,
        seen_by="team",
    ),
    "traded hands": text(
        """
        turn: ask me to trade, change_seats, bury, draw, steal
        actions:
          trade: swap(me.hand, left_of(me).hand)
          change_seats: swap_seats(me, left_of(me))
          bury:
            choose: card in me.hand
            do: move card from me.hand to down
          draw: move 1 card from stock to me.hand
          steal: move 1 card from left_of(me).hand to me.hand
        """,
        each="seat",
        faces=6,
        copies=3,
    ),
    "piles with known order": text(
        """
        turn: ask me to stack, tuck, draw, turn_up, put_back, mix, set_aside, gather, search
        actions:
          stack:
            choose: card in me.hand
            do: move card from me.hand to stock
          tuck:
            choose: card in me.hand
            do: move card from me.hand under stock
          draw: move 1 card from stock to me.hand
          turn_up: move 1 card from stock to up
          put_back: move all from up under stock
          mix: shuffle(stock)
          set_aside: move 2 cards from stock to pile
          gather: move all from pile to stock
          search: |
            let found = choose c in pile
            move found from pile to me.hand
        """,
        faces=6,
        copies=2,
    ),
    "simultaneous choices": text(
        """
        turn: |
          ask players to bury, pass
          move 1 card from stock to me.hand
        actions:
          bury:
            choose: card in me.hand
            do: |
              ask me to pass
              move card from me.hand to down
        """,
        dealt=3,
    ),
    "secret actions": text("""
        player:
          sign: {min: 0, max: 2, seen_by: owner}
          ready: {start: false, seen_by: owner}
        turn: |
          ask players to signal, prepare, pass
          ask me to signal, prepare, pass
        actions:
          signal:
            seen_by: owner
            choose: n in 0 to 2
            do: me.sign = n
          prepare:
            seen_by: owner
            do: me.ready = true
        """),
    "picks in the middle of an effect": text(
        """
        turn: |
          let kept = choose c in me.hand
          let others = choose 2 cards in left_of(me).hand
          let shown = left_of(me, 2) chooses c in left_of(me, 2).hand
          reveal(shown)
          hand_over(others)
          move kept from me.hand to down
          move 1 card from stock to me.hand
        rules:
          hand_over(cards gifts): |
            ask left_of(me) to pass
            move gifts from left_of(me).hand to me.hand
        """,
        faces=4,
        copies=6,
        dealt=4,
    ),
}


@functools.cache
def named(name):
    """A small game, a shipped game or a shipped house rule."""
    return gamekit.loads(SMALL[name]) if name in SMALL else gamekit.load(name)


SHIPPED = [spec.name for spec in gamekit.shipped()]
GAMES = [spec.name for spec in gamekit.shipped() if spec.extends is None]


def play(state, luck, moves):
    """Plays at random, and gives the state before each move."""
    for _ in range(moves):
        if state.is_over:
            return
        yield state
        player = luck.choice(state.waiting_for or [None])
        state.apply(luck.choice(state.legal_actions(player)), player=player)


def played(state, luck, moves):
    for _ in play(state, luck, moves):
        pass
    return state


def everything(state):
    """All that anyone can learn of a state."""
    viewers = [*range(state.num_players), None]
    return (
        state.decision_id,
        [state.view(viewer) for viewer in viewers],
        [state.log(viewer) for viewer in viewers],
        [state.legal_actions(viewer) for viewer in viewers],
    )
