import re

import pytest

from game.campaign import run
from game.campaign.company import bonds, wounds
from game.campaign.state import Deed, Page, Refused
from game.campaign.storage import decode, encode
from game.campaign.story import casting, events
from tests.campaign.helpers import fight, founded, offer

TABLES = founded().tables
PAIRS = ("comrades", "bonded", "saviour", "bereaved", "mourner", "captive")


@pytest.fixture(scope="module")
def eventful():
    """After a battle in which everything has happened to someone."""
    campaign = founded(founding="harvest-guard")
    fight(campaign, offer(campaign), 0)
    fight(campaign, offer(campaign, size=8), 0)
    return campaign


def staged(eventful, key):
    """A company in which this event can be drawn."""
    campaign = eventful.model_copy(update={"company": eventful.company.model_copy(deep=True), "replays": ["", ""]})
    company, event = campaign.company, TABLES.events[key]
    company.act, company.credits, company.hope = 2, 2000, 4
    company.history[-1].won = event.after != "defeat"
    for name, state in company.factions.items():
        state.moves = list(TABLES.factions[name].moves)[:1]
    person, other = [each for each in company.roster if each.battles == 2][:2]
    for each in company.roster:
        each.bond = 0
    person.role, person.wounds = (*event.roles, person.role)[0], 40
    person.update(species=(*event.species, person.trooper.species)[0])
    person.scars = ["splinter"] if event.who == "scarred" else []
    person.deeds += [Deed(day=1, kind=kind, battle=1, other=other.id, felled=2) for kind in ("fell", "freed", "saved")]
    person.deeds += [Deed(day=1, kind="fought", battle=0)] * 3
    if event.who in ("bonded", "bereaved"):
        bonds.bond(campaign, person, other)
    if event.who in ("bereaved", "mourner"):
        bonds.bury(campaign, other, Deed(day=1, kind="died", battle=1))
    if event.who == "captive":
        company.roster.remove(other)
        company.captives.append(other)
        other.captor = "the-coil"
    if event.follows:
        earlier, choice = event.follows
        company.story.append(Page(kind="event", key=earlier, choice=choice, people=[person.id], faction="the-coil"))
    kept = {name: TABLES.events[name] for name in (key, *event.follows[:1])}
    campaign.tables = TABLES.model_copy(update={"events": kept})
    events.draw_event(campaign)
    return campaign


def test_there_are_at_least_thirty_and_each_names_only_whom_it_has():
    assert len(TABLES.events) >= 30
    for key, event in TABLES.events.items():
        places = set(re.findall(r"\{(\w+)\}", event.model_dump_json()))
        assert "name" in places and places <= {"name", "place", "leader", *["other"] * (event.who in PAIRS)}, key
        assert all(choice.text and (choice.chance == 100 or choice.failure.text) for choice in event.choices.values())


@pytest.mark.parametrize("key", TABLES.events)
def test_every_event_can_come_about_and_its_choices_lead_to_different_things(eventful, key):
    results = []
    for choice in TABLES.events[key].choices:
        campaign = staged(eventful, key)
        assert campaign.company.event.key == key
        events.choose(campaign, choice)
        assert campaign.company.event is None
        results.append(campaign.company.model_dump_json(exclude={"story"}))
    assert len(set(results)) == len(results) or any(c.chance < 100 for c in TABLES.events[key].choices.values())


def test_a_choice_does_what_it_says_and_nothing_else_can_be_done_before_it(eventful):
    campaign = staged(eventful, "the-ballad")
    company = campaign.company
    with pytest.raises(Refused, match="choice to make"):
        run.rest(campaign)
    hero = company.person(company.event.people[0])
    events.choose(campaign, "tour")
    assert company.hope == 5 and hero not in wounds.fit_for(campaign, None)
    fight(campaign, offer(campaign), 0)
    assert hero in wounds.fit_for(campaign, None)


def test_a_choice_that_cannot_be_paid_for_or_would_take_the_last_hope_is_refused(eventful):
    campaign = staged(eventful, "one-bed")
    campaign.company.credits, campaign.company.hope = 199, 1
    for choice in ("buy", "ours", "unheard-of"):
        with pytest.raises(Refused):
            events.choose(campaign, choice)
    assert campaign.company.event


def test_loading_does_not_roll_a_chance_again(eventful):
    campaign = staged(eventful, "the-dealer")
    campaign.checkpoint = None
    again = decode(encode(campaign), "")
    for each in (campaign, again):
        events.choose(each, "rob")
    assert again.company == campaign.company


def test_a_sequel_waits_for_its_choice(eventful):
    campaign = staged(eventful, "lender-returns")
    campaign.company.story.pop()
    campaign.company.story[-1].choice = "refuse"
    events.draw_event(campaign)
    assert campaign.company.event is None


@pytest.mark.parametrize("ending", ["won", "lost"])
def test_each_survivor_has_a_line_of_their_own_in_the_ending(eventful, ending):
    campaign = staged(eventful, "the-empty-bunk")
    company = campaign.company
    company.ending = ending
    told = casting.epilogues(campaign)
    assert told.keys() == {person.id for person in company.roster}
    (widow,) = (person for person in company.roster if person.bond)
    assert told[widow.id] == ("widowed" if ending == "won" else "widowed-adrift", (widow, company.dead[0]))
