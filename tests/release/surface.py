"""Lists what a release promises to keep: names, signatures, flags and JSON keys.

After adding to any of them, pin the additions with: python -m tests.release.surface
It only ever adds lines to surface.txt. Removing one by hand breaks a promise.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import typer

import gamekit
from gamekit import spec
from gamekit.cli import build_app, main
from gamekit.library import LIBRARY
from gamekit.model.phrases import FURTHER_SLOTS, PHRASES, SLOT
from gamekit.spec.catalogue import module_paths
from gamekit.spec.keywords import KEYWORDS
from gamekit.spec.reading import read_yaml

PINNED = Path(__file__).with_name("surface.txt")
FROZEN = Path(__file__).with_name("format_1")
MODULES = (
    "",
    ".bots",
    ".testing",
    ".adapters.pettingzoo",
    ".adapters.openspiel",
    ".adapters.batch",
    ".adapters.gymnasium",
)
_NOT_NAMED = ("players", "display", "how_to_play", "story")
SCENARIO = "game: pig\nscenarios:\n  it starts:\n    steps:\n      - expect: table.stake == 0\n"
COMMANDS = (
    "list",
    "list pig",
    "check pig",
    "play pig --bots random,random --seed 1",
    "verify pig --games 2 --seed 1",
    "test {scenario}",
    "simulate pig --games 300 --seed 1 --jobs 1",
    "simulate monopoly_junior --games 300 --seed 1 --jobs 1 --detail",
    "simulate monopoly_junior --games 300 --seed 1 --jobs 1 --strength",
    "compare pig --set target=50 --games 300 --seed 1 --jobs 1",
    "sweep pig --set target=20,30 --games 300 --seed 1 --jobs 1",
    "simulate {frozen}/specs/relay.yaml --games 40 --seed 1 --jobs 1 --engine python",
    "simulate --from {frozen}/saves/holding_places_and_copies.json --games 2 --seed 1",
    "replay {frozen}/saves/holding_cards_from_a_workbook.json --chances --games 10 --seed 1",
    "ladder {frozen}/specs/luck.yaml --bots random,greedy --games 40 --seed 1 --jobs 1",
    "tune pig --set target=20,100 --target median=5..20 --out {scenario}.yaml --games 40 --seed 1",
)


def parameters(name, function):
    """A line each, so that adding an optional one removes no line."""
    for n, each in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if each.kind is each.KEYWORD_ONLY else n
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"{name}({place}: {each.name}{default})"


def python_names():
    for module in (importlib.import_module("gamekit" + suffix) for suffix in MODULES):
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            yield name
            if not inspect.isclass(value):
                yield from parameters(name, value)
                continue
            if issubclass(value, Exception):
                yield f"{name} is a {value.__base__.__name__}"
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            for member in {
                *vars(value),
                *inspect.get_annotations(value),
                *(f.name for f in fields),
            }:
                if not member.startswith("_"):
                    yield f"{name}.{member}"
                    if inspect.isfunction(method := vars(value).get(member)):
                        yield from parameters(f"{name}.{member}", method)
    for error in (gamekit.SpecError([]), gamekit.RuleError(None), gamekit.SaveError("")):
        yield from (f"gamekit.{type(error).__name__}.{name}" for name in vars(error))
    yield from parameters("gamekit.adapters.pettingzoo.Env", gamekit.adapters.pettingzoo.Env)
    yield from (f"gamekit.shipped()[].{key}" for key in inspect.get_annotations(spec.Shipped))


def flags():
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield f"gamekit {name}"
        for param in command.params:
            yield from (f"gamekit {name} {flag}" for flag in (*param.opts, *param.secondary_opts))


def keys(name, data, named=()):
    """The paths in JSON data. Under the `named` keys lie a game's own names, shown as `*`."""
    if isinstance(data, list):
        for item in data:
            yield from keys(name + "[]", item, named)
    elif isinstance(data, dict):
        for key, value in data.items():
            path = f"{name}.{'*' if name.endswith(named) else key}"
            yield path
            yield from keys(path, value, named)


def printed(command):
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "pig.test.yaml")
        scenario.write_text(SCENARIO, "utf-8")
        arguments = [word.format(scenario=scenario, frozen=FROZEN) for word in command.split()]
        with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
            main([*arguments, "--json"])
    return json.loads(output.getvalue())


