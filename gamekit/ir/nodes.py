"""The IR. Every value is an integer or a list of integers; a truth value is 0 or 1.

Expressions have no effects. Each carries bounds that hold wherever it is evaluated; for a list
they bound the items.

    const                        `detail` is the number
    var                          `detail` is the Var
    load(index)                  a cell of the Region in `detail`
    lookup(index)                an entry of the Table in `detail`
    add sub mul div mod min max  division floors
    eq ne lt le not and or       `and` and `or` stop early
    select(test, a, b)
    length(list)  item(list, index)  has(list, x)
    top(list)                    the last item, or -1
    find(list, x)  find_last     the index of x, or -1
    mix(seed, key)               a 64-bit seed for a stream

Statements:

    assign(x) -> target          copies a list; `detail` is MOVED if x is never read again
    store(index, x)              into the Region in `detail`; copies too
    append(list, x)  insert(list, index, x)  insert_sorted(list, x)
    extend(list, list)  remove(list, index)  sort(list)
    if(test) {then} {else}
    loop {body}                  until `break`; `detail` bounds the rounds, or is None
    range(start, stop) -> target {body}
    each(list) -> target {body}
    break  return(x)
    call(args) -> target         `detail` is the Function
    guard(args)                  a call that `leave` comes back to
    play                         a call that `halt` comes back to
    leave  halt                  end the turn; end the game
    fault                        `detail` says what went wrong
    event(args)                  tells an observer; `detail` is the site
    chance(stream, start, stop[, list]) -> target
                                 a number from start up to stop; with a list, an index into it
    decide(player, menu) -> target {listing}
                                 runs the listing, which fills the menu and changes nothing else,
                                 then waits for one of its items; -1 if it is empty
    suspend(player, menu, saved) what is left of a `decide` once its frame is known
    restore                      puts back the state that a run of games starts from

Only the native engine has these. `bits.py` lists its operations on sets of bits.

    save(slot)  restore(slot)    copies the state to or from a slot; slot 0 holds the start
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gamekit import limits

MOVED = "moved"

LOOPS = frozenset({"loop", "range", "each"})
CALLS = frozenset({"call", "guard", "play"})
EDITS = frozenset({"append", "insert", "insert_sorted", "extend", "remove", "sort"})
JUMPS = frozenset({"break", "return", "leave", "halt", "fault", "suspend"})


@dataclass(eq=False, slots=True)
class Var:
    """A local. With a capacity it is a list, and the bounds are those of its items."""

    low: int
    high: int
    capacity: int | None = None
    # Where the author named it, if they did.
    place: Any = None
    # It holds cards that a player picked, which `determinize` may have to swap for others.
    picked: bool = False


_NO_VARS: frozenset[Var] = frozenset()


class Expr:
    __slots__ = ("args", "depth", "detail", "high", "low", "op", "reads")

    def __init__(self, op: str, args: tuple[Expr, ...], detail: Any, low: int, high: int) -> None:
        self.op = op
        self.args = args
        self.detail = detail
        self.low = low
        self.high = high
        reads = frozenset((detail,)) if op == "var" else _NO_VARS
        depth = 0
        for arg in args:
            if arg.reads:
                reads = reads | arg.reads if reads else arg.reads
            if arg.depth > depth:
                depth = arg.depth
        self.reads: frozenset[Var] = reads
        self.depth: int = depth + 1

    @property
    def capacity(self) -> int | None:
        """The most items that a list can hold; None for a number."""
        return self.detail.capacity if self.op in ("var", "load", "lookup") else None

    def walk(self) -> Iterator[Expr]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(eq=False, slots=True)
class Stmt:
    op: str
    args: tuple[Expr, ...] = ()
    target: Var | None = None
    blocks: tuple[list[Stmt], ...] = ()
    detail: Any = None
    place: Any = None
    # Where play can stop: the point's number, and the locals that its frame keeps.
    point: int | None = None
    saved: tuple[Expr, ...] = ()

    def changed(self, args: tuple[Expr, ...], blocks: tuple[list[Stmt], ...]) -> Stmt:
        return Stmt(
            self.op, args, self.target, blocks, self.detail, self.place, self.point, self.saved
        )


Block = list[Stmt]


@dataclass(eq=False, slots=True)
class Function:
    """Calls name a Function, and passes keep their own bodies for it in a `Bodies`."""

    name: str
    params: tuple[Var, ...] = ()
    body: Block = field(default_factory=list)
    place: Any = None
    # Whether a recursive call of it uses up a level of `deepest`. Every circle of calls has one.
    is_counted: bool = True
    deepest: int = limits.MAX_RECURSION


Bodies = dict[Function, Block]


def statements(block: Block) -> Iterator[Stmt]:
    """Every statement, at any depth, in no particular order."""
    waiting = [block]
    while waiting:
        for stmt in waiting.pop():
            yield stmt
            waiting += stmt.blocks


def rewrite(block: Block, change: Callable[[Stmt], Block | None]) -> Block:
    """A new block, inner statements first. Where `change` gives None the statement stays."""
    result: Block = []
    for stmt in block:
        if stmt.blocks:
            stmt = stmt.changed(stmt.args, tuple(rewrite(inner, change) for inner in stmt.blocks))
        replacement = change(stmt)
        if replacement is None:
            result.append(stmt)
        else:
            result += replacement
    return result


def jumps_away(block: Block) -> bool:
    """Whether control never reaches the end of the block."""
    if not block:
        return False
    last = block[-1]
    if last.op == "loop":
        return not breaks(last.blocks[0])
    return last.op in JUMPS or (last.op == "if" and all(map(jumps_away, last.blocks)))


def breaks(block: Block) -> bool:
    """Whether the block can break out of the loop around it."""
    return any(
        stmt.op == "break" or (stmt.op == "if" and any(map(breaks, stmt.blocks))) for stmt in block
    )


def same(a: Expr, b: Expr) -> bool:
    """Whether they are written alike."""
    is_alike = a.op == b.op and a.detail == b.detail and len(a.args) == len(b.args)
    return is_alike and all(map(same, a.args, b.args))


def fresh(var: Var) -> Var:
    return replace(var)
