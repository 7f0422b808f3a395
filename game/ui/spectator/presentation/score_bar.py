"""The score bar: each side's units and score, with the turn and the goal between them, over the chances."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.language import tr
from game.match.commentary.outlook import percent
from game.model.view import View
from game.tactics.goals import GoalStatus, goal_statuses
from game.ui import theme
from game.ui.spectator.presentation.billing import Billing
from game.ui.widgets.canvas import HEADING, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right

_MIDDLE = 230
_PIP = 22
_ROOM_FOR_A_CHANCE = 290
_ANCHORS: tuple[theme.Anchor, ...] = "midleft", "midright"


def draw_score_bar(canvas: Canvas, bar: Rect, view: View, billing: Billing, chances: Sequence[float] | None) -> None:
    canvas.box(bar, theme.INK, radius=0)
    if chances:
        _draw_chances(canvas, Rect(bar.left, bar.bottom - 5, bar.width, 5), view, chances)
    sides = [side for team in view.map.teams for side in team]
    statuses = [status for status in goal_statuses(view) if status.goal.required is not False]
    statuses.sort(key=lambda status: status.state != "active")
    room, half = bar.inflate(-40, 0), (len(sides) + 1) // 2
    wings = cut_left(room, (room.width - _MIDDLE) // 2, 0), cut_right(room, room.width - _MIDDLE, 0)
    for wing, group, mirrored in zip(wings, (sides[:half], sides[half:]), (False, True), strict=True):
        for place, side in zip(columns(wing, *[1] * len(group), gap=16), group, strict=True):
            own = (status for status in statuses if status.team == view.team_of(side) and _counts(status))
            chance = chances[side] if chances else None
            _draw_side(canvas, place, view, side, billing, next(own, None), chance, mirrored)
    canvas.text(
        tr("Turn {turn}", turn=max(1, view.turn)).upper(),
        (room.centerx, bar.top + 6),
        HEADING + 2,
        bold=True,
        anchor="midtop",
    )
    goal = tr(statuses[0].goal.title) if statuses else tr("Last side standing")
    canvas.text(goal, (room.centerx, bar.top + 34), SMALL, theme.GOLD, anchor="midtop", width=room.width - 12)


def _draw_chances(canvas: Canvas, strip: Rect, view: View, chances: Sequence[float]) -> None:
    """Each team's share of the strip is its chance of winning."""
    teams = [team[0] for team in view.map.teams]
    for side, part in zip(teams, columns(strip, *(chances[side] for side in teams), gap=2), strict=True):
        canvas.box(part, theme.side_colour(side), radius=0)


def _counts(status: GoalStatus) -> bool:
    return status.needed > 1 and status.rules.judged != "last turn"


def _draw_side(
    canvas: Canvas,
    place: Rect,
    view: View,
    side: int,
    billing: Billing,
    goal: GoalStatus | None,
    chance: float | None,
    mirrored: bool,
) -> None:
    """The name is at the screen's edge and the score towards its middle. Each unit has a pip, filled by its health."""
    outer, inner = (cut_right, cut_left) if mirrored else (cut_left, cut_right)
    colour = theme.side_colour(side)
    if goal:
        box = inner(place, 70, 10).inflate(0, -18)
        canvas.box(box, theme.mix(colour, theme.INK, 0.75), colour)
        score, needed = str(goal.progress), f"/{goal.needed}"
        left = box.centerx - (canvas.width_of(score, 26, True) + canvas.width_of(needed, SMALL + 1)) // 2
        drawn = canvas.text(score, (left, box.centery), 26, bold=True, anchor="midleft")
        canvas.text(needed, (drawn.right + 2, box.centery + 4), SMALL + 1, theme.MUTED, anchor="midleft")
    if chance is not None and place.width >= _ROOM_FOR_A_CHANCE:
        cell = inner(place, 76, 10)
        canvas.text(f"{percent(chance)}%", (cell.centerx, cell.top + 8), HEADING, colour, bold=True, anchor="midtop")
        canvas.text(tr("to win"), (cell.centerx, cell.top + 33), SMALL, theme.MUTED, anchor="midtop", width=cell.width)
    theme.side_mark(canvas.surface, side, canvas.pixel(outer(place, 22, 10).center), canvas.px(9))
    row, anchor = Rect(place.left, place.top + 6, place.width, 26), _ANCHORS[mirrored]
    name = canvas.text(
        billing.names[side], getattr(row, anchor), HEADING + 1, bold=True, anchor=anchor, width=row.width
    )
    outer(row, name.width, 10)
    if canvas.width_of(billing.notes[side], SMALL + 1) <= row.width:
        canvas.text(billing.notes[side], getattr(row.move(0, 2), anchor), SMALL + 1, theme.MUTED, anchor=anchor)
    units = [unit for unit in view.units.values() if unit.side == side]
    step = max(1, min(_PIP + 4, place.width // max(1, len(units))))
    row = Rect(place.left, place.top + 38, place.width, 9)
    for unit in units[: place.width // step]:
        pip = outer(row, step, 0).inflate(-min(4, step // 3), 0)
        if unit.up:
            canvas.box(pip, theme.LINE, radius=2)
            share = min(1, unit.health.points / max(1, unit.health.full))
            canvas.box(Rect(pip.topleft, (max(3, round(pip.width * share)), pip.height)), colour, radius=2)
        else:
            _draw_gone(canvas, pip, unit.health.fate == "escaped", colour)


def _draw_gone(canvas: Canvas, pip: Rect, escaped: bool, colour: theme.Colour) -> None:
    """An arrowhead for a unit that has left the field, and a cross for one that has fallen."""
    mark = canvas.pixels(Rect(0, 0, min(8, pip.width), 8).move_to(center=pip.center))
    ends = (mark.midright, mark.midright) if escaped else (mark.bottomright, mark.topright)
    for start, end in zip((mark.topleft, mark.bottomleft), ends, strict=True):
        pygame.draw.line(canvas.surface, colour if escaped else theme.MUTED, start, end, canvas.px(2))
