"""The judge: a team's chance of winning, from a few numbers. Its weights are fitted to battles between bots."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum, sqrt
from operator import mul
from typing import Literal, NamedTuple

from game.content.io.paths import asset_tables
from game.content.schema.triggers import Arrive, Trigger, TurnBegins
from game.model.snapshots import Unit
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
)
DICE_TERMS = ("damage_dice", "initiative_dice")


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

    def terms(self) -> tuple[float, ...]:
        """In the order of `TERMS`. The enemy's are the same with their signs changed."""
        strength, ours, theirs, ground, attacking, _, reserves = self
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
        )


@cache
def weights_of(contest: Contest) -> tuple[float, ...]:
    """Those of `TERMS`, and then of `DICE_TERMS`."""
    table = asset_tables("bots/judge.toml")[contest]
    return tuple(float(table[term]) for term in (*TERMS, *DICE_TERMS))


def win_chance(standing: Standing, dice: tuple[float, ...] = ()) -> float:
    """`dice` is the luck that the team is about to have, in the order of `DICE_TERMS`."""
    lead = fsum(map(mul, weights_of(standing.contest), standing.terms() + dice))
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
    """The side and points of each squad that the clock will still bring on. This turn's have yet to come."""
    for trigger in triggers:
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
    reserves = _lead(view, side, [*strengths, *_due(view, triggers)]) - lead
    own = _Aims.of(view, side)
    rivals = [_Aims.of(view, other) for other in range(len(view.map.sides)) if view.hostile(side, other)]
    rival = max(rivals, default=own)
    race = own.scored and rival.scored
    ground, attacking = race * (own.scoring - rival.scoring), own.works - rival.works
    return Standing(lead, own.progress, rival.progress, ground, attacking, "race" if race else "mission", reserves)


class _Aims(NamedTuple):
    """How a team's required goals stand."""

    progress: float
    works: bool
    scored: bool
    scoring: bool

    @classmethod
    def of(cls, view: View, side: int) -> "_Aims":
        goals = [status for status in goal_statuses(view, side) if status.goal.required is not False]
        if work := [status for status in goals if status.rules.job not in ("outlast", "ward")]:
            progress = fsum(min(1, status.progress / max(1, status.needed)) for status in work) / len(work)
            scored = [status for status in work if status.rules.scored and status.state == "active"]
            return cls(progress, True, bool(scored), any(_stands_to_score(view, status) for status in scored))
        turns = min((s.needed for s in goals if s.rules.job == "outlast"), default=view.map.turn_limit)
        return cls(min(1, max(0, view.turn - 1) / max(1, turns)), False, False, False)


def _stands_to_score(view: View, status: GoalStatus) -> bool:
    holders = status.holders or (rules_of(view, status.key, status.team).holder(status.goal.squares),)
    return holders.count(status.team) >= max(1, status.goal.hold)
