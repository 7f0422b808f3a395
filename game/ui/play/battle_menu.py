"""What the pause menu offers for the battle being played: restarting it, conceding it, and lending a seat to a bot."""

from collections.abc import Callable
from functools import partial

from game.bots import LEVELS
from game.language import proper, tr
from game.match.players import DEFAULT_BOT, bot_title
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus import new_battle
from game.ui.menus.in_battle.handover import CurtainScene
from game.ui.menus.in_battle.pause import MenuEntries, MenuEntry
from game.ui.play.autopilot import is_settled
from game.ui.play.hotseat import Hotseat
from game.ui.scene import SceneManager


def battle_entries(app: SceneManager, table: Hotseat) -> MenuEntries:
    match, side = table.match, table.side
    entries: MenuEntries = []
    if match.standalone:
        entries.append(MenuEntry("restart", tr("Restart"), partial(_ask_to_restart, app, table)))
    if table.has_curtain and not table.curtained and not match.over:
        entries.append(MenuEntry("curtain", tr("Drop the curtain"), partial(_drop_curtain, app, table)))
    if not table.curtained and match.can_concede(side):
        if match.standalone and side in match.people:
            entries.append(MenuEntry("lend", tr("Hand to a bot"), partial(_ask_to_lend, app, table)))
        if is_settled(table.animator.view):
            end = partial(_then_resume, app, partial(table.autopilot.end_battle, side))
            entries.append(MenuEntry("end_battle", tr("End the battle"), end))
        entries.append(MenuEntry("concede", tr("Concede"), partial(_ask_to_concede, app, table)))
    for lent in () if match.over else match.session.lent:
        label = tr("Take back {side}", side=proper(match.battle.scenario.field.sides[lent].name))
        take_back = partial(_then_resume, app, partial(match.take_back, lent))
        entries.append(MenuEntry(f"take_back_{lent}", label, take_back))
    return entries


def _drop_curtain(app: SceneManager, table: Hotseat) -> None:
    app.replace(CurtainScene(app, table.side, table.match.seats[table.side].name))


def _then_resume(app: SceneManager, change: Callable[[], object]) -> None:
    change()
    app.pop()


def _ask_to_lend(app: SceneManager, table: Hotseat) -> None:
    def button(bot: str) -> DialogButton:
        lend = partial(_then_resume, app, partial(table.match.lend, table.side, bot))
        return DialogButton(proper(bot_title(bot)), lend, "primary" if bot == DEFAULT_BOT else "plain")

    words = tr("It plays your side, knowing only what you know, until you take the seat back from this menu.")
    app.push(Dialog(app, tr("Hand the seat to which bot?"), words, [DialogButton(tr("Cancel")), *map(button, LEVELS)]))


def _ask_to_restart(app: SceneManager, table: Hotseat) -> None:
    words = tr(
        "It begins again with the same map, squads and players, and new dice. This try stays among the autosaves."
    )
    restart = partial(app.before_leaving, partial(new_battle.restart, app, table.match))
    app.confirm(tr("Restart the battle?"), words, tr("Restart"), restart, danger=True)


def _ask_to_concede(app: SceneManager, table: Hotseat) -> None:
    match, side = table.match, table.side
    concede = partial(_then_resume, app, partial(match.concede, side))
    words = tr(
        "{name} will leave the fight. That cannot be taken back.",
        name=proper(match.battle.scenario.field.sides[side].name),
    )
    app.confirm(tr("Concede the battle?"), words, tr("Concede"), concede, danger=True)
