"""Ties each legal action to the things in a scene that can be clicked to take it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from gamekit.model.actions import Action
from gamekit.model.english import capital
from gamekit.model.nouns import phrase
from gamekit.present.scene_board import board_style
from gamekit.present.scene_form import form, title
from gamekit.present.scene_looks import sheet_rows, value_text
from gamekit.present.scene_types import ChoiceList, Data, MoveGroup, Question, Scene, Zone

# More moves of one action than this are chosen from lists.
MOST_BUTTONS = 12
# Asked only so that the others cannot tell, they are not to be offered what they lack.
_ONLY_PASS = "you can only pass"
_ROUTE_HINT = "Pick one of the marked places and then a second, or drag from one to the other."


def question(
    game: Data, view: Data, scene: Scene, actions: Sequence[Action], drawn: frozenset[str]
) -> Question:
    by_name = defaultdict(list)
    for n, action in enumerate(actions):
        by_name[action.name].append(n)
    targets: dict[str, list[int]] = defaultdict(list)
    finder, picked = _Finder(game, scene, drawn, view.get("draft")), set()
    routes: dict[str, list[str]] = {}
    for moves in by_name.values():
        for n, target, is_choice in finder.targets(actions, moves):
            if n not in targets[target]:
                targets[target].append(n)
            if is_choice:
                picked.add(n)
    for n, action in enumerate(actions):
        things = (finder.things(*each) for each in _choices(game, action) if each[1] != "number")
        if len(route := list(dict.fromkeys(one for each in things for one in each))) == 2:
            routes[str(n)] = route
    groups: list[MoveGroup] = [
        {
            "moves": moves,
            "buttons": [n for n in moves if n not in picked],
            "lists": _lists(game, [actions[n] for n in moves]) if moves[MOST_BUTTONS:] else [],
        }
        for moves in by_name.values()
    ]
    is_reaction = (
        view["turn"] and view["active_player"] != view["player"] and len(view["waiting_for"]) == 1
    )
    names = [] if view["prompt"] else [actions[n].name for n in sorted(picked)]
    kinds = [target.split()[0] for target, moves in targets.items() if picked.intersection(moves)]
    draft = view.get("draft")
    begun = draft and title(game, draft)
    return {
        "text": (_ONLY_PASS if is_reaction and [*by_name] == ["pass"] else view["prompt"])
        or begun
        or ("your answer" if is_reaction and "pass" in by_name else "your move"),
        "progress": _size(view["pick"]) if draft else _progress(view.get("pick")),
        "spaces": _spaces_named(game, view["prompt"] or ""),
        "hint": _ROUTE_HINT if len(routes) == len(picked) > 0 else _hint(game, names, kinds),
        "notes": {
            each["key"]: ", ".join(each["notes"])
            for zone in finder.zones
            for each in zone["places"]
            if "#" in each["key"] and each["notes"]
        },
        "targets": dict(targets),
        "routes": routes,
        "groups": groups,
        "form": form(game, draft, actions) if draft else None,
        "is_aside": view["player"] not in view["waiting_for"],
    }


def is_named_by(card_label: str, action_label: str) -> bool:
    """An action such as "Play Shield" chooses no card, but a person will still reach for it."""
    return f" {card_label.lower()} " in f" {action_label.lower()} "


def move_name(label: str) -> str:
    """An action's label without what it chooses: `Run an errand with` is `Run an errand`."""
    return re.sub(r"( (with|on|to|at|in|from|for|…))+$", "", re.sub(r"\{\w+\}", "…", label))


def _spaces_named(game: Data, prompt: str) -> list[str]:
    """Longer labels first, since `Square 1` is no part of `Square 1,2`. A shared one names none."""
    keys = defaultdict(list)
    for key, space in game["spaces"].items() if prompt else ():
        if space["label"] in prompt and re.search(r"[^\W\d]", space["label"]):
            keys[space["label"]].append(key)
    labels = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)(?:{labels})(?!\w)", prompt) if keys else []
    return [keys[label][0] for label in found if len(keys[label]) == 1]


def _progress(pick: Data | None) -> str:
    if not pick or pick["most"] == 1:
        return ""
    if pick["most"] is None:
        return f"pick {pick['number']}"
    return f"{pick['number']} of {'up to ' * (pick['least'] != pick['most'])}{pick['most']}"


def _size(pick: Data | None) -> str:
    """Of a set that is being put together."""
    if not pick or None in (pick["least"], pick["most"]):
        return ""
    least, most = pick["least"], pick["most"]
    return f"pick {least if least == most else f'{least} to {most}' if least else f'up to {most}'}"


def _hint(game: Data, names: list[str], kinds: list[str]) -> str:
    labels = (
        game["actions"][name]["label"] for name in dict.fromkeys(names) if name in game["actions"]
    )
    purposes = " · ".join(dict.fromkeys(map(move_name, labels)))
    how = f"pick a lit {' or '.join(dict.fromkeys(kinds))}."
    return capital(f"{purposes}: {how}" if purposes else how) if kinds else ""


def _choices(game: Data, action: Action) -> Iterator[tuple[str, str, Any]]:
    """Each one's name, type and value. A bare `choose` declares none, so its key must tell."""
    if action.name in game["actions"] and action.choices:
        for choice, value in zip(
            game["actions"][action.name]["choices"], action.choices, strict=True
        ):
            yield choice["name"], choice["type"], value
        return
    for value in action.choices:
        if isinstance(value, int):
            yield "", "player" if action.key.endswith(f" p{value}") else "number", value
        else:
            yield (
                "",
                "card"
                if value in game["cards"] or "." in str(value)
                else "space" * (value in game["spaces"]),
                value,
            )


