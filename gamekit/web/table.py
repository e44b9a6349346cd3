"""A table as a value: its seats, its links and its game. Each change makes a new one."""

from __future__ import annotations

import dataclasses
import random
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import gamekit
from gamekit import bots
from gamekit.runtime.interface import (
    answer_to,
    has_moved_since,
    is_any_time,
    is_only_begun,
    names_of,
    renamed,
    trace_of,
)
from gamekit.web import bounds
from gamekit.web.bounds import Refused, part
from gamekit.web.catalogue import GameChoice
from gamekit.web.record import FORMAT, Json, Kept
from gamekit.web.store import is_token, new_token

HERE, LINK, BOT = "here", "link", "bot"
SLOWEST_PACE_MS = 5_000


@dataclass(frozen=True)
class Seat:
    kind: str = HERE
    name: str = ""
    bot: str = ""
    token: str = ""
    # Whom a bot has taken over from, so that the name comes back with them.
    stands_in_for: str = ""

    @classmethod
    def read(cls, message: object, game: gamekit.Game, name: str = "") -> Seat:
        """`name` stays unless the message gives another."""
        kind, name = part(message, "kind", str), read_name(message, name)
        if kind == BOT:
            bot = part(message, "bot", str)
            # By bare name only: a budget such as `search:9999s` is not a browser's to give.
            if bot not in bots.names(game):
                raise Refused("This game has no such bot.")
            return cls(BOT, bot=bot, stands_in_for=name)
        if kind not in (HERE, LINK):
            raise Refused("A seat is for someone here, someone with a link, or a bot.")
        return cls(kind, name, token=new_token() if kind == LINK else "")


@dataclass(frozen=True)
class Setting:
    """All of a table but its game. The lobby needs no more, so it can list tables unopened."""

    seats: tuple[Seat, ...]
    # None for a save whose rules are not in the catalogue.
    recipe: GameChoice | None
    # Which spec was being served, and which version of it is being played.
    served: str
    version: str
    # The least time that a bot takes over a move.
    pace_ms: int
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    host_token: str = field(default_factory=new_token)
    spectator_token: str = field(default_factory=new_token)
    # Counts the times that the past was rewritten, by an undo, a replay or a load.
    epoch: int = 0

    @classmethod
    def from_record(cls, record: Json) -> Setting:
        saved = record["setting"]
        seats = tuple(Seat(**each) for each in saved["seats"])
        recipe = None if saved["recipe"] is None else GameChoice.read(saved["recipe"])
        setting = cls(**saved | {"seats": seats, "recipe": recipe})
        if not all(seat.kind in (HERE, LINK, BOT) for seat in seats):
            raise ValueError("a seat is of no known kind")
        if not all(map(is_token, setting.tokens())):
            raise ValueError("a link is damaged")
        return setting

    def players(self, kind: str) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.kind == kind]

    def tokens(self) -> list[str]:
        seats = (seat.token for seat in self.seats if seat.token)
        return [self.host_token, self.spectator_token, *seats]


