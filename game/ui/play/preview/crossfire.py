"""What the panel says of a crossfire on the square where a unit would stand."""

from game.language import proper, tr
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.combat.fire_and_move import crossfire_partners
from game.ui import theme
from game.ui.play.preview.readout import Note


def crossfire_notes(field: View, unit: Unit) -> list[Note]:
    made, suffered = list[Note](), list[Note]()
    for enemy in field.enemies:
        if friend := next(crossfire_partners(field, unit, enemy), None):
            words = tr(
                "Crossfire on {enemy}, with {friend}.", enemy=proper(enemy.sheet.name), friend=proper(friend.sheet.name)
            )
            made.append(Note(words, theme.GOOD))
        if not suffered and (other := next(crossfire_partners(field, enemy, unit), None)):
            names = {"one": proper(enemy.sheet.name), "other": proper(other.sheet.name)}
            suffered.append(Note(tr("In the crossfire of {one} and {other}: no cover.", **names), theme.BAD))
    return suffered + made[:2]
