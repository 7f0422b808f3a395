"""What players read for units, vehicles and sides."""

from game.content.schema.scenario import Battlefield
from game.language import listed, proper, tr
from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.model.view import View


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


def team_title(field: Battlefield, side: int) -> str:
    """`Battlefield.team_name`, in the language in use."""
    names = [proper(field.sides[ally].name) for ally in field.allies_of(side)]
    return listed(names) if names[1:] else names[0]
