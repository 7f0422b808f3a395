from dataclasses import replace

import pytest

from game.campaign import run
from game.campaign.company import people
from game.campaign.offers import new_offers
from game.content.schema.scenario import ParkedVehicle
from game.model.components import Aboard, Dropped, LooseItem, Position
from game.model.events import Changed, Notice, Removed, Sighted
from game.model.extras import Extras
from game.model.mission import Carried, Carrying, Conceded, Departed, GoalChanged, Handled
from game.model.snapshots import Marker
from game.records import Playback
from game.tactics.spawn import new_vehicle, new_weapon
from game.tactics.withdrawal import way_out
from tests.campaign.helpers import DYING, ended, founded, offer, showdown, skip_event, with_numbers

WON, LOST = 0, 1
GONE = Extras((Departed(True, 1),))


class Fight:
    """The company's first two people in a battle whose events the test dictates."""

    def __init__(self, campaign=None, type="seize", **terms):
        self.campaign = campaign or founded()
        self.company = self.campaign.company
        self.team = self.company.roster[:2]
        self.record = run.set_out(self.campaign, offer(self.campaign, type, **{"salvage": 0} | terms), self.team)
        self.view = Playback(self.record).view(len(self.record.journal))
        self.exit = next(iter(self.view.terrain.squares(way_out(self.view, 0))))
        self.middle = self.view.terrain.width // 2, self.view.terrain.height // 2
        self.events = []
        # A map may have drawn a cache, which would be salvage too.
        self.happen(*(Removed(id) for id, marker in self.view.markers.items() if isinstance(marker.thing, LooseItem)))

    def change(self, id, part, **changes):
        self.happen(Changed(id, replace(getattr(self.view.units[id], part), **changes)))

    def happen(self, *events):
        for event in events:
            self.view.apply(event)
            self.events.append(event)

    def lay(self, thing):
        self.happen(Sighted(Marker(900_000 + len(self.events), Position(self.middle), thing)))

    def end(self, winner):
        debrief = run.settle(self.campaign, ended(self.record, winner, events=self.events), "")
        skip_event(self.campaign)
        return debrief


def holding(*captors):
    campaign = founded()
    for captor in captors:
        person = campaign.company.roster.pop()
        person.captor, person.wounds = captor, 90
        campaign.company.captives.append(person)
    return campaign


def deadly():
    """A campaign in which everyone dies who is left lying, and everyone is captured who is left standing."""
    return with_numbers(founded(), "wounds", dies_left=100, captured_left=0, captured_conceding=100, scarred=100)


@pytest.mark.parametrize(
    ("dying", "winner", "condition"), [(True, WON, "fell"), (True, LOST, "dead"), (False, LOST, "fell")]
)
def test_a_victory_or_stabilising_saves_the_fallen_who_may_keep_a_scar(dying, winner, condition):
    fight = Fight(deadly())
    fight.change(2, "health", points=0, fate="out")
    fight.happen(*[Changed(2, DYING)] * dying)
    result = fight.end(winner).people[1]
    assert result.condition == condition
    assert fight.team[1].scars == [result.scar] * (condition == "fell")


def test_conceding_brings_home_only_those_at_a_way_out():
    fight = Fight(deadly())
    fight.change(1, "position", square=fight.exit)
    fight.change(2, "position", square=fight.middle)
    fight.happen(Conceded(0))
    assert [result.condition for result in fight.end(LOST).people] == ["well", "captured"]


def test_saving_a_friend_makes_a_bond_which_shows_in_battle_and_ends_in_grief():
    fight = Fight()
    first, second = fight.team
    fight.change(2, "health", points=0, fate="out")
    fight.happen(Notice("aid", 1, "stabilised", fight.view.units[2].square))
    assert fight.end(WON).bonds == [(first.id, second.id)] and first.deeds[-2].kind == "saved"
    second.wounds = 0
    again = Fight(fight.campaign)
    assert all("drag-line" in unit.talents for unit in again.record.scenario.squads[0].units)
    again.change(2, "health", fate="dead")
    again.end(WON)
    assert first.scars == ["grief"] and "drag-line" not in people.fielded(fight.campaign, first, [first]).talents


def test_three_victories_together_make_a_bond():
    campaign = founded()
    assert [len(Fight(campaign).end(WON).bonds) for _ in range(3)] == [0, 0, 1]


def test_a_side_goal_yields_a_part_and_a_rare_item_even_in_defeat():
    fight = Fight(type="raid", seed=8)
    fight.happen(GoalChanged("prisoner", 0, "met"))
    debrief = fight.end(LOST)
    assert debrief.parts == 1 and debrief.salvage[0] in fight.campaign.tables.factions["cinder-pack"].loot


def test_one_who_is_carried_out_of_a_defeat_comes_home_and_the_bearer_has_a_feat():
    fight = Fight(deadly())
    fight.change(2, "health", points=0, fate="unconscious")
    fight.happen(Handled("carry", 1, 2), Changed(1, GONE), Changed(2, GONE))
    for id in (1, 2):
        fight.change(id, "health", fate="escaped")
    assert [result.condition for result in fight.end(LOST).people] == ["well", "carried"]
    assert (fight.team[1].wounds, fight.team[0].deeds[1].feats, fight.team[0].bond) == (90, 1, fight.team[1].id)


@pytest.mark.parametrize(("place", "condition"), [("exit", "carried"), ("middle", "dead")])
def test_a_friend_in_the_arms_of_someone_at_the_exit_lives(place, condition):
    fight = Fight(deadly())
    fight.change(2, "health", points=0, fate="unconscious")
    fight.happen(Changed(2, DYING))
    fight.change(1, "position", square=getattr(fight, place))
    fight.happen(Handled("carry", 1, 2), Changed(1, Extras((Carrying(2),))), Changed(2, Extras((Carried(1),))))
    assert fight.end(LOST).people[1].condition == condition


