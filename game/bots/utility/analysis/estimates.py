"""Estimates: cached accuracy and mean damage, all taken from the rulebook in force.

Floats are only ever added, multiplied and divided in a fixed order, so every machine gets the same figures.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from game.bots.cache import Memo
from game.bots.utility.analysis.maps.arrays import COVERS, HARD, OPEN, SOFT, Cells
from game.content.schema.gear import Weapon
from game.content.vocabulary import Factor, Skill
from game.model.components import CarriedWeapon, Pace
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import ArmourLayer, DamageSpec
from game.rules.registry import rulebook_of
from game.rules.rolls import FULL_DAMAGE, Attempt, Circumstance, RollTable
from game.rules.rulebook import Rulebook
from game.tactics.combat.armour import active_armour, reduce_damage
from game.tactics.combat.fire_and_move import in_force
from game.tactics.combat.weapons import can_use, range_group, shots_allowed, weapons_of
from game.tactics.line_of_sight import sight_range

PACES: tuple[Pace, ...] = ("still", "slow", "quick")
STILL, SLOW, QUICK = range(3)
_BANDS: tuple[Factor, ...] = ("point-blank", "short", "medium", "long")
ROW = (len(_BANDS) + 1) * COVERS
"""The cells of an accuracy table for one pace: each range band and one beyond, by cover."""
_COVER_FACTORS: dict[int, tuple[Factor, ...]] = {OPEN: (), SOFT: ("soft-cover",), HARD: ("hard-cover",)}
_PACE_FACTORS: tuple[tuple[Factor, ...], ...] = ((), ("slow",), ("quick",))
Shifts = tuple[int, int]
"""What the house rule adds to a shot: shifts, and result shifts."""
_Handling = tuple[Skill, int, int, bool, Shifts, Shifts]
_MAXIMUM_OVER_MEAN = 1.7
"""Roughly, of a gun's damage dice."""


class Gun(NamedTuple):
    arm: CarriedWeapon
    weapon: Weapon
    level: int
    dexterity: int
    limits: tuple[int, ...]
    """The ends of its range bands, cut short where its bearer can see no further."""
    shots: int
    blow: DamageSpec
    shifts: Shifts = (0, 0)
    """On all its shots, for a pin or a crossfire."""
    point_blank: Shifts = (0, 0)

    def pinned(self, field: BattleState) -> "Gun":
        return self.shifted(field.numbers.fire_and_move.pinned_shifts)

    def in_crossfire(self, field: BattleState) -> "Gun":
        house = field.numbers.fire_and_move
        return self._replace(shifts=(self.shifts[0] + house.crossfire_shifts, house.crossfire_result_shifts))

    def shifted(self, shifts: int) -> "Gun":
        return self._replace(shifts=(self.shifts[0] + shifts, self.shifts[1])) if shifts else self


_carried_guns = Memo[list[Gun]](1024)


def guns_of(field: BattleState, unit: Unit) -> list[Gun]:
    """Each different gun that the unit can use, the empty ones too."""
    if unit.aboard:
        return _guns_of(field, unit)
    key = rulebook_of(field), _sight_limit(field, unit), field.map.house
    return list(_carried_guns.get_or_compute(key, (unit.sheet, unit.kit), lambda: _guns_of(field, unit)))


def _sight_limit(field: BattleState, unit: Unit) -> int | None:
    """Where lamps burn it depends on the target's square, and the cover maps hold it."""
    return None if field.lit else sight_range(field, unit, unit.square)


def _guns_of(field: BattleState, unit: Unit) -> list[Gun]:
    guns: dict[str, Gun] = {}
    shooting, sight = field.numbers.shooting, _sight_limit(field, unit)
    house = field.numbers.fire_and_move
    close = (house.point_blank_shifts, house.point_blank_result_shifts) if in_force(field) else (0, 0)
    for arm in weapons_of(field, unit):
        weapon = field.catalogue.weapons[arm.name]
        if weapon.use == "ranged" and can_use(field, unit, arm):
            ends = sorted((shooting.point_blank, *shooting.ranges[range_group(field, unit, weapon)]))
            limits = tuple(min(end, sight or end) for end in ends)
            level, shots = unit.sheet.level(weapon.skill), shots_allowed(field, unit, arm)
            if arm.name not in guns or shots > guns[arm.name].shots:
                blow = DamageSpec(arm.name, arm.power)
                guns[arm.name] = Gun(arm, weapon, level, unit.sheet.dexterity, limits, shots, blow, point_blank=close)
    return list(guns.values())


def best_volley(field: BattleState, unit: Unit) -> float:
    """The most that its guns could deal in a turn to one like itself, at their present or highest power."""
    volleys = [0.0]
    for gun in guns_of(field, unit):
        if gun.shots or gun.arm.clips:
            volleys.append(max(1, gun.shots) * full_hit(field, unit, gun.blow))
            volleys.append(full_hit(field, unit, DamageSpec(gun.arm.name, gun.weapon.settings)))
    return max(volleys)


