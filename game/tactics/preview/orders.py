"""Order previews: the exact odds of firing, blasts and drives, worked out from a view."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from math import lcm
from operator import or_
from typing import NamedTuple

from game.content.schema.numbers import SpeedBand
from game.grid.geometry import Region, Square, bearing, footprint
from game.grid.tiles import Tile
from game.model.components import Charge, Thrower
from game.model.orders import Drive, Fire, Launch, Plant, Throw
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.registry import rulebook_of
from game.rules.rolls import BEST, SkillRoll
from game.tactics.combat import explosives
from game.tactics.combat.attacks import Attack, damage_odds, status_effect_chance
from game.tactics.combat.explosives import Landing
from game.tactics.combat.shots import volley, vulnerable
from game.tactics.combat.weapons import held_shots_for, with_power
from game.tactics.movement import driving


def fire_preview(field: BattleState, unit: Unit, action: Fire) -> list[Attack]:
    """An attack for each shot, or for each target of a burst. A target out of the line of fire gives none."""
    manner, unit = held_shots_for(field, unit, action), with_power(field, unit, action)
    attacks = []
    for held in manner.shots:
        targets = [target for id in held.targets if (target := field.figure(id))]
        attacks += volley(field, unit, held, manner, targets)
    return attacks


class BlastVictim(NamedTuple):
    """A unit or vehicle that a blast may catch."""

    figure: Figure
    chance: Fraction
    """Of being in the immediate area."""
    damage: dict[int, Fraction]
    """Points taken after armour, or off the hull; the secondary area and misses included."""
    effect: Fraction
    """The chance that the explosive's state takes hold."""

    @property
    def mean(self) -> float:
        return sum(points * float(chance) for points, chance in self.damage.items())


class BlastPreview(NamedTuple):
    """For one grenade, charge or missile of those that the order sends."""

    trial: SkillRoll
    on_target: Fraction
    """The chance of the best grade. A timed grenade bounces even then."""
    landings: dict[Square, Fraction]
    area: Region
    """The immediate area if it lands where it is aimed."""
    caught: list[BlastVictim]


def blast_preview(field: BattleState, unit: Unit, action: Throw | Launch | Plant) -> BlastPreview:
    if isinstance(action, Launch):
        action = explosives.track_target(field, unit, action)
    explosive = field.catalogue.explosives[action.item]
    attempt = explosives.explosive_attempt(field, unit, action)
    trial, charge = rulebook_of(field).attempt(attempt), explosives.charge_for(unit, explosive, action)
    aim = explosives.resting_square(field, unit.square, action.square)
    if isinstance(action, Plant):
        on_target, landings = Fraction(1), {Landing(aim, False): Fraction(1)}
    else:
        on_target, landings = trial.faces.grades[BEST], explosives.landings(field, unit.square, action, trial.faces)
    # A thrown cone points by the d10; a placed one away from the placer.
    ways = explosives.scatter_direction(field).shares() if explosive.cone and not charge.placed else [(0, Fraction(1))]
    cones = ((explosives.cone_direction(explosive, unit.square, action.square, way), share) for way, share in ways)
    pointings = [(replace(charge, cone=cone), share) for cone, share in cones]
    spread: dict[Square, Fraction] = {}
    blasts = []
    for (square, wide), chance in landings.items():
        spread[square] = spread[square] + chance if square in spread else chance
        for pointed, share in pointings:
            blast = explosives.blast_at(field, pointed, square, action.square if wide else None)
            blasts.append((blast, chance * share if pointings[1:] else chance))
    aimed = replace(charge, cone=explosives.cone_direction(explosive, unit.square, action.square))
    figures: list[Figure] = [*{**field.units, unit.id: unit}.values(), *field.vehicles.values()]
    source = explosives.thrower_of(unit, attempt)
    touched = reduce(or_, (blast.immediate | blast.secondary for blast, _ in blasts), 0)
    near = (figure for figure in figures if explosives.region_of(field, figure) & touched and vulnerable(field, figure))
    caught = [found for figure in near if (found := _caught(field, figure, charge, source, blasts))]
    return BlastPreview(trial, on_target, spread, explosives.blast_areas(field, aimed, aim)[0], caught)


