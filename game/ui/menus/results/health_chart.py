"""The chart of each side's health, turn by turn."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Rect

from game.language import tr
from game.records import SideStats
from game.ui import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import cut_left


def draw_health_chart(canvas: Canvas, room: Rect, sides: Sequence[SideStats]) -> None:
    canvas.tip(room, tr("The health that each side had left after each turn, as a share of its most."))
    cut_left(room, 42, 0)
    plot = Rect(room.left, room.top + 8, room.width - 12, room.height - 30)
    turns = max(1, len(sides[0].strength) - 1)
    for percent in (0, 50, 100):
        y = plot.bottom - plot.height * percent // 100
        canvas.box(Rect(plot.left, y, plot.width, 1), theme.LINE, radius=0)
        canvas.text(f"{percent}%", (plot.left - 10, y), 11, theme.MUTED, anchor="midright")
    every = 1 + turns * 26 // plot.width
    for turn in range(0, turns + 1, every):
        at = plot.left + plot.width * turn / turns, plot.bottom + 7
        canvas.text(str(turn), at, 11, theme.MUTED, anchor="midtop")
    for index, side in enumerate(sides):
        full = max(strength.health for strength in side.strength) or 1
        points = [
            canvas.pixel((plot.left + plot.width * turn / turns, plot.bottom - plot.height * health / full))
            for turn, health in enumerate(side.health_in_the_fight)
        ]
        for start, end in pairwise(points):
            pygame.draw.aaline(canvas.surface, theme.side_colour(index), start, end, max(1, canvas.px(2)))
        for point in points[::every]:
            theme.side_mark(canvas.surface, index, point, canvas.px(4))
