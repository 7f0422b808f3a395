"""What the camera should show while orders are given."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.grid.geometry import Square
from game.model.snapshots import Figure
from game.model.view import View
from game.tactics.goals import active_goals
from game.ui.board.camera import Camera, middle
from game.ui.play.overlays.incoming import attack_beams
from game.ui.play.overlays.outlook import Outlook
from game.ui.play.tools.base import figure_centre
from game.ui.theme import Point

SQUARE_SIZES = (64, 52, 42, 34)
"""Logical pixels. At the last, a figure is still 32 across. They are few, since each has the ground painted anew."""
_HELD_MARGIN = 2


class Framing:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._zoomed_for: object = None
        self._held: Point | None = None

    def hold(self, squares: Sequence[Square], scale: float) -> None:
        """From now on it shows these squares, as large as they fit, in place of the fight."""
        camera, (first, *rest) = self._camera, [Rect(square, (1, 1)) for square in squares]
        area = first.unionall(rest).inflate(2 * _HELD_MARGIN, 2 * _HELD_MARGIN).clip(0, 0, camera.width, camera.height)
        fits = min(camera.viewport.width // area.width, camera.viewport.height // area.height)
        camera.set_size(min(fits, round(SQUARE_SIZES[1] * scale)))
        camera.chosen_zoom, self._held = True, (area.x + area.width / 2, area.y + area.height / 2)
        camera.jump_to(self._held)

    def show(self, view: View, figure: Figure, outlook: Outlook | None, scale: float, always: bool) -> None:
        """Frames the fight round a figure: unless `always`, only if that is near the edge. It zooms once a turn."""
        camera = self._camera
        if self._held:
            camera.glide_to(self._held)
            return
        inner = camera.viewport.inflate(-2 * camera.size, -2 * camera.size)
        if always or not inner.collidepoint(camera.to_screen(figure_centre(view, figure))):
            occasion = view.side, view.turn, outlook is None, camera.viewport.size
            # With no fight to show, the player wants to see where to go.
            wanted = SQUARE_SIZES[: -1 if _in_melee(view, outlook) else None] if view.enemies else SQUARE_SIZES[-1:]
            sizes = [round(size * scale) for size in wanted] if always and occasion != self._zoomed_for else []
            self._zoomed_for = occasion if always else self._zoomed_for
            camera.frame(fight_points(view, figure, outlook), sizes)


def _in_melee(view: View, outlook: Outlook | None) -> bool:
    """Figures that touch need larger squares to be told apart."""
    return outlook is not None and sum(beam.point_blank for beam in attack_beams(view, outlook, ())) > 1


def fight_points(view: View, first: Figure, outlook: Outlook | None = None) -> list[Point]:
    """The most important first: this figure, the known attacks, the nearest enemy, the rest, and the nearest goal."""
    home = figure_centre(view, first)

    def nearest_first(points: list[Point]) -> list[Point]:
        return sorted(points, key=lambda point: math.dist(home, point))

    attacks: list[Point] = []
    if outlook:
        field, known = outlook.field, [each for incoming in outlook.drafted.values() for each in incoming.attacks]
        for attack in sorted(known, key=lambda attack: math.dist(first.square, attack.square)):
            attacks.append(middle(attack.square))
            if attacker := field.units.get(attack.attacker):
                attacks.append(figure_centre(field, attacker))
    enemies = nearest_first([figure_centre(view, enemy) for enemy in view.enemies])
    friends = [figure_centre(view, unit) for unit in view.friends]
    goals = nearest_first([middle(square) for status in active_goals(view) for square in status.squares])
    return [home, *attacks, *enemies[:1], *nearest_first(friends + enemies), *goals[:1]]
