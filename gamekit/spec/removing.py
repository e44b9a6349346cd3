"""A variant's `remove:`, which takes things out together with their hooks and pictures."""

from __future__ import annotations

from gamekit.spec.conflicts import Conflicts
from gamekit.spec.report import Report, quote
from gamekit.spec.series import STANDARD_DECK, only_changes
from gamekit.spec.setting import long_form, put
from gamekit.spec.sheets import renaming_help
from gamekit.spec.targets import HOOKS, Address, Target, Targets
from gamekit.spec.tree import Map, Text

_HINTS = ("symbols", "colours", "texts", "paths", "counters", "reasons")


class Removals:
    """Names are looked up before the file adds anything, and taken out once all else is done."""

    def __init__(self, tree: Map, names: list[Text], conflicts: Conflicts, report: Report) -> None:
        self.tree = tree
        self.conflicts = conflicts
        self.report = report
        self.kinds_of_spaces = _kinds_of_spaces(tree)
        # Whatever the file declares afresh is taken off this again.
        self.marked: dict[Address, tuple[Target, Text]] = {}
        # The marked things that a series makes, each with the address of that series.
        self.series: dict[Address, Address] = {}
        self.unknown = self.mark(names, Targets(tree))

    def mark(self, names: list[Text], targets: Targets) -> list[Text]:
        """Returns the names that are unknown."""
        unknown = []
        for name in names:
            found = targets.find(name)
            if len(found) > 1:
                targets.report_ambiguous(name, found, self.report)
                targets.note_unchanged(name, self.report)
            elif found:
                self.marked[found[0].address] = (found[0], name)
                if maker := targets.maker(found[0]):
                    self.series[found[0].address] = maker.address
            else:
                unknown.append(name)
        return unknown

    def finish(self) -> None:
        targets = Targets(self.tree)
        # What the game lacks may be something that this file adds.
        for name in self.mark(self.unknown, targets):
            # Two rules may agree in removing a thing.
            if name.rpartition(".")[2] not in self.conflicts.removed_names:
                message = f"the game has nothing called {quote(name)} to remove"
                help = targets.suggest(name) or renaming_help(self.tree, None)
                self.report.unknown_target(message, name, help)
                targets.note_unchanged(name, self.report)
        if self.marked:
            self.mark_changes(targets)
            self.remove(targets)
        # Once its last space is gone, only `state` says that a kind is not one of cards.
        kinds = self.tree.get("kinds", {})
        for kind in (self.kinds_of_spaces - _kinds_of_spaces(self.tree)).intersection(kinds):
            kinds[kind] = kinds[kind] or Map()
            kinds[kind].setdefault(Text("state", kind.span), Map())

    def mark_changes(self, targets: Targets) -> None:
        """An entry such as `ring_5` only changes one of a series, and so goes with `ring`."""
        for target, _ in targets.written():
            maker = targets.maker(target)
            whole = maker and self.marked.get(maker.address)
            if maker and whole and only_changes(target.holder, target.key, maker):
                self.marked.setdefault(target.address, (target, whole[1]))
                self.series[target.address] = maker.address

    def remove(self, targets: Targets) -> None:
        hooked = [layer.get(hook, {}) for layer in self.tree.get("layers", ()) for hook in HOOKS]
        display = self.tree.get("display", {})
        groups = [*hooked, self.tree.get("story", {})]
        groups += (display.get(key, {}) for key in _HINTS)
        mentioned = {key.rpartition(".")[2] for group in groups for key in group}
        gone = {
            name
            for name in mentioned
            for section in ("spaces", "cards")
            if (maker := targets.makers.find(section, name))
            and (maker.address in self.marked or maker.within in self.marked)
        }
        for address, (target, at) in self.marked.items():
            self.conflicts.remove(address, at)
            if target.what not in ("card", "action") or target.key == STANDARD_DECK:
                gone.update(target.value if target.what == "deck" else (), [address[-1]])
            self.take_out(target, at)
        for address, (target, _) in self.marked.items():
            # Once its series is gone, a card that stays is one of its own.
            if self.series.get(address) in self.marked:
                target.holder.assume(target.key, None)
        # The hooks and pictures of things that are gone would now be mistakes.
        left = Targets(self.tree)
        gone -= {value for listed in self.tree.get("types", {}).values() for value in listed or ()}
        for group in groups:
            for key in [key for key in group if key.rpartition(".")[2] in gone]:
                if not left.find(key):
                    del group[key]

    def take_out(self, target: Target, at: Text) -> None:
        holder, key, series = target.holder, target.key, self.series.get(target.address)
        # Code may still name a card or an action, so those stay, out of play.
        if target.what == "card" and key != STANDARD_DECK:
            put(long_form(target, at), Text("count", at.span), 0)
        elif target.what == "action":
            put(long_form(target, at), Text("when", at.span), Text("false", at.span))
        elif series and series not in self.marked:
            long_form(target, at).clear()
            put(target.value, Text("count", at.span), 0)
        elif key in holder:
            del holder[key]


def _kinds_of_spaces(tree: Map) -> set[Text]:
    return {each["kind"] for each in tree.get("spaces", {}).values() if each and "kind" in each}
