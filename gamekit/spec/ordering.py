"""Puts spaces and cards before or after their neighbours."""

from __future__ import annotations

from gamekit.diagnostics import suggest
from gamekit.spec.conflicts import Conflicts
from gamekit.spec.report import Report, quote
from gamekit.spec.series import Maker, is_left_out, only_changes
from gamekit.spec.targets import Targets
from gamekit.spec.tree import Assumption, Map


def arrange(items: Map, what: str, targets: Targets, conflicts: Conflicts, report: Report) -> None:
    """Obey and drop every `before` and `after` in the items.

    All are placed at once, so a neighbour may be one that is itself placed further down the
    file, and several that ask for the same place keep the order in which they were written.
    """
    attached: dict[tuple[str, str], list[str]] = {}
    placed = {}
    makers: dict[str, Maker] = {}

    def is_gone(name: str) -> bool:
        return what == "space" and is_left_out(items.get(name))

    def is_generated(name: str) -> bool:
        if is_gone(name) or not (maker := targets.makers.find(f"{what}s", name)):
            return False
        makers[name] = maker
        return name not in items or only_changes(items, name, maker)

    for name, item in items.items():
        sides = [side for side in ("before", "after") if item and side in item]
        if not sides:
            continue
        neighbour = item[sides[0]]
        if len(sides) == 2:
            message = f"{quote(name)} has both `before` and `after`"
            report.error("bad-place", message, item.key("after").span, "keep one of them")
        elif one := next((each for each in (name, neighbour) if is_generated(each)), None):
            maker = quote(makers[one].series.name)
            message = f"{quote(one)} is one of the {what}s that {maker} makes, which stay together"
            help = f"name {maker} as a whole, or write its {what}s out one by one"
            report.error("bad-place", message, neighbour.span, help)
        elif neighbour in items and not is_gone(neighbour):
            for each in makers.keys() & {name, neighbour}:
                items.assume(each, Assumption(False, neighbour))
            attached.setdefault((sides[0], neighbour), []).append(name)
            placed[name] = neighbour
        elif not conflicts.report_if_removed(neighbour):
            sought = "card in this deck called" if what == "card" else what
            message = f"there is no {sought} {quote(neighbour)} to put {quote(name)} {sides[0]}"
            report.unknown_target(message, neighbour, suggest(neighbour, items))
        for side in sides:
            del item[side]
    if not placed:
        return
    for names in attached.values():
        names.sort(key=lambda name: (placed[name].span.line, placed[name].span.column))
    order = {}
    # A stack, since each of thousands may follow the last.
    stack = [(name, False) for name in reversed(items) if name not in placed]
    while stack:
        name, is_due = stack.pop()
        if is_due:
            order[name] = items[name]
            continue
        stack += [(other, False) for other in reversed(attached.get(("after", name), []))]
        stack.append((name, True))
        stack += [(other, False) for other in reversed(attached.get(("before", name), []))]
    if lost := [name for name in placed if name not in order]:
        message = f"{quote(lost[0])} has no place: its `before` or `after` leads round in a circle"
        report.error("bad-place", message, placed[lost[0]].span, f"name a {what} that stays put")
        return
    # An entry that changes one of a series has to stay below it.
    positions = {name: n for n, name in enumerate(order)}
    for name in filter(is_generated, items):
        if positions[name] < positions.get(makers[name].series.name, 0):
            order[name] = order.pop(name)
    items.clear()
    items.update(order)
