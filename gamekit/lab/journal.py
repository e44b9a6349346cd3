"""The results of a long search, a line for each, so that a stop or a crash loses only the last."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from gamekit.lab.estimates import Json


class Journal:
    """A result is found again only by the very same request, so an edit to the rules is safe."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.results = path, dict[str, Json]()
        # That of the last search, for one that is not given a seed.
        self.seed: int | None = None
        for line in path.read_bytes().splitlines() if path and path.exists() else ():
            with contextlib.suppress(ValueError, TypeError, KeyError):
                entry = json.loads(line)
                self.results[entry["request"]], self.seed = entry["result"], int(entry["seed"])

    def once(self, request: object, work: Callable[[], Json]) -> Json:
        key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        if key not in self.results:
            self.results[key] = result = work()
            if self.path:
                entry = {"request": key, "seed": str(self.seed), "result": result}
                with self.path.open("a", encoding="utf-8") as file:
                    # The line end comes first, in case a crash cut the last line short.
                    file.write(f"\n{json.dumps(entry)}")
        return self.results[key]
