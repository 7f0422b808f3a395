"""What every process that the game starts needs: batch workers and players' bots alike."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread


@contextmanager
def safe_import_path() -> Iterator[None]:
    """A new Python looks in the current folder first, where a player's `select.py` would hide the standard module."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]


def start_worker() -> None:
    # Ctrl-C reaches every process of the terminal, and only the owner should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
