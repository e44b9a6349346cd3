"""Plays one scenario, with manual chance, through `State`."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gamekit.diagnostics import Diagnostic, listing, printable, suggest
from gamekit.errors import IllegalAction, RuleError, SpecError
from gamekit.model.actions import is_meant
from gamekit.model.nouns import BOOL
from gamekit.model.program import RESIGNED
from gamekit.runtime.interface import (
    Game,
    NativeUnavailable,
    State,
    answer_to,
    cells_of,
    compiled,
    zone_spots,
)
from gamekit.spec import Document, Map, Text
from gamekit.testing import explaining
from gamekit.testing.agreement import check_engines_agree
from gamekit.testing.chance import KINDS, Luck
from gamekit.testing.checks import broken_invariants, check_no_dead_end, check_position, value_of
from gamekit.testing.failures import Failure, failure
from gamekit.testing.leaks import check_no_leak
from gamekit.testing.scripts import Script, compile_alone, listed, probe_name

_PLAYER = re.compile(r"p[0-9]+")
_EVENTS_SHOWN = 10


def run_alone(rules: Document, script: Script) -> None:
    def values(parts: Sequence[Text]) -> list[str]:
        """Only a failure pays for probes of a formula's parts: it is played again with them."""
        again = Run(compile_alone(rules, script, parts), script)
        with contextlib.suppress(Failure):
            again.to_the_end()
        return [again.shown(part) for part in parts]

    played = Run(compile_alone(rules, script), script)
    try:
        played.to_the_end()
    except (Failure, RuleError) as error:
        found = error.diagnostic
        if isinstance(error, Failure) and error.formula:
            reason = explaining.why_false(error.formula, values)
            help = "; ".join(filter(None, (reason.message, found.help)))
            found = reason if found.code == reason.code else replace(found, help=help)
        if found.code == "not-there" and not played.at and script.givens:
            help = "the game's setup may have dealt it elsewhere: a `setup:` here replaces the deal"
            found = replace(found, help=help)
        cause = []
        if played.at and not (found.span and found.span.source is played.at.span.source):
            cause.append(Diagnostic("step", "this is the step that led to it", played.at.span))
        raise Failure(found, *cause, story=played.story()) from None


def _mistake(code: str, message: str, where: Text, help: str | None = None) -> SpecError:
    return SpecError(Diagnostic(code, message, where.span, help))


def _names(players: Iterable[int]) -> str:
    return " and ".join(f"p{player}" for player in sorted(players)) or "nobody"


