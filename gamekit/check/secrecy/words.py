"""What operators, library words, moves and the setting of fields do with secrets."""

import operator
from collections.abc import Sequence
from functools import reduce

from gamekit.check.secrecy import owners
from gamekit.check.secrecy.frame import Frame
from gamekit.check.secrecy.owners import Look, Who
from gamekit.check.secrecy.values import (
    ANY,
    NOBODY,
    PUBLIC,
    Bounds,
    Proof,
    Secret,
    Sort,
    Value,
    secrets_of,
)
from gamekit.model import code
from gamekit.model.nouns import BOOL, NONE, NUMBER, Field, Zone
from gamekit.model.words import Effect, Gives, Takes, Word
from gamekit.model.zone_values import ZoneType

# These look at how many things there are and where, but not at which they are.
_BY_SIZE, _BY_PLACE = ("count", "any"), ("first", "last", "nth", "random")
_ITSELF = Takes.HOLDER, Takes.PILE, Takes.SHOWN, Takes.EACH_ZONE
_OF_PLAYERS = "number", "seat", "team", "player_count"
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _worked_out(
    frame: Frame, values: Sequence[Value], bounds: Bounds = ANY, who: Who = ()
) -> Value:
    """What depends on all of them, unless it can have only one value."""
    return Value(0, frame.derived(secrets_of(values)) if bounds[0] < bounds[1] else 0, who, bounds)


def read(frame: Frame, noun: Zone | Field, owner: Value, is_top: bool = False) -> Value:
    look, region = Look(noun, owner.who, is_top), noun.region
    whose = frame.derived(owner.secrets & ~(frame.sorts["placed"] * (noun.scope == "card")))
    is_secret = region.secret and not frame.is_seen(look)
    is_secret &= not (isinstance(noun, Zone) and is_top and noun.shows_top)
    sort: Sort = "placed" if isinstance(noun, Zone) and noun.is_spread else "plain"
    found = frame.new(Secret(f"the secret `{noun.name}`", sort, look)) if is_secret else 0
    if isinstance(noun, Zone):
        return Value(found, whose)
    if noun is frame.game.nouns.face_up:
        return Value(0, whose, proofs=frozenset([Proof(True, owner.faces)] if owner.faces else ()))
    is_one_owner = noun.type in frame.analysis.owning and not noun.for_each
    who = owners.step(owner.who, noun) if is_one_owner else ()
    return Value(0, (found | whose) * (region.low < region.high), who, (region.low, region.high))


def constant(frame: Frame, shape: code.Shape, n: int) -> Value:
    if (n == NONE and shape.type is not NUMBER) or isinstance(shape.type, ZoneType):
        return Value(0, 0, None, (n, n))
    # A player who is not playing is none, and so is their piece.
    return (
        Value(0, 0, (n,), (NONE, n)) if frame.analysis.is_owner(shape) else Value(0, 0, (), (n, n))
    )


def operate(frame: Frame, x: code.Expr, values: Sequence[Value]) -> Value:
    """Of an expression that does nothing but work out a value from those within it."""
    match x:
        case code.Compare():
            return _compare(frame, x, *values)
        case code.Arithmetic() if isinstance(x.shape.type, ZoneType):
            return _worked_out(frame, values, who=values[1].who)
        case code.FactOf() if isinstance(x.owner.shape.type, ZoneType):
            return _worked_out(frame, values, who=values[0].who)
        case code.Arithmetic():
            return _worked_out(frame, values, _bounds(x.sign, *(each.bounds for each in values)))
        case code.Not() | code.IsEmpty():
            test = values[0] if isinstance(x, code.Not) else _size(frame, values[0])
            proofs = frozenset(each._replace(holds=not each.holds) for each in test.proofs)
            return Value(
                0, test.facts, (), (not test.bounds[0],) * 2 if test.is_fixed else ANY, proofs
            )
        case code.Join() | code.ListOf():
            parts = map(frame.listed, values) if isinstance(x, code.ListOf) else values
            return reduce(Value.joined, parts) if values else NOBODY
        case code.PiecesOf() if values:
            return _worked_out(frame, values, who=owners.step(values[0].who, owners.PIECE))
        case code.FactOf(fact=fact):
            is_holder = fact.name == "owner" and fact.type is frame.game.nouns.player
            who = owners.holder(values[0].who) if is_holder else ()
            return _worked_out(frame, values, (fact.table.low, fact.table.high), who)
    return _worked_out(frame, values)


