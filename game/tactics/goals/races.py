"""Races: the goals whose scores every side knows, and how each would end at the present rate."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from game.content.schema.scenario import Goal
from game.model.view import View
from game.tactics.goals.rules import GOAL_RULES, is_classic, leader_of, recorded_state, rules_of, teams_of


class Race(NamedTuple):
    key: str
    goal: Goal
    scores: dict[int, int]
    """By team."""
    rates: dict[int, Fraction]
    """Points a turn, by team."""
    first: tuple[int, ...]
    """The teams that get there first at this rate; none if time runs out before."""
    turns: int
    """Until then, or until the turn limit. The turn in play counts."""
    ahead: int | None
    """The team that has most points by then."""


def turns_left(view: View) -> int:
    """The turn in play counts."""
    return view.map.turn_limit - max(1, view.turn) + 1


def races(view: View) -> Iterator[Race]:
    """Those that are still open. An enemy's is among them if its score is public."""
    for key, goal in view.mission.goals.items():
        teams, kind = teams_of(view, goal), GOAL_RULES[goal.kind]
        own = [team for team in teams if view.side is None or not view.hostile(view.side, team)]
        if own and all(recorded_state(view, key, team) != "active" for team in own):
            continue
        if kind.scored:
            scores = {team: rules_of(view, key, team).progress() for team in teams}
            yield _race(view, key, scores, _last_turns_rates(view, key, teams))
        elif kind.tallied and all(_fills_the_score(view, goal, team) for team in teams):
            scores = {team: max(view.scores[team], rules_of(view, key, team).progress()) for team in teams}
            yield _race(view, key, scores, {team: Fraction(scores[team], max(1, view.turn - 1)) for team in teams})


def _fills_the_score(view: View, goal: Goal, team: int) -> bool:
    """Whether the battle's score for this team is that goal's progress, and nothing else."""
    classic = [each for each in view.map.goals if is_classic(view, each)]
    return [each for each in classic if team in teams_of(view, each) or GOAL_RULES[each.kind].scored] == [goal]


def _last_turns_rates(view: View, key: str, teams: list[int]) -> dict[int, Fraction]:
    """Ground pays whoever holds it now, so only the last turn's end tells the rate."""
    name = "" if is_classic(view, view.mission.goals[key]) else key
    last = {team: view.last_scored.get((name, team), -1) for team in teams}
    return {team: Fraction(last[team] == max(0, view.turn - 1, *last.values())) for team in teams}


def _race(view: View, key: str, scores: dict[int, int], rates: dict[int, Fraction]) -> Race:
    goal = view.mission.goals[key]
    needs = {team: max(1, ceil((goal.count - scores[team]) / rate)) for team, rate in rates.items() if rate}
    turns = min([turns_left(view), *needs.values()])
    first = tuple(team for team, needed in needs.items() if needed == turns)
    ahead = leader_of({team: int(score + rates[team] * turns) for team, score in scores.items()})
    return Race(key, goal, scores, rates, first, turns, ahead)
