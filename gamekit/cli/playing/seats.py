"""Who sits where: people and bots."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import typer

from gamekit import GamekitError, State, bots
from gamekit.bots.turns import interruption
from gamekit.runtime.interface import positions

PERSON = "person"
DEFAULT = (PERSON, "random")


def read_seats(written: str) -> list[str]:
    names = [name.strip() for name in written.split(",")]
    if not all(names):
        raise typer.BadParameter("write names between commas: person,random", param_hint="--bots")
    return names


def fill_seats(names: Sequence[str], players: int) -> list[str]:
    """The last name takes the seats that are left."""
    if len(names) > players:
        message = f"{len(names)} names are too many for {players} player{'s' * (players > 1)}"
        raise typer.BadParameter(message, param_hint="--bots")
    return [*names, *[names[-1]] * (players - len(names))]


def make_bots(seats: Sequence[str], state: State, seed: int) -> dict[int, bots.Bot]:
    """Bots whose luck is where it would be had they played the game up to here."""
    try:
        made = {
            player: bots.create(name, state.game, player=player, seed=seed)
            for player, name in enumerate(seats)
            if name != PERSON
        }
    except GamekitError as error:
        message = f"{error}. For a person, write `{PERSON}`"
        raise typer.BadParameter(message, param_hint="--bots") from None
    # A search would take as long to think again as it did the first time.
    quick = {player for player in made if not seats[player].startswith("search")}
    if quick:
        for (_, _, before), (player, _, _) in pairwise(positions(state)):
            interruption({each: made[each] for each in quick}, before)
            if player in quick and player in before.waiting_for:
                bots.decide(made[player], before, player)
    return made
