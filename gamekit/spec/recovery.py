"""Makes a faulty file fit the schema, so that the rest of it can still be checked.

Whatever finds a mistake marks its entry as faulty. Here a plainly misspelt key is put right, and
any other such entry is left out, with as much around it as would otherwise mean something else.
All that is left out goes into the report's omissions. The tree is never played.
"""

from __future__ import annotations

import contextlib
import difflib
import itertools
from collections.abc import Iterator
from typing import Any

from gamekit.errors import SpecError
from gamekit.spec.catalogue import module_paths
from gamekit.spec.conforming import conform
from gamekit.spec.omissions import Omissions, words_of
from gamekit.spec.report import Report
from gamekit.spec.schemas import CODE, Schema, follow, setting_names, spec_schema
from gamekit.spec.series import MAKES_A_BOARD, MAKES_MANY, STANDARD_DECK
from gamekit.spec.targets import SECTIONS
from gamekit.spec.tree import Map, Text
from gamekit.spec.validation import nearest_key

Path = tuple[str, ...]

_NO_RULES = ("display", "how_to_play")
_SHOWN_ONLY = frozenset(("name", "about", "unit", "quiet", "names", "display"))
# Without one of these, a thing is still the same thing to the code that names it.
_SEPARABLE = _SHOWN_ONLY | {"do", "when", "winners", "prefer", "offered_with", "before", "after"}
# These say what a card or a space is, and how many things its entry makes.
_SHAPING = MAKES_MANY | MAKES_A_BOARD | {"kind", "plural", "fields", "state"}
# The entries of these sections declare further names.
_NESTS = ("types", "kinds", "spaces", "cards", "pieces")
# `round` is not so like `round_end` that its value can be taken for code.
_LIKENESS = 0.75


def recover(tree: Map, report: Report) -> bool:
    """False if the file cannot be told to be either a game or a variant of one."""
    _Recovery(report).entries(tree, spec_schema(), ())
    if report.omissions.hides_the_game or not {"turn", "extends", "module"} & tree.keys():
        return False
    tree[Text("gamekit", tree.key(next(iter(tree))).span)] = 1
    return report.quick_check(spec_schema()).passes(tree)


def drop_empty_kinds(tree: Map, omissions: Omissions) -> None:
    """Only its members tell whether a kind is for cards or spaces, and they may be left out."""
    groups = (tree.get("spaces", {}), *tree.get("cards", {}).values())
    used = {item.get("kind") for group in groups for item in group.values() if item}
    kinds = tree.get("kinds", {})
    for name in [name for name in kinds if name not in used and omissions.may_declare(name)]:
        omissions.add_name(name)
        omissions.add(kinds.pop(name))


