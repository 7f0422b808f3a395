"""The reference tables."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from game.content.reference.phrases import counted_list, figures, kilograms, traits
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Catalogue, Squad
from game.content.schema.gear import Weapon
from game.content.schema.talents import Specialist, Talent
from game.language import mark, term, tr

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
        return [Stat(column.kind, tr(heading), str(column.cell(entry))) for heading, column in columns.items()]


class ReferenceTable(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


def tables(catalogue: Catalogue, rules: RulebookName | None = None) -> list[ReferenceTable]:
    """With one rulebook's figures, for a player; or with those of all, and the names that files use, for the manual."""
    listed = [*map(_as_text, [*listings(catalogue, rules), *_talent_tables(catalogue, rules)]), _ranges(catalogue)]
    return [*listed, _resolution(catalogue)] if rules == "column" else listed


def listings(catalogue: Catalogue, rules: RulebookName | None = None) -> list[Listing[Any]]:
    books: tuple[RulebookName, ...] = (rules,) if rules else RULEBOOK_NAMES
    named: Columns = {mark("Name"): Column(lambda entry: tr(entry.title) if rules else entry.name, "name")}
    by_book: Columns = {book.title(): Column(partial(figures, rules=book), "rulebook") for book in books}
    return [
        *_weapon_tables(catalogue, named, by_book),
        *_equipment_tables(catalogue, named, by_book),
        *_unit_tables(catalogue, named),
    ]


def _as_text(listing: Listing[Any]) -> ReferenceTable:
    rows = tuple(tuple(stat.text for stat in listing.stats(entry)) for entry in listing.entries)
    return ReferenceTable(listing.title, tuple(map(tr, listing.columns)), rows, listing.note)


_TRAITS, _POINTS = Column(traits, "traits"), Column(attrgetter("points"), "points")
_DESCRIBED: Columns = {mark("Description"): Column(lambda entry: tr(entry.description), "description")}
_CARRIED: Columns = {
    mark("Traits"): _TRAITS,
    mark("kg"): Column(lambda gear: kilograms(gear.grams), "weight"),
    mark("Points"): _POINTS,
}
_HARM: Columns = {mark("Harm"): lambda entry: term(entry.harm), mark("Structure"): attrgetter("structure")}


def _ammunition(weapon: Weapon) -> str:
    each = weapon.clip if weapon.feed == "rounds" else tr("{count} SEU", count=weapon.clip)
    return f"{weapon.clips + 1} × {each}" if weapon.clip else ""


def _weapon_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[Listing[Any]]:
    weapons, explosives = catalogue.weapons.values(), catalogue.explosives.values()
    skill: Columns = {mark("Skill"): lambda weapon: term(weapon.skill)}
    group = Column(attrgetter("group"), "range_group")
    gun: Columns = skill | {mark("Group"): group, mark("Rate"): attrgetter("rate"), mark("Clips"): _ammunition}
    blast: Columns = {mark("Radius"): lambda explosive: tr("{metres} m", metres=explosive.radius)}
    return [
        Listing(
            tr("Ranged weapons"),
            [weapon for weapon in weapons if weapon.use != "melee"],
            named | gun | by_book | _HARM | _CARRIED,
            tr("Structure is what a hit takes off a wall, door or cover; a heavy weapon takes it off a hull too."),
        ),
        Listing(
            tr("Melee weapons"),
            [weapon for weapon in weapons if weapon.use == "melee"],
            named | skill | by_book | _HARM | _CARRIED,
            tr("The wielder's strength is added to these figures."),
        ),
        *(
            Listing(
                title, [each for each in explosives if each.use in uses], named | blast | by_book | _HARM | _CARRIED
            )
            for title, uses in (
                (tr("Grenades and charges"), ("grenade", "charge")),
                (tr("Missiles"), ("missile",)),
                (tr("Mines and fuel"), ("mine", "fuel")),
            )
        ),
    ]


def _equipment_tables(catalogue: Catalogue, named: Columns, by_book: Columns) -> list[Listing[Any]]:
    worn: Columns = {
        mark("Worn as"): lambda armour: term(armour.use),
        mark("Against"): lambda armour: ", ".join(map(term, armour.stops)),
    }
    return [
        Listing(
            tr("Suits and screens"),
            catalogue.armour.values(),
            named | worn | by_book | _CARRIED,
            tr("The screen takes its share first, and needs a power pack."),
        ),
        Listing(tr("Tools"), catalogue.tools.values(), named | _DESCRIBED | _CARRIED),
        Listing(
            tr("Music"), catalogue.pieces.values(), named | by_book | {mark("Traits"): _TRAITS, mark("Points"): _POINTS}
        ),
        Listing(tr("Hazards"), catalogue.hazards.values(), named | _DESCRIBED | by_book),
    ]


