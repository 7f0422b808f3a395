"""Damage to vehicles: components, hull points and wrecks."""

from dataclasses import replace
from typing import get_args

from game.battle.systems import conditions, wounds
from game.battle.systems.footing import nearest_free
from game.battle.world import World
from game.model.components import Aboard, Hull, Motion, Position, VehiclePart
from game.model.events import HarmCause, Harmed, Roll
from game.rules.damage import Wound
from game.rules.dice import Distribution
from game.rules.rolls import RollResult, RollTable
from game.tactics.combat.attacks import Attack, heavy_critical_roll
from game.tactics.movement.driving import vehicle_type


def shot_lands(world: World, attack: Attack, vehicle: int, faces: RollTable, verdict: RollResult) -> None:
    if verdict.fine or (attack.heavy and world.roll(heavy_critical_roll(faces))):
        break_fitting(world, vehicle)
    dent(world, vehicle, attack.hull_damage, attack.blow.source, attack.attacker.id, "shot")


def break_fitting(world: World, id: int, chosen: VehiclePart | None = None) -> None:
    vehicle = world.vehicles[id]
    kind = vehicle_type(world, vehicle)
    absent = {"gun": not kind.guns, "screen": not kind.screen}
    sound: list[VehiclePart] = [f for f in get_args(VehiclePart) if f not in vehicle.hull.broken and not absent.get(f)]
    sound = [fitting for fitting in sound if chosen in (None, fitting)]
    if sound and not vehicle.wrecked:
        fitting = world.roll(Distribution((fitting, 1) for fitting in sound))
        world.deed("fitting", id, f"has its {fitting} damaged")
        world.amend(id, Hull, broken=(*vehicle.hull.broken, fitting))


def dent(world: World, id: int, points: int, source: str, attacker: int | None, cause: HarmCause, *rolls: Roll) -> None:
    vehicle = world.vehicles[id]
    if not points or vehicle.wrecked:
        return
    world.report(Harmed(id, attacker, source, cause, points, points, rolls))
    hull = replace(vehicle.hull, points=max(0, vehicle.hull.points - points))
    if hull.points:
        world.put(id, hull)
        return
    world.deed("wrecked", id, "is wrecked")
    world.put_together([(id, hull), (id, Motion())])
    for rider in world.crew(id):
        conditions.go_limp(world, rider.id)
        square = nearest_free(world, world.terrain.region(vehicle.squares))
        if square is None:
            # With no room anywhere on the map, it is trapped in the wreck.
            wounds.set_health(world, rider.id, world.book.suffer(rider.health, Wound(rider.health.points)), attacker)
        else:
            world.put_together([(rider.id, Position(square, rider.position.facing, True))], ((rider.id, Aboard),))
