"""Lays checked files over one another, the game first.

Within a file the order is: add, use modules, set, place, remove, hook. So a new space can stand
after one that the same file removes, and a name that is both removed and declared is replaced where
it stands.
"""

from __future__ import annotations

from collections.abc import Sequence

from gamekit import limits
from gamekit.spec.conflicts import Conflicts
from gamekit.spec.files import File
from gamekit.spec.modules import Modules
from gamekit.spec.ordering import arrange
from gamekit.spec.recovery import recover
from gamekit.spec.removing import Removals
from gamekit.spec.report import Report, quote
from gamekit.spec.schemas import spec_schema
from gamekit.spec.series import STANDARD_CARDS, STANDARD_DECK, is_left_out
from gamekit.spec.setting import Setter, put
from gamekit.spec.sheets import Sheets
from gamekit.spec.targets import (
    HOOKABLE,
    HOOKS,
    PHASES,
    RESIGNATION,
    SECTIONS,
    Address,
    Targets,
    name_of,
    unhook,
)
from gamekit.spec.tree import Map, Text


class Merger:
    def __init__(self, stack: Sequence[File], report: Report) -> None:
        self.report = report
        self.sheets = Sheets([*stack, *(each for file in stack for each in file.modules)], report)
        self.conflicts = Conflicts(report)
        self.tree = Map()
        self.modules, self.used = Modules(self.tree, report), list[File]()

    def result(self) -> Map:
        self.sheets.fill_blanks(self.tree)
        if not self.report.keeps_modules_whole:
            self.modules.drop_unused()
        keys = (key for key in spec_schema()["properties"] if key in self.tree)
        return Map((self.tree.key(key), self.tree[key]) for key in keys)

    def lay(self, file: File, is_stacked: bool) -> None:
        own = file.tree
        self.conflicts.begin(file)
        self.read_tables(file)
        self.modules.give_way(own)
        self.removals = Removals(self.tree, own.get("remove", []), self.conflicts, self.report)
        self.replace_headings(file, is_stacked)
        for section in SECTIONS:
            if section in own:
                self.add_section(own.key(section), own[section])
        for module in (each for each in file.modules if each not in self.used):
            self.used.append(module)
            self.read_tables(module)
            self.modules.add(module.tree)
        if "set" in own:
            Setter(self.tree, Targets(self.tree), self.conflicts, self.report).set_all(own["set"])
        self.place()
        self.removals.finish()
        self.add_hooks(file)

    def place(self) -> None:
        targets, failures = Targets(self.tree), self.report.failures
        arrange(self.tree.get("spaces", Map()), "space", targets, self.conflicts, self.report)
        if self.report.failures > failures:
            # A run of spaces is not what was meant if one of them is out of place.
            self.report.omissions.add(self.tree.pop("tracks", None))
        for deck in self.tree.get("cards", {}).values():
            arrange(deck, "card", targets, self.conflicts, self.report)

    def read_tables(self, file: File) -> None:
        own = file.tree
        decks, failures = own.get("cards", Map()), self.report.failures
        for deck, name in decks.items():
            if name == STANDARD_DECK:
                decks[deck] = Map({name: None})
        places = [(own, "spaces"), *((decks, deck) for deck in decks)]
        if named := [(at, key) for at, key in places if isinstance(at.get(key), Text | list)]:
            self.sheets.read(file, self.tree, named)
        # Each is one line, but stands for many names.
        packs = [name for name, cards in decks.items() if STANDARD_DECK in cards]
        if len(packs) * len(STANDARD_CARDS) > limits.MAX_CARDS:
            message = f"a game can have at most {limits.MAX_CARDS:,} different cards"
            self.report.fail("too-large", message, decks.key(packs[-1]).span)
        if self.report.failures > failures and (
            self.report.is_huge or not recover(own, self.report)
        ):
            self.report.check()

    def replace_headings(self, file: File, is_stacked: bool) -> None:
        own, tree = file.tree, self.tree
        if "about" in own and "about" in tree:
            # The rule sheet gives the game's aim apart from what each variant says of itself.
            at = tree["about"].span
            paragraphs = tree.setdefault(Text("how_to_play", at), Map())
            paragraphs.setdefault(Text("aim", at), tree["about"])
        for name in ("gamekit", "name", "about", "players", "teams", "turn_limit", "score"):
            if name not in own or (is_stacked and name == "name"):
                continue
            key, value = own.key(name), own[name]
            if name == "score":
                self.conflicts.replace(name, key)
                unhook(tree, (name,), ("instead",))
            elif name in ("players", "teams", "turn_limit"):
                self.conflicts.set((name,), key, value)
            elif name == "about" and is_stacked and name in tree:
                value = Text(f"{tree[name].strip()} {value}", value.span)
            put(tree, key, value)
        if is_stacked:
            title = f"{tree['name']} + {file.title}" if "name" in tree else file.title
            put(tree, Text("name", file.title.span), Text(title, file.title.span))
        for name in (*PHASES, RESIGNATION):
            if name in own and name in tree:
                self.already_there((name,), own.key(name), "part", is_code=True)
            elif name in own:
                self.conflicts.note("add", (name,), own.key(name))
                put(tree, own.key(name), own[name])
        for name in own.keys() & {"display", "how_to_play", "story"}:
            _overlay(tree.setdefault(own.key(name), Map()), own[name])

    def add_section(self, section: Text, entries: Map) -> None:
        holder = self.tree.setdefault(section, Map())
        if section == "cards":
            for deck, cards in entries.items():
                address = (section, deck)
                if self.removals.marked.pop(address, None) or deck not in holder:
                    put(holder, entries.key(deck), Map())
                self.conflicts.change(address, entries.key(deck))
                self.add_entries(address, holder[deck], cards, "card")
        else:
            self.add_entries((section,), holder, entries, SECTIONS[section])

    def add_entries(self, within: Address, holder: Map, entries: Map, what: str) -> None:
        taken = {name_of(key): key for key in holder}
        if what == "space":
            taken = {name: name for name, space in holder.items() if not is_left_out(space)}
        if what == "card" and STANDARD_DECK in holder:
            taken = {name: name for name in STANDARD_CARDS} | taken
        for header, value in entries.items():
            key, name = entries.key(header), name_of(header)
            address = (*within, name)
            if removal := self.removals.marked.pop(address, None):
                self.conflicts.remove(address, removal[1])
                del self.conflicts.removed_names[name]
                if what in HOOKABLE:
                    unhook(self.tree, address)
                # It is gone already if its whole deck is being declared afresh.
                if taken.get(name, key) != key:
                    del holder[taken[name]]
            elif name in taken and what == "type":
                self.extend_type(address, key, holder, value or [])
                continue
            elif name in taken:
                self.already_there(address, key, what, is_code=what in ("rule", "action"))
                self.report.omissions.add_name(key)
                self.report.omissions.add(value)
                continue
            self.conflicts.note("add", address, key)
            taken[name] = key
            holder.assume(name, None)
            put(holder, key, value)

    def extend_type(self, address: Address, key: Text, types: Map, values: list[Text]) -> None:
        self.conflicts.change(address, key)
        self.conflicts.note("extend", address, key)
        known = set(types[key] or ())
        for value in values:
            if value not in known:
                self.conflicts.note("add", (*address, value), value)
            elif rival := self.conflicts.rival("add", (*address, value)):
                self.conflicts.conflict(value, f"this adds {quote(value)}, which {rival} also adds")
            else:
                message = f"{quote(key)} already has the value {quote(value)}"
                help = "list only the new values here, or the whole new list under `set:`"
                self.report.error("already-declared", message, value.span, help)
        types[key] = [*(types[key] or ()), *(one for one in values if one not in known)]

    def already_there(self, address: Address, key: Text, what: str, is_code: bool) -> None:
        name = quote(address[-1])
        earlier = self.conflicts.changes.get(("add", address), [None])[-1]
        if earlier and earlier.file is self.conflicts.file:
            message = f"{name} is written twice here, first on line {earlier.at.span.line}"
            self.report.error("duplicate-key", message, key.span, "join the two, or rename one")
        elif rival := self.conflicts.rival("add", address):
            help = "put the code under `after:`" if what == "part" else "rename one of them"
            self.conflicts.conflict(key, f"this adds {name}, which {rival} also adds", help)
        else:
            described = name if what == "part" else f"the {what} {name}"
            help = "to change it, put it under `set:`"
            if is_code:
                help = "to replace it, put the code under `instead:`; to add to it, under `after:`"
            if what == "action":
                help += "; to change a setting, under `set:`"
            # The `remove:` that makes room for it may have been left out.
            if address[-1] not in self.report.omissions.names:
                message = f"the game already has {described}"
                self.report.error("already-declared", message, key.span, help)

    def add_hooks(self, file: File) -> None:
        own = file.tree
        layers = list(own.get("layers", ()))
        parts = [(own.key(hook), own[hook]) for hook in HOOKS if own.get(hook)]
        if file.parent:
            # The rule sheet lists the layers that have an `about` as the house rules in force.
            parts.insert(0, (Text("about", file.start), own.get("about", Text("", file.start))))
        if parts:
            layers.append(Map([(Text("name", file.title.span), file.title), *parts]))
        if not layers:
            return
        self.tree.setdefault(Text("layers", file.start), []).extend(layers)
        targets = Targets(self.tree)
        for layer in layers:
            for hook in HOOKS:
                for name, code in layer.get(hook, {}).items():
                    found = list(targets.hookable(name))
                    for target in found:
                        self.conflicts.change(target.address, name)
                    if not found and name not in (*PHASES, "score"):
                        self.conflicts.report_if_removed(name)
                    if hook == "instead":
                        self.conflicts.replace(name.rpartition(".")[2], name, code)


def _overlay(below: Map, above: Map) -> None:
    for key, value in above.items():
        if isinstance(value, Map) and key in below:
            _overlay(below[key], value)
        else:
            put(below, above.key(key), value)
