"""Cards drawn as cards: hands, and the piles on the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.text import Text

from gamekit.cli.drawing.canvas import fit
from gamekit.cli.drawing.legend import Data, Legend, shade

Block = list[Text]

_WIDEST_FACE = 10
_MOST_FACE_LINES = 3
# A larger hand is listed in words.
MOST_DRAWN = 32


def hand(legend: Legend, keys: Sequence[str], width: int) -> list[Text]:
    faces = [legend.card(key) for key in keys]
    inner = _face_width(faces)
    wrapped = [legend.terminal.lines(face, inner)[:_MOST_FACE_LINES] for face in faces]
    height = max(map(len, wrapped))
    colours = [shade(legend.game["cards"][key]["colour"]) for key in keys]
    cards = [
        _card(legend, lines, inner, height, colour)
        for lines, colour in zip(wrapped, colours, strict=True)
    ]
    return side_by_side(cards, width, gap=0)


def piles(legend: Legend, zones: Data, width: int) -> list[Text]:
    """The top or the back of each pile, and then in words the cards that this does not show."""
    blocks, notes = [], []
    for name, zone in zones.items():
        about, cards = legend.game["zones"][name], zone["cards"]
        caption = legend.text(about["label"] + " ", "dim") + Text(str(zone["count"]))
        if not zone["count"]:
            continue
        if cards is None:
            blocks.append([caption, *_card(legend, [legend.text("░░░", "blue")], 3, 1, "")])
        elif about["ordered"] or len(cards) == 1:
            face = legend.card(cards[-1])
            inner = min(max(3, face.cell_len), 2 * _WIDEST_FACE + 4)
            colour = shade(legend.game["cards"][cards[-1]]["colour"])
            blocks.append([caption, *_card(legend, [face], inner, 1, colour)])
            _add_beneath(legend, blocks[-1], cards[:-1])
        else:
            listed = legend.text(about["label"] + ": ", "dim") + legend.cards(cards)
            notes += legend.terminal.lines(listed, width)
    return side_by_side(blocks, width, gap=2) + notes


def _add_beneath(legend: Legend, block: Block, cards: Sequence[str]) -> None:
    """Beside the top card, as many of those under it as are quick to read."""
    faces: list[Text] = []
    for key in reversed(cards):
        faces.append(legend.card(key))
        if sum(face.cell_len + 1 for face in faces) > 2 * _WIDEST_FACE or " " in faces[-1].plain:
            faces.pop()
            break
    if faces:
        block[2] += legend.text(" on ", "dim") + Text(" ").join(faces)


def summary(legend: Legend, zone: Data) -> Text:
    """A zone in a line: its cards, or how many there are and which of them the viewer knows."""
    if not zone["count"]:
        return legend.text("-", "dim")
    if zone["cards"] is not None:
        return legend.cards(zone["cards"])
    words = Text(f"{zone['count']} card{'s' * (zone['count'] > 1)}")
    if zone["known"]:
        is_all = len(zone["known"]) == zone["count"]
        words += Text(": " if is_all else ", with ") + legend.cards(zone["known"])
    return words


def side_by_side(blocks: Iterable[Block], width: int, gap: int) -> list[Text]:
    """Left to right, and on to a new row when one is full."""
    rows: list[list[tuple[Block, int]]] = []
    used = width
    for block in blocks:
        own = max(line.cell_len for line in block)
        if used + own > width:
            rows.append([])
            used = 0
        rows[-1].append((block, own))
        used += own + gap
    lines = [
        Text(" " * gap).join(fit(block[y] if y < len(block) else Text(), own) for block, own in row)
        for row in rows
        for y in range(max(len(block) for block, _ in row))
    ]
    for line in lines:
        line.rstrip()
    return lines


def _face_width(faces: Sequence[Text]) -> int:
    return max(3, min(_WIDEST_FACE, max(face.cell_len for face in faces)))


def _card(legend: Legend, face: Sequence[Text], width: int, height: int, colour: str) -> Block:
    def edge(signs: str) -> Text:
        return legend.text(signs, colour or "dim")

    padded = [*face, *[Text()] * (height - len(face))]
    return [
        edge(f"╭{'─' * width}╮"),
        *(edge("│") + fit(line, width, centred=True) + edge("│") for line in padded),
        edge(f"╰{'─' * width}╯"),
    ]
