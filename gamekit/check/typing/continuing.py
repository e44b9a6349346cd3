"""Writes `continue` as the `if`s that it stands for, so that no later pass needs to know of it."""

from __future__ import annotations

from dataclasses import replace

from gamekit import limits
from gamekit.check.typing.shapes import A_TRUTH
from gamekit.model import code
from gamekit.model.code import Block, Expr, Local, Statement
from gamekit.model.place import Place
from gamekit.syntax.mistake import Mistake


class Continue(code.Break):
    """It lasts only until its loop has been checked."""


def _continues(statement: Statement) -> bool:
    return any(isinstance(node, Continue) for node in statement.walk())


def without_continues(body: Block, place: Place, until: Expr | None = None) -> Block:
    first = next((n for n, each in enumerate(body) if _continues(each)), None)
    if first is None:
        return body
    skipped = {each.local for each in body[first:] if isinstance(each, code.Let)}
    for node in until.walk() if until else ():
        if isinstance(node, code.Read) and node.local in skipped:
            message = f"a `continue` may skip the `let` that makes `{node.local.name}`"
            raise Mistake("misplaced", message, node.place, "move the `let` above it")
    flag = Local("continuing", place, A_TRUTH, is_assigned=True)
    written = _rewritten(body, flag, 0)
    nodes = (node for each in written for node in each.walk())
    if any(isinstance(node, code.Read) and node.local is flag for node in nodes):
        return (code.Let(place, flag, code.Constant(place, A_TRUTH, 0)), *written)
    return _rewritten(body, None, 0)


def _rewritten(block: Block, flag: Local | None, depth: int) -> Block:
    n = next((n for n, each in enumerate(block) if _continues(each)), None)
    if n is None:
        return block
    this, rest, place = block[n], block[n + 1 :], block[n].place
    if not isinstance(this, code.If):
        mark = [code.SetLocal(place, flag, code.Constant(place, A_TRUTH, 1))] if flag else []
        return (*block[:n], *mark)
    if depth > limits.MAX_BLOCK_DEPTH:
        help = "join their conditions with `or`"
        raise Mistake("too-deep", "this loop has too many `continue`s", place, help)
    ways = [this.body, this.otherwise]
    if not all(map(code.can_finish, ways)):
        ways, rest = [way + rest if code.can_finish(way) else way for way in ways], ()
    then, otherwise = (_rewritten(way, flag, depth + 1) for way in ways)
    lines = [*block[:n], replace(this, body=then, otherwise=otherwise)]
    if rest and flag:
        is_skipped = code.Read(place, A_TRUTH, flag)
        lines.append(code.If(place, is_skipped, (), _rewritten(rest, flag, depth + 1)))
    return tuple(lines)
