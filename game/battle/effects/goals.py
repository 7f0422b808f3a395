"""Goals: each side's progress, and whether the battle is decided."""

from game.battle.world import World
from game.content.schema.scenario import Goal
from game.model.components import TaskProgress
from game.model.events import Outcome
from game.model.snapshots import Unit


def pursues(goal: Goal, unit: Unit) -> bool:
    return goal.side in (None, unit.side) and (goal.kind != "escort" or unit.sheet.vip)


def goals_of(world: World, side: int) -> list[Goal]:
    return [goal for goal in world.map.goals if goal.side in (None, side)]


def leader_of(tally: dict[int, int]) -> int | None:
    """The one side that has more than every other."""
    best = [side for side, value in tally.items() if value == max(tally.values())]
    return best[0] if len(best) == 1 else None


def progress(world: World, goal: Goal, side: int) -> int:
    match goal.kind:
        case "zone":
            return world.scores[side]
        case "tasks":
            return sum(job.done_by == side for _, job in world.entities.each(TaskProgress))
        case "survive":
            return world.turn if side in _fighting(world) else 0
    return sum(u.side == side and u.health.fate == "escaped" and pursues(goal, u) for u in world.units.values())


def _hopeless(world: World, goal: Goal) -> bool:
    if goal.kind == "tasks":
        jobs = [job for _, job in world.entities.each(TaskProgress)]
        return (
            sum(not job.failed and (goal.side is None or job.done_by in (None, goal.side)) for job in jobs) < goal.count
        )
    if goal.kind in ("break-out", "escort"):
        left = sum(pursues(goal, unit) and unit.health.fate not in ("out", "dead") for unit in world.units.values())
        return left < goal.count
    return False


def _fighting(world: World) -> set[int]:
    return {unit.side for unit in world.units.values() if unit.awake}


def decided(world: World, turn_over: bool) -> Outcome | None:
    """How the battle has ended, if it has."""
    sides, goals = range(len(world.views)), world.map.goals
    met = {
        side: goal
        for side in sides
        for goal in goals_of(world, side)
        if (turn_over or goal.kind == "tasks") and progress(world, goal, side) >= goal.count
    }
    if len(met) == 1:
        return next(Outcome(side, goal.title) for side, goal in met.items())
    if met:
        return Outcome(leader_of(_points_standing(world, list(met))), "Goals met together: the points standing decide")
    fighting = _fighting(world)
    if len(fighting) < 2:
        return Outcome(*((min(fighting), "Last side standing") if fighting else (None, "Nobody is left standing")))
    for goal in goals:
        if goal.otherwise is not None and _hopeless(world, goal):
            return Outcome(goal.otherwise, f"Foiled: {goal.title}")
    return _at_the_limit(world, sorted(fighting)) if turn_over and world.turn >= world.map.turn_limit else None


def _at_the_limit(world: World, sides: list[int]) -> Outcome:
    for goal in world.map.goals:
        if goal.kind == "zone" and (leader := leader_of({side: world.scores[side] for side in sides})) is not None:
            return Outcome(leader, f"Turn limit, and ahead in: {goal.title}", True)
    for goal in world.map.goals:
        if goal.otherwise is not None:
            return Outcome(goal.otherwise, f"Turn limit, and foiled: {goal.title}", True)
    return Outcome(leader_of(_points_standing(world, sides)), "Turn limit: the points standing decide", True)


def _points_standing(world: World, sides: list[int]) -> dict[int, int]:
    standing = [unit for unit in world.units.values() if unit.awake or unit.health.fate == "escaped"]
    return {side: sum(unit.sheet.points for unit in standing if unit.side == side) for side in sides}
