"""Names a player's information set, cheaply: what is in their sight, and this turn's moves.

So in a search no player reacts to a card or a sealed choice that they cannot see, and orders of
play that lead to one position share what is learnt about it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from gamekit.cells import Layout, Region, Table
from gamekit.ir import build
from gamekit.ir.build import Builder, Operand, load, lookup, read
from gamekit.ir.generator import mix
from gamekit.ir.nodes import Expr, Var
from gamekit.model.nouns import Field, Zone
from gamekit.model.program import WAITING, Program
from gamekit.runtime.interface import sees, spot

# Sums are taken modulo this. So the native engine, whose sums wrap round, agrees with Python.
NAMES = 2**61
_FACTOR = 0x1E3779B97F4A7C15
# Whether the player sees the cell with that index.
Sight = Callable[[Expr], Expr]


def has_secrets(program: Program) -> bool:
    hides_a_move = any(block.seen_by != "everyone" for block in program.actions.blocks)
    # A move that one player has begun is theirs alone, while another thinks of interrupting.
    hides_steps = bool(program.any_time and program.machinery.drafts)
    return (
        bool(program.nouns.secret_nouns)
        or hides_a_move
        or program.has_sealed_answers
        or hides_steps
    )


def chained(name: Expr, x: Operand) -> Expr:
    return build.mod(build.mul(build.add(build.add(name, x), 2), _FACTOR), NAMES)


class Situations:
    def __init__(self, program: Program, layout: Layout) -> None:
        self.program = program
        # Where the moves tell everything, they are all that needs looking at.
        self.moves_tell_all = not has_secrets(program) and not program.has_chance
        # A name for the moves that all have seen, and then one for each player's own.
        size = 1 + program.nouns.most_players
        self.moves = layout.add("moves, as seen", [0] * size, 0, NAMES, given=True)

    def forget_moves(self, code: Builder) -> None:
        for n in range(1 if self.moves_tell_all else len(self.moves.initial)):
            code.store(self.moves, 0, n)

    def note_move(self, code: Builder, player: Expr, id: Expr) -> None:
        if self.moves_tell_all:
            code.store(self.moves, chained(load(self.moves), id))
            return
        is_hidden = build.eq(load(self.program.machinery.pending, player), WAITING)
        for block in self.program.actions.blocks:
            has_cards = any(each.type is self.program.nouns.card for each in block.domains)
            if has_cards or block.seen_by != "everyone":
                last = block.first_id + block.size - 1
                is_hidden = build.or_(
                    is_hidden, build.not_(build.outside(id, block.first_id, last))
                )
        code.store(self.moves, chained(load(self.moves), build.select(is_hidden, -1, id)))
        own = code.keep(build.add(player, 1))
        code.store(self.moves, chained(load(self.moves, own), id), own)

    def name(self, code: Builder, player: Expr, point: Expr, menu: Expr) -> Expr:
        if self.moves_tell_all:
            return load(self.moves)
        machinery = self.program.machinery
        name = code.variable(load(self.moves))
        for x in (player, point, load(machinery.turn), load(self.moves, build.add(player, 1))):
            code.assign(name, chained(read(name), x))
        _add_list(code, name, menu)
        _add_region(code, name, machinery.sitter, None)
        nouns = self.program.nouns
        every: list[Field | Zone] = [*nouns.fields, *nouns.zones]
        for noun in every:
            seers = self._seers(noun)
            if any(seers):
                _add_region(
                    code, name, noun.region, None if all(seers) else self._sees(noun, seers, player)
                )
        return read(name)

    def _seers(self, noun: Field | Zone) -> list[bool]:
        """For each of its owners and each player, as they sit at the start."""
        most = self.program.nouns.most_players
        cells = self.program.first_cells(most, 0)
        spots = (spot(self.program, cells, noun, n) for n in range(len(noun.region.initial)))
        return [sees(each.seers, player) for each in spots for player in range(most)]

    def _sees(self, noun: Field | Zone, seers: list[bool], player: Expr) -> Sight:
        def test(index: Expr) -> Expr:
            owner = load(self.program.machinery.sitter, index) if noun.scope == "seat" else index
            place = build.add(build.mul(owner, self.program.nouns.most_players), player)
            return lookup(Table(map(int, seers)), place)

        return test


def _add_list(code: Builder, name: Var, items: Expr) -> None:
    with code.each(items) as item:
        code.assign(name, chained(read(name), item))
    code.assign(name, chained(read(name), build.length(items)))


def _add_region(code: Builder, name: Var, region: Region, is_seen: Sight | None) -> None:
    size = len(region.initial)
    # With a weight for each cell, no step of the sum has to wait for the last.
    weights = Table(mix(region.start, n) % NAMES for n in range(size))
    with code.range(0, size) as n, code.when(is_seen(n)) if is_seen else nullcontext():
        if region.capacity is None:
            code.assign(name, build.add(read(name), build.mul(load(region, n), lookup(weights, n))))
        else:
            _add_list(code, name, load(region, n))
    code.assign(name, chained(read(name), 0))
