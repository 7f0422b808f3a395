"""Still pictures of a map or a view. None needs a display."""

from collections.abc import Collection, Iterable, Mapping
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.content.io.files import write_atomically
from game.content.schema.scenario import Battlefield, Scenario
from game.grid.geometry import Square
from game.language import tr
from game.model.view import View
from game.ui import theme
from game.ui.board.annotations import MapNotes
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.renderer import BoardRenderer, Overlay
from game.ui.board.sprites import tokens
from game.ui.theme import Colour

_SQUARE_PIXELS = 32
_MAX_PIXELS_ACROSS = 3072
_LEGEND = Rect(0, 0, 420, 44)
_HEAT = ((255, 236, 140), (255, 128, 40), (200, 16, 60))


def view_picture(view: View, size: tuple[int, int], over: Overlay | None = None) -> Surface:
    """The whole of a view, as large as fits in `size`."""
    whole = Rect(0, 0, view.terrain.width, view.terrain.height)
    fitted = whole.fit(Rect((0, 0), size))
    board = BoardRenderer(view.map)
    board.weather.particles = ()
    pixels = max(1, -(-fitted.width // whole.width))
    board.camera.resize(Rect(0, 0, whole.width * pixels, whole.height * pixels))
    picture = Surface((whole.width * board.camera.size, whole.height * board.camera.size))
    board.camera.resize(picture.get_rect())
    board.draw(picture, view, over=over)
    return pygame.transform.smoothscale(picture, (max(1, fitted.width), max(1, fitted.height)))


def map_picture(
    scenario: Scenario,
    size: tuple[int, int],
    heat: Mapping[Square, int] | None = None,
    starts_of: Collection[int] | None = None,
    notes: MapNotes | None = None,
) -> Surface:
    """The ground, goals, tasks and starts, but no forces.

    A start is where a unit will stand, so a picture for players shows only those of the sides in `starts_of`.
    """
    field = scenario.field
    shown = range(len(field.sides)) if starts_of is None else starts_of

    def draw_known(pen: Pen) -> None:
        for task in field.tasks:
            pen.sprite(task.object, middle(task.at), 1.2)
        draw_deployment_areas(pen, field, shown)
        for side in shown:
            for square in () if field.sides[side].deploy else field.sides[side].starts:
                pen.stamp(tokens.start_token(side, pen.size), middle(square))
        if notes:
            notes.draw(pen, scenario)
        if heat is not None:
            pen.fill(field.terrain.everywhere, theme.INK, 0.45)
            most = max(heat.values(), default=0)
            for square, count in heat.items():
                if count:
                    pen.fill([square], _heat_colour((count - 1) / max(1, most - 1)), 0.9, 0.06)

    return view_picture(View(field, scenario.catalogue, field.rules, None), size, draw_known)


def draw_deployment_areas(pen: Pen, field: Battlefield, sides: Iterable[int]) -> None:
    for side in sides:
        pen.fill(field.sides[side].deploy, theme.side_colour(side), 0.2)
        pen.outline(field.sides[side].deploy, theme.side_colour(side))


def _heat_colour(share: float) -> Colour:
    return theme.mix(*_HEAT[:2], share * 2) if share < 0.5 else theme.mix(*_HEAT[1:], share * 2 - 1)


def _with_legend(picture: Surface, most: int) -> Surface:
    page = Surface((max(picture.width, _LEGEND.width), picture.height + _LEGEND.height))
    page.fill(theme.BACKDROP)
    page.blit(picture, ((page.width - picture.width) // 2, 0))
    level = picture.height + _LEGEND.centery
    if not most:
        theme.text(page, tr("No unit fell"), (12, level), 16, anchor="midleft")
        return page
    left = theme.text(page, tr("Units that fell on a square:  1"), (12, level), 16, anchor="midleft").right + 8
    for step in range(120):
        page.fill(_heat_colour(step / 119 * (most > 1)), (left + step, level - 7, 1, 14))
    theme.text(page, str(most), (left + 128, level), 16, anchor="midleft")
    return page


def render_map(
    scenario: Scenario, path: Path, heat: Mapping[Square, int] | None = None, notes: MapNotes | None = None
) -> None:
    """Writes a PNG. `heat` is how many units fell on each square. Raises OSError, leaving any old file as it was."""
    terrain = scenario.field.terrain
    pixels = min(_SQUARE_PIXELS, _MAX_PIXELS_ACROSS // max(terrain.width, terrain.height))
    picture = map_picture(scenario, (terrain.width * pixels, terrain.height * pixels), heat, notes=notes)
    if heat is not None:
        picture = _with_legend(picture, max(heat.values(), default=0))
    write_png(picture, Path(path))


def write_png(picture: Surface, path: Path) -> None:
    data = BytesIO()
    pygame.image.save(picture, data, "png")
    write_atomically(path, data.getvalue())