def _lists(game: Data, actions: Sequence[Action]) -> list[ChoiceList]:
    columns = list(zip(*(_choices(game, action) for action in actions), strict=True))
    return [
        {
            "label": capital(phrase(column[0][0] or "choice")),
            "texts": [value_text(game, type, value) for _, type, value in column]
            if len(columns) > 1
            else list(map(str, actions)),
        }
        for column in columns
    ]


class _Finder:
    def __init__(self, game: Data, scene: Scene, drawn: frozenset[str], draft: Data | None) -> None:
        self.game, self.scene, self.drawn, self.draft = game, scene, drawn, draft
        self.rows = [row["key"] for row in sheet_rows(game)]
        viewer = scene["viewer"]
        self.own = [] if viewer is None else scene["places"][viewer]["zones"]

    def targets(
        self, actions: Sequence[Action], moves: Sequence[int]
    ) -> Iterator[tuple[int, str, bool]]:
        """For the moves of one action: a move, a target, and whether it then needs no button."""
        homes: dict[int, list[Zone]] = {}
        for n in moves:
            action, has_card = actions[n], False
            for place, (name, type, value) in enumerate(_choices(self.game, action)):
                if type == "card":
                    has_card = True
                    if place not in homes:
                        offered = {actions[each].choices[place] for each in moves} - {None}
                        homes[place] = self._likely_zones(
                            offered, action.name == "choose", self._origin(action, name)
                        )
                    zones = [zone for zone in homes[place] if value in zone["cards"]]
                    for zone in zones or self._only_holder(value):
                        if self.draws_piles or not zone["id"].startswith("space:"):
                            yield n, f"card {zone['id']} {value}", True
                elif value in self.rows and len(action.choices) == 1:
                    yield n, f"row {value}", True
                elif type == "player":
                    # Where there is much to say to each, the player is picked first.
                    yield n, f"player {value}", len(action.choices) > 1 and len(moves) > 2
                else:
                    yield from ((n, each, True) for each in self.things(name, type, value))
            if not has_card:
                yield from ((n, each, False) for each in self._cards_named_by(action))

    def things(self, name: str, type: str, value: Any) -> list[str]:
        spaces = self.game["spaces"]
        if type == "space":
            return [f"space {value}"] if value in self.drawn else []
        if type == "number":
            alike = (key for key, space in spaces.items() if space["facts"].get(name) == value)
            return [f"space {key}" for key in alike if key in self.drawn] if name else []
        # A piece in a stack is not drawn by itself.
        is_drawn = any(mover["id"] == f"piece {value}" for mover in self.scene["movers"]) or any(
            piece["key"] == value and not piece["is_on_board"]
            for pieces in (self.scene["pieces"], *(each["pieces"] for each in self.scene["places"]))
            for piece in pieces
        )
        return [f"piece {value}"] if is_drawn else []

    @cached_property
    def zones(self) -> list[Zone]:
        scene = self.scene
        holders = (scene["table"], *scene["places"], *scene["spaces"].values())
        return [zone for each in holders for zone in each["zones"]]

    @cached_property
    def draws_piles(self) -> bool:
        return board_style(self.game) == "piles"

    def _only_holder(self, key: str) -> list[Zone]:
        """Of a place, or of a card that is in sight just once."""
        found = [
            zone
            for zone in self.zones
            if key in zone["cards"] or any(each["key"] == key for each in zone["places"])
        ]
        is_one = self.game["cards"].get(key, {"count": 0})["count"] <= 1
        return found if len(found) == 1 and is_one else []

    def _origin(self, action: Action, choice: str) -> str | None:
        """The name of the zone that a choice is made from, if the action says."""
        name, choice = (
            (self.draft["action"], self.draft["choosing"]) if self.draft else (action.name, choice)
        )
        declared = self.game["actions"].get(name, {}).get("choices", ())
        return next((each.get("zone") for each in declared if each["name"] == choice), None)

    def _likely_zones(self, offered: set[Any], is_bare: bool, origin: str | None) -> list[Zone]:
        """An action names a card but not where it lies, and copies may lie in several places."""

        def fit(zone: Zone) -> tuple[bool, ...]:
            is_own, is_hand = zone in self.own, zone["kind"] == "hand"
            is_exact = len(set(zone["cards"])) == len(offered)
            return (is_exact, is_own, is_hand) if is_bare else (is_own, is_hand, is_exact)

        holders = [zone for zone in self.zones if offered.issubset(zone["cards"])]
        holders = [zone for zone in holders if zone["name"] == origin] or holders
        if not holders:
            # The cards of other zones must not light their copies in the player's own.
            held = (card for zone in self.own for card in zone["cards"])
            return self.own if offered.issubset(held) else []
        best = max(map(fit, holders))
        return [zone for zone in holders if fit(zone) == best]

    def _cards_named_by(self, action: Action) -> list[str]:
        return [
            f"card {zone['id']} {card}"
            for zone in self.own
            if zone["kind"] == "hand"
            for card in zone["cards"]
            if is_named_by(self.game["cards"][card]["label"], str(action))
        ]
