"""A process pool that leaves no workers behind, however its owner ends."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from threading import Event, Thread

_MAX_WORKERS_ON_WINDOWS = 61
_GRACE_SECONDS = 3
_KILL_SECONDS = 5


def cpu_count() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    strangers = set(multiprocessing.active_children())
    jobs = min(jobs, _MAX_WORKERS_ON_WINDOWS) if sys.platform == "win32" else jobs
    # Not a `with` block: its exit would be a second shutdown, and two at once close each other's pipes.
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    finally:
        _shut_down(pool, strangers)


def _shut_down(pool: Executor, strangers: set[BaseProcess]) -> None:
    """A worker that is stopped while it sends a result hangs the pool, so each may first finish its task.

    That would be for ever if a player's bot is stuck, so the wait is short, and another Ctrl-C ends it.
    """
    closed = Event()

    def close() -> None:
        pool.shutdown(cancel_futures=True)
        closed.set()

    try:
        Thread(target=close, daemon=True).start()
        closed.wait(_GRACE_SECONDS)
    finally:
        if not closed.is_set():
            for worker in set(multiprocessing.active_children()) - strangers:
                worker.kill()
            closed.wait(_KILL_SECONDS)


def _start_worker() -> None:
    # Ctrl-C reaches every process of the terminal, and only the owner should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
