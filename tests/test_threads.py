"""Battles on several threads share the process's caches, which must bear being emptied by one while another reads."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import load_map
from game.grid import sight
from game.rules.registry import RULEBOOKS, get_rulebook


@pytest.fixture
def threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield pool
    sys.setswitchinterval(usual)


def test_threads_open_more_rulebooks_than_are_kept(threads):
    catalogue = load_map("crossroads").catalogue

    def open_many(name):
        return {type(get_rulebook(name, catalogue.model_copy())) for _ in range(300)}

    names = [*RULEBOOKS] * 2
    assert list(threads.map(open_many, names)) == [{RULEBOOKS[name]} for name in names]


def test_threads_look_from_more_squares_than_are_kept(threads, monkeypatch):
    size = 5
    monkeypatch.setattr(sight, "_SHARED_BITS", 2 * size * size)

    def wrong_views(seed):
        chance, wrong = random.Random(seed), 0
        for _ in range(1500):
            field = sight.FieldOfView(size, size, 1 << chance.randrange(size * size))
            origin = chance.randrange(2), chance.randrange(2)
            wrong += field.view(origin) != field.scan(origin)
        return wrong

    assert list(threads.map(wrong_views, range(4))) == [0] * 4
