"""The squad's plan for one prompt, and the objective that it gives each unit."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt

from game.bots.utility.analysis.goals.jobs import areas_of, hold_area
from game.bots.utility.analysis.goals.objectives import Objective, fighting_range
from game.bots.utility.analysis.planning.board import Site, board_of, metres_to, pace_of, site_at
from game.bots.utility.analysis.planning.choice import Freedom, best_plan
from game.bots.utility.analysis.planning.model import Clock
from game.bots.utility.analysis.situation import Situation
from game.content.io.paths import asset_tables
from game.content.vocabulary import PlanKind
from game.grid.geometry import METRES_PER_SQUARE, metres_squared
from game.grid.tiles import STANDABLE
from game.language import tr
from game.model.plans import SquadPlan
from game.model.snapshots import Unit
from game.tactics.goals import GoalStatus
from game.tactics.goals.rules import rules_of, teams_of
from game.tactics.readiness import specialist_of

_MOST_SITES = 5
_TURNS_OF_WORK = 3
"""How long the attacker must have a site to itself, where the goal has no score."""
Aim = Callable[[Unit, int], Objective]
"""The objective of a unit that is sent to a site."""


class PlannedSquad:
    """`usual` is the site of each unit's own job; it is empty where any unit may go to any site."""

    def __init__(
        self,
        situation: Situation,
        units: Sequence[Unit],
        sites: Sequence[Site],
        clocks: tuple[Clock | None, Clock | None],
        aim: Aim,
        usual: tuple[int, ...] = (),
    ) -> None:
        self._situation, self._sites, self._aim, figures = situation, sites, aim, situation.profile.plan
        board = board_of(situation, units, sites, len(sites) > 1, clocks)
        # A medic is of no use alone.
        runners = tuple(place for place, unit in enumerate(units) if unit.able and not unit.sheet.level("medic"))
        engaged = any(foe.seen for foe in situation.foes)
        edge = figures.pinning_edge if "fire-and-move" in situation.view.map.house else figures.flank_edge
        freedom = Freedom(runners or tuple(range(len(units))), usual, engaged, edge)
        self._kind, self._deployment, site = best_plan(board, freedom, figures, _taste(situation))
        self._posts = {unit.id: post for unit, post in zip(units, self._deployment.sites, strict=True)}
        main = self._deployment.main
        self._body = [unit for unit in units if self._posts[unit.id] == main]
        if self._kind in ("fall-back", "flank") or figures.keeps_pace:
            self._body.sort(key=lambda unit: metres_to(situation, sites[main], situation.anchor(unit)))
        self._opposed = any(force.arrivals[main] <= 2 for force in board.theirs)
        detached = tuple(id for id, post in self._posts.items() if post == site != main)
        posts = tuple((id, sites[post].middle) for id, post in self._posts.items())
        most = max(dict.fromkeys((main, *self._deployment.sites)), key=self._deployment.sites.count)
        self.plan = SquadPlan(self._kind, sites[site].middle, sites[most].middle, detached, posts)

    def objective(self, unit: Unit) -> Objective | None:
        if (post := self._posts.get(unit.id)) is None:
            return None
        aim, figures = self._aim(unit, post), self._situation.profile.plan
        hurried = self._sites[post].fixed and self._sites[post].holder <= 0
        if hurried and (post != self._deployment.main or self._kind == "deny"):
            aim = aim._replace(haste=max(aim.haste, figures.dash), prize=max(aim.prize, figures.capture))
        if post != self._deployment.main:
            return aim
        if self._kind == "fall-back":
            return self._regroup(unit, aim)
        if self._kind == "flank":
            return self._go_round(unit, aim) or self._stand_off(unit, aim, tr("Keeping the enemy's heads down"))
        if self._deployment.outside:
            return self._stand_off(unit, aim, tr("Covering the ground from a distance"))
        return self._keep_pace(unit, aim) if figures.keeps_pace and self._opposed else aim

    def _stand_off(self, unit: Unit, aim: Objective, words: str) -> Objective:
        return aim._replace(words=words, near=max(aim.near, fighting_range(self._situation, unit)), prize=0.0)

    def _left_after_this_turn(self) -> int:
        """The metres that the middle unit of the main body will still have to go."""
        situation, middle = self._situation, self._body[len(self._body) // 2]
        metres = metres_to(situation, self._sites[self._deployment.main], situation.anchor(middle))
        return int(metres - pace_of(situation, middle) * (not middle.tempo.gone))

    def _keep_pace(self, unit: Unit, aim: Objective) -> Objective:
        """The quick do not reach the enemy a turn before the rest."""
        left = self._left_after_this_turn() - self._situation.profile.metres.spacing
        ahead = self._sites[self._deployment.main].fixed and unit in self._body[: len(self._body) // 2]
        return aim._replace(near=left, prize=0.0) if ahead and left > aim.near else aim

    def _regroup(self, unit: Unit, aim: Objective) -> Objective:
        """Those in front go back to meet the rest, who come on."""
        situation, half = self._situation, len(self._body) // 2
        if unit not in self._body[:half]:
            return aim
        meeting = situation.terrain.bit(situation.anchor(self._body[half]))
        near = int(pace_of(situation, self._body[half]))
        return Objective(meeting, tr("Falling back on the squad"), near, haste=aim.haste, forces=False)

    def _go_round(self, unit: Unit, aim: Objective) -> Objective | None:
        """The third that is furthest to one side makes for ground square to the line of the others' fire."""
        situation, terrain = self._situation, self._situation.terrain
        x, y = site = self._sites[self._deployment.main].middle
        ways = {u.id: (situation.anchor(u)[0] - x, situation.anchor(u)[1] - y) for u in self._body}
        dx, dy = sum(a for a, _ in ways.values()), sum(b for _, b in ways.values())
        aside = {id: dx * b - dy * a for id, (a, b) in ways.items()}
        sign = 1 if max(aside.values()) >= -min(aside.values()) else -1
        if not (dx or dy) or unit.id not in sorted(aside, key=lambda id: -sign * aside[id])[: max(1, len(ways) // 3)]:
            return None
        metres = fighting_range(situation, unit)
        scale = sign * metres / METRES_PER_SQUARE / sqrt(dx * dx + dy * dy)
        flank = x - round(dy * scale), y + round(dx * scale)
        region = terrain.disc(flank, metres // 2) & terrain.where(STANDABLE) if flank in terrain else 0
        if not region or metres_squared(unit.square, site) < metres * metres // 4:
            return aim
        return Objective(region, tr("Working round the flank"), haste=aim.haste, forces=False)


def _taste(situation: Situation) -> tuple[tuple[PlanKind, float], ...]:
    view = situation.view
    own = (unit for unit in view.units.values() if unit.side == situation.side) if situation.talented else ()
    kinds = (specialist_of(view, unit) for unit in own)
    factions = Counter(kind.faction for kind in kinds if kind and kind.faction)
    liking = _faction_tastes().get(max(sorted(factions), key=factions.__getitem__, default=""), {})
    return tuple((kind, taste + liking.get(kind, 0)) for kind, taste in situation.profile.taste.items())


@cache
def _faction_tastes() -> dict[str, dict[PlanKind, float]]:
    return asset_tables("bots/tastes.toml")


def plan_for_score(situation: Situation, units: Sequence[Unit], status: GoalStatus) -> PlannedSquad | None:
    """For a zone or points, whichever team they belong to."""
    view, goal, team = situation.view, status.goal, situation.view.team_of(situation.side)
    rules = rules_of(view, status.key, status.team)
    holders = status.holders or (rules.holder(goal.squares),)
    signs = [0 if holder is None else 1 if holder == team else -1 for holder in holders]
    areas = zip(areas_of(situation, status), signs, strict=True)
    sites = [site_at(situation, area, sign, fixed=True) for area, sign in areas if area]
    if not 0 < len(sites) <= _MOST_SITES:
        return None

    def clock(hostile: bool) -> Clock:
        scores = [rules.score.scores[side] for side in teams_of(view, goal) if situation.hostile(side) == hostile]
        return Clock(max(1, goal.hold), max(scores), goal.count) if scores else _time(situation)

    def aim(unit: Unit, site: int) -> Objective:
        return hold_area(situation, unit, status, sites[site].region)

    return PlannedSquad(situation, units, sites, (clock(False), clock(True)), aim)


def plan_for_mission(situation: Situation, units: Sequence[Unit], aims: Sequence[Objective]) -> PlannedSquad | None:
    """For any other goal, or none. The sites are where the units' own `aims` would take them."""
    regions = list(dict.fromkeys(aim.region for aim in aims))
    if not all(regions) or len(regions) > _MOST_SITES:
        return None
    defends = not any(aim.forces for aim in aims)
    sites = [site_at(situation, region, 1 if defends else 0) for region in regions]
    usual = tuple(regions.index(aim.region) for aim in aims)
    own = {unit.id: aim for unit, aim in zip(units, aims, strict=True)}

    def aim(unit: Unit, site: int) -> Objective:
        if own[unit.id].region == regions[site]:
            return own[unit.id]
        led = aims[usual.index(site)]
        near = max(led.near, situation.profile.metres.guard // 2)
        return led._replace(near=near, prize=0.0, target=None)

    work = Clock(1 if defends else len(sites), 0, _TURNS_OF_WORK)
    clocks = (_time(situation), work) if defends else (work, _time(situation))
    return PlannedSquad(situation, units, sites, clocks, aim, usual)


def _time(situation: Situation) -> Clock:
    """The clock of a team that need only last."""
    lasting = (s.needed for s in (*situation.goals, *situation.enemy_goals) if s.rules.job == "outlast")
    return Clock(0, situation.view.turn - 1, min(lasting, default=situation.view.map.turn_limit))
