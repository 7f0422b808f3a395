import json
from contextlib import suppress

import pytest

from game.campaign import run, storage
from game.campaign.enemy.threat import best_team
from game.campaign.packing import unpack
from game.campaign.storage import CampaignFile
from game.content.errors import ContentError
from game.records import SaveError
from tests.campaign.helpers import founded, offer


@pytest.fixture
def file(tmp_path):
    file = CampaignFile(tmp_path / "company.json", founded())
    file.save()
    return file


def test_a_battle_resumes_and_is_applied_once_though_the_last_save_fails(file, monkeypatch):
    contract = offer(file.campaign, size=2)
    run.set_out(file.campaign, contract, best_team(file.campaign, contract), bot="recruit")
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
        (lambda data: data.replace(b'"format_version":2', b'"format_version":3'), "a newer game"),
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


@pytest.mark.parametrize("writes", range(4))
def test_a_result_is_applied_once_after_whichever_write_the_game_is_killed(file, monkeypatch, writes):
    run.set_out(file.campaign, offer(file.campaign, pay=500), file.campaign.company.roster[:1])
    file.save()
    allowed, write = iter(range(writes)), storage.write_atomically
    monkeypatch.setattr(storage, "write_atomically", lambda *arguments: (next(allowed), write(*arguments)))
    with suppress(StopIteration):
        give_up(file)
    monkeypatch.undo()
    if (again := CampaignFile.open(file.path)).campaign.company.battle:
        give_up(again)
    company = CampaignFile.open(file.path).campaign.company
    assert (len(company.history), company.credits, company.hope) == (1, 300, 6)


def give_up(file):
    match = file.resume_battle()
    with match.battle:
        while not match.over:
            match.play_out()
            if match.can_concede(0):
                match.concede(0)
            elif match.waiting:
                match.submit([])


def test_a_match_that_was_left_behind_cannot_touch_the_next_battle(file):
    contract, roster = offer(file.campaign), file.campaign.company.roster
    run.set_out(file.campaign, contract, roster[:1])
    with file.resume_battle():
        run.go_back(file.campaign)
        run.set_out(file.campaign, contract, file.campaign.company.roster[:2])
    assert len(unpack(CampaignFile.open(file.path).campaign.company.battle.record).scenario.squads[0].units) == 2


@pytest.mark.parametrize("cause", ["over the limit", "would not open again"])
def test_a_file_that_would_not_open_is_never_written(file, monkeypatch, cause):
    before = file.path.read_bytes()
    if cause == "over the limit":
        monkeypatch.setattr(storage, "MAX_CAMPAIGN_BYTES", len(before))
        file.campaign.company.name += " and friends"
    else:
        file.campaign.replays.append("")
    with pytest.raises(SaveError, match=cause):
        file.save()
    assert file.path.read_bytes() == before
    assert not storage.previous_path(file.path).exists()
