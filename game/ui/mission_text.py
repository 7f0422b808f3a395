"""The words for goals, their progress, and the events of a mission."""

from typing import NamedTuple

from game.content.io.names import canonical
from game.content.schema.scenario import Goal
from game.grid.geometry import bearing
from game.model import mission
from game.model.components import LooseItem
from game.model.events import Event
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.goals import GoalStatus, has_withdrawn

_ROLES = {True: " It is required.", False: " It is optional.", None: ""}
_GOAL_NEWS = {"active": "New goal", "met": "Goal met", "failed": "Goal failed"}


class MissionLine(NamedTuple):
    text: str
    side: int | None = None
    major: bool = True


def goal_text(view: View, goal: Goal) -> str:
    who = "A side" if goal.side is None else view.map.sides[goal.side].name
    names = " and ".join(goal.targets)
    whom = names if goal.count >= len(goal.targets) else f"{goal.count} of {', '.join(goal.targets)}"
    wrecks = f"{goal.count} × {' or '.join(map(view.catalogue.title, goal.targets))}" if names else "what is marked"
    terms = {
        "zone": f"the side with most units on foot in the marked area scores 1 a turn, and {goal.count} wins",
        "points": f"a side that holds {goal.hold} of the {len(goal.points)} points scores 1 a turn, and needs "
        f"{goal.count}. A point is held until the enemy ends a turn with more units in it",
        "break-out": f"{who} must get {whom or goal.count} to the marked area",
        "escort": f"{who} must bring {whom or 'the starred unit'} to the marked area",
        "tasks": f"{who} must finish {whom or f'{goal.count} of the tasks'}",
        "survive": f"{who} must last until the end of turn {goal.count}",
        "kill": f"{who} must put {whom} out of the fight",
        "protect": f"{who} must keep {whom} alive, and on the field or safely out, to the end",
        "destroy": f"{who} must destroy {wrecks}",
        "retrieve": f"{who} must take {whom} and end a turn in the marked area",
        "rescue": f"{who} must stand beside {whom}" + (", and bring them to the marked area" if goal.squares else ""),
    }
    known = {key: each.title for key, each in view.mission.goals.items()}
    first = [known.get(canonical(name), name) for name in goal.after]
    return f"{goal.title}: {terms[goal.kind]}.{_ROLES[goal.required]}" + (
        f" First: {', '.join(first)}." if first else ""
    )


def progress_text(status: GoalStatus) -> str:
    match status.state:
        case "met":
            return "done"
        case "failed":
            return "failed"
        case "waiting":
            return "later"
    if status.goal.kind == "protect":
        return "safe" if status.progress == len(status.goal.targets) else f"{status.progress} left"
    held = f"{status.holders.count(status.team)} held · " if status.holders else ""
    return f"{held}{status.progress} of {status.needed}"


def item_title(view: View, item: LooseItem) -> str:
    title = item.title or view.catalogue.title(item.gear)
    return f"{item.count} × {title}" if item.count > 1 else title


def fate_text(unit: Unit) -> str:
    if unit.health.fate != "escaped":
        return unit.health.fate
    return "withdrawn" if has_withdrawn(unit) else "escaped"


def news_text(view: View, news: mission.Message | mission.Announced) -> str:
    if isinstance(news, mission.Message):
        return news.text
    x, y = news.squares[len(news.squares) // 2]
    way = bearing((view.terrain.width - 1, view.terrain.height - 1), (2 * x, 2 * y)).label
    what = "A vehicle arrives" if news.side is None else f"Reinforcements for {view.map.sides[news.side].name} arrive"
    return f"{what} in the {way} in turn {news.turn}."


def mission_line(event: Event, view: View) -> MissionLine | None:
    """`view` is as it was before the event."""
    match event:
        case mission.Message() | mission.Announced():
            return MissionLine(news_text(view, event))
        case mission.GoalRevealed(_, goal) if not goal.after:
            return MissionLine(f"{_GOAL_NEWS['active']}: {goal.title}", goal.side)
        case mission.GoalChanged(key, side, state):
            return MissionLine(f"{_GOAL_NEWS[state]}: {view.mission.goals[key].title}", side)
        case mission.GoalScored(key, scores):
            return MissionLine(f"{view.mission.goals[key].title}: {' : '.join(map(str, scores))}", major=False)
        case mission.Arrived(side, figures, left_out):
            names = ", ".join(map(view.name_of, figures[:6])) + (" and more" if figures[6:] else "")
            return MissionLine(
                f"Arrived: {names or 'nobody'}" + (f" ({left_out} found no room)" if left_out else ""), side
            )
        case mission.Conceded(side):
            return MissionLine(f"Conceded: {view.map.sides[side].name}", side)
        case mission.TriggerStopped(trigger):
            return MissionLine(f"The map's trigger {trigger + 1} keeps setting itself off, and has been stopped")
        case mission.Handled():
            figure = view.known(event.unit)
            return MissionLine(
                f"{view.name_of(event.unit)} {_handling(event, view)}", figure.side if figure else None, False
            )
    return None


def _handling(event: mission.Handled, view: View) -> str:
    other = "someone" if event.other is None else view.name_of(event.other)
    if event.thing:
        return f"takes {item_title(view, event.thing)}"
    if event.name == "withdraw":
        return "withdraws" if event.other is None else f"withdraws with {other}"
    return {"carry": f"lifts {other}", "put-down": f"puts {other} down", "free": f"frees {other}"}[event.name]
