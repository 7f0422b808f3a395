"""The top bar, which every screen with a battle on it shares. Rectangles are logical."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import get_args

from pygame import Rect

from game.language import mark, tr
from game.model.events import Group, Phase
from game.model.snapshots import Unit
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.long_actions import ship_risk
from game.tactics.environment import ship_failure_target
from game.tactics.goals import GOAL_RULES, active_goals, is_classic
from game.tactics.goals.races import turns_left
from game.tactics.turn_order import next_momentum
from game.ui import theme
from game.ui.battle_log import one_roll_a_side
from game.ui.hud.panel_cache import draw_cached
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.layout import cut_left, cut_right
from game.words.figures import side_name
from game.words.goals import goal_text, turns_left_text
from game.words.log.facts import initiative_total
from game.words.outcomes import outcome_reason, outcome_title

_PLACES = mark("first"), mark("second"), mark("third"), mark("fourth")
_PHASES = {
    "initiative": mark("Initiative"),
    "orders": mark("Orders"),
    "movement": mark("Movement"),
    "attacks": mark("Attacks"),
    "end": mark("End"),
}
_PHASE_TIPS = {
    "initiative": mark("Dice decide who has the upper hand this turn."),
    "orders": mark("Orders are given."),
    "movement": mark("The side that lost the initiative moves first. Units with shots in hand fire on movers."),
    "attacks": mark("The side that won the initiative attacks first."),
    "end": mark("Fuses, gas, fire and smoke take effect, and goals are scored."),
}
_INITIATIVE = {
    "both": (
        mark("You won the initiative, {total} to {other}"),
        mark("You lost the initiative, {total} to {other}"),
        mark("Initiative to {side}, {total} to {other}"),
        mark("Your allies, {side}, won the initiative, {total} to {other}"),
    ),
    "tie": (
        mark("You won the initiative, {total} all, on the tie-break"),
        mark("You lost the initiative, {total} all, on the tie-break"),
        mark("Initiative to {side}, {total} all, on the tie-break"),
        mark("Your allies, {side}, won the initiative, {total} all, on the tie-break"),
    ),
    "surprise": (
        mark("You won the initiative by surprise"),
        mark("You lost the initiative by surprise"),
        mark("Initiative to {side} by surprise"),
        mark("Your allies, {side}, won the initiative by surprise"),
    ),
    "own": (
        mark("You won the initiative with {total}"),
        mark("You lost the initiative with {total}"),
        mark("Initiative to {side} with {total}"),
        mark("Your allies, {side}, won the initiative with {total}"),
    ),
    "unknown": (
        mark("You won the initiative"),
        mark("You lost the initiative"),
        mark("Initiative to {side}"),
        mark("Your allies, {side}, won the initiative"),
    ),
}
"""By what is known of the margin: for the winner, the loser, a spectator and an ally."""
_BY_UNIT_TIP = mark("Units act one at a time, in the order of their initiative.")


def initiative_text(view: View) -> str:
    """What the initiative means for the viewer, or how the battle ended."""
    if view.outcome:
        return f"{outcome_title(view.map, view.outcome)}: {outcome_reason(view.outcome)}"
    if not one_roll_a_side(view, view.initiative):
        return ""
    first, ours_first = view.initiative[0].side, sorted(view.initiative, key=lambda group: group.side != view.side)
    if len(view.initiative) > 2:
        return _ranking_text(view)
    margin, how = _margin(ours_first)
    won, lost, theirs, allied = _INITIATIVE[margin]
    if view.side is None:
        return tr(theirs, side=side_name(view, first), **how) + "."
    if view.side == first:
        gain = tr("you see the enemy's orders and shoot first") if _by_side(view) else tr("your units act first")
        return f"{tr(won, **how)}: {gain}."
    if not view.hostile(view.side, first):
        return tr(allied, side=side_name(view, first), **how) + "."
    loss = (
        tr("you order and move first, and shoot last")
        if view.side == view.initiative[-1].side
        else tr("they shoot first")
    )
    loss = loss if _by_side(view) else tr("they act first")
    ahead = " " + tr("Momentum: +{bonus} next turn.", bonus=bonus) if (bonus := next_momentum(view, view.side)) else ""
    return f"{tr(lost, **how)}: {loss}.{ahead}"


def _margin(groups: Sequence[Group]) -> tuple[str, dict[str, str]]:
    """How the initiative was decided, and the totals that show it. The viewer's group comes first."""
    ours, other = groups[0], groups[-1]
    totals = {"total": initiative_total(ours), "other": initiative_total(other)}
    if any(group.surprised for group in groups):
        return "surprise", totals
    if len(groups) == 1 or any(group.hidden for group in groups):
        return "unknown" if ours.hidden else "own", totals
    return ("tie", {"total": str(ours.total)}) if ours.total == other.total else ("both", totals)


