"""A company, and battles whose results a test dictates."""

from dataclasses import replace
from functools import cache

from game.campaign import run, steward
from game.campaign.enemy.threat import best_team
from game.campaign.founding import new_campaign
from game.campaign.offers import new_offers
from game.campaign.state import Contract
from game.content.campaign.schema import Grade
from game.content.library import Library, load_library, stock_catalogue
from game.model.dying import Dying
from game.model.events import REFEREE, Changed, Ended, Entry, Outcome
from game.model.extras import Extras

DYING = Extras((Dying(2),), "secrets")


@cache
def _founded(rules, difficulty, ironman, founding):
    return new_campaign(Library(stock_catalogue()), 3, rules, difficulty, ironman, founding=founding)


def founded(rules="column", difficulty="normal", ironman=False, founding=""):
    campaign = _founded(rules, difficulty, ironman, founding)
    return campaign.model_copy(update={"company": campaign.company.model_copy(deep=True), "replays": []})


def modded(tmp_path, text):
    (path := tmp_path / "mod.toml").write_text(f'kind = "campaign"\n{text}')
    return load_library([path])


def with_numbers(campaign, table, **changes):
    numbers = getattr(campaign.tables, table).model_copy(update=changes)
    campaign.tables = campaign.tables.model_copy(update={table: numbers})
    return campaign


def skip_event(campaign):
    if campaign.company.event:
        campaign.company.story.pop()


def offer(campaign, type="seize", **changes):
    """Makes a contract of this type the only offer."""
    facts = {"type": type, "place": "Dry Wells", "ground": "town", "weather": "clear", "faction": "cinder-pack"}
    facts |= {"size": 4, "days": 3, "seed": 7, "pay": 300, "salvage": 1, "grade": Grade(strength=100, pay=100)}
    campaign.company.offers = [Contract(**facts | changes)]
    return campaign.company.offers[0]


def showdown(campaign, act, faction=None):
    company = campaign.company
    company.act = act
    company.step = campaign.act.contracts
    company.offers = new_offers(campaign)
    return next(each for each in company.offers if faction in (None, each.faction))


def ended(record, winner, fates=None, events=()):
    """The record with an end put to it. `fates` gives a fate, or the percentage of health left, by unit id."""
    view = record.blank_view(None)
    for audience, event in record.journal:
        if audience & REFEREE:
            view.apply(event)
    entries = [Entry(REFEREE, event) for event in events]
    for id, fate in (fates or {}).items():
        health = view.units[id].health
        changes = {"points": 0, "fate": fate} if isinstance(fate, str) else {"points": health.full * fate // 100}
        entries.append(Entry(REFEREE, Changed(id, replace(health, **changes))))
        entries += [Entry(REFEREE, Changed(id, DYING))] * (fate == "out")
    return replace(record, journal=(*record.journal, *entries, Entry(REFEREE, Ended(Outcome(winner, "Dictated")))))


def fight(campaign, contract, winner, fates=None, vehicle=None):
    """No event follows it."""
    team = best_team(campaign, contract)
    debrief = run.settle(campaign, ended(run.set_out(campaign, contract, team, vehicle), winner, fates), "")
    skip_event(campaign)
    return team, debrief


def win_on(campaign, battles=100):
    """The steward chooses, and every battle is won."""
    for _ in range(battles):
        if not campaign.company.ending and (plan := steward.prepare(campaign)):
            run.settle(campaign, ended(run.set_out(campaign, *plan), 0), "")
    return campaign
