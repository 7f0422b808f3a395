"""The end of a turn: damage over time, and the clouds, conditions and long actions that run out."""

from game.battle.ecs.scheduler import Processor, Steps
from game.battle.effects import casualties, conditions
from game.battle.requests import Hit, TurnEnd
from game.battle.world import World
from game.model.components import Cloud, Conditions, Health, LongAction
from game.rules.damage import DamageSpec
from game.tactics.combat.armour import sealed
from game.tactics.combat.shots import vulnerable


class TurnEndProcessor(Processor):
    query = (TurnEnd,)

    def run(self, world: World, *_: object) -> Steps:
        yield from damage_over_time(world)
        expire_clouds(world)
        expire_conditions(world)
        expire_long_actions(world)


def damage_over_time(world: World) -> Steps:
    care, vacuum = world.numbers.care, world.vacuum
    for id, health in world.entities.each(Health):
        if health.bleeding:
            casualties.set_health(world, id, world.rulebook.linger(health), None)
        unit = world.units[id]
        if not (unit.up or unit.unconscious):
            continue
        in_the_open = vulnerable(world, unit)
        in_fire = in_the_open and world.in_cloud("fire", unit.square)
        if in_fire:
            conditions.ignite(world, id)
        hazards = (
            (care.burning, in_fire or unit.has("burning")),
            (care.poisoned, unit.has("poisoned")),
            (care.cable, unit.aboard is None and world.in_cloud("cable", unit.square)),
            (care.vacuum, in_the_open and world.terrain.has(vacuum, unit.square) and not sealed(world, unit)),
        )
        for hazard, due in hazards:
            if due:
                yield id, Hit(DamageSpec(hazard), None, "hazard")


def expire_clouds(world: World) -> None:
    for id, cloud in world.entities.each(Cloud):
        if cloud.until <= world.turn:
            world.delete_marker(id)


def expire_conditions(world: World) -> None:
    for id, states in world.entities.each(Conditions):
        for condition, until in states.lasting:
            if until <= world.turn:
                if condition != "groggy":
                    world.notify("recovered", id, f"is no longer {condition}")
                if condition == "asleep":
                    conditions.wake(world, id)
                else:
                    conditions.cure(world, id, condition)


def expire_long_actions(world: World) -> None:
    """A long action that missed a turn is lost."""
    for id, labour in world.entities.each(LongAction):
        if labour.turn < world.turn:
            world.drop(id, LongAction)
