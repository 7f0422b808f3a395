"""Thumbnails of maps, battles, units and vehicles, for the menus."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.content.errors import ContentError
from game.content.io.files import read_bytes
from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.gear import VehicleType
from game.match import Match
from game.ui import theme
from game.ui.board.picture import map_picture, view_picture, write_png
from game.ui.board.sprites.portraits import face
from game.ui.board.sprites.roles import kind_look
from game.ui.board.sprites.tokens import vehicle_portrait
from game.ui.widgets.canvas import Canvas

PixelSize = tuple[int, int]
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_THUMBNAIL = (768, 480)
_MAX_PIXELS_ACROSS = 4096


def battle_picture(match: Match, size: PixelSize) -> Surface:
    """The battle through the fog of the people's team. Where people fight each other, only the map."""
    scenario = match.battle.scenario
    if len(set(map(scenario.field.team_of, match.owners))) > 1 and not match.over:
        return map_picture(scenario, size, starts_of=())
    return view_picture(match.battle.view(match.owners[0] if match.owners and not match.over else None), size)


def save_thumbnail(match: Match, save: Path) -> None:
    """Writes a save's picture beside it. A save is whole without one, so a failed write is ignored."""
    with suppress(OSError):
        write_png(battle_picture(match, _THUMBNAIL), save.with_suffix(".png"))


def read_picture(path: Path, size: PixelSize) -> Surface | None:
    """A PNG fitted to a size; None if it is missing, broken, or claims to be huge."""
    try:
        data = read_bytes(path)
        sides = int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
        if not data.startswith(_PNG_START) or max(sides) > _MAX_PIXELS_ACROSS:
            return None
        picture = pygame.image.load(BytesIO(data)).convert()
    except (ContentError, pygame.error):
        return None
    return pygame.transform.smoothscale(picture, picture.get_rect().fit(Rect((0, 0), size)).size)


class CachedPicture:
    """A picture that is slow to make, and so is cached until its subject or its size changes."""

    def __init__(self) -> None:
        self._kept: tuple[object, Surface | None] = None, None

    def draw(self, canvas: Canvas, rect: Rect, subject: object, make: Callable[[PixelSize], Surface | None]) -> bool:
        place = canvas.pixels(rect)
        if self._kept[0] != (subject, place.size):
            self._kept = (subject, place.size), make((max(1, place.width), max(1, place.height)))
        canvas.box(rect, theme.INK, radius=4)
        if picture := self._kept[1]:
            canvas.surface.blit(picture, picture.get_rect(center=place.center))
        return picture is not None


def draw_trooper(canvas: Canvas, rect: Rect, trooper: Trooper, catalogue: Catalogue, side: int = 0) -> None:
    look, kind = catalogue.species[trooper.species].look, kind_look(trooper.kind, catalogue)
    _draw_portrait(canvas, rect, partial(face, look, trooper.portrait or trooper.name, side=side, kind=kind))


def draw_vehicle(canvas: Canvas, rect: Rect, vehicle: VehicleType) -> None:
    _draw_portrait(canvas, rect, partial(vehicle_portrait, vehicle.look, 0))


def _draw_portrait(canvas: Canvas, rect: Rect, make: Callable[[int], Surface]) -> None:
    picture = make(max(2, canvas.px(min(rect.size))))
    canvas.picture(picture, rect)
