"""Assignment: which of a side's units leave by an exit, which take each job, and what the rest do."""

from collections.abc import Iterator
from functools import partial
from math import inf

from game.bots.utility.analysis.goals.breaching import turns_to_break
from game.bots.utility.analysis.goals.jobs import Job, areas_of, haste_now, jobs_for, leading_tasks, task_job
from game.bots.utility.analysis.goals.objectives import Objective, home_ground, hunt, search, standable, urgency
from game.bots.utility.analysis.goals.routes import beside_or_on, flood, is_open, route_for, workable_tasks
from game.bots.utility.analysis.goals.specialist_posts import bodyguard, last_rush, standing_off
from game.bots.utility.analysis.maps.arrays import FAR, cell
from game.bots.utility.analysis.planning.squad import PlannedSquad, plan_for_mission, plan_for_score
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import Square, within
from game.grid.tiles import Tile
from game.language import tr
from game.language.names import tile_name
from game.model.plans import SquadPlan
from game.model.snapshots import Unit
from game.model.talents import Boss
from game.tactics.goals import GoalStatus
from game.tactics.status import species_of
from game.tactics.withdrawal import burden_of, way_out

_HUGE_MAP = 16_000
"""Squares."""


def objective_of(situation: Situation, unit: Unit) -> Objective:
    if situation.beaten and unit.aboard and (edge := way_out(situation.view, unit.side)):
        return Objective(edge, tr("Beaten, and making for its own edge"), exit=True)
    if situation.talented and unit.get(Boss) is not None and (fight := _to_the_fight(situation, unit)):
        return fight
    if tether := situation.profile.metres.tether:
        return Objective(home_ground(situation), tr("Keeping to its own ground"), tether)
    aim = situation.shared(_Assignment).objective(unit)
    if not situation.talented or aim.exit or unit.get(Boss) is not None:
        return aim
    return last_rush(situation, unit) or bodyguard(situation, unit) or standing_off(situation, unit, aim)


def _to_the_fight(situation: Situation, boss: Unit) -> Objective | None:
    """A boss neither hides nor walks off: once there is any sign of the enemy, it goes there."""
    if situation.foes or situation.view.gunfire:
        return hunt(situation, boss) or search(situation, boss)
    return None


def flood_ahead(situation: Situation) -> Iterator[None]:
    """Caches the ways to the goals one at a time. On a huge map, `plan_of` would find them all in one long slice."""
    terrain, costs = situation.terrain, situation.view.numbers.movement.costs
    if terrain.width * terrain.height < _HUGE_MAP:
        return
    walkers = [unit for unit in situation.view.friends if unit.on_foot]
    for status in (*situation.goals, *situation.enemy_goals):
        for area in filter(None, areas_of(situation, status)) if status.rules.scored else ():
            flood(terrain, costs, area)
            yield
    for status in situation.goals if walkers else ():
        for job in jobs_for(situation, status):
            route_for(situation, walkers[0], job.region)
            yield


def plan_of(situation: Situation) -> SquadPlan | None:
    """None for a bot that makes no plans, and for a side that is sneaking or beaten."""
    squad = situation.shared(_Assignment).squad
    return squad.plan if squad else None


