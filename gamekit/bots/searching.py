"""Information-set Monte Carlo tree search, in IR. A run plays some games from one world."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from gamekit import limits
from gamekit.bots.moves import FirstMoves
from gamekit.bots.situations import NAMES, Situations, has_secrets
from gamekit.bots.tree import WIN, Tree
from gamekit.cells import WIDEST, Region, Table, zeros
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load, lookup, read
from gamekit.ir.nodes import Block, Expr, Function, Stmt, Var
from gamekit.runtime.interface import Interpreter, PlayingOn, RulesFault, score_now

_DEEPEST = 1_000
# Python hears of Ctrl-C only between calls to the engine, so each is kept about this short.
_CALL_SECONDS = 0.02
# In a long game, random play drowns what one move did to the score. So it is also read this soon.
_ROUNDS_TO_EARLY_SCORE = 2
# After this many decisions a game is left unfinished, as soon as the scores have moved.
_HORIZON = 60


def worth_of_result(has_won: bool, winners: int, players: int) -> float:
    """A lone win is 1 and a loss 0. A shared win lies between a lone one and a draw.

    An even split would make a cooperative game's win worth no more than its defeat.
    """
    if not winners:
        return 1 / max(players, 2)
    return (1 + 1 / winners) / 2 if has_won else 0.0


class Searching(PlayingOn):
    """`begin_search`, then `run` for each world, then `report`."""

    def __init__(self, interpreter: Interpreter, engine: str) -> None:
        super().__init__(interpreter)
        program, most = self.program, self.program.nouns.most_players
        self.first = FirstMoves(self)
        self.situations = Situations(program, self.layout)
        # With secrets a situation seldom comes twice, and naming one costs as much as many moves.
        self._tries_to_go_on = 8 if has_secrets(program) else 2
        self.tree = Tree(self.layout, most, self.first.room, program.score is not None)
        self.request = self._cells("seed, games, places in the index", 3)
        self.played, self.is_playing = self._cells("games played"), self._cells("in a game")
        self.ratings = self._cells("tries and worth of each first move", 2 * self.first.room)
        self.luck, self.in_tree = self._cells("luck of this search"), self._cells("in the tree")
        self.path, self.depth = self._cells("edges and players", 2 * _DEEPEST), self._cells("depth")
        self.menu = self.layout.add(
            "menu", [()], 0, limits.MAX_ACTIONS, self.first.room, given=True
        )
        self.decisions, self.early_turn = self._cells("decisions"), self._cells("turn to look")
        self.first_scores, self.early_scores, self.scores = (
            self._cells(f"{when} scores", most) for when in ("first", "early", "last")
        )
        self.results = self._cells("results", most)
        self._choose, self._read_scores = self._write_choose(), self._write_read_scores()
        self.begin_search, self.play = self._write_begin(), self._write_play()
        self.report = self._write_report()
        self.compile(engine, self.begin_search, self.play, self.report)
        self._games_a_call = 1

    def run(self, seed: int, games: int, between_calls: Callable[[], None]) -> None:
        """In the world that is loaded. How it is cut into calls makes no difference."""
        machine, played = self.machine(), 0
        machine.write(self.played, [0])
        while played < games:
            between_calls()
            stop, started = min(played + self._games_a_call, games), time.perf_counter()
            machine.write(self.request, [seed, stop])
            # After a fault, the next call counts that game and goes on.
            with suppress(RulesFault):
                machine.run(self.play)
                fitting = (stop - played) * _CALL_SECONDS / max(time.perf_counter() - started, 1e-6)
                self._games_a_call, played = max(1, min(int(fitting), 4 * self._games_a_call)), stop

    def _cells(self, name: str, size: int = 1) -> Region:
        return self.layout.add(name, zeros(size), -WIDEST, WIDEST, given=True)

    def _players(self) -> Expr:
        return load(self.program.machinery.player_count)

    def _write_begin(self) -> Function:
        code = Builder()
        self.tree.begin(code, self.first.count, load(self.request, 2))
        code.store(self.luck, build.mod(load(self.request, 0), NAMES))
        code.store(self.is_playing, 0)
        for player in range(self.program.nouns.most_players):
            code.store(self.first_scores, 0, player)
        code.emit("return", 0)
        return Function("begin", body=code.block)

    # --- In play

    def decide(self, decision: Stmt) -> Block:
        assert decision.target
        code, (who, menu) = Builder(), decision.args
        code.block += decision.blocks[0]
        if self.program.score:
            code.increase(self.decisions)
        with code.when(
            build.and_(build.ne(load(self.in_tree), 0), build.lt(1, build.length(menu)))
        ):
            code.store(self.menu, menu)
            id = code.call(self._choose, who, decision.point or 0, low=menu.low, high=menu.high)
            code.assign(decision.target, id)
        with code.otherwise():
            code.block += self.policies.answer(decision.changed(decision.args, ([],)))
        return code.block

    def _write_choose(self) -> Function:
        code, menu = Builder(), load(self.menu)
        player, point = Var(0, self.program.nouns.most_players - 1), Var(0, WIDEST)
        name = self.situations.name(code, read(player), read(point), menu)
        name = code.keep(build.mod(build.mix(name, load(self.luck)), NAMES))
        node = self.tree.node(code, name, build.length(menu))
        with code.when(build.lt(node, 0)):
            code.store(self.in_tree, 0)
            stream = load(self.policies.streams, read(player))
            code.emit("return", build.item(menu, code.chance(stream, 0, build.length(menu), None)))
        id = code.keep(build.item(menu, self._go_down(code, node, read(player), name)))
        self.situations.note_move(code, read(player), id)
        code.emit("return", id)
        return Function("choose", (player, point), code.block)

    def _go_down(self, code: Builder, node: Operand, player: Expr, luck: Expr) -> Expr:
        """The tree is left by the first edge that is new, or nearly so."""
        place = self.tree.choose(code, node, player, luck)
        edge, depth = code.keep(self.tree.edge(node, place)), code.keep(load(self.depth))
        code.store(self.path, edge, build.mul(depth, 2))
        code.store(self.path, player, build.add(build.mul(depth, 2), 1))
        code.store(self.depth, build.add(depth, 1))
        goes_on = build.and_(
            build.le(self._tries_to_go_on, self.tree.tries(edge)), build.lt(depth, _DEEPEST - 1)
        )
        code.store(self.in_tree, build.select(goes_on, 1, 0))
        return place

    def notice(self, code: Builder, event: Stmt) -> None:
        if event.detail.kind != "turn":
            return
        if not self.situations.moves_tell_all:
            with code.when(build.ne(load(self.in_tree), 0)):
                self.situations.forget_moves(code)
        if not self.program.score:
            return
        turn = load(self.program.machinery.turn)
        with code.when(build.eq(turn, load(self.early_turn))):
            code.call(self._read_scores)
            self._copy_scores(code, self.early_scores)
        is_far = build.lt(_HORIZON, load(self.decisions))
        with code.when(build.and_(is_far, build.le(load(self.early_turn), turn))):
            # Look again a while later.
            code.store(self.decisions, _HORIZON * 3 // 4)
            with code.when(code.call(self._read_scores, low=0, high=1)):
                self.resuming.stop(code)

    def _write_read_scores(self) -> Function:
        """It says whether any is not as it was at first."""
        code = Builder()
        has_moved = code.variable(0, 0, 1)
        with code.range(0, self._players() if self.program.score else 0) as player:
            score = score_now(code, self.program, player) if self.program.score else build.const(0)
            code.store(self.scores, score, player)
            with code.when(build.ne(score, load(self.first_scores, player))):
                code.assign(has_moved, 1)
        code.emit("return", read(has_moved))
        return Function("read the scores", body=code.block)

    def _copy_scores(self, code: Builder, to: Region) -> None:
        with code.range(0, self._players()) as player:
            code.store(to, load(self.scores, player), player)

    # --- Around each game

    def _write_play(self) -> Function:
        code, machinery = Builder(), self.program.machinery
        with code.when(build.ne(load(self.is_playing), 0)):
            # A fault in an imagined game may never come up in the true one. It is taken as a draw.
            with code.range(0, self._players()) as player:
                code.store(self.results, self._worth(build.const(0), build.const(0)), player)
                code.store(self.scores, self.tree.middling_score(player), player)
            self._learn(code)
        with code.range(load(self.played), load(self.request, 1)) as game:
            self.begin(code, build.mix(load(self.request, 0), game))
            code.store(self.is_playing, 1)
            code.store(self.depth, 0)
            self.situations.forget_moves(code)
            player = self.first.player
            place = self._go_down(code, 0, player, load(self.luck))
            if self.program.score:
                with code.when(build.eq(game, 0)):
                    code.call(self._read_scores)
                    self._copy_scores(code, self.first_scores)
                soon = build.add(build.mul(self._players(), _ROUNDS_TO_EARLY_SCORE), 1)
                code.store(self.early_turn, build.add(load(machinery.turn), soon))
                code.store(self.decisions, 0)
            id = self.first.take(code, place)
            self.situations.note_move(code, player, id)
            self.play_on(code, id)
            self._judge(code)
            self._learn(code)
        code.emit("return", 0)
        return Function("play", body=code.block)

    def _worth(self, has_won: Expr, winners: Expr) -> Expr:
        most = self.program.nouns.most_players
        wins = Table(round(WIN * worth_of_result(True, n, most)) for n in range(most + 1))
        draws = Table(round(WIN * worth_of_result(False, 0, n)) for n in range(most + 1))
        win = build.mul(has_won, lookup(wins, winners))
        return build.select(build.eq(winners, 0), lookup(draws, self._players()), win)

    def _judge(self, code: Builder) -> None:
        """Fills `results` and `scores`. In an unfinished game nobody has won, as in a draw."""
        machinery, most = self.program.machinery, self.program.nouns.most_players
        if self.program.score:
            code.call(self._read_scores)
            with code.when(build.le(load(machinery.turn), build.add(load(self.early_turn), -1))):
                self._copy_scores(code, self.early_scores)
            self._as_leads(code)
        winners = code.variable(0, 0, most)
        with code.range(0, most) as player:
            code.assign(winners, build.add(read(winners), load(machinery.won, player)))
        with code.range(0, self._players()) as player:
            result = code.keep(self._worth(load(machinery.won, player), read(winners)))
            code.store(self.results, result, player)
            self.tree.include(code, most, result)

    def _as_leads(self, code: Builder) -> None:
        """Each player's early and last scores, less the mean of their rivals'."""
        nouns = self.program.nouns
        teams = Table(map(nouns.team, range(nouns.most_players)))
        with code.range(0, self._players()) as player:
            code.increase(self.early_scores, load(self.scores, player), player)
        with code.range(0, self._players()) as player:
            theirs, rivals = code.variable(0), code.variable(0, 0, nouns.most_players)
            with (
                code.range(0, self._players()) as other,
                code.when(build.ne(lookup(teams, other), lookup(teams, player))),
            ):
                code.assign(theirs, build.add(read(theirs), load(self.early_scores, other)))
                code.assign(rivals, build.add(read(rivals), 1))
            own = build.mul(load(self.early_scores, player), build.larger(read(rivals), 1))
            lead = code.keep(build.sub(own, read(theirs)))
            code.store(self.scores, lead, player)
            self.tree.include(code, player, lead)

    def _learn(self, code: Builder) -> None:
        with code.range(0, load(self.depth)) as n:
            edge, player = (
                code.keep(load(self.path, build.add(build.mul(n, 2), k))) for k in (0, 1)
            )
            self.tree.learn(code, edge, load(self.results, player), load(self.scores, player))
        code.store(self.is_playing, 0)
        code.increase(self.played)

    def _write_report(self) -> Function:
        code = Builder()
        worth = self.tree.worth_of(code, self.first.player)
        with code.range(0, self.first.count) as place:
            edge = code.keep(self.tree.edge(0, place))
            code.store(self.ratings, self.tree.tries(edge), build.mul(place, 2))
            code.store(self.ratings, worth(edge), build.add(build.mul(place, 2), 1))
        code.emit("return", 0)
        return Function("report", body=code.block)
