"""Camera controls: drag, wheel and keys, the same on every screen that shows the board."""

import math
from collections.abc import Callable

import pygame
from pygame import Event

from game.ui.board.camera import Camera
from game.ui.theme import Point

KEYS = "camera"
"""The key group that a scene must name."""
_PANS = {"pan-left": (-1, 0), "pan-right": (1, 0), "pan-up": (0, -1), "pan-down": (0, 1)}
_ZOOMS = {"zoom-in": 1, "zoom-out": -1}
_CLICK_SLACK = 6
"""Pixels that the pointer may slip during a click."""
_SCREENS_A_SECOND = 1.1


class CameraControl:
    def __init__(self, camera: Camera, held: Callable[[str], bool]) -> None:
        """`held` says whether an action's key is down."""
        self._camera, self._held = camera, held
        self._pointer: Point | None = None
        self._grip: Point | None = None
        self._panning: set[str] = set()
        self.dragging = False

    @property
    def busy(self) -> bool:
        return bool(self._panning) or self._camera.moving or not self._camera.sharp

    def handle(self, event: Event) -> bool:
        """True if the event moved the camera or ended a drag. A release for which it is False is a click."""
        camera = self._camera
        match event.type:
            case pygame.MOUSEBUTTONDOWN if camera.viewport.collidepoint(event.pos):
                self._grip = self._pointer = event.pos
            case pygame.MOUSEMOTION:
                return self._move(event)
            case pygame.MOUSEBUTTONUP:
                dragged, self._grip, self.dragging = self.dragging, None, False
                return dragged
            case pygame.MOUSEWHEEL if event.y:
                inside = self._pointer is not None and camera.viewport.collidepoint(self._pointer)
                camera.zoom(event.y, self._pointer if inside else None)
                return True
        return False

    def act(self, action: str) -> bool:
        if action in _PANS:
            if action not in self._panning:
                self._panning.add(action)
                self._pan(action, 0.04)
        elif action in _ZOOMS:
            self._camera.zoom(_ZOOMS[action])
        elif action == "whole-map":
            self._camera.toggle_whole_map()
        else:
            return False
        return True

    def update(self, seconds: float, reduced_motion: bool = False) -> None:
        """Pans for held keys, and lets the camera glide."""
        self._panning = set(filter(self._held, self._panning))
        for action in self._panning:
            self._pan(action, seconds)
        if reduced_motion:
            self._camera.settle()
        self._camera.update(seconds)

    def _pan(self, action: str, seconds: float) -> None:
        (across, down), pixels = _PANS[action], self._camera.viewport.height * _SCREENS_A_SECOND * seconds
        self._camera.pan(across * pixels, down * pixels)

    def _move(self, event: Event) -> bool:
        self._pointer = event.pos
        if not any(event.buttons):
            self._grip, self.dragging = None, False
        if self._grip is None or (not self.dragging and math.dist(self._grip, event.pos) <= _CLICK_SLACK):
            return False
        self._camera.pan(self._grip[0] - event.pos[0], self._grip[1] - event.pos[1])
        self._grip, self.dragging = event.pos, True
        return True
