"""The whole table, as one viewer sees it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from gamekit.cli.drawing import cards
from gamekit.cli.drawing.board import Board
from gamekit.cli.drawing.legend import Data, Legend, is_shown
from gamekit.cli.drawing.players import hanging, held_zones, player_lines
from gamekit.runtime.interface import joined

# Lines for the latest events, the moves and the prompt.
_ROOM_FOR_NEWS = 10


def screen_lines(
    legend: Legend, view: Data, seats: Sequence[str], news: list[Text], *titles: str
) -> list[Text]:
    """What happened, the table that came of it, and the viewer's hand.

    `seats` has a note for each player, such as the name of its bot.
    """
    turn = "game over" if view["is_over"] else f"turn {view['turn']}" if view["turn"] else "setup"
    table = [_heading(legend, *titles, turn), *_table(legend, view, seats)]
    foot = _result(legend, view) if view["is_over"] else _hands(legend, view)
    # Above a tall board, the news would have scrolled away before it was read.
    is_tall = (
        bool(legend.game["board"]) and len(table) + _ROOM_FOR_NEWS > legend.terminal.console.height
    )
    return [Text(), *(_stack(table, news, foot) if is_tall else _stack(news, table, foot))]


def _heading(legend: Legend, *parts: str) -> Text:
    words = legend.text(f" {' · '.join([legend.game['name'], *parts])} ", "bold")
    rest = legend.terminal.width - words.cell_len - 2
    return legend.text("──", "dim") + words + legend.text("─" * rest, "dim")


def _table(legend: Legend, view: Data, seats: Sequence[str]) -> list[Text]:
    board, width = Board(legend, view), legend.terminal.width
    key = legend.terminal.lines(board.key(), width) if board.key() else []
    inner, height = board.hollow
    if inner >= width // 2:
        players = player_lines(legend, view, seats, inner, whereabouts=False)
        middle = _stack(players, _shared(legend, view, inner, in_words=True))
        if len(middle) + len(key) <= height and all(line.cell_len <= inner for line in key):
            gap = [Text()] * (len(middle) + len(key) < height)
            return board.lines(middle + gap + key)
    players = player_lines(legend, view, seats, width)
    return _stack(board.lines() + key, players, _shared(legend, view, width))


def _result(legend: Legend, view: Data) -> list[Text]:
    names = [legend.names[winner] for winner in view["winners"]] or ["Nobody"]
    reason, verb = legend.game["ends"][view["end_reason"]], "win" if names[1:] else "wins"
    words = legend.text(f"Game over ({reason}). {joined(names)} {verb}.", "bold")
    return legend.terminal.lines(words, legend.terminal.width)


def _hands(legend: Legend, view: Data) -> list[Text]:
    lines = []
    for name, keys in held_zones(legend, view).items():
        lines.append(legend.text(f"your {legend.game['zones'][name]['label']}", "dim"))
        lines += cards.hand(legend, keys, legend.terminal.width)
    return lines


def detail_lines(legend: Legend, view: Data) -> list[Text]:
    """All that the picture cuts short, in words: every space, pile and card in sight."""
    game, entries = legend.game, []
    for key, space in game["spaces"].items():
        owned = view["spaces"].get(key, {"state": {}, "zones": {}})
        parts = _facts(legend, space) + [
            legend.text(field["label"] + " ") + legend.value(field, owned["state"])
            for field in legend.fields("space")
            if owned["state"].get(field["name"]) is not None
        ]
        if parts or not space["kinds"]:
            entries.append((space["label"], parts))
        entries += [
            (f"{space['label']}, {game['zones'][name]['label']}", [cards.summary(legend, zone)])
            for name, zone in owned["zones"].items()
            if zone["count"]
        ]
    in_sight: dict[str, None] = {}
    owners = [("", view["table"]), *((f"{each['name']}'s ", each) for each in view["players"])]
    for owner, owned in owners:
        for name, zone in owned["zones"].items():
            entries.append((owner + game["zones"][name]["label"], [cards.summary(legend, zone)]))
            in_sight |= dict.fromkeys(zone["cards"] or zone["known"])
    described = (game["cards"][key] for key in in_sight if game["cards"][key]["about"])
    entries += [(card["label"], _facts(legend, card)) for card in described]
    lines = legend.terminal.lines(legend.text(game["about"]), legend.terminal.width)
    for label, parts in entries:
        title = legend.text(f"{label}{': ' if parts else ''}", "bold")
        lines += hanging(legend, title, Text(", ").join(parts), legend.terminal.width)
    return lines


def _facts(legend: Legend, thing: Data) -> list[Text]:
    words = [
        f"{name.replace('_', ' ')} {legend.fact(name, value)}"
        for name, value in legend.facts(thing).items()
        if value is not None and name not in ("row", "column", "number")
    ]
    return [legend.text(each) for each in (*words, thing["about"]) if each]


def _shared(legend: Legend, view: Data, width: int, in_words: bool = False) -> list[Text]:
    table = view["table"]
    fields = [
        [legend.text(field["label"] + " ", "dim") + legend.gauge(field, table["state"])]
        for field in filter(is_shown, legend.fields("table"))
    ]
    for name, zone in table["zones"].items():
        about = legend.game["zones"][name]
        label = legend.text(about["label"] + " ", "dim")
        if not zone["count"] and about["seen_by"] == "nobody":
            fields.append([label + Text("empty")])
        elif zone["count"] and in_words:
            words = cards.summary(legend, zone | {"known": []})
            fields.append(hanging(legend, label, words, width))
    piles = [] if in_words else cards.piles(legend, table["zones"], width)
    return cards.side_by_side(fields, width, gap=3) + piles


def _stack(*parts: list[Text]) -> list[Text]:
    return [line for part in parts if part for line in (Text(), *part)][1:]
