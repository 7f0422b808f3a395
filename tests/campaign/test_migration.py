"""The samples were written by the release that had format 1."""

import gzip
import json
from pathlib import Path

import pytest

from game.campaign import run
from game.campaign.migration import from_format_1
from game.campaign.packing import unpack
from game.campaign.simulation import fight
from game.campaign.storage import CampaignFile, decode, encode, previous_path
from game.campaign.tables import load_tables
from game.content.library import Library, stock_catalogue
from tests.campaign.helpers import win_on

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    path = SAMPLES / f"format-1{name}.json"
    return path.read_bytes() if path.exists() else gzip.decompress(path.with_suffix(".json.gz").read_bytes())


@pytest.mark.parametrize("name", ["", "-under-way", "-late-act", "-modded-finale", "-rewritten"])
def test_people_gear_money_history_and_replays_are_whole(name):
    stored, campaign = json.loads(sample(name))["campaign"], decode(sample(name), "")
    old, company = stored["company"], campaign.company
    for key in ("roster", "captives", "dead"):
        for was, person in zip(old[key], getattr(company, key), strict=True):
            now = person.model_dump(mode="json")
            assert was["trooper"].items() <= now["trooper"].items()
            assert all(was[each] == now[each] for each in ("id", "trait", "perks", "experience", "level", "wounds"))
            assert [deed["kind"] for deed in was["deeds"]] == [deed.kind for deed in person.deeds]
            assert all(deed.battle is not None for deed in person.deeds if deed.kind == "fought")
    now = company.model_dump(mode="json")
    assert all(old[key] == now[key] for key in ("name", "credits", "day", "act", "stores", "vehicles", "upgrades"))
    for was, debrief in zip(old["history"], company.history, strict=True):
        assert was["contract"]["title"].endswith(debrief.contract.place) and was["won"] == debrief.won
        assert [each["name"] for each in was["people"]] == [company.person(each.id).name for each in debrief.people]
    assert [page["text"] for page in old["story"]] == [page.text for page in company.story]
    assert campaign.replays == stored["replays"] and all(person.trooper.talents for person in company.roster)
    assert decode(encode(campaign), "").company == company


def test_a_late_campaign_keeps_its_victories_and_can_be_played_to_an_ending():
    campaign = decode(sample("-late-act"), "")
    beaten = {each.contract.faction for each in campaign.company.history if each.contract.showdown and each.won}
    assert beaten == {name for name, state in campaign.company.factions.items() if state.broken} != set()
    earlier = decode(sample("-late-act"), "")
    run.go_back(earlier)
    assert len(earlier.replays) == len(campaign.replays) - 1 and any(each.stake for each in earlier.company.offers)
    assert win_on(campaign).company.ending == "won"


def test_a_battle_under_way_is_fought_on_and_leads_into_the_new_rules(tmp_path):
    (path := tmp_path / "old.json").write_bytes(sample("-under-way"))
    file = CampaignFile.open(path)
    file.check_records()
    company = file.campaign.company
    record = unpack(company.battle.record)
    assert record.scenario.field.rows[12] == "*...##....=..^^^^##^^^^--=.........."
    run.settle(file.campaign, fight(record, "recruit"))
    file.save()
    assert len(company.history) == 1 and any(offer.stake for offer in company.offers)
    assert previous_path(path).read_bytes() == sample("-under-way")


def test_what_a_mod_added_is_kept():
    campaign = decode(sample("-modded-finale"), "")
    assert "sapper" in campaign.company.roster[0].perks and campaign.tables.perks["sapper"].gear == ("td-19",)
    assert "sniper" in campaign.tables.factions["cinder-pack"].units
    contract = campaign.company.battle.contract
    assert (contract.mission, contract.showdown) == ("the-pumphouse", True)


def test_the_lists_texts_and_maps_that_a_mod_changed_are_kept():
    """`format-1-rewritten.toml` is the mod."""
    campaign, today = decode(sample("-rewritten"), ""), load_tables(Library(stock_catalogue()))[0]
    tables, act = campaign.tables, campaign.act
    assert (tables.story.title, tables.story.won) == ("The Ferry War", "The ferry runs again.")
    assert (act.title, act.sizes, act.shop) == ("Low Water", (3, 4), ("knife", "heavy-laser"))
    assert (tables.story.lost, act.description) == (today.story.lost, today.acts["dry-season"].description)
    assert (tables.upgrades["drive"].prices, tables.experience.levels) == ((100, 150, 200), (5, 10, 20))
    assert tables.names == today.names | {"human": ("Ann Ferrier", "Bo Ferrier", "Cy Ferrier")}
    assert tables.perks["tough"].abilities == {"stamina": 15, "strength": 5}
    assert (tables.contracts["raid"].title, tables.contracts["raid"].grounds) == ("Cutting out", ("wreck",))
    town, pack = tables.grounds["town"], tables.factions["cinder-pack"]
    assert (town.places, town.width, town.height) == (("Upper Landing", "Lower Landing"), 40, 24)
    assert (pack.title, pack.leader.title, pack.units["raider"].gear) == ("River Rats", "Old Whiskers", ("scattergun",))
    assert pack.moves == today.factions["cinder-pack"].moves
    roles = [tables.roles[person.role] for person in campaign.company.roster]
    assert [role.title for role in roles] == ["Deckhand", "Leader", "Breacher", "Medic", "Lookout", "Technician"]
    assert (roles[0].gear, roles[0].kind) == (("needler-rifle", "skeinsuit"), "gunner")
    finales = [faction.finale for faction in tables.factions.values()]
    assert finales == ["the-pumphouse", "crossing", "the-sleeper", "weir"] and "the-assay-office" not in tables.missions
    assert 'name = "The Landing"' in campaign.maps["the-pumphouse"] and tables.missions["the-pumphouse"].dealt
    assert tables.missions["the-pumphouse"].won == "The landing is ours."
    assert tables.missions["the-sleeper"] == today.missions["the-sleeper"]


def test_a_mods_interludes_showdowns_and_further_act_are_played():
    company = win_on(decode(sample("-rewritten"), "")).company
    told = [page.text for page in company.story if page.kind == "text"]
    assert told[1:] == ["The river is falling.", "The ferryman has gone.", "They are at the landing."]
    first, *_, last = (each.contract for each in company.history if each.contract.showdown)
    assert (first.size, first.pay) == (5, 700)
    assert (company.ending, company.act, last.place, last.grade.strength) == ("won", 3, "The Weir", 120)


def test_without_a_mod_it_gets_todays_tables_and_maps():
    campaign = decode(sample("-under-way"), "")
    assert (campaign.tables, campaign.maps) == load_tables(Library(stock_catalogue()))


def test_it_gains_the_numbers_of_new_rules_and_keeps_only_those_figures_that_a_mod_changed():
    stored = json.loads(sample(""))["campaign"]
    plain = from_format_1(stored, "")
    numbers, today = plain.catalogue.numbers, stock_catalogue().numbers
    assert (numbers.ground, numbers.structure) == (today.ground, today.structure)
    assert plain.catalogue.weapons == stock_catalogue().weapons
    assert plain.tables.wounds == load_tables(Library(stock_catalogue()))[0].wounds
    stored["tables"]["wounds"]["rest"] = 5
    stored["catalogue"]["numbers"]["structure"]["wall"] = 7
    modded = from_format_1(stored, "")
    assert modded.tables.wounds == plain.tables.wounds.model_copy(update={"rest": 5})
    assert modded.catalogue.numbers.structure == plain.catalogue.numbers.structure | {"wall": 7}
