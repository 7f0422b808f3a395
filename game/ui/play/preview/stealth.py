"""The stealth part of a readout: the chance of being noticed along a path, and who will hear an action."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from game.language import mark, proper, tr
from game.language.names import state_name
from game.model.orders import Action, Drive, Move, Movement, Order, Spring
from game.model.stunts import Dive, Jump
from game.model.view import View
from game.tactics.awareness import guards_against
from game.tactics.preview.stealth import StealthPreview, StepNotice, noise_preview, stealth_preview
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.pen import Pen
from game.ui.board.sprites.guards import STATE_COLOURS
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import truncated
from game.ui.play.preview.position import draw_tag
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead, percent
from game.words.modifiers import modifier_text, needs_text

_SENSES = {"sight": mark("in its arc"), "close": mark("close by"), "sound": mark("within earshot")}


def add_stealth(readout: Readout, draft: OrderDraft, order: Order, part: Movement | Action | None) -> None:
    """Adds nothing unless a guard in sight is unaware or suspicious."""
    if part is None or not guards_against(draft.view, draft.prompt.side):
        return
    if isinstance(part, Move | Spring | Drive | Jump | Dive):
        preview = _preview(draft, order)
        readout.blocks[:0] = _path_blocks(preview)
        readout.over.append(partial(draw_notice_chances, steps=preview.steps))
    else:
        readout.blocks += _noise_blocks(draft.after_order(order), order.unit, part)


def add_notice_tags(readout: Readout, draft: OrderDraft, order: Order) -> None:
    readout.over.append(partial(draw_notice_chances, steps=_preview(draft, order).steps))


def _preview(draft: OrderDraft, order: Order) -> StealthPreview:
    """Of all the order's steps, whichever part is shown: a glimpse on the way out makes a second one an alarm."""
    leap = order.action if isinstance(order.action, Jump | Dive) else None
    return stealth_preview(draft.view, draft.view.units[order.unit], order.move, leap or order.retreat)


def _chance_line(label: str, chance: Fraction, tip: str) -> Stat:
    return Stat(label, percent(chance), tip, theme.GOLD if chance else theme.GOOD)


def _path_blocks(preview: StealthPreview) -> list[Block]:
    blocks: list[Block] = [Subhead(tr("Guards in sight"))]
    blocks.append(_chance_line(tr("Noticed on the way"), preview.noticed, tr("That any guard notices it on any step.")))
    if preview.noticed:
        tip = tr("A first glimpse makes a guard suspicious, and a second alert.")
        blocks.append(_chance_line(tr("A guard alerted"), preview.alerted, tip))
    tip = tr("If it is still there and unnoticed when the guards walk and look about, at the end of the turn.")
    blocks.append(_chance_line(tr("Noticed at the turn's end"), preview.afterwards, tip))
    if preview.walks_on:
        blocks.append(Note(tr("A guard walks on out of sight. Its looks from there are not counted."), theme.GOLD))
    return blocks + truncated([_step_line(step) for step in preview.steps])


def _step_line(step: StepNotice) -> Stat:
    lines = [tr("{name} is on watch, and needs no roll.", name=proper(lookout.sheet.name)) for lookout in step.seen_by]
    for guard, check in step.checks:
        sense = tr(_SENSES[check.sense])
        shifts = "".join(f"\n  {modifier_text(shift)} {shift.value:+}" for shift in check.shifts)
        lines.append(
            tr(
                "{name}, {sense}: Intuition, needing {needs}",
                name=proper(guard.sheet.name),
                sense=sense,
                needs=needs_text(check.faces.terms),
            )
            + shifts
        )
    names = ", ".join(proper(unit.sheet.name) for unit in (*step.seen_by, *(guard for guard, _ in step.checks)))
    return Stat(f"{step.square[0]},{step.square[1]}: {names}", percent(step.chance), "\n".join(lines), theme.MUTED)


def _noise_blocks(field: View, unit: int, action: Action) -> list[Block]:
    noise = noise_preview(field, field.units[unit], action)
    if noise is None:
        return []
    tip = tr("What the noise makes of this guard, with no roll.")
    lines = [
        Stat(proper(guard.sheet.name), state_name(state), tip, STATE_COLOURS[state]) for guard, state in noise.heard_by
    ]
    heard = truncated(lines) if lines else [Note(tr("No other guard in sight will hear it."), theme.GOOD)]
    return [Subhead(tr("Heard at {metres} m", metres=noise.metres)), *heard]


def draw_notice_chances(pen: Pen, steps: Sequence[StepNotice]) -> None:
    """At the top of each square, so that the chance of being hit there still shows in the middle."""
    for step in {step.square: step for step in steps}.values():
        x, y = middle(step.square)
        draw_tag(pen, (x, y - 0.36), percent(step.chance), theme.GOLD)
