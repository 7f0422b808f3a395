"""Delta encoding of checkpoints. With every queue stored whole, a turn would grow with the square of its units.

On disk, a checkpoint with an empty queue has the queue of the one before it, and lists only the misses since.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.model.events import Checkpoint, Entry

_MAX_CARRIED_MISSES = 1000
"""Bounds the memory that a short line of a file can ask for."""


def to_deltas(entries: Iterable[Entry], previous: Checkpoint | None = None) -> Iterator[Entry]:
    """`previous` is the last checkpoint before these entries."""
    for entry in entries:
        if isinstance(event := entry.event, Checkpoint):
            if previous and _continues(event, previous):
                entry = Entry(entry.audience, replace(event, queue=(), misses=event.misses[len(previous.misses) :]))
            previous = event
        yield entry


def from_deltas(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A delta with nothing to build on is left as it is, for validation to refuse."""
    previous = None
    for entry in entries:
        if isinstance(event := entry.event, Checkpoint):
            if previous and not event.queue and len(previous.misses) <= _MAX_CARRIED_MISSES:
                event = replace(event, queue=previous.queue, misses=previous.misses + event.misses)
                entry = Entry(entry.audience, event)
            previous = event
        yield entry


def _continues(checkpoint: Checkpoint, previous: Checkpoint) -> bool:
    carried = len(previous.misses)
    same_misses = carried <= _MAX_CARRIED_MISSES and checkpoint.misses[:carried] == previous.misses
    return same_misses and checkpoint.queue == previous.queue
