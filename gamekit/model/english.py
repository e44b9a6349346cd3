"""The little English that the log needs, to make sentences of names that a spec chose."""

from __future__ import annotations

from collections.abc import Sequence

_PREPOSITIONS = frozenset({"at", "for", "in", "off", "on", "out", "to", "under", "up"})
_PARTICIPLES = frozenset(
    {"aside", "bought", "built", "caught", "chosen", "dealt", "drawn", "given", "held", "hidden"}
    | {"kept", "laid", "led", "lost", "seen", "shown", "sold", "spent", "stolen", "taken", "won"}
)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def joined(words: Sequence[str]) -> str:
    if len(words) < 2:
        return words[0] if words else "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"


def singular(label: str) -> str:
    """Of a plain plural such as `coins` or `victory points`. Any other is left as it is."""
    if label.endswith(("ies", "ves", "oes", "ses", "ss", "us", "is")):
        return label
    return label[:-2] if label.endswith(("ches", "shes", "xes")) else label.removesuffix("s")


def possessive(name: str) -> str:
    return f"{name}'s"


def zone_phrase(label: str) -> str:
    """A zone's label as a noun: `at stake` is "cards at stake", and `won` is "won cards"."""
    words = label.removeprefix("the ").split() or [label]
    label, last = " ".join(words), words[-1]
    if "card" in label.lower():
        return label
    if words[0] in _PREPOSITIONS or (last in _PREPOSITIONS and _is_a_participle(words[0])):
        return f"cards {label[0].lower()}{label[1:]}"
    if _is_a_participle(last):
        return f"{label} cards"
    if len(last) > 6 and last.endswith("ing"):
        return f"{label} pile"
    return label


def _is_a_participle(word: str) -> bool:
    return word.lower() in _PARTICIPLES or (len(word) > 4 and word[-2:] == "ed" and word[-3] != "e")


def is_a_condition(label: str) -> bool:
    """Whether someone can be said to be it: `shielded`, `sitting out`, `in jail`."""
    first = (label.lower().split() or [""])[0]
    return (
        _is_a_participle(first)
        or first in ("in", "out")
        or (len(first) > 5 and first[-3:] == "ing")
    )


def is_or_are(phrase: str) -> str:
    words = phrase.split() or [""]
    ends = (n for n, word in enumerate(words) if n and word in _PREPOSITIONS | {"of"})
    head = words[next(ends, 0) - 1]
    return "are" if head.endswith("s") and not head.endswith(("ss", "us")) else "is"
