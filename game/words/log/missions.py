"""The words for the events of a mission."""

from typing import NamedTuple

from game.grid.geometry import Square, steps_apart
from game.language import mark, tr
from game.model import mission
from game.model.components import LooseItem
from game.model.events import Event
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.goals import has_withdrawn
from game.words.figures import figure_name, side_name, team_title
from game.words.goals import GOAL_NEWS
from game.words.log.events import direction_name, joined

_HANDLING = {
    "take": mark("{name} takes {item}"),
    "carry": mark("{name} lifts {other}"),
    "put-down": mark("{name} puts {other} down"),
    "free": mark("{name} frees {other}"),
    "withdraw": mark("{name} withdraws with {other}"),
}
_LABEL_REACH = 2
"""A label this many squares from a point names it."""
_FATES = {
    "up": mark("up"), "unconscious": mark("unconscious"), "out": mark("out"), "dead": mark("dead"),
    "escaped": mark("escaped"),
}  # fmt: skip


class MissionLine(NamedTuple):
    text: str
    side: int | None = None
    major: bool = True


def item_title(view: View, item: LooseItem) -> str:
    title = tr(item.title) or tr(view.catalogue.title(item.gear))
    return f"{item.count} × {title}" if item.count > 1 else title


def fate_text(unit: Unit) -> str:
    withdrawn = unit.health.fate == "escaped" and has_withdrawn(unit)
    return tr("withdrawn") if withdrawn else tr(_FATES[unit.health.fate])


def news_text(view: View, news: mission.Message | mission.Announced) -> str:
    if isinstance(news, mission.Message):
        return tr(news.text.strip())
    way = direction_name(view.terrain.quarter(news.squares))
    if news.side is None:
        return tr("A vehicle arrives in the {way} in turn {turn}.", way=way, turn=news.turn)
    side = side_name(view, news.side)
    return tr("Reinforcements for {side} arrive in the {way} in turn {turn}.", side=side, way=way, turn=news.turn)


def _capture_text(view: View, area: tuple[Square, ...], holder: int) -> str:
    team = team_title(view.map, holder)
    near = [(min(steps_apart(label.at, square) for square in area), label.text) for label in view.map.labels]
    if near and min(near)[0] <= _LABEL_REACH:
        return tr("{place} taken by {team}", team=team, place=tr(min(near)[1]))
    return tr("A point taken by {team}", team=team)


def _score_line(scored: mission.GoalScored, view: View) -> MissionLine:
    goal, before = view.mission.goals[scored.key], view.mission.scores.get(scored.key)
    taken = [
        _capture_text(view, goal.points[index], holder)
        for index, holder in enumerate(scored.holders)
        if holder is not None and not (before and before.holders[index] == holder)
    ]
    return MissionLine(joined(*taken, f"{tr(goal.title)}: {' : '.join(map(str, scored.scores))}"), major=bool(taken))


def mission_line(event: Event, view: View) -> MissionLine | None:
    """`view` is as it was before the event."""
    match event:
        case mission.Message() | mission.Announced():
            return MissionLine(news_text(view, event))
        case mission.GoalRevealed(_, goal) if not goal.after:
            return MissionLine(tr(GOAL_NEWS["active"], goal=tr(goal.title)), goal.side)
        case mission.GoalChanged(key, side, state):
            return MissionLine(tr(GOAL_NEWS[state], goal=tr(view.mission.goals[key].title)), side)
        case mission.GoalScored():
            return _score_line(event, view)
        case mission.Arrived(side, figures, left_out):
            names = ", ".join(figure_name(view, id) for id in figures[:6]) or tr("nobody")
            names = tr("{names} and more", names=names) if figures[6:] else names
            sentence = mark("Arrived: {names} ({count} found no room)") if left_out else mark("Arrived: {names}")
            return MissionLine(tr(sentence, names=names, count=left_out), side)
        case mission.Conceded(side):
            return MissionLine(tr("Conceded: {side}", side=side_name(view, side)), side)
        case mission.TriggerStopped(trigger):
            sentence = mark("The map's trigger {number} keeps setting itself off, and has been stopped")
            return MissionLine(tr(sentence, number=trigger + 1))
        case mission.Handled():
            figure = view.known(event.unit)
            return MissionLine(_handling(event, view), figure.side if figure else None, False)
    return None


def _handling(event: mission.Handled, view: View) -> str:
    name, item = figure_name(view, event.unit), item_title(view, event.thing) if event.thing else tr("something")
    if event.name == "withdraw" and event.other is None:
        return tr("{name} withdraws", name=name)
    other = tr("someone") if event.other is None else figure_name(view, event.other)
    return tr(_HANDLING[event.name], name=name, other=other, item=item)
