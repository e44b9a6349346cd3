"""State machines for the two source games.

They judge by views and logs, with the rules restated in Python, and never by a spec's own
`invariants`: a wrong spec can be wrong in those too. Each assertion's message names its property.
"""

import random
from collections import Counter
from typing import ClassVar

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import gamekit
from gamekit.testing.agreement import check_engines_agree

SEEDS = st.integers(0, 2**64 - 1)


def run(machine, games, players, examples, shrink=True):
    """`games` is a strategy. Failures that are expected need no shrinking."""

    class Seated(machine):
        @initialize(game=games, seed=SEEDS)
        def start(self, game, seed):
            self.begin(game, players, seed)

    run_state_machine_as_test(
        Seated,
        settings=settings(
            max_examples=examples,
            stateful_step_count=15,
            derandomize=True,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        ),
    )


def snapshot(state):
    views = [state.view(player) for player in range(state.num_players)]
    # A view is worked out from the moves made, and the scores from the position itself.
    return views, state.log(None), state.legal_actions(), state.scores, state.turn


class AnyGame(RuleBasedStateMachine):
    engines_compared = False

    def begin(self, game, players, seed):
        self.game, self.players, self.seed, self.options = game, players, seed, game.options
        self.state = game.start(players, seed=seed)

    def is_live(self):
        return not self.state.is_over

    @precondition(is_live)
    @rule(data=st.data())
    def move(self, data):
        self.state.apply(data.draw(st.sampled_from(self.state.legal_actions())))

    @precondition(is_live)
    @rule(seed=SEEDS, moves=st.sampled_from([10, 50, 1_000]))
    def play_on(self, seed, moves):
        chooser = random.Random(seed)
        for n in range(moves):
            if self.is_live():
                self.state.apply(chooser.choice(self.state.legal_actions()))
                if n < 30 or n % 100 == 0:
                    self.everything_holds()

    @rule(data=st.data())
    def an_illegal_action_changes_nothing(self, data):
        before, legal = snapshot(self.state), self.state.legal_actions()
        key = data.draw(st.sampled_from([*self.MOVES, "", "no such move"]))
        player = data.draw(st.sampled_from([None, *range(self.players + 1)]))
        if player in (None, self.state.to_move) and key in [action.key for action in legal]:
            return
        try:
            self.state.apply(key, player=player)
        except gamekit.IllegalAction:
            assert snapshot(self.state) == before, "an illegal action changes nothing"
        else:
            raise AssertionError("an illegal action changes nothing: it was accepted")

    @precondition(is_live)
    @rule(seed=SEEDS)
    def a_copy_is_independent(self, seed):
        before, twins = snapshot(self.state), [self.state.copy(), self.state.copy()]
        for twin in twins:
            chooser = random.Random(seed)
            for _ in range(10):
                if not twin.is_over:
                    twin.apply(chooser.choice(twin.legal_actions()))
        assert snapshot(self.state) == before, "a copy is independent"
        assert snapshot(twins[0]) == snapshot(twins[1]), "a copy is independent"

    @precondition(lambda self: not self.engines_compared)
    @rule()
    def the_same_seed_gives_the_same_game_on_both_engines(self):
        check_engines_agree(self.game, self.players, self.seed)
        self.engines_compared = True

    @invariant()
    def everything_holds(self):
        state = self.state
        assert state.is_over or state.legal_actions(), "a live game has a legal action"
        view = state.view(None)
        self.check(view)
        winners = self.winners(view)
        assert state.winners == winners, "the right people win"
        is_decided = state.is_over and state.end_reason != "turn_limit"
        assert is_decided == bool(winners), "the right people win"


