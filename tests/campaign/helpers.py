"""A company, and battles whose results a test dictates."""

from dataclasses import replace
from functools import cache

from game.campaign import run
from game.content.library import Library, load_library, stock_catalogue
from game.model.events import REFEREE, Changed, Ended, Entry, Outcome


@cache
def _founded(rules, difficulty, ironman):
    return run.new_campaign(Library(stock_catalogue()), 3, rules, difficulty, ironman)


def founded(rules="column", difficulty="normal", ironman=False):
    campaign = _founded(rules, difficulty, ironman)
    return campaign.model_copy(update={"company": campaign.company.model_copy(deep=True), "replays": []})


def modded(tmp_path, text):
    (path := tmp_path / "mod.toml").write_text(f'kind = "campaign"\n{text}')
    return load_library([path])


def offer(campaign, type="seize", **changes):
    """Makes a contract of this type the only offer."""
    facts = {"type": type, "ground": "town", "weather": "clear", "faction": "cinder-pack", "size": 4, "days": 3}
    contract = campaign.company.offers[0].model_copy(update=facts | {"seed": 5, "side_job": False} | changes)
    campaign.company.offers = [contract]
    return contract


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
    return replace(record, journal=(*record.journal, *entries, Entry(REFEREE, Ended(Outcome(winner, "Dictated")))))


def fight(campaign, contract, winner, fates=None, vehicle=None):
    team = run.best_team(campaign, contract)
    return team, run.settle(campaign, ended(run.set_out(campaign, contract, team, vehicle), winner, fates), "")
