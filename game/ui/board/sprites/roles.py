"""A unit's role, which decides what its figure wears. It is only a picture, and no rule reads it."""

from game.content.schema.catalogue import Catalogue
from game.model.snapshots import Unit
from game.model.talents import Talents
from game.ui.board.art import sheet

_ROLES_BY_SKILL = {
    "grenades": "grenadier",
    "demolitions": "grenadier",
    "melee": "blade",
    "martial-arts": "blade",
}


def kind_look(kind: str, catalogue: Catalogue) -> str:
    """The drawings of a kind of specialist; empty if it has none."""
    specialist = catalogue.specialists.get(kind)
    return specialist.icon if specialist and f"{specialist.icon}-badge" in sheet("roles") else ""


def specialist_look(unit: Unit, catalogue: Catalogue) -> str:
    talents = unit.get(Talents)
    return kind_look(talents.specialist, catalogue) if talents else ""


def role_of(unit: Unit, catalogue: Catalogue) -> str:
    """By its kind; else by a first aid kit; by the weapon in hand; or by what it is better at than shooting that."""
    if look := specialist_look(unit, catalogue):
        return look
    if any(name in catalogue.tools and catalogue.tools[name].first_aid for name, _ in unit.kit.items):
        return "medic"
    weapon = catalogue.weapons.get(unit.kit.arms[0].name) if unit.kit.arms else None
    if weapon and weapon.use == "grenade-launcher":
        return "grenadier"
    if weapon and (weapon.heavy or weapon.look == "heavy" or weapon.use == "missile-launcher"):
        return "heavy"
    if weapon and weapon.use == "melee":
        return "blade"
    role = "rifleman" if weapon else "blade"
    best = unit.sheet.level(weapon.skill) if weapon else 0
    for skill, level in unit.sheet.skills:
        if level > best and skill in _ROLES_BY_SKILL:
            role, best = _ROLES_BY_SKILL[skill], level
    return role
