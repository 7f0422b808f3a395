"""A company on screen, with or without a past."""

from game.campaign import run
from game.campaign.company import market
from game.campaign.enemy.threat import best_team
from game.campaign.packing import pack
from game.campaign.state import OwnedVehicle
from game.campaign.storage import CampaignFile, free_path
from game.content.schema.scenario import IDS_A_SIDE
from game.ui.campaign.hub import HubScene
from game.ui.campaign.session import Session
from tests.campaign.helpers import ended, founded, offer, skip_event


def veterans(**settings):
    """After a costly victory: one dead, one fallen, one wounded, levels to spend, and a damaged vehicle."""
    campaign = founded(**settings)
    campaign.company.pages_read = len(campaign.company.story)
    contract = offer(campaign)
    record = ended(
        run.set_out(campaign, contract, best_team(campaign, contract)),
        0,
        {1: "dead", 2: 10, 3: 50, IDS_A_SIDE + 1: "dead"},
    )
    run.settle(campaign, record, pack(record))
    company = campaign.company
    company.roster[0].experience = company.roster[1].experience = 10
    skip_event(campaign)
    company.credits = 5000
    company.vehicles.append(OwnedVehicle(id=company.new_id(), type="ground-car", damage=40))
    market.buy_vehicle(campaign, "ground-cycle")
    return campaign


def show(driver, campaign, unread=False):
    """Opens the hub, past the debrief and the story unless they are to be `unread`."""
    if not unread:
        campaign.company.debriefed, campaign.company.pages_read = True, len(campaign.company.story)
    driver.app.change_settings(menu_demo=False, offered=(campaign.rules,))
    session = Session(driver.app, CampaignFile(free_path("test"), campaign), HubScene)
    session.show_hub()
    driver.step()
    return session


def saved(session):
    return CampaignFile.open(session.file.path).campaign.company
