"""Casualties: setting a unit's health, and taking the fallen off the board."""

from game.battle.effects import burdens, conditions
from game.battle.world import World
from game.model.components import Aboard, Conditions, Health, Held
from game.model.copying import replace
from game.model.dying import Dying
from game.model.events import Fell
from game.tactics.dying import fallen_bleed_out


def set_health(world: World, id: int, health: Health, attacker: int | None) -> None:
    unit = world.units[id]
    if health.fate == unit.health.fate:
        world.put(id, health)
        return
    dying = unit.up and health.fate != "escaped" and fallen_bleed_out(world)
    if dying and health.fate == "dead":
        health = replace(health, fate="out")
    world.report(Fell(id, attacker, unit.square, health.fate))
    retire(world, id, health)
    if dying:
        world.put(id, Dying(world.numbers.care.bleed_out))


def retire(world: World, id: int, health: Health) -> None:
    """It gives up its square, its seat and all that it was doing."""
    conditions.interrupt(world, id)
    burdens.put_down(world, id)
    if health.fate != "escaped":
        burdens.drop_loot(world, id)
    unit = world.units[id]
    world.put_all(
        [
            (id, health),
            (id, replace(unit.position, prone=True, moving=False)),
            (id, Conditions((), unit.states.tried_rage)),
        ],
        ((id, Aboard), (id, Held)),
    )
