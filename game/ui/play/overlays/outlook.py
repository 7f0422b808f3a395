"""The outlook: the attacks that threaten each of the side's figures, with the draft or with the order pointed at."""

from game.grid.geometry import Region
from game.model.orders import Order
from game.model.snapshots import Figure
from game.model.view import View
from game.tactics.preview.enemy_reach import EnemyReach
from game.tactics.preview.incoming import Incoming
from game.ui.play.orders.draft import OrderDraft


class Outlook:
    def __init__(self, draft: OrderDraft) -> None:
        self._draft = draft
        self._firing: dict[object, dict[int, Region]] = {}
        self.wished: Order | None = None
        """The order that a click would give."""

    @property
    def reaches(self) -> list[EnemyReach]:
        return self._draft.reaches

    @property
    def field(self) -> View:
        """The forecast after all known moves."""
        return self._draft.after_order(self.wished) if self.wished else self._draft.forecast()

    @property
    def incoming(self) -> dict[int, Incoming]:
        return self._draft.incoming_fire(self.wished).by_target

    @property
    def drafted(self) -> dict[int, Incoming]:
        """`incoming` as it is without the click."""
        return self._draft.incoming_fire().by_target

    def firing_squares(self, figure: Figure) -> dict[int, Region]:
        """For each enemy with no known order that could attack a figure of `field`, the squares that it could use."""
        if (key := (figure.id, figure.position)) not in self._firing:
            found = ((reach.enemy.id, reach.firing_squares(self.field, figure)) for reach in self.reaches)
            self._firing[key] = {enemy: squares for enemy, squares in found if squares}
        return self._firing[key]
