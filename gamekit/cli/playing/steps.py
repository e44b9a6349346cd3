"""A move in steps at the keyboard: what is chosen so far, and what a line of typing adds."""

from __future__ import annotations

import re

from gamekit import State
from gamekit.cli.playing.menu import Menu
from gamekit.model.steps import RETREATS
from gamekit.present.scene_types import Form
from gamekit.runtime.interface import Composing, answer_to, is_only_begun

_MOST_WORDS_A_STEP = 8


class Builder:
    """The game is given nothing until the move is whole."""

    def __init__(self, state: State, player: int) -> None:
        self.state, self.player = state, player
        # The key of the move after each line that was typed.
        self.begun: list[str] = []
        self.now = Composing(state, player)

    def go_on(self, key: str) -> bool:
        """Says whether the key is only a beginning, which is then kept."""
        if not is_only_begun(self.state, self.player, key):
            return False
        self.begun.append(key)
        self.now = Composing(self.state, self.player, key)
        return True

    def back(self, lines: int) -> None:
        del self.begun[-lines:]
        self.now = Composing(self.state, self.player, "".join(self.begun[-1:]))

    def key(self, typed: str, menu: Menu, form: Form | None) -> str | None:
        """What the typing means, as a key of the true game."""
        if form and form["sort"] == "amount":
            usual = self.now.actions[0].key
            number = re.sub(r"[$£€,\s]", "", typed) or usual.split()[-1]
            return self._if_legal(f"{usual.rpartition(' ')[0]} {number}") or self._if_legal(typed)
        if len(meant := menu.find(typed or ("done" if form else ""))) == 1:
            return self.now.key(meant[0])
        if form and form["sort"] == "set" and (key := self._several(typed, menu)):
            return key
        if typed in RETREATS:
            return None
        words = typed.split()
        # `save as` is no beginning of "Save the day".
        is_command = bool(words) and words[0].lower().removeprefix("/") in menu.commands
        return self._if_legal(typed) or (
            None if is_command else self._run_together(words, menu, self.now)
        )

    def _run_together(self, words: list[str], menu: Menu, now: Composing) -> str | None:
        """Several steps in one line, each in words: a number would be from a list not yet seen."""
        for count in range(min(len(words), _MOST_WORDS_A_STEP), 0, -1):
            meant = menu.matcher.match(" ".join(words[:count]), now.actions)
            if len(meant) != 1:
                continue
            key, rest = now.key(meant[0]), words[count:]
            if not rest:
                # What a whole line means is for the menu to say.
                return None if now is self.now else key
            if is_only_begun(self.state, self.player, key):
                then = Composing(self.state, self.player, key, skips=False)
                if whole := self._run_together(rest, menu, then):
                    return whole
                # If the rest could be several things, they are offered.
                return key if menu.matcher.match(" ".join(rest), then.actions)[1:] else None
        return None

    def _if_legal(self, key: str) -> str | None:
        key = " ".join(key.split())
        return None if answer_to(self.state, self.player, key) is None else key

    def _several(self, typed: str, menu: Menu) -> str | None:
        """Such as `1 3 4` or `2c, 2h, done`."""
        now, key = self.now, None
        for word in re.split(r"\s*,\s*" if "," in typed else r"\s+", typed):
            meant = menu.find(word) if word.lower() != "done" else []
            wanted = meant[0].key if len(meant) == 1 else word.lower()
            action = next((each for each in now.actions if each.key == wanted), None)
            if action is None or (key and not is_only_begun(self.state, self.player, key)):
                return None
            key = now.key(action)
            now = Composing(self.state, self.player, key, skips=False)
        return key


def form_lines(form: Form) -> list[str]:
    rows, now = form["rows"], form["now"]
    lines = [f"  {row['label']}: {row['text']}" for row in rows[:now]]
    what = ", ".join(each["text"] for each in form["picked"])
    if form["sort"] == "amount":
        bounds = "" if form["least"] is None else f" from {form['least']:,} to {form['most']:,}"
        what = f"type a number{bounds}"
    label = rows[now]["label"] or ("Picked" if form["picked"] else "Amount" if what else "")
    return [*lines, f"  {label}: {what}".rstrip()] if label else lines
