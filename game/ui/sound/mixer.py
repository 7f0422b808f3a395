"""The mixer: plays sounds. The device is opened, and each sound synthesised, when first needed."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.sound.synthesis import synthesise
from game.ui.system.quiet_stderr import quiet_stderr

_RATE = 44_100
_CHANNELS = 16
_MAX_INSTANCES = 3
"""How many of one sound may ring together, so that a quickened battle does not roar."""
_LOOP_CHANNELS = range(_CHANNELS, _CHANNELS + 4)
_LOOP_GAIN = 0.5
_LEAST_ROOM = 0.1
_LEAST_GAIN = 1 / 128
"""The device has 128 steps of volume, and rounds down: any less is silence."""


@cache
def _device_opened() -> bool:
    pygame.register_quit(clear_cache)
    try:
        with quiet_stderr():
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(_LOOP_CHANNELS.stop)
    return True


@cache
def _peak(sound: pygame.mixer.Sound) -> float:
    """Its loudest sample, as a share of what the device can play."""
    return float(np.abs(np.frombuffer(sound.get_raw(), np.int16)).max()) / 32_767


@cache
def _sound(name: str) -> pygame.mixer.Sound:
    rate, _, channels = pygame.mixer.get_init() or (_RATE, 0, 1)
    samples = (synthesise(name, rate) * 32_000).astype(np.int16)
    return pygame.mixer.Sound(buffer=samples.repeat(channels).tobytes())


def clear_cache() -> None:
    """Drops the cached sounds, which do not outlive their device."""
    _device_opened.cache_clear()
    _sound.cache_clear()
    _peak.cache_clear()


def gain_of(volume: int) -> float:
    return float((volume / 100) ** 1.5)


def sample_rate() -> int:
    """Opens the device. 0 if there is none."""
    return (pygame.mixer.get_init() or (0,))[0] if _device_opened() else 0


def _loop_peaks() -> float:
    sounds = (pygame.mixer.Channel(number).get_sound() for number in _LOOP_CHANNELS)
    return sum(sound.get_volume() * sound.peak for sound in sounds if isinstance(sound, Loop))


class Loop(pygame.mixer.Sound):
    """Music or ambience. It repeats on a channel that no effect uses."""

    def __init__(self, samples: NDArray[np.int16]) -> None:
        channels = (pygame.mixer.get_init() or (0, 0, 1))[2]
        super().__init__(buffer=(samples if channels == 1 else samples.repeat(channels)).data)
        self.peak = max(int(samples.max()), -int(samples.min())) / 32_767

    def set_gain(self, gain: float) -> None:
        """From 0, which stops it, to 1."""
        self.set_volume(max(_LEAST_GAIN, gain * _LOOP_GAIN))
        if not gain:
            self.stop()
        elif not self.get_num_channels():
            channels = map(pygame.mixer.Channel, _LOOP_CHANNELS)
            if free := next((channel for channel in channels if not channel.get_busy()), None):
                free.play(self, -1)


def play(name: str, volume: int) -> bool:
    """Plays a recipe at a volume from 0 to 100, and says whether it did. With no audio device it does nothing."""
    if volume <= 0 or not _device_opened():
        return False
    sound = _sound(name)
    channels = map(pygame.mixer.Channel, range(_CHANNELS))
    playing = [other for channel in channels if channel.get_busy() and (other := channel.get_sound())]
    if playing.count(sound) >= _MAX_INSTANCES or len(playing) == _CHANNELS:
        return False
    playing.append(sound)
    # The device adds its channels and cuts off the excess, so all are turned down until their peaks fit together.
    gain = min(gain_of(volume), max(_LEAST_ROOM, 1 - _loop_peaks()) / sum(map(_peak, playing)))
    for each in playing:
        each.set_volume(max(_LEAST_GAIN, gain))
    return sound.play() is not None
