from functools import partial

import pytest

from game.campaign import forces, market, people, run, steward, wounds
from game.campaign.offers import new_offers
from game.campaign.scenarios import build_scenario
from game.campaign.state import OwnedVehicle, Refused
from game.content.maps.checks import scenario_faults
from game.content.schema.triggers import Arrive
from tests.campaign.helpers import ended, fight, founded, offer

LEADER = 1001


def at_finale(campaign, act):
    campaign.company.act, campaign.company.step = act, 3
    campaign.company.offers = new_offers(campaign)
    return campaign.company.offers[0]


@pytest.mark.parametrize("kind", [*founded().tables.contracts, 0, 1, 2])
def test_every_contract_is_playable_and_fields_just_the_force_that_the_threat_counts(kind):
    campaign = founded()
    contract = at_finale(campaign, kind) if isinstance(kind, int) else offer(campaign, kind)
    force = forces.enemy_force(campaign, contract)
    scenario = build_scenario(campaign, contract, force, campaign.company.roster[:1])
    waves = [do for trigger in scenario.triggers for do in trigger.do if isinstance(do, Arrive) and do.side == 1]
    arrivals = [unit for wave in waves for unit in wave.squad.units]
    assert [unit.name for unit in (*scenario.troopers(1).values(), *arrivals)] == [unit.name for unit in force.units]
    assert scenario_faults(scenario, "") == []
    assert scenario.field.withdrawal


def test_a_force_follows_the_calendar_and_never_the_company():
    campaign = founded()
    contract = offer(campaign)
    before = forces.enemy_force(campaign, contract)
    campaign.company.credits, campaign.company.roster = 9000, campaign.company.roster[:1]
    assert forces.enemy_force(campaign, contract) == before
    campaign.company.day = 60
    points = partial(forces.value_of, campaign)
    assert sum(map(points, forces.enemy_force(campaign, contract).units)) > sum(map(points, before.units))


@pytest.mark.parametrize("faction", founded().tables.factions)
def test_a_force_is_near_its_budget_and_no_swarm(faction):
    campaign = founded()
    for act, day, size in ((0, 0, 3), (0, 15, 5), (1, 35, 4), (2, 60, 8), (2, 5000, 5)):
        campaign.company.act, campaign.company.day = act, day
        contract = offer(campaign, "raid", faction=faction, size=size)
        units = forces.enemy_force(campaign, contract).units
        assert 2 <= len(units) <= size + 2
        points = sum(forces.value_of(campaign, unit) for unit in units)
        assert points == pytest.approx(forces.budget_of(campaign, contract), rel=0.15)


def test_a_setback_shows_in_the_factions_later_forces():
    campaign = founded()

    def grenades():
        units = forces.enemy_force(campaign, offer(campaign, "hunt")).units
        return [item for unit in units for item in unit.gear if item in campaign.catalogue.explosives]

    assert grenades()
    campaign.company.factions["cinder-pack"].setbacks.append("munitions")
    assert not grenades()


def test_the_threat_rises_for_a_smaller_or_a_wounded_team():
    campaign = founded()
    contract, team = offer(campaign), campaign.company.roster[:4]
    whole = forces.threat_of(campaign, contract, team)
    assert forces.threat_of(campaign, contract, team[:1]).title == "Extreme"
    team[0].wounds = 59
    assert forces.threat_of(campaign, contract, team).percent > whole.percent


def test_a_victory_pays_teaches_wounds_and_salvages_what_lies_on_the_field():
    campaign = founded()
    company, contract = campaign.company, offer(campaign, pay=400, salvage=1)
    fallen = forces.enemy_force(campaign, contract).units[0]
    team, debrief = fight(campaign, contract, 0, {1: 50, 2: "dead", 1001: "out"})
    assert (company.credits, company.day, company.step) == (700, 3, 1)
    assert 50 <= team[0].wounds <= 52 and team[0].experience >= 6
    assert company.dead == [team[1]] and team[1] not in company.roster
    assert debrief.salvage == [max(fallen.gear, key=lambda item: market.price(campaign, item))]
    assert company.factions["cinder-pack"].setbacks == ["ground"]


def test_a_defeat_costs_hope_brings_no_salvage_and_the_last_hope_ends_the_run():
    campaign = founded()
    _, debrief = fight(campaign, offer(campaign, pay=400, salvage=3), 1, {1001: "dead"})
    assert (debrief.pay, debrief.salvage, campaign.company.hope) == (140, [], 4)
    campaign.company.hope = 1
    fight(campaign, offer(campaign), 1)
    assert (campaign.company.ending, campaign.company.offers) == ("abandoned", [])


