"""Draws what each guard in sight is watching, where it will walk, and when it will raise the alarm."""

from game.grid.tiles import SOLID
from game.language import tr
from game.model.awareness import Awareness
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.awareness import guard_zones
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen

STATE_COLOURS = {"unaware": theme.GOLD, "suspicious": theme.mix(theme.GOLD, theme.BAD, 0.6), "alert": theme.BAD}


def _guards(view: View) -> list[tuple[Unit, Awareness]]:
    marked = (unit for unit in view.units.values() if unit.extras.parts and unit.awake)
    return [(unit, awareness) for unit in marked if (awareness := unit.get(Awareness)) is not None]


def draw_guard_arcs(pen: Pen, view: View) -> None:
    for guard, awareness in _guards(view):
        if awareness.state == "alert":
            continue
        colour, (arc, close) = STATE_COLOURS[awareness.state], guard_zones(view, guard)
        ground = ~view.terrain.where(SOLID)
        pen.fill(arc & ground, colour, 0.17)
        pen.fill(close & ~arc & ground, colour, 0.1, 0.14)
        pen.outline(arc & ground, colour, 1)
        _draw_next_steps(pen, guard, awareness, colour)


def _draw_next_steps(pen: Pen, guard: Unit, awareness: Awareness, colour: theme.Colour) -> None:
    steps = awareness.steps
    # While it walks, only those still before it.
    points = [middle(square) for square in (steps[steps.index(guard.square) :] if guard.square in steps else ())]
    points = points or [middle(square) for square in (guard.square, *steps)]
    if len(points) > 1:
        pen.line(points, theme.INK, 4)
        pen.line(points, colour, 2, dashed=True)
    if awareness.partial:
        pen.label("?", points[-1], colour, 12)
        return
    if len(points) > 1:
        pen.dot(points[-1], 0.16, colour)
    if awareness.facing is not None and (len(points) > 1 or awareness.facing != guard.position.facing):
        (x, y), (dx, dy) = points[-1], awareness.facing.step
        reach = 0.7 if awareness.facing.diagonal else 1.0
        pen.arrow([(x, y), (x + dx * reach, y + dy * reach)], colour, 2)


def alarm_text(view: View, awareness: Awareness) -> str:
    now = awareness.alarm_turn <= view.turn
    return tr("Alarm this turn") if now else tr("Alarm in turn {turn}", turn=awareness.alarm_turn)


def draw_alarm_labels(pen: Pen, view: View) -> None:
    for guard, awareness in _guards(view):
        if awareness.state == "alert":
            pen.label(alarm_text(view, awareness), middle(guard.square), theme.BAD, 11, icon="icons/alert", merges=True)
