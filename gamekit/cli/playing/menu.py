"""The numbered moves, and which of them a line of typing means."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from gamekit import Action
from gamekit.cli.drawing.canvas import fit, side_by_side
from gamekit.cli.drawing.styles import Styles
from gamekit.diagnostics import suggest
from gamekit.present.scene_types import Data
from gamekit.present.typed_moves import Matcher, folded

# More moves than this are grouped by action, with the words that they share written once.
_MOST_IN_FULL = 6
_MOST_CANDIDATES = 12


class Menu:
    def __init__(
        self,
        styles: Styles,
        declared: Data,
        actions: Sequence[Action],
        commands: Collection[str] = (),
        notes: Mapping[str, str] | None = None,
        is_of_a_set: bool = False,
    ) -> None:
        """`declared` are the `actions` of the game's description. `notes` tell like cards apart."""
        self.styles, self.commands, self.notes = styles, commands, notes or {}
        self.matcher = Matcher(styles.looks, declared, lambda key: styles.card(key).plain)
        # The number in a card's name, as in Feed 20, is not what a person would pick it by.
        cards = (
            styles.looks["cards"][key] for action in actions for key in self.matcher.cards(action)
        )
        is_by_number = styles.terminal.has_keyboard and all(card["symbol"] for card in cards)
        own = _own_numbers(actions) if is_by_number else None
        if is_of_a_set and not self.matcher.cards(actions[0]):
            # Someone who types `4 5` means those dice.
            things = [each for each in actions if each.name == "choose"]
            own = _own_numbers(things)
            own = own and [*own, 0 if 0 not in own else max(own) + 1]
        self.numbered = dict(zip(own or itertools.count(1), actions, strict=False))

    def find(self, typed: str) -> list[Action]:
        """Every move that the typing could mean. An empty line, or 1, means the only move."""
        actions = list(self.numbered.values())
        if not typed:
            return actions if len(actions) == 1 else []
        if typed == "1" and len(actions) == 1:
            return actions
        if re.fullmatch("-?[0-9]{1,9}", typed) and int(typed) in self.numbered:
            return [self.numbered[int(typed)]]
        if re.fullmatch("[0-9]{1,9}", typed):
            return []
        # Asking for `help` must not play "Help a friend".
        if folded(typed) in self.commands:
            return self.matcher.spelled(typed, actions)
        return self.matcher.match(typed, actions)

    def advice(self, typed: str) -> list[str]:
        if len(meant := self.find(typed)) > 1:
            keys = {action.key for action in meant}
            rows = [f"  {n}) {one}" for n, one in self.numbered.items() if one.key in keys]
            if len(rows) > _MOST_CANDIDATES:
                rows[_MOST_CANDIDATES - 1 :] = [f"  and {len(rows) - _MOST_CANDIDATES + 1} more"]
            return [f"That could be {len(meant)} moves. Type a number, or more words:", *rows]
        near = suggest(typed, (action.key for action in self.numbered.values()))
        problem = f"`{typed[:40]}` is not a move here" if typed else "There is a choice to make"
        return [f"{problem}: {near or 'type a number from the list, or `help`.'}"]

    def lines(self) -> list[Text]:
        styles, width = self.styles, self.styles.terminal.width
        digits = max(len(str(number)) for number in self.numbered)

        def entry(number: int, words: Text) -> Text:
            return styles.text(f"{number:>{digits}}) ", "bold cyan") + words

        lines: list[Text] = []
        for _, run in itertools.groupby(self.numbered.items(), lambda item: item[1].name):
            group = dict(run)
            if len(group) == 1 or len(self.numbered) <= _MOST_IN_FULL:
                for number, action in group.items():
                    lead = Text("  ") + entry(number, Text())
                    lines += styles.hanging(lead, styles.text(action) + self._note(action), width)
                continue
            shared, rests = self._split(list(group.values()))
            is_bare = [rest.plain for rest in rests] == list(map(str, group))
            entries = [
                styles.text(rest.plain, "bold cyan") if is_bare else entry(number, rest)
                for number, rest in zip(group, rests, strict=True)
            ]
            widest = min(max(each.cell_len for each in entries), width - 4)
            lines += [styles.text(f"  {shared}")] if shared else []
            rows = side_by_side(([fit(each, widest)] for each in entries), width - 4, gap=2)
            lines += [Text("    " if shared else "  ") + row for row in rows]
        return lines

    def _split(self, actions: list[Action]) -> tuple[str, list[Text]]:
        """The words that begin every label, and what is left of each."""
        labels = [self.matcher.label(action).split(" ") for action in actions]
        count = 0
        while all(len(words) > count + 1 and words[count] == labels[0][count] for words in labels):
            count += 1
        rests = [self.styles.text(" ".join(words[count:])) for words in labels]
        for action, rest in zip(actions, rests, strict=True):
            for face in map(self.styles.card, self.matcher.cards(action)):
                rest.highlight_words([face.plain], face.spans[0].style if face.spans else "")
            rest.append(self._note(action))
        return " ".join(labels[0][:count]), rests

    def _note(self, action: Action) -> Text:
        notes = "; ".join(filter(None, map(self.notes.get, self.matcher.cards(action))))
        return self.styles.text(f" ({notes})" * bool(notes), "dim")


def _own_numbers(actions: Sequence[Action]) -> list[int] | None:
    """Where moves differ only in a last number, it picks them: 5 is column 5 even if 2 is full."""
    found = [re.fullmatch(r"(\D*?)((?:(?<!\S)-)?[0-9]{1,6})", str(action)) for action in actions]
    parts = [(match[1], int(match[2])) for match in found if match]
    if len(set(parts)) < len(actions) or len({words for words, _ in parts}) > 1:
        return None
    return [number for _, number in parts]
