"""The deployment draft: the placements that a player has made and not yet committed."""

from collections.abc import Sequence

from game.grid.geometry import Direction, Square
from game.model.orders import Order, Prompt
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.legality.deployment import after_placements, placement
from game.tactics.legality.orders import refusal


class DeploymentDraft:
    def __init__(self, view: View, prompt: Prompt, orders: Sequence[Order] = ()) -> None:
        self._opening, self.prompt = view, prompt
        self.selected = prompt.units[0]
        self.orders = tuple(orders)
        self.view = after_placements(view, orders)
        """With the placements made."""
        self._history: list[tuple[Order, ...]] = []

    @property
    def figures(self) -> list[Figure]:
        return [figure for id in self.prompt.units if (figure := self.view.figure(id))]

    @property
    def figure(self) -> Figure:
        return self.figures[self.prompt.units.index(self.selected)]

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def select(self, place: int) -> None:
        self.selected = self.prompt.units[place % len(self.prompt.units)]

    def movable_at(self, square: Square) -> Figure | None:
        figure = self.view.occupant(square)
        return figure if figure and figure.id in self.prompt.units else None

    def moved_to(self, square: Square) -> list[Order]:
        """The placements that put the selected figure there. One of its own kind that stands there swaps with it."""
        figure, other = self.figure, self.movable_at(square)
        if other and other.id != figure.id and isinstance(other, Unit) and isinstance(figure, Unit):
            return [_changed(figure, square=square), _changed(other, square=figure.square)]
        return [_changed(figure, square=square)]

    def refusal(self, changes: Sequence[Order]) -> str | None:
        return refusal(self._opening, self.prompt, self._with(changes))

    def apply(self, changes: Sequence[Order]) -> str | None:
        """Makes these placements, or else says why not."""
        if (reason := self.refusal(changes)) is None:
            self.replace(self._with(changes))
        return reason

    def face(self, facing: Direction) -> None:
        self.apply([_changed(self.figure, facing=facing)])

    def toggle_prone(self) -> None:
        self.apply([_changed(self.figure, prone=not self.figure.position.prone)])

    def replace(self, orders: Sequence[Order]) -> None:
        """With none, everyone is back where the map put them."""
        if tuple(orders) != self.orders:
            self._history.append(self.orders)
            self._show(tuple(orders))

    def undo(self) -> None:
        if self._history:
            self._show(self._history.pop())

    def _with(self, changes: Sequence[Order]) -> list[Order]:
        changed = {order.unit for order in changes}
        return [*(order for order in self.orders if order.unit not in changed), *changes]

    def _show(self, orders: tuple[Order, ...]) -> None:
        self.orders, self.view = orders, after_placements(self._opening, orders)


def _changed(
    figure: Figure, square: Square | None = None, facing: Direction | None = None, prone: bool | None = None
) -> Order:
    now = figure.position
    return placement(
        figure.id, square or now.square, now.facing if facing is None else facing, now.prone if prone is None else prone
    )
