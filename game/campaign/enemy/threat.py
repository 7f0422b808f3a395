"""The threat: how an enemy force compares with a team, in steps whose chances of victory have been measured."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from game.campaign.company.people import as_unit, catalogue_for
from game.campaign.company.wounds import fit_for, travel_days, wounds_after
from game.campaign.enemy.forces import Force, edge_of, enemy_force, value_of
from game.campaign.state import Campaign, Contract, OwnedVehicle, Person
from game.language import mark

THREATS = (mark("Low"), mark("Fair"), mark("Even"), mark("High"), mark("Extreme"))
"""The names of threats 1 to 5."""


class Threat(NamedTuple):
    step: int
    percent: int
    """The enemy's strength, with the edge that the goal and the rulebook give it, in percent of the team's."""


def strength_of(campaign: Campaign, person: Person, wounds: int = 0, team: Sequence[Person] = ()) -> int:
    """Points, less half of the share of health lost: the wounded still shoot as well as ever."""
    value = value_of(campaign, as_unit(campaign, person, team), catalogue_for(campaign, [person], team))
    return value * (200 - wounds) // 200


def best_team(campaign: Campaign, contract: Contract) -> list[Person]:
    """The fittest on arrival: by their strength, in proportion to the health that they will have."""
    hurt = wounds_after(campaign, travel_days(campaign, contract))
    fit = fit_for(campaign, contract)
    return sorted(fit, key=lambda person: -strength_of(campaign, person) * (100 - hurt[person.id]))[: contract.size]


def threat_of(
    campaign: Campaign,
    contract: Contract,
    team: Sequence[Person],
    vehicle: OwnedVehicle | None = None,
    force: Force | None = None,
) -> Threat:
    """Against this team, with the wounds that it will have on arrival. Giving the contract's `force` saves time."""
    catalogue, force = campaign.catalogue, force or enemy_force(campaign, contract)
    wounds = wounds_after(campaign, travel_days(campaign, contract))
    ours = sum(strength_of(campaign, person, wounds[person.id], team) for person in team)
    ours += catalogue.vehicles[vehicle.type].points if vehicle else 0
    theirs = sum(value_of(campaign, unit) for unit in force.units)
    theirs += sum(catalogue.vehicles[name].points for name in force.vehicles)
    numbers = campaign.tables.enemy
    percent = (
        theirs * edge_of(campaign, contract) * numbers.rulebook_edge.get(campaign.rules, 100) // max(1, 100 * ours)
    )
    return Threat(1 + bisect_right(numbers.threats, percent), percent)
