"""Each function gives some changes to a game, picked at random, and `changed` makes them."""

import re
from typing import NamedTuple

from gamekit.check.names import plural
from gamekit.model import code
from gamekit.spec import dump
from gamekit.syntax import tree
from gamekit.syntax.lines import cleaned
from tests.lang.edits import exemptions
from tests.lang.edits.sites import lies_in, sites

SECTIONS = ("rules", "actions", "table", "player", "seat", "zones", "kinds", "options", "types")
REMARKS = ["# as_usual()", "# don't: say \"(", "#", "# end turn ]", "# instead of as_usual(1), {x}"]


class Change(NamedTuple):
    about: str
    # (a string of the spec, start, end, what to put there)
    splices: tuple = ()
    rules: tuple = ()
    # A section, or None for the file's own keys, with its keys in their new order.
    order: tuple | None = None
    may_overflow: bool = False
    may_keep_a_secret: bool = False


def changed(game, changes):
    """The text of the merged game, with the changes made."""
    splices = sorted((each for c in changes for each in c.splices), key=lambda s: s[1:3])

    def copied(value):
        if isinstance(value, dict):
            return {str(key): copied(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(copied, value))
        new = value
        for text, start, end, words in reversed(splices):
            new = new[:start] + words + new[end:] if text is value else new
        return new

    spec = copied(game._compiled.document.tree)
    for change in changes:
        if change.rules:
            spec["rules"] = (spec.get("rules") or {}) | dict(change.rules)
        match change.order:
            case None, keys:
                spec = {key: spec[key] for key in keys}
            case section, keys:
                spec[section] = {key: spec[section][key] for key in keys}
    return dump(spec)


def movable(game, exempt):
    return [each[0] for each in sites(game) if not any(test(s) for s in each for test in exempt)]


def _apart(found, luck, place_of, most):
    """Some of them at random, none within another."""

    def turn(site):
        # Cards from a zone go sooner: they have the most for a call or a name to lose.
        return luck.random() / (8 if site.node.shape.origin.zone else 1)

    taken = []
    for site in sorted(found, key=turn):
        new = place_of(site)
        if not any(lies_in(new, old) or lies_in(old, new) for old in map(place_of, taken)):
            taken.append(site)
        if len(taken) == most:
            break
    return taken


def _source(site):
    text, start, end = site.node.place
    return cleaned(text)[start:end].replace("\n", " ")


def _declared(local):
    type = local.shape.type
    many = type.plural or plural(type.name)
    return f"{'zone' if local.is_zone else many if local.shape.several else type.name} {local.name}"


def into_rules(game, luck):
    headings = " ".join(game._compiled.document.tree.get("rules") or ())
    rule_parameters = set(re.findall(r"[(,] *rule (\w+)", headings))
    found = movable(game, exemptions.FROM_A_RULE)
    for n, site in enumerate(_apart(found, luck, lambda site: site.node.place, 60)):
        parameters = [*map(_declared, site.free_locals())]
        parameters += [f"rule {name}" for name in sorted(site.names() & rule_parameters)]
        call = f"moved{n}({', '.join(each.split()[1] for each in parameters)})"
        yield Change(
            f"`{_source(site)}` into a rule, at {site.node.place.span}",
            splices=((*site.node.place, call),),
            rules=((f"moved{n}({', '.join(parameters)})", _source(site)),),
            may_overflow=exemptions.may_overflow_once_kept(site),
        )


def into_lets(game, luck):
    found = movable(game, exemptions.FROM_A_LET)
    for n, site in enumerate(_apart(found, luck, lambda site: site.statement.place, 60)):
        text, start, _ = place = site.statement.place
        before = text[text.rfind("\n", 0, start) + 1 : start]
        # After `if ...:` on the same line, it opens a block.
        margin = "\n" + re.match(r"\s*", before)[0] + "  " * bool(before.strip())
        is_only_a_value = isinstance(site.statement, code.Return) and not re.match(
            r"return\b", place.source
        )
        line = f"{margin * bool(before.strip())}let kept{n} = {_source(site)}{margin}"
        yield Change(
            f"`{_source(site)}` into a `let`, at {site.node.place.span}",
            splices=(
                (text, start, start, line + "return " * is_only_a_value),
                (*site.node.place, f"kept{n}"),
            ),
            may_keep_a_secret=exemptions.may_outlive_a_decision(site),
            may_overflow=exemptions.may_overflow_once_kept(site),
        )


def comments(game, luck):
    """At the end of a line, on a line of their own, and inside brackets."""
    points = {}
    for site, *_ in sites(game):
        text = site.node.place.text
        for line in re.finditer(r"(?m)^.*$", text):
            points[id(text), line.end()] = text, line.end(), " {}"
            points[id(text), line.start()] = text, line.start(), luck.choice(["{}\n", "   {}\n"])
        is_in_a_text = any(isinstance(each, code.Words) for each in site.outer)
        if isinstance(site.syntax, tree.Call | tree.ListOf) and not is_in_a_text:
            at = site.node.place.end - 1
            points[id(text), at] = text, at, " {}\n" + " " * 40
    for text, at, form in luck.sample(list(points.values()), min(60, len(points))):
        remark = form.format(luck.choice(REMARKS))
        yield Change(f"{remark!r} at {text.locate(at, at)}", splices=((text, at, at, remark),))


def reorderings(game, luck):
    spec = game._compiled.document.tree
    for section in (None, *filter(spec.get, SECTIONS)):
        entries = spec[section] if section else spec
        fixed = exemptions.in_a_fixed_order(section, spec, game._program.nouns) if section else []
        in_order = iter(fixed)
        shuffled = luck.sample(list(entries), len(entries))
        keys = [next(in_order) if key in fixed else key for key in shuffled]
        yield Change(f"{section or 'the file'} as {keys}", order=(section, keys))
