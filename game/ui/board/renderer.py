"""The board renderer. It is given only a view, so what a side does not know cannot change a pixel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pygame import Rect, Surface

from game.content.schema.scenario import Battlefield
from game.model.orders import Order
from game.model.view import View
from game.tactics.talents.marks import known_marks
from game.ui.board.animation_state import AnimationState
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen
from game.ui.board.sprites import figures, guards, labels, markers, mission, talents
from game.ui.board.sprites.weather import Weather
from game.ui.board.terrain.fog import VisibilityCache
from game.ui.board.terrain.ground import GroundLayer

Overlay = Callable[[Pen], object]


@contextmanager
def clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


class BoardRenderer:
    def __init__(self, field: Battlefield) -> None:
        self.camera = Camera(field.terrain.width, field.terrain.height)
        self.ground = GroundLayer(field)
        self.lighting = VisibilityCache()
        self.weather = Weather(field)

    def draw(
        self,
        surface: Surface,
        view: View,
        stage: AnimationState | None = None,
        *,
        scale: float = 1,
        under: Overlay | None = None,
        over: Overlay | None = None,
        drafted: Iterable[Order] = (),
    ) -> None:
        """Draws in the camera's viewport, and leaves what lies beyond the map's edge as it was.

        `under` is called between the ground and the figures, and `over` above the figures. `drafted` are the
        orders being given, for their icons.
        """
        stage = stage or AnimationState()
        pen, gestures = Pen(surface, self.camera, scale), stage.gestures
        with clipped(surface, self.camera.viewport):
            self.ground.draw(surface, self.camera, view, self.lighting.of(view), stage.marks)
            markers.draw_lamps(pen, view)
            markers.draw_low_clouds(pen, view, stage.clock)
            self.weather.draw(pen, stage.clock)
            mission.draw_mission_ground(pen, view)
            figures.draw_fallen(pen, view, gestures)
            markers.draw_smoke(pen, view, stage.clock, 0.62)
            markers.draw_markers(pen, view)
            guards.draw_guard_arcs(pen, view)
            if under:
                under(pen)
            marks = known_marks(view)
            talents.draw_marked_ground(pen, view, marks)
            figures.draw_ghosts(pen, view)
            shown = figures.draw_figures(pen, view, stage.poses, gestures)
            markers.draw_smoke(pen, view, stage.clock, 0.2)
            talents.draw_talent_signs(pen, view, marks, shown)
            figures.draw_health_bars(pen, view, shown)
            if stage.order_icons:
                labels.draw_order_icons(pen, view, shown, drafted)
            if stage.names:
                labels.draw_names(pen, shown)
            labels.draw_clocks(pen, view)
            mission.draw_mission_marks(pen, view)
            figures.draw_gunfire(pen, view)
            markers.draw_marker_labels(pen, view)
            guards.draw_alarm_labels(pen, view)
            if over:
                over(pen)
            pen.labels.draw(surface)
            for effect in stage.effects:
                if effect.progress >= 0:
                    effect.draw(pen, effect.progress)
