"""Files that results go to. Each is opened before the run, and replaces an old one only after."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from gamekit.engine.game import Game
from gamekit.lab.plans import WrongCall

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
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _is_source(path: Path, game: Game) -> bool:
    """Whether the game's cards or spaces come from this spreadsheet."""
    nouns = game._program.nouns
    files = {thing.place.span.file for thing in (*nouns.cards, *nouns.spaces)}
    return path.exists() and any(os.path.exists(file) and path.samefile(file) for file in files)
