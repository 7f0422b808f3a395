"""Breaching: how fast a unit's weapons and explosives can bring a structure or a vehicle down."""

from collections.abc import Iterator
from math import ceil, inf

from game.content.schema.gear import Explosive
from game.model.components import CarriedWeapon, Charge
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.explosives import blast_structure
from game.tactics.combat.weapons import ammo_available, can_use, shots_allowed, weapons_of


def breaching_weapons(field: View, unit: Unit, hull: bool = False) -> Iterator[tuple[CarriedWeapon, int, int, int]]:
    """Each with a power (0 as it is set), its shots, and the points that those take off a structure or a `hull`."""
    for arm in weapons_of(field, unit):
        weapon = field.catalogue.weapons[arm.name]
        works = weapon.use in ("ranged", "melee") and weapon.structure and (weapon.harms_hulls or not hull)
        if not (works and can_use(field, unit, arm)):
            continue
        most = min(weapon.settings, ammo_available(field, unit, arm) // max(1, weapon.draw))
        for power in (0, most) if weapon.use == "ranged" and most > arm.power else (0,):
            if shots := shots_allowed(field, unit, arm, power):
                shots = 1 if weapon.use == "melee" else shots
                yield arm, power, shots, weapon.structure * (power or arm.power) * shots


def breaching_charges(field: View, unit: Unit, needed: int) -> Iterator[tuple[Explosive, int, int]]:
    """Each explosive that it can place or launch, with the fewest that will do and the points that they take off."""
    for item, carried in unit.kit.items:
        explosive = field.catalogue.explosives.get(item)
        if explosive and carried and explosive.structure and explosive.use != "mine":
            most = min(carried, field.numbers.throwing.most_blocks) if explosive.use == "charge" else 1
            placed = explosive.use != "missile"
            for count in range(1, most + 1):
                points = blast_structure(field, Charge(item, count, unit.side, placed))
                if points >= needed or count == most:
                    yield explosive, count, points
                    break


def turns_to_break(field: View, unit: Unit, needed: int, hull: bool = False) -> float:
    """Infinite if it has nothing that would do it."""
    turns = [ceil(needed / points) for *_, points in breaching_weapons(field, unit, hull)]
    for explosive, count, points in breaching_charges(field, unit, needed):
        if points and (blasts := ceil(needed / points)) * count <= unit.kit.count(explosive.name):
            turns.append(1 + blasts)
    return min(turns, default=inf)
