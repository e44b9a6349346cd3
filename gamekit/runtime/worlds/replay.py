"""Plays the true game again, to learn what one viewer saw of each move and in what order."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamekit.cells import Layout
from gamekit.ir.frames import CHANCE
from gamekit.model.program import BOOKKEEPING, Site
from gamekit.runtime.interpreter import PLAYER, Cells
from gamekit.runtime.picks import Pick
from gamekit.runtime.recorder import Recorder
from gamekit.runtime.records import Record, sees
from gamekit.runtime.trace import Move, Step, Trace

# Of the events that can be followed: which arguments are seen, and which says who sees them.
SIGHTS: dict[str, tuple[slice, int | None]] = {
    **dict.fromkeys(("turn", "roll", "seats", "eliminate", "reverse", "end"), (slice(None), None)),
    **dict.fromkeys(("shuffle", "swap", "rotate", "move_all", "set"), (slice(None), None)),
    **dict.fromkeys(("take", "put", "fix"), (slice(1), None)),
    "show": (slice(1), 1),
    "look": (slice(1), 1),
    "show fact": (slice(1, 2), 2),
    "reveal": (slice(1, 2), 3),
    "say": (slice(1, None), 0),
}
_PASSED_OVER = BOOKKEEPING | {"refuse"}
# These are told before the cards move, and those afterwards.
_BEFORE_MOVING, _AFTER_MOVING = ("move_all", "fix"), ("put", "shuffle", "swap", "rotate", "seats")


class Sight(NamedTuple):
    kind: str
    detail: Any
    values: tuple[Any, ...]
    # How many of the move's records are made once it is over.
    records: int
    # True cells in which the zones, and the state of cards, are as they then are.
    zones: Cells
    state: Cells
    # For a card that is told of by where it lies: the cell of its zone, and its place or -1.
    place: tuple[int, int] | None


class Played(NamedTuple):
    player: int
    is_setup: bool
    # As with a step of a move, or an answer that waits for the others'.
    runs_no_rule: bool
    before: Cells
    after: Cells
    records: list[Record]
    # None if they cannot be told apart.
    sights: list[Sight] | None
    picks: tuple[Pick, ...]


class Replay(Recorder):
    def __init__(self, earlier: Trace, viewer: int) -> None:
        super().__init__(earlier)
        self.viewer = viewer

    def position(self) -> Trace:
        """All that a later replay needs to go on."""
        made = Trace(self.context, self.cells, move_count=self.move_count, sealed=self.sealed)
        made.picks, made.resigned = tuple(self.picks), self.resigned
        return made

    def the_setup(self, chance: tuple[str, ...]) -> Played:
        self._watch()
        self.start(chance)
        return self._played(0, is_setup=True)

    def the_move(self, move: Move) -> Played:
        entry = move.entry if isinstance(move.entry, Step) else Step(None, move.entry)
        player = self.cells[Layout.FRAME][PLAYER] if entry.player is None else entry.player
        self._watch()
        self.play(entry._replace(forced=move.chance))
        return self._played(player, is_setup=False)

    def _watch(self) -> None:
        self.before = self.zones = self.cells.copy()
        self.sights: list[Sight] = []
        self.is_finished, self.is_clear = True, True

    def _played(self, player: int, is_setup: bool) -> Played:
        self._finish_sight()
        self.records, self.moves = [], []
        acts = is_setup or player == CHANCE or any(each.kind == "action" for each in self.drafts)
        sights, after = self.sights if self.is_clear else None, self.cells.copy()
        known = self.before, after, self.drafts, sights, tuple(self.picks)
        return Played(player, is_setup, not acts, *known)

    def _finish_sight(self) -> None:
        """What an event tells of is done by the next."""
        if not self.is_finished:
            cells, self.is_finished = self.cells.copy(), True
            self.zones = cells if self.sights[-1].kind in _BEFORE_MOVING else self.zones
            self.sights[-1] = self.sights[-1]._replace(zones=self.zones, state=cells)

    def notice(self, site: Site, *args: Any) -> None:
        kind, made = site.kind, len(self.drafts)
        if kind in _PASSED_OVER:
            return
        if kind in ("swap", "rotate") and not self.is_finished:
            self.is_clear &= self.sights[-1].kind not in _BEFORE_MOVING
        self._finish_sight()
        super().notice(site, *args)
        if kind in SIGHTS:
            self._see(site, args, self.drafts[made] if len(self.drafts) > made else None)

    def _see(self, site: Site, args: tuple[Any, ...], record: Record | None) -> None:
        kind, (seen, audience), place = site.kind, SIGHTS[site.kind], None
        values = tuple(x if isinstance(x, int) else tuple(x) for x in args[seen])
        if audience is not None and 0 <= args[audience] != self.viewer:
            return
        if kind in ("set", "show fact") and not (record and sees(record.seers, self.viewer)):
            return
        if record and record.kind == "mark":
            values, place = values[-1:], (record.details[0].cell, record.details[1])
        elif record and kind == "set" and site.detail.scope != "card" and site.detail.quiet:
            return
        elif record and kind == "show":
            values += (record.details[1],)
        if kind in _AFTER_MOVING:
            self.zones = self.cells.copy()
        self.is_finished = kind not in _BEFORE_MOVING and not self.program.nouns.card_state
        detail, zones = None if kind == "reveal" else site.detail, self.zones
        self.sights.append(Sight(kind, detail, values, len(self.drafts), zones, zones, place))
