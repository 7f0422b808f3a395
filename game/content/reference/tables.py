"""The reference tables."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from game.content.reference.phrases import counted_list, figures, kilograms, traits
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.gear import Weapon

Listed = TypeVar("Listed")
Columns = dict[str, Callable[[Any], object]]
"""How to fill the cells under each heading."""


class ReferenceTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


def tables(catalogue: Catalogue, rules: RulebookName | None = None) -> list[ReferenceTable]:
    """With one rulebook's figures, for a player; or with those of all, and the names that files use, for the manual."""
    books: tuple[RulebookName, ...] = (rules,) if rules else RULEBOOK_NAMES
    named: Columns = {"Name": lambda entry: entry.title if rules else entry.name}
    by_book: Columns = {book.title(): partial(figures, rules=book) for book in books}
    listed = [
        *_weapon_tables(catalogue, named, by_book),
        *_equipment_tables(catalogue, named, by_book),
        *_unit_tables(catalogue, named),
        _ranges(catalogue),
    ]
    return [*listed, _resolution(catalogue)] if "column" in books else listed


def _table(title: str, listed: Iterable[Listed], columns: Columns, note: str = "") -> ReferenceTable:
    rows = tuple(tuple(str(cell(each)) for cell in columns.values()) for each in listed)
    return ReferenceTable(title, tuple(columns), rows, note)


_CARRIED: Columns = {"Traits": traits, "kg": lambda gear: kilograms(gear.grams), "Points": attrgetter("points")}
_HARM: Columns = {"Harm": attrgetter("harm"), "Structure": attrgetter("structure")}


def _ammunition(weapon: Weapon) -> str:
    unit = "" if weapon.feed == "rounds" else " SEU"
    return f"{weapon.clips + 1} × {weapon.clip}{unit}" if weapon.clip else ""


def _weapon_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[ReferenceTable]:
    weapons, explosives = catalogue.weapons.values(), catalogue.explosives.values()
    skill: Columns = {"Skill": attrgetter("skill")}
    gun: Columns = skill | {"Group": attrgetter("group"), "Rate": attrgetter("rate"), "Clips": _ammunition}
    blast: Columns = {"Radius": lambda explosive: f"{explosive.radius} m"}
    return [
        _table(
            "Ranged weapons",
            (weapon for weapon in weapons if weapon.use != "melee"),
            named | gun | by_book | _HARM | _CARRIED,
            "Structure is what a hit takes off a wall, door or cover; a heavy weapon takes it off a hull too.",
        ),
        _table(
            "Melee weapons",
            (weapon for weapon in weapons if weapon.use == "melee"),
            named | skill | by_book | _HARM | _CARRIED,
            "The wielder's strength is added to these figures.",
        ),
        *(
            _table(title, (each for each in explosives if each.use in uses), named | blast | by_book | _HARM | _CARRIED)
            for title, uses in (
                ("Grenades and charges", ("grenade", "charge")),
                ("Missiles", ("missile",)),
                ("Mines", ("mine",)),
            )
        ),
    ]


def _equipment_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[ReferenceTable]:
    worn: Columns = {"Worn as": attrgetter("use"), "Against": lambda armour: ", ".join(armour.stops)}
    described: Columns = {"Description": attrgetter("description")}
    return [
        _table(
            "Suits and screens",
            catalogue.armour.values(),
            named | worn | by_book | _CARRIED,
            "The screen takes its share first, and needs a power pack.",
        ),
        _table("Tools", catalogue.tools.values(), named | described | _CARRIED),
        _table(
            "Music", catalogue.pieces.values(), named | by_book | {"Traits": traits, "Points": attrgetter("points")}
        ),
        _table("Hazards", catalogue.hazards.values(), named | described | by_book),
    ]


def _unit_tables(catalogue: Catalogue, named: Columns) -> list[ReferenceTable]:
    priced: Columns = {"Traits": traits, "Points": attrgetter("points")}
    gaits: Columns = {"Walk": attrgetter("walk"), "Run": attrgetter("run")}
    handling: Columns = {
        "Squares": lambda vehicle: f"{vehicle.size} × {vehicle.size}",
        "Top speed": attrgetter("top_speed"),
        "Acceleration": attrgetter("acceleration"),
        "Braking": attrgetter("braking"),
        "Hull": attrgetter("hull"),
        "Seats": lambda vehicle: counted_list(vehicle.seats),
        "Guns": lambda vehicle: counted_list(map(catalogue.title, vehicle.guns)),
    }

    def members(squad: Squad) -> str:
        return counted_list(map(catalogue.title, [*(unit.species for unit in squad.units), *squad.vehicles]))

    roster: Columns = {"Description": attrgetter("description"), "Members": members, "Points": catalogue.squad_points}
    return [
        _table("Species", catalogue.species.values(), named | gaits | priced, "Distances are metres a turn."),
        _table("Vehicles", catalogue.vehicles.values(), named | handling | priced, "Speeds are metres a turn."),
        _table("Squads", catalogue.squads.values(), named | roster),
    ]


def _ranges(catalogue: Catalogue) -> ReferenceTable:
    shooting = catalogue.numbers.shooting
    rows = tuple((group, *map(str, limits)) for group, limits in shooting.ranges.items())
    note = f"Each band's limit in metres. Point blank is up to {shooting.point_blank} m."
    return ReferenceTable("Range groups", ("Group", "Short", "Medium", "Long"), rows, note)


def _resolution(catalogue: Catalogue) -> ReferenceTable:
    rows = tuple((column.name, *map(str, column.highest)) for column in catalogue.column.table)
    note = "For the column rulebook: the highest d100 roll of each colour. Above Yellow is White, a miss."
    return ReferenceTable("Resolution table", ("Column", "Cobalt", "Blue", "Green", "Yellow"), rows, note)
