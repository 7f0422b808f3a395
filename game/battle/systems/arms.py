"""Weapons in hand: drawing, setting, feeding and reloading them, and using up what is carried."""

from game.battle.world import World
from game.model.components import CarriedWeapon, Hull, Inventory, TurnLog
from game.model.copying import replace
from game.model.orders import Reload
from game.tactics.combat.weapons import is_mounted
from game.tactics.legality.shooting import weapon_to_reload


def swap(world: World, id: int, old: CarriedWeapon, new: CarriedWeapon, to_hand: bool = False) -> None:
    """Replace one of a unit's weapons, or a gun that it works, by its new state."""
    unit = world.units[id]
    vehicle = world.vehicle_of(unit)
    if vehicle and is_mounted(world, unit, old.name):
        world.amend(vehicle.id, Hull, guns=tuple(new if gun is old else gun for gun in vehicle.hull.guns))
        return
    arms = list(unit.kit.arms)
    # By identity, since the two of a pair can be equal.
    place = next(place for place, arm in enumerate(arms) if arm is old)
    del arms[place]
    arms.insert(0 if to_hand else place, new)
    world.amend(id, Inventory, arms=tuple(arms), holstered=unit.kit.holstered and not to_hand)


def wield(world: World, id: int, arm: CarriedWeapon, power: int = 0) -> None:
    swap(world, id, arm, replace(arm, power=power or arm.power), to_hand=True)


def expend(world: World, id: int, arm: CarriedWeapon, cost: int) -> None:
    """From the clip first, and then from the pack."""
    from_clip = min(arm.loaded, cost)
    if from_clip:
        swap(world, id, arm, replace(arm, loaded=arm.loaded - from_clip))
    if cost > from_clip:
        kit = world.units[id].kit
        world.amend(id, Inventory, power=kit.power - cost + from_clip)


def reload(world: World, id: int, action: Reload) -> None:
    unit = world.units[id]
    arm = weapon_to_reload(world, unit, action)
    weapon = world.catalogue.weapons[arm.name]
    world.deed("reload", id, f"reloads the {weapon.title}")
    swap(world, id, arm, replace(arm, loaded=weapon.clip, clips=arm.clips - 1), to_hand=True)
    world.amend(id, TurnLog, reloaded=True)


def use_up(world: World, id: int, item: str, count: int) -> None:
    unit = world.units[id]
    left = ((name, have - count * (name == item)) for name, have in unit.kit.items)
    world.amend(id, Inventory, items=tuple((name, have) for name, have in left if have))
    world.amend(id, TurnLog, threw=True)
