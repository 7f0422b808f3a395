"""Melee actions: choosing a target, striking, breaking free and picking up a weapon."""

from game.battle.actions.registry import handles
from game.battle.effects import weapons
from game.battle.requests import Striking
from game.battle.world import World
from game.model.components import Dropped, Held, Inventory, TurnLog, TurnState
from game.model.copying import replace
from game.model.events import Struck
from game.model.orders import Order, PickUp, Strike
from game.tactics.combat import melee
from game.tactics.forecast import melee_target
from game.tactics.status import ability_check


def engage(world: World, id: int, action: Strike) -> None:
    if (foe := melee_target(world, Order(id, action=action))) is not None:
        world.update(id, TurnState, foe=foe)


def count_attack(world: World, id: int, target: int) -> None:
    """It takes one of the places round its target for this turn."""
    attacked = world.units[id].conduct.attacked
    if target not in attacked:
        world.update(id, TurnLog, attacked=(*attacked, target))


def best_strike(world: World, id: int, action: Strike) -> Strike | None:
    """The order as given if its target is still there, or else at the best enemy in reach."""
    unit = world.units[id]
    blow = melee.best_blow(world, unit, action, weapons.visible_enemies(world, unit))
    return replace(action, target=blow.target.id) if blow else None


@handles(Strike)
def strike(world: World, id: int, action: Strike) -> None:
    world.entities.put(id, Striking(action, melee.strikes_per_turn(world.units[id], action, world), uses_turn=True))


def free_blow(world: World, id: int, favourite: int) -> None:
    """A spring's extra attack, with a melee weapon if the unit has one."""
    wished = melee.spring_strike(world, world.units[id], favourite)
    if wished and (action := best_strike(world, id, wished)):
        world.entities.put(id, Striking(action, 1))


def break_free(world: World, id: int) -> None:
    unit = world.units[id]
    if unit.held is None:
        return
    holder = world.units[unit.held.by]
    verdict, roll = world.attempt(melee.break_free_roll(world, unit).faces)
    world.report(Struck(id, holder.id, holder.square, world.numbers.melee.bare_hands, "break-free", verdict.hit, roll))
    world.update(id, TurnLog, struck=holder.id)
    if verdict.hit:
        world.drop(id, Held)


@handles(PickUp)
def pick_up(world: World, id: int, action: PickUp) -> None:
    unit, dropped = world.units[id], world.entities.get(action.marker, Dropped)
    if dropped is None:
        return
    verdict, roll = world.attempt(ability_check(world, unit, "dexterity"))
    world.notify("pick-up", id, roll=roll, thing=dropped.arm.name)
    if verdict.hit:
        world.delete_marker(action.marker)
        world.update(id, Inventory, arms=(dropped.arm, *unit.kit.arms), holstered=False)
