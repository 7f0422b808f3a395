"""Context actions, which need no target picked, and the default order of a unit that is given none."""

from collections.abc import Iterator
from typing import get_args

from game.grid.geometry import Square, neighbours
from game.grid.tiles import CLEAR, Tile
from game.model.components import Dropped, LooseItem, TaskProgress
from game.model.orders import (
    Action,
    Aid,
    Board,
    Carry,
    Feat,
    FeatName,
    Order,
    PickUp,
    PutDown,
    Reload,
    Take,
    UseDoor,
    Watch,
    Withdraw,
    Work,
)
from game.model.pinning import Suppress, Suppressing
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.combat.pinning import keeps_firing
from game.tactics.combat.weapons import ready_gun, weapons_of
from game.tactics.legality.actions import action_refusal
from game.tactics.line_of_sight import occupied_squares
from game.tactics.status import holding, reaches_square


def context_actions(field: BattleState, unit: Unit) -> list[Action]:
    """Every legal reload, first aid, pick-up, task, boarding, door and feat. The allowance is not checked."""
    return [action for action in _at_hand(field, unit) if action_refusal(field, unit, action) is None]


def _at_hand(field: BattleState, unit: Unit) -> Iterator[Action]:
    yield from dict.fromkeys(Reload(arm.name) for arm in weapons_of(field, unit))
    yield from (Aid(other.id) for other in field.units.values() if not field.hostile(unit.side, other.side))
    for id, marker in sorted(field.markers.items()):
        if isinstance(marker.thing, Dropped | TaskProgress):
            yield PickUp(id) if isinstance(marker.thing, Dropped) else Work(id)
    yield from map(Board, sorted(field.vehicles))
    yield from (UseDoor(s) for s in neighbours(unit.square) if field.terrain[s] in (Tile.DOOR, Tile.OPEN_DOOR))
    yield from map(Feat, get_args(FeatName))


def mission_actions(field: BattleState, unit: Unit) -> list[Action]:
    """As `context_actions`, for taking an item, carrying or putting down the fallen, and withdrawing."""
    wishes: list[Action] = [
        Take(id) for id, marker in sorted(field.markers.items()) if isinstance(marker.thing, LooseItem)
    ]
    wishes += [Carry(id) for id, other in sorted(field.units.items()) if not other.up]
    return [action for action in (*wishes, PutDown(), Withdraw()) if action_refusal(field, unit, action) is None]


def vehicle_exits(field: BattleState, unit: Unit) -> list[Square]:
    """The free squares next to the unit's vehicle."""
    around = sorted({square for own in occupied_squares(field, unit) for square in neighbours(own)})
    return [s for s in around if field.terrain[s] in CLEAR and reaches_square(field, unit, s) and not field.occupant(s)]


def standing_order(field: BattleState, unit: Unit) -> Order:
    """Keep a hold, struggle out of one, go on with a long action or a pin, fire at will, or reload, in that order."""
    if holding(field, unit):
        return Order(unit.id)
    wishes: list[Action] = [Feat("break-free")] if unit.held else []
    if unit.labour:
        wishes.append(unit.labour.action)
    if (fire := unit.get(Suppressing)) and keeps_firing(field, unit, fire):
        pinned = filter(None, map(field.units.get, fire.targets))
        wishes += [Suppress(target.square, target.id, fire.weapon) for target in pinned if target.up]
    if gun := ready_gun(field, unit):
        wishes.append(Watch(gun.name))
    else:
        wishes += [Reload(arm.name) for arm in weapons_of(field, unit)]
    return Order(unit.id, action=next((wish for wish in wishes if not action_refusal(field, unit, wish)), None))
