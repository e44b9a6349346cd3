"""`gamekit new`: a small game or variant to start from."""

from __future__ import annotations

import json
import os
import re
import textwrap
from importlib import resources
from pathlib import Path
from string import Template
from typing import Annotated

import typer

import gamekit
from gamekit.cli import common, sheet_game
from gamekit.cli.samples import name_to_remove, settings_to_try
from gamekit.diagnostics import printable
from gamekit.files import write_atomically
from gamekit.model.nouns import title
from gamekit.runtime.interface import compiled
from gamekit.spec import dump, plain, schema
from gamekit.spec.catalogue import is_path
from gamekit.spec.sheets import tables

SCHEMA_FILE = "gamekit.schema.json"
# Counted from the spec's own folder, so that it works offline and in anyone's copy.
_HEADER = f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n"
_MOST_NAMES = 60
_MOST_IDS = 200

# Keeps a rule and its parameters on one line.
_JOINED = "\u00a0"


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new file is NAME.yaml.")],
    base: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="GAME",
            help="Write a variant of this game, or a game with this spreadsheet's cards.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="NAME", help="Take only this sheet's cards.")
    ] = None,
) -> None:
    """Write a small commented game, or a variant of one, that runs at once."""
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not re.search(r"\w", path.name.rpartition(".")[0]) or printable(name) != name:
        raise typer.BadParameter("give the game a name, such as my_game", param_hint="NAME")
    words = title(re.sub(r"[\s-]+", "_", path.stem))
    blanks = {"name": dump({"name": words}).strip()}
    kind, notes = "game", list[str]()
    if base is not None and base.lower().endswith(tables.SUFFIXES):
        found, notes = sheet_game.blanks_for(Path(base), _path_from(path.parent, base), sheet)
        kind, blanks = "sheet_game", blanks | found
    elif sheet is not None:
        raise typer.BadParameter("name a workbook with --from", param_hint="--sheet")
    elif base is not None:
        kind, blanks = "variant", blanks | _variant_blanks(base, path.parent)
    template = resources.files("gamekit.cli").joinpath("templates", f"{kind}.txt")
    text = _HEADER + Template(template.read_text(encoding="utf-8")).substitute(blanks)
    path.parent.mkdir(parents=True, exist_ok=True)
    has_schema = os.path.lexists(path.with_name(SCHEMA_FILE))
    _create(path, text, has_schema)
    common.show("\n".join([*notes, f"Wrote {path}"]))
    if not has_schema:
        common.show(f"Wrote {path.with_name(SCHEMA_FILE)}, which gives your editor completion")
    # Some cells may need mending, which the spec's own messages say best.
    if notes:
        game = gamekit.load(path)
        common.show(_ids(game))
        for warning in game.warnings:
            common.show(f"{warning}\n", aside=True)
    common.show(f"Play it:             gamekit play {common.shell_word(path)}")
    common.show(f"After each change:   gamekit check {common.shell_word(path)}")


def _ids(game: gamekit.Game) -> str:
    ids = list(game.describe()["cards"])
    more = f" and {len(ids) - _MOST_IDS:,} more" * (len(ids) > _MOST_IDS)
    words = f"In code, the cards are called {', '.join(ids[:_MOST_IDS])}{more}"
    return textwrap.fill(words, 92, subsequent_indent="  ", break_long_words=False)


def _create(path: Path, text: str, has_schema: bool) -> None:
    """Both files or neither, so that it can be tried again."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        message = f"{path} already exists, and is left as it is"
        raise typer.BadParameter(message, param_hint="NAME") from None
    try:
        write_atomically(path, text)
        if not has_schema:
            write_atomically(path.with_name(SCHEMA_FILE), json.dumps(schema(), indent=2) + "\n")
    except BaseException:
        path.unlink()
        raise


def _variant_blanks(base: str, folder: Path) -> dict[str, str]:
    game = gamekit.load(base)
    tree = plain(compiled(game).document.tree)
    if is_path(base):
        base = _path_from(folder, base)
    changes = dump({"set": dict(game.options) | settings_to_try(tree)})
    spare = name_to_remove(tree)
    names = [
        header.replace(" ", _JOINED)
        for section in ("actions", "rules")
        for header in tree.get(section) or ()
        if not header.startswith("_")
    ]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES:] = ["..."]
    hooks = textwrap.wrap(", ".join(["setup", "turn", *names]), 92)
    return {
        "extends": dump({"extends": base}).strip(),
        "changes": textwrap.indent(changes.strip(), "# "),
        "removal": f"# Take things out:\n# remove: [{spare}]\n\n" if spare else "",
        "hooks": "\n".join(f"#   {line}" for line in hooks).replace(_JOINED, " "),
    }


def _path_from(folder: Path, spec: str) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(spec), os.path.realpath(folder))).as_posix()
    except ValueError:
        # Windows has no relative path from one drive to another.
        return Path(spec).resolve().as_posix()
