"""The chance of winning, now and turn by turn."""

from dataclasses import replace

import pytest

from game import load_map
from game.battle import Battle
from game.bots.judge import Standing, standing_of, win_chance
from game.content.schema.scenario import Goal
from game.match.chances import chance_history, chances_now
from game.match.match import Match
from game.match.players import bot_seats
from game.model.events import Harmed, PhaseBegan
from game.model.mission import FlagChanged
from game.records import Seat
from tests.arena import Arena


@pytest.fixture(scope="module")
def record():
    with Match(load_map("crossroads"), bot_seats(["recruit", "recruit"]), "column", 3) as match:
        match.play_out()
        return match.record()


@pytest.mark.parametrize("contest", ["race", "mission"])
def test_the_judge_is_even_handed_and_likes_a_lead(contest):
    even = Standing(0, 0.5, 0.5, contest=contest)
    assert win_chance(even) == 0.5
    assert win_chance(even._replace(strength=0.2)) > 0.5 < win_chance(even._replace(progress=0.8))
    ours, theirs = Standing(0.2, 0.1, 0.7, 1, 1, contest, 0.3), Standing(-0.2, 0.7, 0.1, -1, -1, contest, -0.3)
    assert win_chance(ours) + win_chance(theirs) == pytest.approx(1)


def test_a_history_runs_from_the_first_turn_to_the_result(record):
    ours, theirs = chance_history(record, 0), chance_history(record, 1)
    assert [swing.turn for swing in ours] == list(range(1, record.turn + 1))
    assert ours[0].before == pytest.approx(0.5, abs=0.02) and ours[-1].after == (record.outcome.winner == 0)
    assert [swing.after for swing in ours[:-1]] == [swing.before for swing in ours[1:]]
    for swing, other in zip(ours, theirs, strict=True):
        assert swing.before + swing.dice + swing.play == pytest.approx(swing.after)
        assert (swing.dice, swing.play) == pytest.approx((-other.dice, -other.play))
        assert record.journal[swing.position].event == PhaseBegan(swing.turn, "initiative")


def test_more_damage_from_the_same_attacks_counts_as_dice(record):
    def spared(entry):
        harm = entry.event
        return (
            entry._replace(event=replace(harm, taken=0)) if isinstance(harm, Harmed) and harm.target < 1000 else entry
        )

    lucky = replace(record, journal=tuple(map(spared, record.journal)))
    before, after = (sum(swing.dice for swing in chance_history(each, 0)) for each in (record, lucky))
    assert after > before + 0.1


def test_nothing_is_told_through_the_fog(record):
    unfinished = record.until(len(record.journal) // 2)
    assert chance_history(unfinished, 0)
    assert chance_history(replace(unfinished, seats=(Seat("You"), record.seats[1])), 0) == []
    assert chances_now(record.blank_view(0).fold(unfinished.journal)) is None
    assert sum(chances_now(record.blank_view(None).fold(unfinished.journal))) == pytest.approx(1)


def test_waves_count_against_a_defence_until_they_have_come():
    scenario = load_map("kestrel-hill")
    with Battle(scenario, seed=0) as battle:
        view = battle.view(None).copy()
    assert chances_now(view, scenario.triggers)[0] < chances_now(view)[0] - 0.2
    reserves = {}
    for view.turn in (1, 3, 4, 13, 14):
        reserves[view.turn] = standing_of(view, 0, scenario.triggers).reserves
    assert reserves[1] == reserves[3] < reserves[4] < reserves[13] < reserves[14] == 0


def test_in_a_mission_a_lead_won_by_fighting_counts_for_more_than_one_given_at_the_start():
    goals = [Goal(kind="break-out", title="Out", side=0, squares=[(0, 0)])]
    given = standing_of(Arena(".....ab...A", goals=goals).truth, 0)
    arena = Arena(".....ab...AB", goals=goals)
    view, fallen = arena.truth.copy(), arena["B"]
    view.place(replace(fallen, health=replace(fallen.health, fate="dead")))
    won = standing_of(view, 0)
    assert (given.strength, given.muster, won.strength, won.muster) == pytest.approx((1 / 3, 1 / 3, 1 / 3, 0))
    assert win_chance(won) > win_chance(given)


def test_a_wave_that_has_been_called_off_no_longer_counts():
    scenario = load_map("bar-the-doors")
    with Battle(scenario, seed=0) as battle:
        view = battle.view(None).copy()
    before = chances_now(view, scenario.triggers)[0]
    view.mission = view.mission.after(FlagChanged("caved", True))
    assert chances_now(view, scenario.triggers)[0] > before + 0.03


def test_a_score_that_needs_more_turns_than_are_left_is_too_late():
    with Battle(load_map("bar-the-doors"), seed=0) as battle:
        view, standings = battle.view(None).copy(), {}
    for view.turn in (9, 10):
        standings[view.turn] = standing_of(view, 0), standing_of(view, 1)
    assert [each.too_late for each in (*standings[9], *standings[10])] == [0, 0, 1, -1]
    assert win_chance(standings[10][0]) > win_chance(standings[10][0]._replace(too_late=0))


def test_wounding_the_target_counts_for_more_than_wounding_its_guard():
    goals = [Goal(kind="kill", title="Fell it", side=0, targets=["A"], count=1)]
    arena, chances = Arena("ab...AB", goals=goals), {}
    for letter in "AB":
        view, unit = arena.truth.copy(), arena[letter]
        view.place(replace(unit, health=replace(unit.health, points=unit.health.full // 5)))
        chances[letter] = standing_of(view, 0).wounds, chances_now(view)[0]
    assert chances["A"][0] == pytest.approx(0.8, abs=0.02) and chances["B"][0] == 0
    assert chances["A"][1] > chances["B"][1]


def test_a_break_out_is_judged_by_the_last_unit_that_it_needs():
    def standing(grid):
        goals = [Goal(kind="break-out", title="Out", side=0, squares=[(0, 0)], count=2)]
        return standing_of(Arena(grid, goals=goals).truth, 0)

    near, far = standing(".a........b.........c.A"), standing(".a..................bcA")
    assert (near.homing, far.homing) == pytest.approx((20 / 40, 20 / 60))
    assert win_chance(near) > win_chance(far)


def test_three_teams_share_the_chance():
    first, second, third = chances_now(Arena("ab...A...x").battle.view(None))
    assert first > second == third and first + second + third == pytest.approx(1)
