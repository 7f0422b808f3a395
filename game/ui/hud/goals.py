"""The band of goals above the board: a row for each race, with every side's score, and then the other goals."""

from functools import partial

from pygame import Rect

from game.language import tr
from game.model.view import View
from game.tactics.goals import GoalStatus, goal_statuses
from game.tactics.goals.races import Race, races
from game.ui import theme
from game.ui.battle_log import is_enemy
from game.ui.hud.panel_cache import draw_cached
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top
from game.words.goals import forecast_text, goal_text, goal_title, outlook_text, progress_text, team_name

_ROW, _MOST_ROWS, _NARROWEST, _GAUGE = 24, 3, 240, 56
_COLOURS = {"waiting": theme.MUTED, "active": theme.TEXT, "met": theme.GOOD, "failed": theme.BAD}
_Row = Race | tuple[GoalStatus, ...]


def draw_goals(canvas: Canvas, board: Rect, view: View) -> bool:
    """Cuts its place off the top of the board. False if the battle has no goals to show."""
    running = [] if view.outcome else list(races(view))
    rest = view.mission.goals.keys() - {race.key for race in running}
    others = [status for status in goal_statuses(view) if status.key in rest] if rest else []
    across = max(1, board.width // _NARROWEST)
    if len(others) > across * (_MOST_ROWS - len(running)):
        others.sort(key=lambda status: status.state != "active")
    rows: list[_Row] = [*running, *(tuple(others[at : at + across]) for at in range(0, len(others), across))]
    if rows:
        band = cut_top(board, _ROW * min(_MOST_ROWS, len(rows)) + 6, 6)
        facts = view.side, view.mission, rows, [view.units.get(id) for status in others for id in status.targets]
        draw_cached(canvas, "goals", band, facts, partial(_draw_band, canvas, band, view, rows))
    return bool(rows)


def _draw_band(canvas: Canvas, band: Rect, view: View, rows: list[_Row]) -> None:
    canvas.panel(band)
    room = band.inflate(-20, -6)
    if hidden := [each for row in rows[_MOST_ROWS:] for each in ([row] if isinstance(row, Race) else row)]:
        place = cut_right(room, 56, 6)
        canvas.text(tr("+{count} more", count=len(hidden)), place.midright, 12, theme.MUTED, anchor="midright")
        canvas.tip(place, "\n".join(goal_text(view, each.goal) for each in hidden))
    across = max((len(row) for row in rows if not isinstance(row, Race)), default=1)
    for row in rows[:_MOST_ROWS]:
        line = cut_top(room, _ROW, 0)
        if isinstance(row, Race):
            _draw_race(canvas, line, view, row)
        else:
            for status, place in zip(row, columns(line, *[1] * across, gap=16), strict=False):
                _draw_status(canvas, place, view, status)


def _draw_mark(canvas: Canvas, place: Rect, team: int) -> None:
    theme.side_mark(canvas.surface, team, canvas.pixel(cut_left(place, 10, 5).center), canvas.px(5))


def _draw_status(canvas: Canvas, place: Rect, view: View, status: GoalStatus) -> None:
    colour, words, outlook = _COLOURS[status.state], progress_text(status), outlook_text(view, status)
    canvas.tip(place, "\n".join(filter(None, (goal_text(view, status.goal), outlook))))
    _draw_mark(canvas, place, status.team)
    room = place.width - canvas.width_of(words, SMALL, True) - 10
    end = canvas.text(goal_title(status.goal), place.midleft, SMALL, colour, anchor="midleft", width=room).right
    ink = theme.GOLD if status.state == "active" else colour
    end = canvas.text(words, (end + 8, place.centery), SMALL, ink, bold=True, anchor="midleft").right
    if canvas.width_of(outlook, SMALL) <= place.right - end - 8:
        canvas.text(outlook, (end + 8, place.centery), SMALL, theme.MUTED, anchor="midleft")


def _draw_race(canvas: Canvas, line: Rect, view: View, race: Race) -> None:
    """Where room is short the gauges go first, and then the sides' names: their emblems remain."""
    title, forecast = goal_title(race.goal), forecast_text(view, race)
    names = {team: team_name(view, team) for team in sorted(race.scores, key=partial(is_enemy, view))}
    scores = {team: f"{race.scores[team]}/{race.goal.count}" for team in names}
    told = [goal_text(view, race.goal), *(f"{name}: {scores[team]}" for team, name in names.items()), forecast]
    canvas.tip(line, "\n".join(told))
    winning = race.first or (() if race.ahead is None else (race.ahead,))
    ink = theme.MUTED if not race.first else theme.BAD if all(is_enemy(view, each) for each in winning) else theme.GOLD
    place = cut_right(line, min(line.width // 2, canvas.width_of(forecast, SMALL, bool(race.first)) + 2), 10)
    canvas.text(forecast, place.midright, SMALL, ink, bold=bool(race.first), anchor="midright", width=place.width)
    spare = line.width - sum(canvas.width_of(score, BODY, True) + 29 for score in scores.values())
    wanted, naming = canvas.width_of(title, SMALL) + 2, sum(canvas.width_of(name, SMALL) + 6 for name in names.values())
    named, gauged = spare >= wanted + naming, spare >= wanted + naming + (_GAUGE + 6) * len(names)
    place = cut_left(line, max(0, min(wanted, spare)), 14)
    canvas.text(title, place.midleft, SMALL, anchor="midleft", width=place.width)
    for team, name in names.items():
        _draw_mark(canvas, line, team)
        if named:
            place = cut_left(line, canvas.width_of(name, SMALL), 6)
            canvas.text(name, place.midleft, SMALL, theme.MUTED, anchor="midleft")
        place = cut_left(line, canvas.width_of(scores[team], BODY, True), 6)
        canvas.text(scores[team], place.midleft, BODY, bold=True, anchor="midleft")
        if gauged:
            gauge = cut_left(line, _GAUGE, 6).inflate(0, 8 - _ROW)
            canvas.box(gauge, theme.INK, theme.LINE, 2)
            if filled := min(_GAUGE, _GAUGE * race.scores[team] // race.goal.count):
                canvas.box(Rect(gauge.topleft, (filled, gauge.height)), theme.side_colour(team), radius=2)
        cut_left(line, 8, 0)
