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
from game.language import term, term_title, tr, trn


def main_figure(entry: CatalogueEntry, rules: RulebookName) -> str:
    """The damage of one attack, or the protection, under one rulebook. Empty if it has neither."""
    if isinstance(entry, Armour):
        return entry.under(rules).words()
    if not (isinstance(entry, DamageSource) and entry.under(rules).harms):
        return ""
    text = entry.under(rules).words()
    if isinstance(entry, Weapon) and entry.settings > 1:
        text = tr("{damage} a SEU", damage=text)
    if isinstance(entry, Explosive) and entry.use == "charge":
        text = tr("{damage}, +{extra} a block", damage=text, extra=entry.under(rules).extra)
    return text


def figures(entry: CatalogueEntry, rules: RulebookName) -> str:
    """The main figure with that of a burst, such as `20; burst 44, +12 a target`."""
    text = main_figure(entry, rules)
    if text and isinstance(entry, Weapon) and entry.bursts:
        block = entry.under(rules)
        text = tr("{damage}; burst {burst}, +{extra} a target", damage=text, burst=block.burst, extra=block.extra)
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
    return trn("{count} turn", "{count} turns", count)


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
            yield tr("{count} SEU", count=entry.power), entry.power
            yield from ((tr("optics"), entry.optics), (tr("telescopic"), entry.telescopic))
            yield tr("first aid"), entry.first_aid
        case MusicPiece():
            yield trn("takes {count} turn", "takes {count} turns", entry.turns), True
            yield tr("reaches {metres} m", metres=entry.reach), True
            yield tr("mends {points}", points=entry.mends), entry.mends
        case Species():
            yield from _of_species(entry)
        case VehicleType():
            yield from ((tr("hovers"), entry.hover), (term("screen"), entry.screen))
    if isinstance(entry, DamageSource):
        yield tr("heard at {metres} m", metres=entry.noise), entry.noise is not None
    if isinstance(entry, DamageSource) and (effect := entry.effect):
        lasting = f"{term(effect.condition)} {turns_text(effect.turns)}"
        resisted = effect.resist and tr(
            "{effect} ({ability} resists)", effect=lasting, ability=term_title(effect.resist)
        )
        yield resisted or lasting, True


def _of_weapon(weapon: Weapon) -> Iterator[tuple[str, object]]:
    yield tr("one hand"), weapon.hands == 1
    yield tr("heavy"), weapon.heavy
    yield tr("anti-vehicle"), weapon.anti_vehicle
    yield tr("primitive"), weapon.primitive and weapon.use != "melee"
    yield tr("fires carried grenades"), weapon.use == "grenade-launcher"
    yield tr("fires carried missiles"), weapon.use == "missile-launcher"
    yield tr("settings 1-{most}", most=weapon.settings), weapon.settings > 1
    yield tr("draws {energy}", energy=weapon.draw), weapon.clip and (weapon.draw > 1 or weapon.use == "melee")
    yield tr("own clips only"), weapon.feed == "own-power"
    yield tr("{shifts} shift", shifts=f"{weapon.shift:+}"), weapon.shift
    yield tr("adds no punch under column"), not weapon.adds_punch
    yield tr("thrown: no careful aim"), weapon.thrown


def _of_explosive(explosive: Explosive) -> Iterator[tuple[str, object]]:
    charge = explosive.use == "charge"
    yield tr("{count} a turn", count=explosive.rate), explosive.rate > 1
    yield trn("{count} turn to launch", "{count} turns to launch", explosive.launch_turns), explosive.launch_turns > 1
    yield tr("+1 m for each {grams} g", grams=explosive.grams_per_metre), explosive.grams_per_metre
    yield tr("cone"), explosive.cone
    yield tr("secondary area"), explosive.secondary
    yield tr("thrown up to {grams} g", grams=explosive.throw_limit), charge and explosive.throw_limit
    yield tr("placed only"), charge and not explosive.throw_limit
    weaker_if_thrown = explosive.throw_limit and explosive.thrown_structure < 100
    yield tr("{percent}% to structures if thrown", percent=explosive.thrown_structure), weaker_if_thrown
    yield tr("{percent}% to the living if thrown", percent=explosive.thrown_living), explosive.thrown_living < 100
    yield tr("knocks out screens"), explosive.crushes_screens
    cloud = term(explosive.cloud or "")
    yield trn("{cloud} for {count} turn", "{cloud} for {count} turns", explosive.cloud_turns, cloud=cloud), cloud


def _of_armour(armour: Armour) -> Iterator[tuple[str, object]]:
    yield tr("wears out after {points}", points=armour.wear), armour.wear
    yield tr("{count} SEU a hit", count=armour.seu_per_hit), armour.seu_per_hit
    yield trn("1 SEU for {count} point", "1 SEU for {count} points", armour.points_per_seu), armour.points_per_seu
    yield tr("stops their effects too"), armour.proof
    yield tr("sealed"), armour.sealed


def _of_species(species: Species) -> Iterator[tuple[str, object]]:
    yield term(species.size), species.size != "normal"
    yield trn("{count} limb", "{count} limbs", species.limbs), species.limbs != Species.model_fields["limbs"].default
    yield tr("chooses its limbs"), species.shapes_limbs
    yield tr("ambidextrous"), species.ambidextrous
    yield tr("rage {percent}%", percent=species.rage), species.rage
    yield tr("springs {metres} m", metres=species.spring), species.spring
    yield tr("immune to gas"), species.gas_proof
    yield tr("no group {groups} weapons", groups="/".join(species.barred_groups)), species.barred_groups
    yield tr("Stamina × {factor}", factor=species.stamina_factor), species.stamina_factor > 1
