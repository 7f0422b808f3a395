"""The board renderer. It is given only a view, so what a side does not know cannot change a pixel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from pygame import Rect, Surface

from game.content.schema.scenario import Battlefield
from game.language.text import language_in_use
from game.model.orders import Order
from game.model.view import View
from game.tactics.talents.marks import known_marks
from game.ui import theme
from game.ui.board.animation_state import AnimationState
from game.ui.board.camera import Camera
from game.ui.board.display_list import DisplayLists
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
        self._kept: DisplayLists = {}
        self._kept_for: object = None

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
        still: object = None,
    ) -> None:
        """Draws in the camera's viewport, and leaves what lies beyond the map's edge as it was.

        `under` is called between the ground and the figures, and `over` above the figures. `drafted` are the
        orders being given, for their icons. For as long as `still` stays the same, the caller promises that the view
        and those orders do too, and `Pen.repeat` keeps what it draws.
        """
        stage = stage or AnimationState()
        pen = Pen(surface, self.camera, scale, self._display_lists(view, stage, scale, still))
        with clipped(surface, self.camera.viewport):
            self.ground.draw(surface, self.camera, view, self.lighting.of(view), stage.marks)
            markers.draw_lamps(pen, view)
            markers.draw_low_clouds(pen, view, stage.clock)
            self.weather.draw(pen, stage.clock)
            pen.repeat("on the ground", partial(_draw_on_ground, view=view, stage=stage))
            if under:
                under(pen)
            pen.repeat("figures", partial(_draw_figures, view=view, stage=stage, drafted=drafted))
            if over:
                over(pen)
            pen.labels.draw(surface)
            for effect in stage.effects:
                if effect.progress >= 0:
                    effect.draw(pen, effect.progress)

    def _display_lists(self, view: View, stage: AnimationState, scale: float, still: object) -> DisplayLists | None:
        if still is None or stage.poses or stage.effects or theme.collecting_text():
            self._kept_for, self._kept = None, {}
            return None
        camera, looks = self.camera, (stage.names, stage.order_icons, view.clouds and stage.clock, language_in_use())
        if (facts := (still, camera.origin, camera.size, tuple(camera.viewport), scale, looks)) != self._kept_for:
            self._kept_for, self._kept = facts, {}
        return self._kept


def _draw_on_ground(pen: Pen, view: View, stage: AnimationState) -> None:
    mission.draw_mission_ground(pen, view)
    figures.draw_fallen(pen, view, stage.gestures)
    markers.draw_smoke(pen, view, stage.clock, 0.62)
    markers.draw_markers(pen, view)
    guards.draw_guard_arcs(pen, view)


def _draw_figures(pen: Pen, view: View, stage: AnimationState, drafted: Iterable[Order]) -> None:
    marks = known_marks(view)
    talents.draw_marked_ground(pen, view, marks)
    figures.draw_ghosts(pen, view)
    shown = figures.draw_figures(pen, view, stage.poses, stage.gestures)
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
