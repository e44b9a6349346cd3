"""Refuses a trial move that could not be taken back, or that would tell a secret."""

from __future__ import annotations

from gamekit.check.report import Report
from gamekit.model import code
from gamekit.model.checked import CheckedGame
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER, Zone
from gamekit.model.trials import Would, secrets_read, tried
from gamekit.model.words import Effect, Word
from gamekit.syntax.mistake import Mistake


def check_trial(game: CheckedGame, trial: Would, report: Report) -> None:
    nodes = list(tried(game, trial))
    found = next(((node, deed) for node in nodes if (deed := _for_good(game, node))), None)
    help = "try a rule that only changes the game, and do the rest outside it"
    if found and isinstance(found[0], code.Move) and not found[0].source:
        help = "say which zone it leaves, with `from`"
    if not found:
        is_always_me = all(
            isinstance(n.me, code.Me) for n in nodes if isinstance(n, code.Call | code.Follow)
        )
        for node, noun in secrets_read(nodes):
            if not (is_always_me and isinstance(node.owner, code.Me) and noun.seen_by != "nobody"):
                found = node, f"reads `{noun.name}`, which the player may not see"
                help = "the only secrets that it may read are their own, written with `me.`"
                break
    if found:
        message = f"`would` cannot try this, since at {found[0].place.span} it {found[1]}"
        report.add(Mistake("not-allowed", message, trial.deed.place, help))
    elif Effect.CHANGES not in game.effects_of(trial.deed):
        help = "write `would(a_rule(...), value)`, with a rule that makes the move"
        report.add(Mistake("no-effect", "this changes nothing to try", trial.deed.place, help))


def _for_good(game: CheckedGame, node: Node) -> str | None:
    match node:
        case code.Ask() | code.Choose():
            return "asks a player"
        case code.EndGame() | code.EndTurn():
            return f"ends the {'game' if isinstance(node, code.EndGame) else 'turn'}"
        case code.Use() if Effect.LUCK in node.word.effects:
            return "rolls or picks at random"
        case code.Use(word=Word(name="rotate"), arguments=(pile, *_)) if _is_hidden(_zone(pile)):
            return "passes hidden cards round"
        case code.Use(word=Word(name="swap_seats")) if any(
            noun.scope == "seat" for noun in game.nouns.secret_nouns
        ):
            return "gives a player another seat's secrets"
        case code.Use(word=Word(name="shuffle" | "swap")) if any(
            code.is_zone(each) and _turns_one_up(_zone(each)) for each in node.arguments
        ):
            return "turns up a hidden card"
        case code.Move(source=None) if any(map(_turns_one_up, game.nouns.zones)):
            return "may turn up a hidden card"
        case code.Top() if _arrangement(node) == "shuffled" and not _turns_one_up(_zone(node)):
            return "draws a card"
        case code.Move() if _turns_one_up(_zone(node.source)):
            return "turns up a hidden card"
        case code.Move(what=None) if _arrangement(node.source) == "shuffled":
            return "draws cards"
        case code.Move(what=code.Expr() as what) if what.shape.type is NUMBER:
            return None if _arrangement(node.source) == "ordered" else "draws cards"
    return None


def _zone(pile: code.Expr | Zone | None) -> Zone | None:
    return pile.shape.origin.zone if isinstance(pile, code.Expr) else pile


def _is_hidden(zone: Zone | None) -> bool:
    return bool(zone and zone.region.secret)


def _turns_one_up(zone: Zone | None) -> bool:
    return bool(zone and zone.shows_top)


def _arrangement(pile: code.Expr | None) -> str:
    zone = _zone(pile)
    return zone.arrangement if zone else "shuffled"
