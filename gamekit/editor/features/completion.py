"""What can stand at the cursor.

A made-up name is put there, and the line is finished so that it parses. Then the schema says what
the place is for, and in code the checker says which names are at hand and what a dot follows.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamekit.check.report import AlreadyReported
from gamekit.check.resolve import Unresolved
from gamekit.check.typing.context import Checker, Typer
from gamekit.check.typing.shapes import named
from gamekit.editor.analysis import YAML, Analysis, repaired, tree_of
from gamekit.editor.features import descriptions
from gamekit.editor.index import Index
from gamekit.editor.meanings import NAMED_BY
from gamekit.editor.strings import String, declared_sort
from gamekit.editor.symbols import APART, PARTS, Symbol
from gamekit.editor.workspace import Workspace
from gamekit.errors import SpecError
from gamekit.library import LIBRARY
from gamekit.model.node import Node
from gamekit.model.nouns import Zone
from gamekit.model.place import Place
from gamekit.spec import Text
from gamekit.spec.catalogue import module_paths, shipped_paths
from gamekit.spec.decoding import clean_text
from gamekit.spec.keywords import RESERVED
from gamekit.spec.schemas import types_of
from gamekit.spec.targets import HOOKABLE, HOOKS
from gamekit.syntax import tree
from gamekit.syntax.blocks import parse_block
from gamekit.syntax.lines import cleaned, parse_formula
from gamekit.syntax.mistake import Mistake

MARK = "zz_cursor_zz"
# What an unfinished line may lack, once its brackets are closed.
_ENDINGS = ("", ":", " to x", " from x to x", " then x else x", " else x", " in x", " in x:")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_DESCRIBED = 300
_NO_VALUES = {*APART} - {"rule"}
_NAMES_FILES = ("extends", "game", "with", "uses")


class Offer(NamedTuple):
    label: str
    sort: str
    detail: str = ""
    text: str = ""


def complete(workspace: Workspace, path: str, line: int, column: int) -> tuple[int, list[Offer]]:
    """The column at which the word under the cursor starts, and what it could be."""
    lines = clean_text(workspace.text(path)).split("\n")
    if line >= len(lines):
        return column, []
    before, after = lines[line][:column], re.sub(r"^\w+", "", lines[line][column:])
    before = before[: len(before) - len(re.split(r"\W", before[::-1], maxsplit=1)[0])]
    others, host = workspace.sound_texts(), workspace.host(path)
    for patched in _patches(before, after):
        texts = others | {path: repaired("\n".join([*lines[:line], patched, *lines[line + 1 :]]))}
        if MARK not in str(tree_of(path, texts)):
            continue
        analysis = Analysis(path, texts, "read", host)
        string = next((each for each in Index(analysis).strings[path] if MARK in each.text), None)
        # A colon was added on the chance that a key is meant.
        is_guess = f"{MARK}: " in patched and not after.startswith(":")
        if string and not (is_guess and (string.siblings is None or not _takes_keys(string))):
            offers = {each.label: each for each in reversed(list(_offers(analysis, string)))}
            return len(before), [
                each for each in reversed(offers.values()) if MARK not in each.label
            ]
    return len(before), []


def _patches(before: str, after: str) -> Iterator[str]:
    is_a_key = re.search(r"(^[ -]*|[{,] *)[\w.]*$", before[-200:]) and not after.startswith(":")
    closers = _closers(before + after)
    for mark in [f"{MARK}: "] * bool(is_a_key) + [MARK]:
        yield from dict.fromkeys((before + mark + after, before + mark + after + closers))


def _closers(line: str) -> str:
    waiting: list[str] = []
    for char in line:
        if waiting and char == waiting[-1]:
            waiting.pop()
        elif char == "{" or (waiting[-1:] != ['"'] and char in '(["'):
            waiting.append(_CLOSERS.get(char, char))
    return "".join(reversed(waiting))


def _takes_keys(string: String) -> bool:
    return "object" in types_of(string.within)


def _offers(analysis: Analysis, string: String) -> Iterator[Offer]:
    """The likeliest first."""
    is_code = string.role == "code" or (string.role == "text" and string.section == "story")
    start = string.text.index(MARK)
    in_slot = string.text.rfind("{", 0, start) > string.text.rfind("}", 0, start)
    code = _finished(string.text) if string.role == "code" else string.text
    runs = [run for run in analysis.runs if is_code and run.replace(string.text, code)]
    for run in runs[:1] or analysis.runs[:1]:
        with contextlib.suppress(SpecError):
            run.check()
    index = Index(analysis)
    if (string.role == "code" and not _is_prose(string.text)) or (
        is_code and in_slot and string.role == "text"
    ):
        checker = runs[0].progress.checker if runs else None
        if checker and string.role == "text" and f".{MARK}" not in code:
            yield from _given_to_a_sentence(index, checker, string)
        yield from _in_code(index, checker, code)
    elif string.siblings is not None:
        yield from _keys(index, string)
    elif string.role == "text" and in_slot:
        owner = index.symbols.owner_at(string.address)
        yield from _named(index, [*index.symbols.fields_of(owner), *_of_sorts(index, ["option"])])
    elif string.role in ("choice", "value"):
        yield from _values(index, string)


def _named(index: Index, symbols: Iterable[Symbol]) -> Iterator[Offer]:
    for number, symbol in enumerate(symbols):
        if symbol.sort == "word":
            words = descriptions.words_of(symbol)
            yield Offer(symbol.name, "word", words[0].usages[0], words[0].help)
        # Describing each of thousands of cards would take too long.
        elif number > _MOST_DESCRIBED:
            yield Offer(symbol.name, symbol.sort, symbol.sort)
        else:
            heading, *rest = descriptions.paragraphs(index, symbol)
            yield Offer(symbol.name, symbol.sort, heading.replace("`", ""), "\n\n".join(rest))


def _of_sorts(index: Index, sorts: Iterable[str]) -> list[Symbol]:
    return [each for sort in sorts for each in index.symbols.declarations if each.sort == sort]


# --- YAML


def _keys(index: Index, string: String) -> Iterator[Offer]:
    symbols, walk, within = index.symbols, index.walk(index.analysis.path), string.within
    holder, (*above, _) = symbols.by_address.get(string.address[:-1]), string.address
    if "." in string.text:
        address = symbols.path(string.text.rpartition(".")[0])[1]
        within, holder = walk.node(walk.rule_at(address)), symbols.by_address.get(address)
        inside = (s for at, s in symbols.by_address.items() if at[: len(address)] == address != at)
        yield from _named(index, inside)
    elif (
        string.role == "key"
        and not declared_sort(string)
        and within.get("additionalProperties") is not False
    ):
        if above and above[-1] in HOOKS:
            yield from _named(index, _of_sorts(index, HOOKABLE))
        elif holder and holder.sort == "strategy":
            yield from _named(index, _of_sorts(index, ["action"]))
        elif holder is None and above[-1:] not in (["prefer"], []):
            likely = _of_sorts(index, symbols.likely(string))
            yield from _named(index, likely or _written(index))
    if holder and holder.sort in ("card", "space", "piece"):
        address = symbols.declarations[holder][0].address
        yield from _named(index, symbols.fields_of(symbols.owner_at(address)))
    for key, rule in within.get("properties", {}).items():
        if key not in (string.siblings or ()):
            yield Offer(key, "setting", "", descriptions.setting(rule, walk.schema))


def _written(index: Index) -> list[Symbol]:
    return [s for s in index.symbols.declarations if s.sort != "plural" and s.name not in PARTS]


def _values(index: Index, string: String) -> Iterator[Offer]:
    node, key, symbols = string.rule, string.address[-1], index.symbols
    choices = [
        *node.get("enum", ()),
        *node.get("examples", ()),
        *[node.get("const")] * ("const" in node),
    ]
    yield from (Offer(str(each), "choice") for each in choices)
    yield from (Offer(each, "choice") for each in ("true", "false") if "boolean" in types_of(node))
    if key in _NAMES_FILES and len(string.address) < 4:
        yield from (
            Offer(name, "file") for name in (module_paths if key == "uses" else shipped_paths)()
        )
        folder, own = os.path.split(index.analysis.path)
        with contextlib.suppress(OSError):
            names = sorted(os.listdir(folder))
            yield from (
                Offer(n, "file") for n in names if n.lower().endswith(YAML[:2]) and n != own
            )
    elif "string" in types_of(node) and not choices and not declared_sort(string):
        is_a_field = symbols.by_address.get(string.address, Symbol("", "")).sort == "field"
        if key == "type" or is_a_field:
            nouns = (each.names.nouns for each in symbols.known)
            yield from (
                Offer(name, "type") for each in nouns for name in (*each.types, *each.kinds)
            )
        likely = _of_sorts(index, symbols.likely(string))
        nouns_only = (s for s in _written(index) if key == "remove" or s.sort not in APART)
        yield from _named(index, likely or nouns_only)


# --- Code


def _is_prose(code: str) -> bool:
    """Whether the cursor is in a comment, or in quotes but not in a slot."""
    line = cleaned(code).partition(MARK)
    before = line[0].rpartition("\n")[2]
    return not line[1] or (before.count('"') % 2 == 1 and before.rfind("{") <= before.rfind("}"))


def _finished(code: Text) -> Text:
    """With the cursor's line changed as little as will let it parse."""
    start = code.index(MARK)
    first = code.rfind("\n", 0, start) + 1
    end = start + len(MARK)
    last = end + len(code[end:].partition("\n")[0])
    line, head = code[first:last], code[first:end]
    indent = head[: len(head) - len(head.lstrip())]
    chain = re.split(r"[^\w.]", head[::-1], maxsplit=1)[0][::-1]
    stems = (line, line + _closers(line), head + _closers(head))
    lines = [*(stem + ending for ending in _ENDINGS for stem in stems), indent + chain]
    for each in dict.fromkeys(lines):
        text = Text(code[:first] + each + code[last:], code.span)
        if _ancestry([*parse_block(text, lambda mistake: None), parse_formula(Place.of(text))]):
            return text
    return code


