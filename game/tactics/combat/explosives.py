"""Explosives: the roll to throw or launch, scatter, and blast areas and damage."""

from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple, cast, get_args

from game.content.schema.gear import Explosive, Weapon
from game.content.vocabulary import Factor
from game.grid.blast import blast_area, roll, roll_path
from game.grid.geometry import (
    METRES_PER_SQUARE,
    Direction,
    Region,
    Square,
    bearing,
    beside,
    metres_between,
    metres_squared,
)
from game.grid.lines import squares_crossed
from game.grid.tiles import SOLID, Tile
from game.model.components import Charge, Thrower
from game.model.events import ScatterWay
from game.model.orders import Launch, Plant, Throw
from game.model.snapshots import Figure, Unit
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.dice import Distribution, uniform
from game.rules.registry import rulebook_of
from game.rules.rolls import BEST, WORST, Attempt, Circumstance, Impact, RollTable
from game.rules.rulebook import roll_under
from game.tactics.combat import modifiers
from game.tactics.combat.weapons import longest_range, weapons_of
from game.tactics.environment import under_gravity
from game.tactics.line_of_sight import (
    Sightline,
    distance_squared,
    line_to_square,
    occupied_squares,
    sees,
    sightlines,
)
from game.tactics.status import ability_check, can_dodge, species_of

SCATTER_DIRECTIONS: tuple[ScatterWay, ...] = get_args(ScatterWay)


def launcher_for(field: BattleState, unit: Unit, action: Throw | Launch) -> Weapon | None:
    """The named grenade launcher, or the unit's missile launcher with most tubes."""
    weapons = field.catalogue.weapons
    if isinstance(action, Throw):
        return weapons.get(action.launcher)
    tubes = [weapons[arm.name] for arm in weapons_of(field, unit) if weapons[arm.name].use == "missile-launcher"]
    return max(tubes, key=lambda weapon: weapon.rate, default=None)


def track_target(field: BattleState, unit: Unit, action: Launch) -> Launch:
    """Aimed at its target's own square, even if it shows only by its lean; or else at the square ordered."""
    target = field.figure(action.target) if action.target is not None else None
    if target is None:
        return replace(action, target=None)
    showing = (square for square in occupied_squares(field, target) if line_to_square(field, unit, square))
    return replace(action, square=next(showing, target.square if sees(field, unit, target) else action.square))


def flight_line(field: BattleState, unit: Unit, action: Throw | Launch) -> Sightline | None:
    """The line along which it is sent; None if the unit sees neither the square nor a missile's target there."""
    if start := line_to_square(field, unit, action.square):
        return Sightline(start, action.square)
    target = field.figure(action.target) if isinstance(action, Launch) and action.target is not None else None
    return next(sightlines(field, unit, target), None) if target and target.square == action.square else None


def aimed_at(field: BattleState, unit: Unit, square: Square) -> Figure | None:
    """The known enemy on foot, or the vehicle, on the square that it aims at."""
    for other in field.units_known_to(unit.side).values():
        if other.square == square and other.on_foot and field.hostile(unit.side, other.side):
            return other
    others = (vehicle for vehicle in field.vehicles.values() if vehicle != field.vehicle_of(unit))
    return next((vehicle for vehicle in others if square in vehicle.squares and not vehicle.wrecked), None)


