"""A move in steps as a form: a row for each choice, of which one is being made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamekit.model.actions import Action, opening_label
from gamekit.model.english import capital, joined
from gamekit.model.nouns import phrase
from gamekit.present.scene_looks import value_text
from gamekit.present.scene_types import Data, Form, FormRow, FormStep

# What a `choose` in code is like, when it spells its number.
_BARE_AMOUNT = {"label": "Choose", "choices": [{"name": "", "type": "number"}]}


def form(game: Data, draft: Data, actions: Sequence[Action]) -> Form:
    declared = game["actions"].get(draft["action"], _BARE_AMOUNT)
    choices, chosen = declared["choices"], list(draft["chosen"].values())
    (name, *words), now = draft["key"].split(), len(chosen) - 1
    sort, type = choices[now].get("sort", "amount"), choices[now]["type"]

    def text(type: str, value: Any) -> str:
        if isinstance(value, list):
            return joined([text(type, each) for each in value]) if value else "none"
        return value_text(game, type, value)

    rows: list[FormRow] = [
        {
            "label": capital(phrase(choice["name"])) if choices[1:] else "",
            "text": text(choice["type"], chosen[n]) if n < now else "",
            "reopen": " ".join([name, *words[:n]]) if n < now else None,
        }
        for n, choice in enumerate(choices)
    ]
    keys = words[now].split("+")[:-1] if sort == "set" and words[now:] else []
    picked: list[FormStep] = [
        {
            "text": text(type, value),
            "key": " ".join(
                [name, *words[:now], "".join(f"{k}+" for k in keys[:n] + keys[n + 1 :])]
            ),
        }
        for n, value in enumerate(chosen[now] if keys else ())
    ]
    is_last, things = not choices[now + 1 :], [a for a in actions if a.name == "choose"]
    is_empty = sort == "set" and not picked
    return {
        "rows": rows,
        "now": now,
        "sort": sort,
        "picked": picked,
        "options": [text(type, each.choices[0]) for each in things],
        "least": draft["least"],
        "most": draft["most"],
        "done": "Confirm" if is_last else "None" if is_empty else "Next",
    }


def title(game: Data, draft: Data) -> str:
    return opening_label(game["actions"].get(draft["action"], _BARE_AMOUNT)["label"]).rstrip("…$ ")
