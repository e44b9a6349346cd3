"""Who a value is, so that `reveal(left_of(me).hand)` is known to show `left_of(me).hand`.

A player, piece or space is named by the path that led to it, such as `(*ACTIVE, "left_of")`. A
path is vague if it is empty or ends in a step like `PARTNER`. It then fits all the things of a
collection, and a `Token` for the place where one of them was picked tells it from the rest.
"""

from collections.abc import Container, Hashable
from typing import NamedTuple

from gamekit.model.nouns import Field, Zone

# None is nobody: `none`, or the things of `[]`.
Who = tuple[Hashable, ...] | None

ACTIVE = ("active_player",)
PARTNER, OPPONENT, PIECE = _VAGUE = "a partner", "an opponent", "a piece"
# Longer paths are forgotten, since a rule is summarised again for each that it is given.
_LONGEST = 4


class Token(NamedTuple):
    site: object
    is_of_a_loop: bool = False


class Look(NamedTuple):
    """At a secret zone or field, or at only the top card of a pile."""

    noun: Zone | Field
    owner: Who
    is_top: bool = False


def is_vague(who: Who) -> bool:
    return who is not None and (not who or who[-1] in _VAGUE)


def single(who: Who, site: object, is_of_a_loop: bool = False) -> Who:
    return (*(who or ()), Token(site, is_of_a_loop)) if is_vague(who) else who


def step(who: Who, how: Hashable) -> Who:
    return (*who, how) if who and len(who) < _LONGEST * (1 + (how in _VAGUE)) else ()


def tokens(*paths: Who) -> set[Token]:
    return {each for who in paths for each in who or () if type(each) is Token}


def is_each(who: Who) -> bool:
    """Whether it stands for several at once, or for each of several in turn."""
    return is_vague(who) or any(token.is_of_a_loop for token in tokens(who))


def widened(who: Who, kept: Container[Token] = ()) -> Who:
    """What is left of it without its tokens, but for those `kept`."""
    for n, each in enumerate(path := who or ()):
        if type(each) is Token and each not in kept:
            rest = [later for later in path[n:] if type(later) is not Token]
            return (*path[:n], *rest) if n and all(later in _VAGUE for later in rest) else ()
    return who


def _before(who: Who, how: str) -> Who:
    """The player whose partner, opponent or piece it is."""
    path = who[:-1] if who and type(who[-1]) is Token else who
    return path[:-1] if path and path[-1] == how else None


def team(who: Who) -> Who:
    return _before(who, PARTNER) or who


def holder(piece: Who) -> Who:
    return piece and (_before(piece, PIECE) or (*piece, "owner"))


def either(one: Who, other: Who) -> Who:
    if one == other or one is None or other is None:
        return one if one == other else widened(other if one is None else one)
    if _before(one, PIECE) and _before(other, PIECE):
        return step(either(holder(one), holder(other)), PIECE)
    return step(team(one), PARTNER) if team(one) == team(other) else ()


def narrowed(one: Who, other: Who, viewer: Who, site: object) -> dict[Who, Who]:
    """If the two are equal: paths, each with a more telling one that may stand for it."""

    def rank(who: Who) -> tuple[bool, ...]:
        player = _before(who, "team") or _before(who, PIECE) or who
        return bool(who), team(player) != team(viewer), player != viewer, bool(tokens(who))

    better, worse = sorted((one, other), key=rank)
    if (player := _before(worse, "team")) and _before(better, "team"):
        return {player: single(step(team(_before(better, "team")), PARTNER), site)}
    if piece := _before(worse, "owner"):
        return {worse: better, piece: single(step(better, PIECE), site)}
    return {worse: better}


def may_see(viewer: Who, look: Look) -> bool:
    owner = holder(look.owner) if look.noun.scope == "piece" else look.owner
    if look.noun.seen_by == "others":
        # Two paths may lead to one player, and only a sure sign of that is worth a warning.
        return bool(viewer) and bool(owner) and owner != viewer and not is_vague(owner)
    is_shared = look.noun.seen_by == "team" and team(owner) == team(viewer)
    return bool(viewer) and look.noun.seen_by != "nobody" and (owner in (None, viewer) or is_shared)


def is_among(viewer: Who, audience: Who) -> bool:
    """An audience of None is everyone. One that is not known may hold any player."""
    if audience is None or not viewer or not is_each(audience):
        return audience in (None, viewer)
    is_left_out = team(_before(audience, OPPONENT)) == team(viewer)
    return _before(audience, PARTNER) in (None, team(viewer)) and not is_left_out
