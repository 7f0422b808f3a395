"""Damage to units: rolls a hit through armour, takes it off health, and leaves the weapon's condition."""

from game.battle.ecs.scheduler import Processor
from game.battle.effects import conditions
from game.battle.effects.casualties import set_health
from game.battle.requests import Hit
from game.battle.world import World
from game.model.components import Health, Inventory, TurnLog
from game.model.copying import replace
from game.model.events import Harmed
from game.rules.damage import ArmourLayer, Wound
from game.tactics.combat.armour import after_wear, immune_to_effect, layers_against, reduce_damage
from game.tactics.status import ability_check


class DamageProcessor(Processor):
    query = (Hit, Health, Inventory)

    def run(self, world: World, id: int, hit: Hit, health: Health, _: Inventory) -> None:
        if hit.deadly:
            _kill(world, id, hit.blow.source, hit.attacker)
        elif hit.points:
            world.report(Harmed(id, hit.attacker, hit.blow.source, hit.cause, hit.points, hit.points, hit.rolls))
            set_health(world, id, world.rulebook.suffer(health, Wound(hit.points)), hit.attacker)
        elif health.fate in ("up", "unconscious"):
            _wound(world, id, hit)
        left = world.units[id].health
        if (left.points, left.body) != (health.points, health.body):
            conditions.check_concentration(world, id)


def _wound(world: World, id: int, hit: Hit) -> None:
    blow, attacker, cause = hit.blow, hit.attacker, hit.cause
    unit, source = world.units[id], world.catalogue.harmful[blow.source]
    layers, immune = layers_against(world, unit, source), immune_to_effect(world, unit, source)
    ruling = world.rulebook.ruling(reduce_damage(world, unit, blow), hit.impact, layers)
    faces = [world.roll(stage) for stage in ruling.stages]
    wound = ruling.wound(*faces)
    if wound.dealt or source.effect is None:
        told = (*hit.rolls, *ruling.told(*faces))
        world.report(Harmed(id, attacker, blow.source, cause, wound.dealt, wound.taken, told, wound.vital))
    for layer, points in zip(layers, wound.absorbed, strict=True):
        _wear(world, id, layer, points)
    if cause != "hazard":
        world.update(id, TurnLog, hurt=True)
    set_health(world, id, world.rulebook.suffer(unit.health, wound), attacker)
    if hit.with_effect and not immune:
        conditions.apply_effect(world, id, source)


def _kill(world: World, id: int, source: str, attacker: int | None) -> None:
    """An anti-vehicle gun kills, unless Luck leaves the victim unconscious."""
    unit = world.units[id]
    verdict, roll = world.attempt(ability_check(world, unit, "luck"))
    points = max(0, unit.health.points)
    world.report(Harmed(id, attacker, source, "shot", points, points, (replace(roll, text=f"Luck {roll.text}"),)))
    health = world.rulebook.suffer(unit.health, Wound(points))
    set_health(world, id, health if verdict.hit else replace(health, fate="dead", body=0, bleeding=0), attacker)


def _wear(world: World, id: int, layer: ArmourLayer, points: int) -> None:
    kit, armour = world.units[id].kit, world.catalogue.armour[layer.name]
    after = after_wear(world, kit, layer, points)
    if armour.use == "suit":
        if armour.wear and after.worn == armour.wear:
            world.notify("suit-ruined", id, f"loses the {armour.title} to wear")
    elif after.power < kit.power and after.power < max(1, armour.seu_per_hit):
        world.notify("screen-down", id, f"has no power left for the {armour.title}")
    world.put(id, after)
