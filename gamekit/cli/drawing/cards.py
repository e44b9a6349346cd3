"""Cards drawn as cards: hands, and the piles on the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.text import Text

from gamekit.cli.drawing.canvas import fit, side_by_side
from gamekit.cli.drawing.styles import Styles, shade
from gamekit.model.actions import face_of
from gamekit.present.scene_looks import by_text, in_words
from gamekit.present.scene_types import Zone

_WIDEST_FACE = 10
_MOST_FACE_LINES = 3
# In a larger hand of named cards, those that are alike are drawn once.
_MOST_UNSTACKED = 7
# A larger hand is listed in words.
_MOST_DRAWN = 32


def hand(styles: Styles, keys: Sequence[str], width: int) -> list[Text]:
    """Cards that all have a text and no symbol need no picture: their names lead their texts."""
    looks = [styles.looks["cards"][key] for key in keys]
    if any(in_words(styles.looks, key) for key in keys):
        return _with_stats(styles, keys, width)
    if all(card["about"] and not card["symbol"] for card in looks):
        return texts(styles, keys, width)
    faces = [styles.card(key) for key in keys]
    if len(keys) > _MOST_UNSTACKED and not all(card["symbol"] for card in looks):
        counts = Counter(map(face_of, keys))
        looks = [styles.looks["cards"][key] for key in counts]
        faces = [styles.cards([key] * count) for key, count in counts.items()]
    inner = max(3, min(_WIDEST_FACE, max(face.cell_len for face in faces)))
    wrapped = [styles.terminal.lines(face, inner)[:_MOST_FACE_LINES] for face in faces]
    height = max(map(len, wrapped))
    cards = (
        _card(styles, lines, inner, height, card["colour"])
        for lines, card in zip(wrapped, looks, strict=True)
    )
    if len(keys) > _MOST_DRAWN:
        return styles.terminal.lines(styles.cards(keys), width) + texts(styles, keys, width)
    # A number card's text seldom says more than its face, and `look` has it.
    told = (key for key in keys if not styles.looks["cards"][key]["symbol"].isdigit())
    return side_by_side(cards, width, gap=0) + texts(styles, told, width)


def _with_stats(styles: Styles, keys: Sequence[str], width: int) -> list[Text]:
    lines, looks = [], styles.looks["cards"]
    for key, count in Counter(map(face_of, keys)).items():
        name = Text.assemble(
            "  ", styles.text(f"{count} × " * (count > 1)), styles.in_full(key), " "
        )
        lines += styles.hanging(name, styles.text(looks[key]["about"], "dim"), width)
    return lines


def texts(styles: Styles, keys: Iterable[str], width: int) -> list[Text]:
    return [
        line
        for text, alike in by_text(styles.looks, keys).items()
        for line in styles.hanging(
            Text.assemble("  ", styles.cards(alike), ": "), styles.text(text, "dim"), width
        )
    ]


def piles(styles: Styles, zones: Sequence[Zone], width: int) -> list[Text]:
    """The top or the back of each pile, and then in words the cards that this does not show."""
    blocks, notes = [], []
    for zone in (zone for zone in zones if zone["count"]):
        caption, cards = styles.labelled(zone["label"], Text(str(zone["count"]))), zone["cards"]
        if zone["kind"] == "row":
            notes += styles.hanging(
                styles.labelled(zone["label"] + ":", Text()), styles.zone(zone), width
            )
        elif zone["is_face_down"]:
            blocks.append([caption, *_card(styles, [styles.text("░░░", "blue")], 3, 1, None)])
        elif zone["is_ordered"] or len(cards) == 1:
            face, colour = styles.card(cards[-1]), styles.looks["cards"][cards[-1]]["colour"]
            inner = min(max(3, face.cell_len), 2 * _WIDEST_FACE + 4)
            blocks.append([caption, *_card(styles, [face], inner, 1, colour)])
            blocks[-1][2] += _beneath(styles, cards[:-1])
        else:
            listed = styles.labelled(zone["label"] + ":", styles.cards(cards))
            notes += styles.terminal.lines(listed, width)
    return side_by_side(blocks, width, gap=2) + notes


def _beneath(styles: Styles, cards: Sequence[str]) -> Text:
    """As many of those under the top card as are quick to read."""
    faces: list[Text] = []
    for face in map(styles.card, reversed(cards)):
        if " " in face.plain or sum(f.cell_len + 1 for f in (*faces, face)) > 2 * _WIDEST_FACE:
            break
        faces.append(face)
    return styles.labelled(" on", Text(" ").join(faces)) if faces else Text()


def _card(
    styles: Styles, face: Sequence[Text], width: int, height: int, colour: str | None
) -> list[Text]:
    def edge(signs: str) -> Text:
        return styles.text(signs, shade(colour) or "dim")

    padded = [*face, *[Text()] * (height - len(face))]
    return [
        edge(f"╭{'─' * width}╮"),
        *(edge("│") + fit(line, width, centred=True) + edge("│") for line in padded),
        edge(f"╰{'─' * width}╯"),
    ]
