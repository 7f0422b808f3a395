"""A process pool that leaves no workers behind, however its owner ends."""

import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from multiprocessing.process import BaseProcess
from threading import Event, Thread
from typing import Any, TypeVar

from game.match.processes import safe_import_path, start_worker

T = TypeVar("T")

_QUEUED_FOR_EACH_CORE = 4
_QUEUED_FOR_A_CLUSTER = 1024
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
    with safe_import_path():
        # Not a `with` block: its exit would be a second shutdown, and two at once close each other's pipes.
        pool = ProcessPoolExecutor(jobs, initializer=start_worker)
        try:
            yield pool
        finally:
            _shut_down(pool, strangers)


def run_tasks(
    task: Callable[[int], T], count: int, jobs: int, executor: Executor | None = None
) -> Generator[tuple[int, T]]:
    """Calls `task` with each number below `count`, and gives each number with its result as it finishes."""
    if executor:
        yield from _distribute(task, count, executor, _QUEUED_FOR_A_CLUSTER)
    elif jobs <= 1:
        yield from enumerate(map(task, range(count)))
    else:
        with worker_pool(jobs) as pool:
            yield from _distribute(task, count, pool, jobs * _QUEUED_FOR_EACH_CORE)


def _distribute(task: Callable[[int], T], count: int, executor: Executor, queued: int) -> Generator[tuple[int, T]]:
    pickled = pickle.dumps(task)
    indexes = iter(range(count))
    running: set[Future[tuple[int, T]]] = set()
    try:
        while True:
            running.update(executor.submit(_call, pickled, index) for index in islice(indexes, queued - len(running)))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in running:
            future.cancel()


def _call(pickled: bytes, index: int) -> tuple[int, Any]:
    return index, _unpack(pickled)(index)


@lru_cache(maxsize=2)
def _unpack(pickled: bytes) -> Any:
    """Unpickles once for each worker, so that all its battles share the caches of sight and odds."""
    return pickle.loads(pickled)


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
