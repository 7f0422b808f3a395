"""Stat text for gear, species and vehicles: a one-line summary, and the details."""

from game.content.reference import Stat, listings, main_figure, traits
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.schema.gear import Armour, CatalogueEntry, Explosive, Species, VehicleType, Weapon
from game.content.vocabulary import RangeGroup

_SHOWN_ELSEWHERE = ("name", "points", "description")


def range_text(catalogue: Catalogue, group: RangeGroup) -> str:
    """The limits of short, medium and long range, such as `40 / 100 / 250 m`."""
    return f"{' / '.join(map(str, catalogue.numbers.shooting.ranges[group]))} m"


def stat_summary(entry: CatalogueEntry, rules: RulebookName) -> str:
    damage = main_figure(entry, rules)
    match entry:
        case Weapon(use="ranged"):
            return f"Damage {damage} · {entry.rate} a turn"
        case Weapon(use="melee"):
            return f"Melee · damage {damage}"
        case Weapon():
            return "Launcher"
        case Explosive():
            harm = f"damage {damage}" if entry.under(rules).harms else entry.cloud or entry.harm
            return f"{entry.use.capitalize()} · {entry.radius} m · {harm}"
        case Armour():
            return f"{entry.use.capitalize()} · protection {damage}"
        case Species():
            return " · ".join(filter(None, [f"Walks {entry.walk} m, runs {entry.run} m", traits(entry)]))
        case VehicleType():
            return f"Top speed {entry.top_speed} m · hull {entry.hull} · {len(entry.seats)} seats"
    words = traits(entry)
    return words[:1].upper() + words[1:]


def stat_details(catalogue: Catalogue, rules: RulebookName) -> dict[str, str]:
    """By title, each entry's row of the reference tables as a sentence."""
    text = {}
    for listing in reversed(listings(catalogue, rules)):
        for entry in listing.entries:
            shown = (stat for stat in listing.stats(entry) if stat.text and stat.kind not in _SHOWN_ELSEWHERE)
            text[entry.title] = "  ·  ".join(map(_phrase, shown))
    return text


def _phrase(stat: Stat) -> str:
    if stat.kind == "weight":
        return f"{stat.text} kg"
    return stat.text if stat.kind == "traits" else f"{stat.heading}: {stat.text}"
