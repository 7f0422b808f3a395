"""Carrying the fallen, taking items from the ground, and withdrawing."""

from collections import Counter

from game.battle.actions.registry import handles
from game.battle.effects import burdens, departures
from game.battle.world import World
from game.model.components import Inventory, LooseItem
from game.model.copying import replace
from game.model.mission import Handled, Loot
from game.model.orders import Carry, PutDown, Take, Withdraw
from game.tactics.combat.power_packs import with_packs
from game.tactics.goals import loot_of
from game.tactics.withdrawal import burden_of


@handles(Carry)
def carry(world: World, id: int, action: Carry) -> None:
    world.report(Handled("carry", id, action.target))
    burdens.lift(world, id, action.target)


@handles(PutDown)
def put_down(world: World, id: int, action: PutDown) -> None:
    world.report(Handled("put-down", id, burden_of(world.units[id])))
    burdens.put_down(world, id)


@handles(Withdraw)
def withdraw(world: World, id: int, action: Withdraw) -> None:
    world.report(Handled("withdraw", id, burden_of(world.units[id])))
    departures.depart(world, id, withdrew=True)


@handles(Take)
def take(world: World, id: int, action: Take) -> None:
    unit, item, catalogue = world.units[id], world.entities.get(action.marker, LooseItem), world.catalogue
    if item is None:
        return
    world.report(Handled("take", id, thing=item))
    world.delete_marker(action.marker)
    if item.title:
        world.put(id, Loot((*loot_of(unit), item.title)))
    elif item.gear in catalogue.armour:
        world.update(id, Inventory, **{catalogue.armour[item.gear].use: item.gear})
    else:
        items = Counter(dict(unit.kit.items)) + Counter({item.gear: item.count})
        packs = [catalogue.tools[item.gear].power] * item.count if item.gear in catalogue.tools else []
        world.put(id, with_packs(replace(unit.kit, items=tuple(items.items())), packs))
