"""The squad list, with each unit's order, and the initiative strip."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.language import proper, tr
from game.language.names import capitalised, state_name
from game.model.snapshots import Unit
from game.model.talents import WindingUp
from game.model.view import View
from game.tactics.combat.weapons import weapons_of
from game.tactics.dying import fallen_bleed_out, turns_to_live
from game.tactics.preview.incoming import Incoming
from game.tactics.status import states_of
from game.tactics.turn_order import acting_order
from game.ui import theme
from game.ui.board.sprites.figures import draw_gauge, health_share, state_icon
from game.ui.board.sprites.tokens import portrait
from game.ui.hud.panel_cache import draw_cached
from game.ui.play.orders.entry import is_passenger, order_entry
from game.ui.play.preview.card import STATE_TIPS, ammunition
from game.ui.play.selection import Selection
from game.ui.play.tools import describe_order
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import cut_left
from game.ui.widgets.lists import scroll_view
from game.words.log.casualties import clock_text
from game.words.log.missions import fate_text
from game.words.log.talents import mark_label
from game.words.rulebooks import allowance_text, health_name
from game.words.threats import harm_text, incoming_lines

_OnUnit = Callable[[int], object]
_ROOMY, _SNUG, _COMPACT = 82, 68, 48
_GAP = 5
_STRIP_STEPS = range(46, 73)


def squad_of(view: View) -> list[Unit]:
    """The side's units in the order of the number keys, which does not change as units fall."""
    return sorted((unit for unit in view.units.values() if unit.side == view.side), key=lambda unit: unit.id)


def status_of(view: View, unit: Unit, desk: Selection | None, brief: bool = False) -> tuple[str, theme.Colour]:
    """A unit's order, or why it has none."""
    if turns := turns_to_live(unit):
        return clock_text(view, unit, turns), theme.BAD
    if fallen_bleed_out(view) and unit.health.fate == "out" and not unit.departed:
        return tr("Stable"), theme.GOLD
    if not unit.up:
        return capitalised(fate_text(unit)), theme.FAINT
    if desk and (order := desk.draft.order_of(unit.id)):
        return describe_order(view, order, brief), theme.ACCENT
    if winding := unit.get(WindingUp):
        talent = view.catalogue.talents[winding.mark.talent]
        return tr(talent.title) if brief else mark_label(talent, winding.mark.turn - view.turn), theme.MUTED
    prompted = desk is not None and unit.id in desk.draft.prompt.units
    if desk and prompted and unit.id not in desk.draft.idle:
        return describe_order(view, desk.draft.standing_orders[unit.id], brief), theme.MUTED
    if not (prompted or unit.able):
        return capitalised(state_name(states_of(view, unit)[0])), theme.BAD
    status, colour = order_entry(view).status(unit, prompted)
    return status if isinstance(status, str) else describe_order(view, status, brief), colour


