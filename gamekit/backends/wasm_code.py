"""Turns IR into WebAssembly text. Only numbers and numbered names go into it.

Memory holds, in order: the number of the fault, the state, the copy that `restore` reads, the
other regions, tables, local lists, and a stack for the lists of recursive functions.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from typing import Any

from gamekit.cells import Region, Table
from gamekit.ir import generator
from gamekit.ir.build import loosened
from gamekit.ir.calls import recursive, stack_needed
from gamekit.ir.hoist import cannot_fail
from gamekit.ir.nodes import Block, Bodies, Expr, Function, Stmt, Var

WORD = 8
# Items that the runtime moves at once, wanted or not: the end of a short loop is hard to predict.
_BATCH = 8
_PAGE = 65_536
# A return address and the registers that a call saves.
_CALL_BYTES = 96
_ARITHMETIC = {"add": "i64.add", "sub": "i64.sub", "mul": "i64.mul"}
_COMPARISONS = {"eq": "i64.eq", "ne": "i64.ne", "lt": "i64.lt_s", "le": "i64.le_s"}
_TESTS = frozenset({*_COMPARISONS, "not", "and", "or", "has"})


def stride(capacity: int | None) -> int:
    """Words in a cell. A list has room to spare, so that it can be written a batch at a time."""
    return 1 if capacity is None else 1 + capacity + _BATCH


class WasmModule:
    def __init__(
        self,
        bodies: Bodies,
        exported: Sequence[Function],
        state: Sequence[Region],
        others: Sequence[Region],
    ) -> None:
        self.words = 2
        self.address: dict[object, int] = {}
        for region in state:
            self._place(region)
        self.state_words = self.words - 2
        self.origin = self.reserve(self.state_words)
        for region in others:
            self._place(region)
        self.tables: list[tuple[int, array[int]]] = []
        self.faults: list[Any] = [None]
        self.numbers = {function: n for n, function in enumerate(bodies)}
        self.circular = recursive(bodies)
        writers = {function: _FunctionWriter(self, function) for function in bodies}
        functions = [writers[function].write(body) for function, body in bodies.items()]
        self.stack = self.reserve(max(stack_needed(bodies, lambda f: writers[f].frame).values()))
        # Of the processor's own stack, at most.
        self.stack_bytes = max(stack_needed(bodies, lambda f: writers[f].stack_bytes()).values())
        pages = -(-(self.words + _BATCH + 1) * WORD // _PAGE)
        self.text = "\n".join(
            [
                f'(module (memory (export "memory") {pages} {pages})',
                f"(global $stack (mut i32) (i32.const {self.stack}))",
                resources.files(__package__).joinpath("wasm_runtime.wat").read_text("utf-8"),
                _mix(),
                *functions,
                *(
                    f'(func (export "{n}") (global.set $stack (i32.const {self.stack}))'
                    f" (drop (call $f{self.numbers[function]})))"
                    for n, function in enumerate(exported)
                ),
                ")",
            ]
        )

    def reserve(self, words: int) -> int:
        self.words += words
        return (self.words - words) * WORD

    def _place(self, region: Region) -> None:
        self.address[region] = self.reserve(len(region.initial) * stride(region.capacity))

    def table(self, table: Table) -> int:
        """A table of lists is an index of their addresses, and then the lists."""
        if table not in self.address:
            data = array("q", table.values if table.capacity is None else [0] * len(table.values))
            for n, row in enumerate(table.values if table.capacity is not None else ()):
                data[n] = (self.words + len(data)) * WORD
                data.extend((len(row), *row))
            self.address[table] = self.reserve(len(data))
            self.tables.append((self.address[table], data))
        return self.address[table]


def _mix() -> str:
    key = f"(i64.mul (i64.add (local.get $key) (i64.const 1)) (i64.const {generator.GOLDEN}))"
    steps = [f"(local.set $x (i64.add (local.get $x) {key}))"]
    for shift, factor in generator.SCRAMBLERS:
        folded = f"(i64.xor (local.get $x) (i64.shr_u (local.get $x) (i64.const {shift})))"
        steps.append(f"(local.set $x (i64.mul {folded} (i64.const {factor})))")
    heading = "func $mix (param $x i64) (param $key i64) (result i64)"
    return f"({heading} {' '.join(steps)} (local.get $x))"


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
        return _CALL_BYTES + WORD * (len(self.locals) + sum(n > 1 for n in self.uses.values()))

    def noted(self, code: str) -> str:
        self.uses[code] += 1 + self.loops
        return code

    def write(self, body: Block) -> str:
        code = f"(block $out (result i64) {self.block(body)} (i64.const 0))"
        if self.frame:
            self.declared.append("(local $frame i32)")
            code = (
                "(local.set $frame (global.get $stack))"
                f" (global.set $stack (i32.add (local.get $frame) (i32.const {self.frame * WORD})))"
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

    def place(self, base: int, index: Expr, words: int = 1) -> str:
        if index.op == "const":
            return f"(i32.const {(base + index.detail * words * WORD) % 2**32})"
        scaled = f"(i32.mul (i32.wrap_i64 {self.value(index)}) (i32.const {words * WORD}))"
        return self.noted(f"(i32.add {scaled} (i32.const {base}))")

    def address(self, x: Expr) -> str:
        """Of a cell, or of a list."""
        if x.op == "load":
            return self.place(self.module.address[x.detail], x.args[0], stride(x.capacity))
        if x.op == "lookup":
            entry = self.place(self.module.table(x.detail), x.args[0])
            return entry if x.capacity is None else f"(i32.load {entry})"
        return self.list_address(x.detail)

    def list_address(self, var: Var) -> str:
        if self.function not in self.module.circular:
            if var not in self.lists:
                self.lists[var] = self.module.reserve(stride(var.capacity))
            return f"(i32.const {self.lists[var]})"
        if var not in self.lists:
            self.lists[var] = self.frame * WORD
            self.frame += stride(var.capacity)
        return f"(i32.add (local.get $frame) (i32.const {self.lists[var]}))"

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
            found = f"(call $find {self.address(args[0])} {self.value(args[1])})"
            return f"(i64.ge_s {found} (i64.const 0))"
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
                return f"(i64.load {self.address(x)})"
            case "length":
                return f"(i64.load {self.address(args[0])})"
            case "top":
                at, size = self.local(type="i32"), self.local(type="i32")
                length = f"(local.tee {size} (i32.load (local.tee {at} {self.address(args[0])})))"
                last = f"(i64.load (i32.add (i32.shl {length} (i32.const 3)) (local.get {at})))"
                return f"(select {last} (i64.const -1) (local.get {size}))"
            case "item":
                return f"(i64.load (i32.add {self.address(args[0])} {self.place(WORD, args[1])}))"
            case "find" | "find_last":
                return f"(call ${op} {self.address(args[0])} {self.value(args[1])})"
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
        if op in ("div", "mod"):
            if args[0].low < 0 or args[1].low <= 0:
                return f"(call $floor_{op} {a} {b})"
            return f"(i64.{'div' if op == 'div' else 'rem'}_u {a} {b})"
        return f"(call $mix {a} {b})" if op == "mix" else f"({_ARITHMETIC[op]} {a} {b})"

    def block(self, block: Block) -> str:
        return "\n".join(getattr(self, "on_" + stmt.op)(stmt, *stmt.args) for stmt in block)

    def set(self, target: str, value: Expr) -> str:
        if value.capacity is None:
            return f"(i64.store {target} {self.value(value)})"
        if value.capacity == 0:
            return f"(i64.store {target} (i64.const 0))"
        return f"(call $copy {target} {self.address(value)})"

    def on_assign(self, stmt: Stmt, value: Expr) -> str:
        if stmt.target and stmt.target.capacity is not None:
            return self.set(self.list_address(stmt.target), value)
        return f"(local.set {self.local(stmt.target)} {self.value(value)})"

    def on_store(self, stmt: Stmt, index: Expr, value: Expr) -> str:
        base, words = self.module.address[stmt.detail], stride(stmt.detail.capacity)
        return self.set(self.place(base, index, words), value)

    def on_append(self, stmt: Stmt, items: Expr, x: Expr, added: str = "(i64.const 1)") -> str:
        at, size, more = self.local(type="i32"), self.local(), self.local()
        end = (
            f"(i32.add (local.get {at}) (i32.shl (i32.wrap_i64 (local.get {size})) (i32.const 3)))"
        )
        return (
            f"(local.set {more} {added})"
            f" (local.set {size} (i64.load (local.tee {at} {self.address(items)})))"
            f" (i64.store offset=8 {end} {self.value(x)})"
            f" (i64.store (local.get {at}) (i64.add (local.get {size}) (local.get {more})))"
        )

    def on_insert(self, stmt: Stmt, items: Expr, *values: Expr) -> str:
        return f"(call ${stmt.op} {self.address(items)} {' '.join(map(self.value, values))})"

    on_insert_sorted = on_remove = on_sort = on_insert

    def on_extend(self, stmt: Stmt, items: Expr, more: Expr) -> str:
        return f"(call $extend {self.address(items)} {self.address(more)})"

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

    def on_loop(self, stmt: Stmt, *, head: str = "") -> str:
        self.loops += 1
        body = self.block(stmt.blocks[0])
        self.loops -= 1
        return f"(block $b{self.loops + 1} (loop $again {head} {body} (br $again)))"

    def on_range(self, stmt: Stmt, start: Expr, stop: Expr) -> str:
        at, end = self.local(), self.local()
        head = (
            f"(br_if $b{self.loops + 1} (i64.ge_s (local.get {at}) (local.get {end})))"
            f" (local.set {self.local(stmt.target)} (local.get {at}))"
            f" (local.set {at} (i64.add (local.get {at}) (i64.const 1)))"
        )
        first = f"(local.set {at} {self.value(start)}) (local.set {end} {self.value(stop)})"
        return f"{first} {self.on_loop(stmt, head=head)}"

    def on_each(self, stmt: Stmt, items: Expr) -> str:
        at, end = self.local(type="i32"), self.local(type="i32")
        size = f"(i32.shl (i32.load (local.tee {at} {self.address(items)})) (i32.const 3))"
        head = (
            f"(br_if $b{self.loops + 1} (i32.eq (local.get {at}) (local.get {end})))"
            f" (local.set {self.local(stmt.target)}"
            f" (i64.load (local.tee {at} (i32.add (local.get {at}) (i32.const 8)))))"
        )
        return (
            f"(local.set {end} (i32.add {size} (local.get {at}))) {self.on_loop(stmt, head=head)}"
        )

    def on_break(self, stmt: Stmt) -> str:
        return f"(br $b{self.loops})"

    def on_return(self, stmt: Stmt, value: Expr) -> str:
        return f"(br $out {self.value(value)})"

    def on_call(self, stmt: Stmt, *args: Expr) -> str:
        call = f"(call $f{self.module.numbers[stmt.detail]} {' '.join(map(self.value, args))})"
        return f"(local.set {self.local(stmt.target)} {call})"

    def on_fault(self, stmt: Stmt) -> str:
        self.module.faults.append(stmt.detail)
        return f"(i64.store (i32.const 0) (i64.const {len(self.module.faults) - 1})) (unreachable)"

    def on_chance(self, stmt: Stmt, stream: Expr, start: Expr, stop: Expr, *items: Expr) -> str:
        at, luck, first = self.local(type="i32"), self.local(), self.local()
        old = f"(i64.mul (i64.load (local.get {at})) (i64.const {generator.MULTIPLIER}))"
        count = f"(i64.sub {self.value(stop)} (local.get {first}))"
        scaled = f"(i64.mul (i64.shr_u (local.get {luck}) (i64.const 32)) {count})"
        return (
            f"(local.set {first} {self.value(start)})"
            f" (i64.store (local.tee {at} {self.address(stream)})"
            f" (local.tee {luck} (i64.add {old} (i64.const {generator.INCREMENT}))))"
            f" (local.set {self.local(stmt.target)}"
            f" (i64.add (local.get {first}) (i64.shr_u {scaled} (i64.const 32))))"
        )

    def on_restore(self, stmt: Stmt) -> str:
        size = self.module.state_words * WORD
        numbers = " ".join(f"(i32.const {n})" for n in (2 * WORD, self.module.origin, size))
        return f"(memory.copy {numbers})"
