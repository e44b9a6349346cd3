"""Decisions, turns, rounds and ends."""

import contextlib
from itertools import zip_longest
from typing import NamedTuple

from gamekit import limits
from gamekit.model import code
from tests.lang.reference.evaluator import Evaluator, Things, TurnEnded
from tests.lang.reference.position import Fault


class GameEnded(Exception):
    pass


class Move(NamedTuple):
    # An action; or `pass`, `done` or `choose` and a type, as a strategy names those of a `choose`.
    name: str
    types: tuple = ()
    values: tuple = ()
    # For each choice, the key of its place if it is picked by that.
    places: tuple = ()

    @property
    def key(self):
        choices = (type.key(value) for type, value in zip(self.types, self.values, strict=True))
        keys = (place or key for key, place in zip_longest(choices, self.places))
        return " ".join([self.name.split()[0], *keys])


class Game(Evaluator):
    """`answer(menus, question)` is given the moves of each who is asked, and picks one of each."""

    def __init__(self, checked, player_count, seed, answer):
        super().__init__(checked, player_count, seed)
        self.answer, self.decisions = answer, 0

    def decide(self, x, menus, names):
        """Whoever has nothing to pick is left out."""
        menus = {player: menu for player, menu in menus.items() if menu}
        if not menus:
            return {}
        question = x.saying and self.value(x.saying, names)
        moves = self.answer(menus, question)
        self.nodes, self.decisions = 0, self.decisions + len(menus)
        if self.decisions > limits.MAX_DECISIONS_IN_A_TURN:
            raise Fault("endless", x)
        return moves

    def rating(self, strategy, player, move):
        for line in strategy.ratings:
            if line.move == move.name:
                names = dict(zip(line.choices, move.values, strict=True))
                return self.value(line.value, {"me": player, **names})
        return 0

    def place_of(self, choice, card):
        zone, nouns = choice.source.shape.origin.zone, self.nouns
        if not (zone and zone.is_spread and zone.seen_by != "everyone"):
            return None
        if self.position.fields[nouns.face_up][card]:
            return None
        pile = self.position.pile_with(card, choice)
        whose = {"table": [], "player": [f"p{pile.index}"], "seat": [f"seat_{pile.index + 1}"]}
        start = whose[zone.scope] if zone.scope in whose else [nouns.space.keys[pile.index]]
        return ".".join([*start, zone.name, str(pile.cards().index(card) + 1)])

    def candidates(self, choice, things, names):
        return [
            thing
            for thing in things
            if thing is not None
            and (not choice.condition or self.value(choice.condition, names | {choice.item: thing}))
        ]

    # --- Actions

    def ways(self, action, player, given):
        """Every legal way to take it, each as the names that its code then has."""
        ways = [{"me": player, **dict(zip(action.parameters, given, strict=True))}]
        chosen = {choice.item for choice in action.choices}
        early = [
            condition
            for condition in action.conditions
            if not any(isinstance(x, code.Read) and x.local in chosen for x in condition.walk())
        ]
        if not all(self.value(condition, ways[0]) for condition in early):
            return
        late = [condition for condition in action.conditions if condition not in early]

        def with_choices(names, choices):
            if not choices:
                if all(self.value(condition, names) for condition in late):
                    yield names
                return
            for thing in dict.fromkeys(self.value(choices[0].source, names)):
                if self.candidates(choices[0], [thing], names):
                    yield from with_choices(names | {choices[0].item: thing}, choices[1:])

        yield from with_choices(ways[0], action.choices)

    def menu(self, offers, player, given):
        menu = []
        for offer in offers.first:
            if isinstance(offer, code.Offers):
                menu += self.menu(offer, player, given)
                continue
            action = self.checked.actions[offer.action]
            ways = list(self.ways(action, player, given[action.name]))
            for preference in action.preferences:
                if len(ways) > 1:
                    ways = [way for way in ways if self.value(preference, way)] or ways
            items = [choice.item for choice in action.choices]
            types = [item.shape.type for item in items]
            for values in ([way[item] for item in items] for way in ways):
                places = list(map(self.place_of, action.choices, values))
                menu.append(Move(action.name, types, values, places))
        return self.menu(offers.fallback, player, given) if offers.fallback and not menu else menu

    def Ask(self, x, names):
        asked = self.people(x.asked, names)
        given = {o.action: [self.value(each, names) for each in o.arguments] for o in x.offers}
        self.test_ends()
        menus = {player: self.menu(x.offers, player, given) for player in asked}
        taken = None
        for player, move in self.decide(x, menus, names).items():
            if rule := self.checked.actions[move.name].rule:
                self.call(rule, player, [*given[move.name], *move.values], x)
            taken = self.nouns.action.keys.index(move.name)
        return taken

    def Can(self, x, names):
        player = self.value(x.player, names)
        given = {x.offer.action: [self.value(each, names) for each in x.offer.arguments]}
        return bool(self.menu(code.Offers(x.place, (x.offer,), None), player, given))

    # --- Choosing

    def Choose(self, x, names):
        chooser = self.value(x.chooser, names)
        amounts = [self.value(each, names) for each in x.amounts] or [1]
        self.test_ends()
        if amounts[-1] <= 0:
            return Things([])
        source = self.value(x.choice.source, names)
        left, picked = self.candidates(x.choice, source, names), []
        zone = x.choice.source.shape.origin.zone
        is_hidden = zone and zone.seen_by != "everyone"
        while len(picked) < amounts[-1]:
            menu = [
                Move(
                    f"choose {x.shape.type.name}",
                    [x.shape.type],
                    [thing],
                    [self.place_of(x.choice, thing)],
                )
                for thing in dict.fromkeys(left)
            ]
            may_stop = len(picked) >= amounts[0] or (x.may and not picked)
            # Not to ask would tell that none of the hidden cards will do.
            if may_stop and (menu or (is_hidden and source.pile and source.pile.cards())):
                menu.append(Move("done" if x.amounts else "pass"))
            move = self.decide(x, {chooser: menu}, names).get(chooser)
            if not move or not move.values:
                break
            picked += move.values
            left.remove(picked[-1])
        return Things(picked, source.pile) if x.amounts else next(iter(picked), None)

    # --- Turns, rounds and ends

    def end(self, name, me):
        winners, position = self.checked.ends[name].winners, self.position
        teams = set(map(position.team, self.people(winners, {"me": me}) if winners else ()))
        raise GameEnded(name, [each for each in position.everyone if position.team(each) in teams])

    def EndGame(self, s, names):
        self.end(s.end, names["me"])

    def test_ends(self):
        for name, end in self.checked.ends.items():
            if end.when and self.value(end.when, {"me": self.position.active}):
                self.end(name, self.position.active)

    def phase(self, name):
        rule = self.checked.phases[name]
        with contextlib.suppress(TurnEnded):
            self.call(rule, self.position.active, [], rule)

    def players_left(self):
        return len(list(self.position.still_in(self.position.everyone)))

    def play(self):
        """The name of the ending, and the winners."""
        try:
            self.play_turns()
        except GameEnded as ended:
            return ended.args
        return "turn_limit" if self.players_left() else "nobody_left", []

    def play_turns(self):
        position, played = self.position, set()
        for zone, piles in position.piles.items():
            for pile in piles[
                : len(position.everyone) if zone.scope in ("player", "seat") else None
            ]:
                pile.show_top()
        self.phase("setup")
        self.test_ends()
        while self.players_left() and position.turn < self.nouns.turn_limit:
            position.active, position.named_next = position.next_player(), None
            position.boards.append((position.board(), position.active))
            position.turn, self.decisions = position.turn + 1, 0
            played.add(position.active)
            self.phase("turn")
            self.phase("turn_end")
            self.test_ends()
            again = position.next_player() == position.active and self.players_left() > 1
            if position.next_player() in played and not again:
                self.phase("round_end")
                self.test_ends()
                position.round, played = position.round + 1, set()
                self.test_ends()
