"""The battle scene: lays out the panels, and routes input to the camera, the hotseat or the order controller."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Event, Rect

from game.grid.geometry import Square
from game.language import mark, proper, tr
from game.match import Match
from game.match.seating import Viewers
from game.model.orders import Order, Prompt
from game.model.snapshots import Figure
from game.model.view import View
from game.records.record import own_seats
from game.ui import theme
from game.ui.board import camera_control
from game.ui.board.pen import Pen
from game.ui.board.renderer import BoardRenderer
from game.ui.hud import scrolling
from game.ui.hud.goals import draw_goals
from game.ui.hud.messages import draw_messages
from game.ui.hud.minimap import Minimap
from game.ui.hud.panel_cache import draw_cached
from game.ui.hud.panels import draw_top_bar
from game.ui.menus.in_battle.briefing import BriefingScene, has_briefing, opening_view
from game.ui.menus.in_battle.handover import draw_handover
from game.ui.menus.in_battle.pause import MenuEntries, PauseScene
from game.ui.menus.medals import award_medals
from game.ui.menus.results.report import ReportScene
from game.ui.play.battle_menu import battle_entries
from game.ui.play.buttons import OrderButtons
from game.ui.play.clock import OrderClock
from game.ui.play.controller import OrderController
from game.ui.play.cursor import Cursor
from game.ui.play.deployment.scene import DeploymentScene
from game.ui.play.hints import order_hints
from game.ui.play.hotseat import Hotseat
from game.ui.play.orders.entry import order_entry
from game.ui.play.overlays.framing import Framing
from game.ui.play.overlays.offscreen import place_indicators
from game.ui.play.panels.action_bar import draw_hint, draw_order_bar, draw_settings, draw_small_buttons
from game.ui.play.panels.layout import BattleLayout, battle_layout
from game.ui.play.panels.outcome import draw_outcome
from game.ui.play.panels.recap import RecapCard
from game.ui.play.panels.squad import draw_initiative, draw_squad, squad_of
from game.ui.play.panels.turn_banner import draw_turn_banner
from game.ui.play.playback_bar import draw_playback, draw_primary
from game.ui.play.preview.card import CardScene
from game.ui.play.preview.panel import PreviewPanel
from game.ui.play.selection import ClickPreview
from game.ui.play.together import TogetherScene
from game.ui.play.tools.base import figure_centre
from game.ui.review.access import Review
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import Canvas

_LARGE_FORCE = 24


class BattleScene(Scene):
    keys: tuple[str, ...] = ("play", camera_control.KEYS, scrolling.KEYS)
    navigable = False
    explained_first = "readout"
    recaps = True
    """Whether the recap opens by itself."""
    onward = mark("See the report")

    def __init__(self, app: SceneManager, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.board = BoardRenderer(match.battle.scenario.field)
        self.camera = self.board.camera
        self.table = Hotseat(match, self.camera)
        self.clock = OrderClock(match)
        self.cursor = Cursor(app, self.camera)
        self._controller: OrderController | None = None
        self._opening: tuple[Prompt, Iterator[None]] | None = None
        self._camera_control = camera_control.CameraControl(self.camera, self.held)
        self._panel = PreviewPanel(app)
        self._minimap = Minimap(self.board)
        self._framing = Framing(self.camera)
        self._framed: Viewers | None = None
        self._followed: object = None
        self._drawn: object = None
        self._previewed: ClickPreview | None = None
        self._pressed = False
        self._scale = app.scale
        self._deployment: DeploymentScene | None = None
        self.recap: RecapCard | None = None
        fresh = (side for side in match.people if not match.watched[side])
        self._unbriefed = set(fresh) if has_briefing(match.battle.scenario) else set()

    @property
    def kept(self) -> Match | None:
        return self.match

    @property
    def viewing_side(self) -> int | None:
        return None if self.table.curtained else self.table.side

    @property
    def view(self) -> View:
        return self.table.animator.view

    @property
    def heard(self) -> View | None:
        return None if self.table.curtained else self.view

    @property
    def controller(self) -> OrderController | None:
        """The order controller; None while the player cannot give orders."""
        return None if self._controller is None or self._controller.done else self._controller

    @property
    def review(self) -> Review:
        return Review(self, self.board, self.table.animator)

    @property
    def ordering(self) -> bool:
        return self.controller is not None

    @property
    def enter_commits(self) -> bool:
        """False while a subclass has a main button of its own."""
        return True

    @property
    def selected(self) -> int | None:
        return self.controller.desk.selected if self.controller else None

    @property
    def orders(self) -> list[Order]:
        if self._deployment and self.match.waiting is self._deployment.draft.prompt:
            return list(self._deployment.draft.orders)
        return self.controller.draft.orders if self.controller else []

    @property
    def busy(self) -> bool:
        if self.table.curtained:
            return self.table.busy
        waiting = self.controller.thinking is not None if self.controller else not self.table.over
        return waiting or self.table.busy or self._camera_control.busy

    @property
    def changing(self) -> bool:
        table = self.table
        if table.curtained or table.animator.busy or self._camera_control.busy:
            return self.busy
        return self._idle_state != self._drawn

    @property
    def _idle_state(self) -> object:
        """A snapshot of everything that can change on an idle screen without input."""
        table, controller = self.table, self.controller
        board = self.camera.centre, self.board.weather.clock
        shown = table.side, table.animator.position, table.over, table.late, self.match.session
        return shown, board, controller, controller and controller.thinking

    def reword(self) -> None:
        if controller := self.controller:
            controller.desk.reasons.clear()
            controller.desk.refresh()
            if self.recap:
                self.recap = RecapCard(self.table.animator, controller.draft, self.recap.open)

    def finish(self) -> None:
        self.app.replace(ReportScene(self.app, self.match.record()))

    def close(self) -> None:
        if self.kept and self.match.standalone and self.match.over:
            award_medals(self.app, self.match.record())
        self.match.close()

    def update(self, seconds: float) -> None:
        table, was_curtained, was_busy = self.table, self.table.curtained, self.match.busy
        if not was_curtained and table.side in self._unbriefed:
            self._unbriefed.remove(table.side)
            self.app.push(BriefingScene(self.app, self.match, opening_view(self.match, table.side), opening=True))
            return
        if self._controller and self.match.waiting is not self._controller.draft.prompt:
            self._controller = None  # The menu has answered for the player.
        table.update(seconds, self.app.settings, self.app.spare)
        if table.curtained and not was_curtained:
            self.app.notices.toasts.clear()
            self.controls.begin()  # Or a tooltip would outlast the board by a frame.
        if table.shared_turn:
            self.app.push(TogetherScene(self.app, table.shared_turn, table.speed))
            table.shared_turn = None
            return
        if table.curtained or table.side in self._unbriefed:
            return
        if (prompt := table.prompt) and prompt.deploying:
            self._deployment = DeploymentScene(self.app, self.match, prompt, self.menu_entries)
            self.app.push(self._deployment)
        elif self.controller is None and prompt and not was_busy:  # That frame had an autosave to write.
            if self._opening is None or self._opening[0] is not prompt:
                self._opening = prompt, self._open_orders(prompt)
            next(self._opening[1], None)
        if self.controller:
            self.controller.update()
        if self.controller and self.clock.tick(table.side, seconds):
            self.controller.time_up()
        if self.controller:
            self._follow_selection(self.controller)
        self._camera_control.update(seconds, self.app.settings.reduced_motion)
        if not (self.app.settings.reduced_motion or table.animator.busy):
            self.board.weather.drift(seconds, self.app.clock - self.app.last_input)

    def _open_orders(self, prompt: Prompt) -> Iterator[None]:
        """For a large force, the tools, the known attacks and the first drawing get a frame each."""
        controller = OrderController(self, self.table, prompt)
        if len(prompt.units) > _LARGE_FORCE:
            yield
            _ = controller.drawings.outlook.drafted
            yield
        self._controller, self._opening, self._followed = controller, None, None
        self.recap = RecapCard(self.table.animator, controller.draft, self.recaps and self.app.settings.recap)

    def _follow_selection(self, controller: OrderController) -> None:
        desk = controller.desk
        if self._followed != desk.selected and self._framed is not None:
            first, self._followed = self._followed is None, desk.selected
            self.cursor.reset_to(desk.unit.square)
            self._framing.show(self.view, desk.unit, controller.drawings.outlook, self._scale, always=first)

    def _bring_into_view(self, figure: Figure) -> None:
        """Scrolls to a figure only if it is near the edge or off screen."""
        at, margin = figure_centre(self.view, figure), -3 * self.camera.size
        if not self.camera.viewport.inflate(margin, margin).collidepoint(self.camera.to_screen(at)):
            self.camera.glide_to(at)

    def back(self) -> None:
        if self.controller and self.recap and self.recap.open:
            self.recap.open = False
        elif self.table.curtained or not (self.controller and self.controller.desk.cancel()):
            self._open_menu()

    def _open_menu(self) -> None:
        self.app.push(PauseScene(self.app, None if self.table.curtained else self.view, self.menu_entries()))

    def menu_entries(self) -> MenuEntries:
        """What the pause menu offers for this battle."""
        return battle_entries(self.app, self.table) if self.kept else []

    def act(self, action: str) -> bool:
        onward = action in ("commit", "confirm")
        if self.table.curtained:
            return onward and self.table.end_handover()
        if action == "commit" and self.table.late:
            return True
        if scrolling.scroll(self.controls, action):
            return True
        if self._camera_control.act(action) or self.cursor.act(action, self._cursor_home()):
            return True
        if action == "card":
            self._show_card(self._figure_at(self.cursor.square) or self.view.units.get(self.selected or -1))
        elif action == "detail":
            self._panel.toggle()
        elif action == "speed":
            self.table.change_speed()
        elif action == "rewatch":
            self.review.rewatch()
        elif action == "log":
            self.review.open_log()
        elif action == "recap" and self.controller and self.recap:
            self.recap.toggle()
        elif self.controller:
            return self._route_action(self.controller, action)
        elif onward and self.table.next_viewer is not None:
            self.table.show_next_viewer()
        elif onward and self.table.over:
            self.finish()
        elif action == "commit" and self.table.side in self.match.session.lent:
            self.match.take_back(self.table.side)
        elif action == "confirm":
            self.table.skip()
        else:
            return False
        return True

    def _route_action(self, controller: OrderController, action: str) -> bool:
        desk, cursor, armed = controller.desk, self.cursor, controller.desk.armed
        if action in ("confirm", "pin"):
            if cursor.by_keys and cursor.square:
                controller.click(cursor.square, action == "pin")
            else:
                cursor.put(self._cursor_home())
        elif action in ("next-target", "previous-target"):
            cursor.cycle(desk.targets(), 1 if action == "next-target" else -1)
        elif not (OrderButtons(self, controller).open_menu(action) or controller.act(action)):
            return False
        if desk.armed and type(desk.armed) is not type(armed) and (cursor.by_keys or self.app.pointer is None):
            cursor.put(next(iter(desk.targets()), cursor.square or self._cursor_home()))
        return True

    def _cursor_home(self) -> Square:
        x, y = self.camera.centre
        return self.controller.desk.unit.square if self.controller else (int(x), int(y))

    def handle(self, event: Event) -> None:
        if self.table.curtained:
            return
        self.cursor.handle(event)
        dragged = self._camera_control.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed = True
        elif event.type == pygame.MOUSEBUTTONUP:
            pressed, self._pressed = self._pressed, False
            if pressed and not dragged:
                self._click(event.button, self.cursor.square_at(event.pos))

    def _click(self, button: int, square: Square | None) -> None:
        if button == pygame.BUTTON_RIGHT and not (self.controller and self.controller.desk.cancel()):
            self._show_card(self._figure_at(square))
        elif button == pygame.BUTTON_LEFT and square and self.controller:
            self.controller.click(square, self.held("pinning"))

    def _figure_at(self, square: Square | None) -> Figure | None:
        fallen = (unit for unit in self.view.units.values() if unit.square == square and not unit.departed)
        return square and (self.view.occupant(square) or next(fallen, None))

    def _show_card(self, figure: Figure | None) -> None:
        if figure:
            self.app.push(CardScene(self.app, self.view.copy(), figure))

    def _click_unit(self, unit: int) -> None:
        """Handles a click in the squad list or the initiative strip."""
        figure = self.view.units[unit]
        self._bring_into_view(figure)
        if self.controls.double or (self.controller and unit not in self.controller.draft.prompt.units):
            self._show_card(figure)
        elif self.controller:
            self.controller.select(unit)

    def draw(self, canvas: Canvas) -> None:
        table = self.table
        if table.curtained:
            if table.called is not None:
                self._draw_curtain(canvas, table.called)
            return
        view, controller = self.view, self.controller
        desk = controller.desk if controller else None
        layout = battle_layout(canvas.rect, order_entry(view).shows_initiative)
        banded = draw_goals(canvas, layout.board, view)
        self.frame_board(canvas, layout.board)
        layout.place_toasts(canvas)
        self.cursor.pointers = place_indicators(view, self.camera, canvas.scale) if controller else {}
        preview = self._draw_bar(canvas, layout, controller) if controller else None
        if controller is None:
            draw_playback(canvas, layout, table, self.key_label, self.finish, self.onward)
        self._draw_board(canvas, controller, preview)
        draw_top_bar(canvas, layout.top, view, score=not banded)
        canvas.box(layout.menu, theme.PANEL, radius=0)
        menu = layout.menu.inflate(-10, -12)
        canvas.button(menu, tr("Menu"), self._open_menu, tip=tr("Save, options and rules (Esc)"), size=13, name="menu")
        draw_turn_banner(
            canvas, layout.squad, self.match, table.side, self.ordering, self.clock.seconds_left(table.side)
        )
        incoming = controller.drawings.outlook.incoming if controller else {}
        draw_squad(canvas, layout.squad, view, desk, self._click_unit, incoming)
        seen = (
            table.animator,
            table.animator.position,
            self.camera.origin,
            self.camera.size,
            tuple(self.camera.viewport),
        )
        if controller:
            draw_cached(
                canvas, "minimap", layout.minimap, seen, partial(self._minimap.draw, canvas, layout.minimap, view)
            )
        else:
            self._minimap.draw(canvas, layout.minimap, view)
        if layout.strip:
            draw_initiative(canvas, layout.strip, view, desk, self._click_unit)
        self._draw_side(canvas, layout.side, preview)
        self._drawn = self._idle_state
        if table.over:
            draw_outcome(canvas, layout.board, view, own_seats(self.match.seats, self.match.session), table.hotseat)

    def _draw_curtain(self, canvas: Canvas, side: int) -> None:
        table, seats = self.table, self.match.seats
        words = tr("Everyone else, look away. You will first see what has happened since you last looked.")
        if table.late:
            words = tr("Time is up, {name}. The orders given so far stand.", name=proper(seats[table.side].name))
        lift = None if table.late else table.end_handover
        draw_handover(canvas, side, proper(seats[side].name), lift, self.key_label("commit"), words)

    def frame_board(self, canvas: Canvas, area: Rect) -> None:
        """Each player starts with the camera on their own squad, and never where another left it."""
        self.camera.resize(canvas.pixels(area))
        if canvas.scale != self._scale and self.camera.size != self.camera.fitting_size:
            self.camera.set_size(round(self.camera.size * canvas.scale / self._scale))
        self._scale = canvas.scale
        squad = [unit for unit in squad_of(self.view) if unit.up] or squad_of(self.view)
        if self._framed != self.table.viewers and squad and self.view.turn:
            self._framed, self._followed = self.table.viewers, None
            self.cursor.reset_to(squad[0].square)
            self._framing.show(self.view, squad[0], None, canvas.scale, always=True)
            if self.controller:
                self._follow_selection(self.controller)
            self.camera.settle()

    def _draw_board(self, canvas: Canvas, controller: OrderController | None, preview: ClickPreview | None) -> None:
        draw = partial(self.board.draw, canvas.surface, self.view, self.table.animator.stage, scale=canvas.scale)
        self.board.ground.hurried, self._previewed = preview is not self._previewed, preview
        if controller and preview:
            fields = self.held("fields-of-fire")
            under = partial(controller.draw_under, preview=preview, cursor=self.cursor, fields_of_fire=fields)
            over = partial(self.draw_over, controller=controller, preview=preview)
            still = controller, controller.draft.orders, controller.desk.selected, self.table.animator.position
            draw(under=under, over=over, drafted=controller.draft.effective_orders, still=still)
        else:
            draw()

    def draw_over(self, pen: Pen, controller: OrderController, preview: ClickPreview) -> None:
        """Above the figures, and below the labels."""
        controller.drawings.draw_over(pen, preview, self.cursor)

    def _draw_bar(self, canvas: Canvas, layout: BattleLayout, controller: OrderController) -> ClickPreview:
        """Draws the action bar. Returns the preview of the hovered square or button."""
        desk, key, buttons = controller.desk, self.key_label, OrderButtons(self, controller)
        bar, facts = layout.tools, (desk.tools, desk.armed, self.app.keymap)
        draw_cached(canvas, "tools", bar, facts, lambda: draw_order_bar(canvas, bar, *buttons.bar_slots))
        preview = desk.hover(None if self._camera_control.dragging else self.cursor.square)
        chips = partial(draw_settings, canvas, layout.settings.copy(), desk, key, controller.cycle_setting)
        draw_cached(canvas, "settings", layout.settings, (desk.tool, self.app.keymap), chips)

        def draw_turn_buttons() -> None:
            draw_small_buttons(canvas, layout.extras, buttons.squad)
            draw_primary(canvas, layout.commit, buttons.commit, self.enter_commits)

        turn = controller, desk.draft.orders, controller.can_undo, bool(desk.journeys.asking), self.enter_commits
        draw_cached(canvas, "turn", layout.extras.union(layout.commit), (turn, self.app.keymap), draw_turn_buttons)
        draw_hint(canvas, layout.hint, order_hints(desk, key, self.cursor.by_keys))
        hovered = buttons.tool_under(self.controls.explained or ("" if self.cursor.by_keys else self.controls.hover))
        return desk.preview_of(hovered) if hovered and not hovered.hint else preview

    def _draw_side(self, canvas: Canvas, rect: Rect, preview: ClickPreview | None) -> None:
        """The readout, over the recap or the log."""
        draw_messages(canvas, rect, self.view)
        if self.controller and self.recap and self.recap.is_open(self.controller.desk.armed):
            moved = self.recap.gives_way((self.app.pointer, self.cursor.by_keys and self.cursor.square))
            pointed = moved and preview is not self.controller.desk.default_preview()
            needed = self._panel.height_of(canvas, preview.readout, rect.width) if preview and pointed else 0
            self.recap.draw(canvas, rect, self.review, self.key_label, needed)
        log = rect.copy()
        if preview:
            resting = self.controller is None or self.cursor.square is None
            self._panel.draw(canvas, log, preview.readout, self.key_label("detail"), None if resting else self.selected)
        if log.height > 0:
            self.review.draw_log(canvas, log, self.recap.toggle if self.controller and self.recap else None)
