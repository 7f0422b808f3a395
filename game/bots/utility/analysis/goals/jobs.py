"""Jobs: the pieces of work into which a side's goals break down, each at one place."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf, isqrt
from typing import NamedTuple

from game.bots.utility.analysis.goals.ambush import lie_in_wait
from game.bots.utility.analysis.goals.breaching import turns_to_break
from game.bots.utility.analysis.goals.objectives import Objective, fighting_range, hunt, search, standable, urgency
from game.bots.utility.analysis.goals.routes import beside_or_on, open_tasks, workable_tasks
from game.bots.utility.analysis.maps.arrays import union
from game.bots.utility.analysis.situation import Situation
from game.content.io.names import canonical
from game.content.schema.scenario import Task
from game.grid.geometry import Region, Square, metres_squared
from game.language import proper, tr
from game.language.names import thing_name
from game.model.mission import Carried
from game.model.snapshots import Unit, Vehicle
from game.tactics.combat.long_actions import task_roll
from game.tactics.goals import GoalStatus, recorded_state
from game.tactics.goals.rules import BotJob, rules_of
from game.tactics.status import species_of
from game.tactics.withdrawal import burden_of
from game.words.figures import figure_name


def _no_time(_: Unit) -> float:
    return 0.0


class Job(NamedTuple):
    region: Region
    objective: Callable[[Unit, bool], Objective]
    """For a unit sent there, and whether it leads. Those who do not lead stand guard."""
    turns: Callable[[Unit], float] = _no_time
    """How long the work would take a unit once it is there."""
    alike: bool = False
    """Nobody leads."""


def jobs_for(situation: Situation, status: GoalStatus) -> list[Job]:
    """The most pressing first. Zones and points may be the enemy's, and are contested alike."""
    return list(JOBS[status.rules.job](situation, status))


def haste_now(situation: Situation, deadline: int = 0) -> float:
    last = deadline or situation.shared(_enemy_lasts) or situation.view.map.turn_limit
    return urgency(situation, situation.view.turn / last)


def _enemy_lasts(situation: Situation) -> int | None:
    """The turn after which the enemy wins by having survived."""
    lasting = (status for status in situation.enemy_goals if status.rules.job == "outlast")
    return min((status.needed for status in lasting if status.goal.required is not False), default=None)


