"""Squad builder warnings: loadouts that are legal but probably not meant."""

from collections.abc import Iterator

from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.gear import Armour, Explosive, Gear, MusicPiece, Weapon
from game.language import term, tr


def load_grams(trooper: Trooper, catalogue: Catalogue) -> int:
    return sum(catalogue.gear[name].grams for name in trooper.gear)


def load_limit(trooper: Trooper, catalogue: Catalogue) -> int:
    """The grams that it can carry without being encumbered."""
    return trooper.strength * 1000 * catalogue.numbers.shooting.load_percent // 100


def unit_advice(trooper: Trooper, catalogue: Catalogue) -> list[str]:
    """A warning for each oddity of a unit's loadout."""
    carried = [catalogue.gear[name] for name in dict.fromkeys(trooper.gear)]
    advice = [sentence for item in carried for sentence in _item_advice(item, carried, trooper, catalogue)]
    load, limit = load_grams(trooper, catalogue), load_limit(trooper, catalogue)
    if load > limit:
        weights = {"load": f"{load / 1000:g}", "limit": f"{limit / 1000:g}"}
        advice.insert(0, tr("Encumbered: carries {load} kg, and can manage {limit}.", **weights))
    return list(dict.fromkeys(advice))


def _item_advice(item: Gear, carried: list[Gear], trooper: Trooper, catalogue: Catalogue) -> Iterator[str]:
    species, title = catalogue.species[trooper.species], tr(item.title)
    uses = {other.use for other in carried if isinstance(other, Weapon | Explosive)}
    skill = item.skill if isinstance(item, Weapon | Explosive) else "music" if isinstance(item, MusicPiece) else None
    if skill and not trooper.skills.get(skill):
        yield tr("{item}: untrained without the {skill} skill.", item=title, skill=term(skill))
    match item:
        case Weapon() if item.use != "melee" and item.group in species.barred_groups:
            yield tr("{item}: no {species} can use it.", item=title, species=tr(species.title))
        case Weapon(use="grenade-launcher") if "grenade" not in uses:
            yield tr("{item}: no grenades to fire.", item=title)
        case Weapon(use="missile-launcher") if "missile" not in uses:
            yield tr("{item}: no missiles to fire.", item=title)
        case Explosive(use="missile") if "missile-launcher" not in uses:
            yield tr("{item}: needs a launcher.", item=title)
        case Armour() if item.seu_per_hit or item.points_per_seu:
            if not any(tool.power for name, tool in catalogue.tools.items() if name in trooper.gear):
                yield tr("{item}: needs a power pack.", item=title)
