"""The whole table, as one viewer sees it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.text import Text

from gamekit.cli.drawing import cards
from gamekit.cli.drawing.board import Board
from gamekit.cli.drawing.canvas import side_by_side
from gamekit.cli.drawing.players import player_lines, sheet_lines
from gamekit.cli.drawing.shapes import shape_lines
from gamekit.cli.drawing.styles import Styles
from gamekit.present.scene_types import Result, Scene, Zone

# Lines for the gaps, the moves and the prompt.
_ROOM_TO_ASK = 7


def screen_lines(
    styles: Styles, scene: Scene, seats: Sequence[str], news: list[Text], *titles: str
) -> list[Text]:
    """What happened, the table that came of it, and the viewer's hand or the result.

    `seats` has a note for each player, such as the name of its bot.
    """
    result = scene["result"]
    turn = "game over" if result else f"turn {scene['turn']}" if scene["turn"] else "setup"
    table = [_heading(styles, *titles, turn), *_table(styles, scene, seats)]
    foot = _result(styles, result) if result else _hands(styles, scene)
    # Above a tall table, the news would have scrolled away before it was read.
    is_tall = result or len(news + table + foot) + _ROOM_TO_ASK > styles.terminal.console.height
    return [Text(), *(_stack(table, news, foot) if is_tall else _stack(news, table, foot))]


def _heading(styles: Styles, *parts: str) -> Text:
    words = styles.text(f" {' · '.join([styles.looks['name'], *parts])} ", "bold")
    rest = styles.terminal.width - words.cell_len - 2
    return styles.text("──", "dim") + words + styles.text("─" * rest, "dim")


def _table(styles: Styles, scene: Scene, seats: Sequence[str]) -> list[Text]:
    width, drawn = styles.terminal.width, sheet_lines(styles, scene)
    if (look := styles.looks["board"]) and look["drawing"]:
        # It stays put for two people at one keyboard.
        is_opposite = scene["viewer"] == 1 and any(seats)
        drawn = shape_lines(styles, (is_opposite and look["opposite"]) or look["drawing"], scene)
    elif look and look["style"] == "piles":
        drawn = _piles_on_spaces(styles, scene, width)
    elif look:
        board = Board(styles, look, scene)
        key = styles.terminal.lines(board.key(), width) if board.key() else []
        inner, height = board.hollow
        if inner >= width // 2:
            players = player_lines(styles, scene, seats, inner, whereabouts=False)
            middle = _stack(players, _shared(styles, scene, inner, in_words=True))
            if len(middle) + len(key) <= height and all(line.cell_len <= inner for line in key):
                gap = [Text()] * (len(middle) + len(key) < height)
                return board.lines(middle + gap + key)
        drawn = board.lines() + key
    return _stack(drawn, player_lines(styles, scene, seats, width), _shared(styles, scene, width))


def _piles_on_spaces(styles: Styles, scene: Scene, width: int) -> list[Text]:
    spaces, lines = {k: each for k, each in styles.looks["spaces"].items() if each["at"]}, []
    widest = max(len(each["label"]) for each in spaces.values())
    for key, space in spaces.items():
        zones = scene["spaces"][key]["zones"] if key in scene["spaces"] else []
        held = Text(" / ").join(map(styles.zone, zones)) or styles.text("-", "dim")
        lines += styles.hanging(styles.labelled(space["label"].ljust(widest), Text()), held, width)
    return lines


def _shared(styles: Styles, scene: Scene, width: int, in_words: bool = False) -> list[Text]:
    counters, zones = scene["table"]["counters"], scene["table"]["zones"]
    parts = [[styles.labelled(each["label"], styles.gauge(each))] for each in counters]
    for piece in scene["pieces"]:
        values = [Text(f"[{piece['die']['face'] or '?'}]")] if piece["die"] else []
        values += map(styles.value, piece["counters"])
        parts += [[styles.labelled(piece["label"], Text(", ").join(values))]] if values else []
    for zone in zones:
        if zone["is_stock"] and not zone["count"]:
            parts.append([styles.labelled(zone["label"], Text("empty"))])
        elif zone["count"] and in_words:
            label = styles.labelled(zone["label"], Text())
            parts.append(styles.hanging(label, styles.zone(zone), width))
    lines = side_by_side(parts, width, gap=3)
    lines += [] if in_words else cards.piles(styles, zones, width)
    for name, zone in _zones(styles, scene):
        if zone["is_remembered"]:
            # All of a pile may come to be known, which is for `look` to list.
            is_long = zone["is_stock"] and len(zone["cards"]) > 1
            known = Text(f"{len(zone['cards'])} cards") if is_long else styles.cards(zone["cards"])
            lines += styles.hanging(styles.labelled(f"remembered in {name}:", Text()), known, width)
    return lines


def _zones(styles: Styles, scene: Scene) -> Iterator[tuple[str, Zone]]:
    """Each with its full name."""
    yield from ((zone["label"], zone) for zone in scene["table"]["zones"])
    for place in scene["places"]:
        yield from ((f"{styles.names[place['player']]}'s {z['label']}", z) for z in place["zones"])
    for key, space in scene["spaces"].items():
        label = styles.looks["spaces"][key]["label"]
        yield from ((f"{label}, {zone['label']}", zone) for zone in space["zones"])


def _result(styles: Styles, result: Result) -> list[Text]:
    width = styles.terminal.width
    words = styles.text(f"Game over ({result['reason']}). {result['headline']}.", "bold")
    lines = styles.terminal.lines(words, width)
    for standing in result["standings"] if result["standings"][0]["figures"] else ():
        figures = (
            styles.labelled(each["label"], styles.value(each)) for each in standing["figures"]
        )
        name = Text.assemble(f"  {standing['rank']}. ", styles.player(standing["player"]), ": ")
        lines += styles.hanging(name, Text(", ").join(figures), width)
    return lines


def _hands(styles: Styles, scene: Scene) -> list[Text]:
    lines = []
    for zone in [] if scene["viewer"] is None else scene["places"][scene["viewer"]]["zones"]:
        if zone["kind"] == "hand" and zone["count"] and not zone["is_face_down"]:
            lines.append(styles.text(f"your {zone['label']}", "dim"))
            lines += cards.hand(styles, zone["cards"], styles.terminal.width)
    return lines


def detail_lines(styles: Styles, scene: Scene) -> list[Text]:
    """All that the picture cuts short, in words: every space, pile and card in sight."""
    width, entries = styles.terminal.width, {}
    for key, space in styles.looks["spaces"].items():
        counters = scene["spaces"][key]["counters"] if key in scene["spaces"] else []
        facts = ", ".join(
            f"{each['label']} {each['text']}" for each in (*space["facts"], *counters)
        )
        if words := ". ".join(filter(None, (facts, space["about"]))):
            entries[space["label"], words] = styles.text(words)
    for mover in (each for each in scene["movers"] if each["tag"]):
        entries[styles.looks["spaces"][mover["at"]]["label"], mover["id"]] = styles.text(
            mover["label"]
        )
    zones = list(_zones(styles, scene))
    for name, zone in zones:
        known = Text(", remembered: ") + styles.cards(zone["cards"])
        entries[name, zone["id"]] = styles.zone(zone) + (known if zone["is_remembered"] else "")
    lines = styles.terminal.lines(styles.text(styles.looks["about"]), width)
    for (label, _), body in entries.items():
        lines += styles.hanging(styles.text(f"{label}: ", "bold"), body, width)
    in_sight = dict.fromkeys(card for _, zone in zones for card in zone["cards"])
    return lines + cards.texts(styles, in_sight, width)


def _stack(*parts: list[Text]) -> list[Text]:
    return [line for part in parts if part for line in (Text(), *part)][1:]
