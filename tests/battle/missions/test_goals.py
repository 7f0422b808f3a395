import pytest

from game.model.orders import Board, Fire, Order, Take, Withdraw, Work
from game.tactics.actions.demolish import Demolish
from game.tactics.goals import active_goals, goal_statuses
from game.words.outcomes import outcome_reason, reason_text
from tests.arena import HIT, RULES
from tests.missions import Mission

APART = """
a.....#...A
b.....#...B
......+....
"""
EXIT = "area = { from = [3, 2], to = [4, 2] }"


def goal(kind, more="", side=1):
    return f'[[goals]]\nkind = "{kind}"\n' + (f"side = {side}\n" if side else "") + more.replace("; ", "\n") + "\n"


def states(mission, side=0):
    return [(status.state, status.progress) for status in goal_statuses(mission.battle.view(side))]


@pytest.mark.parametrize("rules", RULES)
def test_the_fall_of_a_named_enemy_wins(rules):
    mission = Mission("a..A.B", goal("kill", 'unit = "A"'), rules, A="wounds = 99", B="luck = 45").load(then=HIT)
    assert [status.targets for status in active_goals(mission.view("a")) if status.squares == ((3, 0),)] == [(1001,)]
    mission.turn(a=Fire((1001,)))
    assert mission.outcome == (0, "goal", "take-out-a")
    assert reason_text(mission.scenario.field, mission.battle.outcome) == "abcdefg met the goal: Take out A"


def test_an_unseen_fall_is_no_progress_that_the_hunters_know_of():
    mission = Mission(APART + "..........C", goal("kill", 'unit = ["A", "B"]'))
    mission.wound("A").turn()
    assert states(mission) == [("active", 0)]
    assert states(mission, None) == [("active", 1)]
    assert active_goals(mission.view("a"))[0].targets == ()


@pytest.mark.parametrize(("fate", "outcome"), [("dead", (1, "goal", "protect-b")), ("unconscious", None)])
def test_to_lose_a_protected_unit_loses_the_battle(fate, outcome):
    assert Mission(APART, goal("protect", 'unit = "b"')).wound("b", fate).turn().outcome == outcome


def test_a_unit_protected_to_the_last_turn_wins():
    mission = Mission(APART, goal("protect", 'unit = "b"'), top="turn_limit = 2")
    assert mission.turn().outcome is None
    assert mission.turn().outcome == (0, "goal", "protect-b")


@pytest.mark.parametrize("rules", RULES)
def test_destroying_a_structure_wins(rules):
    mission = Mission("a.=#A", goal("destroy", "at = [2, 0]"), rules, top="structure = { low-cover = 1 }")
    assert active_goals(mission.view("a"))[0].squares == ((2, 0),)
    assert mission.load(then=HIT, number=max).turn(a=Demolish((2, 0))).outcome == (0, "goal", "destroy-the-target")


def test_wrecking_a_vehicle_wins():
    truck = '[[vehicles]]\ntype = "ground-cycle"\nat = [8, 2]\n'
    bomb = '[[triggers]]\nwhen = { turn = 2 }\ndo = { explode = "td-19", at = [8, 2], count = 20 }\n'
    grid = "a.....#" + "." * 30 + "A\n" + "......#" + "." * 31 + "\n......+" + "." * 31
    mission = Mission(grid, goal("destroy", 'vehicle = "Ground cycle"') + truck + bomb).turn()
    assert mission.truth.vehicles[5000].wrecked and mission.battle.outcome.goal == "destroy-the-target"


@pytest.mark.parametrize("rules", RULES)
def test_an_item_is_taken_dropped_by_the_fallen_and_carried_out(rules, tmp_path):
    mission = Mission(APART, goal("retrieve", EXIT) + '[[items]]\nat = [1, 0]\nname = "Plans"', rules)
    mission.turn(a=Take(mission.marker((1, 0)))).reload(tmp_path)
    assert active_goals(mission.view("a"))[0].targets == (1,)
    mission.wound("a").turn()
    mission.turn(b=Take(mission.marker((0, 0))))
    assert mission.go("b", (3, 2)).outcome == (0, "goal", "carry-out-plans")


@pytest.mark.parametrize("rules", RULES)
def test_a_captive_takes_no_orders_until_freed_and_must_then_be_brought_out(rules, tmp_path):
    mission = Mission(APART.replace("b.....", ".....b"), goal("rescue", EXIT), rules, b="captive = true").turn()
    assert not any(2 in event.prompt.units for event in mission.told("prompted"))
    mission.reload(tmp_path).go("a", (4, 0))
    assert mission["b"].able and mission.outcome is None
    assert mission.go("b", (4, 2)).outcome == (0, "goal", "free-b")


def test_a_captive_sees_nothing_is_not_attacked_and_keeps_no_side_in_the_fight():
    mission = Mission("a+.b.A", b="captive = true")
    assert mission.view("a").enemies == [] and mission.view("A").enemies == []
    assert "captive" in mission.refusal("A", Fire((2,)))
    assert mission.wound("a").turn().outcome == (1, "last_standing", "")


def test_points_stay_held_and_are_counted_by_team():
    points = "area = [" + ", ".join(f"{{ from = [{x}, {y}], to = [{x}, {y}] }}" for x, y in ((0, 0), (2, 2), (10, 0)))
    mission = Mission(APART.replace("......+", "x.....+"), goal("points", points + "]; count = 2", 0), team=(1, 2, 1))
    mission.turn().go("a", (3, 0))
    assert active_goals(mission.view("a"))[0].holders == (0, None, 1)
    assert states(mission.go("x", (2, 2)), 2) == [("active", 1)]
    assert mission.turn().outcome == (0, "goal", "hold-the-points")


