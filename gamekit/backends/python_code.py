"""Turns IR into Python functions.

The code is built as `ast` nodes with numbered names, so no text of a spec ever becomes code.
`s` is the list of cells. A function that can wait for a decision also takes `k`, the frames of
its callers, and returns None if it has stored its own frame on top of them and is waiting.

A function whose calls could go too deep for Python's stack is a generator. It yields each such
call, which is a generator too, and is sent the result.
"""

from __future__ import annotations

import ast
import bisect
from collections.abc import Callable, Collection, Generator, Sequence
from typing import Any

from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.ir import generator
from gamekit.ir.calls import stack_needed
from gamekit.ir.nodes import EDITS, MOVED, Block, Bodies, Expr, Function, Stmt, Var, statements

_AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD, _STORE = ast.Load(), ast.Store()
_ARITHMETIC = {
    "add": ast.Add(),
    "sub": ast.Sub(),
    "mul": ast.Mult(),
    "div": ast.FloorDiv(),
    "mod": ast.Mod(),
}
_COMPARISONS = {"eq": ast.Eq(), "ne": ast.NotEq(), "lt": ast.Lt(), "le": ast.LtE()}

# Of Python's 1,000. A function's first call takes two, and the rest are the host's.
_MOST_FRAMES = 340

Code = ast.expr | str | int | None


def _drive(running: Generator[Any, Any, Any]) -> Any:
    callers: list[Generator[Any, Any, Any]] = []
    result = None
    while True:
        try:
            callee = running.send(result)
        except StopIteration as finished:
            if not callers:
                return finished.value
            running, result = callers.pop(), finished.value
        else:
            callers.append(running)
            running, result = callee, None


def _find_last(items: Sequence[int], x: int) -> int:
    return len(items) - 1 - items[::-1].index(x) if x in items else -1


def _node(code: Code) -> ast.expr:
    if isinstance(code, ast.expr):
        return code
    return ast.Name(code, _LOAD, **_AT) if isinstance(code, str) else ast.Constant(code, **_AT)


def _call(function: Code, *args: Code) -> ast.expr:
    return ast.Call(_node(function), [_node(arg) for arg in args], [], **_AT)


def _method(owner: Code, name: str, *args: Code) -> ast.expr:
    return _call(ast.Attribute(_node(owner), name, _LOAD, **_AT), *args)


def _index(owner: Code, index: Code, context: ast.expr_context = _LOAD) -> ast.expr:
    return ast.Subscript(_node(owner), _node(index), context, **_AT)


def _slice(owner: Code, start: Code, stop: Code, context: ast.expr_context = _LOAD) -> ast.expr:
    return _index(owner, ast.Slice(_node(start), _node(stop), None, **_AT), context)


def _binary(left: Code, op: ast.operator, right: Code) -> ast.expr:
    return ast.BinOp(_node(left), op, _node(right), **_AT)


def _plus(first: Code, *others: Code) -> ast.expr:
    for other in others:
        first = _binary(first, ast.Add(), other)
    return _node(first)


def _compare(left: Code, op: ast.cmpop, right: Code) -> ast.expr:
    return ast.Compare(_node(left), [op], [_node(right)], **_AT)


def _either(test: Code, then: Code, otherwise: Code) -> ast.expr:
    return ast.IfExp(_node(test), _node(then), _node(otherwise), **_AT)


def _tuple(*items: Code) -> ast.expr:
    return ast.Tuple([_node(item) for item in items], _LOAD, **_AT)


def _list_of(items: Code) -> ast.expr:
    return ast.List([ast.Starred(_node(items), _LOAD, **_AT)], _LOAD, **_AT)


def _assign(target: ast.expr | str, value: Code) -> ast.stmt:
    stored = ast.Name(target, _STORE, **_AT) if isinstance(target, str) else target
    return ast.Assign([stored], _node(value), **_AT)


def _do(value: ast.expr) -> ast.stmt:
    return ast.Expr(value, **_AT)


def _return(value: Code) -> ast.stmt:
    return ast.Return(_node(value), **_AT)


