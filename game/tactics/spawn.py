"""Spawning: units and vehicles as they are when they enter a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import cast

from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.scenario import ParkedVehicle
from game.model.awareness import Awareness, Duty
from game.model.components import (
    INDEFINITE,
    Attributes,
    CarriedWeapon,
    Chassis,
    Conditions,
    Hull,
    Inventory,
    Motion,
    Position,
    TurnState,
)
from game.model.extras import Extras
from game.model.snapshots import Unit, Vehicle, with_component
from game.model.state import BattleState
from game.model.talents import Boss, KnownTalent, Primed, Talents
from game.rules.registry import rulebook_of
from game.tactics.combat.power_packs import after_pack_change, with_packs

_MAX_STAMINA = 2000
"""The most that a record holds."""


def new_weapon(catalogue: Catalogue, name: str) -> CarriedWeapon:
    weapon = catalogue.weapons[name]
    power = min(weapon.settings, catalogue.numbers.shooting.usual_power)
    return CarriedWeapon(name, weapon.clip, weapon.clips if weapon.clip else 0, power)


def new_inventory(catalogue: Catalogue, trooper: Trooper) -> Inventory:
    worn = {catalogue.armour[name].use: name for name in reversed(trooper.gear) if name in catalogue.armour}
    items = Counter(name for name in trooper.gear if name not in catalogue.weapons and name not in catalogue.armour)
    kit = Inventory(
        arms=tuple(new_weapon(catalogue, name) for name in trooper.gear if name in catalogue.weapons),
        holstered=trooper.holstered,
        items=tuple(items.items()),
        suit=worn.get("suit", ""),
        screen=worn.get("screen", ""),
    )
    packs = (catalogue.tools[name].power for name in trooper.gear if name in catalogue.tools)
    return after_pack_change(with_packs(kit, packs))


def new_unit(field: BattleState, id: int, side: int, trooper: Trooper, position: Position) -> Unit:
    catalogue = field.catalogue
    species = catalogue.species[trooper.species]
    sheet = Attributes(
        side=side,
        name=trooper.name,
        species=trooper.species,
        strength=trooper.strength,
        stamina=min(_MAX_STAMINA, catalogue.stamina_of(trooper) * species.stamina_factor),
        dexterity=trooper.dexterity,
        reaction=trooper.reaction,
        intuition=trooper.intuition,
        willpower=trooper.willpower,
        luck=trooper.luck,
        skills=tuple(sorted(trooper.skills.items())),
        limbs=trooper.limbs if species.shapes_limbs and trooper.limbs else species.limbs,
        rage=trooper.rage if species.rage and trooper.rage is not None else species.rage,
        points=catalogue.unit_points(trooper),
        vip=trooper.vip,
        portrait=trooper.portrait,
    )
    health, kit = rulebook_of(field).full_health(sheet), new_inventory(catalogue, trooper)
    health = replace(health, points=health.points - health.points * trooper.wounds // 100)
    if not health.points:
        # Its first aid is spent, or one medkit would undo the map's stretcher case.
        health, position = replace(health, fate="unconscious", aided=True), replace(position, prone=True)
    states = Conditions((("captive", INDEFINITE),) if trooper.captive else ())
    unit = Unit(id, sheet, position, health, kit, states, TurnState())
    if trooper.unaware or trooper.patrol:
        duty = Duty(trooper.patrol)
        unit = replace(unit, extras=Extras((Awareness(), *unit.extras.parts)), secrets=Extras((duty,), "secrets"))
    for part in _talent_parts(catalogue, trooper):
        unit = cast(Unit, with_component(unit, type(part), part))
    return unit


def _talent_parts(catalogue: Catalogue, trooper: Trooper) -> Iterator[object]:
    names = catalogue.talents_of(trooper)
    if names or trooper.kind:
        yield Talents(trooper.kind, tuple(map(KnownTalent, names)))
    if trooper.kind and catalogue.specialists[trooper.kind].second_phase:
        yield Boss()
    if any(catalogue.talents[name].timing == "on-fall" for name in names):
        yield Primed()


def with_own_name(unit: Unit, others: Iterable[Unit]) -> Unit:
    """The unit, called `Ash (2)` if one of the others is `Ash`."""
    taken, name = {other.sheet.name for other in others}, unit.sheet.name
    if name not in taken:
        return unit
    return next(twin for number in count(2) if (twin := numbered(unit, number)).sheet.name not in taken)


def numbered(unit: Unit, number: int) -> Unit:
    name = unit.sheet.name
    return replace(unit, sheet=replace(unit.sheet, name=f"{name} ({number})", renamed_from=name))


def new_vehicle(catalogue: Catalogue, id: int, parked: ParkedVehicle) -> Vehicle:
    kind = catalogue.vehicles[parked.type]
    hull = Hull(kind.hull, guns=tuple(new_weapon(catalogue, name) for name in kind.guns))
    motion = Motion(min(parked.speed, kind.top_speed))
    return Vehicle(id, Chassis(parked.type, kind.size, parked.side), Position(parked.at, parked.heading), motion, hull)
