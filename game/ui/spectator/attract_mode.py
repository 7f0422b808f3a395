"""Attract mode: a silent demo with no panels, behind the main menu."""

from collections.abc import Iterator

from pygame import Rect, Surface

from game.match import Match
from game.ui.scene import SceneManager
from game.ui.spectator.viewer import DEFAULT_SQUARE, LiveViewer

_THINKING_SECONDS = 0.002
_END_LINGERS = 2.0
_SPEED = 0.8
_ZOOM = 1.3
_QUIET = {"volume": 0, "animation_speed": _SPEED, "unit_names": False, "order_icons": False, "unit_lines": False}


class AttractMode:
    def __init__(self, app: SceneManager, matches: Iterator[Match]) -> None:
        """The first match is not asked for until the first `update`, so that the menu can show at once."""
        self._app, self._matches = app, matches
        self.screening: LiveViewer | None = None

    def update(self, seconds: float) -> None:
        if self.screening is None or self.screening.since_end > _END_LINGERS:
            self.close()
            match = next(self._matches, None)
            self.screening = LiveViewer(match, _THINKING_SECONDS, captioned=False) if match else None
        elif self.screening.usual_size:
            settings = self._app.settings.model_copy(update=_QUIET)
            self.screening.update(seconds, settings)
            if settings.reduced_motion:
                self.screening.camera.settle()
            self.screening.camera.update(seconds)

    def draw(self, surface: Surface, rect: Rect) -> None:
        """`rect` is in real pixels. The map is shown large enough to fill it."""
        if screening := self.screening:
            camera, scale = screening.camera, self._app.scale
            filling = max(-(-rect.width // camera.width), -(-rect.height // camera.height))
            screening.place(rect, max(filling, round(DEFAULT_SQUARE * _ZOOM * scale)))
            if camera.size < filling:
                camera.set_size(filling)
            screening.board.draw(surface, screening.view, screening.animator.stage, scale=scale)

    def close(self) -> None:
        if self.screening:
            self.screening.match.close()
            self.screening = None
