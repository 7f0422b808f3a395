"""A trial of a mod's campaign: builds each kind of battle once, so that none fails hours into a run."""

from collections.abc import Iterator

from game.campaign.forces import enemy_force
from game.campaign.offers import finale_of
from game.campaign.run import new_campaign
from game.campaign.scenarios import build_scenario
from game.campaign.state import Campaign, Contract
from game.content.campaign.reading import locate_fault
from game.content.errors import ContentError, Fault
from game.content.library import Library
from game.content.maps.checks import scenario_faults


def trial_faults(library: Library) -> Iterator[Fault]:
    """Raises ContentError if the tables themselves are at fault."""
    campaign = new_campaign(library, 0)
    for place, contract in _battles(campaign):
        team = (campaign.company.roster * contract.size)[: contract.size]
        try:
            faults = scenario_faults(build_scenario(campaign, contract, enemy_force(campaign, contract), team), "")
        except ContentError as error:
            faults = list(error.faults)
        for fault in faults[:1]:
            cause = f"this gives no playable battle: {fault.cause}"
            yield locate_fault(Fault("", place, cause), library.campaign_files)


def _battles(campaign: Campaign) -> Iterator[tuple[str, Contract]]:
    """Each with the place of its table. The company is moved on to the act of each."""
    tables = campaign.tables
    for index, name in enumerate(tables.acts):
        campaign.company.act = index
        yield f"acts.{name}.finale.map", finale_of(campaign, campaign.dice("trial"))
    largest = campaign.company.offers[0].model_copy(update={"size": max(campaign.act.sizes)})
    for name, kind in tables.contracts.items():
        for ground in kind.grounds:
            yield f"grounds.{ground}", largest.model_copy(update={"type": name, "ground": ground, "title": kind.title})
