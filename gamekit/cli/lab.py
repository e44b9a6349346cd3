"""What the lab's commands share."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from gamekit.cli import common
from gamekit.cli.lab_progress import ProgressLine
from gamekit.lab.estimates import Json
from gamekit.lab.outputs import writing
from gamekit.lab.plans import MOST_GAMES, WrongCall
from gamekit.lab.reports import Report, as_html, as_text
from gamekit.lab.sweeping import MOST_SETTINGS
from gamekit.lab.workers import MOST_JOBS, WORKERS_LOST, cores
from gamekit.runtime.interface import Game

Games = Annotated[
    int, typer.Option("--games", metavar="N", min=1, max=MOST_GAMES, help="How many to play.")
]
Bots = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="BOT,...",
        help="random, greedy, search or a strategy of the spec. Several take turns in each seat. "
        "With two teams, a,b,a,b gives each its own bot.",
    ),
]
Detail = Annotated[
    bool,
    typer.Option(
        "--detail", help="Also measure leads, real choices, spaces, cards, actions and metrics."
    ),
]
Strength = Annotated[
    bool,
    typer.Option("--strength", help="Also measure what each card, space and action is worth."),
]
Html = Annotated[
    str | None, typer.Option("--html", metavar="FILE", help="Write a report with charts.")
]
Grid = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUES",
        help="Values to try: 1,2,5 or 1..5, or 10..50:5 in steps. May be repeated.",
    ),
]
Engine = Annotated[
    str, typer.Option("--engine", metavar="NAME", help="auto, native or python. All agree.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=MOST_JOBS, help="Cores to use; all by default."),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
]

_NUMBER = r"\s*([-+]?[0-9]{1,18})\s*"
_NARROWEST, _WIDEST = 40, 100


def read_values(text: str, flag: str) -> list[int | str]:
    values: list[int | str] = []
    for part in map(str.strip, text.split(",")):
        if ".." not in part:
            values.append(int(part) if re.fullmatch(_NUMBER, part) else part)
            continue
        written = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", part)
        first, last, step = map(int, written.groups("1")) if written else (0, 0, 0)
        if step < 1 or first > last:
            message = f"write a range from low to high, as in 1..5 or 10..50:5, not {part!r}"
            raise typer.BadParameter(message, param_hint=flag)
        if (last - first) // step >= MOST_SETTINGS:
            message = f"{part} has more than {MOST_SETTINGS:,} values; give a step, as in 10..50:5"
            raise typer.BadParameter(message, param_hint=flag)
        values += range(first, last + 1, step)
    return values


def read_grid(settings: list[str] | None) -> dict[str, list[int | str]]:
    given = common.read_settings(settings)
    return {path: read_values(text, "--set") for path, text in given.items()}


@dataclass(frozen=True)
class Origin:
    """A game as the command line names it."""

    spec: str
    settings: Sequence[str] = ()
    house_rules: Sequence[str] = ()

    def load(self) -> Game:
        return common.load_game(self.spec, list(self.settings), list(self.house_rules))

    def add_commands(self, result: Json) -> None:
        """Adds what was set, and for each outlier and fault the command that plays it again."""
        result["set"] = common.read_settings(list(self.settings))
        faulted = [example for fault in result["faults"] for example in fault["examples"]]
        spec = os.path.join(os.curdir, self.spec) if self.spec.startswith("-") else self.spec
        for each in (*result["outliers"], *faulted):
            words = ["gamekit", "play", spec]
            words += [word for rule in self.house_rules for word in ("--with", rule)]
            words += [word for setting in self.settings for word in ("--set", setting)]
            words += ["--players", str(result["players"]), "--seed", each["seed"]]
            words += ["--bots", ",".join(each["bots"])]
            each["command"] = " ".join(map(common.shell_word, words))


@contextmanager
def running(jobs: int | None, cluster: str | None, unit: str = "games") -> Iterator[dict[str, Any]]:
    """The lab's arguments for where to play and whom to tell."""
    with ExitStack() as stack:
        executor, available = None, cores()
        if cluster is not None:
            from gamekit.lab.cluster import connected

            executor, available = stack.enter_context(connected(cluster))
        progress = stack.enter_context(ProgressLine(sys.stderr, unit=unit))
        yield {
            "jobs": jobs or min(available, MOST_JOBS),
            "executor": executor,
            "progress": progress,
        }


@contextmanager
def reporting(html: str | None, *games: Game, save: Path | None = None) -> Iterator[TextIO | None]:
    """Opens the page before the run, and makes a wrong request exit as a wrong call."""
    try:
        if html is not None and save and os.path.exists(html) and save.samefile(html):
            raise WrongCall(f"the report must not be written over the save, `{html}`")
        with writing(html, games) as page:
            yield page
    except WrongCall as error:
        common.show(f"error: {error}", aside=True)
        raise typer.Exit(2) from None


def write_page(page: TextIO | None, result: Json, report: Callable[[Json], Report]) -> None:
    if page:
        page.write(as_html(report(result)))


def present(result: Json, report: Callable[[Json], Report], as_json: bool) -> None:
    """Called once the page is closed, so that a broken pipe cannot cost the user that too."""
    if as_json:
        common.show_json(result)
        return
    width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    common.show(as_text(report(result), width, "█" if common.shows_unicode() else "#"))


def finish(partial: bool, results: Sequence[Json], as_json: bool) -> None:
    """Exits as for Ctrl-C if that cut the run, and with 1 for lost workers or a fault in a game."""
    faulted = sum(result["faulted"] for result in results)
    notes = dict.fromkeys(note for result in results for note in result["notes"])
    if as_json:
        for note in notes:
            common.show(f"note: {note}", aside=True)
        if faulted:
            common.show(f"error: a fault in the rules stopped {faulted:,} of the games", aside=True)
    if partial or faulted:
        raise typer.Exit(common.INTERRUPTED if partial and WORKERS_LOST not in notes else 1)
