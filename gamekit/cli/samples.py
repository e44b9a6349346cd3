"""Real things from a game, for the comments of a new variant to show."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from gamekit.spec.series import MAKES_MANY, STANDARD_CARDS, STANDARD_DECK
from gamekit.spec.targets import SECTIONS, name_of

Tree = dict[str, Any]


def settings_to_try(tree: Tree) -> Tree:
    """One setting each of a card, a space, a field, an action and an end, with its value now."""
    found: Tree = {}
    names = Counter(name for section in SECTIONS for name, _ in _entries(tree, section))
    for section in ("cards", "spaces", "player", "actions", "ends"):
        for name, entry in _entries(tree, section):
            if not name.startswith("_") and (setting := _setting(section, entry)):
                found[name if names[name] == 1 else f"{section}.{name}"] = setting
                break
    return found


def name_to_remove(tree: Tree) -> str | None:
    """Something that nothing else in the game names, and that is not the last of its sort."""
    uses = Counter(re.findall(r"\w+", json.dumps(tree, ensure_ascii=False).replace("\\n", " ")))
    shown = settings_to_try(tree)
    for section in ("cards", "spaces", "ends", "strategies", "metrics", "invariants"):
        entries = list(_entries(tree, section))
        if len(entries) < 2 and section in ("cards", "spaces", "ends"):
            continue
        for name, entry in reversed(entries):
            is_many = isinstance(entry, dict) and entry.keys() & MAKES_MANY
            is_written = name not in STANDARD_CARDS
            is_gone = isinstance(entry, dict) and entry.get("count") == 0
            if uses[name] == is_written and name not in shown and not (is_many or is_gone):
                return str(name)
    return None


def _entries(tree: Tree, section: str) -> Iterator[tuple[str, Any]]:
    holders = tree.get("cards", {}).values() if section == "cards" else [tree.get(section, {})]
    for holder in holders:
        for header, entry in holder.items():
            if header == STANDARD_DECK:
                yield from ((card, None) for card in STANDARD_CARDS if card not in holder)
            else:
                yield name_of(header), entry


def _setting(section: str, entry: Any) -> Tree | None:
    settings = entry if isinstance(entry, dict) else {}
    if section == "player":
        start = settings.get("start", entry)
        return {"start": start} if type(start) is int and not settings.get("quiet") else None
    if section in ("actions", "ends"):
        key = next((key for key in ("when", "choose") if isinstance(settings.get(key), str)), None)
        return {key: settings[key]} if key and "\n" not in settings[key] else None
    number = next(({key: value} for key, value in settings.items() if type(value) is int), None)
    return number or ({"count": settings.get("count", 1)} if section == "cards" else None)
