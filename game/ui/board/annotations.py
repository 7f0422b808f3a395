"""Annotations for map authors: coordinates, units' names and mines."""

from typing import NamedTuple

from game.content.schema.scenario import Scenario
from game.language import proper
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen

_STEPS = (1, 2, 5, 10, 20, 50)
_PIXELS_A_NUMBER = 26


class MapNotes(NamedTuple):
    coordinates: bool = False
    names: bool = False
    mines: bool = False

    def draw(self, pen: Pen, scenario: Scenario) -> None:
        if self.mines:
            _draw_mines(pen, scenario)
        if self.names:
            _draw_names(pen, scenario)
        if self.coordinates:
            draw_coordinates(pen)


def draw_coordinates(pen: Pen, scale: float = 1) -> None:
    """Numbers along the top and left edges of what is shown, as many as there is room for."""
    camera = pen.camera
    step = next((step for step in _STEPS if step * camera.size >= _PIXELS_A_NUMBER * scale), _STEPS[-1])
    shown, inset = camera.squares_shown(), 9 * scale / camera.size
    left, top = (max(0, edge) + inset for edge in camera.to_map(camera.viewport.topleft))
    for x in range(-(-shown.left // step) * step, shown.right, step):
        pen.outlined_text(str(x), (x + 0.5, top), theme.TEXT, 11)
    for y in range(-(-max(1, shown.top) // step) * step, shown.bottom, step):
        pen.outlined_text(str(y), (left, y + 0.5), theme.TEXT, 11)


def _draw_names(pen: Pen, scenario: Scenario) -> None:
    """Those of the units that the map places."""
    placed = [(side, unit) for side, squad in enumerate(scenario.squads) for unit in squad.units]
    for side, unit in [*placed, *((own.side, own.trooper) for own in scenario.units)]:
        if unit.at:
            pen.ring(middle(unit.at), 0.4, theme.side_colour(side), 3)
            pen.label(proper(unit.name), (unit.at[0] + 0.5, unit.at[1] - 0.3), theme.side_colour(side))


def _draw_mines(pen: Pen, scenario: Scenario) -> None:
    for mine in scenario.mines:
        pen.sprite("mine", middle(mine.at), 1, theme.side_colour(mine.side))
