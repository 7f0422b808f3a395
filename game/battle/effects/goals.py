"""Goals: reveals them and records what becomes of them, as `tactics.goals.judging` has it."""

from game.battle.effects.schedule import awaited_teams, yet_to_arrive
from game.battle.world import World
from game.model.events import Outcome
from game.model.mission import GoalChanged, GoalRevealed
from game.tactics.goals import teams_of
from game.tactics.goals.judging import in_state, opening, outcome_of, result


def reveal(world: World, key: str) -> None:
    if key not in world.mission.goals:
        goal = world.script.goals[key]
        world.tell_teams(teams_of(world, goal), GoalRevealed(key, goal))


def settle(world: World, turn_over: bool) -> bool:
    """Bring the state of every goal up to date, and say whether any has changed."""
    first, before, goals = world.mission, None, world.script.goals
    while world.mission is not before:
        before = world.mission
        for key, goal in goals.items():
            if goal.after and any(opening(world, goal, team, goals) for team in teams_of(world, goal)):
                reveal(world, key)
        for each in list(in_state(world, "waiting", "active")):
            waiting, coming = each.state == "waiting", yet_to_arrive(world, each.team)
            state = opening(world, each.goal, each.team, goals) if waiting else result(each, turn_over, coming)
            if state and world.script.active:
                world.tell_teams([each.team], GoalChanged(each.key, each.team, state))
            elif state:
                # A plain battle's goals follow from its state alone, so its journal needs nothing.
                world.mission = world.mission.after(GoalChanged(each.key, each.team, state))
    return world.mission is not first


def decided(world: World, turn_over: bool) -> Outcome | None:
    """How the battle has ended, if it has."""
    settle(world, turn_over)
    return world.script.verdict or outcome_of(world, turn_over, world.script.steps, awaited_teams(world))
