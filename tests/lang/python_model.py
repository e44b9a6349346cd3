"""The reference manual as plain Python: turns, ends, decisions and zones, with no IR.

It plays beside a State with manual chance, and makes each move in both.
"""

import contextlib
from collections import Counter

import gamekit

CARDS = ["ant", "bee", "cat", "dog"]
DECK = ["ant", "ant", "bee", "cat", "cat", "dog"]


class TurnOver(Exception):
    pass


class GameOver(Exception):
    pass


class Zone:
    """Bottom first: cards with a place, cards in no order, and more cards with a place."""

    def __init__(self, model, order, cards=(), refill=None):
        self.model, self.order, self.refill = model, order, refill
        self.under, self.loose, self.over = [], list(cards), []

    def cards(self):
        return [*self.under, *sorted(self.loose), *self.over]

    def empty(self):
        cards, self.under, self.loose, self.over = self.cards(), [], [], []
        return cards

    def shuffle(self):
        self.loose = self.empty()

    def top(self):
        if self.refill and not self.cards():
            self.loose = self.refill.empty()
        if self.loose and not self.over:
            self.over.append(self.model.chance(self.loose))
            self.loose.remove(self.over[0])
        return next(reversed(self.cards()), None)

    def draw(self):
        if self.order == "plain":
            return self.take(self.model.chance(self.loose)) if self.loose else None
        card = self.top()
        return card and self.take(card)

    def take(self, card):
        part = next(part for part in (self.over, self.loose, self.under) if card in part)
        return part.pop(len(part) - 1 - part[::-1].index(card))

    def put(self, card, under=False):
        if under:
            self.under.insert(0, card)
        else:
            (self.loose if self.order == "plain" else self.over).append(card)

    def deal(self, count, target, under=False):
        for _ in range(count):
            if card := self.draw():
                target.put(card, under)

    def move_all(self, target, under=False):
        if self.order == "shuffled" and target.order != "plain":
            self.deal(len(self.cards()), target, under)
            return
        for card in self.empty()[:: -1 if under else 1]:
            target.put(card, under)

    def swap(self, other):
        for part in ("under", "loose", "over"):
            mine, theirs = getattr(self, part), getattr(other, part)
            setattr(self, part, theirs)
            setattr(other, part, mine)


class PythonModel:
    def __init__(self, spec, game, count, luck):
        self.spec, self.luck, self.everyone = spec, luck, list(range(count))
        self.state = game.start(count, seed=1, manual_chance=True)
        self.seats, self.players, self.step = list(range(count)), list(range(count)), 1
        self.active, self.named, self.turn, self.round = 0, None, 0, 1
        self.trace, self.cash, self.meter = 0, [0] * count, [0] * count
        self.pile = Zone(self, "ordered")
        self.stock = Zone(self, "shuffled", DECK, self.pile)
        self.hand = [Zone(self, "plain") for _ in self.everyone]
        self.heap = [Zone(self, "ordered") for _ in self.everyone]
        self.pack = [Zone(self, "shuffled", DECK, heap) for heap in self.heap]

    # --- Beside the State

    def compare(self):
        nouns, read = self.state.game._program.nouns, self.state._read
        for field in nouns.fields:
            own = [self.trace] if field.name == "trace" else getattr(self, field.name)
            assert read(field.region)[: len(own)] == own, field.name
        for zone in nouns.zones:
            own = getattr(self, zone.name)
            own = [each.cards() for each in (own if isinstance(own, list) else [own])]
            assert [[CARDS[n] for n in each] for each in read(zone.region)][: len(own)] == own
        assert self.state.turn == self.turn

    def apply(self, key, player=None):
        dice = self.luck.random()
        if dice < 0.1:
            self.state.apply(self.luck.choice(self.state.legal_actions(player)), player=player)
            self.state.undo()
        elif dice < 0.2:
            self.state, old = self.state.copy(), self.state
            old.apply(self.luck.choice(old.legal_actions()))
        elif dice < 0.22:
            self.state.view(self.luck.choice(self.everyone))
        elif dice < 0.223:
            self.state = gamekit.restore(self.state.save())
        self.state.apply(key, player=player)

    def chance(self, results):
        odds = {str(each): n / len(results) for each, n in Counter(results).items()}
        assert {action.key: odds for action, odds in self.state.chance_outcomes()} == odds
        result = self.luck.choice(results)
        self.apply(str(result))
        return result

    def decide(self, menus):
        """Each player's menu maps keys to what they stand for."""
        menus, answers = {who: menu for who, menu in menus.items() if menu}, {}
        while waiting := sorted(menus.keys() - answers.keys()):
            self.compare()
            assert self.state.waiting_for == waiting
            who = self.luck.choice(waiting)
            assert sorted(each.key for each in self.state.legal_actions(who)) == sorted(menus[who])
            key = self.luck.choice(sorted(menus[who]))
            self.apply(key, who)
            answers[who] = menus[who][key]
        return answers

    # --- Players

    def round_from(self, player, step):
        seat, count = self.seats.index(player), len(self.seats)
        return [self.seats[(seat + n * step) % count] for n in range(count)]

    def beside(self, player, step):
        return next((p for p in self.round_from(player, step)[1:] if p in self.players), player)

    def next_player(self):
        if self.named is None and self.turn:
            return self.beside(self.active, self.step)
        named = self.named or 0
        return named if named in self.players else self.beside(named, self.step)

    def team(self, player):
        return player % self.spec.teams if self.spec.teams else player

    def swap_seats(self, first, second):
        a, b = self.seats.index(first), self.seats.index(second)
        self.seats[a], self.seats[b] = second, first

    # --- Decisions

    def ask(self, people, offers):
        self.test_ends()
        answers = self.decide({who: offers(who) for who in people})
        for who in dict.fromkeys(people):
            if who in answers:
                name, values = answers[who]
                self.spec.code[name](self, {"me": who, **values})
        return answers

    def choose(self, who, things, least, most, may, way_out="done"):
        self.test_ends()
        picked = []
        while len(picked) < most:
            left = Counter(things) - Counter(picked)
            menu = {f"choose {thing}": thing for thing in left}
            if menu and (len(picked) >= least or (may and not picked)):
                menu[way_out] = None
            if (answer := self.decide({who: menu}).get(who)) is None:
                break
            picked.append(answer)
        return picked

    # --- Turns, rounds and ends

    def end(self, name, winners):
        teams = {self.team(winner) for winner in winners}
        raise GameOver(name, [p for p in self.everyone if self.team(p) in teams])

    def test_ends(self):
        for name, when, winners in self.spec.ends:
            if when(self, {"me": self.active}):
                self.end(name, winners(self, {"me": self.active}))

    def phase(self, name):
        with contextlib.suppress(TurnOver):
            self.spec.code[name](self, {"me": self.active})

    def turns(self):
        self.phase("setup")
        self.test_ends()
        played = set()
        while self.players and self.turn < self.spec.turn_limit:
            self.active, self.named, self.turn = self.next_player(), None, self.turn + 1
            played.add(self.active)
            self.phase("turn")
            self.phase("turn_end")
            self.test_ends()
            again = self.next_player() == self.active and len(self.players) > 1
            if self.next_player() in played and not again:
                self.phase("round_end")
                self.test_ends()
                self.round, played = self.round + 1, set()
                self.test_ends()
        self.end("turn_limit" if self.players else "nobody_left", [])

    def play(self):
        try:
            self.turns()
        except GameOver as over:
            self.compare()
            assert (self.state.end_reason, self.state.winners) == over.args
