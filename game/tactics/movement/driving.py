"""Driving: a vehicle's speeds, turns and collisions, and the rolls for ramming."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from game.content.schema.gear import VehicleType
from game.content.schema.numbers import SpeedBand
from game.grid.geometry import Direction, Region, Square, bearing, beside, footprint, step_direction
from game.grid.terrain import Terrain
from game.grid.tiles import BREAKABLE, CLEAR, ROUGH, Tile
from game.model.components import Motion, Position
from game.model.copying import replace
from game.model.orders import Drive, IllegalOrder
from game.model.refusals import Refusal
from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution, dice_sum
from game.rules.registry import rulebook_of
from game.rules.rolls import Attempt, RollTable, SkillRoll
from game.rules.rulebook import DamageOdds
from game.tactics.combat import modifiers
from game.tactics.combat.attacks import damage_odds
from game.tactics.movement.swimming import AFLOAT
from game.tactics.status import can_dodge

_LONG_STRAIGHT = Motion().straight
_RUBBLE = frozenset({Tile.RUBBLE})


def vehicle_type(field: BattleState, vehicle: Vehicle) -> VehicleType:
    return field.catalogue.vehicles[vehicle.chassis.type]


def driver_of(field: BattleState, vehicle: Vehicle) -> Unit | None:
    crew = field.crew(vehicle.id)
    return crew[0] if crew and crew[0].at_wheel else None


def drivable(field: BattleState, vehicle: Vehicle) -> frozenset[Tile]:
    return AFLOAT if vehicle_type(field, vehicle).hover else CLEAR


def speed_band(field: BattleState, speed: int) -> SpeedBand:
    bands = field.numbers.driving.bands
    for band in bands:
        if speed <= band.up_to:
            return band
    return bands[-1]


def speed_limits(field: BattleState, vehicle: Vehicle) -> tuple[int, int]:
    """The least and the most metres that it can travel this turn. One straight path always fits between them."""
    kind = vehicle_type(field, vehicle)
    percent = field.numbers.driving.damaged_engine_percent if "engine" in vehicle.hull.broken else 100
    least = max(0, vehicle.motion.speed - kind.braking)
    most = min(kind.top_speed * percent // 100, vehicle.motion.speed + kind.acceleration * percent // 100)
    return least, max(most, least + max(field.numbers.movement.costs[:2]))


def braking_metres(field: BattleState, vehicle: Vehicle, speed: int) -> int:
    """The least that it must travel next turn, after this speed."""
    return max(0, speed - vehicle_type(field, vehicle).braking)


def squares_per_turn(field: BattleState, vehicle: Vehicle, speed: int) -> int:
    factor = field.numbers.driving.damaged_steering_factor if "steering" in vehicle.hull.broken else 1
    return speed_band(field, speed).squares_per_turn * factor


def step_metres(field: BattleState, direction: Direction) -> int:
    return field.numbers.movement.diagonal if direction.diagonal else field.numbers.movement.straight


def headings(vehicle: Vehicle, path: tuple[Square, ...]) -> list[Direction]:
    """Raises IllegalOrder if the path has a gap."""
    return _headings((vehicle.square, *path))


@lru_cache(maxsize=32)
def _headings(squares: tuple[Square, ...]) -> list[Direction]:
    found = []
    for start, end in pairwise(squares):
        direction = step_direction(start, end)
        if direction is None:
            raise IllegalOrder(Refusal.of("route-gap", x=start[0], y=start[1], to_x=end[0], to_y=end[1]))
        found.append(direction)
    return found


def route_speed(field: BattleState, vehicle: Vehicle, path: tuple[Square, ...]) -> int:
    return _metres(field, headings(vehicle, path))


def _metres(field: BattleState, steps: list[Direction]) -> int:
    return sum(step_metres(field, direction) * steps.count(direction) for direction in set(steps))


def check_drive(field: BattleState, vehicle: Vehicle, drive: Drive) -> None:
    """Speed and turning only: a route may run into anything."""
    steps = headings(vehicle, drive.path)
    speed, (least, most) = _metres(field, steps), speed_limits(field, vehicle)
    if not least <= speed <= most:
        raise IllegalOrder(Refusal.of("route-length", speed=speed, least=least, most=most))
    needed = squares_per_turn(field, vehicle, speed)
    heading, straight = vehicle.position.facing, vehicle.motion.straight
    for direction in steps:
        if direction != heading:
            if heading.eighths_to(direction) > 1 or straight < needed:
                raise IllegalOrder(Refusal.of("turn-too-sharp", speed=speed, needed=needed))
            heading, straight = direction, 0
        straight += 1


def straight_on(field: BattleState, start: Square, heading: Direction, metres: int) -> tuple[Square, ...]:
    """The shortest straight path of at least these metres."""
    path = []
    for _ in range(-(-metres // step_metres(field, heading))):
        start = beside(start, heading)
        path.append(start)
    return tuple(path)


def coasting(field: BattleState, vehicle: Vehicle) -> Drive:
    """What a vehicle does with nobody driving: it runs straight on, braking."""
    return Drive(straight_on(field, vehicle.square, vehicle.position.facing, speed_limits(field, vehicle)[0]))


def motion_after(field: BattleState, vehicle: Vehicle, path: tuple[Square, ...]) -> Motion:
    steps, turns, straight = headings(vehicle, path), 0, vehicle.motion.straight
    for before, direction in pairwise((vehicle.position.facing, *steps)):
        turns += before != direction
        straight = 1 if before != direction else min(straight + 1, _LONG_STRAIGHT)
    terrain, rough = field.terrain, 0
    if not vehicle_type(field, vehicle).hover:
        rough = _tracks(terrain, path, vehicle.chassis.size) & terrain.where(ROUGH)
    jolted = turns > field.numbers.driving.jolt_eighths or bool(rough & terrain.where(_RUBBLE))
    return Motion(_metres(field, steps), straight if path else _LONG_STRAIGHT, True, bool(turns or rough), jolted)


@lru_cache(maxsize=32)
def _tracks(terrain: Terrain, path: tuple[Square, ...], size: int) -> Region:
    return terrain.region(square for corner in path for square in footprint(corner, size))


def after_drive(field: BattleState, vehicle: Vehicle, drive: Drive, facing: Direction | None = None) -> Vehicle:
    """The vehicle as it will be if nothing stops it."""
    if drive.path:
        position = Position(drive.path[-1], bearing(*(vehicle.square, *drive.path)[-2:]))
    else:
        turns = facing is not None and not vehicle.motion.speed
        position = Position(vehicle.square, facing if turns and facing is not None else vehicle.position.facing)
    return replace(vehicle, position=position, motion=motion_after(field, vehicle, drive.path))


def barriers(field: BattleState, vehicle: Vehicle, start: Square, end: Square) -> list[Square]:
    """The terrain in the way of one step: what it would drive onto, and the corners that it would cut."""
    clear = drivable(field, vehicle)
    return [square for square in _swept(start, end, vehicle.chassis.size) if field.terrain[square] not in clear]


@lru_cache(maxsize=4096)
def _swept(start: Square, end: Square, size: int) -> list[Square]:
    corners = {end, (start[0], end[1]), (end[0], start[1])}
    return sorted({square for corner in corners for square in footprint(corner, size)} - set(footprint(start, size)))


def vehicle_ahead(field: BattleState, vehicle: Vehicle, end: Square) -> Vehicle | None:
    for id in sorted(field.vehicles):
        other = field.vehicles[id]
        (x, y), behind, ahead = other.position.square, -other.chassis.size, vehicle.chassis.size
        if id != vehicle.id and behind < x - end[0] < ahead and behind < y - end[1] < ahead:
            return other
    return None


def clear_run(field: BattleState, vehicle: Vehicle, path: tuple[Square, ...]) -> tuple[Square, ...]:
    """A route as far as its first known collision."""
    for steps, (start, end) in enumerate(pairwise((vehicle.square, *path))):
        if barriers(field, vehicle, start, end) or vehicle_ahead(field, vehicle, end):
            return path[:steps]
    return path


def closing_speed(speed: int, heading: Direction, other: Vehicle | None) -> int:
    """Speeds add head on, subtract from behind, and the other's does not count from the side."""
    if other is None:
        return speed
    angle = heading.eighths_to(other.position.facing)
    return abs(speed + other.motion.speed * ((angle > 2) - (angle < 2)))


