"""Morale: whether a side is so hopelessly beaten that it should withdraw."""

from game.bots.utility.profile import Morale
from game.model.mission import Announced
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.goals import active_goals
from game.tactics.goals.rules import rules_of, teams_of


def is_beaten(view: View, side: int, morale: Morale) -> bool:
    """From the side's own view: enemies count as they were last seen."""
    allies = view.allies_of(side)
    team = [unit for unit in view.units.values() if unit.sheet.side in allies]
    ours = sum(map(_strength, team))
    # Those who have left still count as they were, or else one withdrawal would bring on the next.
    kept = ours + sum([unit.sheet.points * _health(unit) for unit in team if unit.health.fate == "escaped"])
    if not morale.left or kept > morale.left * sum([unit.sheet.points for unit in team]):
        return False
    known = [*view.units.values(), *(ghost.figure for ghost in view.ghosts.values())]
    theirs = sum(_strength(unit) for unit in known if isinstance(unit, Unit) and view.hostile(side, unit.side))
    if theirs < morale.odds * ours or view.map.turn_limit - view.turn < morale.last_turns:
        return False
    return not _has_hope(view, side)


def _health(unit: Unit) -> float:
    return max(0, unit.health.points) / unit.health.full


def _strength(unit: Unit) -> float:
    return unit.sheet.points * _health(unit) if unit.up and not unit.has("captive") else 0


def _has_hope(view: View, side: int) -> bool:
    """Help is on its way, or a goal can be won without winning the fight."""
    expected = (news for news in view.mission.news if isinstance(news, Announced) and news.turn > view.turn)
    if any(news.side is not None and not view.hostile(side, news.side) for news in expected):
        return True
    for status in active_goals(view):
        goal = status.goal
        if goal.required is False:
            continue
        if status.rules.scored:
            rivals = (
                rules_of(view, status.key, team).progress() for team in teams_of(view, goal) if team != status.team
            )
            if status.progress > max(rivals, default=0):
                return True
        elif status.rules.job in ("outlast", "ward") or (
            status.exit and status.progress + len(status.targets) >= goal.count
        ):
            return True
    return False
