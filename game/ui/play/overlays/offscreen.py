"""Off-screen indicators: badges at the board's edge for visible enemies. Hovering one hovers its enemy."""

from pygame import Rect, Vector2

from game.grid.geometry import Square
from game.model.view import View
from game.ui import theme
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen

_BADGE = 30
_NUDGES = (0, 1, -1, 2, -2, 3, -3)


def place_indicators(view: View, camera: Camera, scale: float) -> dict[Square, Rect]:
    """Each badge's rectangle in real pixels, by its enemy's square. One with no free room is left out."""
    size = round(_BADGE * scale)
    room, placed = camera.viewport.inflate(-size // 2, -size // 2), dict[Square, Rect]()
    for square in dict.fromkeys(enemy.square for enemy in view.enemies):
        if camera.viewport.collidepoint(centre := camera.centre_of(square)):
            continue
        box = Rect(0, 0, size, size).move_to(center=centre).clamp(room)
        sideways = not room.left <= centre[0] <= room.right
        tried = (box.move(nudge * size * (not sideways), nudge * size * sideways).clamp(room) for nudge in _NUDGES)
        if free := next((place for place in tried if place.collidelist(list(placed.values())) < 0), None):
            placed[square] = free
    return placed


def draw_indicators(pen: Pen, view: View, pointers: dict[Square, Rect], pointed: Square | None) -> None:
    sides = {enemy.square: enemy.side for enemy in view.enemies}
    for square, box in pointers.items():
        centre, radius = Vector2(box.center), box.width // 2 - 1
        way = (pen.camera.centre_of(square) - centre).normalize() * radius
        colour = theme.TEXT if square == pointed else theme.side_colour(sides[square])
        pen.polygon([centre + way * 1.45, centre + way.rotate(40), centre + way.rotate(-40)], colour)
        theme.panel(pen.surface, box.inflate(-2, -2), theme.INK, colour, radius, max(1, round(2 * pen.scale)))
        theme.side_mark(pen.surface, sides[square], box.center, radius * 2 // 5)
