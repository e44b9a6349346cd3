"""The passes of the compiler, in order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from gamekit.cells import Layout
from gamekit.check.declare.nouns import declare_nouns, entries
from gamekit.check.declare.things import Things
from gamekit.check.names import Names
from gamekit.check.report import Report, in_order
from gamekit.diagnostics import CODE_NOT_CHECKED, Diagnostic
from gamekit.errors import SpecError
from gamekit.ir.calls import reachable
from gamekit.ir.frames import spread_picked
from gamekit.ir.nodes import Function

# Importing these registers their forms and words.
from gamekit.lang import boards, checks, effects, expressions, readers  # noqa: F401
from gamekit.lang.actions import Actions
from gamekit.lang.context import Compiler
from gamekit.lang.endings import Endings
from gamekit.lang.following import Effects
from gamekit.lang.headings import read_params
from gamekit.lang.layers import apply_layers
from gamekit.lang.parser import parse_block
from gamekit.lang.rules import Rules
from gamekit.lang.secrets import check_secrets
from gamekit.lang.turns import write_main
from gamekit.lang.values import Shape
from gamekit.lower.meters import with_budgets
from gamekit.model.nouns import BOOL, NUMBER, Nouns, Type
from gamekit.model.place import Place
from gamekit.model.program import Machinery, Probe, Program
from gamekit.spec.doubts import Doubts
from gamekit.spec.targets import PHASES
from gamekit.spec.tree import Document, Map, Text, plain
from gamekit.syntax.headings import header_name
from gamekit.syntax.mistake import Mistake


class _Entrances(NamedTuple):
    """The functions that a host calls."""

    main: Function
    score: Function | None
    invariants: dict[str, Probe]
    metrics: dict[str, Probe]
    probes: dict[str, Probe]
    strategies: dict[str, Function]


def compile_document(
    document: Document, options: Mapping[str, Any], probes: Mapping[str, Text] | None = None
) -> Program:
    """`probes` are further formulas for the host to work out, as a test's expectations are."""
    with _within_the_stack(document.tree):
        return _compile(document, options, probes or {})


def check_rest(tree: Map, doubts: Doubts, options: Mapping[str, Any]) -> None:
    """Raises the mistakes in what could be read of a faulty game. It makes no Program."""
    declared = tree.get("options", ())
    options = {n: v for n, v in options.items() if n in declared or not doubts.may_declare(n)}
    with _within_the_stack(tree):
        game = _declare(tree, options, Report(doubts))
        try:
            _lower(game, tree, {})
        except SpecError as error:
            if game.report.has_given_up:
                error.add_note(CODE_NOT_CHECKED)
            raise


@contextmanager
def _within_the_stack(tree: Map) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        message = "the rules are nested too deeply, counting the rules that they call"
        span = tree.key("turn").span
        raise SpecError(Diagnostic("too-deep", message, span)) from None


def _declare(tree: Map, options: Mapping[str, Any], report: Report) -> Compiler:
    nouns, layout = Nouns(), Layout()
    names = Names(nouns, report)
    try:
        checks.check_amount_of_code(tree)
        things = declare_nouns(tree, options, names, layout)
    except SpecError as error:
        error.add_note(CODE_NOT_CHECKED)
        raise
    game = Compiler(nouns, names, layout, Machinery(layout, nouns), report)
    _declare_code(game, tree, things)
    return game


def _lower(game: Compiler, tree: Map, asked: Mapping[str, Text]) -> _Entrances:
    report = game.report
    _lower_rules(game)

    def lower(section: Mapping[str, Text], what: str, *types: Type) -> dict[str, Probe]:
        found = {}
        for name, text in section.items():
            with report.carrying_on():
                found[str(name)] = readers.probe(game, text, what, *types)
        return found

    invariants = lower(tree.get("invariants") or {}, "an invariant", BOOL)
    metrics = lower(tree.get("metrics") or {}, "a metric", NUMBER, BOOL)
    probes = lower(asked, "an expectation")
    if report.failures or report.doubts:
        # A strategy can rate a `choose` only if the line that has it could be lowered.
        rated = (key for _, each in entries(tree, "strategies") for key in each or ())
        report.broken.update(key for key in rated if key == "done" or key.startswith("choose "))
    strategies = {
        str(n): readers.strategy(game, n, each or Map()) for n, each in entries(tree, "strategies")
    }
    main = write_main(game)
    score = (
        game.rules.instance(game.rules.named["score"]).function
        if "score" in game.rules.named
        else None
    )
    if score:
        game.readings.append((score.body, score.place, "the `score`"))
    game.actions.check_unoffered()
    checks.check_readings(game)
    checks.check_results_dropped(game)
    report.stop_if_wrong()
    return _Entrances(main, score, invariants, metrics, probes, strategies)


