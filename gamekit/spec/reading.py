"""The ways in: a game with its house rules, or any YAML file with a schema."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gamekit import limits
from gamekit.diagnostics import CODE_NOT_CHECKED, Source, Span
from gamekit.errors import SpecError
from gamekit.spec import validation
from gamekit.spec.decoding import decode, open_source
from gamekit.spec.files import File, Files
from gamekit.spec.mappings import as_text
from gamekit.spec.merging import Merger
from gamekit.spec.omissions import Omissions
from gamekit.spec.recovery import drop_empty_kinds
from gamekit.spec.report import Report, quote
from gamekit.spec.schemas import Schema
from gamekit.spec.tree import Document, Map, Text
from gamekit.spec.yaml_reader import parse

Name = str | os.PathLike[str]
# Given what can be read of a faulty game, raises a `SpecError` if that has mistakes of its own.
CheckRest = Callable[[Document, Omissions], None]

_NO_GAME = ("empty-file", "not-a-spec", "scenario-file")


def read_file(
    spec: Name,
    house_rules: Iterable[Name] = (),
    check_rest: CheckRest | None = None,
    report: Report | None = None,
) -> Document:
    """Read a game. A bare name is a shipped spec, and anything else a path."""
    files = Files(report or Report(), is_trusted=True)
    with _before_the_code():
        tree = _stack(files.named(spec), house_rules, files)
    return _document(tree, files.report, check_rest)


def read_text(
    text: str | Mapping[str, Any],
    house_rules: Iterable[Name] = (),
    name: str = "<text>",
    check_rest: CheckRest | None = None,
) -> Document:
    """Read a game that nobody vouches for. It can name shipped specs, but no other file."""
    files = Files(Report(), is_trusted=False)
    with _before_the_code():
        tree = _stack(files.read(_source(text, name, files.report), None, ""), house_rules, files)
    return _document(tree, files.report, check_rest)


def read_yaml(path: Name, schema: Schema | None = None) -> Any:
    """The located tree of any YAML file, validated if a schema is given."""
    report = Report()
    return _tree(open_source(Path(path), os.fspath(path), report), schema, report)


def read_yaml_text(text: str, name: str = "<text>", schema: Schema | None = None) -> Any:
    report = Report()
    return _tree(_source(text, name, report), schema, report)


def read_code(code: str, name: str) -> Text:
    """A host's own lines of the rule language, which may be indented as its source is."""
    report = Report()
    if not isinstance(code, str):
        report.fail("wrong-type", f"code must be text, not {type(code).__name__}", None)
    source = decode(textwrap.dedent(code).strip(), name, report)
    return Text(source.text, Span(source, 1, 1))


def validate(tree: Any, schema: Schema) -> Any:
    """The located tree with its values converted to fit a JSON Schema, or a `SpecError`."""
    report = Report()
    first = next(iter(tree), None) if isinstance(tree, Map | list) else tree
    span = first.span if isinstance(first, Text) else Span(Source("<text>", ""), 1, 1)
    tree = validation.check(tree, schema, Text("", span), report)
    report.check()
    return tree


def _source(text: object, name: str, report: Report) -> Source:
    if isinstance(text, Mapping):
        text = as_text(text, report)
    if not isinstance(text, str | bytes):
        message = f"the rules must be text or a mapping, not {type(text).__name__}"
        report.fail("not-a-spec", message, None)
    return decode(text, name, report)


def _tree(source: Source, schema: Schema | None, report: Report) -> Any:
    tree, start = parse(source, report), Span(source, 1, 1)
    if tree is None:
        report.fail("empty-file", "the file is empty", start)
    if schema is not None:
        tree = validation.check(tree, schema, Text("", start), report)
    report.check()
    return tree


@contextmanager
def _before_the_code() -> Iterator[None]:
    try:
        yield
    except SpecError as error:
        # With no place to point at there was no file, and so no code.
        if any(each.span and each.code not in _NO_GAME for each in error.diagnostics):
            error.add_note(CODE_NOT_CHECKED)
        raise


def _document(tree: Map, report: Report, check_rest: CheckRest | None) -> Document:
    files = tuple(dict.fromkeys(report.files))
    document = Document(
        tree, tuple(report.warnings), files, tuple(report.replacements), report.modules
    )
    if not report.errors:
        return document
    notes: list[str] = []
    if check_rest:
        drop_empty_kinds(tree, report.omissions)
        try:
            check_rest(document, report.omissions)
        except SpecError as error:
            notes = getattr(error, "__notes__", [])
            for each in error.diagnostics:
                report.add(each)
    refusal = report.refusal()
    for note in notes:
        refusal.add_note(note)
    raise refusal


def _stack(spec: File, house_rules: Iterable[Name], files: Files) -> Map:
    """The merged game. If the report has mistakes, it is only what could be read."""
    report = files.report
    # A lone name would otherwise be taken letter by letter.
    names = [house_rules] if isinstance(house_rules, str | os.PathLike) else list(house_rules)
    if len(names) > limits.MAX_HOUSE_RULES:
        report.fail("too-large", f"at most {limits.MAX_HOUSE_RULES} house rules can be used", None)
    if "module" in spec.tree:
        message, help = "this is a module, not a game", "name it in a game, under `uses:`"
        report.fail("is-a-module", message, spec.tree.key("module").span, help)
    own = spec.chain()
    stack = list(own)
    for rule in [files.named(name, is_rule=True) for name in names]:
        if _can_stack(rule, stack, report):
            stack += [file for file in rule.chain()[1:] if file not in stack]
    # Merging would find more mistakes, but in a huge game it is not worth the wait.
    if report.is_huge or not all(file.is_usable for file in stack):
        report.check()
    merger = Merger(stack, report)
    for file in stack:
        merger.lay(file, is_stacked=file not in own)
    if report.is_huge or report.omissions.hides_the_game:
        report.check()
    report.modules = frozenset(each.source for each in merger.used)
    return merger.result()


def _can_stack(rule: File, stack: list[File], report: Report) -> bool:
    game, wanted = stack[0], rule.chain()[0]
    # A copy of a game, or its text, is the same game for as long as it keeps the name.
    is_copy = "name" in game.tree and game.tree["name"] == wanted.tree.get("name")
    if not (rule.is_usable and game.is_usable and wanted.is_usable):
        return False
    title = quote(rule.title)
    if rule.parent is None:
        report.error("not-a-house-rule", f"{title} is a whole game, not a house rule", rule.start)
    elif rule in stack:
        message = f"the house rule {title} is used twice"
        help = "name it once; a variant that extends it already includes it"
        report.error("repeated-house-rule", message, rule.start, help)
    elif wanted is not game and not is_copy:
        message = f"{title} is a house rule for {quote(wanted.title)}, not for {quote(game.title)}"
        report.error("wrong-game", message, rule.start)
    else:
        return True
    return False