@pytest.mark.parametrize(
    ("freed", "fate", "place"),
    [
        (False, "up", "captives"),
        (True, "up", "roster"),
        (True, "escaped", "roster"),
        (True, "unconscious", "captives"),
        (True, "dead", "dead"),
    ],
)
def test_a_lost_rescue_brings_home_only_the_captive_who_got_off_the_field(freed, fate, place):
    campaign = holding("cinder-pack", "cinder-pack")
    present, absent = campaign.company.captives
    fight = Fight(campaign, "prison-break")
    (id,) = (id for id, unit in fight.view.units.items() if unit.sheet.name == present.name)
    if freed:
        fight.change(id, "states", lasting=())
    fight.change(id, "health", fate=fate)
    fight.end(LOST)
    assert present in getattr(campaign.company, place)
    assert absent in campaign.company.captives


def test_each_faction_that_holds_a_captive_has_a_rescue_on_offer():
    campaign = holding("cinder-pack", "the-coil", "cinder-pack", "meridian-assay")
    company = campaign.company
    company.offers = new_offers(campaign)

    def rescues():
        return [each.faction for each in company.offers if each.type == "prison-break"]

    assert rescues() == ["cinder-pack", "the-coil", "meridian-assay"] and len(company.offers) == 6
    company.day, company.captives[1].captured_on, company.roster[0].wounds = 14, 12, 50
    run.rest(campaign)
    assert rescues() == ["the-coil"]


def test_a_leader_is_finished_though_one_of_the_team_has_her_name():
    campaign = founded()
    people.rename(campaign, campaign.company.roster[0], "Mother Skarn")
    fight = Fight(campaign, "hunt")
    assert [unit.id for unit in fight.view.units.values() if unit.sheet.name == "Mother Skarn"] == [1001]
    fight.change(1001, "health", fate="dead")
    assert fight.end(WON).leaders == {"cinder-pack": "finished"}


def test_the_leaders_behind_a_deputy_are_told_apart():
    campaign = founded()
    company = campaign.company
    company.factions["the-coil"].finished, company.factions["the-coil"].moves = True, ["gas"]
    record = run.set_out(campaign, showdown(campaign, 2), company.roster[:2])
    (vell,) = (id for id, unit in record.scenario.troopers(1).items() if unit.name == "Auditor Vell")
    debrief = run.settle(campaign, ended(record, LOST, {vell: "dead"}), "")
    assert debrief.leaders == {"cinder-pack": "escaped", "meridian-assay": "finished"}


@pytest.mark.parametrize("winner", [WON, LOST])
@pytest.mark.parametrize("gun_is", ["on the ground", "with a friend", "with a fallen enemy"])
@pytest.mark.parametrize("fate", ["up", "dead"])
def test_a_dropped_gun_is_neither_lost_nor_doubled(winner, gun_is, fate):
    fight = Fight(salvage=4)
    gear, (gun, *others) = fight.team[0].trooper.gear, fight.view.units[1].kit.arms
    fight.change(1, "kit", arms=tuple(others))
    fight.change(1, "health", fate=fate)
    if gun_is == "on the ground":
        fight.lay(Dropped(gun))
    elif gun_is == "with a friend":
        fight.change(2, "kit", arms=(gun, *fight.view.units[2].kit.arms))
    else:
        fight.change(1001, "kit", arms=(gun,), items=(), suit="", screen="")
        fight.change(1001, "health", fate="dead")
    assert fight.end(winner).salvage == []
    recovered = gear if winner == WON else [gun.name] * (gun_is == "with a friend")
    assert sorted(fight.company.stores) == (sorted(recovered) if fate == "dead" else [])
    assert fight.team[0].trooper.gear == gear


@pytest.mark.parametrize(("winner", "fate", "kept"), [(WON, "up", True), (LOST, "up", True), (LOST, "dead", False)])
def test_picked_up_gear_comes_home_with_its_bearer_beyond_the_contracts_salvage(winner, fate, kept):
    fight = Fight()
    kit, rifle = fight.view.units[1].kit, new_weapon(fight.campaign.catalogue, "gauss-rifle")
    fight.change(1, "kit", arms=(rifle, *kit.arms), screen="inertia-screen", items=(*kit.items, ("missile-1", 2)))
    fight.change(1, "health", fate=fate)
    fight.lay(LooseItem("telescopic-sight"))
    taken = ["gauss-rifle", "inertia-screen", "missile-1", "missile-1"] if kept else []
    assert sorted(fight.end(winner).salvage) == sorted(fight.company.stores) == taken


@pytest.mark.parametrize(
    ("driver", "fate", "place", "winner", "kept"),
    [
        (1, "up", "middle", WON, True),
        (1, "up", "middle", LOST, True),
        (1, "escaped", "exit", LOST, True),
        (1, "dead", "middle", LOST, False),
        (1001, "up", "exit", WON, False),
    ],
)
def test_a_seized_vehicle_is_kept(driver, fate, place, winner, kept):
    fight = Fight()
    truck = new_vehicle(fight.campaign.catalogue, 7900, ParkedVehicle(type="gun-truck", at=getattr(fight, place)))
    fight.happen(Sighted(truck), Changed(driver, Aboard(truck.id, 0)))
    fight.change(driver, "health", fate=fate)
    fight.end(winner)
    assert [vehicle.type for vehicle in fight.company.vehicles] == ["gun-truck"] * kept
