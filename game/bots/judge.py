"""The judge: a team's chance of winning, from a few numbers. Its weights are fitted to battles between bots."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum, sqrt
from operator import mul
from typing import Literal, NamedTuple

from game.content.io.paths import asset_tables
from game.content.schema.triggers import Arrive, Trigger, TurnBegins
from game.grid.geometry import metres_squared
from game.model.snapshots import Figure, Unit
from game.model.view import View
from game.tactics.goals import GoalStatus, goal_statuses
from game.tactics.goals.rules import rules_of

Contest = Literal["race", "mission"]
"""A race is for a score that every team may win. Each has its own weights."""
TERMS = (
    "strength",
    "late_strength",
    "progress",
    "finish",
    "ground",
    "late_ground",
    "attacking",
    "late_attacking",
    "reserves",
    "wounds",
    "homing",
    "too_late",
    "muster",
)
DICE_TERMS = ("damage_dice", "initiative_dice")
_HALF_WAY_HOME = 20
"""The metres from an exit at which `homing` is a half."""


class Standing(NamedTuple):
    """As one team has it."""

    strength: float
    """Its strength less the enemy's, as a share of both: from -1 to 1."""
    progress: float
    """The share of its goals that it has met; for a team that need only last, the share of the time."""
    enemy_progress: float
    ground: float = 0.0
    """In a race, 1 if it stands to score in this turn and the enemy does not, and -1 if the other way round."""
    attacking: int = 0
    """1 if it has work to do and the enemy need only last, and -1 if the other way round."""
    contest: Contest = "race"
    reserves: float = 0.0
    """What `strength` would gain if all who are due in a later turn were there now."""
    wounds: float = 0.0
    """The harm done to those on whom a goal hangs, as a share of their health: to the enemy's, less to its own."""
    homing: float = 0.0
    """How near its exit it has brought what it must bring out, from 0 to 1, less the same for the enemy."""
    too_late: int = 0
    """1 if it need only last and the enemy's score cannot be made in the turns left, and -1 if the other way round."""
    muster: float = 0.0
    """In a mission, the lead if nobody were hurt and all had come. Its ground and goals make up for much of that."""

    def terms(self) -> tuple[float, ...]:
        """In the order of `TERMS`. The enemy's are the same with their signs changed."""
        strength, ours, theirs, ground, attacking, _, reserves, wounds, homing, too_late, muster = self
        late, finish = max(ours * ours, theirs * theirs), ours * ours * ours - theirs * theirs * theirs
        return (
            strength,
            strength * late,
            ours - theirs,
            finish,
            ground,
            ground * late,
            attacking,
            attacking * late,
            reserves,
            wounds,
            homing,
            too_late,
            muster,
        )


@cache
def weights_of(contest: Contest) -> tuple[float, ...]:
    """Those of `TERMS`, and then of `DICE_TERMS`."""
    table = asset_tables("bots/judge.toml")[contest]
    return tuple(float(table[term]) for term in (*TERMS, *DICE_TERMS))


@cache
def steepening_of(contest: Contest) -> float:
    """How much more a large lead counts than the S-curve alone would have it."""
    return float(asset_tables("bots/judge.toml")[contest]["steepening"])


def win_chance(standing: Standing, dice: tuple[float, ...] = ()) -> float:
    """`dice` is the luck that the team is about to have, in the order of `DICE_TERMS`."""
    lead = fsum(map(mul, weights_of(standing.contest), standing.terms() + dice))
    lead *= 1 + steepening_of(standing.contest) * lead * lead
    # An S-curve without `exp`, whose last digit differs between machines.
    return 0.5 + lead / (2 * sqrt(4 + lead * lead))


def health_left(unit: Unit) -> int:
    return max(0, unit.health.points) + max(0, unit.health.body)


def strength_of(unit: Unit) -> float:
    """Its points, of which it keeps much while it can fight at all."""
    if not unit.up or unit.has("captive"):
        return 0.0
    return unit.sheet.points * sqrt(max(1, health_left(unit)) / (unit.health.full + unit.health.full_body))


def _due(view: View, triggers: Sequence[Trigger]) -> Iterator[tuple[int, float]]:
    """The side and points of each squad that the clock will bring on, as the flags stand. This turn's are to come."""
    for trigger in (trigger for trigger in triggers if trigger.allowed_by(view.mission.flags)):
        if isinstance(trigger.when, TurnBegins) and trigger.when.next_after(view.turn - 1 - trigger.delay):
            arrivals = (action for action in trigger.do if isinstance(action, Arrive))
            yield from ((arrival.side, view.catalogue.squad_points(arrival.squad)) for arrival in arrivals)


