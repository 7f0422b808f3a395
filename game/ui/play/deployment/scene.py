"""The deployment scene. It lies over the battle scene, and closes when the player commits."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from game.bots.base import finish
from game.grid.geometry import Square, bearing, footprint
from game.language import tr
from game.match import Match
from game.model.orders import Prompt
from game.model.snapshots import Unit
from game.tactics.legality.deployment import deployment_squares
from game.ui import theme
from game.ui.board import camera_control
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.renderer import BoardRenderer
from game.ui.board.sprites.tokens import unit_token, vehicle_token
from game.ui.hud import scrolling
from game.ui.hud.minimap import Minimap
from game.ui.menus.in_battle.briefing import BriefingScene
from game.ui.menus.in_battle.pause import MenuEntries, PauseScene
from game.ui.play.cursor import Cursor
from game.ui.play.deployment.draft import DeploymentDraft
from game.ui.play.deployment.panels import draw_forces, draw_title_bar
from game.ui.play.panels.action_bar import ActionButton, draw_action_bar, draw_hint, draw_small_buttons
from game.ui.play.panels.layout import BattleLayout, battle_layout
from game.ui.play.panels.turn_banner import draw_turn_banner
from game.ui.play.preview.card import CardScene, card_readout
from game.ui.play.preview.readout_layout import draw_readout
from game.ui.saving.pending_orders import load_pending_orders
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas

_SMALLEST_SQUARE = 20
"""Logical pixels. A map that would be drawn smaller opens on the deployment area instead."""


class DeploymentScene(Scene):
    keys = ("play", camera_control.KEYS, scrolling.KEYS)
    navigable = False

    def __init__(self, app: SceneManager, match: Match, prompt: Prompt, menu: Callable[[], MenuEntries] = list) -> None:
        super().__init__(app)
        self.match, self._menu = match, menu
        self.draft = DeploymentDraft(match.battle.view(prompt.side), prompt, load_pending_orders(match))
        self.board = BoardRenderer(match.battle.scenario.field)
        self.camera = self.board.camera
        self.cursor = Cursor(app, self.camera)
        self._camera_control = camera_control.CameraControl(self.camera, self.held)
        self._minimap = Minimap(self.board)
        self._followed: int | None = None
        self._pressed = False

    @property
    def busy(self) -> bool:
        return self._camera_control.busy

    def update(self, seconds: float) -> None:
        if self._followed not in (None, self.draft.selected):
            self._followed = self.draft.selected
            self.cursor.reset_to(self.draft.figure.square)
            self.camera.follow([middle(self.draft.figure.square)])
        self._camera_control.update(seconds, self.app.settings.reduced_motion)

    def back(self) -> None:
        self.app.push(PauseScene(self.app, self.draft.view, self._menu()))

    def act(self, action: str) -> bool:
        draft, square = self.draft, self.cursor.square
        place = draft.prompt.units.index(draft.selected)
        commands: dict[str, Callable[[], object]] = {
            "commit": self._commit,
            "confirm": partial(self._click, square, False),
            "pin": partial(self._click, square, True),
            "next-unit": partial(draft.select, place + 1),
            "previous-unit": partial(draft.select, place - 1),
            "face": partial(self._face, square),
            "prone": draft.toggle_prone,
            "suggest": self._suggest,
            "undo": draft.undo,
            "clear": partial(draft.replace, ()),
            "card": lambda: self.app.push(CardScene(self.app, draft.view, draft.figure)),
            **{f"unit-{index + 1}": partial(draft.select, index) for index in range(len(draft.prompt.units))},
        }
        if action in commands:
            commands[action]()
            return True
        moved = self._camera_control.act(action) or self.cursor.act(action, draft.figure.square)
        return moved or scrolling.scroll(self.controls, action)

    def handle(self, event: Event) -> None:
        self.cursor.handle(event)
        dragged = self._camera_control.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = True
        elif event.type == pygame.MOUSEBUTTONUP:
            clicked, self._pressed = self._pressed and not dragged, False
            if clicked and (square := self.cursor.square_at(event.pos)):
                if event.button == pygame.BUTTON_LEFT:
                    self._click(square, self.held("pinning"))
                elif event.button == pygame.BUTTON_RIGHT:
                    self._face(square)

    def _selects(self, square: Square, swapping: bool) -> int | None:
        """The other figure that a click there would select."""
        there = self.draft.movable_at(square)
        return there.id if there and there.id != self.draft.selected and not swapping else None

    def _click(self, square: Square | None, swapping: bool) -> None:
        draft = self.draft
        if square is None:
            self.cursor.put(draft.figure.square)
        elif (other := self._selects(square, swapping)) is not None:
            draft.selected = other
        elif reason := draft.apply(draft.moved_to(square)):
            self.app.toast(reason, bad=True)

    def _face(self, square: Square | None) -> None:
        """Towards a square; with none but its own, one eighth to the right."""
        position = self.draft.figure.position
        elsewhere = square if square != position.square else None
        self.draft.face(bearing(position.square, elsewhere) if elsewhere else position.facing.turned(1))

    def _suggest(self) -> None:
        self.draft.replace(finish(self.match.suggest()).orders)

    def _commit(self) -> None:
        self.match.submit(self.draft.orders)
        self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        draft, layout = self.draft, battle_layout(canvas.rect, False)
        self._frame_board(canvas, layout.board)
        layout.place_toasts(canvas)
        self.board.draw(canvas.surface, draft.view, scale=canvas.scale, under=self._draw_area, over=self._draw_cursor)
        draw_title_bar(canvas, layout.top, draft.view, draft.prompt.side)
        canvas.box(layout.menu, theme.PANEL, radius=0)
        canvas.button(
            layout.menu.inflate(-10, -12),
            tr("Menu"),
            self.back,
            tip=tr("Save, options and rules (Esc)"),
            size=13,
            name="menu",
        )
        draw_turn_banner(canvas, layout.squad, self.match, draft.prompt.side, True, None)
        draw_forces(canvas, layout.squad, draft)
        self._minimap.draw(canvas, layout.minimap, draft.view)
        canvas.panel(layout.side)
        pointed = self.cursor.square and draft.view.occupant(self.cursor.square)
        draw_readout(canvas, layout.side, card_readout(draft.view, pointed or draft.figure))
        self._draw_buttons(canvas, layout)

    def _frame_board(self, canvas: Canvas, area: Rect) -> None:
        camera = self.camera
        camera.resize(canvas.pixels(area))
        if self._followed is None:
            self._followed = self.draft.selected
            if camera.fitting_size < canvas.px(_SMALLEST_SQUARE):
                camera.set_size(canvas.px(_SMALLEST_SQUARE))
                camera.jump_to(middle(self.draft.figure.square))
            camera.settle()

    def _draw_area(self, pen: Pen) -> None:
        draft = self.draft
        side = draft.prompt.side
        pen.fill(deployment_squares(draft.view, side, draft.figure), theme.side_colour(side), 0.25, 0.06)
        pen.outline(draft.view.map.sides[side].deploy, theme.side_colour(side), 2.5)

    def _draw_cursor(self, pen: Pen) -> None:
        draft, square, figure = self.draft, self.cursor.square, self.draft.figure
        size, degrees = draft.view.size_of(figure), figure.position.facing * 45
        pen.ring(middle(figure.square, size), 0.66 * size, theme.TEXT, 2)
        if square is None or self._camera_control.dragging:
            return
        if self._selects(square, self.held("pinning")) is not None:
            pen.outline([square], theme.TEXT)
        elif draft.refusal(draft.moved_to(square)):
            pen.outline(footprint(square, size), theme.BAD)
        else:
            catalogue = draft.view.catalogue
            if isinstance(figure, Unit):
                token = unit_token(figure, catalogue, degrees, pen.size)
            else:
                token = vehicle_token(figure, catalogue, degrees, pen.size)
            pen.stamp(token, middle(square, size), 0.6)
            pen.outline(footprint(square, size), theme.GOLD)

    def _draw_buttons(self, canvas: Canvas, layout: BattleLayout) -> None:
        draft, key, position = self.draft, self.key_label, self.draft.figure.position
        stance = draft.toggle_prone if isinstance(draft.figure, Unit) else None
        reset = partial(draft.replace, ()) if draft.orders else None
        buttons = [
            ActionButton(tr("Turn left"), partial(draft.face, position.facing.turned(-1)), action="turn_left"),
            ActionButton(tr("Turn right"), partial(draft.face, position.facing.turned(1)), action="turn_right"),
            ActionButton(
                tr("Stand") if position.prone else tr("Prone"),
                stance,
                key("prone"),
                tr("A unit may begin lying down."),
                action="stance",
            ),
            ActionButton(
                tr("Suggest"), self._suggest, key("suggest"), tr("Place everyone as a bot would."), action="suggest"
            ),
            ActionButton(tr("Undo"), draft.undo if draft.can_undo else None, key("undo"), action="undo"),
            ActionButton(tr("Reset"), reset, key("clear"), tr("Put everyone back where they began."), action="reset"),
        ]
        draw_action_bar(canvas, layout.tools, buttons)
        briefing = partial(BriefingScene, self.app, self.match, draft.view)
        draw_small_buttons(
            canvas, layout.extras, [ActionButton(tr("Briefing"), lambda: self.app.push(briefing()), action="briefing")]
        )
        tip = tr("Accept these positions.")
        canvas.button(
            layout.commit,
            tr("Deploy"),
            self._commit,
            note=key("commit"),
            tip=tip,
            look="primary",
            size=17,
            name="deploy",
        )
        words, room = tr("The lit ground is what your team will see from here."), layout.settings
        canvas.text(words, room.midleft, SMALL, theme.MUTED, anchor="midleft", width=room.width)
        place = tr("{key} to place", key=key("confirm")) if self.cursor.by_keys else tr("Click to place or select")
        face = tr("{key} to face the cursor", key=key("face")) if self.cursor.by_keys else tr("Right-click to face")
        hints = [
            place,
            face,
            tr("{key} for the next", key=key("next-unit")),
            tr("Hold {key} to swap two units", key=key("pinning")),
        ]
        draw_hint(canvas, layout.hint, hints)
