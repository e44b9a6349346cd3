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
from gamekit.model.nouns import NONE
from gamekit.model.program import WAITING, Opening, Site
from gamekit.runtime import drafts, resigning
from gamekit.runtime.interpreter import MENU, OVER, PLAYER, POINT
from gamekit.runtime.picks import Marked, Pick, marked, unmarked
from gamekit.runtime.records import (
    EVERYONE,
    Record,
    Spot,
    audience,
    sees,
)
from gamekit.runtime.sight_recorder import SightRecorder
from gamekit.runtime.trace import RESIGNS, RESIGNS_KEY, Move, Question, Sealed, Step, Trace

# A record takes a hundred times the room until it is packed.
_MOST_UNPACKED = 2_000
# Of one move. The rest of it is told by the defaults.
_MOST_SENTENCES = 1_000


class ChanceMismatch(GamekitError):
    """A forced chance result cannot come up."""

    code = "other-luck"


class Recorder(SightRecorder):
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
        self.site = None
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
        self.taken = None
        self.covered = set()
        self.plain_top = None
        self.open_run = None
        self.drafts = []
        # The stretches of the story that are open, and how many this move has had.
        self.stretches: list[bool] = []
        self.stretch_count = 0
        # For each card picked in this move: the draft that tells of it, its place there, the pick.
        self.unsettled: list[tuple[int, int, Marked]] = []
        self.seen_later = {}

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

    def _likely_holder(self, card: int, player: int) -> Spot | None:
        """For a card from a list: in the player's own hand if it can be, else in their sight."""
        return min(
            self._holders(card),
            key=lambda each: (not sees(each.seers, player), each.seers == EVERYONE),
            default=None,
        )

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
    for name, handler in (vars(SightRecorder) | vars(Recorder)).items()
    if name.startswith("on_")
    for spelling in (name[3:], name[3:].replace("_", " "))
}


def _quoted(key: str) -> str:
    return f"`{printable(key[:80])}`"
