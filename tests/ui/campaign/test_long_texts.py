"""The campaign's longer texts read whole, in each shipped language."""

import pytest

from game.language import tr
from game.ui.campaign.words.contracts import aim_of
from tests.campaign.helpers import founded
from tests.ui.campaign.helpers import show

pytestmark = [
    pytest.mark.parametrize("language", ["en", "de", "ru"]),
    pytest.mark.parametrize("size", [(1024, 600), (1264, 600), (1280, 720)]),
]


def open_hub(driver, campaign, size, language):
    session = show(driver, campaign)
    driver.app.change_settings(language=language)
    driver.resize(size)
    return session


def reads_whole(driver, words):
    return "".join(words.split()) in "".join(" ".join(driver.words()).split())


def test_every_offer_says_in_full_what_comes_if_it_is_not_stopped(driver, size, language):
    session = open_hub(driver, campaign := founded(), size, language)
    contracts = [plan.contract for plan in session.plans]
    assert len(contracts) == 3
    for contract in contracts:
        moves = campaign.tables.factions[contract.faction].moves
        contract.stake.move = max(moves, key=lambda name: len(tr(moves[name].description)))
    for contract in contracts:
        assert reads_whole(driver, aim_of(campaign, contract)[1])
    driver.assert_tidy(ellipses=True)


def test_the_advice_on_every_enemy_reads_whole(driver, size, language):
    open_hub(driver, campaign := founded(), size, language)
    driver.click("enemies")
    factions = campaign.tables.factions
    for faction in factions.values():
        assert reads_whole(driver, f"{tr(faction.scheme)} {tr(faction.description)}")
    driver.assert_tidy()
    name, faction = next(iter(factions.items()))
    campaign.company.factions[name].moves = list(faction.moves)[:5]
    for each in (faction, *list(faction.moves.values())[:5]):
        assert reads_whole(driver, tr(each.description))
