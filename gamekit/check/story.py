"""Checks the `story`. Each sentence becomes a rule that says it, and that play never runs.

It assumes that the rest of the game has no mistakes. Words never keep a game from loading, since a
variant may take away what a sentence of its game speaks of: a faulty one is warned of and left out.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from gamekit.check.declare.code import DeclaredAction, DeclaredRule
from gamekit.check.declare.hooks import named_target, targets_by_name
from gamekit.check.declare.parameters import Parameter
from gamekit.check.names import unknown
from gamekit.check.report import AlreadyReported, Report
from gamekit.check.typing import calls
from gamekit.check.typing.context import Checker
from gamekit.errors import SpecError
from gamekit.model import code
from gamekit.model.checked import Action, CheckedGame, End, Subject
from gamekit.model.code import Shape
from gamekit.model.nouns import Kind, Thing
from gamekit.model.phrases import FURTHER_SLOTS, PHRASES, SLOT
from gamekit.model.place import Place
from gamekit.spec.tree import Map, Text
from gamekit.syntax import tree
from gamekit.syntax.blocks import runs_as_usual
from gamekit.syntax.mistake import Mistake
from gamekit.syntax.sentences import parse_sentence

_DEFAULT = "default."


class StoryChecker:
    def __init__(
        self, story: Map, checker: Checker, actions: Mapping[str, Action], ends: Mapping[str, End]
    ) -> None:
        self.checker, self.actions, self.nouns = checker, actions, checker.nouns
        self.phrases = dict(PHRASES)
        self.sentences: dict[Subject, code.Rule] = {}
        # Those of kinds and of decks, which each card or space falls back on.
        self.shared: dict[object, code.Rule] = {}
        self.targets: dict[str, dict[str, Any]] = {}
        self.targets |= targets_by_name(checker.declared) if story else {}
        for name, rule in checker.declared.own_abilities.items():
            self.targets.setdefault(name, {})[name] = rule
        decks: Mapping[str, Any] = {card.deck: (card.deck,) for card in self.nouns.cards}
        for section, further in (("ends", ends), ("cards", decks)):
            for name in further:
                for written in (name, f"{section}.{name}"):
                    self.targets.setdefault(written, {})[f"{section}.{name}"] = further[name]
        for name, text in story.items():
            with self._warning_of_mistakes():
                key = story.key(name)
                (self._phrase if key.startswith(_DEFAULT) else self._sentence)(key, text)
        for thing in (*self.nouns.cards, *self.nouns.spaces) if self.shared else ():
            fallbacks = map(self.shared.get, (*thing.kinds, (thing.deck,)))
            if sentence := next(filter(None, fallbacks), None):
                self.sentences.setdefault(thing, sentence)
        for face, copies in self.nouns.copies.items():
            if sentence := self.sentences.get(self.nouns.cards[face]):
                self.sentences |= {self.nouns.cards[n]: sentence for n in copies}

    @contextlib.contextmanager
    def _warning_of_mistakes(self) -> Iterator[None]:
        checker, report, known = self.checker, self.checker.report, len(self.checker.instances)
        checker.report = trial = Report()
        with contextlib.suppress(SpecError), trial.carrying_on():
            yield
        checker.report = report
        report.warnings += (replace(each, severity="warning") for each in trial.errors)
        for key in list(checker.instances)[known:] if trial.failures else ():
            del checker.instances[key]

    def _phrase(self, key: Text, text: Text) -> None:
        name = key.removeprefix(_DEFAULT)
        if name not in PHRASES:
            raise unknown("default sentence", key, (_DEFAULT + each for each in PHRASES))
        slots = [*SLOT.findall(PHRASES[name]), *FURTHER_SLOTS.get(name, ())]
        for slot in SLOT.finditer(text):
            if slot[1] not in slots:
                raise unknown("slot", Place(text, *slot.span(1)), slots, show=True)
        self.phrases[name] = str(text)

    def _sentence(self, key: Text, text: Text) -> None:
        target, body = named_target(self.targets, key), parse_sentence(text)
        subject: Subject | None = None
        if isinstance(target, str | DeclaredRule):
            rules = self.checker.declared.rules
            rule = _layer_that_does_it(rules[target]) if isinstance(target, str) else target
            subject, given = self.checker.written.get(rule), _named_in(body, rule.parameters)
        elif isinstance(target, DeclaredAction):
            if target.name not in self.actions or not target.rule:
                help = "to word it, give `default.pass`"
                raise Mistake("misplaced", "the built-in `pass` has no sentence", key, help)
            subject = action = self.actions[target.name]
            locals = (*action.parameters, *(choice.item for choice in action.choices))
            given = _named_in(body, [Parameter(x.name, x.place, x.shape) for x in locals])
        elif isinstance(target, End):
            subject, given = target, []
        else:
            is_a_deck = isinstance(target, tuple)
            type = self.nouns.card if is_a_deck else self.checker.declared.type_of(target)
            given = [Parameter("self", Place.of(key), Shape(type))]
        declared = DeclaredRule(f"story {key}", Place.of(key), given, body, is_silent=True)
        self.checker.resolution.add(declared)
        sentence = calls.instance(self.checker, declared, calls.general(declared))
        if sentence.has_failed:
            raise AlreadyReported
        if isinstance(target, Kind | tuple):
            self.shared[target] = sentence.rule
        elif subject or isinstance(target, Thing):
            self.sentences[subject or target] = sentence.rule


def _layer_that_does_it(rule: DeclaredRule) -> DeclaredRule:
    """So that after `instead: {pay: as_usual(2 * amount)}` the sentence has the amount paid."""
    while rule.usual and (rule.hooks or rule.powers or runs_as_usual(rule.body)):
        rule = rule.usual
    return rule


def _named_in(body: tree.Block, parameters: list[Parameter]) -> list[Parameter]:
    """Play need keep no other value for it."""
    names = {node.text for line in body for node in line.walk() if isinstance(node, tree.Name)}
    return [each for each in parameters if isinstance(each.takes, Shape) and each.name in names]


def without_deeds(game: CheckedGame, report: Report) -> CheckedGame:
    """Leaves out each sentence that would do something, once that is known."""
    acting = set()
    for sentence in dict.fromkeys(game.sentences.values()):
        formulas = (node for node in game.rules[sentence].walk() if isinstance(node, code.Expr))
        if deed := next((node for node in formulas if node in game.effects), None):
            report.warn("not-allowed", "a sentence may only look at the game", deed.place)
            acting.add(sentence)
    return replace(game, sentences={k: s for k, s in game.sentences.items() if s not in acting})
