"""Draws a presentation: the score bar, the board, and under it the words, which never cover it."""

from functools import partial

from pygame import Rect

from game.ui import theme
from game.ui.spectator.captions import draw_caption, ring_square
from game.ui.spectator.presentation.cards import draw_result, draw_squad, draw_title
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.score_bar import draw_score_bar
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_bottom, cut_top

_BAR, _CAPTION, _SQUAD = 62, 62, 158
_CAPTION_SIZES = (23, 20, 17, 14, 12)
_LABEL_SCALE = 1.25
"""Names and figures on the board are larger than in play, to be read from across a room."""


def place_board(canvas: Canvas, presenter: Presenter) -> tuple[Rect, Rect, Rect]:
    """Lays the canvas out, and gives the score bar, the board and the band under it."""
    page, kind = canvas.rect.copy(), presenter.card.kind if presenter.card else None
    bar = cut_top(page, 0 if kind == "title" else _BAR, 0)
    band = cut_bottom(page, 0 if kind == "title" else _SQUAD if kind == "squad" else _CAPTION, 0)
    presenter.place(canvas.pixels(page))
    return bar, page, band


def draw_presentation(canvas: Canvas, presenter: Presenter) -> Rect:
    """Fills the canvas, and gives the board's place."""
    bar, page, band = place_board(canvas, presenter)
    card, viewer = presenter.card, presenter.viewer
    kind = card.kind if card else None
    view, stage = viewer.view, viewer.animator.stage
    stage.names, stage.order_icons = kind in (None, "squad"), False
    ring = partial(ring_square, square=presenter.square if presenter.caption else None)
    viewer.board.draw(canvas.surface, view, stage, scale=canvas.scale * _LABEL_SCALE, under=ring)
    if kind == "title":
        draw_title(canvas, page, view, presenter.billing)
        if presenter.waiting_text:
            draw_caption(canvas, page, presenter.waiting_text)
        return page
    draw_score_bar(canvas, bar, view, presenter.billing, presenter.chances)
    if card and kind == "squad":
        draw_squad(canvas, band, view, card.side, presenter.billing)
        return page
    canvas.box(band, theme.INK, radius=0)
    if kind == "result":
        draw_result(canvas, page, view, presenter)
    if presenter.waiting_text:
        _draw_caption(canvas, band, presenter.waiting_text, theme.GOLD)
    elif presenter.caption:
        _draw_caption(canvas, band, presenter.caption, theme.TEXT if presenter.remark else theme.GOLD)
    else:
        about = "  ·  ".join(filter(None, (presenter.billing.stage, presenter.billing.title)))
        canvas.text(about, band.center, 15, theme.FAINT, anchor="center", width=band.width - 48)
    return page


def _draw_caption(canvas: Canvas, band: Rect, words: str, colour: theme.Colour) -> None:
    room = band.inflate(-48, -4)
    fitting = (size for size in _CAPTION_SIZES if canvas.height_of(words, room.width, size) <= room.height)
    size = next(fitting, _CAPTION_SIZES[-1])
    room.inflate_ip(0, min(0, canvas.height_of(words, room.width, size) - room.height))
    canvas.paragraph(words, room, size, colour, centred=True)
