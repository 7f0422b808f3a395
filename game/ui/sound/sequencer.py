"""The sequencer: turns a score in assets/sounds/music.toml into a seamless loop, a little at a time."""

from collections.abc import Generator, Iterator
from functools import cache
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.content.io.paths import asset_tables

Samples = NDArray[np.float32]
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1}
_TABLE = 4096
_ECHOES = (0.34, 0.12)
_GLIDE_SECONDS = 0.03
_NOISE = 1 << 15
"""Samples after which noise repeats."""
_SLICE = 1 << 16
PEAK = 0.9


class Instrument(NamedTuple):
    partials: list[float] | None = None
    attack: float = 0.004
    decay: float = 0
    release: float = 0.1
    glide: float = 1
    chorus: float = 1
    tremolo: float = 0
    echo: float = 0


class Note(NamedTuple):
    pitch: str
    start: int
    length: int
    """In steps, as is `start`."""


@cache
def scores() -> dict[str, Any]:
    return asset_tables("sounds/music.toml")


def hertz(pitch: str) -> float:
    """Of a note such as `A4` or `Bb2`."""
    return float(440 * 2 ** (int(pitch[-1]) - 4 + (sum(_SEMITONES[sign] for sign in pitch[:-1]) - 9) / 12))


def notes_of(text: str, steps: int) -> Iterator[Note]:
    marks = list(islice(cycle(text.replace("|", " ").split()), steps))
    for start, mark in enumerate(marks):
        if mark not in (".", "-"):
            end = next((end for end in range(start + 1, steps) if marks[end] != "-"), steps)
            yield from (Note(pitch, start, end - start) for pitch in mark.split("+"))


def _noise(centre: float, count: int, rate: int) -> Samples:
    random, octaves = np.random.default_rng(round(centre)), np.log2(np.fft.rfftfreq(_NOISE, 1 / rate)[1:] / centre)
    band = np.fft.irfft(np.append(0, np.exp(-(octaves**2)) * random.normal(size=2 * len(octaves)).view(complex)))
    return np.resize((band / band.std() / 2).astype(np.float32), count)


def _tone(instrument: Instrument, pitch: float, count: int, rate: int) -> Samples:
    angles = np.arange(_TABLE, dtype=np.float32) * (2 * np.pi / _TABLE)
    partials = enumerate(instrument.partials or (), 1)
    table = np.sum([strength * np.sin(angles * number) for number, strength in partials], axis=0)
    table /= abs(table).max()
    places = np.arange(count) * (pitch * _TABLE / rate)
    if instrument.glide != 1:
        bend = (instrument.glide - 1) * _GLIDE_SECONDS * pitch * _TABLE
        places += bend * (1 - np.exp(np.arange(count) / (-rate * _GLIDE_SECONDS)))
    wave = table.take(places.astype(np.intp) & _TABLE - 1)
    if instrument.chorus != 1:
        wave = 0.65 * wave + 0.35 * table.take((places * instrument.chorus).astype(np.intp) & _TABLE - 1)
    return np.asarray(wave, np.float32)


def _render_note(instrument: Instrument, pitch: float, seconds: float, rate: int) -> Samples:
    count = round((seconds + instrument.release) * rate)
    wave = _tone(instrument, pitch, count, rate) if instrument.partials else _noise(pitch, count, rate)
    rise, fall = min(count, round(instrument.attack * rate)), round(instrument.release * rate)
    wave[:rise] *= np.linspace(0, 1, rise, dtype=np.float32)
    wave[-fall:] *= np.linspace(1, 0, fall, dtype=np.float32)
    if instrument.decay:
        wave *= np.exp(np.arange(count, dtype=np.float32) / (-rate * instrument.decay))
    if instrument.tremolo:
        wave *= np.sin(np.arange(count, dtype=np.float32) * (np.pi * instrument.tremolo / rate)) ** 2
    return wave


def _add(loop: Samples, samples: Samples, start: int) -> None:
    """What rings past the end comes round to the start, so the loop has no seam."""
    start %= len(loop)
    head, tail = samples[: len(loop) - start], samples[len(loop) - start :]
    loop[start : start + len(head)] += head
    loop[: len(tail)] += tail


def render_track(name: str, rate: int) -> Generator[None, None, NDArray[np.int16]]:
    """Yields after each small piece of work, and returns one channel of samples, none louder than `PEAK`."""
    track, half_rate = scores()["tracks"][name], rate // 2  # Nothing in it is high enough to need the full rate.
    beat = 60 / track["tempo"]
    loop = np.zeros(round(track["beats"] * beat * half_rate), np.float32)
    for part in track["parts"]:
        instrument, step = Instrument(**scores()["instruments"][part["instrument"]]), part["step"] * beat
        rendered: dict[tuple[str, int], Samples] = {}
        for pitch, start, length in notes_of(part["notes"], round(track["beats"] / part["step"])):
            if (pitch, length) not in rendered:
                rendered[pitch, length] = (
                    _render_note(instrument, hertz(pitch), length * step, half_rate) * part["gain"]
                )
            for repeat, gain in enumerate((1, *_ECHOES) if instrument.echo else (1,)):
                _add(loop, rendered[pitch, length] * gain, round((start * step + repeat * instrument.echo) * half_rate))
            yield
    pairs = np.empty((len(loop), 2), np.int16)
    for first in range(0, len(loop), _SLICE):
        piece = np.tanh(np.append(loop[first : first + _SLICE], loop[(first + _SLICE) * (first + _SLICE < len(loop))]))
        piece *= PEAK * 32_767
        pairs[first : first + _SLICE, 0], pairs[first : first + _SLICE, 1] = piece[:-1], (piece[:-1] + piece[1:]) / 2
        yield
    return pairs.ravel()
