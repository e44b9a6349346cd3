"""A position as one viewer should see it, as data for a painter. `scene_types` has the shapes.

scenes = Scenes(game.describe())  # once for a game
scenes.looks  # what never changes
scenes.scene(state.view(player), state.legal_actions(player))

It is made from a view and that viewer's events alone, so it can tell no secret.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamekit.model.actions import Action
from gamekit.model.english import joined
from gamekit.model.names import Names
from gamekit.model.nouns import phrase
from gamekit.model.program import RESIGNED
from gamekit.present.scene_board import drawn_spaces, winning_line
from gamekit.present.scene_effects import add_last_cards, effects, last_changed, last_roll
from gamekit.present.scene_looks import looks
from gamekit.present.scene_moves import question
from gamekit.present.scene_parts import Parts, plain_counter
from gamekit.present.scene_types import (
    Counter,
    Data,
    Die,
    Effect,
    Holdings,
    Looks,
    Mover,
    Piece,
    Place,
    Result,
    Scene,
    Standing,
)

# More movers on one space would be too small to pick, so each player's pieces make one stack.
_MOST_UNSTACKED = 9


class Scenes:
    """Makes the scenes of one game. It keeps nothing of any position, so tables can share it."""

    def __init__(self, description: Data, own_looks: Looks | None = None) -> None:
        self.description, self.looks = description, own_looks or looks(description)
        self._parts = Parts(description, drawn_spaces(self.looks))

    def named(self, names: Names) -> Scenes:
        """With a host's names for the players, whose colours and marks stay the spec's."""
        if not names.given:
            return self
        game, own = self.description, self.looks.copy()
        relabelled = {
            name: {key: names.label(type, n) for n, key in enumerate(type.keys)}
            for name, type in names.nouns.types.items()
            if name in game["types"] and names.changes(type)
        }
        description = dict(game) | {
            "players": game["players"] | {"names": names.players},
            "fields": [
                each | {"label": names.field(field)}
                for each, field in zip(game["fields"], names.nouns.fields, strict=True)
            ],
            "types": game["types"] | relabelled,
        }
        pairs = zip(self.looks["players"], names.players, strict=True)
        own["players"] = [look | {"name": name} for look, name in pairs]
        return Scenes(description, own)

    def scene(
        self,
        view: Data,
        actions: Sequence[Action] = (),
        events: Sequence[Data] = (),
        *,
        keeps_zeros: bool = False,
    ) -> Scene:
        """`events` are the viewer's latest, as JSON, which give `roll`, `last` and `changed`.

        `keeps_zeros` is for a painter that writes out a space's numbers even where they are 0.
        """
        shows_score = self._shows_score(view)
        places = [self._place(view, n, shows_score) for n in range(len(view["players"]))]
        neutral = view["table"].get("pieces", {})
        pieces = [self._piece(key, state) for key, state in neutral.items()]
        scene: Scene = {
            "viewer": view["player"],
            "turn": view["turn"],
            "places": places,
            "table": {
                "counters": self._parts.counters("table", "table", view["table"]["state"]),
                "zones": self._parts.zones("table", view["table"]["zones"]),
            },
            "pieces": pieces,
            "spaces": dict(self._spaces(view, keeps_zeros)),
            "movers": self._stacked(list(self._movers(view, places, pieces))),
            "changed": last_changed(self._parts, events),
            "roll": last_roll(events),
            "question": None,
            "result": None,
        }
        add_last_cards(self.description, scene, events)
        if actions:
            scene["question"] = question(self.description, view, scene, actions, self._parts.drawn)
        if view["is_over"]:
            scene["result"] = self._result(view, scene)
        return scene

    def effects(self, events: Sequence[Data], start: int = 0) -> list[Effect]:
        """What can be seen of the events from `start` on. Earlier ones say what the dice show."""
        return list(effects(self._parts, events, start))

    def turned_up(self, events: Sequence[Data]) -> str | None:
        """The last card that these events show the viewer by itself, from a stock."""
        zones = self.description["zones"]
        cards = (
            event["what"][0]
            for event in reversed(events)
            if event["kind"] in ("move", "reveal") and event["what"] and event["amount"] == 1
            if event["from"] and zones[event["from"]["zone"]]["seen_by"] == "nobody"
        )
        return next(cards, None)

    def _place(self, view: Data, n: int, shows_score: bool) -> Place:
        parts, player, owner = self._parts, view["players"][n], str(n)
        metrics = [
            plain_counter(owner, name, parts.labels[name], "-" if value is None else str(value))
            for name, value in player.get("metrics", {}).items()
        ]
        state, score = player["state"], None
        blank = {
            row["name"]
            for row in self.looks["sheet"]
            if state.get(row["filled"]) is False and state.get(row["name"]) == 0
        }
        counters = [
            each | {"text": "", "is_empty": True} if each["name"] in blank else each
            for each in parts.counters(owner, "player", state)
        ]
        if shows_score:
            label = parts.labels.get("score", "score")
            score = plain_counter(owner, "score", label, str(view["scores"][n]))
        return {
            "player": n,
            "seat": player["seat"],
            "team": None
            if self.description["players"]["teams"] in (None, 1)
            else player["team"] + 1,
            "is_in_game": player["in_game"],
            "has_resigned": n in view["resigned"],
            "is_waited_for": n in view["waiting_for"],
            "has_won": n in view["winners"],
            "score": score,
            "counters": counters + metrics,
            "pieces": [self._piece(key, state) for key, state in player["pieces"].items()],
            "zones": parts.zones(owner, player["zones"]),
        }

    def _shows_score(self, view: Data) -> bool:
        scores, hint = view["scores"], self._parts.labels.get("score")
        if scores is None or hint is not None:
            return bool(scores and hint)
        repeats = self._parts.is_shown("player", self.description["score_field"])
        return not (repeats or _only_says_who_won(view))

    def _piece(self, key: str, state: Data) -> Piece:
        parts = self._parts
        type, die = parts.piece_types[key], None
        counters = parts.counters(f"piece:{key}", type, state)
        is_on_board = parts.is_drawn(self._stands_on(type, state))
        for n, field in enumerate(() if is_on_board else parts.fields.get(type, ())):
            if field["type"] == "number" and field["min"] == 1 and field["max"]:
                die = Die(face=state.get(field["name"]), sides=field["max"])
                del counters[n]
                break
        return {
            "key": key,
            "label": self.description["types"][type][key],
            "type": phrase(type),
            "die": die,
            "face": parts.face(type, state),
            "counters": counters,
            "is_on_board": is_on_board,
            "is_numbered": key not in parts.unnumbered,
        }

    def _stands_on(self, of: str, state: Data) -> str | None:
        return state.get(self._parts.place_fields.get(of, ""))

    def _spaces(self, view: Data, keeps_zeros: bool) -> Iterator[tuple[str, Holdings]]:
        parts = self._parts
        for key, owned in view["spaces"].items():
            counters = [
                counter
                for name, value in owned["state"].items()
                if value is not None and parts.is_shown("space", name)
                if not (counter := parts.counter(f"space:{key}", "space", name, value))["is_empty"]
                or (keeps_zeros and value is not False)
            ]
            if counters or owned["zones"]:
                zones = [z for z in parts.zones(f"space:{key}", owned["zones"]) if z["count"]]
                if counters or zones:
                    yield key, {"counters": counters, "zones": zones}

    def _movers(self, view: Data, places: list[Place], neutral: list[Piece]) -> Iterator[Mover]:
        parts = self._parts
        for n, player in enumerate(view["players"]):
            look, at = self.looks["players"][n], self._stands_on("player", player["state"])
            if at and player["in_game"] and parts.is_drawn(at):
                yield _mover(f"player {n}", n, at, look["name"], look["mark"])
            for piece in places[n]["pieces"]:
                key = piece["key"]
                at = self._stands_on(parts.piece_types[key], player["pieces"][key])
                if at and piece["is_on_board"]:
                    yield _piece_mover(
                        piece,
                        n,
                        at,
                        look["mark"],
                        len(player["pieces"]) > 1,
                        parts.piece_symbols[key],
                    )
        for piece in neutral:
            key = piece["key"]
            at = self._stands_on(parts.piece_types[key], view["table"]["pieces"][key])
            if at and piece["is_on_board"]:
                mark = piece["label"][:1].upper()
                yield _piece_mover(
                    piece, None, at, mark, len(neutral) > 1, parts.piece_symbols[key]
                )
        at, name = self._stands_on("table", view["table"]["state"]), parts.place_fields.get("table")
        if at and name and parts.is_drawn(at) and parts.is_shown("table", name):
            label = parts.field("table", name)["label"]
            yield _mover("table", None, at, label, label[:1].upper())

    def _stacked(self, movers: list[Mover]) -> list[Mover]:
        if len(movers) <= _MOST_UNSTACKED:
            return movers
        crowds: dict[str, int] = defaultdict(int)
        for mover in movers:
            crowds[mover["at"]] += 1
        stacks = defaultdict(list)
        for mover in movers:
            is_stacked = crowds[mover["at"]] > _MOST_UNSTACKED and mover["id"].startswith("piece")
            stacks[f"stack {mover['player']} {mover['at']}" if is_stacked else mover["id"]].append(
                mover
            )
        return [self._stack(id, each) if each[1:] else each[0] for id, each in stacks.items()]

    def _stack(self, id: str, pieces: list[Mover]) -> Mover:
        player, at, mark = pieces[0]["player"], pieces[0]["at"], pieces[0]["mark"]
        whose = "A" if player is None else f"{self.looks['players'][player]['name']}'s"
        label = f"{whose} stack of {len(pieces)}"
        return _mover(id, player, at, label, mark, tag=f"×{len(pieces)}")

    def _result(self, view: Data, scene: Scene) -> Result:
        winners, scores = view["winners"], view["scores"] or [0] * len(scene["places"])
        merits = [
            (
                place["has_won"],
                not place["has_resigned"],
                place["is_in_game"],
                scores[place["player"]] or 0,
            )
            for place in scene["places"]
        ]
        standings: list[Standing] = [
            {
                "player": place["player"],
                "rank": 1 + sum(other > merit for other in merits),
                "figures": _figures(place, {row["name"] for row in self.looks["sheet"]}),
            }
            for place, merit in zip(scene["places"], merits, strict=True)
        ]
        owners = {
            key: counter["player"]
            for key, space in scene["spaces"].items()
            for counter in space["counters"]
            if counter["player"] is not None and self.looks["spaces"][key]["coordinates"]
        }
        names = [self.looks["players"][n]["name"] for n in winners] or ["Nobody"]
        # A game that keeps a score was won by that.
        may_be_a_line = _only_says_who_won(view) and all(
            grid["style"] in ("squares", "crossings") for grid in self.description["grids"]
        )
        return {
            "winners": winners,
            "headline": f"{joined(names)} {'win' if names[1:] else 'wins'}",
            "reason": self.description["ends"].get(view["end_reason"], RESIGNED[1]),
            "standings": sorted(standings, key=lambda each: each["rank"]),
            "line": winning_line(self.looks["spaces"], owners, winners) if may_be_a_line else [],
        }


def _only_says_who_won(view: Data) -> bool:
    """A game that keeps no score ends with 1 for each winner."""
    wins = [int(n in view["winners"]) for n in range(len(view["players"]))]
    return bool(view["is_over"] and view["scores"] in (None, wins))


def _figures(place: Place, on_the_sheet: set[str]) -> list[Counter]:
    numbers = [each for each in place["counters"] if each["kind"] in ("number", "meter")]
    numbers = [each for each in numbers if each["name"] not in on_the_sheet]
    return [place["score"], *numbers] if place["score"] else numbers


def _mover(
    id: str, player: int | None, at: str, label: str, mark: str, number: str = "", tag: str = ""
) -> Mover:
    return Mover(
        id=id, player=player, at=at, label=label, mark=mark, number=number, symbol="", tag=tag
    )


def _piece_mover(
    piece: Piece, player: int | None, at: str, mark: str, is_one_of_many: bool, symbol: str
) -> Mover:
    shown = [
        (each, each["label"] if each["kind"] == "flag" else each["text"])
        for each in piece["counters"]
        if each["kind"] != "place" and not each["is_empty"] and each["text"] != "?"
    ]
    notes = ", ".join(
        text if each["kind"] == "flag" else f"{each['label']} {text}" for each, text in shown
    )
    label = f"{piece['label']} ({notes})" if notes else piece["label"]
    number = re.search(r"\d*$", piece["key"]) if is_one_of_many and piece["is_numbered"] else None
    # The sign of its state, such as a crown, takes the place of its own.
    borne = next((each for each, _ in shown if each["symbol"]), None)
    tag = " ".join(each["symbol"] or text for each, text in shown if each is not borne)
    mover = _mover(
        f"piece {piece['key']}", player, at, label, mark, number[0] if number else "", tag
    )
    # Its number could be taken for what it hides.
    is_face_down = any(each["text"] == "?" for each in piece["counters"])
    mover["symbol"] = borne["symbol"] if borne else piece["face"] or symbol or "?" * is_face_down
    return mover
