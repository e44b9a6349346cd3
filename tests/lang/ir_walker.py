"""Walks the IR as lowering wrote it, with no optimising, and checks every bound that it claims.

Both engines run optimised code, so they could agree on a wrong answer. This cannot share it.
"""

import bisect
import operator

from gamekit.backends.machines import RulesFault
from gamekit.ir import generator
from gamekit.ir.generator import Generator
from gamekit.ir.liveness import NOTHING, live_before
from gamekit.ir.nodes import jumps_away
from gamekit.runtime.policies import bot_stream

OPERATIONS = {
    # Rules use only its low bits.
    "mix": lambda seed, key: generator.mix(seed, key) % 2**62,
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "mod")},
    **{name: getattr(operator, name) for name in ("eq", "ne", "lt", "le")},
    "div": operator.floordiv,
    "not": operator.not_,
    "min": min,
    "max": max,
    "length": len,
    "item": operator.getitem,
    "top": lambda items: items[-1] if items else -1,
    "has": operator.contains,
    "find": lambda items, x: items.index(x) if x in items else -1,
    "find_last": lambda items, x: max((n for n, y in enumerate(items) if y == x), default=-1),
}
EDITS = {
    "append": list.append,
    "extend": list.extend,
    "insert": list.insert,
    "insert_sorted": bisect.insort,
    "remove": list.pop,
    "sort": list.sort,
}


class Leave(Exception):
    pass


class Halt(Exception):
    pass


def within(value, bounds):
    if isinstance(value, int):
        assert bounds.low <= value <= bounds.high, (value, bounds.low, bounds.high)
        return value
    assert len(value) <= bounds.capacity
    assert not value or bounds.low <= min(value) <= max(value) <= bounds.high
    return list(value)


class IrWalker:
    def __init__(self, program, players, seed):
        self.bodies, self.main = program.bodies, program.main
        for function, body in self.bodies.items():
            # A frame keeps every local that may be read later, so each must have a value by then.
            assert live_before(body, NOTHING) <= set(function.params), function.name
            assert jumps_away(body), function.name
        cells = program.first_cells(players, seed)
        self.cells = [list(cell) if isinstance(cell, tuple) else cell for cell in cells]
        self.bots = [Generator(seed, bot_stream(player)) for player in range(players)]

    def play(self):
        try:
            self.call(self.main, [])
        except Halt:
            return self.cells
        raise AssertionError("the game stopped without an ending")

    def call(self, function, args):
        names = {
            param: within(arg, param) for param, arg in zip(function.params, args, strict=True)
        }
        return self.run(self.bodies[function], names)[1]

    def cell(self, region, index):
        assert 0 <= index < len(region.initial)
        return region.start + index

    def value(self, x, names):
        def arg(n):
            return self.value(x.args[n], names)

        match x.op:
            case "const":
                return x.detail
            case "var":
                result = names[x.detail]
            case "load":
                result = self.cells[self.cell(x.detail, arg(0))]
            case "lookup":
                assert arg(0) >= 0
                result = x.detail.values[arg(0)]
            case "and":
                result = arg(0) and arg(1)
            case "or":
                result = arg(0) or arg(1)
            case "select":
                result = arg(1) if arg(0) else arg(2)
            case _:
                result = OPERATIONS[x.op](*map(arg, range(len(x.args))))
        return within(result, x) if isinstance(result, int) else result

    def run(self, block, names):
        """How the block was left, if by a jump: ("break", None) or ("return", a value)."""
        for stmt in block:
            if stmt.op == "decide":
                self.run(stmt.blocks[0], names)
            args = [self.value(x, names) for x in stmt.args]
            if jump := self.step(stmt, args, names):
                return jump
        return None

    def step(self, stmt, args, names):
        result = None
        match stmt.op:
            case "if":
                return self.run(stmt.blocks[0 if args[0] else 1], names)
            case "loop" | "range" | "each":
                return self.loop(stmt, args, names)
            case "break" | "return":
                return stmt.op, *(args or [None])
            case "leave" | "halt" | "fault":
                raise {"leave": Leave(), "halt": Halt(), "fault": RulesFault(stmt.detail)}[stmt.op]
            case "assign":
                result = args[0]
            case "store":
                self.cells[self.cell(stmt.detail, args[0])] = within(args[1], stmt.detail)
            case "call":
                result = self.call(stmt.detail, args)
            case "guard":
                try:
                    self.call(stmt.detail, args)
                except Leave:
                    return None
            case "decide":
                result = args[1][self.bots[args[0]].below(len(args[1]))] if args[1] else -1
            case "chance":
                luck = Generator(0, "")
                luck.state = args[0]
                result = args[1] + luck.below(args[2] - args[1])
                self.cells[stmt.args[0].detail.start] = luck.state
            case edit if edit in EDITS:
                EDITS[edit](*args)
                assert len(args[0]) <= stmt.args[0].capacity
        if stmt.target:
            names[stmt.target] = within(result, stmt.target)
        return None

    def loop(self, stmt, args, names):
        rounds = {"loop": lambda: iter(int, 1), "range": range, "each": list}[stmt.op](*args)
        for n in rounds:
            if stmt.target:
                names[stmt.target] = within(n, stmt.target)
            if jump := self.run(stmt.blocks[0], names):
                return jump if jump[0] == "return" else None
        return None
