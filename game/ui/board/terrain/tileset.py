"""The tileset: the colours and props of a theme and its weather."""

from dataclasses import dataclass
from functools import cache

import pygame

from game.content.io.paths import asset_tables
from game.grid.tiles import Tile
from game.ui.board.art import Paints
from game.ui.theme import Colour, colour_of

_PLAIN = {
    Tile.GROUND: "ground", Tile.ROAD: "road", Tile.FLOOR: "floor", Tile.WALL: "wall", Tile.HULL: "hull",
    Tile.DOOR: "door", Tile.OPEN_DOOR: "floor", Tile.LOCKED_DOOR: "door", Tile.WINDOW: "foam",
    Tile.BROKEN_WINDOW: "wall-face", Tile.LOW_COVER: "cover", Tile.BRUSH: "leaf-dark", Tile.RUBBLE: "stone-dark",
    Tile.WATER: "water", Tile.HIGH_GROUND: "high", Tile.VOID: "void", Tile.FUEL: "fuel", Tile.STRAW: "straw",
    Tile.BALES: "straw-dark", Tile.LAMP: "lamp", Tile.BARRED_DOOR: "door",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Tileset:
    colours: dict[str, Colour]
    paints: Paints
    drawings: dict[str, list[str]]
    light: Colour
    haze: pygame.Color
    fog: pygame.Color

    def plain(self, tile: Tile) -> Colour:
        """A tile's one colour, for where a square is too small for more."""
        return self.colours[_PLAIN[tile]]


@cache
def tileset_of(theme: str, weather: str) -> Tileset:
    data = asset_tables("art/scenery.toml")
    usual, own, air = data["themes"]["town"], data["themes"][theme], data["weather"][weather]
    colours = {name: colour_of(value) for name, value in (usual["paints"] | own["paints"]).items() if value}
    drawings, haze, fog = usual["drawings"] | own["drawings"], pygame.Color(air["haze"]), pygame.Color(air["fog"])
    return Tileset(colours, tuple(colours.items()), drawings, colour_of(air["light"]), haze, fog)
