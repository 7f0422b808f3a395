import pytest

from game.bots import make_bot
from game.content.maps import load_map, map_names
from game.model.orders import Aid, Carry, Move, Order, PickUp, PutDown, Take, Withdraw
from game.model.view import View
from game.tactics.status import states_of
from game.tactics.withdrawal import way_out
from tests.arena import HIT, RULES
from tests.missions import Mission

APART = """
...ab.#...A
......#...B
......+....
"""


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fate", ["unconscious", "dead"])
def test_a_fallen_friend_goes_with_its_carrier_who_can_only_walk(rules, fate, tmp_path):
    mission = Mission(APART, rules=rules).wound("b", fate).turn(a=Carry(2)).reload(tmp_path)
    assert "only walk" in mission.refusal("a", Move(((2, 0),), "run"))
    assert "encumbered" in states_of(mission.truth, mission["a"])
    mission.go("a", (1, 1)).turn(a=PutDown()).go("a", (4, 2))
    assert mission["b"].square == mission.view("a").units[2].square == (1, 1)


def test_carrying_ends_when_the_carrier_falls_or_the_friend_comes_round():
    mission = Mission(APART.replace("......+", "c.....+")).wound("b", "unconscious").turn(a=Carry(2))
    assert mission.turn(a=Aid(2))["b"].up and "carries nobody" in mission.refusal("a", PutDown())
    mission.wound("b").turn(a=Carry(2)).wound("a").go("c", (2, 1))
    assert mission.refusal("c", Carry(2)) is None


def test_only_a_fallen_friend_in_reach_can_be_carried():
    mission = Mission("a.b.cA.B").wound("b").wound("A")
    assert "not within reach" in mission.refusal("a", Carry(2)) and "own team" in mission.refusal("c", Carry(1001))
    assert "has not fallen" in mission.refusal("a", Carry(3))


def test_a_body_moved_out_of_sight_stays_where_it_was_seen_until_that_square_is_seen_again(tmp_path):
    mission = Mission(APART.replace("...ab.#...A", "a#..b./...A").replace("......#...B", ".#....#....")).wound("b")
    mission.go("A", (10, 2)).go("a", (1, 2)).go("a", (3, 1))
    before = mission.view("A")
    mission.turn(a=Carry(2)).go("a", (1, 2)).go("a", (0, 0)).reload(tmp_path)
    assert mission.view("A").units[2] == before.units[2] and before.units[2].square == (4, 0)
    view = mission.go("A", (10, 0)).view("A")
    assert 2 not in view.units and view.known(2).square == (4, 0)


def test_an_unconscious_vip_can_be_carried_to_the_exit():
    goal = '[[goals]]\nkind = "escort"\nside = 1\nunit = "b"\narea = { from = [1, 0], to = [1, 0] }'
    mission = Mission(APART, goal).wound("b", "unconscious").turn(a=Carry(2))
    assert mission.go("a", (1, 0)).outcome == (0, "goal", "bring-b-through")


@pytest.mark.parametrize("rules", RULES)
def test_a_side_withdraws_by_its_own_edge_with_its_fallen(rules, tmp_path):
    mission = Mission(APART, rules=rules).wound("b", "unconscious")
    assert "own edge" in mission.refusal("a", Withdraw())
    mission.turn(a=Carry(2)).go("a", (0, 1), Withdraw()).reload(tmp_path)
    assert mission.outcome == (1, "withdrawal", "")
    assert [mission[letter].health.fate for letter in "ab"] == ["escaped", "escaped"]


def test_withdrawing_is_no_break_out_and_leaves_the_missions_objects():
    rest = '[[goals]]\nkind = "break-out"\nside = 1\narea = { from = [5, 2], to = [5, 2] }\n'
    mission = Mission(APART, rest + '[[items]]\nat = [2, 0]\nname = "Plans"')
    mission.turn(a=Take(mission.marker((2, 0)))).go("a", (0, 0), Withdraw())
    assert mission.outcome is None and mission.truth.markers[mission.marker((0, 0))].thing.title == "Plans"


def test_a_map_can_move_the_way_out_or_shut_it():
    assert Mission(APART, "[[exits]]\nside = 1\narea = { from = [3, 0], to = [3, 0] }").refusal("a", Withdraw()) is None
    assert "no withdrawing" in Mission("a#A", top="withdrawal = false").refusal("a", Withdraw())


@pytest.mark.parametrize("name", map_names())
def test_enemies_on_a_shipped_map_have_different_ways_out(name):
    scenario = load_map(name)
    view = View(scenario.field, scenario.catalogue, "column", None)
    enemy = next(side for side in range(len(scenario.squads)) if view.hostile(0, side))
    assert not scenario.field.withdrawal or 0 != way_out(view, 0) != way_out(view, enemy) != 0


def test_gear_on_the_map_is_known_once_seen_and_can_be_taken():
    gear = {(2, 0): '"frag-grenade"\ncount = 2', (2, 1): '"skeinsuit"', (3, 1): '"auto-pistol"', (8, 0): '"medkit"'}
    mission = Mission(APART, "".join(f"[[items]]\nat = {list(at)}\ngear = {name}\n" for at, name in gear.items()))
    assert {marker.square for marker in mission.view("a").markers.values()} == {(2, 0), (2, 1), (3, 1)}
    for action, square in ((Take, (2, 0)), (Take, (2, 1)), (PickUp, (3, 1))):
        mission.load(then=HIT).turn(a=action(mission.marker(square)))
    kit = mission["a"].kit
    assert (kit.count("frag-grenade"), kit.suit, kit.arms[0].name) == (2, "skeinsuit", "auto-pistol")


def play_first_side(mission, turns):
    bot, battle = make_bot("veteran", 1), mission.battle
    while (prompt := battle.prompt) and battle.turn <= turns:
        idle = [Order(id) for id in prompt.units]
        battle.submit(idle if prompt.side else bot.decide(battle.view(0), prompt))
    return mission


ROUT = "." * 20 + "abcde" + "." * 30 + "ABCDE"


@pytest.mark.parametrize("rules", RULES)
def test_a_hopelessly_beaten_bot_withdraws(rules):
    mission = Mission(ROUT, rules=rules).wound("b").wound("c").wound("d").wound("e")
    assert play_first_side(mission, 4).outcome == (1, "withdrawal", "")


@pytest.mark.parametrize(("fallen", "rest"), [("bcd", ""), ("bcde", '[[goals]]\nkind = "survive"\nside = 1')])
def test_a_bot_with_strength_or_hope_stays(fallen, rest):
    mission = Mission(ROUT, rest)
    for letter in fallen:
        mission.wound(letter)
    assert play_first_side(mission, 3).told("handling") == []
