"""`gamekit show`: a game with its variants, house rules and options merged into one file."""

from __future__ import annotations

import io
import sys

from gamekit.cli import common
from gamekit.runtime.interface import compiled
from gamekit.spec import dump, plain


def command(
    spec: common.Spec,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    as_json: common.Json = False,
) -> None:
    """Print the merged spec, which loads as it is."""
    game = common.load_game(spec, settings, house_rules)
    document = compiled(game).document
    # What was lost in reading the files leaves no trace in the merged spec.
    for warning in document.warnings:
        common.show(f"{warning}\n", aside=True)
    tree = plain(document.tree)
    for name in common.read_settings(settings).keys() & game.options.keys():
        entry, value = tree["options"][name], game.options[name]
        tree["options"][name] = entry | {"default": value} if isinstance(entry, dict) else value
    if as_json:
        common.show_json(tree)
        return
    # This is a file, so it is UTF-8 in any locale. `dump` has escaped what a terminal would obey.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(dump(tree))
