import random

import pytest

from game.campaign import forces, market, people, run
from game.campaign.folder import list_campaigns
from game.campaign.offers import new_offers
from game.campaign.storage import CampaignFile
from game.records import SaveError
from game.ui.campaign.hub import HubScene
from game.ui.campaign.menu import open_campaign
from game.ui.main_menu import MainMenu
from tests.campaign.helpers import fight, founded, offer
from tests.ui.campaign.helpers import saved, show, veterans
from tests.ui.monkey import blunder, find_the_way_out


def click_priced(driver, start):
    driver.click(next(label for label in driver.labels() if label.startswith(start)))


def test_a_company_is_founded_as_chosen_and_the_main_menu_continues_it(menu):
    menu.click("Campaign")
    menu.fill("Company", "Zoë's <Own>")
    menu.click("Rulebook", "Difficulty", "Ironman", "Begin")
    assert menu.shows("Act 1: Dry Season")
    menu.press("return", "escape")
    campaign = CampaignFile.open(*list_campaigns()).campaign
    assert (campaign.company.name, campaign.rules, campaign.difficulty) == ("Zoë's <Own>", "percentile", "hard")
    assert campaign.ironman
    menu.settle()
    menu.click("Continue")
    assert isinstance(menu.scene, HubScene)


def test_every_screen_is_tidy_in_the_smallest_and_a_large_window(driver):
    def check():
        for size in ((1920, 1080), (1024, 600)):
            driver.resize(size)
            driver.assert_tidy(ellipses=True)

    show(driver, veterans(), unread=True)
    check()
    driver.click("Continue")
    check()
    driver.press("escape")
    for tab in driver.scene.tab_names:
        driver.click(tab)
        check()


def test_the_threat_follows_the_picked_team_which_is_saved(driver):
    campaign = founded()
    contract = offer(campaign)
    session = show(driver, campaign)
    team = run.best_team(campaign, contract)
    assert driver.shows(forces.threat_of(campaign, contract, team).title)
    driver.click(*(f"Pick {person.id}" for person in team[1:]))
    assert driver.shows("Extreme") and saved(session).team == [team[0].id]
    driver.click(f"Pick {team[0].id}")
    assert driver.control("Set out").press is None


def test_one_more_for_a_full_team_replaces_the_weakest(driver):
    campaign = founded()
    team = run.best_team(campaign, offer(campaign))
    session, spare = show(driver, campaign), next(p for p in campaign.company.roster if p not in team)
    driver.click(f"Pick {spare.id}")
    assert set(saved(session).team) == {spare.id, *(person.id for person in team[:-1])}


def test_outfitting_the_team_costs_what_it_says(driver):
    campaign = founded()
    campaign.company.act, campaign.company.credits = 1, 900
    session = show(driver, campaign)
    driver.click("Outfit the team")
    assert saved(session).credits == 900
    bill = next(label for label in driver.labels() if label.startswith("Pay"))
    driver.click(bill)
    assert saved(session).credits == 900 - int(bill.split()[1]) < 900


def test_the_hospital_mends_the_picked_team_and_nobody_else(driver):
    campaign = founded()
    offer(campaign)
    for person in campaign.company.roster:
        person.wounds = 50
    campaign.company.credits = 1000
    session = show(driver, campaign)
    price = 4 * 50 * campaign.tables.wounds.hospital
    driver.click(f"Hospital: {price} cr")
    assert sorted(person.wounds for person in saved(session).roster) == [0, 0, 0, 0, 50, 50, 50]
    assert saved(session).credits == 1000 - price


def test_the_aftermath_leads_through_training_and_is_shown_once(driver):
    session = show(driver, veterans(), unread=True)
    assert driver.shows("Killed") and driver.shows(session.company.story[-1].text)
    driver.press("return")
    driver.click("Learn", "Learn")
    assert sum(person.level for person in session.company.roster) == 1, "a double click spends one level"
    while not isinstance(driver.scene, HubScene):
        driver.press("return")
    company = saved(session)
    assert company.debriefed and company.pages_read == len(company.story)
    assert any(person.level for person in company.roster)
    assert not any(people.unspent_levels(session.campaign, person) for person in company.roster)


