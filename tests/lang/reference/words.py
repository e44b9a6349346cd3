"""The library's words, built-in names and built-in attributes, each as the manual gives it."""

import itertools
import operator
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.model.nouns import BOOL
from tests.lang.reference.position import Fault

WORDS = {}


class Context(NamedTuple):
    position: Any
    me: int
    node: Any

    @property
    def nouns(self):
        return self.position.nouns

    @property
    def is_of_conditions(self):
        return self.node.arguments[0].shape.type is BOOL


def word(function):
    """It is given a `Context` and its values. A ranking comes as pairs of a thing and its key."""
    WORDS[function.__name__.removeprefix("_")] = function
    return function


# --- Names, and what every player has

WORDS |= {
    "active_player": lambda c: c.position.active,
    "next_player": lambda c: c.position.next_player(),
    "players": lambda c: c.position.still_in(c.position.everyone),
    "everyone": lambda c: c.position.everyone,
    "opponents": lambda c: _opponents_of(c, c.me),
    "player_count": lambda c: len(c.position.everyone),
    "turn_number": lambda c: c.position.turn,
    "round_number": lambda c: c.position.round,
    "number": lambda c, player: player + 1,
    "seat": lambda c, player: c.position.seats.index(player) + 1,
    "team": lambda c, player: c.position.team(player) + 1,
    "in_game": lambda c, player: player not in c.position.eliminated,
}

# --- Numbers and collections

WORDS |= {
    "abs": lambda c, number: abs(number),
    "min": lambda c, *values: min(values) if len(values) > 1 else _worst(c, *values),
    "max": lambda c, *values: max(values) if len(values) > 1 else _best(c, *values),
    "count": lambda c, things: sum(things) if c.is_of_conditions else len(list(things)),
    "sum": lambda c, numbers: sum(numbers),
    "any": lambda c, things: any(things if c.is_of_conditions else (True for _ in things)),
    "all": lambda c, conditions: all(conditions),
    "first": lambda c, things: next(iter(things), None),
    "last": lambda c, things: [None, *things][-1],
    "nth": lambda c, things, n: dict(enumerate(things, 1)).get(n),
}


@word
def _position(c, thing, things=None):
    is_card = c.node.arguments[0].shape.type is c.nouns.card
    if things is None:
        return 0 if thing is None else (c.nouns.cards[thing].face if is_card else thing) + 1
    equal = c.position.alike if is_card else operator.eq
    return next((n for n, each in enumerate(things, 1) if equal(each, thing)), 0)


@word
def _distinct(c, things):
    seen = set()
    for thing in things:
        if thing not in seen:
            seen.add(thing)
            yield thing


def _key(pair):
    """None comes before every named thing."""
    key = pair[1]
    if isinstance(key, Iterable):
        return [-1 if each is None else each for each in key]
    return -1 if key is None else key


def without(nouns, type, things, others):
    """A face stands for any of its copies."""

    def face(card):
        return card if card is None or type is not nouns.card else nouns.cards[card].face

    left, unmatched = list(things), []
    for other in others:
        (left.remove if other in left else unmatched.append)(other)
    for other in unmatched:
        if alike := [x for x in left if other == face(x) or x == face(other)]:
            left.remove(alike[0])
    return left


WORDS |= {
    "things - others": lambda c, things, others: without(
        c.nouns, c.node.shape.type, things, others
    ),
    "reversed": lambda c, things: list(things)[::-1],
}


@word
def _groups(c, ranking):
    runs = itertools.groupby(sorted(ranking, key=_key), _key)
    return iter([[thing for thing, _ in run] for _, run in runs])


@word
def _subsets(c, things, least, most=None):
    things, most = list(things), least if most is None else most
    sizes = range(max(least, 0), min(most, len(things)) + 1)
    return (list(each) for size in sizes for each in itertools.combinations(things, size))


@word
def _best(c, ranking):
    return max(ranking, key=_key, default=[None])[0]


@word
def _worst(c, ranking):
    return min(ranking, key=_key, default=[None])[0]


