import random

import pygame
import pytest

from game.campaign import run
from game.campaign.company import growth, market, people
from game.campaign.enemy.threat import THREATS, best_team, threat_of
from game.campaign.folder import list_campaigns
from game.campaign.offers import new_offers
from game.campaign.state import Page
from game.campaign.storage import CampaignFile
from game.records import SaveError
from game.ui.campaign.event import EventScene
from game.ui.campaign.hub import HubScene
from game.ui.campaign.menu import open_campaign
from game.ui.campaign.words.events import event_text, stakes
from game.ui.campaign.words.story import page_words
from game.ui.main_menu import MainMenu
from tests.campaign.helpers import fight, founded, offer, showdown, win_on
from tests.ui.campaign.helpers import saved, show, veterans
from tests.ui.monkey import blunder, find_the_way_out


def click_priced(driver, start):
    driver.click(next(label for label in driver.labels() if label.startswith(start)))


def test_a_company_is_founded_as_chosen_and_the_main_menu_continues_it(menu):
    menu.click("Campaign")
    menu.fill("company", "Zoë's <Own>")
    menu.click("Rulebook", "Difficulty", "Ironman", "Last Call", "Begin")
    assert menu.shows("siege of Harrow")
    menu.press("return")
    assert menu.shows("Act 1: Dry Season")
    menu.press("return", "escape")
    campaign = CampaignFile.open(*list_campaigns()).campaign
    assert (campaign.company.name, campaign.rules, campaign.difficulty) == ("Zoë's <Own>", "percentile", "hard")
    assert campaign.ironman and len(campaign.company.roster) == 5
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


def test_the_moon_shows_what_lapses_and_a_toast_leaves_the_tabs_clear(driver):
    session = show(driver, campaign := founded())
    offers = campaign.company.offers
    gains = [campaign.tables.factions[each.faction].moves[each.stake.move].title for each in offers]
    driver.click("pin 1")
    assert session.plan.contract == offers[1]
    assert [driver.shows(f"gains “{gain}”") for gain in gains] == [True, False, True]
    tabs, before = driver.control("moon").rect.unionall([driver.control("memorial").rect]), driver.app.surface.copy()
    driver.app.toast("A notice")
    driver.step()
    assert driver.pixels() != pygame.image.tobytes(before, "RGB")
    assert len({pygame.image.tobytes(each.subsurface(tabs), "RGB") for each in (before, driver.app.surface)}) == 1


def test_the_threat_follows_the_picked_team(driver):
    campaign = founded()
    contract = offer(campaign)
    show(driver, campaign)
    team = best_team(campaign, contract)
    driver.click("Pick the team")
    assert driver.shows(THREATS[threat_of(campaign, contract, team).step - 1])
    driver.click(*(f"pick {person.id}" for person in team[1:]))
    assert driver.shows("Extreme")
    driver.click(f"pick {team[0].id}")
    assert driver.control("Set out").press is None


def test_a_showdowns_card_gives_its_chance_and_what_the_faction_has_gained(driver):
    campaign = founded()
    campaign.company.factions["cinder-pack"].moves = ["riders", "firebombs"]
    contract = showdown(campaign, 0, "cinder-pack")
    show(driver, campaign)
    step = threat_of(campaign, contract, best_team(campaign, contract)).step
    assert driver.shows(f"{THREATS[step - 1]}: win {campaign.tables.enemy.chances[step - 1]}%")
    assert driver.shows("You will meet: Riders and Firebombs.")


def test_one_more_for_a_full_team_replaces_the_weakest(driver):
    campaign = founded()
    team = best_team(campaign, offer(campaign))
    session, spare = show(driver, campaign), next(p for p in campaign.company.roster if p not in team)
    driver.click("briefing", f"pick {spare.id}")
    assert {person.id for person in session.plan.team} == {spare.id, *(person.id for person in team[:-1])}


def test_outfitting_the_team_says_why_and_costs_what_it_says(driver):
    campaign = founded()
    campaign.company.shop, campaign.company.credits = ["machine-gun"], 900
    offer(campaign, size=7)
    session = show(driver, campaign)
    driver.click("briefing", "Outfit the team")
    assert saved(session).credits == 900 and driver.shows("% more fighting value")
    bill = next(label for label in driver.labels() if label.startswith("Pay"))
    driver.click(bill)
    assert saved(session).credits == 900 - int(bill.split()[1]) < 900


