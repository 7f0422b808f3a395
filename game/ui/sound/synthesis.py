"""Sound synthesis: turns the recipes in assets/sounds into samples."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.io.paths import asset_tables

Samples = NDArray[np.float64]
_ATTACK = 0.003
"""Seconds in which a voice rises, so that it does not click."""


class Voice(NamedTuple):
    wave: Literal["sine", "square", "saw", "noise"]
    pitch: list[float]
    seconds: float
    gain: float
    delay: float = 0
    times: int = 1
    every: float = 0


@cache
def recipes() -> dict[str, list[Voice]]:
    data = asset_tables("sounds/recipes.toml")
    return {name: [Voice(**voice) for voice in voices] for name, voices in data.items()}


def _render_voice(voice: Voice, rate: int) -> Samples:
    time = np.arange(round(voice.seconds * rate)) / rate
    cycles = np.cumsum(np.geomspace(voice.pitch[0], voice.pitch[1], len(time))) / rate
    if voice.wave == "noise":
        points = np.random.default_rng(len(time)).uniform(-1, 1, int(cycles[-1]) + 2)
        wave = np.interp(cycles, np.arange(len(points)), points)
    elif voice.wave == "saw":
        wave = np.sum([np.sin(2 * np.pi * cycles * partial) / partial for partial in range(1, 7)], axis=0) * 0.6
    else:
        wave = np.sin(2 * np.pi * cycles)
        wave = np.tanh(wave * 5) if voice.wave == "square" else wave
    return np.asarray(wave * np.minimum(time / _ATTACK, 1) * (1 - time / voice.seconds) ** 2.5 * voice.gain)


def synthesise(name: str, rate: int) -> Samples:
    """One channel, between -1 and 1."""
    placed = [
        (round((voice.delay + count * voice.every) * rate), _render_voice(voice, rate))
        for voice in recipes()[name]
        for count in range(voice.times)
    ]
    mixed = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        mixed[start : start + len(samples)] += samples
    return np.tanh(mixed)
