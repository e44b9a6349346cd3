"""Types `ask`, `choose` and `can`."""

from __future__ import annotations

from collections.abc import Iterator

from gamekit.check.declare.code import DeclaredAction
from gamekit.check.report import AlreadyReported
from gamekit.check.typing import calls
from gamekit.check.typing.context import Typer, checks
from gamekit.check.typing.face_up import face_up_first
from gamekit.check.typing.shapes import A_TRUTH, NO_VALUE, one_of
from gamekit.check.typing.zone_values import WhichZone
from gamekit.model import code
from gamekit.model.code import UNKNOWN, Expr, Shape
from gamekit.model.place import Place
from gamekit.syntax import tree
from gamekit.syntax.mistake import Mistake


def wording(typer: Typer, text: tree.Quoted) -> code.Words:
    parts = (
        str(each) if isinstance(each, str) else typer.ungrouped(typer.anything(each))
        for each in text.parts
    )
    return code.Words(text.place, tuple(parts))


def choice(typer: Typer, binding: tree.Binding) -> code.Choice:
    amounts = tuple(map(typer.number, binding.amounts))
    item, things = typer.bind(binding, is_chosen=True)
    if amounts:
        item = typer.define(typer.symbol(binding.name), item.shape._replace(several=True))
    if things.shape.type is UNKNOWN:
        raise Mistake("wrong-type", "there is never anything to choose here", things.place)
    typer.origin(typer.ungrouped(things))
    condition = typer.condition(binding.condition) if binding.condition else None
    if condition:
        things, condition = face_up_first(typer, item, things, condition)
    return code.Choice(binding.place, item, things, condition, amounts)


def choice_of_action(typer: Typer, binding: tree.Binding) -> code.Choice:
    try:
        return choice(typer, binding)
    except WhichZone as needed:
        message = "this may be a zone whose cards are picked by place, so it must name one zone"
        help = "give each zone an action of its own, or `choose` the card in the action's `do`"
        raise Mistake("wrong-type", message, needed.value.place, help) from None


@checks(tree.Choose)
def _choose(typer: Typer, node: tree.Choose) -> Expr:
    place = node.place
    chooser = typer.present(node.chooser, typer.nouns.player) if node.chooser else typer.me(place)
    amounts = tuple(map(typer.number, node.amounts))
    among = choice(typer, node.binding)
    shape = one_of(among.source.shape, optional=not amounts)._replace(several=bool(amounts))
    saying = wording(typer, node.saying) if node.saying else None
    return code.Choose(place, shape, chooser, node.may, amounts, among, saying, typer.is_secret)


def _offer(typer: Typer, node: tree.Offer) -> code.Offer:
    action = typer.checker.declared.action(node.name.place)
    if action.is_broken:
        raise AlreadyReported
    values = calls.arguments(typer, action.name, action.parameters, node.place, node.arguments)
    passed = (
        calls.passed(typer, parameter, parameter.takes, value)
        for parameter, value in zip(action.parameters, values, strict=True)
        if isinstance(parameter.takes, Shape)
    )
    return code.Offer(node.place, action.name, tuple(passed))


def _offers(typer: Typer, whole: tree.Offers) -> code.Offers:
    """An action that the `ask` names is offered there, and not with its `offered_with` as well."""
    actions, named = typer.checker.declared.actions, set[str]()

    def note(node: tree.Offer | tree.Offers) -> None:
        if isinstance(node, tree.Offers):
            for part in node.children():
                note(part)
        elif node.name.text in named:
            raise Mistake("duplicate-name", f"`{node.name.text}` is offered twice", node.place)
        else:
            named.add(node.name.text)

    def companions(action: DeclaredAction) -> Iterator[code.Offer]:
        for other in action.companions:
            if other.name not in named:
                yield code.Offer(other.place or whole.place, other.name, ())
                yield from companions(other)

    def group(node: tree.Offers) -> code.Offers:
        first: list[code.Offer | code.Offers] = []
        for part in node.first:
            if isinstance(part, tree.Offers):
                first.append(group(part))
            else:
                first += [_offer(typer, part), *companions(actions[part.name.text])]
        return code.Offers(
            node.place, tuple(first), group(node.fallback) if node.fallback else None
        )

    note(whole)
    return group(whole)


@checks(tree.Ask)
def _ask(typer: Typer, node: tree.Ask) -> Expr:
    asked, offers = typer.people(node.asked), _offers(typer, node.offers)
    shape = NO_VALUE if asked.shape.several else Shape(typer.nouns.action)
    return code.Ask(
        node.place, shape, asked, offers, wording(typer, node.saying) if node.saying else None
    )


def any_time(typer: Typer) -> code.Ask | None:
    """The any-time actions, as the `ask` that nobody has to write."""
    actions = typer.checker.declared.actions.values()
    open = [each for each in actions if "any_time" in each.settings and not each.is_broken]
    if not open:
        return None
    place = Place.of(open[0].settings["any_time"])
    offers = code.Offers(place, tuple(code.Offer(place, each.name, ()) for each in open), None)
    return code.Ask(place, Shape(typer.nouns.action), typer.me(place), offers, None)


def can(typer: Typer, node: tree.Call) -> Expr:
    *who, written = node.arguments
    player = typer.present(who[0], typer.nouns.player) if who else typer.me(node.place)
    if isinstance(written, tree.Name):
        offer = tree.Offer(written.place, written, ())
    elif isinstance(written, tree.Call):
        offer = tree.Offer(written.place, written.name, written.arguments)
    else:
        raise Mistake("wrong-type", "the name of an action is needed here", written.place)
    return code.Can(node.place, A_TRUTH, player, _offer(typer, offer))
