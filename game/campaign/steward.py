"""The steward: plain, sensible choices between battles, for simulations and for a player who wants them made."""

from collections import Counter
from contextlib import suppress

from game.campaign import market, wounds
from game.campaign.forces import strength_of, threat_of, value_of
from game.campaign.people import train_by_role
from game.campaign.run import best_team
from game.campaign.state import Campaign, Contract, Person, Refused

_SAFE_THREAT = 2
_SPARE_PEOPLE = 1
_MOST_RESTS = 2


def outfit(campaign: Campaign, person: Person, buying: bool = True) -> None:
    """The best of the role's gear that the stores, or with `buying` the money, will give."""
    catalogue, role = campaign.catalogue, campaign.tables.roles[person.role]
    at_hand = {*campaign.company.stores, *(market.on_sale(campaign) if buying else ())}
    missing = Counter((*role.gear, *role.wishes)) - Counter(person.trooper.gear)
    items = [item for item in missing.elements() if item in at_hand]
    for item in sorted(items, key=lambda item: -_gain(campaign, person, item)):
        if not market.slot_of(catalogue, item) or _gain(campaign, person, item) > 0:
            with suppress(Refused):
                market.equip(campaign, person, item)


def _gain(campaign: Campaign, person: Person, item: str) -> int:
    """In fighting value, if it takes the place of its like."""
    old = market.replaced_by(campaign.catalogue, person, item)
    gear = (*(own for own in person.trooper.gear if own not in old), item)
    return value_of(campaign, person.trooper.model_copy(update={"gear": gear})) - value_of(campaign, person.trooper)


def choose_contract(campaign: Campaign) -> Contract:
    """A rescue if it is not too risky; else the best paid of the safe ones; else the safest.

    While the colony's hope is whole, one more step of threat counts as safe.
    """
    rescue = campaign.tables.offers.rescue
    most = _SAFE_THREAT + 1 if campaign.company.hope == campaign.settings.hope else _SAFE_THREAT

    def merit(contract: Contract) -> tuple[bool, bool, int]:
        threat = threat_of(campaign, contract, best_team(campaign, contract))
        safe = threat.step <= most
        worth_it = contract.type == rescue and threat.step <= _SAFE_THREAT + 1
        return worth_it, safe, contract.pay if safe else -threat.percent

    return max(campaign.company.offers, key=merit)


def prepare(campaign: Campaign) -> tuple[Contract, list[Person]]:
    """Trains, hires, mends and outfits the company, and picks a contract and its team."""
    company = campaign.company
    for person in company.roster:
        train_by_role(campaign, person)
        outfit(campaign, person, buying=False)
    _sell_spares(campaign)
    _hire(campaign)
    for _ in range(_MOST_RESTS):
        if _short_handed(campaign, choose_contract(campaign)) and any(person.wounds for person in company.roster):
            wounds.rest(campaign)
    while not wounds.fit_for(campaign, choose_contract(campaign)):
        wounds.rest(campaign)
    contract = choose_contract(campaign)
    wanted = sorted(company.roster, key=lambda person: -strength_of(campaign, person, 0))[: contract.size]
    if not contract.type or _short_handed(campaign, contract):
        hurt = wounds.wounds_after(campaign, wounds.travel_days(campaign, contract))
        for person in sorted((person for person in wanted if hurt[person.id]), key=lambda person: -person.wounds):
            with suppress(Refused):
                wounds.treat(campaign, person)
    for person in best_team(campaign, contract):
        outfit(campaign, person)
    _improve_ship(campaign)
    return contract, best_team(campaign, contract)


def _short_handed(campaign: Campaign, contract: Contract) -> bool:
    return len(wounds.fit_for(campaign, contract)) < min(contract.size, len(campaign.company.roster))


def _sell_spares(campaign: Campaign) -> None:
    useful = {item for role in campaign.tables.roles.values() for item in role.wishes}
    for item in list(campaign.company.stores):
        if item not in useful and item not in campaign.catalogue.explosives:
            market.sell(campaign, item)
    for vehicle in list(campaign.company.vehicles):
        market.sell_vehicle(campaign, vehicle)


def _hire(campaign: Campaign) -> None:
    company = campaign.company
    for recruit in sorted(company.recruits, key=lambda person: -strength_of(campaign, person, 0)):
        if len(company.roster) < campaign.act.finale.size + _SPARE_PEOPLE:
            with suppress(Refused):
                market.hire(campaign, recruit)


def _improve_ship(campaign: Campaign) -> None:
    """With what is left beyond the price of a soldier."""
    for name in campaign.tables.upgrades:
        cost = market.upgrade_price(campaign, name)
        if cost is not None and campaign.company.credits >= cost + campaign.tables.company.standard_price:
            market.upgrade(campaign, name)
