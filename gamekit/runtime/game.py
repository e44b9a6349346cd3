"""`Game` and `State`, the two objects that a host holds. Each leads to the other."""

from __future__ import annotations

import json
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.diagnostics import Diagnostic
from gamekit.errors import GamekitError, IllegalAction, SaveError
from gamekit.ir.frames import CHANCE
from gamekit.model.actions import Action
from gamekit.model.events import Event
from gamekit.model.nouns import NUMBER
from gamekit.model.views import View
from gamekit.runtime import watched_moves
from gamekit.runtime.arguments import player_names, shown
from gamekit.runtime.base_state import BaseState, key_of
from gamekit.runtime.bounds import UNBOUNDED, Bounds
from gamekit.runtime.compiled import CompiledGame
from gamekit.runtime.default_moves import default_move
from gamekit.runtime.description import describe
from gamekit.runtime.formulas import evaluate
from gamekit.runtime.interpreter import MENU, OVER, PLAYER
from gamekit.runtime.origin import Origin
from gamekit.runtime.replay import replayed
from gamekit.runtime.save_format import decode, encode
from gamekit.runtime.seeds import settle_seed
from gamekit.runtime.trace import RESIGNS_KEY, Trace
from gamekit.runtime.views import Viewer
from gamekit.spec import Document, Text, read_code

# `present/` is imported when it is first wanted, so that plain play does not pay for it.
if TYPE_CHECKING:
    from gamekit.present.sentences import Sentence

_new = object.__new__


