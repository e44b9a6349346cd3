"""What a scene takes from events: the dice, the card just turned up, and changes to animate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamekit.model.nouns import with_unit
from gamekit.present.scene_parts import Parts
from gamekit.present.scene_types import Data, Die, Effect, Roll, Scene

_MOST_DICE = 6


def last_roll(events: Sequence[Data]) -> Roll | None:
    """The dice that were last thrown together, leaving out those of the setup."""
    rolls: list[Data] = []
    for event in reversed(events):
        if event["kind"] == "roll" and event["turn"] and event["amount"] is not None:
            if rolls and event["who"] != rolls[0]["who"]:
                break
            rolls.append(event)
        elif rolls and event["kind"] in ("action", "turn"):
            break
    dice: list[Die] = [{"face": each["amount"], "sides": each["what"]} for each in rolls]
    return {"player": rolls[0]["who"], "dice": dice[:_MOST_DICE][::-1]} if rolls else None


def last_changed(parts: Parts, events: Sequence[Data]) -> list[str]:
    """The spaces that were named, changed, left or reached in the latest turn that had any."""
    found: dict[str, None] = {}
    for event in reversed(events if parts.drawn else ()):
        if not event["turn"] or (found and event["kind"] == "turn"):
            break
        named = []
        if event["kind"] == "action":
            named = str(event["what"]).split()[1:]
        elif event["kind"] == "set":
            has_moved = (
                parts.place_fields.get(parts.piece_types.get(event["of"], "")) == event["what"]
            )
            named = [event["from"], event["to"]] if has_moved else [event["of"]]
        found |= dict.fromkeys(filter(parts.is_drawn, named))
    return list(found)


def add_last_cards(game: Data, scene: Scene, events: Sequence[Data]) -> None:
    """A card that is laid down and cleared away within one move would otherwise never be seen."""
    # In a row, such a card would be taken for one of the next deal.
    piles = {z["id"]: z for z in scene["table"]["zones"] if not z["count"] and z["kind"] != "row"}
    played = [z for place in scene["places"] for z in place["zones"] if z["kind"] == "played"]
    begun = {zone["name"] for zone in played if zone["count"]}
    piles |= {zone["id"]: zone for zone in played if zone["name"] not in begun}
    # A pile of the table's counts only if its card went back out of sight.
    hidden_again: dict[str, bool] = {}
    for event in reversed(events):
        if not piles or event["turn"] < scene["turn"] - len(scene["places"]):
            return
        if event["kind"] == "move":
            is_hidden = game["zones"][event["to"]["zone"]]["seen_by"] == "nobody"
            hidden_again.setdefault(" ".join(_address(event["from"])), is_hidden)
            zone = piles.pop(" ".join(_address(event["to"])), None)
            if zone and event["what"] and (zone["kind"] != "pile" or hidden_again.get(zone["id"])):
                zone["last"] = event["what"][-1]


def effects(parts: Parts, events: Sequence[Data], start: int) -> Iterator[Effect]:
    for n in range(start, len(events)):
        event = events[n]
        if event["kind"] == "roll" and event["turn"] and (roll := last_roll(events[: n + 1])):
            yield {"kind": "roll", "roll": roll}
        elif event["kind"] == "move":
            yield {
                "kind": "carry",
                "source": parts.empty_zone(*_address(event["from"])),
                "destination": parts.empty_zone(*_address(event["to"])),
                "count": event["amount"],
                "cards": event["what"] or [],
            }
        elif event["kind"] == "set":
            yield from _changes(parts, event, events[:n])


def _address(zone: Data) -> tuple[str, str]:
    owner = f"space:{zone['space']}" if "space" in zone else str(zone.get("player", "table"))
    return owner, zone["zone"]


def _changes(parts: Parts, event: Data, earlier: Sequence[Data]) -> Iterator[Effect]:
    thing, name, value = event["of"], event["what"], event["to"]
    if thing in parts.game["spaces"]:
        owner, of, mover = f"space:{thing}", "space", ""
    elif thing and thing not in parts.piece_types:
        # What lies on a card comes with the next scene.
        return
    elif thing:
        owner, of, mover = f"piece:{thing}", parts.piece_types[thing], f"piece {thing}"
    elif event["who"] is None:
        owner = of = mover = "table"
    else:
        owner, of, mover = str(event["who"]), "player", f"player {event['who']}"
    if parts.place_fields.get(of) == name and parts.is_drawn(value):
        path = _path(parts, event["from"], value, last_roll(earlier))
        yield {"kind": "walk", "mover": mover, "path": path}
    elif parts.is_shown(of, name):
        amount, unit = event["amount"], parts.field(of, name)["unit"] or ""
        yield {
            "kind": "count",
            "counter": parts.counter(owner, of, name, value),
            "space": thing if of == "space" else None,
            "change": "+" * (amount > 0) + with_unit(amount, unit) if amount else "",
        }


def _path(parts: Parts, start: str | None, end: str, roll: Roll | None) -> list[str]:
    """A mover steps along a track if the dice say how far it went. Otherwise it jumps."""
    faces = [die["face"] or 0 for die in roll["dice"]] if roll else []
    for track in [*parts.game["tracks"].values(), list(parts.game["spaces"])]:
        if start in track and end in track:
            first = track.index(start)
            steps = (track.index(end) - first) % len(track)
            if steps and steps in (sum(faces), *faces):
                way = (track[(first + n) % len(track)] for n in range(1, steps + 1))
                return list(filter(parts.is_drawn, way))
    return [end]
