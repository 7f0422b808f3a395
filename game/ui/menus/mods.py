"""The Mods screen: what is installed, with its faults and what it replaces."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import WINDOWFOCUSGAINED, Event, Rect

from game.content.io.names import printable
from game.content.io.paths import data_folder
from game.content.library import reload_library
from game.content.mods.folders import installed_mods, mods_folder, mods_off, turn_mod
from game.language import tr, trn
from game.sharing.installed import ModReport, report_on
from game.sharing.installing import remove_mod
from game.ui import theme
from game.ui.menus.new_battle import show_errors
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.scene import SceneManager
from game.ui.system.file_manager import open_folder
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.layout import columns, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.words.mods import pack_lines, part_lines


def show_folder(app: SceneManager, folder: Path) -> None:
    try:
        open_folder(folder)
    except OSError:
        app.tell(tr("The folder cannot be opened from here"), tr("It is {folder}", folder=folder))


class ModsScene(Page):
    def __init__(self, app: SceneManager, chosen: Path | None = None) -> None:
        super().__init__(app)
        self.title, self.controls.focus = tr("Mods"), "mods"
        self._read()
        self.chosen = self.mods.index(chosen) if chosen in self.mods else 0

    def _read(self) -> None:
        self.app.reload_files()
        self.mods, self.off = installed_mods(), mods_off()
        self.chosen = max(0, min(self.chosen, len(self.mods) - 1))
        self._reports: dict[Path, ModReport] = {}

    def handle(self, event: Event) -> None:
        if event.type == WINDOWFOCUSGAINED and (
            self.mods != installed_mods() or reload_library(self.app.library) is not self.app.library
        ):
            self._read()

    @property
    def busy(self) -> bool:
        return len(self._reports) < len(self.mods)

    def update(self, seconds: float) -> None:
        """Checks one mod a frame, the chosen one first."""
        for path in (*self.mods[self.chosen : self.chosen + 1], *self.mods):
            if path not in self._reports:
                self._reports[path] = report_on(path, self.app.library)
                return

    def hint(self) -> str:
        return tr("To install a pack, drop it on this window.")

    def commands(self) -> Sequence[PageButton]:
        folder = PageButton(tr("Open the data folder"), partial(show_folder, self.app, data_folder()))
        if not self.mods:
            return [folder]
        turn = tr("Turn on") if self.mods[self.chosen].name in self.off else tr("Turn off")
        return [
            folder,
            PageButton(tr("Remove"), self._ask_to_remove, "danger"),
            PageButton(turn, self._turn, "primary"),
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if not self.mods:
            words = tr("No mods are installed. Drop a pack, or the folder of a mod, on this window.")
            draw_placeholder(canvas, section(canvas, body), words)
            return
        left, right = columns(body, 2, 3)
        rows = [self._row(path) for path in self.mods]
        list_box(canvas, section(canvas, left), "mods", rows, self.chosen, self._choose, self._turn)
        room, path = section(canvas, right), self.mods[self.chosen]
        canvas.text(printable(path.name), cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        if report := self._reports.get(path):
            if report.faults:
                faults = "\n".join(str(fault).removeprefix(f"{mods_folder()}{os.sep}") for fault in report.faults)
                height = min(room.height // 2, canvas.height_of(faults, room.width - 20) + 8)
                text_view(canvas, cut_top(room, height), "faults", faults, colour=theme.BAD)
            text_view(canvas, room, "contents", "\n".join(pack_lines(report.parts, report.replaces)))

    def _row(self, path: Path) -> ListItem:
        report = self._reports.get(path)
        if report is None:
            note = tr("Checking…")
        elif report.faults:
            note = trn("{count} fault", "{count} faults", len(report.faults))
        else:
            note = next(iter(part_lines(report.parts)), tr("Empty"))
        return ListItem(printable(path.name), note, tr("Off") if path.name in self.off else tr("On"))

    def _turn(self) -> None:
        name = self.mods[self.chosen].name
        try:
            turn_mod(name, on=name in self.off)
        except OSError as error:
            self.app.toast(tr("The choice cannot be saved: {cause}.", cause=error.strerror), bad=True)
        self._read()

    def _ask_to_remove(self) -> None:
        path = self.mods[self.chosen]
        words = tr("It will be moved to removed-mods in the data folder. Saved battles still open without it.")
        title = tr("Remove {name}?", name=printable(path.name))
        self.app.confirm(title, words, tr("Remove"), partial(self._remove, path), danger=True)

    def _remove(self, path: Path) -> None:
        with show_errors(self.app, tr("The mod was not removed")):
            remove_mod(path)
        self._read()
