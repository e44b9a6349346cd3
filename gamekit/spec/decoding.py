"""From a file, however an editor saved it, to clean text with Unix line ends."""

from __future__ import annotations

import math
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from gamekit import limits
from gamekit.diagnostics import Source, Span, suggest
from gamekit.spec.report import Report

# The library judges by how much a sample looks like prose, and takes "# `a`" for Chinese in UTF-16.
# So it is offered the wide encodings only for bytes with a zero, as each of their line ends has.
# Of the narrow ones, a sample of one byte leaves it the first that decodes.
_NARROW: dict[str, Any] = {"cp_isolation": ["utf_8", "cp1252"], "chunk_size": 1}
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]}
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
_SAVE_AS = "save it as plain text in UTF-8"
_AS_SHEET = "or, for a spreadsheet, as CSV or with a name that ends in `.xlsx` or `.ods`"
# These look like spaces, but YAML takes some for letters and others for line ends.
_SPACES = re.compile("[\xa0\u2007\u202f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Composing accents takes quadratic time on a long run of them, so it is done in pieces.
_ACCENTED = re.compile("[\x00-\x7f]?[^\x00-\x7f]{1,200}")


def open_source(path: Path, name: str, report: Report, named_at: Span | None = None) -> Source:
    """Read a file. `named_at` is the place in another file that asked for it."""
    data: bytes | str | None = None
    if report.unsaved and "\0" not in str(path):
        data = report.unsaved.get(os.path.realpath(path))
    if data is None:
        data = read_bytes(path, name, report, named_at, limits.MAX_FILE_BYTES)
    else:
        _note(path, name, report, named_at)
    report.bytes_read += len(data)
    if report.bytes_read > limits.MAX_GAME_BYTES:
        message = f"the game's files hold more than {limits.MAX_GAME_BYTES:,} bytes together"
        report.fail("too-large", message, named_at or _span_after("", name))
    return decode(data, name, report)


def read_bytes(path: Path, name: str, report: Report, named_at: Span | None, most: int) -> bytes:
    """Up to one byte more than `most`."""
    _note(path, name, report, named_at)
    try:
        # A pipe or a device could block for ever, so only the caller may name one.
        if path.is_dir() or (named_at and path.exists() and not path.is_file()):
            report.fail("unreadable-file", f"`{name}` is not a file", named_at)
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        near = suggest(path.name, (other.name for other in _like(path)))
        report.fail("missing-file", f"there is no file `{name}`", named_at, near)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is not a file's name"
        report.fail("unreadable-file", f"`{name}` cannot be read: {reason.lower()}", named_at)
    report.files.append(path.absolute())
    return data


def _note(path: Path, name: str, report: Report, named_at: Span | None) -> None:
    report.paths[name] = path
    report.links += [(named_at, path)] if named_at else []


def _like(path: Path) -> list[Path]:
    try:
        suffixes = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx", ".ods")
        return [other for other in path.parent.iterdir() if other.suffix.lower() in suffixes]
    except OSError:
        return []


def decode(data: bytes | str, name: str, report: Report) -> Source:
    if len(data) > limits.MAX_FILE_BYTES:
        message = f"the file is larger than {limits.MAX_FILE_BYTES:,} bytes"
        report.fail("too-large", message, _span_after("", name))
    text = clean_text(data if isinstance(data, str) else _characters(data, name, report))
    # Old Windows tools end a file with Ctrl-Z.
    text = text.removesuffix("\x1a")
    if found := _CONTROL.search(text):
        message = f"there is an invisible control character here (U+{ord(found[0]):04X})"
        span = _span_after(text[: found.start()], name)
        report.fail("bad-character", message, span, f"delete it, or {_SAVE_AS}")
    return Source(name, text)


def clean_cell(text: str) -> str:
    """A workbook's text, as it would be read from a CSV file."""
    return _CONTROL.sub(" ", clean_text(text)).strip()


def clean_text(text: str) -> str:
    text = _unix(text)
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    # Some systems store an accent apart from its letter, which would make another name.
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def _characters(data: bytes, name: str, report: Report) -> str:
    if data.startswith(_DOCUMENTS):
        message = "this is a word processor's or a spreadsheet's own format, not plain text"
        report.fail("bad-encoding", message, _span_after("", name), f"{_SAVE_AS}; {_AS_SHEET}")
    sort = _WIDE if 0 in data else _NARROW
    found = from_bytes(data, steps=1, threshold=math.inf, preemptive_behaviour=False, **sort).best()
    if found is None:
        message = "the text of this file is in an unknown encoding"
        report.fail("bad-encoding", message, _span_after("", name), _SAVE_AS)
    text = str(found)
    if found.encoding == "cp1252" and (letter := re.search("[^\x00-\x7f]", text)):
        at = _span_after(text[: letter.start()], name)
        span = Span(Source(name, _unix(text)), at.line, at.column)
        message = "this file is not UTF-8, so it was read as Windows-1252"
        report.warn("guessed-encoding", message, span, f"if this letter looks wrong, {_SAVE_AS}")
    return text


def _unix(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _span_after(before: str, name: str) -> Span:
    source = Source(name, _unix(before))
    return Span(source, len(source.lines), len(source.lines[-1]) + 1)
