"""Notes what fires in games on the traced build, and lists what never did."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gamekit.diagnostics import Diagnostic
from gamekit.ir.calls import reachable
from gamekit.ir.nodes import Function, statements
from gamekit.model.code import Written
from gamekit.model.nouns import Thing, Type, Zone
from gamekit.model.place import Place
from gamekit.model.program import NOBODY_LEFT, Program, Site
from gamekit.model.trials import rules_tried
from gamekit.runtime.interface import Cells
from gamekit.spec import Map


class Coverage:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.called: set[int] = set()
        self.followed: set[tuple[Type, int]] = set()
        self.moved: set[int] = set()
        self.played: set[str] = set()
        self.ends: set[str] = set()

    def note(self, site: Site, args: tuple[Any, ...], cells: Cells) -> None:
        if site.kind == "call":
            self.called.add(id(site.detail))
        elif site.kind == "follow":
            self.followed.add((site.detail, args[0]))
        elif site.kind in ("take", "fix"):
            self.moved.add(args[1])
        elif site.kind in ("move_all", "swap"):
            zone: Zone = site.detail[0]
            self.moved.update(cells[zone.region.start + args[0]])
        elif site.kind == "rotate":
            self.moved.update(card for n in args[1] for card in cells[site.detail.region.start + n])
        elif site.kind == "end":
            self.ends.add(self.program.ends[args[0]])

    def never_fired(self, tree: Map) -> tuple[Diagnostic, ...]:
        """In the order of the files. Of two things on one spot, the plainer is named."""
        found: dict[tuple[str, int, int], Diagnostic] = {}
        for message, place in self._idle(tree):
            span = place.span
            warning = Diagnostic("never-fired", message, span, severity="warning")
            found.setdefault((span.file, span.line, span.column), warning)
        return tuple(found[spot] for spot in sorted(found))

    def _idle(self, tree: Map) -> Iterator[tuple[str, Place]]:
        program, nouns = self.program, self.program.nouns
        declared = {block.name: block.place for block in program.actions.blocks if block.place}
        for name, place in declared.items():
            if name in nouns.action.keys and name != "pass" and name not in self.played:
                yield f"the action `{name}` was never played", place
        with_code = {rule.name.split()[-1] for rule in program.rules if rule.is_effect}

        # What it did by a hook or an ability counts, though nothing followed it.
        carriers = {rule.carrier for rule in program.rules if id(rule) in self.called} - {""}

        def has_effect(thing: Thing) -> bool:
            return bool(with_code & {thing.name, *(kind.name for kind in thing.kinds)})

        for type in (nouns.card, nouns.space):
            for n, thing in enumerate(nouns.things(type)):
                alike = nouns.alike(n) if type is nouns.card else [n]
                if not thing.count or any((type, each) in self.followed for each in alike):
                    continue
                if carriers & {thing.label, *(kind.label for kind in thing.kinds)}:
                    continue
                if has_effect(thing):
                    yield f"the {type.name} `{thing.name}` never took effect", thing.place
                elif type is nouns.card and self.moved.isdisjoint(alike):
                    yield f"the card `{thing.name}` was never drawn or moved", thing.place
        removed = {
            card.place.identity for card in nouns.cards if not card.count and not card.is_a_copy
        }
        for rule in self._rules_of_play():
            if id(rule) not in self.called and rule.place.identity not in removed:
                yield f"the rule `{rule.name}` never ran in play", rule.place
        for name in program.ends[NOBODY_LEFT + 1 :]:
            if name not in self.ends:
                yield f"the end `{name}` was never reached", Place.of(tree["ends"].key(name))

    def _rules_of_play(self) -> list[Written]:
        """Without what an `instead` replaced, or only a trial, score, invariant or metric calls."""
        program = self.program

        def called_by(roots: list[Function]) -> set[int]:
            return {
                id(stmt.detail.detail)
                for body in reachable(roots, program.bodies).values()
                for stmt in statements(body)
                if stmt.op == "event" and stmt.detail.kind == "call"
            }

        replaced = {id(rule) for rule in program.rules if rule.is_replaced}
        tried = {id(rule.written) for rule in rules_tried(program.checked)}
        left_out = (called_by(program.readers()) | replaced | tried) - called_by([program.main])
        return [rule for rule in program.rules if id(rule) not in left_out and rule.name != "score"]
