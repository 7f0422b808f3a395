import numpy as np
import pygame
import pytest

from game.ui.sound import mixer, play
from game.ui.sound.synthesis import recipes, synthesise


@pytest.fixture
def closed_device():
    def close():
        mixer.clear_cache()
        pygame.mixer.quit()

    close()
    yield
    close()


def test_every_recipe_is_audible_distinct_and_free_of_clicks():
    sounds = [synthesise(name, 22_050) for name in recipes()]
    assert all(0.04 < abs(samples).max() < 1 and abs(samples[[0, -1]]).max() < 0.01 for samples in sounds)
    assert len({samples.tobytes() for samples in sounds}) == len(sounds)


def test_a_sound_plays_louder_at_a_higher_volume(closed_device):
    volumes = []
    for volume in (30, 90):
        assert play("blast", volume)
        volumes.append(pygame.mixer.Channel(0).get_sound().get_volume())
    assert 0 < volumes[0] < volumes[1]


def test_no_device_is_opened_at_volume_zero(closed_device):
    assert not play("blast", 0)
    assert not pygame.mixer.get_init()


def test_with_no_audio_device_the_game_is_silent(closed_device, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert not play("blast", 70)


def test_all_sounds_at_once_at_full_volume_do_not_clip(closed_device):
    started = [name for name in ["blast"] * 3 + list(recipes()) if play(name, 100)]
    sounds = filter(None, (pygame.mixer.Channel(channel).get_sound() for channel in range(16)))
    peaks = [abs(pygame.sndarray.array(sound)).max() * sound.get_volume() for sound in sounds]
    assert len(started) >= 16
    assert 0 < sum(peaks) <= 32_767


def test_the_lowest_volumes_are_heard(closed_device):
    assert play("blast", 1)
    loop = mixer.Loop(np.full(1000, 20_000, np.int16))
    loop.set_gain(mixer.gain_of(5) * mixer.gain_of(5))
    assert pygame.mixer.Channel(0).get_sound().get_volume() > 0
    assert loop.get_num_channels() and loop.get_volume() > 0
    loop.set_gain(0)
    assert not loop.get_num_channels()
