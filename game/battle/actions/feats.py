"""First aid, doors, and the actions that need no target."""

from dataclasses import replace

from game.battle.actions import melee
from game.battle.actions.registry import handles
from game.battle.effects import burdens, conditions, structures
from game.battle.effects.placement import nearest_footing
from game.battle.world import World
from game.grid.geometry import within
from game.grid.tiles import Tile
from game.model.components import INDEFINITE, Aboard, Conditions, Health, Inventory
from game.model.dying import Dying
from game.model.orders import Aid, Feat, UseDoor
from game.rules.rulebook import roll_under
from game.tactics.dying import turns_to_live
from game.tactics.legality.actions import can_treat, free_seat
from game.tactics.withdrawal import bearer_of


@handles(Aid)
def give_aid(world: World, id: int, action: Aid) -> None:
    """Restores points once, and always stops bleeding, poison, flames and sleep. Anyone can save the dying."""
    patient = world.units[action.target]
    if turns_to_live(patient) is not None:
        world.drop(patient.id, Dying)
        if patient.health.fate == "out" or not can_treat(world, world.units[id]):
            world.update(patient.id, Health, bleeding=0)
            world.notify("aid", id, "stabilised", square=patient.square)
            return
        patient = world.units[action.target]
    restoring = not patient.health.aided and patient.health.points < patient.health.full
    health = world.rulebook.mend(patient.health, world.numbers.care.first_aid if restoring else 0)
    health = replace(health, aided=patient.health.aided or restoring)
    vehicle = None if patient.up else world.vehicle_of(bearer_of(world, patient))
    seat = free_seat(world, vehicle) if vehicle else None
    around = world.terrain.region(vehicle.squares if vehicle else [patient.square])
    square = patient.square if patient.up or seat is not None else nearest_footing(world, around)
    if square is None:
        health = replace(health, fate=patient.health.fate)
    world.notify("aid", id, square=patient.square)
    if restoring:
        world.notify("mend", patient.id, points=health.points - patient.health.points)
    revived = square is not None and health.fate != patient.health.fate
    if revived:
        burdens.set_free(world, patient.id)
    position = replace(patient.position, square=square) if revived and square else patient.position
    parts: list[object] = [health, position]
    if revived and vehicle and seat is not None:
        parts = [health, vehicle.position, Aboard(vehicle.id, seat)]
    world.put_all([(patient.id, part) for part in parts])
    conditions.cure(world, patient.id, "poisoned", "burning")
    if revived or patient.has("asleep"):
        world.notify("recovered", patient.id, "revived")
        conditions.wake(world, patient.id)


@handles(UseDoor)
def use_door(world: World, id: int, action: UseDoor) -> None:
    opening = world.terrain[action.square] is Tile.DOOR
    world.notify("door", id, None if opening else "shut", square=action.square)
    structures.set_door(world, action.square, Tile.OPEN_DOOR if opening else Tile.DOOR)


@handles(Feat)
def perform_feat(world: World, id: int, action: Feat) -> None:
    unit = world.units[id]
    match action.name:
        case "brace":
            world.notify("brace", id)
            conditions.grant(world, id, "braced", INDEFINITE)
        case "rage":
            verdict, roll = world.attempt(roll_under(unit.sheet.rage))
            world.notify("rage", id, roll=roll)
            world.update(id, Conditions, tried_rage=True)
            if verdict.hit:
                conditions.grant(world, id, "enraged", INDEFINITE)
        case "shout":
            world.notify("shout", id)
            for friend in list(world.units.values()):
                if not world.hostile(friend.side, unit.side) and within(
                    friend.square, unit.square, world.numbers.sighting.shout
                ):
                    conditions.cure(world, friend.id, "surprised")
        case "draw":
            world.notify("draw", id, thing=unit.kit.arms[0].name)
            world.update(id, Inventory, holstered=False)
        case "break-free":
            melee.break_free(world, id)
        case "release":
            conditions.release_hold(world, id)
