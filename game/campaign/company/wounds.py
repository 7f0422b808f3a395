"""Wounds and the calendar. Nothing but time mends a wound."""

from game.campaign.company.bonds import bury
from game.campaign.company.people import modifiers
from game.campaign.state import Campaign, Contract, Deed, Person

_LONGEST_CURE = 100


def wounds_after(campaign: Campaign, days: int) -> dict[int, int]:
    """Everyone's wounds, by id, after so many days. Each day the medtank takes the worst hurt."""
    numbers, roster, tank = campaign.tables.wounds, campaign.company.roster, beds(campaign)
    wounds = {person.id: person.wounds for person in roster}
    pace = {p.id: 100 + sum(modifier.healing for modifier in modifiers(campaign, p)) for p in roster if p.wounds}
    for _ in range(min(days, _LONGEST_CURE)):
        for place, id in enumerate(sorted(pace, key=lambda id: -wounds[id])):
            mended = max(numbers.medtank, numbers.rest) if place < tank else numbers.rest
            wounds[id] = max(0, wounds[id] - max(1, mended * pace[id] // 100))
    return wounds


def days_to_mend(campaign: Campaign, person: Person, below: int = 1) -> int:
    """Until its wounds are `below` this."""
    return next((days for days in range(_LONGEST_CURE) if wounds_after(campaign, days).get(person.id, 0) < below), 0)


def beds(campaign: Campaign) -> int:
    return campaign.tables.wounds.beds + campaign.bonus("beds")


def in_medtank(campaign: Campaign) -> list[Person]:
    hurt = sorted((person for person in campaign.company.roster if person.wounds), key=lambda person: -person.wounds)
    return hurt[: beds(campaign)]


def travel_days(campaign: Campaign, contract: Contract) -> int:
    return max(1, contract.days - campaign.bonus("days"))


def present(campaign: Campaign) -> list[Person]:
    """Those who are not away. They all come back rather than leave the ship empty."""
    return [person for person in campaign.company.roster if not person.away] or campaign.company.roster


def fit_for(campaign: Campaign, contract: Contract | None) -> list[Person]:
    """Those who will be fit to fight on arrival; with no contract, today."""
    wounds = wounds_after(campaign, travel_days(campaign, contract) if contract else 0)
    return [person for person in present(campaign) if wounds[person.id] < campaign.tables.wounds.unfit]


def pass_days(campaign: Campaign, days: int) -> None:
    wounds = wounds_after(campaign, days)
    for person in campaign.company.roster:
        person.wounds = wounds[person.id]
    campaign.company.day += days


def days_left(campaign: Campaign, captive: Person) -> int:
    return captive.captured_on + campaign.tables.wounds.captive_days - campaign.company.day


def lose_overdue_captives(campaign: Campaign) -> list[Person]:
    overdue = [captive for captive in campaign.company.captives if days_left(campaign, captive) <= 0]
    for captive in overdue:
        bury(campaign, captive, Deed(day=campaign.company.day, kind="missing", subject=captive.captor))
    return overdue


def release(campaign: Campaign, captive: Person, battle: int | None = None) -> None:
    company = campaign.company
    company.captives.remove(captive)
    company.roster.append(captive)
    captive.deeds.append(Deed(day=company.day, kind="freed", battle=battle, subject=captive.captor))
    captive.captor, captive.wounds = "", captive.wounds // 2


def withdraw_needless_rescues(campaign: Campaign) -> None:
    company, rescue = campaign.company, campaign.tables.offers.rescue
    captors = {captive.captor for captive in company.captives}
    company.offers = [offer for offer in company.offers if offer.type != rescue or offer.faction in captors]
