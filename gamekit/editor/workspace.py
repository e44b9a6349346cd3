"""The files that an editor has open or could open, and what is known of each."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from gamekit.editor.analysis import BARE_GAME, YAML, Analysis, Depth, real, repaired
from gamekit.editor.index import Index
from gamekit.editor.positions import Lines, with_unix_ends
from gamekit.errors import SpecError
from gamekit.spec.decoding import open_source
from gamekit.spec.report import Report

_VERSION_LINE = re.compile(r"""(^\ufeff?|[{,])\s*["']?gamekit["']?\s*:""", re.MULTILINE)
_MODULE_LINE = re.compile(r"""^["']?module["']?\s*:""", re.MULTILINE)
_NOT_SOURCES = ("node_modules", "site-packages", "__pycache__")
# An editor may be started in a home folder.
_MOST_FOLDERS = 2_000
_MOST_KEPT = 40

_repaired = lru_cache(maxsize=_MOST_KEPT)(repaired)


class Workspace:
    """Files go by their real paths."""

    def __init__(self, folders: Iterable[str] = (), encoding: str = "utf-16") -> None:
        self.folders, self.encoding = [real(each) for each in folders], encoding
        self.depth: Depth = "check"
        self.unsaved: dict[str, str] = {}
        self._kept: dict[tuple[str, bool], tuple[Analysis, dict[str, object]]] = {}
        self._indexes: dict[str, Index] = {}

    def put(self, path: str, text: str) -> None:
        self.unsaved = {**self.unsaved, path: with_unix_ends(text)}

    def close(self, path: str) -> None:
        self.unsaved = {each: text for each, text in self.unsaved.items() if each != path}

    def trial(self, texts: Mapping[str, str], depth: Depth = "check") -> Workspace:
        """The workspace as it would be with these edits."""
        other = Workspace(self.folders, self.encoding)
        other.unsaved, other.depth = {**self.unsaved, **texts}, depth
        return other

    def text(self, path: str) -> str:
        """As an editor would show it."""
        if path in self.unsaved:
            return self.unsaved[path]
        try:
            source = open_source(Path(path), path, Report()) if os.path.isfile(path) else None
            return with_unix_ends(Path(path).read_bytes().decode("utf-8-sig")) if source else ""
        except UnicodeDecodeError:
            return source.text if source else ""
        except (SpecError, OSError):
            return ""

    def lines(self, path: str) -> Lines:
        return Lines(self.text(path), self.encoding)

    def is_ours(self, path: str) -> bool:
        """An editor sends all its YAML files, and most are not gamekit's."""
        text = self.text(path)
        return (
            path.lower().endswith(YAML) and "gamekit" in text and bool(_VERSION_LINE.search(text))
        )

    def sound_texts(self) -> dict[str, str]:
        return {p: _repaired(t) if p.lower().endswith(YAML) else t for p, t in self.unsaved.items()}

    def analysis(self, path: str, texts: Mapping[str, str] | None = None) -> Analysis:
        """Kept until one of the files that it needs changes."""
        texts = self.unsaved if texts is None else texts
        key = path, texts != self.unsaved
        if key not in self._kept or not _is_current(self._kept[key][1], texts):
            analysis = Analysis(path, texts, self.depth, host=self.host(path))
            self._kept.pop(key, None)
            # Any edit may give a module its first user.
            needed = (*analysis.paths.values(), *(texts if analysis.host == BARE_GAME else ()))
            self._kept[key] = (
                analysis,
                {each: _stamp(each, texts) for each in needed},
            )
            for old in list(self._kept)[:-_MOST_KEPT]:
                del self._kept[old]
                self._indexes.pop(old[0], None)
        return self._kept[key][0]

    def host(self, path: str) -> str | None:
        """For a module, a game to check it with. One that is open comes first."""
        if not self.is_module(path):
            return None
        users = (each for each in self.files(path) if "uses" in self.text(each))
        games = (each for each in users if not self.is_module(each))
        return next((each for each in games if self.needs(each, path)), BARE_GAME)

    def is_module(self, path: str) -> bool:
        return bool(_MODULE_LINE.search(self.text(path)))

    def is_current(self, path: str) -> bool:
        kept = self._kept.get((path, False))
        return kept is not None and _is_current(kept[1], self.unsaved)

    def index(self, path: str) -> Index:
        analysis = self.analysis(path, self.sound_texts())
        if path not in self._indexes or self._indexes[path].analysis is not analysis:
            self._indexes[path] = Index(analysis)
        return self._indexes[path]

    def files(self, near: str) -> Iterator[str]:
        """Gamekit's files in the editor's folders, beside the one that is `near`, or open."""
        found = dict.fromkeys(self.unsaved)
        for folder in (*self.folders, os.path.dirname(near)):
            for parent, folders, names in itertools.islice(os.walk(folder), _MOST_FOLDERS):
                is_searched = folder in self.folders
                folders[:] = sorted(
                    n for n in folders if is_searched and n[0] != "." and n not in _NOT_SOURCES
                )
                found |= dict.fromkeys(
                    real(Path(parent, n)) for n in sorted(names) if n.lower().endswith(YAML)
                )
        return filter(self.is_ours, found)

    def users(self, homes: Sequence[str], words: Iterable[str]) -> list[Index]:
        """The files that need any of the `homes`, and that have any of the words in them."""
        pattern = re.compile("|".join(map(re.escape, words)))
        found = [path for path in self.files(homes[0]) if pattern.search(self.text(path))]
        return [self.index(path) for path in found if self.needs(path, *homes)]

    def needs(self, path: str, *homes: str) -> bool:
        if self.is_current(path):
            analysis = self.analysis(path)
        else:
            # Only reading it is much quicker than checking it.
            analysis = Analysis(path, self.sound_texts(), "read", host=self.host(path))
        return any(each in homes for each in analysis.paths.values())


def _stamp(path: str, unsaved: Mapping[str, str]) -> object:
    if path in unsaved:
        return unsaved[path]
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


def _is_current(stamps: Mapping[str, object], unsaved: Mapping[str, str]) -> bool:
    return all(_stamp(path, unsaved) == stamp for path, stamp in stamps.items())