def draw_squad(
    canvas: Canvas, rect: Rect, view: View, desk: Selection | None, choose: _OnUnit, incoming: Mapping[int, Incoming]
) -> None:
    """`incoming` are the known attacks on each figure. A driver who is not attacked shows those on its vehicle."""
    units, memory = squad_of(view), canvas.controls.memory
    rect = Rect(rect.topleft, (rect.width, rect.height + _GAP))
    share = rect.height // max(1, len(units))
    height = min(share, _ROOMY) if share >= _SNUG else _COMPACT
    if desk and memory.get("squad chosen") != desk.selected:
        memory["squad chosen"], place = desk.selected, [unit.id for unit in units].index(desk.selected)
        memory["squad"] = max(place - rect.height // height + 1, min(place, memory.get("squad", 0)))
    for index, row in scroll_view(canvas, rect, "squad", [height] * len(units)):
        row.height -= _GAP
        unit = units[index]
        own = incoming.get(unit.id)
        attacks = own or (incoming.get(unit.aboard.vehicle) if unit.aboard and unit.at_wheel else None)
        draw = partial(
            _draw_unit, canvas, row, view, unit, index + 1, desk, choose, attacks, round(own.mean, 1) if own else 0
        )
        told = attacks and (harm_text(attacks), incoming_lines(view, attacks)), own and round(own.mean, 1)
        facts = unit, index, told, view.turn, desk and (desk, desk.selected, desk.draft.orders)
        draw_cached(canvas, f"squad row {index - memory['squad']}", row, facts, draw)


def _draw_unit(
    canvas: Canvas,
    row: Rect,
    view: View,
    unit: Unit,
    number: int,
    desk: Selection | None,
    choose: _OnUnit,
    incoming: Incoming | None,
    expected_loss: float,
) -> None:
    (status, colour), health, roomy = status_of(view, unit, desk), unit.health, row.height >= _SNUG - _GAP
    arms, states = weapons_of(view, unit), states_of(view, unit) if unit.up else []
    weapon, stock = (tr(view.catalogue.title(arms[0].name)), ammunition(view, arms[0])) if arms else (tr("Unarmed"), "")
    name, movers = proper(unit.sheet.name), desk.draft.movers if desk else []
    tip = [
        tr(
            "{name}: {health} {points} of {full}",
            name=name,
            health=health_name(view),
            points=health.points,
            full=health.full,
        ),
        f"{weapon} {stock}",
        status,
    ]
    tip += (
        [tr("Number {place} in the order of movement.", place=movers.index(unit.id) + 1)] if unit.id in movers else []
    )
    tip += [f"{capitalised(state_name(state))}: {tr(STATE_TIPS[state])}" for state in states]
    tip += [tr("Any friend beside it can stabilise it, or carry it.")] if turns_to_live(unit) else []
    tip += incoming_lines(view, incoming) if incoming else []
    control = canvas.region(row, name, partial(choose, unit.id), "\n".join(filter(None, tip)), f"unit {number}")
    selected = desk is not None and desk.selected == unit.id
    fill = theme.RAISED if selected or canvas.hovered(control) else theme.PANEL
    canvas.box(row, fill, theme.ACCENT if selected else None)
    inner = row.inflate(-14, -10 if row.height > _SNUG else -6)
    gauge = canvas.pixels(Rect(inner.left, inner.bottom - 5, inner.width, 4))
    shares = (health_share(unit, view, loss) * unit.up for loss in (0, expected_loss))
    draw_gauge(canvas.surface, gauge, next(shares), next(shares))
    inner.height -= 6
    face = cut_left(inner, 38 if roomy else 30, 5)
    figure = unit if is_passenger(unit) else view.vehicle_of(unit) or unit
    picture = portrait(figure, view.catalogue, canvas.px(face.width))
    if not unit.up:
        picture = picture.copy()
        picture.set_alpha(70)
    canvas.surface.blit(picture, picture.get_rect(center=canvas.pixel(face.center)))
    step = inner.height / (3 if roomy else 2)
    lines = [inner.top + step * (line + 0.5) for line in range(3)]
    right = canvas.text(str(number), (inner.right, lines[0]), 11, theme.FAINT, anchor="midright").left - 3
    if incoming:
        right = _draw_harm(canvas, (right, lines[0]), incoming)
    for state in states[: 0 if incoming else 2]:
        right -= 16
        canvas.surface.blit(state_icon(state, canvas.px(15)), canvas.pixel((right, lines[0] - 7)))
    ink = theme.TEXT if unit.up else theme.FAINT
    canvas.text(name, (inner.left, lines[0]), SMALL + roomy, ink, bold=True, anchor="midleft", width=right - inner.left)
    if roomy and unit.up:
        ink = theme.BAD if stock and not arms[0].loaded else theme.MUTED
        right = canvas.text(stock, (inner.right, lines[1]), 11, ink, anchor="midright").left
        room = right - inner.left - 4
        while " " in weapon and canvas.width_of(weapon, 12) > room:
            weapon = weapon.rpartition(" ")[0]
        canvas.text(weapon, (inner.left, lines[1]), 12, theme.MUTED, anchor="midleft", width=room)
    if canvas.width_of(status, 12) > inner.width:
        status = status_of(view, unit, desk, brief=True)[0]
    while ", " in status and canvas.width_of(status, 10) > inner.width:
        status = capitalised(status.partition(", ")[2])
    canvas.text(status, (inner.left, lines[1 + roomy]), 12, colour, anchor="midleft", width=inner.width)


def _draw_harm(canvas: Canvas, midright: theme.Point, incoming: Incoming) -> int:
    """The same tag as on the unit's figure. Returns where the room to its left ends."""
    words = harm_text(incoming)
    tag = Rect(0, 0, canvas.width_of(words, 12) + 24, 17).move_to(midright=midright)
    canvas.box(tag, theme.BAD, radius=4)
    canvas.surface.blit(state_icon("incoming", canvas.px(14)), canvas.pixel((tag.left + 2, tag.top + 2)))
    canvas.text(words, (tag.right - 3, tag.centery), 12, theme.INK, bold=True, anchor="midright")
    return tag.left - 3


def draw_initiative(canvas: Canvas, rect: Rect, view: View, desk: Selection | None, look_at: _OnUnit) -> None:
    """Known units in the order of their initiative, from a little before the one whose go it is."""
    canvas.panel(rect)
    inner, units = rect.inflate(-16, -4), acting_order(view)
    if desk:
        words = allowance_text(view, desk.draft.prompt.allowance)
        # It only grows, so that the strip does not shift from one go to the next.
        memory = canvas.controls.memory
        memory["go width"] = max(memory.get("go width", 184), canvas.width_of(words, 11) + 2)
        go = cut_left(inner, min(memory["go width"], inner.width * 2 // 3))
        canvas.text(
            proper(desk.unit.sheet.name), (go.left, go.centery - 8), SMALL, bold=True, anchor="midleft", width=go.width
        )
        canvas.text(words, (go.left, go.centery + 9), 12, theme.GOLD, anchor="midleft", width=go.width)
        canvas.tip(go, tr("What this unit may still do in its go."))
    else:
        canvas.caption(
            tr("Order of play"), cut_left(inner, canvas.controls.memory.get("go width", 184)).move(0, 10).topleft
        )
    step = max(_STRIP_STEPS[0], min(_STRIP_STEPS[-1], inner.width // max(1, len(units))))
    room = max(1, inner.width // step)
    now = next((at for at, unit in enumerate(units) if (unit.id == desk.selected if desk else not unit.tempo.gone)), 0)
    first = max(0, min(now - 1, len(units) - room))
    for place, unit in enumerate(units[first : first + room], first):
        acted = place < now or unit.tempo.gone
        state = tr("acts now") if desk and place == now else tr("has acted") if acted else tr("is yet to act")
        roll = "" if view.initiative else str(unit.tempo.initiative)
        facts = proper(unit.sheet.name), roll and tr("initiative {roll}", roll=roll), state
        tip = ", ".join(filter(None, facts)) + ". " + tr("Unseen enemies are not listed.")
        cell = cut_left(inner, step - 2, 2)
        canvas.widget(cell, f"initiative {place + 1}", partial(look_at, unit.id), tip)
        _draw_initiative_cell(canvas, cell, unit, roll, acted, desk is not None and place == now)


def _draw_initiative_cell(canvas: Canvas, cell: Rect, unit: Unit, roll: str, acted: bool, acting: bool) -> None:
    canvas.box(cell, theme.HOVER if acting else None if acted else theme.RAISED, theme.GOLD if acting else None, 6)
    ink = theme.FAINT if acted else theme.TEXT
    colour = theme.mix(theme.side_colour(unit.side), theme.PANEL, 0.6 * acted)
    theme.side_mark(canvas.surface, unit.side, canvas.pixel((cell.centerx - 9, cell.top + 11)), canvas.px(5), colour)
    canvas.text(roll, (cell.centerx, cell.top + 11), 12, ink, bold=True, anchor="midleft")
    name = proper(unit.sheet.name)
    while len(name) > 1 and canvas.width_of(name, 11) > cell.width - 2:
        name = name[: min(len(name) - 1, 16)]
    canvas.text(name, (cell.centerx, cell.bottom - 10), 11, ink, anchor="center")
