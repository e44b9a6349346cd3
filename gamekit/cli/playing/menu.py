"""The numbered moves, and which of them a line of typing means."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from gamekit import Action
from gamekit.cli.drawing.canvas import fit, side_by_side
from gamekit.cli.drawing.styles import Styles
from gamekit.diagnostics import suggest
from gamekit.present.scene_types import Data

# More moves than this are grouped by action, with the words that they share written once.
_MOST_IN_FULL = 6
_MOST_CANDIDATES = 12
_SUITS = str.maketrans("♣♦♥♠×", "cdhsx")


def _fold(words: str) -> str:
    return " ".join(re.split(r"[\s_,]+", words.translate(_SUITS).casefold())).strip()


def _words(text: str) -> list[str]:
    """Without the marks round them. A minus sign and a decimal point are part of a number."""
    parts = re.split(r" |(?<=\w)-(?=\w)", _fold(text))
    return [word for part in parts if (word := part.strip("()[]:;.!?'\"$£€"))]


def _in_order(wanted: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in wanted)


class Menu:
    def __init__(
        self,
        styles: Styles,
        declared: Data,
        actions: Sequence[Action],
        commands: Collection[str] = (),
    ) -> None:
        """`declared` are the `actions` of the game's description."""
        self.styles, self.declared, self.commands = styles, declared, commands
        # The number in a card's name, as in Feed 20, is not what a person would pick it by.
        cards = (styles.looks["cards"][key] for action in actions for key in self._cards(action))
        is_by_number = styles.terminal.has_keyboard and all(card["symbol"] for card in cards)
        own = _own_numbers(actions) if is_by_number else None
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
        exact, wanted = [action for action in actions if action.key == typed], _fold(typed)
        whole = exact or [action for action in actions if wanted in self._spellings(action)]
        # Asking for `help` must not play "Help a friend".
        return whole if whole or wanted in self.commands else self._having(_words(typed))

    def _having(self, wanted: list[str]) -> list[Action]:
        """The moves that have all these words: in this order, or failing that in any."""
        if not wanted:
            return []
        ordered, jumbled, counts = [], [], Counter(wanted)
        has_two_numbers = sum(word.isdigit() for word in wanted) > 1
        for action in self.numbered.values():
            forms = [_words(form) for form in (action.key, str(action), self._label(action))]
            if any(_in_order(wanted, form) for form in forms):
                ordered.append(action)
            elif any(counts <= Counter(form) for form in forms):
                jumbled.append(action)
        # From b to a is not from a to b, and row 1, column 2 is not row 2, column 1.
        return ordered or [one for one in jumbled if not (has_two_numbers or self._has_pair(one))]

    def _has_pair(self, action: Action) -> bool:
        """Whether two of its choices are of one sort, so that only their order tells them apart."""
        choices = self.declared.get(action.name, {}).get("choices", ())
        return len({choice["type"] for choice in choices}) < len(choices)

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
                    lines += styles.hanging(lead, styles.text(action), width)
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
        labels = [self._label(action).split(" ") for action in actions]
        count = 0
        while all(len(words) > count + 1 and words[count] == labels[0][count] for words in labels):
            count += 1
        rests = [self.styles.text(" ".join(words[count:])) for words in labels]
        for action, rest in zip(actions, rests, strict=True):
            for face in map(self.styles.card, self._cards(action)):
                rest.highlight_words([face.plain], face.spans[0].style if face.spans else "")
        return " ".join(labels[0][:count]), rests

    def _cards(self, action: Action) -> list[str]:
        return [str(choice) for choice in action.choices if choice in self.styles.looks["cards"]]

    def _label(self, action: Action) -> str:
        label = str(action)
        for key in self._cards(action):
            card = self.styles.looks["cards"][key]
            label = label.replace(card["label"], self.styles.card(key).plain)
        return label

    def _spellings(self, action: Action) -> Iterator[str]:
        yield from map(_fold, (action.key, action.name, str(action), self._label(action)))
        yield _fold(action.key.partition(" ")[2])
        yield from (_fold(self.styles.card(key).plain) for key in self._cards(action))
        space = self.styles.looks["spaces"].get(str(next(iter(action.choices), None)))
        if space and space["coordinates"]:
            yield " ".join(map(str, space["coordinates"]))


def _own_numbers(actions: Sequence[Action]) -> list[int] | None:
    """Where moves differ only in a last number, it picks them: 5 is column 5 even if 2 is full."""
    found = [re.fullmatch(r"(\D*?)((?:(?<!\S)-)?[0-9]{1,6})", str(action)) for action in actions]
    parts = [(match[1], int(match[2])) for match in found if match]
    if len(set(parts)) < len(actions) or len({words for words, _ in parts}) > 1:
        return None
    return [number for _, number in parts]
