"""What players read for units, vehicles and sides."""

from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View
from game.words.text import proper, tr


def figure_name(view: View, id: int | None) -> str:
    """`View.name_of`, in the language in use."""
    match view.known(id):
        case Unit(sheet=sheet):
            return proper(sheet.name)
        case Vehicle(chassis=chassis):
            return tr(view.catalogue.title(chassis.type))
    return tr("Someone unseen")


def side_name(field: BattleState, side: int) -> str:
    return proper(field.map.sides[side].name)
