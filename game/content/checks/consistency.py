"""Catalogue validation across entries: names that must exist, and figures that must agree with each other.

These run on built objects, so they serve for mods and for the catalogue inside someone else's record alike.
"""

from collections.abc import Collection, Iterator
from typing import get_args

from game.content.checks.talents import talent_problems
from game.content.errors import Fault, did_you_mean
from game.content.io.names import canonical, printable, quoted
from game.content.io.validation import KeyPath, format_path, limit_faults
from game.content.problems import Problem, check_ascending, check_has_keys, nested_in
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.gear import CatalogueEntry, DamageSource, Explosive, MusicPiece, Species, VehicleType, Weapon
from game.content.schema.numbers import Numbers
from game.content.schema.talents import Specialist, Talent
from game.content.vocabulary import RangeGroup

SECTIONS = (
    "weapons",
    "explosives",
    "armour",
    "tools",
    "pieces",
    "hazards",
    "species",
    "vehicles",
    "talents",
    "specialists",
)
MAX_NAME_LENGTH = 60
_MAX_DESCRIPTION_LENGTH = 2000
_BREAKABLE = ("door", "locked-door", "wall", "hull", "low-cover", "window", "broken-window")
_NEWER_BREAKABLE = ("fuel", "bales", "lamp", "barred-door")
"""Older records have no points for these."""
_MAX_SPEED = 200


class UnknownName(str):
    """The cause of a fault that refers to an undefined name, carrying that name."""

    name: str


def catalogue_faults(catalogue: Catalogue, file: str) -> list[Fault]:
    """Validates a whole catalogue, its squads included."""
    return faults_from(_check_catalogue(catalogue), file)


def squad_faults(squad: Squad, catalogue: Catalogue, file: str, within: KeyPath = ()) -> list[Fault]:
    """Validates a squad against a catalogue."""
    return faults_from(nested_in(within, _check_squad(squad, catalogue)), file)


def faults_from(troubles: Iterator[Problem], file: str) -> list[Fault]:
    return limit_faults(Fault(file, format_path(place), cause) for place, cause in troubles)


def check_known(what: str, name: str, known: Collection[str], *place: str | int) -> Iterator[Problem]:
    """Yields a problem if the name is not among the known ones."""
    if name not in known:
        cause = UnknownName(f"unknown {what} {quoted(name)}{printable(did_you_mean(name, known))}")
        cause.name = name
        yield place, cause


def _check_catalogue(catalogue: Catalogue) -> Iterator[Problem]:
    yield from nested_in(["numbers"], _check_numbers(catalogue.numbers, catalogue.hazards))
    yield from nested_in(["numbers", "stunts"], _check_stunts(catalogue))
    yield from nested_in(["numbers", "ground"], _check_ground(catalogue))
    yield from nested_in(["numbers", "prices", "fighting"], _check_prices(catalogue))
    for book in RULEBOOK_NAMES:
        yield from nested_in([book], catalogue.under(book).troubles())
    homes: dict[str, str] = {}
    for section in SECTIONS:
        for name, entry in getattr(catalogue, section).items():
            if homes.setdefault(name, section) != section:
                yield (section, name), f"this name is used in both {homes[name]} and {section}"
            yield from nested_in((section, name), _check_entry(name, entry, catalogue))
    for name, squad in catalogue.squads.items():
        yield from nested_in(("squads", name), _check_squad(squad, catalogue))


def _check_prices(catalogue: Catalogue) -> Iterator[Problem]:
    if weights := catalogue.numbers.prices.fighting:
        yield from check_known("species", weights.species, catalogue.species, "species")
        for key, known in (("gear", catalogue.gear), ("threats", catalogue.weapons | catalogue.explosives)):
            for name in getattr(weights, key):
                yield from check_known("gear", name, known, key)
        if weights.body > weights.typical:
            yield ("body",), "must not be more than typical"


def _check_ground(catalogue: Catalogue) -> Iterator[Problem]:
    if fuel := catalogue.numbers.ground.fuel:
        yield from check_known("explosive", fuel, catalogue.explosives, "fuel")


def _check_stunts(catalogue: Catalogue) -> Iterator[Problem]:
    stunts = catalogue.numbers.stunts
    if stunts.falling_cover:
        yield from check_known("hazard", stunts.falling_cover, catalogue.hazards, "falling_cover")
    if stunts.improvised_weapon:
        melee = [name for name, weapon in catalogue.weapons.items() if weapon.use == "melee"]
        yield from check_known("melee weapon", stunts.improvised_weapon, melee, "improvised_weapon")


def _check_numbers(numbers: Numbers, hazards: Collection[str]) -> Iterator[Problem]:
    yield from check_known("hazard", numbers.melee.bare_hands, hazards, "melee", "bare_hands")
    for key in ("burning", "poisoned", "vacuum", "cable"):
        yield from check_known("hazard", getattr(numbers.care, key), hazards, "care", key)
    for kind in numbers.structure:
        yield from check_known("terrain", kind, _BREAKABLE + _NEWER_BREAKABLE, "structure")
    yield from check_has_keys(numbers.structure, _BREAKABLE, "structure")
    yield from check_has_keys(numbers.shooting.in_melee, get_args(RangeGroup), "shooting", "in_melee")
    for group, limits in numbers.shooting.ranges.items():
        yield from check_ascending(limits, "shooting", "ranges", group)
    for index, stray in enumerate(numbers.throwing.contact_stray):
        yield from check_ascending(stray, "throwing", "contact_stray", index)
    yield from check_ascending(numbers.throwing.missile_miss_percent, "throwing", "missile_miss_percent")
    if max(numbers.throwing.directions) > 7:
        yield ("throwing", "directions"), "directions run from 0 to 7"
    bands = numbers.driving.bands
    yield from check_ascending([band.up_to for band in bands], "driving", "bands")
    if bands[-1].up_to < _MAX_SPEED:
        yield ("driving", "bands"), f"the last band must reach {_MAX_SPEED}, the highest speed that a vehicle may have"
    for index, band in enumerate(bands):
        if band.ram:
            yield from check_known("hazard", band.ram, hazards, "driving", "bands", index, "ram")


