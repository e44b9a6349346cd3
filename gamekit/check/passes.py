"""The passes that check a game, in order."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from gamekit.cells import Layout
from gamekit.check.declare.abilities import declare_abilities
from gamekit.check.declare.code import DeclaredCode, check_amount_of_code
from gamekit.check.declare.display import warn_of_unknown_hints
from gamekit.check.declare.hooks import apply_hooks
from gamekit.check.declare.nouns import declare_nouns
from gamekit.check.declare.powers import apply_powers
from gamekit.check.declare.texts import declare_texts
from gamekit.check.declare.things import Things
from gamekit.check.effects import check_result_is_used, find_effects
from gamekit.check.names import Names
from gamekit.check.report import Report, in_order
from gamekit.check.resolve import Resolution
from gamekit.check.secrecy import check_secrets
from gamekit.check.story import StoryChecker, without_deeds
from gamekit.check.typing.context import Checker
from gamekit.check.typing.game import definitions, mistakes_in_uncalled_rules, type_game
from gamekit.check.warnings import warn_of_slips
from gamekit.diagnostics import CODE_NOT_CHECKED
from gamekit.errors import SpecError
from gamekit.model.checked import CheckedGame
from gamekit.model.nouns import Nouns
from gamekit.model.words import Library
from gamekit.spec.tree import Map, Text, plain


@dataclass
class Progress:
    """What the passes have found out so far, for an editor, which must do with a faulty game."""

    things: Things | None = None
    checker: Checker | None = None
    game: CheckedGame | None = None
    # It can take longer than all the other passes. The game that comes out is not fit to play.
    skips_secrecy: bool = False


def check_game(
    spec: Map,
    options: Mapping[str, Any],
    probes: Mapping[str, Text],
    library: Library,
    report: Report,
    progress: Progress | None = None,
) -> CheckedGame | None:
    """Raises a `SpecError` with every mistake found. A spec with parts left out gives no game."""
    progress = progress or Progress()
    names, layout = Names(Nouns(), report), Layout()
    try:
        check_amount_of_code(spec)
        things = progress.things = declare_nouns(spec, options, names, layout)
    except SpecError as error:
        error.add_note(CODE_NOT_CHECKED)
        raise
    about, texts = declare_texts(spec, things)
    declared = DeclaredCode(spec, probes, names, things)
    declare_abilities(declared, things)
    apply_hooks(declared, spec.get("layers") or [])
    apply_powers(declared, things)
    warn_of_unknown_hints(spec, declared)
    checker = progress.checker = Checker(Resolution(declared, library), report)
    parts = type_game(checker)
    told = Map() if report.failures or report.omissions else spec.get("story") or Map()
    story = StoryChecker(told, checker, parts["actions"], parts["ends"])
    game = progress.game = CheckedGame(
        name=str(spec.get("name", "Game")),
        about=about,
        texts=texts,
        display=plain(spec.get("display") or Map()),
        nouns=names.nouns,
        regions=tuple(layout.regions),
        calls={},
        effects={},
        rules=definitions(checker),
        sentences=story.sentences,
        phrases=story.phrases,
        **parts,
    )
    game = without_deeds(find_effects(game, report), report)
    _check_dropped_results(game, checker)
    report.stop_if_wrong()
    if report.omissions:
        return None
    assert not report.failures, "some code was given up on, with no mistake reported"
    if not progress.skips_secrecy:
        game = check_secrets(game, report)
    warn_of_slips(game, checker.resolution, report)
    # Format 1 lets a rule that nothing calls have mistakes, if it takes a zone or a rule.
    report.warnings += (
        replace(each, severity="warning") for each in mistakes_in_uncalled_rules(checker)
    )
    return replace(game, warnings=tuple(in_order(list(dict.fromkeys(report.warnings)))))


def _check_dropped_results(game: CheckedGame, checker: Checker) -> None:
    instances = {each.rule: each for each in checker.instances.values()}
    for call in (call for each in instances.values() for call in each.dropped_results):
        callee = instances[call.rule]
        if not callee.has_failed:
            # Format 1 lets this load if the rule takes a zone or a rule.
            is_error = not any(isinstance(p.takes, str) for p in callee.declared.parameters)
            check_result_is_used(game, call, checker.report, is_error)
