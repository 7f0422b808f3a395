"""Small pictures of terrain, as the board paints it: the palette's swatches, and blocks."""

from functools import lru_cache

from pygame import Surface

from game.content.library import stock_catalogue
from game.content.schema.scenario import Battlefield, Side
from game.content.vocabulary import Theme
from game.editor.document import Rows
from game.grid.tiles import Tile
from game.model.view import View
from game.ui.board.picture import view_picture

_IN_A_WALL = (Tile.DOOR, Tile.OPEN_DOOR, Tile.LOCKED_DOOR, Tile.BARRED_DOOR, Tile.WINDOW, Tile.BROKEN_WINDOW)


@lru_cache(maxsize=8)
def terrain_picture(rows: Rows, look: Theme, size: tuple[int, int]) -> Surface:
    sides = (Side(name="", starts=((0, 0),)),) * 2
    field = Battlefield(name="", title="", rows=rows, theme=look, turn_limit=1, sides=sides)
    return view_picture(View(field, stock_catalogue(), field.rules, None), size)


def swatch(tile: Tile, look: Theme, pixels: int) -> Surface:
    """Cut from one picture, in which each tile stands in its usual surroundings."""
    between = "".join(f"#{each}#" if each in _IN_A_WALL else each * 3 for each in Tile)
    around = "".join(Tile.FLOOR * 3 if each in _IN_A_WALL else each * 3 for each in Tile)
    picture = terrain_picture((around, between, around), look, (len(between) * pixels, 3 * pixels))
    return picture.subsurface((3 * list(Tile).index(tile) + 1) * pixels, pixels, pixels, pixels)
