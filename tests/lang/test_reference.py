"""Both engines play as the reference evaluator does."""

import random
from collections import Counter

import pytest

import gamekit
from gamekit.library import LIBRARY
from gamekit.model import code
from gamekit.model.node import Node
from gamekit.model.pieces import PiecesOn
from gamekit.model.trials import Would
from tests.lang.generating import PARTS, program
from tests.lang.reference.game import Game
from tests.lang.reference.words import WORDS
from tests.lang.running import stepped, unoptimised
from tests.lang.transcripts import check_agreement
from tests.rules.shipped import SHIPPED, shortened

PLAYS = [(2 + seed % 3, seed) for seed in range(4)]
ALL_WORDS = [
    *(word for words in LIBRARY.calls.values() for word in words),
    *LIBRARY.names.values(),
    *LIBRARY.attributes.values(),
    *LIBRARY.operators.values(),
]
# The others run the spec's own code, and are kinds of node.
USED_WORDS = [word for word in ALL_WORDS if word.lower]
# These have no value of their own.
PARTS_OF_DECISIONS = {code.Choice, code.Offer, code.Offers}
NODES = {
    each
    for each in (*vars(code).values(), Would, PiecesOn)
    if isinstance(each, type) and issubclass(each, Node) and not each.__subclasses__()
} - PARTS_OF_DECISIONS


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def test_the_reference_has_every_word_and_every_kind_of_node():
    assert set(WORDS) == {word.name for word in USED_WORDS}
    assert [each for each in NODES if not hasattr(Game, each.__name__)] == []


def features(checked, node):
    """What running the node shows to have been tested."""
    yield type(node)
    if isinstance(node, code.Use):
        yield node.word
    if isinstance(node, code.Choose) and node.choice.source.shape.origin.zone:
        yield f"choosing from {type(node.choice.source).__name__}"
    if isinstance(node, code.Call):
        definition = checked.rules[node.rule]
        if written := node.rule.written:
            yield "as_usual" if written.is_replaced else written.name.partition(" ")[0]
        if any(each.is_zone for each in definition.parameters):
            yield "a zone parameter"
        if node.rule.name == "twice":
            yield "a rule parameter"
        if definition.result.origin.zone:
            yield "cards from a zone given back"


def check_generated(seed, evaluator=Game):
    game = gamekit.loads(program(random.Random(seed), part=seed % PARTS))
    transcripts = check_agreement(game, PLAYS, evaluator)
    result, state = stepped(game, *PLAYS[0], each_decision=lambda state: state.copy())
    assert unoptimised(game, *PLAYS[0]) == result
    assert not state or gamekit.restore(state.save(), game=game)._cells == state._cells
    return transcripts


@pytest.mark.slow
def test_generated_programs_agree_and_run_all_of_the_language():
    reached = set()

    class Watched(Game):
        def value(self, node, names):
            reached.update(features(self.checked, node))
            return super().value(node, names)

    wanted = {"before", "after", "only_if", "as_usual", "a zone parameter", "a rule parameter"}
    wanted |= {"cards from a zone given back", "choosing from Call", "choosing from Read"}
    transcripts, missed = [], {*NODES, *USED_WORDS, *wanted}
    # A new form changes every program, so a fixed number of them may by chance miss a word.
    for seed in range(4 * PARTS):
        if missed or seed < PARTS:
            transcripts += check_generated(seed, Watched)
            missed -= reached
    assert not missed, [getattr(each, "name", each) for each in missed]
    assert 0 < sum(bool(each.fault) for each in transcripts) < len(transcripts) / 2
    assert not any(each.is_beyond_the_reference for each in transcripts)


@pytest.mark.parametrize("seed", [100, *map(slow, range(101, 120))])
def test_more_generated_programs_agree(seed):
    check_generated(seed)


@pytest.mark.parametrize("name", [slow(n) if s.extends else n for n, s in SHIPPED.items()])
def test_a_shipped_game_agrees(name):
    game = shortened(name)
    transcripts = check_agreement(game, [(game.players[-1], 1)])
    assert all(each.ending for each in transcripts)


class BesideAState(Game):
    """Makes each draw and each move in a State with manual chance too."""

    def __init__(self, game, players, luck):
        super().__init__(game._program.checked, players, 0, self.answered)
        self.state, self.luck = game.start(players, seed=0, manual_chance=True), luck
        self.position.pick = self.picked

    def apply(self, action, player=None):
        """A move that is undone, or made in a copy, must leave no trace."""
        if self.luck.random() < 0.2:
            self.state.copy().apply(action, player=player)
            self.state.apply(action, player=player)
            self.state.undo()
        self.state.apply(action, player=player)

    def picked(self, stream, things):
        outcomes, counts = self.state.chance_outcomes(), Counter(things)
        assert [odds for _, odds in outcomes] == [n / len(things) for n in counts.values()]
        thing = self.luck.choice(things)
        self.apply(outcomes[list(counts).index(thing)][0])
        return thing

    def answered(self, menus, question):
        moves = {player: self.luck.choice(menu) for player, menu in menus.items()}
        for player in self.luck.sample(list(menus), len(menus)):
            keys = [action.key for action in self.state.legal_actions(player)]
            assert keys == [move.key for move in menus[player]]
            self.apply(moves[player].key, player)
        return moves


@pytest.mark.parametrize("seed", [0, 1, *map(slow, range(2, 8))])
def test_manual_chance_has_the_same_odds_and_answers_may_come_in_any_order(seed):
    luck = random.Random(seed)
    game = gamekit.loads(program(luck, risk=0))
    for players in game.players:
        reference = BesideAState(game, players, luck)
        assert reference.play() == (reference.state.end_reason, reference.state.winners)