def blast_victims(field: BattleState, charge: Charge, source: Thrower, blast: explosives.Blast) -> list[BlastVictim]:
    """Of a blast whose place is certain."""
    figures: list[Figure] = [*field.units.values(), *field.vehicles.values()]
    found = (
        _caught(field, each, charge, source, [(blast, Fraction(1))]) for each in figures if vulnerable(field, each)
    )
    return list(filter(None, found))


def _caught(
    field: BattleState, figure: Figure, charge: Charge, source: Thrower, blasts: list[tuple[explosives.Blast, Fraction]]
) -> BlastVictim | None:
    where = explosives.region_of(field, figure)
    zones = [(blast.zone(where), chance) for blast, chance in blasts]
    inner, outer = (_total([chance for zone, chance in zones if zone == part]) for part in ("immediate", "secondary"))
    if not inner and not outer:
        return None
    if isinstance(figure, Vehicle):
        points = explosives.blast_structure(field, charge)
        return BlastVictim(figure, inner, {0: 1 - inner, points: inner} if points else {0: Fraction(1)}, Fraction())
    blow = explosives.blast_damage(field, charge)
    outer *= 1 - explosives.duck_roll(field, figure).chance
    damage: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - inner - outer})
    rolls = (explosives.blast_roll(field, charge, source, figure), inner), (explosives.secondary_roll(field), outer)
    for faces, chance in rolls:
        for points, share in damage_odds(field, figure, faces, blow).damage.items() if chance else ():
            damage[points] += chance * share
    return BlastVictim(
        figure, inner, dict(sorted(damage.items())), inner * status_effect_chance(field, figure, charge.item)
    )


def _total(chances: list[Fraction]) -> Fraction:
    """`sum`, which would reduce to lowest terms at every step."""
    whole = lcm(*[chance.denominator for chance in chances])
    return Fraction(sum([whole // chance.denominator * chance.numerator for chance in chances]), whole)


class Collision(NamedTuple):
    square: Square
    obstacle: Tile | str
    """The ground in the way, or the title of a vehicle."""
    closing: int
    dice: int
    """Damage dice, dealt to the obstacle and taken by the vehicle."""
    occupant_dice: int
    breaks: Fraction
    """The chance that the obstacle gives way and the vehicle drives on, at half speed."""


class DrivePreview(NamedTuple):
    speed: int
    band: SpeedBand
    rams: list[driving.RamAttack]
    """Each known enemy on the route, up to the first collision."""
    collision: Collision | None
    braking: int
    """The least that it must travel next turn."""


def drive_preview(field: BattleState, driver: Unit, drive: Drive) -> DrivePreview:
    vehicle = field.vehicles[driver.aboard.vehicle if driver.aboard else -1]
    speed = driving.route_speed(field, vehicle, drive.path)
    rams: dict[int, driving.RamAttack] = {}
    collision = None
    for start, end in pairwise((vehicle.square, *drive.path)):
        if collision := _collision(field, vehicle, start, end, speed):
            break
        for square in footprint(end, vehicle.chassis.size):
            victim = field.occupant(square)
            enemy = isinstance(victim, Unit) and field.hostile(driver.side, victim.side)
            if enemy and isinstance(victim, Unit) and (ram := driving.ram_attack(field, driver, speed, victim)):
                rams.setdefault(victim.id, ram)
    braking = driving.braking_metres(field, vehicle, speed)
    return DrivePreview(speed, driving.speed_band(field, speed), list(rams.values()), collision, braking)


def _collision(field: BattleState, vehicle: Vehicle, start: Square, end: Square, speed: int) -> Collision | None:
    walls, other = driving.barriers(field, vehicle, start, end), driving.vehicle_ahead(field, vehicle, end)
    if walls:
        other = None
    elif other is None:
        return None
    closing, numbers = driving.closing_speed(speed, bearing(start, end), other), field.numbers.driving
    breaks = driving.collision_dice(field, closing).chance(partial(driving.breaks_through, field, vehicle, walls))
    if other:
        square, obstacle = other.square, field.catalogue.title(other.chassis.type)
    else:
        square, obstacle = walls[0], field.terrain[walls[0]]
    dice = closing // numbers.collision_metres, closing // numbers.occupant_metres
    return Collision(square, obstacle, closing, *dice, breaks)