def _unit_tables(catalogue: Catalogue, named: Columns) -> list[Listing[Any]]:
    priced: Columns = {mark("Traits"): _TRAITS, mark("Points"): _POINTS}
    gaits: Columns = {mark("Walk"): attrgetter("walk"), mark("Run"): attrgetter("run")}
    handling: Columns = {
        mark("Squares"): lambda vehicle: f"{vehicle.size} × {vehicle.size}",
        mark("Top speed"): attrgetter("top_speed"),
        mark("Acceleration"): attrgetter("acceleration"),
        mark("Braking"): attrgetter("braking"),
        mark("Hull"): attrgetter("hull"),
        mark("Seats"): lambda vehicle: counted_list(map(term, vehicle.seats)),
        mark("Guns"): lambda vehicle: counted_list(tr(catalogue.title(gun)) for gun in vehicle.guns),
    }

    def members(squad: Squad) -> str:
        return counted_list(
            tr(catalogue.title(name)) for name in (*(unit.species for unit in squad.units), *squad.vehicles)
        )

    roster: Columns = {**_DESCRIBED, mark("Members"): members, mark("Points"): Column(catalogue.squad_points, "points")}
    return [
        Listing(tr("Species"), catalogue.species.values(), named | gaits | priced, tr("Distances are metres a turn.")),
        Listing(
            tr("Vehicles"), catalogue.vehicles.values(), named | handling | priced, tr("Speeds are metres a turn.")
        ),
        Listing(tr("Squads"), catalogue.squads.values(), named | roster),
    ]


def _uses(talent: Talent) -> str:
    limits = (
        (mark("charges {figure}"), talent.charges),
        (mark("cooldown {figure}"), talent.cooldown),
        (mark("phase {figure}"), talent.phase),
    )
    return ", ".join(tr(limit, figure=figure) for limit, figure in limits if figure)


def _talent_tables(catalogue: Catalogue, rules: RulebookName | None) -> list[Listing[Any]]:
    def called(name: str) -> str:
        return tr(catalogue.title(name)) if rules else name

    def faction(entry: Talent | Specialist) -> str:
        return tr(squad.title) if rules and (squad := catalogue.squads.get(entry.faction)) else entry.faction

    named: Columns = {mark("Name"): Column(lambda entry: called(entry.name), "name")}
    use: Columns = {
        mark("For"): lambda talent: ", ".join(map(called, talent.roles)) or faction(talent),
        mark("Timing"): lambda talent: term(talent.timing),
        mark("Range"): lambda talent: tr("{metres} m", metres=talent.range) if talent.range else "",
        mark("Uses"): _uses,
    }
    kind: Columns = {mark("Faction"): faction, mark("Talents"): lambda each: ", ".join(map(called, each.talents))}
    listed: list[Listing[Any]] = [
        Listing(tr("Talents"), catalogue.talents.values(), named | use | _DESCRIBED | {mark("Points"): _POINTS}),
        Listing(tr("Specialists"), catalogue.specialists.values(), named | kind | _DESCRIBED),
    ]
    return [listing for listing in listed if list(listing.entries)]


def _ranges(catalogue: Catalogue) -> ReferenceTable:
    shooting = catalogue.numbers.shooting
    rows = tuple((group, *map(str, limits)) for group, limits in shooting.ranges.items())
    note = tr("Each band's limit in metres. Point blank is up to {metres} m.", metres=shooting.point_blank)
    return ReferenceTable(tr("Range groups"), (tr("Group"), tr("Short"), tr("Medium"), tr("Long")), rows, note)


def _resolution(catalogue: Catalogue) -> ReferenceTable:
    rows = tuple((column.name, *map(str, column.highest)) for column in catalogue.column.table)
    note = tr("For the column rulebook: the highest d100 roll of each colour. Above Yellow is White, a miss.")
    return ReferenceTable(
        tr("Resolution table"), (tr("Column"), tr("Cobalt"), tr("Blue"), tr("Green"), tr("Yellow")), rows, note
    )
