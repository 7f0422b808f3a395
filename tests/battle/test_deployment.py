"""Deployment before turn 1."""

import pytest

from game import Battle, Direction, IllegalOrder, Move, Order, Watch, load_record, make_bot, placement, save_record
from game.bots import LEVELS, Decision
from game.bots.base import Bot
from game.bots.custom import load_bot
from game.content.maps import parse_map
from game.match import Match, Seat, bot_seats
from game.model.events import audience_of
from game.records import Playback, verify
from tests.arena import RULES
from tests.invariants import check_invariants

every_rulebook = pytest.mark.parametrize("rules", RULES)
FIELD = """
turn_limit = 2
grid = '''
................
..=..........=..
....#...........
................
..*..........*..
................
'''
[[sides]]
deploy = { from = [0, 0], to = [4, 5] }
squad.units = [{ name = "Ash", gear = ["auto-rifle"] }, { name = "Birch" }, { name = "Post", at = [3, 5] }, {}]

[[sides]]
deploy = { from = [11, 0], to = [15, 5] }
squad.units = [{ name = "Thorn", gear = ["auto-rifle"] }, { name = "Ulm" }]

[[vehicles]]
type = "ground-car"
at = [0, 0]
side = 1
crew = 1
"""
CAR, DRIVER = 5000, 4


def deploying(rules="column", text=FIELD, seed=1):
    return Battle(parse_map(text), rules, seed, deploy=True)


def test_nobody_is_asked_unless_the_battle_is_told_to_and_the_side_has_an_area():
    assert Battle(parse_map(FIELD)).prompt.turn == 1
    assert deploying(text='grid = "111............222"').prompt.turn == 1
    assert (deploying().prompt.deploying, deploying().prompt.units) == (True, (1, 2, CAR))


@every_rulebook
def test_units_and_vehicles_stand_as_placed_and_the_rest_keep_the_default(rules):
    battle = deploying(rules)
    default = battle.view(0).units[2].position
    battle.submit([placement(1, (0, 0), Direction.SOUTH, prone=True), placement(CAR, (0, 4), Direction.NORTH)])
    check_invariants(battle)
    battle.submit([])
    check_invariants(battle)
    view = battle.view(0)
    ash = view.units[1].position
    assert (battle.turn, ash.square, ash.facing, ash.prone) == (1, (0, 0), Direction.SOUTH, True)
    assert (view.vehicles[CAR].square, view.units[DRIVER].square, view.units[2].position) == ((0, 4), (0, 4), default)
    assert len(view.enemies) == 2


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ([placement(1, (5, 0))], "outside the deployment area"),
        ([placement(1, (-1, 99))], "outside the deployment area"),
        ([placement(CAR, (4, 0))], "outside the deployment area"),
        ([placement(1, (4, 2))], "cannot stand there"),
        ([placement(1, (3, 5))], "Post is in the way"),
        ([placement(1, (1, 1))], "in the way"),
        ([placement(1, (0, 3)), placement(2, (0, 3))], "Birch is in the way"),
        ([placement(3, (0, 3))], "Post cannot be given an order"),
        ([placement(1001, (0, 3))], "That unit cannot"),
        ([placement(CAR, (0, 4), prone=True)], "cannot lie prone"),
        ([Order(1, action=Watch())], "only be given a square"),
        ([Order(1, Move(((0, 3), (0, 4))))], "only be given a square"),
    ],
)
def test_a_bad_placement_is_refused_with_its_reason(orders, reason):
    battle = deploying()
    with pytest.raises(IllegalOrder, match=reason):
        battle.submit(orders)
    assert battle.prompt.side == 0


@every_rulebook
def test_where_the_enemy_has_deployed_changes_nothing_that_a_side_can_learn(rules):
    def learnt(orders, text):
        battle = deploying(rules, text)
        battle.submit(orders)
        view, prompt = battle.view(1), battle.prompt
        told = [event for audience, event in battle.journal if audience & audience_of(1)]
        return told, view, [make_bot(level, 1).decide(view, prompt) for level in LEVELS]

    other = FIELD.replace("at = [3, 5]", "at = [8, 3]").replace('{ name = "Birch" }', "{}, {}")
    assert learnt([], FIELD) == learnt([placement(1, (4, 0)), placement(CAR, (0, 4))], other)
    assert sorted(learnt([], FIELD)[1].units) == [1001, 1002]


def test_a_hidden_unit_in_the_area_displaces_whoever_is_put_on_it_and_never_refuses():
    battle = deploying(text=FIELD.replace('name = "Ulm"', 'name = "Ulm", at = [0, 5]'))
    battle.submit([placement(1, (0, 5))])
    check_invariants(battle)
    assert battle.view(0).units[1].square in ((0, 4), (1, 5))


def test_bots_vary_their_deployment_with_the_seed_alone():
    battle = deploying()
    view, prompt = battle.view(0), battle.prompt
    plans = [make_bot("veteran", seed).decide(view, prompt) for seed in (0, *range(12))]
    assert plans[0] == plans[1] and len(set(plans)) > 8
    for plan in plans:
        deploying().submit(plan)


def test_a_players_own_bot_is_never_asked_to_deploy(tmp_path):
    (file := tmp_path / "mine.py").write_text("def decide(view, prompt):\n    raise ValueError(prompt)")
    battle = deploying()
    assert {order.unit for order in load_bot(file).decide(battle.view(0), battle.prompt)} == {1, 2, CAR}


@every_rulebook
def test_a_save_between_two_deployments_goes_on_in_secret_and_replays(rules, tmp_path):
    seats = [Seat("Veteran", "veteran"), Seat("You")]
    with Match(parse_map(FIELD), seats, rules, 5, deploy=True) as first:
        first.play_out()
        save_record(first.record(), tmp_path / "save.json")
    with Match.resume(load_record(tmp_path / "save.json"), bot_seats(["veteran"] * 2)) as resumed:
        check_invariants(resumed.battle)
        resumed.play_out()
        record = resumed.record()
    with Match(parse_map(FIELD), bot_seats(["veteran"] * 2), rules, 5, deploy=True) as whole:
        whole.play_out()
        assert whole.record().journal == record.journal
    assert verify(record).finding == 0
    assert Playback(record).from_here(0).turn == 1


def test_a_match_without_deployment_needs_only_deliberate_of_its_bots():
    class Idle(Bot):
        def deliberate(self, view, prompt, fixed=()):
            yield
            return Decision((), {})

    with Match(parse_map(FIELD), bot_seats(["random"] * 2)) as match:
        match.bots = {0: Idle(), 1: Idle()}
        match.play_out()
        assert match.battle.outcome.timeout
