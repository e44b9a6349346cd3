"""What is said of a name, on hovering and beside a completion. An author's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from gamekit.check.typing.shapes import named
from gamekit.editor.analysis import tree_of
from gamekit.editor.index import Index, Occurrence
from gamekit.editor.symbols import PARTS, Symbol
from gamekit.editor.workspace import Workspace
from gamekit.library import LIBRARY
from gamekit.model.code import NOTHING, Shape
from gamekit.model.nouns import Nouns
from gamekit.model.texts import filled
from gamekit.model.words import Word
from gamekit.spec import Map, Text, plain
from gamekit.spec.catalogue import shipped_paths
from gamekit.spec.schemas import Schema, follow, spec_schema
from gamekit.spec.targets import HOOKS, name_of

_CHANGING = ("set", "remove", *HOOKS)
_LONGEST_TEXT = 1_000
_SIGHT = {"owner": "its owner", "team": "its owner's team"}


def hover(workspace: Workspace, index: Index, found: Occurrence) -> str:
    symbol = found.symbol
    if symbol.sort in ("setting", "choice"):
        schema = index.walk(index.analysis.path).schema
        return setting(found.string.rule, schema)
    parts = list(paragraphs(index, symbol, found.shape))
    if parts and (changes := list(_changes(workspace, index, symbol))):
        parts.append(f"Changed by {', '.join(changes)}.")
    return "\n\n".join(parts)


def setting(rule: Schema, schema: Schema) -> str:
    node = follow(rule, schema)
    choices = ", ".join(f"`{each}`" for each in node.get("enum", ()))
    takes = (
        f"One of {choices}." if choices else f"Takes {node['title']}." if "title" in node else ""
    )
    return "\n\n".join(filter(None, (rule.get("description", node.get("description")), takes)))


def words_of(symbol: Symbol) -> list[Word]:
    found = getattr(LIBRARY, symbol.owner)[symbol.name]
    return found if isinstance(found, list) else [found]


def paragraphs(index: Index, symbol: Symbol, shape: Shape | None = None) -> Iterator[str]:
    if symbol.sort == "word":
        for word in words_of(symbol):
            yield f"{', '.join(f'`{each}`' for each in word.usages)}: {word.help}"
        return
    if symbol.sort == "keyword" and shape is None:
        return
    key, entry, nouns = _entry(index, symbol)
    heading = (
        f"`{key or symbol.name}`" if symbol.sort == "rule" or "(" in key else f"`{symbol.name}`"
    )
    heading = heading if symbol.sort in ("local", "keyword") else f"{symbol.sort} {heading}"
    whose = f" of {_owner(symbol.owner)}" if symbol.sort == "field" else ""
    type = _type(index, symbol, shape, nouns)
    yield f"{heading}{whose}{f': {type}' if type else ''}"
    settings = entry if isinstance(entry, Map) else Map()
    if symbol.name in PARTS and symbol.sort == "rule":
        yield spec_schema()["properties"][symbol.name]["description"]
    yield from map(_escaped, filter(None, _texts(index, symbol, settings, nouns)))
    if symbol.sort in ("zone", "field", "action") and symbol in index.symbols.declarations:
        who = plain(settings.get("seen_by", "everyone"))
        yield f"Seen by {_escaped(_SIGHT.get(str(who), str(who)))}."


def _owner(name: str) -> str:
    return "the table" if name == "table" else f"each {name}"


def _entry(index: Index, symbol: Symbol) -> tuple[str, Any, Nouns | None]:
    """Its key and its value in the merged game, or else as written, and that game's nouns."""
    runs = [(run.document.tree, run.progress.things) for run in index.analysis.runs]
    for tree, things in (*runs, *((each, None) for each in index.trees.values())):
        for declaration in index.symbols.declarations.get(symbol, ()):
            key, value = "", tree
            for step in declaration.address:
                keys = (
                    (each for each in value if name_of(each) == step)
                    if isinstance(value, Map)
                    else iter(())
                )
                if not (key := next(keys, "")):
                    break
                value = value[key]
            if key:
                return key, value, things.names.nouns if things else None
    return "", None, next((things.names.nouns for _, things in runs if things), None)


