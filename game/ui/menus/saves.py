"""The saves screen: load, replay or delete a saved battle."""

from functools import partial

from pygame import Rect

from game.records import Save, SaveError, list_saves, load_record
from game.ui.menus import new_battle
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.menus.thumbnails import CachedPicture, read_picture
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.forms import labelled
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box


def progress_of(save: Save) -> str:
    if not save.label.turn:
        return "deployment"
    return f"ended in turn {save.label.turn}" if save.label.over else f"turn {save.label.turn}"


def _save_item(save: Save) -> ListItem:
    note = f"{save.saved:%d %b %H:%M}  ·  {progress_of(save)}"
    return ListItem(save.name, note, "autosave" if save.automatic else "")


class SavesScene(Page):
    title = "Saves and replays"

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.controls.focus = "saves"
        self._picture = CachedPicture()
        self.resume()

    def resume(self) -> None:
        self.saves, self.broken = list_saves()
        self.chosen = max(0, min(self.chosen, len(self.saves) - 1))

    def commands(self) -> list[PageButton]:
        broken = partial(self.app.tell, "Saves that cannot be opened", "\n\n".join(self.broken))
        commands = [PageButton(f"{len(self.broken)} broken", broken, "danger")] if self.broken else []
        if not self.saves:
            return commands
        commands.append(PageButton("Delete", self._ask_to_delete, "danger"))
        if self.saves[self.chosen].label.over:
            return [*commands, PageButton("Watch replay", self._replay, "primary")]
        fogged = "This battle is not over, so it replays through your own fog."
        commands.append(PageButton("Watch replay", self._replay, tip=fogged))
        return [*commands, PageButton("Load", self._open, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if not self.saves:
            words = "There are no saves yet. Each battle is saved as you play, and Esc in a battle saves it by name."
            draw_placeholder(canvas, section(canvas, body), words)
            return
        left, right = columns(body, 2, 3)
        rows = [_save_item(save) for save in self.saves]
        list_box(canvas, section(canvas, left), "saves", rows, self.chosen, self._choose, self._open)
        self._draw_save(canvas, section(canvas, right), self.saves[self.chosen])

    def _draw_save(self, canvas: Canvas, room: Rect, save: Save) -> None:
        canvas.text(save.name, cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        facts = {
            "Map": f"{save.label.map}, {progress_of(save)}",
            "Rulebook": save.label.rules.capitalize(),
            "Players": (" against " if len(save.label.players) == 2 else ", ").join(save.label.players),
            "Saved": f"{save.saved:%d %B %Y, %H:%M}",
        }
        for label, fact in reversed(facts.items()):
            place = labelled(canvas, cut_bottom(room, 24, 2), label, 0.18)
            canvas.text(fact, place.midleft, anchor="midleft", width=place.width)
        room.height -= 6
        if not self._picture.draw(canvas, room, save, partial(read_picture, save.picture)):
            draw_placeholder(canvas, room, "This save has no picture.")

    def _open(self) -> None:
        save = self.saves[self.chosen]
        if save.label.over:
            self._replay()
        else:
            self.app.before_leaving(partial(new_battle.resume_save, self.app, save.path))

    def _replay(self) -> None:
        with new_battle.show_errors(self.app, "The save cannot be opened"):
            path = self.saves[self.chosen].path
            self.app.replay(load_record(path), path)

    def _ask_to_delete(self) -> None:
        save = self.saves[self.chosen]
        words = f"“{save.name}” ({progress_of(save)}) will be gone for good."
        self.app.confirm("Delete the save?", words, "Delete", partial(self._delete, save), danger=True)

    def _delete(self, save: Save) -> None:
        try:
            save.delete()
        except SaveError as error:
            self.app.tell("The save was not deleted", str(error))
        self.resume()