def throw_range(field: BattleState, unit: Unit, launcher: Weapon | None = None) -> int:
    if launcher:
        return longest_range(field, unit, launcher)
    return under_gravity(field, (unit.sheet.strength + unit.sheet.dexterity) // field.numbers.throwing.reach_divisor)


def explosive_attempt(field: BattleState, unit: Unit, action: Throw | Launch | Plant) -> Attempt:
    explosive = field.catalogue.explosives[action.item]
    listed = [] if isinstance(action, Plant) else _in_flight(field, unit, action)
    return Attempt(explosive.skill, unit.sheet.level(explosive.skill), unit.sheet.dexterity, tuple(listed))


def _in_flight(field: BattleState, unit: Unit, action: Throw | Launch) -> list[Circumstance]:
    listed = modifiers.of_attacker(field, unit)
    gap = metres_squared(unit.square, action.square)
    launcher = launcher_for(field, unit, action)
    if launcher and (band := modifiers.range_band(field, unit, launcher, gap)):
        listed.insert(0, band)
    if target := aimed_at(field, unit, action.square):
        listed += target_modifiers(field, unit, target, isinstance(action, Launch))
    return listed + modifiers.surrounded(field, modifiers.enemies_in_reach(field, unit))


def target_modifiers(field: BattleState, unit: Unit, target: Figure, missile: bool) -> list[Circumstance]:
    """The target's movement, and the advantages over it. Cover and size do not count, unless it is huge."""
    numbers, pace = field.numbers.throwing, modifiers.target_pace(field, target)
    distant = missile and pace == "quick" and distance_squared(field, unit, target) > numbers.missile_never_quick**2
    listed = modifiers.target_moving("slow" if distant else pace)
    if isinstance(target, Unit) and species_of(field, target).size == "huge" and not target.position.prone:
        listed += modifiers.shifts("huge-target", numbers.huge_target)
    return listed + modifiers.of_position(field, unit, target, pressing=0)


def thrower_of(unit: Unit, attempt: Attempt) -> Thrower:
    return Thrower(unit.id, attempt.level, attempt.dexterity, tuple((c.factor, c.times) for c in attempt.circumstances))


def default_thrower(field: BattleState) -> Thrower:
    """For what the map itself has laid."""
    return Thrower(None, field.numbers.throwing.secondary_level, field.numbers.typical_ability)


def charge_for(unit: Unit, explosive: Explosive, action: Throw | Launch | Plant) -> Charge:
    """One of what the order sends off: several blocks make one charge, but marbles and missiles go singly."""
    count = action.count if explosive.use == "charge" else 1
    launched = isinstance(action, Launch) or (isinstance(action, Throw) and bool(action.launcher))
    return Charge(action.item, count, unit.side, isinstance(action, Plant), launched=launched)


def scatter_distance(
    field: BattleState, explosive: Explosive, grade: int, timed: bool, flight: int
) -> Distribution[int]:
    numbers = field.numbers.throwing
    if explosive.use == "missile":
        if grade == WORST:
            low, high = sorted(flight * percent // 100 for percent in numbers.missile_miss_percent)
            return uniform(low, high)
        return uniform(0, 0) if grade == BEST else uniform(min(METRES_PER_SQUARE, explosive.radius), explosive.radius)
    if timed:
        return uniform(0, flight * numbers.bounce_eighths[grade] // 8)
    return _capped(*sorted(numbers.contact_stray[grade]), flight * numbers.stray_limit_percent // 100)


@lru_cache(maxsize=256)
def _capped(low: int, high: int, limit: int) -> Distribution[int]:
    return Distribution(Counter(min(metres, limit) for metres in range(low, high + 1)).items())


def scatter_direction(field: BattleState) -> Distribution[int]:
    """Eighths of a turn to the right of the throw."""
    return Distribution(Counter(eighths % 8 for eighths in field.numbers.throwing.directions).items())


def scatter_path(
    field: BattleState, origin: Square, aim: Square, way: int, metres: int, timed: bool
) -> tuple[Square, ...]:
    """From where it first comes down to where it rests."""
    direction = bearing(origin, aim).turned(way)
    start = resting_square(field, origin, aim)
    return (start, *roll_path(field.terrain, field.numbers.movement.costs, start, direction, metres, timed))


class Landing(NamedTuple):
    square: Square
    wide: bool
    """A missile that went wide, which spares whoever it was aimed at."""


def landings(field: BattleState, origin: Square, action: Throw | Launch, faces: RollTable) -> dict[Landing, Fraction]:
    """Every square where it may come to rest, with its exact chance."""
    explosive = field.catalogue.explosives[action.item]
    timed = isinstance(action, Throw) and action.fuse is not None
    flight, ways = metres_between(origin, action.square), scatter_direction(field)
    strays = [scatter_distance(field, explosive, grade, timed, flight) for grade in range(len(faces.grades))]
    total = faces.stage.total * ways.total
    for spread in {stage.total for stage in strays}:
        total *= spread
    by_distance: Counter[tuple[int, bool]] = Counter()
    for grade, (chance, stage) in enumerate(zip(faces.grades, strays, strict=True)):
        share = total * chance.numerator // (chance.denominator * stage.total * ways.total)
        for metres, weight in stage.weighted:
            by_distance[metres, explosive.use == "missile" and grade == WORST] += share * weight
    weights: Counter[Landing] = Counter()
    start, heading = resting_square(field, origin, action.square), bearing(origin, action.square)
    furthest, costs = max(metres for metres, _ in by_distance), field.numbers.movement.costs
    # A short scatter is the beginning of a long one, so each way is followed once.
    rolls = {
        way: [(start, 0), *roll(field.terrain, costs, start, heading.turned(way), furthest, timed)]
        for way, _ in ways.weighted
    }
    for (metres, wide), share in by_distance.items():
        for way, weight in ways.weighted if share else ():
            square, _ = rolls[way][bisect_right(rolls[way], metres, key=itemgetter(1)) - 1]
            weights[Landing(square, wide)] += share * weight
    return {landing: Fraction(weight, total) for landing, weight in weights.items()}


def blast_radius(explosive: Explosive, blocks: int) -> int:
    return explosive.radius + (
        explosive.grams * blocks // explosive.grams_per_metre if explosive.grams_per_metre else 0
    )


def blast_areas(field: BattleState, charge: Charge, centre: Square) -> tuple[Region, Region]:
    """The immediate area, and the secondary one beyond it."""
    explosive = field.catalogue.explosives[charge.item]
    radius = blast_radius(explosive, charge.count)
    immediate = blast_area(field.terrain, centre, radius * radius, charge.cone)
    if charge.cone is not None:
        # However small it is, a shaped charge reaches the square that it points at.
        ahead = beside(centre, charge.cone)
        if ahead in field.terrain and field.terrain.in_reach(centre, ahead):
            immediate |= field.terrain.bit(ahead)
    indoors = field.map.ship or field.terrain[centre] in (Tile.FLOOR, Tile.OPEN_DOOR)
    if not explosive.secondary or indoors:
        return immediate, 0
    outer = (radius * field.numbers.throwing.secondary_percent) ** 2 // 100**2
    return immediate, blast_area(field.terrain, centre, outer) & ~immediate


class Blast(NamedTuple):
    immediate: Region
    secondary: Region
    spared: Region
    """The aim of a missile that went wide."""

    def zone(self, squares: Region) -> Literal["immediate", "secondary"] | None:
        """Which part of the blast reaches one who takes up these squares."""
        if squares & self.spared:
            return None
        return "immediate" if squares & self.immediate else "secondary" if squares & self.secondary else None


def blast_at(field: BattleState, charge: Charge, centre: Square, spared: Square | None = None) -> Blast:
    return Blast(*blast_areas(field, charge, centre), field.terrain.bit(spared) if spared else 0)


def duck_roll(field: BattleState, unit: Unit) -> RollTable:
    """Passed, it keeps a unit in the secondary area from harm. One who cannot move always fails."""
    return ability_check(field, unit, "reaction") if can_dodge(unit) else roll_under(0)


def cone_direction(explosive: Explosive, origin: Square, aim: Square, way: int = 0) -> Direction | None:
    return bearing(origin, aim).turned(way) if explosive.cone else None


def blast_damage(field: BattleState, charge: Charge) -> DamageSpec:
    explosive = field.catalogue.explosives[charge.item]
    return DamageSpec(charge.item, blocks=charge.count, percent=100 if charge.placed else explosive.thrown_living)


def blast_structure(field: BattleState, charge: Charge) -> int:
    """What it takes off each wall, door, piece of cover and hull in its immediate area."""
    explosive = field.catalogue.explosives[charge.item]
    points = explosive.structure + explosive.extra_structure * (charge.count - 1)
    if not charge.placed:
        return points * explosive.thrown_structure // 100
    return points * field.numbers.throwing.placed_factor if explosive.use == "grenade" else points


def blast_roll(field: BattleState, charge: Charge, source: Thrower, victim: Unit) -> RollTable:
    listed = tuple(Circumstance(cast(Factor, factor), factor, times) for factor, times in source.factors)
    attempt = Attempt(field.catalogue.explosives[charge.item].skill, source.level, source.dexterity, listed)
    return rulebook_of(field).blast(attempt, blast_reaction(victim))


def blast_reaction(unit: Unit) -> int:
    """The Reaction with which it meets a blast: none if it cannot move."""
    return unit.sheet.reaction if can_dodge(unit) else 0


def secondary_roll(field: BattleState) -> RollTable:
    """Rolled by one in the secondary area who fails a Reaction check."""
    numbers = field.numbers.throwing
    attempt = Attempt("demolitions", numbers.secondary_level, field.numbers.typical_ability)
    return _by_grade(rulebook_of(field).attempt(attempt).faces, numbers.secondary_quarters)


@lru_cache(maxsize=16)
def _by_grade(faces: RollTable, quarters: tuple[int, ...]) -> RollTable:
    return faces.with_impacts(lambda verdict: Impact(quarters[verdict.grade]) if quarters[verdict.grade] else None)


def region_of(field: BattleState, figure: Figure) -> Region:
    return field.terrain.region(occupied_squares(field, figure))


def resting_square(field: BattleState, origin: Square, aim: Square) -> Square:
    """What is sent against a wall or window lies on the last open square before it."""
    if field.terrain[aim] not in SOLID:
        return aim
    open_squares = (s for s in reversed(squares_crossed(origin, aim)) if field.terrain[s] not in SOLID)
    return next(open_squares, origin)
