"""The group order: several units move towards one square, this turn."""

from dataclasses import dataclass

from game.grid.geometry import Square
from game.model.orders import Gait, Order
from game.model.view import View
from game.tactics.movement.group import plan_group_move
from game.ui.play.orders.draft import OrderDraft


@dataclass(frozen=True)
class GroupOrder:
    """Where units take turns, it is kept and given to each as its go comes."""

    units: tuple[int, ...]
    goal: Square
    gait: Gait
    turn: int
    enemies: frozenset[int]
    """Those in sight when it was given."""
    health: int

    @classmethod
    def given(cls, view: View, units: tuple[int, ...], goal: Square, gait: Gait) -> "GroupOrder":
        return cls(units, goal, gait, view.turn, frozenset(enemy.id for enemy in view.enemies), _health(view, units))

    def interrupted(self, view: View) -> bool:
        """Whether a new enemy has come into sight since, or one of the group has been hurt."""
        return any(enemy.id not in self.enemies for enemy in view.enemies) or _health(view, self.units) < self.health

    def orders(self, draft: OrderDraft, units: tuple[int, ...], after: Order | None = None) -> list[Order]:
        field = (draft.after_order(after) if after else draft.forecast()).copy()
        field.units.update({id: draft.view.units[id] for id in units})
        moves = plan_group_move(field, (field.units[id] for id in units), self.goal, self.gait)
        return [Order(id, move) for id, move in moves.items()]


def _health(view: View, units: tuple[int, ...]) -> int:
    return sum(view.units[id].health.points + view.units[id].health.body for id in units if id in view.units)
