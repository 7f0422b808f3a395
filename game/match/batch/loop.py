"""The batch loop behind simulations, tournaments and simulated campaigns."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from game.match.batch.workers import cpu_count, run_tasks
from game.records.writing import save_encoded

T = TypeVar("T")
Progress = Callable[[int], None]
"""Is told how many tasks have finished."""


@dataclass(frozen=True)
class Finished(Generic[T]):
    result: T
    record: tuple[Path, bytes] | None = None
    """A file for the loop to write, since the task may have run on another machine."""


def run_batch(
    task: Callable[[int], Finished[T]],
    count: int,
    jobs: int | None,
    progress: Progress | None,
    executor: Executor | None = None,
    enough: Callable[[T], bool] | None = None,
) -> tuple[tuple[T, ...], bool]:
    """The results of `task` for each number below `count`, in order, and whether Ctrl-C cut them short.

    The tasks run on `executor`, or else in `jobs` processes: by default one for each core. Raises SaveError.
    `enough` is shown each result in order, whichever finishes first, and may make that one the last.
    """
    results: dict[int, T] = {}
    interrupted, judged = False, 0
    try:
        with closing(run_tasks(task, count, min(jobs or cpu_count(), count), executor)) as run:
            for index, finished in run:
                if finished.record:
                    path, data = finished.record
                    save_encoded(data, path, backup=True)
                results[index] = finished.result
                if progress:
                    progress(len(results))
                while enough and judged in results:
                    judged += 1
                    if enough(results[judged - 1]):
                        return tuple(results[index] for index in range(judged)), False
    except KeyboardInterrupt:
        interrupted = True
    return tuple(results[index] for index in sorted(results)), interrupted