class Module:
    """The functions of one build of a game. Each is compiled when it is first called."""

    def __init__(
        self,
        bodies: Bodies,
        ready: Callable[[Block, Sequence[Var]], Block] = lambda body, params: body,
        waiting: Collection[Function] = (),
        traced: bool = False,
    ) -> None:
        """`ready` has the last word on a body, and may add no call to it."""
        self.bodies, self.ready = bodies, ready
        frames = stack_needed(bodies, lambda function: 1)
        self.deep = {function for function in bodies if frames[function] > _MOST_FRAMES}
        self.waiting = waiting
        self.traced = traced
        self.compiled: dict[Function, Callable[..., Any]] = {}
        self.globals: dict[str, Any] = {
            "__builtins__": {each.__name__: each for each in (len, range, sorted, tuple)},
            "insort": bisect.insort,
            "find_last": _find_last,
            "drive": _drive,
            "mix": generator.mix,
            "RulesFault": RulesFault,
        }

    def constant(self, value: object) -> str:
        name = f"c{id(value)}"
        self.globals[name] = value
        return name

    def name(self, function: Function) -> str:
        name = f"f{id(function)}"
        self.globals.setdefault(name, lambda *args: self._compiled(function)(*args))
        return name

    def function(self, function: Function) -> Callable[..., Any]:
        code = self._compiled(function)
        return (lambda *args: _drive(code(*args))) if function in self.deep else code

    def _compiled(self, function: Function) -> Callable[..., Any]:
        if function not in self.compiled:
            try:
                code = self._written(function)
            except RecursionError:
                # The first call came from far down, and the passes recurse too.
                from concurrent.futures import ThreadPoolExecutor

                with ThreadPoolExecutor(1) as empty_stack:
                    code = empty_stack.submit(self._written, function).result()
            self.compiled[function] = self.globals[self.name(function)] = code
        return self.compiled[function]

    def _written(self, function: Function) -> Callable[..., Any]:
        writer = _Writer(self, is_generator=function in self.deep)
        params = ["s", "k"] if function in self.waiting else ["s"]
        params += map(writer.local, function.params)
        body = writer.block(self.ready(self.bodies[function], function.params))
        if writer.is_generator:
            # Never reached. It makes a generator of one whose deep calls were optimised away.
            body.append(_do(ast.Yield(None, **_AT)))
        return self._compile(params, body)

    def continuation(
        self, body: Block, skipped: int, saved: Sequence[Var], answer: Var | None
    ) -> Callable[..., Any]:
        """A function of (cells, frame, answer). A frame is (point, k, skipped items, saved)."""
        writer = _Writer(self)
        names = ["_", "k", *["_"] * skipped, *map(writer.local, saved)]
        unpack = ast.Tuple([ast.Name(name, _STORE, **_AT) for name in names], _STORE, **_AT)
        # Copies of a state share their frames, so a list in one is copied before it is changed.
        edited = {
            stmt.args[0].detail
            for stmt in statements(body)
            if stmt.op in EDITS or stmt.detail == MOVED
        }
        copies = [writer.local(var) for var in saved if var in edited]
        lines = [_assign(unpack, "frame"), *(_assign(name, _list_of(name)) for name in copies)]
        params = ["s", "frame", writer.local(answer) if answer else "unused"]
        return self._compile(params, lines + writer.block(body))

    def _compile(self, params: list[str], body: list[ast.stmt]) -> Callable[..., Any]:
        signature = ast.arguments(
            [], [ast.arg(name, **_AT) for name in params], None, [], [], None, []
        )
        definition = ast.FunctionDef(
            name="rule", args=signature, body=body, decorator_list=[], **_AT
        )
        found: dict[str, Callable[..., Any]] = {}
        exec(compile(ast.Module([definition], []), "<rules>", "exec"), self.globals, found)
        return found["rule"]


