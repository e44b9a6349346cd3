"""Reads what `ir/printer.py` prints, over a few fixed regions. It folds and checks nothing."""

import ast

from gamekit.cells import WIDEST, Layout, Table
from gamekit.ir import build
from gamekit.ir.nodes import MOVED, Expr, Function, Stmt, Var

_layout = Layout()
REGIONS = {
    region.name: region
    for region in (
        *(_layout.add(name, [0], 0, 2**40) for name in ("steps", "events", "decisions", "depth")),
        _layout.add("stop", [0], 0, 2, given=True),
        _layout.add("luck", [0], given=True),
        _layout.add("pot", [0], -1000, 1000),
        _layout.add("cash", [0] * 4, 0, 1000),
        _layout.add("seat", [3, 0, 2, 1], 0, 3),
        _layout.add("hand", [()] * 4, 0, 51, 5),
        _layout.add("passed", [()], 0, 51, 5),
    )
}
OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "div",
    ast.Mod: "mod",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.And: "and",
    ast.Or: "or",
}


def parsed(text):
    definitions = ast.parse(text).body
    functions = {
        each.name: Function(each.name, is_counted=not each.decorator_list) for each in definitions
    }
    for each in definitions:
        reader, function = Reader(functions), functions[each.name]
        function.params = tuple(reader.declare(a.arg, a.annotation) for a in each.args.args)
        function.body = reader.block(each.body)
    return {function: function.body for function in functions.values()}


def operation(op, args):
    """With the bounds that `build` would give it."""
    try:
        made = build.remake(Expr(op, (), None, 0, 0), args)
    except (KeyError, TypeError):
        return Expr(op, tuple(args), None, -WIDEST, WIDEST)
    return Expr(op, tuple(args), None, made.low, made.high)


class Reader:
    def __init__(self, functions):
        self.functions, self.locals = functions, {}

    def declare(self, name, bounds):
        match bounds:
            case ast.Call(args=[inner]):
                self.declare(name, inner).picked = True
            case ast.Subscript(slice=ast.Tuple(elts=[span, capacity])):
                self.declare(name, ast.Subscript(None, span)).capacity = capacity.value
            case ast.Subscript(slice=ast.Slice(lower=low, upper=high)):
                self.locals[name] = Var(ast.literal_eval(low), ast.literal_eval(high))
            case _:
                self.locals[name] = Var(-WIDEST, WIDEST)
        return self.locals[name]

    def expr(self, node):
        match node:
            case ast.Constant() | ast.UnaryOp(op=ast.USub()):
                return build.const(ast.literal_eval(node))
            case ast.Name(id=name):
                return build.read(self.locals[name])
            case ast.List():
                return build.EMPTY
            case ast.Subscript(value=ast.Name(id=name), slice=index):
                return build.load(REGIONS[name], self.expr(index))
            case ast.Subscript(value=values, slice=index):
                return build.lookup(Table(ast.literal_eval(values)), self.expr(index))
            case ast.UnaryOp(operand=operand):
                op, args = "not", [operand]
            case ast.IfExp():
                op, args = "select", [node.test, node.body, node.orelse]
            case ast.BinOp():
                op, args = OPERATORS[type(node.op)], [node.left, node.right]
            case ast.Compare():
                op, args = OPERATORS[type(node.ops[0])], [node.left, *node.comparators]
            case ast.BoolOp():
                op, args = OPERATORS[type(node.op)], node.values
            case ast.Call():
                op, args = node.func.id, node.args
        return operation(op, self.exprs(args))

    def exprs(self, nodes):
        return tuple(map(self.expr, nodes))

    def block(self, nodes):
        return [stmt for node in nodes if (stmt := self.statement(node))]

    def statement(self, node):
        match node:
            case ast.AnnAssign(target=ast.Name(id=name)):
                var = self.declare(name, node.annotation)
                return node.value and self.action(node.value, var)
            case ast.Assign(targets=[ast.Name(id=name)]):
                return self.action(node.value, self.locals[name])
            case ast.Assign(targets=[cell]):
                args = self.exprs([cell.slice, node.value])
                return Stmt("store", args, detail=REGIONS[cell.value.id])
            case ast.Expr():
                return self.action(node.value, None)
            case ast.If():
                blocks = self.block(node.body), self.block(node.orelse)
                return Stmt("if", self.exprs([node.test]), blocks=blocks)
            case ast.While():
                rounds = node.test.args[0].value if isinstance(node.test, ast.Call) else None
                return Stmt("loop", blocks=(self.block(node.body),), detail=rounds)
            case ast.For(target=ast.Name(id=name)):
                op = "range" if isinstance(node.iter, ast.Call) else "each"
                args = self.exprs(node.iter.args if op == "range" else [node.iter])
                var = self.locals[name] = Var(args[0].low, args[-1].high - (op == "range"))
                return Stmt(op, args, var, (self.block(node.body),))
            case ast.With(items=[ast.withitem(context_expr=call, optional_vars=answer)]):
                listing = self.block(node.body)
                return Stmt("decide", self.exprs(call.args), self.locals[answer.id], (listing,))
            case ast.Return():
                return Stmt("return", self.exprs([node.value]))
            case ast.Break():
                return Stmt("break")
        return None

    def action(self, node, target):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in self.functions:
                return Stmt("call", self.exprs(node.args), target, detail=self.functions[name])
            case ast.Call(func=ast.Name(id="guard" | "play" as op), args=[call]):
                return Stmt(op, self.exprs(call.args), detail=self.functions[call.func.id])
            case ast.Call(func=ast.Name(id="event" | "fault" as op), args=[label, *args]):
                return Stmt(op, self.exprs(args), detail=label.value)
            case ast.Call(func=ast.Name(id="moved")):
                return Stmt("assign", self.exprs(node.args), target, detail=MOVED)
            case ast.Call(func=ast.Name(id=op)) if target is None or op == "chance":
                return Stmt(op, self.exprs(node.args), target)
        return Stmt("assign", self.exprs([node]), target)
