"""The cards of a presentation: the title, a squad, and the result."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.language import proper, term, tr
from game.model.view import View
from game.records.session import Forfeit
from game.tactics.goals import active_goals
from game.ui import theme
from game.ui.board.sprites.portraits import unit_face
from game.ui.spectator.captions import result_title
from game.ui.spectator.presentation.billing import Billing
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_top
from game.words.outcomes import outcome_reason

_WIDTH, _MOST_TEXT = 820, 96
_FACE, _FACE_CELL = 72, 136
_SHADE, _BLUR = (78, 82, 98), 5


def _shade(canvas: Canvas, area: Rect, height: int) -> Rect:
    """Blurs and dims an area, and gives the room for a card in its middle."""
    behind = canvas.surface.subsurface(canvas.pixels(area).clip(canvas.surface.get_rect()))
    small = pygame.transform.smoothscale_by(behind, 1 / canvas.px(_BLUR))
    small.fill(_SHADE, special_flags=pygame.BLEND_RGB_MULT)
    behind.blit(pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), behind.size))
    return Rect(0, 0, min(_WIDTH, area.width - 48), height).move_to(center=area.center)


def draw_headline(canvas: Canvas, room: Rect, words: str, rule: theme.Colour) -> None:
    size = next((size for size in (54, 44, 36) if canvas.width_of(words, size, True) <= room.width), 28)
    canvas.text(words, cut_top(room, 76, 0).center, size, bold=True, anchor="center", width=room.width)
    canvas.box(Rect(0, 0, 96, 4).move_to(center=cut_top(room, 12, 14).center), rule, radius=2)


def _sides(canvas: Canvas, row: Rect, names: Sequence[str], notes: Sequence[str]) -> None:
    row = row.inflate(-max(0, row.width - 250 * len(notes)), 0)
    for side, (place, note) in enumerate(zip(columns(row, *[1] * len(notes)), notes, strict=True)):
        theme.side_mark(canvas.surface, side, canvas.pixel((place.centerx, place.top + 12)), canvas.px(10))
        name, colour = names[side], theme.mix(theme.side_colour(side), theme.TEXT, 0.45)
        canvas.text(name, (place.centerx, place.top + 28), 24, colour, bold=True, anchor="midtop", width=place.width)
        canvas.text(note, (place.centerx, place.top + 62), BODY + 1, theme.MUTED, anchor="midtop", width=place.width)


def draw_title(canvas: Canvas, area: Rect, view: View, billing: Billing) -> None:
    goals = list(dict.fromkeys(tr(status.goal.title) for status in active_goals(view)))
    words = billing.description or "  ·  ".join(goals[:2]) or tr("Last side standing")
    height = canvas.height_of(words, min(_WIDTH, area.width - 48), 21)
    room = _shade(canvas, area, 250 + height)
    place = "".join({tr(view.map.title)} - {billing.title})
    facts = "  ·  ".join(filter(None, (billing.stage, tr("{rules} rulebook", rules=term(view.rules)), place)))
    top = cut_top(room, 24, 0).center
    canvas.text(facts.upper(), top, SMALL + 1, theme.GOLD, bold=True, anchor="center", width=room.width)
    draw_headline(canvas, room, billing.title, theme.GOLD)
    canvas.paragraph(words, cut_top(room, height, 36), 21, centred=True)
    _sides(canvas, room, billing.names, billing.notes)


def draw_squad(canvas: Canvas, band: Rect, view: View, side: int, billing: Billing) -> None:
    """A side's name and goal, and a face for each unit that there is room for."""
    canvas.box(band, theme.INK, radius=0)
    canvas.box(Rect(band.topleft, (band.width, 3)), theme.side_colour(side), radius=0)
    room = band.inflate(-56, -36)
    heading = cut_left(room, 230, 16)
    colour = theme.mix(theme.side_colour(side), theme.TEXT, 0.45)
    canvas.text(billing.names[side], cut_top(heading, 40, 0).topleft, 28, colour, bold=True, width=heading.width)
    canvas.text(billing.notes[side], cut_top(heading, 24, 4).topleft, BODY, theme.MUTED, width=heading.width)
    if goals := active_goals(view, side):
        canvas.paragraph(tr(goals[0].goal.title), heading, BODY + 1)
    units, places = [unit for unit in view.units.values() if unit.side == side], room.width // (_FACE + 16)
    shown = units if len(units) <= places else units[: places - 1]
    width = min(_FACE_CELL, room.width // max(1, min(places, len(units))))
    for unit in shown:
        cell = cut_left(room, width, 0)
        face = unit_face(unit, view.catalogue, canvas.px(_FACE))
        canvas.surface.blit(face, face.get_rect(midtop=canvas.pixel(cell.midtop)))
        weapon = tr(view.catalogue.title(unit.kit.arms[0].name)) if unit.kit.arms else tr("Unarmed")
        top, most = cell.top + _FACE + 4, width - 6
        canvas.text(proper(unit.sheet.name), (cell.centerx, top), BODY, bold=True, anchor="midtop", width=most)
        box = Rect(cell.left + 3, top + 21, most, band.bottom - top - 21)
        canvas.paragraph(weapon, box, SMALL - 1, theme.MUTED, centred=True)
    if more := len(units) - len(shown):
        canvas.text(f"+{more}", (room.left + width // 2, room.top + _FACE // 2), 24, theme.MUTED, anchor="center")


def draw_result(canvas: Canvas, area: Rect, view: View, presenter: Presenter) -> None:
    names, outcome = presenter.billing.names, view.outcome
    rows = [*presenter.verdicts, *(_forfeit_row(forfeit, names[forfeit.side]) for forfeit in presenter.forfeits)]
    heights = [min(_MOST_TEXT, canvas.height_of(words, min(_WIDTH, area.width - 48), BODY + 1)) for _, words in rows]
    room = _shade(canvas, area, 236 + sum(heights) + 34 * len(rows))
    if outcome:
        title = result_title(view.map, names, outcome.winner)
        reason = "  ·  ".join((outcome_reason(outcome), tr("turn {turn}", turn=view.turn)))
    elif presenter.winner is not None:
        title, reason = result_title(view.map, names, presenter.winner), tr("Won by forfeit")
    elif presenter.forfeits:
        title, reason = tr("No winner"), tr("Both bots forfeit")
    else:
        title, reason = tr("The battle goes on"), tr("Shown as far as turn {turn}", turn=view.turn)
    draw_headline(canvas, room, title, theme.side_colour(presenter.winner))
    canvas.text(reason, cut_top(room, 26, 18).center, HEADING + 2, anchor="center", width=room.width)
    _sides(canvas, cut_top(room, 90, 14), names, [_survivors(view, side) for side in range(len(names))])
    for (heading, words), height in zip(rows, heights, strict=True):
        canvas.text(heading.upper(), cut_top(room, 20, 0).center, SMALL, theme.GOLD, bold=True, anchor="center")
        canvas.paragraph(words, cut_top(room, height, 14), BODY + 1, centred=True)


def _forfeit_row(forfeit: Forfeit, name: str) -> tuple[str, str]:
    if forfeit.turn is None:
        return tr("{name} could not be loaded", name=name), forfeit.cause
    if not forfeit.turn:
        return tr("{name} failed while deploying", name=name), forfeit.cause
    return tr("{name} failed in turn {turn}", name=name, turn=forfeit.turn), forfeit.cause


def _survivors(view: View, side: int) -> str:
    if side in view.mission.conceded:
        return tr("Conceded")
    fates = [unit.health.fate for unit in view.units.values() if unit.side == side]
    counts = {"up": fates.count("up"), "all": len(fates), "away": fates.count("escaped")}
    if counts["away"]:
        return tr("{up} of {all} standing, {away} away", **counts)
    return tr("{up} of {all} standing", **counts)
