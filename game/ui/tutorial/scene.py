"""The lesson screen: the battle screen, with an instruction card under the board."""

from pygame import Rect

from game.language import tr
from game.language.text import PLACE
from game.records import Record
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.new_battle import quick_battle, random_seed
from game.ui.play import BattleScene
from game.ui.play.controller import OrderController
from game.ui.play.selection import ClickPreview
from game.ui.scene import SceneManager
from game.ui.tutorial.lessons import Lesson, lessons
from game.ui.tutorial.tracker import LessonTracker
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Callback
from game.ui.widgets.layout import cut_bottom, cut_right, cut_top

_CARD = 116
_RING = 0.72
"""Its radius, in squares."""


class LessonScene(BattleScene):
    keys = ("tutorial", *BattleScene.keys)
    recaps = False

    def __init__(
        self,
        app: SceneManager,
        lesson: Lesson,
        then: Callback | None = None,
        past: Record | None = None,
        place: int = 0,
    ) -> None:
        """`then` follows the lesson, in place of the next one. With `past`, it goes on from there at step `place`."""
        super().__init__(app, lesson.match(random_seed(), past))
        self.lesson, self._then = lesson, then
        self.coach = LessonTracker(lesson, self.match, place)
        self._card = Rect()
        # The coach's card takes the place of a briefing.
        self._unbriefed.clear()

    @property
    def kept(self) -> None:
        return None

    @property
    def enter_commits(self) -> bool:
        return not self.coach.waits_for_next and self.coach.missed_at is None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.ordering or self.table.over:
            armed = self.controller and self.controller.desk.armed
            equipped = self.coach.exercise.button in ("", armed and armed.name)
            self.coach.observe(self.orders, self.view, self.cursor.square if equipped else None)

    def act(self, action: str) -> bool:
        if action == "skip-step" or (action == "commit" and self.coach.waits_for_next):
            self._next()
        elif action == "commit" and self.coach.missed_at is not None:
            self._try_again()
        elif action == "restart":
            self._restart()
        else:
            return super().act(action)
        return True

    def finish(self) -> None:
        """The battle has ended before the lesson."""
        answers = [
            DialogButton(tr("Go on"), self._complete_lesson),
            DialogButton(tr("Start again"), self._restart, "primary"),
        ]
        self.app.push(Dialog(self.app, tr("The fight is over"), tr("It ended before the lesson did."), answers))

    def _restart(self) -> None:
        self.app.replace(LessonScene(self.app, self.lesson, self._then))

    def _try_again(self) -> None:
        past = self.match.record().until(self.coach.missed_at or 0)
        self.app.replace(LessonScene(self.app, self.lesson, self._then, past, self.coach.place))

    @property
    def _following(self) -> Lesson | None:
        later = () if self.lesson.rulebook else lessons()[lessons().index(self.lesson) + 1 :]
        return next((lesson for lesson in later if not lesson.rulebook), None)

    def _next(self) -> None:
        if self.coach.last:
            self._complete_lesson()
        else:
            self.coach.advance()

    def _complete_lesson(self) -> None:
        app = self.app
        app.change_settings(lessons=tuple(dict.fromkeys([*app.settings.lessons, self.lesson.name])))
        if self._then:
            self._then()
        elif self._following:
            app.replace(LessonScene(app, self._following))
        else:
            app.pop()
            if not self.lesson.rulebook:
                self._offer_battle()

    def _offer_battle(self) -> None:
        app = self.app
        words = tr(
            "That is all you need for a real fight. {key} opens the rules at any time.", key=self.key_label("help")
        )
        answers = [DialogButton(tr("Not now")), DialogButton(tr("Quick battle"), lambda: quick_battle(app), "primary")]
        app.push(Dialog(app, tr("The tutorial is finished"), words, answers))

    def frame_board(self, canvas: Canvas, area: Rect) -> None:
        before, self._card = self._card, cut_bottom(area, _CARD, 6)
        super().frame_board(canvas, area)
        if before != self._card:
            marks = [each.mark for each in self.lesson.exercises if each.mark and not isinstance(each.mark, str)]
            units = self.match.battle.view(None).units.values()
            self._framing.hold([*(unit.square for unit in units), *((x, y) for x, y in marks)], canvas.scale)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.ordering and self.coach.missed_at is None:
            self._draw_highlight(canvas)
        self._draw_card(canvas, self._card)

    def _draw_highlight(self, canvas: Canvas) -> None:
        exercise, ready = self.coach.exercise, self.coach.ready
        action = "commit" if ready and exercise.order else exercise.button
        drawn = self.controls.drawn
        # A narrow window has no room for every order's button.
        if control := drawn.get(action) or (drawn.get("more") if action and exercise.order == "aim" else None):
            ring = control.rect.inflate(canvas.px(6), canvas.px(6))
            theme.panel(canvas.surface, ring, None, theme.GOLD, canvas.px(11), canvas.px(3))

    def draw_over(self, pen: Pen, controller: OrderController, preview: ClickPreview) -> None:
        super().draw_over(pen, controller, preview)
        coach = self.coach
        if (
            coach.missed_at is None
            and (square := coach.marked(self.view))
            and not (coach.ready and coach.exercise.order)
        ):
            x, y = at = middle(square)
            arrow = (x - 1.5, y - 1.0), (x - _RING, y - 0.48)
            pen.ring(at, _RING, theme.INK, 6)
            pen.ring(at, _RING, theme.GOLD, 3)
            pen.arrow(arrow, theme.GOLD, 4)
            pen.keep_clear(at, 2 * _RING)
            pen.labels.keep_off(*map(pen.pixel, arrow))

    def _draw_card(self, canvas: Canvas, card: Rect) -> None:
        coach, key = self.coach, self.key_label
        canvas.panel(card, theme.PANEL, theme.GOLD)
        room = card.inflate(-24, -16)
        head = cut_top(room, 28, 6)
        if coach.missed_at is not None:
            again = cut_right(head, 110, 4)
            canvas.button(again, tr("Try again"), self._try_again, look="primary", tip=key("commit"), size=14)
        elif coach.waits_for_next:
            label = tr("Next") if not coach.last else tr("Next lesson") if self._following else tr("Finish")
            canvas.button(cut_right(head, 110, 4), label, self._next, look="primary", tip=key("commit"), size=14)
        else:
            canvas.button(cut_right(head, 110, 4), tr("Skip step"), self._next, tip=key("skip-step"), size=13)
        canvas.button(cut_right(head, 76), tr("Restart"), self._restart, look="quiet", tip=key("restart"), size=13)
        title = f"{lessons().index(self.lesson) + 1}. {tr(self.lesson.title)}"
        used = canvas.text(title, head.midleft, 15, theme.GOLD, bold=True, anchor="midleft", width=head.width - 60)
        steps = tr("{part} of {whole}", part=coach.place + 1, whole=len(self.lesson.exercises))
        canvas.text(steps, (used.right + 10, head.centery), 13, theme.MUTED, anchor="midleft")
        words = tr(coach.words, **{action: key(action) or tr("its button") for action in PLACE.findall(coach.words)})
        size = next((size for size in (17, 16, 15, 14) if canvas.height_of(words, room.width, size) <= room.height), 13)
        canvas.paragraph(words, room, size)
