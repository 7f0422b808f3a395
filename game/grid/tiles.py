"""Tile types, and the sets of them that block sight, movement or blasts."""

from enum import StrEnum


class Tile(StrEnum):
    """Each value is the tile's character in a map's grid."""

    GROUND = "."
    ROAD = "-"
    FLOOR = ","
    WALL = "#"
    HULL = "H"
    DOOR = "+"
    OPEN_DOOR = "/"
    LOCKED_DOOR = "L"
    WINDOW = "o"
    BROKEN_WINDOW = ";"
    LOW_COVER = "="
    BRUSH = "*"
    RUBBLE = ":"
    WATER = "~"
    HIGH_GROUND = "^"
    VOID = "_"
    FUEL = "F"
    STRAW = "%"
    BALES = "&"
    LAMP = "!"
    BARRED_DOOR = "B"

    @property
    def id(self) -> str:
        """Its name in files, such as `low-cover`."""
        return self.name.lower().replace("_", "-")


OPAQUE = frozenset({Tile.WALL, Tile.HULL, Tile.DOOR, Tile.LOCKED_DOOR, Tile.BARRED_DOOR})
SOLID = OPAQUE | {Tile.WINDOW}
"""Stops grenades, blows and air."""
CLIMBABLE = frozenset({Tile.LOW_COVER, Tile.BROKEN_WINDOW, Tile.FUEL, Tile.BALES})
HARD_COVER = CLIMBABLE | {Tile.WINDOW}
SOFT_COVER = frozenset({Tile.BRUSH, Tile.STRAW})
ROUGH = SOFT_COVER | {Tile.RUBBLE}
CLEAR = ROUGH | {Tile.GROUND, Tile.ROAD, Tile.FLOOR, Tile.OPEN_DOOR, Tile.HIGH_GROUND}
"""Can be stood on as it is, and blocks no corner."""
STANDABLE = CLEAR | {Tile.DOOR}
"""A move may end here: a shut door opens as a unit walks in."""
WALKABLE = STANDABLE | CLIMBABLE
LAMPS = frozenset({Tile.LAMP})
BREAKABLE = SOLID | CLIMBABLE | LAMPS
FLAMMABLE = frozenset({Tile.STRAW, Tile.BALES})
DOORS = frozenset({Tile.DOOR, Tile.OPEN_DOOR, Tile.LOCKED_DOOR, Tile.BARRED_DOOR})
