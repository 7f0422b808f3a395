"""Damage to a vehicle's engine, steering and other parts."""

from typing import get_args

from game.battle.requests import Hit
from game.battle.world import World
from game.model.components import Hull, VehiclePart
from game.rules.dice import Distribution
from game.rules.rolls import RollResult, RollTable
from game.tactics.combat.attacks import Attack, heavy_critical_roll
from game.tactics.movement.driving import vehicle_type


def break_part(world: World, id: int, chosen: VehiclePart | None = None) -> None:
    vehicle = world.vehicles[id]
    kind = vehicle_type(world, vehicle)
    absent = {"gun": not kind.guns, "screen": not kind.screen}
    sound: list[VehiclePart] = [f for f in get_args(VehiclePart) if f not in vehicle.hull.broken and not absent.get(f)]
    sound = [part for part in sound if chosen in (None, part)]
    if sound and not vehicle.wrecked:
        part = world.roll(Distribution((part, 1) for part in sound))
        world.notify("fitting", id, thing=part)
        world.update(id, Hull, broken=(*vehicle.hull.broken, part))


def shot_hits(world: World, attack: Attack, vehicle: int, faces: RollTable, verdict: RollResult) -> None:
    if verdict.fine or (attack.heavy and world.roll(heavy_critical_roll(faces))):
        break_part(world, vehicle)
    world.hit(vehicle, Hit(attack.blow, attack.attacker.id, "shot", points=attack.hull_damage))
