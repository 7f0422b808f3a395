"""The battle screen's buttons while nobody is giving orders: as a turn is played, and after the last."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.language import proper, tr
from game.ui.play.hotseat import Hotseat
from game.ui.play.panels.action_bar import ActionButton, draw_action_bar, draw_hint, draw_small_buttons
from game.ui.play.panels.layout import BattleLayout
from game.ui.widgets.canvas import ButtonStyle, Canvas


def draw_primary(canvas: Canvas, rect: Rect, command: ActionButton, main: bool = True) -> None:
    """Unless it is the `main` button, which Enter presses, it is plain and names no key."""
    label, note, name = command.label, command.key if main else "", command.action
    look: ButtonStyle = "primary" if main else "plain"
    canvas.button(rect, label, command.press, note=note, tip=command.tip, look=look, size=17, name=name)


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
        name, tip = proper(seats[viewer].name), tr("Play what they have not seen, through their own fog.")
        show = ActionButton(
            tr("Show {name} the end", name=name), table.show_next_viewer, key("commit"), tip, action="show_the_end"
        )
        draw_primary(canvas, layout.commit, show)
        draw_small_buttons(
            canvas,
            layout.extras,
            [ActionButton(tr("See the report"), finish, tip=tr("Watch no more."), action="see_the_report")],
        )
        draw_hint(canvas, layout.hint, [tr("The battle is over"), tr("{name} has not seen how it ended", name=name)])
        return
    if table.over:
        draw_primary(canvas, layout.commit, ActionButton(tr(onward), finish, key("commit"), action="onward"))
        draw_hint(canvas, layout.hint, [tr("The battle is over"), tr("Right-click a figure for its card")])
        return
    skip_tip, speed_tip = (
        tr("Jump to your next orders. The log keeps what happened."),
        tr("How fast the battle is shown."),
    )
    skip = ActionButton(tr("Skip"), table.skip, key("confirm"), skip_tip, action="skip")
    speed = ActionButton(
        tr("Speed ×{speed}", speed=table.speed), table.change_speed, key("speed"), speed_tip, action="speed"
    )
    halt = ActionButton(
        tr("Halt"), partial(table.autopilot.halt, table.side), tip=tr("Drop every destination."), action="halt"
    )
    marching = table.autopilot.marching(table.animator.view)
    draw_action_bar(canvas, layout.tools, [skip, speed, halt] if marching else [skip, speed])
    back = ActionButton(
        tr("Take the seat back"),
        partial(match.take_back, table.side),
        key("commit"),
        tip=tr("From your next orders on."),
        action="take_the_seat_back",
    )
    draw_primary(
        canvas, layout.commit, back if table.side in match.session.lent else ActionButton(tr("Playing…"), None)
    )
    whose = [tr("As {name} saw it", name=proper(seats[table.side].name))] if table.catching_up else []
    draw_hint(
        canvas, layout.hint, [*whose, tr("Drag to pan"), tr("Wheel to zoom"), tr("Right-click a figure for its card")]
    )
