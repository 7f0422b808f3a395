"""The mixer: plays sounds. The device is opened, and each sound synthesised, when first needed."""

from functools import cache

import numpy as np
import pygame

from game.ui.quiet_stderr import quiet_stderr
from game.ui.sound.synthesis import synthesise

_RATE = 44_100
_CHANNELS = 16
_MAX_INSTANCES = 3
"""How many of one sound may ring together, so that a quickened battle does not roar."""


@cache
def _device_opened() -> bool:
    pygame.register_quit(clear_cache)
    try:
        with quiet_stderr():
            pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(_CHANNELS)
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
    gain = min((volume / 100) ** 1.5, 1 / sum(map(_peak, playing)))
    for each in playing:
        each.set_volume(gain)
    return sound.play() is not None
