"""The soundtrack: chooses music and ambience by what a view knows, and fades between them."""

import time
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.model.snapshots import Unit
from game.model.view import View
from game.ui.sound import mixer
from game.ui.sound.sequencer import render_track, scores
from game.ui.system.settings import Settings

_FADE_SECONDS = 2.0
_TENSE_FOR = 15.0
"""Seconds that the music stays tense after the last sign of a fight."""
_WORK_SECONDS = 0.001
"""Of each frame, for synthesis."""
_MUSIC = ("calm", "tense")


def in_contact(view: View) -> bool:
    """Whether the fight has begun, as far as the view knows. Seeing an unaware guard does not count."""
    if view.outcome:
        return False
    if view.gunfire or view.alarms:
        return True
    if any(unit.conduct.fired for unit in view.units.values()):
        return True
    met = (view.known(id) for id in (*view.units, *view.ghosts)) if view.side is not None else ()
    enemies = (unit for unit in met if isinstance(unit, Unit) and view.hostile(view.side, unit.side))
    return any(not unit.off_guard and not unit.has("captive") for unit in enemies)


def ambience_of(view: View) -> str:
    tracks, field = scores()["ambience"], view.map
    return str(tracks["ship"] if field.ship else tracks.get(field.weather, tracks[field.theme]))


@dataclass
class _Track:
    work: Generator[None, None, NDArray[np.int16]]
    loop: mixer.Loop | None = None
    level: float = 0


class Soundtrack:
    """A track is synthesised when first wanted, in a small part of each frame, and fades in when it is ready."""

    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._tense = 0.0
        self._wounds: dict[int, int] = {}

    @property
    def playing(self) -> set[str]:
        return {name for name, track in self._tracks.items() if track.level}

    def update(self, seconds: float, view: View | None, settings: Settings, audible: bool = True) -> None:
        """`view` is the battle on screen, if there is one."""
        hurt = self._note_wounds(view)
        fighting = view is not None and not view.outcome and (hurt or in_contact(view))
        self._tense = _TENSE_FOR if fighting else self._tense - seconds if view and not view.outcome else 0
        wanted = [_MUSIC[self._tense > 0]] if settings.music_volume else []
        wanted += [ambience_of(view)] if view and settings.ambience_volume else []
        if not (audible and settings.volume and wanted and (rate := mixer.sample_rate())):
            wanted, rate = [], 0
        for name in wanted:
            if name not in self._tracks:
                self._tracks[name] = _Track(render_track(name, rate))
        if unready := [self._tracks[name] for name in wanted if not self._tracks[name].loop]:
            _synthesise(unready[0])
        for name, track in self._tracks.items():
            if track.loop:
                track.level = min(1, max(0, track.level + (seconds if name in wanted else -seconds) / _FADE_SECONDS))
                share = settings.music_volume if name in _MUSIC else settings.ambience_volume
                track.loop.set_gain(track.level * mixer.gain_of(settings.volume) * mixer.gain_of(share))

    def _note_wounds(self, view: View | None) -> bool:
        """Whether anyone was hurt since the last frame. A wound that a unit brings to the battle is no sign of one."""
        before = self._wounds
        self._wounds = {id: unit.health.full - unit.health.points for id, unit in view.units.items()} if view else {}
        return any(wound > before.get(id, wound) for id, wound in self._wounds.items())


def _synthesise(track: _Track) -> None:
    deadline = time.perf_counter() + _WORK_SECONDS
    try:
        next(track.work)
        while time.perf_counter() < deadline:
            next(track.work)
    except StopIteration as finished:
        track.loop = mixer.Loop(finished.value)
