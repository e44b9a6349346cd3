"""Every case in which an edit may change a game, with what the manual says of it."""

from gamekit.model import code
from gamekit.model.groups import GroupType
from gamekit.model.words import Effect, Takes
from gamekit.model.zone_values import ZoneType

# --- Moving an expression into a rule or into a `let`


def is_a_place(site):
    """A zone or a field that is set, moved from or to, swapped, shuffled or shown is no value."""
    node = site.node
    match site.parent:
        case code.SetField(target=target):
            return node is target
        case code.Arithmetic(place=place) if node.place.end <= place.start:
            # The name before `+=`.
            return True
        case code.Use(place=place) if place.start == node.place.start and "-=" in place.source:
            # The name before `-=`.
            return True
        case code.Move(what=what):
            return node is not what
        case code.Top():
            return True
        case code.Call(rule=rule, arguments=arguments) if node in arguments:
            return site.checked.rules[rule].parameters[arguments.index(node)].is_zone
        case code.Use(word=word, arguments=arguments):
            takes = word.takes[min(arguments.index(node), len(word.takes) - 1)]
            is_holder = code.is_zone(node) or isinstance(node, code.FieldOf)
            return is_holder and takes in (Takes.HOLDER, Takes.PILE, Takes.SHOWN, Takes.EACH_ZONE)
    return False


def stands_for_a_zone(site):
    """A `let` keeps the cards of a zone, and not the zone. The rest of its line is checked once for
    each zone that it may be, so it has no one place for a `let` to go before."""
    line = site.statement.walk() if site.statement else site.node.walk()
    return any(isinstance(x, code.Expr) and isinstance(x.shape.type, ZoneType) for x in line)


def is_of_groups(site):
    """A rule is handed one group at a time."""
    return any(isinstance(local.shape.type, GroupType) for local in site.free_locals())


def is_a_ranking(site):
    """`x in things by key` is only for `best`, `worst`, `leaders` and `sorted`."""
    return isinstance(site.node, code.Ranking)


def is_keys_of_several_types(site):
    """In `by [a, b]` they need not be of one type, as the things of a list must."""
    is_keys = isinstance(site.parent, code.Ranking) and isinstance(site.node, code.ListOf)
    return is_keys and len({each.shape.type for each in site.node.items}) > 1


def is_tested_thing_by_thing(site):
    """A name or a rule keeps a collection as it is now. A loop tests each thing as it gets to it,
    and `any`, `all`, `first`, `position` and `in` go no further than they need to."""
    if not _is_lazy(site.node):
        return False
    for outer, part in site.steps():
        if not _is_distinct(outer) and not (isinstance(outer, code.Query) and part is outer.source):
            break
        if site.checked.effects_of(outer):
            return True
    stops_early = isinstance(outer, code.In | code.IsEmpty) or (
        isinstance(outer, code.Use) and outer.word.name in ("any", "all", "first", "position")
    )
    return isinstance(outer, code.For) or (stops_early and _may_act_or_fault(site))


def _is_distinct(x):
    return isinstance(x, code.Use) and x.word.name == "distinct"


def _is_lazy(x):
    if _is_distinct(x):
        return _is_lazy(x.arguments[0])
    if isinstance(x, code.Use):
        return x.word.name in ("players", "opponents", "opponents_of", "players_from")
    return isinstance(x, code.Query)


def _may_act_or_fault(site):
    checks = code.Present | code.InRange | code.FactOf | code.Call | code.Can
    return bool(site.checked.effects_of(site.node)) or any(
        isinstance(x, checks)
        or (isinstance(x, code.Arithmetic) and x.sign in "/%")
        or (isinstance(x, code.FieldOf) and x.field.holders is not None)
        for x in site.node.walk()
    )


def may_overflow_once_kept(site):
    """A sum beyond the limit on numbers faults when it is kept. It is moved all the same, and
    only that fault is excused."""
    return (
        isinstance(site.node, code.Arithmetic | code.Use) and site.node.shape.type.name == "number"
    )


