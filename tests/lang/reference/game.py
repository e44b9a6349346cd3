"""Decisions, turns, rounds and ends."""

import contextlib
from itertools import zip_longest
from typing import NamedTuple

from gamekit import limits
from gamekit.model import code
from gamekit.model.nouns import NUMBER
from tests.lang.reference.evaluator import Evaluator, GaveUp, Things, TurnEnded
from tests.lang.reference.position import Fault
from tests.lang.reference.steps import InSteps, Step, sorts_of_choices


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
        if any(
            type is NUMBER and abs(x) > limits.MAX_CHOSEN_NUMBER
            for type, x in zip(self.types, self.values, strict=True)
        ):
            # Whether it has an id, or must be spelt, rests on static ranges.
            raise GaveUp
        choices = (type.key(value) for type, value in zip(self.types, self.values, strict=True))
        keys = (place or key for key, place in zip_longest(choices, self.places))
        return " ".join([self.name.split()[0], *keys])


class Game(Evaluator):
    """`answer(menus, question)` is given the moves of each who is asked, and picks one of each."""

    def __init__(self, checked, player_count, seed, answer):
        super().__init__(checked, player_count, seed)
        self.answer, self.decisions = answer, 0
        self.interrupted = {}

    def decide(self, x, listing, names):
        """`listing()` gives each player's moves. Whoever has nothing to pick is left out."""
        while True:
            menus = {player: menu for player, menu in listing().items() if menu}
            if not menus:
                break
            moves, interruption = self.answers(x, menus, names)
            if not interruption:
                break
            self.interrupt(*interruption)
        if "is interrupting" not in self.interrupted.values():
            self.interrupted = {}
        return {player: moves[player] for player in menus}

    def answers(self, x, menus, names):
        """Everyone's answers, or else who has taken an any-time action, and which."""
        question = x.saying and self.value(x.saying, names)
        named = {each.action for each in getattr(x, "offers", ())}
        menus = {player: menu + self.any_time(player, named) for player, menu in menus.items()}
        self.asked, self.begun, moves = sorted(menus), {}, {}
        is_plain = not self.checked.any_time and not any(
            isinstance(move, Step) for menu in menus.values() for move in menu
        )
        while waiting := [player for player in self.asked if player not in moves]:
            self.waiting = waiting
            now = {p: self.begun.get(p, menus[p]) for p in (menus if is_plain else waiting[:1])}
            given = self.answer(now, question)
            self.nodes, self.decisions = 0, self.decisions + len(given)
            if self.decisions > limits.MAX_DECISIONS_IN_A_TURN:
                raise Fault("endless", x)
            for player, move in given.items():
                if isinstance(move, Step) and not move.is_whole:
                    self.begun[player] = move.move.after(move)
                elif player not in menus or move.name in self.open_actions() - named:
                    return None, (player, move)
                else:
                    moves[player] = move
        return moves, None

    # --- Any-time actions

    def open_actions(self):
        ask = self.checked.any_time
        return {each.action for each in ask.offers} if ask else set()

    def any_time(self, player, leaving_out=()):
        ask, is_busy = self.checked.any_time, self.interrupted.get(player) == "is interrupting"
        if not ask or is_busy or player in self.position.eliminated:
            return []
        moves = self.menu(ask.offers, player, dict.fromkeys(self.open_actions(), ()))
        return [move for move in moves if move.name not in leaving_out]

    def bots_aside(self):
        """Those that may interrupt the first who is waited for, each with what it picks from."""
        everyone = list(self.position.everyone)
        for player in everyone[self.waiting[0] :] + everyone[: self.waiting[0]]:
            is_free = player not in self.asked and player not in self.interrupted
            if is_free and (menu := self.any_time(player)):
                yield player, self.begun.get(player, [*menu, None])

    def for_a_bot(self, player, menu):
        ruled_out = self.open_actions() if player in self.interrupted else ()
        return [move for move in menu if move.name not in ruled_out] or menu

    def interrupt(self, player, move):
        self.interrupted[player] = "is interrupting"
        self.call(self.checked.actions[move.name].rule, player, move.values, self.checked.any_time)
        self.interrupted[player] = "has interrupted"
        self.test_ends()

    def rating(self, strategy, player, move):
        for line in strategy.ratings:
            if line.move == move.name and isinstance(move, Step):
                return move.move.rating(line, move)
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
            if action.choices and action.name in sorts_of_choices(self.checked):
                names = {"me": player} | dict(
                    zip(action.parameters, given[action.name], strict=True)
                )
                move = InSteps(self, action, names)
                menu += [move.opening] * move.leads_on(move.opening)
                continue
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
        taken = None
        moves = self.decide(x, lambda: {p: self.menu(x.offers, p, given) for p in asked}, names)
        for player, move in moves.items():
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
        picked, source, zone = [], None, x.choice.source.shape.origin.zone
        is_hidden = zone and zone.seen_by != "everyone"

        def listing():
            nonlocal source
            source = self.value(x.choice.source, names)
            left = self.candidates(x.choice, source, names)
            if x.choice.by_place_in and source.pile:
                left = [each for each in left if each in source.pile.cards()]
            # An any-time action may have taken some away.
            for thing in picked.copy():
                (left if thing in left else picked).remove(thing)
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
            return {chooser: menu}

        while len(picked) < amounts[-1]:
            move = self.decide(x, listing, names).get(chooser)
            if not move or not move.values:
                break
            picked += move.values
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
        self.interrupted = {}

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