class Game:
    """Immutable, so safe to share between threads and to pickle. `gamekit.load` makes one."""

    def __init__(
        self,
        document: Document,
        options: Mapping[str, Any] | None = None,
        probes: Mapping[str, Text] | None = None,
        given: str | None = None,
    ) -> None:
        self._compiled = CompiledGame(document, options or {}, probes, given)
        self._program = self._compiled.program

    @property
    def name(self) -> str:
        return self._program.name

    @property
    def players(self) -> range:
        """The player counts that the game allows."""
        return self._compiled.players

    @property
    def options(self) -> Mapping[str, Any]:
        """Every option, with the value that it has in this Game."""
        return MappingProxyType(self._compiled.options())

    @property
    def num_actions(self) -> int:
        return max(1, self._program.actions.size, self._program.most_outcomes)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._program.warnings

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was read for this Game, for a host that reloads it when one changes."""
        return self._compiled.document.files

    def describe(self) -> dict[str, Any]:
        """Plain JSON data on all that never changes: what a lobby or a table needs to draw it."""
        return describe(self._program)

    def rules_text(self) -> str:
        """The rule sheet for players, with the options and house rules in force."""
        from gamekit.present.rule_sheet import as_text

        return as_text(self._compiled.rule_sheet)

    def start(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        manual_chance: bool = False,
        names: Sequence[str | None] | None = None,
        given: str | None = None,
        max_steps: int | None = None,
        max_events: int | None = None,
    ) -> State:
        """A State at its first decision.

        `names` are the players', and say how many play. `given` is code that runs after the setup,
        to make a position. `max_steps` and `max_events` bound the whole game.
        """
        game = self if given is None else self._from(str(read_code(given, "<given>")))
        compiled = game._compiled
        if players is None and names is not None:
            players = len(player_names(names))
        interpreter = compiled.interpreter(bool(manual_chance))
        count, seed = compiled.player_count(players), settle_seed(seed)
        origin = Origin(game, compiled, interpreter, count, seed, compiled.names(names, count))
        if max_steps is None and max_events is None:
            return State(origin)
        state = State(replace(origin, bounds=(bounds := Bounds.checked(max_steps, max_events))))
        bounds.check(state._trace().step_count, state._trace().record_count)
        return state

    def _from(self, given: str | None) -> Game:
        """The same rules, with that code after the setup."""
        compiled = self._compiled
        if (given or None) == compiled.given:
            return self
        return _same_game(compiled.rules, dict(self.options), compiled.document, given or None)

    def __reduce__(self) -> tuple[Any, ...]:
        compiled = self._compiled
        return _same_game, (compiled.rules, dict(self.options), compiled.document, compiled.given)

    def __repr__(self) -> str:
        return f"<Game {self.name!r}>"


class State(BaseState):
    """A game at a decision, or at its end. It knows every secret, so it is for the host.

    Use one from one thread at a time; its copies are independent.
    """

    __slots__ = ()

    # --- Playing. These are the hot paths, so they index frames by number: see `interpreter`.

    @property
    def is_over(self) -> bool:
        return self._cells[0] is OVER

    @property
    def to_move(self) -> int | None:
        """Who decides now; None at the end and at a chance step."""
        player: int | None = self._cells[0][2]
        return None if player == CHANCE else player

    @property
    def waiting_for(self) -> list[int]:
        """Everyone who may decide now: several, when a choice is simultaneous."""
        return self._origin.interpreter.waiting_for(self._cells)

    @property
    def may_interrupt(self) -> list[int]:
        """Everyone who has an any-time action now. It is for the host alone."""
        return self._may_interrupt()

    def legal_actions(self, player: int | None = None) -> list[Action]:
        if player is None:
            known, legal = self._actions, []
            try:
                # A comprehension would take twice as long on CPython 3.11.
                for id in self._cells[0][3]:
                    legal.append(known[id])
                return legal
            except KeyError:
                pass
        if player is None and self.is_chance:
            return [action for action, _ in self.chance_outcomes()]
        actions, names = self._origin.interpreter.program.actions, self._origin.names
        return [actions.named(id, names, self._cells) for id in self._menu(player)]

    def apply(
        self, action: Action | str, *, player: int | None = None, decision_id: str | None = None
    ) -> None:
        """Takes an Action or its key. Any error leaves the state as it was.

        With `decision_id`, an answer to any other decision than the present one is refused.
        """
        cells = self._cells
        frame = cells[0]
        entry: Any
        try:
            answer = entry = action.id  # type: ignore[union-attr]
            if (
                player is not None
                or decision_id is not None
                or answer not in frame[3]
                or self._actions[answer] is not action
            ):
                entry = None
        except (AttributeError, KeyError):
            entry = None
        if entry is None:
            if (entry := self._checked(action, player, decision_id)) is None:
                return
            if self._origin.is_watched:
                watched_moves.play(self, entry, key_of(action))
                return
            answer = self._prepare(cells, entry)
        try:
            while (answer := self._resumes[frame[0]](cells, frame, answer)) is not None:
                frame = frame[1]
        except BaseException as error:
            # Moves are not undone one by one, so that a move that works pays nothing for it.
            self._cells = self._replayed(self._history)
            if isinstance(error, RulesFault):
                raise self._rule_error(error, [entry], key_of(action)) from None
            raise
        self._history = (entry, self._history)

    def copy(self) -> State:
        twin = _new(State)
        twin._cells = self._cells.copy()
        twin._history = self._history
        twin._origin = self._origin
        twin._resumes = self._resumes
        twin._actions = self._actions
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> State:
        return self.copy()

    # --- For a host

    @property
    def decision_id(self) -> str:
        """Names the present decision. It is never used again in this game, even after an undo."""
        return self._decision_id()

    def default_action(self, player: int | None = None) -> Action:
        """A move for a player who has timed out: the declared one, or the one that does least."""
        if self.is_chance:
            raise IllegalAction(
                "this is a chance step, so no player has anything to decide", code="chance-step"
            )
        self._check_waiting(player)
        asked = self._cells[Layout.FRAME][PLAYER] if player is None else self._player(player)
        return default_move(self._trace(), asked, self._origin.names)

    def resign(self, player: int) -> None:
        """At any moment. If opponents are left, the player's default moves are made for them."""
        watched_moves.play(self, self._resignation(player, self._origin.resigned), RESIGNS_KEY)

    def match(self, text: str, player: int | None = None) -> list[Action]:
        """The legal actions that typed words may mean: one if they are clear, and maybe none."""
        from gamekit.present.typed_moves import without_repeats
        from gamekit.runtime.matching import matching

        if not isinstance(text, str):
            raise GamekitError(f"`match` takes text, not {shown(text)}")
        found = matching(self, text, player, self.legal_actions(player))
        if len(found) < 2:
            return found
        game = self._origin.compiled.scenes.description
        return without_repeats(game, self.view(self.to_move if player is None else player), found)

    def evaluate(self, code: str) -> Any:
        """The value of a formula, as plain data. It sees every secret, and changes nothing."""
        return evaluate(self, read_code(code, "<formula>"))

    @property
    def can_undo(self) -> bool:
        history = self._history
        return bool(history.moves if isinstance(history, Trace) else history)

    @property
    def undo_reveals(self) -> bool:
        """Whether `undo` would take back a roll, a draw, or whatever depended on a secret."""
        from gamekit.runtime.determinize import last_move_told_a_secret

        traces = self._last_traces() if self.can_undo else []
        return any(each.last_move_reveals or last_move_told_a_secret(each) for each in traces)

    def undo(self, player: int | None = None) -> None:
        """Goes one move back, and the generator with it.

        With `player`, only if that move was their own and showed nothing.
        """
        if not self.can_undo:
            raise IllegalAction("there is no move to undo", code="nothing-to-undo")
        if player is not None:
            if self._player(player, IllegalAction) != self._last_moves()[0].player:
                message = f"the last move was not player {player}'s"
                raise IllegalAction(message, code="not-your-move")
            if self.undo_reveals:
                message = "that move rolled, drew or showed something, so it must stand"
                raise IllegalAction(message, code="undo-reveals")
        self._go_back()

    # --- Manual chance

    @property
    def is_chance(self) -> bool:
        return bool(self._cells[Layout.FRAME][PLAYER] == CHANCE)

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Each distinct result and its probability; nothing unless this is a chance step."""
        if not self.is_chance:
            return []
        results = self._cells[Layout.FRAME][MENU]
        type = self._origin.interpreter.site(self._cells).detail
        outcomes = []
        for n, (value, count) in enumerate(Counter(results).items()):
            id = n if type is NUMBER else int(value) if value >= 0 else len(type.keys)
            label = self._origin.names.label(type, value)
            action = Action(id, type.key(value), "chance", (type.plain(value),), label)
            outcomes.append((action, count / len(results)))
        return outcomes

    # --- Results

    @property
    def game(self) -> Game:
        game: Game = self._origin.game
        return game

    @property
    def num_players(self) -> int:
        return self._origin.players

    @property
    def turn(self) -> int:
        """The number of turns begun."""
        return int(self._read(self._origin.interpreter.program.machinery.turn)[0])

    @property
    def winners(self) -> list[int]:
        won = self._read(self._origin.interpreter.program.machinery.won)
        return [player for player in range(self.num_players) if won[player]]

    @property
    def scores(self) -> list[int]:
        """By the spec's `score`; without one, 1 for a winner and 0 for the rest."""
        interpreter, players = self._origin.interpreter, range(self.num_players)
        score = interpreter.program.score
        if self._origin.scores:
            return list(self._origin.scores)
        if score is None:
            return [int(player in self.winners) for player in players]
        try:
            return [interpreter.plain.call(score, self._cells, player) for player in players]
        except RulesFault as error:
            raise self._rule_error(error, []) from None

    @property
    def end_reason(self) -> str | None:
        program = self._origin.interpreter.program
        return program.ending(self._read(program.machinery.end)[0])[0] if self.is_over else None

    # --- What players may know

    def view(self, player: int | None) -> View:
        """Plain JSON data, as the player may know it. None is a spectator."""
        viewer = Viewer(self._trace(), self._viewer(player), self._origin.names)
        table, machinery = viewer.table(), self._origin.interpreter.program.machinery
        prompt, pick = viewer.question()
        is_scored = self._origin.compiled.scores_are_public
        try:
            players = viewer.players()
        except RulesFault as error:
            raise self._rule_error(error, []) from None
        view: View = {
            "player": None if player is None else viewer.viewer,
            "turn": self.turn,
            "active_player": self._read(machinery.active)[0] if self.turn else None,
            "waiting_for": self.waiting_for,
            "resigned": list(self._origin.resigned),
            "prompt": prompt,
            "pick": pick,
            "is_over": self.is_over,
            "winners": self.winners,
            "end_reason": self.end_reason,
            "scores": self.scores if self.is_over or is_scored else None,
            "table": table,
            "players": players,
            "spaces": viewer.spaces(),
        }
        if machinery.drafts:
            view["draft"] = viewer.draft()
        return view

    def text(self, player: int | None) -> str:
        """The view in sentences, for a chat or a screen reader."""
        from gamekit.present.position_text import position_text

        view, scenes = self.view(player), self._origin.compiled.scenes.named(self._origin.names)
        is_choosing = view["player"] in view["waiting_for"] or view.get("draft")
        actions = self.legal_actions(player) if is_choosing else []
        return position_text(scenes.looks, scenes.scene(view, actions))

    def log(self, player: int | None, since: int = 0) -> list[Event]:
        """What the player has seen happen, leaving out the first `since` events."""
        return self._trace().log(self._viewer(player), _count(since, "events"), self._origin.names)

    def story(self, player: int | None, since: int = 0) -> list[Sentence]:
        """The same in few sentences, said to that player, leaving out the first `since`."""
        from gamekit.runtime.story import story

        return story(
            self._trace(), self._viewer(player), _count(since, "sentences"), self._origin.names
        )

    def determinize(self, player: int | None, *, seed: int | None = None) -> State:
        """A world with the same view, log and legal actions for the player."""
        from gamekit.runtime.determinize import determinized

        seed = settle_seed(seed)
        return self._in_world(determinized(self._trace(), self._viewer(player), seed), seed)

    def _in_world(self, world: Trace, seed: int) -> State:
        origin = self._origin
        world.resigned = origin.resigned
        scores = tuple(self.scores) if self.is_over else None
        return State(
            replace(origin, seed=seed, forced=None, world=world, scores=scores, bounds=UNBOUNDED)
        )

    # --- Saving

    def save(self) -> str:
        """JSON that `gamekit.restore` opens."""
        if self._origin.world:
            raise SaveError(
                "a determinized world has no past, so it cannot be saved or pickled",
                code="cannot-save",
            )
        return encode(self._origin.save(self._trace()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_state, (self.save(), self.game)

    def __repr__(self) -> str:
        status = f"over ({self.end_reason})" if self.is_over else f"waiting for {self.waiting_for}"
        return f"<State of {self.game.name!r}, turn {self.turn}, {status}>"


def _count(since: int, things: str) -> int:
    if isinstance(since, bool) or not hasattr(since, "__index__") or since < 0:
        raise GamekitError(f"`since` is a count of {things}, not {shown(since)}")
    return int(since)


def _unpickled_state(text: str, game: Game) -> State:
    return replayed(decode(text), State, game, game._compiled, own_rules=False)


_MOST_REMEMBERED = 16
_remembered: dict[tuple[str, str, str, str | None], Game] = {}
_remembering = threading.Lock()


def remembered_game(
    source: str,
    rules: str,
    options: Mapping[str, Any],
    given: str | None,
    read: Callable[[], Document],
) -> Game:
    """Compiles rules once, for a host that restores a save or unpickles a game again and again."""
    key = source, rules, json.dumps(options, sort_keys=True), given
    game = _remembered.get(key) or Game(read(), options, given=given)
    with _remembering:
        _remembered[key] = _remembered.pop(key, game)
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    return game


def _same_game(rules: str, options: dict[str, Any], document: Document, given: str | None) -> Game:
    source = document.tree.key("turn").span.file
    return remembered_game(source, rules, options, given, lambda: document)
