"""The deployment screen's own panels: its title bar, and the list of what can be placed."""

from functools import partial

from pygame import Rect

from game.language import tr
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.ui import theme
from game.ui.board.sprites.tokens import portrait
from game.ui.play.deployment.draft import DeploymentDraft
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.layout import cut_left
from game.ui.widgets.lists import scroll_view
from game.words.figures import figure_name, side_name
from game.words.log.events import direction_name

_ROW = 54


def draw_title_bar(canvas: Canvas, rect: Rect, view: View, side: int) -> None:
    canvas.panel(rect, radius=0)
    rest = rect.inflate(-28, 0)
    canvas.text(tr("DEPLOYMENT"), cut_left(rest, 150).midleft, HEADING, bold=True, anchor="midleft")
    theme.side_mark(canvas.surface, side, canvas.pixel(cut_left(rest, 16, 4).center), canvas.px(6))
    words = tr("{side}: place your forces. Each side is hidden until all have deployed.", side=side_name(view, side))
    canvas.text(words, rest.midleft, BODY, theme.GOLD, anchor="midleft", width=rest.width)


def draw_forces(canvas: Canvas, rect: Rect, draft: DeploymentDraft) -> None:
    figures, view, memory = draft.figures, draft.view, canvas.controls.memory
    if memory.get("forces chosen") != draft.selected:
        memory["forces chosen"], place = draft.selected, draft.prompt.units.index(draft.selected)
        memory["forces"] = max(place - rect.height // _ROW + 1, min(place, memory.get("forces", 0)))
    for index, row in scroll_view(canvas, rect, "forces", [_ROW] * len(figures)):
        figure, row.height = figures[index], _ROW - 5
        name, selected = figure_name(view, figure.id), figure.id == draft.selected
        control = canvas.region(row, name, partial(draft.select, index), "", f"unit {index + 1}")
        fill = theme.RAISED if selected or canvas.hovered(control) else theme.PANEL
        canvas.box(row, fill, theme.ACCENT if selected else None)
        inner = row.inflate(-14, -10)
        picture = portrait(figure, view.catalogue, canvas.px(38))
        canvas.picture(picture, cut_left(inner, 38, 5))
        right = canvas.text(str(index + 1), inner.topright, 11, theme.FAINT, anchor="topright").left - 3
        canvas.text(name, inner.topleft, SMALL + 1, bold=True, width=right - inner.left)
        canvas.text(_pose_text(figure), inner.bottomleft, 12, theme.MUTED, anchor="bottomleft", width=inner.width)


def _pose_text(figure: Figure) -> str:
    way = direction_name(figure.position.facing)
    if figure.position.prone:
        return tr("Prone, {way}", way=way)
    return tr("Facing {way}", way=way) if isinstance(figure, Unit) else tr("Heading {way}", way=way)