class Run:
    """Each key of a step is the method `on_KEY`."""

    def __init__(self, game: Game, script: Script) -> None:
        settings = script.settings
        self.game, self.program = game, compiled(game).program
        self.settings, self.steps = settings, script.steps
        self.seed: int = settings.get("seed", 0)
        self.luck = Luck(self.seed)
        self.excused: list[str] = []
        # The move that is being made.
        self.at: Text | None = None
        try:
            self.players = compiled(game).player_count(settings.get("players"))
        except SpecError as error:
            raise _mistake(
                "player-count", error.diagnostics[0].message, settings.key("players")
            ) from None

    def to_the_end(self, pick: int | None = None) -> None:
        """`pick` is the scenario's place among those that were compiled together."""
        self.state: State = self.game.start(self.players, seed=self.seed, manual_chance=True)
        if pick is not None:
            self.state.apply(str(pick))
        self.force(self.settings)
        self.luck.settle(self.state)
        self.luck.check_all_used()
        if "given" in self.settings or "setup" in self.settings:
            self.excused = broken_invariants(self.state)
        check_position(self.state, self.excused)
        for step in self.steps:
            self.force(step)
            moves = [key for key in step if key in ("play", "resign") or _PLAYER.fullmatch(key)]
            if not moves:
                self.luck.check_all_used()
            for name in step:
                key, value = step.key(name), listed(step, name)
                if key in moves:
                    (self.on_resign if key == "resign" else self.play)(key, value)
                    if key == moves[-1]:
                        self.luck.check_all_used()
                elif key not in KINDS.values():
                    getattr(self, "on_" + key)(key, value)

    def force(self, part: Map) -> None:
        self.luck.force({kind: listed(part, kind) for kind in KINDS.values()})

    def story(self) -> list[str]:
        state: State | None = getattr(self, "state", None)
        events = state.log(state.to_move)[-_EVENTS_SHOWN:] if state else []
        labels = self.program.nouns.player.labels[: self.players]
        names = ", ".join(f"p{n} is {label}" for n, label in enumerate(labels))
        lines = [f"before that ({names}):", *(f"  {event}" for event in events)]
        return [printable(line) for line in (*lines, *self.hands())] if events else []

    def hands(self) -> list[str]:
        """The log is as one player saw it, but an author may see every hand."""
        program, cells = self.program, cells_of(self.state)
        return [
            f"p{spot.owner}.{spot.noun.name} is now "
            f"[{', '.join(program.nouns.card.keys[card] for card in cells[spot.cell])}]"
            for spot in zone_spots(program, cells)
            if spot.noun.scope in ("player", "seat")
            and spot.noun.seen_by != "everyone"
            and (spot.owner or 0) < self.players
        ]

    def shown(self, formula: Text) -> str:
        probe = self.program.probes[probe_name(formula)]
        return explaining.shown(value_of(self.state, probe), probe.type)

    # --- Moves

    def play(self, key: Text, moves: list[Text]) -> None:
        player = None if key == "play" else self.player(key)
        for move in moves:
            self.check_exists(move)
            if self.state.is_over or (player is not None and not self.state.legal_actions(player)):
                who = "" if player is None else f" by {key}"
                message = f"`{move}` cannot be played{who}: {self.status()}"
                raise failure("illegal-move", message, move.span, self.choices())
            self.at = move
            try:
                self.state.apply(str(move), player=player)
            except IllegalAction as error:
                raise failure("illegal-move", str(error), move.span, self.choices()) from None
            self.luck.settle(self.state)
            check_position(self.state, self.excused)
            self.at = None

    def player(self, name: Text) -> int:
        known = [f"p{n}" for n in range(self.players)]
        if name not in known:
            message = f"there is no player `{name}`"
            raise _mistake("unknown-name", message, name, f"the players are {listing(known)}")
        return known.index(name)

    def check_exists(self, move: Text) -> None:
        """A misspelt move is never legal, so without this it would pass for `illegal`."""
        name, *words = move.split() or [""]
        blocks = self.program.actions.blocks
        named = [block for block in blocks if block.name == name]
        if not named:
            known = list(dict.fromkeys(block.name for block in blocks))
            help = suggest(name, known) or f"the actions are {listing(known)}"
            raise _mistake("unknown-name", f"there is no action `{name}`", move, help)
        if any(b.steps and (name == "choose" or b.steps.spell(words) is not None) for b in named):
            return
        keys: list[str] = []
        for block in named:
            types = [domain.type for domain in block.choices]
            keys += (key for type in types for key in type.keys)
            if len(words) <= len(types) and all(
                word in (*type.keys, "none") or (not type.keys and re.fullmatch(r"-?[0-9]+", word))
                for word, type in zip(words, types, strict=False)
            ):
                return
        near = next((suggest(word, keys) for word in words if word not in keys), None)
        usage = " ".join([name, *(domain.type.name.upper() for domain in named[0].choices)])
        help = near or f"it goes like this: `{usage}`"
        raise _mistake("unknown-name", f"there is no move `{move}`", move, help)

    def legal(self) -> list[str]:
        return [action.key for action in self.state.legal_actions()]

    def matching(self, move: Text) -> list[str]:
        self.check_exists(move)
        words, state = move.split(), self.state
        keys = self.legal() + [a.key for p in state.may_interrupt for a in state.legal_actions(p)]
        found = [key for key in dict.fromkeys(keys) if is_meant(words, key.split()[: len(words)])]
        movers = (*state.waiting_for[:1], *state.may_interrupt)
        return found or [str(move)] * any(answer_to(state, p, move) is not None for p in movers)

    def status(self) -> str:
        if self.state.is_over:
            return f"the game is over, by `{self.state.end_reason}`"
        return f"the game is waiting for {_names(self.state.waiting_for)}"

    def choices(self) -> str | None:
        if self.state.is_over:
            return None
        return f"p{self.state.to_move} can play {listing(self.legal(), 20)}"

    # --- Checks

    def on_expect(self, key: Text, formulas: list[Text]) -> None:
        for formula in formulas:
            probe = self.program.probes[probe_name(formula)]
            if probe.type is not BOOL or probe.several:
                help = "compare it with something, as in `p0.score == 3`"
                raise _mistake("wrong-type", "an expectation must be true or false", formula, help)
            if not value_of(self.state, probe):
                raise Failure(Diagnostic("unmet", "it is false", formula.span), formula=formula)

    def on_legal(self, key: Text, moves: list[Text]) -> None:
        for move in moves:
            if not self.matching(move):
                help = self.choices() or self.status()
                raise failure("not-legal", f"`{move}` should be legal, but is not", move.span, help)

    def on_illegal(self, key: Text, moves: list[Text]) -> None:
        for move in moves:
            if found := self.matching(move):
                message = f"`{found[0]}` should not be legal, but is"
                raise failure("not-illegal", message, move.span)

    def on_only_legal(self, key: Text, moves: list[Text]) -> None:
        self.on_legal(key, moves)
        wanted = {found for move in moves for found in self.matching(move)}
        if others := [move for move in self.legal() if move not in wanted]:
            raise failure("not-illegal", f"more is legal than this: {listing(others)}", key.span)

    def on_waiting_for(self, key: Text, names: list[Text]) -> None:
        wanted = {self.player(name) for name in names}
        if wanted != set(self.state.waiting_for):
            message = f"{_names(wanted)} should be deciding, but {self.status()}"
            raise failure("wrong-player", message, names[0].span, self.choices())

    def on_ends(self, key: Text, names: list[Text]) -> None:
        (name,) = names
        if name not in (*self.program.ends, RESIGNED[0]):
            help = suggest(name, self.program.ends) or f"the ends are {listing(self.program.ends)}"
            raise _mistake("unknown-name", f"there is no end `{name}`", name, help)
        if self.state.end_reason != name:
            message = f"the game should have ended by `{name}`, but {self.status()}"
            raise failure("wrong-end", message, name.span, self.choices())

    def on_winners(self, key: Text, names: list[Text]) -> None:
        wanted = {self.player(name) for name in names}
        if not self.state.is_over or wanted != set(self.state.winners):
            found = f"{_names(self.state.winners)} did" if self.state.is_over else self.status()
            message = f"{_names(wanted)} should have won, but {found}"
            raise failure("wrong-winners", message, key.span)

    def on_resign(self, key: Text, names: list[Text]) -> None:
        for name in names:
            self.at = name
            try:
                self.state.resign(self.player(name))
            except IllegalAction as error:
                raise failure("illegal-move", str(error), name.span) from None
            self.luck.settle(self.state)
            check_position(self.state, self.excused)
        self.at = None

    def on_check(self, key: Text, names: list[Text]) -> None:
        for name in names:
            self.at = name
            if name == "no_leak":
                check_no_leak(self.state)
            elif name == "no_dead_end":
                check_no_dead_end(self.state)
            else:
                try:
                    check_engines_agree(self.game, self.players, self.seed)
                except NativeUnavailable as error:
                    raise failure("no-native-engine", str(error), name.span) from None
        self.at = None
