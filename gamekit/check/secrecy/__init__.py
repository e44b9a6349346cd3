"""Finds the ways in which a game gives away what it declares secret.

It assumes a checked game with no mistakes. It plays the rules through once, down every way, with
no values: only the secrets that each value depends on, and whether those are out yet. A fault is a
secret that is still hidden where it must not be: in a name at a decision, behind a question, or
behind what a player is offered or how their strategy rates it.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from gamekit.check.report import Report
from gamekit.check.secrecy import owners, walk, words
from gamekit.check.secrecy.calls import settle
from gamekit.check.secrecy.frame import Analysis, Frame, WayEnds
from gamekit.check.secrecy.values import Value
from gamekit.model import code
from gamekit.model.checked import CheckedGame
from gamekit.model.nouns import Field, Zone
from gamekit.syntax.mistake import Mistake

_WARNINGS = {
    "telling-choice": (
        "what is offered here depends on `{}`, where the player who chooses cannot see it",
        "let the move be tried and fail, or `reveal` what it depends on",
    ),
    "kept-secret": (
        "this comes from {} and is kept while a player decides, so bots may know it",
        "work it out after the decision, keep it in a secret field or zone, or show it first",
    ),
    "telling-question": (
        "whether this is asked depends on {}, which the others can tell from the asking",
        "always ask, with `pass` among the answers, or show the secret first",
    ),
    "telling-story": (
        "this sentence could give away {}, so it is left out",
        "leave the secret out of it, or `reveal` that first",
    ),
    "unchecked-secrets": (
        "the rules have too many ways through them to check that they keep every secret",
        "nest fewer loops and calls that work with secrets, or rely on `gamekit verify`",
    ),
}


def check_secrets(game: CheckedGame, report: Report) -> CheckedGame:
    """A strategy that looks at a secret is a mistake, and a sentence that tells one is left out."""
    if not _has_secrets(game):
        return game
    ratings, rules = Frame(Analysis(game, "peeks")), Frame(Analysis(game, "warnings"))
    is_complete = not game.nouns.secret_nouns or settle(ratings, _rate_moves)
    for (_, (name, noun), _), place in ratings.findings.items():
        message = f"the strategy `{name}` reads `{noun.name}`, where its player cannot see it"
        report.add(Mistake("peeking", message, place, _what_is_allowed(noun)))
    report.stop_if_wrong()
    if not (settle(rules, _play) and is_complete) and game.nouns.secret_nouns:
        rules.findings = {("unchecked-secrets", "", None): game.place} | rules.findings
    for (warning, what, _), place in rules.findings.items():
        if warning in _WARNINGS:
            message, help = _WARNINGS[warning]
            report.warn(warning, message.format(what), place, help)
    telling = {each for warning, _, each in rules.findings if warning == "telling-story"}
    return replace(game, sentences={k: s for k, s in game.sentences.items() if s not in telling})


def covert_fields(game: CheckedGame) -> frozenset[Field]:
    """The secret fields that the rules set, or leave, according to a secret."""
    secret = frozenset(each for each in game.nouns.fields if each.region.secret)
    if not secret or not settle(rules := Frame(Analysis(game, "covert")), _play):
        return secret
    found = {field for finding, field, _ in rules.findings if finding == "covert"}
    return frozenset(each for each in secret if each.whole in found)


def _has_secrets(game: CheckedGame) -> bool:
    """Whether any code can come by one. To move cards from a hidden zone is not to look at it."""
    if any(action.seen_by != "everyone" for action in game.actions.values()):
        return True
    ends: set[object] = set()
    # With nothing declared secret, only a choice or a word with effects can make a secret.
    parts = game.parts() if game.nouns.secret_nouns else game.actions.values()
    for x in chain(game.effects, (node for part in parts for node in part.walk())):
        if isinstance(x, code.Move):
            ends |= {x.source, x.target}
        elif _is_secret(x.choice if isinstance(x, code.Choose) else x) and x not in ends:
            return True
    return False


def _is_secret(x: object) -> bool:
    if isinstance(x, code.FieldOf | code.ZoneOf):
        return (x.field if isinstance(x, code.FieldOf) else x.zone).region.secret
    if isinstance(x, code.Choice):
        return x.picks_cards and not x.source.shape.origin.zone
    return isinstance(x, code.Use) and words.is_unseen_luck(x.word)


def _play(frame: Frame) -> None:
    for phase, rule in frame.game.phases.items():
        # A turn begins with no `next_player`, and each phase with nothing shown.
        frame.next_players = [] if phase in ("setup", "turn") else frame.next_players
        frame.control, frame.shown = 0, frozenset()
        with suppress(WayEnds):
            me = owners.single((), rule) if phase == "resignation" else owners.ACTIVE
            walk.run_rule(frame, rule, [Value(who=me)])
    if ask := frame.game.any_time:
        frame.control, frame.shown = 0, frozenset()
        frame.enter(ask.place, (), [Value(who=("player",))])
        with suppress(WayEnds):
            walk.value(frame, ask)


def _rate_moves(outer: Frame) -> None:
    for name, strategy in outer.game.strategies.items():
        for rating in strategy.ratings:
            frame = Frame(outer.analysis, viewer=("player",))
            chosen = [Value(who=owners.single((), each)) for each in rating.choices]
            action = outer.game.actions.get(rating.move)
            for n, choice in enumerate(action.choices if action else ()):
                zone = None if choice.source.shape.origin.face_up else choice.by_place_in
                if zone and zone.seen_by in ("others", "nobody"):
                    chosen[n] = words.read(frame, zone, Value(who=frame.viewer))
            frame.enter(rating.place, rating.choices, [Value(who=frame.viewer), *chosen])
            with suppress(WayEnds):
                frame.bind("result", walk.value(frame, rating.value))
            for look in frame.looks_in(frame.behind(frame.looked_at)).values():
                outer.findings["peeking", (name, look.noun), rating] = rating.place


def _what_is_allowed(noun: Zone | Field) -> str:
    counted = "`count(...)` of a zone is public" if isinstance(noun, Zone) else "use what is public"
    if noun.seen_by == "nobody":
        return f"nobody sees it; {counted}"
    if noun.seen_by == "others":
        return f"it may read only that of the other players; otherwise {counted}"
    whose = "`me` and of `p in team_of(me)`" if noun.seen_by == "team" else "`me`"
    return f"it may read only that of {whose}; otherwise {counted}"
