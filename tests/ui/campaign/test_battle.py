import pytest

from game.campaign.battles.field import at_an_exit
from game.campaign.battles.scenarios import COMPANY
from game.records import list_saves
from game.ui.campaign.battle import CommandedBattle, UnwatchedBattle, WatchedBattle
from game.ui.campaign.concession import concession_text
from game.ui.campaign.config import CAMPAIGN_CONFIG
from game.ui.campaign.debrief import DebriefScene
from game.ui.spectator.replay import ReplayScene
from tests.campaign.helpers import founded, offer
from tests.ui.campaign.helpers import saved, show


def contracted(driver, **settings):
    campaign = founded(**settings)
    offer(campaign, size=2)
    session = show(driver, campaign)
    driver.click("Pick the team")
    return session


def take_command(driver, label):
    driver.click(label)
    driver.until(lambda: "Begin" in driver.labels() or getattr(driver.scene, "ordering", False))
    while not isinstance(driver.scene, CommandedBattle):
        driver.click("Begin" if "Begin" in driver.labels() else "Deploy")
        driver.until(lambda: getattr(driver.scene, "ordering", True))


@pytest.mark.parametrize("ironman", [False, True])
def test_a_battle_has_no_restart_and_no_saves_of_its_own(driver, ironman):
    session = contracted(driver, ironman=ironman)
    take_command(driver, "Set out")
    driver.click("Menu")
    assert not {"Restart", "Save as…", "Load"} & set(driver.labels())
    assert ("Undo this contract" in driver.labels()) != ironman
    driver.click("Main menu")
    assert saved(session).battle and list_saves() == ([], [])
    assert not list(session.file.path.parent.glob("*.png"))
    driver.settle()
    take_command(driver, "Continue")


def test_going_back_restores_the_offers_and_the_day(driver):
    session = contracted(driver)
    before = saved(session)
    take_command(driver, "Set out")
    driver.click("Menu", "Undo this contract", "Go back")
    after = saved(session)
    assert (after.battle, after.day, after.offers) == (None, 0, before.offers)


def test_the_bot_is_watched_only_through_the_fog_and_hands_back_command(driver):
    contracted(driver)
    driver.click("Leave to the bot", "Watch")
    assert isinstance(driver.scene, WatchedBattle)
    driver.act("fog")
    driver.act("report")
    assert driver.scene.screening.view.side == COMPANY
    take_command(driver, "Command")


def test_a_battle_left_to_the_bot_is_settled_once_and_can_be_replayed(driver, monkeypatch):
    monkeypatch.setattr(
        "game.ui.campaign.battle.CAMPAIGN_CONFIG", CAMPAIGN_CONFIG.model_copy(update={"bot": "recruit"})
    )
    session = contracted(driver)
    driver.click("Leave to the bot", "Just the result")
    assert isinstance(driver.scene, UnwatchedBattle)
    driver.click("Stop", "Let the bot finish")
    driver.until(lambda: isinstance(driver.scene, DebriefScene))
    assert len(saved(session).history) == 1 and saved(session).battle is None
    driver.step()
    driver.click("Watch replay")
    assert isinstance(driver.scene, ReplayScene) and driver.scene.playback.record.outcome


def test_conceding_says_first_who_would_be_left_behind(driver):
    session = contracted(driver)
    take_command(driver, "Set out")
    view, team = driver.scene.match.battle.view(COMPANY), session.company.battle.team
    words = concession_text(session.campaign, view)
    assert [session.company.person(id).name in words for id in team] == [
        not at_an_exit(view, view.units[id]) for id in (1, 2)
    ]
    assert "30% of the time" in words
