"""Which file changed what, so that one house rule cannot silently undo another.

A file may override anything in the files that it extends, since its author could see them.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.spec.files import File
from gamekit.spec.report import Report, quote
from gamekit.spec.targets import Address
from gamekit.spec.tree import Text

_CHOOSE = "use only one of the two, or make one extend the other"


@dataclass(frozen=True)
class Change:
    file: File
    at: Text
    value: Any = None

    def __str__(self) -> str:
        return f"{quote(self.file.title)} ({self.at.span.file}:{self.at.span.line})"


class Conflicts:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.changes: dict[tuple[str, Address], list[Change]] = {}
        self.removed_names: dict[str, Change] = {}

    def begin(self, file: File) -> None:
        self.file = file
        self.seen = set(file.chain())

    def note(self, verb: str, address: Address, at: Text, value: Any = None) -> None:
        self.changes.setdefault((verb, address), []).append(Change(self.file, at, value))

    def rival(self, verb: str, address: Address) -> Change | None:
        changes = reversed(self.changes.get((verb, address), ()))
        return next((change for change in changes if change.file not in self.seen), None)

    def conflict(self, at: Text, clash: str, help: str = _CHOOSE) -> None:
        # The two make no one game, so there is no code to check.
        self.report.omissions.hides_the_game = True
        self.report.error("conflict", clash, at.span, help)

    def change(self, address: Address, at: Text) -> None:
        """Note a change to a thing, which is also a change to whatever it is part of."""
        for end in range(2, len(address) + 1):
            if rival := self.rival("remove", address[:end]):
                self.conflict(at, f"this changes {quote(address[end - 1])}, which {rival} removes")
            self.note("change", address[:end], at)

    def set(self, address: Address, at: Text, value: Any) -> None:
        rival = self.rival("set", address)
        # Two rules that agree lose nothing by being played together.
        if rival and rival.value != value:
            name = ".".join(address[1:] or address)
            self.conflict(at, f"this sets {quote(name)}, which {rival} sets differently")
        self.note("set", address, at, value)

    def replace(self, name: str, at: Text, instead: Text | None = None) -> None:
        """`instead` is the code of a hook, which may yet keep the rival's by calling it."""
        if rival := self.rival("replace", (name,)):
            message = f"this replaces {quote(name)}, which {rival} also replaces"
            help = f"use `instead:` and call `as_usual()` to keep both; or {_CHOOSE}"
            if instead is None:
                self.conflict(at, message, help)
            else:
                conflict = Diagnostic("conflict", message, at.span, help)
                self.report.replacements.append((instead, conflict))
        self.note("replace", (name,), at)

    def remove(self, address: Address, at: Text) -> None:
        if rival := self.rival("change", address):
            self.conflict(at, f"this removes {quote(at)}, which {rival} changes")
        self.note("remove", address, at)
        self.removed_names[address[-1]] = Change(self.file, at)

    def report_if_removed(self, name: Text) -> bool:
        """Explain a name that is unknown because an earlier file took it away."""
        change = self.removed_names.get(name.rpartition(".")[2])
        if change is None:
            return False
        message = f"this needs {quote(name)}, which {change} removes"
        if change.file in self.seen:
            self.report.error("unknown-target", message, name.span)
            self.report.omissions.add_name(name)
        else:
            self.conflict(name, message)
        return True
