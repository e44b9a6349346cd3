"""Warns of what is allowed, and yet is hardly what its author meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from gamekit.check.report import Report
from gamekit.check.resolve import Resolution
from gamekit.graphs import reached
from gamekit.model import code
from gamekit.model.checked import CheckedGame, Definition
from gamekit.model.node import Node
from gamekit.model.place import Place

# Its code, message, place and help.
Warning = tuple[str, str, Place, str]


def warn_of_slips(game: CheckedGame, resolution: Resolution, report: Report) -> None:
    found = (*_unused(game, resolution), *_hidden_names(resolution), *_misread_values(game))
    # A rule that is checked several times has its slips once.
    for each in {(each[1], each[2].identity): each for each in found}.values():
        report.warn(*each)


def _unused(game: CheckedGame, resolution: Resolution) -> Iterator[Warning]:
    nouns, declared = game.nouns, resolution.code
    used = declared.names.used

    def of(
        what: str, found: Iterable[tuple[object, str, Place | None]], help: str
    ) -> list[Warning]:
        return [
            ("unused", f"the {what} `{name}` is never used", place, help)
            for key, name, place in found
            if key not in used and place
        ]

    for what, things in (
        ("option", nouns.options.values()),
        ("field", dict.fromkeys(each.whole for each in nouns.fields)),
        ("zone", nouns.zones),
    ):
        yield from of(
            what, ((each, each.name, each.place) for each in things), "use it, or delete it"
        )
    rules = (
        (n, n, rule.place)
        for n, rule in declared.rules.items()
        if n not in (*declared.phases, "score")
    )
    yield from of("rule", rules, "call it, or delete it")
    abilities = ((fact, fact.name, rule.place) for fact, rule in declared.abilities.items())
    yield from of("ability", abilities, "run it with `follow`, or check its spelling")
    actions = ((each, each.name, each.place) for each in declared.actions.values())
    yield from of("action", actions, "offer it with `ask`, or give it an `offered_with`")
    ends = ((("end", name), name, end.place) for name, end in game.ends.items() if not end.when)
    yield from of("end", ends, "give it a `when`, or reach it with `end`")
    held = {card for zone in nouns.zones for cards in zone.region.initial for card in cards}
    idle = {card.deck for card in nouns.cards if card.count} - {nouns.cards[n].deck for n in held}
    decks = ((None, deck, declared.names.declared[deck][1]) for deck in idle)
    yield from of("deck", decks, "put it in a zone with `holds`")
    lets = ((None, each.name, each.place) for each in resolution.lets if not each.is_read)
    yield from of("name", lets, "use it, or leave out the `let`")


def _hidden_names(resolution: Resolution) -> Iterator[Warning]:
    for inner, outer, is_loop in resolution.hidings:
        # Within one line, it is plain enough which is meant if both are used.
        if is_loop or not outer.is_read:
            message = f"this `{inner.name}` hides the one at {outer.place.span}"
            yield "hidden-name", message, inner.place, "give one of them another name"


def _misread_values(game: CheckedGame) -> Iterator[Warning]:
    nodes = [node for part in game.parts() for node in part.walk()]
    values: dict[code.Local | code.Rule, list[code.Expr]] = {
        rule: [n.value for n in each.walk() if isinstance(n, code.Return) and n.value]
        for rule, each in game.rules.items()
        if each.result.type in (game.nouns.card, game.nouns.player)
    }
    for node in nodes:
        if isinstance(node, code.Let):
            values[node.local] = [node.value]
        elif isinstance(node, code.Call):
            for local, value in zip(game.rules[node.rule].parameters, node.arguments, strict=True):
                values.setdefault(local, []).append(value)

    def sources(value: code.Expr) -> list[code.Expr]:
        """The value, and whatever it stands for if it is a name or a call."""

        def behind(x: code.Expr) -> list[code.Expr]:
            if isinstance(x, code.Read) and not x.local.is_assigned:
                return values.get(x.local, [])
            return values.get(x.rule, []) if isinstance(x, code.Call) else []

        return reached([value], behind)

    def is_named(cards: code.Expr) -> bool:
        def behind(x: code.Expr) -> list[code.Expr]:
            return [x.then, x.otherwise] if isinstance(x, code.Conditional) else sources(x)[1:]

        return all(x.shape.origin.listed for x in reached([cards], behind) if not behind(x))

    for choice in (node for node in nodes if isinstance(node, code.Choice) and node.picks_cards):
        if is_named(choice.source):
            message = "which list this is may be a secret, so the others are not told the card"
            help = "to name it openly, choose from a deck or a plain list, with a `where`"
            yield "untold-card", message, choice.source.place, help
    for end in game.ends.values():
        for x in sources(end.winners) if end.winners else ():
            if isinstance(x, code.Use) and x.word.name in ("best", "worst"):
                message = f"in a tie, `{x.word.name}` makes the first player the only winner"
                yield "broken-tie", message, x.place, "to let them share the win, use `leaders`"
    for node in nodes:
        if isinstance(node, code.Use) and node.word.name in ("first", "last", "nth"):
            for zone in (x.zone for x in sources(node.arguments[0]) if isinstance(x, code.ZoneOf)):
                if zone.arrangement == "shuffled":
                    message = f"`{zone.name}` is shuffled, so this says nothing of what is drawn"
                    yield "shuffled-order", message, node.place, "for the next card, use `.top`"
        elif isinstance(node, code.For):
            yield from _missed_additions(node)
        for hand in _passed_through(node):
            message = f"whoever has `{hand.place.source}` sees the cards that only pass through it"
            help = f"to pass them all round at once, use `rotate({hand.zone.name})`"
            yield "swap-chain", message, hand.place, help


def _missed_additions(loop: code.For) -> Iterator[Warning]:
    source = loop.source.source if isinstance(loop.source, code.Filter) else loop.source
    if not isinstance(source, code.Read) or not source.local.is_assigned:
        return
    for node in loop.walk():
        match node:
            case code.Extend() | code.SetLocal(value=code.Join()) if node.local is source.local:
                message = f"the loop over `{node.local.name}` will not reach what is added here"
                help = "a `for` goes through the things as they were; use `while` and `nth`"
                yield "missed-addition", message, node.place, help


def _passed_through(node: Node) -> Iterator[code.ZoneOf]:
    """Hidden hands that are swapped again before anything can have been done with their cards."""
    if not isinstance(node, Definition | code.If | code.For | code.Loop):
        return
    for block in node.body, node.otherwise if isinstance(node, code.If) else ():
        for earlier, later in pairwise(map(_swapped_hands, block)):
            again = [x for x in later if any(x.place.source == y.place.source for y in earlier)]
            # With both the same, the second swap only takes back the first.
            yield from again if len(again) == 1 else ()
    if isinstance(node, code.For) and len(node.body) == 1:
        body: code.Block = node.body
        while len(body) == 1 and isinstance(body[0], code.If):
            body = body[0].body
        hands = _swapped_hands(body[0]) if len(body) == 1 else []
        moving = [
            x
            for x in hands
            if any(isinstance(n, code.Read) and n.local is node.item for n in x.walk())
        ]
        if len(moving) == 1:
            yield from (x for x in hands if x not in moving)
        elif isinstance(node.source, code.Use) and body is node.body:
            # All of a group swap with a neighbour, whose own round is still to come.
            yield from moving[:1]


def _swapped_hands(statement: code.Statement) -> list[code.ZoneOf]:
    match statement:
        case code.Do(value=code.Use(word=word, arguments=both)) if word.name == "swap":
            zones = [x for x in both if isinstance(x, code.ZoneOf) and x.zone.region.secret]
            if len(zones) == 2 and zones[0].zone is zones[1].zone:
                return zones if zones[0].zone.seen_by != "nobody" else []
    return []
