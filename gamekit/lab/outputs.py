"""Files that results go to. Each is opened before the run, and replaces an old one only after."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from gamekit.files import replacing
from gamekit.lab.plans import WrongCall
from gamekit.runtime.interface import Game

Target = str | os.PathLike[str]


@contextmanager
def writing(target: Target | None, games: Iterable[Game]) -> Iterator[TextIO | None]:
    if target is None:
        yield None
        return
    path = Path(os.path.realpath(target))
    if os.path.exists(target) and not os.path.isfile(target):
        raise WrongCall(f"results go to a file, and `{target}` is not one")
    if path.suffix.lower() in (".yaml", ".yml") or any(_is_source(path, each) for each in games):
        raise WrongCall(
            f"results must not be written over rules: choose another name than `{target}`"
        )
    with replacing(target, is_costly=True) as file:
        yield file


def check_apart(csv: Target | None, html: Target | None) -> None:
    if csv is not None and html is not None and os.path.realpath(csv) == os.path.realpath(html):
        raise WrongCall(f"the rows need another file than the report, which goes to `{html}`")


def _is_source(path: Path, game: Game) -> bool:
    return path.exists() and any(file.exists() and path.samefile(file) for file in game.files)