@word
def _leaders(c, ranking):
    pairs = list(ranking)
    highest = max(map(_key, pairs), default=None)
    return [pair[0] for pair in pairs if _key(pair) == highest]


@word
def _sorted(c, ranking):
    return [thing for thing, _ in sorted(ranking, key=_key)]


# --- Players


def _along(c, player, count, step):
    if not 0 <= count <= 100:
        raise Fault("out-of-range", c.node)
    for _ in range(count):
        player = c.position.beside(player, step)
    return player


WORDS |= {
    "left_of": lambda c, player, count=1: _along(c, player, count, 1),
    "right_of": lambda c, player, count=1: _along(c, player, count, -1),
    "player_after": lambda c, player: c.position.beside(player, c.position.direction),
    "eliminate": lambda c, player: c.position.eliminated.add(player),
}


@word
def _players_from(c, player):
    return c.position.still_in(c.position.round_from(player, c.position.direction))


@word
def _opponents_of(c, player):
    team = _team_of(c, player)
    return c.position.still_in(each for each in c.position.everyone if each not in team)


@word
def _team_of(c, player):
    team = c.position.team
    return [each for each in c.position.everyone if team(each) == team(player)]


@word
def _reverse_order(c):
    c.position.direction *= -1


@word
def _swap_seats(c, first, second):
    seats = c.position.seats
    a, b = seats.index(first), seats.index(second)
    seats[a], seats[b] = second, first


@word
def _owner_of(c, card):
    pile = c.position.pile_with(card, c.node)
    if pile and pile.zone.scope in ("player", "seat"):
        return c.position.seats[pile.index] if pile.zone.scope == "seat" else pile.index
    return None


# --- Boards


@word
def _ahead(c, space, steps, track=None):
    if track is None:
        return (space + steps) % len(c.nouns.spaces)
    spaces = c.nouns.tracks[track]
    return dict(enumerate(spaces)).get(spaces.index(space) + steps) if space in spaces else None


@word
def _distance(c, start, end, track=None):
    if track is None:
        return (end - start) % len(c.nouns.spaces)
    spaces = c.nouns.tracks[track]
    return spaces.index(end) - spaces.index(start) if {start, end} <= set(spaces) else None


@word
def _exits(c, space):
    following = (_ahead(c, space, 1, track) for track in range(len(c.nouns.tracks)))
    return [each for each in dict.fromkeys(following) if each is not None]


WORDS |= {
    "space_at": lambda c, row, column: _grids(c)[0].get((row, column)),
    "row_spaces": lambda c, n: [s for (row, _), s in _grids(c)[0].items() if row == n],
    "column_spaces": lambda c, n: [s for (_, column), s in _grids(c)[0].items() if column == n],
    "diagonal_neighbours": lambda c, s: _around(c, s, [(-1, -1), (-1, 1), (1, -1), (1, 1)]),
}


def _grids(c):
    """Without their holes."""
    grids = (grid.spaces for grid in c.nouns.geometry.grids)
    return [{at: space for at, space in grid.items() if space >= 0} for grid in grids]


def _stepped(c, space, down, across):
    for grid in _grids(c):
        for (row, column), each in grid.items():
            if each == space:
                return grid.get((row + down, column + across))
    return None


def _around(c, space, steps):
    return [each for step in steps if (each := _stepped(c, space, *step)) is not None]


@word
def _line_through(c, space, spaces):
    among = set(spaces) - {None}

    def run(start, way, sign):
        return 1 + run(_step(c, start, way, sign), way, sign) if start in among else 0

    ways = range(len(c.nouns.direction.keys))
    return max(0, *(run(space, way, 1) + run(space, way, -1) - 1 for way in ways))


@word
def _turned(c, direction, count):
    return (direction + count) % len(c.nouns.direction.keys)


