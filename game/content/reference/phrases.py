"""Short descriptions of a catalogue entry's figures and traits."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.content.rulebooks import RulebookName
from game.content.schema.gear import (
    Armour,
    CatalogueEntry,
    DamageSource,
    Explosive,
    MusicPiece,
    Species,
    ToolItem,
    VehicleType,
    Weapon,
)


def main_figure(entry: CatalogueEntry, rules: RulebookName) -> str:
    """The damage of one attack, or the protection, under one rulebook. Empty if it has neither."""
    if isinstance(entry, Armour):
        return entry.under(rules).words()
    if not (isinstance(entry, DamageSource) and entry.under(rules).harms):
        return ""
    text = entry.under(rules).words()
    if isinstance(entry, Weapon) and entry.settings > 1:
        text += " a SEU"
    if isinstance(entry, Explosive) and entry.use == "charge":
        text += f", +{entry.under(rules).extra} a block"
    return text


def figures(entry: CatalogueEntry, rules: RulebookName) -> str:
    """The main figure with that of a burst, such as `20; burst 44, +12 a target`."""
    text = main_figure(entry, rules)
    if text and isinstance(entry, Weapon) and entry.bursts:
        block = entry.under(rules)
        text += f"; burst {block.burst}, +{block.extra} a target"
    return text


def traits(entry: CatalogueEntry) -> str:
    """An entry's traits that hold under every rulebook, such as `one hand, heavy`."""
    return ", ".join(phrase for phrase, applies in _traits(entry) if applies)


def counted_list(titles: Iterable[str]) -> str:
    """Such as `Auto-rifle, 2 × Frag grenade`."""
    return ", ".join(f"{count} × {title}" if count > 1 else title for title, count in Counter(titles).items())


def kilograms(grams: int) -> str:
    return f"{grams / 1000:g}"


def turns_text(count: int) -> str:
    return "1 turn" if count == 1 else f"{count} turns"


def _traits(entry: CatalogueEntry) -> Iterator[tuple[str, object]]:
    """Each phrase, with whether it applies."""
    match entry:
        case Weapon():
            yield from _of_weapon(entry)
        case Explosive():
            yield from _of_explosive(entry)
        case Armour():
            yield from _of_armour(entry)
        case ToolItem():
            yield f"{entry.power} SEU", entry.power
            yield from (("optics", entry.optics), ("telescopic", entry.telescopic), ("first aid", entry.first_aid))
        case MusicPiece():
            yield from ((f"takes {turns_text(entry.turns)}", True), (f"reaches {entry.reach} m", True))
            yield f"mends {entry.mends}", entry.mends
        case Species():
            yield from _of_species(entry)
        case VehicleType():
            yield from (("hovers", entry.hover), ("screen", entry.screen))
    if isinstance(entry, DamageSource):
        yield f"heard at {entry.noise} m", entry.noise is not None
    if isinstance(entry, DamageSource) and (effect := entry.effect):
        resisted = f" ({effect.resist.title()} resists)" if effect.resist else ""
        yield f"{effect.condition} {turns_text(effect.turns)}{resisted}", True


def _of_weapon(weapon: Weapon) -> Iterator[tuple[str, object]]:
    yield "one hand", weapon.hands == 1
    yield "heavy", weapon.heavy
    yield "anti-vehicle", weapon.anti_vehicle
    yield "primitive", weapon.primitive and weapon.use != "melee"
    yield "fires carried grenades", weapon.use == "grenade-launcher"
    yield "fires carried missiles", weapon.use == "missile-launcher"
    yield f"settings 1-{weapon.settings}", weapon.settings > 1
    yield f"draws {weapon.draw}", weapon.clip and (weapon.draw > 1 or weapon.use == "melee")
    yield "own clips only", weapon.feed == "own-power"
    yield f"{weapon.shift:+} shift", weapon.shift
    yield "adds no punch under column", not weapon.adds_punch
    yield "thrown: no careful aim", weapon.thrown


def _of_explosive(explosive: Explosive) -> Iterator[tuple[str, object]]:
    charge = explosive.use == "charge"
    yield f"{explosive.rate} a turn", explosive.rate > 1
    yield f"{turns_text(explosive.launch_turns)} to launch", explosive.launch_turns > 1
    yield f"+1 m for each {explosive.grams_per_metre} g", explosive.grams_per_metre
    yield "cone", explosive.cone
    yield "secondary area", explosive.secondary
    yield f"thrown up to {explosive.throw_limit} g", charge and explosive.throw_limit
    yield "placed only", charge and not explosive.throw_limit
    weaker_if_thrown = explosive.throw_limit and explosive.thrown_structure < 100
    yield f"{explosive.thrown_structure}% to structures if thrown", weaker_if_thrown
    yield f"{explosive.thrown_living}% to the living if thrown", explosive.thrown_living < 100
    yield "knocks out screens", explosive.crushes_screens
    yield f"{explosive.cloud} for {turns_text(explosive.cloud_turns)}", explosive.cloud


def _of_armour(armour: Armour) -> Iterator[tuple[str, object]]:
    yield f"wears out after {armour.wear}", armour.wear
    yield f"{armour.seu_per_hit} SEU a hit", armour.seu_per_hit
    yield f"1 SEU for {armour.points_per_seu} points", armour.points_per_seu
    yield "stops their effects too", armour.proof
    yield "sealed", armour.sealed


def _of_species(species: Species) -> Iterator[tuple[str, object]]:
    yield species.size, species.size != "normal"
    yield f"{species.limbs} limbs", species.limbs != Species.model_fields["limbs"].default
    yield "chooses its limbs", species.shapes_limbs
    yield "ambidextrous", species.ambidextrous
    yield f"rage {species.rage}%", species.rage
    yield f"springs {species.spring} m", species.spring
    yield "immune to gas", species.gas_proof
    yield f"no group {'/'.join(species.barred_groups)} weapons", species.barred_groups
    yield f"Stamina × {species.stamina_factor}", species.stamina_factor > 1
