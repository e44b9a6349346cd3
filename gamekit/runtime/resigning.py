"""What a resignation does to a game's cells. It answers nothing, and runs none of the rules.

So it is safe at any moment. The player's part is played on for them (`watched_moves.py`), and the
spec's own `resignation` waits for the end of the turn (`lower/turns.py`).
"""

from __future__ import annotations

from collections.abc import Collection

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout, Region
from gamekit.model.nouns import NONE
from gamekit.model.program import Program
from gamekit.runtime.interpreter import OVER, Cells, Interpreter


def note(program: Program, cells: Cells, player: int) -> None:
    if region := program.machinery.resigning:
        cells[region.start + player] = 1


def end_if_decided(program: Program, cells: Cells, resigned: Collection[int]) -> bool:
    """Ends the game if nobody is left, or no opponent. The side that is left has then won."""
    machinery, team = program.machinery, program.nouns.team
    sides = {team(player) for player in _contenders(program, cells, resigned)}
    if len(sides) > program.has_rivals(cells[machinery.player_count.start]):
        return False
    cells[Layout.FRAME] = OVER
    _fill(cells, machinery.pending, NONE)
    if machinery.drafts:
        _fill(cells, machinery.drafts, ())
    _crown(program, cells, sides, resigned)
    return True


def pass_over(interpreter: Interpreter, cells: Cells, resigned: Collection[int]) -> None:
    """Nobody wins who has resigned. If only they would have, the best scores of the rest do."""
    program = interpreter.program
    won, team = program.machinery.won, program.nouns.team
    winners = [player for player in range(len(won.initial)) if cells[won.start + player]]
    if winners and all(player in resigned for player in winners):
        scores = {
            each: _score(interpreter, cells, each) for each in _contenders(program, cells, resigned)
        }
        best = {team(each) for each, score in scores.items() if score == max(scores.values())}
        _crown(program, cells, best, resigned)
    for player in resigned:
        cells[won.start + player] = 0


def _contenders(program: Program, cells: Cells, resigned: Collection[int]) -> list[int]:
    machinery = program.machinery
    players = range(cells[machinery.player_count.start])
    return [n for n in players if cells[machinery.in_game.start + n] and n not in resigned]


def _score(interpreter: Interpreter, cells: Cells, player: int) -> int:
    score = interpreter.program.score
    try:
        return interpreter.plain.call(score, cells, player) if score else 0
    except RulesFault:
        return 0


def _crown(program: Program, cells: Cells, sides: set[int], resigned: Collection[int]) -> None:
    for player in range(cells[program.machinery.player_count.start]):
        has_won = program.nouns.team(player) in sides and player not in resigned
        cells[program.machinery.won.start + player] = int(has_won)


def _fill(cells: Cells, region: Region, value: object) -> None:
    cells[region.start : region.start + len(region.initial)] = [value] * len(region.initial)