class MonopolyJunior(AnyGame):
    MOVES = ("roll", "redraw", "pass", "choose rex", "choose go")
    # The sixteen toys stand in pairs, in this order round the board.
    PAIR_PRICES = (1, 2, 2, 3, 3, 4, 4, 5)

    def begin(self, game, players, seed):
        super().begin(game, players, seed)
        self.board = [space.name for space in game._program.nouns.spaces]
        toys = self.state.view(None)["spaces"]
        self.prices = {toy: self.PAIR_PRICES[n // 2] for n, toy in enumerate(toys)}
        self.money = players * self.options["starting_cash"]
        self.events_read, self.card, self.at = 0, None, None

    def check(self, view):
        people = [player["state"] for player in view["players"]]
        self.read_log()
        held = [person["cash"] for person in people] + [view["table"]["state"]["loose_change"]]
        assert sum(held) == self.money and min(held) >= 0, "money is accounted for"
        owners = self.owners(view)
        for n, person in enumerate(people):
            each = 12 if self.players == 2 else 10
            assert 0 <= person["houses"] == each - owners[n], "houses are conserved"
        zones = view["table"]["zones"]
        assert sum(zone["count"] for zone in zones.values()) == 24, "cards are conserved"
        if self.state.is_over or self.state.legal_actions()[0].key == "roll":
            # Only a card that led to Roll Again, or to the end, is still out of the pile.
            is_out = self.state.is_over or str(self.at).startswith("roll_again")
            assert is_out or zones["chance_pile"]["count"] == 24, "cards are conserved"

    def read_log(self):
        """The bank pays for each time past GO, and is paid for each toy bought by landing on it."""
        events = self.state.log(None, self.events_read)
        self.events_read += len(events)
        for event in events:
            if event.kind == "move" and event.to == {"zone": "reading"}:
                self.card = event.what[0]
            elif event.kind == "set" and event.what == "at":
                wraps = self.board.index(event.to) < self.board.index(event.from_)
                if self.card == "lunch_card":
                    wraps &= self.options["lunch_card_allowance"]
                self.money += self.options["allowance"] * (wraps and event.from_ != "go_to_lunch")
                self.card, self.at = None, event.to
            elif event.kind == "set" and (event.what, event.of) == ("owner", self.at):
                self.money -= self.prices[event.of]

    def owners(self, view):
        return Counter(space["state"]["owner"] for space in view["spaces"].values())

    def winners(self, view):
        people = [player["state"] for player in view["players"]]
        if self.options["broke_at_zero"]:
            out = [n for n, person in enumerate(people) if person["cash"] == 0]
        else:
            out = [n for n, person in enumerate(people) if person["broke"] and not person["cash"]]
        houses = self.owners(view) if self.options["houses_break_ties"] else Counter()
        ranks = {n: (p["cash"], houses[n]) for n, p in enumerate(people) if n not in out}
        return [n for n, rank in ranks.items() if out and rank == max(ranks.values())]


class FreeParking(AnyGame):
    MOVES = ("draw", "exchange", "park", "talk", "pass", "jones p0", "run_errand point_60")
    PLAYING_CARDS: ClassVar = Counter(
        {"feed_20": 8, "feed_30": 12, "feed_40": 10, "feed_60": 8}
        | {"point_10": 4, "point_20": 8, "point_30": 8, "point_40": 8, "point_50": 4, "point_60": 4}
        | {"officer_jones": 4, "free_parking": 4, "time_expires": 4, "talk_your_way_out": 4}
    )

    def check(self, view):
        table = view["table"]["zones"]
        seen = Counter(table["discards"]["cards"])
        for n, player in enumerate(view["players"]):
            meter = player["state"]["meter"]
            assert 0 <= meter <= self.options["meter_max"], "meters stay in range"
            for zone in self.state.view(n)["players"][n]["zones"].values():
                seen.update(zone["cards"])
        assert seen <= self.PLAYING_CARDS, "cards are conserved"
        assert seen.total() + table["draw_pile"]["count"] == 90, "cards are conserved"
        chances = table["chance_pile"]["count"] + table["used_chances"]["count"]
        assert chances == 32, "cards are conserved"

    def winners(self, view):
        errands = [player["zones"]["errands"]["cards"] for player in view["players"]]
        points = [sum(int(card.removeprefix("point_")) for card in cards) for cards in errands]
        target, is_exact = self.options["target_points"], self.options["exact_target"]
        return [
            n for n, each in enumerate(points) if each == target or (each > target and not is_exact)
        ]
