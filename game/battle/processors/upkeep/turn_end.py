"""The end of a turn: damage over time, and the clouds, conditions and long actions that run out."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import casualties, conditions
from game.battle.requests import HazardsDue, Hit, TurnEnd
from game.battle.world import World
from game.model.components import Cloud, Conditions, Health, LongAction, Position
from game.model.stunts import ReadiedBlow
from game.rules.damage import DamageSpec
from game.tactics.combat.armour import sealed
from game.tactics.combat.shots import vulnerable


class BleedingProcessor(Processor):
    query, during = (Health,), HazardsDue

    def run(self, world: World, id: int, health: Health) -> None:
        if health.bleeding:
            casualties.set_health(world, id, world.rulebook.linger(health), None)


class DamageOverTimeProcessor(Processor):
    query, during = (Health, Position, Conditions), HazardsDue

    def run(self, world: World, id: int, health: Health, position: Position, states: Conditions) -> None:
        if health.fate not in ("up", "unconscious") or not (states.lasting or world.clouds or world.vacuum):
            return
        unit, square, care = world.units[id], position.square, world.numbers.care
        in_the_open = vulnerable(world, unit)
        in_fire = in_the_open and world.in_cloud("fire", square)
        if in_fire:
            conditions.ignite(world, id)
        hazards = (
            (care.burning, in_fire or unit.has("burning")),
            (care.poisoned, unit.has("poisoned")),
            (care.cable, unit.aboard is None and world.in_cloud("cable", square)),
            (care.vacuum, in_the_open and world.terrain.has(world.vacuum, square) and not sealed(world, unit)),
        )
        for hazard, due in hazards:
            if due:
                world.hit(id, Hit(DamageSpec(hazard), None, "hazard"))


class CloudProcessor(Processor):
    query, during = (Cloud,), TurnEnd

    def run(self, world: World, id: int, cloud: Cloud) -> None:
        if cloud.until <= world.turn:
            world.delete_marker(id)


class ConditionProcessor(Processor):
    query, during = (Conditions,), TurnEnd

    def run(self, world: World, id: int, states: Conditions) -> None:
        for condition, until in states.lasting:
            if until <= world.turn:
                if condition != "groggy":
                    world.notify("recovered", id, condition=condition)
                if condition == "asleep":
                    conditions.wake(world, id)
                else:
                    conditions.cure(world, id, condition)


class LongActionProcessor(Processor):
    """A long action that missed a turn is lost."""

    query, during = (LongAction,), TurnEnd

    def run(self, world: World, id: int, labour: LongAction) -> None:
        if labour.turn < world.turn:
            world.drop(id, LongAction)


class ReadiedBlowProcessor(Processor):
    """Where sides declare, a blow waits for one turn. Otherwise it waits until the unit's next go."""

    query, during = (ReadiedBlow,), TurnEnd

    def run(self, world: World, id: int, _: ReadiedBlow) -> None:
        if world.rulebook.declares_orders:
            world.drop(id, ReadiedBlow)