def _ranking_text(view: View) -> str:
    """For three or four sides: all of them in order, and then what the viewer's place means."""
    groups, told = view.initiative, []
    for before, group in zip((None, *groups), groups, strict=False):
        level = before is not None and (before.total, before.surprised) == (group.total, group.surprised)
        tied = level and not (group.hidden or (before and before.hidden))
        total = tr("surprised") if group.surprised else initiative_total(group)
        name = tr("you") if group.side == view.side else side_name(view, group.side)
        told.append(
            tr("{name} {total} (lost the tie)", name=name, total=total)
            if tied and not group.surprised
            else f"{name} {total}".strip()
        )
    ranking = tr("Initiative: {ranking}.", ranking=", ".join(told))
    place = next((place for place, group in enumerate(groups) if group.side == view.side), None)
    if place is None:
        return ranking
    if not _by_side(view):
        return ranking + " " + tr("You act {place}.", place=tr(_PLACES[place]))
    moves, shoots = tr(_PLACES[len(groups) - 1 - place]), tr(_PLACES[place])
    return ranking + " " + tr("You move {moves} and shoot {shoots}.", moves=moves, shoots=shoots)


def _by_side(view: View) -> bool:
    return rulebook_of(view).sequence == "by-side"


def draw_top_bar(canvas: Canvas, rect: Rect, view: View, message: str = "", score: bool = True) -> None:
    """The turn, its phase, the score and any risk to the ship. `message` replaces the words on the initiative.

    A screen that has the band of goals needs no `score`, and gets the turns that are left in its place.
    """
    progress = view.turn, view.phase, view.initiative, view.scores, view.mission, view.misses, view.outcome
    facts = view.map, view.side, progress, score and known_losses(view), message
    draw_cached(canvas, "top bar", rect, facts, partial(_draw_bar, canvas, rect, view, message, score))


def known_losses(view: View) -> list[int]:
    """How many of each side's units are known to be down."""
    known = (*view.units.values(), *(ghost.figure for ghost in view.ghosts.values()))
    down = Counter(
        each.side for each in known if isinstance(each, Unit) and not (each.up or each.health.fate == "escaped")
    )
    return [down[side] for side in range(len(view.map.sides))]