def test_a_result_is_applied_once():
    campaign = founded()
    contract = offer(campaign)
    record = ended(run.set_out(campaign, contract, run.best_team(campaign, contract)), 0)
    run.settle(campaign, record, "")
    with pytest.raises(Refused):
        run.settle(campaign, record, "")
    assert len(campaign.company.history) == 1


def test_the_captured_can_be_rescued_and_a_beaten_company_gets_volunteers_and_a_small_job():
    campaign = founded()
    company = campaign.company
    fight(campaign, offer(campaign, size=7), 1, dict.fromkeys(range(1, 8), "out"))
    captives = list(company.captives)
    assert captives and len(company.roster) == 5
    assert [each.type for each in company.offers[-2:]] == ["prison-break", "patrol"]
    rescue = company.offers[-2]
    record = run.set_out(campaign, rescue, run.best_team(campaign, rescue))
    assert record.scenario.field.goals[0].targets == (captives[0].name,)
    run.settle(campaign, ended(record, 0), "")
    assert not company.captives and all(person in company.roster for person in captives)


def test_a_leader_escapes_returns_stronger_and_can_be_finished():
    campaign = founded()
    first = forces.enemy_force(campaign, offer(campaign, "hunt")).units[0]
    assert fight(campaign, offer(campaign, "hunt"), 1, {LEADER: "out"})[1].leaders == {"cinder-pack": "escaped"}
    again = forces.enemy_force(campaign, offer(campaign, "hunt")).units[0]
    assert again.name == first.name and again.stamina > first.stamina
    assert fight(campaign, offer(campaign, "hunt"), 0, {LEADER: "out"})[1].leaders == {"cinder-pack": "finished"}
    assert forces.enemy_force(campaign, at_finale(campaign, 0)).units[0].name == "Skarn's Heir"
    assert list(forces.enemy_force(campaign, at_finale(campaign, 2)).leaders) == ["the-coil", "meridian-assay"]


def test_twelve_victories_win_the_campaign():
    campaign = founded()
    while not campaign.company.ending:
        run.settle(campaign, ended(run.set_out(campaign, *steward.prepare(campaign)), 0), "")
    company = campaign.company
    assert (company.ending, len(company.history)) == ("won", 12)
    assert company.story[-1].text == campaign.tables.story.won
    assert any(person.perks for person in company.roster)


def test_the_medtank_takes_the_worst_hurt_and_the_hospital_mends_at_once():
    campaign = founded()
    worse, better = campaign.company.roster[:2]
    worse.wounds, better.wounds, worse.trait, better.trait = 90, 40, "steady", "steady"
    wounds.rest(campaign)
    assert (worse.wounds, better.wounds, campaign.company.day) == (60, 31, 3)
    assert worse not in wounds.fit_for(campaign, None)
    wounds.treat(campaign, worse)
    assert (worse.wounds, campaign.company.credits) == (0, 180)


def test_a_perk_changes_the_unit_in_battle():
    campaign = founded()
    person = campaign.company.roster[0]
    person.experience = 14
    with pytest.raises(Refused):
        people.train(campaign, person, "sprinter")
    people.train(campaign, person, "medic")
    people.train(campaign, person, "sprinter")
    scenario = run.set_out(campaign, offer(campaign), [person]).scenario
    unit = scenario.squads[0].units[0]
    assert unit.skills["medic"] == 1
    assert scenario.catalogue.species[unit.species].walk == campaign.catalogue.species[person.trooper.species].walk + 5


def test_gear_replaces_its_like_and_a_refusal_changes_nothing():
    campaign = founded()
    company, person = campaign.company, campaign.company.roster[0]
    market.equip(campaign, person, "blaster")
    assert (person.trooper.gear[0], company.stores) == ("blaster", ["auto-rifle"])
    company.credits = 0
    before = company.model_copy(deep=True)
    for choice in (
        lambda: market.equip(campaign, person, "ke-1000"),
        lambda: market.hire(campaign, company.recruits[0]),
        lambda: market.upgrade(campaign, "drive"),
        lambda: people.rename(campaign, person, company.roster[1].name.upper()),
    ):
        with pytest.raises(Refused):
            choice()
    assert company == before


def test_a_vehicle_goes_along_and_comes_home():
    campaign = founded()
    campaign.company.vehicles = [car := OwnedVehicle(id=99, type="ground-car")]
    fight(campaign, offer(campaign), 0, vehicle=car)
    assert campaign.company.vehicles == [OwnedVehicle(id=99, type="ground-car", damage=0)]


@pytest.mark.parametrize("ironman", [False, True])
def test_only_ironman_has_no_way_back(ironman):
    campaign = founded(ironman=ironman)
    fight(campaign, offer(campaign), 1, {1: "dead"})
    if ironman:
        with pytest.raises(Refused):
            run.go_back(campaign)
    else:
        run.go_back(campaign)
    assert len(campaign.company.dead) == len(campaign.replays) == int(ironman)
