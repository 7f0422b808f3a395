"""Weapons: drawing, readying, reloading and jamming them, and using up ammunition."""

from game.battle.effects import pinning
from game.battle.requests import Firing, ShotCause, Volley
from game.battle.world import World
from game.grid.geometry import Square, bearing
from game.model.components import CarriedWeapon, HeldShot, HeldShots, Hull, Inventory, Position, TurnLog
from game.model.copying import replace
from game.model.orders import Reload
from game.model.rolls import Roll
from game.model.snapshots import Figure, Unit
from game.tactics.combat.attacks import Attack
from game.tactics.combat.power_packs import after_pack_change
from game.tactics.combat.weapons import (
    GunOrder,
    clip_gain,
    find_weapon,
    held_shots_for,
    is_mounted,
    is_only_shot,
    pack_gain,
)
from game.tactics.legality.shooting import weapon_to_reload


def swap(world: World, id: int, old: CarriedWeapon, new: CarriedWeapon, to_hand: bool = False) -> None:
    """Replace one of a unit's weapons, or a gun that it works, by its new state."""
    unit = world.units[id]
    vehicle = world.vehicle_of(unit)
    if vehicle and is_mounted(world, unit, old.name):
        world.update(vehicle.id, Hull, guns=tuple(new if gun is old else gun for gun in vehicle.hull.guns))
        return
    arms = list(unit.kit.arms)
    # By identity, since the two of a pair can be equal.
    place = next(place for place, arm in enumerate(arms) if arm is old)
    del arms[place]
    arms.insert(0 if to_hand else place, new)
    world.update(id, Inventory, arms=tuple(arms), holstered=unit.kit.holstered and not to_hand)


def wield(world: World, id: int, arm: CarriedWeapon, power: int = 0) -> None:
    swap(world, id, arm, replace(arm, power=power or arm.power), to_hand=True)


def expend(world: World, id: int, arm: CarriedWeapon, cost: int) -> None:
    """From the clip first, and then from the pack."""
    from_clip = min(arm.loaded, cost)
    if from_clip:
        swap(world, id, arm, replace(arm, loaded=arm.loaded - from_clip))
    if cost > from_clip:
        kit = world.units[id].kit
        world.update(id, Inventory, power=kit.power - cost + from_clip)


def reload(world: World, id: int, action: Reload) -> None:
    unit = world.units[id]
    arm = weapon_to_reload(world, unit, action)
    weapon = world.catalogue.weapons[arm.name]
    if pack_gain(world, unit, arm) > clip_gain(world, arm):
        world.notify("reload", id, "power-pack", thing=arm.name)
        world.put(id, after_pack_change(unit.kit))
        wield(world, id, arm)
    else:
        world.notify("reload", id, thing=arm.name)
        swap(world, id, arm, replace(arm, loaded=weapon.clip, clips=arm.clips - 1), to_hand=True)
    world.update(id, TurnLog, reloaded=True)


def use_up(world: World, id: int, item: str, count: int) -> None:
    unit = world.units[id]
    left = ((name, have - count * (name == item)) for name, have in unit.kit.items)
    world.update(id, Inventory, items=tuple((name, have) for name, have in left if have))
    world.update(id, TurnLog, threw=True)


def make_ready(world: World, id: int, action: GunOrder) -> None:
    unit = world.units[id]
    arm = find_weapon(world, unit, action.weapon)
    ready = held_shots_for(world, unit, action)
    only = is_only_shot(world, arm, action.power, ready.burst, ready.aimed)
    wield(world, id, arm, action.power)
    world.put_all([(id, ready), (id, replace(unit.conduct, fired=True, spent=only))])


def open_fire(world: World, id: int) -> None:
    """One who covers an area fires only on those who move there."""
    pinning.cease_fire(world, id)
    if (ready := world.entities.get(id, HeldShots)) and ready.area is None:
        world.entities.put(id, Volley(frozenset(unit.id for unit in world.units.values() if unit.unconscious)))


def fire(world: World, id: int, held: HeldShot, attacks: list[Attack], cause: ShotCause) -> None:
    """Spend one held shot, and leave it to be rolled."""
    ready = world.entities.get(id, HeldShots)
    left = list(ready.shots if ready else (held,))
    left.remove(held)
    keep_shots(world, id, tuple(left))
    world.entities.put(id, Firing(held, attacks, cause))


def jam(world: World, id: int, weapon: str, roll: Roll | None = None) -> None:
    world.notify("malfunction", id, roll=roll, thing=weapon)
    world.put_all([(id, replace(world.units[id].conduct, jammed=True))], ((id, HeldShots),))


def turn_to(world: World, id: int, square: Square) -> None:
    position = world.units[id].position
    if square != position.square:
        world.update(id, Position, facing=bearing(position.square, square))


def visible_enemies(world: World, unit: Unit) -> list[Figure]:
    """The enemies that a unit sees, and the vehicles that they are aboard."""
    rivals = world.fog.rivals(world.team_of(unit.side))
    others = (world.units.get(id) for id, vision in rivals if unit.id in vision.seen_by)
    seen = [other for other in others if other and other.up and not other.has("captive")]
    ridden = {vehicle.id: vehicle for other in seen if (vehicle := world.vehicle_of(other))}
    return [*seen, *ridden.values()]


def keep_shots(world: World, id: int, shots: tuple[HeldShot, ...]) -> None:
    if shots:
        world.update(id, HeldShots, shots=shots)
    else:
        world.drop(id, HeldShots)
