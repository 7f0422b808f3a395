"""What the pause menu offers for the battle being played: restarting it and conceding it."""

from functools import partial

from game.ui.menus import new_battle
from game.ui.menus.pause import MenuEntries
from game.ui.play.hotseat import Hotseat
from game.ui.scene import SceneManager


def battle_entries(app: SceneManager, table: Hotseat) -> MenuEntries:
    entries: MenuEntries = {"Restart": partial(_ask_to_restart, app, table)} if table.match.standalone else {}
    if not table.curtained and table.match.can_concede(table.side):
        entries["Concede"] = partial(_ask_to_concede, app, table)
    return entries


def _ask_to_restart(app: SceneManager, table: Hotseat) -> None:
    words = "It begins again with the same map, squads and players, and new dice. This try stays among the autosaves."
    restart = partial(app.before_leaving, partial(new_battle.restart, app, table.match))
    app.confirm("Restart the battle?", words, "Restart", restart, danger=True)


def _ask_to_concede(app: SceneManager, table: Hotseat) -> None:
    match, side = table.match, table.side

    def concede() -> None:
        match.concede(side)
        app.pop()

    words = f"{match.battle.scenario.field.sides[side].name} will leave the fight. That cannot be taken back."
    app.confirm("Concede the battle?", words, "Concede", concede, danger=True)
