"""The report's chart of the chance of winning: turn by turn, with each swing split into dice and play."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame
from pygame import Event, Rect

from game.language import tr
from game.match.chances import Swing, chance_history
from game.match.titles import side_titles, titled_team
from game.records import Record
from game.ui import theme
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top

_DICE, _PLAY = theme.GOLD, theme.TEXT
_AXIS = 42
_LEAST_SCALE = 0.1


def swing_points(swing: Swing) -> tuple[int, int, int, int]:
    """Before, after, dice and play, in whole points that add up."""
    before, after, dice = (round(100 * share) for share in (swing.before, swing.after, swing.dice))
    return before, after, dice, after - before - dice


def swing_text(swing: Swing) -> str:
    before, after, dice, play = swing_points(swing)
    values = {"turn": swing.turn, "before": before, "after": after, "dice": f"{dice:+}", "play": f"{play:+}"}
    return tr("Turn {turn}: from {before}% to {after}%. Dice {dice}, everyone's orders {play}.", **values)


class ChanceChart:
    """It has no `swings`, and must not be drawn, while the fog still matters."""

    def __init__(self, record: Record, watch: Callable[[int], object]) -> None:
        """`watch` is given a position in the journal."""
        self._record, self._watch, self._field = record, watch, record.scenario.field
        self._show(next(iter(record.owners), 0))

    def _show(self, side: int) -> None:
        self.side, self.swings = side, chance_history(self._record, side)
        sizes = [abs(swing.after - swing.before) for swing in self.swings]
        self.chosen = sizes.index(max(sizes)) if sizes else 0
        """The index of the turn that is told in words; at first that of the largest swing."""

    def _next_team(self) -> None:
        teams = self._field.teams
        place = next(place for place, team in enumerate(teams) if self.side in team)
        self._show(teams[(place + 1) % len(teams)][0])

    def draw(self, canvas: Canvas, room: Rect) -> None:
        self._draw_key(canvas, cut_top(room, 20, 8))
        words = cut_bottom(room, 18, 2)
        labels, axis = cut_bottom(room, 14, 2), cut_left(room, _AXIS, 0)
        room.width -= 6
        tip = tr("Click a turn to watch it, or pick one with the arrow keys and press Enter.")
        # A tooltip hangs under its control, so these take in the words, which it would otherwise hide.
        tall = Rect(room.left, room.top, room.width, words.bottom - room.top)
        control = canvas.widget(tall, "chances", lambda: self._watch(self.swings[self.chosen].position), tip)
        control.typed = self._typed
        edges = [room.left + room.width * index // len(self.swings) for index in range(len(self.swings) + 1)]
        slots = [Rect(left, room.top, right - left, room.height) for left, right in pairwise(edges)]
        for index, slot in enumerate(slots):
            column = Rect(slot.topleft, (slot.width, tall.height))
            turn = canvas.region(column, "", partial(self._watch_turn, index), tip, f"turn {self.swings[index].turn}")
            turn.focusable = False
            if canvas.hovered(turn) and not canvas.controls.by_keyboard:
                self.chosen = index
        plot = room.copy()
        bars = cut_bottom(plot, room.height * 3 // 10, 4)
        self._draw_curve(canvas, plot, edges, axis.right - 8)
        self._draw_bars(canvas, bars, slots)
        canvas.box(slots[self.chosen], None, theme.TEXT, 2)
        for slot, swing in list(zip(slots, self.swings, strict=True))[:: 1 + len(slots) * 22 // room.width]:
            canvas.text(str(swing.turn), (slot.centerx, labels.top), 11, theme.MUTED, anchor="midtop")
        canvas.text(swing_text(self.swings[self.chosen]), words.center, SMALL, anchor="center", width=words.width)
        canvas.focus_ring(control)

    def _watch_turn(self, index: int) -> None:
        self.chosen = index
        self._watch(self.swings[index].position)

    def _typed(self, event: Event) -> bool:
        way = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(event.key, 0)
        self.chosen = max(0, min(len(self.swings) - 1, self.chosen + way))
        return bool(way)

    def _draw_key(self, canvas: Canvas, row: Rect) -> None:
        play = tr("The rest of the swing: both teams' orders, and the running of the clock.")
        dice = tr("What that turn's luck in damage and initiative did to the chance.")
        for label, colour, tip in ((tr("Orders"), _PLAY, play), (tr("Dice"), _DICE, dice)):
            cell = cut_right(row, canvas.width_of(label, SMALL) + 16, 10)
            canvas.tip(cell.copy(), tip)
            canvas.box(cut_left(cell, 10, 5).inflate(0, -10), colour, radius=2)
            canvas.text(label, cell.midleft, SMALL, theme.MUTED, anchor="midleft")
        titles = side_titles(self._field, self._record.seats, self._record.session)
        name = tr("For {team}", team=titled_team(self._field, titles, self.side))
        control = canvas.region(row, name, self._next_team, tr("Click for the next team's chance."), "chance team")
        theme.side_mark(canvas.surface, self.side, canvas.pixel((row.left + 8, row.centery)), canvas.px(6))
        at, colour = (row.left + 22, row.centery), theme.side_colour(self.side)
        canvas.text(name, at, 14, colour, bold=True, anchor="midleft", width=row.width - 22)
        canvas.focus_ring(control)

    def _draw_curve(self, canvas: Canvas, plot: Rect, edges: list[int], axis: int) -> None:
        enemies = [team[0] for team in self._field.teams if self.side not in team]
        above = theme.side_colour(enemies[0]) if len(enemies) == 1 else theme.MUTED
        canvas.box(plot, theme.mix(above, theme.PANEL, 0.72), radius=0)
        chances = [self.swings[0].before, *(swing.after for swing in self.swings)]
        line = [canvas.pixel((x, plot.bottom - plot.height * share)) for x, share in zip(edges, chances, strict=True)]
        floor, colour = map(canvas.pixel, (plot.bottomright, plot.bottomleft)), theme.side_colour(self.side)
        pygame.draw.polygon(canvas.surface, theme.mix(colour, theme.PANEL, 0.4), [*line, *floor])
        canvas.box(Rect(plot.left, plot.centery, plot.width, 1), theme.MUTED, radius=0)
        for start, end in pairwise(line):
            pygame.draw.aaline(canvas.surface, theme.TEXT, start, end, max(1, canvas.px(2)))
        for percent in (0, 50, 100) if plot.height > 48 else (50,):
            at = axis, plot.bottom - plot.height * percent // 100
            canvas.text(f"{percent}%", at, 11, theme.MUTED, anchor="midright")

    def _draw_bars(self, canvas: Canvas, area: Rect, slots: list[Rect]) -> None:
        scale = max(_LEAST_SCALE, *(abs(share) for swing in self.swings for share in (swing.dice, swing.play)))
        canvas.box(Rect(area.left, area.centery, area.width, 1), theme.LINE, radius=0)
        for slot, swing in zip(slots, self.swings, strict=True):
            width = max(1, min(12, slot.width // 3))
            for left, share, colour in ((slot.centerx - width, swing.dice, _DICE), (slot.centerx, swing.play, _PLAY)):
                if height := round(abs(share) / scale * (area.height // 2 - 1)):
                    canvas.box(Rect(left, area.centery - height * (share > 0), width, height), colour, radius=0)
