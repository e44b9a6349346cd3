"""Writing a file so that a crash leaves the old one or the new one, and never half of either."""

from __future__ import annotations

import contextlib
import errno
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

# Windows says "access is denied" or "sharing violation" when a file that is open is replaced.
_WINDOWS_IN_USE = (5, 32)
# A virus scanner or an indexer lets go within this time. A spreadsheet does not.
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def write_atomically(path: str | os.PathLike[str], text: str, *, private: bool = False) -> None:
    """Writes UTF-8, and returns once it is on disk. A `private` file is for its owner alone."""
    with replacing(path, private=private) as file:
        file.write(text)


@contextlib.contextmanager
def replacing(
    path: str | os.PathLike[str], *, private: bool = False, is_costly: bool = False
) -> Iterator[TextIO]:
    """A draft that takes the file's place, and its permissions, if the block ends well.

    Line ends are not translated. What `is_costly` to make is left beside a file that is in use.
    """
    target, mark = Path(os.path.realpath(path)), os.urandom(4).hex()
    draft = target.parent / f".{target.name[:50]}.{mark}.tmp"
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        old = target.stat() if target.exists() and not private else None
        descriptor = os.open(draft, flags, 0o600 if private or old else 0o666)
    except OSError as error:
        raise _about(path, error) from None
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            if old:
                _take_permissions(descriptor, old)
            yield file
            file.flush()
            os.fsync(descriptor)
        if not _replaced(draft, target):
            reason = "it is read-only, or open in another program"
            if is_costly:
                spare = draft.rename(target.with_stem(f"{target.stem[:50]}-{mark}"))
                reason += f", so the new one is kept as {spare.name}"
            raise PermissionError(errno.EACCES, reason, os.fspath(path))
    except OSError as error:
        is_ours = error.errno in _NO_ROOM or error.filename in (draft, str(draft))
        raise _about(path, error) if is_ours else error from None
    finally:
        draft.unlink(missing_ok=True)
    # The new name is safe only once its folder is written too. Windows cannot open a folder.
    with contextlib.suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _about(path: str | os.PathLike[str], error: OSError) -> OSError:
    """The draft's name would mean nothing to the user."""
    return OSError(error.errno, error.strerror, os.fspath(path))


def _take_permissions(descriptor: int, old: os.stat_result) -> None:
    """Windows has none of this sort, and some disks refuse them."""
    if hasattr(os, "fchown"):
        with contextlib.suppress(OSError):
            os.fchown(descriptor, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        with contextlib.suppress(OSError):
            # What one group was allowed must not pass to another.
            is_same_group = os.fstat(descriptor).st_gid == old.st_gid
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode) & (0o777 if is_same_group else 0o707))


def _replaced(draft: Path, target: Path) -> bool:
    for seconds in (0, *_WAITS):
        time.sleep(seconds)
        try:
            os.replace(draft, target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_IN_USE:
                raise
        else:
            return True
    return False