@lru_cache(maxsize=2048)
def damage_share(faces: RollTable) -> float:
    """The mean share of a full hit that a roll deals."""
    quarters = sum(impact.quarters * weight for impact, weight in faces.impacts.weighted if impact)
    return quarters / (FULL_DAMAGE * faces.impacts.total)


def roll_at_pace(book: Rulebook, attempt: Attempt, pace: int) -> RollTable:
    """The roll for an attempt by someone who moves at this pace."""
    moving = tuple(Circumstance(factor, "") for factor in _PACE_FACTORS[pace])
    return book.attempt(attempt._replace(circumstances=attempt.circumstances + moving)).faces


def _handling(gun: Gun) -> _Handling:
    return gun.weapon.skill, gun.level, gun.dexterity, gun.weapon.heavy, gun.shifts, gun.point_blank


def accuracy(book: Rulebook, gun: Gun, pace: int) -> Cells:
    """A gun's `damage_share` when one party moves at `pace`, at `ROW * the other's pace + COVERS * band + cover`."""
    return _accuracy(book, _handling(gun), pace)


@lru_cache(maxsize=512)
def _accuracy(book: Rulebook, handling: _Handling, pace: int) -> Cells:
    skill, level, dexterity, heavy, (shifts, least_lift), point_blank = handling
    table = np.zeros(len(PACES) * ROW)
    weight: tuple[Factor, ...] = ("heavy",) if heavy else ()
    for band, distance in enumerate(_BANDS):
        closer, lift = (0, 0) if band else point_blank
        extra = (Circumstance("shift", "", shifts + closer),) if shifts + closer else ()
        for cover, shelter in _COVER_FACTORS.items():
            listed = tuple(Circumstance(factor, "") for factor in (distance, *shelter, *weight, *_PACE_FACTORS[pace]))
            attempt = Attempt(skill, level, dexterity, listed + extra, 0, max(lift, least_lift))
            for other in range(len(PACES)):
                faces = roll_at_pace(book, attempt, other)
                maximum = any(impact and impact.maximum for impact, _ in faces.impacts.weighted)
                boost = _MAXIMUM_OVER_MEAN if maximum and attempt.result_shifts else 1
                table[ROW * other + COVERS * band + cover] = damage_share(faces) * boost
    return table


def shot_values(book: Rulebook, gun: Gun, pace: int, points: float, most: float, price: float) -> Cells:
    """An `accuracy` table as the worth of a volley of these points, to a target that has only `most` to lose."""
    return _shot_values(book, _handling(gun), pace, points, most, price)


@lru_cache(maxsize=4096)
def _shot_values(book: Rulebook, handling: _Handling, pace: int, points: float, most: float, price: float) -> Cells:
    return soft_cap(_accuracy(book, handling, pace) * points, most) * price


def soft_cap(points: Cells, most: Cells | float) -> Cells:
    """A smooth minimum: roughly what is left of a mean when each outcome is cut off at `most`."""
    found: Cells = points * most / np.sqrt(points * points + most * most)
    return found


def mean_damage(field: BattleState, target: Unit, faces: RollTable, blow: DamageSpec, most: int) -> float:
    """The mean points that one attack takes off a unit through its armour, counting no more than `most`."""
    armour = active_armour(field, target, field.catalogue.harmful[blow.source])
    return _capped(rulebook_of(field), faces, reduce_damage(field, target, blow), armour, most)


def full_hit(field: BattleState, target: Unit, blow: DamageSpec) -> float:
    """The mean damage of a full hit, of which `damage_share` is a share."""
    armour = active_armour(field, target, field.catalogue.harmful[blow.source])
    return _full_hit(rulebook_of(field), reduce_damage(field, target, blow), armour, target.health.full)


@lru_cache(maxsize=4096)
def _full_hit(book: Rulebook, blow: DamageSpec, armour: tuple[str, ...], most: int) -> float:
    return _capped(book, book.best_odds, blow, armour, most) / damage_share(book.best_odds)


@lru_cache(maxsize=16384)
def _capped(book: Rulebook, faces: RollTable, blow: DamageSpec, armour: tuple[str, ...], most: int) -> float:
    return fsum(min(points, most) * chance for points, chance in _spread(book, faces, blow, armour))


@lru_cache(maxsize=4096)
def _spread(
    book: Rulebook, faces: RollTable, blow: DamageSpec, armour: tuple[str, ...]
) -> tuple[tuple[int, float], ...]:
    # Wear is left out, so that one figure serves for the whole battle.
    harm = book.harm(faces, blow, tuple(map(ArmourLayer, armour)))
    return tuple((points, float(chance)) for points, chance in harm.damage.items())