class _Writer:
    def __init__(self, module: Module, is_generator: bool = False) -> None:
        self.module, self.is_generator = module, is_generator
        self.names: dict[object, str] = {}

    def local(self, var: object) -> str:
        return self.names.setdefault(var, f"v{len(self.names)}")

    def cell(self, start: int, index: Expr, context: ast.expr_context = _LOAD) -> ast.expr:
        if index.op == "add" and index.args[1].op == "const":
            start, index = start + index.args[1].detail, index.args[0]
        place = start + index.detail if index.op == "const" else _plus(self.expr(index), start)
        return _index("s", place, context)

    def twice(self, x: Expr) -> tuple[ast.expr, ast.expr]:
        """The value, and a cheap way to have it again afterwards."""
        code = self.expr(x)
        if x.op in ("var", "const"):
            return code, code
        name = self.local(object())
        return ast.NamedExpr(ast.Name(name, _STORE, **_AT), code, **_AT), _node(name)

    def expr(self, x: Expr) -> ast.expr:
        op, args = x.op, x.args
        if op == "var":
            return _node(self.local(x.detail))
        if op == "const":
            return _node(x.detail)
        if op == "load":
            return self.cell(x.detail.start, args[0])
        if op == "lookup":
            if args[0].op == "const" and 0 <= args[0].detail < len(x.detail.values):
                return _node(self.module.constant(x.detail.values[args[0].detail]))
            return _index(self.module.constant(x.detail.values), self.expr(args[0]))
        if op == "top":
            items, again = self.twice(args[0])
            return _either(items, _index(again, -1), -1)
        if op == "le" and args[0].op == "length" and args[1].op == "const" and args[1].detail == 0:
            return ast.UnaryOp(ast.Not(), self.expr(args[0].args[0]), **_AT)
        if op in ("min", "max", "find"):
            (a, a_again), (b, b_again) = self.twice(args[0]), self.twice(args[1])
            if op == "find":
                return _either(_compare(b, ast.In(), a), _method(a_again, "index", b_again), -1)
            return _either(_compare(a, ast.Lt() if op == "min" else ast.Gt(), b), a_again, b_again)
        if op == "lt" and args[0].op == "const" and args[0].detail == 0 and args[1].op == "length":
            return ast.UnaryOp(
                ast.Not(), ast.UnaryOp(ast.Not(), self.expr(args[1].args[0]), **_AT), **_AT
            )
        parts = [self.expr(arg) for arg in args]
        if op in _COMPARISONS:
            return _compare(parts[0], _COMPARISONS[op], parts[1])
        if op in _ARITHMETIC:
            return _binary(parts[0], _ARITHMETIC[op], parts[1])
        match op:
            case "and" | "or":
                return ast.BoolOp(ast.And() if op == "and" else ast.Or(), parts, **_AT)
            case "not":
                return ast.UnaryOp(ast.Not(), parts[0], **_AT)
            case "select":
                return _either(*parts)
            case "item":
                return _index(parts[0], parts[1])
            case "has":
                return _compare(parts[1], ast.In(), parts[0])
        return _call("len" if op == "length" else op, *parts)

    def block(self, block: Block) -> list[ast.stmt]:
        lines: list[ast.stmt] = []
        # The list just begun, while nothing but appends to it have followed.
        begun: tuple[Var | None, ast.List] | None = None
        for stmt in block:
            grown = stmt.args[0].detail if stmt.op == "append" else None
            if begun and grown is begun[0] and grown not in stmt.args[1].reads:
                begun[1].elts.append(self.expr(stmt.args[1]))
                continue
            begun = None
            if stmt.op == "assign" and stmt.args[0].capacity == 0:
                begun = stmt.target, ast.List([], _LOAD, **_AT)
                lines.append(_assign(self.local(stmt.target), begun[1]))
            elif stmt.op in EDITS:
                lines += self.edit(stmt)
            else:
                lines += getattr(self, "on_" + stmt.op)(stmt, *map(self.expr, stmt.args))
        return lines or [ast.Pass(**_AT)]

    def edit(self, stmt: Stmt) -> list[ast.stmt]:
        items = stmt.args[0]
        if items.op == "var":
            name, values = self.expr(items), map(self.expr, stmt.args[1:])
            if stmt.op == "insert_sorted":
                return [_do(_call("insort", name, *values))]
            return [_do(_method(name, "pop" if stmt.op == "remove" else stmt.op, *values))]
        # A list in the state is a tuple, so that copying the cells copies the state.
        cell = self.cell(items.detail.start, items.args[0], _STORE)
        if stmt.op == "append":
            return [ast.AugAssign(cell, ast.Add(), _tuple(self.expr(stmt.args[1])), **_AT)]  # type: ignore[arg-type]
        if stmt.op == "remove":
            removal = ast.Delete([_index("new", self.expr(stmt.args[1]), ast.Del())], **_AT)
            change: list[ast.stmt] = [removal]
        elif stmt.op == "insert_sorted":
            change = [_do(_call("insort", "new", self.expr(stmt.args[1])))]
        else:
            change = [_do(_method("new", stmt.op, *map(self.expr, stmt.args[1:])))]
        return [
            _assign("new", _list_of(self.expr(items))),
            *change,
            _assign(cell, _call("tuple", "new")),
        ]

    def on_assign(self, stmt: Stmt, value: ast.expr) -> list[ast.stmt]:
        copies = stmt.args[0].capacity is not None and stmt.detail != MOVED
        return [_assign(self.local(stmt.target), _list_of(value) if copies else value)]

    def on_store(self, stmt: Stmt, index: ast.expr, value: ast.expr) -> list[ast.stmt]:
        if stmt.detail.capacity is not None and stmt.args[1].op == "var":
            value = _call("tuple", value)
        return [_assign(self.cell(stmt.detail.start, stmt.args[0], _STORE), value)]

    def on_if(self, stmt: Stmt, test: ast.expr) -> list[ast.stmt]:
        then, otherwise = stmt.blocks
        return [ast.If(test, self.block(then), self.block(otherwise) if otherwise else [], **_AT)]

    def on_loop(self, stmt: Stmt) -> list[ast.stmt]:
        return [ast.While(_node(1), self.block(stmt.blocks[0]), [], **_AT)]

    def on_each(self, stmt: Stmt, items: ast.expr) -> list[ast.stmt]:
        target = ast.Name(self.local(stmt.target), _STORE, **_AT)
        return [ast.For(target, items, self.block(stmt.blocks[0]), [], **_AT)]

    def on_range(self, stmt: Stmt, start: ast.expr, stop: ast.expr) -> list[ast.stmt]:
        first, last = stmt.args
        if first.op == last.op == "const" and last.detail - first.detail <= 256:
            return self.on_each(
                stmt, _node(self.module.constant(tuple(range(first.detail, last.detail))))
            )
        return self.on_each(stmt, _call("range", start, stop))

    def on_break(self, stmt: Stmt) -> list[ast.stmt]:
        return [ast.Break(**_AT)]

    def on_return(self, stmt: Stmt, value: ast.expr) -> list[ast.stmt]:
        return [_return(value)]

    def on_call(self, stmt: Stmt, *args: ast.expr) -> list[ast.stmt]:
        result = self.local(stmt.target)
        if stmt.point is not None:
            args = (_tuple(stmt.point, "k", *map(self.expr, stmt.saved)), *args)
        call = _call(self.module.name(stmt.detail), "s", *args)
        if stmt.detail in self.module.deep:
            call = ast.Yield(call, **_AT) if self.is_generator else _call("drive", call)
        waits = ast.If(_compare(result, ast.Is(), None), [_return(None)], [], **_AT)
        return [_assign(result, call), *([] if stmt.point is None else [waits])]

    def on_suspend(self, stmt: Stmt, player: ast.expr, menu: ast.expr) -> list[ast.stmt]:
        frame = _tuple(stmt.point, "k", player, menu, *map(self.expr, stmt.saved))
        return [_assign(_index("s", Layout.FRAME, _STORE), frame), _return(None)]

    def on_fault(self, stmt: Stmt) -> list[ast.stmt]:
        return [ast.Raise(_call("RulesFault", self.module.constant(stmt.detail)), None, **_AT)]

    def on_event(self, stmt: Stmt, *args: ast.expr) -> list[ast.stmt]:
        site = self.module.constant(stmt.detail)
        return [_do(_method(_index("s", Layout.OBSERVER), "notice", site, *args))]

    def on_chance(
        self, stmt: Stmt, stream: ast.expr, start: ast.expr, stop: ast.expr, *items: ast.expr
    ) -> list[ast.stmt]:
        first = stmt.args[1]
        state = _plus(_binary(stream, ast.Mult(), generator.MULTIPLIER), generator.INCREMENT)
        count = (
            stop if first.op == "const" and not first.detail else _binary(stop, ast.Sub(), start)
        )
        scaled = _binary(_binary("luck", ast.RShift(), 32), ast.Mult(), count)
        result = _binary(scaled, ast.RShift(), 32)
        if count is not stop:
            result = _plus(result, start)
        if self.module.traced:
            site = self.module.constant(stmt.detail)
            result = _method(
                _index("s", Layout.OBSERVER), "chance", site, result, start, stop, *items
            )
        return [
            _assign("luck", _binary(state, ast.BitAnd(), generator.MASK)),
            _assign(self.cell(stmt.args[0].detail.start, stmt.args[0].args[0], _STORE), "luck"),
            _assign(self.local(stmt.target), result),
        ]

    def on_restore(self, stmt: Stmt) -> list[ast.stmt]:
        # With no observer to hold, its cell holds the cells to start from.
        origin = _index("s", Layout.OBSERVER)
        return [_assign(_slice("s", 2, _plus(_call("len", origin), 2), _STORE), origin)]
