"""`gamekit replay`: a saved game move by move, under its own rules or under edited ones."""

from __future__ import annotations

import contextlib
import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

import gamekit
from gamekit.cli import common
from gamekit.cli.drawing.story import history, story_lines
from gamekit.cli.drawing.styles import Styles
from gamekit.cli.drawing.table import screen_lines
from gamekit.cli.save_files import open_save, read_save
from gamekit.cli.saved_games import edited_game, find_player
from gamekit.cli.terminal import Terminal
from gamekit.diagnostics import listing
from gamekit.runtime.interface import positions, scenes_of

_STEP_KEYS = "Enter: next   b: back   a number: that move   e: end   q: quit"


def command(
    save: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    rules: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Replay the moves under these rules.")
    ] = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    viewer: Annotated[
        str | None,
        typer.Option("--as", metavar="PLAYER", help="See what this player saw: a name, or p0, p1."),
    ] = None,
    step: Annotated[
        bool | None,
        typer.Option("--step/--no-step", help="Stop at each move.", show_default="at a terminal"),
    ] = None,
    trace: common.Trace = False,
    chances: Annotated[
        bool, typer.Option("--chances", help="Give each player's chance to win after each move.")
    ] = False,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Plot those chances on a page.")
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="BOT,...", help="Who plays on, to find the chances.")
    ] = "random",
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="How many to play on from each move.")
    ] = 400,
    seed: common.Seed = None,
    as_json: common.Json = False,
) -> None:
    """Step through a saved game, or find the first move that edited rules no longer allow."""
    saved, seats = open_save(save)
    player = find_player(saved, viewer)
    state: gamekit.State | None = saved
    misfit = None
    is_edited = bool(rules or settings or house_rules)
    if is_edited:
        game = edited_game(saved.game, rules, settings, house_rules)
        try:
            state = gamekit.restore(read_save(save), game=game)
        except gamekit.SaveError as error:
            state, misfit = error.state, error
    if state and not misfit and (chances or html is not None):
        _plot(state, save, html, as_json, games=games, viewer=player, bots=bots, seed=seed)
    elif as_json:
        common.show_json(_report(state, player, misfit))
    elif state:
        replay = _Replay(state, player, seats, trace)
        is_watched = replay.terminal.has_keyboard and replay.terminal.console.is_terminal
        if is_watched and not is_edited if step is None else step:
            with contextlib.suppress(EOFError):
                replay.step_through()
        else:
            replay.tell_all()
        if is_edited and not misfit:
            replay.terminal.print("", _verdict(saved, state, replay.last))
    if misfit:
        common.show(f"error: {save}: {misfit}", aside=True)
        if state and misfit.move:
            keys = [action.key for action in state.legal_actions()]
            if keys and json.loads(saved.save())["moves"][misfit.move - 1]["action"] not in keys:
                common.show(f"help: at that point these rules allow {listing(keys)}", aside=True)
        raise typer.Exit(1)


def _plot(state: gamekit.State, save: Path, html: str | None, as_json: bool, **how: Any) -> None:
    from gamekit.cli import lab
    from gamekit.lab.positions import chances_through
    from gamekit.lab.reports.positions import replay_report

    with lab.reporting(html, state.game, save=save) as page:
        with lab.running(None, None, "samples") as where:
            result = chances_through(state, **how, **where)
        lab.write_page(page, result, replay_report)
    lab.present(result, replay_report, as_json)
    lab.finish(result["partial"], [result], as_json)


def _verdict(saved: gamekit.State, state: gamekit.State, moves: int) -> str:
    def result(each: gamekit.State) -> object:
        return each.is_over, each.winners, each.scores

    same = "the same" if result(saved) == result(state) else "different"
    return f"Every move fits these rules ({moves} in all), and the result is {same}."


def _report(
    state: gamekit.State | None, viewer: int | None, misfit: gamekit.SaveError | None
) -> dict[str, object]:
    return {
        "fits": misfit is None,
        "misfit": misfit and {"move": misfit.move, "message": str(misfit)},
        "moves": len(json.loads(state.save())["moves"]) if state else 0,
        "events": [event.to_json() for event in state.log(viewer)] if state else [],
        "view": state and state.view(viewer),
    }


class _Replay:
    def __init__(
        self, state: gamekit.State, viewer: int | None, seats: list[str], trace: bool
    ) -> None:
        self.scenes = scenes_of(state)
        self.notes = ["" if seat == "person" else seat for seat in seats]
        self.terminal = Terminal()
        self.styles = Styles(self.scenes.looks, self.terminal)
        self.history = history(state, viewer, trace)
        # After the setup and after each move: the view, and how long the history had grown.
        self.views: list[gamekit.View] = []
        self.ends = [0]
        for _, _, position in positions(state):
            self.views.append(position.view(viewer))
            self.ends.append(self.ends[-1] + len(history(position, viewer, trace, self.ends[-1])))
        self.last = len(self.views) - 1

    def tell_all(self) -> None:
        margin = len(str(self.last)) + 1
        for move in range(self.last + 1):
            for n, line in enumerate(self._story(move, margin)):
                number = str(move) if move and not n else ""
                self.terminal.print(self.styles.text(f"{number:<{margin}}", "dim") + line)
        self._draw(self.last, [])

    def step_through(self) -> None:
        move = 0
        while move <= self.last:
            self._draw(move, self._story(move))
            self.terminal.print("", self.styles.text(_STEP_KEYS, "dim"))
            while True:
                typed = self.terminal.ask("> ").lower()
                ways = {"": move + 1, "b": max(0, move - 1), "e": self.last, "q": self.last + 1}
                if re.fullmatch("[0-9]{1,9}", typed) and int(typed) <= self.last:
                    ways[typed] = int(typed)
                if typed in ways:
                    move = ways[typed]
                    break
                self.terminal.print(f"The moves run from 0 to {self.last}. {_STEP_KEYS}")

    def _story(self, move: int, margin: int = 0) -> list[Text]:
        told = self.history[self.ends[move] : self.ends[move + 1]]
        return list(story_lines(self.styles, told, margin))

    def _draw(self, move: int, story: list[Text]) -> None:
        title = f"move {move} of {self.last}"
        scene = self.scenes.scene(self.views[move], keeps_zeros=True)
        self.terminal.print(*screen_lines(self.styles, scene, self.notes, story, title))
