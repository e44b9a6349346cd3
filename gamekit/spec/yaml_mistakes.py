"""Why YAML could not be parsed, in an author's words.

A parser reports where it gave up, which is often a line or two past the mistake. Each guess here
looks for one common cause, and may offer a mended text in which to look for the next mistake.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

import yaml

from gamekit import limits
from gamekit.diagnostics import Source, Span
from gamekit.spec.report import Report, quote
from gamekit.spec.yaml_events import events

# Each further syntax mistake costs another parse, so they are sought in modest files only.
_MOST_PASSES = 20
_LARGEST_TO_MEND = 100_000
# How far a guess looks, up the file and along a line.
_LINES_BACK = 200
_WIDEST = 2_000

_ENTRY = re.compile(r"( *(?:- +)?)([^\s#'\"{\[][^:#]*|\"[^\"]*\"|'[^']*'):(?: +|$)")
_STATEMENT = re.compile(r" *(if|elif|else|for|while|repeat|until|let|return|say|move|ask)[ :]")
_CODE_KEYS = {"setup", "turn", "turn_end", "round_end", "score", "do", "when", "winners"}
_CODE_KEYS |= {"resignation"}
_CODE_SECTIONS = {"rules", "before", "after", "instead", "only_if", "invariants", "metrics"}
_QUOTED = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'(?:[^']|'')*'")
_IN_QUOTES = "put the whole value in 'single quotes', or on the next line under a `|`"
BAR_HELP = "write `|` after the colon, and the code indented on the lines below"


@dataclass
class _Guess:
    line: int
    column: int
    message: str
    help: str
    # Lines to use in place of the faulty ones.
    mended: dict[int, str] = field(default_factory=dict)


def too_deep(span: Span, report: Report) -> NoReturn:
    report.fail("too-deep", f"this is nested more than {limits.MAX_NESTING} levels deep", span)


def explain(error: yaml.YAMLError, source: Source, report: Report) -> NoReturn:
    lines = list(source.lines)
    # The parser looks ahead, and may meet its own limit before the reader meets ours.
    if "nesting depth" in (failure := _Failure(error, lines)).problem:
        too_deep(Span(source, failure.line + 1, failure.column + 1), report)
    for _ in range(_MOST_PASSES):
        guess = _Failure(error, lines).guess()
        span = Span(source, guess.line + 1, guess.column + 1)
        report.error("yaml-syntax", guess.message, span, guess.help)
        if not guess.mended or len(source.text) > _LARGEST_TO_MEND:
            break
        for number, text in guess.mended.items():
            lines[number] = text
        following = _first_error("\n".join(lines))
        # A mistake no further on may only be the same one, badly mended.
        if following is None or _Failure(following, lines).line <= max(guess.mended):
            break
        error = following
    report.fail("yaml-syntax", guess.message, span, guess.help)


def _first_error(text: str) -> yaml.YAMLError | None:
    depth = 0
    try:
        for event in events(text):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            # The parser slows down badly on deep nesting.
            if depth > 100:
                break
    except yaml.YAMLError as error:
        return error
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


class _Failure:
    """Where the parser gave up, and where the thing that it was reading began."""

    def __init__(self, error: yaml.YAMLError, lines: list[str]) -> None:
        self.lines = lines
        self.problem = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
        stop = getattr(error, "problem_mark", None)
        self.stop_line, self.stop_column = self.place(stop)
        self.start_line, self.start_column = self.place(
            getattr(error, "context_mark", None) or stop
        )
        from_start = "simple key" in self.problem or "quoted scalar" in self.problem
        self.line = self.start_line if from_start else self.stop_line
        self.column = self.start_column if from_start else self.stop_column
        self.text = lines[self.line][:_WIDEST]

    def place(self, mark: Any) -> tuple[int, int]:
        if mark is None:
            return 0, 0
        return min(mark.line, len(self.lines) - 1), mark.column

    def above(self, line: int) -> Iterator[int]:
        numbers = range(line - 1, max(-1, line - _LINES_BACK), -1)
        return (number for number in numbers if not _is_blank(self.lines[number]))

    def parents(self, line: int) -> list[int]:
        """The lines that this one is indented under, nearest first."""
        found, indent = [], _indent(self.lines[line])
        for number in self.above(line):
            if _indent(self.lines[number]) < indent:
                found.append(number)
                indent = _indent(self.lines[number])
        return found

    def entry(self, line: int) -> tuple[str, str, int]:
        """A line's key, its value and the value's column; the key is empty if it has none."""
        text = self.lines[line][:_WIDEST]
        found = _ENTRY.match(text)
        return (found[2], text[found.end() :].rstrip(), found.end()) if found else ("", "", 0)

    def emptied(self, line: int, head: str) -> dict[int, str]:
        """The line cut down to `head`, and all that is indented under it blanked."""
        mended = {line: head}
        for number in range(line + 1, len(self.lines)):
            text = self.lines[number]
            if text.strip() and _indent(text) <= _indent(self.lines[line]):
                break
            if text.strip():
                mended[number] = ""
        return mended

    def guess(self) -> _Guess:
        return (
            self.tab()
            or self.bracket()
            or self.forgotten_bar()
            or self.quotes()
            or self.value()
            or self.colon()
            or self.indentation()
        )

    def tab(self) -> _Guess | None:
        text = self.lines[self.stop_line]
        lead = text[: len(text) - len(text.lstrip())]
        if "\t" in lead or text[self.stop_column : self.stop_column + 1] == "\t":
            help = "use spaces here, and on any other line with a tab"
            return _Guess(self.stop_line, text.index("\t"), "YAML cannot indent with tabs", help)
        if odd := lead.strip(" "):
            message = f"this line is indented with an unusual space (U+{ord(odd[0]):04X})"
            return _Guess(self.stop_line, _indent(text), message, "use ordinary spaces")
        return None

    def bracket(self) -> _Guess | None:
        if "flow" not in self.problem:
            return None
        line, column = self.start_line, self.start_column
        if "flow node" in self.problem and not re.search(r"[{\[]", self.lines[line]):
            opened = (n for n in self.above(line + 1) if re.search(r"[{\[]", self.lines[n]))
            line = next(opened, line)
        text = self.lines[line][:_WIDEST]
        if text[column : column + 1] not in ("{", "["):
            column = max(0, text.rfind("{", 0, column or None), text.rfind("[", 0, column or None))
        opener = text[column : column + 1]
        closer = "]" if opener == "[" else "}"
        key, _, start = self.entry(line)
        rest = _QUOTED.sub(lambda found: "_" * len(found[0]), text[column:])
        is_closed = rest.count(opener) <= rest.count(closer)
        mended = {line: text[:start] + "x"} if key and is_closed else {}
        if is_closed and (comment := re.search(r"(?<=\s)#", rest)):
            message = "`#` starts a comment, which hides the rest of this line"
            return _Guess(
                line, column + comment.start(), message, "put the value in quotes", mended
            )
        continues = self.stop_line > line and _indent(self.text) > _indent(text)
        if not is_closed and not continues:
            message = f"this `{opener}` is never closed"
            mended = {line: text[:start] + "x"} if key else {}
            return _Guess(line, column, message, f"add the `{closer}` that ends it", mended)
        message = f"YAML cannot tell where this value in `{opener} {closer}` ends"
        help = "put a comma between entries, and quotes round text with any of , : ? [ ] { }"
        return _Guess(self.stop_line, self.stop_column, message, help, mended)

    def forgotten_bar(self) -> _Guess | None:
        parents = self.parents(self.line)
        # The outermost line that opens code is the one that needs the bar.
        for depth, number in enumerate(reversed(parents)):
            key, value, start = self.entry(number)
            if value.startswith(("|", ">")):
                return self.in_block(number)
            section = self.entry(parents[-1])[0]
            below = next(
                n for n in range(number + 1, self.line + 1) if not _is_blank(self.lines[n])
            )
            is_code = (
                key in _CODE_KEYS
                or (depth == 1 and section in _CODE_SECTIONS)
                or _STATEMENT.match(self.lines[below])
            )
            # Under a key with a value, a lone setting is more likely to be out of line.
            is_setting = self.entry(below)[0].isidentifier() and value
            if key and is_code and not is_setting:
                message = f"the code under {quote(key)} needs a `|` to keep its lines apart"
                mended = self.emptied(number, self.lines[number][:start])
                return _Guess(number, _indent(self.lines[number]), message, BAR_HELP, mended)
        return None

    def in_block(self, header: int) -> _Guess | None:
        if header == self.line or "block scalar" in self.problem:
            return None
        message = "this line is indented less than the first line of its block"
        help = f"line it up with the code above, or mend the spaces that start line {header + 1}"
        return _Guess(self.line, _indent(self.text), message, f"{help} or {header + 2}")

    def quotes(self) -> _Guess | None:
        if "escape" in self.problem or "hexdecimal" in self.problem:
            message = "inside double quotes a backslash starts a special character"
            return _Guess(self.stop_line, self.stop_column, message, "use 'single quotes'")
        # An open quote runs on to the next one, so the parser may stop much later.
        for number in (self.line, *self.above(self.line)):
            _, value, start = self.entry(number)
            if value[:1] in ("'", '"') and value[0] not in value[1:]:
                help = f"add the closing {value[0]}"
                mended = {number: self.lines[number][:start] + "x"}
                return _Guess(number, start, "this quote is never closed", help, mended)
        if "quoted scalar" in self.problem:
            return _Guess(self.line, self.column, "this quote is never closed", "close it")
        return None

    def value(self) -> _Guess | None:
        key, value, start = self.entry(self.line)
        if not key or "{" in key or not value or self.column < start:
            return None
        column, help = start, _IN_QUOTES
        if value[0] in "|>":
            message = f"nothing may follow `{value[0]}` on its line"
            help = "start the code on the next line, indented; or put the value in quotes"
        elif value[0] in "'\"":
            message = "the value goes on after its closing quote"
            help = "write the value on the next line under a `|`, where quotes are kept as they are"
        elif value[0] in "{[":
            message = f"the value goes on after the bracket that closes its `{value[0]}`"
            help = "delete the extra bracket; or if this is text, put it in quotes"
        elif value[0] in "@`%*&!,]}" or value[:2] in ("- ", "? ", "-", "?"):
            message = f"YAML gives a special meaning to a value that starts with `{value[0]}`"
        elif colon := re.search(r":(\s|$)", value):
            message = "YAML takes this colon for the start of another setting"
            column += colon.start()
        else:
            return None
        return _Guess(self.line, column, message, help, self.emptied(self.line, self.text[:start]))

    def colon(self) -> _Guess | None:
        """A line without its colon is read as text, which the next line then runs into."""
        suspects = [self.line]
        if "mapping values" in self.problem or "<document start>" in self.problem:
            suspects += list(self.above(self.line))[:1]
        for number in reversed(suspects):
            text = self.lines[number][:_WIDEST]
            found = re.match(r"( *)(\w+(?:\([^)]*\))?)(.*)", text)
            if not found or any(self.entry(n)[1][:1] in ("|", ">") for n in self.parents(number)):
                continue
            indent, name, rest = found.groups()
            key = self.entry(number)[0]
            if key and "{" not in key:
                continue
            before = next(self.above(number), None)
            if before is not None and self.entry(before)[1] in ("|", ">"):
                message = "the code under a `|` must be indented more than its name"
                return _Guess(number, len(indent), message, "add two spaces to each of its lines")
            if rest[:1] == ":":
                message = f"the colon after {quote(name)} needs a space after it"
            else:
                message = f"{quote(name)} needs a colon and a space after it"
            value = rest.lstrip(" :=：;")
            help = f"write {quote(f'{name}: {value}')}"
            is_sure = rest.lstrip()[:1] in ("", ":", "=", "：", "{", "[", "|")
            mended = {number: f"{indent}{name}: {value}"} if is_sure else {}
            return _Guess(number, len(indent) + len(name), message, help, mended)
        return None

    def indentation(self) -> _Guess:
        before = next(self.above(self.line), None)
        start = _indent(self.text)
        if self.text.startswith("```"):
            message = "this line of backticks is not part of the rules"
            help = "delete it, and the one at the other end"
        elif "mapping values" in self.problem and before is not None:
            message = "this line is indented under one that already has a value"
            help = f"line it up with line {before + 1}, or move that line's value"
        elif self.text.lstrip().startswith("- ") and self.column == start:
            message = "a list entry cannot stand among named settings"
            help = "delete the `-`, or indent the list under a name"
        elif self.column == start and self.entry(self.line)[0]:
            message = "this line does not line up with those above it"
            help = "indent the entries of one group by the same number of spaces"
            if parents := self.parents(self.line):
                help += f"; this group starts on line {parents[0] + 1}"
        else:
            message = "this cannot be read as YAML"
            help = "write each setting as `name: value`, and start a comment with `#`"
            start = self.column
        return _Guess(self.line, start, message, help)