def _ancestry(roots: Iterable[Node]) -> list[Node]:
    """The nodes down to the made-up name."""
    for node in roots:
        if getattr(node, "text", None) == MARK:
            return [node]
        if rest := _ancestry(node.children()):
            return [node, *rest]
    return []


def _given_to_a_sentence(index: Index, checker: Checker, string: String) -> Iterator[Offer]:
    """The checker gives a sentence only the names that it uses already."""
    subject = index.symbols.path(string.address[-1], HOOKABLE)[0][-1] or Symbol("", "")
    declared = checker.declared
    action = declared.actions.get(subject.name) if subject.sort == "action" else None
    rule = action.rule if action else declared.rules.get(subject.name)
    yield from (Offer(each.name, "local") for each in (rule.parameters if rule else ()))
    yield from [Offer("self", "local")] * (subject.sort in ("kind", "card", "space", "deck"))


def _in_code(index: Index, checker: Checker | None, code: Text) -> Iterator[Offer]:
    roots: list[Node] = []
    if checker:
        blocks = (line for block in checker.declared.blocks for line in block.body)
        written = (*blocks, *checker.checked, *checker.resolution.meanings)
        roots = [each for each in written if each.place.text is code]
    nodes = _ancestry(roots)
    above, node = nodes[:-1], nodes[-1] if nodes else None
    parent = above[-1] if above else None
    if code[: code.index(MARK)].endswith("."):
        if checker and isinstance(parent, tree.Attribute):
            yield from _attributes(index, checker, parent, above)
        else:
            yield from _named(index, _of_sorts(index, ["field", "zone"]))
        return
    if sort := NAMED_BY.get(type(parent)) if parent else None:
        yield from _named(index, _of_sorts(index, [sort]))
        yield Offer("pass" if sort == "action" else "turn", "keyword")
        return
    if isinstance(parent, tree.Is) and parent.right is node and checker:
        yield from (Offer(name, "kind", "kind") for name in checker.nouns.kinds)
        yield Offer("empty", "keyword")
    meaning = (
        checker.resolution.meanings.get(node) if checker and isinstance(node, tree.Name) else None
    )
    for made in meaning.in_scope() if checker and isinstance(meaning, Unresolved) else ():
        local = checker.locals.get(made) if checker else None
        yield Offer(made.name, "local", named(local.shape) if local else "")
    yield from _named(index, (s for s in index.symbols.declarations if s.sort not in _NO_VALUES))
    for how in ("names", "calls"):
        yield from _named(index, (Symbol("word", name, how) for name in getattr(LIBRARY, how)))
    yield from (Offer(each, "keyword") for each in sorted(RESERVED))


