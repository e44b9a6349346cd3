"""Small games whose figures can be worked out on paper."""

import functools

import gamekit
from gamekit import bots

# The first to roll the top number wins. With six sides the first player wins 6 games in 11.
SIXES = """
gamekit: 1
name: Sixes
players: {min: 2, max: 4}
turn_limit: 500
options:
  sides: {default: 6, min: 1, max: 100}
  wasted: {default: 0, min: 0, max: 5, about: Dice thrown away before each that counts}
  unlucky: {default: 0, about: The turn on which the rules divide by zero}
table: {spare: 0}
turn: ask me to roll
actions:
  roll: |
    for n in 1 to wasted:
      table.spare = roll_die(6)
    table.spare = 1 / (turn_number - unlucky)
    if roll_die(sides) == sides:
      end hit
ends:
  hit: {winners: me}
"""

# Two steps win at once, and one step never does: the strategy `bold` cannot lose a tempo.
DASH = """
gamekit: 1
name: Dash
players: {min: 2, max: 4}
player: {steps: 0}
turn: ask me to leap, dawdle
actions:
  leap: |
    me.steps += roll_die(3)
    if me.steps >= 8:
      end home
  dawdle:
score: me.steps
ends:
  home: {winners: me}
metrics:
  own_steps: me.steps
strategies:
  bold: {leap: 1}
  idle: {dawdle: 1}
"""

# Nothing is left to luck. After each turn the scores are 1-0, 1-2, 4-2, 4-6, 9-6 and 9-12.
MARCH = """
gamekit: 1
name: March
players: 2
player: {points: 0, at: gate}
spaces: {gate: {}, yard: {}, tower: {}, moat: {}}
cards:
  orders:
    advance: {count: 6}
  spares:
    retreat: {count: 1}
zones:
  pile: {holds: orders, shuffled: true, seen_by: nobody}
  box: {holds: spares, seen_by: everyone}
  hand: {each: player, seen_by: owner}
  used: {seen_by: everyone}
turn: |
  move 1 card from pile to me.hand
  ask me to march, surrender
  if turn_number == 6:
    end over
actions:
  march: |
    move advance from me.hand to used
    me.points += turn_number
    me.at = if turn_number <= 2 then yard else tower
  surrender: {when: turn_number > 100}
score: me.points
ends:
  over:
metrics:
  total: sum(p.points for p in players)
  mine: me.points
  big: me.points > 10
  huge: 999999999
"""


@functools.cache
def game(text, **options):
    return gamekit.loads(text, options=options)


def steady(result):
    """A result without what may differ between runs of the same seed."""
    if isinstance(result, dict):
        return {k: steady(v) for k, v in result.items() if k not in ("seconds", "engine", "notes")}
    return [steady(each) for each in result] if isinstance(result, list) else result


def states(rules, names, seed):
    """Each position of the game that these bots play from this seed, the last included."""
    seated = [bots.create(name, rules, player=n, seed=int(seed)) for n, name in enumerate(names)]
    state = rules.start(len(names), seed=int(seed))
    while not state.is_over:
        yield state
        state.apply(bots.decide(seated[state.to_move], state))
    yield state


def replayed(rules, example):
    *_, last = states(rules, example["bots"], example["seed"])
    return last
