"""The roster panel: the list of the units that a view knows."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

from pygame import Rect

from game.language import proper, tr
from game.language.names import capitalised, state_name
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.status import states_of
from game.ui import theme
from game.ui.board.art import blit_centred
from game.ui.board.sprites.figures import health_share
from game.ui.board.sprites.tokens import portrait
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import OnChange
from game.ui.widgets.layout import cut_left
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.figures import side_name
from game.words.log.missions import fate_text

_ROW, _HEADING, _PORTRAIT = 38, 24, 34
_MAX_REASON = 70


def known_units(view: View) -> list[Unit]:
    """Those in sight and those last seen, side by side."""
    ghosts = [ghost.figure for ghost in view.ghosts.values() if isinstance(ghost.figure, Unit)]
    return sorted([*view.units.values(), *ghosts], key=lambda unit: (unit.side, unit.id))


def roster_cache_key(view: View) -> object:
    """All that the roster shows. It leaves out positions, so that a step causes no redraw."""
    return [
        (unit.id, unit.sheet, unit.health, unit.kit, unit.states, unit.held, unit.position.prone, _status(view, unit))
        for unit in known_units(view)
    ]


def _status(view: View, unit: Unit) -> str:
    if not unit.up:
        return capitalised(fate_text(unit))
    if unit.id in view.ghosts:
        return tr("Last seen in turn {turn}", turn=view.ghosts[unit.id].turn)
    return tr(view.catalogue.title(unit.kit.arms[0].name)) if unit.kit.arms else tr("Unarmed")


def unit_description(view: View, unit: Unit, reason: str) -> str:
    health, title = unit.health, view.catalogue.title
    points = [tr("Health {left} of {full}", left=max(0, health.points), full=health.full)]
    if health.full_body:
        points.append(tr("Body {left} of {full}", left=max(0, health.body), full=health.full_body))
    lines = [
        f"{proper(unit.sheet.name)}, {tr(title(unit.sheet.species))}",
        ", ".join(points),
        ", ".join([_status(view, unit), *(tr(title(name)) for name in (unit.kit.suit, unit.kit.screen) if name)]),
        capitalised(", ".join(map(state_name, states_of(view, unit)))),
        tr("Why: {reason}", reason=reason) if reason else "",
    ]
    return "\n".join(filter(None, lines))


def draw_roster(
    canvas: Canvas,
    rect: Rect,
    view: View,
    titles: Sequence[str],
    selected: int | None,
    select: OnChange[int],
    reasons: Mapping[int, str],
) -> None:
    """Each of `reasons` is written under its unit."""
    canvas.panel(rect)
    inner, rows = rect.inflate(-12, -12), list[Unit | int]()
    for side, units in groupby(known_units(view), key=lambda unit: unit.side):
        rows += [side, *units]
    width = inner.width - SCROLL_BAR - 10

    def height(row: Unit | int) -> int:
        if isinstance(row, int):
            return _HEADING
        told = row.up and reasons.get(row.id)
        return _ROW + (min(_MAX_REASON, canvas.height_of(told, width, 12)) + 4 if told else 0)

    heights = [height(row) for row in rows]
    _scroll_to_selected(canvas, [isinstance(row, Unit) and row.id == selected for row in rows], heights, inner.height)
    for index, place in scroll_view(canvas, inner, "units", heights):
        row = rows[index]
        if isinstance(row, int):
            theme.side_mark(canvas.surface, row, canvas.pixel((place.left + 10, place.centery)), canvas.px(5))
            name, at = (
                "  ·  ".join(dict.fromkeys((titles[row], side_name(view, row)))),
                (place.left + 22, place.centery),
            )
            canvas.text(name, at, SMALL, theme.MUTED, bold=True, anchor="midleft", width=place.width - 24)
            continue
        control = canvas.region(place, proper(row.sheet.name), partial(select, row.id), name=f"unit {row.id}")
        control.focusable = False
        if hovered := canvas.hovered(control):
            control.tip = unit_description(view, row, reasons.get(row.id, ""))
        if hovered or row.id == selected:
            canvas.box(place, theme.RAISED, theme.ACCENT if row.id == selected else None, 6)
        _draw_unit(canvas, Rect(place.topleft, (place.width, _ROW)), view, row)
        if place.height > _ROW:
            box = Rect(place.left + 6, place.top + _ROW, width, place.height - _ROW)
            canvas.paragraph(reasons[row.id], box, 12, theme.GOLD)


def _scroll_to_selected(canvas: Canvas, chosen: list[bool], heights: list[int], room: int) -> None:
    memory, index = canvas.controls.memory, chosen.index(True) if any(chosen) else -1
    if index >= 0 and memory.get("units chosen") != index:
        first = min(index, memory.get("units", 0))
        while first < index and sum(heights[first : index + 1]) > room:
            first += 1
        memory["units"] = first
    memory["units chosen"] = index


def _draw_unit(canvas: Canvas, place: Rect, view: View, unit: Unit) -> None:
    present = unit.up and unit.id in view.units
    picture = portrait(unit, view.catalogue, canvas.px(_PORTRAIT))
    centre = canvas.pixel(cut_left(place, _PORTRAIT + 4, 2).center)
    blit_centred(canvas.surface, picture, centre, 1 if present else 0.35)
    gauge = Rect(place.right - 44, place.top + 9, 38, 6)
    if unit.up:
        theme.bar(canvas.surface, canvas.pixels(gauge), health_share(unit, view), None if present else theme.FAINT)
    colour = theme.TEXT if present else theme.MUTED
    canvas.text(proper(unit.sheet.name), (place.left, place.top + 2), SMALL, colour, bold=True, width=place.width - 48)
    canvas.text(_status(view, unit), (place.left, place.top + 19), 12, theme.MUTED, width=place.width - 4)
