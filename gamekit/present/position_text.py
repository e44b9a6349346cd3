"""Paints a scene as sentences, for a chat or a screen reader."""

from __future__ import annotations

import collections
from collections.abc import Iterable, Iterator

from gamekit.model.english import capital, joined
from gamekit.present.scene_looks import by_text, in_words
from gamekit.present.scene_types import Counter, Looks, Piece, Place, Result, Scene, Zone


def position_text(looks: Looks, scene: Scene) -> str:
    """A paragraph to a line."""
    paragraphs = _Writer(looks, scene).paragraphs()
    names = tuple(player["name"] for player in looks["players"])
    lines = (" ".join(_sentence(each, names) for each in paragraph) for paragraph in paragraphs)
    return "\n".join(filter(None, lines))


def _sentence(words: str, names: tuple[str, ...]) -> str:
    """A person's name keeps its own capitals."""
    words = " ".join(words.split())
    words = words if words.startswith(names) else capital(words)
    return words if words.endswith((".", "?", "!")) else words + "."


def _value(counter: Counter) -> str:
    return {"?": "hidden", "-": "none"}.get(counter["text"], counter["text"])


class _Writer:
    def __init__(self, looks: Looks, scene: Scene) -> None:
        self.looks, self.scene, self.viewer = looks, scene, scene["viewer"]

    def paragraphs(self) -> Iterator[Iterable[str]]:
        scene, table = self.scene, self.scene["table"]
        turn = f"turn {scene['turn']}" if scene["turn"] else "setting up"
        you = [] if self.viewer is None else [f"You are {self.name(self.viewer)}"]
        yield [f"{self.looks['name']}, {turn}", *you]
        for place in sorted(scene["places"], key=lambda each: each["seat"]):
            yield self.place(place)
        yield [*(f"{each['label']}: {_value(each)}" for each in table["counters"]), *self.piles()]
        yield filter(None, map(self.piece, scene["pieces"]))
        yield self.board()
        yield from self.card_texts()
        yield self.result(scene["result"]) if scene["result"] else self.waiting()

    def name(self, player: int) -> str:
        return self.looks["players"][player]["name"]

    def does(self, player: int, yours: str, theirs: str) -> str:
        return f"you {yours}" if player == self.viewer else f"{self.name(player)} {theirs}"

    def whose(self, player: int) -> str:
        return "your" if player == self.viewer else f"{self.name(player)}'s"

    def place(self, place: Place) -> Iterator[str]:
        player = place["player"]
        if place["has_resigned"]:
            yield f"{self.does(player, 'have', 'has')} resigned"
        elif not place["is_in_game"]:
            yield f"{self.does(player, 'are', 'is')} out of the game"
        if place["team"]:
            yield f"{self.does(player, 'are', 'is')} in team {place['team']}"
        for counter in filter(None, (place["score"], *place["counters"])):
            if counter["kind"] == "place":
                yield f"{self.does(player, 'are', 'is')} on {counter['text']}"
            else:
                yield f"{self.whose(player)} {counter['label']}: {_value(counter)}"
        yield from filter(None, map(self.piece, place["pieces"]))
        for zone in place["zones"]:
            if zone["count"] or zone["name"] == "hand":
                yield from self.zone(f"{self.whose(player)} {zone['label']}", zone)

    def piece(self, piece: Piece) -> str:
        parts = [
            f"on {each['text']}" if each["kind"] == "place" else f"{each['label']} {_value(each)}"
            for each in piece["counters"]
        ]
        if die := piece["die"]:
            parts.insert(0, str(die["face"] or "hidden"))
        return f"{piece['label']}: {', '.join(parts)}" if parts else ""

    def cards(self, keys: Iterable[str]) -> str:
        labels = collections.Counter(self.looks["cards"][key]["label"] for key in keys)
        return joined([label if n == 1 else f"{label} ({n} copies)" for label, n in labels.items()])

    def in_full(self, card: str | None, notes: list[str]) -> str:
        notes = [f"{each[1:]} copies" if each.startswith("×") else each for each in notes]
        more = ", ".join(in_words(self.looks, card, notes) if card else notes)
        label = self.looks["cards"][card]["label"] if card else "a hidden card"
        return f"{label} ({more})" if more else label

    def zone(self, name: str, zone: Zone) -> Iterator[str]:
        count, cards = zone["count"], zone["cards"]
        amount = f"{count} card{'s' * (count != 1)}"
        if not count:
            yield f"{name}: no cards"
        elif zone["places"] or zone["kind"] == "row":
            places = [(each["card"], each["notes"]) for each in zone["places"]]
            cards_in_order = places or [(card, []) for card in cards]
            yield f"{name}: {'; '.join(self.in_full(*each) for each in cards_in_order)}"
        elif zone["is_face_down"]:
            yield f"{name}: {amount}, face down"
        elif zone["is_ordered"] and zone["kind"] == "pile" and count > 1:
            yield f"{name}: {amount}, with {self.cards(cards[-1:])} on top"
        else:
            yield f"{name}: {self.cards(cards)}"
        if zone["is_remembered"]:
            yield f"Remembered there: {self.cards(cards)}"

    def piles(self) -> Iterator[str]:
        for zone in self.scene["table"]["zones"]:
            if zone["count"] or zone["is_stock"]:
                yield from self.zone(zone["label"], zone)

    def board(self) -> Iterator[str]:
        alike = collections.defaultdict(list)
        for key, space in self.scene["spaces"].items():
            label = self.looks["spaces"][key]["label"]
            for counter in space["counters"]:
                if counter["player"] is not None and counter["label"] == "owner":
                    alike[self.does(counter["player"], "have", "has")].append(label)
                else:
                    alike[f"{counter['label']}: {_value(counter)} on"].append(label)
            for zone in space["zones"]:
                yield from self.zone(f"{zone['label']} on {label}", zone)
        yield from (f"{words} {joined(labels)}" for words, labels in alike.items())

    def card_texts(self) -> Iterator[list[str]]:
        """Of the cards in the viewer's hand."""
        own = [] if self.viewer is None else self.scene["places"][self.viewer]["zones"]
        held = dict.fromkeys(key for zone in own if zone["kind"] == "hand" for key in zone["cards"])
        for text, keys in by_text(self.looks, () if self.scene["result"] else held).items():
            yield [f"{self.cards(keys)}: {text}"]

    def waiting(self) -> Iterator[str]:
        waited = [place["player"] for place in self.scene["places"] if place["is_waited_for"]]
        if others := [self.name(player) for player in waited if player != self.viewer]:
            yield f"Waiting for {joined(others)}"
        if question := self.scene["question"]:
            yield question["text"]
            if question["progress"]:
                yield question["progress"]
            if form := question["form"]:
                yield from (f"{row['label']}: {row['text']}" for row in form["rows"][: form["now"]])
                if form["picked"]:
                    yield f"Picked so far: {joined([each['text'] for each in form['picked']])}"

    def result(self, result: Result) -> Iterator[str]:
        yield f"Game over: {result['reason']}"
        yield result["headline"]
        if result["line"]:
            labels = [self.looks["spaces"][key]["label"] for key in result["line"]]
            yield f"The winning line is {joined(labels)}"
