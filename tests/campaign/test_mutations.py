"""Damaged campaign files and tables are refused clearly, or can be played. Set ENFILADE_MUTATIONS for a longer run."""

import json
import os
import random
from contextlib import suppress
from hashlib import sha256

import pytest

from game.campaign import run
from game.campaign.founding import new_campaign
from game.campaign.packing import unpack
from game.campaign.state import Refused
from game.campaign.storage import CampaignFile, decode, encode
from game.content.campaign.reading import STOCK_FOLDER
from game.content.errors import ContentError
from game.content.io.names import printable
from game.content.library import load_library
from tests.campaign.helpers import ended, fight, founded, offer, win_on
from tests.campaign.test_migration import sample
from tests.content.mods.test_mutations import mutated
from tests.records.fuzzing import mutate, slots_of

ROUNDS = int(os.environ.get("ENFILADE_MUTATIONS", "5"))


def is_refused(attempt, *arguments):
    try:
        attempt(*arguments)
    except ContentError as error:
        assert all(fault.file and 0 < len(fault.cause) < 500 for fault in error.faults)
        assert all(printable(str(fault)) == str(fault) for fault in error.faults)
        return True
    return False


def play_on(campaign):
    with suppress(Refused):
        win_on(campaign, 1)
    decode(encode(campaign), "played.json")


@pytest.fixture(scope="module")
def saved():
    """In mid-battle, with wounded, dead and captives behind it."""
    campaign = founded()
    fight(campaign, offer(campaign, size=7), 1, dict.fromkeys(range(1, 6), "out"))
    run.set_out(campaign, offer(campaign), campaign.company.roster[-1:])
    return encode(campaign)


def test_damaged_bytes_never_open_as_another_campaign(saved):
    dice = random.Random(1)
    for _ in range(ROUNDS * 5):
        at = dice.randrange(len(saved))
        data = saved[:at] + dice.randbytes(dice.randrange(3)) + saved[at + dice.choice((0, 1, 40, len(saved))) :]
        assert is_refused(decode, data, "mutant.json") or json.loads(data) == json.loads(saved)


def test_a_file_changed_under_a_new_checksum_is_refused_or_plays_on(saved, tmp_path):
    def attempt(path):
        file = CampaignFile.open(path)
        if battle := file.campaign.company.battle:
            file._record_of(battle)
            run.settle(file.campaign, ended(unpack(battle.record), 1), "")
        play_on(file.campaign)

    refused = 0
    for seed in range(ROUNDS):
        dice, data = random.Random(seed), json.loads(saved)
        campaign = data["campaign"]
        company = campaign["company"]
        slots = list(slots_of(dice.choice((campaign, campaign["tables"], company, company, company["battle"]))))
        mutate(*dice.choice(slots), slots, dice)
        data["checksum"] = sha256(json.dumps(campaign, separators=(",", ":")).encode()).hexdigest()
        (path := tmp_path / "mutant.json").write_text(json.dumps(data))
        refused += is_refused(attempt, path)
    assert 0 < refused < ROUNDS


def test_a_file_of_format_1_changed_under_a_new_checksum_is_refused_or_plays_on():
    for seed in range(ROUNDS // 2):
        dice, data = random.Random(seed), json.loads(sample(""))
        campaign = data["campaign"]
        slots = list(slots_of(dice.choice((campaign["tables"], campaign["company"], campaign["company"]["history"]))))
        mutate(*dice.choice(slots), slots, dice)
        data["checksum"] = sha256(json.dumps(campaign, separators=(",", ":")).encode()).hexdigest()
        is_refused(lambda mutant: play_on(decode(mutant, "mutant.json")), json.dumps(data).encode())


def test_damaged_tables_are_refused_or_play(tmp_path):
    def attempt(path):
        play_on(new_campaign(load_library([path]), 3))

    refused = 0
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        stock = dice.choice(sorted(STOCK_FOLDER.glob("*.toml")))
        (path := tmp_path / "mod.toml").write_bytes(mutated(stock.read_bytes(), dice))
        refused += is_refused(attempt, path)
    assert refused >= ROUNDS // 2
