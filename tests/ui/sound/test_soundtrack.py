import time
from typing import get_args

import numpy as np
import pygame
import pytest

from game.content.vocabulary import Theme
from game.model.components import Health
from game.model.events import Lost
from game.ui.sound import mixer, play, soundtrack
from game.ui.sound.sequencer import PEAK, Note, hertz, notes_of, render_track, scores
from game.ui.sound.soundtrack import Soundtrack, ambience_of, in_contact
from game.ui.system.settings import Settings
from tests.ui.board.factories import OPEN, unit, view_of

QUIET = view_of(OPEN, unit(1, (1, 1)), side=0)
FIGHT = view_of(OPEN, unit(1, (1, 1)), unit(2, (5, 5), 1), side=0)


@pytest.fixture(autouse=True)
def closed_device(monkeypatch):
    monkeypatch.setattr(soundtrack, "_WORK_SECONDS", 60)
    mixer.clear_cache()
    pygame.mixer.quit()
    yield
    mixer.clear_cache()
    pygame.mixer.quit()


def samples_of(name):
    work = render_track(name, 22_050)
    try:
        while True:
            next(work)
    except StopIteration as finished:
        return finished.value / 32_767


def after(track, seconds, view, **options):
    for _ in range(seconds):
        track.update(1, view, Settings(**options))
    return track.playing


def test_notation():
    assert [round(hertz(pitch)) for pitch in ("A4", "C4", "Bb2", "C#5")] == [440, 262, 117, 554]
    assert list(notes_of("A4 - | . C4+E4", 5)) == [
        Note("A4", 0, 2),
        Note("C4", 3, 1),
        Note("E4", 3, 1),
        Note("A4", 4, 1),
    ]


@pytest.mark.parametrize("name", scores()["tracks"])
def test_a_track_is_audible_throughout_and_loops_without_a_click(name):
    samples = samples_of(name)
    assert abs(samples).max() <= PEAK
    assert min(second.std() for second in np.array_split(samples, len(samples) // 22_050)) > 0.02
    assert abs(samples[0] - samples[-1]) <= np.percentile(abs(np.diff(samples)), 99.9)


def test_every_map_has_an_ambience():
    assert {ambience_of(view_of(theme=theme)) for theme in get_args(Theme)} == {"breeze", "gale", "engines"}
    assert ambience_of(view_of(weather="night")) == "night"


def test_contact_is_what_the_view_knows():
    remembered = FIGHT.copy()
    remembered.apply(Lost(2))
    assert [in_contact(view) for view in (QUIET, FIGHT, remembered)] == [False, True, True]
    assert not in_contact(view_of(OPEN, unit(1, (1, 1)), unit(2, (5, 5), 1)))


def test_a_new_wound_makes_the_music_tense_and_an_old_one_does_not():
    track = Soundtrack()
    arrived, hurt = (view_of(OPEN, unit(1, (1, 1), health=Health(points, 45)), side=0) for points in (30, 9))
    assert after(track, 3, arrived, ambience_volume=0) == {"calm"}
    assert after(track, 3, hurt, ambience_volume=0) == {"tense"}


def test_the_music_follows_the_battle_and_each_volume_is_its_own():
    track = Soundtrack()
    assert after(track, 3, None) == {"calm"}
    assert after(track, 3, QUIET) == {"calm", "breeze"}
    assert after(track, 3, FIGHT) == after(track, 3, QUIET) == {"tense", "breeze"}
    assert after(track, 3, FIGHT, music_volume=0) == {"breeze"}
    assert after(track, 3, FIGHT, ambience_volume=0, effects_volume=0) == {"tense"}
    assert not after(track, 3, FIGHT, volume=0) and not pygame.mixer.get_busy()
    assert [Settings(volume=50, effects_volume=share).effects_level for share in (0, 50, 100)] == [0, 25, 50]


def test_no_device_is_opened_for_silence_and_none_is_needed(monkeypatch):
    assert not after(Soundtrack(), 2, FIGHT, volume=0) and not pygame.mixer.get_init()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert not after(Soundtrack(), 2, FIGHT)


def test_a_recording_of_everything_at_full_volume_does_not_clip(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(recording := tmp_path / "sound.raw"))
    after(Soundtrack(), 4, FIGHT, volume=100, music_volume=100, ambience_volume=100)
    assert all(play(name, 100) for name in ("blast", "blast", "burst", "crash"))
    wanted = recording.stat().st_size + 30_000
    while recording.stat().st_size < wanted:
        time.sleep(0.02)
    assert 5_000 < abs(np.fromfile(recording, np.int16).astype(int)).max() < 32_767
