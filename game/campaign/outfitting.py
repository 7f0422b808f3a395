"""Outfitting: which gear would make someone worth more in a fight, and by how much."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from game.campaign.company import market
from game.campaign.company.people import can_use, fielded
from game.campaign.enemy.forces import value_of
from game.campaign.state import Campaign, Person, Refused

_LEAST_GAIN = 3
"""Percent. A swap for less is not worth the money."""


class Swap(NamedTuple):
    item: str
    replaced: list[str]
    gain: int
    """In percent of the person's fighting value. 0 for an item that the role lacked, such as a grenade."""
    price: int


def gain_from(campaign: Campaign, person: Person, item: str) -> int:
    """In percent of fighting value, if it takes the place of its like."""
    before, old = fielded(campaign, person), Counter(market.replaced_by(campaign.catalogue, person, item))
    after = before.model_copy(update={"gear": (item, *(Counter(before.gear) - old).elements())})
    return round(100 * value_of(campaign, after) / value_of(campaign, before)) - 100


def outfit(campaign: Campaign, person: Person, buying: bool = True) -> list[Swap]:
    """The best guns and armour that the stores, or with `buying` the money, will give; and the role's small items."""
    catalogue, role, company = campaign.catalogue, campaign.tables.roles[person.role], campaign.company
    at_hand = dict.fromkeys([*company.stores, *(market.on_sale(campaign) if buying else ())])
    usable = (item for item in at_hand if can_use(catalogue, person.trooper.species, item))
    large = [item for item in usable if market.slot_of(catalogue, item) in ("ranged", "suit")]
    missing = Counter((*role.gear, *role.wishes)) - Counter(person.trooper.gear)
    rest = [item for item in missing.elements() if item in at_hand and item not in large]
    swaps = []
    for item in (*sorted(large, key=lambda item: -gain_from(campaign, person, item)), *rest):
        old, purse = market.replaced_by(catalogue, person, item), company.credits
        gain = gain_from(campaign, person, item) if market.slot_of(catalogue, item) else 0
        if gain >= _LEAST_GAIN or (item in rest and not old):
            with suppress(Refused):
                market.equip(campaign, person, item)
                swaps.append(Swap(item, old, gain, purse - company.credits))
    return swaps
