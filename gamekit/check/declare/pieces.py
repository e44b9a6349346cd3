"""Declares pieces. The entries that share a kind make one type, and any other entry its own."""

from __future__ import annotations

from gamekit import limits
from gamekit.cells import Layout, Table
from gamekit.check.declare.fields import declare_facts
from gamekit.check.declare.things import Things
from gamekit.check.names import Names, plural
from gamekit.model.nouns import NUMBER, Constant, Fact, Group, Kind, Pieces, Thing, Type, phrase
from gamekit.model.place import Place
from gamekit.spec.slots import SLOT
from gamekit.spec.tree import Map, Text
from gamekit.syntax.mistake import Mistake


def declare_pieces(section: Map, things: Things) -> None:
    report, families = things.names.report, dict[Kind, list[Thing]]()
    failures = report.failures
    for name, entry in section.items():
        assert isinstance(name, Text)
        with report.carrying_on():
            sort = _sort(name, entry or Map(), things)
            families.setdefault(sort.kinds[-1], []).append(sort)
    for family, sorts in families.items() if report.failures == failures else ():
        with report.carrying_on():
            _make(family, sorts, things)
    if report.failures > failures:
        report.stop_if_wrong()


def _sort(name: Text, entry: Map, things: Things) -> Thing:
    """One Thing stands for all the pieces of an entry."""
    names, nouns = things.names, things.names.nouns
    if names.type(name):
        raise Mistake("duplicate-name", f"`{name}` is already the name of a kind or a type", name)
    owners = nouns.most_players if "each" in entry else 1
    count = names.amount(entry, "count", 1, 1, limits.MAX_PIECES // owners)
    label = str(entry.get("name", phrase(name)))
    things.sizes.add_pieces(count * owners, name)
    longest = len(name) + len(label) + max(map(len, nouns.player.labels))
    things.sizes.add_text(count * owners * longest, name)
    if slot := SLOT.search(entry.get("name", "")):
        message = f"there is no slot `{slot[1]}`, so players will read `{slot[0]}`"
        place = Place(entry["name"], *slot.span())
        names.report.warn("unknown-slot", message, place, "the `name` of a piece has no slots")
    kinds = things.chain(entry)
    for kind in kinds:
        if kind.type is not None:
            message = f"the kind `{kind.name}` is used for both {kind.type.name}s and pieces"
            raise Mistake("wrong-type", message, entry["kind"], "make a kind for each")
        shared = things.kind_entries[kind]
        if key := next((each for each in ("do", "abilities") if each in shared), None):
            message, help = f"a piece has no `{key}`", "write a rule that takes the piece"
            raise Mistake("misplaced", message, shared.key(key), help)
        if "while_in" in shared:
            message, help = "only cards lie in zones", "test where the piece stands, in a rule"
            raise Mistake("misplaced", message, shared.key("while_in"), help)
    own = things.declare_kind(name, entry) if kinds else Kind(str(name), Place.of(name))
    things.kind_entries[own] = entry
    about = str(entry.get("about", ""))
    sort = Thing(str(name), label, Place.of(name), about, (own, *kinds), count=count)
    things.entries[sort] = [entry]
    return sort


def _make(family: Kind, sorts: list[Thing], things: Things) -> None:
    nouns, entries = things.names.nouns, [things.entries[sort][0] for sort in sorts]
    is_owned = "each" in entries[0]
    for sort, entry in zip(sorts, entries, strict=True):
        if ("each" in entry) != is_owned:
            message = f"of the kind `{family.name}`, some pieces have an owner and some have none"
            raise Mistake("wrong-type", message, sort.place, "make a kind for each")
    count = sum(sort.count for sort in sorts)
    type = nouns.types[family.name] = Type(family.name, per_player=count * is_owned)
    type.plural = _plural(family, things)
    pieces, numbers = Pieces(type, type.plural, count), []
    for owner in range(nouns.most_players) if is_owned else [None]:
        for sort, entry in zip(sorts, entries, strict=True):
            for number in range(1, sort.count + 1):
                index = _add(type, sort, owner, number, "count" in entry, things.names)
                pieces.sorts.append(sort)
                numbers.append(number)
                for kind in sort.kinds:
                    kind.type = type
                    kind.members.append(index)
    if is_owned:
        owners = Table(n // count for n in range(len(type.keys)))
        type.attributes["owner"] = Fact("owner", nouns.player, owners)
    type.attributes["number"] = Fact("number", NUMBER, Table(numbers))
    (nouns.pieces if is_owned else nouns.neutral_pieces).append(pieces)
    for kind in dict.fromkeys(kind for sort in sorts for kind in sort.kinds):
        name, members = _plural(kind, things), tuple(kind.members)
        things.names.plurals[name] = type
        if is_owned:
            some = pieces if kind is family else Pieces(type, name, count, only=members)
            nouns.player.attributes[name] = nouns.fallback_names[name] = some
        else:
            nouns.fallback_names[name] = Group(type, members)


def _plural(kind: Kind, things: Things) -> str:
    return str(things.kind_entries[kind].get("plural", plural(kind.name)))


def _add(
    type: Type, sort: Thing, owner: int | None, number: int, has_count: bool, names: Names
) -> int:
    player = names.nouns.player
    key, label = f"{sort.name}_{number}", f"{sort.label} {number}"
    if owner is None and not has_count:
        index = type.add(sort.name, sort.label)
        names.declare(sort.name, Constant(type, index), "a piece", sort.place)
        return index
    if owner is not None:
        is_alone = sort.kinds[1:] and not has_count
        key = f"{player.keys[owner]}_{key}"
        label = f"{player.labels[owner]}'s {sort.label if is_alone else label}"
    names.nouns.fallback_names[key] = Constant(type, type.add(key, label))
    return len(type.keys) - 1


def declare_piece_fields(things: Things, layout: Layout) -> None:
    """It comes after the players' fields, which keep their names."""
    nouns = things.names.nouns
    for pieces in nouns.all_pieces:
        declare_facts(things, pieces.type, layout, pieces.sorts)
    for pieces in nouns.pieces:
        for n, sort in enumerate(pieces.sorts[: pieces.count]):
            if "count" not in things.entries[sort][0]:
                own = Table(range(n, len(pieces.sorts), pieces.count))
                nouns.player.attributes.setdefault(sort.name, Fact(sort.name, pieces.type, own))