def _type(index: Index, symbol: Symbol, shape: Shape | None, nouns: Nouns | None) -> str:
    if symbol.sort == "rule":
        checkers = filter(None, (run.progress.checker for run in index.analysis.runs))
        instances = (each for checker in checkers for each in checker.instances.values())
        shape = next((each.result for each in instances if each.rule.name == symbol.name), None)
        return f"gives {named(shape)}" if shape and shape.type is not NOTHING else ""
    if nouns and symbol.sort == "option" and (option := nouns.options.get(symbol.name)):
        return f"{named(Shape(option.type))}, now {option.type.key(option.value)}"
    if nouns and symbol.sort in ("card", "space"):
        for thing in (each for each in (*nouns.cards, *nouns.spaces) if each.name == symbol.name):
            fields = (nouns.card if thing.deck else nouns.space).attributes
            types = {name: getattr(fields.get(name), "type", None) for name in thing.values}
            facts = [f"{n} {t.plain(thing.values[n])}" for n, t in types.items() if t]
            copies = [f"{thing.count} copies"] * (thing.count != 1)
            return ", ".join([*(kind.name for kind in thing.kinds), *copies, *facts]).replace(
                "None", "none"
            )
    if nouns and shape is None:
        owner = nouns.types.get(symbol.owner)
        held = owner.attributes if owner else nouns.table if symbol.owner == "table" else {}
        noun = nouns.names.get(symbol.name) if symbol.sort == "value" else held.get(symbol.name)
        shape = Shape(holds) if (holds := getattr(noun, "type", None)) else None
    return named(shape) if shape and shape.type is not NOTHING else ""


def _texts(index: Index, symbol: Symbol, settings: Map, nouns: Nouns | None) -> list[str]:
    """Its label and its text, as players read them."""
    for game in filter(None, (run.progress.game for run in index.analysis.runs)):
        things = (*game.nouns.cards, *game.nouns.spaces) if symbol.sort in ("card", "space") else ()
        for thing in (each for each in things if each.name == symbol.name):
            return [thing.label, game.texts.of_thing(thing)]
    texts = (settings.get(key) for key in ("name", "about"))
    return [filled(each, nouns) if nouns else each for each in texts if isinstance(each, Text)]


def _changes(workspace: Workspace, index: Index, symbol: Symbol) -> Iterator[str]:
    """The variants, shipped or at hand, that set it, remove it or hook it."""
    homes = [each.path for each in index.definitions(symbol)] or [index.game_file]
    if symbol not in index.symbols.declarations:
        return
    others = (*index.trees, *workspace.files(homes[0]), *map(str, shipped_paths().values()))
    for path in dict.fromkeys(others):
        if symbol.name not in workspace.text(path):
            continue
        tree = tree_of(path, workspace.unsaved)
        changes = [tree.get(key) for key in _CHANGING] if isinstance(tree, Map) else []
        keys = [
            list(each) if isinstance(each, Map) and key != "set" else each
            for key, each in zip(_CHANGING, changes, strict=False)
        ]
        if (
            symbol.name not in str(keys)
            or "extends" not in tree
            or not workspace.needs(path, *homes)
        ):
            continue
        other = index if path in index.trees else workspace.index(path)
        ways = [
            f"`{each.string.section}`"
            for each in other.occurrences(path)
            if each.symbol == symbol and _is_a_change(each)
        ]
        if ways:
            title = _escaped(str(tree.get("name") or path.replace("\\", "/").rpartition("/")[2]))
            yield f"{title} ({', '.join(dict.fromkeys(ways))})"


def _is_a_change(found: Occurrence) -> bool:
    section, role = found.string.section, found.string.role
    return section == "remove" or (section in _CHANGING and role == "key")


def _escaped(text: str) -> str:
    text = " ".join(text[:_LONGEST_TEXT].split())
    return re.sub(r"([\\`*_\[\]<>&!#|~])", r"\\\1", text)
