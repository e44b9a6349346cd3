"""Plays moves on the traced build, and writes down what happens and who sees it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamekit.cells import Layout
from gamekit.diagnostics import printable
from gamekit.errors import GamekitError
from gamekit.ir.frames import CHANCE
from gamekit.model.nouns import NONE, Fact, Field, Zone
from gamekit.model.program import WAITING, Opening, Site
from gamekit.runtime import drafts, resigning
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, POINT, Observer
from gamekit.runtime.picks import Marked, Pick, find_pick, marked, unmarked
from gamekit.runtime.records import (
    EVERYONE,
    STORY_MARKS,
    Record,
    Spot,
    audience,
    passed_on,
    sees,
    spot,
    zone_spots,
)
from gamekit.runtime.trace import RESIGNS, RESIGNS_KEY, Move, Question, Sealed, Step, Trace

# A record takes a hundred times the room until it is packed.
_MOST_UNPACKED = 2_000
# Of one move. The rest of it is told by the defaults.
_MOST_SENTENCES = 1_000


class ChanceMismatch(GamekitError):
    """A forced chance result cannot come up."""

    code = "other-luck"


class Recorder(Observer):
    """Goes on from a trace. After an error it is of no further use."""

    def __init__(self, earlier: Trace) -> None:
        self.earlier, self.context, self.program = earlier, earlier.context, earlier.program
        self.cells, self.calls = earlier.cells.copy(), earlier.calls
        self.picks, self.sealed = list(earlier.picks), earlier.sealed.copy()
        self.move_count, self.decision_count = earlier.move_count, earlier.decision_count
        self.setup, self.reveals = earlier.setup, earlier.last_move_reveals
        self.packed, self.record_count = earlier.records, earlier.record_count
        self.step_count = earlier.step_count
        self.last_moved, self.resigned = earlier.last_moved, earlier.resigned
        self.site: Site | None = None
        self.before_move = earlier.before_last_move
        self.records: list[Record] = []
        self.moves: list[Move] = []

    def trace(self) -> Trace:
        earlier, book = self.earlier, self.context.codebook
        return replace(
            earlier,
            cells=self.cells.copy(),
            setup=self.setup,
            records=self.packed.extended(book, self.records),
            moves=earlier.moves.extended(book, self.moves),
            move_count=self.move_count,
            decision_count=self.decision_count,
            record_count=self.record_count,
            step_count=self.step_count,
            last_moved=self.last_moved,
            resigned=self.resigned,
            last_move_reveals=self.reveals,
            picks=tuple(self.picks),
            calls=self.calls,
            sealed=self.sealed.copy(),
            before_last_move=None if self.reveals else self.before_move,
            first=earlier.first or (earlier if earlier.first_cells else None),
            knowledge_at=earlier.knowledge_at.copy(),
            followed=earlier.followed.copy(),
            story_at=earlier.story_at.copy(),
        )

    def start(self, forced: Sequence[str] | None) -> None:
        self._begin(forced)
        self.context.interpreter.traced.start(self.cells)
        self.setup = self._finish()

    def play(self, entry: int | Step) -> None:
        named, answer, forced, draft = entry if isinstance(entry, Step) else Step(None, entry)
        interpreter, frame = self.context.interpreter, self.cells[Layout.FRAME]
        player = frame[PLAYER] if named is None else named
        if self.context.has_secrets:
            self.before_move = self.cells.copy(), self.sealed.copy()
        self._begin(forced)
        self.move_count += 1
        if answer == RESIGNS:
            self._resign(player)
            return
        self.question = self.context.questions[frame[POINT]]
        if player == CHANCE:
            key, given = interpreter.site(self.cells).detail.key(frame[MENU][answer]), answer
            self.reveals = True
        else:
            key = self.program.actions[answer].key
            if draft is not None:
                drafts.set_draft(self.program, self.cells, player, draft)
                key = drafts.key_after(self.program, draft, answer)
            given = self._answer(player, answer)
        interpreter.traced.resume(self.cells, given)
        self._end_if_decided()
        chance = self._finish()
        # The steps of a move are one decision, so that nobody else can count them.
        if player == CHANCE or not drafts.is_unfinished(self.program, answer):
            self.decision_count += not self.sealed
            if self.program.any_time:
                self.last_moved = self.last_moved | {player: self.decision_count}
        # Whatever the generator gives anyway can be played again on the quick, plain build.
        if self.overruled:
            entry = Step(named, answer, chance, draft)
        elif player == frame[PLAYER] and draft is None:
            entry = answer
        else:
            entry = Step(named, answer, None, draft)
        self.moves.append(Move(None if player == CHANCE else player, key, chance, entry))

    def _resign(self, player: int) -> None:
        """It leaves the decision as it is, so that an answer which is on its way still counts."""
        self.resigned += (player,)
        resigning.note(self.program, self.cells, player)
        self._record("resign", player)
        self._end_if_decided()
        self.decision_count += self.cells[Layout.FRAME] is OVER
        self.moves.append(Move(player, RESIGNS_KEY, self._finish(), Step(player, RESIGNS)))

    def _end_if_decided(self) -> None:
        is_open = self.resigned and self.cells[Layout.FRAME] is not OVER
        if is_open and resigning.end_if_decided(self.program, self.cells, self.resigned):
            self.site, self.calls, self.sealed = None, (), {}
            self.on_end(None, NONE)

    def _begin(self, forced: Sequence[str] | None) -> None:
        self.cells[Layout.OBSERVER] = self
        self.forced, self.overruled, self.reveals = forced, False, False
        self.results: list[str] = []
        self.site = None
        self.question, self.has_picked = None, bool(self.picks)
        self.taken: tuple[Spot, int] | None = None
        # The piles that have changed since their top card was last shown.
        self.covered: set[int] = set()
        # The pile whose top everyone has just seen arrive.
        self.plain_top: int | None = None
        self.open_run: Site | None = None
        self.drafts: list[Record] = []
        # The stretches of the story that are open, and how many this move has had.
        self.stretches: list[bool] = []
        self.stretch_count = 0
        # For each card picked in this move: the draft that tells of it, its place there, the pick.
        self.unsettled: list[tuple[int, int, Marked]] = []
        self.seen_later: dict[int, int] = {}

    def _finish(self) -> tuple[str, ...]:
        self.cells[Layout.OBSERVER] = None
        if self.forced is not None and len(self.forced) > len(self.results):
            raise ChanceMismatch(
                f"{_quoted(self.forced[len(self.results)])} is not rolled or drawn"
            )
        self._name_shown_picks()
        self._unmark_cells()
        self.records += self.drafts
        self.record_count += len(self.drafts)
        self.step_count += self.program.uncounted_steps
        # The count starts again at each answer, but not at a step of manual chance.
        if self.cells[Layout.FRAME][PLAYER] != CHANCE:
            self.step_count += self.cells[self.program.machinery.steps.start]
        if len(self.records) > _MOST_UNPACKED:
            self.packed = self.packed.extended(self.context.codebook, self.records)
            self.records = []
        self.reveals = self.reveals or bool(self.results)
        return tuple(self.results)

    def _unmark_cells(self) -> None:
        """Whatever else was in an answer is marked too, and a host must get plain numbers."""
        if self.has_picked:
            cells, pending = self.cells, self.program.machinery.pending
            answers = slice(pending.start, pending.start + len(pending.initial))
            frame, sealed = cells[Layout.FRAME], cells[answers]
            cells[:] = map(unmarked, cells)
            cells[answers] = sealed
            if isinstance(frame[PLAYER], Marked):
                cells[Layout.FRAME] = (*frame[:PLAYER], int(frame[PLAYER]), *frame[MENU:])

    def _name_shown_picks(self) -> None:
        """A card that is shown at once is named where it is chosen, unless it is one of a set."""
        if not self.seen_later.keys() <= {card.move for _, _, card in self.unsettled}:
            return
        for draft, n, card in self.unsettled:
            player, id, seers, *rest = self.drafts[draft].details
            if card.move < 0 or sum(other == draft for other, _, _ in self.unsettled) == 1:
                seers = (*seers[:n], seers[n] | self.seen_later.get(card.move, 0), *seers[n + 1 :])
            self.drafts[draft] = self.drafts[draft]._replace(details=(player, id, seers, *rest))

    def _answer(self, player: int, id: int) -> int:
        program, machinery, cells = self.program, self.program.machinery, self.cells
        block, is_sealed = (
            program.actions.block(id),
            cells[machinery.pending.start + player] == WAITING,
        )
        if is_sealed or program.any_time:
            cells[machinery.asked.start] = player
        if drafts.is_unfinished(program, id):
            return id
        if block.steps:
            whole = (*drafts.draft_of(program, cells, player), id)
            answer = drafts.seal(self.context, cells, player, whole, self.move_count)
            given = answer.steps[-1]
        else:
            has_cards = any(domain.type is program.nouns.card for domain in block.domains)
            cards = Question(self.context, cells, player).cards(id) if has_cards else {}
            answer = Sealed(self.move_count, id, cards)
            given = marked(id, self.move_count) if cards else id
        if is_sealed:
            self.sealed[player] = answer
            self._record("commit", player)
        else:
            self._act(player, answer)
        return given

    def _act(self, player: int, answer: Sealed) -> None:
        block = self.program.actions.block(answer.answer)
        openly = audience(self.program, player, block.seen_by)
        seers = [openly] * len(answer.steps or block.domains)
        for n, source in answer.cards.items():
            self.has_picked = True
            seers[n] = openly & (source.seers if source else 0) | 1 << player
            id, move, scale = answer.answer, answer.move, 1
            if answer.steps and isinstance(step := answer.steps[n], Marked):
                id, move, card = (
                    int(step),
                    step.move,
                    self.program.actions.block(step).values(int(step))[0],
                )
            else:
                card = block.values(id)[n]
                scale = math.prod(domain.size for domain in block.domains[n + 1 :])
            source = source or self._likely_holder(card, player)
            cell = source and source.cell
            self.picks.append(Pick(move, card, cell, seers[n], id, scale))
            self.unsettled.append((len(self.drafts), n, marked(card, move)))
        steps = [tuple(map(int, answer.steps))] if answer.steps else []
        asked_with = self.program.actions.given_values(answer.answer, self.cells) or self.question
        self._record("action", player, answer.answer, tuple(seers), openly, asked_with, *steps)

    def _holders(self, card: int) -> list[Spot]:
        return [s for s in zone_spots(self.program, self.cells) if card in self.cells[s.cell]]

    def _likely_holder(self, card: int, player: int) -> Spot | None:
        """For a card from a list: in the player's own hand if it can be, else in their sight."""
        return min(
            self._holders(card),
            key=lambda each: (not sees(each.seers, player), each.seers == EVERYONE),
            default=None,
        )

    def _follow_pick(self, n: int, cell: int | None, seers: int) -> None:
        pick = self.picks[n]
        self.picks[n] = pick._replace(cell=cell, seers=pick.seers | seers)
        self.seen_later[pick.move] = self.seen_later.get(pick.move, 0) | seers

    def _record(self, kind: str, *details: Any, seers: int = EVERYONE) -> None:
        self.drafts.append(Record(kind, seers, details, self.site, self.calls))
        if kind not in STORY_MARKS:
            self.open_run, self.latest = None, self.drafts[-1]

    def _goes_on(self, *spots: Spot | None) -> bool:
        """Whether this line has just done the same with another card: one event tells both."""
        return self.open_run is self.site and self.latest.details[: len(spots)] == spots

    def _spot(self, noun: Zone | Field, index: int) -> Spot:
        return self.context.share(spot(self.program, self.cells, noun, int(index)))

    # --- What the traced build tells

    def chance(self, site: Site, result: int, start: int, stop: int, *items: Sequence[int]) -> int:
        def key(place: int) -> str:
            return str(site.detail.key(items[0][place] if items else place))

        if self.forced is not None:
            if len(self.results) == len(self.forced):
                raise ChanceMismatch("the rules roll or draw more often than the save records")
            wanted = self.forced[len(self.results)]
            if key(result) != wanted:
                found = next((n for n in range(start, stop) if key(n) == wanted), None)
                if found is None:
                    raise ChanceMismatch(f"{_quoted(wanted)} cannot be rolled or drawn here")
                result, self.overruled = found, True
        self.results.append(key(result))
        return result

    def notice(self, site: Site, *args: Any) -> None:
        self.site = site
        if handler := _HANDLERS.get(site.kind):
            if self.has_picked and site.kind not in ("put", "reveal"):
                args = tuple(map(unmarked, args))
            handler(self, site.detail, *args)

    def on_turn(self, _: None, player: int) -> None:
        self.picks = []
        self.step_count += self.program.uncounted_steps
        self._record("turn", player)

    def on_call(self, _: Any) -> None:
        assert self.site
        self.calls = self.context.share((*self.calls, self.site))

    def on_back(self, _: None) -> None:
        self.calls = self.context.share(self.calls[:-1])

    def on_phase_done(self, _: None) -> None:
        self.calls = ()
        while self.stretches:
            self.on_sentence_done(None)

    def on_sentence(self, opening: Opening, me: int, *values: Any) -> None:
        self.stretch_count += 1
        sentence = opening.sentences[values[0] if opening.sort == "thing" else 0]
        is_needed = sentence is not None or any(self.stretches)
        self.stretches.append(is_needed and self.stretch_count <= _MOST_SENTENCES)
        if self.stretches[-1]:
            interpreter = self.context.interpreter
            pieces = interpreter.said(sentence, self.cells, me, values) if sentence else None
            self._record("sentence", opening.sort, me, pieces)

    def on_sentence_done(self, _: None) -> None:
        # One that began before the last decision ended there.
        if self.stretches and self.stretches.pop():
            last = self.drafts[-1]
            if last.kind == "sentence" and last.details[0] in ("rule", "hook"):
                self.drafts.pop()
            else:
                self._record("sentence done")

    def on_interrupt(self, _: None, player: int) -> None:
        """Answers given unseen are forgotten, and this, which was taken for one, is played."""
        own, self.sealed, self.site = self.sealed.get(player), {}, None
        if own:
            self.drafts.pop()
            self._act(player, own)

    def on_unveil(self, _: None) -> None:
        sealed, self.sealed = self.sealed, {}
        self.reveals |= len(sealed) > 1
        for player in sorted(sealed):
            self._act(player, sealed[player])

    def on_set(self, field: Field, index: int, value: Any) -> None:
        place = self._spot(field, index)
        value = value if isinstance(value, int) else tuple(map(int, value))
        old = self.cells[place.cell]
        if field.scope == "card" and value != old:
            zone, n = self._lying(place.owner or 0)
            if n >= 0:
                self._record("mark", zone, n, place.owner, place.noun, old, value)
                return
            place = place._replace(seers=zone.seers)
        if field.region.secret or value != old:
            self._record("set", place, old, value, seers=place.seers)

    def on_show_fact(self, fact: Fact, card: int, value: int, viewer: int) -> None:
        if self._holders(card):
            self.reveals = True
            self._record("mark", *self._lying(card), card, fact, value, value, seers=_told(viewer))

    def _lying(self, card: int) -> tuple[Spot, int]:
        """Where an individual card is, with its place if everyone can tell that."""
        zone = self._holders(card)[0]
        place = self.cells[zone.cell].index(card) if zone.noun.is_spread else -1
        return self._as_it_shows(zone, card), place

    def _as_it_shows(self, zone: Spot, card: int) -> Spot:
        face_up = self.program.nouns.face_up
        is_up = zone.noun.is_spread and face_up and self.cells[face_up.region.start + card]
        return self.context.share(zone._replace(seers=EVERYONE)) if is_up else zone

    def on_show(self, field: Field, index: int, viewer: int) -> None:
        place, self.reveals = self._spot(field, index), True
        self._record("show", place, self.cells[place.cell], seers=_told(viewer))

    def on_take(self, zone: Zone, index: int, card: int, start: int) -> None:
        source = self._spot(zone, index)
        is_top = start == len(self.cells[source.cell]) - 1 and not zone.is_spread
        if zone.shows_top and is_top and source.cell not in self.covered:
            source = self.context.share(source._replace(seers=EVERYONE))
        self.covered.add(source.cell)
        self.taken = self._as_it_shows(source, card), start

    def on_put(self, where: tuple[Zone, bool], index: int, card: int) -> None:
        assert self.taken
        (source, start), target = self.taken, self._spot(where[0], index)
        self.reveals |= bool(target.seers & ~source.seers)
        self.covered.add(target.cell)
        self.plain_top = target.cell if source.seers == EVERYONE and not where[1] else None
        if isinstance(card, Marked):
            # A card in a zone has no past: whatever takes it next takes just a card.
            self.cells[target.cell] = tuple(map(int, self.cells[target.cell]))
        if (n := find_pick(self.picks, card)) is not None:
            self._follow_pick(n, target.cell, source.seers | target.seers)
        follows = self._goes_on(source, target)
        self._record("move", source, target, where[1], int(card), start, follows)
        self.open_run = self.site

    def on_move_all(self, where: tuple[Zone, Zone, bool], first: int, second: int) -> None:
        source, target = self._spot(where[0], first), self._spot(where[1], second)
        self.reveals |= bool(target.seers & ~source.seers)
        for n, pick in enumerate(self.picks):
            if pick.cell == source.cell:
                self.picks[n] = pick._replace(cell=target.cell)
        self._record("move_all", source, target, where[2], self.cells[source.cell])

    def on_fix(self, zone: Zone, index: int, card: int, start: int) -> None:
        self._record("fix", self._spot(zone, index), card, start)

    def on_shuffle(self, zone: Zone, index: int) -> None:
        self._record("shuffle", self._spot(zone, index))

    def on_swap(self, zones: tuple[Zone, Zone], first: int, second: int) -> None:
        a, b = self._spot(zones[0], first), self._spot(zones[1], second)
        self.reveals |= a.seers != b.seers
        other: dict[int | None, int] = {a.cell: b.cell, b.cell: a.cell}
        self.picks = [pick._replace(cell=other.get(pick.cell, pick.cell)) for pick in self.picks]
        self._record("swap", a, b)
        for each in (a, b):
            self._record("sight", each, self.cells[each.cell])

    def on_rotate(self, zone: Zone, places: int, owners: Sequence[int]) -> None:
        ring = [self._spot(zone, owner) for owner in owners]
        self.reveals |= len({each.seers for each in ring}) > 1
        to: dict[Any, int] = passed_on(places, ring)
        self.picks = [pick._replace(cell=to.get(pick.cell, pick.cell)) for pick in self.picks]
        self._record("rotate", places, *ring)
        for each in ring:
            self._record("sight", each, self.cells[each.cell])

    def on_look(self, zone: Zone, index: int, viewer: int) -> None:
        place, self.reveals = self._spot(zone, index), True
        self._record("look", place, self.cells[place.cell], seers=_told(viewer))

    def on_reveal(self, zone: Zone | None, index: int, card: int, on_top: int, viewer: int) -> None:
        holders, self.reveals = self._holders(card), True
        cell = self._spot(zone, index).cell if zone else None
        if (n := find_pick(self.picks, card)) is not None:
            cell = self.picks[n].cell
            self._follow_pick(n, cell, _told(viewer))
        if sum(self.cells[each.cell].count(card) for each in holders) == 1:
            cell = holders[0].cell
        place = next((each for each in holders if each.cell == cell), None)
        seers, at = _told(viewer), -1
        if zone and zone.shows_top and on_top and cell == self.plain_top:
            self.covered -= {cell}
            self.plain_top = None
            return
        if place and place.noun.is_spread:
            at = self.cells[place.cell].index(card)
        elif on_top and place and self.cells[place.cell][-1] == card:
            at = len(self.cells[place.cell]) - 1
            self.covered -= {place.cell} if seers == EVERYONE else set()
        follows = self._goes_on(place) and self.latest.seers == seers
        self._record("reveal", place, int(card), at, follows, seers=seers)
        self.open_run = self.site

    def on_offer(self, zone: Zone | None, index: int, card: int, player: int, *_: int) -> None:
        if zone and zone.region.secret:
            place = self._spot(zone, index)
            if not sees(place.seers, player) and card in self.cells[place.cell]:
                self.reveals = True
                self._record("glimpse", place, int(card), seers=1 << player)

    def on_roll(self, _: None, player: int, sides: int, result: int) -> None:
        self._record("roll", player, sides, result)

    def on_say(self, parts: tuple[Any, ...], viewer: int, *values: Any) -> None:
        kept = tuple(value if isinstance(value, int) else tuple(value) for value in values)
        self.reveals |= viewer >= 0
        self._record("say", parts, kept, seers=_told(viewer))

    def on_seats(self, _: None, first: int, second: int) -> None:
        self._record("seats", first, second)
        nouns = self.program.nouns
        seated: list[Zone | Field] = [*nouns.zones, *nouns.fields]
        for person, other in ((first, second), (second, first)):
            seat = self.cells[self.program.machinery.seat.start + person]
            for noun in seated:
                if noun.scope != "seat" or noun.seen_by in ("everyone", "nobody"):
                    continue
                place, self.reveals = self._spot(noun, seat), True
                if isinstance(noun, Zone):
                    self._record("sight", place, self.cells[place.cell])
                else:
                    seers = audience(self.program, other, noun.seen_by)
                    self._record("remember", place, self.cells[place.cell], seers=seers)

    def on_eliminate(self, _: None, player: int) -> None:
        self._record("eliminate", player)

    def on_reverse(self, _: None) -> None:
        self._record("reverse")

    def on_end(self, _: None, ending: int) -> None:
        if self.resigned:
            resigning.pass_over(self.context.interpreter, self.cells, self.resigned)
        won = self.program.machinery.won
        winners = tuple(n for n in range(len(won.initial)) if self.cells[won.start + n])
        self._record("end", ending, winners)


_HANDLERS = {
    spelling: handler
    for name, handler in vars(Recorder).items()
    if name.startswith("on_")
    for spelling in (name[3:], name[3:].replace("_", " "))
}


def _told(viewer: int) -> int:
    return EVERYONE if viewer < 0 else 1 << viewer


def _quoted(key: str) -> str:
    return f"`{printable(key[:80])}`"
