"""Games small enough to play in every way, each with a different way for rules to tell secrets.

Each comes with the number of decisions that are played.
"""

import functools
import textwrap

import gamekit

_CARDS = """\
gamekit: 1
players: 2
types: {{colour: [red, blue]}}
cards:
  deck:
    c: {{combine: [colour], numbered: {numbers}, count: {copies}}}
zones:
  stock: {{holds: deck, shuffled: true, seen_by: nobody}}
  hand: {{each: player, {hand}}}
  down: {{seen_by: nobody}}
  up: {{ordered: true, seen_by: everyone}}
setup: {setup}
"""
_BOTH, _FIRST = "move 2 cards from stock to each hand", "move 3 cards from stock to p0.hand"


def _cards(rules, setup=_FIRST, numbers=3, copies=1, hand="seen_by: owner"):
    parts = {"setup": setup, "numbers": numbers, "copies": copies, "hand": hand}
    return _CARDS.format(**parts) + textwrap.dedent(rules)


def _fields(rules):
    return "gamekit: 1\nplayers: 2\n" + textwrap.dedent(rules)


TELLING = {
    "following suit": (
        _cards(
            """
            turn: ask p0 to play
            actions:
              play:
                choose: card in me.hand
                prefer: {follow: card.colour == red}
                do: move card from me.hand to up
            """
        ),
        2,
    ),
    "drawing only for want of a card": (
        _cards(
            """
            turn: ask p0 to play else draw
            actions:
              play:
                choose: card in me.hand where card.number == count(up) + 1
                do: move card from me.hand to up
              draw: move 1 card from stock to me.hand
            """,
            "move 2 cards from stock to p0.hand",
        ),
        3,
    ),
    "asking for what one holds": (
        _cards(
            """
            turn: ask me to request
            actions:
              request:
                choose: n in (card.number for card in me.hand)
                do: |
                  let catch = card in left_of(me).hand where card.number == n
                  reveal(catch)
                  move catch from left_of(me).hand to me.hand
                  if catch is empty:
                    move 1 card from stock to me.hand
            """,
            "move 1 card from stock to each hand",
        ),
        3,
    ),
    "a count that is said, of cards with copies": (
        _cards(
            """
            turn: |
              say "{count(card in p0.hand where card.colour == red)} red"
              ask p0 to play, bury
            actions:
              play: {choose: card in me.hand, do: move card from me.hand to up}
              bury:
                choose: card in me.hand where card.number == 1
                do: |
                  move card from me.hand to down
                  move 1 card from stock to me.hand
            """,
            "move 2 cards from stock to p0.hand",
            numbers=2,
            copies=2,
        ),
        2,
    ),
    "places that are said, in an ordered hand": (
        _cards(
            """
            turn: |
              say "Red: {n in 1 to count(p0.hand) where nth(p0.hand, n).colour == red}"
              ask p0 to play
            actions:
              play:
                choose: n in 1 to count(me.hand)
                do: move nth(me.hand, n) from me.hand to up
            """,
            numbers=2,
            copies=2,
            hand="ordered: true, seen_by: nobody",
        ),
        2,
    ),
    "a fact that is shown, in a spread hand": (
        _cards(
            """
            turn: ask p1 to hint, drop
            actions:
              hint: |
                for card in p0.hand where card.colour == red:
                  reveal(card.colour)
              drop:
                choose: card in p0.hand
                do: |
                  move card from p0.hand to down
                  move 1 card from stock to p0.hand
            """,
            "move 2 cards from stock to p0.hand",
            numbers=2,
            hand="spread: true, seen_by: nobody",
        ),
        3,
    ),
    "public marks": (
        _cards(
            """
            table: {highest: {start: 0, quiet: true}, has_blue: false}
            turn: |
              table.highest = max(card.number for card in p0.hand)
              table.has_blue = any(card in p0.hand where card.colour == blue)
              ask p0 to swap_one
            actions:
              swap_one: |
                move 1 card from me.hand to down
                move 1 card from stock to me.hand
            """,
            "move 2 cards from stock to p0.hand",
            numbers=2,
        ),
        2,
    ),
    "a card that is passed, and a pick that waits": (
        _cards(
            """
            turn: |
              let gift = choose card in me.hand where card.number > 1
              ask left_of(me) to pass
              move gift from me.hand to left_of(me).hand
            """,
            "move 2 cards from stock to p0.hand",
        ),
        3,
    ),
    "a set that is picked in steps": (
        _cards(
            """
            turn: ask p0 to bury, pass
            actions:
              bury:
                choose: 2 cards in me.hand
                when: sum(card.number for card in cards) == 3
                do: move cards from me.hand to down
            """,
            numbers=2,
        ),
        4,
    ),
    "answers given at once": (
        _cards(
            """
            turn: ask players to bury, pass
            actions:
              bury:
                choose: card in me.hand where card.colour == red
                do: move card from me.hand to down
            """,
            "move 1 card from stock to each hand",
            numbers=2,
        ),
        2,
    ),
    "a look at the top of a pile": (
        _cards(
            """
            turn: |
              if stock.top != none and stock.top.colour == red:
                say "Red"
              ask me to take, bury
            actions:
              take: move 1 card from stock to me.hand
              bury: move 1 card from stock under stock
            """,
            "move 1 card from stock to down",
            numbers=2,
        ),
        3,
    ),
    "a reshuffle": (
        _cards(
            """
            turn: ask p0 to play else gather
            actions:
              play:
                choose: card in me.hand where card.colour == red
                do: move card from me.hand to up
              gather: |
                move all from up to stock
                shuffle(stock)
                move 1 card from stock to me.hand
            """,
            "move 2 cards from stock to p0.hand",
            numbers=2,
        ),
        4,
    ),
    "an army that is set up in secret": (
        _fields(
            """
            types: {rank: [flag, guard]}
            pieces:
              soldier: {each: player, count: 3, state: {rank: {type: rank, seen_by: owner}}}
            setup: |
              for soldier in p0.soldiers:
                soldier.rank = choose rank in ranks where is_left(rank)
            rules:
              is_left(rank): count(s in p0.soldiers where s.rank == rank) < position(rank)
            turn: ask p0 to march
            actions:
              march: {choose: soldier in me.soldiers where soldier.rank != flag}
            """
        ),
        5,
    ),
    "a fight that tells only who is stronger": (
        _fields(
            """
            player: {power: {min: 1, max: 3, seen_by: owner}}
            setup: |
              for p in players:
                p.power = roll_die(3)
            turn: ask me to fight, train, trade
            actions:
              fight: |
                if me.power > left_of(me).power:
                  say "{me} wins"
              train: me.power = min(3, me.power + 1)
              trade: swap(me.power, left_of(me).power)
            """
        ),
        3,
    ),
    "a secret role": (
        _fields(
            """
            player:
              wolf: {start: false, seen_by: owner}
              sign: {min: 0, max: 2, seen_by: owner}
            setup: random(players).wolf = true
            turn: ask me to howl, signal, pass
            actions:
              howl: {when: me.wolf, seen_by: owner, do: me.sign = 2}
              signal:
                seen_by: owner
                choose: n in 0 to 1
                do: |
                  me.sign = n
                  if me.wolf and n == 1:
                    say "A twig snaps"
            """
        ),
        2,
    ),
}


@functools.cache
def telling(name):
    return gamekit.loads(TELLING[name][0])
