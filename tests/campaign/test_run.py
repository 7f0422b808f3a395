import pytest

from game.campaign import projects, run, simulation
from game.campaign.company import growth, market, people
from game.campaign.enemy.forces import enemy_force
from game.campaign.enemy.threat import best_team
from game.campaign.outfitting import gain_from, outfit
from game.campaign.shop import restock
from game.campaign.state import OwnedVehicle, Refused
from tests.campaign.helpers import ended, fight, founded, offer, with_numbers

LEADER = 1001


def test_the_founding_companies_begin_differently():
    companies = [founded(founding=name).company for name in founded().tables.companies]
    assert len({(len(each.roster), each.credits) for each in companies}) == len(companies) >= 3
    assert all(person.trooper.talents for each in companies for person in each.roster)
    assert len(founded(founding="bad-debt").company.factions["meridian-assay"].moves) == 2


def test_a_victory_pays_teaches_wounds_and_salvages_what_lies_on_the_field():
    campaign = founded()
    company = campaign.company
    contract = offer(campaign, pay=400, parts=2, loot="plasma-gun", recruit="medic", hope=1)
    fallen = enemy_force(campaign, contract).units[0]
    team, debrief = fight(campaign, contract, 0, {1: 50, 2: "dead", 1001: "out"})
    assert (company.credits, company.day, company.step, company.hope) == (700, 3, 1, 8)
    assert 50 <= team[0].wounds <= 52 and team[0].experience >= 6
    assert company.dead == [team[1]] and team[1] not in company.roster and company.roster[-1].role == "medic"
    assert debrief.salvage == [max(fallen.gear, key=lambda item: market.price(campaign, item)), "plasma-gun"]
    assert company.factions["cinder-pack"].parts == 2


