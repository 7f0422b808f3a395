"""Stat text for gear, species and vehicles: a one-line summary, and the details."""

from game.content.reference import Stat, listings, main_figure, traits
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.schema.gear import Armour, CatalogueEntry, Explosive, Species, VehicleType, Weapon
from game.content.vocabulary import RangeGroup
from game.language import term, term_title, tr, trn
from game.language.names import capitalised

_SHOWN_ELSEWHERE = ("name", "points", "description")


def range_text(catalogue: Catalogue, group: RangeGroup) -> str:
    """The limits of short, medium and long range, such as `40 / 100 / 250 m`."""
    return tr("{metres} m", metres=" / ".join(map(str, catalogue.numbers.shooting.ranges[group])))


def stat_summary(entry: CatalogueEntry, rules: RulebookName) -> str:
    damage = main_figure(entry, rules)
    match entry:
        case Weapon(use="ranged"):
            return tr("Damage {damage} · {rate} a turn", damage=damage, rate=entry.rate)
        case Weapon(use="melee"):
            return tr("Melee · damage {damage}", damage=damage)
        case Weapon():
            return tr("Launcher")
        case Explosive():
            harm = tr("damage {damage}", damage=damage) if entry.under(rules).harms else term(entry.cloud or entry.harm)
            return " · ".join([term_title(entry.use), tr("{metres} m", metres=entry.radius), harm])
        case Armour():
            return tr("{kind} · protection {figure}", kind=term_title(entry.use), figure=damage)
        case Species():
            gaits = tr("Walks {walk} m, runs {run} m", walk=entry.walk, run=entry.run)
            return " · ".join(filter(None, [gaits, traits(entry)]))
        case VehicleType():
            seats = trn("{count} seat", "{count} seats", len(entry.seats))
            return tr(
                "Top speed {speed} m · hull {hull} · {seats}", speed=entry.top_speed, hull=entry.hull, seats=seats
            )
    return capitalised(traits(entry))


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
        return tr("{weight} kg", weight=stat.text)
    return stat.text if stat.kind == "traits" else f"{stat.heading}: {stat.text}"
