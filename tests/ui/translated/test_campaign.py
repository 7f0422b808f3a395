"""Every screen of the campaign, in the long test language."""

from game.campaign.offers import new_offers
from game.campaign.state import Page
from game.language import tr
from game.ui.campaign.concession import concession_text
from game.ui.campaign.event import EventScene
from game.ui.campaign.menu import CampaignsScene, FoundingScene
from game.ui.campaign.words.story import page_words
from tests.campaign.helpers import founded, offer, showdown, win_on
from tests.ui.accented import assert_translated
from tests.ui.campaign.helpers import show, veterans


def each_tab(driver):
    for tab in driver.scene.tab_names:
        driver.click(tab)
        assert_translated(driver)


def dialog(driver, *clicks):
    driver.click(*clicks)
    assert_translated(driver)
    driver.press("escape")


def test_the_founding_the_story_and_the_saved_companies(foreign):
    foreign.open(FoundingScene(foreign.app))
    assert_translated(foreign)
    show(foreign, founded(founding="bad-debt"), unread=True)
    for _ in range(2):
        assert_translated(foreign)
        foreign.press("return")
    foreign.open(CampaignsScene(foreign.app))
    foreign.settle()
    assert_translated(foreign)


def test_the_aftermath_the_training_and_every_tab_with_its_dialogs(foreign):
    campaign = veterans()
    company = campaign.company
    company.captives.append(captive := company.roster.pop())
    captive.captor, company.factions["the-coil"].parts, company.shop = "the-coil", 2, ["machine-gun", "gridsuit"]
    company.offers = new_offers(campaign)
    show(foreign, campaign, unread=True)
    assert_translated(foreign)
    dialog(foreign, "primary")
    each_tab(foreign)
    dialog(foreign, "briefing", tr("Outfit the team"))
    dialog(foreign, tr("Leave to the bot"))
    dialog(foreign, foreign.scene.commands()[0].label)
    dialog(foreign, "company", tr("Dismiss"))
    foreign.click("history", "battles 1")
    assert_translated(foreign)


def test_the_longest_events_and_an_outcome(foreign):
    session = show(foreign, campaign := veterans())
    company, events = campaign.company, campaign.tables.events
    company.roster[0].scars, company.factions["the-coil"].moves = ["bad-lung"], ["hypnotists"]
    for key in sorted(events, key=lambda key: len(events[key].model_dump_json(exclude_defaults=True)))[-6:]:
        people = [person.id for person in company.roster[:2]]
        company.story.append(Page(kind="event", key=key, faction="the-coil", battle=1, people=people))
        foreign.open(EventScene(session))
        assert_translated(foreign)
        foreign.step(60)
        foreign.click(f"choice {next(iter(events[key].choices))}")
        assert_translated(foreign)
        foreign.app.pop()


def test_a_battle_left_to_the_bot_and_the_warning_before_conceding(foreign):
    campaign = founded()
    offer(campaign, size=2)
    show(foreign, campaign)
    foreign.click("briefing", tr("Leave to the bot"), tr("Just the result"))
    assert_translated(foreign)
    foreign.app.tell("", concession_text(campaign, foreign.scene.match.battle.view(0)))
    foreign.step()
    assert_translated(foreign)
    foreign.press("escape")
    foreign.click("stop")
    assert_translated(foreign)


def test_a_showdown_and_the_ending(foreign):
    campaign = veterans()
    showdown(campaign, 2)
    show(foreign, campaign)
    assert_translated(foreign)
    show(foreign, win_on(campaign))
    each_tab(foreign)
    foreign.app.tell(*page_words(campaign, campaign.company.story[-1]))
    foreign.step()
    assert_translated(foreign)