def test_a_defeat_pays_for_what_was_done_and_the_last_hope_ends_the_run():
    campaign = founded()
    contract = offer(campaign, pay=400, salvage=3, parts=2)
    enemies = len(enemy_force(campaign, contract).units)
    _, debrief = fight(campaign, contract, 1, {1001: "dead"})
    assert (debrief.pay, debrief.salvage, debrief.parts, campaign.company.hope) == (200 // enemies, [], 0, 6)
    campaign.company.hope = 1
    fight(campaign, offer(campaign), 1)
    assert (campaign.company.ending, campaign.company.offers) == ("abandoned", [])


@pytest.mark.parametrize("kind", ["seize", "defend", "escort"])
def test_conceding_at_once_earns_nothing(kind):
    campaign = founded()
    campaign.company.upgrades["training-deck"] = 1
    contract = offer(campaign, kind)
    debrief = run.settle(campaign, simulation.concede(run.set_out(campaign, contract, best_team(campaign, contract))))
    assert (debrief.conceded, debrief.pay, debrief.parts, debrief.hope) == (True, 0, 0, -1)
    assert not any(person.experience for person in campaign.company.everyone)


def test_a_result_is_applied_once():
    campaign = founded()
    contract = offer(campaign)
    record = ended(run.set_out(campaign, contract, best_team(campaign, contract)), 0)
    run.settle(campaign, record, "")
    with pytest.raises(Refused):
        run.settle(campaign, record, "")
    assert len(campaign.company.history) == 1


def test_a_rescue_names_each_captive_and_puts_each_on_the_field():
    campaign = with_numbers(founded(), "wounds", dies_left=0, captured_left=100)
    company = campaign.company
    captives, _ = fight(campaign, offer(campaign, size=3), 1, dict.fromkeys(range(1, 4), "out"))
    assert company.captives == captives and len(company.roster) == 5
    (rescue,) = (each for each in company.offers if each.type == "prison-break")
    record = run.set_out(campaign, rescue, best_team(campaign, rescue))
    held, goal = [unit for unit in record.scenario.troopers(0).values() if unit.captive], record.scenario.field.goals[0]
    names = [person.name for person in captives]
    assert [unit.name for unit in held[:3]] == list(goal.targets) == names and goal.count == 3
    assert len({unit.at for unit in held}) == len(held) and all(n in record.scenario.field.briefing for n in names)
    run.settle(campaign, ended(record, 0), "")
    assert not company.captives and all(person in company.roster for person in captives)


def test_a_beaten_company_gets_volunteers_and_a_small_job():
    campaign = founded()
    fight(campaign, offer(campaign, size=7), 1, dict.fromkeys(range(1, 8), "out") | dict.fromkeys((1, 2, 3), "dead"))
    assert len(campaign.company.roster) == 5 and campaign.company.offers[-1].type == "patrol"


def test_a_leader_escapes_returns_stronger_and_can_be_finished():
    campaign = founded()
    first = enemy_force(campaign, offer(campaign, "hunt")).units[0]
    assert fight(campaign, offer(campaign, "hunt"), 1, {LEADER: "out"})[1].leaders == {"cinder-pack": "escaped"}
    again = enemy_force(campaign, offer(campaign, "hunt")).units[0]
    assert again.name == first.name and again.stamina > first.stamina
    assert fight(campaign, offer(campaign, "hunt"), 0, {LEADER: "out"})[1].leaders == {"cinder-pack": "finished"}


def test_a_level_offers_three_of_the_roles_talents_and_two_gunners_get_different_offers():
    campaign = founded()
    gunners = [person for person in campaign.company.roster if person.role == "gunner"]
    for person in gunners:
        person.experience = 8
    first, second = offers = [growth.growth_choices(campaign, person) for person in gunners]
    assert len(first) == len(second) == 3 and set(first) != set(second)
    assert all("gunner" in campaign.catalogue.talents[name].roles for each in offers for name in each)
    with pytest.raises(Refused):
        growth.train(campaign, gunners[0], "revive")
    growth.train(campaign, gunners[0], first[2])
    unit = run.set_out(campaign, offer(campaign), gunners).scenario.squads[0].units[0]
    assert (unit.kind, unit.talents[1], unit.skills["projectile"]) == ("gunner", first[2], 4)


def test_perks_scars_and_projects_change_the_unit_in_battle_and_renaming_keeps_the_portrait():
    campaign = founded()
    person, company = campaign.company.roster[0], campaign.company
    person.trait, person.perks, person.scars, portrait = "steady", ["sprinter"], ["limp"], person.name
    company.upgrades = {"plate-shop": 2, "cold-sleep": 1}
    people.rename(campaign, person, "Someone Else")
    scenario = run.set_out(campaign, offer(campaign), [person]).scenario
    unit, species = scenario.squads[0].units[0], campaign.catalogue.species[person.trooper.species]
    assert scenario.catalogue.species[unit.species].walk == species.walk + 5 - 2
    assert (unit.stamina, unit.portrait) == (person.trooper.stamina + 16, portrait)
    assert scenario.catalogue.numbers.care.bleed_out == campaign.catalogue.numbers.care.bleed_out + 2


def test_a_project_takes_its_factions_parts():
    campaign = founded()
    company = campaign.company
    company.factions["the-coil"].parts = 9
    with pytest.raises(Refused, match="Pack scrap"):
        projects.build(campaign, "belt-feed")
    company.factions["cinder-pack"].parts = 3
    projects.build(campaign, "belt-feed")
    assert (company.stores, company.credits, company.factions["cinder-pack"].parts) == (["machine-gun"], 150, 1)


def test_the_shop_is_short_has_one_of_each_and_a_refusal_changes_nothing():
    campaign = founded()
    company, person = campaign.company, campaign.company.roster[0]
    assert len(company.shop) == 5
    company.shop = ["blaster", "ke-1000"]
    market.equip(campaign, person, "blaster")
    assert (person.trooper.gear[0], company.stores, company.shop) == ("blaster", ["auto-rifle"], ["ke-1000"])
    company.credits = 0
    before = company.model_copy(deep=True)
    for choice in (
        lambda: market.equip(campaign, person, "ke-1000"),
        lambda: market.hire(campaign, company.recruits[0]),
        lambda: projects.build(campaign, "drive"),
        lambda: people.rename(campaign, person, company.roster[1].name.upper()),
    ):
        with pytest.raises(Refused):
            choice()
    assert company == before


@pytest.mark.parametrize("founding", ["second-wind", "last-call", "harvest-guard"])
def test_the_shop_always_has_something_that_someone_would_fight_better_with(founding):
    campaign = founded(founding=founding)
    for campaign.seed in range(8):
        restock(campaign)
        assert max(gain_from(campaign, person, campaign.company.shop[0]) for person in campaign.company.roster) >= 5


def test_outfitting_says_what_it_replaced_and_what_that_gained():
    campaign = founded()
    campaign.company.stores = ["machine-gun", "bow"]
    (swap,) = outfit(campaign, campaign.company.roster[0], buying=False)
    assert (swap.item, swap.replaced, swap.price) == ("machine-gun", ["auto-rifle"], 0) and swap.gain > 3


def test_a_vehicle_goes_along_and_comes_home():
    campaign = founded()
    campaign.company.vehicles = [car := OwnedVehicle(id=99, type="ground-car")]
    fight(campaign, offer(campaign, salvage=0), 0, vehicle=car)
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
