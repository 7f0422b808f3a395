"""The squad plan: the model by worked examples, the choice on small boards, and the orders that serve it."""

import pytest

from game import Battle, load_map
from game.bots import finish, make_bot
from game.bots.utility.analysis.planning.choice import Freedom, best_plan
from game.bots.utility.analysis.planning.model import Board, Clock, Deployment, Force, play_forward
from game.bots.utility.profile import load_profile
from game.content.schema.scenario import Goal
from game.model.plans import SquadPlan
from game.tactics.forecast import forecast
from game.words.plans import plan_text
from tests.arena import Arena
from tests.bots.helpers import expert

FIGURES = load_profile("elite", "column").plan
GAPS = ((0, 1, 1), (1, 0, 2), (1, 2, 0))


def three_points(ours, theirs, holders=(0, 0, 0), scores=(0, 0)):
    forces = [tuple(Force(1.0, turns, turns.index(min(turns))) for turns in team) for team in (ours, theirs)]
    return Board(*forces, holders, GAPS, True, tuple(Clock(2, score, 6) for score in scores))


def chosen(board, **taste):
    return best_plan(board, Freedom(tuple(range(len(board.ours))), (), False, 1.0), FIGURES, tuple(taste.items()))


def test_forces_at_one_site_wear_each_other_down():
    board = Board((Force(1.0, (1,)),) * 4, (Force(1.0, (1,)),) * 2, (0,), ((0,),), False, (None, None))
    figures = FIGURES.model_copy(update={"turns": 1, "attrition": 0.25})
    standing = play_forward(board, Deployment((0,) * 4, 0), Deployment((0,) * 2, 0), figures)
    assert standing.strength == pytest.approx((3.5 - 1) / (3.5 + 1))


def test_a_site_scores_from_the_turn_of_arrival():
    board = Board((Force(1.0, (3,)),), (Force(1.0, (9,)),), (0,), ((0,),), False, (Clock(1, 1, 8), Clock(1, 0, 8)))
    figures = FIGURES.model_copy(update={"turns": 5})
    standing = play_forward(board, Deployment((0,), 0), Deployment((0,), 0), figures)
    assert (standing.progress, standing.enemy_progress) == pytest.approx((4 / 8, 0))


def test_an_empty_enemy_point_is_taken_before_it_wins_the_battle():
    board = three_points([(1, 1, 3)] * 3, [(1, 2, 2)] * 5, holders=(-1, -1, 1), scores=(0, 5))
    plan = chosen(board)
    assert (plan.kind, plan.site) == ("deny", 1)


def test_a_wounded_holder_keeps_its_point_against_one_fresh_enemy():
    board = Board((Force(0.2, (1,)),), (Force(1.0, (1,)),), (1,), ((0,),), True, (Clock(1, 0, 1), Clock(1, 0, 1)))
    figures = FIGURES.model_copy(update={"turns": 1, "attrition": 0})
    standing = play_forward(board, Deployment((0,), 0), Deployment((0,), 0), figures)
    assert standing.progress > 3 * standing.enemy_progress


def test_taste_settles_a_close_choice():
    board = three_points([(1, 2, 2)] * 6, [(2, 2, 2)] * 6, holders=(0, -1, 1))
    assert [chosen(board, **{kind: 0.3}).kind for kind in ("mass", "raid")] == ["mass", "raid"]


def points_arena(**sheets):
    points = (((20, 0),), ((2, 0),), ((50, 0),))
    goal = Goal(kind="points", title="Hold", squares=sum(points, ()), points=points, hold=2, count=6)
    return Arena("." * 8 + "abcd" + "." * 170 + "A", "column", goals=[goal], **sheets).until("a")


def plan_in(arena, level="elite"):
    return finish(make_bot(level, 1).deliberate(arena.view("a"), arena.battle.prompt)).plan


def test_the_medic_is_not_sent_off_alone():
    plain = points_arena()
    assert plain.ids["a"] in plan_in(plain).detached
    arena = points_arena(a=expert("auto-rifle", "medkit") | {"skills": {"medic": 2}})
    assert plan_in(arena).detached and arena.ids["a"] not in plan_in(arena).detached


def test_the_recruit_has_no_plan():
    assert plan_in(points_arena(), "recruit") is None


@pytest.mark.parametrize("name", ["beast-pit", "blackout", "convoy", "cordon", "kestrel-hill", "spillway"])
def test_there_is_a_plan_for_goals_of_other_kinds(name):
    plans = []
    with Battle(load_map(name), "column", 1) as battle:
        while battle.turn < 2:
            prompt = battle.prompt
            decision = finish(make_bot("veteran", 1).respond(battle.view(prompt.side), prompt))
            plans.append(decision.plan)
            battle.submit(decision.orders)
    assert any(plans)


def test_a_plan_names_its_places():
    with Battle(load_map("mill-river"), "column", 1) as battle:
        view = battle.view(0)
    raid = SquadPlan("raid", (42, 5), (40, 22), (1, 2))
    assert plan_text(raid, view) == "The plan: 2 units raid Upper Bridge, while the rest fight for The Eyot."
    assert plan_text(SquadPlan("mass", (0, 0), (0, 0)), view) == "The plan: concentrate on the north-west."


def test_a_plan_that_the_moves_do_not_serve_is_told_as_put_off():
    arena = Arena("." * 20 + "ab" + "." * 20 + "A")
    view, corner = arena.view("a"), (0, 0)
    plan = SquadPlan("mass", corner, corner, (), ((1, corner), (2, corner)))

    def told(*ends):
        moves = [arena.order(letter, arena.path(letter, (x, 0))) for letter, x in zip("ab", ends, strict=True)]
        return plan_text(plan, view, after=forecast(view, moves))

    assert told(18, 23) == "The plan: concentrate on the north-west."
    assert told(23, 24) == "The plan: deal with the enemy first, and leave the north-west for later."


def test_a_split_tells_where_each_part_is_bound_but_for_those_that_the_player_has_ordered():
    with Battle(load_map("mill-river"), "column", 1) as battle:
        view = battle.view(0)
    bridge, eyot, corner = (42, 5), (40, 22), (0, 0)
    split = SquadPlan("split", bridge, eyot, (1,), ((1, bridge), (2, eyot), (3, eyot), (4, corner)))
    told = "The plan: divide the work. 2 units are bound for The Eyot. 1 unit is bound for Upper Bridge."
    assert plan_text(split, view) == f"{told} 1 unit is bound for the north-west."
    assert plan_text(split, view, ordered={4}) == told


def test_a_step_away_from_an_enemy_that_bursts_is_not_put_down_to_a_wind_up():
    arena = Arena("..........aA", "column", A={"kind": "burner", "gear": ()}).until("a")
    reasons = finish(make_bot("elite", 1).deliberate(arena.view("a"), arena.battle.prompt)).reasons
    assert reasons[arena.ids["a"]].startswith("Keeping clear of an enemy that may burst")