CONSOLE = '[[tasks]]\nobject = "console"\nat = [1, 0]\ntitle = "Lock"\n'


@pytest.mark.parametrize("rules", RULES)
def test_goals_in_sequence_wait_and_the_first_does_not_win(rules, tmp_path):
    goals = goal("tasks", 'name = "hack"') + goal("break-out", f'{EXIT}; after = "hack"')
    mission = Mission(APART, goals + CONSOLE, rules).go("b", (3, 2))
    assert states(mission) == [("active", 0), ("waiting", 0)] and mission["b"].up
    mission.reload(tmp_path).load(then=HIT).turn(a=Work(mission.marker((1, 0))))
    assert mission.turn().outcome == (0, "goal", "break-out")


def test_a_hidden_goal_is_in_no_view_until_revealed_and_then_only_in_its_teams(tmp_path):
    mission = Mission(APART, goal("break-out", f'{EXIT}; after = "Lock"; hidden = true; title = "Secret"') + CONSOLE)
    assert "Secret" not in repr(vars(mission.view("a")))
    mission.load(then=HIT).turn(a=Work(mission.marker((1, 0)))).reload(tmp_path)
    assert [status.key for status in active_goals(mission.view("a"))] == ["secret"]
    assert "Secret" not in repr(vars(mission.view("A")))


def test_all_required_goals_win_together_and_an_optional_one_does_not():
    goals = goal("kill", 'unit = "A"; required = true') + goal("break-out", f"{EXIT}; required = true")
    goals += goal("protect", 'unit = "a"; required = true') + goal("kill", 'unit = "B"; optional = true')
    mission = Mission(APART + "..........C", goals)
    assert mission.wound("B").wound("A").turn().outcome is None
    assert mission.go("b", (3, 2)).outcome[:2] == (0, "goal")


@pytest.mark.parametrize(
    ("goals", "winner", "reason"),
    [
        (goal("kill", 'unit = "B"; required = true'), 1, "Turn limit, and foiled: Take out B"),
        (goal("survive", "optional = true", 2), 1, "Turn limit: the optional goals decide"),
        (goal("kill", 'unit = "B"'), 0, "Turn limit: the points standing decide"),
    ],
)
def test_at_the_turn_limit(goals, winner, reason):
    outcome = Mission(APART, goals, top="turn_limit = 1").wound("A").turn().battle.outcome
    assert (outcome.winner, outcome_reason(outcome), outcome.ending) == (winner, reason, "turn_limit")


def test_a_failed_step_fails_what_waits_for_it():
    goals = goal("escort", f'unit = "b"; {EXIT}; name = "first"') + goal(
        "kill", 'unit = "A"; after = "first"; required = true'
    )
    assert Mission(APART, goals).wound("b").turn().outcome == (1, "goal", "take-out-a")


def test_allies_are_the_last_standing_together():
    assert Mission("a#A x#.", team=(1, 2, 1)).wound("A").turn().outcome == (0, "last_standing", "")


def test_a_plain_battle_writes_no_mission_event():
    mission = Mission(APART, goal("break-out", EXIT)).go("a", (3, 2))
    assert mission.outcome == (0, "goal", "break-out") and mission.told("goal") == []


def test_a_target_that_withdraws_has_got_away():
    mission = Mission(APART, goal("kill", 'unit = "A"')).turn(A=Withdraw())
    assert [change.state for change in mission.told("goal", 0)] == ["failed"]
    assert mission.outcome is None


def test_a_target_whose_side_concedes_is_out_of_the_fight():
    mission = Mission(APART + "x..........", goal("kill", 'unit = "A"')).until("A")
    mission.battle.submit([Order(1001, concede=True)])
    assert (mission.turn() if mission.battle.prompt else mission).outcome == (0, "goal", "take-out-a")


@pytest.mark.parametrize(
    ("trigger", "turns"),
    [
        ("when = { turn = 3 }", None),
        ("when = { turn = 1 }\ndelay = 2", None),
        ("when = { door = [6, 2] }", None),
        ("when = { turn = 3 }\nif = 'never'", 3),
        ("when = { turn = 3 }\ndelay = 20", 1),
    ],
)
def test_a_break_out_is_not_hopeless_while_units_may_still_arrive(trigger, turns):
    arrival = 'do = { arrive = { units = [{ name = "c" }] }, side = 1, at = [1, 1] }\n'
    unused = '[[triggers]]\nwhen = { turn = 9 }\ndo = { set = "never" }\n'
    rest = goal("break-out", f"{EXIT}; count = 2; required = true") + f"[[triggers]]\n{trigger}\n{arrival}{unused}"
    mission = Mission(APART, rest, top="turn_limit = 10").turn(a=Withdraw())
    while mission.battle.prompt and mission.battle.turn < 5:
        mission.turn()
    assert (mission.outcome and mission.battle.turn) == turns


@pytest.mark.parametrize(("column", "out"), [(2, True), (3, False)])
def test_a_vehicle_is_at_an_exit_if_any_of_its_squares_is(column, out):
    car = '[[vehicles]]\ntype = "ground-car"\nat = [1, 1]\nside = 1\n'
    exit = goal("break-out", f"area = {{ from = [{column}, 2], to = [4, 2] }}; count = 1")
    mission = Mission(APART, car + exit).turn(a=Board(5000))
    assert (mission.outcome is not None) == out
