"""A unit's role, which decides what its figure wears. It is only a picture, and no rule reads it."""

from typing import Literal

from game.content.schema.catalogue import Catalogue
from game.model.snapshots import Unit

Role = Literal["rifleman", "grenadier", "medic", "heavy", "blade"]
_ROLES_BY_SKILL: dict[str, Role] = {
    "grenades": "grenadier",
    "demolitions": "grenadier",
    "melee": "blade",
    "martial-arts": "blade",
}


def role_of(unit: Unit, catalogue: Catalogue) -> Role:
    """By a first aid kit; else by the weapon in hand; else by what it is better at than shooting that."""
    if any(name in catalogue.tools and catalogue.tools[name].first_aid for name, _ in unit.kit.items):
        return "medic"
    weapon = catalogue.weapons.get(unit.kit.arms[0].name) if unit.kit.arms else None
    if weapon and weapon.use == "grenade-launcher":
        return "grenadier"
    if weapon and (weapon.heavy or weapon.look == "heavy" or weapon.use == "missile-launcher"):
        return "heavy"
    if weapon and weapon.use == "melee":
        return "blade"
    role: Role = "rifleman" if weapon else "blade"
    best = unit.sheet.level(weapon.skill) if weapon else 0
    for skill, level in unit.sheet.skills:
        if level > best and skill in _ROLES_BY_SKILL:
            role, best = _ROLES_BY_SKILL[skill], level
    return role
