"""Which of some moves a line of typing may mean, in a chat or at a terminal."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from gamekit.model.actions import Action, face_of
from gamekit.present.scene_types import Data, Looks

_SUITS = str.maketrans("♣♦♥♠×", "cdhsx")
# No label is longer, and a stranger's message may be of any length.
_LONGEST = 2_000


def folded(words: str) -> str:
    return " ".join(re.split(r"[\s_,]+", words.translate(_SUITS).casefold())).strip()


def _words(text: str) -> list[str]:
    """Without the marks round them. A minus sign and a decimal point are part of a number."""
    parts = re.split(r" |(?<=\w)-(?=\w)", folded(text))
    return [word for part in parts if (word := part.strip("()[]:;.…!?'\"$£€"))]


def _in_order(wanted: list[str], words: list[str]) -> bool:
    rest = iter(words)
    return all(word in rest for word in wanted)


def without_repeats(game: Data, view: Data, actions: Sequence[Action]) -> list[Action]:
    """Of moves that differ only in copies which lie in one heap in the same state, the first."""
    firsts: dict[object, str] = {}
    alike: dict[str, str] = {}
    for n, owned in enumerate((view["table"], *view["players"], *view["spaces"].values())):
        for name, zone in owned["zones"].items():
            has_order = game["zones"][name]["ordered"] or game["zones"][name]["spread"]
            for place in () if has_order else zone.get("places", ()):
                key = place["card"]
                alike[key] = firsts.setdefault((n, name, face_of(key), str(place["state"])), key)
    found: dict[object, Action] = {}
    for action in actions:
        words = action.key.split()
        # `attack a#1 a#1` is not `attack a#1 a#2`.
        same = tuple((alike.get(word, word), words.index(word)) for word in words)
        found.setdefault(same, action)
    return list(found.values())


class Matcher:
    def __init__(
        self, looks: Looks, declared: Data, face: Callable[[str], str] | None = None
    ) -> None:
        """`declared` are the description's `actions`. `face` is how a card is shown, as in Q♠."""
        self.looks, self.declared, cards = looks, declared, looks["cards"]
        self.face = face or (lambda key: cards[key]["symbol"] or cards[key]["label"])

    def match(self, typed: str, actions: Sequence[Action]) -> list[Action]:
        if len(typed) > _LONGEST:
            return []
        return self.spelled(typed, actions) or self._having(_words(typed), actions)

    def spelled(self, typed: str, actions: Sequence[Action]) -> list[Action]:
        """Those that it names whole: by key, action, label, card or place on a grid."""
        exact, wanted = [each for each in actions if each.key == typed.strip()], folded(typed)
        return exact or [each for each in actions if wanted and wanted in self._spellings(each)]

    def cards(self, action: Action) -> list[str]:
        return [str(choice) for choice in action.choices if choice in self.looks["cards"]]

    def label(self, action: Action) -> str:
        """With each card as its face."""
        label = str(action)
        for key in self.cards(action):
            label = label.replace(self.looks["cards"][key]["label"], self.face(key))
        return label

    def _spellings(self, action: Action) -> Iterator[str]:
        yield from map(folded, (action.key, action.name, str(action), self.label(action)))
        yield folded(action.key.partition(" ")[2])
        yield from (folded(self.face(key)) for key in self.cards(action))
        space = self.looks["spaces"].get(str(next(iter(action.choices), None)))
        if space and space["coordinates"]:
            yield " ".join(map(str, space["coordinates"]))

    def _having(self, wanted: list[str], actions: Sequence[Action]) -> list[Action]:
        """The moves that have all these words: in this order, or failing that in any."""
        if not wanted:
            return []
        ordered, jumbled, counts = [], [], Counter(wanted)
        has_two_numbers = sum(word.isdigit() for word in wanted) > 1
        for action in actions:
            forms = [_words(form) for form in (action.key, str(action), self.label(action))]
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
