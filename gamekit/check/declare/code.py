"""Declares and parses a spec's code: rules, actions, effects, ends, formulas and strategies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gamekit import limits
from gamekit.check.declare.nouns import entries
from gamekit.check.declare.parameters import CHOSEN, Parameter, read_parameters
from gamekit.check.declare.things import SECTIONS_OF_AN_ENTRY, Things
from gamekit.check.names import Names, check_name, unknown
from gamekit.errors import SpecError
from gamekit.model.checked import BUILT_IN_ENDS
from gamekit.model.code import Shape
from gamekit.model.english import capital
from gamekit.model.nouns import BOOL, NUMBER, Fact, Kind, Thing, Type, Zone, phrase
from gamekit.model.place import Place
from gamekit.spec.targets import PHASES, RESIGNATION
from gamekit.spec.tree import Map, Text
from gamekit.syntax import tree
from gamekit.syntax.blocks import parse_block
from gamekit.syntax.headings import header_name
from gamekit.syntax.lines import parse_choice, parse_formula
from gamekit.syntax.mistake import Mistake

_SECTIONS_OF_CODE = frozenset(
    {*PHASES, "score", "actions", "rules", "ends", "invariants", "metrics", "strategies", "layers"}
    | {"story", RESIGNATION}
)


@dataclass(eq=False)
class DeclaredRule:
    """Any block of code: a phase, a rule, a `do` or a hook."""

    name: str
    place: Place
    # Shared by all that is hooked on it.
    parameters: list[Parameter]
    body: tree.Block = ()
    # What it must give, if that is fixed; `is_silent` if it must give nothing.
    gives: Shape | None = None
    is_silent: bool = False
    # What `as_usual` runs.
    usual: DeclaredRule | None = None
    # Set if it only runs `usual` with these round it, each with its `before`, `after` or `only_if`.
    hooks: list[tuple[str, DeclaredRule]] | None = None
    # Set if it only runs one of these, according to which card or space `self` is.
    by_thing: dict[DeclaredRule, list[int]] | None = None
    # Set if it only runs the hooks of the cards in a zone.
    powers: Powers | None = None
    # How many of its last parameters `as_usual(...)` hands on by itself.
    unnamed: int = 0
    # The label of the card whose hook or ability it is, and whether that acts from a hidden zone.
    carrier: str = ""
    is_hidden: bool = False


@dataclass(eq=False)
class Powers:
    """The hooks of one sort that cards have on one rule, while they lie in one zone."""

    zone: Zone
    # The type of what has the zone.
    owner: Type | None
    when: str
    hooks: dict[DeclaredRule, tuple[int, ...]] = field(default_factory=dict)
    # For `instead`: what `as_usual` runs, which is the next card's hook or else the rule.
    rest: DeclaredRule | None = None


@dataclass(eq=False)
class DeclaredAction:
    name: str
    label: str
    # None for the built-in `pass`.
    place: Place | None
    seen_by: str = "everyone"
    rule: DeclaredRule | None = None
    parameters: list[Parameter] = field(default_factory=list)
    choices: list[tree.Binding] = field(default_factory=list)
    conditions: list[tree.Expr] = field(default_factory=list)
    # The `only_if` hooks of cards.
    bans: list[DeclaredRule] = field(default_factory=list)
    preferences: list[tree.Expr] = field(default_factory=list)
    preference_names: tuple[str, ...] = ()
    # Those that are `offered_with` it.
    companions: list[DeclaredAction] = field(default_factory=list)
    is_broken: bool = False
    # Those of `in_steps`, `default` and `any_time` that hold, and where each is written.
    settings: dict[str, Text] = field(default_factory=dict)


class DeclaredEnd(NamedTuple):
    place: Place
    label: str
    when: tree.Expr | None
    winners: tree.Expr | None


class DeclaredCode:
    def __init__(self, spec: Map, probes: Mapping[str, Text], names: Names, things: Things) -> None:
        self.names, self.report = names, names.report
        # Every block, in the order written.
        self.blocks: list[DeclaredRule] = []
        # These three come to hold the outermost layer of each.
        self.rules: dict[str, DeclaredRule] = {}
        self.actions = {"pass": DeclaredAction("pass", "Pass", None)}
        self.effects: dict[Kind | Thing, DeclaredRule] = {}
        # By the fact that says who has one, the rule that runs each thing's own.
        self.abilities: dict[Fact, DeclaredRule] = {}
        # Each block, by the name that the story gives it: `ram.scrap`.
        self.own_abilities: dict[str, DeclaredRule] = {}
        self.broken_rules: set[str] = set()
        self.ends = dict(self._ends(spec.get("ends") or Map()))
        self.phases = (*PHASES, RESIGNATION) if RESIGNATION in spec else PHASES
        self._declare_rules(spec)
        self._declare_actions(self._legible(spec, "actions"))
        for kind, entry in things.kind_entries.items():
            if entry.get("do") is not None:
                self.add_effect(kind, entry["do"])
        for thing, text in things.code.items():
            self.add_effect(thing, text)
        self.invariants = _formulas(spec.get("invariants"))
        self.metrics = _formulas(spec.get("metrics"))
        self.probes = _formulas(probes)
        self.strategies = {
            name: _formulas({key: text for key, text in (each or {}).items() if key != "about"})
            for name, each in entries(spec, "strategies")
        }
        if "random" in self.strategies:
            where, help = spec["strategies"].key("random"), "give the strategy another name"
            message = "`random` is the name of a built-in bot"
            self.report.add(Mistake("reserved-name", message, where, help))

    def block(
        self, name: str, place: Place, parameters: list[Parameter], text: Text | None, **more: Any
    ) -> DeclaredRule:
        body = parse_block(text, self.report.add) if text else ()
        self.blocks.append(DeclaredRule(str(name), place, parameters, body, **more))
        return self.blocks[-1]

    def add_effect(self, owner: Kind | Thing, text: Text | None) -> DeclaredRule:
        given = [self.itself(owner)]
        self.effects[owner] = self.block(owner.name, owner.place, given, text, is_silent=True)
        return self.effects[owner]

    def type_of(self, owner: Kind | Thing) -> Type:
        nouns = self.names.nouns
        is_space = owner.type is nouns.space if isinstance(owner, Kind) else not owner.deck
        return nouns.space if is_space else nouns.card

    def itself(self, owner: Kind | Thing) -> Parameter:
        return Parameter("self", owner.place, Shape(self.type_of(owner)))

    def effect_of_kinds(self, thing: Thing, behind: Kind | None = None) -> DeclaredRule | None:
        kinds = thing.kinds[thing.kinds.index(behind) + 1 :] if behind else thing.kinds
        return next((self.effects[kind] for kind in kinds if kind in self.effects), None)

    def action(self, name: Place) -> DeclaredAction:
        if name.source not in self.actions:
            mistake = unknown("action", name, self.actions, show=True)
            if name.source in self.rules:
                help = f"`{name.source}` is a rule: run it with `{name.source}()`"
                mistake.diagnostic = replace(mistake.diagnostic, help=help)
            raise mistake
        self.names.used.add(self.actions[name.source])
        return self.actions[name.source]

    def _ends(self, section: Map) -> Iterator[tuple[str, DeclaredEnd]]:
        for name in section:
            key, entry = section.key(name), section[name] or Map()
            if name in (*BUILT_IN_ENDS, "turn"):
                what = (
                    "`end turn` stops a turn" if name == "turn" else f"`{name}` is a built-in end"
                )
                message = f"{what}, so an end of yours cannot have this name"
                self.report.add(Mistake("reserved-name", message, key))
            if "winners" in entry and not entry["winners"]:
                help = "write `winners: none` for a draw, or leave it out for the highest score"
                self.report.add(Mistake("empty", "`winners` is empty", entry.key("winners"), help))
            when, winners = (
                formula(entry[part]) if entry.get(part) else None for part in ("when", "winners")
            )
            label = str(entry.get("name", phrase(name)))
            yield str(name), DeclaredEnd(Place.of(key), label, when, winners)

    def _declare_rules(self, spec: Map) -> None:
        for name in self.phases:
            place = Place.of(spec.key(name if name in spec else "turn"))
            self.rules[name] = self.block(name, place, [], spec.get(name), is_silent=True)
        if spec.get("score"):
            place = Place.of(spec.key("score"))
            self.rules["score"] = self.block("score", place, [], spec["score"], gives=Shape(NUMBER))
        for header, text in self._legible(spec, "rules"):
            with self.report.carrying_on():
                self._declare_rule(header, text)

    def _declare_rule(self, header: Text, text: Text) -> None:
        place = header_name(header)
        name = place.source
        check_name(name, place)
        if name in (*self.phases, "score"):
            self.broken_rules.add(name)
            self.report.broken.add(name)
            message = f"`{name}` is a key of the spec, so it cannot be the name of a rule"
            help = f"rename the rule, or write `{name}:` at the top level"
            raise Mistake("reserved-name", message, place, help)
        if name in self.rules or name in self.names.nouns.action.keys:
            message = f"`{name}` is already the name of a rule or an action"
            raise Mistake("duplicate-name", message, place, "give one of them another name")
        self.broken_rules.add(name)
        self.rules[name] = DeclaredRule(name, place, [])
        self.rules[name] = self.block(name, place, read_parameters(header, self.names), text)
        self.broken_rules.remove(name)

    def _declare_actions(self, written: list[tuple[Text, Any]]) -> None:
        for header, entry in written:
            with self.report.carrying_on():
                self._declare_action(header, entry if isinstance(entry, Map) else {"do": entry})
        for header, entry in written:
            with self.report.carrying_on():
                if isinstance(entry, Map) and "offered_with" in entry:
                    action = self.action(header_name(header))
                    if action.parameters:
                        message = "an action offered with another takes no values"
                        raise Mistake("misplaced", message, header)
                    self.action(Place.of(entry["offered_with"])).companions.append(action)

    def _declare_action(self, header: Text, entry: Mapping[str, Any]) -> None:
        place = header_name(header)
        name, seen_by = place.source, str(entry.get("seen_by", "everyone"))
        label = entry.get("name") or capital(phrase(name))
        action = DeclaredAction(name, str(label), place, seen_by, is_broken=True)
        self.actions[name] = action
        action.parameters = read_parameters(header, self.names)
        if any(isinstance(each.takes, str) or each.takes.several for each in action.parameters):
            message = "an action takes single values, not collections, rules or zones"
            help = "give it one value, and work the rest out from that in a rule"
            raise Mistake("wrong-type", message, header, help)
        in_use = [*action.parameters]
        action.rule = self.block(name, place, in_use, entry.get("do"), is_silent=True)
        choose = entry.get("choose") or []
        for text in [choose] if isinstance(choose, Text) else choose:
            action.choices.append(parse_choice(Place.of(text)))
            chosen = action.choices[-1].name
            if any(chosen.text == each.name for each in in_use):
                message = f"`{chosen.text}` is already in use in this action"
                raise Mistake("duplicate-name", message, chosen.place, "give it another name")
            in_use.append(Parameter(chosen.text, chosen.place, CHOSEN))
        slots = [each.name for each in in_use]
        for slot in re.finditer(r"\{([^{}]*)\}", label):
            if slot[1] not in slots:
                where = Place(entry["name"], *slot.span(1))
                self.report.add(unknown("choice or parameter", where, slots, show=True))
        action.conditions = [formula(entry["when"])] if entry.get("when") else []
        action.preferences = list(_formulas(entry.get("prefer")).values())
        action.preference_names = tuple(map(str, entry.get("prefer") or ()))
        self._read_settings(action, entry)
        action.is_broken = False

    def _read_settings(self, action: DeclaredAction, entry: Mapping[str, Any]) -> None:
        for name in ("in_steps", "default", "any_time"):
            if isinstance(entry, Map) and name in entry:
                if self.names.value(entry[name], BOOL, entry.key(name)):
                    action.settings[name] = entry.key(name)
                if name == "any_time":
                    self.names.used.add(action)
        if "any_time" in action.settings and action.parameters:
            message = "nobody asks for an any-time action, so nothing can give it values"
            help = "work them out within the action, or `choose` them"
            raise Mistake("misplaced", message, action.settings["any_time"], help)

    def _legible(self, spec: Map, section: str) -> list[tuple[Text, Any]]:
        """Without the entries that have a parameter whose type may have been left out."""
        report, kept = self.report, []
        for header, entry in entries(spec, section):
            try:
                parameters = read_parameters(header, self.names) if report.omissions else []
                untyped = [each.name for each in parameters if each.is_guessed]
            except Mistake as mistake:
                untyped = [mistake.word]
            if any(map(report.may_be_declared, untyped)):
                report.omissions.add_name(header_name(header).source)
            else:
                kept.append((header, entry))
        return kept


def formula(text: Text) -> tree.Expr:
    return parse_formula(Place.of(text))


def _formulas(section: Mapping[Any, Text] | None) -> dict[Text, tree.Expr]:
    return {name: formula(text) for name, text in (section or {}).items()}


def check_amount_of_code(spec: Map) -> None:
    """Before any of it is parsed, so that the refusal is quick."""
    characters, waiting = 0, [(key in _SECTIONS_OF_CODE, value) for key, value in spec.items()]
    while waiting:
        is_code, value = waiting.pop()
        if isinstance(value, dict):
            waiting += (
                (is_code or key in ("do", *SECTIONS_OF_AN_ENTRY), inner)
                for key, inner in value.items()
            )
        elif isinstance(value, list):
            waiting += ((is_code, inner) for inner in value)
        elif is_code and isinstance(value, Text):
            characters += len(value)
            if characters > limits.MAX_CODE_CHARACTERS:
                message = f"a game can have {limits.MAX_CODE_CHARACTERS:,} characters of code"
                help = "give cards and spaces that do much the same a `kind`"
                raise SpecError(Mistake("too-big", message, value, help).diagnostic)
