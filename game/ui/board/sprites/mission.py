"""Draws a mission on the board: labels, goals, the way out, expected arrivals, and what units carry."""

from game.grid.geometry import Square
from game.language import tr
from game.model.mission import Announced
from game.model.view import View
from game.tactics.goals import GoalStatus, active_goals, is_classic, loot_of
from game.tactics.withdrawal import burden_of, way_out
from game.ui import theme
from game.ui.board.art import sprite
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.board.terrain.ground import goal_colour
from game.ui.theme import Point

_MIN_FOR_WORDS = 12
_TARGET_COLOURS = {"enemy": theme.BAD, "friend": theme.GOOD, "prize": theme.GOLD}


def draw_mission_ground(pen: Pen, view: View) -> None:
    """Below the figures. The areas of public goals are part of the ground."""
    if view.side is not None:
        pen.fill(way_out(view, view.side), theme.side_colour(view.side), 0.16, 0.3)
    for goal in list(view.mission.goals.values())[len(view.map.goals) :]:
        pen.fill(goal.squares, goal_colour(goal.side), 0.1)
        pen.outline(goal.squares, goal_colour(goal.side))
    for scored in view.mission.scores.values():
        for area, holder in zip(view.mission.goals[scored.key].points, scored.holders, strict=False):
            if holder is not None:
                pen.fill(area, theme.side_colour(holder), 0.22)
                x, y = pen.pixel(_centre(area))
                pen.paint(theme.side_mark, holder, (x, y), max(2, pen.size // 4))
    for news in view.mission.news:
        if isinstance(news, Announced) and news.turn > view.turn:
            pen.fill(news.squares, goal_colour(news.side), 0.3, 0.12)
            pen.label(tr("turn {turn}", turn=news.turn), _centre(news.squares), goal_colour(news.side), style="plain")
    for label in view.map.labels if pen.size >= _MIN_FOR_WORDS else ():
        pen.label(tr(label.text), middle(label.at), rank=Rank.SCENERY, style="plain")


def draw_mission_marks(pen: Pen, view: View) -> None:
    """Above the figures."""
    for status in active_goals(view):
        if not is_classic(view, status.goal) and status.rules.marks:
            _draw_targets(pen, view, status, _TARGET_COLOURS[status.rules.marks])
    for unit in view.units.values():
        if unit.on_foot and unit.extras.parts:
            x, y = middle(unit.square)
            badges = [name for name, shown in (("carrying", burden_of(unit)), ("loot", loot_of(unit))) if shown]
            for place, name in enumerate(badges):
                pen.stamp(sprite(f"icons/{name}", max(8, pen.size * 9 // 20)), (x - 0.42, y + 0.3 - 0.45 * place))


def _draw_targets(pen: Pen, view: View, status: GoalStatus, colour: theme.Colour) -> None:
    sizes = {figure.square: view.size_of(figure) for id in status.targets if (figure := view.known(id))}
    for square in status.squares:
        size = sizes.get(square, 1)
        pen.sprite("target", middle(square, size), size + 0.55, colour)


def _centre(squares: tuple[Square, ...]) -> Point:
    return sum(x for x, _ in squares) / len(squares) + 0.5, sum(y for _, y in squares) / len(squares) + 0.5
