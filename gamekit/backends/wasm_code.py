"""Turns IR into WebAssembly text. Only numbers and numbered names go into it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit.backends import wasm_bits
from gamekit.backends.wasm_helpers import LOADS, STORES, Helpers
from gamekit.backends.wasm_memory import LENGTH, STATE, VECTOR, Memory, list_size, width_of
from gamekit.cells import Region
from gamekit.ir import generator
from gamekit.ir.build import add, const, length, loosened
from gamekit.ir.calls import recursive, stack_needed
from gamekit.ir.hoist import cannot_fail
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, Var, same

_PAGE = 65_536
# A return address and the registers that a call saves, and a word for each value that it holds.
_CALL_BYTES, _WORD = 96, 8
# Up to this size, copying a state in line beats calling the host to do it.
_LARGEST_COPY_IN_LINE = 512

_ARITHMETIC = {"add": "i64.add", "sub": "i64.sub", "mul": "i64.mul"}
_COMPARISONS = {"eq": "i64.eq", "ne": "i64.ne", "lt": "i64.lt_s", "le": "i64.le_s"}
_TESTS = frozenset({*_COMPARISONS, "not", "and", "or", "has"})


class WasmModule:
    def __init__(
        self, bodies: Bodies, exported: Sequence[Function], memory: Memory, slots: int
    ) -> None:
        self.memory, self.helpers = memory, Helpers()
        self.slots = memory.reserve(slots * memory.state_size, VECTOR)
        self.faults: list[Any] = [None]
        self.numbers = {function: n for n, function in enumerate(bodies)}
        self.circular = recursive(bodies)
        writers = {function: _FunctionWriter(self, function) for function in bodies}
        functions = [writers[function].write(body) for function, body in bodies.items()]
        stack = memory.reserve(max(stack_needed(bodies, lambda f: writers[f].frame).values()))
        # Of the processor's own stack, at most.
        self.stack_bytes = max(stack_needed(bodies, lambda f: writers[f].stack_bytes()).values())
        pages = -(-(memory.size + 4 * VECTOR) // _PAGE)
        self.text = "\n".join(
            [
                f'(module (memory (export "memory") {pages} {pages})',
                f"(global $stack (mut i32) (i32.const {stack}))",
                *self.helpers.written.values(),
                *functions,
                *(
                    f'(func (export "{n}") (global.set $stack (i32.const {stack}))'
                    f" (drop (call $f{self.numbers[function]})))"
                    for n, function in enumerate(exported)
                ),
                ")",
            ]
        )


class _Address(NamedTuple):
    """Of a number, or of a list whose items have that width."""

    width: int
    offset: int
    # What is added to the offset in play, as an i32.
    more: str = "(i32.const 0)"

    def __str__(self) -> str:
        return f"(i32.add {self.more} (i32.const {self.offset}))"

    def load(self) -> str:
        return f"({LOADS[self.width]} offset={self.offset} {self.more})"

    def store(self, value: str) -> str:
        return f"({STORES[self.width]} offset={self.offset} {self.more} {value})"

    def length(self) -> _Address:
        return self._replace(width=LENGTH)

    def item(self, index: str) -> _Address:
        scaled = f"(i32.mul (i32.wrap_i64 {index}) (i32.const {self.width}))"
        return _Address(self.width, self.offset + LENGTH, f"(i32.add {self.more} {scaled})")


def _harmless(x: Expr) -> bool:
    """Whether it is cheap and cannot trap, so that working it out beats jumping over it."""
    searches = any(part.op in ("has", "find", "find_last") for part in x.walk())
    return not searches and cannot_fail(x)


class _FunctionWriter:
    def __init__(self, module: WasmModule, function: Function) -> None:
        self.module = module
        self.function = function
        self.locals: dict[object, str] = {var: f"$p{n}" for n, var in enumerate(function.params)}
        self.declared: list[str] = []
        self.lists: dict[Var, int] = {}
        self.frame = 0
        self.loops = 0
        # How often each operation is written. One in a loop counts as several.
        self.uses: Counter[str] = Counter()

    def stack_bytes(self) -> int:
        """A word for each value that may be held for long: locals, and work that is done again."""
        return _CALL_BYTES + _WORD * (len(self.locals) + sum(n > 1 for n in self.uses.values()))

    def noted(self, code: str) -> str:
        self.uses[code] += 1 + self.loops
        return code

    def write(self, body: Block) -> str:
        code = f"(block $out (result i64) {self.block(body)} (i64.const 0))"
        if self.frame:
            self.declared.append("(local $frame i32)")
            code = (
                "(local.set $frame (global.get $stack))"
                f" (global.set $stack (i32.add (local.get $frame) (i32.const {self.frame})))"
                f" {code} (global.set $stack (local.get $frame))"
            )
        params = " ".join(f"(param $p{n} i64)" for n in range(len(self.function.params)))
        number = self.module.numbers[self.function]
        return f"(func $f{number} {params} (result i64) {' '.join(self.declared)}\n{code})"

    def local(self, var: object = None, type: str = "i64") -> str:
        key = var or object()
        if key not in self.locals:
            self.locals[key] = f"$v{len(self.locals)}"
            self.declared.append(f"(local {self.locals[key]} {type})")
        return self.locals[key]

    def new(self, type: str) -> str:
        return self.local(type=type)

    def places(self) -> int:
        return self.module.memory.table(wasm_bits.PLACES).address

    def held(self, address: _Address) -> tuple[str, _Address]:
        """Code that works the address out, and the address for use any number of times after it."""
        at = self.local(type="i32")
        return f"(local.set {at} {address.more})", address._replace(more=f"(local.get {at})")

    def address(self, x: Expr) -> _Address:
        """Of a cell, or of a list."""
        if x.op == "var":
            return self.list_address(x.detail)
        memory, index = self.module.memory, x.args[0]
        start, width, stride = memory.placed[x.detail] if x.op == "load" else memory.table(x.detail)
        if index.op == "add" and index.args[1].op == "const":
            rest, first = index.args[0], index.args[1].detail
            if first > 0 and loosened(rest).low >= 0:
                start, index = start + first * stride, rest
        if index.op == "const":
            found = _Address(width, (start + index.detail * stride) % 2**31)
        else:
            scaled = f"(i32.mul (i32.wrap_i64 {self.value(index)}) (i32.const {stride}))"
            found = _Address(width, start % 2**31, self.noted(scaled))
        if x.op == "lookup" and x.capacity is not None:
            return _Address(width, 0, f"(i32.load offset={found.offset} {found.more})")
        return found

    def cell(self, region: Region, index: Expr) -> _Address:
        return self.address(Expr("load", (index,), region, region.low, region.high))

    def list_address(self, var: Var) -> _Address:
        width, is_static = width_of(var.low, var.high), self.function not in self.module.circular
        if var not in self.lists:
            size = list_size(width, var.capacity or 0)
            self.lists[var] = self.module.memory.reserve(size) if is_static else self.frame
            self.frame += 0 if is_static else size
        found = _Address(width, self.lists[var])
        return found if is_static else found._replace(more="(local.get $frame)")

    def on_list(self, name: str, items: Expr, *values: Expr) -> str:
        at = self.address(items)
        return self.module.helpers.call(name, (at.width,), str(at), *map(self.value, values))

    def on_lists(self, name: str, target: _Address, items: Expr) -> str:
        at = self.address(items)
        return self.module.helpers.call(name, (target.width, at.width), str(target), str(at))

    def choice(self, test: Expr, then: str, otherwise: str, eager: bool, type: str) -> str:
        if eager:
            return f"(select {then} {otherwise} {self.test(test)})"
        return f"(if (result {type}) {self.test(test)} (then {then}) (else {otherwise}))"

    def test(self, x: Expr) -> str:
        """As an i32."""
        op, args = x.op, x.args
        if op in _COMPARISONS:
            return self.noted(f"({_COMPARISONS[op]} {self.value(args[0])} {self.value(args[1])})")
        if op == "not":
            return f"(i32.eqz {self.test(args[0])})"
        if op == "has":
            return f"(i64.ge_s {self.on_list('find', *args)} (i64.const 0))"
        if op not in ("and", "or"):
            # It may be worked out even where the test that keeps it to 0 or 1 has failed.
            if (loose := loosened(x)).low < 0 or loose.high > 1:
                return f"(i64.ne {self.value(x)} (i64.const 0))"
            return f"(i32.wrap_i64 {self.value(x)})"
        second = self.test(args[1])
        if _harmless(args[1]):
            return f"(i32.{op} {self.test(args[0])} {second})"
        branches = (second, "(i32.const 0)") if op == "and" else ("(i32.const 1)", second)
        return self.choice(args[0], *branches, False, "i32")

    def value(self, x: Expr) -> str:
        if x.op == "const":
            return f"(i64.const {x.detail})"
        if x.op == "var":
            return f"(local.get {self.local(x.detail)})"
        return self.noted(self.operation(x))

    def operation(self, x: Expr) -> str:
        op, args = x.op, x.args
        if op in _TESTS:
            return f"(i64.extend_i32_u {self.test(x)})"
        match op:
            case "load" | "lookup":
                return self.address(x).load()
            case "length":
                return self.address(args[0]).length().load()
            case "top":
                (first, at), size = self.held(self.address(args[0])), self.local()
                last = at.item(f"(local.tee {size} {at.length().load()})")
                # Of an empty list this reads a little before it, and drops what it has read.
                before = f"(i32.add {last.more} (i32.const {last.offset - at.width}))"
                value = _Address(at.width, 0, before).load()
                return (
                    f"(block (result i64) {first}"
                    f" (select {value} (i64.const -1) (i32.wrap_i64 (local.get {size}))))"
                )
            case "item":
                return self.address(args[0]).item(self.value(args[1])).load()
            case "find" | "find_last":
                return self.on_list(op, *args)
            case "highest":
                return f"(i64.sub (i64.const 63) (i64.clz {self.value(args[0])}))"
            case "nth":
                return wasm_bits.nth(
                    self.new, self.value(args[0]), self.value(args[1]), x.detail, self.places()
                )
            case "cells":
                at = self.cell(x.detail.region, args[0])
                return wasm_bits.cells(self.new, x.detail, at.offset, at.more, self.value(args[1]))
            case _ if op in wasm_bits.INSTRUCTIONS:
                return f"({wasm_bits.INSTRUCTIONS[op]} {' '.join(map(self.value, args))})"
            case "select":
                eager = _harmless(args[1]) and _harmless(args[2])
                return self.choice(args[0], self.value(args[1]), self.value(args[2]), eager, "i64")
        a, b = self.value(args[0]), self.value(args[1])
        if op in ("min", "max"):
            first, second = self.local(), self.local()
            order = (
                f"(i64.{'lt' if op == 'min' else 'gt'}_s (local.get {first}) (local.get {second}))"
            )
            return f"(select (local.tee {first} {a}) (local.tee {second} {b}) {order})"
        if op == "mod" and args[1].op == "const" and args[1].detail.bit_count() == 1 <= args[1].low:
            return f"(i64.and {a} (i64.const {args[1].detail - 1}))"
        if op in ("div", "mod"):
            if args[0].low < 0 or args[1].low <= 0:
                return self.module.helpers.call(f"floor_{op}", (), a, b)
            return f"(i64.{'div' if op == 'div' else 'rem'}_u {a} {b})"
        if op == "mix":
            return self.module.helpers.call(op, (), a, b)
        return f"({_ARITHMETIC[op]} {a} {b})"

    def block(self, block: Block) -> str:
        return "\n".join(getattr(self, "on_" + stmt.op)(stmt, *stmt.args) for stmt in block)

    def set(self, target: _Address, value: Expr) -> str:
        if value.capacity is None:
            return target.store(self.value(value))
        if value.capacity == 0:
            return target.length().store("(i64.const 0)")
        return self.on_lists("copy", target, value)

    def on_assign(self, stmt: Stmt, value: Expr) -> str:
        if stmt.target and stmt.target.capacity is not None:
            return self.set(self.list_address(stmt.target), value)
        return f"(local.set {self.local(stmt.target)} {self.value(value)})"

    def on_store(self, stmt: Stmt, index: Expr, value: Expr) -> str:
        return self.set(self.cell(stmt.detail, index), value)

    def on_append(self, stmt: Stmt, items: Expr, x: Expr, added: str = "(i64.const 1)") -> str:
        (first, at), size, more = self.held(self.address(items)), self.local(), self.local()
        return (
            f"(local.set {more} {added}) {first} (local.set {size} {at.length().load()})"
            f" {at.item(f'(local.get {size})').store(self.value(x))}"
            f" {at.length().store(f'(i64.add (local.get {size}) (local.get {more}))')}"
        )

    def on_append_bits(self, stmt: Stmt, items: Expr, mask: Expr, base: Expr) -> str:
        at, values = self.address(items), (self.value(mask), self.value(base))
        return wasm_bits.append_bits(
            self.new, at.width, str(at), *values, stmt.detail, self.places()
        )

    def on_insert(self, stmt: Stmt, items: Expr, *values: Expr) -> str:
        return self.on_list(stmt.op, items, *values)

    on_insert_sorted = on_sort = on_insert

    def on_remove(self, stmt: Stmt, items: Expr, index: Expr) -> str:
        if same(index, add(length(items), -1)):
            return self.address(items).length().store(self.value(index))
        return self.on_insert(stmt, items, index)

    def on_extend(self, stmt: Stmt, items: Expr, more: Expr) -> str:
        return self.on_lists("extend", self.address(items), more)

    def on_if(self, stmt: Stmt, test: Expr) -> str:
        then, otherwise = stmt.blocks
        if len(then) == 1 and not otherwise:
            # Whether a move is legal is hard for a processor to predict, so these do not branch.
            only = then[0]
            if only.op == "append" and only.args[0].op == "var" and _harmless(only.args[1]):
                added = f"(i64.extend_i32_u {self.test(test)})"
                return self.on_append(only, only.args[0], only.args[1], added)
            if only.op == "assign" and only.args[0].capacity is None and _harmless(only.args[0]):
                name = self.local(only.target)
                kept = self.choice(
                    test, self.value(only.args[0]), f"(local.get {name})", True, "i64"
                )
                return f"(local.set {name} {kept})"
        return f"(if {self.test(test)} (then {self.block(then)}) (else {self.block(otherwise)}))"

    def on_loop(self, stmt: Stmt, *, more: str | None = None, head: str = "") -> str:
        """`more` is tested before the first round and at the foot of each, which saves a jump."""
        self.loops += 1
        body, label = self.block(stmt.blocks[0]), f"$b{self.loops}"
        self.loops -= 1
        if more is None:
            return f"(block {label} (loop $again {body} (br $again)))"
        return f"(if {label} {more} (then (loop $again {head} {body} (br_if $again {more}))))"

    def on_range(self, stmt: Stmt, start: Expr, stop: Expr) -> str:
        at, end = self.local(), self.local()
        head = (
            f"(local.set {self.local(stmt.target)} (local.get {at}))"
            f" (local.set {at} (i64.add (local.get {at}) (i64.const 1)))"
        )
        first = f"(local.set {at} {self.value(start)}) (local.set {end} {self.value(stop)})"
        more = f"(i64.lt_s (local.get {at}) (local.get {end}))"
        return f"{first} {self.on_loop(stmt, more=more, head=head)}"

    def on_each(self, stmt: Stmt, items: Expr) -> str:
        at, end, source = self.local(type="i32"), self.local(type="i32"), self.address(items)
        size = f"(i32.mul (i32.load (local.tee {at} {source})) (i32.const {source.width}))"
        item = _Address(source.width, LENGTH, f"(local.get {at})").load()
        head = (
            f"(local.set {self.local(stmt.target)} {item})"
            f" (local.set {at} (i32.add (local.get {at}) (i32.const {source.width})))"
        )
        more = f"(i32.ne (local.get {at}) (local.get {end}))"
        first = f"(local.set {end} (i32.add {size} (local.get {at})))"
        return f"{first} {self.on_loop(stmt, more=more, head=head)}"

    def on_break(self, stmt: Stmt) -> str:
        return f"(br $b{self.loops})"

    def on_return(self, stmt: Stmt, value: Expr) -> str:
        return f"(br $out {self.value(value)})"

    def on_call(self, stmt: Stmt, *args: Expr) -> str:
        call = f"(call $f{self.module.numbers[stmt.detail]} {' '.join(map(self.value, args))})"
        return f"(local.set {self.local(stmt.target)} {call})"

    def on_fault(self, stmt: Stmt) -> str:
        self.module.faults.append(stmt.detail)
        return f"(i32.store (i32.const 0) (i32.const {len(self.module.faults) - 1})) (unreachable)"

    def on_chance(self, stmt: Stmt, stream: Expr, start: Expr, stop: Expr, *items: Expr) -> str:
        (found, at), luck, first = self.held(self.address(stream)), self.local(), self.local()
        old = f"(i64.mul {at.load()} (i64.const {generator.MULTIPLIER}))"
        count = f"(i64.sub {self.value(stop)} (local.get {first}))"
        scaled = f"(i64.mul (i64.shr_u (local.get {luck}) (i64.const 32)) {count})"
        return (
            f"(local.set {first} {self.value(start)}) {found}"
            f" {at.store(f'(local.tee {luck} (i64.add {old} (i64.const {generator.INCREMENT})))')}"
            f" (local.set {self.local(stmt.target)}"
            f" (i64.add (local.get {first}) (i64.shr_u {scaled} (i64.const 32))))"
        )

    def on_restore(self, stmt: Stmt, slot: Expr | None = None) -> str:
        size, number = self.module.memory.state_size, self.value(slot or const(0))
        scaled = f"(i32.mul (i32.wrap_i64 {number}) (i32.const {size}))"
        first, kept = self.held(_Address(VECTOR, self.module.slots, scaled))
        state = _Address(VECTOR, STATE)
        target, source = (state, kept) if stmt.op == "restore" else (kept, state)
        if size > _LARGEST_COPY_IN_LINE:
            return f"{first} (memory.copy {target} {source} (i32.const {size}))"
        return first + " ".join(
            f"(v128.store offset={target.offset + n} {target.more}"
            f" (v128.load offset={source.offset + n} {source.more}))"
            for n in range(0, size, VECTOR)
        )

    on_save = on_restore
