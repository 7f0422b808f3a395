"""Plans: each offer with the team that would go and what it would face, worked out once for each change."""

from typing import NamedTuple

from game.campaign import run
from game.campaign.company import wounds
from game.campaign.enemy.forces import Force, enemy_force
from game.campaign.enemy.threat import Threat, best_team, threat_of
from game.campaign.state import Campaign, Contract, OwnedVehicle, Person


class Plan(NamedTuple):
    contract: Contract
    team: list[Person]
    vehicle: OwnedVehicle | None
    force: Force
    threat: Threat
    hurt: dict[int, int]
    """Everyone's wounds on arrival."""


def plan_for(campaign: Campaign, contract: Contract, picked: list[int] | None) -> Plan:
    """Unless the player has `picked` a team, the fittest go."""
    fit, force = wounds.fit_for(campaign, contract), enemy_force(campaign, contract)
    team = best_team(campaign, contract) if picked is None else [person for person in fit if person.id in picked]
    vehicle = next(
        (each for each in run.usable_vehicles(campaign, contract) if each.id == campaign.company.vehicle), None
    )
    hurt = wounds.wounds_after(campaign, wounds.travel_days(campaign, contract))
    return Plan(contract, team, vehicle, force, threat_of(campaign, contract, team, vehicle, force), hurt)