def _check_entry(name: str, entry: CatalogueEntry, catalogue: Catalogue) -> Iterator[Problem]:
    if entry.name != name or canonical(name) != name:
        yield ("name",), "must be the same as the entry's key, in kebab-case"
    yield from _check_texts(entry)
    if isinstance(entry, DamageSource):
        yield from _check_damage(entry, catalogue.numbers)
    match entry:
        case Weapon():
            yield from _check_weapon(entry, catalogue.numbers)
        case Explosive() if entry.use == "charge" and not entry.grams:
            yield ("grams",), "a charge needs the weight of one block"
        case Explosive() if entry.cloud and not entry.cloud_turns:
            yield ("cloud_turns",), "a cloud must last at least one turn"
        case MusicPiece() if entry.use == "shield" and not entry.effect:
            yield ("effect",), "a piece that shields needs an effect"
        case Species() if entry.run < entry.walk:
            yield ("run",), "must be at least as far as its walk"
        case Talent():
            yield from talent_problems(entry)
            yield from _check_talent_names(entry, catalogue)
        case Specialist():
            yield from _check_label(entry.icon, "icon")
            for talent in entry.talents:
                yield from check_known("talent", talent, catalogue.talents, "talents")
        case VehicleType():
            guns = [gun for gun, weapon in catalogue.weapons.items() if weapon.use == "ranged"] if entry.guns else []
            for gun in entry.guns:
                yield from check_known("ranged weapon", gun, guns, "guns")


def _check_talent_names(talent: Talent, catalogue: Catalogue) -> Iterator[Problem]:
    yield from _check_label(talent.icon, "icon")
    if talent.harm:
        yield from check_known("hazard", talent.harm, catalogue.hazards, "harm")
    for role in talent.roles:
        yield from check_known("specialist", role, catalogue.specialists, "roles")
    for species in talent.species:
        yield from check_known("species", species, catalogue.species, "species")


def _check_texts(entry: CatalogueEntry | Squad) -> Iterator[Problem]:
    yield from _check_label(entry.name, "name")
    yield from _check_label(entry.title, "title")
    prose = entry.description.replace("\n", " ").replace("\t", " ")
    if len(prose) > _MAX_DESCRIPTION_LENGTH or printable(prose) != prose:
        yield ("description",), f"must be plain text of at most {_MAX_DESCRIPTION_LENGTH} characters"


def _check_label(text: str, key: str) -> Iterator[Problem]:
    if not text.strip() or len(text) > MAX_NAME_LENGTH or printable(text) != text:
        yield (key,), f"must be one line of 1 to {MAX_NAME_LENGTH} characters, not {quoted(text)}"


def _check_damage(entry: DamageSource, numbers: Numbers) -> Iterator[Problem]:
    times = {"damage": 1, "burst": 1, "extra": 1}
    if isinstance(entry, Weapon):
        times |= {"damage": entry.settings, "extra": numbers.shooting.burst_targets}
    elif isinstance(entry, Explosive):
        times["extra"] = numbers.throwing.most_blocks
    for book in RULEBOOK_NAMES:
        yield from nested_in([book], entry.under(book).troubles(times))


def _check_weapon(weapon: Weapon, numbers: Numbers) -> Iterator[Problem]:
    if 0 < weapon.clip < weapon.draw:
        yield ("clip",), f"holds {weapon.clip}, but one shot draws {weapon.draw}"
    if weapon.bursts and 0 < weapon.clip < numbers.shooting.burst_rounds:
        yield ("clip",), f"holds {weapon.clip}, but a burst takes {numbers.shooting.burst_rounds}; set bursts = false"
    for book in RULEBOOK_NAMES:
        if weapon.bursts and str(weapon.under(book).burst) == "0":
            yield (book, "burst"), "a weapon that fires bursts needs their damage"


def _check_squad(squad: Squad, catalogue: Catalogue) -> Iterator[Problem]:
    yield from _check_texts(squad)
    for vehicle in squad.vehicles:
        yield from check_known("vehicle", vehicle, catalogue.vehicles, "vehicles")
    for index, unit in enumerate(squad.units):
        yield from nested_in(("units", index), _check_trooper(unit, catalogue))


def _check_trooper(unit: Trooper, catalogue: Catalogue) -> Iterator[Problem]:
    yield from _check_label(unit.name, "name")
    yield from check_known("species", unit.species, catalogue.species, "species")
    for item in dict.fromkeys(unit.gear):
        yield from check_known("gear", item, catalogue.gear, "gear")
    if unit.kind:
        yield from check_known("specialist", unit.kind, catalogue.specialists, "kind")
    for talent in unit.talents:
        yield from check_known("talent", talent, catalogue.talents, "talents")
    worn = [catalogue.armour[item].use for item in unit.gear if item in catalogue.armour]
    for use in ("suit", "screen"):
        if worn.count(use) > 1:
            yield ("gear",), f"a unit can wear only one {use}"