def collision_dice(field: BattleState, closing: int, occupant: bool = False) -> Distribution[int]:
    numbers = field.numbers.driving
    metres = numbers.occupant_metres if occupant else numbers.collision_metres
    return dice_sum((numbers.collision_die,) * (closing // metres))


def breaks_through(field: BattleState, vehicle: Vehicle, walls: list[Square], points: int) -> bool:
    """Whether a crash of this many points breaks every wall in the way, and leaves the vehicle whole."""
    broken = (field.terrain[square] in BREAKABLE and field.structure_left(square) <= points for square in walls)
    return bool(walls) and 0 < points < vehicle.hull.points and all(broken)


@dataclass(frozen=True, slots=True)
class RamAttack:
    """A ram, which hits when the driver's Piloting roll succeeds and the victim's Reaction check fails."""

    field: BattleState
    victim: Unit
    piloting: SkillRoll
    leap: RollTable | None
    """None for a victim who cannot move."""
    blow: DamageSpec

    @property
    def chance(self) -> Fraction:
        return self._landing.chance

    @property
    def harm(self) -> DamageOdds:
        return damage_odds(self.field, self.victim, self._landing, self.blow)

    @property
    def _landing(self) -> RollTable:
        return with_saving_throw(self.piloting.faces, self.leap)


@lru_cache(maxsize=256)
def with_saving_throw(faces: RollTable, check: RollTable | None) -> RollTable:
    """A roll whose hits count only if a check fails."""
    if check is None:
        return faces
    passed, total = check.chance.numerator, check.chance.denominator
    weighted = [(verdict, weight * (total - passed)) for verdict, weight in faces.stage.weighted]
    weighted += [(verdict._replace(impact=None), weight * passed) for verdict, weight in faces.stage.weighted]
    return RollTable(Distribution(weighted), faces.terms)


def ram_dodge_roll(field: BattleState, unit: Unit, speed: int) -> RollTable | None:
    if not can_dodge(unit):
        return None
    return rulebook_of(field).check(unit.sheet.reaction, speed_band(field, speed).shifts, True)


def ram_attack(field: BattleState, driver: Unit, speed: int, victim: Unit) -> RamAttack | None:
    """None at a speed too high to ram, for a surprised driver, and at a captive."""
    band = speed_band(field, speed)
    if not band.ram or driver.has("surprised") or victim.has("captive"):
        return None
    listed = modifiers.shifts("driving", band.shifts, figure=speed)
    attempt = Attempt("piloting", driver.sheet.level("piloting"), driver.sheet.dexterity, tuple(listed))
    piloting, dodge = rulebook_of(field).attempt(attempt), ram_dodge_roll(field, victim, speed)
    return RamAttack(field, victim, piloting, dodge, DamageSpec(band.ram))