def test_resting_says_first_what_the_enemy_gains(driver):
    session = show(driver, campaign := veterans())
    stake = run.rest_stake(campaign)
    driver.click("Rest 5 days")
    assert driver.shows(campaign.tables.factions[stake.faction].moves[stake.move].title)
    driver.click("Rest")
    assert saved(session).factions[stake.faction].moves == [stake.move]


def test_the_aftermath_leads_through_training_to_the_event_and_each_is_shown_once(driver):
    campaign = veterans()
    company = campaign.company
    company.story.append(Page(kind="event", key="the-lender", faction="the-coil", people=[company.roster[0].id]))
    session = show(driver, campaign, unread=True)
    assert driver.shows("Killed")
    driver.click("Continue")
    assert driver.control("Learn").press is None
    while not isinstance(driver.scene, EventScene):
        driver.press("return")
    assert not any(growth.unspent_levels(campaign, person) for person in company.roster)
    assert driver.shows("+350 cr") and driver.shows("It will be back")
    driver.step(60)
    driver.click("Take the bag")
    assert saved(session).credits == company.credits > 5000 and driver.shows("keeps wiping")
    driver.press("return")
    assert isinstance(driver.scene, HubScene) and saved(session).debriefed


def test_every_events_words_are_whole_and_the_longest_fit_the_smallest_window(driver):
    session = show(driver, campaign := veterans())
    company, sizes = campaign.company, {}
    company.roster[0].scars, company.factions["the-coil"].moves = ["bad-lung"], ["hypnotists"]
    for key, event in campaign.tables.events.items():
        page = Page(kind="event", key=key, faction="the-coil", battle=1, people=[p.id for p in company.roster[:2]])
        cards = ["".join(words for part in stakes(campaign, page, name) for words, _ in part) for name in event.choices]
        assert any(cards) and "{" not in "".join([*cards, event_text(campaign, page, event.description)])
        sizes[key] = max(map(len, cards)) * len(cards), page
    driver.resize((1024, 600))
    for _, page in sorted(sizes.values(), key=lambda pair: pair[0])[-3:]:
        company.story.append(page)
        driver.open(EventScene(session))
        driver.assert_tidy()
        company.story.pop()
        driver.app.pop()


def test_each_purchase_is_saved(driver):
    campaign = veterans()
    campaign.company.shop, recruit = ["knife"], campaign.company.recruits[0]
    session = show(driver, campaign)
    driver.click("Recruits")
    click_priced(driver, "Hire")
    driver.click("Ship", "build medtank", f"Repair {campaign.company.vehicles[0].id}", "Armoury")
    click_priced(driver, "Buy and equip")
    company = saved(session)
    assert company.roster[-1].name == recruit.name and "knife" in company.roster[0].trooper.gear
    assert company.upgrades == {"medtank": 1} and company.vehicles[0].damage == 0
    campaign.company.stores = []
    driver.click("stow knife", "stores")
    click_priced(driver, "Sell")
    assert saved(session).credits == company.credits + market.resale(campaign, "knife")


def test_the_ending_tells_what_became_of_everyone_by_name(driver):
    campaign = veterans()
    campaign.company.act, campaign.company.step = 2, 3
    campaign.company.offers = new_offers(campaign)
    last = campaign.tables.factions[campaign.company.offers[0].faction]
    show(driver, win_on(campaign))
    assert all(driver.shows(person.name) for person in (*campaign.company.roster, *campaign.company.dead))
    driver.assert_tidy()
    assert page_words(campaign, campaign.company.story[-1])[1].startswith(last.downfall)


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
    campaign.company.hope, campaign.company.pages_read = 1, 2
    fight(campaign, offer(campaign), 1)
    show(driver, campaign, unread=True)
    assert driver.shows("Defeat") and "Go back" not in driver.labels()
    driver.click("Continue")
    assert driver.shows(campaign.tables.story.abandoned.split(".")[0])
    driver.press("return")
    assert driver.shows("Hope ran out") and "History" in driver.labels() and "Moon" not in driver.labels()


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


@pytest.mark.parametrize("tab", ["Moon", "Briefing", "Company", "Armoury", "Ship"])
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


def test_three_rescues_fit_among_the_offers(driver):
    campaign = founded()
    company = campaign.company
    fight(campaign, offer(campaign), 1)
    company.credits = 900
    for captor in campaign.tables.factions:
        company.captives.append(person := company.roster.pop())
        person.captor = captor
    company.offers, company.debriefed, company.pages_read = new_offers(campaign), True, len(company.story)
    assert len(company.offers) == 6
    show(driver, campaign)
    driver.resize((1024, 600))
    assert driver.shows("Meridian Assay")
    driver.assert_tidy(ellipses=True)
