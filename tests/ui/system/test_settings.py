import json
import random
from pathlib import Path

import pytest

from game.ui.system import settings as module
from game.ui.system.settings import Settings, load_settings, save_settings, settings_path

SAMPLE = (Path(__file__).parent / "samples" / "settings-1.json").read_bytes()
ODD_VALUES = [None, True, -1, 10**400, 1e308, float("nan"), "", "\ud800", "\0", "x" * 999, [], [[]], [0, 0], {"a": 1}]


def write(data: bytes) -> None:
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(data)


def test_a_first_start_has_the_usual_options_and_no_warning():
    assert load_settings() == (Settings(), "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_always_opens_however_an_editor_saved_it(encoding):
    write(SAMPLE.decode().replace("\n", "\r\n").encode(encoding))
    settings, warning = load_settings()
    assert not warning
    assert (settings.volume, settings.window, settings.players) == (35, (1400, 800), ("Zoë", "Kael"))
    assert (settings.keys, settings.lessons) == ({"window.help": "ctrl+h"}, ("moving",))


def test_saved_options_come_back():
    settings = Settings(volume=5, animation_speed=4, players=("<img src=x>",))
    save_settings(settings)
    assert load_settings() == (settings, "")


@pytest.mark.parametrize("broken", [b"", b"{", b"[]", b"[" * 50_000, b"\xff\xfe\x00", b" " * 100_000])
def test_a_broken_file_is_kept_and_warned_of_once(broken, data_folder):
    write(broken)
    settings, warning = load_settings()
    (kept,) = data_folder.glob("settings-kept-*")
    assert settings == Settings() and kept.name in warning and kept.read_bytes() == broken
    assert load_settings() == (Settings(), "")


def test_one_wrong_entry_does_not_cost_the_others():
    write(b'{"version": 1, "volume": 900, "reduced_motion": true}')
    settings, warning = load_settings()
    assert settings == Settings(reduced_motion=True) and '"volume"' in warning


def test_a_later_versions_file_is_used_as_far_as_it_can_be_and_kept(data_folder):
    write(later := b'{"version": 3, "volume": 10, "music": 3}')
    settings, warning = load_settings()
    assert settings.volume == 10 and "another version" in warning
    assert [path.read_bytes() for path in data_folder.glob("settings-kept-*")] == [later]


def mutant(chance: random.Random) -> bytes:
    if chance.random() < 0.5:
        data = json.loads(SAMPLE)
        odd = chance.choice(ODD_VALUES)
        data[chance.choice([*data, "other", "\ud800"])] = chance.choice([odd, [odd], [odd, odd], {"window.help": odd}])
        return json.dumps(data).encode()
    start = chance.randrange(len(SAMPLE))
    return SAMPLE[:start] + chance.randbytes(chance.randrange(3)) + SAMPLE[start + chance.randrange(6) :]


def test_no_mutant_stops_the_game_or_is_lost(data_folder, monkeypatch):
    monkeypatch.setattr(module, "write_atomically", lambda path, data: None)  # Waiting for the disk is the slow part.
    chance, warned = random.Random(1), 0
    for _ in range(1000):
        write(data := mutant(chance))
        settings, warning = load_settings()
        home = next(data_folder.glob("settings-kept-*")) if warning else settings_path()
        assert home.read_bytes() == data
        home.unlink()
        assert Settings.model_validate_json(settings.model_dump_json()) == settings
        warned += bool(warning)
    assert 300 < warned < 1000


def test_two_copies_of_the_game_keep_each_others_changes():
    start = Settings(keys={"a": "1", "b": "2"})
    save_settings(start)
    save_settings(Settings(volume=5, keys={"a": "1", "b": "2", "c": "3"}, lessons=("moving",)), start)
    save_settings(Settings(menu_demo=False, keys={"a": "9"}, lessons=("cover",)), start)
    both = Settings(volume=5, menu_demo=False, keys={"a": "9", "c": "3"}, lessons=("cover", "moving"))
    assert load_settings() == (both, "")
