"""Moves in steps, as a host meets them: by whole keys, in views, and in other players' worlds.

A player's draft is the ids of their steps so far. It is theirs alone until the move is whole.
"""

from __future__ import annotations

import random
from collections.abc import Sequence

from gamekit import limits
from gamekit.model.actions import is_meant
from gamekit.model.program import Program
from gamekit.model.steps import RETREATS, Steps
from gamekit.runtime.interpreter import Cells, Interpreter
from gamekit.runtime.picks import marked
from gamekit.runtime.trace import Question, Sealed, Step, TraceContext

Draft = tuple[int, ...]


def draft_of(program: Program, cells: Cells, player: int) -> Draft:
    region = program.machinery.drafts
    return cells[region.start + player] if region and player < len(region.initial) else ()


def set_draft(program: Program, cells: Cells, player: int, draft: Sequence[int]) -> None:
    if region := program.machinery.drafts:
        cells[region.start + player] = tuple(draft)


def hide_drafts(program: Program, cells: Cells, viewer: int) -> None:
    """For all that the viewer knows, nobody else has begun a move."""
    for player in range(program.nouns.most_players):
        if player != viewer:
            set_draft(program, cells, player, ())


def steps_in(program: Program, draft: Sequence[int]) -> Steps:
    steps = program.actions.block(draft[0]).steps
    assert steps
    return steps


def is_unfinished(program: Program, id: int) -> bool:
    """Whether it is a step after which more are needed."""
    steps = program.actions.block(id).steps
    return steps is not None and not steps.finishes(id)


def key_after(program: Program, draft: Draft, id: int) -> str:
    """The key that stands for a draft and one more step."""
    if not draft:
        return program.actions[id].key
    steps = steps_in(program, draft)
    return "cancel" if id == steps.back else steps.key((*draft, id))


def menu_after(interpreter: Interpreter, cells: Cells, player: int, draft: Draft) -> list[int]:
    scratch = cells.copy()
    set_draft(interpreter.program, scratch, player, draft)
    return interpreter.plain.menu(scratch, player)


class Spelling:
    """Reads a key that is more than one step, or that leaves a move which has been begun.

    `meld a+b+c` is a whole move, and `choose 150` settles the choice that is being made.
    """

    def __init__(self, interpreter: Interpreter, cells: Cells, player: int, key: str) -> None:
        self.step: Step | None = None
        # If it spells steps of which one is not legal: those before that one.
        self.legal_part: Draft = ()
        program, (name, *words) = interpreter.program, key.split() or [""]
        if not program.machinery.drafts:
            return
        draft, wanted = draft_of(program, cells, player), None
        if draft and key in RETREATS:
            kept = draft[:1] if key == "cancel" else None
            self.step = Step(player, steps_in(program, draft).back, draft=kept)
            return
        for id in menu_after(interpreter, cells, player, ()):
            steps = program.actions.block(id).steps
            if program.actions[id].key == key:
                self.step = Step(player, id, draft=())
                return
            if steps and steps.name == name and (rest := steps.spell(words)):
                wanted = (id, *rest)
        if draft and name == "choose":
            steps = steps_in(program, draft)
            first = steps.settled(draft)
            if rest := steps.spell(words, first):
                wanted = (*(id for id in draft if id < steps.parts[first].first_id), *rest)
        if not wanted or len(wanted) > limits.MAX_STEPS_IN_A_MOVE:
            return
        for n in range(1, len(wanted)):
            menu = menu_after(interpreter, cells, player, wanted[:n])
            if wanted[n] not in menu:
                # A card's name stands for the first of its copies that is on offer.
                face = program.actions[wanted[n]].key.split()
                copies = (id for id in menu if is_meant(face, program.actions[id].key.split()))
                if (copy := next(copies, None)) is None:
                    self.legal_part = wanted[:n]
                    return
                wanted = (*wanted[:n], copy, *wanted[n + 1 :])
        self.step = Step(player, wanted[-1], draft=wanted[:-1])


def seal(context: TraceContext, cells: Cells, player: int, whole: Draft, move: int) -> Sealed:
    """A move that has just become whole. Its last step is left to be played.

    Each card is marked as if it had been picked in a move of its own, with a number below 0.
    """
    program, steps, cards = context.program, list(whole), {}
    for n, id in enumerate(whole):
        if any(each.type is program.nouns.card for each in program.actions.block(id).domains):
            set_draft(program, cells, player, whole[:n])
            if found := Question(context, cells, player).cards(id):
                cards[n] = found[0]
                steps[n] = marked(id, -move * limits.MAX_STEPS_IN_A_MOVE - n)
    set_draft(program, cells, player, steps[:-1])
    return Sealed(move, whole[0], cards, tuple(steps))


def reseal(
    context: TraceContext, cells: Cells, player: int, old: Sealed, luck: random.Random | None
) -> Sealed | None:
    """Gives a player's unseen answer again in a world: one at random, or with no luck the same."""
    program, whole, own = context.program, Draft(), old.steps or (old.answer,)
    while not whole or is_unfinished(program, whole[-1]):
        menu = menu_after(context.interpreter, cells, player, whole)
        if luck and program.any_time and not whole:
            # An any-time action would have been seen at once.
            open = program.any_time.names
            menu = [id for id in menu if program.actions.block(id).name not in open] or menu
        if not menu or (not luck and own[len(whole)] not in menu):
            return None
        whole += (luck.choice(menu) if luck else int(own[len(whole)]),)
    if whole[1:]:
        sealed = seal(context, cells, player, whole, old.move)
    else:
        sealed = Sealed(old.move, whole[0], Question(context, cells, player).cards(whole[0]))
    set_draft(program, cells, player, sealed.steps)
    cells[program.machinery.pending.start + player] = marked(whole[0], old.move)
    return sealed
