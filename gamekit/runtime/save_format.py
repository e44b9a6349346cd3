"""A save as text: its shape, and the checksum that shows it to be whole. It knows no rules."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any

from gamekit.diagnostics import printable
from gamekit.errors import SaveError

FORMAT = 1
# About two million moves. Parsing takes ten times this in memory.
MOST_CHARACTERS = 100_000_000

Save = dict[str, Any]
# For each key: whether it must be there, what it is in words, and the test of that.
Shape = dict[str, tuple[bool, str, Callable[[Any], bool]]]


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _is_text(value: Any) -> bool:
    return type(value) is str


def _are_texts(value: Any) -> bool:
    return type(value) is list and all(map(_is_text, value))


def _are_names(value: Any) -> bool:
    return type(value) is list and all(each is None or _is_text(each) for each in value)


def _are_options(value: Any) -> bool:
    plain = bool | int | str | None
    return type(value) is dict and all(isinstance(each, plain) for each in value.values())


def _is_seed(value: Any) -> bool:
    return _is_text(value) and bool(re.fullmatch("[0-9]{1,20}", value)) and int(value) < 2**64


_SAVE: Shape = {
    "gamekit_save": (True, "a version number", lambda value: _is_count(value) and value > 0),
    "rules": (True, "text", _is_text),
    "options": (True, "an object of whole numbers, names and truth values", _are_options),
    "players": (True, "a whole number", _is_count),
    "names": (False, "a list with a name or null for each player", _are_names),
    "given": (False, "text", _is_text),
    "seed": (True, "the digits of a 64-bit number, as text", _is_seed),
    "manual_chance": (True, "true or false", lambda value: type(value) is bool),
    "undos": (False, "a whole number", _is_count),
    "max_steps": (False, "a whole number", _is_count),
    "max_events": (False, "a whole number", _is_count),
    "setup": (False, "a list of chance results, as text", _are_texts),
    "moves": (True, "a list", lambda value: type(value) is list),
    "check": (False, "text", _is_text),
    "host": (False, "anything", lambda value: True),
}
_MOVE: Shape = {
    "player": (True, "a player's number or null", lambda value: value is None or _is_count(value)),
    "action": (True, "text", _is_text),
    "chance": (False, "a list of chance results, as text", _are_texts),
}


def encode(save: Save) -> str:
    text = json.dumps(save | {"check": _checksum(save)}, separators=(",", ":"))
    if len(text) > MOST_CHARACTERS:
        raise SaveError(
            f"this game is too long to save: a save holds {MOST_CHARACTERS:,} bytes",
            code="cannot-save",
        )
    return text


def decode(text: str | bytes) -> Save:
    save = _parsed(text)
    if not isinstance(save, dict) or "gamekit_save" not in save:
        raise SaveError(
            "this is JSON, but not a gamekit save: it has no `gamekit_save`", code="not-a-save"
        )
    version = save["gamekit_save"]
    if _is_count(version) and version > FORMAT:
        raise SaveError(
            f"this save is in format {version}, from a newer gamekit; "
            f"this one reads format {FORMAT}, so upgrade it",
            code="newer-save",
        )
    _check_shape(save, _SAVE, "")
    for number, move in enumerate(save["moves"], 1):
        _check_shape(move, _MOVE, f" of move {number}")
    if "check" in save and save["check"] != _checksum(save):
        raise damaged(
            "it has been changed since it was written. If that was on purpose, delete its `check`"
        )
    return save


def damaged(reason: str) -> SaveError:
    return SaveError(f"this save is damaged: {reason}")


def _checksum(save: Save) -> str:
    """Of the values, not of the text, so a save may be laid out anew or pass through a database."""
    values = {key: value for key, value in save.items() if key not in ("check", "host")}
    canonical = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode("ascii")).hexdigest()[:16]


def _parsed(text: str | bytes) -> Any:
    if not isinstance(text, str | bytes | bytearray):
        raise SaveError(
            f"a save is the text that `state.save()` gave, not {type(text).__name__}",
            code="not-a-save",
        )
    if len(text) > MOST_CHARACTERS:
        raise SaveError(
            f"this is too large to be a save, which holds {MOST_CHARACTERS:,} bytes",
            code="not-a-save",
        )
    if not isinstance(text, str):
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError as error:
            raise damaged(f"byte {error.start + 1:,} is not text") from None
    # Editors add a byte order mark, and old tools an end-of-file mark.
    text = text.removeprefix("\ufeff").rstrip().removesuffix("\x1a")
    if not text:
        raise SaveError("this save is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _not_json(text, error) from None
    except RecursionError:
        raise damaged("it is nested too deeply") from None
    except ValueError:
        raise damaged("a number in it is too long") from None


def _not_json(text: str, error: json.JSONDecodeError) -> SaveError:
    if not text.lstrip().startswith("{"):
        return SaveError(
            "this is not a gamekit save, which is JSON and starts with `{`", code="not-a-save"
        )
    in_last_word = re.fullmatch(r"[\w\\]*", text[error.pos :])
    if error.msg.startswith("Unterminated") or (in_last_word and error.msg != "Extra data"):
        return SaveError(f"this save is cut short: it stops after {len(text):,} characters")
    return damaged(f"it is not JSON at line {error.lineno}, column {error.colno}")


def _number(text: str) -> int | float:
    """Some stores keep every number as a float, and give back 2 as 2.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise damaged(f"`{printable(key[:80])}` is given twice")
        found[key] = value
    return found


def _check_shape(value: Any, shape: Shape, where: str) -> None:
    if not isinstance(value, dict):
        raise damaged(f"the entry{where} must be an object")
    for key, (required, what, fits) in shape.items():
        if key not in value:
            if required:
                raise damaged(f"`{key}`{where} is missing")
        elif not fits(value[key]):
            raise damaged(f"`{key}`{where} must be {what}")
    for key in value:
        if key not in shape:
            raise damaged(f"`{printable(key[:80])}`{where} is not part of a save")
