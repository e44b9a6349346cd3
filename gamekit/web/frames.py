"""What one browser is told. All that it learns of the game comes from one player's view and log."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import gamekit
from gamekit.web.table import HERE, Setting, Table, is_automatic

MOST_EVENTS = 300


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
    has_secrets: bool = True
    log_of: tuple[int, int | None] | None = None
    events_sent: int = 0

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

    def dismiss(self, reason: str) -> None:
        self.dismissal = reason
        self.is_behind.set()


def frame(table: Table, guest: Guest, present: Iterable[Guest]) -> dict[str, Any]:
    state, setting = table.state(), table.setting
    told: dict[str, Any] = {"type": "frame"}
    if guest.game is not state.game:
        told["game"] = description = state.game.describe()
        guest.game, guest.has_secrets = state.game, has_secrets(description)
    if guest.log_of and guest.log_of[0] != setting.epoch:
        # The screen is with the host, who may not be the one whose hand was showing.
        guest.looking = None
    viewer, handover = _point_of_view(table, guest)
    is_asked = viewer is not None and viewer in state.waiting_for
    online = {player for each in present for player in each.players(setting)}
    return told | {
        "decision": table.decision,
        "epoch": setting.epoch,
        "notice": table.notice,
        "yours": guest.players(setting),
        "has_secrets": guest.has_secrets,
        "handover": handover,
        "seats": [
            {"kind": seat.kind, "name": seat.name, "bot": seat.bot, "online": player in online}
            for player, seat in enumerate(setting.seats)
        ],
        "view": (view := state.view(viewer)),
        "actions": [_action(each) for each in state.legal_actions(viewer)] if is_asked else [],
        "automatic": viewer is not None and is_asked and is_automatic(state, viewer, view),
        **_news(state, setting, guest, viewer),
    }


def has_secrets(description: dict[str, Any]) -> bool:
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
        is_private = guest.has_secrets or len(state.waiting_for) > 1 or _hides(state, own)
        if is_private:
            guest.looking = None
            return None, next(iter(asked), None)
        guest.looking = looking = next(iter(asked), own[0])
    return looking, None


def _hides(state: gamekit.State, players: list[int]) -> bool:
    """Whether an answer is sealed, or one of the players has been shown something."""
    public = state.log(None)
    is_sealed = bool(public) and public[-1].kind == "commit"
    return is_sealed or any(state.log(player) != public for player in players)


def _action(action: gamekit.Action) -> dict[str, Any]:
    return {"key": action.key, "name": action.name, "choices": action.choices, "label": str(action)}


def _news(
    state: gamekit.State, setting: Setting, guest: Guest, viewer: int | None
) -> dict[str, Any]:
    is_new = guest.log_of != (setting.epoch, viewer)
    since = 0 if is_new else guest.events_sent
    events = state.log(viewer, since)
    guest.log_of, guest.events_sent = (setting.epoch, viewer), since + len(events)
    return {"events": [each.to_json() for each in events[-MOST_EVENTS:]], "new_log": is_new}