def _size(frame: Frame, things: Value) -> Value:
    proofs = frozenset([Proof(False, things.secrets)] if things.secrets else ())
    return Value(0, frame.derived(things.facts), (), (0, ANY[1]), proofs)


def _bounds(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign == "*" and (0, 0) in (left, right):
        return 0, 0
    if sign == "%" or (sign == "/" and right[0] <= 0 <= right[1]):
        return (0, right[1] - 1) if sign == "%" and right[0] > 0 else ANY
    corners = [_SUMS[sign](a, b) for a in left for b in right]
    return (min(corners), max(corners)) if all(abs(n) < 2**40 for n in corners) else ANY


def _decided(sign: str, left: Bounds, right: Bounds) -> bool | None:
    if order := _ORDERS.get(sign):
        outcome: bool = order(left[0], right[1])
        return outcome if outcome == order(left[1], right[0]) else None
    is_apart = left[1] < right[0] or right[1] < left[0]
    return is_apart == (sign == "!=") if is_apart or len({*left, *right}) == 1 else None


def _compare(frame: Frame, x: code.Compare, left: Value, right: Value) -> Value:
    type, sign, proofs = x.left.shape.type, x.sign, set()
    if (outcome := _decided(sign, left.bounds, right.bounds)) is not None:
        return Value(bounds=(outcome, outcome))
    if left.is_fixed:
        left, right, sign = right, left, sign.translate(str.maketrans("<>", "><"))
    secrets, blank = left.secrets | right.secrets, 0 if type in (NUMBER, BOOL) else NONE
    if right.is_fixed and secrets and not secrets & ~frame.sorts["action"]:
        # Everyone can tell whether an answer was `pass`, though not which secret one it was.
        action = frame.game.actions.get(type.key(int(right.bounds[0])))
        if not action or action.seen_by == "everyone":
            return PUBLIC
    if right.is_fixed and (of_any := _decided(sign, (blank + 1, ANY[1]), right.bounds)) is not None:
        # It asks only whether there is a card, or whether a size is 0.
        void = secrets if blank else sum(each.void for each in left.proofs if not each.holds)
        proofs, secrets = {Proof(not of_any, void)} if void else set(), left.facts
    if sign in ("==", "!=") and left.who != right.who and () not in (left.who, right.who):
        same = owners.narrowed(left.who, right.who, frame.viewer, x)
        proofs |= {Proof(sign == "==", 0, pair) for pair in same.items()}
    return Value(0, frame.derived(secrets), proofs=frozenset(proofs))


def set_field(frame: Frame, field: Field, owner: Value, value: Value) -> None:
    if field.scope == "card" and owner.faces & frame.hidden:
        if field is frame.game.nouns.face_up and value.bounds != (0, 0):
            return frame.tell(owner.secrets)
        is_in_sight = not owner.faces & frame.hidden & ~frame.sorts["placed"]
        return frame.tell(owner.facts | value.secrets) if is_in_sight else None
    if not field.region.secret:
        return frame.tell(owner.secrets | value.secrets)
    if is_covert := (frame.control | owner.secrets) & frame.hidden:
        frame.findings["covert", field, None] = field.place
    return frame.change(field, bool(is_covert or value.secrets & frame.hidden))


def move(frame: Frame, zones: Sequence[Zone], seen: Sequence[Value], cards: Value | None) -> None:
    """Everyone sees how many move, and between whose zones. The cards may not be named."""
    is_unseen = all(zone.region.secret for zone in zones)
    frame.tell(secrets_of(seen) | (cards.secrets if cards and not is_unseen else 0))
    for zone in (each for each in zones if each.region.secret):
        frame.change(zone, is_unseen and (not cards or bool(cards.secrets & frame.hidden)))


def holders(x: code.Use) -> dict[int, Zone | Field]:
    """The fields and zones that a word is given themselves, and not for what they hold."""
    found: dict[int, Zone | Field | None] = {
        n: each.field if isinstance(each, code.FieldOf) else each.shape.origin.zone
        for n, each in enumerate(x.arguments)
        if isinstance(each, code.FieldOf) or code.is_zone(each)
        if x.word.takes[min(n, len(x.word.takes) - 1)] in _ITSELF
    }
    return {n: noun for n, noun in found.items() if noun}


def is_unseen_luck(word: Word) -> bool:
    return Effect.LUCK in word.effects and word.name != "roll_die"


def use(frame: Frame, x: code.Use, nouns: dict[int, Zone | Field], given: Sequence[Value]) -> Value:
    """Of each of the `nouns`, its holders, it is given the owner.

    A word that is not named here shows nothing, and what it gives depends on all that it is given.
    """
    word, name = x.word, x.word.name
    given = [frame.recall("me")] if name == "opponents" else given
    values = [read(frame, nouns[n], each) if n in nouns else each for n, each in enumerate(given)]
    first = values[0] if values else PUBLIC
    frame.steps += ["deed"] if word.effects else []
    if name == "reveal":
        audiences = (
            [each.who for each in values[1:] if each.who is not None] if values[1:] else [None]
        )
        looks = frame.looks_in(first.secrets).values()
        frame.show(
            frame.shown | {(e, to) for e in looks for to in audiences if not owners.may_see(to, e)}
        )
        if not values[1:]:
            frame.tell(first.secrets)
        return PUBLIC
    if name == "roll_die":
        roll = frame.new(Secret("a secret roll")) | frame.derived(first.secrets)
        if not x.is_secret:
            frame.tell(roll | secrets_of(values))
        return Value(0, roll & frame.hidden)
    if name in _BY_SIZE and x.arguments[0].shape.type is not BOOL:
        return _size(frame, first)
    if word.effects and Effect.CHANGES in word.effects:
        _change(frame, x, nouns, given, _worked_out(frame, values))
    if word.effects and is_unseen_luck(word):
        values.append(Value(0, frame.new(Secret(f"`{name}`", "luck"))))
    if word.gives not in (Gives.ONE_OF_THEM, Gives.SOME_OF_THEM, Gives.GROUPS):
        least = frame.game.nouns.fewest_players if name == "player_count" else 1
        bounds = (least, frame.game.nouns.most_players) if name in _OF_PLAYERS else ANY
        found = _worked_out(frame, values, bounds, _who(frame, x, given))
        is_group = x.shape.several and not word.effects and all(each.who for each in given)
        return found._replace(group=(word, *(v.who for v in given))) if is_group else found
    which = (first.facts if name in _BY_PLACE else first.secrets) | secrets_of(values[1:])
    if x.shape.several:
        return Value(frame.some_of(first.faces), frame.derived(which), first.who)
    return frame.one_of(Value(first.faces, which, first.who))


def _change(
    frame: Frame, x: code.Use, nouns: dict[int, Zone | Field], given: Sequence[Value], value: Value
) -> None:
    """Each field that it is given may get any of the values, and the zones may be mixed."""
    zones, player = (
        [each for each in nouns.values() if isinstance(each, Zone)],
        frame.game.nouns.player,
    )
    for n, noun in nouns.items():
        if isinstance(noun, Field):
            set_field(frame, noun, given[n], value)
    if zones or not nouns:
        # Everyone sees that it is done, and to whom.
        whom = [v for n, v in enumerate(given) if n in nouns or x.arguments[n].shape.type is player]
        move(frame, zones, whom, None)
    for noun in frame.game.nouns.secret_nouns if Effect.SEATS in x.word.effects else ():
        if noun.scope == "seat":
            frame.change(noun, is_unseen=True)


def _who(frame: Frame, x: code.Use, values: Sequence[Value]) -> Who:
    name, has_teams = x.word.name, frame.game.nouns.teams
    first = frame.known_as(values[0].who) if values else ()
    if name == "team_of":
        return owners.step(owners.team(first), owners.PARTNER) if has_teams else first
    if name in ("opponents", "opponents_of"):
        return owners.step(first, owners.OPPONENT)
    if name == "team":
        return (*first, "team") if first and has_teams else ()
    if x.shape.several or x.word.effects or x.shape.type not in frame.analysis.owning:
        return ()
    if not all(each.is_fixed for each in values[1:]):
        return ()
    return owners.step(first, (name, *values[1:])) if values else (name,)
