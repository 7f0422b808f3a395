"""A process pool that leaves no workers behind, however its owner ends."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Thread

_MAX_WORKERS_ON_WINDOWS = 61
_GRACE_SECONDS = 3


def cpu_count() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    strangers = set(multiprocessing.active_children())
    jobs = min(jobs, _MAX_WORKERS_ON_WINDOWS) if sys.platform == "win32" else jobs
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            # A worker that is stopped while it sends a result hangs the pool, so each may first finish its task.
            # That would be for ever if a player's bot is stuck.
            closing = Thread(target=partial(pool.shutdown, cancel_futures=True))
            closing.start()
            with suppress(KeyboardInterrupt):
                closing.join(_GRACE_SECONDS)
            for worker in set(multiprocessing.active_children()) - strangers:
                worker.terminate()
            raise


def _start_worker() -> None:
    # Ctrl-C reaches every process of the terminal, and only the owner should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os._exit(1)
