"""Off-screen indicators: badges at the board's edge for enemies and own units. Hovering one hovers its unit."""

from collections.abc import Container

from pygame import Rect, Vector2

from game.grid.geometry import Square
from game.model.snapshots import Figure
from game.model.view import View
from game.ui import theme
from game.ui.board.art import blit_centred, sprite
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen
from game.ui.play.tools.base import figure_centre

_BADGE = 26
_NUDGES = (0, 1, -1, 2, -2, 3, -3, 4, -4)


def place_indicators(view: View, camera: Camera, scale: float) -> dict[Square, Rect]:
    """Each badge's rectangle in real pixels, by its unit's square. One with no free room is left out."""
    size = round(_BADGE * scale)
    room, placed = camera.viewport.inflate(-size // 2, -size // 2), dict[Square, Rect]()
    figures: list[Figure] = [*(unit for unit in view.units.values() if unit.on_foot), *view.vehicles.values()]
    taken = [Rect(camera.to_screen(each.square), (camera.size * view.size_of(each),) * 2) for each in figures]
    for square, unit in {unit.square: unit for unit in (*view.enemies, *view.friends)}.items():
        if camera.viewport.collidepoint(centre := camera.to_screen(figure_centre(view, unit))):
            continue
        box = Rect(0, 0, size, size).move_to(center=centre).clamp(room)
        sideways = not room.left <= centre[0] <= room.right
        tried = (box.move(nudge * size * (not sideways), nudge * size * sideways).clamp(room) for nudge in _NUDGES)
        if free := next((place for place in tried if place.collidelist(taken) < 0), None):
            placed[square] = free
            taken.append(free)
    return placed


def draw_indicators(
    pen: Pen, view: View, pointers: dict[Square, Rect], pointed: Square | None, attacked: Container[int]
) -> None:
    """That of a unit which is about to be attacked is filled, and bears the crosshair."""
    units = {unit.square: unit for unit in (*view.enemies, *view.friends)}
    for square, box in pointers.items():
        unit, centre, radius = units[square], Vector2(box.center), box.width // 2 - 1
        way = (pen.pixel(figure_centre(view, unit)) - centre).normalize() * radius
        colour = theme.TEXT if square == pointed else theme.side_colour(unit.side)
        pen.polygon([centre + way * 1.45, centre + way.rotate(40), centre + way.rotate(-40)], colour)
        fill = theme.BAD if unit.id in attacked else theme.INK
        theme.panel(pen.surface, box.inflate(-2, -2), fill, colour, radius, max(1, round(2 * pen.scale)))
        if unit.id in attacked:
            blit_centred(pen.surface, sprite("icons/incoming", radius * 3 // 2), box.center)
        else:
            theme.side_mark(pen.surface, unit.side, box.center, radius * 2 // 5)
