"""Wounds and the calendar: rest, the medtank and the hospital."""

from game.campaign.people import modifiers
from game.campaign.state import Campaign, Contract, Deed, Person, Refused


def wounds_after(campaign: Campaign, days: int) -> dict[int, int]:
    """Everyone's wounds, by id, after so many days. Each day the medtank takes the worst hurt."""
    numbers, roster = campaign.tables.wounds, campaign.company.roster
    wounds = {person.id: person.wounds for person in roster}
    pace = {person.id: 100 + sum(modifier.healing for modifier in modifiers(campaign, person)) for person in roster}
    for _ in range(days):
        for place, id in enumerate(sorted(wounds, key=lambda id: -wounds[id])):
            mended = max(numbers.medtank, numbers.rest) if place < beds(campaign) else numbers.rest
            wounds[id] = max(0, wounds[id] - max(1, mended * pace[id] // 100))
    return wounds


def beds(campaign: Campaign) -> int:
    return campaign.tables.wounds.beds + campaign.bonus("beds")


def in_medtank(campaign: Campaign) -> list[Person]:
    hurt = sorted((person for person in campaign.company.roster if person.wounds), key=lambda person: -person.wounds)
    return hurt[: beds(campaign)]


def travel_days(campaign: Campaign, contract: Contract) -> int:
    return max(1, contract.days - campaign.bonus("days"))


def fit_for(campaign: Campaign, contract: Contract | None) -> list[Person]:
    """Those who will be fit to fight on arrival; with no contract, today."""
    wounds = wounds_after(campaign, travel_days(campaign, contract) if contract else 0)
    return [person for person in campaign.company.roster if wounds[person.id] < campaign.tables.wounds.unfit]


def pass_days(campaign: Campaign, days: int) -> None:
    wounds = wounds_after(campaign, days)
    for person in campaign.company.roster:
        person.wounds = wounds[person.id]
    campaign.company.day += days


def days_left(campaign: Campaign, captive: Person) -> int:
    return captive.captured_on + campaign.tables.wounds.captive_days - campaign.company.day


def lose_overdue_captives(campaign: Campaign) -> list[Person]:
    company = campaign.company
    overdue = [captive for captive in company.captives if days_left(campaign, captive) <= 0]
    for captive in overdue:
        company.captives.remove(captive)
        captive.deeds.append(Deed(day=company.day, kind="missing"))
        company.dead.append(captive)
    return overdue


def rest(campaign: Campaign) -> list[Person]:
    """The offers wait, and the enemy grows. Returns the captives whose time has run out."""
    campaign.require_aboard()
    company = campaign.company
    if not any(person.wounds for person in company.roster):
        raise Refused("Nobody is wounded.")
    pass_days(campaign, campaign.tables.wounds.rest_days)
    lost = lose_overdue_captives(campaign)
    captors, rescue = {captive.captor for captive in company.captives}, campaign.tables.offers.rescue
    company.offers = [offer for offer in company.offers if offer.type != rescue or offer.faction in captors]
    return lost


def hospital_price(campaign: Campaign, person: Person) -> int:
    return person.wounds * campaign.tables.wounds.hospital


def treat(campaign: Campaign, person: Person) -> None:
    campaign.spend(hospital_price(campaign, person))
    person.wounds = 0
