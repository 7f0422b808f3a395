"""A render cache: panels are redrawn only when what they show has changed."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.language.text import language_in_use
from game.ui import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Control, Controls

_FOCUS_RING = 3


class _CachedPanel(NamedTuple):
    state: object
    picture: Surface
    controls: list[Control]
    memory: dict[str, int]


@lru_cache(maxsize=1)
def _panel_cache(scene: Controls) -> dict[str, _CachedPanel]:
    """The cached panels, by name. Only the scene drawn last keeps any."""
    return {}


def _memory_of(own: list[Control], scene: Controls) -> dict[str, int]:
    """What a control keeps between frames is filed under its name."""
    names = tuple(control.name for control in own)
    return {key: value for key, value in scene.memory.items() if key.startswith(names)}


def draw_cached(canvas: Canvas, name: str, rect: Rect, facts: object, draw: Callable[[], object]) -> None:
    """Calls `draw`, or else repeats its last pixels and controls. It must lie on the plain backdrop.

    `facts` must hold all that it shows, apart from hover, focus and scrolling, and must not be changed afterwards.
    """
    controls, surface = canvas.controls, canvas.surface
    place = canvas.pixels(rect.inflate(2 * _FOCUS_RING, 2 * _FOCUS_RING)).clip(surface.get_rect())
    state = facts, language_in_use(), place, canvas.scale, controls.hover, controls.focus, controls.by_keyboard
    kept = _panel_cache(controls)
    last = None if theme.collecting_text() else kept.get(name)
    if last and last.state == state and last.memory == _memory_of(last.controls, controls):
        surface.blit(last.picture, place)
        for control in last.controls:
            controls.add(control)
        return
    before = len(controls.drawn)
    draw()
    own = list(controls.drawn.values())[before:]
    kept[name] = _CachedPanel(state, surface.subsurface(place).copy(), own, _memory_of(own, controls))