def _compile(document: Document, options: Mapping[str, Any], asked: Mapping[str, Text]) -> Program:
    tree, report = document.tree, Report()
    _check_replacements(document, report)
    game = _declare(tree, options, report)
    main, score, invariants, metrics, probes, strategies = _lower(game, tree, asked)
    assert not report.failures, "some code was given up on, with no mistake reported"
    program = Program(
        name=str(tree.get("name", "Game")),
        about=str(tree.get("about", "")),
        nouns=game.nouns,
        layout=game.layout,
        machinery=game.machinery,
        actions=game.table,
        main=main,
        bodies={},
        ends=game.endings.names,
        end_labels=game.endings.labels,
        names_winners=any(each.entry.get("winners") for each in game.endings.named.values()),
        score=score,
        invariants=invariants,
        metrics=metrics,
        probes=probes,
        strategies=strategies,
        rules=[rule for rule in game.rules.written if rule.lines],
        most_outcomes=game.most_outcomes,
        display=plain(tree.get("display") or Map()),
    )
    bodies = reachable([main, *program.readers()])
    checks.check_depths(game, bodies)
    report.stop_if_wrong()
    checks.warn_of_unused(game)
    spread_picked(bodies, game.machinery.passed)
    check_secrets(game, program, bodies)
    program.warnings = tuple(in_order([*document.warnings, *report.warnings]))
    program.bodies = with_budgets(game.endings.watch(bodies), main, game.machinery)
    return program


def _check_replacements(document: Document, report: Report) -> None:
    for code, conflict in document.replacements:
        nodes = (node for line in parse_block(code, Report()) for node in line.walk())
        if any(node.kind == "call" and node.word == "as_usual" for node in nodes):
            continue
        # These loaded in the first release, which looked only at the text.
        if not code or "as_usual(" in code:
            report.warnings.append(replace(conflict, severity="warning"))
        else:
            report.errors.append(conflict)
    report.stop_if_wrong()


def _declare_code(game: Compiler, tree: Map, things: Things) -> None:
    rules, report = Rules(game), game.report
    game.rules, game.actions = rules, Actions(game)
    game.endings = Endings(game, tree.get("ends") or Map())
    for name in PHASES:
        place = Place.of(tree.key(name if name in tree else "turn"))
        rules.named[name] = rules.make(name, place, [], tree.get(name), silent=True)
    if tree.get("score"):
        place = Place.of(tree.key("score"))
        rules.named["score"] = rules.make("score", place, [], tree["score"], gives=Shape(NUMBER))
    for header, text in _judgeable(game, tree, "rules"):
        with report.carrying_on():
            rules.declare(header, text)
    actions = _judgeable(game, tree, "actions")
    for header, entry in actions:
        with report.carrying_on():
            game.actions.declare(header, entry)
    for header, entry in actions:
        with report.carrying_on():
            if isinstance(entry, Map) and "offered_with" in entry:
                action = game.actions.named[header_name(header).source]
                if action.params:
                    raise Mistake(
                        "misplaced", "an action offered with another takes no values", header
                    )
                game.actions.find(Place.of(entry["offered_with"])).companions.append(action)
                game.names.used.add(action)
    game.effects = Effects(game, things)
    apply_layers(game, tree.get("layers") or [])


def _judgeable(game: Compiler, tree: Map, section: str) -> list[tuple[Text, Any]]:
    """Leaves out the entries with a parameter whose type may have been left out."""
    report, kept = game.report, []
    for header, entry in entries(tree, section):
        try:
            params = read_params(header, game.names) if report.doubts else []
            is_in_doubt = any(p.guessed and report.may_be_declared(p.name) for p in params)
        except Mistake as mistake:
            is_in_doubt = report.may_be_declared(mistake.word)
        if is_in_doubt:
            report.doubts.add_name(header_name(header).source)
        else:
            kept.append((header, entry))
    return kept


def _lower_rules(game: Compiler) -> None:
    """Lowers everything that is written, used or not, so that every mistake is found."""
    report, rules = game.report, game.rules
    for action in game.actions.named.values():
        with report.carrying_on():
            if action.place:
                game.actions.block(action)
    unready = [
        id(each.rule.params) for each in game.actions.named.values() if each.rule and not each.block
    ]
    for rule in [*rules.written, *rules.named.values()]:
        if id(rule.params) not in unready and all(isinstance(p.shape, Shape) for p in rule.params):
            with report.carrying_on():
                rules.instance(rule)
    for ending in game.endings.named.values():
        game.endings.function(ending)
