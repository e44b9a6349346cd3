"""What happened, with who saw it. Logs and each player's knowledge are worked out from these."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.model.nouns import Field, Zone
from gamekit.model.program import Program, Site

# Who sees something is a set of bits: one for each player, and one for spectators.
SPECTATOR = limits.MAX_PLAYERS
EVERYONE = -1
STORY_MARKS = frozenset({"sentence", "sentence done"})
# Their last detail is all the cards of a zone, so they are rarely alike.
_OF_A_WHOLE_ZONE = frozenset({"move_all", "sight", "look"})


class Spot(NamedTuple):
    """One zone or field of one owner, and who could see it at the time."""

    noun: Any
    cell: int
    # The player, space or piece that has it; None on the table.
    owner: int | None
    seers: int


class Record(NamedTuple):
    """It holds no turn number, so that games can share the ones that they have in common.

    kind       details
    turn       player
    action     player, action id, who saw each choice, who saw which action, the question or
               else the parameters in its label;
               for a move in steps, who saw each step, and after the question the steps
    commit     player
    roll       player, sides, result
    say        words and Types, values
    set        Spot, old value, new value
    show       Spot, value
    move       from Spot, to Spot, under, card, first place that it can have come from,
               whether it goes together with the last. In a spread zone that is its very place,
               and the Spot of a card that lay face up is one that everyone sees
    mark       Spot, place (-1 unless it is spread), card, Field or Fact, old value, value
               the state of a card in a spread zone is set, or one fact of a card is shown
    move_all   from Spot, to Spot, under, cards
    fix        Spot, card, first place that it can have come from
    shuffle    Spot
    swap       Spot, Spot
    rotate     places to the left, and every Spot in seating order
    look       Spot, cards
    reveal     Spot or None, card, its place or -1, whether it goes together with the last
    seats      player, player
    eliminate  player
    resign     player
    reverse
    end        index for `Program.ending`, winners

    These three tell nothing new in the log:

    sight      Spot, cards           who can see a zone has changed
    glimpse    Spot, card            a card was offered to a player
    remember   Spot, value           a player has left a seat whose secret they saw

    These two are for the story alone:

    sentence   its sort, `me`, the words and values of each piece     a stretch begins
    sentence done                                                     the latest one ends
    """

    kind: str
    seers: int
    details: tuple[Any, ...]
    site: Site | None
    # The `call` of each rule that was running, outermost first.
    calls: tuple[Site, ...]

    def parted(self) -> tuple[Record, tuple[int, ...]]:
        if self.kind in _OF_A_WHOLE_ZONE:
            return self.rejoined(()), self.details[-1]
        return self, ()

    def rejoined(self, loose: tuple[int, ...]) -> Record:
        return self._replace(details=(*self.details[:-1], loose))


def viewer_number(player: int | None) -> int:
    return SPECTATOR if player is None else player


def sees(seers: int, viewer: int) -> bool:
    return bool(seers >> viewer & 1)


def spot(program: Program, cells: list[Any], noun: Zone | Field, index: int) -> Spot:
    nouns = program.nouns
    if isinstance(noun, Field) and noun.entries:
        key, index = divmod(index, len(noun.entries[0].region.initial))
        noun = noun.entries[key]
    owner = None if noun.scope == "table" else index
    if noun.scope == "seat":
        owner = int(cells[program.machinery.sitter.start + index])
    seers = EVERYONE if noun.seen_by == "everyone" else 0
    if noun.seen_by not in ("everyone", "nobody") and owner is not None:
        per_player = len(noun.region.initial) // nouns.most_players
        seers = audience(program, owner // per_player, noun.seen_by)
    return Spot(noun, noun.region.start + index, owner, seers)


def passed_on(places: int, ring: Sequence[Spot]) -> dict[int, int]:
    """For a `rotate`: the cell that each cell's cards go to."""
    return {each.cell: ring[(n + places) % len(ring)].cell for n, each in enumerate(ring)}


def audience(program: Program, player: int, seen_by: str) -> int:
    nouns = program.nouns
    if seen_by == "team":
        return sum(1 << n for n in range(nouns.most_players) if nouns.team(n) == nouns.team(player))
    if seen_by == "others":
        return (1 << nouns.most_players) - 1 - (1 << player)
    return EVERYONE if seen_by == "everyone" else 1 << player


def zone_spots(program: Program, cells: list[Any]) -> list[Spot]:
    return [
        spot(program, cells, zone, index)
        for zone in program.nouns.zones
        for index in range(len(zone.region.initial))
    ]