def _lead(view: View, side: int, strengths: Sequence[tuple[int, float]]) -> float:
    ours, theirs = (fsum(each for its, each in strengths if view.hostile(side, its) == foe) for foe in (False, True))
    return (ours - theirs) / (ours + theirs or 1)


def standing_of(view: View, side: int, triggers: Sequence[Trigger] = ()) -> Standing:
    """As a turn begins. `view` must show both teams. Against several, the one furthest ahead counts."""
    strengths = [(unit.side, strength_of(unit)) for unit in view.units.values()]
    lead = _lead(view, side, strengths)
    due = list(_due(view, triggers))
    reserves = _lead(view, side, strengths + due) - lead
    own = _Aims.of(view, side)
    rivals = [_Aims.of(view, other) for other in range(len(view.map.sides)) if view.hostile(side, other)]
    rival = max(rivals, default=own)
    race = own.scored and rival.scored
    ground, attacking = race * (own.scoring - rival.scoring), own.works - rival.works
    errands = own.wounds - rival.wounds, own.homing - rival.homing, own.outlasts(rival) - rival.outlasts(own)
    contest: Contest = "race" if race else "mission"
    whole = [(unit.side, float(unit.sheet.points)) for unit in view.units.values()]
    muster = 0.0 if race else _lead(view, side, whole + due)
    return Standing(lead, own.progress, rival.progress, ground, attacking, contest, reserves, *errands, muster)


class _Aims(NamedTuple):
    """How a team's required goals stand."""

    progress: float
    works: bool
    scored: bool
    scoring: bool
    wounds: float
    homing: float
    turns: int
    """The least that its scores will take; for a team that need only last, the turns that it must."""

    def outlasts(self, rival: "_Aims") -> bool:
        return not self.works and rival.works and self.turns < rival.turns

    @classmethod
    def of(cls, view: View, side: int) -> "_Aims":
        goals = [status for status in goal_statuses(view, side) if status.goal.required is not False]
        active = [status for status in goals if status.state == "active"]
        errands = fsum(_wounds(view, each) for each in active), min(_homings(view, active), default=0.0)
        if work := [status for status in goals if status.rules.job not in ("outlast", "ward")]:
            progress = fsum(min(1, status.progress / max(1, status.needed)) for status in work) / len(work)
            scored = [status for status in work if status.rules.scored and status.state == "active"]
            scoring = any(_stands_to_score(view, each) for each in scored)
            to_score = max((status.needed - status.progress for status in scored), default=0)
            return cls(progress, True, bool(scored), scoring, *errands, to_score)
        turns = min((s.needed for s in goals if s.rules.job == "outlast"), default=view.map.turn_limit)
        lasted = max(0, view.turn - 1)
        return cls(min(1, lasted / max(1, turns)), False, False, False, *errands, turns - lasted)


def _wounds(view: View, status: GoalStatus) -> float:
    """Of the targets that it must fell; or, with the sign changed, of the worst hurt that it must keep alive."""
    hurt = [_share_lost(view, figure) for figure in map(view.figure, status.targets) if figure]
    if status.rules.marks == "enemy":
        return min(1.0, fsum(hurt) / max(1, status.needed))
    return -max(hurt, default=0.0) if status.rules.marks == "friend" else 0.0


def _share_lost(view: View, figure: Figure) -> float:
    if isinstance(figure, Unit):
        return 1 - health_left(figure) / (figure.health.full + figure.health.full_body)
    return 1 - figure.hull.points / view.catalogue.vehicles[figure.chassis.type].hull


def _homings(view: View, active: Sequence[GoalStatus]) -> Iterator[float]:
    """For each goal whose subjects are on their way out, by the last of them that it needs."""
    for status in (status for status in active if status.exit):
        subjects = (view.units[id] for id in status.targets if id in view.units)
        free = (u for u in subjects if u.up and not u.has("captive") and not view.hostile(status.team, u.side))
        if gaps := sorted(min(metres_squared(unit.square, square) for square in status.exit) for unit in free):
            last = gaps[: max(1, status.needed - status.progress)][-1]
            yield _HALF_WAY_HOME / (_HALF_WAY_HOME + sqrt(last))


def _stands_to_score(view: View, status: GoalStatus) -> bool:
    holders = status.holders or (rules_of(view, status.key, status.team).holder(status.goal.squares),)
    return holders.count(status.team) >= max(1, status.goal.hold)
