"""The loop of play: bots move, people are asked, and the game is kept saved."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from gamekit import SaveError, State, bots
from gamekit.bots.turns import interruption
from gamekit.cli.common import show
from gamekit.cli.drawing.story import history, story_lines
from gamekit.cli.drawing.table import detail_lines
from gamekit.cli.playing.menu import Menu
from gamekit.cli.playing.screen import WAYS_TO_QUIT, Quit, Screen
from gamekit.cli.playing.seats import make_bots
from gamekit.cli.playing.steps import Builder, form_lines
from gamekit.cli.save_files import is_taken, write_save
from gamekit.model.english import capital
from gamekit.model.steps import RETREATS
from gamekit.present.scene_reasons import why_not
from gamekit.present.scene_types import CardLook, Question
from gamekit.present.typed_moves import folded, without_repeats
from gamekit.runtime.interface import (
    compiled,
    is_only_begun,
    obstacles,
    seed_of,
    trace_of,
)

_HELP = """\
  a number     make that move; so do enough of its words, or a card such as 8h
  Enter        make the move, when there is only one
  back, cancel in a move of several steps: take back the last, or all
  interrupt X  hand the keyboard to X, for a move that is open at any time
  keys         the key of each move, as scenarios and programs write it
  rules        how to play
  look         every space, pile and card in sight, with its text
  log          all that has happened
  undo         go back to the last move that a person made
  resign       give up this game
  save [FILE]  save now, and go on saving from now on
  quit         leave
