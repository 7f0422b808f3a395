"""Order entry: everything that the battle screen does differently under the two turn sequences."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from game.language import mark, tr, trn
from game.model.orders import Cover, Order, Prompt
from game.model.snapshots import Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.forecast import with_coasting
from game.tactics.legality.choices import standing_order
from game.ui.theme import ACCENT, GOLD, MUTED, Colour


class EntryControls(Protocol):
    """What an order entry can ask of the controller."""

    def commit(self) -> None: ...
    def clear(self) -> None: ...
    def undo_edit(self) -> None: ...
    def undo_move(self) -> None: ...


class OrderEntry(ABC):
    merges_orders: bool
    """A unit's move and action are collected into one order. Otherwise each is an order of its own."""
    can_hold_fire: bool
    shows_initiative: bool
    undo_tip: str
    no_suggestion: str
    next_hint: tuple[str, str]
    """The key action that goes on from the selected unit, and what it does."""

    @abstractmethod
    def standing_orders(self, view: View, prompt: Prompt) -> dict[int, Order]:
        """The default order of each unit that has one."""

    @abstractmethod
    def as_played(self, view: View, order: Order) -> Order:
        """The order with what the rules add to it."""

    @abstractmethod
    def final_orders(self, view: View, prompt: Prompt, effective: list[Order]) -> list[Order]:
        """The orders that end a unit's turn, if `effective` are committed."""

    @abstractmethod
    def declared_orders(self, view: View) -> list[Order]:
        """The known orders that have been committed but have yet to take effect."""

    @abstractmethod
    def order_given(self, controls: EntryControls, continue_draft: Callable[[], None]) -> None: ...

    @abstractmethod
    def can_undo(self, drafted: bool, edited: bool, moved: bool) -> bool: ...

    @abstractmethod
    def undo(self, controls: EntryControls, drafted: bool) -> None: ...

    @abstractmethod
    def commit_button(self, unordered: int) -> tuple[str, str, str]:
        """Its label, note and tooltip, while this many units have no order."""

    @abstractmethod
    def status(self, unit: Unit, prompted: bool) -> tuple[str | Order, Colour]:
        """What the squad list shows for a unit with no drafted order."""


class SideOrderEntry(OrderEntry):
    """Sides take turns: the whole squad's orders are drafted, and then committed together."""

    merges_orders, can_hold_fire, shows_initiative = True, True, False
    undo_tip, no_suggestion = mark("Take back the last change."), mark("The bot has nothing to add.")
    next_hint = "next-unit", mark("{key} selects the next unit")

    def standing_orders(self, view: View, prompt: Prompt) -> dict[int, Order]:
        return {id: with_coasting(view, standing_order(view, view.units[id])) for id in prompt.units}

    def as_played(self, view: View, order: Order) -> Order:
        return with_coasting(view, order)

    def final_orders(self, view: View, prompt: Prompt, effective: list[Order]) -> list[Order]:
        return effective

    def declared_orders(self, view: View) -> list[Order]:
        return [known.order for known in view.declared.values()]

    def order_given(self, controls: EntryControls, continue_draft: Callable[[], None]) -> None:
        continue_draft()

    def can_undo(self, drafted: bool, edited: bool, moved: bool) -> bool:
        return edited

    def undo(self, controls: EntryControls, drafted: bool) -> None:
        controls.undo_edit()

    def commit_button(self, unordered: int) -> tuple[str, str, str]:
        note = (
            trn("{count} unit has no order", "{count} units have no order", unordered)
            if unordered
            else tr("All have orders")
        )
        return tr("Commit orders"), note, tr("A unit with no order goes on with its task, or else fires at will.")

    def status(self, unit: Unit, prompted: bool) -> tuple[str | Order, Colour]:
        if prompted:
            return tr("Riding, no order") if is_passenger(unit) else tr("No order yet"), GOLD
        return unit.plan.order if unit.plan else "", MUTED


class UnitOrderEntry(OrderEntry):
    """Units take turns: each order is played as soon as it is given, and committing none ends the unit's go."""

    merges_orders, can_hold_fire, shows_initiative = False, False, True
    undo_tip = mark("Take back a move that rolled no dice and showed nothing new.")
    no_suggestion = mark("The bot would end the go.")
    next_hint = "commit", mark("{key} ends the go")

    def standing_orders(self, view: View, prompt: Prompt) -> dict[int, Order]:
        return {}

    def as_played(self, view: View, order: Order) -> Order:
        return order

    def final_orders(self, view: View, prompt: Prompt, effective: list[Order]) -> list[Order]:
        return [] if effective else [with_coasting(view, Order(prompt.units[0]))]

    def declared_orders(self, view: View) -> list[Order]:
        """Only a covered area outlasts the go in which it was ordered."""
        orders = (known.order for known in view.declared.values())
        return [Order(order.unit, action=order.action) for order in orders if isinstance(order.action, Cover)]

    def order_given(self, controls: EntryControls, continue_draft: Callable[[], None]) -> None:
        controls.commit()
        controls.clear()

    def can_undo(self, drafted: bool, edited: bool, moved: bool) -> bool:
        return drafted or moved

    def undo(self, controls: EntryControls, drafted: bool) -> None:
        if drafted:
            controls.clear()
        else:
            controls.undo_move()

    def commit_button(self, unordered: int) -> tuple[str, str, str]:
        if unordered:
            return tr("End go"), "", tr("Give up the actions that are left.")
        return tr("Play the order"), "", tr("Play the order shown.")

    def status(self, unit: Unit, prompted: bool) -> tuple[str | Order, Colour]:
        if prompted:
            return tr("To act now"), GOLD
        if unit.readiness and unit.readiness.shots:
            return tr("Covering an area") if unit.readiness.area else tr("Watching"), ACCENT
        return tr("Has acted") if unit.tempo.gone else tr("Yet to act"), MUTED


_ENTRIES = {"by-side": SideOrderEntry(), "by-unit": UnitOrderEntry()}


def order_entry(view: View) -> OrderEntry:
    return _ENTRIES[rulebook_of(view).sequence]


def is_passenger(unit: Unit) -> bool:
    return unit.aboard is not None and unit.aboard.seat > 0
