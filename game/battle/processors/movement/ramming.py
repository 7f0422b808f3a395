"""Ramming: a vehicle strikes the enemies in its way, and pushes aside all who stand there."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions
from game.battle.effects.placement import taken_squares
from game.battle.requests import Contact, Hit, Stepped
from game.battle.world import World
from game.grid.geometry import Region, Square, metres_squared, neighbours
from game.grid.tiles import CLEAR
from game.model.components import Held, Position
from game.model.events import Rammed
from game.model.snapshots import Unit, Vehicle
from game.rules.dice import Distribution
from game.tactics.movement import driving
from game.tactics.movement.swimming import AFLOAT
from game.tactics.status import swimming


class RammingProcessor(Processor):
    query = (Contact, Position)

    def run(self, world: World, id: int, contact: Contact, _: Position) -> None:
        if contact.struck is None:
            # It is thrown aside in a later tick, once the hit has been taken.
            vehicle = world.vehicles.get(contact.vehicle)
            contact.struck = vehicle is not None and _ram(world, vehicle, world.units[id])
            if contact.struck:
                return
        world.entities.drop(id, Contact)
        unit = world.units[id]
        if unit.on_foot and not _displace(world, unit, contact.ahead, contact.swept, contact.struck):
            # With someone still in its way, the vehicle stops short of the rest.
            world.entities.clear(Contact)


def _ram(world: World, vehicle: Vehicle, victim: Unit) -> bool:
    driver, speed = driving.driver_of(world, vehicle), vehicle.motion.speed
    if driver is None or not driver.able or not world.hostile(driver.side, victim.side) or not victim.up:
        return False
    ram = driving.ram_attack(world, driver, speed, victim)
    if ram is None:
        return False
    verdict, roll = world.attempt(ram.piloting.faces)
    rolls, impact = [roll], verdict.impact
    if impact and ram.leap:
        leap, roll = world.attempt(ram.leap)
        rolls.append(roll)
        impact = None if leap.hit else impact
    expected = ram.harm.hundredths
    world.report(Rammed(vehicle.id, driver.id, victim.id, victim.square, speed, bool(impact), tuple(rolls), expected))
    if impact:
        world.hit(victim.id, Hit(ram.blow, driver.id, "ram", impact))
    conditions.check_attacked(world, victim)
    return impact is not None


def _displace(world: World, unit: Unit, ahead: tuple[Square, ...], route: Region, thrown: bool) -> bool:
    terrain, barred = world.terrain, taken_squares(world) | world.terrain.region(ahead)
    ground = AFLOAT if swimming(world, unit) else CLEAR
    options = [
        square
        for square in neighbours(unit.square)
        if terrain[square] in ground and not terrain.has(barred, square) and terrain.in_reach(unit.square, square)
    ]
    if not options:
        if thrown:
            world.update(unit.id, Position, prone=True)
        return False
    # Off the vehicle's route if it can be; the dice choose between equals, so that no direction is favoured.
    rank = {square: (terrain.has(route, square), metres_squared(square, unit.square)) for square in options}
    square = world.roll(Distribution((square, 1) for square in options if rank[square] == min(rank.values())))
    conditions.release_hold(world, unit.id)
    conditions.cure(world, unit.id, "braced")
    position = Position(square, unit.position.facing, thrown or unit.position.prone)
    world.put_all([(unit.id, position)], ((unit.id, Held),))
    world.entities.put(unit.id, Stepped(unit.square, draws_fire=False))
    return True
