"""The battle screen: it lays out the panels, and passes input to the camera, the table or the commander."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.grid.geometry import Square
from game.match import Match
from game.model.orders import Order
from game.model.snapshots import Figure
from game.model.view import View
from game.ui import theme
from game.ui.board import camera_control
from game.ui.board.renderer import BoardRenderer
from game.ui.hud import scrolling
from game.ui.hud.minimap import Minimap
from game.ui.hud.panel_cache import draw_cached
from game.ui.hud.panels import draw_log, draw_top_bar
from game.ui.menus.pause import PauseScene
from game.ui.menus.report import ReportScene
from game.ui.play.controller import Commander
from game.ui.play.cursor import Cursor
from game.ui.play.hotseat import Hotseat
from game.ui.play.orders.entry import order_entry
from game.ui.play.overlays.offscreen import place_pointers
from game.ui.play.panels.action_bar import Command, draw_commands, draw_hint, draw_settings, draw_small_buttons
from game.ui.play.panels.handover import draw_curtain
from game.ui.play.panels.layout import Layout, lay_out
from game.ui.play.panels.outcome import draw_verdict
from game.ui.play.panels.squad import draw_squad, draw_strip, squad_of
from game.ui.play.preview.card import CardScene
from game.ui.play.preview.readout import draw_readout, readout_height
from game.ui.play.selection import Preview
from game.ui.play.tools.base import point_of
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import Canvas

_SPEEDS = (1, 2, 4)
_FIRST_SQUARE = 29
"""Logical pixels to a square at the start, unless the whole map fits with larger ones."""
_LEAST_LOG = 96


class BattleScene(Scene):
    keys: tuple[str, ...] = ("play", camera_control.KEYS, scrolling.KEYS)
    navigable = False
    explained_first = "Readout"

    def __init__(self, app: SceneManager, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.board = BoardRenderer(match.battle.scenario.field)
        self.camera = self.board.camera
        self.table = Hotseat(match, self.camera)
        self.cursor = Cursor(app, self.camera)
        self._commander: Commander | None = None
        self._steering = camera_control.CameraControl(self.camera, self.held)
        self._minimap = Minimap(self.board)
        self._framed: int | None = None
        self._followed: object = None
        self._drawn: object = None
        self._pressed = False
        self._scale = app.scale

    @property
    def kept(self) -> Match | None:
        return self.match

    @property
    def view(self) -> View:
        return self.table.animator.view

    @property
    def commander(self) -> Commander | None:
        """There is one while the player may give orders."""
        return None if self._commander is None or self._commander.done else self._commander

    @property
    def ordering(self) -> bool:
        return self.commander is not None

    @property
    def selected(self) -> int | None:
        return self.commander.desk.selected if self.commander else None

    @property
    def orders(self) -> list[Order]:
        return self.commander.draft.orders if self.commander else []

    @property
    def busy(self) -> bool:
        if self.table.curtained:
            return self.table.busy
        waiting = self.commander.thinking is not None if self.commander else not self.table.over
        return waiting or self.table.busy or self._steering.busy

    @property
    def changing(self) -> bool:
        table = self.table
        if table.curtained or table.animator.busy or self._steering.busy:
            return self.busy
        return self._moment != self._drawn

    @property
    def _moment(self) -> object:
        """All that can change on a resting screen without input."""
        table, commander = self.table, self.commander
        return table.animator.position, table.over, self.camera.centre, commander, commander and commander.thinking

    def square_rect(self, square: Square) -> Rect:
        return self.camera.rect_of(square)

    def finish(self) -> None:
        self.app.replace(ReportScene(self.app, self.match.record()))

    def close(self) -> None:
        self.match.close()

    def update(self, seconds: float) -> None:
        table, was_curtained = self.table, self.table.curtained
        table.update(seconds, self.app.settings, self.app.spare)
        if table.curtained:
            if not was_curtained:
                self.app.notices.toasts.clear()
                self.controls.begin()  # Or a tooltip would outlast the board by a frame.
            return
        if self.commander is None and (prompt := table.prompt):
            self._commander, self._followed = Commander(self, table, prompt), None
        if self.commander:
            self.commander.update()
            self._follow_selection(self.commander)
        self._steering.update(seconds, self.app.settings.reduced_motion)

    def _follow_selection(self, commander: Commander) -> None:
        desk = commander.desk
        if self._followed != desk.selected and self._framed is not None:
            self._followed = desk.selected
            self.cursor.rest_on(desk.unit.square)
            self._bring_into_view(desk.unit)

    def _bring_into_view(self, figure: Figure) -> None:
        """The board stays put under the pointer unless it must move."""
        at, margin = point_of(self.view, figure), -3 * self.camera.size
        if not self.camera.viewport.inflate(margin, margin).collidepoint(self.camera.to_screen(at)):
            self.camera.glide_to(at)

    def back(self) -> None:
        if self.table.curtained or not (self.commander and self.commander.desk.cancel()):
            self._open_menu()

    def _open_menu(self) -> None:
        self.app.push(PauseScene(self.app))

    def act(self, action: str) -> bool:
        onward = action in ("commit", "confirm")
        if self.table.curtained:
            return onward and self.table.lift()
        if scrolling.scroll(self.controls, action):
            return True
        if self._steering.act(action) or self.cursor.act(action, self._cursor_home()):
            return True
        if action == "card":
            self._show_card(self._figure_at(self.cursor.square) or self.view.units.get(self.selected or -1))
        elif action == "speed":
            self._change_speed()
        elif self.commander:
            return self._command(self.commander, action)
        elif onward and self.table.straggler is not None:
            self.table.pass_on()
        elif onward and self.table.over:
            self.finish()
        elif action == "confirm":
            self._skip()
        else:
            return False
        return True

    def _command(self, commander: Commander, action: str) -> bool:
        desk, cursor, armed = commander.desk, self.cursor, commander.desk.armed
        if action in ("confirm", "pin"):
            if cursor.by_keys and cursor.square:
                commander.click(cursor.square, action == "pin")
            else:
                cursor.put(self._cursor_home())
        elif action in ("next-target", "previous-target"):
            cursor.cycle(desk.targets(), 1 if action == "next-target" else -1)
        elif not commander.act(action):
            return False
        if desk.armed and type(desk.armed) is not type(armed) and (cursor.by_keys or self.app.pointer is None):
            cursor.put(next(iter(desk.targets()), cursor.square or self._cursor_home()))
        return True

    def _cursor_home(self) -> Square:
        x, y = self.camera.centre
        return self.commander.desk.unit.square if self.commander else (int(x), int(y))

    def handle(self, event: Event) -> None:
        if self.table.curtained:
            return
        self.cursor.handle(event)
        dragged = self._steering.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = True
        elif event.type == pygame.MOUSEBUTTONUP:
            pressed, self._pressed = self._pressed, False
            if pressed and not dragged:
                self._click(event.button, self.cursor.square_at(event.pos))

    def _click(self, button: int, square: Square | None) -> None:
        if button == pygame.BUTTON_RIGHT and not (self.commander and self.commander.desk.cancel()):
            self._show_card(self._figure_at(square))
        elif button == pygame.BUTTON_LEFT and square and self.commander:
            self.commander.click(square, self.held("pinning"))

    def _figure_at(self, square: Square | None) -> Figure | None:
        fallen = (unit for unit in self.view.units.values() if unit.square == square and unit.health.fate != "escaped")
        return square and (self.view.occupant(square) or next(fallen, None))

    def _show_card(self, figure: Figure | None) -> None:
        if figure:
            self.app.push(CardScene(self.app, self.view.copy(), figure))

    def _choose(self, unit: int) -> None:
        """A click in the squad list or the strip."""
        figure = self.view.units[unit]
        self._bring_into_view(figure)
        if self.controls.double or (self.commander and unit not in self.commander.draft.prompt.units):
            self._show_card(figure)
        elif self.commander:
            self.commander.select(unit)

    def _skip(self) -> None:
        self.table.skipping = True

    def _change_speed(self) -> None:
        self.table.speed = _SPEEDS[(_SPEEDS.index(self.table.speed) + 1) % len(_SPEEDS)]

    def draw(self, canvas: Canvas) -> None:
        table = self.table
        if table.curtained:
            if table.called is not None:
                name = self.match.seats[table.called].name
                draw_curtain(canvas, table.called, name, table.lift, self.key_label("commit"))
            return
        view, commander = self.view, self.commander
        desk = commander.desk if commander else None
        layout = lay_out(canvas.rect, order_entry(view).shows_initiative)
        self.frame_board(canvas, layout.board)
        self.cursor.pointers = place_pointers(view, self.camera, canvas.scale) if commander else {}
        preview = self._draw_bar(canvas, layout, commander) if commander else None
        if commander is None:
            self._draw_playback(canvas, layout)
        self._draw_board(canvas, commander, preview)
        told = view.side, view.turn, view.phase, view.initiative, view.scores, view.misses, view.outcome
        draw_cached(canvas, "top bar", layout.top, told, partial(draw_top_bar, canvas, layout.top, view))
        canvas.box(layout.menu, theme.PANEL, radius=0)
        menu = layout.menu.inflate(-10, -12)
        canvas.button(menu, "Menu", self._open_menu, tip="Save, options and rules (Esc)", size=13)
        listed = squad_of(view), desk, self.selected, self.orders
        draw_cached(
            canvas, "squad", layout.squad, listed, partial(draw_squad, canvas, layout.squad, view, desk, self._choose)
        )
        self._minimap.draw(canvas, layout.minimap, view)
        if layout.strip:
            draw_strip(canvas, layout.strip, view, desk, self._choose)
        self._draw_side(canvas, layout.side, preview)
        self._drawn = self._moment
        if table.over:
            draw_verdict(canvas, layout.board, view, self.match.seats, table.hotseat)

    def frame_board(self, canvas: Canvas, area: Rect) -> None:
        """Each player starts with the camera on their own squad, and never where another left it."""
        self.camera.resize(canvas.pixels(area))
        if canvas.scale != self._scale and self.camera.size != self.camera.fitting_size:
            self.camera.set_size(round(self.camera.size * canvas.scale / self._scale))
        self._scale = canvas.scale
        squad = [unit for unit in squad_of(self.view) if unit.up] or squad_of(self.view)
        if self._framed != self.table.side and squad:
            if self._framed is None and self.camera.fitting_size < canvas.px(_FIRST_SQUARE) * 0.75:
                self.camera.set_size(canvas.px(_FIRST_SQUARE))
            self._framed, self._followed = self.table.side, None
            self.cursor.rest_on(squad[0].square)
            self.camera.jump_to((self.camera.width / 2, self.camera.height / 2))
            self.camera.follow(point_of(self.view, unit) for unit in reversed(squad))
            if self.commander:
                self._follow_selection(self.commander)
            self.camera.settle()

    def _draw_board(self, canvas: Canvas, commander: Commander | None, preview: Preview | None) -> None:
        draw = partial(self.board.draw, canvas.surface, self.view, self.table.animator.stage, scale=canvas.scale)
        if commander and preview:
            under = partial(commander.drawings.under, preview=preview, fields_of_fire=self.held("fields-of-fire"))
            draw(under=under, over=partial(commander.drawings.over, preview=preview, cursor=self.cursor))
        else:
            draw()

    def _draw_bar(self, canvas: Canvas, layout: Layout, commander: Commander) -> Preview:
        """Returns what is pointed at, which may be one of its buttons."""
        desk, key = commander.desk, self.key_label
        facts = desk.tools, desk.armed, self.app.keymap
        draw_cached(
            canvas, "tools", layout.tools, facts, lambda: draw_commands(canvas, layout.tools, commander.bar_commands)
        )
        preview = desk.point_at(None if self._steering.dragging else self.cursor.square)
        draw_settings(canvas, layout.settings, desk, key, commander.turn)
        draw_small_buttons(canvas, layout.extras, commander.squad_commands)
        self._draw_primary(canvas, layout.commit, commander.commit_command)
        draw_hint(canvas, layout.hint, commander.hints(self.cursor.by_keys))
        hovered = commander.tool_under(self.controls.explained or ("" if self.cursor.by_keys else self.controls.hover))
        return desk.preview_of(hovered) if hovered and not hovered.hint else preview

    def _draw_playback(self, canvas: Canvas, layout: Layout) -> None:
        key, seats = self.key_label, self.match.seats
        if (straggler := self.table.straggler) is not None:
            name, tip = seats[straggler].name, "Play what they have not seen, through their own fog."
            show = Command(f"Show {name} the end", self.table.pass_on, key("commit"), tip)
            self._draw_primary(canvas, layout.commit, show)
            draw_small_buttons(canvas, layout.extras, [Command("See the report", self.finish, tip="Watch no more.")])
            draw_hint(canvas, layout.hint, ["The battle is over", f"{name} has not seen how it ended"])
            return
        if self.table.over:
            self._draw_primary(canvas, layout.commit, Command("See the report", self.finish, key("commit")))
            draw_hint(canvas, layout.hint, ["The battle is over", "Right-click a figure for its card"])
            return
        skip = Command("Skip", self._skip, key("confirm"), "Jump to your next orders. The log keeps what happened.")
        speed = Command(f"Speed ×{self.table.speed}", self._change_speed, key("speed"), "How fast the battle is shown.")
        draw_commands(canvas, layout.tools, [skip, speed])
        self._draw_primary(canvas, layout.commit, Command("Playing…", None))
        whose = [f"As {seats[self.table.side].name} saw it"] if self.table.catching_up else []
        draw_hint(canvas, layout.hint, [*whose, "Drag to pan", "Wheel to zoom", "Right-click a figure for its card"])

    def _draw_primary(self, canvas: Canvas, rect: Rect, command: Command) -> None:
        canvas.button(rect, command.label, command.press, note=command.key, tip=command.tip, look="primary", size=17)

    def _draw_side(self, canvas: Canvas, rect: Rect, preview: Preview | None) -> None:
        """The readout takes what it needs of the column, but no less than keeps the log from jumping about."""
        log = rect.copy()
        if preview:
            height = max(readout_height(canvas, preview.readout, rect.width), rect.height // 2)
            top = Rect(rect.topleft, (rect.width, height if rect.height - height >= _LEAST_LOG else rect.height))
            canvas.panel(top)
            draw_readout(canvas, top, preview.readout)
            log.update(rect.left, top.bottom + 6, rect.width, rect.bottom - top.bottom - 6)
        if log.height > 0:
            told = self.table.animator.log
            draw_cached(
                canvas, "log", log, (told, len(told.lines), told.lines[-1:]), partial(draw_log, canvas, log, told)
            )
