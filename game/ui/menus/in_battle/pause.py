"""The pause menu, and its Save As dialog."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.language import tr
from game.match import Match
from game.model.view import View
from game.records import NameTaken, SaveError, save_named
from game.records.schema import MAX_LABEL_LENGTH
from game.ui import theme
from game.ui.dialog import dialog_frame
from game.ui.menus.help.reference import ReferenceScene
from game.ui.menus.in_battle.briefing import BriefingScene
from game.ui.menus.new_battle import briefing
from game.ui.menus.options import OptionsScene
from game.ui.menus.saves import SavesScene
from game.ui.menus.thumbnails import save_thumbnail
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.text_input import text_field
from game.words.saves import moment_text


class MenuEntry(NamedTuple):
    name: str
    """The id of its button."""
    label: str
    press: Callable[[], object]


MenuEntries = list[MenuEntry]


class PauseScene(Scene):
    overlay = True

    def __init__(self, app: SceneManager, view: View | None = None, extra: MenuEntries | None = None) -> None:
        """Without the `view` of the player at the screen, the briefing holds only what every side knows."""
        super().__init__(app)
        self._view, self._extra = view, extra or []
        self.controls.focus = "primary"

    def _entries(self) -> MenuEntries:
        app, match = self.app, self.app.match
        entries = [MenuEntry("primary", tr("Resume"), self.back)]
        if match:
            entries.append(MenuEntry("briefing", tr("Briefing"), partial(self._brief, match)))
        if match and match.standalone:
            entries.append(MenuEntry("save_as", tr("Save as…"), lambda: app.push(SaveAsScene(app, match))))
            entries.append(MenuEntry("load", tr("Load"), lambda: app.push(SavesScene(app))))
        return [
            *entries,
            *self._extra,
            MenuEntry("rules", tr("Rules"), lambda: app.push(ReferenceScene(app))),
            MenuEntry("options", tr("Options"), lambda: app.push(OptionsScene(app))),
            MenuEntry("home", app.home_label, partial(app.before_leaving, app.home)),
            MenuEntry("quit", tr("Quit"), app.quit),
        ]

    def _brief(self, match: Match) -> None:
        field = match.battle.scenario.field
        if self._view:
            self.app.push(BriefingScene(self.app, match, self._view))
        else:
            self.app.tell(tr(field.title), briefing(field))

    def draw(self, canvas: Canvas) -> None:
        entries, saved = self._entries(), self.app.match is not None
        step = min(46, (canvas.rect.height - 150) // len(entries))
        room = dialog_frame(canvas, tr("Paused"), 280, len(entries) * step + (40 if saved else -6))
        for name, label, press in entries:
            place = cut_top(room, step - 6, 6)
            canvas.button(place, label, press, look="primary" if name == "primary" else "plain", name=name)
        if saved:
            words = tr("The battle is saved each turn, and when you leave it.")
            canvas.paragraph(words, room.move(0, 4), SMALL, theme.MUTED, centred=True)


class SaveAsScene(Scene):
    overlay = True

    def __init__(self, app: SceneManager, match: Match) -> None:
        super().__init__(app)
        self.match = match
        self.name = f"{tr(match.battle.scenario.field.title)[:40]}, {moment_text(match.battle.turn)}"
        self.controls.focus = "name"

    def draw(self, canvas: Canvas) -> None:
        room, save = dialog_frame(canvas, tr("Save the battle"), 440, 92), self._save if self.name.strip() else None
        rename = partial(setattr, self, "name")
        text_field(canvas, cut_top(room, 36), "name", self.name, rename, longest=MAX_LABEL_LENGTH, enter=save)
        cancel, agree = columns(cut_bottom(room, 40), 1, 1)
        canvas.button(cancel, tr("Cancel"), self.back)
        canvas.button(agree, tr("Save"), save, look="primary", tip="" if save else tr("Give the save a name."))

    def _save(self, replace: bool = False) -> None:
        try:
            path = save_named(self.match.record(), self.name, replace)
        except NameTaken:
            self.app.confirm(
                tr("Replace the save?"),
                tr("There is already a save called “{name}”.", name=self.name.strip()),
                tr("Replace"),
                partial(self._save, True),
                danger=True,
            )
        except SaveError as error:
            self.app.tell(tr("The battle was not saved"), str(error))
        else:
            save_thumbnail(self.match, path)
            self.app.pop()
            self.app.toast(tr("Saved as “{name}”.", name=self.name.strip()))
