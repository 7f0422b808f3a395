"""Readouts and marks for fuel, things that burn, lamps and barred doors."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from game.grid.geometry import Region, Square
from game.grid.tiles import Tile
from game.language import mark, proper, tr
from game.model.components import Charge
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.explosives import blast_areas, blast_structure
from game.tactics.ground import DRUMS, fuel_area, fuel_victims
from game.ui import theme
from game.ui.board.pen import Pen
from game.ui.play.preview.readout import Block, Note, Readout, Stat, percent
from game.ui.theme import Colour
from game.words.figures import figure_name

_TILES = {
    Tile.FUEL: mark("A fuel drum: hard cover. Any damage holes it, and it explodes as the turn ends."),
    Tile.STRAW: mark("Straw: soft cover. Fire spreads through it."),
    Tile.BALES: mark("Bales: hard cover. Fire spreads through them."),
    Tile.LAMP: mark("A lamp: a shot or a blow puts it out."),
    Tile.BARRED_DOOR: mark("A barred door: force it from beside it, or break it down."),
}


def ground_notes(view: View, square: Square) -> list[Block]:
    notes = [tr(_TILES[tile])] if (tile := view.terrain[square]) in _TILES else []
    if view.map.visibility and view.terrain.has(view.lit, square) and not view.in_cloud("darkness", square):
        notes.append(tr("Lamplight: whoever is here can be seen from any distance."))
    return [Note(words, theme.TEXT) for words in notes]


def add_breakage(readout: Readout, field: View, unit: Unit, square: Square) -> None:
    """What follows from breaking a drum or a lamp."""
    if field.terrain[square] is Tile.LAMP and field.lit:
        left = field.copy()
        left.terrain = field.terrain.changed({square: Tile.RUBBLE})
        readout.blocks.append(Note(tr("The marked ground goes dark."), theme.TEXT))
        readout.under.append(partial(_shade, region=field.lit & ~left.lit, colour=theme.GOLD))
    elif field.terrain[square] is Tile.FUEL:
        readout.under.append(partial(_shade, region=fuel_area(field, square), colour=theme.BAD))
        readout.blocks += [Note(tr("Unless the gun jams, it explodes as the turn ends."), theme.TEXT)]
        for victim in fuel_victims(field, square):
            figure, name = victim.figure, figure_name(field, victim.figure.id)
            friendly = figure.side is not None and not field.hostile(unit.side, figure.side)
            harmed = percent(1 - victim.damage.get(0, Fraction()))
            tip = tr("That it is hurt, if it stays there. It takes {points} on average.", points=round(victim.mean))
            readout.blocks.append(Stat(name, harmed, tip, theme.BAD if friendly else theme.GOOD, figure.side))
            if friendly:
                readout.warnings.append(tr("The blast would catch {name}.", name=name))


def add_drums_hit(readout: Readout, field: View, unit: Unit, charge: Charge, landings: Iterable[Square]) -> None:
    """The drums that an explosive may hole, and the friends who stand by them."""
    drums, reached, blasts = field.terrain.where(DRUMS), 0, 0
    for square in landings if drums and blast_structure(field, charge) else ():
        reached |= blast_areas(field, charge, square)[0]
    for drum in field.terrain.squares(reached & drums):
        blasts |= fuel_area(field, drum)
    if blasts:
        readout.blocks.append(Note(tr("It may hole a fuel drum, which then explodes as a turn ends."), theme.GOLD))
        readout.under.append(partial(_shade, region=blasts, colour=theme.BAD))
    friends = {**{friend.id: friend for friend in field.allied_units}, unit.id: unit}.values()
    for friend in (each for each in friends if field.terrain.has(blasts, each.square)):
        readout.warnings.append(
            tr("It may hole a fuel drum whose blast would catch {name}.", name=proper(friend.sheet.name))
        )


def _shade(pen: Pen, region: Region, colour: Colour) -> None:
    pen.fill(region, colour, 0.22)
    pen.outline(region, colour, 1.5)
