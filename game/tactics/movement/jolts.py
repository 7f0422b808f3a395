"""Jolts: what a rough ride costs those aboard."""

from dataclasses import dataclass

from game.model.extras import component
from game.model.orders import Action, Cover, Leave, Watch
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.registry import rulebook_of


@component("jolted")
@dataclass(frozen=True, slots=True)
class Jolted:
    """Where units take turns, a passenger loses this many actions of its next go."""

    actions: int


def too_rough(field: BattleState, unit: Unit, action: Action) -> bool:
    """Whether a jolt rules this action out. Where sides declare, it takes the turn's one action."""
    vehicle = field.vehicle_of(unit)
    if vehicle is None or isinstance(action, Leave):
        return False
    if rulebook_of(field).declares_orders or unit.at_wheel:
        return vehicle.motion.moved and vehicle.motion.jolted
    return unit.get(Jolted) is not None and isinstance(action, Watch | Cover)
