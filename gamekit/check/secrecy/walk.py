"""Goes through checked code in the order of play, with what is known of a value in its place."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial, reduce

from gamekit.check.secrecy import owners, words
from gamekit.check.secrecy.calls import call
from gamekit.check.secrecy.frame import Frame, WayEnds
from gamekit.check.secrecy.values import NOBODY, PUBLIC, Secret, Secrets, Value, secrets_of
from gamekit.model import code
from gamekit.model.checked import Action
from gamekit.model.code import Block, Expr, Local, Rule
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER, Type, Zone
from gamekit.model.words import Effect

# --- Values


def value(frame: Frame, x: Expr) -> Value:
    frame.spend(3)
    match x:
        case code.Read() if not x.local.is_zone:
            found = frame.recall(x.local)
        case code.Me():
            found = frame.recall("me")
        case code.Constant(value=n):
            found = words.constant(frame, x.shape, n)
        case code.Present() | code.InRange() | code.Blank():
            is_no_number = x.shape.optional and isinstance(x, code.Blank)
            found = PUBLIC if is_no_number else value(frame, x.value)
        case code.FieldOf():
            found = words.read(frame, x.field, _owner(frame, x))
        case code.ZoneOf() | code.Read() | code.Top() if zone := x.shape.origin.zone:
            pile = x.value if isinstance(x, code.Top) else x
            found = words.read(frame, zone, _owner(frame, pile), is_top=pile is not x)
        case code.Use():
            nouns = words.holders(x)
            found = words.use(frame, x, nouns, _operands(frame, x.arguments, nouns))
        case code.Call():
            zones = [n for n, p in enumerate(frame.game.rules[x.rule].parameters, 1) if p.is_zone]
            found = run_rule(frame, x.rule, _operands(frame, (x.me, *x.arguments), zones))
        case code.Logic():
            sides = x.right, Value(bounds=(x.sign == "or",) * 2)
            found = _either(frame, x, x.left, sides if x.sign == "or" else sides[::-1])
        case code.Conditional():
            found = _either(frame, x, x.condition, (x.otherwise, x.then))
        case code.Query():
            found = _query(frame, x)
        case code.Follow():
            type = x.thing.shape.type
            found = call(frame, type, _operands(frame, (x.thing, x.me)), partial(_follow, type))
        case code.Ask():
            found = _ask(frame, x)
        case code.Choose():
            found = _choose(frame, x)
        case code.Can():
            given = _operands(frame, (x.player, *x.offer.arguments))
            found = _list_moves(frame, frame.game.actions[x.offer.action], given, is_asked=False)
        case _:
            found = words.operate(frame, x, _operands(frame, x.children()))
    if found.faces and not code.is_zone(x):
        frame.handled |= found.faces
    if not frame.analysis.is_owner(x.shape):
        return found
    who = frame.known_as(owners.single(found.who, x))
    return found if who is found.who else found._replace(who=who)


def _owner(frame: Frame, x: Expr) -> Value:
    """Of a field or a zone. A parameter that is a zone holds just that."""
    if not isinstance(x, code.FieldOf | code.ZoneOf):
        return frame.recall(_name_of(x))
    return value(frame, x.owner) if x.owner else Value(who=("table",))


def _name_of(x: Expr) -> Local | Expr:
    if isinstance(x, code.Present | code.InRange):
        return _name_of(x.value)
    return x.local if isinstance(x, code.Read) else x


def _operands(
    frame: Frame,
    parts: Sequence[Expr],
    owners_of: Container[int] = (),
    then: Callable[..., None] | None = None,
) -> list[Value]:
    """Each is held while the later ones are worked out, and `then`. These may wait for a player."""
    values, held = [], []
    for n, x in enumerate(parts):
        values.append(_owner(frame, x) if n in owners_of else value(frame, x))
        if values[-1].secrets:
            held.append(_name_of(x))
            frame.locals.setdefault(held[-1], values[-1])
    if then:
        then(*values)
    for name in held:
        frame.recall(name)
        if not isinstance(name, Local):
            del frame.locals[name]
    return values


def _either(frame: Frame, x: Expr, condition: Expr, sides: Sequence[Expr | Value]) -> Value:
    """The sides are for if it is false, and if it is true."""
    test, same, acts, results = value(frame, condition), frame.same, x in frame.game.effects, []

    def go(holds: bool) -> None:
        frame.assume(test, holds, tells=acts)
        found = side if isinstance(side := sides[holds], Value) else value(frame, side)
        proofs = {
            p._replace(holds=h) for p in test.proofs if p.holds == holds for h in (False, True)
        }
        results.append(found._replace(proofs=found.proofs | proofs) if proofs else found)
        frame.same = same

    # A strategy is held to all that it says, whatever the options are.
    if test.is_fixed and (frame.analysis.aim != "peeks" or isinstance(x, code.Logic)):
        go(bool(test.bounds[0]))
        return results[0]
    if acts:
        frame.fork(condition, test.secrets, [partial(go, True), partial(go, False)])
    else:
        go(True)
        go(False)
    result = reduce(Value.joined, results)
    facts = 0 if result.is_fixed else frame.derived(result.facts | test.secrets)
    return result._replace(faces=frame.some_of(result.faces), facts=facts)


def _query(frame: Frame, x: code.Query) -> Value:
    things, outer, so_far = value(frame, x.source), frame.control, (x, "so far")

    def go() -> None:
        frame.locals[x.item] = item = _item(frame, things, x.item, is_of_a_loop=True)
        found, same = value(frame, x.formula), frame.same
        frame.assume(found if isinstance(x, code.Filter) else PUBLIC, True)
        found = (
            frame.listed(found)
            if isinstance(x, code.Mapped)
            else Value(0, found.secrets, frame.known_as(item.who))
        )
        del frame.locals[x.item]
        frame.same, who = same, frame.lasting(found.who, things)
        frame.locals[so_far] = frame.recall(so_far).joined(found)._replace(who=who)

    frame.locals[so_far] = NOBODY
    if x.formula in frame.game.effects:
        # How far it is gone through may depend on any secret.
        frame.control |= frame.analysis.is_wary and frame.new(Secret("a search", "unseen"))
        frame.loop(x, things, go)
        frame.control = outer | frame.jumps_on
    else:
        go()
    found = frame.locals.pop(so_far)
    faces = found.faces if isinstance(x, code.Mapped) else frame.some_of(things.faces)
    return Value(faces, frame.derived(things.facts | found.facts), found.who)


def _item(frame: Frame, things: Value, name: Local, is_of_a_loop: bool) -> Value:
    is_owner = frame.analysis.is_owner(name.shape)
    who = owners.single(things.who, name, is_of_a_loop) if is_owner else ()
    return frame.one_of(things)._replace(who=who)


# --- Calls


def run_rule(frame: Frame, rule: Rule, given: Sequence[Value]) -> Value:
    """`given` is `me`, and then the values."""

    def run(inner: Frame, *values: Value) -> None:
        inner.enter(rule.place, frame.game.rules[rule].parameters, values)
        _block(inner, (*frame.game.rules[rule].body, code.Return(rule.place, None)))

    result = call(frame, rule, given, run)
    return result._replace(who=frame.lasting(result.who, *given))


def _follow(type: Type, frame: Frame, thing: Value, me: Value) -> None:
    rules = filter(None, dict.fromkeys(frame.game.followed[type]))
    ways = [partial(run_rule, frame, rule, (me, thing)) for rule in rules]
    frame.fork(type, frame.derived(thing.secrets), [lambda: None, *ways])
    frame.assign("result", PUBLIC)
    frame.jump("return")


# --- Decisions


def _decide(frame: Frame, listing: Sequence[Node | None], asked: Value, *given: Value) -> None:
    """The names in the question are needed again afterwards, as are the values `given`."""
    frame.question(asked.secrets)
    nodes = (node for part in listing if part for node in part.walk()) if frame.hidden else ()
    names = [n.local for n in nodes if isinstance(n, code.Read) and n.local in frame.locals]
    luck = secrets_of([*given, *map(frame.locals.__getitem__, names)]) & frame.sorts["luck"]
    frame.let_out(frame.behind(luck))
    frame.wait()
    for name in names:
        frame.recall(name)


def _ask(frame: Frame, x: code.Ask) -> Value:
    parts = [x.asked, *(each for offer in x.offers for each in offer.arguments)]
    values = dict(
        zip(parts, _operands(frame, parts, then=partial(_decide, frame, [x.saying])), strict=True)
    )
    me = Value(who=owners.single(values[x.asked].who or (), x, x.asked.shape.several))
    offers = [
        (frame.game.actions[o.action], [me, *(values[a] for a in o.arguments)]) for o in x.offers
    ]
    frame.viewer, first = me.who, len(frame.steps)
    for action, given in offers:
        with suppress(WayEnds):
            _list_moves(frame, action, given, is_asked=True)
    frame.viewer, unseen = None, sum(action.seen_by != "everyone" for action, _ in offers)
    which = (
        unseen > 1 and not x.asked.shape.several and frame.new(Secret("a secret choice", "action"))
    )

    def take(action: Action, given: list[Value]) -> None:
        is_secret = action.seen_by != "everyone"
        way = which | (is_secret and frame.new(Secret("a secret choice", "unseen")))
        frame.control, frame.tests = frame.control | way, frame.tests | way
        frame.let_out(0 if is_secret else which)
        if action.rule:
            chosen = (_chosen(frame, each, is_secret) for each in action.choices)
            run_rule(frame, action.rule, (*given, *chosen))

    # Nothing is taken if nothing is legal.
    play = partial(frame.fork, x.offers, 0, [lambda: None, *(partial(take, *o) for o in offers)])
    if x.asked.shape.several:
        # The answers are played one by one, so the later ones are kept meanwhile.
        answers = unseen and frame.new(Secret("a secret answer that waits its turn"))
        frame.loop(x, Value(answers), play)
    else:
        play()
    whom = (
        x.asked.word
        if x.asked.shape.several and isinstance(x.asked, code.Use) and not x.asked.arguments
        else me.who
    )
    amounts = (values[each].bounds if values[each].is_fixed else each for each in parts[1:])
    frame.steps[first:] = [(whom, *(action for action, _ in offers), *amounts)]
    return Value(0, int(which))


def _choose(frame: Frame, x: code.Choose) -> Value:
    chooser, *_ = asked = _operands(frame, (x.chooser, *x.amounts))
    _decide(frame, [x.choice, x.saying], Value(0, secrets_of(asked)))
    before, frame.viewer = frame.way(), chooser.who or ("nobody",)
    frame.resume(before)
    with suppress(WayEnds):
        _offer(frame, [x.choice], [], is_asked=True)
    frame.resume(before)
    frame.viewer = None
    frame.steps += [(chooser.who, x.shape.type), "deed"]
    return _chosen(frame, x.choice, x.is_secret)._replace(who=())


def _chosen(frame: Frame, choice: code.Choice, is_secret: bool) -> Value:
    zone, item = choice.source.shape.origin.zone, _item(frame, PUBLIC, choice.item, False)
    if choice.picks_cards and (is_secret or not zone or zone.region.secret):
        return Value(frame.new(Secret("a card that was chosen unseen", "pick")))
    return item._replace(facts=frame.new(Secret("a secret choice"))) if is_secret else item


def _list_moves(frame: Frame, action: Action, given: Sequence[Value], is_asked: bool) -> Value:
    def run(inner: Frame, *values: Value) -> None:
        inner.enter(action.place, action.parameters, values)
        shown = inner.shown
        secrets = _offer(inner, action.choices, action.conditions, is_asked, action.preferences)
        inner.shown, inner.hidden = shown, inner.hidden | inner.given
        inner.assign("result", Value(0, inner.derived(secrets)))
        inner.jump("return")

    return call(frame, (action, is_asked), given, run) if action.children() else PUBLIC


def _offer(
    frame: Frame,
    choices: Sequence[code.Choice],
    conditions: Sequence[Expr],
    is_asked: bool,
    preferences: Sequence[Expr] = (),
) -> Secrets:
    """What the moves on offer depend on. Older secrets have been kept, and are reported so."""
    older, secrets = (1 << len(frame.secrets)) - 1, 0

    def require(condition: Expr | None) -> Secrets:
        frame.assume(test := value(frame, condition) if condition else PUBLIC, True)
        return test.secrets

    for choice in choices:
        things, zone = value(frame, choice.source), choice.source.shape.origin.zone
        # To choose from a zone is to be shown it.
        looks = frame.looks_in(frame.behind(things.faces)).values() if is_asked else ()
        frame.show(frame.shown | {(each, frame.viewer) for each in looks if each.noun is zone})
        frame.bind(choice.item, _item(frame, things, choice.item, is_of_a_loop=False))
        secrets |= (things.secrets if is_asked else things.facts) | require(choice.condition)
    for condition in conditions:
        secrets |= require(condition)
    secrets |= secrets_of([value(frame, each) for each in preferences])
    if is_asked and (found := frame.looks_in(frame.behind(secrets) & ~older)):
        name = min(each.noun.name for each in found.values())
        frame.findings["telling-choice", name, frame.place.identity] = frame.place
    return secrets


# --- Statements


def _block(frame: Frame, block: Block, test: Value = PUBLIC, holds: bool = True) -> None:
    frame.assume(test, holds, tells=True)
    for n, s in enumerate(block):
        frame.place = s.place
        if not isinstance(s, code.If):
            _statement(frame, s)
        elif (test := value(frame, s.condition)).is_fixed and frame.analysis.aim != "peeks":
            _block(frame, s.body if test.bounds[0] else s.otherwise)
        else:
            # If the body asks and leaves, the rest of the block may ask the same instead.
            asks = test.secrets and any(Effect.ASKS in frame.game.effects_of(e) for e in s.body)
            rest = block[n + 1 :] if asks and not code.can_finish(s.body) else ()
            ways = [
                partial(_block, frame, each, test, not m)
                for m, each in enumerate((s.body, s.otherwise + rest))
            ]
            frame.fork(s.condition, test.secrets, ways)
            if rest:
                return


def _statement(frame: Frame, s: code.Statement) -> None:
    frame.spend(3)
    match s:
        case code.Do() | code.Let():
            return frame.bind(
                s.local if isinstance(s, code.Let) else "dropped", value(frame, s.value)
            )
        case code.SetLocal() | code.Extend():
            new = value(frame, s.value)
            frame.assign(
                s.local, frame.recall(s.local).joined(new) if isinstance(s, code.Extend) else new
            )
            return frame.steps.append("name")
        case code.For():
            return _for(frame, s)
        case code.Loop():
            stop = (code.Break(s.place),)
            start = [code.If(s.place, s.condition, (), stop)] if s.condition else []
            end = [code.If(s.place, s.until, stop)] if s.until else []
            times = Value(0, value(frame, s.times).secrets) if s.times else None
            frame.loop(s, times, partial(_block, frame, (*start, *s.body, *end)))
            return None
        case code.Return():
            frame.assign("result", value(frame, s.value) if s.value else NOBODY)
            frame.jump("return")
        case code.SetField():
            words.set_field(frame, s.target.field, *_operands(frame, (s.target, s.value), [0]))
        case code.SetNextPlayer():
            if secrets := value(frame, s.value).secrets | frame.control & frame.tests:
                frame.next_players.append((s.place, secrets))
        case code.Move():
            _move(frame, s)
        case code.Say():
            said = _operands(frame, [*s.words.children(), *filter(None, [s.audience])])
            if not s.audience:
                frame.tell(secrets_of(said))
    frame.steps.append("deed")
    if isinstance(s, code.Break | code.EndTurn):
        frame.jump("break" if isinstance(s, code.Break) else "end turn")
    if isinstance(s, code.EndGame):
        raise WayEnds
    return None


def _for(frame: Frame, s: code.For) -> None:
    things, items = value(frame, s.source), list[Value]()

    def go() -> None:
        if frame.analysis.is_wary and items:
            # A `where` is tested as each thing is reached, and may read what the loop has set.
            frame.control |= frame.test(value(frame, s.source).facts)
            frame.jumps_on |= frame.control
        items.append(_item(frame, things, s.item, is_of_a_loop=True))
        frame.bind(s.item, items[-1])
        _block(frame, s.body)

    if frame.loop(s, things, go) and not items[-1].secrets & frame.hidden:
        frame.let_out(things.faces)


def _move(frame: Frame, s: code.Move) -> None:
    ends = [s.source] if isinstance(s.target, Zone) else [s.source, s.target]
    zones = [zone for each in ends if (zone := each.shape.origin.zone)]
    zones += [s.target] if isinstance(s.target, Zone) else []
    values = _operands(frame, [s.what, *ends] if s.what else ends, range(bool(s.what), 3))
    if not s.what or s.what.shape.type is NUMBER:
        return words.move(frame, zones, values, None)
    size = Value(0, values[0].facts if s.what.shape.several else 0)
    return words.move(frame, zones, [size, *values[1:]], values[0])
