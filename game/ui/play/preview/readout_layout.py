"""Fits a readout to its panel, and draws it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.language import tr
from game.ui import theme
from game.ui.play.preview.readout import Block, Factors, GradeBar, Headline, Need, Note, Readout, Stat, Subhead, percent
from game.ui.theme import Colour
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import cut_left, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.rulebooks import are_colours

PADDING = 12
_ROW, _TIGHT_ROW, _TIGHT_TEXT = 19, 18, 11
_GRADE_SIGNS = ["++", "+", "−", "−−", "×"]


class _Strip(NamedTuple):
    height: int
    draw: Callable[[Rect], object]
    need: Need = Need.ODDS
    factor: bool = False


class ReadoutLayout:
    """A readout with its lines wrapped for a panel of this width."""

    def __init__(self, canvas: Canvas, readout: Readout, width: int) -> None:
        self._canvas, self._readout = canvas, readout
        self._strips = _strips(canvas, readout, width - 2 * PADDING)
        self.height = _height(self._strips) + 2 * PADDING

    def draw(self, rect: Rect, name: str = "readout") -> None:
        canvas, inner = self._canvas, rect.inflate(-2 * PADDING, -2 * PADDING)
        strips = self._strips if self.height <= rect.height else self._squeezed(inner)
        about = self._readout.title, self._readout.subtitle
        for index, place in scroll_view(canvas, inner, name, [strip.height for strip in strips], about=about):
            strips[index].draw(place)

    def _squeezed(self, room: Rect) -> list[_Strip]:
        """Set closer, and if need be with the odds and what helps and hurts them ahead of all else."""
        strips = _strips(self._canvas, self._readout, room.width, tight=True)
        if _height(strips) <= room.height:
            return strips
        strips = _strips(self._canvas, self._readout, room.width - SCROLL_BAR, tight=True)
        end = next((at for at in range(len(strips), 0, -1) if strips[at - 1].factor), 0)
        kept, moved = strips[:end], list[_Strip]()
        for need in (Need.ASIDE, Need.CAUTION, Need.OUTCOME):
            if _height(kept) > room.height:
                moved = [strip for strip in kept if strip.need == need] + moved
                kept = [strip for strip in kept if strip.need != need]
        return kept + moved + strips[end:]


def _height(strips: list[_Strip]) -> int:
    return sum(strip.height for strip in strips)


def draw_readout(canvas: Canvas, rect: Rect, readout: Readout, name: str = "readout") -> None:
    ReadoutLayout(canvas, readout, rect.width).draw(rect, name)


def _strips(canvas: Canvas, readout: Readout, width: int, tight: bool = False) -> list[_Strip]:
    def wrapped(words: str, size: int, colour: Colour, bold: bool = False, gap: int = 3) -> list[_Strip]:
        """A strip for each line, since the panel shows only whole strips."""

        def draw(line: str, place: Rect) -> None:
            canvas.text(line, place.topleft, size, colour, bold=bold)

        lines = canvas.wrap(words, width, size, bold)
        return [
            _Strip(canvas.line_height(size) + (0 if tight else 1 + gap) * (number == len(lines)), partial(draw, line))
            for number, line in enumerate(lines, 1)
        ]

    def strips_of(block: Block) -> list[_Strip]:
        match block:
            case Note(words, colour, need):
                return [strip._replace(need=need) for strip in wrapped(words, 12, colour)]
            case Subhead(words, need):
                fits = canvas.width_of(words.upper(), 11, True) <= width
                first, *rest = [words] if fits else canvas.wrap(words.upper(), width, 12, True)
                lines = [_Strip(22 if tight else 27, partial(_draw_subhead, canvas, first))]
                lines += wrapped(" ".join(rest), 12, theme.MUTED, True) if rest else []
                return [strip._replace(need=need) for strip in lines]
            case Headline():
                room = width - canvas.width_of(block.figure, 30, True) - 10
                height = max(38, canvas.height_of(block.words, room, 12)) + 6 * (not tight)
                return [_Strip(height, partial(_draw_headline, canvas, block))]
            case GradeBar():
                return [_Strip(44, partial(_draw_grades, canvas, block))]
            case Stat():
                room = _label_room(canvas, block, width)
                size = _TIGHT_TEXT if tight else SMALL
                label = canvas.height_of(block.label, room, size, block.total)
                height = max(_TIGHT_ROW if tight else _ROW, label) + 7 * block.total + 8 * (block.share is not None)
                return [_Strip(height, partial(_draw_line, canvas, block), block.need)]
            case Factors():
                blocks: list[Block] = [Subhead(tr("What helps and hurts")), *block.lines]
                return [strip._replace(factor=True) for each in blocks for strip in strips_of(each)]
        return []

    strips = wrapped(readout.title, BODY, theme.TEXT, True, 0) if readout.title else []
    strips += wrapped(readout.subtitle, 12, theme.MUTED) if readout.subtitle else []
    for words in filter(None, [readout.refusal, *readout.warnings]):
        strips.append(_Strip(canvas.height_of(words, width - 30, SMALL) + 14, partial(_draw_warning, canvas, words)))
    return strips + [strip for block in readout.shown(detailed=False).blocks for strip in strips_of(block)]


def _draw_warning(canvas: Canvas, words: str, place: Rect) -> None:
    box = place.inflate(0, -6)
    canvas.box(box, theme.mix(theme.PANEL, theme.BAD, 0.14), theme.BAD, 6)
    canvas.text("!", (box.left + 12, box.centery), BODY, theme.BAD, bold=True, anchor="center")
    canvas.paragraph(words, Rect(box.left + 24, box.top + 4, box.width - 30, box.height), SMALL)


def _draw_subhead(canvas: Canvas, words: str, place: Rect) -> None:
    canvas.caption(words, (place.left, place.bottom - 18), place.width)


def _draw_headline(canvas: Canvas, headline: Headline, place: Rect) -> None:
    left = canvas.text(headline.figure, place.midleft, 30, headline.colour, bold=True, anchor="midleft").right + 10
    height = min(place.height, canvas.height_of(headline.words, place.right - left, SMALL))
    canvas.paragraph(headline.words, Rect(left, place.centery - height // 2 + 1, place.right - left, height), SMALL)
    canvas.tip(place, headline.tip)


def grade_colours(grades: GradeBar) -> list[Colour]:
    """Hits have the table's colours, and misses are pale or grey."""
    *colours, pale = theme.GRADES.values()
    greys = [theme.mix(pale, theme.PANEL, 0.2 * (len(colours) - grade)) for grade in range(len(theme.GRADES))]
    return [*colours[: grades.hits], *greys[min(grades.hits, len(colours)) :]]


