import shutil
from pathlib import Path

from game.campaign import run
from game.campaign.storage import CampaignFile


def test_a_contract_begun_under_format_1_keeps_its_ground_and_the_next_gets_new_ground(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("samples") / "format-1-under-way.json", tmp_path))
    file = CampaignFile.open(path)
    with file.resume_battle() as match:
        assert match.battle.turn == 2
        assert match.battle.scenario.field.rows[12] == "*...##....=..^^^^##^^^^--=.........."
        match.play_out()
        match.write_autosave()
    campaign = CampaignFile.open(path).campaign
    assert [debrief.contract.title for debrief in campaign.company.history] == ["Escort: Widow's Knoll"]
    contract = campaign.company.offers[0]
    assert run.set_out(campaign, contract, run.best_team(campaign, contract)).scenario.field.sides[0].deploy
