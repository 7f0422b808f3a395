"""What a vehicle meets: units on foot, walls and other vehicles."""

from game.battle.systems import conditions, hazards, hulls, structures, wounds
from game.battle.systems.footing import taken
from game.battle.world import World
from game.grid.geometry import Direction, Region, Square, metres_squared, neighbours
from game.grid.tiles import CLEAR
from game.model.components import Held, Position
from game.model.events import Crashed, Rammed, Roll
from game.model.snapshots import Unit, Vehicle
from game.rules.dice import Distribution
from game.tactics.movement import driving


def clear_the_way(world: World, id: int, ahead: tuple[Square, ...], route: Region, met: set[int]) -> bool:
    """Ram or part whoever stands on the squares ahead. False if one of them has nowhere to go.

    `met` holds those that this drive has already struck at, who now only step aside.
    """
    in_the_way = [unit for unit in world.units.values() if unit.on_foot and unit.square in ahead]
    for victim in sorted(in_the_way, key=lambda unit: unit.id):
        struck = victim.id not in met and _ram(world, world.vehicles[id], world.units[victim.id])
        met.add(victim.id)
        if world.units[victim.id].on_foot and not _displace(world, world.units[victim.id], ahead, route, struck):
            return False
    # A mine under someone's new square may have thrown a wreck's crew into the way.
    return not world.terrain.region(ahead) & taken(world, id) and not world.vehicles[id].wrecked


def _ram(world: World, vehicle: Vehicle, victim: Unit) -> bool:
    driver, speed = driving.driver_of(world, vehicle), vehicle.motion.speed
    if driver is None or not driver.able or driver.side == victim.side or not victim.up:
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
        wounds.hit(world, victim.id, ram.blow, impact, driver.id, "ram")
    conditions.disturb(world, victim.id)
    return impact is not None


def _displace(world: World, unit: Unit, ahead: tuple[Square, ...], route: Region, thrown: bool) -> bool:
    terrain, barred = world.terrain, taken(world) | world.terrain.region(ahead)
    options = [
        square
        for square in neighbours(unit.square)
        if terrain[square] in CLEAR and not terrain.has(barred, square) and terrain.in_reach(unit.square, square)
    ]
    if not options:
        if thrown:
            world.amend(unit.id, Position, prone=True)
        return False
    # Off the vehicle's route if it can be; the dice choose between equals, so that no direction is favoured.
    rank = {square: (terrain.has(route, square), metres_squared(square, unit.square)) for square in options}
    square = world.roll(Distribution((square, 1) for square in options if rank[square] == min(rank.values())))
    conditions.let_go(world, unit.id)
    conditions.cure(world, unit.id, "braced")
    position = Position(square, unit.position.facing, thrown or unit.position.prone)
    world.put_together([(unit.id, position)], ((unit.id, Held),))
    hazards.tread(world, unit.id, unit.square)
    return True


def collide(world: World, id: int, heading: Direction, walls: list[Square], other: Vehicle | None) -> bool:
    """Whether the obstacle broke, so that the vehicle drives on."""
    vehicle = world.vehicles[id]
    closing = driving.closing_speed(vehicle.motion.speed, heading, other)
    points = world.roll(driving.collision_dice(world, closing))
    through = bool(walls) and points < vehicle.hull.points and all(0 < world.structure_left(s) <= points for s in walls)
    square = other.square if other else next((s for s in walls if s in world.terrain), vehicle.square)
    world.report(Crashed(id, other.id if other else None, square, closing, points, through))
    for wall in walls:
        structures.batter(world, wall, points)
    for each in (id, other.id) if other else (id,):
        for rider in world.crew(each):
            if bruise := world.roll(driving.collision_dice(world, closing, occupant=True)):
                wounds.bruise(world, rider.id, bruise, _told(world, bruise, closing, occupant=True))
        hulls.dent(world, each, points, "", None, "crash", _told(world, points, closing, occupant=False))
    return through


def _told(world: World, face: int, closing: int, occupant: bool) -> Roll:
    numbers = world.numbers.driving
    count = closing // (numbers.occupant_metres if occupant else numbers.collision_metres)
    return Roll(face, f"rolled {face} on {count}d{numbers.collision_die}", True)