# --- Into a rule


def passes_none_as_a_number(site):
    """A number parameter cannot take none, and no parameter has the type of a bare `none`."""
    shapes = (local.shape for local in site.free_locals())
    return any(shape.optional or shape.type is code.UNKNOWN for shape in shapes)


def calls_as_usual(site):
    """It means something only in the code that replaces another."""
    return "as_usual" in site.names()


# --- Into a `let`


def has_no_line_to_go_before(site):
    """A single value such as a `when` has no `let`, and a deed is a statement and not a value."""
    return not site.statement or isinstance(site.parent, code.Do)


def is_guarded(site):
    """It is worked out only on a condition, or more than once."""
    for outer, part in site.steps():
        match outer:
            case code.Logic() if part is outer.right:
                return True
            case code.Conditional() if part is not outer.condition:
                return True
            case code.Query() | code.Choice() if part is not outer.source:
                return True
            case code.Ask() | code.Choose() if part is outer.saying:
                return True
            case code.Loop() if part is not outer.times:
                return True
            case code.If() if outer.place.source.startswith("elif"):
                return True
    return False


def would_pass_an_effect(site):
    """Values are worked out from left to right, which matters if one of them changes the game."""
    acts = site.checked.effects_of(site.node)
    for outer, part in site.steps():
        parts = outer.children()
        for earlier in parts[: parts.index(part)]:
            if site.checked.effects_of(earlier) or (acts and not _is_steady(earlier, outer)):
                return True
    return False


def _is_steady(x, outer):
    if isinstance(outer, code.SetField):
        return x.field.scope != "seat" and (x.owner is None or _is_steady(x.owner, x))
    return isinstance(x, code.Me | code.Constant | code.Read) and not code.is_zone(x)


def goes_straight_into_a_secret(site):
    """A roll or a pick that is kept in a `let` is public."""
    waiting, seen = [site.node], set()
    while waiting:
        for x in waiting.pop().walk():
            if getattr(x, "is_secret", False):
                return True
            if isinstance(x, code.Call) and x.rule not in seen:
                seen.add(x.rule)
                body = site.checked.rules[x.rule].walk()
                waiting += [each for each in body if isinstance(each, code.Return)]
    return False


def may_outlive_a_decision(site):
    """A name that holds a secret while a player decides is a `kept-secret`. It is moved all the
    same, and only that warning is excused."""
    return Effect.ASKS in site.checked.effects_of(site.statement)


_FROM_BOTH = (
    is_a_place,
    stands_for_a_zone,
    is_a_ranking,
    is_keys_of_several_types,
    is_tested_thing_by_thing,
)
FROM_A_RULE = (*_FROM_BOTH, passes_none_as_a_number, is_of_groups, calls_as_usual)
FROM_A_LET = (
    *_FROM_BOTH,
    has_no_line_to_go_before,
    is_guarded,
    would_pass_an_effect,
    goes_straight_into_a_secret,
)

# --- Reordering. Spaces, cards, tracks, values, ends and `prefer`s are in order, and stay so.


def in_a_fixed_order(section, spec, nouns):
    """The entries of a section that depend on one another, and so keep their order."""
    entries = spec[section]
    if section == "actions":
        # Those that join the same offer come in the order written.
        return [
            k for k, each in entries.items() if isinstance(each, dict) and "offered_with" in each
        ]
    if section == "kinds":
        # Kinds that share a field take its settings from the first.
        fields = {
            k: {*(e or {}).get("fields", ()), *(e or {}).get("state", ())}
            for k, e in entries.items()
        }
        return [k for k in fields if any(fields[k] & fields[o] for o in fields if o != k)]
    # The first field that holds a space is where its owner stands.
    return [f.name for f in nouns.fields if f.scope == section and f.type is nouns.space]
