"""People: recruits, names, and a person as a unit in battle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, get_args
from zlib import crc32

from game.campaign.state import Campaign, Deed, Person, Refused
from game.content.campaign.fields import ABILITIES, MAX_TITLE_LENGTH, SKILLS
from game.content.campaign.schema import Modifier, UnitTemplate
from game.content.io.names import canonical, printable
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.gear import Species
from game.content.vocabulary import Level, Metres, Score
from game.language import tr


def _maximum(annotated: Any) -> int:
    return next(int(bound.le) for bound in get_args(annotated)[1].metadata if hasattr(bound, "le"))


MAX_SCORE, MAX_LEVEL, _MAX_METRES = map(_maximum, (Score, Level, Metres))
MAX_TALENTS = 8
_SLOWEST = 4
"""Metres, so that no scar roots anyone to the spot."""


def adjusted(trooper: Trooper, changes: Iterable[tuple[str, int]]) -> Trooper:
    """The trooper with these amounts added to its abilities and skills, within their limits."""
    totals: Counter[str] = Counter()
    for name, amount in changes:
        totals[name] += amount
    scores: dict[str, int] = {name: max(1, min(MAX_SCORE, getattr(trooper, name) + totals[name])) for name in ABILITIES}
    levels = {name: max(0, min(MAX_LEVEL, trooper.skills.get(name, 0) + totals[name])) for name in SKILLS}
    return trooper.model_copy(update={**scores, "skills": {name: level for name, level in levels.items() if level}})


def from_template(template: UnitTemplate, catalogue: Catalogue) -> Trooper:
    typical: dict[str, int] = dict.fromkeys(ABILITIES, catalogue.numbers.typical_ability)
    blank = Trooper(name=template.title, species=template.species, kind=template.kind, gear=template.gear)
    return adjusted(blank.model_copy(update=typical), [*template.abilities.items(), *template.skills.items()])


def own_modifiers(campaign: Campaign, person: Person) -> list[Modifier]:
    tables = campaign.tables
    perks, scars = (tables.perks[perk] for perk in person.perks), (tables.scars[scar] for scar in person.scars)
    return [tables.traits[person.trait], *perks, *scars]


def modifiers(campaign: Campaign, person: Person, team: Sequence[Person] = ()) -> list[Modifier]:
    """Their own, the ship's, and that of a bond with one of the `team`."""
    tables = campaign.tables
    ship = (tables.upgrades[name] for name, level in campaign.company.upgrades.items() for _ in range(level))
    bond = [tables.bond] if any(other.id == person.bond for other in team) else []
    return [*own_modifiers(campaign, person), *ship, *bond]


def fielded(campaign: Campaign, person: Person, team: Sequence[Person] = ()) -> Trooper:
    """The person with the scores, gear and talents of their modifiers, and their wounds."""
    own = modifiers(campaign, person, team)
    trooper = adjusted(person.trooper, (pair for m in own for pair in (*m.abilities.items(), *m.skills.items())))
    gear = (*trooper.gear, *(item for modifier in own for item in modifier.gear))
    talents = tuple(dict.fromkeys((*trooper.talents, *(talent for modifier in own for talent in modifier.talents))))
    return trooper.model_copy(update={"gear": gear, "talents": talents[:MAX_TALENTS], "wounds": person.wounds})


def species_of(campaign: Campaign, person: Person, team: Sequence[Person] = ()) -> Species:
    """Perks that change how a unit moves or fights give it a species entry of its own, so the rules need no more."""
    base, own = campaign.catalogue.species[person.trooper.species], modifiers(campaign, person, team)
    walk = min(_MAX_METRES, max(min(_SLOWEST, base.walk), base.walk + sum(each.walk for each in own)))
    changes = {
        "walk": walk,
        "run": max(walk, min(_MAX_METRES, base.run + sum(each.run for each in own))),
        "spring": max(base.spring, *(each.spring for each in own)),
        "rage": max(base.rage, *(each.rage for each in own)),
        "size": next((each.size for each in reversed(own) if each.size), base.size),
        "ambidextrous": base.ambidextrous or any(each.ambidextrous for each in own),
        "gas_proof": base.gas_proof or any(each.gas_proof for each in own),
    }
    if all(getattr(base, key) == value for key, value in changes.items()):
        return base
    species = base.model_copy(update=changes)
    # Prices are cached by the name of a species, so one name must always mean the same figures.
    return species.model_copy(update={"name": f"{base.name[:40]}-variant-{crc32(species.model_dump_json().encode())}"})


def as_unit(campaign: Campaign, person: Person, team: Sequence[Person] = ()) -> Trooper:
    """As `fielded`, but of the species that `catalogue_for` adds."""
    return fielded(campaign, person, team).model_copy(update={"species": species_of(campaign, person, team).name})


def catalogue_for(campaign: Campaign, people: Iterable[Person], team: Sequence[Person] = ()) -> Catalogue:
    species = {kind.name: kind for kind in (species_of(campaign, person, team) for person in people)}
    return campaign.catalogue.model_copy(update={"species": campaign.catalogue.species | species, "squads": {}})


def can_use(catalogue: Catalogue, species: str, item: str) -> bool:
    weapon = catalogue.weapons.get(item)
    return not (weapon and weapon.use == "ranged" and weapon.group in catalogue.species[species].barred_groups)


def new_person(campaign: Campaign, dice: SeededRandom, role: str, gear: Sequence[str] = ()) -> Person:
    """Untrained, and of a species that the company lacks, if one can use the gear."""
    tables, company, catalogue = campaign.tables, campaign.company, campaign.catalogue
    template, spread = tables.roles[role], tables.company.spread
    gear = tuple(gear) or template.gear
    able = [kind for kind in tables.names if all(can_use(catalogue, kind, item) for item in gear)]
    present = Counter(person.trooper.species for person in (*company.roster, *company.recruits))
    species = min(dice.shuffled(able or tables.names), key=lambda kind: present[kind])
    trooper = from_template(template, catalogue)
    trooper = adjusted(trooper, [(ability, dice.between(-spread, spread)) for ability in ABILITIES])
    names = dice.shuffled(tables.names[species])
    numbered = (f"{name[: MAX_TITLE_LENGTH - 4]} {number}" for number in count(2) for name in names)
    name = next(name for name in chain(names, numbered) if not _name_taken(campaign, name))
    trooper = trooper.model_copy(update={"name": name, "portrait": name, "species": species, "gear": gear})
    return Person(id=company.new_id(), trooper=trooper, role=role, trait=dice.pick(list(tables.traits)))


def enlist(campaign: Campaign, person: Person) -> None:
    person.deeds.append(Deed(day=campaign.company.day, kind="joined"))
    campaign.company.roster.append(person)


def discharge(campaign: Campaign, person: Person) -> None:
    """Their gear stays."""
    company = campaign.company
    company.roster.remove(person)
    company.departed.append(person)
    company.stores += person.trooper.gear
    person.update(gear=())
    person.deeds.append(Deed(day=company.day, kind="left"))


def _name_taken(campaign: Campaign, name: str, but: Person | None = None) -> bool:
    return any(canonical(other.name) == canonical(name) for other in campaign.company.everyone if other is not but)


def rename(campaign: Campaign, person: Person, name: str) -> None:
    campaign.require_aboard()
    name = " ".join(name.split())
    if not name or len(name) > MAX_TITLE_LENGTH or printable(name) != name:
        raise Refused(tr("A name is one line of 1 to {most} characters.", most=MAX_TITLE_LENGTH))
    if _name_taken(campaign, name, person):
        raise Refused(tr("Someone already has that name."))
    person.update(name=name)
