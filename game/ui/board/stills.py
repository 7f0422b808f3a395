"""Panels that are drawn again only when what they show has changed."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.ui import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Controls

_FOCUS_RING = 3


class _Still(NamedTuple):
    state: object
    picture: Surface
    controls: list[Control]


@lru_cache(maxsize=1)
def _stills(scene: Controls) -> dict[str, _Still]:
    """Only the scene drawn last keeps any."""
    return {}


def still(canvas: Canvas, name: str, rect: Rect, facts: object, draw: Callable[[], object]) -> None:
    """Calls `draw`, or else repeats its last pixels and controls. It must lie on the plain backdrop.

    `facts` must hold all that it shows, apart from hover, focus and scrolling, and must not be changed afterwards.
    """
    controls, surface = canvas.controls, canvas.surface
    place = canvas.pixels(rect.inflate(2 * _FOCUS_RING, 2 * _FOCUS_RING)).clip(surface.get_rect())
    state = facts, place, canvas.scale, controls.hover, controls.focus, controls.by_keyboard, dict(controls.memory)
    kept = _stills(controls)
    if name in kept and kept[name].state == state and not theme.collecting_text():
        surface.blit(kept[name].picture, place)
        for control in kept[name].controls:
            controls.add(control)
        return
    before = len(controls.drawn)
    draw()
    kept[name] = _Still(state, surface.subsurface(place).copy(), list(controls.drawn.values())[before:])