def _draw_bar(canvas: Canvas, rect: Rect, view: View, message: str, score: bool) -> None:
    canvas.panel(rect, radius=0)
    rest = rect.inflate(-28, 0)
    turn = cut_left(rest, 84)
    canvas.text(tr("TURN {turn}", turn=max(1, view.turn)), turn.midleft, HEADING, bold=True, anchor="midleft")
    canvas.tip(turn, tr("The battle ends after turn {turn_limit} at the latest.", turn_limit=view.map.turn_limit))
    if score:
        _draw_score(canvas, rest, view)
    elif not view.outcome:
        left = turns_left_text(turns_left(view))
        place = cut_right(rest, canvas.width_of(left, SMALL) + 2, 12)
        canvas.text(left, place.midleft, SMALL, theme.MUTED, anchor="midleft")
    if view.map.ship:
        _draw_ship_risk(canvas, rest, view)
    words = message or initiative_text(view)
    _draw_phases(canvas, rest, view, canvas.width_of(words, SMALL + 1))
    size = next((size for size in (BODY, SMALL + 1, SMALL) if canvas.width_of(words, size) <= rest.width), 12)
    height = min(rest.height, canvas.height_of(words, rest.width, size))
    box = Rect(rest.left, rest.centery - height // 2, rest.width, height)
    canvas.paragraph(words, box, size, theme.GOLD, centred=True)
    canvas.tip(rest, words)


def _draw_phases(canvas: Canvas, rest: Rect, view: View, spare: int) -> None:
    """All the phases if that leaves room for the message; else only the present one."""
    declares = _by_side(view)
    phases: list[Phase] = [phase for phase in get_args(Phase) if declares or phase not in ("movement", "attacks")]
    names = {phase: tr(_PHASES[phase]) if declares or phase != "orders" else tr("Actions") for phase in phases}
    widths = {phase: canvas.width_of(names[phase], SMALL + 1, True) + 22 for phase in phases}
    now = view.phase if view.phase in phases else "orders"
    roomy = rest.width - sum(widths.values()) >= max(spare, 480) + 24
    for phase in phases if roomy else [now]:
        place = cut_left(rest, widths[phase] if roomy else max(widths.values()), 2)
        if phase == now:
            canvas.box(Rect(0, 0, place.width, 26).move_to(center=place.center), theme.ACCENT, radius=13)
        colour = theme.INK if phase == now else theme.MUTED
        canvas.text(names[phase], place.center, SMALL + 1, colour, bold=phase == now, anchor="center")
        canvas.tip(place, tr(_PHASE_TIPS[phase] if declares or phase != "orders" else _BY_UNIT_TIP))
    cut_left(rest, 0)


def _draw_score(canvas: Canvas, rest: Rect, view: View) -> None:
    classic = [goal for goal in view.map.goals if is_classic(view, goal)]
    goals = [status.goal for status in active_goals(view)] or classic
    right = rest.right
    needed = {goal.count for goal in classic if GOAL_RULES[goal.kind].tallied}
    if len(needed) == 1:
        words = tr("of {needed}", needed=min(needed))
        place = cut_right(rest, canvas.width_of(words, SMALL) + 4, 0)
        canvas.text(words, place.midleft, SMALL, theme.MUTED, anchor="midleft")
    tally = view.scores if needed else () if goals else known_losses(view)
    for side in reversed(range(len(tally))):
        place = cut_right(rest, 40, 0)
        theme.side_mark(canvas.surface, side, canvas.pixel((place.left + 10, place.centery)), canvas.px(5))
        canvas.text(str(tally[side]), (place.left + 21, place.centery), BODY, bold=True, anchor="midleft")
    if tally and not needed:
        place = cut_right(rest, canvas.width_of(tr("Casualties"), SMALL) + 2, 8)
        canvas.text(tr("Casualties"), place.midleft, SMALL, theme.MUTED, anchor="midleft")
    title = tr(goals[0].title) if goals else tr("Last side standing")
    place = _draw_goal_title(canvas, rest, title)
    scores = ", ".join(f"{side_name(view, side)} {score}" for side, score in enumerate(view.scores))
    told = [goal_text(view, goal) for goal in view.mission.goals.values()] + [tr("The last side standing wins.")]
    told += [scores] if needed else []
    canvas.tip(Rect(place.left, place.top, right - place.left, place.height), "\n".join(told))


def _draw_goal_title(canvas: Canvas, rest: Rect, title: str) -> Rect:
    """On one line if there is room; else smaller, on two that are as short as may be."""
    width, most = canvas.width_of(title, SMALL + 1), max(160, rest.width // 5)
    if width <= most:
        place = cut_right(rest, width + 6, 12)
        canvas.text(title, place.midleft, SMALL + 1, anchor="midleft")
        return place
    width = next((width for width in range(80, most, 10) if len(canvas.wrap(title, width, 12)) <= 2), most)
    place, height = cut_right(rest, width + 6, 12), 2 * canvas.line_height(12) + 1
    canvas.paragraph(title, Rect(place.left, place.centery - height // 2, width, height), 12, centred=True)
    return place


def _draw_ship_risk(canvas: Canvas, rest: Rect, view: View) -> None:
    die = view.numbers.ship.die
    risk = round(100 * ship_risk(view, view.misses)[0])
    words = tr("Misses {misses} · risk {risk}%", misses=view.misses, risk=risk)
    place = cut_right(rest, max(132, min(rest.width // 4, canvas.width_of(words, SMALL) + 4)))
    canvas.text(words, place.center, SMALL, theme.BAD if risk else theme.MUTED, anchor="center", width=place.width)
    tip = tr(
        "Each shot that misses adds 1 in {die} to the risk that a room is damaged as the turn ends. "
        "A heavy shot counts {heavy} times. The worst roll also holes a wall. "
        "Damage to a room spreads through this ship {times} times in {die}.",
        heavy=view.numbers.ship.heavy_misses,
        times=ship_failure_target(view),
        die=die,
    )
    canvas.tip(place, tip)
