import json

import pytest

from game.campaign import run, storage
from game.campaign.packing import unpack
from game.campaign.simulation import simulate_campaigns
from game.campaign.storage import CampaignFile
from game.campaign.tables import load_tables
from game.content.errors import ContentError
from game.content.library import load_library
from game.records import SaveError
from tests.campaign.helpers import founded, offer


@pytest.fixture
def file(tmp_path):
    file = CampaignFile(tmp_path / "company.json", founded())
    file.save()
    return file


def test_a_battle_resumes_and_is_applied_once_though_the_last_save_fails(file, monkeypatch):
    contract = offer(file.campaign, size=2)
    run.set_out(file.campaign, contract, run.best_team(file.campaign, contract), bot="recruit")
    with file.resume_battle() as match:
        while match.battle.turn < 2:
            match.advance()
    with CampaignFile.open(file.path).resume_battle() as match, monkeypatch.context() as patch:
        assert match.battle.turn == 2
        patch.setattr(storage, "write_atomically", lambda *_: open(file.path.parent))  # noqa: SIM115
        match.play_out()
        with pytest.raises(SaveError):
            match.write_autosave()
        match.autosaving = False
    assert CampaignFile.open(file.path).campaign.company.history == []
    with CampaignFile.open(file.path).resume_battle() as match:
        match.play_out()
        match.write_autosave()
    campaign = CampaignFile.open(file.path).campaign
    assert (len(campaign.company.history), campaign.company.battle) == (1, None)
    assert unpack(campaign.replays[0]).outcome == match.battle.outcome


def test_a_file_that_an_editor_has_laid_out_anew_opens(file):
    text = json.dumps(json.loads(file.path.read_bytes()), indent=2, ensure_ascii=False)
    file.path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert CampaignFile.open(file.path).campaign.model_dump() == file.campaign.model_dump()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:5000], "not valid JSON"),
        (lambda data: data.replace(b'"credits":77', b'"credits":78'), "has changed"),
        (lambda data: data.replace(b'"format_version":1', b'"format_version":2'), "a newer game"),
        (lambda data: b"[]", "not a campaign"),
    ],
)
def test_a_damaged_file_is_refused_and_kept_and_the_last_good_one_offered(file, damage, cause):
    file.campaign.company.credits = 77
    file.save()
    file.path.write_bytes(damaged := damage(file.path.read_bytes()))
    with pytest.raises(ContentError, match=cause):
        CampaignFile.open(file.path)
    CampaignFile.last_good(file.path).save()
    assert CampaignFile.open(file.path).campaign.company.credits == 300
    assert file.path.with_name("company.json.bak").read_bytes() == damaged


def modded(tmp_path, text):
    (path := tmp_path / "mod.toml").write_text(f'kind = "campaign"\n{text}')
    return load_library([path])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[roles.medic]\ngear = ["auto-rifel"]', 'mod.toml: line 3, roles.medic.gear: unknown gear "auto-rifel"; did'),
        ("[wounds]\nrest = 0", "mod.toml: line 3, wounds.rest: must be at least 1"),
        ('[contracts.seize]\ngoal = "zoen"', 'mod.toml: line 3, contracts.seize.goal: unknown goal "zoen"'),
    ],
)
def test_a_fault_in_a_mod_is_placed(tmp_path, text, fault):
    with pytest.raises(ContentError, match=fault):
        load_tables(modded(tmp_path, text))


def test_a_simulation_of_a_modded_campaign_is_repeatable(tmp_path):
    acts = (f"[acts.{act}]\ncontracts = 0\nfinale.size = 1\n" for act in founded().tables.acts)
    library = modded(tmp_path, "".join(acts) + "[Difficulties.Normal]\nhope = 2\nstrength = 400")
    first, second = (simulate_campaigns(library, 1, "recruit", "normal", "column").as_json() for _ in range(2))
    assert first == second
    assert (first["runs"], first["won"], first["battles"]) == (1, 0, 1)
    assert first["by_threat"] == [{"threat": 5, "title": "Extreme", "battles": 1, "won": 0}]
