"""Things that go wrong while saving. The tests run a few of each, and `tests.benchmarks.mishaps` many."""

import multiprocessing
import random
import time
from itertools import cycle

from game.records import RecordWriter, load_record
from game.records.writing import save_encoded


def _save_for_ever(records, path, started):
    writer = RecordWriter()
    for record in cycle(records):
        save_encoded(writer.encode(record), path)
        started.set()


def survivors_of_kills(records, path, kills, seed):
    """Kills a process of our own while it saves these records in turn, and gives what the file holds each time."""
    chance, forking = random.Random(seed), multiprocessing.get_context("fork")
    for _ in range(kills):
        started = forking.Event()
        saver = forking.Process(target=_save_for_ever, args=(records, path, started))
        saver.start()
        try:
            assert started.wait(60)
            time.sleep(chance.random() / 50)
        finally:
            saver.kill()
            saver.join()
        yield load_record(path)
