"""The numbered moves, and which of them a line of typing means."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rich.text import Text

from gamekit import Action
from gamekit.cli.drawing.canvas import fit
from gamekit.cli.drawing.cards import side_by_side
from gamekit.cli.drawing.legend import Legend
from gamekit.cli.drawing.players import hanging
from gamekit.diagnostics import suggest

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
        self, legend: Legend, actions: Sequence[Action], commands: Collection[str] = ()
    ) -> None:
        self.legend, self.commands = legend, commands
        own = _own_numbers(actions) if legend.terminal.has_keyboard else None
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
        game = self.legend.game
        groups = [game["cards"], game["spaces"], *game["types"].values()]
        sorts = [
            next((n for n, group in enumerate(groups) if choice in group), None)
            for choice in action.choices
        ]
        return len(set(sorts)) < len(sorts)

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
        legend, width = self.legend, self.legend.terminal.width
        digits = max(len(str(number)) for number in self.numbered)

        def entry(number: int, words: Text) -> Text:
            return legend.text(f"{number:>{digits}}) ", "bold cyan") + words

        lines: list[Text] = []
        for _, run in itertools.groupby(self.numbered.items(), lambda item: item[1].name):
            group = dict(run)
            if len(group) == 1 or len(self.numbered) <= _MOST_IN_FULL:
                for number, action in group.items():
                    lead = Text("  ") + entry(number, Text())
                    lines += hanging(legend, lead, legend.text(action), width)
                continue
            shared, rests = self._split(list(group.values()))
            is_bare = [rest.plain for rest in rests] == list(map(str, group))
            entries = [
                legend.text(rest.plain, "bold cyan") if is_bare else entry(number, rest)
                for number, rest in zip(group, rests, strict=True)
            ]
            widest = min(max(each.cell_len for each in entries), width - 4)
            lines += [legend.text(f"  {shared}")] if shared else []
            rows = side_by_side(([fit(each, widest)] for each in entries), width - 4, gap=2)
            lines += [Text("    " if shared else "  ") + row for row in rows]
        return lines

    def _split(self, actions: list[Action]) -> tuple[str, list[Text]]:
        """The words that begin every label, and what is left of each."""
        labels = [self._label(action).split(" ") for action in actions]
        count = 0
        while all(len(words) > count + 1 and words[count] == labels[0][count] for words in labels):
            count += 1
        rests = [self.legend.text(" ".join(words[count:])) for words in labels]
        for action, rest in zip(actions, rests, strict=True):
            for face in map(self.legend.card, self._cards(action)):
                rest.highlight_words([face.plain], face.spans[0].style if face.spans else "")
        return " ".join(labels[0][:count]), rests

    def _cards(self, action: Action) -> list[str]:
        return [str(choice) for choice in action.choices if choice in self.legend.game["cards"]]

    def _label(self, action: Action) -> str:
        label = str(action)
        for key in self._cards(action):
            card = self.legend.game["cards"][key]
            label = label.replace(card["label"], self.legend.card(key).plain)
        return label

    def _spellings(self, action: Action) -> Iterator[str]:
        yield from map(_fold, (action.key, action.name, str(action), self._label(action)))
        yield _fold(action.key.partition(" ")[2])
        yield from (_fold(self.legend.card(key).plain) for key in self._cards(action))
        facts = (
            self.legend.game["spaces"].get(next(iter(action.choices), None), {}).get("facts", {})
        )
        if "row" in facts and "column" in facts:
            yield f"{facts['row']} {facts['column']}"


def _own_numbers(actions: Sequence[Action]) -> list[int] | None:
    """Where moves differ only in a last number, it picks them: 5 is column 5 even if 2 is full."""
    found = [re.fullmatch(r"(\D*?)((?:(?<!\S)-)?[0-9]{1,6})", str(action)) for action in actions]
    parts = [(match[1], int(match[2])) for match in found if match]
    if len(set(parts)) < len(actions) or len({words for words, _ in parts}) > 1:
        return None
    return [number for _, number in parts]
