"""Moving after the action: ducking back out of sight with one click, or to a square of the player's choice."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from game.grid.geometry import Region, Square, neighbours
from game.language import mark, markc, proper, tr, trc
from game.model.orders import IllegalOrder, Move, Order
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.line_of_sight import sees
from game.tactics.movement.retreat import metres_left, plan_retreat, retreat_to_hiding
from game.tactics.movement.walking import after_move, hazards, movement_range, path_metres
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import names_of
from game.ui.play.preview.position import add_danger
from game.ui.play.preview.readout import Note, Readout
from game.ui.play.tools.base import DrawContext, OrderTool, Priority, Setting


class RetreatTool(OrderTool[Move]):
    name, label, about = "retreat", markc("order", "Then move"), "retreat"
    standing = Priority.RARE
    tip = mark("Keep the rest of its walk for after its action.")
    hint = mark("Click where to go after its action")

    @cached_property
    def stance(self) -> Setting[bool]:
        options = {False: tr("standing"), True: tr("prone")}
        return Setting("amount", trc("stance after a move", "End"), options, tr("A prone unit does not lean out."))

    @classmethod
    def offered(cls, draft: OrderDraft, unit: int) -> list[Self]:
        return [cls(draft, unit)] if draft.entry.merges_orders else []

    def settings(self) -> list[Setting[Any]]:
        return [self.stance]

    def candidates(self) -> Iterable[Square]:
        return neighbours(self.unit.square)

    @property
    def order(self) -> Order:
        """The drafted order, or else the standing one."""
        return self.draft.order_of(self.id) or self.draft.standing_orders.get(self.id, Order(self.id))

    @property
    def metres(self) -> int:
        return metres_left(self.view, self.view.units[self.id], self.order)

    def propose(self, square: Square) -> Order:
        return replace(self.order, retreat=plan_retreat(self.field, self.unit, square, self.value(self.stance)))

    @cached_property
    def _range(self) -> Region:
        return movement_range(self.field, self.unit, self.metres).within(self.metres)

    def underlay(self, pen: Pen) -> None:
        pen.fill(self._range, theme.side_colour(self.unit.side), 0.16)

    @staticmethod
    def words(view: View, part: Move) -> str:
        return tr("Duck back")

    @staticmethod
    def sketch(on: DrawContext, part: Move) -> None:
        if part.path:
            on.arrow([on.end(), *map(middle, part.path)], 2.5, True, 0.2)
            on.pen.ring(middle(part.path[-1]), 0.36, on.colour, 2)

    @classmethod
    def warnings(cls, draft: OrderDraft, order: Order, part: Move) -> list[str]:
        crosses = draft.view.terrain.region(part.path) & hazards(draft.view)
        return [tr("The way back crosses a mine, a fire or a live cable.")] if crosses else []

    @classmethod
    def appraise(cls, draft: OrderDraft, order: Order, part: Move) -> Readout:
        field, unit = draft.actor(order)
        title = tr("Act, then duck back {metres} m", metres=path_metres(field, unit.square, part.path))
        subtitle = tr("It counts as moving slowly for its own attack.")
        readout = Readout(title, subtitle, warnings=cls.warnings(draft, order, part))
        hidden = after_move(field, unit, part)
        if watching := [enemy.id for enemy in field.enemies if enemy.awake and sees(field, enemy, hidden)]:
            readout.blocks.append(
                Note(tr("There it is still in sight of {names}.", names=names_of(field, watching)), theme.BAD)
            )
        else:
            readout.blocks.append(Note(tr("No enemy now in sight will see it there."), theme.GOOD))
        if earlier := [enemy.id for enemy in field.enemies if enemy.able and enemy.id not in field.declared]:
            readout.blocks.append(
                Note(tr("{names} may attack before it ducks.", names=names_of(field, earlier)), theme.GOLD)
            )
        steps = draft.retreat_danger(order)
        readout.blocks += [] if steps else [Note(tr("The step draws no known fire."))]
        add_danger(readout, field, steps)
        return readout


class DuckTool(RetreatTool):
    name, label, hint = "duck", markc("order", "Duck back"), ""
    tip = mark("After its action, step out of the enemy's sight.")

    def __init__(self, draft: OrderDraft, unit: int) -> None:
        super().__init__(draft, unit)
        self.standing = Priority.CHIEF if self.view.terrain.leans(self.unit.square) else Priority.MINOR

    def settings(self) -> list[Setting[Any]]:
        return []

    def candidates(self) -> Iterable[Square]:
        return [self.unit.square]

    def propose(self, square: Square) -> Order:
        remembered = [ghost.figure for ghost in self.view.ghosts.values() if isinstance(ghost.figure, Unit)]
        others = (order.retreat for order in self.draft.orders if order.unit != self.id)
        taken = self.view.terrain.region(move.path[-1] for move in others if move and move.path)
        retreat = retreat_to_hiding(self.field, self.unit, self.metres, self.field.enemies or remembered, taken)
        if retreat is None:
            raise IllegalOrder(
                tr("{name} has no better hiding place within the rest of its walk.", name=proper(self.unit.sheet.name))
            )
        return replace(self.order, retreat=retreat)
