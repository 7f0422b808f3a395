import gc

import pytest

from game.cli import OBJECTS_BETWEEN_COLLECTIONS


@pytest.fixture(autouse=True)
def collector():
    """Set as the `enfilade` command sets it, and clear of what earlier benchmarks left in the caches."""
    usual = gc.get_threshold()
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    yield
    gc.set_threshold(*usual)
    gc.unfreeze()
