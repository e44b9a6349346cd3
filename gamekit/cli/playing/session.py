"""The loop of play: bots move, people are asked, and the game is kept saved."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from gamekit import Action, SaveError, State, bots
from gamekit.cli.common import show
from gamekit.cli.drawing.story import history, story_lines
from gamekit.cli.drawing.table import detail_lines
from gamekit.cli.playing.menu import Menu
from gamekit.cli.playing.screen import WAYS_TO_QUIT, Quit, Screen
from gamekit.cli.playing.seats import make_bots
from gamekit.cli.save_files import is_taken, write_save
from gamekit.model.english import capital
from gamekit.runtime.interface import compiled, seed_of

_HELP = """\
  a number     make that move; so do enough of its words, or a card such as 8h
  Enter        make the move, when there is only one
  keys         the key of each move, as scenarios and programs write it
  rules        how to play
  look         every space, pile and card in sight, with its text
  log          all that has happened
  undo         go back to the last move that a person made
  save [FILE]  save now, and go on saving from now on
  quit         leave
If a move has the same name as one of these, put / before the command."""
_SHORT_FORMS = {"h": "help", "?": "help", "u": "undo"}
_COMMANDS = {"help", "keys", "rules", "look", "log", "undo", "save", *_SHORT_FORMS, *WAYS_TO_QUIT}


class Session:
    def __init__(
        self,
        state: State,
        seats: Sequence[str],
        *,
        save: Path | None = None,
        trace: bool = False,
        ask_always: bool = False,
    ) -> None:
        self.state, self.seats, self.path, self.ask_always = state, seats, save, ask_always
        self.seed = seed_of(state)
        self.bots = make_bots(seats, state, self.seed)
        self.screen = Screen(state, seats, trace)
        self.terminal, self.styles = self.screen.terminal, self.screen.styles
        # Only a program's save can have manual chance. Here nobody types the dice.
        self.luck = random.Random(self.seed)

    def play(self, watch: Callable[[int | None, Action], None] | None = None) -> None:
        """To the end of the game. `watch` is told of each move before it is made."""
        while not self.state.is_over:
            player = self.state.to_move
            action = self._unasked_move(player) or self._ask()
            if action:
                if watch:
                    watch(player, action)
                self.state.apply(action)

    def save(self) -> None:
        if self.path:
            write_save(self.path, self.state, self.seats)

    def _unasked_move(self, player: int | None) -> Action | None:
        if player is None:
            outcomes, chances = zip(*self.state.chance_outcomes(), strict=True)
            outcome: Action = self.luck.choices(outcomes, chances)[0]
            return outcome
        if player in self.bots:
            return bots.decide(self.bots[player], self.state)
        return None if self._is_asked(self.state) else self.state.legal_actions()[0]

    def _is_asked(self, state: State) -> bool:
        if state.to_move not in self.screen.people:
            return False
        return self.ask_always or not is_forced_pass(state)

    def _ask(self) -> Action | None:
        """A person's move, or None if they went back instead."""
        player = self.state.to_move
        assert player is not None
        self.keep_saved()
        self.screen.turn_to(self.state, player)
        self.screen.draw(self.state)
        declared = self.screen.scenes.description["actions"]
        menu = Menu(self.styles, declared, self.state.legal_actions(), _COMMANDS)
        self._offer(menu, player)
        while True:
            hint = " [Enter]" if len(menu.numbered) == 1 else ""
            typed = self.terminal.ask(f"{self.styles.names[player]}{hint}> ")
            if len(meant := menu.find(typed)) == 1:
                return meant[0]
            word, _, rest = typed.removeprefix("/").partition(" ")
            command = _SHORT_FORMS.get(word.lower(), word.lower())
            if command == "save":
                self._save_as(rest.strip().strip("\"'"))
            elif command == "undo" and not rest:
                if self._undo():
                    return None
            elif rest or not self._obey(command, menu, player):
                self.terminal.print(*menu.advice(typed))

    def _offer(self, menu: Menu, player: int) -> None:
        question = self.screen.scene(self.state)["question"]
        assert question
        title = self.styles.player(player) + self.styles.text(
            f": {capital(question['text'])}", "bold"
        )
        title += self.styles.text(f" ({question['progress']})" if question["progress"] else "")
        self.terminal.print("", title, *menu.lines())

    def _obey(self, command: str, menu: Menu, player: int) -> bool:
        if command in WAYS_TO_QUIT:
            raise Quit
        if command == "help":
            lines = [Text(line) for line in _HELP.split("\n")]
        elif command == "keys":
            lines = [self.styles.text(f"{n:>4}) {one.key}") for n, one in menu.numbered.items()]
        elif command == "look":
            lines = detail_lines(self.styles, self.screen.scene(self.state))
        elif command == "log":
            lines = list(story_lines(self.styles, history(self.state, player, self.screen.trace)))
        elif command == "rules":
            lines = [self.styles.text(line) for line in self.state.game.rules_text().split("\n")]
        else:
            return False
        self.terminal.print(*lines)
        self._offer(menu, player)
        return True

    def _undo(self) -> bool:
        earlier, reveals = self.state.copy(), False
        while earlier.can_undo:
            reveals |= earlier.undo_reveals
            earlier.undo()
            if self._is_asked(earlier):
                self.state, self.bots = earlier, make_bots(self.seats, earlier, self.seed)
                self.screen.rewind(earlier)
                note = " That took back a roll, a draw or something shown." if reveals else ""
                self.terminal.print(f"Undone.{note}")
                return True
        self.terminal.print("There is nothing to undo.")
        return False

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name)) if name else self.path
        if path is None:
            self.terminal.print("Give the file a name: save game.json")
        elif path != self.path and is_taken(path):
            self.terminal.print(f"{path} already exists. Choose another name.")
        elif self.keep_saved(path):
            self.path = path
            self.terminal.print(f"Saved to {path}.")

    def keep_saved(self, elsewhere: Path | None = None) -> bool:
        """A full disk must not end the game: it can still be saved somewhere else."""
        try:
            if path := elsewhere or self.path:
                write_save(path, self.state, self.seats)
        except SaveError as error:
            show(f"error: {error}", aside=True)
            return False
        return True


def is_forced_pass(state: State) -> bool:
    """Whether the only move is to pass, or an action with no code, such as one to wait."""
    only, *others = state.legal_actions()
    if others or only.key == "pass":
        return not others
    entry = compiled(state.game).document.tree.get("actions", {}).get(only.key, "built in")
    if entry.get("do") if isinstance(entry, dict) else entry:
        return False
    # What opens a person's own turn is theirs to press, or a game of dice would play itself.
    for event in reversed(state.log(state.to_move)):
        if event.kind in ("action", "turn"):
            return event.kind == "action" or event.who != state.to_move
    return False
