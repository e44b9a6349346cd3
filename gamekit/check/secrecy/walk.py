"""Goes through checked code in the order of play, with what is known of a value in its place."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial, reduce

from gamekit.check.secrecy import owners, words
from gamekit.check.secrecy.calls import call
from gamekit.check.secrecy.frame import Frame, WayEnds
from gamekit.check.secrecy.values import NOBODY, PUBLIC, Secret, Secrets, Value, secrets_of, union
from gamekit.model import code
from gamekit.model.checked import Action, Subject
from gamekit.model.code import Block, Expr, Local, Rule
from gamekit.model.node import Node
from gamekit.model.nouns import NUMBER, Type, Zone
from gamekit.model.trials import Would, secrets_read, tried
from gamekit.model.words import Effect
from gamekit.model.zone_values import WhoseZone, ZoneType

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
        case WhoseZone():
            found = _owner(frame, x.value)
        case code.FieldOf():
            found = words.read(frame, x.field, _owner(frame, x))
        case code.ZoneOf() | code.Read() | code.Top() if zone := x.shape.origin.zone:
            pile = x.value if isinstance(x, code.Top) else x
            found = words.read(frame, zone, _owner(frame, pile), is_top=pile is not x)
        case code.Use():
            nouns = words.holders(x)
            found = words.use(frame, x, nouns, _operands(frame, x.arguments, nouns))
        case code.Call():
            found = run_rule(frame, x.rule, _arguments(frame, x))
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
        case Would():
            found = _would(frame, x)
        case code.Can():
            given = _operands(frame, (x.player, *x.offer.arguments))
            found = _list_moves(frame, frame.game.actions[x.offer.action], given, is_asked=False)
        case _:
            found = words.operate(frame, x, _operands(frame, x.children()))
    if isinstance(x, code.Filter) and x.shape.origin.face_up:
        found = found._replace(faces=0)
    if found.faces and not code.is_zone(x):
        frame.handled |= found.faces
    if not frame.analysis.is_owner(x.shape):
        return found
    who = frame.known_as(owners.single(found.who, x))
    return found if who is found.who else found._replace(who=who)


def _would(frame: Frame, x: Would) -> Value:
    """The deed shows nothing, and the only secrets that it can read are those of `me`."""
    given = [
        each for each in x.deed.walk() if isinstance(each, code.Read) and each.local in frame.locals
    ]
    nouns = dict.fromkeys(noun for _, noun in secrets_read(list(tried(frame.game, x))))
    read = [words.read(frame, noun, frame.recall("me")) for noun in nouns]
    return Value(0, frame.derived(secrets_of([*read, *_operands(frame, (*given, x.value))])))


def _owner(frame: Frame, x: Expr) -> Value:
    """Of a field or a zone. A parameter that is a zone holds just that."""
    if not isinstance(x, code.FieldOf | code.ZoneOf):
        return frame.recall(_name_of(x))
    owner = value(frame, x.owner) if x.owner else Value(who=("table",))
    if isinstance(x, code.FieldOf) and x.key:
        # Which entry is meant tells as much as whose.
        return owner._replace(facts=owner.facts | value(frame, x.key).secrets)
    return owner


def _name_of(x: Expr) -> Local | Expr:
    if isinstance(x, code.Present | code.InRange):
        return _name_of(x.value)
    return x.local if isinstance(x, code.Read) else x


def _operands(frame: Frame, parts: Sequence[Expr], owners_of: Container[int] = ()) -> list[Value]:
    """Each is held while the later ones are worked out, since they may wait for a player."""
    values = []
    for n, x in enumerate(parts):
        values.append(found := _owner(frame, x) if n in owners_of else value(frame, x))
        if found.secrets:
            frame.locals.setdefault(_name_of(x), found)
    frame.release([_name_of(x) for x, found in zip(parts, values, strict=True) if found.secrets])
    return values


def _either(frame: Frame, x: Expr, condition: Expr, sides: Sequence[Expr | Value]) -> Value:
    """The sides are for if it is false, and if it is true."""
    test, same, acts, results = value(frame, condition), frame.same, x in frame.game.effects, []

    def go(holds: bool) -> None:
        frame.assume(test, holds, tells=acts)
        found = side if isinstance(side := sides[holds], Value) else value(frame, side)
        known = [each for each in test.proofs if each.holds == holds]
        proofs = {*known, *(each._replace(holds=not holds) for each in known)}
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
        thing = Value(0, found.secrets, frame.known_as(item.who))
        found = frame.listed(found) if isinstance(x, code.Mapped) else thing
        del frame.locals[x.item]
        frame.same, who = same, frame.lasting(found.who, things)
        frame.locals[so_far] = frame.recall(so_far).joined(found)._replace(who=who)

    frame.locals[so_far] = NOBODY
    is_once = isinstance(x.source, code.ListOf) and len(x.source.items) == 1
    if x.formula in frame.game.effects and not is_once:
        # How far it is gone through may depend on any secret.
        frame.control |= frame.test(frame.new(Secret("a search"))) if frame.analysis.is_wary else 0
        frame.loop(x, things, go)
        frame.control = outer | frame.jumps_on
    else:
        go()
    found = frame.locals.pop(so_far)
    faces = found.faces if isinstance(x, code.Mapped) else frame.some_of(things.faces)
    return Value(faces, frame.derived(things.facts | found.facts), found.who)


def _item(frame: Frame, things: Value, name: Local, is_of_a_loop: bool) -> Value:
    if name.shape.several:
        return things._replace(faces=frame.some_of(things.faces))
    is_owner = frame.analysis.is_owner(name.shape)
    who = owners.single(things.who, name, is_of_a_loop) if is_owner else ()
    return frame.one_of(things)._replace(who=who)


# --- Calls


def _arguments(frame: Frame, x: code.Call) -> list[Value]:
    zones = [n for n, each in enumerate(frame.game.rules[x.rule].parameters) if each.is_zone]
    if not isinstance(x.me, code.Me):
        return _operands(frame, (x.me, *x.arguments), [n + 1 for n in zones])
    # To hand on `me` is not to read it.
    values, me = _operands(frame, x.arguments, zones), frame.locals["me"]
    return [me._replace(who=frame.known_as(me.who)), *values]


def run_rule(
    frame: Frame, rule: Rule, given: Sequence[Value], action: Action | None = None
) -> Value:
    """`given` is `me`, and then the values."""
    definition = frame.game.rules[rule]

    def run(inner: Frame, me: Value, *values: Value) -> None:
        inner.enter(rule.place, definition.parameters, (me, *values))
        named = {x.name: each for x, each in zip(definition.parameters, values, strict=True)}
        # Whoever does not see an action's choice is not told its sentence. Everyone sees a place.
        choices = action.choices if action else ()
        chosen = [each.item.name for each in choices if not each.by_place_in]
        seen = named | {name: Value(who=named[name].who) for name in chosen}
        with _narrated(inner, [action], me, seen), _narrated(inner, [rule.written], me, named):
            _block(inner, (*definition.body, code.Return(rule.place, None)))

    result = call(frame, rule, given, run)
    return result._replace(who=frame.lasting(result.who, *given))


def _follow(type: Type, frame: Frame, thing: Value, me: Value) -> None:
    rules = filter(None, dict.fromkeys(frame.game.followed[type]))
    ways = [partial(run_rule, frame, rule, (me, thing)) for rule in rules]
    with _narrated(frame, frame.game.nouns.things(type), me, {"self": thing}, thing.secrets):
        frame.fork(type, frame.derived(thing.secrets), [lambda: None, *ways])
        frame.assign("result", PUBLIC)
        frame.jump("return")


@contextmanager
def _narrated(
    frame: Frame,
    subjects: Sequence[Subject | None],
    me: Value,
    named: Mapping[str, Value],
    which: Secrets = 0,
) -> Iterator[None]:
    """What their sentences say must be out before the code within waits or is done."""
    game, said = frame.game, {}
    found = (game.sentences.get(each) for each in subjects if each)
    for sentence in dict.fromkeys(filter(None, found)) if frame.analysis.aim == "warnings" else ():
        given = [me, *(named[each.name] for each in game.rules[sentence].parameters)]
        said[sentence] = which | call(frame, sentence, given, partial(_say, sentence)).secrets
    try:
        yield
    finally:
        hidden = union(way.hidden for ways in frame.ways.values() for way in ways) if said else 0
        for sentence, secrets in said.items():
            if secrets & hidden:
                name = frame.name(secrets & hidden)
                frame.findings["telling-story", name, sentence] = sentence.place


def _say(sentence: Rule, frame: Frame, *values: Value) -> None:
    definition, parts = frame.game.rules[sentence], list[Expr]()
    frame.enter(sentence.place, definition.parameters, values)
    for s in definition.walk():
        parts += [s.condition] if isinstance(s, code.If) else []
        parts += s.words.children() if isinstance(s, code.Say) else []
    frame.assign("result", Value(0, secrets_of([value(frame, each) for each in parts])))
    frame.jump("return")


# --- Decisions


def _decide(frame: Frame, asked: Secrets, given: dict[Expr, Value], *parts: Node | None) -> None:
    """What the actions are given is needed again afterwards, as are the names in the question."""
    frame.question(asked)
    frame.locals = {_name_of(x): each for x, each in given.items()} | frame.locals
    nodes = (node for part in parts if part for node in part.walk()) if frame.hidden else ()
    names = [n.local for n in nodes if isinstance(n, code.Read) and n.local in frame.locals]
    held = [*map(_name_of, given), *names]
    frame.let_out(frame.behind(secrets_of(frame.locals[n] for n in held) & frame.sorts["luck"]))
    frame.wait()
    frame.release(held)


def _ask(frame: Frame, x: code.Ask) -> Value:
    parts, at_once = [each for offer in x.offers for each in offer.arguments], x.asked.shape.several
    asked, *values = _operands(frame, (x.asked, *parts))
    _decide(frame, asked.secrets, passed := dict(zip(parts, values, strict=True)), x.saying)
    me, actions = Value(who=owners.single(asked.who or (), x, at_once)), frame.game.actions
    offers = {actions[o.action]: [me, *(passed[a] for a in o.arguments)] for o in x.offers}
    frame.viewer, first = me.who, len(frame.steps)
    for action, given in offers.items():
        with suppress(WayEnds):
            _list_moves(frame, action, given, is_asked=True)
    frame.viewer, unseen = None, sum(action.seen_by != "everyone" for action in offers)
    which = frame.new(Secret("a secret choice", "action")) if unseen > 1 and not at_once else 0

    def take(action: Action) -> None:
        is_secret = action.seen_by != "everyone"
        way = which | (frame.new(Secret("a secret choice", "unseen")) if is_secret else 0)
        frame.control, frame.tests = frame.control | way, frame.tests | way
        frame.let_out(0 if is_secret else which)
        if action.rule:
            chosen = (_chosen(frame, each, is_secret) for each in action.choices)
            run_rule(frame, action.rule, (*offers[action], *chosen), action)

    # Nothing is taken if nothing is legal.
    play = partial(frame.fork, x.offers, 0, [lambda: None, *(partial(take, a) for a in offers)])
    if at_once:
        # The answers are played one by one, so the later ones are kept meanwhile.
        answers = unseen and frame.new(Secret("a secret answer that waits its turn"))
        frame.loop(x, Value(answers), play)
    else:
        play()
    amounts = (each.bounds if each.is_fixed else part for part, each in passed.items())
    frame.steps[first:] = [(asked.group or me.who, *offers, *amounts)]
    return Value(0, which)


def _choose(frame: Frame, x: code.Choose) -> Value:
    chooser, *_ = asked = _operands(frame, (x.chooser, *x.amounts))
    _decide(frame, secrets_of(asked), {}, x.choice, x.saying)
    before, frame.viewer = frame.way(), chooser.who or ("nobody",)
    frame.resume(before)
    with suppress(WayEnds):
        _offer(frame, x.choice, is_asked=True)
    frame.resume(before)
    frame.viewer = None
    frame.steps += [(chooser.who, x.shape.type), "deed"]
    who = value(frame, x.choice.source).who if isinstance(x.shape.type, ZoneType) else ()
    return _chosen(frame, x.choice, x.is_secret)._replace(who=who)


def _chosen(frame: Frame, choice: code.Choice, is_secret: bool) -> Value:
    zone, item = choice.source.shape.origin.zone, _item(frame, PUBLIC, choice.item, False)
    if choice.source.shape.origin.face_up and not is_secret:
        return item
    if choice.by_place_in and not is_secret:
        return Value(frame.new(Secret("a card that was picked by its place", "placed")))
    if choice.picks_cards and (is_secret or not zone or zone.region.secret):
        return Value(frame.new(Secret("a card that was chosen unseen", "pick")))
    return item._replace(facts=frame.new(Secret("a secret choice"))) if is_secret else item


def _list_moves(frame: Frame, action: Action, given: Sequence[Value], is_asked: bool) -> Value:
    def run(inner: Frame, *values: Value) -> None:
        inner.enter(action.place, action.parameters, values)
        shown = inner.shown
        secrets = _offer(inner, action, is_asked)
        inner.shown, inner.hidden = shown, inner.hidden | inner.given
        inner.assign("result", Value(0, inner.derived(secrets)))
        inner.jump("return")

    return call(frame, (action, is_asked), given, run) if action.children() else PUBLIC


def _offer(frame: Frame, x: Action | code.Choice, is_asked: bool) -> Secrets:
    """What the moves on offer depend on. Older secrets have been kept, and are reported so."""
    older, secrets = (1 << len(frame.secrets)) - 1, 0

    def require(condition: Expr | None) -> Secrets:
        frame.assume(test := value(frame, condition) if condition else PUBLIC, True)
        return test.secrets

    for choice in x.choices if isinstance(x, Action) else [x]:
        secrets |= secrets_of(value(frame, each) for each in choice.amounts)
        things, zone = value(frame, choice.source), choice.source.shape.origin.zone
        # To choose from a zone is to be shown it.
        is_shown = is_asked and not choice.by_place_in
        looks = frame.looks_in(frame.behind(things.faces)).values() if is_shown else ()
        frame.show(frame.shown | {(each, frame.viewer) for each in looks if each.noun is zone})
        frame.bind(choice.item, _item(frame, things, choice.item, is_of_a_loop=False))
        secrets |= (things.secrets if is_shown else things.facts) | require(choice.condition)
    if isinstance(x, Action):
        secrets |= union(map(require, x.conditions))
        secrets |= secrets_of(value(frame, each) for each in x.preferences)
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
            then = partial(_block, frame, s.body, test, True)
            otherwise = partial(_block, frame, s.otherwise + rest, test, False)
            frame.fork(s.condition, test.secrets, [then, otherwise])
            if rest:
                return


def _statement(frame: Frame, s: code.Statement) -> None:
    frame.spend(3)
    match s:
        case code.Do():
            frame.handled |= value(frame, s.value).secrets
        case code.Let():
            frame.bind(s.local, value(frame, s.value))
        case code.SetLocal() | code.Extend():
            new = value(frame, s.value)
            new = frame.recall(s.local).joined(new) if isinstance(s, code.Extend) else new
            frame.assign(s.local, new)
            frame.steps.append("name")
        case code.For():
            _for(frame, s)
        case code.Loop():
            stop = (code.Break(s.place),)
            start = [code.If(s.place, s.condition, (), stop)] if s.condition else []
            end = [code.If(s.place, s.until, stop)] if s.until else []
            times = Value(0, value(frame, s.times).secrets) if s.times else None
            frame.loop(s, times, partial(_block, frame, (*start, *s.body, *end)))
        case code.Return():
            frame.assign("result", value(frame, s.value) if s.value else NOBODY)
            frame.jump("return")
        case code.Break() | code.EndTurn() | code.EndGame():
            frame.steps.append("deed")
            if isinstance(s, code.EndGame):
                raise WayEnds
            frame.jump("break" if isinstance(s, code.Break) else "end turn")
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
    if isinstance(s, code.SetField | code.SetNextPlayer | code.Move | code.Say):
        frame.steps.append("deed")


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
    ends = [each for each in (s.source, s.target) if isinstance(each, Expr)]
    zones = [zone for each in ends if (zone := each.shape.origin.zone)]
    zones += [s.target] if isinstance(s.target, Zone) else []
    # A card that is taken from wherever it lies may come out of any hidden zone.
    zones += [] if s.source else [z for z in frame.game.nouns.zones if z.region.secret]
    values = _operands(frame, [s.what, *ends] if s.what else ends, range(bool(s.what), 3))
    if not s.what or s.what.shape.type is NUMBER:
        return words.move(frame, zones, values, None)
    size = Value(0, values[0].facts if s.what.shape.several else 0)
    return words.move(frame, zones, [size, *values[1:]], values[0])