@dataclass(frozen=True)
class Table:
    setting: Setting
    # Never changed and never handed out, since threads share it: see `state`.
    position: gamekit.State
    # What the host last did that everyone should hear of.
    notice: str = ""
    # Names the question being asked, so that a late or repeated answer can be told apart.
    decision: str = ""
    is_undone: bool = False
    # The player and the key, if one move and the game's own luck led here from the last position.
    move: tuple[int, str] | None = None

    def __post_init__(self) -> None:
        names = [seat.name or None for seat in self.setting.seats]
        if list(names_of(self.position)) != (names if any(names) else []):
            object.__setattr__(self, "position", renamed(self.position, names))
        # A state works out its log when it is first asked, and only later copies share that work.
        # So this asks the position itself, while no other thread has it.
        if not self.decision:
            object.__setattr__(
                self, "decision", f"{self.setting.epoch}:{self.position.decision_id}"
            )

    @classmethod
    def reopened(cls, setting: Setting, state: gamekit.State, kept: Kept) -> Table:
        """`state` is from the kept save. The seed gives the later moves the luck that they had."""
        damaged = "this table's file is damaged"
        if state.num_players != len(setting.seats):
            raise gamekit.SaveError(f"{damaged}: its seats do not match its players")
        for line, move in enumerate(kept.moves, 2):
            try:
                state.apply(move["action"], player=move["player"])
            except gamekit.GamekitError as error:
                raise gamekit.SaveError(f"{damaged} at line {line}: {error}") from None
        return cls(setting, state)

    def state(self) -> gamekit.State:
        return self.position.copy()

    def summary(self) -> Json:
        state = self.state()
        # A fault in `score` must refuse the move now, not break every browser's next frame.
        try:
            _ = state.scores
        except gamekit.RuleError:
            # It matters only if the scores are on show, and then this raises it again.
            state.view(None)
        return {
            "title": state.game.name,
            "turn": state.turn,
            "is_over": state.is_over,
            "changed": time.time(),
        }

    def record(self, summary: Json) -> Json:
        return {
            "gamekit_table": FORMAT,
            "setting": dataclasses.asdict(self.setting),
            "summary": summary,
            "save": self.state().save(),
        }

    def has_moved_since(self, player: int, decision: str) -> bool:
        epoch, _, decision_id = decision.partition(":")
        return epoch != str(self.setting.epoch) or has_moved_since(
            self.state(), player, decision_id
        )

    def after_move(self, player: int, key: str, decision: str) -> Table:
        state = self.state()
        # An any-time action need not answer the latest question, so long as it still fits.
        is_open = is_any_time(state, key) and not self.has_moved_since(player, decision)
        if not is_open and (decision != self.decision or player not in state.waiting_for):
            raise Refused("The game had already moved on, so that move was not made.", stale=True)
        if is_open and decision != self.decision and answer_to(state, player, key) is None:
            raise Refused("Someone else was quicker, and that move no longer fits.", late=True)
        state.apply(key, player=player)
        move = None if state.is_chance else (player, key)
        return Table(self.setting, past_chance(state), move=move)

    def after_resigning(self, player: int) -> Table:
        state = self.state()
        state.resign(player)
        return Table(self.setting, past_chance(state))

    def after_undo(self) -> Table:
        """Goes back to the last real choice that a person made: anything later would just recur."""
        state, revealed = self.state(), False
        resigned = state.view(None)["resigned"]
        while state.can_undo:
            later, revealed = state.waiting_for, revealed or state.undo_reveals
            mover = next(reversed(trace_of(state).moves)).player
            state.undo()
            waiting = state.waiting_for
            movers = [each for each in waiting if len(waiting) == 1 or each not in later]
            movers = [mover] if mover is not None and mover not in waiting else movers
            people = (each for each in movers if self.setting.seats[each].kind != BOT)
            is_back = resigned and state.view(None)["resigned"] != resigned
            if is_back or any(not is_automatic(state, person) for person in people):
                more = ", and with it a roll or a card that had been seen" if revealed else ""
                undone = self.rewritten(state, f"The host took back a move{more}.")
                return replace(undone, is_undone=True)
        raise Refused("Nobody has made a move that could be taken back.")

    def rewritten(self, state: gamekit.State, notice: str, **changes: Any) -> Table:
        """With another past. Seats beyond the old ones are on the host's screen."""
        seats = (*self.setting.seats, *seats_for(state)[len(self.setting.seats) :])[
            : state.num_players
        ]
        known = bots.names(state.game)
        seats = tuple(
            replace(seat, bot="random") if seat.kind == BOT and seat.bot not in known else seat
            for seat in seats
        )
        setting = replace(self.setting, seats=seats, epoch=self.setting.epoch + 1, **changes)
        return Table(setting, past_chance(state), notice)

    def with_seat(self, player: int, change: Callable[[Seat], Seat]) -> Table:
        seats = list(self.setting.seats)
        if not 0 <= player < len(seats):
            raise Refused("There is no such seat.")
        seats[player] = change(seats[player])
        return replace(self, setting=replace(self.setting, seats=tuple(seats)))


def seats_for(state: gamekit.State) -> tuple[Seat, ...]:
    """On the host's screen, with any names that a save gave."""
    names = names_of(state) or [None] * state.num_players
    return tuple(Seat(name=(name or "")[: bounds.MAX_NAME_LENGTH]) for name in names)


def is_automatic(state: gamekit.State, player: int, view: gamekit.View | None = None) -> bool:
    """Whether all that the player can do is decline. `view` is theirs, if it is at hand."""
    legal = state.legal_actions(player) if player in state.waiting_for else []
    if len(legal) != 1 or legal[0].choices or is_only_begun(state, player, legal[0].key):
        return False
    if legal[0].name == "pass":
        return True
    return (view or state.view(player))["active_player"] not in (player, None)


def past_chance(state: gamekit.State) -> gamekit.State:
    """A save made with `manual_chance` stops at each die, and a table has nobody to throw it."""
    while state.is_chance:
        outcomes, weights = zip(*state.chance_outcomes(), strict=True)
        state.apply(random.SystemRandom().choices(outcomes, weights)[0])
    return state


def read_name(message: object, otherwise: str = "") -> str:
    name = " ".join(part(message, "name", str, otherwise).split())
    if len(name) > bounds.MAX_NAME_LENGTH:
        raise Refused(f"A name has at most {bounds.MAX_NAME_LENGTH} characters.")
    # The joiner is part of some emoji and scripts. Other unprintables could reorder the page.
    return "".join(char for char in name if char.isprintable() or char in "\u200c\u200d")


def read_pace(message: object) -> int:
    pace = part(message, "pace_ms", int, 900)
    if not 0 <= pace <= SLOWEST_PACE_MS:
        raise Refused(f"A bot's pause is from 0 to {SLOWEST_PACE_MS} ms.")
    return pace
