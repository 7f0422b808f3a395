"""A standing destination on the board and in the readout."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod

from game.grid.geometry import Square
from game.language import tr
from game.model.view import View
from game.tactics.movement.walking import path_metres
from game.tactics.preview.stealth import stealth_preview
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.journeys import Journeys, Leg
from game.ui.play.preview.readout import Note, Readout, Stat, Subhead, percent
from game.ui.play.preview.stealth import draw_notice_chances
from game.words.figures import figure_name


def draw_onward(pen: Pen, way: Sequence[Square], colour: theme.Colour) -> None:
    """Dots for the later turns' way, and a flag where it ends."""
    if not way:
        return
    for square in way[1:-1]:
        pen.dot(middle(square), 0.11, theme.INK)
        pen.dot(middle(square), 0.07, colour)
    x, y = middle(way[-1])
    pole, cloth = [(x - 0.2, y + 0.38), (x - 0.2, y - 0.42)], [(-0.2, -0.42), (0.38, -0.2), (-0.2, 0.02)]
    corners = [(x + across, y + down) for across, down in cloth]
    pen.line([*pole, *corners[1:]], theme.INK, 5)
    pen.polygon([pen.pixel(corner) for corner in corners], colour)
    pen.line(pole, theme.TEXT, 2)


def draw_journeys(pen: Pen, journeys: Journeys, colour: theme.Colour) -> None:
    for unit in journeys.destinations:
        draw_onward(pen, journeys.onward(unit), theme.MUTED if unit in journeys.stopped else colour)


def add_onward(readout: Readout, view: View, legs: Sequence[Leg]) -> None:
    """Adds what is left for later turns, if anything is."""
    if ways := [leg.onward for leg in legs if leg.onward]:
        metres = max(path_metres(view, way[0], way[1:]) for way in ways)
        words = tr("{metres} m more to the flag. The march goes on each turn, and stops on contact.", metres=metres)
        readout.blocks.insert(0, Note(words, theme.GOLD))
        readout.under += [partial(draw_onward, way=way, colour=theme.GOLD) for way in ways]


def add_group_risk(readout: Readout, view: View, legs: Sequence[Leg]) -> None:
    """The chance that the guards in sight notice a group."""
    risks = {leg.unit: stealth_preview(view, view.units[leg.unit], leg.move) for leg in legs}
    anyone = 1 - prod((1 - risk.noticed for risk in risks.values()), start=Fraction(1))
    tip = tr("That a guard in sight notices any of them on any step of this turn.")
    readout.blocks.append(Stat(tr("Noticed on the way"), percent(anyone), tip, theme.GOLD if anyone else theme.GOOD))
    readout.blocks.append(Subhead(tr("On the way · at the turn's end")))
    for id, risk in risks.items():
        colour = theme.GOLD if risk.noticed or risk.afterwards else theme.GOOD
        readout.blocks.append(
            Stat(figure_name(view, id), f"{percent(risk.noticed)} · {percent(risk.afterwards)}", "", colour)
        )
        readout.over.append(partial(draw_notice_chances, steps=risk.steps))
