"""Declares everything in a spec but its code, in an order that lets each part name the earlier."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from gamekit import limits
from gamekit.cells import Layout
from gamekit.check.declare.fields import declare_card_attributes, declare_facts, declare_state
from gamekit.check.declare.geometry import declare_directions
from gamekit.check.declare.lists import split_keyed_fields
from gamekit.check.declare.options import declare_options
from gamekit.check.declare.pieces import declare_piece_fields, declare_pieces
from gamekit.check.declare.sizes import Sizes
from gamekit.check.declare.things import Things
from gamekit.check.declare.zones import declare_zones, first_contents, tell_copies_apart
from gamekit.check.names import Names, plural, unknown
from gamekit.model.nouns import (
    BOOL,
    NUMBER,
    Constant,
    Type,
    phrase,
    title,
)
from gamekit.model.place import Place
from gamekit.spec.series import board_keys, type_values
from gamekit.spec.tree import Map, Text
from gamekit.syntax.headings import header_name
from gamekit.syntax.mistake import Mistake

_PLAYER_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Pink")


def entries(tree: Map, section: str) -> Iterator[tuple[Text, Any]]:
    yield from (tree.get(section) or {}).items()


def declare_nouns(tree: Map, options: Mapping[str, Any], names: Names, layout: Layout) -> Things:
    nouns, report = names.nouns, names.report
    built_in = (NUMBER, BOOL, nouns.player, nouns.card, nouns.space, nouns.track, nouns.action)
    nouns.types |= {type.name: type for type in built_in}
    _declare_players(tree, names)
    _declare_types(tree, names)
    nouns.fallback_names |= _constants(nouns.player)
    declare_options(tree.get("options") or Map(), options, names)
    report.stop_if_wrong()
    with report.carrying_on():
        most = limits.MAX_TURN_LIMIT
        nouns.turn_limit = names.amount(tree, "turn_limit", limits.DEFAULT_TURN_LIMIT, 1, most)

    sizes = Sizes(report)
    things = Things(names, sizes, board_keys=board_keys(tree))
    for name, entry in entries(tree, "kinds"):
        with report.carrying_on():
            things.declare_kind(name, entry or Map())
    things.check_kinds_of_kinds()
    things.declare(tree.get("spaces") or Map(), nouns.space)
    for deck, section in entries(tree, "cards"):
        things.declare(section or Map(), nouns.card, deck)
    for header, _ in entries(tree, "actions"):
        place = header_name(header)
        action = Constant(nouns.action, nouns.action.add(place.source, phrase(place.source)))
        names.declare(place.source, action, "an action", place)
    if "pass" not in nouns.action.keys:
        nouns.fallback_names["pass"] = Constant(nouns.action, nouns.action.add("pass", "pass"))
    declare_pieces(tree.get("pieces") or Map(), things)
    report.stop_if_names_are_unreliable()
    for name, steps in entries(tree, "tracks"):
        with report.carrying_on(name):
            _declare_track(name, steps, names, sizes)
    counted_in_play = [nouns.player, *(pieces.type for pieces in nouns.all_pieces)]
    for type in nouns.types.values():
        # An option or a variant may leave no spaces, cards or tracks.
        is_listed = type in (nouns.space, nouns.card, nouns.track) and plural(type.name) in tree
        if (type.keys or is_listed) and type not in counted_in_play:
            everything = things.group(type, range(len(type.keys)))
            nouns.fallback_names.setdefault(plural(type.name), everything)
    things.name_kinds()
    declare_directions(names)

    contents = first_contents(tree, things)
    tell_copies_apart(tree, contents, things)
    declare_facts(things, nouns.space, layout)
    declare_facts(things, nouns.card, layout)
    declare_card_attributes(tree, things, layout)
    declare_state(tree.get("table") or Map(), "table", None, things, layout)
    declare_state(tree.get("player") or Map(), "player", nouns.player, things, layout)
    declare_state(tree.get("seat") or Map(), "seat", nouns.player, things, layout)
    declare_piece_fields(things, layout)
    split_keyed_fields(nouns)
    declare_zones(tree, contents, things, layout)
    _check_paths(tree.get("display") or Map(), names)
    report.stop_if_names_are_unreliable()
    return things


def _constants(type: Type) -> dict[str, Constant]:
    return {key: Constant(type, n) for n, key in enumerate(type.keys)}


def _check_paths(display: Map, names: Names) -> None:
    nouns = names.nouns
    kinds = [name for name, kind in nouns.kinds.items() if kind.type is nouns.space]
    known = {*nouns.track.keys, *kinds, *nouns.space.keys}
    for name, _ in entries(display, "paths"):
        if name not in known:
            names.report.add(unknown("track, space or kind of space", name, sorted(known)))


def _declare_players(tree: Map, names: Names) -> None:
    nouns, written = names.nouns, tree.get("players", 2)
    entry = written if isinstance(written, Map) else {"min": written, "max": written}
    where = tree.key("players" if "players" in tree else "gamekit")
    fewest = entry.get("min", min(2, entry.get("max", 2)))
    most, default = entry.get("max", fewest), entry.get("default", fewest)
    if not 1 <= fewest <= default <= most <= limits.MAX_PLAYERS:
        message = f"players need 1 <= min <= default <= max <= {limits.MAX_PLAYERS}"
        names.report.add(Mistake("out-of-range", message, where))
    nouns.teams = tree.get("teams") or 0
    if nouns.teams > most:
        names.report.add(Mistake("out-of-range", "there are more teams than players", where))
    names.report.stop_if_wrong()
    nouns.fewest_players, nouns.most_players, nouns.default_players = fewest, most, default
    labels = entry.get("names", _PLAYER_NAMES)
    for n in range(most):
        nouns.player.add(f"p{n}", labels[n] if n < len(labels) else f"Player {n + 1}")


def _declare_types(tree: Map, names: Names) -> None:
    nouns = names.nouns
    for name, values in type_values(tree).items():
        if name in nouns.types:
            message = f"`{name}` is already the name of a type"
            names.report.add(Mistake("duplicate-name", message, name, "give it another name"))
            continue
        type = nouns.types[str(name)] = Type(str(name))
        for key in values:
            constant = Constant(type, type.add(key, phrase(key)))
            names.declare(key, constant, f"a {name}", Place.of(key))


def _declare_track(name: Text, steps: list[Text], names: Names, sizes: Sizes) -> None:
    nouns = names.nouns
    track: dict[int, None] = {}
    for step in steps:
        words = step.split()
        if len(words) not in (1, 3) or words[1:2] not in ([], ["to"]):
            raise Mistake("syntax", "a step of a track is `a_space` or `one to another`", step)
        start, end = (
            names.value(Text(word, step.locate(step.rfind(word), len(step))), nouns.space, name)
            for word in (words[0], words[-1])
        )
        run = range(start, end + 1) if start <= end else range(start, end - 1, -1)
        if -1 in run or not track.keys().isdisjoint(run):
            raise Mistake("circular", f"the track `{name}` comes to a space twice", step)
        track |= dict.fromkeys(run)
    nouns.tracks.append(tuple(track))
    if len(nouns.tracks) * len(nouns.spaces) > limits.MAX_STATE_SIZE:
        sizes.refuse("there are too many tracks for a board of this size", name)
    constant = Constant(nouns.track, nouns.track.add(name, title(name)))
    names.declare(name, constant, "a track", Place.of(name))
