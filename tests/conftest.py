import os

import pytest
from hypothesis import settings

from game.language.text import ENGLISH, use_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test out of the player's real data folder."""
    folder = tmp_path / "player-data"
    monkeypatch.setenv("ENFILADE_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the system's language is, and whatever the last test left in use."""
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    use_language(ENGLISH)
