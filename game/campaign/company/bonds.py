"""What battles leave on people: scars, bonds, and grief."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from game.campaign.state import Campaign, Deed, Person


def partner_of(campaign: Campaign, person: Person) -> Person | None:
    """Aboard or in captivity."""
    company = campaign.company
    return next((other for other in (*company.roster, *company.captives) if other.id == person.bond), None)


def can_bond(campaign: Campaign, first: Person, second: Person) -> bool:
    return first is not second and not partner_of(campaign, first) and not partner_of(campaign, second)


def bond(campaign: Campaign, first: Person, second: Person) -> None:
    for person, other in ((first, second), (second, first)):
        person.bond = other.id
        person.deeds.append(Deed(day=campaign.company.day, kind="bond", other=other.id))


def battles_together(first: Person, second: Person) -> int:
    fought = ({deed.battle for deed in person.deeds if deed.kind == "fought"} for person in (first, second))
    return len(next(fought) & next(fought))


def form_bonds(
    campaign: Campaign, team: Sequence[Person], saved: Iterable[tuple[Person, Person]]
) -> list[tuple[int, int]]:
    """Between each two of whom one has saved the other; or else between the two who have fought together longest."""
    formed = []
    for first, second in saved:
        if can_bond(campaign, first, second):
            bond(campaign, first, second)
            formed.append((first.id, second.id))
    free = [pair for pair in combinations(team, 2) if can_bond(campaign, *pair)]
    longest = max(campaign.dice("bonds").shuffled(free), key=lambda pair: battles_together(*pair), default=None)
    if not formed and longest and battles_together(*longest) >= campaign.tables.bond.battles:
        bond(campaign, *longest)
        formed.append((longest[0].id, longest[1].id))
    return formed


def scar(campaign: Campaign, person: Person, name: str) -> None:
    if name not in person.scars:
        person.scars.append(name)
        person.deeds.append(Deed(day=campaign.company.day, kind="scar", subject=name))


def roll_scar(campaign: Campaign, person: Person) -> str:
    """For one who fell and lived. Returns the scar, if it left one."""
    tables, dice = campaign.tables, campaign.dice(f"scar {person.id}")
    fresh = [name for name in tables.scars if name != tables.bond.grief and name not in person.scars]
    if not fresh or len(person.scars) >= tables.wounds.most_scars or not dice.percent(tables.wounds.scarred):
        return ""
    scar(campaign, person, name := dice.pick(fresh))
    return name


def bury(campaign: Campaign, person: Person, last_deed: Deed) -> None:
    company = campaign.company
    (company.roster if person in company.roster else company.captives).remove(person)
    company.dead.append(person)
    person.captor = ""
    person.deeds.append(last_deed)
    if partner := partner_of(campaign, person):
        scar(campaign, partner, campaign.tables.bond.grief)
