"""Modules: files of rules and declarations that a game brings in with `uses`.

A name that the game declares itself replaces the module's, so a module can grow without breaking
its users. What the game never mentions is left out of the merged tree, and so costs nothing.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gamekit.graphs import reached
from gamekit.spec.report import Report, quote
from gamekit.spec.setting import put
from gamekit.spec.targets import SECTIONS, Address, name_of
from gamekit.spec.tree import Map, Text

_ONLY_IF_MENTIONED = {"options", "types", "table", "player", "seat", "zones", "actions", "rules"}
_WORD = re.compile(r"\w+")
_SLOT = re.compile(r"\{[^{}]*\}")


class Modules:
    def __init__(self, tree: Map, report: Report) -> None:
        self.tree, self.report = tree, report
        # The entries that are still a module's, each with its key.
        self.borrowed: dict[Address, Text] = {}
        self.stories: list[Map] = []

    def add(self, module: Map) -> None:
        for section in (each for each in SECTIONS if each in module):
            holder = self.tree.setdefault(module.key(section), Map())
            taken = {name_of(key) for key in holder}
            for header, value in module[section].items():
                key, name = module[section].key(header), name_of(header)
                if earlier := self.borrowed.get((section, name)):
                    message = f"another module has {quote(name)} too, at {earlier.span}"
                    help = "rename one, or declare it in the game to replace both"
                    self.report.error("conflict", message, key.span, help)
                elif name not in taken:
                    self.borrowed[section, name] = key
                    put(holder, key, value)
        self.stories.append(module.get("story", Map()))
        if "display" in module:
            _underlay(self.tree.setdefault(module.key("display"), Map()), module["display"])

    def give_way(self, own: Map) -> None:
        """Takes out what a file is about to declare afresh. A type's values it adds to."""
        for section in SECTIONS.keys() - {"types", "cards"}:
            for header in own.get(section, ()):
                if key := self.borrowed.pop((section, name_of(header)), None):
                    self.tree[section].pop(key, None)

    def drop_unused(self) -> None:
        tree, spare = self.tree, dict[Address, Text]()
        actions = {name_of(key) for key in tree.get("actions", ())}
        by_word: dict[str, list[Address]] = defaultdict(list)
        for (section, name), key in self.borrowed.items():
            value = tree.get(section, {}).get(key)
            if key not in tree.get(section, ()) or section not in _ONLY_IF_MENTIONED:
                continue
            if isinstance(value, Map) and value.keys() & {"offered_with", "any_time"}:
                continue
            spare[section, name] = key
            words = [name, *_plurals(name), *value] if section == "types" else [name]
            for word in () if section == "rules" and name in actions else words:
                by_word[word].append((section, name))
        if not self.borrowed:
            return
        stories = Map(item for each in self.stories for item in each.items())

        def mentioned(address: Address) -> list[Address]:
            if address:
                parts = [spare[address], tree[address[0]][spare[address]], stories.get(address[1])]
            else:
                parts = [
                    {k: v for k, v in part.items() if (section, name_of(k)) not in spare}
                    if section in SECTIONS
                    else {section: part}
                    for section, part in tree.items()
                ]
            return [each for word in set(_words(parts)) for each in by_word.get(word, ())]

        for address in spare.keys() - set(reached([Address()], mentioned)):
            del tree[address[0]][spare[address]], self.borrowed[address]
        kept = {name for _, name in self.borrowed}
        told = Map((name, text) for name, text in stories.items() if name in kept)
        if told:
            _underlay(tree.setdefault(Text("story", told.key(next(iter(told))).span), Map()), told)


def _plurals(name: str) -> tuple[str, ...]:
    return f"{name}s", f"{name}es", f"{name[:-1]}ies"


def _words(tree: Any, is_prose: bool = False) -> Iterator[str]:
    """In what players read, only the slots can name anything."""
    if isinstance(tree, dict):
        for key, value in tree.items():
            yield from _words(key)
            yield from _words(value, is_prose or key in ("name", "about", "how_to_play", "story"))
    elif isinstance(tree, list):
        yield from (word for each in tree for word in _words(each, is_prose))
    elif isinstance(tree, str):
        yield from _WORD.findall(" ".join(_SLOT.findall(tree)) if is_prose else tree)


def _underlay(above: Map, below: Map) -> None:
    for key, value in below.items():
        if key not in above:
            put(above, below.key(key), value)
        elif isinstance(value, Map) and isinstance(above[key], Map):
            _underlay(above[key], value)
