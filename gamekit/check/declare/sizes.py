"""Counts what a spec's declarations multiply out to, before any of it is made."""

from __future__ import annotations

from typing import NoReturn

from gamekit import limits
from gamekit.check.report import Report
from gamekit.model.place import Place
from gamekit.spec.tree import Text
from gamekit.syntax.mistake import Mistake


class Sizes:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.characters = self.field_values = self.pieces = 0

    def refuse(self, message: str, where: Place | Text, help: str | None = None) -> NoReturn:
        """Carrying on would make what there is no room for."""
        self.report.add(Mistake("too-big", message, where, help))
        self.report.stop()

    def add_text(self, characters: int, where: Place | Text) -> None:
        self.characters += characters
        if self.characters > (most := limits.MAX_DECLARED_CHARACTERS):
            message = f"the names and notes of all the things come to over {most:,} characters"
            self.refuse(message, where, "every one that an entry makes has its `name` and `about`")

    def add_field(self, holders: int, where: Text) -> None:
        self.field_values += holders
        if self.field_values > limits.MAX_FIELD_VALUES:
            message = f"the game's fields come to over {limits.MAX_FIELD_VALUES:,} values"
            help = "each field has one for every card, for every space or for every such piece"
            self.refuse(message, where, help)

    def add_pieces(self, count: int, where: Text) -> None:
        self.pieces += count
        if self.pieces > limits.MAX_ALL_PIECES:
            self.refuse(f"a game can have {limits.MAX_ALL_PIECES:,} pieces in all", where)
