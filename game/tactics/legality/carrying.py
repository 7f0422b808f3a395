"""Checks for taking an item, carrying the fallen and withdrawing. Each raises IllegalOrder with the reason."""

from game.model.components import LooseItem
from game.model.mission import Carried
from game.model.orders import Carry, IllegalOrder, PutDown, Take, Withdraw, require
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.tactics.action_rules import checks
from game.tactics.line_of_sight import occupied_squares
from game.tactics.status import reaches_square, species_of
from game.tactics.withdrawal import burden_of, way_out


@checks(Take)
def check_take(field: BattleState, unit: Unit, action: Take) -> None:
    marker = field.markers.get(action.marker)
    if marker is None or not isinstance(marker.thing, LooseItem):
        raise IllegalOrder(Refusal("nothing-to-take"))
    require(unit.aboard is None and reaches_square(field, unit, marker.square), "item-out-of-reach")
    if armour := field.catalogue.armour.get(marker.thing.gear):
        require(not getattr(unit.kit, armour.use), "wears-already", variant=armour.use)


@checks(Carry)
def check_carry(field: BattleState, unit: Unit, action: Carry) -> None:
    friend = field.units.get(action.target)
    if friend is None or field.hostile(unit.side, friend.side):
        raise IllegalOrder(Refusal("carry-own-side"))
    name, carried = friend.sheet.name, friend.get(Carried)
    require(not friend.up, "not-fallen", name=name)
    require(not friend.departed, "departed", name=name)
    require(burden_of(unit) is None, "carrying-already")
    require(carried is None or carried.by is None, "carried-already", name=name)
    require(unit.aboard is None and reaches_square(field, unit, friend.square), "unit-out-of-reach", name=name)
    require(
        species_of(field, friend).size != "huge" or species_of(field, unit).size == "huge",
        "too-large-to-carry",
        name=name,
    )


@checks(PutDown)
def check_put_down(field: BattleState, unit: Unit, action: PutDown) -> None:
    require(burden_of(unit) is not None, "carries-nobody")
    require(unit.aboard is None, "in-vehicle")


@checks(Withdraw)
def check_withdraw(field: BattleState, unit: Unit, action: Withdraw) -> None:
    require(field.map.withdrawal, "no-withdrawal")
    here = field.terrain.region(occupied_squares(field, unit))
    require(here & way_out(field, unit.side), "not-on-edge")