class _Recovery:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.omissions = report.omissions

    def stands(self, value: Any, node: Any, path: Path) -> bool:
        node = follow(node, spec_schema())
        if isinstance(value, list):
            return all(self.stands(one, node.get("items"), path) for one in value)
        return not isinstance(value, Map) or self.entries(value, node, path)

    def entries(self, entries: Map, node: Schema, path: Path) -> bool:
        """Leave out what is faulty. False if the entries cannot do without it."""
        known, others = node.get("properties", {}), node.get("additionalProperties")
        if others is False:
            for key in [key for key in entries if key not in known]:
                self.respell(entries, key, known, path)
        faulty = dict.fromkeys(entries.faulty)
        for key, value in entries.items():
            if key not in faulty and not self.stands(value, known.get(key, others), (*path, key)):
                faulty[key] = None
        if faulty:
            faulty = dict.fromkeys(_out_of_line(entries, known, others)) | faulty
        if not all(_can_go(path, key, entries.get(key), node) for key in faulty):
            return False
        for key in faulty:
            is_name = key not in known or key in ("score", STANDARD_DECK)
            self.leave_out(entries, (*path, key), is_name)
        entries.faulty = {}
        return True

    def respell(self, entries: Map, key: str, known: Schema, path: Path) -> None:
        """Read a key as the one that its message suggests, if its value bears that out."""
        meant, value, span = nearest_key(key, known), entries[key], entries.key(key).span
        if meant == "extends":
            self.omissions.hides_the_game = True
        if meant is None or meant in entries or entries.faulty.get(key):
            return
        rule = follow(known[meant], spec_schema())
        likeness = difflib.SequenceMatcher(None, key.lower(), meant).ratio()
        if likeness < _LIKENESS and meant not in _SHOWN_ONLY:
            return
        # Any word would pass for a file's name, and any number for code.
        is_text = isinstance(value, str)
        if meant == "spaces" if is_text else rule.get("contentMediaType") == CODE:
            return
        # If the guess is wrong, so is whatever it finds.
        with contextlib.suppress(SpecError):
            trial, schema = Report(), {**rule, "definitions": spec_schema()["definitions"]}
            value = conform(value, schema, span, trial, entries.written.get(key))
            if not trial.errors and self.report.quick_check(spec_schema()).passes(
                value, known[meant]
            ):
                del entries[key]
                entries[Text(meant, span)] = value
                entries.faulty = {k: v for k, v in entries.faulty.items() if k not in (key, meant)}
                # It may yet be a name that has slipped out of its section.
                self.omissions.words.add(key)

    def leave_out(self, entries: Map, path: Path, is_name: bool) -> None:
        omissions, key = self.omissions, path[-1]
        value = entries.get(key)
        if path == ("turn",) and key in entries:
            entries[key] = Text("", entries.key(key).span)
        elif key in entries:
            del entries[key]
        if path in (("extends",), ("<<",)):
            omissions.hides_the_game = True
        if is_name:
            omissions.add_name(key)
        is_shown_only = path[0] in _NO_RULES or (key in _SHOWN_ONLY and not is_name)
        for lost in (value, *entries.faulty.get(key, ()), key if key == STANDARD_DECK else None):
            omissions.add(lost, is_shown_only)
        if len(path) == 1 and key in SECTIONS and isinstance(value, Map):
            for name in value:
                omissions.add_name(name)
        omissions.may_declare_anything |= _hides_names(path, value)
        if len(path) == 1 and is_name and isinstance(value, str) and "score" not in entries:
            # Of all the code at the top of a file, only this can be missed by other code.
            omissions.add_name("score")
        # `tracks` and its like are names only in a game that has some.
        omissions.words.add(path[0])
        if path[0] == "pieces":
            omissions.words.update(("owner", "number"))


def _out_of_line(entries: Map, known: Schema, others: Any) -> Iterator[str]:
    """The entries that a wrong indent may have changed, even if they fit the schema."""
    keys = list(entries)
    # A setting with too little indent passes for an entry, and the one above then lacks it.
    for above, key in itertools.pairwise(keys):
        settings = follow(known.get(above, others), spec_schema()).get("properties", ())
        if key in settings and key not in known:
            yield from (above, key)
    # A section's heading with too much indent leaves its entries in the section above.
    yield from itertools.dropwhile(
        lambda key: key in known or key not in SECTIONS or bool(entries[key]), keys
    )


def _below_entry(path: Path) -> int:
    """0 for the path of a zone, a card or the like, and 1 for that of one of its settings."""
    return len(path) - (3 if path[0] == "cards" else 2)


def _hides_names(path: Path, value: Any) -> bool:
    """Whether what is left out may declare names that cannot be read from it."""
    listed = (x for x in value if isinstance(x, str)) if isinstance(value, list) else ()
    if path[0] == "uses" or any(x in module_paths() for x in listed):
        return True
    if value and isinstance(value, list if path[0] in ("types", "remove") else Map):
        return False
    depth = _below_entry(path)
    if path[0] not in _NESTS:
        return depth < 0 and (path[0] in SECTIONS or path[0] in ("set", "remove"))
    return depth <= 0 or (depth == 1 and path[-1] in ("fields", "state"))


def _can_go(path: Path, key: str, value: Any, node: Schema) -> bool:
    """Whether the entries at the path mean the same without this one."""
    if not path or path[0] in _NO_RULES:
        return True
    # A section that is indented by mistake passes for an entry of the one above.
    is_section = len(path) > 1 and _below_entry(path) <= 0 and path[-1] in SECTIONS
    if is_section or path[0] == "layers" or key == "<<":
        return False
    depth = _below_entry((*path, key))
    if path[0] == "players":
        return key in _SHOWN_ONLY
    if depth <= 0 or path[0] in ("ends", "strategies"):
        return True
    if path[0] == "set":
        return False
    if "properties" not in node:
        # One of a kind's fields, or of an action's preferences. Under any other key, what looks
        # like a value for each key may be a misspelt `state`.
        return path[-1] in setting_names()
    if depth == 1 and path[0] in ("spaces", "cards"):
        is_plain = key in _SEPARABLE or not isinstance(value, Map | list)
        return is_plain and _SHAPING.isdisjoint(words_of(key))
    return key in _SEPARABLE and key in node["properties"]
