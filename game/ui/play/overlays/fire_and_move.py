"""The marks of `fire-and-move`: who pins whom, and where the selected unit would make or suffer a crossfire."""

from game.grid.geometry import Region
from game.grid.tiles import STANDABLE
from game.language import tr
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.fire_and_move import in_force, is_pinned, pin_clings
from game.tactics.combat.pinning import gunner_of
from game.tactics.movement.walking import gait_metres, movement_range
from game.tactics.preview.pinning import CrossfireSquares, crossfire_squares
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft

PINNED = (255, 154, 61)
_UPRIGHT, _SLANTING = ((1, 0), (0, 1)), ((1, 1), (1, -1))
"""The arms of the two crosses, which differ by more than their colour."""
_ARM = 0.12


class CrossfireMarks:
    """Works the squares out once for each selection and draft, and not in every frame."""

    def __init__(self, draft: OrderDraft) -> None:
        self._draft = draft
        self._key: object = None
        self._squares = CrossfireSquares(0, 0)
        self._near: Region = 0

    def draw(self, pen: Pen, unit: Unit) -> None:
        view = self._draft.view
        if not (in_force(view) and unit.on_foot and view.enemies):
            return
        if self._key != (key := (unit.id, tuple(self._draft.effective_orders))):
            field = self._draft.forecast(unit.id)
            reach = movement_range(field, unit, metres := gait_metres(field, unit, "run"))
            squares = field.terrain.squares(reach.within(metres) & field.terrain.where(STANDABLE))
            self._near = reach.within(gait_metres(field, unit, "walk"))
            self._key, self._squares = key, crossfire_squares(field, unit, squares)
        for region, colour, arms, words in (
            (self._squares.makes, theme.GOOD, _UPRIGHT, tr("make a crossfire from here")),
            (self._squares.suffers, theme.BAD, _SLANTING, tr("enemy crossfire here")),
        ):
            pen.fill(region, colour, 0.1)
            pen.outline(region, colour, 1)
            # Only the squares within a walk are crossed, or the crosses would carpet open ground.
            for x, y in filter(pen.shows, map(middle, view.terrain.squares(region & self._near))):
                for dx, dy in arms:
                    pen.line([(x - dx * _ARM, y - dy * _ARM), (x + dx * _ARM, y + dy * _ARM)], colour, 2)
            if shown := list(filter(pen.shows, map(middle, view.terrain.squares(region)))):
                pen.label(words, shown[len(shown) // 2], colour, 11, rank=Rank.NAME)


def draw_pins(pen: Pen, view: View, ahead: View) -> None:
    """A ring round each pinned unit, and a line from its gunner if that is known. `ahead` is the draft's forecast."""
    for unit in view.allied_units:
        if not is_pinned(unit) and pin_clings(ahead.units[unit.id]):
            pen.ring(middle(unit.square), 0.62, PINNED, 1.5)
            pen.label(tr("about to be pinned"), middle(unit.square), PINNED, 11, rank=Rank.WARNING)
    for unit in filter(is_pinned, view.units.values()):
        at = middle(unit.square)
        if by := gunner_of(view, unit):
            pen.arrow([middle(view.units[by.gunner].square), at], PINNED, 2, True, 0.7)
        pen.ring(at, 0.62, theme.INK, 5)
        pen.ring(at, 0.62, PINNED, 3)
        pen.label(tr("pinned"), at, PINNED, 11, rank=Rank.WARNING)
