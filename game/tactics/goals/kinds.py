"""The rules of each kind of goal, in a class each."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from game.content.io.names import canonical
from game.content.schema.catalogue import Trooper
from game.grid.geometry import Square
from game.grid.tiles import BREAKABLE, DOORS
from game.model.components import LooseItem, TaskProgress
from game.model.mission import GoalScored
from game.model.snapshots import Figure, Marker, Unit, Vehicle
from game.tactics.goals.rules import BotJob, GoalRules, got_away, is_lost, loot_of, teams_of


class Zone(GoalRules, kind="zone"):
    job: ClassVar[BotJob] = "zone"
    scored = classic = tallied = True

    def progress(self) -> int:
        return self.score.scores[self.team]

    def squares(self) -> Iterable[Square]:
        return self.goal.squares

    def score_turn(self, before: GoalScored, teams: list[int]) -> GoalScored:
        """A point stays with its last holder until another team takes it."""
        found = map(self.holder, self.goal.points)
        holders = tuple(old if new is None else new for old, new in zip(before.holders, found, strict=True))
        held = holders or (self.holder(self.goal.squares),)
        scorers = [team for team in teams if held.count(team) >= max(1, self.goal.hold)]
        scores = (score + (self.field.team_of(side) in scorers) for side, score in enumerate(before.scores))
        return GoalScored(self.key, tuple(scores), holders)


class Points(Zone, kind="points"):
    job, classic = "points", False

    def squares(self) -> Iterable[Square]:
        points = zip(self.goal.points, self.score.holders, strict=True)
        return (square for area, holder in points if holder != self.team for square in area)


class BreakOut(GoalRules, kind="break-out"):
    job, has_exit, classic, tallied = "bring out", True, True, True

    def will_do(self, vip: bool) -> bool:
        return vip or self.goal.form.unnamed == "anyone"

    def subjects(self) -> list[Unit]:
        return super().subjects() if self.goal.targets else [u for u in self.units() if self.will_do(u.sheet.vip)]

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        if self.goal.targets:
            return super().is_hopeless(coming)
        short = self.goal.count - sum(not is_lost(unit) for unit in self.subjects())
        return short > 0 and short > sum(self.will_do(trooper.vip) for trooper in coming)


class Escort(BreakOut, kind="escort"):
    marks, prized, tallied = "friend", True, False


class Tasks(GoalRules, kind="tasks"):
    job, judged, classic, tallied = "tasks", "at once", True, True

    def _jobs(self) -> list[tuple[Marker, TaskProgress]]:
        jobs = ((each, each.thing) for each in self.field.markers.values() if isinstance(each.thing, TaskProgress))
        tasks = self.field.map.tasks
        return [(each, job) for each, job in jobs if not self.goal.targets or self.goal.names(tasks[job.task].title)]

    def _done_by(self, job: TaskProgress) -> int | None:
        return None if job.done_by is None else self.field.team_of(job.done_by)

    def progress(self) -> int:
        return sum(self._done_by(job) == self.team for _, job in self._jobs())

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        takers = (None, *teams_of(self.field, self.goal))
        return sum(not job.failed and self._done_by(job) in takers for _, job in self._jobs()) < self.goal.count

    def targets(self) -> Sequence[Marker]:
        return [marker for marker, job in self._jobs() if job.done_by is None and not job.failed]


class Survive(GoalRules, kind="survive"):
    job, classic = "outlast", True

    def progress(self) -> int:
        return self.field.turn if any(unit.awake for unit in self.units()) else 0

    def shown_progress(self, battle_over: bool) -> int:
        """The turn in play has yet to be survived."""
        # Of two teams, one that is wiped out has lasted until the battle's last turn.
        wiped_out = battle_over and not self.progress() and len(self.field.map.teams) == 2
        return max(0, self.field.turn - 1 if wiped_out else self.progress() - (not battle_over))


class Kill(GoalRules, kind="kill"):
    job, judged, marks, prized, raid = "hunt", "at once", "enemy", True, True

    def _slipped_away(self, unit: Unit) -> bool:
        """It has left the field alive, by any way. A side that concedes gives its units up."""
        return unit.health.fate == "escaped" and (got_away(unit) or unit.side not in self.field.mission.conceded)

    def subjects(self) -> list[Unit]:
        return [unit for unit in self.units(hostile=True) if self.goal.names(unit.sheet.listed_name)]

    def progress(self) -> int:
        return self.count(unit for unit in self.subjects() if not unit.up and not self._slipped_away(unit))

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        return self.is_short(self.count(filter(self._slipped_away, self.subjects())))

    def targets(self) -> Sequence[Unit]:
        return [unit for unit in self.subjects() if unit.up]


class Protect(GoalRules, kind="protect"):
    job, judged, marks, prized = "ward", "last turn", "friend", True

    def progress(self) -> int:
        return len(self.goal.targets) - self.count(filter(is_lost, self.subjects()))


class Destroy(GoalRules, kind="destroy"):
    job, judged, marks, raid = "demolish", "at once", "enemy", True

    def _vehicles(self) -> list[Vehicle]:
        return [each for each in self.figures() if isinstance(each, Vehicle) and self.goal.names(each.chassis.type)]

    def progress(self) -> int:
        ruins = len(self.goal.structures_in(self.field.map)) - len(self.squares())
        return ruins + sum(vehicle.wrecked for vehicle in self._vehicles())

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        return False

    def targets(self) -> Sequence[Vehicle]:
        return [vehicle for vehicle in self._vehicles() if not vehicle.wrecked]

    def squares(self) -> list[Square]:
        return [s for s in self.goal.structures_in(self.field.map) if self.field.terrain[s] in BREAKABLE | DOORS]


class Retrieve(GoalRules, kind="retrieve"):
    job, has_exit, marks, prized, raid = "fetch", True, "prize", True, True

    def _prizes(self, *units: Unit) -> list[str]:
        return [canonical(item) for unit in units for item in loot_of(unit) if self.goal.names(item)]

    def subjects(self) -> list[Unit]:
        return [unit for unit in self.units() if self._prizes(unit)]

    def progress(self) -> int:
        return len(set(self._prizes(*filter(got_away, self.units()))))

    def is_hopeless(self, coming: Iterable[Trooper]) -> bool:
        return self.is_short(len(self._prizes(*filter(got_away, self.units(hostile=True)))))

    def targets(self) -> Sequence[Figure | Marker]:
        markers = self.field.markers.values()
        lying = (each for each in markers if isinstance(each.thing, LooseItem) and self.goal.names(each.thing.title))
        return [*lying, *(unit for unit in self.figures() if isinstance(unit, Unit) and unit.up and self._prizes(unit))]


class Rescue(GoalRules, kind="rescue"):
    job, judged, has_exit, marks, prized, raid = "bring out", "at once", True, "friend", True, True

    def progress(self) -> int:
        """With no exit, to be free is enough."""
        return self.count(
            u for u in self.subjects() if got_away(u) or (not self.exit and u.up and not u.has("captive"))
        )
