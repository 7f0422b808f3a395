"""The battle screen's buttons while nobody is giving orders: as a turn is played, and after the last."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.ui.play.hotseat import Hotseat
from game.ui.play.panels.action_bar import ActionButton, draw_action_bar, draw_hint, draw_small_buttons
from game.ui.play.panels.layout import BattleLayout
from game.ui.widgets.canvas import Canvas
from game.words import tr


def draw_primary(canvas: Canvas, rect: Rect, command: ActionButton) -> None:
    label, note, name = command.label, command.key, command.action
    canvas.button(rect, label, command.press, note=note, tip=command.tip, look="primary", size=17, name=name)


def draw_playback(
    canvas: Canvas,
    layout: BattleLayout,
    table: Hotseat,
    key: Callable[[str], str],
    finish: Callable[[], object],
    onward: str,
) -> None:
    """`onward` is the label of the button that calls `finish`."""
    match, seats = table.match, table.match.seats
    if (viewer := table.next_viewer) is not None:
        name, tip = seats[viewer].name, "Play what they have not seen, through their own fog."
        show = ActionButton(f"Show {name} the end", table.show_next_viewer, key("commit"), tip)
        draw_primary(canvas, layout.commit, show)
        draw_small_buttons(canvas, layout.extras, [ActionButton("See the report", finish, tip="Watch no more.")])
        draw_hint(canvas, layout.hint, ["The battle is over", f"{name} has not seen how it ended"])
        return
    if table.over:
        draw_primary(canvas, layout.commit, ActionButton(onward, finish, key("commit")))
        draw_hint(canvas, layout.hint, ["The battle is over", "Right-click a figure for its card"])
        return
    skip_tip, speed_tip = "Jump to your next orders. The log keeps what happened.", "How fast the battle is shown."
    skip = ActionButton("Skip", table.skip, key("confirm"), skip_tip)
    speed = ActionButton(f"Speed ×{table.speed}", table.change_speed, key("speed"), speed_tip)
    halt = ActionButton(tr("Halt"), partial(table.autopilot.halt, table.side), tip=tr("Drop every destination."))
    marching = table.autopilot.marching(table.animator.view)
    draw_action_bar(canvas, layout.tools, [skip, speed, halt] if marching else [skip, speed])
    back = ActionButton("Take the seat back", partial(match.take_back, table.side), tip="From your next orders on.")
    draw_primary(canvas, layout.commit, back if table.side in match.session.lent else ActionButton("Playing…", None))
    whose = [f"As {seats[table.side].name} saw it"] if table.catching_up else []
    draw_hint(canvas, layout.hint, [*whose, "Drag to pan", "Wheel to zoom", "Right-click a figure for its card"])
