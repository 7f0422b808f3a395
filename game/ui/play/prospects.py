"""What a unit would see, hit and risk on a square or a path, in the panel and on the board."""

from collections.abc import Sequence
from functools import partial

from game.grid.geometry import Region, Square
from game.grid.tiles import SOLID
from game.model.pieces import Unit
from game.model.view import View
from game.tactics.danger import Prospect, StepDanger, prospect
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.odds import attack_tip, figure_line, shortened
from game.ui.play.readout import Caption, Note, Readout, percent

_MOST_LABELS = 8


def add_prospect(readout: Readout, field: View, unit: Unit) -> None:
    """`unit` stands on `field` where it would be."""
    found = prospect(field, unit)
    shots = sorted(found.shots, key=lambda attack: -attack.chance)
    incoming = sorted(found.incoming, key=lambda attack: -attack.chance)
    if field.terrain.has(field.vacuum, unit.square):
        readout.blocks.append(Note("There is no air there.", theme.BAD))
    if shots:
        lines = [figure_line(field, shot.target, shot.chance, attack_tip(shot), theme.GOOD) for shot in shots]
        readout.blocks += [Caption("It could hit"), *shortened(lines)]
    if incoming:
        lines = []
        for shot in incoming:
            line = figure_line(field, shot.attacker, shot.chance, attack_tip(shot), theme.BAD)
            cover = found.cover.get(shot.attacker.id, "").partition(":")[0].lower() or "no cover"
            lines.append(line._replace(label=f"{line.label}, {cover}"))
        readout.blocks += [Caption("Could fire on it"), *shortened(lines)]
    else:
        readout.blocks.append(
            Note("No enemy in sight could fire on it there." if field.enemies else "No enemy is in sight.")
        )
    readout.blocks.append(Note("The lit squares are what it would see."))
    readout.under.append(partial(draw_outlook, view=field, seen=found.outlook))
    readout.over.append(partial(_draw_prospect, found=found._replace(shots=shots, incoming=incoming)))


def draw_outlook(pen: Pen, view: View, seen: Region, colour: theme.Colour = theme.TEXT) -> None:
    """Lights some squares, and shades all other open ground."""
    pen.fill(view.terrain.everywhere & ~seen & ~view.terrain.where(SOLID), theme.INK, 0.22)
    pen.fill(seen, colour, 0.08)


def _draw_prospect(pen: Pen, found: Prospect) -> None:
    for shot in found.incoming[:_MOST_LABELS]:
        pen.arrow([middle(shot.attacker.square), middle(shot.target.square)], theme.BAD, 1, True, 0.55)
    for shot in found.shots[:_MOST_LABELS]:
        label_above(pen, shot.target.square, percent(shot.chance), theme.GOOD)


def label_above(pen: Pen, square: Square, words: str, colour: theme.Colour) -> None:
    x, y = middle(square)
    pen.label(words, (x, y - 0.55 - 11 * pen.scale / pen.size), colour, 11)


def draw_danger(pen: Pen, steps: Sequence[StepDanger], labelled: bool = True) -> None:
    """Each step that would draw fire, with the chance of a hit on it."""
    for step in steps:
        pen.dot(middle(step.square), 0.17, theme.INK)
        pen.dot(middle(step.square), 0.12, theme.BAD)
    for step in steps if labelled else sorted(steps, key=lambda step: -step.chance)[:1]:
        label_above(pen, step.square, f"{'!' if step.certain else '?'} {percent(step.chance)}", theme.BAD)
