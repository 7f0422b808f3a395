"""The editor scene: the board, its panels, and the commands that save, play and test the map."""

from collections.abc import Callable
from functools import partial
from random import randrange

import pygame
from pygame import Event, Rect

from game.content.errors import ContentError
from game.content.house_rules import with_house_rules
from game.content.library import reload_library
from game.content.maps.grid import START_DIGITS
from game.content.vocabulary import HOUSE_RULES, HouseRule
from game.editor import forms
from game.editor.checking import PlacedFault, check_document
from game.editor.document import squares_in
from game.editor.files import MapFile
from game.editor.trial import TrialRun
from game.grid.geometry import Square
from game.grid.terrain import terrain_of
from game.language import mark, tr
from game.match import Match, Seat, bot_seats
from game.match.players import bot_lineup
from game.ui import theme
from game.ui.board import camera_control
from game.ui.board.annotations import MapNotes, draw_coordinates
from game.ui.board.camera import Camera, middle
from game.ui.board.pen import Pen
from game.ui.board.renderer import BoardRenderer
from game.ui.board.terrain.tileset import tileset_of
from game.ui.editor import overlays, panels
from game.ui.editor.choices import ask_what_to_add
from game.ui.editor.form import FormPanel
from game.ui.editor.sharing import share_map
from game.ui.editor.stamps import choose_stamp
from game.ui.editor.tools import POINTER, TERRAIN_TOOLS, BoardTools
from game.ui.editor.trial_report import TEST_SECONDS, TrialReportScene
from game.ui.menus.picker import Picker
from game.ui.play.hotseat import run_time_slice
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.forms import choice
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem
from game.words.editor import TERRAIN

_CHECK_AFTER = 0.4
"""Seconds without an edit before the map is checked and its draft is written."""
_HINT = mark("Right-drag pans  ·  Wheel zooms")


