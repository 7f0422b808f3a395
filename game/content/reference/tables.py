"""The reference tables."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from game.content.reference.phrases import counted_list, figures, kilograms, traits
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.gear import Weapon
from game.content.schema.talents import Talent

Listed = TypeVar("Listed")
StatKind = Literal["other", "name", "points", "description", "traits", "weight", "range_group", "rulebook"]


class Column(NamedTuple):
    cell: Callable[[Any], object]
    kind: StatKind = "other"


Columns = dict[str, Column | Callable[[Any], object]]
"""How to fill the cells under each heading. A bare function is a column of the kind `other`."""


class Stat(NamedTuple):
    """One cell of an entry's row."""

    kind: StatKind
    heading: str
    text: str


class Listing(NamedTuple, Generic[Listed]):
    """A table of catalogue entries, before it is turned into text."""

    title: str
    entries: Iterable[Listed]
    columns: Columns
    note: str = ""

    def stats(self, entry: Listed) -> list[Stat]:
        columns = {head: each if isinstance(each, Column) else Column(each) for head, each in self.columns.items()}
        return [Stat(column.kind, heading, str(column.cell(entry))) for heading, column in columns.items()]


class ReferenceTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


def tables(catalogue: Catalogue, rules: RulebookName | None = None) -> list[ReferenceTable]:
    """With one rulebook's figures, for a player; or with those of all, and the names that files use, for the manual."""
    listed = [*map(_as_text, [*listings(catalogue, rules), *_talent_tables(catalogue, rules)]), _ranges(catalogue)]
    return [*listed, _resolution(catalogue)] if rules in (None, "column") else listed


def listings(catalogue: Catalogue, rules: RulebookName | None = None) -> list[Listing[Any]]:
    books: tuple[RulebookName, ...] = (rules,) if rules else RULEBOOK_NAMES
    named: Columns = {"Name": Column(lambda entry: entry.title if rules else entry.name, "name")}
    by_book: Columns = {book.title(): Column(partial(figures, rules=book), "rulebook") for book in books}
    return [
        *_weapon_tables(catalogue, named, by_book),
        *_equipment_tables(catalogue, named, by_book),
        *_unit_tables(catalogue, named),
    ]


def _as_text(listing: Listing[Any]) -> ReferenceTable:
    rows = tuple(tuple(stat.text for stat in listing.stats(entry)) for entry in listing.entries)
    return ReferenceTable(listing.title, tuple(listing.columns), rows, listing.note)


_TRAITS, _POINTS = Column(traits, "traits"), Column(attrgetter("points"), "points")
_DESCRIBED: Columns = {"Description": Column(attrgetter("description"), "description")}
_CARRIED: Columns = {"Traits": _TRAITS, "kg": Column(lambda gear: kilograms(gear.grams), "weight"), "Points": _POINTS}
_HARM: Columns = {"Harm": attrgetter("harm"), "Structure": attrgetter("structure")}


def _ammunition(weapon: Weapon) -> str:
    unit = "" if weapon.feed == "rounds" else " SEU"
    return f"{weapon.clips + 1} × {weapon.clip}{unit}" if weapon.clip else ""


def _weapon_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[Listing[Any]]:
    weapons, explosives = catalogue.weapons.values(), catalogue.explosives.values()
    skill: Columns = {"Skill": attrgetter("skill")}
    group = Column(attrgetter("group"), "range_group")
    gun: Columns = skill | {"Group": group, "Rate": attrgetter("rate"), "Clips": _ammunition}
    blast: Columns = {"Radius": lambda explosive: f"{explosive.radius} m"}
    return [
        Listing(
            "Ranged weapons",
            [weapon for weapon in weapons if weapon.use != "melee"],
            named | gun | by_book | _HARM | _CARRIED,
            "Structure is what a hit takes off a wall, door or cover; a heavy weapon takes it off a hull too.",
        ),
        Listing(
            "Melee weapons",
            [weapon for weapon in weapons if weapon.use == "melee"],
            named | skill | by_book | _HARM | _CARRIED,
            "The wielder's strength is added to these figures.",
        ),
        *(
            Listing(
                title, [each for each in explosives if each.use in uses], named | blast | by_book | _HARM | _CARRIED
            )
            for title, uses in (
                ("Grenades and charges", ("grenade", "charge")),
                ("Missiles", ("missile",)),
                ("Mines and fuel", ("mine", "fuel")),
            )
        ),
    ]


def _equipment_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[Listing[Any]]:
    worn: Columns = {"Worn as": attrgetter("use"), "Against": lambda armour: ", ".join(armour.stops)}
    return [
        Listing(
            "Suits and screens",
            catalogue.armour.values(),
            named | worn | by_book | _CARRIED,
            "The screen takes its share first, and needs a power pack.",
        ),
        Listing("Tools", catalogue.tools.values(), named | _DESCRIBED | _CARRIED),
        Listing("Music", catalogue.pieces.values(), named | by_book | {"Traits": _TRAITS, "Points": _POINTS}),
        Listing("Hazards", catalogue.hazards.values(), named | _DESCRIBED | by_book),
    ]


def _unit_tables(catalogue: Catalogue, named: Columns) -> list[Listing[Any]]:
    priced: Columns = {"Traits": _TRAITS, "Points": _POINTS}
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

    roster: Columns = {**_DESCRIBED, "Members": members, "Points": Column(catalogue.squad_points, "points")}
    return [
        Listing("Species", catalogue.species.values(), named | gaits | priced, "Distances are metres a turn."),
        Listing("Vehicles", catalogue.vehicles.values(), named | handling | priced, "Speeds are metres a turn."),
        Listing("Squads", catalogue.squads.values(), named | roster),
    ]


def _uses(talent: Talent) -> str:
    limits = (("charges", talent.charges), ("cooldown", talent.cooldown), ("phase", talent.phase))
    return ", ".join(f"{name} {figure}" for name, figure in limits if figure)


def _talent_tables(catalogue: Catalogue, rules: RulebookName | None) -> list[Listing[Any]]:
    def called(name: str) -> str:
        return catalogue.title(name) if rules else name

    named: Columns = {"Name": Column(lambda entry: called(entry.name), "name")}
    use: Columns = {
        "For": lambda talent: ", ".join(map(called, talent.roles)) or talent.faction,
        "Timing": attrgetter("timing"),
        "Range": lambda talent: f"{talent.range} m" if talent.range else "",
        "Uses": _uses,
    }
    kind: Columns = {"Faction": attrgetter("faction"), "Talents": lambda each: ", ".join(map(called, each.talents))}
    listed: list[Listing[Any]] = [
        Listing("Talents", catalogue.talents.values(), named | use | _DESCRIBED | {"Points": _POINTS}),
        Listing("Specialists", catalogue.specialists.values(), named | kind | _DESCRIBED),
    ]
    return [listing for listing in listed if list(listing.entries)]


def _ranges(catalogue: Catalogue) -> ReferenceTable:
    shooting = catalogue.numbers.shooting
    rows = tuple((group, *map(str, limits)) for group, limits in shooting.ranges.items())
    note = f"Each band's limit in metres. Point blank is up to {shooting.point_blank} m."
    return ReferenceTable("Range groups", ("Group", "Short", "Medium", "Long"), rows, note)


def _resolution(catalogue: Catalogue) -> ReferenceTable:
    rows = tuple((column.name, *map(str, column.highest)) for column in catalogue.column.table)
    note = "For the column rulebook: the highest d100 roll of each colour. Above Yellow is White, a miss."
    return ReferenceTable("Resolution table", ("Column", "Cobalt", "Blue", "Green", "Yellow"), rows, note)
