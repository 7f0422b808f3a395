"""The saves screen: load, replay or delete a saved battle."""

from functools import partial

from pygame import Rect

from game.language import mark, proper, term_title, tr
from game.language.formats import date_and_time
from game.records import Save, SaveError, list_saves, load_record
from game.ui.menus import new_battle
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.menus.thumbnails import CachedPicture, read_picture
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.forms import labelled
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box
from game.words.saves import moment_text


def progress_of(save: Save) -> str:
    ended = save.label.over and save.label.turn
    return tr("ended in turn {turn}", turn=save.label.turn) if ended else moment_text(save.label.turn)


def _name(save: Save) -> str:
    """An autosave is called after its map."""
    return tr(save.name) if save.automatic else save.name


def _save_item(save: Save) -> ListItem:
    note = f"{date_and_time(save.saved)}  ·  {progress_of(save)}"
    return ListItem(_name(save), note, tr("autosave") if save.automatic else "")


class SavesScene(Page):
    title = mark("Saves and replays")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.controls.focus = "saves"
        self._picture = CachedPicture()
        self.resume()

    def resume(self) -> None:
        self.saves, self.broken = list_saves()
        self.chosen = max(0, min(self.chosen, len(self.saves) - 1))

    def commands(self) -> list[PageButton]:
        broken = partial(self.app.tell, tr("Saves that cannot be opened"), "\n\n".join(self.broken))
        commands = [PageButton(tr("{count} broken", count=len(self.broken)), broken, "danger")] if self.broken else []
        if not self.saves:
            return commands
        commands.append(PageButton(tr("Delete"), self._ask_to_delete, "danger"))
        if self.saves[self.chosen].label.over:
            return [*commands, PageButton(tr("Watch replay"), self._replay, "primary")]
        fogged = tr("This battle is not over, so it replays through your own fog.")
        commands.append(PageButton(tr("Watch replay"), self._replay, tip=fogged))
        return [*commands, PageButton(tr("Load"), self._open, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if not self.saves:
            words = tr(
                "There are no saves yet. Each battle is saved as you play, and Esc in a battle saves it by name."
            )
            draw_placeholder(canvas, section(canvas, body), words)
            return
        left, right = columns(body, 2, 3)
        rows = [_save_item(save) for save in self.saves]
        list_box(canvas, section(canvas, left), "saves", rows, self.chosen, self._choose, self._open)
        self._draw_save(canvas, section(canvas, right), self.saves[self.chosen])

    def _draw_save(self, canvas: Canvas, room: Rect, save: Save) -> None:
        canvas.text(_name(save), cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        players = list(map(proper, save.label.players))
        facts = {
            tr("Map"): f"{tr(save.label.map)}, {progress_of(save)}",
            tr("Rulebook"): term_title(save.label.rules),
            tr("Players"): tr("{one} against {other}", one=players[0], other=players[1])
            if len(players) == 2
            else ", ".join(players),
            tr("Saved"): date_and_time(save.saved),
        }
        for label, fact in reversed(facts.items()):
            place = labelled(canvas, cut_bottom(room, 24, 2), label, 0.18)
            canvas.text(fact, place.midleft, anchor="midleft", width=place.width)
        room.height -= 6
        if not self._picture.draw(canvas, room, save, partial(read_picture, save.picture)):
            draw_placeholder(canvas, room, tr("This save has no picture."))

    def _open(self) -> None:
        save = self.saves[self.chosen]
        if save.label.over:
            self._replay()
        else:
            self.app.before_leaving(partial(new_battle.resume_save, self.app, save.path))

    def _replay(self) -> None:
        with new_battle.show_errors(self.app, tr("The save cannot be opened")):
            path = self.saves[self.chosen].path
            self.app.replay(load_record(path), path)

    def _ask_to_delete(self) -> None:
        save = self.saves[self.chosen]
        words = tr("“{name}” ({progress}) will be gone for good.", name=_name(save), progress=progress_of(save))
        self.app.confirm(tr("Delete the save?"), words, tr("Delete"), partial(self._delete, save), danger=True)

    def _delete(self, save: Save) -> None:
        try:
            save.delete()
        except SaveError as error:
            self.app.tell(tr("The save was not deleted"), str(error))
        self.resume()