class EditorScene(Scene):
    keys = ("editor", camera_control.KEYS)
    camera: Camera
    _look: object

    def __init__(self, app: SceneManager, file: MapFile) -> None:
        super().__init__(app)
        self.file, self.document = file, file.document
        self.tools = BoardTools(self.document, app.library.catalogue)
        self.trial: TrialRun | None = None
        self._tested_triggers: list[str] = []
        self.shown = "none"
        self._house: tuple[HouseRule, ...] = ()
        """The house rules with which the map is played and tested."""
        self._form = FormPanel(app, self.tools, lambda: self._clamped(self.camera.centre))
        self._marks = overlays.EntryMarks()
        self._draft_error = ""
        self._check(first=True)
        if file.notice:
            app.toast(file.notice, bad=True, lasting=True)

    def _check(self, first: bool = False) -> None:
        self.result = check_document(self.document, self.file.name, self.app.library.catalogue)
        self.tools.catalogue = (self.result.view or self.app.library).catalogue
        self._checked = self._seen = self.document.revision
        self._quiet, self._rows = 0.0, self.document.rows
        if self.result.view is None:
            return
        self.view, field = self.result.view, self.result.view.map
        # A new board has to paint all its ground again.
        look = field.terrain.width, field.terrain.height, field.theme, field.weather, field.goals
        if first or look != self._look:
            old, self._look, self.board = None if first else self.camera, look, BoardRenderer(field)
            if old and (old.width, old.height) == (self.view.terrain.width, self.view.terrain.height):
                self.board.camera = old
            self.camera = self.board.camera
            self._camera_control = camera_control.CameraControl(self.camera, self.held)
        self.board.ground.restart_from(field.terrain)

    @property
    def busy(self) -> bool:
        testing = self.trial is not None and self.trial.running
        return testing or self._camera_control.busy or self._checked != self.document.revision

    @property
    def unsaved(self) -> str:
        self._keep_draft()
        return self._draft_error and tr("The changes to this map cannot be kept: {cause}.", cause=self._draft_error)

    def update(self, seconds: float) -> None:
        self._quiet = self._quiet + seconds if self._seen == self.document.revision else 0
        self._seen = self.document.revision
        if self._checked != self._seen and self._quiet > _CHECK_AFTER and not self.tools.start:
            self._check()
            self._keep_draft()
        if self.trial:
            run_time_slice(self.trial.advance, TEST_SECONDS)
        self._camera_control.update(seconds, self.app.settings.reduced_motion)

    def _follow_terrain(self) -> None:
        """Shows painted squares at once, without waiting for the check."""
        rows, before = self.document.rows, self._rows
        if (len(rows), len(rows[0])) != (len(before), len(before[0])):
            self._check()
            self._keep_draft()
        elif rows is not before:
            shown = list(self.view.terrain.rows)
            for y in (y for y, row in enumerate(rows) if row != before[y]):
                shown[y] = "".join("." if each in START_DIGITS else each for each in rows[y])
            self.view.terrain, self._rows = terrain_of(tuple(shown)), rows
            self.board.ground.restart_from(self.view.terrain)

    def _keep_draft(self) -> None:
        try:
            self.file.keep_draft()
            self._draft_error = ""
        except OSError as error:
            self._draft_error = error.strerror or str(error)

    def close(self) -> None:
        self._keep_draft()
        if self.app.return_to is not self:
            self.file.close()
        if self.trial:
            self.trial.stop()

    def back(self) -> None:
        if self.controls.focused and self.controls.focused.takes_text:
            self.controls.focus = ""
        elif not self.tools.cancel():
            kept = (
                tr("Your unsaved work will be kept in the editor's list.")
                if self.file.unsaved
                else tr("Nothing is unsaved.")
            )
            leave = partial(self.app.before_leaving, self.app.pop)
            self.app.confirm(tr("Leave the editor?"), self.unsaved or kept, tr("Leave"), leave)

    def act(self, action: str) -> bool:
        tools = self.tools
        commands: dict[str, Callable[[], object]] = {
            "undo": partial(self._travel, self.document.undo),
            "redo": partial(self._travel, self.document.redo),
            "save": self._save,
            "copy": tools.copy,
            "cut": tools.cut,
            "paste": tools.paste,
            "duplicate": tools.duplicate,
            "rotate": self._rotate,
            "mirror": partial(tools.mirror, True),
            "delete": tools.delete,
            "try": self._choose_side,
            **{name: partial(tools.choose, name) for name in TERRAIN_TOOLS},
        }
        # A stray letter must not turn the whole map over.
        if action not in commands or (action in ("rotate", "mirror") and not (tools.box or tools.held)):
            return self._camera_control.act(action)
        commands[action]()
        return True

    def _travel(self, step: Callable[[], None]) -> None:
        # What a pick or a selection referred to may be gone.
        self.tools.cancel()
        step()

    def handle(self, event: Event) -> None:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._follow_disk()
        left = event.dict.get("button") == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left:
            self.controls.focus = ""
            if square := self.camera.square_at(event.pos):
                self.tools.press(square)
        elif event.type == pygame.MOUSEBUTTONUP and left:
            self.tools.release()
        elif event.type == pygame.MOUSEMOTION and self.tools.start:
            self.tools.drag(self._clamped(self.camera.to_map(event.pos)))
        else:
            self._camera_control.handle(event)

    def _clamped(self, point: tuple[float, float]) -> Square:
        rows = self.document.rows
        return max(0, min(int(point[0]), len(rows[0]) - 1)), max(0, min(int(point[1]), len(rows) - 1))

    def _follow_disk(self) -> None:
        try:
            if self.file.follow_disk():
                self.tools.cancel()
                self.app.toast(tr("The file has changed on disk, and was read again."))
        except ContentError as error:
            self.app.toast(str(error), bad=True)

    def _save(self) -> bool:
        before = self.file.path
        try:
            backup = self.file.save(self.app.library)
        except (ContentError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.app.toast(tr("The map cannot be saved: {cause}.", cause=cause), bad=True)
            return False
        self.app.library = reload_library(self.app.library)
        if before and before != self.file.path:
            words = mark("{name} is read-only, so this is a copy. Saved {path}.")
        elif backup:
            words = mark("Saved {path}. It had changed on disk; that version is kept as {backup}.")
        else:
            words = mark("Saved {path}.")
        self.app.toast(tr(words, path=self.file.path, name=before and before.name, backup=backup and backup.name))
        return True

    def _share(self) -> None:
        if self._playable() and (self._save() if self.file.unsaved or not self.file.path else True) and self.file.path:
            share_map(self.app, self.file.path)

    def _rotate(self) -> None:
        if not self.tools.rotate():
            self.app.toast(tr("Turned, the selection would not fit on the map."), bad=True)

    def _show_entry(self) -> None:
        if self.tools.entry.path:
            self.camera.follow([middle(square) for _, square in squares_in(self.document.get(self.tools.entry.path))])

    def _go_to(self, placed: PlacedFault) -> None:
        self.tools.choose(POINTER)
        self.tools.entry = placed.entry
        self.camera.follow(map(middle, placed.squares))

    def _playable(self) -> bool:
        if self._checked != self.document.revision:
            self._check()
        if self.result.scenario is None:
            self.app.toast(tr("Mend the faults below the board first."), bad=True)
        return self.result.scenario is not None

    def _choose_side(self) -> None:
        if self._playable():
            rows = {str(index): ListItem(side.name) for index, side in enumerate(self.view.map.sides)}
            self.app.push(Picker(self.app, tr("Play as"), rows, lambda side: self._play(int(side))))

    def _play(self, side: int) -> None:
        if scenario := self.result.scenario:
            scenario = with_house_rules(scenario, self._house)
            seats = bot_seats(bot_lineup((), scenario))
            seats[side] = Seat(tr("You"))
            self.app.return_to, self.app.tried = self, scenario
            self.app.play(Match(scenario, seats, seed=randrange(1 << 31), deploy=True))

    def _toggle_test(self) -> None:
        if self.trial and self.trial.running:
            self.trial.stop()
        elif self._playable() and self.result.scenario:
            self.trial, self.shown = TrialRun(with_house_rules(self.result.scenario, self._house)), "falls"
            self._tested_triggers = [entry.title for entry in forms.entries(self.document) if entry.form == "triggers"]

    def _report(self) -> None:
        if self.trial:
            self.app.push(TrialReportScene(self.app, self.trial, self._tested_triggers))

    def draw(self, canvas: Canvas) -> None:
        self._follow_terrain()
        room, tools = canvas.rect.copy(), self.tools
        bar, left = cut_top(room, 46, 6), cut_left(room, min(330, max(246, room.width * 26 // 100)), 6)
        right = cut_right(room, min(350, max(300, canvas.rect.width * 28 // 100)), 6) if tools.tool == POINTER else None
        foot = cut_bottom(room, 92, 6)
        self.camera.resize(canvas.pixels(room))
        canvas.toast_area = room
        self.board.draw(canvas.surface, self.view, scale=canvas.scale, over=partial(self._draw_marks, canvas.scale))
        self._draw_bar(canvas, bar)
        for panel in (left, foot, *([right] if right else [])):
            canvas.panel(panel)
        self._draw_left(canvas, left.inflate(-12, -12))
        if right:
            right = right.inflate(-16, -14)
            canvas.caption(tools.entry.title.strip(), cut_top(right, 18, 4).topleft, right.width)
            self._form.draw(canvas, right, self.result.scenario or self.result.faulty)
        self._draw_foot(canvas, foot.inflate(-20, -10))

    @property
    def _hovered(self) -> Square | None:
        return self.camera.square_at(self.app.pointer) if self.app.pointer else None

    def _draw_marks(self, scale: float, pen: Pen) -> None:
        tools, hovered = self.tools, self._hovered
        overlays.draw_overlay(pen, self.shown, self.view, hovered, self.trial.falls if self.trial else {})
        overlays.draw_starts(pen, self.document.rows)
        draw_coordinates(pen, scale)
        if faulty := self.result.faulty:
            MapNotes(names=True, mines=True).draw(pen, faulty)
        self._marks.draw(pen, self.document, tools.entry if tools.tool == POINTER else None)
        overlays.draw_faults(pen, self.result.faults)
        if tools.box:
            overlays.draw_selection(pen, tools.box)
        if tools.tool != POINTER:
            overlays.draw_axes(pen, self.document.rows, tools.symmetry)
        if (square := hovered or tools.start) and tools.held:
            overlays.draw_clip(pen, tools.held, square, tools.preview(square), tileset_of(self.view.map.theme, "clear"))
        elif square:
            pen.fill(tools.preview(square), theme.TEXT, 0.35)

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        canvas.panel(bar, radius=0)
        bar, key, document = bar.inflate(-12, -12), self.key_label, self.document
        leave = partial(self.app.before_leaving, self.app.pop)
        canvas.button(cut_left(bar, 70), tr("Back"), leave, look="quiet", tip=tr("Unsaved work is kept for next time."))
        canvas.button(cut_right(bar, 80), tr("Save"), self._save, look="primary", tip=key("save"))
        tip = tr("Saves it, and makes one file of it with all that it needs, to send to a friend")
        canvas.button(cut_right(bar, 70), tr("Share"), self._share, tip=tip)
        tip = tr("Try it against bots ({key})", key=key("try"))
        canvas.button(cut_right(bar, 70), tr("Play"), self._choose_side, tip=tip)
        label = tr("Stop") if self.trial and self.trial.running else tr("Test")
        canvas.button(cut_right(bar, 70), label, self._toggle_test, tip=tr("Let bots play it"))
        toggle = partial(setattr, self, "_house", () if self._house else HOUSE_RULES)
        house = tr("House rules")
        tip = tr("Play and test it with all the house rules. They are not saved in the map.")
        canvas.button(
            cut_right(bar, canvas.width_of(house, bold=True) + 18), house, toggle, selected=bool(self._house), tip=tip
        )
        labels = {name: tr(label) for name, label in overlays.OVERLAYS.items()}
        choice(canvas, cut_right(bar, 160), "overlay", labels, self.shown, partial(setattr, self, "shown"))
        for action, label, possible in (
            ("redo", tr("Redo"), document.can_redo),
            ("undo", tr("Undo"), document.can_undo),
        ):
            canvas.button(cut_right(bar, 66), label, partial(self.act, action) if possible else None, tip=key(action))
        name = str(document.get(("name",)) or self.file.name)
        name = tr("{name} (unsaved)", name=name) if self.file.unsaved else name
        canvas.text(name, bar.midleft, 17, bold=True, anchor="midleft", width=bar.width)

    def _draw_left(self, canvas: Canvas, room: Rect) -> None:
        tools = self.tools
        terrain, things = columns(cut_top(room, 30), 1, 1, gap=3)
        canvas.button(
            terrain, tr("Terrain"), partial(tools.choose, "brush"), selected=tools.tool != POINTER, size=SMALL
        )
        canvas.button(things, tr("Mission"), partial(tools.choose, POINTER), selected=tools.tool == POINTER, size=SMALL)
        if tools.tool == POINTER:
            panels.draw_entry_panel(
                canvas, room, tools, self.key_label, partial(ask_what_to_add, self.app, tools), self._show_entry
            )
        else:
            stamp = partial(choose_stamp, self.app, tools, look := self.view.map.theme)
            panels.draw_terrain_panel(canvas, room, tools, look, self.key_label, self._rotate, stamp)

    def _draw_foot(self, canvas: Canvas, room: Rect) -> None:
        if self.trial and self.shown == "falls" and not (self.tools.pick or self.tools.held):
            panels.draw_trial(canvas, cut_right(room, room.width * 3 // 5, 12), self.trial, self._report)
        line, pick, square = cut_top(room, 20, 2), self.tools.pick, self._hovered
        where = f"{square[0]},{square[1]}  {tr(TERRAIN[self.view.terrain[square].id])}" if square else ""
        canvas.text(where, cut_left(line, 150 if square else 0, 0).topleft, SMALL, bold=True, width=150)
        hint = pick.hint if pick else tr(overlays.LEGENDS.get(self.shown, _HINT))
        if held := self.tools.held:
            keys = {action: self.key_label(action) for action in ("rotate", "mirror")}
            hint = tr("Each click pastes. {rotate} rotates, {mirror} mirrors, Esc ends.", **keys)
        canvas.text(hint, line.topleft, SMALL, theme.GOLD if pick or held else theme.MUTED, width=max(1, line.width))
        panels.draw_faults(canvas, room, self.result.faults, self._go_to)
