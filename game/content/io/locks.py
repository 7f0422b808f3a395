"""Locks that keep two windows from changing one file. The system holds them, so none outlives a crash."""

import errno
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from game.content.errors import ContentError, Fault
from game.content.io.names import printable
from game.content.io.paths import data_folder

_TURN_SECONDS = 2


class InUse(ContentError):
    """Another window has the file."""


class Lock:
    """This process's hold on a file, which need not exist. A process never shuts itself out."""

    def __init__(self, path: Path, wait: float = 0) -> None:
        """Takes it, waiting up to that many seconds. Raises InUse."""
        from filelock import FileLock, Timeout  # Slow to load, and the menu opens without it.

        self._lock: FileLock | None = None
        lock = FileLock(lock_path(path), is_singleton=True)
        # A data folder that cannot be written must not stop play: each save reports its own failure.
        with suppress(OSError):
            try:
                lock.acquire(timeout=wait)
            except Timeout:
                cause = "it is open in another Enfilade window; go on there, or close that window first"
                raise InUse(Fault(printable(str(path)), "", cause)) from None
            self._lock = lock

    def release(self) -> None:
        """It is safe to call twice."""
        if self._lock:
            self._lock.release()
        self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def taking_turns(path: Path) -> Lock:
    """For one reading and writing of a file that windows share. Raises OSError if another keeps it for long."""
    try:
        return Lock(path, _TURN_SECONDS)
    except InUse:
        raise OSError(errno.EBUSY, "Another window is writing it", str(path)) from None


def lock_path(path: Path) -> Path:
    """In the data folder, so that nothing is left beside a player's files."""
    name = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return data_folder() / "locks" / f"{sha256(name).hexdigest()[:24]}.lock"