def _attributes(
    index: Index, checker: Checker, node: tree.Attribute, above: list[Node]
) -> Iterator[Offer]:
    if node.owner.place.source == "table":
        yield from _named(index, index.symbols.fields_of("table"))
        return
    # The checker may have given up on the line before it came to the dot.
    typer = Typer(checker)
    typer.names |= checker.locals
    bindings = (
        part for each in above for part in each.children() if isinstance(part, tree.Binding)
    )
    for binding in bindings:
        with contextlib.suppress(Mistake, AlreadyReported, SpecError, KeyError):
            typer.bind(binding)
    try:
        shape = typer.value(node.owner).shape
    except (Mistake, AlreadyReported, SpecError):
        # In `sum(p.cash for p in players)`, the dot is typed before what `p` is.
        yield from _named(index, _of_sorts(index, ["field", "zone"]))
        return
    # Not all that can follow a dot is listed with its type, so the checker is asked of each.
    symbols, held = index.symbols, () if shape.several else shape.type.attributes
    made = (each.name for each in _of_sorts(index, ["piece", "kind", "plural"]))
    for name in dict.fromkeys([*held, *LIBRARY.attributes, "top", *made]):
        trial = tree.Attribute(node.place, node.owner, tree.Token(node.name.place, name))
        try:
            found = typer.value(trial).shape
        except (Mistake, AlreadyReported, SpecError):
            continue
        own = Symbol("field", name, shape.type.name)
        if own in symbols.declarations or isinstance(shape.type.attributes.get(name), Zone):
            yield from _named(index, [own if own in symbols.declarations else Symbol("zone", name)])
        elif name in LIBRARY.attributes and shape.type is checker.nouns.player:
            yield from _named(index, [Symbol("word", name, "attributes")])
        elif name.isidentifier():
            yield Offer(name, "field", named(found))
