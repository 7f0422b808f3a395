"""Judging, on the truth: what becomes of each goal, and whether that decides the battle."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal

from game.content.io.names import canonical
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import Goal, Scenario
from game.content.schema.triggers import GoalEnds, RevealGoal
from game.model.components import TaskProgress
from game.model.events import Outcome, OutcomeCause
from game.model.mission import Departed
from game.model.state import BattleState
from game.tactics.goals.rules import GoalRules, got_away, is_classic, leader_of, recorded_state, rules_of, teams_of


def in_state(field: BattleState, *states: str) -> Iterator[GoalRules]:
    """Each team's revealed goals that are in one of these states."""
    for key, goal in field.mission.goals.items():
        teams = (team for team in teams_of(field, goal) if recorded_state(field, key, team) in states)
        yield from (rules_of(field, key, team) for team in teams)


def steps_of(scenario: Scenario) -> set[str]:
    """The goals that only lead on to others, and so do not win by themselves."""
    deciding = {key: goal for key, goal in scenario.goals.items() if goal.required is not False}
    steps = {canonical(name) for goal in deciding.values() for name in goal.after}
    for trigger in scenario.triggers:
        revealed = {canonical(action.goal) for action in trigger.do if isinstance(action, RevealGoal)}
        if isinstance(trigger.when, GoalEnds) and trigger.when.kind == "met" and revealed & deciding.keys():
            steps.add(canonical(trigger.when.goal))
    return steps


def opening(field: BattleState, goal: Goal, team: int, keys: Collection[str]) -> Literal["active", "failed"] | None:
    """What becomes of a goal that waits for others; None if it must wait on. `keys` has the hidden goals too."""
    states = {_state_of(field, canonical(name), team, keys) for name in goal.after}
    return "failed" if "failed" in states else "active" if states == {"met"} else None


def _state_of(field: BattleState, name: str, team: int, keys: Collection[str]) -> str:
    """Of a goal, for this team if it has it and else for its owner; or of a task."""
    if name in field.mission.goals:
        teams = teams_of(field, field.mission.goals[name])
        return recorded_state(field, name, team if team in teams else teams[0])
    if name in keys:
        return "waiting"
    things = (marker.thing for marker in field.markers.values())
    jobs = [t for t in things if isinstance(t, TaskProgress) and canonical(field.map.tasks[t.task].title) == name]
    if any(job.done_by is not None for job in jobs):
        return "met"
    return "failed" if jobs and all(job.failed for job in jobs) else "active"


def result(rules: GoalRules, turn_over: bool, coming: Iterable[Trooper]) -> Literal["met", "failed"] | None:
    last = rules.field.turn >= rules.field.map.turn_limit
    due = {"at once": True, "each turn": turn_over, "last turn": turn_over and last}[rules.judged]
    if due and rules.progress() >= rules.goal.count:
        return "met"
    return "failed" if rules.is_hopeless(coming) else None


def classic_scores(field: BattleState, raced: tuple[int, ...]) -> tuple[int, ...]:
    """The battle's `scores`: those of its plain zones if it has any, and else each side's progress."""
    classic = [each for each in in_state(field, "active", "met", "failed") if is_classic(field, each.goal)]
    if any(each.scored for each in classic):
        return raced
    return tuple(sum(e.progress() for e in classic if e.team == field.team_of(side)) for side in range(len(raced)))


def outcome_of(field: BattleState, turn_over: bool, steps: Collection[str], awaited: set[int]) -> Outcome | None:
    """How the battle has ended, if it has. `awaited` are the teams with reinforcements on the way."""
    failed = list(in_state(field, "failed"))
    fatal = {e.team: e for e in failed if e.goal.required or (e.judged == "last turn" and e.goal.required is None)}
    if won := {each.team: each for each in _winning_goals(field, steps) if each.team not in fatal}:
        return _goals_met(field, won)
    units, sides = field.units.values(), range(len(field.map.sides))
    standing = {field.team_of(side) for side in sides if any(u.awake for u in units if u.sheet.side == side)}
    fighting = sorted((standing | awaited) - fatal.keys())
    last = min(fighting, default=None)
    for each in fatal.values():
        if each.goal.otherwise is not None or len(fighting) < 2:
            return _by_goal(last if each.goal.otherwise is None else each.goal.otherwise, "foiled", each)
    if len(fighting) < 2:
        return _last_standing(field, last)
    for each in failed:
        if each.goal.otherwise is not None:
            return _by_goal(each.goal.otherwise, "foiled", each)
    return _at_the_limit(field, fighting, steps) if turn_over and field.turn >= field.map.turn_limit else None


def _by_goal(winner: int | None, cause: OutcomeCause, rules: GoalRules) -> Outcome:
    return Outcome.of(winner, cause, rules.key, rules.goal.title)


def _winning_goals(field: BattleState, steps: Collection[str]) -> Iterator[GoalRules]:
    """A goal wins by itself, or as the last of those required. To have kept something so far is enough."""
    required = (each for each in in_state(field, "waiting", "active") if each.goal.required)
    unmet = {each.team for each in required if each.judged != "last turn" or each.state == "waiting"}
    for each in in_state(field, "met"):
        if each.key not in steps and (each.goal.required is None or (each.goal.required and each.team not in unmet)):
            yield each


def _goals_met(field: BattleState, won: dict[int, GoalRules]) -> Outcome:
    if len(won) == 1:
        (only,) = won.values()
        return _by_goal(only.team if only.goal.side is None else only.goal.side, "met", only)
    winner = _most_points_standing(field, won)
    return Outcome.of(winner, "met_together", "" if winner is None else won[winner].key)


def _last_standing(field: BattleState, winner: int | None) -> Outcome:
    if winner is None:
        return Outcome.of(None, "nobody_left")
    enemies = (unit for unit in field.units.values() if field.hostile(winner, unit.side))
    fled = any((gone := unit.get(Departed)) and gone.withdrew and gone.turn == field.turn for unit in enemies)
    return Outcome.of(winner, "withdrawn" if fled else "last_standing")


def _at_the_limit(field: BattleState, teams: list[int], steps: Collection[str]) -> Outcome:
    unmet = [each for each in in_state(field, "waiting", "active") if each.goal.required is not False]
    for each in (each for each in unmet if each.scored and not each.goal.required and each.key not in steps):
        if (leader := leader_of({team: rules_of(field, each.key, team).progress() for team in teams})) is not None:
            return _by_goal(leader, "limit_ahead", each)
    for each in unmet:
        if each.goal.otherwise is not None:
            return _by_goal(each.goal.otherwise, "limit_foiled", each)
    short = {each.team: each for each in unmet if each.goal.required}
    left = [team for team in teams if team not in short] or teams
    if len(left) == 1:
        return _by_goal(left[0], "limit_foiled", next(iter(short.values())))
    extras = [each.team for each in in_state(field, "met") if each.goal.required is False]
    best = [team for team in left if extras.count(team) == max(map(extras.count, left))]
    return Outcome.of(_most_points_standing(field, best), "limit_optional" if len(best) == 1 else "limit_points")


def _most_points_standing(field: BattleState, teams: Iterable[int]) -> int | None:
    standing = [unit for unit in field.units.values() if unit.awake or got_away(unit)]
    return leader_of({team: sum(u.sheet.points for u in standing if field.team_of(u.side) == team) for team in teams})