@word
def _step(c, space, direction, count=1):
    way = direction if count >= 0 else _turned(c, direction, len(c.nouns.direction.keys) // 2)
    steps = _steps(c.nouns, way)
    for _ in range(min(abs(count), len(steps))):
        space = None if space is None or steps[space] < 0 else steps[space]
    return space


@cache
def _steps(nouns, direction):
    return nouns.geometry.steps(nouns.direction.keys[direction], len(nouns.spaces))


@word
def _ray(c, space, direction, through=None):
    found, is_open = [], _test(through)
    while (space := _step(c, space, direction)) is not None:
        found.append(space)
        if not is_open(space):
            break
    return found


# --- Searching a board. tests/boards/ checks the geometry itself.


@cache
def _related(nouns, relation):
    return getattr(nouns.geometry, relation)(len(nouns.spaces))


@word
def _neighbours(c, space):
    return _related(c.nouns, "neighbours")[space]


@word
def _touching(c, space):
    return _related(c.nouns, "touching")[space]


def _test(spaces):
    return (lambda space: True) if spaces is None else set(spaces).__contains__


def _paths(c, start, is_open, may_stop):
    """A shortest path to each space that can be reached, nearest first."""
    paths, seen = [[start]], {start}
    for path in paths:
        yield path
        for space in _neighbours(c, path[-1]):
            if space not in seen and (is_open(space) or may_stop(space)):
                seen.add(space)
                paths.append([*path, space])


@word
def _connected(c, space, through, most=limits.MAX_SPACES):
    paths = _paths(c, space, _test(through), _test([]))
    return [path[-1] for path in paths if len(path) - 1 <= max(most, 0)]


@word
def _joined(c, space, edges):
    found, edges = [space], sorted(set(edges) & c.nouns.geometry.ends.keys())
    for each in found:
        for ends in map(c.nouns.geometry.ends.get, edges):
            if each in ends and min(ends) >= 0 and sum(ends) - each not in found:
                found.append(sum(ends) - each)
    return found


@word
def _border(c, spaces):
    inside = [each for each in spaces if each is not None]
    around = (other for each in inside for other in _neighbours(c, each) if other not in inside)
    return list(dict.fromkeys(around))


@word
def _shortest_path(c, space, goals, through=None):
    is_goal = _test(goals if c.node.arguments[1].shape.several else [goals])
    return next(
        (path for path in _paths(c, space, _test(through), is_goal) if is_goal(path[-1])), []
    )


@word
def _longest_path_length(c, spaces, through=None):
    ends, weights = c.nouns.geometry.ends, {}
    for each in spaces:
        weights.setdefault(*(each if isinstance(each, tuple) else (each, 1)))
    weights.pop(None, None)
    is_open = _test(through)

    def longest(path, at):
        onward = []
        if path[-1] not in ends and is_open(at):
            onward = [(space, space) for space in _neighbours(c, at) if space not in ends]
        elif path[-1] in ends and (at < 0 or is_open(at)):
            onward = [(edge, sum(pair) - at) for edge, pair in ends.items() if at in pair]
        rest = (longest([*path, s], to) for s, to in onward if s in weights and s not in path)
        return weights[path[-1]] + max([0, *rest])

    return max([0, *(longest([s], at) for s in weights for at in ends.get(s, [s]))])


@word
def _times_stood(c, player=None):
    now = c.position.board()
    return sum(board == now and player in (None, whose) for board, whose in c.position.boards)


# --- Luck and effects

WORDS |= {
    "shuffle": lambda c, pile: pile.shuffle(),
    "swap": lambda c, first, second: first.swap(second),
    # It changes only what players know, once its values have been worked out.
    "reveal": lambda c, what, audience=None: None,
}


@word
def _rotate(c, own, places=1):
    piles = [c.position.pile(own.zone, p) for p in c.position.still_in(c.position.seats)]
    held = [(pile.under, pile.loose, pile.over) for pile in piles]
    for n, pile in enumerate(piles):
        pile.under, pile.loose, pile.over = held[(n - places) % len(piles)]


@word
def _roll_die(c, sides, roller=None):
    if not 1 <= sides <= limits.MAX_OUTCOMES:
        raise Fault("out-of-range", c.node)
    return c.position.pick("dice", range(1, sides + 1))


@word
def _random(c, things):
    things = list(things)
    if len(things) > limits.MAX_OUTCOMES:
        raise Fault("out-of-range", c.node)
    return c.position.pick("random", things) if things else None
