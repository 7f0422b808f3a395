from functools import partial

import pytest

from game.campaign.battles.scenarios import build_scenario
from game.campaign.enemy import forces, missions
from game.campaign.enemy.threat import best_team, threat_of
from game.campaign.founding import new_campaign
from game.campaign.offers import Board
from game.campaign.shop import best_user
from game.content.library import load_library
from game.content.maps.checks import scenario_faults
from game.language.text import Language, tr, use_language
from tests.campaign.helpers import founded, offer, showdown

TABLES = founded().tables


def assert_playable(campaign, contract):
    """And with just the force that the threat counts."""
    force = forces.enemy_force(campaign, contract)
    scenario = build_scenario(campaign, contract, force, campaign.company.roster[: contract.size])
    assert sorted(unit.name for unit in missions.enemies_of(scenario)) == sorted(unit.name for unit in force.units)
    assert scenario_faults(scenario, "") == []
    assert scenario.field.withdrawal and scenario.field.house == ("momentum", "fire-and-move", "bleed-out")
    return force, scenario


@pytest.mark.parametrize("kind", TABLES.contracts)
def test_every_kind_of_contract_is_playable(kind):
    campaign = founded()
    assert_playable(campaign, offer(campaign, kind))


@pytest.mark.parametrize("name", TABLES.missions)
def test_every_written_mission_is_playable_in_each_act(name):
    faction = TABLES.missions[name].faction
    for act, moves in enumerate((0, 4, 8)):
        campaign = founded()
        campaign.company.act = act
        campaign.company.factions[faction].moves = list(TABLES.factions[faction].moves)[:moves]
        if TABLES.factions[faction].finale != name:
            assert_playable(campaign, Board(campaign).add_written(name, TABLES.offers.grades["usual"], 6))
            continue
        force, scenario = assert_playable(campaign, Board(campaign).add_showdown(faction))
        leader = TABLES.factions[faction].leader
        assert [unit.name for unit in force.units if unit.kind == leader.kind] == [leader.title]
        assert any(goal.names(leader.title) for goal in scenario.goals.values())


MISSION = """
name = "Toll"
briefing = "Leader holds the toll."
grid = '''
........................
.11..................22.
.11..................22.
.11..................22.
........................
'''
[[sides]]
squad.units = [
    { name = "One", at = [5, 1], skills = { projectile = 3 }, gear = ["auto-rifle", "skeinsuit"] },
    { name = "Two", skills = { projectile = 3 }, gear = ["auto-rifle", "skeinsuit"] },
    { name = "Guide", vip = true },
]
[[sides]]
squad.units = [
    { name = "Lookout", at = [15, 2], skills = { projectile = 3 }, gear = ["auto-rifle", "skeinsuit"] },
    { name = "Torch", kind = "burner", skills = { beam = 3 }, gear = ["blaster", "skeinsuit"] },
]
[[triggers]]
when = { turn = 3 }
[[triggers.do]]
arrive.units = [{ name = "Late", kind = "rider", gear = ["auto-pistol"] }]
side = 2
area = { from = [20, 0], to = [23, 0] }
"""


def test_a_mission_keeps_its_own_enemies_and_guests_and_lends_what_it_needs(tmp_path):
    (tmp_path / "toll.toml").write_text(MISSION)
    table = '[missions.toll]\ntitle = "Toll"\nfaction = "cinder-pack"\nissue = ["mine"]\nskills = { piloting = 2 }'
    (tmp_path / "mod.toml").write_text(f'kind = "campaign"\n{table}')
    campaign = new_campaign(load_library([tmp_path]), 3)
    contract = Board(campaign).add_written("toll", TABLES.offers.grades["usual"], 6)
    force, scenario = assert_playable(campaign, contract)
    first, second, guide = scenario.troopers(0).values()
    assert (contract.size, first.at, guide.name) == (2, (5, 1), "Guide")
    assert "mine" in first.gear and "mine" not in second.gear and second.skills["piloting"] == 2
    assert [(unit.name, unit.at) for unit in scenario.squads[1].units] == [("Lookout", (15, 2)), ("Torch", None)]
    assert [unit.kind for wave in missions.waves_of(scenario) for unit in wave.squad.units] == ["rider"]
    campaign.company.act = 2
    later = forces.enemy_force(campaign, contract)
    assert sum(unit.stamina for unit in later.units) > sum(unit.stamina for unit in force.units)


def test_a_force_follows_the_calendar_and_never_the_company():
    campaign = founded()
    contract = offer(campaign)
    before = forces.enemy_force(campaign, contract)
    campaign.company.credits, campaign.company.roster = 9000, campaign.company.roster[:1]
    assert forces.enemy_force(campaign, contract) == before
    campaign.company.day = 60
    points = partial(forces.value_of, campaign)
    assert sum(map(points, forces.enemy_force(campaign, contract).units)) > sum(map(points, before.units))