def test_each_purchase_is_saved(driver):
    session = show(driver, campaign := veterans())
    recruit, hurt = campaign.company.recruits[0], max(campaign.company.roster, key=lambda person: person.wounds)
    driver.click("Recruits")
    click_priced(driver, "Hire")
    driver.click("Ship", "Fit medtank", f"Hospital {hurt.id}", f"Repair {campaign.company.vehicles[0].id}")
    driver.click("Armoury", "Melee", "Knife")
    click_priced(driver, "Buy and equip")
    company = saved(session)
    assert company.roster[-1].name == recruit.name and "knife" in company.roster[0].trooper.gear
    assert company.upgrades == {"medtank": 1} and company.vehicles[0].damage == 0
    assert [person.wounds for person in company.roster if person.id == hurt.id] == [0]
    driver.click("Stow Knife")
    click_priced(driver, "Sell")
    assert saved(session).credits == company.credits + market.resale(campaign, "knife")


def test_a_name_that_is_taken_is_refused_and_another_is_saved(driver):
    session = show(driver, founded())
    driver.click("Company", "Rename")
    driver.fill("Name", session.company.roster[1].name)
    driver.press("return")
    assert driver.toasts() == ["Someone already has that name."]
    driver.fill("Name", "東京 Joe")
    driver.press("return")
    assert saved(session).roster[0].name == "東京 Joe"


def test_a_lost_campaign_tells_its_ending_and_keeps_its_history(driver):
    campaign = founded(ironman=True)
    campaign.company.hope = campaign.company.pages_read = 1
    fight(campaign, offer(campaign), 1)
    show(driver, campaign, unread=True)
    assert driver.shows("Defeat") and "Go back" not in driver.labels()
    driver.click("Continue")
    assert driver.shows(campaign.tables.story.abandoned.split(".")[0])
    driver.press("return")
    assert driver.shows("Hope ran out") and "History" in driver.labels() and "Contracts" not in driver.labels()


def test_a_damaged_file_offers_the_last_good_save(driver):
    session = show(driver, founded())
    session.change(lambda: people.rename(session.campaign, session.person, "Later"))
    session.file.path.write_text("{")
    driver.app.home()
    open_campaign(driver.app, session.file.path)
    driver.step()
    assert driver.shows("damaged")
    driver.click("Use the last good save")
    assert isinstance(driver.scene, HubScene) and saved(session).roster[0].name != "Later"
    assert [path.read_text() for path in session.file.path.parent.glob("*.bak")] == ["{"]


def test_after_a_failed_save_leaving_asks_first(driver, monkeypatch):
    def refuse():
        raise SaveError("Could not save: disk full.")

    monkeypatch.setattr(show(driver, founded()).file, "save", refuse)
    driver.press("escape")
    assert driver.shows("disk full") and "Leave anyway" in driver.labels()


@pytest.mark.parametrize("tab", ["Contracts", "Company", "Armoury", "Ship"])
def test_random_input_never_crashes_the_campaign_or_damages_its_file(driver, tab):
    session, chance = show(driver, veterans()), random.Random(tab)
    driver.resize((1024, 600))
    driver.click(tab)
    for _ in range(40):
        if isinstance(driver.scene, MainMenu):
            session.show_hub()
        blunder(driver, chance)
    find_the_way_out(driver)
    assert saved(session) == session.company


def test_three_rescues_and_a_small_job_fit_among_the_offers(driver):
    campaign = founded()
    company = campaign.company
    fight(campaign, offer(campaign), 1)
    for captor in campaign.tables.factions:
        company.captives.append(person := company.roster.pop())
        person.captor = captor
    company.offers, company.debriefed, company.pages_read = new_offers(campaign), True, len(company.story)
    assert len(company.offers) == 5
    show(driver, campaign)
    driver.resize((1024, 600))
    assert driver.shows("Meridian Assay")
    driver.assert_tidy(ellipses=True)
