"""Stocking the shop after each battle."""

from itertools import islice

from game.campaign.company import market
from game.campaign.company.people import can_use
from game.campaign.outfitting import gain_from
from game.campaign.state import Campaign, Person


def restock(campaign: Campaign) -> None:
    """One each of a few things that differ in their use or skill. The newest goods are the likeliest.

    It begins with some that would make someone aboard fight better, so that there is always something to want.
    """
    catalogue, dice, numbers = campaign.catalogue, campaign.dice("shop"), campaign.tables.company
    drawn = dice.shuffled(name for age, act in enumerate(market.stocked(campaign), 1) for name in act * age**2)
    goods = [name for name in dict.fromkeys(drawn) if name in catalogue.gear and name not in numbers.staples]
    wanted = islice((name for name in goods if best_user(campaign, name)), numbers.shop_wanted)
    kinds: dict[tuple[str, str], str] = {}
    for name in (*wanted, *goods):
        item = catalogue.gear[name]
        kinds.setdefault((getattr(item, "use", ""), getattr(item, "skill", "")), name)
    campaign.company.shop = list(kinds.values())[: numbers.shop_size]


def best_user(campaign: Campaign, item: str) -> tuple[Person, int] | None:
    """Who aboard would gain most by a gun or a suit, and how much in percent, if it is enough to want it."""
    catalogue, least = campaign.catalogue, campaign.tables.company.wanted_gain
    users = (person for person in campaign.company.roster if can_use(catalogue, person.trooper.species, item))
    if market.slot_of(catalogue, item) not in ("ranged", "suit"):
        return None
    gains = ((person, gain_from(campaign, person, item)) for person in users)
    return max((pair for pair in gains if pair[1] >= least), key=lambda pair: pair[1], default=None)
