"""The list of lessons."""

from pygame import Rect

from game.language import mark, tr, trn
from game.ui import theme
from game.ui.board.picture import map_picture
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.thumbnails import CachedPicture
from game.ui.scene import SceneManager
from game.ui.tutorial.lessons import lessons
from game.ui.tutorial.scene import LessonScene
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.forms import check_mark
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view


class LessonsScene(Page):
    title = mark("Tutorial")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.controls.focus = "lessons"
        self._picture = CachedPicture()
        self.resume()

    def resume(self) -> None:
        learnt = self.app.settings.lessons
        self.chosen = next((index for index, lesson in enumerate(lessons()) if lesson.name not in learnt), 0)

    def commands(self) -> list[PageButton]:
        return [PageButton(tr("Start lesson"), self._start, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        left, right = columns(body, 1, 2)
        learnt = [lesson.name in self.app.settings.lessons for lesson in lessons()]
        rows = [
            ListItem(
                tr(lesson.title),
                tr("Finished") if done else trn("{count} step", "{count} steps", len(lesson.exercises)),
            )
            for lesson, done in zip(lessons(), learnt, strict=True)
        ]

        def emblem(index: int, place: Rect) -> None:
            canvas.box(place.inflate(-8, -8), theme.INK, theme.GOOD if learnt[index] else theme.FAINT, place.height)
            if learnt[index]:
                check_mark(canvas, place.center)
            else:
                canvas.text(str(index + 1), place.center, bold=True, anchor="center")

        list_box(canvas, section(canvas, left), "lessons", rows, self.chosen, self._choose, self._start, emblem)
        lesson, room = lessons()[self.chosen], section(canvas, right)
        canvas.text(tr(lesson.title), cut_top(room, 26).topleft, HEADING, bold=True, width=room.width)
        text_view(canvas, cut_bottom(room, 46), "about", tr(lesson.summary))
        self._picture.draw(canvas, room, lesson.name, lambda size: map_picture(lesson.scenario(), size))

    def _start(self) -> None:
        self.app.push(LessonScene(self.app, lessons()[self.chosen]))
