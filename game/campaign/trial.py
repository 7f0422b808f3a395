"""A trial of a mod's campaign: builds each kind of battle once, so that none fails hours into a run."""

from collections.abc import Iterator

from game.campaign.battles.scenarios import build_scenario
from game.campaign.enemy.forces import enemy_force
from game.campaign.enemy.schemes import foremost
from game.campaign.founding import new_campaign
from game.campaign.offers import Board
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
    """Each with the place of its table, as it would be in the last act with every move made."""
    tables, board = campaign.tables, Board(campaign)
    campaign.company.act = len(tables.acts) - 1
    act = campaign.act
    for name, faction in tables.factions.items():
        campaign.company.factions[name].moves = list(faction.moves)
    for name, mission in tables.missions.items():
        if tables.factions[mission.faction].finale == name:
            yield f"missions.{name}", board.add_showdown(mission.faction)
        else:
            yield f"missions.{name}", board.add_written(name, act.showdown_grade, act.showdown_size)
    for name, kind in tables.contracts.items():
        contract = board.add_generated(name, foremost(campaign), act.showdown_grade, max(act.sizes))
        for ground in kind.grounds:
            yield f"grounds.{ground}", contract.model_copy(update={"ground": ground})
