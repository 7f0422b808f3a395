"""Growth: each level raises one of the role's scores, and offers a choice of talents or of perks."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import sha256

from game.campaign.company.people import MAX_TALENTS, adjusted, new_person
from game.campaign.state import Campaign, Deed, Person, Refused
from game.content.campaign.fields import ABILITIES
from game.content.maps.generator.seeded_random import SeededRandom
from game.language import tr


def unspent_levels(campaign: Campaign, person: Person) -> int:
    return max(0, bisect_right(campaign.tables.experience.levels, person.experience) - person.level)


def next_gain(campaign: Campaign, person: Person) -> tuple[str, int]:
    """The skill or ability that the next level raises, and by how much."""
    growth = campaign.tables.roles[person.role].growth
    score = growth[person.level % len(growth)]
    return score, campaign.tables.experience.ability_step if score in ABILITIES else 1


def open_talents(campaign: Campaign, person: Person) -> list[str]:
    """A mod's perk hides a talent of the same name."""
    kind, known, talents = person.trooper.kind, person.trooper.talents, campaign.catalogue.talents
    hidden = {*known, *campaign.tables.perks}
    offered = [name for name in talents if kind in talents[name].roles and name not in hidden]
    return offered if len(known) < MAX_TALENTS else []


def _open_perks(campaign: Campaign, person: Person) -> list[str]:
    tables = campaign.tables
    listed = {perk for role in tables.roles.values() for perk in role.perks}
    own = tables.roles[person.role].perks or tables.perks
    return [perk for perk in tables.perks if (perk in own or perk not in listed) and perk not in person.perks]


def growth_choices(campaign: Campaign, person: Person) -> list[str]:
    """The talents or perks on offer for the next level. Waiting or loading never changes them.

    Where nothing is left to learn, the one choice is the empty name.
    """
    if not unspent_levels(campaign, person):
        return []
    numbers, talents, perks = campaign.tables.experience, open_talents(campaign, person), _open_perks(campaign, person)
    first, second = (perks, talents) if person.level + 1 in numbers.perk_levels else (talents, perks)
    company = campaign.company
    seniors = sum(p.role == person.role and p.id < person.id and p not in company.recruits for p in company.everyone)

    def dealt(names: list[str]) -> list[str]:
        """From one deck for the role and level, in which each person begins where the one before left off."""
        deck = sorted(names, key=lambda name: sha256(f"{campaign.seed:x} {person.level} {name}".encode()).digest())
        start = seniors * numbers.choices % max(1, len(deck))
        return [*deck[start:], *deck[:start]]

    return [*dealt(first), *dealt(second)][: numbers.choices] or [""]


def train(campaign: Campaign, person: Person, choice: str) -> None:
    if campaign.company.battle or choice not in growth_choices(campaign, person):
        raise Refused(tr("{name} cannot learn that now.", name=person.shown_name))
    person.trooper = adjusted(person.trooper, [next_gain(campaign, person)])
    person.level += 1
    if choice in campaign.tables.perks:
        person.perks.append(choice)
    elif choice:
        person.update(talents=(*person.trooper.talents, choice))
    if choice:
        person.deeds.append(Deed(day=campaign.company.day, kind="perk", subject=choice))


def train_by_role(campaign: Campaign, person: Person) -> None:
    """Spends every level: on the perk that the role lists first, or on the dearest talent."""
    wanted, talents = campaign.tables.roles[person.role].perks, campaign.catalogue.talents
    while choices := growth_choices(campaign, person):
        dearest = max(choices, key=lambda name: talents[name].points if name in talents else 0)
        train(campaign, person, next((perk for perk in wanted if perk in choices), dearest))


def give_first_talent(campaign: Campaign, person: Person, dice: SeededRandom) -> None:
    """One that nobody aboard has, if there is one."""
    aboard = {talent for other in campaign.company.roster for talent in other.trooper.talents}
    if talents := dice.shuffled(open_talents(campaign, person)):
        person.update(talents=(min(talents, key=aboard.__contains__),))


def new_recruit(campaign: Campaign, dice: SeededRandom, role: str, level: int, gear: Sequence[str] = ()) -> Person:
    person, levels = new_person(campaign, dice, role, gear), (0, *campaign.tables.experience.levels)
    give_first_talent(campaign, person, dice)
    person.experience = levels[min(level, len(levels) - 1)]
    while choices := growth_choices(campaign, person):
        train(campaign, person, choices[0])
    person.deeds = []
    return person