def json_keys():
    own = ("state", "zones", "pieces", "spaces", "cards", "options", "actions", "ends", "types")
    own += ("units", "facts", "colours", "symbols", "metrics", "differences", "types.*", "pieces.*")
    own += ("tracks", "counters", "reasons", "end_texts", "fact_labels", ".set")
    own += (".chosen", ".changes", ".present", ".cells")
    for command in COMMANDS:
        found = keys(f"json of {command.split()[0]}", printed(command), own)
        # A ladder's rungs hold results of `simulate`, which are pinned as such.
        yield from (path for path in found if not re.search(r"\.(alike|against_below)\.", path))
    for name in ("monopoly_junior", "free_parking", "liars_dice"):
        state = gamekit.load(name).start(seed=1)
        for _ in range(30):
            if not state.is_over:
                state.apply(state.legal_actions()[0])
        yield from keys("describe", state.game.describe(), own)
        yield from keys("view", state.view(0), own)
        yield from keys("save", json.loads(state.save()), own)
        yield from keys("event", [event.to_json() for event in state.log(0)])
    # These have what only some games have.
    own += ("facts.*", "pieces.*.*", ".lists")
    for name in (
        "in_a_move_being_built",
        "holding_names_a_position_and_bounds",
        "holding_places_and_copies",
    ):
        state = gamekit.restore((FROZEN / "saves" / f"{name}.json").read_text("utf-8"))
        yield from keys("view", state.view(state.to_move), own)
        yield from keys("save", json.loads(state.save()), own)
        yield from keys("sentence", [each.to_json() for each in state.story(0)])
        yield from keys("describe", state.game.describe(), own)
    for name in "squares", "hexes":
        described = gamekit.load(FROZEN / "specs" / f"{name}.yaml").describe()
        yield from keys("describe", described, own)


def error_codes():
    for path in Path(gamekit.__file__).parent.rglob("*.py"):
        found = re.findall(r'\bcode ?= ?"([a-z-]+)"', path.read_text("utf-8"))
        yield from (f"error code {each}" for each in found)


def language():
    yield from (f"keyword {each}" for each in KEYWORDS)
    yield from (f"word {each}" for each in (*LIBRARY.calls, *LIBRARY.names, "me", "table"))
    yield from (f"word .{each}" for each in LIBRARY.attributes)
    for name, phrase in PHRASES.items():
        yield f"story default.{name}"
        slots = *SLOT.findall(phrase), *FURTHER_SLOTS.get(name, ())
        yield from (f"story default.{name} {{{slot}}}" for slot in slots)
    scenarios = Path(gamekit.testing.__file__).with_name("scenario.schema.json").read_text("utf-8")
    for name, schema in (("spec", spec.schema()), ("scenario", json.loads(scenarios))):
        paths = (re.search(r"\.properties\.(\w+)$", path) for path in keys("", schema))
        yield from (f"{name} key {path[1]}" for path in paths if path)


def shipped_names():
    """What a variant can name. A house rule lists only what it adds to its game."""

    def names(name):
        return names_in(spec.plain(spec.read_file(name).tree))

    def names_in(tree):
        for section, entries in tree.items():
            if section not in _NOT_NAMED and isinstance(entries, dict):
                for key, entry in entries.items():
                    inner = entry if section in ("cards", "types") else ()
                    if isinstance(entry, dict) and section != "cards":
                        inner = [
                            x for part in ("fields", "state", "prefer") for x in entry.get(part, ())
                        ]
                    if not key.startswith("_"):
                        yield from (f"{section} {key}", *(f"{section} {key} {x}" for x in inner))

    for each in gamekit.shipped():
        inherited = set(names(each.extends)) if each.extends else set()
        yield f"shipped {each.name}"
        yield from (f"shipped {each.name}: {name}" for name in set(names(each.name)) - inherited)
    for module, path in module_paths().items():
        yield f"module {module}"
        yield from (f"module {module}: {name}" for name in names_in(spec.plain(read_yaml(path))))


def surface():
    return {*python_names(), *flags(), *json_keys(), *error_codes(), *language(), *shipped_names()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | surface())), "utf-8")
