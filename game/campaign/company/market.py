"""The market: prices, gear, recruits and vehicles."""

from game.campaign.company.growth import new_recruit
from game.campaign.company.people import can_use, discharge, enlist, fielded, from_template
from game.campaign.state import Campaign, OwnedVehicle, Person, Refused
from game.content.schema.catalogue import Catalogue
from game.language import tr


def standard_points(campaign: Campaign) -> int:
    """The points of the standard soldier: the unit of every price, whatever the catalogue's scale."""
    role = campaign.tables.roles[campaign.tables.company.standard_role]
    return campaign.catalogue.unit_points(from_template(role, campaign.catalogue))


def _credits(campaign: Campaign, points: int, percent: int = 100) -> int:
    return max(1, points * campaign.tables.company.standard_price * percent // (100 * standard_points(campaign)))


def price(campaign: Campaign, name: str) -> int:
    """Of gear or a vehicle."""
    return _credits(campaign, (campaign.catalogue.gear.get(name) or campaign.catalogue.vehicles[name]).points)


def resale(campaign: Campaign, name: str) -> int:
    return price(campaign, name) * campaign.tables.company.resale // 100


def stocked(campaign: Campaign) -> list[list[str]]:
    """What each act so far has brought into the shop."""
    return [list(act.shop) for act in list(campaign.tables.acts.values())[: campaign.company.act + 1]]


def on_sale(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys([*campaign.company.shop, *campaign.tables.company.staples]))


def vehicles_on_sale(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(name for act in stocked(campaign) for name in act if name in campaign.catalogue.vehicles))


def slot_of(catalogue: Catalogue, item: str) -> str:
    """Items of one slot replace each other. Explosives and tools have none."""
    entry = catalogue.weapons.get(item) or catalogue.armour.get(item)
    return entry.use if entry else ""


def replaced_by(catalogue: Catalogue, person: Person, item: str) -> list[str]:
    """What the person would give up for it. A second of the same one-handed weapon makes a pair."""
    slot = slot_of(catalogue, item)
    held = [own for own in person.trooper.gear if slot and slot_of(catalogue, own) == slot]
    return [] if held == [item] and item in catalogue.weapons and catalogue.weapons[item].hands == 1 else held


def equip(campaign: Campaign, person: Person, item: str) -> None:
    """From the stores, or else bought. What it replaces goes to the stores."""
    catalogue, stores = campaign.catalogue, campaign.company.stores
    if item not in stores and (item not in catalogue.gear or item not in on_sale(campaign)):
        raise Refused(tr("That is not for sale here."))
    if not can_use(catalogue, person.trooper.species, item):
        raise Refused(tr("{name} cannot use such a weapon.", name=person.shown_name))
    old = replaced_by(catalogue, person, item)
    if item in old:
        raise Refused(tr("{name} already has that.", name=person.shown_name))
    kept = [own for own in person.trooper.gear if own not in old]
    if len(kept) >= campaign.tables.company.most_items:
        raise Refused(tr("{name} can carry no more.", name=person.shown_name))
    campaign.spend(0 if item in stores else price(campaign, item))
    if item in stores:
        stores.remove(item)
    elif item in campaign.company.shop:
        campaign.company.shop.remove(item)
    stores += old
    # The first weapon starts in hand.
    person.update(gear=tuple(sorted([*kept, item], key=lambda own: slot_of(catalogue, own) != "ranged")))


def unequip(campaign: Campaign, person: Person, item: str) -> None:
    campaign.require_aboard()
    gear = list(person.trooper.gear)
    gear.remove(item)
    person.update(gear=tuple(gear))
    campaign.company.stores.append(item)


def sell(campaign: Campaign, item: str) -> None:
    campaign.require_aboard()
    campaign.company.stores.remove(item)
    campaign.company.credits += resale(campaign, item)


def bunks(campaign: Campaign) -> int:
    return campaign.tables.company.bunks + campaign.bonus("bunks")


def free_bunks(campaign: Campaign) -> int:
    """A captive's bunk is kept."""
    return bunks(campaign) - len(campaign.company.roster) - len(campaign.company.captives)


def hiring_price(campaign: Campaign, person: Person) -> int:
    points = campaign.catalogue.unit_points(fielded(campaign, person))
    return _credits(campaign, points, campaign.tables.company.hiring)


def hire(campaign: Campaign, recruit: Person) -> None:
    if free_bunks(campaign) <= 0:
        raise Refused(tr("There is no free bunk."))
    campaign.spend(hiring_price(campaign, recruit))
    campaign.company.recruits.remove(recruit)
    enlist(campaign, recruit)


def dismiss(campaign: Campaign, person: Person) -> None:
    campaign.require_aboard()
    if len(campaign.company.roster) <= campaign.tables.company.fewest:
        raise Refused(tr("The company cannot spare anyone."))
    discharge(campaign, person)


def refresh_recruits(campaign: Campaign) -> list[Person]:
    """New recruits, at the act's level. Returns the volunteers who have filled a company that was too small."""
    tables, company, dice = campaign.tables, campaign.company, campaign.dice("recruits")
    level, volunteers = campaign.act.recruit_level, []
    company.recruits = []
    while len(company.roster) < tables.company.fewest and (free_bunks(campaign) > 0 or not company.roster):
        volunteers.append(new_recruit(campaign, dice, dice.pick(list(tables.roles)), level))
        enlist(campaign, volunteers[-1])
    for role in dice.shuffled(tables.roles)[: tables.company.recruits]:
        company.recruits.append(new_recruit(campaign, dice, role, level))
    return volunteers


def buy_vehicle(campaign: Campaign, name: str) -> None:
    if name not in vehicles_on_sale(campaign):
        raise Refused(tr("That is not for sale here."))
    campaign.spend(price(campaign, name))
    campaign.company.vehicles.append(OwnedVehicle(id=campaign.company.new_id(), type=name))


def vehicle_resale(campaign: Campaign, vehicle: OwnedVehicle) -> int:
    return resale(campaign, vehicle.type) * (100 - vehicle.damage) // 100


def sell_vehicle(campaign: Campaign, vehicle: OwnedVehicle) -> None:
    campaign.require_aboard()
    campaign.company.vehicles.remove(vehicle)
    campaign.company.credits += vehicle_resale(campaign, vehicle)


def repair_price(campaign: Campaign, vehicle: OwnedVehicle) -> int:
    return max(1, price(campaign, vehicle.type) * vehicle.damage * campaign.tables.company.repair // 10_000)


def repair(campaign: Campaign, vehicle: OwnedVehicle) -> None:
    campaign.spend(repair_price(campaign, vehicle))
    vehicle.damage = 0
