"""A zone as a value: one of a few zones that the code names, and whose it is."""

from __future__ import annotations

from dataclasses import dataclass

from gamekit.model.code import Unary
from gamekit.model.english import possessive
from gamekit.model.nouns import Nouns, Type, Zone


@dataclass(eq=False)
class ZoneType(Type):
    """Each of its zones has a run of values, one for each owner."""

    zones: tuple[Zone, ...] = ()

    def values(self, zone: Zone) -> range:
        start = sum(len(each.region.initial) for each in self.zones[: self.zones.index(zone)])
        return range(start, start + len(zone.region.initial))


class WhoseZone(Unary):
    """The player or the space that has the zone which a parameter stands for."""


def owners_of(zone: Zone, nouns: Nouns) -> Type | None:
    return {"table": None, "space": nouns.space}.get(zone.scope, nouns.player)


def zone_type(among: frozenset[Zone], nouns: Nouns) -> Type:
    if among not in nouns.zone_types:
        zones = tuple(sorted(among, key=lambda zone: zone.region.start))
        type = nouns.zone_types[among] = ZoneType("zone", zones=zones)
        for zone in zones:
            if not (owners := owners_of(zone, nouns)):
                type.add(zone.name, f"the {zone.label}")
                continue
            for key, label in zip(owners.keys, owners.labels, strict=True):
                at_a_space, owned = f"the {zone.label} at {label}", possessive(label)
                words = at_a_space if owners is nouns.space else f"{owned} {zone.label}"
                type.add(f"{key}.{zone.name}", words)
    return nouns.zone_types[among]