If a move has the same name as one of these, put / before the command."""
_SHORT_FORMS = {"h": "help", "?": "help", "u": "undo"}
_COMMANDS = {
    "help",
    "keys",
    "rules",
    "look",
    "log",
    "undo",
    "resign",
    "save",
    "back",
    "cancel",
    *_SHORT_FORMS,
    *WAYS_TO_QUIT,
}

# Who makes it, and its key.
Move = tuple[int | None, str]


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

    def play(self, watch: Callable[[int | None, str], None] | None = None) -> None:
        """To the end of the game. `watch` is told of each move before it is made."""
        while not self.state.is_over:
            player, key = self._unasked_move() or self._ask(self.state.to_move)
            if key:
                if watch:
                    watch(player, key)
                self.state.apply(key, player=player)

    def save(self) -> None:
        if self.path:
            write_save(self.path, self.state, self.seats)

    def _unasked_move(self) -> Move | None:
        state, player = self.state, self.state.to_move
        if player is None:
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            return None, self.luck.choices(outcomes, chances)[0].key
        if found := interruption(self.bots, state):
            return found[0], found[1].key
        if player in self.bots:
            return player, bots.decide(self.bots[player], state).key
        return None if self._is_asked(state) else (player, state.legal_actions()[0].key)

    def _is_asked(self, state: State) -> bool:
        if state.to_move not in self.screen.people:
            return False
        return self.ask_always or not is_forced_pass(state)

    def _ask(self, player: int | None) -> Move:
        """A person's move, or no key if they went back or resigned instead."""
        assert player is not None
        self.keep_saved()
        self.screen.turn_to(self.state, player)
        self.screen.draw(self.state)
        builder = Builder(self.state, player)
        menu = self._offer(builder)
        while True:
            form = self._question(builder)["form"]
            hint = " [Enter]" if len(menu.numbered) == 1 else ""
            if form and builder.now.actions[-1].name == "done":
                hint = " [done]"
            if form and form["sort"] == "amount":
                hint = f" [{builder.now.actions[0].key.split()[-1]}]"
            typed = self.terminal.ask(f"{self.styles.names[player]}{hint}> ")
            if key := builder.key(typed, menu, form):
                if not builder.go_on(key):
                    return player, key
                menu = self._offer(builder)
                continue
            word, _, rest = typed.removeprefix("/").partition(" ")
            command = _SHORT_FORMS.get(word.lower(), word.lower())
            if command == "save":
                self._save_as(rest.strip().strip("\"'"))
            elif command in (*RETREATS, "undo") and builder.begun and not rest:
                builder.back(len(builder.begun) if command == "cancel" else 1)
                menu = self._offer(builder)
            elif command == "undo" and not rest:
                if self._undo():
                    return player, ""
            elif command == "resign" and not rest and player in self.state.waiting_for:
                self.state.resign(player)
                return player, ""
            elif command == "interrupt" and compiled(self.state.game).program.any_time:
                if move := self._let_interrupt(rest):
                    return move
                self.screen.turn_to(self.state, player)
                self._offer(builder)
            elif command in RETREATS and player not in self.state.waiting_for:
                return player, ""
            elif not rest and self._obey(command, menu, player):
                self._offer(builder)
            elif form and form["sort"] == "amount":
                self.terminal.print(f"`{typed[:40]}` is not on offer.", *form_lines(form)[-1:])
            else:
                self.terminal.print(*(self._why_not(typed, builder, menu) or menu.advice(typed)))

    def _why_not(self, typed: str, builder: Builder, menu: Menu) -> list[str]:
        """For a card that the player holds, and that no move takes."""
        state, player, actions = builder.now.state, builder.player, builder.now.actions
        scenes = self.screen.scenes
        zones = state.view(player)["players"][player]["zones"].values()
        held = [card for zone in zones for card in zone["cards"] or ()]
        named = (card for card in held if folded(typed) in _spellings(scenes.looks["cards"][card]))
        if menu.find(typed) or not (card := next(named, None)):
            return []
        found = obstacles(trace_of(state), player, card)
        return [why_not(scenes.description, card, actions, found)]

    def _let_interrupt(self, name: str) -> Move | None:
        """Hands the keyboard to someone who is not asked, whether or not they can do anything."""
        others = [each for each in self.screen.people if each not in self.state.waiting_for]
        meant = [
            each for each in others if self.styles.names[each].lower().startswith(name.lower())
        ]
        if len(meant) != 1:
            names = " or ".join(f"`interrupt {self.styles.names[each]}`" for each in others)
            self.terminal.print(
                f"Say who: {names}." if names else "Nobody else is at the keyboard."
            )
            return None
        self.screen.turn_to(self.state, meant[0])
        if not self.state.legal_actions(meant[0]):
            self.terminal.ask("You have nothing to play now. Press Enter. ")
            return None
        player, key = self._ask(meant[0])
        return (player, key) if key else None

    def _question(self, builder: Builder) -> Question:
        now = builder.now
        question = self.screen.scenes.scene(now.state.view(now.player), now.actions)["question"]
        assert question
        return question

    def _offer(self, builder: Builder) -> Menu:
        question, styles = self._question(builder), self.styles
        game, form, now = self.screen.scenes.description, question["form"], builder.now
        is_of_a_set = bool(form and form["sort"] == "set")
        actions = without_repeats(game, now.state.view(now.player), now.actions)
        menu = Menu(styles, game["actions"], actions, _COMMANDS, question["notes"], is_of_a_set)
        title = styles.player(builder.player) + styles.text(
            f": {capital(question['text'])}", "bold"
        )
        title += styles.text(f" ({question['progress']})" if question["progress"] else "")
        lines = [styles.text(line) for line in form_lines(form)] if form else []
        lines += [] if form and form["sort"] == "amount" else menu.lines()
        if builder.begun or question["is_aside"]:
            lines.append(styles.text("  `back` takes back a step, and `cancel` the move.", "dim"))
        self.terminal.print("", title, *lines)
        return menu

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
        return True

    def _undo(self) -> bool:
        earlier, reveals = self.state.copy(), False
        while earlier.can_undo:
            reveals |= earlier.undo_reveals
            mover = next(reversed(trace_of(earlier).moves)).player
            earlier.undo()
            if self._is_asked(earlier) and mover in self.screen.people:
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
    if state.to_move is not None and is_only_begun(state, state.to_move, only.key):
        return False
    entry = compiled(state.game).document.tree.get("actions", {}).get(only.key, "built in")
    if entry.get("do") if isinstance(entry, dict) else entry:
        return False
    # What opens a person's own turn is theirs to press, or a game of dice would play itself.
    for event in reversed(state.log(state.to_move)):
        if event.kind in ("action", "turn"):
            return event.kind == "action" or event.who != state.to_move
    return False


def _spellings(card: CardLook) -> set[str]:
    return {folded(card["label"]), folded(card["symbol"])} - {""}
