from dataclasses import replace

from game.campaign import run
from game.campaign.battles.field import FinalField
from game.campaign.enemy.threat import best_team
from game.model.events import REFEREE, Entry, Notice
from game.model.talents import TalentUsed
from tests.campaign.helpers import ended, founded, offer


def test_a_revival_by_a_talent_saves_a_life():
    campaign = founded()
    contract = offer(campaign)
    record = ended(run.set_out(campaign, contract, best_team(campaign, contract)), 0, {})
    told = TalentUsed(2, "revive", "used", target=1), Notice("recovered", 1, "revived")
    revived = replace(record, journal=(*record.journal[:-1], *(Entry(REFEREE, e) for e in told), record.journal[-1]))
    assert (FinalField(record, True).saviours, FinalField(revived, True).saviours) == ({}, {1: 2})
