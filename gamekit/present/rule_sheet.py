"""The rules for players, as plain data: what a spec says in words, and what it declares.

Code is never put into words. Text is the spec's own, so a painter must escape it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TypedDict

from gamekit.model import code
from gamekit.model.checked import Action, CheckedGame, End
from gamekit.model.english import capital, singular, with_article
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER, Nouns, phrase
from gamekit.present.rule_sheet_cards import thing_entries
from gamekit.present.rule_sheet_things import Entry, code_in, components, entry, space_noun
from gamekit.present.scene_types import Looks

_OVERRULING = "Where these differ from the rules below, follow these."
# After a number, these show that it is not counting the next word, as in `Take {n} coins`.
_ENDS_A_NOUN = r"(?=$| (at|by|for|from|in|into|of|on|to|with)\b)"
_PLACED_PARAGRAPHS = ("aim", "setup", "turn", "score")


class Section(TypedDict):
    heading: str
    paragraphs: list[str]
    entries: list[Entry]


class RuleSheet(TypedDict):
    title: str
    # Such as `For 2 to 4 players`.
    players: str
    sections: list[Section]


def rule_sheet(game: CheckedGame, looks: Looks) -> RuleSheet:
    nouns = game.nouns
    fewest, most = nouns.fewest_players, nouns.most_players
    counts = f"{fewest} to {most}" if fewest < most else str(most)
    teams = f", in {nouns.teams} teams" if nouns.teams > 1 else ", as one team" * nouns.teams
    return {
        "title": game.name,
        "players": f"For {counts} player{'s' * (most > 1)}{teams}",
        "sections": [
            each for each in _sections(game, looks) if each["paragraphs"] or each["entries"]
        ],
    }


def as_text(sheet: RuleSheet) -> str:
    """A paragraph or an entry to a line, for whatever shows it to wrap."""
    lines = [sheet["title"], sheet["players"]]
    for section in sheet["sections"]:
        lines += ["", section["heading"].upper(), *section["paragraphs"]]
        for each in section["entries"]:
            lines += [f"- {_line(each)}", *(f"  - {_line(one)}" for one in each["variants"])]
    return "\n".join(lines)


def _line(entry: Entry) -> str:
    name = f"{entry['name']} ({entry['note']})" if entry["note"] else entry["name"]
    return f"{name}: {entry['text']}" if entry["text"] else name


def _sections(game: CheckedGame, looks: Looks) -> Iterator[Section]:
    nouns, written, played = game.nouns, game.texts.how_to_play, code_in(game, *game.phases)
    house_rules = [entry(name, about) for name, about in game.texts.house_rules]
    yield _section("Aim", written.get("aim", "" if house_rules else game.about))
    yield _section("House rules", _OVERRULING * bool(house_rules), house_rules)
    yield _section("Components", "", components(game, looks, played))
    yield _section("Setting up", written.get("setup", ""))
    yield _turn(game, played)
    for name, text in written.items():
        if name not in _PLACED_PARAGRAPHS:
            yield _section(capital(phrase(name)), text)
    decks = dict.fromkeys(card.deck for card in nouns.cards if card.count)
    for deck in decks:
        cards = [card for card in nouns.cards if card.deck == deck and card.count]
        home = next((zone.label for zone in nouns.zones if zone.deck == deck), phrase(deck))
        heading = f"Cards: {home}" if len(decks) > 1 else "Cards"
        yield _section(heading, "", thing_entries(game, cards, looks["cards"]))
    heading = f"Special {space_noun(nouns.spaces)[1]}"
    yield _section(heading, "", thing_entries(game, nouns.spaces, looks["spaces"]))
    yield _section("Scoring", written.get("score", ""))
    yield _section("How it ends", "", _ends(game, played))
    yield _section("Options", "", _options(game))


def _section(heading: str, text: str, entries: Iterable[Entry] = ()) -> Section:
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n[ \t]*\n", text))
    return {"heading": heading, "paragraphs": [*filter(None, paragraphs)], "entries": [*entries]}


def _turn(game: CheckedGame, played: list[Node]) -> Section:
    offered = {each.action for ask in played if isinstance(ask, code.Ask) for each in ask.offers}
    notes = {each.action: "at any time" for each in game.any_time.offers} if game.any_time else {}
    moves = [
        entry(_move(game.nouns, action), game.texts.of_entry("actions", name), notes.get(name, ""))
        for name, action in sorted(game.actions.items(), key=lambda each: each[0] == "pass")
        if name in offered
    ]
    if text := game.texts.how_to_play.get("turn"):
        return _section("A turn", text, (move for move in moves if move["text"] or move["note"]))
    return _section("A turn", "The moves are:" * bool(moves), moves)


def _move(nouns: Nouns, action: Action) -> str:
    """Its label, with `a card` or the like for each choice."""
    label, rest = action.label, []
    for each in action.parameters:
        label = label.replace(f"{{{each.name}}}", phrase(each.name))
    for choice in action.choices:
        name, type = choice.item.name, choice.item.shape.type
        sort = _space_noun(nouns, choice) if type is nouns.space else phrase(type.name)
        words = "…" if type is NUMBER else with_article(sort)
        words = phrase(name) if choice.amounts else words
        if (slot := f"{{{name}}}") in action.label:
            if type is NUMBER and not choice.amounts:
                is_one = name[2:] and singular(name) == name
                label = re.sub(rf"(?<=[$£€]){slot}", "…", label)
                words = phrase(name)
                label = re.sub(
                    f"(?<= ){slot}{_ENDS_A_NOUN}", with_article(words) if is_one else words, label
                )
            label = re.sub(rf"\ban? {slot}", with_article(sort), label).replace(slot, words)
        else:
            rest.append(words)
    # A list of an offer's parts would say less than its label.
    rest = [] if rest[1:] and any(choice.amounts for choice in action.choices) else rest
    return capital(f"{label} {', '.join(rest)}".strip())


def _space_noun(nouns: Nouns, choice: code.Choice) -> str:
    source, kind = choice.source, nouns.kinds.get(choice.item.name)
    while isinstance(source, code.Filter):
        source = source.source
    among = source.values if isinstance(source, code.Members) else ()
    if not among and kind and kind.type is nouns.space:
        among = tuple(kind.members)
    return space_noun([nouns.spaces[n] for n in among] or nouns.spaces)[0]


def _ends(game: CheckedGame, played: list[Node]) -> Iterator[Entry]:
    called = {each.end for each in played if isinstance(each, code.EndGame)}
    for name, end in game.ends.items():
        if end.when or name in called:
            yield entry(capital(end.label), game.texts.of_entry("ends", name) or _winners(end))
    limit = f"{game.nouns.turn_limit:,} turn{'s' * (game.nouns.turn_limit > 1)}"
    yield entry("Turn limit", f"After {limit} in all, the game stops with no winner.")


def _winners(end: End) -> str:
    if end.winners is None:
        return "Nobody wins."
    if not end.names_winners:
        return "The highest score wins."
    return "Whoever does this wins." if end.winners.place.source.strip() == "me" else ""


def _options(game: CheckedGame) -> Iterator[Entry]:
    for name, option in game.nouns.options.items():
        value, usual = map(option.type.label, (option.value, option.default))
        if not name.startswith("_"):
            note = value if value == usual else f"{value}, usually {usual}"
            yield entry(capital(phrase(name)), option.about, note)