class _Assignment:
    """Made once for each prompt, so that all its units agree on who does what."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        friends = sorted(situation.view.friends, key=lambda unit: unit.id)
        self._units = [unit for unit in friends if unit.awake and not unit.off_guard]
        self._posts: dict[int, tuple[Job, bool]] = {}
        """By unit: its job, and whether it leads."""
        needed = [status for status in situation.goals if status.goal.required is not False]
        jobs = leading_tasks(situation) + [job for status in needed for job in jobs_for(situation, status)]
        optional = [job for status in situation.goals[len(needed) :] for job in jobs_for(situation, status)]
        self._exits = [status for status in situation.goals if status.exit]
        self._leaving = self._leavers(bool(jobs))
        hands = [unit for unit in self._units if unit.id not in self._leaving]
        hands = [unit for unit in hands if unit.id not in situation.prized] or (hands if jobs else [])
        if jobs or not self._leaving:
            self._share_out(jobs or self._contested(), optional, hands)
        self.squad: PlannedSquad | None = None
        posts = dict(self._posts)
        self._clear_the_way()
        if situation.profile.plan.replies and not (situation.quiet or situation.beaten):
            hands = [unit for unit in hands if self._posts.get(unit.id) is posts.get(unit.id)]
            hands = [unit for unit in hands if unit.id not in posts or posts[unit.id][0] not in optional]
            self.squad = self._plan([unit for unit in hands if not self._rides_out(unit)], needed, len(jobs))

    def _plan(self, hands: list[Unit], needed: list[GoalStatus], jobs: int) -> PlannedSquad | None:
        """For those who have no errand of their own."""
        situation = self._situation
        if not hands:
            return None
        scored = [s for s in (needed if jobs else () if self._leaving else situation.enemy_goals) if s.rules.scored]
        if len(scored) == 1 and jobs in (0, len(jobs_for(situation, scored[0]))):
            return plan_for_score(situation, hands, scored[0])
        return plan_for_mission(situation, hands, [self.objective(unit) for unit in hands])

    def _rides_out(self, unit: Unit) -> GoalStatus | None:
        """The goal for which someone in its vehicle is leaving."""
        riders = self._situation.view.crew(unit.aboard.vehicle) if unit.aboard else ()
        return next((self._leaving[rider.id] for rider in riders if rider.id in self._leaving), None)

    def _leavers(self, work_left: bool) -> dict[int, GoalStatus]:
        """Nobody leaves while there is work that would then have nobody to do it."""
        found: dict[int, GoalStatus] = {}
        for status in reversed(self._exits):
            if not (work_left and (status.goal.form.unnamed == "anyone" or status.goal.required is False)):
                found |= {u.id: status for u in self._units if u.id in status.targets or burden_of(u) in status.targets}
        return {} if work_left and len(found) == len(self._units) else found

    def _contested(self) -> list[Job]:
        theirs = (status for status in self._situation.enemy_goals if status.rules.scored)
        return [job for status in theirs for job in jobs_for(self._situation, status)]

    def _cost(self, job: Job, unit: Unit) -> tuple[float, int]:
        """The turns until the unit would have the job done. One that is walled off from it comes last."""
        situation = self._situation
        way, here = route_for(situation, unit, job.region), situation.anchor(unit)
        metres = int(way.metres[cell(situation.terrain, here)]) + FAR * (way.barrier is not None)
        return metres / max(1, species_of(situation.view, unit).run) + job.turns(unit) + (not unit.able), unit.id

    def _share_out(self, jobs: list[Job], optional: list[Job], hands: list[Unit]) -> None:
        """Each job gets its best hand, then a second, and so on. Optional ones get one, from those beyond a pair."""
        if len(jobs) == 1 and not optional and jobs[0].alike:
            self._posts = {unit.id: (jobs[0], False) for unit in hands}
            return
        free, first = list(hands), True
        if not jobs and not any(status.rules.job in ("outlast", "ward") for status in self._situation.goals):
            jobs, optional = optional, []
        while free and (jobs or (first and optional)):
            for index, job in enumerate([*jobs, *optional] if first else jobs):
                if len(free) > (index >= len(jobs)) * max(1, len(jobs)):
                    unit = min(free, key=partial(self._cost, job if first else job._replace(turns=lambda _: 0.0)))
                    self._posts[unit.id] = job, first
                    free.remove(unit)
            first = False

    def _clear_the_way(self) -> None:
        """Send someone to the console that opens a door in the way, or to break out one who must leave."""
        situation = self._situation
        stuck = self._units if workable_tasks(situation.view) else [u for u in self._units if u.id in self._leaving]
        aims = [(unit, self.objective(unit)) for unit in stuck]
        barriers = {unit.id: route_for(situation, unit, aim.region).barrier for unit, aim in aims if aim.forces}
        free = list(self._units)
        for barrier in dict.fromkeys(filter(None, barriers.values())):
            shut_in = any(barriers[id] == barrier for id in self._leaving)
            job = self._opener(barrier, free) or (self._breach(barrier, free) if shut_in else None)
            if job:
                unit = min(free, key=partial(self._cost, job))
                self._posts[unit.id] = job, True
                self._leaving.pop(unit.id, None)
                free.remove(unit)

    def _opener(self, door: Square, free: list[Unit], passed: tuple[Square, ...] = ()) -> Job | None:
        """The task that opens a door, or the way to that task. Failing those, any: a trigger may wait on it."""
        situation, terrain = self._situation, self._situation.terrain
        if terrain[door] is not Tile.LOCKED_DOOR or door in passed or not free:
            return None
        tasks = workable_tasks(situation.view)
        known = [pair for pair in tasks if door in pair[1].opens]
        for marker, task in known or [pair for pair in tasks if not pair[1].opens and not passed]:
            job = task_job(situation, marker, task)
            worker = min(free, key=partial(self._cost, job))
            way = route_for(situation, worker, job.region)
            found = self._opener(way.barrier, free, (*passed, door)) if way.barrier else None
            if is_open(terrain, way, situation.anchor(worker)):
                found = job
            if found:
                situation.unlocking.add(door)
                return found
        return None

    def _breach(self, barrier: Square, free: list[Unit]) -> Job | None:
        situation, view = self._situation, self._situation.view
        region = beside_or_on(situation.terrain, barrier)
        words = tr("Going to break the {tile}", tile=tile_name(view.terrain[barrier]))
        aim = Objective(region, words, haste=haste_now(situation), structure=barrier)
        job = Job(region, lambda *_: aim, partial(turns_to_break, view, needed=view.structure_left(barrier)))
        return job if any(job.turns(unit) < inf for unit in free) else None

    def objective(self, unit: Unit) -> Objective:
        situation = self._situation
        if unit.id in self._leaving:
            way = self._exit(self._leaving[unit.id], tr("Making for the exit"), prize=situation.place.arrive)
            return way if burden_of(unit) is None else way._replace(haste=way.haste * situation.place.duty)
        if leaving := self._rides_out(unit):
            return self._exit(leaving, tr("Taking the VIP to the exit"))
        if self.squad and (planned := self.squad.objective(unit)):
            return planned
        if unit.id in self._posts:
            job, leads = self._posts[unit.id]
            return job.objective(unit, leads)
        if bearers := [friend.square for friend in self._units if friend.id in self._leaving and burden_of(friend)]:
            near = situation.profile.metres.guard
            return Objective(situation.terrain.region(bearers), tr("Covering the bearers"), near, forces=False)
        if escorted := next((status for status in self._exits if status.targets), None):
            clearing = self._exit(escorted, tr("Clearing the way to the exit"))
            return clearing._replace(near=situation.profile.metres.guard, haste=1.0, exit=False)
        return self._defend(unit) or hunt(situation, unit) or search(situation, unit)

    def _exit(self, status: GoalStatus, words: str, prize: float = 0.0) -> Objective:
        situation = self._situation
        haste = urgency(situation, 1 + situation.view.turn / situation.view.map.turn_limit)
        return Objective(standable(situation.terrain, status.exit), words, 0, prize, haste, exit=True)

    def _defend(self, unit: Unit) -> Objective | None:
        """For a unit with no job: guard what the enemy is after, or what its own side must keep."""
        situation, terrain, guard = self._situation, self._situation.terrain, self._situation.profile.metres.guard
        wards = [s for s in situation.goals if s.rules.job == "ward"]
        if any(unit.id in status.targets for status in wards) and len(self._units) > 1:
            # Its guards follow it, so with no fixed place they would all drift off into the open.
            haste = situation.place.duty
            return Objective(
                home_ground(situation), tr("Keeping out of harm's way"), guard // 2, haste=haste, forces=False
            )
        if unit.id in situation.prized and len(self._units) > 1:
            return Objective(terrain.bit(situation.anchor(unit)), tr("Keeping out of harm's way"), guard)
        lasting = wards or any(status.rules.job == "outlast" for status in situation.goals)
        for status in (*wards, *situation.enemy_goals):
            job = status.rules.job
            runners = status.exit and (not status.rules.raid or any(map(self._is_running, status.targets)))
            if runners and not lasting:
                way = standable(terrain, status.exit)
                return hunt(situation, unit) or Objective(way, tr("Barring the enemy's way out"), guard, forces=False)
            if job == "outlast" and not lasting:
                chase = hunt(situation, unit) or search(situation, unit)
                return chase._replace(haste=urgency(situation, situation.view.turn / status.needed))
            ours = job != "ward" or status in wards
            if status.squares and ours and not runners:
                return self._guard(unit, status)
        return Objective(home_ground(situation), tr("Keeping with the squad"), guard, forces=False) if lasting else None

    def _is_running(self, id: int) -> bool:
        unit = self._situation.view.known(id)
        return isinstance(unit, Unit) and not unit.has("captive")

    def _guard(self, unit: Unit, status: GoalStatus) -> Objective:
        situation, guard = self._situation, self._situation.profile.metres.guard
        if status.rules.job == "tasks":
            job = jobs_for(situation, status)[0]
            return job.objective(unit, False)._replace(near=guard // 2, prize=0.0, target=None, forces=False)
        place = status.squares[unit.id % len(status.squares)]
        close = any(foe.seen and within(foe.square, place, guard) for foe in situation.foes)
        post = Objective(
            beside_or_on(situation.terrain, place), tr("Guarding what the enemy is after"), guard // 2, forces=False
        )
        return (hunt(situation, unit) if close else None) or post
