"""Goal progress: how each goal stands, from the truth or from what one side knows.

for status in active_goals(view):
    print(status.goal.title, status.progress, status.needed, status.squares, status.targets)
"""

from typing import NamedTuple

from game.content.schema.scenario import Goal
from game.grid.geometry import Square
from game.model.view import View
from game.tactics.goals import kinds
from game.tactics.goals.rules import (
    GOAL_RULES,
    GoalRules,
    GoalState,
    has_withdrawn,
    is_classic,
    loot_of,
    recorded_state,
    rules_of,
    teams_of,
)

__all__ = ["GOAL_RULES", "has_withdrawn", "is_classic", "kinds", "loot_of", "recorded_state", "teams_of"]


class GoalStatus(NamedTuple):
    key: str
    goal: Goal
    team: int
    state: GoalState
    progress: int
    needed: int
    squares: tuple[Square, ...]
    """Where there is work to do: the zone, points not yet held, standing structures, or targets as last seen."""
    targets: tuple[int, ...]
    """The known units, vehicles and markers that it is still about. Whoever holds an item stands for the item."""
    exit: tuple[Square, ...]
    """Where units, captives or items must be brought."""
    holders: tuple[int | None, ...]
    """The team that holds each of `goal.points`."""

    @property
    def rules(self) -> type[GoalRules]:
        return GOAL_RULES[self.goal.kind]


def goal_statuses(view: View, side: int | None = None) -> list[GoalStatus]:
    """The known goals of a side's team: by default the view's own, or for the referee every team's.

    An enemy's goals stand as far as this view can tell.
    """
    side = view.side if side is None else side
    return [
        _status(view, rules_of(view, key, team))
        for key, goal in view.mission.goals.items()
        for team in teams_of(view, goal)
        if side is None or team == view.team_of(side)
    ]


def active_goals(view: View, side: int | None = None) -> list[GoalStatus]:
    """Those that can be worked on now, with the optional ones last."""
    active = (status for status in goal_statuses(view, side) if status.state == "active")
    return sorted(active, key=lambda status: status.goal.required is False)


def demolition_goal(view: View, square: Square) -> Goal | None:
    """The goal of this side's team that asks for the square to be broken, while it stands."""
    goals = (goal for goal in view.mission.goals.values() if GOAL_RULES[goal.kind].job == "demolish")
    own = (goal for goal in goals if goal.side is None or not view.hostile(view.side, goal.side))
    return next((goal for goal in own if square in goal.squares), None) if view.structure_left(square) > 0 else None


def _status(view: View, rules: GoalRules) -> GoalStatus:
    key, goal, team, outcome = rules.key, rules.goal, rules.team, view.outcome
    won = outcome and outcome.goal == key and outcome.goal_met and not view.hostile(team, outcome.winner)
    state: GoalState = "met" if won else rules.state
    done = max(rules.shown_progress(outcome is not None), goal.count if state == "met" else 0)
    targets = sorted(rules.targets(), key=lambda piece: piece.id)
    squares, ids = (*(piece.square for piece in targets), *rules.squares()), tuple(piece.id for piece in targets)
    return GoalStatus(key, goal, team, state, done, goal.count, squares, ids, rules.exit, rules.score.holders)
