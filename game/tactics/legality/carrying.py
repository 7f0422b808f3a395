"""Checks for taking an item, carrying the fallen and withdrawing. Each raises IllegalOrder with the reason."""

from game.model.components import LooseItem
from game.model.mission import Carried
from game.model.orders import Carry, IllegalOrder, PutDown, Take, Withdraw
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.legality.shooting import require
from game.tactics.line_of_sight import occupied_squares
from game.tactics.status import reaches_square, species_of
from game.tactics.withdrawal import burden_of, way_out


def check_take(field: BattleState, unit: Unit, action: Take) -> None:
    marker = field.markers.get(action.marker)
    if marker is None or not isinstance(marker.thing, LooseItem):
        raise IllegalOrder("There is nothing like that to take.")
    require(unit.aboard is None and reaches_square(field, unit, marker.square), "It is not within reach.")
    if armour := field.catalogue.armour.get(marker.thing.gear):
        require(not getattr(unit.kit, armour.use), f"It already wears a {armour.use}.")


def check_carry(field: BattleState, unit: Unit, action: Carry) -> None:
    friend = field.units.get(action.target)
    if friend is None or field.hostile(unit.side, friend.side):
        raise IllegalOrder("It carries only its own team's fallen.")
    name, carried = friend.sheet.name, friend.get(Carried)
    require(not friend.up, f"{name} has not fallen.")
    require(not friend.departed, f"{name} has left the field.")
    require(burden_of(unit) is None, "It carries someone already.")
    require(carried is None or carried.by is None, f"{name} is being carried already.")
    require(unit.aboard is None and reaches_square(field, unit, friend.square), f"{name} is not within reach.")
    require(species_of(field, friend).size != "huge" or species_of(field, unit).size == "huge", f"{name} is too large.")


def check_put_down(field: BattleState, unit: Unit, action: PutDown) -> None:
    require(burden_of(unit) is not None, "It carries nobody.")
    require(unit.aboard is None, "That cannot be done from a vehicle.")


def check_withdraw(field: BattleState, unit: Unit, action: Withdraw) -> None:
    require(field.map.withdrawal, "There is no withdrawing from this battle.")
    here = field.terrain.region(occupied_squares(field, unit))
    require(here & way_out(field, unit.side), "It must stand on its side's own edge of the map.")
