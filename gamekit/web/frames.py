"""What one browser is told. All that it learns of the game comes from one player's view and log."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import gamekit
from gamekit.present.scene import Scenes
from gamekit.present.scene_reasons import why_not
from gamekit.present.scene_types import Data, Scene
from gamekit.runtime.interface import (
    Composing,
    compiled,
    is_only_begun,
    names_of,
    obstacles,
    scenes_of,
    trace_of,
)
from gamekit.web.bounds import Refused, part
from gamekit.web.narration import Narration
from gamekit.web.patches import patch
from gamekit.web.table import HERE, Setting, Table, is_automatic

# A page draws the scene, which has the rest.
_SENT_OF_A_VIEW = frozenset({"player", "turn", "active_player", "waiting_for", "is_over"})


@dataclass(eq=False)
class Guest:
    """One open page."""

    token: str
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)
    # Why it must leave, once it must.
    dismissal: str = ""
    # On a shared screen: whose secrets are showing, and the decision that someone who is not
    # being asked has taken it for.
    looking: int | None = None
    borrowed_at: str = ""
    # Whether a host has it open at "Start a new game?".
    plans_rematch: bool = False
    # What it has been sent, so that a frame need hold only the news.
    game: gamekit.Game | None = None
    names: tuple[str | None, ...] = ()
    scenes: Scenes | None = None
    has_secrets: bool = True
    scene: Scene | None = None
    epoch: int | None = None
    narration: Narration = field(default_factory=Narration)
    # On a shared screen: for how many events its players are known to have seen just the same.
    alike_until: dict[tuple[int, ...], int] = field(default_factory=dict)
    # The card that it last asked about, with the answer, and the decision and player they are for.
    why: dict[str, str] | None = None
    why_for: tuple[str, int] | None = None
    # The key of a move that it has begun, and the player and decision that it is for.
    begun: tuple[str, int, str] = "", 0, ""
    steps_taken: int = 0

    async def keeps_aside(self, table: Table, player: int, message: object) -> bool:
        """Takes a move that is only begun. Nobody else hears of it, and it is not saved."""
        key, decision = part(message, "action", str), part(message, "decision", str)
        if not compiled(table.position.game).program.machinery.drafts:
            return False
        if key == "cancel" and self.begun[0]:
            key = ""
        elif not await asyncio.to_thread(is_only_begun, table.state(), player, key):
            return False
        self.begun, self.steps_taken = (key, player, decision), self.steps_taken + 1
        self.is_behind.set()
        return True

    def begun_by(self, table: Table, player: int) -> str:
        """It outlasts what others do meanwhile, for as long as it stays legal."""
        key, whose, decision = self.begun
        return key if whose == player and not table.has_moved_since(player, decision) else ""

    def is_host(self, setting: Setting) -> bool:
        return self.token == setting.host_token

    def players(self, setting: Setting) -> list[int]:
        """Those whom it may move for."""
        if self.is_host(setting):
            return setting.players(HERE)
        return [player for player, seat in enumerate(setting.seats) if seat.token == self.token]

    def look(self, table: Table, player: int) -> None:
        # Whoever is being asked keeps the screen only until they answer, which in a simultaneous
        # choice is before the decision changes.
        is_asked = player in table.state().waiting_for
        self.looking, self.borrowed_at = player, "" if is_asked else table.decision
        self.is_behind.set()

    async def ask_why(self, table: Table, player: int, card: str) -> None:
        """In a thread, since the reason is sought in worlds that are dealt afresh."""
        text = await asyncio.to_thread(_why_not, table.state(), player, card)
        self.why, self.why_for = {"card": card, "text": text}, (table.decision, player)
        self.is_behind.set()

    def dismiss(self, reason: str) -> None:
        self.dismissal = reason
        self.is_behind.set()


def frame(table: Table, guest: Guest, present: Sequence[Guest]) -> dict[str, Any]:
    state, setting = table.state(), table.setting
    scenes, own = guest.scenes, guest.players(setting)
    told: dict[str, Any] = {"type": "frame"}
    if not scenes or guest.game is not state.game or guest.names != names_of(state):
        scenes = guest.scenes = scenes_of(state)
        told |= {"looks": scenes.looks}
        guest.names, guest.narration = names_of(state), Narration()
    if guest.game is not state.game:
        usual = compiled(state.game)
        told |= {"game": usual.scenes.description, "rules": usual.rule_sheet}
        guest.game, guest.has_secrets = state.game, has_secrets(scenes.description)
    if guest.epoch != setting.epoch:
        # The screen is with the host, who may not be the one whose hand was showing.
        guest.looking = None
        guest.epoch, guest.narration, guest.alike_until = setting.epoch, Narration(), {}
    viewer, handover = _point_of_view(table, guest)
    is_asked = viewer is not None and viewer in state.waiting_for
    move = None if viewer is None else Composing(state, viewer, guest.begun_by(table, viewer))
    view, actions = (move.state.view(viewer), move.actions) if move else (state.view(None), [])
    online = {player for each in present for player in each.players(setting)}
    # "You" would be someone else at each turn, so people who share all they know are named.
    is_shared = len(own) > 1 and not (guest.has_secrets or _hides(state, guest, own))
    told |= guest.narration.news(state, scenes, None if is_shared else viewer)
    if len(own) > 1:
        guest.narration.keep_up(state)
    before, guest.scene = guest.scene, scenes.scene(view, actions, guest.narration.events)
    return told | {
        "decision": table.decision,
        "epoch": setting.epoch,
        "notice": table.notice,
        "yours": own,
        "has_secrets": guest.has_secrets,
        "handover": handover,
        "seats": [
            {"kind": seat.kind, "name": seat.name, "bot": seat.bot, "online": player in online}
            for player, seat in enumerate(setting.seats)
        ],
        "view": {key: part for key, part in view.items() if key in _SENT_OF_A_VIEW},
        "scene": patch(before, guest.scene),
        "actions": [_action(each, move.key(each)) for each in actions] if move else [],
        "steps_taken": guest.steps_taken,
        # One that was begun for the player is all that they can do.
        "can_cancel": bool(move and move.draft and not Composing(state, move.player).draft),
        "automatic": viewer is not None and is_asked and is_automatic(state, viewer, view),
        "why": guest.why if guest.why_for == (table.decision, viewer) else None,
    }


def has_secrets(description: Data) -> bool:
    """Whether one player can know what another does not."""
    hints = [*description["zones"].values(), *description["fields"]]
    if any(each["seen_by"] not in ("everyone", "nobody") for each in hints):
        return True
    return any(each["seen_by"] != "everyone" for each in description["actions"].values())


def _point_of_view(table: Table, guest: Guest) -> tuple[int | None, int | None]:
    """Whose view is sent, and who should be handed the screen.

    Where several people share one, the next person's secrets are not sent until they ask.
    """
    own, state = guest.players(table.setting), table.state()
    if len(own) < 2:
        return next(iter(own), None), None
    asked = [player for player in state.waiting_for if player in own]
    looking = guest.looking if guest.looking in own else None
    may_keep = looking in asked or not asked or guest.borrowed_at == table.decision
    if looking is None or not may_keep:
        # Secrets can also come from a look at a pile, which shows only in the views themselves.
        is_private = guest.has_secrets or len(state.waiting_for) > 1 or _hides(state, guest, own)
        if is_private:
            guest.looking = None
            return None, next(iter(asked), None)
        guest.looking = looking = next(iter(asked), own[0])
    return looking, None


def _hides(state: gamekit.State, guest: Guest, players: list[int]) -> bool:
    """Whether an answer is sealed, or one of the players has been shown something."""
    since = max(0, guest.alike_until.get(tuple(players), 0) - 1)
    public = state.log(None, since)
    if any(state.log(player, since) != public for player in players):
        return True
    guest.alike_until = {tuple(players): since + len(public)}
    return bool(public) and public[-1].kind == "commit"


def _action(action: gamekit.Action, key: str) -> dict[str, Any]:
    return {"key": key, "name": action.name, "choices": action.choices, "label": str(action)}


def _why_not(state: gamekit.State, player: int, card: str) -> str:
    """Nothing if the card can be played."""
    scenes = compiled(state.game).scenes
    if card not in scenes.looks["cards"]:
        raise Refused("There is no such card.")
    actions = state.legal_actions(player)
    begun = (
        Composing(state, player, a.key) for a in actions if is_only_begun(state, player, a.key)
    )
    steps = (step for each in begun for step in each.actions)
    if any(card in action.choices for action in (*actions, *steps)):
        return ""
    found = obstacles(trace_of(state), player, card) if actions else []
    return why_not(scenes.description, card, actions, found)
