"""What players read for the things that the rules know by an id."""

from game.grid.tiles import Tile
from game.words.text import mark, tr

TILES = {
    "ground": mark("ground"),
    "road": mark("road"),
    "floor": mark("floor"),
    "wall": mark("wall"),
    "hull": mark("hull"),
    "door": mark("door"),
    "open-door": mark("open door"),
    "locked-door": mark("locked door"),
    "window": mark("window"),
    "broken-window": mark("broken window"),
    "low-cover": mark("low cover"),
    "brush": mark("brush"),
    "rubble": mark("rubble"),
    "water": mark("water"),
    "high-ground": mark("high ground"),
    "void": mark("void"),
}


def tile_name(tile: Tile) -> str:
    return tr(TILES[tile.id])
