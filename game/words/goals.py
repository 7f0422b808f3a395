"""The words for goals and their progress."""

from game.content.io.names import canonical
from game.content.schema.scenario import Goal
from game.grid.geometry import metres_between
from game.language import listed, mark, proper, tr, trn
from game.model.view import View
from game.tactics.goals import GOAL_RULES, GoalStatus
from game.tactics.goals.races import Race
from game.words.figures import side_name
from game.words.rulebooks import health_name

TERMS = {
    "zone": mark("{title}: the side with most units on foot in the marked area scores 1 a turn, and {count} wins."),
    "points": mark(
        "{title}: a side that holds {hold} of the {points} points scores 1 a turn, and needs {count}. "
        "A point is held until the enemy ends a turn with more units in it."
    ),
    "break-out": mark("{title}: {side} must get {targets} to the marked area."),
    "escort": mark("{title}: {side} must bring {targets} to the marked area."),
    "tasks": mark("{title}: {side} must finish the work at: {targets}."),
    "survive": mark("{title}: {side} must last until the end of turn {count}."),
    "kill": mark("{title}: {side} must put {targets} out of the fight."),
    "protect": mark("{title}: {side} must keep {targets} alive, and on the field or safely out, to the end."),
    "destroy": mark("{title}: {side} must destroy {count} × {types}."),
    "retrieve": mark("{title}: {side} must take {targets} and end a turn in the marked area."),
    "rescue": mark("{title}: {side} must stand beside {targets}, and bring them to the marked area."),
}
_WITHOUT_TARGETS = {
    "break-out": mark("{title}: {side} must get {count} to the marked area."),
    "escort": mark("{title}: {side} must bring the starred unit to the marked area."),
    "tasks": mark("{title}: {side} must finish {count} of the tasks."),
    "destroy": mark("{title}: {side} must destroy what is marked."),
}
_WITHOUT_AREA = {"rescue": mark("{title}: {side} must stand beside {targets}.")}
_ROLES = {True: mark("It is required."), False: mark("It is optional.")}
_STATES = {"met": mark("done"), "failed": mark("failed"), "waiting": mark("later")}
GOAL_NEWS = {"active": mark("New goal: {goal}"), "met": mark("Goal met: {goal}"), "failed": mark("Goal failed: {goal}")}


def goal_text(view: View, goal: Goal) -> str:
    terms = TERMS | ({} if goal.targets else _WITHOUT_TARGETS) | ({} if goal.squares else _WITHOUT_AREA)
    side = tr("A side") if goal.side is None else side_name(view, goal.side)
    names = goal.targets or ("",)
    # A target is a unit's name, or the title of a task or an item.
    shown = [proper(name) if proper(name) != name else tr(name) for name in names]
    targets = listed(shown)
    if goal.count < len(names):
        targets = tr("{count} of {names}", count=goal.count, names=", ".join(shown))
    types = listed((tr(view.catalogue.title(name)) for name in names), "or")
    figures = {"count": goal.count, "hold": goal.hold, "points": len(goal.points)}
    sentences = [tr(terms[goal.kind], title=tr(goal.title), side=side, targets=targets, types=types, **figures)]
    if goal.required is not None:
        sentences.append(tr(_ROLES[goal.required]))
    known = {key: tr(each.title) for key, each in view.mission.goals.items()}
    if first := [known.get(canonical(name), tr(name)) for name in goal.after]:
        sentences.append(tr("First: {goals}.", goals=", ".join(first)))
    return " ".join(sentences)


def progress_text(status: GoalStatus) -> str:
    if status.state != "active":
        return tr(_STATES[status.state])
    if status.rules.judged == "last turn":
        return (
            tr("still up") if status.progress == len(status.goal.targets) else tr("{count} left", count=status.progress)
        )
    words = mark("{held} held · {done} of {needed}") if status.holders else mark("{done} of {needed}")
    return tr(words, held=status.holders.count(status.team), done=status.progress, needed=status.needed)


def outlook_text(view: View, status: GoalStatus) -> str:
    """How an unfinished goal stands between two counts: the way left to the exit, or its one target's health."""
    units = [view.units[id] for id in status.targets if id in view.units] if status.state == "active" else []
    free = [unit for unit in units if unit.up and not (view.hostile(unit.side, status.team) or unit.has("captive"))]
    if status.exit and free:
        metres = min(metres_between(unit.square, square) for unit in free for square in status.exit)
        return tr("{metres} m to go", metres=metres)
    if len(units) == len(status.targets) == 1 and not status.exit:
        return f"{health_name(view)} {max(0, units[0].health.points)}/{units[0].health.full}"
    return ""


def goal_title(goal: Goal) -> str:
    return tr("{goal} (optional)", goal=tr(goal.title)) if goal.required is False else tr(goal.title)


def team_name(view: View, team: int) -> str:
    return tr("You") if view.side is not None and view.team_of(view.side) == team else side_name(view, team)


def turns_left_text(turns: int) -> str:
    return tr("Last turn") if turns == 1 else trn("{count} turn left", "{count} turns left", turns)


def forecast_text(view: View, race: Race) -> str:
    """How a race ends if every side goes on scoring as it does now."""
    if race.first[1:]:
        return trn("At this rate: level in {count} turn", "At this rate: level in {count} turns", race.turns)
    if not any(race.rates.values()):
        return tr("Nobody scored last turn") if view.turn > 1 else tr("No score yet")
    leader = race.first[0] if race.first else race.ahead
    if leader is None or not (race.first or (GOAL_RULES[race.goal.kind].scored and not race.goal.required)):
        return tr("At this rate, time runs out first")
    side, ours = side_name(view, leader), view.side is not None and not view.hostile(view.side, leader)
    if not race.first:
        return (
            tr("At this rate, you lead at the end") if ours else tr("At this rate, led by {side} at the end", side=side)
        )
    if ours:
        return trn("At this rate, you win it in {count} turn", "At this rate, you win it in {count} turns", race.turns)
    return trn(
        "At this rate, won by {side} in {count} turn",
        "At this rate, won by {side} in {count} turns",
        race.turns,
        side=side,
    )
