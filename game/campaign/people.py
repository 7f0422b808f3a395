"""People: recruits, experience and growth, and a person as a unit in battle."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count
from typing import Any, get_args
from zlib import crc32

from game.campaign.state import Campaign, Deed, Person, Refused
from game.content.campaign.schema import ABILITIES, MAX_TITLE_LENGTH, SKILLS, Modifier, UnitTemplate
from game.content.io.names import canonical, printable
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.schema.catalogue import Catalogue, Trooper
from game.content.schema.gear import Species
from game.content.vocabulary import Level, Metres, Score


def _maximum(annotated: Any) -> int:
    return next(int(bound.le) for bound in get_args(annotated)[1].metadata if hasattr(bound, "le"))


MAX_SCORE, MAX_LEVEL, _MAX_METRES = map(_maximum, (Score, Level, Metres))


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
    blank = Trooper(name=template.title, species=template.species, gear=template.gear).model_copy(update=typical)
    return adjusted(blank, [*template.abilities.items(), *template.skills.items()])


def modifiers(campaign: Campaign, person: Person) -> list[Modifier]:
    return [campaign.tables.traits[person.trait], *(campaign.tables.perks[perk] for perk in person.perks)]


def fielded(campaign: Campaign, person: Person) -> Trooper:
    """The person with the scores and gear of their trait and perks, and their wounds."""
    own = modifiers(campaign, person)
    trooper = adjusted(person.trooper, (pair for m in own for pair in (*m.abilities.items(), *m.skills.items())))
    gear = (*trooper.gear, *(item for modifier in own for item in modifier.gear))
    return trooper.model_copy(update={"gear": gear, "wounds": person.wounds})


def species_of(campaign: Campaign, person: Person) -> Species:
    """Perks that change how a unit moves or fights give it a species entry of its own, so the rules need no more."""
    base = species = campaign.catalogue.species[person.trooper.species]
    for modifier in modifiers(campaign, person):
        walk = min(_MAX_METRES, species.walk + modifier.walk)
        changes = {
            "walk": walk,
            "run": max(walk, min(_MAX_METRES, species.run + modifier.run)),
            "spring": max(species.spring, modifier.spring),
            "rage": max(species.rage, modifier.rage),
            "size": modifier.size or species.size,
            "ambidextrous": species.ambidextrous or modifier.ambidextrous,
            "gas_proof": species.gas_proof or modifier.gas_proof,
        }
        species = species.model_copy(update=changes)
    if species == base:
        return base
    # Prices are cached by the name of a species, so one name must always mean the same figures.
    return species.model_copy(update={"name": f"{base.name[:40]}-variant-{crc32(species.model_dump_json().encode())}"})


def as_unit(campaign: Campaign, person: Person) -> Trooper:
    """As `fielded`, but of the species that `catalogue_for` adds."""
    return fielded(campaign, person).model_copy(update={"species": species_of(campaign, person).name})


def catalogue_for(campaign: Campaign, team: Iterable[Person]) -> Catalogue:
    species = {kind.name: kind for kind in (species_of(campaign, person) for person in team)}
    return campaign.catalogue.model_copy(update={"species": campaign.catalogue.species | species, "squads": {}})


def can_use(catalogue: Catalogue, species: str, item: str) -> bool:
    weapon = catalogue.weapons.get(item)
    return not (weapon and weapon.use == "ranged" and weapon.group in catalogue.species[species].barred_groups)


def new_person(campaign: Campaign, dice: SeededRandom, role: str, level: int) -> Person:
    """Of a species that the company lacks, if one can use the role's gear."""
    tables, company, catalogue = campaign.tables, campaign.company, campaign.catalogue
    template, spread = tables.roles[role], tables.company.spread
    able = [kind for kind in tables.names if all(can_use(catalogue, kind, item) for item in template.gear)]
    present = Counter(person.trooper.species for person in (*company.roster, *company.recruits))
    species = min(dice.shuffled(able or tables.names), key=lambda kind: present[kind])
    trooper = from_template(template, catalogue)
    trooper = adjusted(trooper, [(ability, dice.between(-spread, spread)) for ability in ABILITIES])
    names = dice.shuffled(tables.names[species])
    numbered = (f"{name[: MAX_TITLE_LENGTH - 4]} {number}" for number in count(2) for name in names)
    name = next(name for name in chain(names, numbered) if not _name_taken(campaign, name))
    person = Person(
        id=company.new_id(),
        trooper=trooper.model_copy(update={"name": name, "species": species}),
        role=role,
        trait=dice.pick(list(tables.traits)),
        experience=(0, *tables.experience.levels)[min(level, len(tables.experience.levels))],
    )
    train_by_role(campaign, person)
    person.deeds = []
    return person


def enlist(campaign: Campaign, person: Person) -> None:
    person.deeds.append(Deed(day=campaign.company.day, kind="joined"))
    campaign.company.roster.append(person)


def _name_taken(campaign: Campaign, name: str, but: Person | None = None) -> bool:
    return any(canonical(other.name) == canonical(name) for other in campaign.company.everyone if other is not but)


def rename(campaign: Campaign, person: Person, name: str) -> None:
    campaign.require_aboard()
    name = " ".join(name.split())
    if not name or len(name) > MAX_TITLE_LENGTH or printable(name) != name:
        raise Refused(f"A name is one line of 1 to {MAX_TITLE_LENGTH} characters.")
    if _name_taken(campaign, name, person):
        raise Refused("Someone already has that name.")
    person.update(name=name)


def unspent_levels(campaign: Campaign, person: Person) -> int:
    return max(0, bisect_right(campaign.tables.experience.levels, person.experience) - person.level)


def growth_choices(campaign: Campaign, person: Person) -> list[str]:
    """The perks, or else the skills and abilities, on which the next level can be spent."""
    if not unspent_levels(campaign, person):
        return []
    tables, trooper = campaign.tables, fielded(campaign, person)
    perks = [perk for perk in tables.perks if perk not in person.perks]
    if perks and person.level + 1 in tables.experience.perk_levels:
        return perks
    skills = [skill for skill in SKILLS if trooper.skills.get(skill, 0) < MAX_LEVEL]
    return [*skills, *(ability for ability in ABILITIES if getattr(trooper, ability) < MAX_SCORE)]


def train(campaign: Campaign, person: Person, choice: str) -> None:
    campaign.require_aboard()
    if choice not in growth_choices(campaign, person):
        raise Refused(f"{person.name} cannot learn that now.")
    person.level += 1
    if choice in campaign.tables.perks:
        person.perks.append(choice)
        person.deeds.append(Deed(day=campaign.company.day, kind="perk", subject=campaign.tables.perks[choice].title))
    else:
        step = campaign.tables.experience.ability_step if choice in ABILITIES else 1
        person.trooper = adjusted(person.trooper, [(choice, step)])


def train_by_role(campaign: Campaign, person: Person) -> None:
    """Spends every level as the person's role suggests."""
    role = campaign.tables.roles[person.role]
    while choices := growth_choices(campaign, person):
        turn = (person.level - len(person.perks)) % len(role.growth)
        wishes = (*role.perks, *role.growth[turn:], *role.growth)
        train(campaign, person, next((wish for wish in wishes if wish in choices), choices[0]))
