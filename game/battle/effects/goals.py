"""Goals: which have become active, met or failed, and whether that decides the battle."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from game.battle.effects.schedule import awaited_teams, yet_to_arrive
from game.battle.world import World
from game.content.io.names import canonical
from game.content.schema.scenario import Goal
from game.model.components import TaskProgress
from game.model.events import Outcome
from game.model.mission import Departed, GoalChanged, GoalRevealed
from game.tactics.goals import got_away, is_hopeless, progress, recorded_state, teams_of

_MET_AT_ONCE = ("tasks", "kill", "destroy", "rescue")
"""The other kinds are judged at the end of a turn."""


def leader_of(tally: Mapping[int, Any]) -> int | None:
    """The one side that has more than every other."""
    best = [side for side, value in tally.items() if value == max(tally.values())]
    return best[0] if len(best) == 1 else None


def in_state(world: World, *states: str) -> Iterator[tuple[str, Goal, int]]:
    """Each revealed goal in one of these states, with its key and its team."""
    for key, goal in world.mission.goals.items():
        yield from ((key, goal, team) for team in teams_of(world, goal) if recorded_state(world, key, team) in states)


def reveal(world: World, key: str) -> None:
    if key not in world.mission.goals:
        goal = world.script.goals[key]
        world.tell_teams(teams_of(world, goal), GoalRevealed(key, goal))


def settle(world: World, turn_over: bool) -> bool:
    """Bring the state of every goal up to date, and say whether any has changed."""
    first = world.mission
    while True:
        before = world.mission
        for key, goal in world.script.goals.items():
            if goal.after and any(_opening(world, goal, team) for team in teams_of(world, goal)):
                reveal(world, key)
        for key, goal, team in list(in_state(world, "waiting", "active")):
            waiting = recorded_state(world, key, team) == "waiting"
            if state := _opening(world, goal, team) if waiting else _result(world, key, team, turn_over):
                _record(world, GoalChanged(key, team, state))
        if world.mission is before:
            return world.mission is not first


def _record(world: World, change: GoalChanged) -> None:
    if world.script.active:
        world.tell_teams([change.side], change)
    else:
        # A plain battle's goals follow from its state alone, so its journal needs nothing.
        world.mission = world.mission.after(change)


def _opening(world: World, goal: Goal, team: int) -> Literal["active", "failed"] | None:
    """What becomes of a goal that waits for others; None if it must wait on."""
    states = {_state_of(world, canonical(name), team) for name in goal.after}
    return "failed" if "failed" in states else "active" if states == {"met"} else None


def _state_of(world: World, name: str, team: int) -> str:
    """Of a goal, for this team if it has it and else for its owner; or of a task."""
    if name in world.mission.goals:
        teams = teams_of(world, world.mission.goals[name])
        return recorded_state(world, name, team if team in teams else teams[0])
    if name in world.script.goals:
        return "waiting"
    jobs = [job for _, job in world.entities.each(TaskProgress) if canonical(world.map.tasks[job.task].title) == name]
    if any(job.done_by is not None for job in jobs):
        return "met"
    return "failed" if jobs and all(job.failed for job in jobs) else "active"


def _result(world: World, key: str, team: int, turn_over: bool) -> Literal["met", "failed"] | None:
    goal = world.mission.goals[key]
    due = goal.kind in _MET_AT_ONCE or (turn_over and (goal.kind != "protect" or world.turn >= world.map.turn_limit))
    if due and progress(world, key, team) >= goal.count:
        return "met"
    return "failed" if is_hopeless(world, key, team, yet_to_arrive(world, team)) else None


def decided(world: World, turn_over: bool) -> Outcome | None:
    """How the battle has ended, if it has."""
    settle(world, turn_over)
    if world.script.verdict:
        return world.script.verdict
    failed = list(in_state(world, "failed"))
    fatal = {
        team: key for key, goal, team in failed if goal.required or (goal.kind, goal.required) == ("protect", None)
    }
    if won := {team: key for team, key in _winning_goals(world) if team not in fatal}:
        return _goals_met(world, won)
    standing = {world.team_of(unit.side) for unit in world.units.values() if unit.awake}
    fighting = sorted((standing | awaited_teams(world)) - fatal.keys())
    for key in fatal.values():
        goal = world.mission.goals[key]
        if goal.otherwise is not None or len(fighting) < 2:
            winner = min(fighting, default=None) if goal.otherwise is None else goal.otherwise
            return Outcome(winner, f"Foiled: {goal.title}", ending="goal", goal=key)
    if len(fighting) < 2:
        return _last_standing(world, min(fighting, default=None))
    for key, goal, _ in failed:
        if goal.otherwise is not None:
            return Outcome(goal.otherwise, f"Foiled: {goal.title}", ending="goal", goal=key)
    return _at_the_limit(world, fighting) if turn_over and world.turn >= world.map.turn_limit else None


def _winning_goals(world: World) -> Iterator[tuple[int, str]]:
    """A goal wins by itself, or as the last of those required. To have protected someone so far is enough."""
    unmet = {
        team
        for key, goal, team in in_state(world, "waiting", "active")
        if goal.required and (goal.kind != "protect" or recorded_state(world, key, team) == "waiting")
    }
    for key, goal, team in in_state(world, "met"):
        if key not in world.script.steps and (goal.required is None or (goal.required and team not in unmet)):
            yield team, key


def _goals_met(world: World, won: dict[int, str]) -> Outcome:
    if len(won) == 1:
        ((team, key),) = won.items()
        goal = world.mission.goals[key]
        return Outcome(team if goal.side is None else goal.side, goal.title, ending="goal", goal=key, goal_met=True)
    winner = leader_of(_points_standing(world, list(won)))
    key = "" if winner is None else won[winner]
    return Outcome(winner, "Goals met together: the points standing decide", ending="goal", goal=key)


def _last_standing(world: World, winner: int | None) -> Outcome:
    if winner is None:
        return Outcome(None, "Nobody is left standing", ending="last_standing")
    for id, departed in world.entities.each(Departed):
        if departed.withdrew and departed.turn == world.turn and world.hostile(winner, world.units[id].side):
            return Outcome(winner, "The enemy has withdrawn", ending="withdrawal")
    return Outcome(winner, "Last side standing", ending="last_standing")


def _at_the_limit(world: World, teams: list[int]) -> Outcome:
    unmet = [row for row in in_state(world, "waiting", "active") if row[1].required is not False]
    for key, goal, _ in unmet:
        if goal.kind in ("zone", "points") and not goal.required and key not in world.script.steps:
            leader = leader_of({team: progress(world, key, team) for team in teams})
            if leader is not None:
                return Outcome(leader, f"Turn limit, and ahead in: {goal.title}", True, "turn_limit", key)
    for key, goal, _ in unmet:
        if goal.otherwise is not None:
            return Outcome(goal.otherwise, f"Turn limit, and foiled: {goal.title}", True, "turn_limit", key)
    short = {team: key for key, goal, team in unmet if goal.required}
    left = [team for team in teams if team not in short] or teams
    if len(left) == 1:
        key = next(iter(short.values()))
        return Outcome(left[0], f"Turn limit, and foiled: {world.mission.goals[key].title}", True, "turn_limit", key)
    extras = [team for _, goal, team in in_state(world, "met") if goal.required is False]
    if (leader := leader_of({team: extras.count(team) for team in left})) is not None:
        return Outcome(leader, "Turn limit: the optional goals decide", True, "turn_limit")
    points = _points_standing(world, [team for team in left if extras.count(team) == max(map(extras.count, left))])
    return Outcome(leader_of(points), "Turn limit: the points standing decide", True, "turn_limit")


def _points_standing(world: World, teams: list[int]) -> dict[int, int]:
    standing = [unit for unit in world.units.values() if unit.awake or got_away(unit)]
    return {team: sum(unit.sheet.points for unit in standing if world.team_of(unit.side) == team) for team in teams}
