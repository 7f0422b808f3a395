"""The editor's first page: unsaved work, a blank or generated map, or any map to edit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import randrange

from pygame import Rect

from game.content.errors import ContentError
from game.content.io.files import read_toml
from game.content.io.paths import MAPS, TILED_SUFFIXES
from game.content.library import Library
from game.content.maps import generator
from game.content.maps.loading import map_paths
from game.content.mods.archive import is_unpacked
from game.editor.files import MapFile, discard_draft, export_tiled, list_drafts, read_draft
from game.editor.forms import blank_map
from game.editor.toml_edit import find_key
from game.language import tr
from game.language.names import title_of
from game.ui.editor.scene import EditorScene
from game.ui.menus.page import Page, PageButton, section
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import centred
from game.ui.widgets.lists import ListItem, list_box
from game.words.editor import VALUES


class EditorStartScene(Page):
    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.title, self.controls.focus = tr("Map editor"), "maps"
        self.resume()

    def resume(self) -> None:
        self._rows: list[tuple[ListItem, Callable[[], MapFile]]] = []
        self._drafts: list[Path] = []
        self.chosen = 0
        for path in list_drafts():
            with suppress(ContentError):
                if (draft := read_draft(path)).changed:
                    row = ListItem(draft.title, tr("Unsaved work: go on with it"))
                    self._rows.append((row, partial(MapFile.recover, path)))
                    self._drafts.append(path)
        self._rows.append(
            (ListItem(tr("Blank map"), tr("Open ground, and two sides")), lambda: MapFile(blank_map(), "untitled"))
        )
        for kind in generator.KINDS:
            self._rows.append(
                (
                    ListItem(
                        tr("New map: {kind}", kind=tr(VALUES.get(kind, title_of(kind)))),
                        tr("A generated map, different each time"),
                    ),
                    partial(_generated, kind, self.app.library),
                )
            )
        for name, path in sorted(map_paths(self.app.library).items(), key=lambda pair: pair[1].parent == MAPS):
            note = (
                tr("Saved as a copy")
                if path.parent == MAPS or is_unpacked(path) or path.suffix.lower() in TILED_SUFFIXES
                else str(path)
            )
            self._rows.append((ListItem(_title(name, path), note), partial(MapFile.open, path)))

    def commands(self) -> Sequence[PageButton]:
        ask = partial(
            self.app.confirm, tr("Discard this work?"), tr("Its unsaved changes will be lost."), tr("Discard")
        )
        drafts = self._drafts[self.chosen : self.chosen + 1]
        discard = partial(ask, partial(self._discard, drafts[0]), True) if drafts else None
        return [
            PageButton(
                tr("Export for Tiled"), self._export, tip=tr("Copies the template and tileset to the data folder.")
            ),
            PageButton(tr("Discard"), discard, "danger"),
            PageButton(tr("Open"), self._open, "primary"),
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        room = section(canvas, centred(body, 720, body.height), tr("Start from"))
        list_box(canvas, room, "maps", [row for row, _ in self._rows], self.chosen, self._choose, self._open)

    def _open(self) -> None:
        try:
            self.app.push(EditorScene(self.app, self._rows[self.chosen][1]()))
        except ContentError as error:
            self.app.tell(tr("This map cannot be opened"), str(error))

    def _discard(self, draft: Path) -> None:
        try:
            discard_draft(draft)
        except ContentError as error:
            self.app.toast(tr("It cannot be removed: {cause}.", cause=error.faults[0].cause), bad=True)
        except OSError as error:
            self.app.toast(tr("It cannot be removed: {cause}.", cause=error.strerror), bad=True)
        self.resume()

    def _export(self) -> None:
        try:
            self.app.tell(
                tr("Tiled template"), tr("Open template.tmx in Tiled. It is in {folder}", folder=export_tiled())
            )
        except OSError as error:
            self.app.toast(tr("The template cannot be written: {cause}.", cause=error.strerror or error), bad=True)


def _title(name: str, path: Path) -> str:
    """Reading every map whole would stall the page. A Tiled or faulty one goes by its file's name."""
    with suppress(ContentError):
        tables = {} if path.suffix.lower() in TILED_SUFFIXES else read_toml(path)
        if isinstance(title := tables.get(find_key(tables, "name")), str) and title.strip():
            return tr(title.strip())
    return title_of(name)


def _generated(kind: str, library: Library) -> MapFile:
    return MapFile(generator.generate_map(generator.Request(kind, randrange(1 << 20)), library), kind)
