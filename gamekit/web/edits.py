"""How a table follows edits to the served spec: which tables do, and what an edit does to one."""

from __future__ import annotations

import contextlib
import json
from dataclasses import replace
from typing import Any

import gamekit
from gamekit.web.bounds import Refused
from gamekit.web.catalogue import SERVED, Catalogue, GameChoice, changed_options
from gamekit.web.table import BOT, Setting, Table, past_chance

_MOST_MOVES_NAMED = 4


def served_recipe(catalogue: Catalogue, setting: Setting) -> GameChoice | None:
    recipe = setting.recipe
    is_served = recipe and recipe.game == SERVED and setting.served == catalogue.served.identity
    return recipe if is_served else None


def followed(catalogue: Catalogue, table: Table) -> GameChoice | None:
    """How to make the table's game from the served spec, if it is a game of that spec."""
    if table.setting.recipe is None:
        # From a save, opened while its spec was broken or not being served.
        return catalogue.recipe_for(table.position.game)
    return served_recipe(catalogue, table.setting)


def source(catalogue: Catalogue, recipe: GameChoice | None, version: str) -> dict[str, Any]:
    """The parts of a `Setting` that say where its rules are from."""
    return {"recipe": recipe, "served": catalogue.served.identity, "version": version}


def adopted(
    catalogue: Catalogue, text: str, table: Table | None
) -> tuple[gamekit.State, dict[str, Any]]:
    """A save, and where its rules are from: one of the served game can follow later edits."""
    state = past_chance(gamekit.restore(text))
    recipe, version = catalogue.recipe_for(state.game), ""
    # The spec may have been renamed since the table was laid.
    if table and state.game.name == table.position.game.name:
        own = served_recipe(catalogue, table.setting)
        recipe = replace(own, options=changed_options(state.game)) if own else recipe
    if recipe:
        latest = catalogue.latest.version
        with contextlib.suppress(gamekit.GamekitError):
            again = gamekit.restore(state.save(), game=catalogue.game(recipe))
            if again.save() == state.save():
                state, version = again, latest
    return state, source(catalogue, recipe, version)


def restarted(catalogue: Catalogue, table: Table) -> Table:
    recipe, latest = followed(catalogue, table), catalogue.latest
    game, changes = table.position.game, {}
    if recipe and not latest.mistakes:
        game = catalogue.game(recipe, lenient=True)
        changes = source(catalogue, recipe, latest.version)
    state = game.start(table.position.num_players, seed=catalogue.served.seed)
    return table.rewritten(state, "The host started a new game.", **changes)


def replayed(catalogue: Catalogue, table: Table, stop_at: int) -> Table:
    """`stop_at` is the move that the host has agreed to lose, with all that came after it."""
    recipe, version = followed(catalogue, table), catalogue.latest.version
    if recipe is None:
        raise Refused("This table is not playing the spec that is being served.")
    save, notice = table.state().save(), "The host replayed the game under new rules"
    try:
        state = gamekit.restore(save, game=catalogue.game(recipe, lenient=True))
    except gamekit.SaveError as error:
        if error.state is None or error.move is None:
            reason: object = error.reason
            if isinstance(reason, gamekit.SpecError):
                reason = reason.diagnostics[0].message
            raise Refused(
                "The game cannot be replayed, since the new rules set it up differently: "
                f"{reason}\nYou can start again under them."
            ) from None
        if stop_at != error.move:
            raise _misfit(table, json.loads(save), error.move, error) from None
        state, notice = error.state, f"{notice}, as far as it fits them"
    return table.rewritten(state, f"{notice}.", **source(catalogue, recipe, version))


def _misfit(table: Table, save: dict[str, Any], number: int, error: gamekit.SaveError) -> Refused:
    """Which move, whose, and why."""
    move = save["moves"][number - 1]
    player, key = move["player"], move["action"]
    del save["check"], save["moves"][number - 1 :]
    old, new = gamekit.restore(json.dumps(save), game=table.position.game), error.state
    named = (str(each) for each in old.match(key, player) if each.key == key)
    label = next(named, key)
    what = f"the result “{label}”"
    if player is not None:
        what = f"{_name(table, old, player)}'s move “{label}”"
    when = f"In turn {old.turn}" if old.turn else "Before the first turn"
    reason, quoted = _reason(table, new, player, error.reason or error)
    text = f"{when}, {what} does not fit the new rules: {reason}"
    return Refused(text, misfit=number, source=quoted)


def _reason(
    table: Table, state: gamekit.State, player: int | None, error: gamekit.GamekitError
) -> tuple[str, str]:
    """A sentence, and any of the spec's own text that goes with it."""
    if state.is_over:
        return "the game would be over by then.", ""
    if player is None or state.is_chance:
        return "the dice or the cards would come in another order.", str(error)
    if not state.legal_actions(player):
        names = " and ".join(_name(table, state, each) for each in state.waiting_for)
        return f"it would be for {names} to move.", ""
    if isinstance(error, gamekit.IllegalAction):
        if error.condition:
            return "it is now allowed only when this holds.", error.condition
        legal = state.legal_actions(player)
        named = ", ".join(f"“{each}”" for each in legal[:_MOST_MOVES_NAMED])
        more = f" and {len(legal) - _MOST_MOVES_NAMED} more" * (len(legal) > _MOST_MOVES_NAMED)
        return f"it is no longer on offer. They could choose from {named}{more}.", ""
    if isinstance(error, gamekit.RuleError):
        return "it runs into a fault in them.", str(error)
    return "it would roll other dice or draw other cards than it did.", str(error)


def _name(table: Table, state: gamekit.State, player: int) -> str:
    name, seat = state.view(None)["players"][player]["name"], table.setting.seats[player]
    return f"{name} ({seat.bot} bot)" if seat.kind == BOT else name