@pytest.mark.parametrize("faction", TABLES.factions)
def test_a_force_is_near_its_budget(faction):
    campaign = founded()
    for act, day, size in ((0, 0, 3), (0, 15, 5), (1, 35, 4), (2, 60, 7), (2, 5000, 5)):
        campaign.company.act, campaign.company.day = act, day
        contract = offer(campaign, "raid", faction=faction, size=size)
        points = sum(forces.value_of(campaign, unit) for unit in forces.enemy_force(campaign, contract).units)
        assert points == pytest.approx(forces.budget_of(campaign, contract), rel=0.15)


@pytest.mark.parametrize("faction", TABLES.factions)
def test_every_move_gains_something_that_is_met_in_battle(faction):
    def battle(moves):
        campaign = founded()
        campaign.company.factions[faction].moves = moves
        contract = Board(campaign).add_generated("hunt", faction, TABLES.offers.grades["usual"], 5)
        return forces.enemy_force(campaign, contract).units, contract.weather

    for name, move in TABLES.factions[faction].moves.items():
        units, weather = battle([name])
        assert weather == move.weather if move.weather else units != battle([])[0], name
        assert all(any(item in unit.gear for unit in units) for item in move.gear), name
        assert not move.unit or TABLES.factions[faction].units[move.unit].kind in [unit.kind for unit in units]


def test_a_setback_shows_in_the_factions_later_forces():
    campaign = founded()

    def grenades():
        units = forces.enemy_force(campaign, offer(campaign, "hunt")).units
        return [item for unit in units for item in unit.gear if item in campaign.catalogue.explosives]

    assert grenades()
    campaign.company.factions["cinder-pack"].setbacks.append("munitions")
    assert not grenades()


def test_a_small_job_meets_none_of_a_schemes_gains():
    campaign = founded()
    job, usual = offer(campaign, "patrol"), offer(campaign)
    before = forces.enemy_force(campaign, job), forces.enemy_force(campaign, usual)
    campaign.company.factions["cinder-pack"].moves = ["hangers-on", "riders"]
    assert forces.enemy_force(campaign, job) == before[0] and forces.enemy_force(campaign, usual) != before[1]


def test_each_faction_yields_rare_gear_that_is_better_than_the_founders_own_and_not_for_sale():
    campaign = founded()
    sold = {item for act in campaign.tables.acts.values() for item in act.shop}
    for faction in campaign.tables.factions.values():
        assert max(best[1] for item in set(faction.loot) - sold if (best := best_user(campaign, item))) >= 10


def test_the_threat_rises_for_a_smaller_or_a_wounded_team():
    campaign = founded()
    contract, team = offer(campaign), campaign.company.roster[:4]
    whole = threat_of(campaign, contract, team)
    assert threat_of(campaign, contract, team[:1]).step == 5
    team[0].wounds = 59
    assert threat_of(campaign, contract, team).percent > whole.percent


def test_the_default_team_is_the_fittest():
    campaign = founded()
    contract = offer(campaign, days=1)
    first = best_team(campaign, contract)
    first[0].wounds = 55
    assert first[0] not in best_team(campaign, contract) and first[1] in best_team(campaign, contract)


def test_all_leaders_at_large_come_to_the_last_battle_and_a_deputy_stands_in():
    campaign = founded()
    states = campaign.company.factions
    states["the-coil"].moves, states["the-coil"].finished, states["cinder-pack"].finished = ["gas"], True, True
    force = forces.enemy_force(campaign, showdown(campaign, 2))
    assert [unit.name for unit in force.units[:2]] == ["The Tenth Voice", "Auditor Vell"]
    assert list(force.leaders) == ["meridian-assay"]


@pytest.mark.parametrize("ground", ["town", "wreck"])
def test_a_cell_full_of_captives_is_playable(ground):
    for seed in range(3):
        campaign = founded(founding="harvest-guard")
        contract, roster = offer(campaign, "prison-break", ground=ground, seed=seed), campaign.company.roster
        scenario = build_scenario(
            campaign, contract, forces.enemy_force(campaign, contract), roster[:2], None, roster[2:]
        )
        assert scenario_faults(scenario, "") == []


def test_a_briefing_that_names_several_captives_is_translated():
    campaign = founded()
    contract, roster = offer(campaign, "prison-break"), campaign.company.roster
    field = build_scenario(
        campaign, contract, forces.enemy_force(campaign, contract), roster[:2], None, roster[2:4]
    ).field
    use_language(Language("de", {"Bring {subject} out": "Hol {subject} heraus"}))
    assert tr(field.goals[0].title) == f"Hol {roster[2].name}, {roster[3].name} heraus"
