"""The base of the demo and replay screens: the board, its panels, and the playback toolbar."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.language import listed, mark, proper, tr, trc
from game.model.snapshots import Unit
from game.model.view import View
from game.ui import theme
from game.ui.board.animation.events import place_of
from game.ui.board.animation_state import pose_of
from game.ui.board.camera_control import KEYS, CameraControl
from game.ui.board.pen import Pen
from game.ui.dialog import Dialog, DialogButton
from game.ui.hud import scrolling
from game.ui.hud.goals import draw_goals
from game.ui.hud.messages import draw_messages
from game.ui.hud.minimap import Minimap
from game.ui.hud.panel_cache import draw_cached
from game.ui.hud.panels import draw_top_bar, initiative_text
from game.ui.review.access import Review
from game.ui.scene import Scene, SceneManager
from game.ui.spectator.captions import draw_outcome, draw_unit_card, ring_square
from game.ui.spectator.declared_orders import draw_declared_orders
from game.ui.spectator.roster import draw_roster, known_units, roster_cache_key, unit_description
from game.ui.spectator.viewer import DEFAULT_SQUARE, BattleViewer, LiveViewer
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import cycled
from game.ui.widgets.forms import choice
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top

SPEEDS = {0.25: "× ¼", 0.5: "× ½", 1.0: "× 1", 2.0: "× 2", 4.0: "× 4", 8.0: "× 8"}
_MIN_ACROSS = 25
"""Squares in view at the usual zoom, however small the window."""
_LEAST_LABEL, _SPEED_WIDTH, _FOG_WIDTH = 62, 108, 170
_SMALL_KEYS = {".": mark("Full stop"), ",": mark("Comma")}


class ToolbarButton(NamedTuple):
    action: str
    label: str
    tip: str
    on: bool = False
    enabled: bool = True


def pause_button(paused: bool) -> ToolbarButton:
    return ToolbarButton(
        "pause", trc("replay", "Play") if paused else tr("Pause"), tr("Stop the action, or let it go on.")
    )


def shifted_speed(speed: float, way: int) -> float:
    speeds = list(SPEEDS)
    return speeds[max(0, min(len(speeds) - 1, speeds.index(speed) + way))]


class SpectatorScene(Scene):
    keys = ("watch", KEYS, scrolling.KEYS)

    def __init__(self, app: SceneManager, screening: BattleViewer) -> None:
        super().__init__(app)
        self.actions: dict[str, Callable[[], object]] = {
            "pause": self.toggle_pause,
            "step": lambda: self.screening.animator.step(),
            "faster": partial(self._shift_speed, 1),
            "slower": partial(self._shift_speed, -1),
            "log": lambda: self.review.open_log(),
            "fog": self._next_fog,
            "follow": self._toggle_following,
            "next-unit": partial(self._cycle_units, 1),
            "previous-unit": partial(self._cycle_units, -1),
        }
        self.show(screening)

    def show(self, screening: BattleViewer) -> None:
        self.screening = screening
        self.steering = CameraControl(screening.camera, self.held)
        self.minimap = Minimap(screening.board)
        self.selected: int | None = None

    @property
    def busy(self) -> bool:
        return self.screening.animator.busy or self.steering.busy

    @property
    def review(self) -> Review:
        return Review(self, self.screening.board, self.screening.animator)

    @property
    def reasons(self) -> Mapping[int, str]:
        """Why each unit was given its order, as far as the viewer is shown."""
        return {}

    @property
    def titles(self) -> Sequence[str]:
        """What each side is called in the result."""
        raise NotImplementedError

    def buttons(self) -> tuple[list[ToolbarButton], list[ToolbarButton]]:
        """The toolbar's buttons: those to the left of the speed and fog selectors, and those to the right."""
        raise NotImplementedError

    def draw_extras(self, canvas: Canvas, area: Rect) -> None:
        """Draws over the board."""

    def act(self, action: str) -> bool:
        if action in self.actions:
            self.actions[action]()
            return True
        return self.steering.act(action) or scrolling.scroll(self.controls, action)

    def handle(self, event: Event) -> None:
        camera = self.screening.camera
        if self.steering.handle(event) or event.type != pygame.MOUSEBUTTONUP or self.controls.under(event.pos):
            return
        view, square = self.screening.view, camera.square_at(event.pos)
        figure = view.occupant(square) if square and event.button == pygame.BUTTON_LEFT else None
        crew = [figure] if isinstance(figure, Unit) else view.crew(figure.id) if figure else []
        self.selected = crew[0].id if crew else None

    def back(self) -> None:
        if self.selected is None:
            super().back()
        self.selected = None

    @property
    def heard(self) -> View:
        return self.screening.view

    def update(self, seconds: float) -> None:
        self.screening.update(seconds, self.app.settings)
        self.steering.update(seconds, self.app.settings.reduced_motion)

    def toggle_pause(self) -> None:
        self.screening.animator.paused ^= True

    def select(self, id: int) -> None:
        self.selected = id
        if figure := self.screening.view.known(id):
            self.screening.camera.look_at(pose_of(figure).at)

    def ask_side(self, title: str, words: str, then: Callable[[int], object], *others: DialogButton) -> None:
        view = self.screening.view
        sides = [
            DialogButton(
                tr("Side {number}", number=index + 1),
                partial(then, index),
                "primary" if index == (view.side or 0) else "plain",
            )
            for index in range(len(view.map.sides))
        ]
        names = "\n".join(
            tr("Side {number}: {name}", number=index + 1, name=proper(side.name))
            for index, side in enumerate(view.map.sides)
        )
        self.app.push(Dialog(self.app, title, f"{words}\n\n{names}", [DialogButton(tr("Cancel")), *others, *sides]))

    def draw(self, canvas: Canvas) -> None:
        page = canvas.rect.copy()
        bar = cut_top(page, 44, 0)
        page.inflate_ip(-16, -16)
        controls = cut_bottom(page, 46)
        self.draw_above_controls(canvas, page)
        wide = page.width >= 1200
        left, right = cut_left(page, 210), cut_right(page, 268 if wide else 226)
        screening, view = self.screening, self.screening.view
        banded = draw_goals(canvas, page, view)
        canvas.toast_area = page.inflate(0, -12)
        screening.place(canvas.pixels(page), canvas.px(min(DEFAULT_SQUARE, page.width / _MIN_ACROSS)))
        stage = screening.animator.stage
        screening.board.draw(canvas.surface, view, stage, scale=canvas.scale, under=self._draw_under)
        if isinstance(unit := view.known(self.selected), Unit) and not view.outcome:
            draw_unit_card(canvas, page, unit_description(view, unit, self.reasons.get(unit.id, "")))
        draw_outcome(canvas, page, view, self.titles)
        self.draw_extras(canvas, page)
        self._draw_panels(canvas, bar, controls, left, right, banded)

    def _draw_panels(self, canvas: Canvas, bar: Rect, controls: Rect, left: Rect, right: Rect, banded: bool) -> None:
        screening, view = self.screening, self.screening.view
        message = tr("Paused") if screening.animator.paused and not view.outcome else initiative_text(view)
        message = message or tr(view.map.title)
        draw_top_bar(canvas, bar, view, message, not banded)
        settings = screening.animator, screening.animator.speed, screening.animator.following, self.app.keymap
        toolbar = partial(self._draw_controls, canvas, controls)
        draw_cached(canvas, "controls", controls, (self.buttons(), settings), toolbar)
        reasons = self.reasons
        roster = partial(draw_roster, canvas, left, view, self.titles, self.selected, self.select, reasons)
        draw_cached(canvas, "roster", left, (roster_cache_key(view), self.titles, self.selected, reasons), roster)
        height = min(right.height // 3, right.width * view.terrain.height // view.terrain.width)
        self.minimap.draw(canvas, cut_bottom(right, max(60, height)), view)
        draw_messages(canvas, right, view)
        self.review.draw_log(canvas, right)

    def draw_above_controls(self, canvas: Canvas, page: Rect) -> None:
        """May cut a strip off the bottom of the page."""

    def _draw_under(self, pen: Pen) -> None:
        view, poses = self.screening.view, self.screening.animator.stage.poses
        draw_declared_orders(pen, view, self.selected)
        if isinstance(self.screening, LiveViewer) and self.screening.caption:
            ring_square(pen, self.screening.square)
        if self.selected is not None and (at := place_of(view, self.selected)):
            pen.ring(poses[self.selected].at if self.selected in poses else at, 0.66, theme.TEXT)

    def _draw_controls(self, canvas: Canvas, rect: Rect) -> None:
        animator, (before, after) = self.screening.animator, self.buttons()
        follow = ToolbarButton("follow", tr("Follow"), tr("Whether the camera follows the action."), animator.following)
        after = [follow, *after]

        def width(label: str, note: str) -> int:
            return max(_LEAST_LABEL, canvas.width_of(label, SMALL + 1, True), canvas.width_of(note, SMALL - 1)) + 16

        left, right = (
            [width(button.label, self._note(button._replace(on=False))) for button in group]
            for group in (before, after)
        )
        places = columns(rect, *left, _SPEED_WIDTH, _FOG_WIDTH, *right, width(tr("Leave"), ""), gap=6)
        self._draw_buttons(canvas, places, before)
        speed, fog, *places = places[len(before) :]
        tip = tr("How fast it plays. Keys: {keys}.", keys=listed(map(self.key_label, ("slower", "faster"))))
        choice(canvas, speed, "speed", SPEEDS, animator.speed, self._set_speed, tip)
        tip = tr("See everything, or only what one side knows. Key: {key}.", key=self.key_label("fog"))
        choice(canvas, fog, "fog", self._fogs(), animator.view.side, self.screening.set_viewpoint, tip)
        self._draw_buttons(canvas, places, after)
        canvas.button(places[-1], tr("Leave"), self.app.pop, note="Esc", tip=tr("Stop watching."), size=SMALL + 1)

    def _draw_buttons(self, canvas: Canvas, places: Sequence[Rect], buttons: Sequence[ToolbarButton]) -> None:
        for place, button in zip(places, buttons, strict=False):
            press, note = self.actions[button.action] if button.enabled else None, self._note(button)
            canvas.button(place, button.label, press, note=note, tip=button.tip, selected=button.on, size=SMALL + 1)

    def _note(self, button: ToolbarButton) -> str:
        key = self.key_label(button.action)
        key = tr(_SMALL_KEYS[key]) if key in _SMALL_KEYS else key
        return tr("{key} · on", key=key) if button.on else key

    def play_buttons(self) -> list[ToolbarButton]:
        return [
            pause_button(self.screening.animator.paused),
            ToolbarButton("step", trc("replay", "Step"), tr("Play on to the next line of the log, and pause.")),
            ToolbarButton("next-turn", tr("Next turn"), tr("Jump to the start of the next turn.")),
        ]

    def _fogs(self) -> dict[int | None, str]:
        sides = self.screening.view.map.sides
        return {None: tr("No fog")} | {
            index: tr("Fog: {side}", side=proper(side.name)) for index, side in enumerate(sides)
        }

    def _next_fog(self) -> None:
        self.screening.set_viewpoint(cycled(list(self._fogs()), self.screening.view.side, 1))

    def _set_speed(self, speed: float) -> None:
        self.screening.animator.speed = speed

    def _shift_speed(self, way: int) -> None:
        self._set_speed(shifted_speed(self.screening.animator.speed, way))

    def _toggle_following(self) -> None:
        self.screening.animator.following ^= True

    def _cycle_units(self, way: int) -> None:
        if ids := [unit.id for unit in known_units(self.screening.view)]:
            self.select(cycled(ids, self.selected, way))