def _draw_grades(canvas: Canvas, grades: GradeBar, place: Rect) -> None:
    colours = are_colours(grades.names)
    marks = [name[0] for name in grades.names] if colours else _GRADE_SIGNS
    left = float(place.left)
    for name, mark, chance, colour in zip(grades.names, marks, grades.chances, grade_colours(grades), strict=True):
        right = left + place.width * chance
        part, left = Rect(round(left), place.top + 2, round(right) - round(left), 20), right
        canvas.box(part, colour, radius=0)
        canvas.tip(
            Rect(part.topleft, (part.width, 38)), tr("{name}: {chance} of rolls.", name=name, chance=percent(chance))
        )
        wished = [mark] if colours else [name, mark]
        shown = next((words for words in wished if canvas.width_of(words, 11, True) <= part.width), "")
        canvas.text(shown, part.center, 11, theme.TEXT if sum(colour) < 400 else theme.INK, bold=True, anchor="center")
        if canvas.width_of(figure := percent(chance)[:-1], 11) <= part.width:
            canvas.text(figure, (part.centerx, part.bottom + 1), 11, theme.MUTED, anchor="midtop")


def _label_room(canvas: Canvas, line: Stat, width: int) -> int:
    indent = 20 if line.icon else 14 * (line.side is not None)
    return max(40, width - indent - canvas.width_of(line.value, SMALL, True) - 4)


def _draw_line(canvas: Canvas, line: Stat, place: Rect) -> None:
    room = _label_room(canvas, line, place.width)
    canvas.tip(place, line.tip)
    if line.total:
        canvas.box(Rect(cut_top(place, 6, 0).move(0, 3).topleft, (place.width, 1)), theme.LINE, radius=0)
    if line.share is not None:
        theme.bar(canvas.surface, canvas.pixels(Rect(place.left, place.bottom - 7, place.width, 4)), line.share)
    if line.icon:
        canvas.surface.blit(line.icon(canvas.px(16)), canvas.pixel(cut_left(place, 20, 0).move(0, 1).topleft))
    elif line.side is not None:
        centre = canvas.pixel((cut_left(place, 14, 0).left + 4, place.top + 10))
        theme.side_mark(canvas.surface, line.side, centre, canvas.px(4))
    canvas.paragraph(line.label, Rect(place.topleft, (room, place.height)), SMALL, bold=line.total)
    canvas.text(line.value, place.topright, SMALL, line.colour, bold=True, anchor="topright")