def _errand(situation: Situation, square: Square, words: str, guarding: str, target: int, deadline: int = 0) -> Job:
    """Something that one unit does from beside a square."""
    region, haste = beside_or_on(situation.terrain, square), haste_now(situation, deadline)
    lead = Objective(region, words, 0, situation.place.hold * haste, haste, target=target)
    guard = Objective(region, guarding, situation.profile.metres.guard // 2, 0, haste)
    return Job(region, lambda _, leads: lead if leads else guard)


def task_job(situation: Situation, marker: int, task: Task) -> Job:
    thing = thing_name(task.object)
    words = tr("Making for the {thing}", thing=thing), tr("Guarding the {thing}", thing=thing)
    job = _errand(situation, task.at, *words, marker, task.deadline)
    return job._replace(turns=partial(_task_turns, situation, task))


def _task_turns(situation: Situation, task: Task, unit: Unit) -> float:
    return 100 * task.successes * task.turns / (1 + task_roll(situation.view, unit, task).faces.percent)


def leading_tasks(situation: Situation) -> list[Job]:
    """The tasks that a goal of the team is waiting for."""
    view = situation.view
    ours = ((key, goal) for key, goal in view.mission.goals.items() if goal.after and not situation.hostile(goal.side))
    waiting = (goal for key, goal in ours if recorded_state(view, key, view.team_of(situation.side)) == "waiting")
    names = {canonical(name) for goal in waiting for name in goal.after}
    tasks = workable_tasks(view) if names else []
    return [task_job(situation, marker, task) for marker, task in tasks if canonical(tr(task.title)) in names]


def _tasks(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    """One job for them all: each unit goes to its nearest, and there the best hand works."""
    tasks = [(marker, task) for marker, task in open_tasks(situation.view) if marker in status.targets]
    own = [(marker, task) for marker, task in tasks if not situation.hostile(task.side)]

    def objective(unit: Unit, _leads: bool) -> Objective:
        here = situation.anchor(unit)
        marker, task = min(own or tasks, key=lambda pair: (not pair[1].opens, metres_squared(here, pair[1].at)))
        best = not any(_finishes_sooner(situation, friend, unit, task) for friend in situation.others(unit))
        return task_job(situation, marker, task).objective(unit, bool(own) and best)

    if tasks:
        yield Job(union(beside_or_on(situation.terrain, task.at) for _, task in own or tasks), objective, alike=True)


def _finishes_sooner(situation: Situation, friend: Unit, unit: Unit, task: Task) -> bool:
    """Whether a friend of its own side would have the task done sooner."""

    def turns(worker: Unit) -> tuple[float, int]:
        walk = isqrt(metres_squared(worker.square, task.at)) / max(1, species_of(situation.view, worker).run)
        return walk + _task_turns(situation, task, worker), worker.id

    free = friend.able and friend.side == unit.side and not friend.off_guard and friend.id not in situation.prized
    return free and turns(friend) < turns(unit)


def areas_of(situation: Situation, status: GoalStatus) -> list[Region]:
    """Each of a goal's points, or else its zone."""
    return [standable(situation.terrain, area) for area in status.goal.points or (status.goal.squares,)]


def _zone(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    (zone,) = areas_of(situation, status)
    yield Job(zone, partial(_hold_job, situation, status, zone), alike=True)


def hold_area(situation: Situation, unit: Unit, status: GoalStatus, area: Region) -> Objective:
    view, terrain, goal = situation.view, situation.terrain, status.goal
    scores = rules_of(view, status.key, status.team).score.scores
    theirs = max(score for side, score in enumerate(scores) if situation.hostile(side))
    lost = max(theirs / goal.count, view.turn / view.map.turn_limit)
    if (deadline := situation.shared(_enemy_lasts)) and not situation.hostile(status.team):
        lost = max(lost, min(1.0, (view.turn + status.needed - status.progress) / deadline))
    haste = situation.place.calm + situation.place.alarm * lost * lost
    if theirs and (to_go := goal.count - theirs) in (1, 2):
        haste += situation.place.last_stand / (to_go * to_go)
    friends = (situation.others_on_foot(unit) & area).bit_count()
    enemies = (situation.foe_squares & terrain.grow(area)).bit_count()
    # One more than the enemy scores; each beyond that is only insurance.
    prize = situation.place.hold * haste / max(1, friends - enemies + 1)
    if view.turn - sum(scores) > goal.count and terrain.has(area, unit.square):
        # So many turns without a score mean that someone is hiding there.
        lairs = terrain.grow(terrain.region(foe.square for foe in situation.foes if foe.seen)) & area
        if lairs := lairs or area & ~situation.seen:
            return Objective(
                lairs, tr("Sweeping the point") if goal.points else tr("Sweeping the zone"), 0, prize, haste
            )
    return Objective(area, tr("Making for the point") if goal.points else tr("Making for the zone"), 0, prize, haste)


def _points(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    """As many as will score, or stop the enemy scoring: those held, then those nearest home."""
    view, goal, team = situation.view, status.goal, situation.view.team_of(situation.side)
    home = view.map.sides[situation.side].starts[0]
    needed = len(goal.points) - goal.hold + 1 if situation.hostile(goal.side) else max(1, goal.hold)
    points = [
        (holder != team, min(metres_squared(home, square) for square in area), standable(situation.terrain, area))
        for area, holder in zip(goal.points, status.holders, strict=True)
    ]
    # Those not yet held get their units first.
    chosen = sorted(points)[:needed]
    for _, _, area in sorted(chosen, key=lambda point: not point[0]):
        yield Job(area, partial(_hold_job, situation, status, area))


def _hold_job(situation: Situation, status: GoalStatus, area: Region, unit: Unit, _leads: bool) -> Objective:
    return hold_area(situation, unit, status, area)


def _kill(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    view, terrain, haste = situation.view, situation.terrain, haste_now(situation)
    squares = [foe.square for foe in situation.foes if foe.unit.id in status.targets]
    # One seen long ago is looked for there first, unless that place is now seen to be empty.
    squares = squares or [square for square in status.squares if not terrain.has(situation.seen, square)]
    region = terrain.region(squares)
    ambush = lie_in_wait(situation, squares)

    def objective(unit: Unit, _leads: bool) -> Objective:
        if ambush:
            return ambush
        if not region:
            return _look_for(situation, unit)
        near = fighting_range(situation, unit) if any(id in view.units for id in status.targets) else 0
        return Objective(region, tr("Going after the target"), near, 0, haste)

    yield Job(region, objective, alike=True)


def _look_for(situation: Situation, unit: Unit) -> Objective:
    """For a goal whose target has yet to be found."""
    chase = None if situation.quiet else hunt(situation, unit)
    return (chase or search(situation, unit))._replace(haste=haste_now(situation))


def _destroy(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    view, terrain = situation.view, situation.terrain
    vehicles = [vehicle for id in status.targets if isinstance(vehicle := view.known(id), Vehicle)]
    for vehicle in vehicles:
        region = terrain.grow(terrain.region(vehicle.squares))
        aim = Objective(region, tr("Making for the {thing}", thing=figure_name(view, vehicle.id)), target=vehicle.id)
        yield _wrecking(situation, aim, vehicle.hull.points)
    standing = terrain.region(status.squares[len(vehicles) :])
    if not vehicles and not standing:
        yield Job(0, lambda unit, _: _look_for(situation, unit), alike=True)
    home = view.map.sides[situation.side].starts[0]
    while standing:
        # Squares that touch are one job, begun where the most damage is done or else from the near side.
        first = min(terrain.squares(standing), key=lambda s: (view.structure_left(s), metres_squared(home, s)))
        standing &= ~terrain.flood(terrain.bit(first), standing)
        aim = Objective(beside_or_on(terrain, first), tr("Making for the target"), structure=first)
        yield _wrecking(situation, aim, view.structure_left(first))


def _wrecking(situation: Situation, aim: Objective, points: int) -> Job:
    aim = aim._replace(haste=haste_now(situation))
    guard = aim._replace(near=situation.profile.metres.guard // 2)
    turns = partial(turns_to_break, situation.view, needed=points, hull=aim.structure is None)
    return Job(aim.region, lambda _, leads: aim if leads else guard, turns)


def _retrieve(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    view = situation.view
    for id in status.targets:
        holder = view.known(id)
        if id in view.markers:
            yield _errand(situation, view.markers[id].square, tr("Going for the prize"), tr("Guarding the prize"), id)
        elif holder and situation.hostile(holder.side):
            yield from _kill(situation, status._replace(targets=(id,), squares=(holder.square,)))
    if not status.targets:
        yield Job(0, lambda unit, _: _look_for(situation, unit), alike=True)


def _bring_out(situation: Situation, status: GoalStatus) -> Iterator[Job]:
    """Captives are freed; the fallen are fetched if the goal cannot be met without them."""
    view = situation.view
    subjects = [view.units[id] for id in status.targets if id in view.units]
    fallen = [unit for unit in subjects if unit.unconscious and not (unit.get(Carried) or Carried(None)).by]
    short = status.needed - status.progress - len(subjects) + len(fallen)
    for unit in subjects:
        if unit.up and unit.has("captive"):
            name = proper(unit.sheet.name)
            yield _errand(
                situation,
                unit.square,
                tr("Going to free {name}", name=name),
                tr("Covering the rescue of {name}", name=name),
                unit.id,
            )
    for unit in fallen[: max(0, short)] if status.exit else ():
        job = _errand(
            situation,
            unit.square,
            tr("Going back for {name}", name=proper(unit.sheet.name)),
            tr("Guarding the fallen"),
            unit.id,
        )
        yield Job(job.region, partial(_stretcher, situation, job), lambda u: 0.0 if burden_of(u) is None else inf)


def _stretcher(situation: Situation, job: Job, unit: Unit, leads: bool) -> Objective:
    aim = job.objective(unit, leads)
    return aim._replace(haste=aim.haste * situation.place.duty, prize=0.0) if leads else aim


JOBS: dict[BotJob, Callable[[Situation, GoalStatus], Iterable[Job]]] = {
    "zone": _zone,
    "points": _points,
    "tasks": _tasks,
    "hunt": _kill,
    "demolish": _destroy,
    "fetch": _retrieve,
    "bring out": _bring_out,
    "ward": lambda *_: (),
    "outlast": lambda *_: (),
}
"""The last two are what units with no job do: see `assignment`."""
