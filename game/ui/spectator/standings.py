"""The standings: between the battles of a tournament or a run of demos, and with the winner at the end."""

from collections.abc import Sequence

from pygame import Rect

from game.language import listed, number, proper, tr, trn
from game.match.tally import Row
from game.ui import theme
from game.ui.scene import Scene, SceneManager
from game.ui.spectator.presentation.cards import draw_headline
from game.ui.spectator.presentation.presenter import SECONDS
from game.ui.spectator.scene import pause_button
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top

_WIDTH, _ROW, _FIGURE = 900, 44, 104
_LEAST_ROW = 26
_MOST_WINNERS = 3


def winner_text(rows: Sequence[Row]) -> str:
    """Ratings differ a little by chance, so those with the leader's results share the win."""
    names = [proper(row.name) for row in rows if row.score == rows[0].score]
    if len(names) == 1:
        return tr("{name} wins the tournament", name=names[0])
    return tr("The tournament is tied") if names[_MOST_WINNERS:] else tr("A tie: {names}", names=listed(names))


class StandingsScene(Scene):
    """It lies on the show, and goes back to it after a while. With no `coming` battle it is the end, and stays."""

    keys = ("watch",)
    unrepeated = ("skip", "pause")

    def __init__(self, app: SceneManager, rows: Sequence[Row], played: int, total: int | None, coming: str) -> None:
        super().__init__(app)
        self.rows, self._played, self._total, self._coming = rows, played, total, coming
        self._left, self._paused = SECONDS["standings"], False

    @property
    def busy(self) -> bool:
        return bool(self._coming) and not self._paused

    @property
    def changing(self) -> bool:
        return False

    def act(self, action: str) -> bool:
        if action == "pause":
            self._paused ^= True
        elif action in ("skip", "next-turn") and self._coming:
            self.app.pop()
        return action in ("pause", "skip", "next-turn")

    def back(self) -> None:
        """It leaves the show too."""
        if self._coming:
            self.app.pop()
        self.app.pop()

    def update(self, seconds: float) -> None:
        self._left -= seconds if self.busy else 0
        if self._left <= 0:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.rect.inflate(-48, -24)
        self._draw_buttons(canvas, cut_bottom(page, 42))
        room = centred(page, _WIDTH, 220 + _ROW * len(self.rows))
        if self._total is None:
            progress, title = trn("After {count} battle", "After {count} battles", self._played), tr("The tally")
        else:
            progress = tr("After battle {number} of {total}", number=self._played, total=self._total)
            title = tr("Standings") if self._coming else winner_text(self.rows)
        canvas.text(progress.upper(), cut_top(room, 24, 0).center, SMALL + 1, theme.GOLD, bold=True, anchor="center")
        draw_headline(canvas, room, title, theme.GOLD)
        canvas.text(self._coming, cut_bottom(room, 56, 0).center, 21, theme.MUTED, anchor="center", width=room.width)
        self._draw_table(canvas, room)

    def _draw_table(self, canvas: Canvas, room: Rect) -> None:
        rated, forfeits = self.rows[0].rating is not None, any(row.forfeits for row in self.rows)
        headings = [tr("Wins"), tr("Draws"), tr("Losses"), *[tr("Forfeits")] * forfeits, *[tr("Rating")] * rated]
        _draw_figures(canvas, cut_top(room, 24, 4), [heading.upper() for heading in headings], SMALL, theme.MUTED)
        shown = self.rows[: room.height // _LEAST_ROW]
        height = min(_ROW, room.height // len(shown))
        size = min(24, height - 10)
        for row in shown:
            place = 1 + [each.score for each in shown].index(row.score)
            line, colour = cut_top(room, height - 4, 4), theme.GOLD if place == 1 else theme.TEXT
            canvas.box(line, theme.RAISED if place == 1 else theme.PANEL)
            figures = [row.wins, row.draws, row.losses, *[row.forfeits] * forfeits]
            _draw_figures(canvas, line, [*map(str, figures), *[number(row.rating or 0, 1)] * rated], size, colour)
            canvas.text(str(place), cut_left(line, 52, 0).center, size, theme.MUTED, anchor="center")
            canvas.text(proper(row.name), line.midleft, size, colour, bold=True, anchor="midleft", width=line.width)

    def _draw_buttons(self, canvas: Canvas, strip: Rect) -> None:
        pause, go_on, leave = columns(cut_right(strip, 390), 1, 1, 1, gap=6)
        if self._coming:
            label = pause_button(self._paused).label
            canvas.button(pause, label, lambda: self.act("pause"), note=self.key_label("pause"), size=BODY - 1)
            canvas.button(go_on, tr("Next battle"), self.app.pop, note=self.key_label("skip"), size=BODY - 1)
        canvas.button(leave, tr("Leave"), self.back, note="Esc", tip=tr("Stop watching."), size=BODY - 1)


def _draw_figures(canvas: Canvas, line: Rect, figures: Sequence[str], size: int, colour: theme.Colour) -> None:
    """Cuts their cells off the right of the line."""
    for figure in reversed(figures):
        canvas.text(figure, cut_right(line, _FIGURE, 0).center, size, colour, anchor="center", width=_FIGURE - 4)
