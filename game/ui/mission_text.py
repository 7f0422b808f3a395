"""The words for the events of a mission."""

from typing import NamedTuple

from game.grid.geometry import bearing
from game.model import mission
from game.model.components import LooseItem
from game.model.events import Event
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.goals import has_withdrawn
from game.words import tr
from game.words.goals import GOAL_NEWS


class MissionLine(NamedTuple):
    text: str
    side: int | None = None
    major: bool = True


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
            return MissionLine(tr(GOAL_NEWS["active"], goal=goal.title), goal.side)
        case mission.GoalChanged(key, side, state):
            return MissionLine(tr(GOAL_NEWS[state], goal=view.mission.goals[key].title), side)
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
